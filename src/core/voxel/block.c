/** The mesh of one block: the voxels' triangles that the heightfield does not draw, and the collar between the two. */
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "core/surface/cell.h"
#include "core/voxel/isosurface/isosurface.h"
#include "core/voxel/mesher.h"

#include <string.h>

enum { ALONG_Y, ALONG_X, ALONG_Z };

typedef struct block_assembly {
    karst_mesher *mesher;
    karst_isosurface surface;
    uint32_t *numbers; /**< For each vertex of the surface, its number in the block plus 1, once it has one. */
    karst_cave_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
    uint32_t starts[STACK_CELLS + 1];
} block_assembly;

static karst_vec3 ground_normal(const karst_mesher *mesher, int32_t x, int32_t z) {
    const karst_lattice *samples = &mesher->inputs->samples;
    x = min_int(mesher->sampler.first_x + x, samples->grid.width - 1);
    z = min_int(mesher->sampler.first_z + z, samples->grid.depth - 1);
    const double run_x = rise_span(x, samples->grid.width - 1, mesher->inputs->ignifx_edges) * samples->step.x;
    const double run_z = rise_span(z, samples->grid.depth - 1, mesher->inputs->ignifx_edges) * samples->step.z;
    return gradient_normal(
        (karst_vec2){((double)mesher_height(mesher, x + 1, z) - mesher_height(mesher, x - 1, z)) / run_x,
                     ((double)mesher_height(mesher, x, z + 1) - mesher_height(mesher, x, z - 1)) / run_z});
}

/** On the line from one corner of a cell to another. */
static karst_cave_vertex ground_vertex(const karst_mesher *mesher, mesher_point from, mesher_point to, float t,
                                       float y) {
    karst_cave_vertex vertex = {.x = (float)(from.x - 1) + (float)(to.x - from.x) * t,
                                .y = y,
                                .z = (float)(from.z - 1) + (float)(to.z - from.z) * t,
                                .on_ground = 255};
    karst_cave_vertex_set_normal(&vertex, vec3_along(vec3_scale(ground_normal(mesher, from.x, from.z), 1 - t),
                                                     ground_normal(mesher, to.x, to.z), t));
    return vertex;
}

static karst_cave_vertex corner_vertex(const karst_mesher *mesher, mesher_point corner) {
    return ground_vertex(mesher, corner, corner, 0, mesher->heights[corner.z][corner.x]);
}

/** Where a cell's side passes through a layer. `from` is its west or south end. */
static karst_cave_vertex side_vertex(const karst_mesher *mesher, mesher_point from, mesher_point to, int32_t layer) {
    const double start = mesher->heights[from.z][from.x];
    const float y = layer_y(&mesher->sampler.grid, layer);
    return ground_vertex(mesher, from, to, surface_fraction((y - start) / (mesher->heights[to.z][to.x] - start)), y);
}

static karst_cave_vertex voxel_vertex(const karst_mesher *mesher, const karst_iso_vertex *crossing) {
    const uint32_t axis = crossing->edge % 4;
    const mesher_point from = mesher_point_at((int32_t)(crossing->edge / 4));
    const mesher_point to = {from.x + (axis == ALONG_X), from.y + (axis == ALONG_Y), from.z + (axis == ALONG_Z)};
    if (mesher_is_untouched(mesher, from) && mesher_is_untouched(mesher, to)) {
        return axis == ALONG_Y ? corner_vertex(mesher, from)
                               : side_vertex(mesher, from, to, mesher->sampler.first_layer + from.y);
    }
    const double start = mesher->sampler.field[mesher_index(from)];
    const float t = surface_fraction(start / (start - mesher->sampler.field[mesher_index(to)]));
    const double from_ground = fabs(mix(mesher_ground_value(mesher, from), mesher_ground_value(mesher, to), t));
    karst_cave_vertex vertex = {
        .x = (float)(from.x - 1) + (axis == ALONG_X ? t : 0),
        .y = layer_y(&mesher->sampler.grid, mesher->sampler.first_layer + from.y + (axis == ALONG_Y ? t : 0.0)),
        .z = (float)(from.z - 1) + (axis == ALONG_Z ? t : 0),
        .cover = (uint8_t)(255 * smooth_step(from_ground / mesher->sampler.grid.widest))};
    karst_cave_vertex_set_normal(&vertex,
                                 (karst_vec3){crossing->normal[ALONG_X] / mesher->sampler.grid.samples.step.x,
                                              crossing->normal[ALONG_Y] / mesher->sampler.grid.layer_height,
                                              crossing->normal[ALONG_Z] / mesher->sampler.grid.samples.step.z});
    return vertex;
}

