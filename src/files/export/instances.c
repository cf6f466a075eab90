#include "files/export/instances.h"

#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/base/model.h"
#include "core/base/region.h"
#include "core/base/vec3.h"
#include "karst/query.h"
#include "karst/world.h"

/* Grass with more instances than these is exported only when it is asked for. A reader makes an object of each node. */
#define MOST_ON_DEMAND_NODES 1e5
#define MOST_ON_DEMAND_INSTANCED 1e6

static bool is_exported(karst_export_job *job, const karst_scatter_entry *entry) {
    if (!entry->model && !karst_model_is_built_in(entry->mesh)) {
        karst_export_warn(job, "\"%s\" has no mesh, and is left out; karst scatter lists its instances", entry->name);
        return false;
    }
    if (entry->on_demand && job->desc.scatter_mode != KARST_EXPORT_SCATTER_ALL &&
        entry->density * job->info->width * job->info->depth >
            (job->desc.gpu_instancing ? MOST_ON_DEMAND_INSTANCED : MOST_ON_DEMAND_NODES)) {
        karst_export_note(job, "Left out for its size, unless --scatter is all",
                          karst_export_text(job, "%s", entry->name));
        return false;
    }
    return true;
}

static karst_status dress(export_stand *stand, karst_export_job *job) {
    KARST_TRY(karst_model_shapes_create(&stand->shapes, stand->entry, stand->entry->model, &job->host, job->error));
    stand->foot = karst_model_find_foot(stand->shapes.model, stand->entry);
    for (uint32_t i = 0; i < stand->shapes.model->part_count; i++) {
        const karst_image *image = &stand->shapes.model->parts[i].image;
        if (image->pixels && model_image_owner(stand->shapes.model, i) == i) {
            KARST_TRY(karst_png_encode(image, &job->host, &stand->pngs[i], job->error));
        }
    }
    return KARST_OK;
}

karst_status karst_export_forest_start(export_forest *forest, karst_export_job *job) {
    const karst_scatter_desc *given = job->desc.scatter;
    if (!given && job->desc.document) {
        given = karst_document_get_info(job->desc.document)->scatter;
    }
    if (job->desc.content != KARST_EXPORT_GROUND || job->desc.scatter_mode == KARST_EXPORT_SCATTER_NONE) {
        return KARST_OK;
    }
    karst_scatter_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_scatter_desc, &desc, given, job->error));
    if (job->format != EXPORT_GLB) {
        if (desc.entry_count > 0) {
            karst_export_warn(job, "an .obj cannot repeat a mesh, so scatter is left out; a .glb keeps it");
        }
        return KARST_OK;
    }
    if (job->level > 0) {
        if (desc.entry_count > 0) {
            karst_export_warn(job, "scatter stands on the full-detail ground, so it is left out; export a part with --bounds");
        }
        return KARST_OK;
    }
    desc.on_demand = true;
    desc.host = &job->host;
    const karst_status status = karst_scatter_create(job->source, &desc, &forest->scatter, job->error);
    if (status != KARST_OK) {
        if (!job->desc.scatter && job->desc.document) {
            karst_document_locate(job->desc.document, job->error);
        }
        return status;
    }
    forest->stands = karst_arena_allocate(&job->arena, desc.entry_count + 1, sizeof *forest->stands);
    if (!forest->stands) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (uint32_t i = 0; i < desc.entry_count; i++) {
        const karst_scatter_entry *entry = karst_scatter_get_info(forest->scatter, i)->entry;
        if (is_exported(job, entry)) {
            export_stand *stand = &forest->stands[forest->stand_count++];
            *stand = (export_stand){.index = i, .entry = entry};
            KARST_TRY(dress(stand, job));
        }
    }
    return KARST_OK;
}

static karst_vec3 local_normal(const karst_terrain *terrain, karst_vec3 local) {
    const karst_vec3 world = karst_local_to_world(terrain, local);
    const karst_vec3 tip = karst_world_to_local(terrain, vec3_add(world, karst_normal_at(terrain, world.x, world.z)));
    // A direction is divided by the scale on its way to local space, and a normal must be multiplied.
    const karst_vec3 scale = karst_terrain_get_info(terrain)->transform.scale;
    return vec3_normalize(vec3_multiply(vec3_subtract(tip, local), vec3_multiply(scale, scale)));
}

