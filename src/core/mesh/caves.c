/** Adds the triangles of caves to a mesh of the ground, with the same bits in the vertices that they share. */
#include "core/mesh/mesh.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/query/caves/column.h"
#include "core/query/caves/queries.h"
#include "core/query/layers.h"
#include "core/surface/terrain.h"

#include <string.h>

typedef struct cave_join {
    const karst_terrain *terrain;
    karst_region cells;
    uint32_t conventions;
    double max_slope;
    karst_mesh *mesh; /**< NULL while counting. */
    size_t vertex_count, triangle_count;
    uint32_t *numbers; /**< For each vertex of a block, its number in the mesh plus 1, once it has one. */
    size_t number_capacity;
    bool failed;
} cave_join;

static karst_vec2 grid_place(const karst_cave_block *block, const karst_cave_vertex *vertex) {
    return (karst_vec2){block->x * STACK_SIDE + (double)vertex->x, block->z * STACK_SIDE + (double)vertex->z};
}

static karst_vec3 local_position(const karst_terrain_info *info, const karst_cave_block *block,
                                 const karst_cave_vertex *vertex) {
    const karst_vec2 grid = grid_place(block, vertex);
    return (karst_vec3){-info->width / 2 + grid.x * info->spacing_x, vertex->y,
                        -info->depth / 2 + grid.z * info->spacing_z};
}

static void write_vertex(const cave_join *work, const karst_cave_block *block, const karst_cave_vertex *vertex) {
    const karst_terrain *terrain = work->terrain;
    karst_mesh *mesh = work->mesh;
    karst_vec3 position = local_position(&terrain->info, block, vertex);
    karst_vec3 normal = vec3_normalize((karst_vec3){vertex->normal[0], vertex->normal[1], vertex->normal[2]});
    if (work->conventions & KARST_RIGHT_HANDED) {
        position.z = 0 - position.z;
        normal.z = 0 - normal.z;
    }
    store_vec3(mesh->positions + 3 * work->vertex_count, vec3_subtract(position, mesh->origin));
    store_vec3(mesh->normals + 3 * work->vertex_count, normal);
    mesh->uvs[2 * work->vertex_count] = (float)(grid_place(block, vertex).x / terrain->field.cells_x);
    mesh->uvs[2 * work->vertex_count + 1] = (float)(grid_place(block, vertex).z / terrain->field.cells_z);
}

static uint8_t strongest_layer(const karst_terrain *terrain, const karst_cave_block *block, const uint32_t *indices) {
    karst_spot centre = {.shares = {1.0 / 3, 1.0 / 3, 1.0 / 3}};
    karst_vec2 grid = {0, 0};
    for (int i = 0; i < 3; i++) {
        centre.vertices[i] = &block->vertices[indices[i]];
        const karst_vec2 corner = grid_place(block, centre.vertices[i]);
        grid = (karst_vec2){grid.x + corner.x / 3, grid.z + corner.z / 3};
    }
    float weights[KARST_MAX_LAYERS];
    karst_weights_at_sample(terrain, grid, weights);
    karst_spot_cover(terrain, &centre, weights);
    return (uint8_t)karst_strongest_layer(terrain, weights);
}

static bool is_too_steep(const cave_join *work, const karst_cave_block *block, const uint32_t *indices) {
    karst_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = local_position(&work->terrain->info, block, &block->vertices[indices[i]]);
    }
    const karst_vec3 up = facet_normal(corners);
    return up.y <= 0 || slope_of_normal(up) > work->max_slope;
}

static void add_triangle(cave_join *work, const karst_cave_block *block, const uint32_t *indices) {
    if (work->max_slope < 90 && is_too_steep(work, block, indices)) {
        return;
    }
    const size_t turn = work->conventions & KARST_CLOCKWISE ? 2 : 1;
    for (size_t corner = 0; corner < 3; corner++) {
        const uint32_t vertex = indices[corner * turn % 3];
        if (work->numbers[vertex] == 0) {
            if (work->mesh) {
                write_vertex(work, block, &block->vertices[vertex]);
            }
            work->numbers[vertex] = (uint32_t)++work->vertex_count;
        }
        if (work->mesh) {
            work->mesh->indices[3 * work->triangle_count + corner] = work->numbers[vertex] - 1;
        }
    }
    if (work->mesh) {
        work->mesh->layers[work->triangle_count] = strongest_layer(work->terrain, block, indices);
    }
    work->triangle_count++;
}

