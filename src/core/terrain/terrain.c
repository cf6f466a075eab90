/** Creating the parts of a terrain, and destroying it. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/check.h"
#include "core/commit/apply.h"
#include "core/commit/records.h"
#include "core/detail/settings.h"
#include "core/query/grid/cast.h"
#include "core/query/point.h"
#include "core/terrain/start.h"
#include "core/tile/water.h"
#include "core/water/query.h"

/** A terrain and its parts, in one allocation. */
typedef struct terrain_parts {
    karst_terrain terrain;
    karst_edits edits;
    karst_edit_queue queue;
} terrain_parts;

static bool make_tables(karst_terrain *terrain, karst_tiling tiling) {
    const karst_terrain_info *info = &terrain->info;
    const karst_edit_grid *grid = &terrain->recipe->grid;
    karst_bodies *bodies = &terrain->caves.bodies;
    bodies->items = karst_allocate_zeroed(&terrain->host, 2 * grid->body_count, sizeof *bodies->items);
    bodies->unedited = bodies->items ? bodies->items + grid->body_count : NULL;
    for (; bodies->items && bodies->count < grid->body_count; bodies->count++) {
        const karst_body_shape *shape = &grid->bodies[bodies->count];
        bodies->items[bodies->count] =
            (karst_body){.stack_x = shape->stack_x, .stack_z = shape->stack_z, .cells = shape->cells};
    }
    terrain->has_caves = bodies->count > 0;
    return bodies->items && karst_weights_init(&terrain->weights, &terrain->host, info) &&
           (tiling == TILES_HELD_WHOLE ? karst_field_init : karst_field_init_sparse)(
               &terrain->field, &terrain->host, info->samples_x - 1, info->samples_z - 1);
}

karst_status karst_terrain_start(const karst_terrain_desc *desc, const karst_terrain_info *info, karst_tiling tiling,
                                 const karst_host *host, karst_terrain **started, karst_error *error) {
    terrain_parts *parts = karst_allocate_zeroed(host, 1, sizeof *parts);
    karst_terrain *terrain = *started = parts ? &parts->terrain : NULL;
    if (!terrain) {
        return KARST_FAIL_MEMORY(error);
    }
    terrain->host = *host;
    terrain->edits = &parts->edits;
    terrain->queue = &parts->queue;
    terrain->info = *info;
    terrain->placement = karst_placement_of(info);
    terrain->sea_level = desc->sea_level;
    terrain->table_sea_level = (float)desc->sea_level;
    terrain->ignifx_edges = desc->ignifx_edges;
    terrain->caves.heights = (karst_range){INFINITY, -INFINITY};
    terrain->height = KARST_PICK_KERNEL(host, karst_one_height);
    terrain->normal = KARST_PICK_KERNEL(host, karst_one_normal);
    terrain->water_at = KARST_PICK_KERNEL(host, karst_one_water);
    terrain->cast = KARST_PICK_KERNEL(host, karst_cast);
    terrain->raycast = KARST_PICK_KERNEL(host, karst_one_ray);
    parts->edits.host = &terrain->host;
    KARST_TRY(karst_recipe_open(desc, info, tiling, &terrain->host, &terrain->recipe, error));

    const karst_recipe *recipe = terrain->recipe;
    terrain->layer_names = recipe->grid.layer_names;
    parts->edits.grid = &recipe->grid;
    parts->edits.context = (karst_brush_context){
        .host = &terrain->host, .layer_count = info->layer_count, .tag_count = recipe->tag_count, .tags = recipe->tags};
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        parts->edits.context.lattices[channel] = lattice_of(info, channel, 0);
    }
    return make_tables(terrain, tiling) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static karst_status queue_brush(karst_terrain *terrain, const karst_terrain_desc *desc, const karst_world_index *index,
                                uint32_t i, bool warns, karst_error *error) {
    karst_brush_desc brush;
    KARST_TRY(KARST_READ_DESC_AT(karst_brush_desc, &brush, desc->brushes, i, error));
    karst_error warning;
    const karst_status status =
        karst_queue_brush(terrain, EDIT_RESTORE_BRUSH, index ? index->brush_ids[i] : i + 1, &brush, &warning, error);
    if (status != KARST_OK) {
        karst_brush_blame(error, i);
    } else if (index) {
        karst_brush_mark_baked(terrain->queue->edits[terrain->queue->count - 1].brush);
    } else if (warning.code[0] && warns) {
        karst_brush_blame(&warning, i);
        karst_warn(&terrain->host, &warning);
    }
    return status;
}

