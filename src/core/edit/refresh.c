/** Puts the stages together into the field and the weights. Nothing here allocates, or can fail. */
#include "core/brush/effect.h"
#include "core/field/tree.h"
#include "core/terrain/terrain.h"

#include <string.h>

static void lay_coats(karst_weights *weights, const karst_blocks *coats, karst_region part) {
    for (int32_t z = part.z; z < part.z + part.depth && blocks_at(coats, part.x, z); z++) {
        const uint8_t *coat = blocks_at(coats, part.x, z);
        uint8_t *texel = weights_writable(weights, part.x, z);
        for (int32_t i = 0; i < part.width; i++, coat += coats->item_bytes, texel += weights->texel_bytes) {
            if (coat[0] > 0) {
                karst_coat_lay(weights, coat, texel);
            }
        }
    }
}

void karst_stages_lay_coats(karst_terrain *terrain, karst_region texels) {
    const karst_stages *stages = &terrain->stages;
    const karst_blocks *source = &stages->source[CHANNEL_PAINT];
    for (int32_t i = 0; i < block_part_count(texels); i++) {
        const karst_region part = block_part(texels, i);
        for (int32_t z = part.z; z < part.z + part.depth && blocks_at(source, part.x, z); z++) {
            memcpy(weights_writable(&terrain->weights, part.x, z), blocks_at(source, part.x, z),
                   (size_t)part.width * source->item_bytes);
        }
        lay_coats(&terrain->weights, &stages->brushed[CHANNEL_PAINT], part);
        lay_coats(&terrain->weights, &stages->sculpted[CHANNEL_PAINT], part);
    }
}

static void refresh_weights(karst_terrain *terrain, karst_region texels, karst_change *change) {
    if (terrain->stages.weighed) {
        if (terrain->rules.count > 0) {
            karst_rules_apply(terrain, texels);
        }
        karst_stages_lay_coats(terrain, texels);
        change->weights = region_union(change->weights, texels);
    }
}

static void refresh_holes(karst_terrain *terrain, karst_region cells, karst_change *change) {
    const karst_stages *stages = &terrain->stages;
    for (int32_t i = 0; i < block_part_count(cells); i++) {
        const karst_region part = block_part(cells, i);
        for (int32_t z = part.z; z < part.z + part.depth; z++) {
            const uint8_t *source = blocks_at(&stages->source[CHANNEL_HOLES], part.x, z);
            const uint8_t *brushed = blocks_at(&stages->brushed[CHANNEL_HOLES], part.x, z);
            const uint8_t *sculpted = blocks_at(&stages->sculpted[CHANNEL_HOLES], part.x, z);
            for (int32_t at = 0; source && at < part.width; at++) {
                const bool is_sculpted = sculpted && sculpted[at] != HOLE_UNTOUCHED;
                const bool hole = is_sculpted ? sculpted[at] == HOLE_OPENED : source[at] || (brushed && brushed[at]);
                terrain->info.hole_count += (uint64_t)karst_field_set_hole(&terrain->field, part.x + at, z, hole);
            }
        }
    }
    change->holes = region_union(change->holes, cells);
}

float karst_sculpted_ride(karst_sculpted_height sculpted, float brushed) {
    if (sculpted.set == sculpted.under) {
        return brushed;
    }
    return brushed == sculpted.under ? sculpted.set : bounded_height(brushed + ((double)sculpted.set - sculpted.under));
}

/** Writes the result over a part of a block, `pitch` floats a row. False when the block has no sculpting. */
static bool sculpt_part(const karst_stages *stages, karst_region part, float *heights, size_t pitch) {
    const karst_sculpted_height *sculpted = blocks_at(&stages->sculpted[CHANNEL_HEIGHTS], part.x, part.z);
    const float *brushed = blocks_at(&stages->brushed[CHANNEL_HEIGHTS], part.x, part.z);
    for (size_t row = 0; sculpted && row < (size_t)part.depth; row++) {
        for (size_t i = 0; i < (size_t)part.width; i++) {
            heights[row * pitch + i] =
                karst_sculpted_ride(sculpted[row * BLOCK_SIDE + i], brushed[row * BLOCK_SIDE + i]);
        }
    }
    return sculpted != NULL;
}

static void follow_heights(karst_terrain *terrain, karst_region samples, karst_change *change) {
    karst_tree_refit(&terrain->field, &terrain->host, samples);
    change->heights = region_union(change->heights, samples);
    if (terrain->rules.count > 0) {
        refresh_weights(terrain, field_cells_reading(&terrain->field, samples), change);
    }
}

void karst_stages_refresh(karst_terrain *terrain, karst_channel channel, karst_region region, karst_change *change) {
    if (channel != CHANNEL_HEIGHTS) {
        (channel == CHANNEL_PAINT ? refresh_weights : refresh_holes)(terrain, region, change);
        return;
    }
    for (int32_t i = 0; i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        float heights[BLOCK_AREA];
        if (sculpt_part(&terrain->stages, part, heights, BLOCK_SIDE)) {
            karst_field_write(&terrain->field, part, heights, BLOCK_SIDE);
        }
    }
    follow_heights(terrain, region, change);
}

void karst_stages_take_brushed(karst_terrain *terrain, karst_channel channel, karst_region region, void *values,
                               karst_change *change) {
    karst_blocks_write(&terrain->stages.brushed[channel], region, values);
    if (channel != CHANNEL_HEIGHTS) {
        karst_stages_refresh(terrain, channel, region, change);
        return;
    }
    float *heights = values;
    for (int32_t i = 0; i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        sculpt_part(&terrain->stages, part, heights + region_index(region, part.x, part.z), (size_t)region.width);
    }
    karst_field_write(&terrain->field, region, heights, (size_t)region.width);
    follow_heights(terrain, region, change);
}
