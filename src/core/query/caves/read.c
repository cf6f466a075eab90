/** The blocks and the mask over a region. */
#include "core/query/caves/queries.h"
#include "core/surface/caves.h"
#include "core/surface/terrain.h"

#include <string.h>

/** The part of a caller's region, which may hold any numbers, that has stacks. */
static karst_region cells_with_stacks(const karst_terrain *terrain, karst_region cells) {
    return region_clip(cells, cells_of_stacks(terrain->caves.extent, field_cells(&terrain->field)));
}

/** Start from `{.stacks}`. */
typedef struct stack_walk {
    karst_region stacks;
    int32_t column, row;
} stack_walk;

/** Row by row, and NULL after the last. It leaps over tiles without stacks, as a world has few others. */
static const karst_stack *next_stack(const karst_terrain *terrain, stack_walk *walk) {
    for (; walk->row < walk->stacks.depth; walk->row++, walk->column = 0) {
        const int32_t z = walk->stacks.z + walk->row;
        while (table_has_row(&terrain->field.tiles, z / SQUARES_A_SIDE) && walk->column < walk->stacks.width) {
            const int32_t x = walk->stacks.x + walk->column;
            const karst_tile *tile = field_tile_of(&terrain->field, x * STACK_SIDE, z * STACK_SIDE);
            walk->column += tile && tile->stacks ? 1 : SQUARES_A_SIDE - x % SQUARES_A_SIDE;
            if (tile_stack(tile, x, z)) {
                return tile_stack(tile, x, z);
            }
        }
    }
    return NULL;
}

void karst_volume_blocks(const karst_terrain *terrain, karst_cave_block_callback *callback, void *user) {
    for (size_t i = 0; i < terrain->caves.bodies.count; i++) {
        const karst_body *body = &terrain->caves.bodies.items[i];
        for (size_t k = 0; k < body->tree.leaf_count; k++) {
            callback(user, &body->blocks[k]->mesh);
        }
    }
}

void karst_cave_blocks(const karst_terrain *terrain, karst_region cells, karst_cave_block_callback *callback,
                       void *user) {
    stack_walk walk = {.stacks = region_coarsen(cells_with_stacks(terrain, cells), STACK_SHIFT)};
    for (const karst_stack *stack; (stack = next_stack(terrain, &walk));) {
        for (size_t k = 0; k < stack->block_count; k++) {
            callback(user, &stack->blocks[k]->mesh);
        }
    }
}

size_t karst_caves_add_mask(const karst_terrain *terrain, karst_region cells, uint8_t *mask) {
    const karst_region within = cells_with_stacks(terrain, cells);
    stack_walk walk = {.stacks = region_coarsen(within, STACK_SHIFT)};
    size_t count = 0;
    for (const karst_stack *stack; (stack = next_stack(terrain, &walk));) {
        const karst_region part = cells_of_stacks((karst_region){stack->x, stack->z, 1, 1}, within);
        for (int32_t z = part.z; z < part.z + part.depth; z++) {
            for (int32_t x = part.x; x < part.x + part.width; x++) {
                count += stack_masks(stack, x, z);
                if (mask && stack_masks(stack, x, z)) {
                    mask[region_index(cells, x, z)] = 255;
                }
            }
        }
    }
    return count;
}

size_t karst_read_cave_mask(const karst_terrain *terrain, karst_region cells, uint8_t *mask) {
    if (mask) {
        memset(mask, 0, region_area(cells));
    }
    return karst_caves_add_mask(terrain, cells, mask);
}

karst_box karst_volumes_bounds(const karst_terrain *terrain) {
    karst_box all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < terrain->caves.bodies.count; i++) {
        const karst_body *body = &terrain->caves.bodies.items[i];
        const karst_box box = body->tree.leaf_count > 0 ? body_bounds(body) : all;
        all = (karst_box){vec3_min(all.min, box.min), vec3_max(all.max, box.max)};
    }
    return all;
}

/** What is off the terrain counts for the nearest cells. */
static double highest_of_body(const karst_terrain *terrain, const karst_body *body, karst_region cells) {
    double highest = -INFINITY;
    for (size_t i = 0; regions_meet(cells, body->cells) && i < body->tree.leaf_count; i++) {
        const karst_body_block *block = body->blocks[i];
        if (!region_is_empty(region_intersect(cells, karst_body_block_cells(terrain, block)))) {
            highest = max_double(highest, block->mesh.heights.high);
        }
    }
    return highest;
}

karst_range karst_caves_widen(const karst_terrain *terrain, karst_region cells, karst_range heights) {
    const karst_region within = cells_with_stacks(terrain, cells);
    stack_walk walk = {.stacks = region_coarsen(within, STACK_SHIFT)};
    for (const karst_stack *stack; (stack = next_stack(terrain, &walk));) {
        heights.high = max_double(heights.high, stack->heights.high);
        if (stack->heights.low < heights.low &&
            karst_caves_add_mask(terrain, cells_of_stacks((karst_region){stack->x, stack->z, 1, 1}, within), NULL) >
                0) {
            heights.low = stack->heights.low;
        }
    }
    for (size_t i = 0; i < terrain->caves.bodies.count; i++) {
        heights.high = max_double(heights.high, highest_of_body(terrain, &terrain->caves.bodies.items[i], cells));
    }
    return heights;
}
