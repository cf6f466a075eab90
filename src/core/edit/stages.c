/** The stages' memory, and the keeping of what a change is about to cover. */
#include "core/edit/stages.h"

#include "core/base/host.h"
#include "core/terrain/terrain.h"
#include "karst/maps.h"

#include <string.h>

/** A block that a stage lacks is the same as in the stage after it. */
static void read_source_heights(const void *user, karst_region samples, float *heights) {
    const karst_terrain *terrain = user;
    karst_read_heights(terrain, samples, 1, heights);
    karst_blocks_read(&terrain->stages.brushed[CHANNEL_HEIGHTS], samples, heights);
    karst_blocks_read(&terrain->stages.source[CHANNEL_HEIGHTS], samples, heights);
}

void karst_stages_init(karst_terrain *terrain) {
    karst_stages *stages = &terrain->stages;
    const size_t coat = coat_bytes(&terrain->weights);
    const size_t item_bytes[CHANNEL_COUNT][3] = {
        [CHANNEL_HEIGHTS] = {sizeof(float), sizeof(float), sizeof(karst_sculpted_height)},
        [CHANNEL_PAINT] = {terrain->weights.texel_bytes, coat, coat},
        [CHANNEL_HOLES] = {1, 1, 1}};
    stages->easel = (karst_easel){.host = &terrain->host,
                                  .ground = {lattice_of(&terrain->info, CHANNEL_HEIGHTS), read_source_heights, terrain},
                                  .layer_count = terrain->info.layer_count};
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        stages->easel.lattices[channel] = lattice_of(&terrain->info, channel);
        const karst_region grid = stages->easel.lattices[channel].grid;
        stages->source[channel] = (karst_blocks){.grid = grid, .item_bytes = item_bytes[channel][0]};
        stages->brushed[channel] = (karst_blocks){.grid = grid, .item_bytes = item_bytes[channel][1]};
        stages->sculpted[channel] = (karst_blocks){.grid = grid, .item_bytes = item_bytes[channel][2]};
    }
}

void karst_stages_release(karst_terrain *terrain) {
    karst_stages *stages = &terrain->stages;
    for (size_t i = 0; i < stages->brushes.count; i++) {
        karst_brush_let_go(&stages->easel, stages->brushes.items[i]);
    }
    karst_release(&terrain->host, (const void *)stages->brushes.items);
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        karst_blocks_release(&stages->source[channel], &terrain->host);
        karst_blocks_release(&stages->brushed[channel], &terrain->host);
        karst_blocks_release(&stages->sculpted[channel], &terrain->host);
    }
}

size_t karst_stages_memory(const karst_stages *stages) {
    size_t bytes = stages->brush_bytes + stages->brushes.capacity * sizeof(void *);
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        bytes += karst_blocks_memory(&stages->source[channel]) + karst_blocks_memory(&stages->brushed[channel]) +
                 karst_blocks_memory(&stages->sculpted[channel]);
    }
    return bytes;
}

/** Fills a block that has just been made, from the result as it is now. */
static void fill_block(karst_terrain *terrain, karst_channel channel, karst_blocks *blocks, karst_region whole) {
    if (channel == CHANNEL_HEIGHTS) {
        float heights[BLOCK_AREA];
        karst_read_heights(terrain, whole, 1, heights);
        if (blocks == &terrain->stages.source[channel]) {
            karst_blocks_read(&terrain->stages.brushed[channel], whole, heights);
        }
        karst_blocks_write(blocks, whole, heights);
        return;
    }
    for (int32_t z = whole.z; z < whole.z + whole.depth; z++) {
        uint8_t *row = blocks_at(blocks, whole.x, z);
        if (channel == CHANNEL_PAINT) {
            memcpy(row, weights_writable(&terrain->weights, whole.x, z), (size_t)whole.width * blocks->item_bytes);
        }
        for (int32_t i = 0; channel == CHANNEL_HOLES && i < whole.width; i++) {
            row[i] = field_is_hole(&terrain->field, whole.x + i, z);
        }
    }
}

static bool keep(karst_terrain *terrain, karst_channel channel, karst_blocks *blocks, karst_region region) {
    for (int32_t i = 0; i < block_part_count(region); i++) {
        const karst_region part = block_part(region, i);
        if (!blocks_at(blocks, part.x, part.z)) {
            if (!karst_blocks_reserve(blocks, &terrain->host, part)) {
                return false;
            }
            fill_block(terrain, channel, blocks, blocks_whole(blocks, part.x, part.z));
        }
    }
    return true;
}

/** Makes paint or holes writable, and keeps their source. Rules need not be kept: they are applied again. */
static bool keep_source(karst_terrain *terrain, karst_channel channel, karst_region region) {
    karst_blocks *source = &terrain->stages.source[channel];
    if (channel == CHANNEL_HOLES) {
        return karst_field_reserve_holes(&terrain->field, &terrain->host, region) &&
               keep(terrain, channel, source, region);
    }
    return !terrain->stages.weighed || (karst_weights_reserve(&terrain->weights, &terrain->host, region) &&
                                        (terrain->rules.count > 0 || keep(terrain, channel, source, region)));
}

bool karst_stages_reserve_brushed(karst_terrain *terrain, karst_channel channel, karst_region region) {
    karst_stages *stages = &terrain->stages;
    if (channel == CHANNEL_HEIGHTS) {
        return keep(terrain, channel, &stages->source[channel], region);
    }
    return keep_source(terrain, channel, region) &&
           karst_blocks_reserve(&stages->brushed[channel], &terrain->host, region);
}

bool karst_stages_reserve_sculpted(karst_terrain *terrain, karst_channel channel, karst_region region) {
    karst_stages *stages = &terrain->stages;
    const bool kept = channel == CHANNEL_HEIGHTS ? keep(terrain, channel, &stages->brushed[channel], region)
                                                 : keep_source(terrain, channel, region);
    return kept && karst_blocks_reserve(&stages->sculpted[channel], &terrain->host, region);
}

bool karst_stages_first_coats(karst_terrain *terrain) {
    karst_stages *stages = &terrain->stages;
    const karst_blocks *brushed = &stages->brushed[CHANNEL_PAINT];
    const karst_blocks *sculpted = &stages->sculpted[CHANNEL_PAINT];
    stages->weighed = true;
    for (int32_t i = 0; brushed->count + sculpted->count > 0 && i < block_part_count(brushed->grid); i++) {
        const karst_region part = block_part(brushed->grid, i);
        if (blocks_at(brushed, part.x, part.z) || blocks_at(sculpted, part.x, part.z)) {
            if (!keep_source(terrain, CHANNEL_PAINT, part)) {
                return false;
            }
            karst_stages_lay_coats(terrain, part);
        }
    }
    return true;
}