/** For these, and for all of the voxels' surface besides. */
static bool make_room(block_assembly *work, size_t vertices, size_t triangles) {
    const karst_host *host = work->mesher->inputs->host;
    vertices += work->surface.vertex_count;
    triangles += work->surface.triangle_count;
    return karst_reserve(host, &work->vertices, &work->vertex_capacity, work->vertex_count + vertices,
                         sizeof *work->vertices) &&
           karst_reserve(host, &work->indices, &work->index_capacity, work->index_count + 3 * triangles,
                         sizeof *work->indices);
}

static void add_voxel_triangle(block_assembly *work, size_t triangle) {
    // Swapping X and Y has mirrored the triangle, which winds it as the ground's are.
    for (size_t i = 3 * triangle; i < 3 * triangle + 3; i++) {
        const uint32_t crossing = work->surface.indices[i];
        if (work->numbers[crossing] == 0) {
            work->vertices[work->vertex_count++] = voxel_vertex(work->mesher, &work->surface.vertices[crossing]);
            work->numbers[crossing] = (uint32_t)work->vertex_count;
        }
        work->indices[work->index_count++] = work->numbers[crossing] - 1;
    }
}

/** A fan from the middle of the cell's diagonal, which has the shape of its two triangles. */
static bool add_collar(block_assembly *work, int32_t x, int32_t z) {
    const karst_mesher *mesher = work->mesher;
    const karst_levels span = mesher_ground_span(mesher, x, z);
    const size_t most = 4 * (size_t)(span.high - span.low + 1);
    if (!make_room(work, most + 1, most)) {
        return false;
    }
    const mesher_point corners[5] = {{x, 0, z}, {x + 1, 0, z}, {x + 1, 0, z + 1}, {x, 0, z + 1}, {x, 0, z}};
    const uint8_t(*kinds)[STACK_SIDE + 2] = mesher->kinds.at;
    const uint8_t beyond[4] = {kinds[z - 1][x], kinds[z][x + 1], kinds[z + 1][x], kinds[z][x - 1]};
    const size_t hub = work->vertex_count;
    work->vertices[work->vertex_count++] =
        ground_vertex(mesher, corners[1], corners[3], 0.5F,
                      (float)(((double)mesher->heights[z][x + 1] + mesher->heights[z + 1][x]) / 2));
    for (int side = 0; side < 4; side++) {
        const mesher_point from = corners[side];
        const mesher_point to = corners[side + 1];
        work->vertices[work->vertex_count++] = corner_vertex(mesher, from);
        const int32_t start = mesher->ground_layers[from.z][from.x];
        const int32_t climb = beyond[side] == CELL_VOXELS ? mesher->ground_layers[to.z][to.x] - start : 0;
        for (int32_t i = 0; i < max_int(climb, -climb); i++) {
            const int32_t layer = climb > 0 ? start + 1 + i : start - i;
            work->vertices[work->vertex_count++] =
                side < 2 ? side_vertex(mesher, from, to, layer) : side_vertex(mesher, to, from, layer);
        }
    }
    for (size_t rim = hub + 1; rim < work->vertex_count; rim++) {
        work->indices[work->index_count++] = (uint32_t)hub;
        work->indices[work->index_count++] = (uint32_t)rim;
        work->indices[work->index_count++] = (uint32_t)(rim + 1 < work->vertex_count ? rim + 1 : hub + 1);
    }
    return true;
}