/** The quaternion of three axes, from whichever of its components is the largest (Shepperd, 1978), with Z negated. */
static void store_rotation(float *rotation, const karst_vec3 axes[3]) {
    const karst_vec3 x = axes[0], y = axes[1], z = axes[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    for (int i = 0; i < 4; i++) {
        rotation[i] = (float)((i < 2 ? -0.5 : 0.5) * rows[best][i] / sqrt(rows[best][best]));
    }
}

static export_instance convert(const karst_export_job *job, const export_stand *stand, karst_packed_instance packed,
                               karst_vec3 local) {
    const karst_scatter_entry *entry = stand->entry;
    const karst_instance instance = {.up = entry->align_to_normal ? local_normal(job->source, local)
                                                                  : (karst_vec3){0, 1, 0},
                                     .yaw = packed.yaw * (360.0 / 65536)};
    karst_vec3 axes[3];
    karst_instance_axes(&instance, axes);
    const float scale = (float)mix(entry->scale.low, entry->scale.high, packed.scale / 255.0);
    const double height = local.y - karst_foot_sink(stand->foot, job->source, local, scale);
    export_instance result = {
        .translation = {(float)(local.x - job->centre.x), (float)height, (float)-(local.z - job->centre.z)},
        .scale = {scale, scale, scale},
        .shape = karst_model_shape_of_slot(packed.slot, stand->shapes.count)};
    store_rotation(result.rotation, axes);
    return result;
}

/** Of a world, the ground under the part of a tile that is within the bounds. */
static karst_status load_ground(const karst_export_job *job, double size, int32_t x, int32_t z, karst_box bounds) {
    karst_world *world = karst_terrain_get_world(job->source);
    const double margin = (double)KARST_TILE_MARGIN / KARST_TILE_STEPS;
    karst_box box = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    for (int corner = 0; world != NULL && corner < 4; corner++) {
        const karst_vec3 local = {
            clamp_double((corner % 2 ? x + 1 + margin : x - margin) * size, bounds.min.x, bounds.max.x), 0,
            clamp_double((corner / 2 ? z + 1 + margin : z - margin) * size, bounds.min.z, bounds.max.z)};
        const karst_vec3 at = karst_local_to_world(job->source, local);
        box = (karst_box){vec3_min(box.min, at), vec3_max(box.max, at)};
    }
    return world == NULL ? KARST_OK
                         : karst_world_wait_for_area(world, (karst_vec2){box.min.x, box.min.z},
                                                     (karst_vec2){box.max.x, box.max.z}, job->error);
}

static karst_status gather_tile(export_forest *forest, export_stand *stand, karst_export_job *job, int32_t x, int32_t z,
                                karst_box bounds) {
    const double size = karst_scatter_get_info(forest->scatter, stand->index)->tile_size;
    KARST_TRY(load_ground(job, size, x, z, bounds));
    karst_packed_instance packed[KARST_TILE_INSTANCES];
    const uint32_t count = karst_scatter_read_tile(forest->scatter, stand->index, x, z, packed);
    if (stand->count + count > KARST_MAX_INSTANCES) {
        return KARST_FAIL_LIMIT(job->error, "\"%s\" has more than %d instances in one file; export tiles",
                                stand->entry->name, KARST_MAX_INSTANCES);
    }
    if (!karst_reserve(&job->host, (void *)&stand->instances, &stand->capacity, stand->count + count + 1,
                       sizeof(export_instance))) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const karst_vec3 local = {(x + (double)(packed[i].x - KARST_TILE_MARGIN) / KARST_TILE_STEPS) * size,
                                  packed[i].y,
                                  (z + (double)(packed[i].z - KARST_TILE_MARGIN) / KARST_TILE_STEPS) * size};
        if (local.x >= bounds.min.x && local.x < bounds.max.x && local.z >= bounds.min.z && local.z < bounds.max.z) {
            stand->instances[stand->count++] = convert(job, stand, packed[i], local);
            forest->total++;
        }
    }
    return KARST_OK;
}

karst_status karst_export_forest_gather(export_forest *forest, karst_export_job *job, karst_region cells) {
    const karst_terrain_info *info = karst_terrain_get_info(job->source);
    cells.x += job->cells.x;
    cells.z += job->cells.z;
    const karst_box bounds = {
        {cells.x * info->spacing_x - info->width / 2, 0, cells.z * info->spacing_z - info->depth / 2},
        {(cells.x + cells.width) * info->spacing_x - info->width / 2, 0,
         (cells.z + cells.depth) * info->spacing_z - info->depth / 2}};
    for (export_stand *stand = forest->stands; stand && stand < forest->stands + forest->stand_count; stand++) {
        const karst_region tiles =
            karst_scatter_changed_tiles(forest->scatter, stand->index, &(karst_change){.holes = cells});
        stand->count = 0;
        for (int32_t row = 0; row < tiles.depth; row++) {
            KARST_TRY(karst_progress(&job->host, "scattering", (double)row / tiles.depth, job->error));
            for (int32_t column = 0; column < tiles.width; column++) {
                KARST_TRY(gather_tile(forest, stand, job, tiles.x + column, tiles.z + row, bounds));
            }
        }
    }
    return KARST_OK;
}

void karst_export_forest_release(export_forest *forest, const karst_export_job *job) {
    for (uint32_t i = 0; i < forest->stand_count; i++) {
        export_stand *stand = &forest->stands[i];
        for (int part = 0; part < KARST_MAX_MODEL_PARTS; part++) {
            karst_bytes_release(&stand->pngs[part], &job->host);
        }
        karst_model_shapes_release(&stand->shapes, &job->host);
        karst_release(&job->host, stand->instances);
    }
    karst_scatter_destroy(forest->scatter);
}
