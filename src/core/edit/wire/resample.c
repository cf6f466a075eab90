/** Carries sculpting from the grid that it was made on to another, keeping its place in metres. */
#include "core/base/error.h"
#include "core/brush/effect.h"
#include "core/edit/wire/sculpt_file.h"
#include "core/edit/wire/sculpted.h"
#include "core/terrain/terrain.h"

#include <string.h>

/** The four old items around a point, with their bilinear weights. One that is missing is NULL. */
typedef struct neighbours {
    const uint8_t *items[4];
    double weights[4];
} neighbours;

static neighbours neighbours_of(const karst_blocks *blocks, karst_vec2 indices) {
    const double x = clamp_double(indices.x, 0, blocks->grid.width - 1);
    const double z = clamp_double(indices.z, 0, blocks->grid.depth - 1);
    // Sculpting that reached the old edge ends there, if the terrain has grown.
    const bool is_past_edge = fabs(indices.x - x) > 0.5 || fabs(indices.z - z) > 0.5;
    neighbours found = {0};
    for (int32_t corner = 0; corner < 4 && !is_past_edge; corner++) {
        const int32_t column = (int32_t)x + corner % 2;
        const int32_t row = (int32_t)z + corner / 2;
        found.weights[corner] = (1 - fabs(x - column)) * (1 - fabs(z - row));
        found.items[corner] = found.weights[corner] > 0 ? blocks_at(blocks, column, row) : NULL;
    }
    return found;
}

/** The ground under it has other samples now, so only the difference carries over. */
static karst_sculpted_height resample_height(const neighbours *around) {
    double lift = 0;
    for (int corner = 0; corner < 4; corner++) {
        karst_sculpted_height height = {0};
        if (around->items[corner]) {
            memcpy(&height, around->items[corner], sizeof height);
        }
        lift += around->weights[corner] * ((double)height.set - height.under);
    }
    return sculpted_height(bounded_height(lift), 0);
}

/** The cover is blended, and the paint is that of the neighbour that gives the most. */
static void resample_coat(const neighbours *around, size_t size, uint8_t *coat) {
    double cover = 0;
    double most = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double share = around->items[corner] ? around->weights[corner] * around->items[corner][0] : 0;
        cover += share;
        if (around->items[corner] && share > most) {
            most = share;
            memcpy(coat, around->items[corner], size);
        }
    }
    coat[0] = (uint8_t)(cover + 0.5);
    if (coat[0] == 0) {
        memset(coat, 0, size);
    }
}

static uint8_t resample_hole(const neighbours *around) {
    int nearest = 0;
    for (int corner = 1; corner < 4; corner++) {
        nearest = around->weights[corner] > around->weights[nearest] ? corner : nearest;
    }
    return around->items[nearest] ? *around->items[nearest] : HOLE_UNTOUCHED;
}

static void resample_block(const karst_blocks *blocks, const karst_lattice *from, const karst_lattice *to,
                           karst_sheet_block *block) {
    const karst_region region = block->region;
    memset(&block->items, 0, sizeof block->items);
    for (size_t i = 0; i < region_area(region); i++) {
        const karst_vec2 point =
            lattice_point(to, region.x + (int32_t)i % region.width, region.z + (int32_t)i / region.width);
        const neighbours around = neighbours_of(blocks, lattice_indices(from, point));
        if (block->channel == CHANNEL_HEIGHTS) {
            block->items.heights[i] = resample_height(&around);
        } else if (block->channel == CHANNEL_PAINT) {
            resample_coat(&around, blocks->item_bytes, &block->items.bytes[i * blocks->item_bytes]);
        } else {
            block->items.bytes[i] = resample_hole(&around);
        }
    }
}

/** Whether any old block is within one old step of a new region. */
static bool has_blocks_near(const karst_blocks *blocks, const karst_lattice *from, const karst_lattice *to,
                            karst_region region) {
    const karst_vec2 low = lattice_point(to, region.x, region.z);
    const karst_vec2 high = lattice_point(to, region.x + region.width - 1, region.z + region.depth - 1);
    const karst_region old = lattice_within(
        from, (karst_area){low.x - from->step.x, low.z - from->step.z, high.x + from->step.x, high.z + from->step.z});
    for (int32_t i = 0; i < block_part_count(old); i++) {
        const karst_region part = block_part(old, i);
        if (blocks_at(blocks, part.x, part.z)) {
            return true;
        }
    }
    return false;
}

karst_status karst_sculpt_resample(karst_terrain *terrain, karst_channel channel, const karst_blocks *blocks,
                                   const karst_lattice *lattice, karst_error *error) {
    const karst_lattice *own = &terrain->stages.easel.lattices[channel];
    karst_sheet_block block = {.channel = channel};
    for (int32_t i = 0; i < block_part_count(own->grid); i++) {
        block.region = block_part(own->grid, i);
        if (has_blocks_near(blocks, lattice, own, block.region)) {
            resample_block(blocks, lattice, own, &block);
            if (!bytes_are_zero(&block.items, sizeof block.items)) {
                KARST_TRY(karst_queue_add_sculpted(terrain, channel, block.region, &block.items, error));
            }
        }
    }
    return KARST_OK;
}