/** Once the terrain has its brushes. */
static karst_status take_water(karst_terrain *terrain, const karst_terrain_desc *desc, const karst_world_index *index,
                               karst_error *error) {
    karst_recipe *recipe = terrain->recipe;
    const karst_brush_set *brushes = &terrain->edits->brushes;
    bool is_wanted = desc->water || rules_need_water(&recipe->rules) || (index && index->water_bytes);
    for (size_t i = 0; i < brushes->count; i++) {
        is_wanted |= brush_has_water(brushes->ordered[i]);
        recipe->last_original.priority = brushes->ordered[i]->desc.priority;
        recipe->last_original.id = brushes->ordered[i]->id;
    }
    return is_wanted ? karst_water_open(terrain, desc, index, error) : KARST_OK;
}

karst_status karst_terrain_take_originals(karst_terrain *terrain, const karst_terrain_desc *desc,
                                          const karst_world_index *index, karst_desc_warnings warnings,
                                          karst_error *error) {
    const bool warns = warnings == DESC_WARNINGS_WANTED;
    if (desc->brush_count > KARST_MAX_BRUSHES) {
        const karst_status status =
            KARST_FAIL_LIMIT(error, "%u brushes is past the limit of %d", desc->brush_count, KARST_MAX_BRUSHES);
        karst_error_set_pointer(error, "/brushes");
        return status;
    }
    if (desc->brush_count > 0 && !desc->brushes) {
        return KARST_FAIL_ARGUMENT(error, "brush_count is %u, but brushes is NULL", desc->brush_count);
    }
    karst_error warning;
    if (warns && karst_detail_is_idle(desc, &warning)) {
        karst_warn(&terrain->host, &warning);
    }
    for (uint32_t i = 0; i < desc->brush_count; i++) {
        KARST_TRY(queue_brush(terrain, desc, index, i, warns, error));
    }
    terrain->edits->highest_id = index ? index->brush_count : desc->brush_count;
    KARST_TRY(desc->sculpt ? karst_sculpt_file_queue(terrain, desc->sculpt, desc->sculpt_size, warns, error)
                           : KARST_OK);
    KARST_TRY(karst_commit_originals(terrain, error));
    return take_water(terrain, desc, index, error);
}

void karst_terrain_destroy(karst_terrain *terrain) {
    if (!terrain || terrain->world) {
        return;
    }
    const karst_host host = terrain->host;
    karst_terrain_discard(terrain);
    karst_edits_release(terrain->edits);
    for (size_t i = 0; i < terrain->caves.bodies.count; i++) {
        karst_body_release(&terrain->caves.bodies.items[i], &host);
        karst_bodies_forget_unedited(&terrain->caves.bodies, i, &host);
    }
    karst_release(&host, terrain->caves.bodies.items);
    karst_unedited_release(terrain);
    karst_weights_release(&terrain->weights, &host);
    karst_field_release(&terrain->field, &host);
    karst_recipe_close(terrain->recipe);
    karst_release(&host, terrain);
}

const karst_terrain_info *karst_terrain_get_info(const karst_terrain *terrain) {
    return &terrain->info;
}

size_t karst_terrain_memory(const karst_terrain *terrain) {
    if (terrain->world) {
        return karst_world_get_info(terrain->world)->memory;
    }
    size_t bytes = sizeof *terrain + sizeof *terrain->queue + karst_field_memory(&terrain->field) +
                   karst_weights_memory(&terrain->weights) + karst_recipe_memory(terrain->recipe) +
                   karst_recipe_source_memory(terrain->recipe) + karst_edits_memory(terrain->edits) +
                   unedited_memory(&terrain->unedited);
    for (size_t i = 0; i < terrain->caves.bodies.count; i++) {
        bytes += 2 * sizeof(karst_body) + karst_body_memory(&terrain->caves.bodies, i);
    }
    return bytes;
}

const char *karst_layer_name(const karst_terrain *terrain, uint32_t layer) {
    return layer < terrain->info.layer_count ? terrain->layer_names[layer] : NULL;
}

int32_t karst_layer_find(const karst_terrain *terrain, const char *name) {
    for (uint32_t layer = 0; name && layer < terrain->info.layer_count; layer++) {
        if (strcmp(terrain->layer_names[layer], name) == 0) {
            return (int32_t)layer;
        }
    }
    return -1;
}
