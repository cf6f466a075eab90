/** The cave meshes of a full-detail tile. */
#include "core/world/format/parts.h"

#include <string.h>

enum { STACK_ALLOWANCE = 512, BLOCK_ALLOWANCE = 1280, VERTEX_ALLOWANCE = 32, TRIANGLE_BYTES = 12, ALIGNMENT = 8 };

_Static_assert(sizeof(karst_stack) + ALIGNMENT <= STACK_ALLOWANCE, "stored tiles state the memory that they need");
_Static_assert(sizeof(karst_voxel_block) + 4 * (size_t)ALIGNMENT <= BLOCK_ALLOWANCE, "likewise");
_Static_assert(sizeof(karst_cave_vertex) <= VERTEX_ALLOWANCE, "likewise");
_Static_assert((int)STACK_SHIFT == (int)SQUARE_SHIFT, "a stack is one square of its tile");

size_t karst_stacks_allowance(const karst_world_tile *tile) {
    size_t bytes = tile->stack_count * STACK_ALLOWANCE;
    for (size_t i = 0; i < tile->stack_count; i++) {
        for (size_t k = 0; k < tile->stacks[i].block_count; k++) {
            const karst_cave_block *mesh = &tile->stacks[i].blocks[k]->mesh;
            bytes += BLOCK_ALLOWANCE + (size_t)mesh->vertex_count * VERTEX_ALLOWANCE +
                     (size_t)mesh->triangle_count * TRIANGLE_BYTES;
        }
    }
    return bytes;
}

static void put_block(karst_writer *writer, const karst_voxel_block *block) {
    const karst_cave_block *mesh = &block->mesh;
    karst_put(writer, (uint32_t)mesh->level, 4);
    karst_put(writer, mesh->vertex_count, 4);
    for (int32_t cell = 0; cell < STACK_CELLS; cell++) {
        karst_put(writer, block->starts[cell + 1] - block->starts[cell], 2);
    }
    for (const karst_cave_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        karst_put_float(writer, vertex->x);
        karst_put_float(writer, vertex->y);
        karst_put_float(writer, vertex->z);
        for (int axis = 0; axis < 3; axis++) {
            karst_put(writer, (uint16_t)vertex->normal[axis], 2);
        }
        karst_put(writer, vertex->cover, 1);
        karst_put(writer, vertex->on_ground, 1);
        for (int slot = 0; slot < BLEND_SLOTS; slot++) {
            karst_put(writer, vertex->layers[slot], 1);
            karst_put(writer, vertex->weights[slot], 1);
        }
    }
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        karst_put(writer, mesh->indices[i], 4);
    }
}

void karst_put_stacks(karst_writer *writer, const karst_world_tile *tile) {
    karst_put(writer, tile->stack_count, 2);
    for (const karst_stack *stack = tile->stacks; stack && stack < tile->stacks + tile->stack_count; stack++) {
        karst_put(writer, (uint32_t)(stack->z % SQUARES_A_SIDE * SQUARES_A_SIDE + stack->x % SQUARES_A_SIDE), 1);
        karst_put_bytes(writer, &stack->kinds, sizeof stack->kinds);
        karst_put(writer, stack->block_count, 4);
        for (size_t k = 0; k < stack->block_count; k++) {
            put_block(writer, stack->blocks[k]);
        }
    }
}

typedef struct unpacking {
    karst_reader *reader;
    uint32_t layer_count;
    char *room;
    size_t room_left;
} unpacking;

/** NULL once the reader has failed, which it does when the room runs out. */
static void *claim(unpacking *work, uint64_t count, size_t size) {
    const uint64_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    work->reader->failed |= bytes > work->room_left;
    if (work->reader->failed) {
        return NULL;
    }
    work->room += bytes;
    work->room_left -= (size_t)bytes;
    return work->room - bytes;
}

