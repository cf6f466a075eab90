#include "core/surface/caves.h"

#include "core/base/host.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"

static size_t block_bytes(size_t vertex_count, size_t triangle_count) {
    return sizeof(karst_voxel_block) + vertex_count * sizeof(karst_cave_vertex) + 3 * triangle_count * sizeof(uint32_t);
}

karst_voxel_block *karst_voxel_block_allocate(const karst_host *host, size_t vertex_count, size_t triangle_count) {
    karst_voxel_block *block = karst_allocate(host, 1, block_bytes(vertex_count, triangle_count));
    if (block) {
        const karst_cave_vertex *vertices = (const karst_cave_vertex *)(void *)(block + 1);
        block->references = 1;
        block->mesh = (karst_cave_block){.vertex_count = (uint32_t)vertex_count,
                                         .triangle_count = (uint32_t)triangle_count,
                                         .vertices = vertices,
                                         .indices = (const uint32_t *)(const void *)(vertices + vertex_count)};
    }
    return block;
}

static void release_block(karst_voxel_block *block, const karst_host *host) {
    karst_release(host, --block->references == 0 ? block : NULL);
}

karst_stack *karst_stack_allocate(const karst_host *host, int32_t x, int32_t z) {
    karst_stack *stack = karst_allocate(host, 1, sizeof *stack);
    if (stack) {
        *stack = (karst_stack){.x = x, .z = z, .heights = {INFINITY, -INFINITY}};
    }
    return stack;
}

bool karst_stack_append(karst_stack *stack, const karst_host *host, karst_voxel_block *block) {
    if (!karst_reserve(host, (void *)&stack->blocks, &stack->block_capacity, stack->block_count + 1, sizeof(void *))) {
        release_block(block, host);
        return false;
    }
    stack->blocks[stack->block_count++] = block;
    stack->heights = range_union(stack->heights, block->mesh.heights);
    return true;
}

void karst_stack_release(karst_stack *stack, const karst_host *host) {
    for (size_t i = 0; stack && i < stack->block_count; i++) {
        release_block(stack->blocks[i], host);
    }
    karst_release(host, stack ? (const void *)stack->blocks : NULL);
    karst_release(host, stack);
}

size_t karst_stack_memory(const karst_stack *stack) {
    size_t bytes = stack ? sizeof *stack + stack->block_capacity * sizeof(void *) : 0;
    for (size_t i = 0; stack && i < stack->block_count; i++) {
        bytes += block_bytes(stack->blocks[i]->mesh.vertex_count, stack->blocks[i]->mesh.triangle_count);
    }
    return bytes;
}

uint64_t karst_stack_triangles(const karst_stack *stack) {
    uint64_t count = 0;
    for (size_t i = 0; stack && i < stack->block_count; i++) {
        count += stack->blocks[i]->mesh.triangle_count;
    }
    return count;
}

bool karst_tile_reserve_stacks(karst_tile *tile, const karst_host *host) {
    if (!tile->stacks) {
        tile->stacks = (karst_stack **)karst_allocate_zeroed(host, TILE_SQUARES, sizeof(void *));
    }
    return tile->stacks != NULL;
}

static void mark_square(karst_tile *tile, int32_t x, int32_t z) {
    tile->cave_squares[z % SQUARES_A_SIDE] |= (uint16_t)(1U << x % SQUARES_A_SIDE);
}

karst_stack *karst_tile_swap_stack(karst_tile *tile, int32_t x, int32_t z, karst_stack *stack) {
    karst_stack *old = tile_stack(tile, x, z);
    if (old || stack) {
        tile->stacks[square_index(x, z)] = stack;
        tile->cave_bytes += karst_stack_memory(stack) - karst_stack_memory(old);
        mark_square(tile, x, z);
    }
    return old;
}

void karst_caves_add_stack(karst_terrain *terrain, karst_stack *stack) {
    if (!stack) {
        return;
    }
    karst_caves *caves = &terrain->caves;
    for (size_t i = 0; i < stack->block_count; i++) {
        karst_cave_block *mesh = &stack->blocks[i]->mesh;
        mesh->id = mesh->id ? mesh->id : ++caves->last_block_id;
    }
    caves->stack_count++;
    caves->extent = region_union(caves->extent, (karst_region){stack->x, stack->z, 1, 1});
    caves->heights = range_union(caves->heights, stack->heights);
    terrain->info.cave_triangle_count += karst_stack_triangles(stack);
    terrain->has_caves = true;
}

void karst_caves_drop_stack(karst_terrain *terrain, const karst_stack *stack) {
    karst_caves *caves = &terrain->caves;
    terrain->info.cave_triangle_count -= karst_stack_triangles(stack);
    if (stack && --caves->stack_count == 0) {
        caves->extent = (karst_region){0};
        caves->heights = terrain->info.streamed ? caves->heights : (karst_range){INFINITY, -INFINITY};
        terrain->has_caves = caves->bodies.count > 0;
    }
}

