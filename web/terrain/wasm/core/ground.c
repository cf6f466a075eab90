/** Facts about a terrain, and edits of it. */
#include "bridge.h"
#include "karst/brush.h"
#include "karst/edit.h"
#include "karst/query.h"
#include "karst/sculpt.h"

void web_terrain_info(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    REPORT(info->samples_x, info->samples_z, info->width, info->depth, info->spacing_x, info->spacing_z,
           info->heights.low, info->heights.high, info->texels_x, info->texels_z, info->layer_count,
           info->fallback_layer, info->chunks_x, info->chunks_z, info->chunking.size, info->chunking.lod_levels,
           (double)info->hole_count, (double)info->revision);
}

karst_status web_terrain_place(karst_terrain *terrain, const karst_vec3 *position, const karst_vec3 *scale, double yaw,
                               karst_error *error) {
    return karst_terrain_set_transform(terrain, &(karst_transform){*position, *scale, yaw}, error);
}

static void report_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)user, (void)terrain;
    REPORT((double)change->revision, REGION(change->heights), REGION(change->normals), REGION(change->weights),
           REGION(change->holes), REGION(change->chunks), REGION(change->cleared), REGION(change->caves));
}

/** From now on, a call that changes the terrain reports each change. */
void web_terrain_listen(karst_terrain *terrain) {
    karst_terrain_on_change(terrain, report_change, NULL);
}

/** Reports each change that it makes. */
karst_status web_terrain_commit(karst_terrain *terrain, karst_error *error) {
    web_terrain_listen(terrain);
    return karst_terrain_commit(terrain, error);
}

/** Queues the first brush of `holder`, a document made for it, and reports its id. An `id` of 0 takes a new one. */
karst_status web_brush_put(karst_terrain *terrain, const karst_document *holder, karst_brush_id id,
                           karst_error *error) {
    const karst_brush_desc *brush = karst_document_get_info(holder)->terrain->brushes;
    KARST_TRY(id ? karst_terrain_set_brush(terrain, id, brush, error)
                 : karst_terrain_add_brush(terrain, brush, &id, error));
    REPORT((double)id);
    return KARST_OK;
}

karst_status web_terrain_dab(karst_terrain *terrain, karst_tool tool, const karst_vec3 *position, double radius,
                             double softness, double strength, uint32_t layer, karst_error *error) {
    const karst_dab_desc dab = {sizeof dab, tool, *position, radius, softness, strength, layer};
    return karst_terrain_dab(terrain, &dab, error);
}
