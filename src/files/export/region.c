/** The part of the terrain that is exported, and its tiles. */
#include "core/base/region.h"
#include "files/export/job.h"
#include "karst/caves.h"
#include "karst/volume.h"
#include "karst/world.h"

static void count_block(void *count, const karst_cave_block *block) {
    (void)block;
    ++*(size_t *)count;
}

bool karst_export_has_volumes(const karst_export_job *job) {
    size_t blocks = 0;
    karst_volume_blocks(job->source, count_block, &blocks);
    return blocks > 0;
}

karst_status karst_export_load_cells(karst_export_job *job, karst_region cells, bool *is_loaded) {
    karst_world *world = karst_terrain_get_world(job->source);
    karst_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int corner = 0; world && corner < 4; corner++) {
        const karst_vec3 at = karst_sample_to_world(job->source, cells.x + (corner & 1 ? cells.width : 0),
                                                    cells.z + (corner & 2 ? cells.depth : 0));
        low = (karst_vec2){min_double(low.x, at.x), min_double(low.z, at.z)};
        high = (karst_vec2){max_double(high.x, at.x), max_double(high.z, at.z)};
    }
    const karst_status status = world ? karst_world_wait_for_area(world, low, high, job->error) : KARST_OK;
    *is_loaded = status == KARST_OK && (!world || karst_world_has_area(world, low, high));
    return status == KARST_OVER_LIMIT ? KARST_OK : status;
}

karst_status karst_export_take_region(karst_export_job *job) {
    const karst_terrain_info *whole = karst_terrain_get_info(job->source);
    const bool is_all = job->desc.cells.width == 0 && job->desc.cells.depth == 0;
    job->cells = is_all ? (karst_region){0, 0, whole->samples_x - 1, whole->samples_z - 1} : job->desc.cells;
    bool is_loaded = false;
    // A world that fits its budget is exported as it is. Extraction refuses a damaged one.
    KARST_TRY(is_all ? karst_export_load_cells(job, job->cells, &is_loaded) : KARST_OK);
    if (is_loaded) {
        return KARST_OK;
    }
    const bool is_mesh = job->format == EXPORT_GLB || job->format == EXPORT_OBJ;
    KARST_TRY(karst_terrain_extract(job->source, &job->cells, is_mesh, &job->piece, job->error));
    job->terrain = job->piece;
    job->info = karst_terrain_get_info(job->piece);
    job->centre = (karst_vec2){(job->cells.x + job->cells.width / 2.0) * whole->spacing_x - whole->width / 2,
                               (job->cells.z + job->cells.depth / 2.0) * whole->spacing_z - whole->depth / 2};
    karst_export_note(job, "Region",
                      karst_export_text(job, "%s x %s m, whose centre is at %s, %s of the terrain",
                                        DECIMAL(job->info->width), DECIMAL(job->info->depth), DECIMAL(job->centre.x),
                                        DECIMAL(job->centre.z)));
    return KARST_OK;
}

karst_region karst_export_tile_cells(const karst_export_job *job, uint32_t x, uint32_t z) {
    const uint32_t columns = (uint32_t)job->info->samples_x - 1;
    const uint32_t rows = (uint32_t)job->info->samples_z - 1;
    return region_between((int32_t)(x * columns / job->desc.tiles_x), (int32_t)(z * rows / job->desc.tiles_z),
                          (int32_t)((x + 1) * columns / job->desc.tiles_x),
                          (int32_t)((z + 1) * rows / job->desc.tiles_z));
}

const char *karst_export_tile_suffix(karst_export_job *job, uint32_t x, uint32_t z) {
    return job->desc.tiles_x * job->desc.tiles_z > 1 ? karst_export_text(job, "_x%u_z%u", x, z) : "";
}

karst_vec2 karst_export_tile_size(const karst_export_job *job) {
    const karst_terrain_info *info = job->info;
    return (karst_vec2){info->width * ((double)job->tile.width / (info->samples_x - 1)),
                        info->depth * ((double)job->tile.depth / (info->samples_z - 1))};
}

karst_vec2 karst_export_tile_centre(const karst_export_job *job) {
    const karst_terrain_info *info = job->info;
    return (karst_vec2){(2 * job->tile.x + job->tile.width - (info->samples_x - 1)) * info->spacing_x / 2,
                        (2 * job->tile.z + job->tile.depth - (info->samples_z - 1)) * info->spacing_z / 2};
}

void karst_export_warn_of_caves(karst_export_job *job) {
    size_t blocks = 0;
    karst_cave_blocks(job->source, job->cells, count_block, &blocks);
    // A world's caves may lie in tiles that are not in memory.
    if (blocks > 0 || karst_export_has_volumes(job) ||
        (karst_terrain_get_world(job->source) && karst_terrain_get_info(job->source)->cave_triangle_count > 0)) {
        karst_export_warn(job, "heights cannot hold carved or filled ground, caves or volumes, so they show the ground "
                               "without them; a .glb or an .obj keeps them");
    }
}

bool karst_export_place(const karst_export_job *job, karst_georeference *place) {
    const karst_georeference *whole =
        job->desc.document == NULL ? NULL : karst_document_get_info(job->desc.document)->georeference;
    if (whole == NULL) {
        return false;
    }
    *place = *whole;
    if (job->piece != NULL || job->desc.tiles_x * job->desc.tiles_z > 1) {
        const karst_region tile = job->tile;
        const karst_vec2 low = karst_export_share(job, (karst_vec2){tile.x, tile.z});
        const karst_vec2 high = karst_export_share(job, (karst_vec2){tile.x + tile.width, tile.z + tile.depth});
        place->west = mix(whole->west, whole->east, low.x);
        place->east = mix(whole->west, whole->east, high.x);
        place->south = mix(whole->south, whole->north, low.z);
        place->north = mix(whole->south, whole->north, high.z);
    }
    return true;
}
