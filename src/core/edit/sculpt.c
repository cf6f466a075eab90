#include "core/edit/sculpt.h"

#include "core/terrain/terrain.h"

#include <string.h>

bool karst_sculpt_reserve(karst_terrain *terrain, const karst_edit *edit) {
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        const karst_region own = channel == edit->channel ? edit->region : (karst_region){0};
        const karst_region region = edit->kind == EDIT_DAB ? karst_dab_region(terrain, edit->values, channel) : own;
        if (!region_is_empty(region) && !karst_stages_reserve_sculpted(terrain, channel, region)) {
            return false;
        }
    }
    return true;
}

size_t karst_sculpt_scratch(const karst_terrain *terrain, const karst_edit *edit) {
    return edit->kind == EDIT_DAB ? region_area(karst_dab_blurred_region(terrain, edit->values)) : 0;
}

/** A weight that is set becomes a coat that hides all under it. */
static void set_weight(const karst_weights *weights, const uint8_t *now, uint32_t layer, uint8_t weight,
                       uint8_t *coat) {
    uint8_t texel[TEXEL_MAX_BYTES];
    memcpy(texel, now, weights->texel_bytes);
    karst_texel_set_layer(weights, texel, layer, weight);
    const karst_shares shares = karst_texel_shares(weights, texel);
    karst_coat_make(weights, 255, &shares, coat);
}

/** Sets `count` items from (x, z) on, which lie in one block. */
static void set_row(karst_terrain *terrain, const karst_edit *edit, int32_t x, int32_t z, int32_t count) {
    const karst_stages *stages = &terrain->stages;
    void *items = blocks_at(&stages->sculpted[edit->channel], x, z);
    const size_t first = region_index(edit->region, x, z);
    if (edit->kind == EDIT_HEIGHTS) {
        const float *brushed = blocks_at(&stages->brushed[CHANNEL_HEIGHTS], x, z);
        const float *heights = (const float *)edit->values + first;
        for (int32_t i = 0; i < count; i++) {
            ((karst_sculpted_height *)items)[i] = sculpted_height(heights[i], brushed[i]);
        }
        return;
    }
    const uint8_t *bytes = (const uint8_t *)edit->values + first;
    for (int32_t i = 0; i < count; i++) {
        if (edit->kind == EDIT_HOLES) {
            ((uint8_t *)items)[i] = bytes[i] ? HOLE_OPENED : HOLE_CLOSED;
        } else {
            set_weight(&terrain->weights, weights_texel(&terrain->weights, x + i, z), edit->layer, bytes[i],
                       (uint8_t *)items + (size_t)i * coat_bytes(&terrain->weights));
        }
    }
}

static void set_values(karst_terrain *terrain, const karst_edit *edit) {
    for (int32_t i = 0; i < block_part_count(edit->region); i++) {
        const karst_region part = block_part(edit->region, i);
        for (int32_t z = part.z; z < part.z + part.depth; z++) {
            set_row(terrain, edit, part.x, z, part.width);
        }
    }
}

static void clear(karst_terrain *terrain, karst_channel channel, karst_change *change) {
    const karst_blocks *blocks = &terrain->stages.sculpted[channel];
    for (int32_t i = 0; blocks->count > 0 && i < block_part_count(blocks->grid); i++) {
        const karst_region part = block_part(blocks->grid, i);
        void *block = blocks_at(blocks, part.x, part.z);
        if (block && !bytes_are_zero(block, BLOCK_AREA * blocks->item_bytes)) {
            memset(block, 0, BLOCK_AREA * blocks->item_bytes);
            karst_stages_refresh(terrain, channel, part, change);
        }
    }
}

karst_change karst_sculpt_apply(karst_terrain *terrain, const karst_edit *edit, float *scratch) {
    karst_change change = {0};
    switch (edit->kind) {
    case EDIT_DAB:
        karst_dab_apply(terrain, edit->values, scratch, &change);
        return change;
    case EDIT_CLEAR_SCULPTED:
        for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            clear(terrain, channel, &change);
        }
        return change;
    case EDIT_SCULPTED:
        karst_blocks_write(&terrain->stages.sculpted[edit->channel], edit->region, edit->values);
        break;
    default:
        set_values(terrain, edit);
    }
    karst_stages_refresh(terrain, edit->channel, edit->region, &change);
    return change;
}