/** `next` is the first of the surface's triangles that no earlier cell has seen. */
static bool add_cell(block_assembly *work, int32_t x, int32_t z, size_t *next) {
    const karst_mesher *mesher = work->mesher;
    const karst_cave_inputs *inputs = mesher->inputs;
    const bool exists =
        mesher_has_cell(mesher, x, z) &&
        !inputs->holes[region_index(inputs->hole_region, mesher->sampler.first_x + x, mesher->sampler.first_z + z)];
    const karst_levels span = mesher_ground_span(mesher, x, z);
    const uint32_t foot = (uint32_t)mesher_index((mesher_point){x, 0, z});
    for (; *next < work->surface.triangle_count && work->surface.cubes[*next] < foot + MESHER_SIDE; ++*next) {
        const int32_t layer = mesher->sampler.first_layer + (int32_t)(work->surface.cubes[*next] - foot);
        const bool wanted = mesher->kinds.at[z][x] == CELL_VOXELS || !levels_hold(span, layer);
        if (exists && wanted) {
            add_voxel_triangle(work, *next);
        }
    }
    const bool has_collar = mesher->kinds.at[z][x] == CELL_COLLAR &&
                            level_of_layer(span.low) == level_of_layer(mesher->sampler.first_layer + 1);
    return !exists || !has_collar || add_collar(work, x, z);
}

static karst_voxel_block *pack_block(const block_assembly *work) {
    const karst_mesher *mesher = work->mesher;
    karst_voxel_block *block =
        karst_voxel_block_allocate(mesher->inputs->host, work->vertex_count, work->index_count / 3);
    if (!block) {
        return NULL;
    }
    karst_cave_block *mesh = &block->mesh;
    mesh->x = mesher->x;
    mesh->level = level_of_layer(mesher->sampler.first_layer + 1);
    mesh->z = mesher->z;
    mesh->heights = (karst_range){INFINITY, -INFINITY};
    for (size_t i = 0; i < work->vertex_count; i++) {
        mesh->heights = range_union(mesh->heights, (karst_range){work->vertices[i].y, work->vertices[i].y});
    }
    memcpy((void *)mesh->vertices, work->vertices, work->vertex_count * sizeof *work->vertices);
    memcpy((void *)mesh->indices, work->indices, work->index_count * sizeof *work->indices);
    memcpy(block->starts, work->starts, sizeof block->starts);
    return block;
}

static bool assemble(block_assembly *work, karst_voxel_block **block) {
    size_t next = 0;
    for (int32_t cell = 0; cell < STACK_CELLS; cell++) {
        if (!add_cell(work, cell % STACK_SIDE + 1, cell / STACK_SIDE + 1, &next)) {
            return false;
        }
        work->starts[cell + 1] = (uint32_t)(work->index_count / 3);
    }
    if (work->index_count == 0) {
        return true;
    }
    for (size_t i = 0; i < work->vertex_count; i++) {
        work->vertices[i].layers[0] = work->mesher->inputs->rock_layer;
    }
    karst_sampler_paint(&work->mesher->sampler, work->vertices, work->vertex_count);
    *block = pack_block(work);
    return *block != NULL;
}

bool karst_mesher_mesh(karst_mesher *mesher, karst_voxel_block **block) {
    const karst_host *host = mesher->inputs->host;
    const karst_voxels voxels = {mesher->sampler.field, {MESHER_SIDE, MESHER_SIDE, MESHER_SIDE}, 1};
    block_assembly work = {.mesher = mesher};
    *block = NULL;
    if (KARST_PICK_KERNEL(host, karst_isosurface_extract)(&voxels, mesher->inputs->cases, host, &work.surface)) {
        work.numbers = karst_allocate_zeroed(host, work.surface.vertex_count, sizeof *work.numbers);
    }
    const bool done = work.numbers && make_room(&work, 0, 0) && assemble(&work, block);
    karst_isosurface_release(&work.surface, host);
    karst_release(host, work.numbers);
    karst_release(host, work.vertices);
    karst_release(host, work.indices);
    return done;
}
