/** Which stacks there are, and which of their blocks are stale. */
#include "core/volume/caves.h"

#include "core/base/host.h"
#include "core/terrain/terrain.h"

bool karst_caves_start(karst_terrain *terrain) {
    if (terrain->caves) {
        return true;
    }
    karst_caves *caves = karst_allocate(&terrain->host, 1, sizeof *caves);
    if (caves) {
        *caves = (karst_caves){.directory = {.grid = region_coarsen(field_cells(&terrain->field), STACK_SHIFT),
                                             .item_bytes = sizeof(karst_stack *)},
                               .heights = {INFINITY, -INFINITY}};
        karst_cube_cases_derive(&caves->cases);
    }
    terrain->caves = caves;
    return caves != NULL;
}

bool karst_caves_add_volumes(karst_terrain *terrain, const karst_terrain_desc *desc) {
    if (desc->volume_count == 0) {
        return true;
    }
    if (!karst_caves_start(terrain)) {
        return false;
    }
    terrain->caves->any_stale = true;
    return karst_bodies_make(&terrain->caves->bodies, terrain, desc);
}

karst_stack *karst_caves_add_stack(karst_caves *caves, const karst_host *host, int32_t x, int32_t z) {
    const karst_region place = {x, z, 1, 1};
    if (!karst_blocks_reserve(&caves->directory, host, place) ||
        !karst_reserve(host, (void *)&caves->stacks, &caves->stack_capacity, caves->stack_count + 1,
                       sizeof(karst_stack *))) {
        return NULL;
    }
    karst_stack *stack = karst_allocate(host, 1, sizeof *stack);
    if (stack) {
        *stack = (karst_stack){.x = x, .z = z, .stale = no_levels(), .heights = {INFINITY, -INFINITY}};
        karst_blocks_write(&caves->directory, place, (const void *)&stack);
        caves->stacks[caves->stack_count++] = stack;
        caves->extent = region_union(caves->extent, place);
    }
    return stack;
}

/** The stacks whose blocks sample any of these points. */
static karst_region stacks_reading(const karst_terrain *terrain, karst_region samples) {
    return region_coarsen(field_cells_reading(&terrain->field, samples), STACK_SHIFT);
}

static bool expect_box(karst_terrain *terrain, karst_voxel_box box, karst_region cells) {
    const karst_region samples = region_between(box.low[0], box.low[2], box.high[0] + 1, box.high[2] + 1);
    const karst_region stacks = region_intersect(stacks_reading(terrain, samples), region_coarsen(cells, STACK_SHIFT));
    for (int32_t z = stacks.z; z < stacks.z + stacks.depth; z++) {
        for (int32_t x = stacks.x; x < stacks.x + stacks.width; x++) {
            karst_stack *stack = caves_stack(terrain->caves, x, z);
            stack = stack ? stack : karst_caves_add_stack(terrain->caves, &terrain->host, x, z);
            if (!stack) {
                return false;
            }
            stack->stale = levels_union(stack->stale, levels_reading(box.low[1], box.high[1]));
        }
    }
    return true;
}

bool karst_caves_expect(karst_terrain *terrain, const karst_brush_list *brushes, karst_region cells) {
    for (size_t i = 0; i < brushes->count; i++) {
        for (size_t k = 0; terrain->caves && k < terrain->caves->bodies.count; k++) {
            karst_body *body = &terrain->caves->bodies.items[k];
            if (!karst_body_expect(body, &terrain->host, &brushes->items[i]->desc)) {
                return false;
            }
            terrain->caves->any_stale |= body->stale_count > 0;
        }
        const karst_solid *solid = &brushes->items[i]->solid;
        for (size_t k = 0; k < solid->prism_count; k++) {
            if (!karst_caves_start(terrain)) {
                return false;
            }
            terrain->caves->any_stale = true;
            if (!expect_box(terrain, solid->prisms[k].box, cells)) {
                return false;
            }
        }
    }
    return true;
}

void karst_caves_note(karst_terrain *terrain, const karst_change *change) {
    karst_caves *caves = terrain->caves;
    // A block reads heights one further than it samples, for their slope.
    const karst_region changed = region_union(region_grow(change->heights, 1), change->holes);
    if (!caves || region_is_empty(changed)) {
        return;
    }
    const karst_region stacks = region_intersect(stacks_reading(terrain, changed), caves->extent);
    for (int32_t z = stacks.z; z < stacks.z + stacks.depth; z++) {
        for (int32_t x = stacks.x; x < stacks.x + stacks.width; x++) {
            karst_stack *stack = caves_stack(caves, x, z);
            if (stack) {
                stack->stale = (karst_levels){INT32_MIN, INT32_MAX};
                caves->any_stale = true;
            }
        }
    }
}

void karst_caves_release(karst_terrain *terrain) {
    karst_caves *caves = terrain->caves;
    if (!caves) {
        return;
    }
    for (size_t i = 0; i < caves->stack_count; i++) {
        for (size_t k = 0; k < caves->stacks[i]->block_count; k++) {
            karst_release(&terrain->host, caves->stacks[i]->blocks[k]);
        }
        karst_release(&terrain->host, (const void *)caves->stacks[i]->blocks);
        karst_release(&terrain->host, caves->stacks[i]);
    }
    karst_release(&terrain->host, (const void *)caves->stacks);
    karst_bodies_release(&caves->bodies, &terrain->host);
    karst_blocks_release(&caves->directory, &terrain->host);
    karst_release(&terrain->host, caves);
    terrain->caves = NULL;
}

size_t karst_caves_memory(const karst_caves *caves) {
    if (!caves) {
        return 0;
    }
    size_t bytes = sizeof *caves + karst_blocks_memory(&caves->directory) + caves->stack_capacity * sizeof(void *);
    for (size_t i = 0; i < caves->stack_count; i++) {
        bytes += sizeof(karst_stack);
        for (size_t k = 0; k < caves->stacks[i]->block_count; k++) {
            const karst_cave_block *mesh = &caves->stacks[i]->blocks[k]->mesh;
            bytes += sizeof(void *) + sizeof(karst_voxel_block) + mesh->vertex_count * sizeof *mesh->vertices +
                     3 * (size_t)mesh->triangle_count * sizeof *mesh->indices;
        }
    }
    return bytes + karst_bodies_memory(&caves->bodies);
}
