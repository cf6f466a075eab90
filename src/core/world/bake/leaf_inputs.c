/** What goes into one place of level 0, and so the ids of its tiles. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/world/bake/leaf.h"

static bool reaches(const karst_brush *brush, const karst_easel *easel, karst_channel channel, karst_region region) {
    if (region_is_empty(region_intersect(brush->bounds[channel], region))) {
        return false;
    }
    for (int32_t piece = 0; piece < shape_piece_count(&brush->shape); piece++) {
        const karst_region part = lattice_within(&easel->lattices[channel], shape_piece(&brush->shape, piece));
        if (!region_is_empty(region_intersect(part, region))) {
            return true;
        }
    }
    return false;
}

static bool solid_reaches(const karst_solid *solid, karst_region samples) {
    const karst_voxel_box column = {{samples.x, INT32_MIN, samples.z},
                                    {samples.x + samples.width, INT32_MAX, samples.z + samples.depth}};
    for (size_t k = 0; k < solid->prism_count && voxel_boxes_meet(solid->box, column); k++) {
        if (voxel_boxes_meet(solid->prisms[k].box, column)) {
            return true;
        }
    }
    return false;
}

/** From the last brush back, as the brush stage plans: each one that smooths widens what is needed of the earlier. */
static bool find_brushes(karst_leaf *leaf) {
    const karst_stages *stages = &leaf->baker->recipe->stages;
    const karst_host *host = &leaf->baker->host;
    karst_region *source = &leaf->source_region;
    *source = leaf->regions[CHANNEL_HEIGHTS];
    for (size_t i = stages->brushes.count; i-- > 0;) {
        karst_brush *brush = stages->brushes.items[i];
        for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            if (!reaches(brush, &stages->easel, channel,
                         channel == CHANNEL_HEIGHTS ? *source : leaf->regions[channel])) {
                continue;
            }
            if (!karst_brush_list_append(&leaf->brushes[channel], host, brush)) {
                return false;
            }
            if (channel == CHANNEL_HEIGHTS) {
                const karst_region smoothed = region_intersect(brush->bounds[channel], *source);
                *source = region_union(*source, blur_reach(brush->blur, &stages->easel.lattices[channel], smoothed));
            }
        }
        if (!region_is_empty(*source) && solid_reaches(&brush->solid, leaf->regions[CHANNEL_HEIGHTS]) &&
            !karst_brush_list_append(&leaf->solids, host, brush)) {
            return false;
        }
    }
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        karst_brush_list_order(&leaf->brushes[channel]);
    }
    karst_brush_list_order(&leaf->solids);
    return true;
}

static karst_status read_inputs(karst_leaf *leaf) {
    const karst_baker *baker = leaf->baker;
    const karst_region cells = leaf->regions[CHANNEL_HOLES];
    leaf->source = karst_allocate(&baker->host, region_area(leaf->source_region), sizeof *leaf->source);
    leaf->holes = karst_allocate_zeroed(&baker->host, region_area(cells), 1);
    if (!leaf->source || !leaf->holes) {
        return KARST_FAIL_MEMORY(&leaf->task->error);
    }
    for (int32_t z = cells.z; baker->desc->holes && z < cells.z + cells.depth; z++) {
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            leaf->holes[region_index(cells, x, z)] =
                karst_image_cuts_hole(baker->desc->holes, &baker->recipe->field, x, z);
        }
    }
    return source_is_generated(baker) || region_is_empty(cells)
               ? KARST_OK
               : karst_baker_read_source(baker, leaf->source_region, leaf->source, &leaf->task->error);
}

static uint64_t hash_channel(const karst_leaf *leaf, karst_channel channel, uint64_t hash) {
    return karst_hash_blocks(karst_hash_brushes(leaf->baker, hash, &leaf->brushes[channel]),
                             &leaf->baker->recipe->stages.sculpted[channel], leaf->regions[channel]);
}

static uint64_t id_of_heights(const karst_leaf *leaf, uint64_t ground) {
    const karst_baker *baker = leaf->baker;
    const size_t cell_count = region_area(leaf->regions[CHANNEL_HOLES]);
    uint64_t hash = hash_with(ground, baker->step > 0 ? (uint32_t)(ilogb(baker->step) + 2000) : 0);
    hash = karst_hash_bytes(hash, leaf->holes, bytes_are_zero(leaf->holes, cell_count) ? 0 : cell_count);
    hash = karst_hash_brushes(baker, hash_channel(leaf, CHANNEL_HOLES, hash), &leaf->solids);
    return hash_with(hash, leaf->solids.count > 0 ? baker->layers_hash : 0);
}

static uint64_t id_of_weights(const karst_leaf *leaf, uint64_t place, uint64_t ground) {
    const karst_baker *baker = leaf->baker;
    const karst_terrain *recipe = baker->recipe;
    uint64_t hash = hash_with(recipe->rules.count > 0 ? ground : place, baker->layers_hash);
    hash = karst_hash_rows(hash, recipe->rules.flow, 1, recipe->info.samples_x, leaf->regions[CHANNEL_HEIGHTS]);
    hash = karst_hash_rows(hash, recipe->rules.sediment, 1, recipe->info.samples_x, leaf->regions[CHANNEL_HEIGHTS]);
    for (uint32_t i = 0; i < baker->desc->control_map_count; i++) {
        const karst_image *map = &baker->desc->control_maps[i];
        hash = karst_hash_rows(hash_with(hash, map->channels * 4 + map->type), map->pixels,
                               karst_image_byte_count(map) / map->width / map->height, (int32_t)map->width,
                               leaf->regions[CHANNEL_PAINT]);
    }
    return hash_channel(leaf, CHANNEL_PAINT, hash);
}

karst_status karst_leaf_gather(karst_leaf *leaf) {
    const karst_baker *baker = leaf->baker;
    karst_bake_task *task = leaf->task;
    const karst_region cells = place_region(&baker->recipe->info, task_place(task, TILE_OF_HEIGHTS));
    const karst_region corners = {cells.x, cells.z, cells.width + 1, cells.depth + 1};
    if (!region_is_empty(cells)) {
        leaf->regions[CHANNEL_HEIGHTS] =
            region_intersect(region_grow(corners, LEAF_MARGIN), field_samples(&baker->recipe->field));
    }
    leaf->regions[CHANNEL_HOLES] = cells;
    leaf->regions[CHANNEL_PAINT] = place_region(&baker->recipe->info, task_place(task, TILE_OF_WEIGHTS));
    if (!find_brushes(leaf)) {
        return KARST_FAIL_MEMORY(&task->error);
    }
    KARST_TRY(read_inputs(leaf));
    const uint64_t place = hash_with(hash_with(baker->grid_hash, (uint32_t)task->x), (uint32_t)task->z);
    const uint64_t source =
        source_is_generated(baker)
            ? hash_with(place, baker->noise_hash)
            : karst_hash_bytes(place, leaf->source, region_area(leaf->source_region) * sizeof(float));
    const uint64_t ground = hash_channel(leaf, CHANNEL_HEIGHTS, source);
    task->ids[TILE_OF_HEIGHTS] = id_of_heights(leaf, ground);
    task->ids[TILE_OF_WEIGHTS] = id_of_weights(leaf, place, ground);
    return KARST_OK;
}
