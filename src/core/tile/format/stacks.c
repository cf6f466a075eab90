/**
 * The cave meshes of a full-detail tile are a u16 count of stacks, each over one square of 16 x 16 cells:
 *
 *     u8           The square, as 16 * row + column
 *     18 * 18 u8   For its cells and one more all round: 0 heightfield, 1 collar, 2 voxels
 *     u32          The number of blocks. They go from the lowest, and each has the fields below
 *     i32, u32     Its level, and its number of vertices
 *     256 u16      The triangles over each cell
 *     vertices     3 f32 position, 3 i16 normal, u8 cover, u8 on ground, 4 (u8 layer, u8 weight): see karst/caves.h
 *     3 u32 each   The vertices of each triangle, cell by cell
 */
#include "core/tile/format/parts.h"

#include "core/base/host.h"

enum { STACK_ALLOWANCE = 512, BLOCK_ALLOWANCE = 1280, VERTEX_ALLOWANCE = 32, TRIANGLE_BYTES = 12 };

_Static_assert(sizeof(karst_stack) <= STACK_ALLOWANCE, "stored tiles state the memory that they need");
_Static_assert(sizeof(karst_voxel_block) + 3 * sizeof(void *) <= BLOCK_ALLOWANCE, "likewise");
_Static_assert(sizeof(karst_cave_vertex) <= VERTEX_ALLOWANCE, "likewise");

static uint64_t block_allowance(uint32_t vertex_count, uint32_t triangle_count) {
    return BLOCK_ALLOWANCE + (uint64_t)vertex_count * VERTEX_ALLOWANCE + (uint64_t)triangle_count * TRIANGLE_BYTES;
}

static const karst_stack *stack_of_square(const karst_tile *tile, int32_t square) {
    return tile_stack(tile, square % SQUARES_A_SIDE, square / SQUARES_A_SIDE);
}

size_t karst_stacks_allowance(const karst_tile *tile) {
    size_t bytes = 0;
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        const karst_stack *stack = stack_of_square(tile, square);
        bytes += stack ? STACK_ALLOWANCE : 0;
        for (size_t k = 0; stack && k < stack->block_count; k++) {
            bytes +=
                (size_t)block_allowance(stack->blocks[k]->mesh.vertex_count, stack->blocks[k]->mesh.triangle_count);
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

void karst_put_stacks(karst_writer *writer, const karst_tile *tile) {
    uint32_t count = 0;
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        count += stack_of_square(tile, square) != NULL;
    }
    karst_put(writer, count, 2);
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        const karst_stack *stack = stack_of_square(tile, square);
        if (stack) {
            karst_put(writer, (uint32_t)square, 1);
            karst_put_bytes(writer, &stack->kinds, sizeof stack->kinds);
            karst_put(writer, stack->block_count, 4);
        }
        for (size_t k = 0; stack && k < stack->block_count; k++) {
            put_block(writer, stack->blocks[k]);
        }
    }
}

typedef struct stack_reader {
    karst_reader *reader;
    const karst_host *host;
    uint32_t layer_count;
    uint64_t allowance; /**< What is left of it. */
} stack_reader;

/** False once the reader has failed, which it does when the allowance runs out. */
static bool claim(stack_reader *work, uint64_t bytes) {
    work->reader->failed |= bytes > work->allowance;
    work->allowance -= work->reader->failed ? 0 : bytes;
    return !work->reader->failed;
}

static karst_cave_vertex take_vertex(const stack_reader *work) {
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

/** False when memory runs out. */
static bool take_block(stack_reader *work, karst_stack *stack) {
    karst_reader *reader = work->reader;
    const int32_t level = (int32_t)karst_take(reader, 4);
    const uint32_t vertex_count = (uint32_t)karst_take(reader, 4);
    uint32_t starts[STACK_CELLS + 1] = {0};
    for (int32_t cell = 0; cell < STACK_CELLS; cell++) {
        starts[cell + 1] = starts[cell] + (uint32_t)karst_take(reader, 2);
    }
    if (!claim(work, block_allowance(vertex_count, starts[STACK_CELLS]))) {
        return true;
    }
    karst_voxel_block *block = karst_voxel_block_allocate(work->host, vertex_count, starts[STACK_CELLS]);
    if (!block) {
        return false;
    }
    memcpy(block->starts, starts, sizeof starts);
    karst_cave_block *mesh = &block->mesh;
    mesh->x = stack->x;
    mesh->level = level;
    mesh->z = stack->z;
    mesh->heights = (karst_range){INFINITY, -INFINITY};
    for (uint32_t i = 0; i < vertex_count; i++) {
        ((karst_cave_vertex *)mesh->vertices)[i] = take_vertex(work);
        mesh->heights = range_union(mesh->heights, (karst_range){mesh->vertices[i].y, mesh->vertices[i].y});
    }
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        ((uint32_t *)mesh->indices)[i] = karst_take_below(reader, 4, vertex_count);
    }
    return karst_stack_append(stack, work->host, block);
}

bool karst_take_stacks(karst_reader *reader, const karst_terrain_info *info, karst_world_tile *tile,
                       const karst_host *host) {
    stack_reader work = {reader, host, info->layer_count, tile->link.cave_bytes};
    karst_tile *ground = tile->page.tile;
    bool has_memory = true;
    for (uint32_t left = karst_take_below(reader, 2, TILE_SQUARES + 1); has_memory && left > 0; left--) {
        const int32_t square = (int32_t)karst_take(reader, 1);
        const karst_region cells = square_region(info, &tile->page, square);
        const uint8_t *kinds = karst_take_bytes(reader, sizeof(karst_cell_kinds));
        reader->failed |= region_is_empty(cells) || stack_of_square(ground, square);
        if (!claim(&work, STACK_ALLOWANCE)) {
            break;
        }
        karst_stack *stack = karst_tile_reserve_stacks(ground, host)
                                 ? karst_stack_allocate(host, cells.x >> STACK_SHIFT, cells.z >> STACK_SHIFT)
                                 : NULL;
        if (!stack) {
            return false;
        }
        memcpy(&stack->kinds, kinds, sizeof stack->kinds);
        for (uint64_t blocks = karst_take(reader, 4); has_memory && blocks > 0 && !reader->failed; blocks--) {
            has_memory = take_block(&work, stack);
        }
        karst_tile_swap_stack(ground, stack->x, stack->z, stack);
    }
    return has_memory;
}