void karst_caves_mark_bodies(karst_terrain *terrain, int32_t tile_x, int32_t tile_z) {
    const karst_region cells = tile_cells(tile_x, tile_z);
    for (size_t i = 0; i < terrain->caves.bodies.count; i++) {
        const karst_region squares =
            region_coarsen(region_intersect(terrain->caves.bodies.items[i].cells, cells), SQUARE_SHIFT);
        for (int32_t k = 0; k < squares.width * squares.depth; k++) {
            mark_square(field_tile_of(&terrain->field, cells.x, cells.z), squares.x + k % squares.width,
                        squares.z + k / squares.width);
        }
    }
}

karst_region karst_body_block_cells(const karst_terrain *terrain, const karst_body_block *block) {
    const karst_vec3 corner = {block->mesh.x * STACK_SIDE, 0, block->mesh.z * STACK_SIDE};
    const karst_box box = tree_box_moved(block->tree.nodes[1], corner);
    const cell_point low = field_locate(&terrain->field, (karst_vec2){box.min.x, box.min.z});
    const cell_point high = field_locate(&terrain->field, (karst_vec2){box.max.x, box.max.z});
    return region_between(low.x, low.z, high.x + 1, high.z + 1);
}

karst_region karst_caves_swap_body(karst_terrain *terrain, size_t index, karst_body *mesh) {
    karst_body *body = &terrain->caves.bodies.items[index];
    karst_region cells = {0};
    // A block that both meshes have has two references.
    for (size_t i = 0; i < body->tree.leaf_count + mesh->tree.leaf_count; i++) {
        const bool comes = i >= body->tree.leaf_count;
        karst_body_block *block = comes ? mesh->blocks[i - body->tree.leaf_count] : body->blocks[i];
        if (block->references == 1) {
            const uint64_t triangles = block->mesh.triangle_count;
            cells = region_union(cells, karst_body_block_cells(terrain, block));
            terrain->info.cave_triangle_count += comes ? triangles : 0 - triangles;
            block->mesh.id = comes ? ++terrain->caves.last_block_id : block->mesh.id;
        }
    }
    const karst_body old = *body;
    body->blocks = mesh->blocks;
    body->tree = mesh->tree;
    *mesh = old;
    return cells;
}

void karst_body_release(karst_body *body, const karst_host *host) {
    for (size_t i = 0; i < body->tree.leaf_count; i++) {
        karst_body_block *block = body->blocks[i];
        block->references -= !body->is_kept;
        block->is_kept &= !body->is_kept;
        karst_release(host, block->references == 0 && !block->is_kept ? block : NULL);
    }
    karst_release(host, (const void *)body->blocks);
    karst_release(host, body->tree.nodes);
    body->blocks = NULL;
    body->tree = (karst_box_tree){0};
}

void karst_bodies_keep_unedited(karst_bodies *bodies, size_t index, karst_body *mesh) {
    if (bodies->unedited[index].is_kept) {
        return;
    }
    for (size_t i = 0; i < mesh->tree.leaf_count; i++) {
        mesh->blocks[i]->references--;
        mesh->blocks[i]->is_kept = true;
    }
    const karst_body *body = &bodies->items[index];
    bodies->unedited[index] = (karst_body){body->stack_x, body->stack_z, body->cells, mesh->blocks, mesh->tree, true};
    bodies->unedited_count++;
    *mesh = (karst_body){0};
}

void karst_bodies_forget_unedited(karst_bodies *bodies, size_t index, const karst_host *host) {
    karst_body_release(&bodies->unedited[index], host);
    bodies->unedited_count -= bodies->unedited[index].is_kept;
    bodies->unedited[index].is_kept = false;
}

static size_t mesh_memory(const karst_body *body) {
    size_t bytes = 0;
    for (size_t i = 0; i < body->tree.leaf_count; i++) {
        const bool is_shared = body->is_kept && body->blocks[i]->references > 0;
        bytes += (is_shared ? 0 : body->blocks[i]->bytes) + sizeof(void *) + 2 * sizeof(karst_tree_box);
    }
    return bytes;
}

size_t karst_body_memory(const karst_bodies *bodies, size_t index) {
    return mesh_memory(&bodies->items[index]) + mesh_memory(&bodies->unedited[index]);
}

bool karst_caves_are_over(const karst_terrain *terrain, karst_region cells) {
    const karst_region stacks = region_intersect(region_coarsen(cells, STACK_SHIFT), terrain->caves.extent);
    bool found = false;
    for (int32_t z = stacks.z; z < stacks.z + stacks.depth; z++) {
        for (int32_t x = stacks.x; !found && x < stacks.x + stacks.width; x++) {
            found = stack_at(terrain, x, z) != NULL;
        }
    }
    return found;
}