static karst_cave_vertex take_vertex(const unpacking *work) {
    karst_reader *reader = work->reader;
    karst_cave_vertex vertex;
    vertex.x = karst_take_float(reader);
    vertex.y = karst_take_float(reader);
    vertex.z = karst_take_float(reader);
    reader->failed |= !(fabsf(vertex.x) <= 2 * STACK_SIDE && fabsf(vertex.z) <= 2 * STACK_SIDE && isfinite(vertex.y));
    for (int axis = 0; axis < 3; axis++) {
        vertex.normal[axis] = (int16_t)karst_take(reader, 2);
    }
    vertex.cover = (uint8_t)karst_take(reader, 1);
    vertex.on_ground = (uint8_t)karst_take(reader, 1);
    for (int slot = 0; slot < BLEND_SLOTS; slot++) {
        vertex.layers[slot] = (uint8_t)karst_take_below(reader, 1, work->layer_count);
        vertex.weights[slot] = (uint8_t)karst_take(reader, 1);
    }
    return vertex;
}

static karst_voxel_block *take_block(unpacking *work, karst_stack *stack) {
    karst_reader *reader = work->reader;
    karst_voxel_block *block = claim(work, 1, sizeof *block);
    if (!block) {
        return NULL;
    }
    karst_cave_block *mesh = &block->mesh;
    *mesh = (karst_cave_block){.x = stack->x, .z = stack->z, .heights = {INFINITY, -INFINITY}};
    mesh->level = (int32_t)karst_take(reader, 4);
    mesh->vertex_count = (uint32_t)karst_take(reader, 4);
    block->starts[0] = 0;
    for (int32_t cell = 0; cell < STACK_CELLS; cell++) {
        block->starts[cell + 1] = block->starts[cell] + (uint32_t)karst_take(reader, 2);
    }
    mesh->triangle_count = block->starts[STACK_CELLS];
    karst_cave_vertex *vertices = claim(work, mesh->vertex_count, sizeof *vertices);
    uint32_t *indices = claim(work, mesh->triangle_count, TRIANGLE_BYTES);
    for (uint32_t i = 0; vertices && i < mesh->vertex_count; i++) {
        vertices[i] = take_vertex(work);
        mesh->heights = range_union(mesh->heights, (karst_range){vertices[i].y, vertices[i].y});
    }
    for (size_t i = 0; indices && i < 3 * (size_t)mesh->triangle_count; i++) {
        indices[i] = karst_take_below(reader, 4, mesh->vertex_count);
    }
    mesh->vertices = vertices;
    mesh->indices = indices;
    stack->heights = range_union(stack->heights, mesh->heights);
    return block;
}

void karst_take_stacks(karst_reader *reader, const karst_terrain_info *info, karst_world_tile *tile) {
    unpacking work = {reader, info->layer_count, (char *)tile->stacks, tile->link.cave_bytes};
    const size_t count = karst_take_below(reader, 2, TILE_SQUARES + 1);
    karst_stack *stacks = count > 0 ? claim(&work, count, sizeof *stacks) : NULL;
    for (size_t i = 0; stacks && i < count && !reader->failed; i++) {
        const int32_t square = (int32_t)karst_take(reader, 1);
        const karst_region cells = square_region(info, &tile->page, square);
        reader->failed |= region_is_empty(cells) || tile->has_caves[square];
        tile->has_caves[square] = true;
        karst_stack *stack = &stacks[tile->stack_count++];
        *stack = (karst_stack){.x = cells.x >> STACK_SHIFT,
                               .z = cells.z >> STACK_SHIFT,
                               .stale = no_levels(),
                               .heights = {INFINITY, -INFINITY}};
        const uint8_t *kinds = karst_take_bytes(reader, sizeof stack->kinds);
        if (kinds) {
            memcpy(&stack->kinds, kinds, sizeof stack->kinds);
        }
        const size_t block_count = (size_t)karst_take(reader, 4);
        stack->blocks = (karst_voxel_block **)claim(&work, block_count, sizeof(karst_voxel_block *));
        while (stack->blocks && stack->block_count < block_count && !reader->failed) {
            stack->blocks[stack->block_count++] = take_block(&work, stack);
        }
    }
}