static bool start_block(cave_join *work, const karst_cave_block *block) {
    work->failed |= !karst_reserve(&work->terrain->host, &work->numbers, &work->number_capacity, block->vertex_count,
                                   sizeof *work->numbers);
    if (!work->failed) {
        memset(work->numbers, 0, block->vertex_count * sizeof *work->numbers);
    }
    return !work->failed;
}

/** A triangle belongs to the cell nearest its first corner, so that regions side by side have each one once. */
static void add_volume_block(void *user, const karst_cave_block *block) {
    cave_join *work = user;
    const karst_region under = karst_body_block_cells(work->terrain, (const karst_body_block *)block);
    if (!regions_meet(under, work->cells) || !start_block(work, block)) {
        return;
    }
    for (const uint32_t *indices = block->indices; indices < block->indices + 3 * (size_t)block->triangle_count;
         indices += 3) {
        const cell_point at = field_locate(&work->terrain->field, grid_place(block, &block->vertices[*indices]));
        if (regions_meet(work->cells, (karst_region){at.x, at.z, 1, 1})) {
            add_triangle(work, block, indices);
        }
    }
}

static void add_block(void *user, const karst_cave_block *block) {
    cave_join *work = user;
    if (!start_block(work, block)) {
        return;
    }
    const uint32_t *starts = ((const karst_voxel_block *)block)->starts;
    const karst_region part = cells_of_stacks((karst_region){block->x, block->z, 1, 1}, work->cells);
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        const uint32_t *row = starts + stack_cell_index(part.x, z);
        for (size_t triangle = row[0]; triangle < row[part.width]; triangle++) {
            add_triangle(work, block, block->indices + 3 * triangle);
        }
    }
}

static void add_blocks(cave_join *work, const karst_mesh *ground) {
    work->vertex_count = ground->vertex_count;
    work->triangle_count = ground->triangle_count;
    karst_cave_blocks(work->terrain, work->cells, add_block, work);
    karst_volume_blocks(work->terrain, add_volume_block, work);
}

karst_status karst_caves_join_mesh(const karst_terrain *terrain, karst_region cells, uint32_t conventions,
                                   double max_slope, karst_mesh **mesh, karst_error *error) {
    karst_mesh *ground = *mesh;
    cave_join work = {.terrain = terrain, .cells = cells, .conventions = conventions, .max_slope = max_slope};
    add_blocks(&work, ground);
    if (!work.failed && work.triangle_count < UINT32_MAX / 3) {
        work.mesh = karst_mesh_allocate(&terrain->host, (uint32_t)work.vertex_count, (uint32_t)work.triangle_count);
    }
    if (work.mesh) {
        const size_t vertices = ground->vertex_count;
        work.mesh->origin = ground->origin;
        memcpy(work.mesh->positions, ground->positions, 3 * vertices * sizeof(float));
        memcpy(work.mesh->normals, ground->normals, 3 * vertices * sizeof(float));
        memcpy(work.mesh->uvs, ground->uvs, 2 * vertices * sizeof(float));
        memcpy(work.mesh->indices, ground->indices, 3 * (size_t)ground->triangle_count * sizeof(uint32_t));
        memcpy(work.mesh->layers, ground->layers, ground->triangle_count);
        add_blocks(&work, ground);
    }
    karst_release(&terrain->host, work.numbers);
    karst_mesh_destroy(ground);
    *mesh = work.mesh;
    return work.mesh ? KARST_OK : KARST_FAIL_MEMORY(error);
}

typedef struct box_growth {
    const karst_terrain *terrain;
    karst_region cells;
    karst_box box;
} box_growth;

static void enclose_block(void *user, const karst_cave_block *block) {
    karst_box *box = &((box_growth *)user)->box;
    box->min.y = min_double(box->min.y, block->heights.low);
    box->max.y = max_double(box->max.y, block->heights.high);
}

/** Its triangles may reach past the cells that they belong to, and past the terrain. */
static void enclose_volume_block(void *user, const karst_cave_block *block) {
    box_growth *work = user;
    const karst_region under = karst_body_block_cells(work->terrain, (const karst_body_block *)block);
    const uint32_t count = regions_meet(under, work->cells) ? block->vertex_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const karst_vec3 position = local_position(&work->terrain->info, block, &block->vertices[i]);
        work->box = (karst_box){vec3_min(work->box.min, position), vec3_max(work->box.max, position)};
    }
}

karst_box karst_caves_enclose(const karst_terrain *terrain, karst_region cells, karst_box box) {
    box_growth work = {terrain, cells, box};
    karst_cave_blocks(terrain, cells, enclose_block, &work);
    karst_volume_blocks(terrain, enclose_volume_block, &work);
    return work.box;
}
