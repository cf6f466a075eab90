#include "karst/chunks.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/mesh/mesh.h"
#include "core/mesh/strided_grid.h"
#include "core/query/caves/queries.h"
#include "core/surface/terrain.h"
#include "core/surface/tree.h"

KARST_DEFINE_DEFAULT(karst_chunk_buffers, .seal_skirts = true)

/** One side of a chunk's grid: its first vertex and the way along it. */
typedef struct chunk_edge {
    int32_t column, row;
    int32_t column_step, row_step;
    int32_t count;
    bool reversed; /**< Its skirt is wound the other way, to face outwards. */
} chunk_edge;

static chunk_edge edge_of(const strided_grid *grid, int side) {
    const chunk_edge edges[4] = {{0, 0, 1, 0, grid->columns, false},
                                 {0, grid->rows - 1, 1, 0, grid->columns, true},
                                 {0, 0, 0, 1, grid->rows, true},
                                 {grid->columns - 1, 0, 0, 1, grid->rows, false}};
    return edges[side];
}

static bool find_grid(const karst_terrain *terrain, karst_chunk chunk, strided_grid *grid) {
    const karst_terrain_info *info = &terrain->info;
    if (!region_fits((karst_region){chunk.x, chunk.z, 1, 1}, info->chunks_x, info->chunks_z) ||
        chunk.level >= info->chunking.lod_levels) {
        return false;
    }
    const int32_t size = (int32_t)info->chunking.size;
    const karst_region whole = {chunk.x * size, chunk.z * size, size + 1, size + 1};
    *grid = strided_grid_over(region_intersect(whole, field_samples(&terrain->field)), 1 << chunk.level);
    *grid = strided_grid_joining_caves(terrain, *grid);
    return true;
}

karst_chunk_size karst_chunk_mesh_size(const karst_terrain *terrain, karst_chunk chunk) {
    strided_grid grid;
    if (!find_grid(terrain, chunk, &grid)) {
        return (karst_chunk_size){0, 0};
    }
    const uint32_t columns = (uint32_t)grid.columns;
    const uint32_t rows = (uint32_t)grid.rows;
    return (karst_chunk_size){columns * rows + 2 * (columns + rows),
                              6 * (columns - 1) * (rows - 1) + 12 * (columns - 1 + rows - 1)};
}

static float *attribute(float *array, size_t vertex, size_t stride, size_t packed) {
    return array ? array + vertex * (stride > 0 ? stride : packed) : NULL;
}

KARST_INLINE_NATIVELY void write_vertex(const karst_terrain *terrain, const karst_chunk_buffers *buffers, size_t vertex,
                                        karst_sample sample, double drop) {
    const size_t stride = buffers->vertex_stride;
    const karst_vec3 origin = {buffers->origin.x, buffers->origin.y + drop, buffers->origin.z};
    karst_write_vertex(terrain, sample, buffers->conventions, origin, attribute(buffers->positions, vertex, stride, 3),
                       attribute(buffers->normals, vertex, stride, 3), attribute(buffers->uvs, vertex, stride, 2));
}

/** One side of a chunk, sample by sample. */
typedef struct edge_profile {
    const karst_terrain *terrain;
    karst_sample first, step;
    int32_t last;
} edge_profile;

static double profile_sample(const edge_profile *profile, int32_t along) {
    return field_sample_height(&profile->terrain->field, profile->first.x + along * profile->step.x,
                               profile->first.z + along * profile->step.z);
}

/** The height there of a mesh that takes every `stride`-th sample. A stride is a power of two. */
static double profile_height(const edge_profile *profile, int32_t stride, int32_t along) {
    const int32_t before = along & -stride;
    const int32_t after = min_int(before + stride, profile->last);
    const double start = profile_sample(profile, before);
    return along == before ? start
                           : start + (profile_sample(profile, after) - start) * (along - before) / (after - before);
}

/** The most that a neighbour, at any level, lies under the edge from its `vertex`-th vertex to the next. */
static double widest_gap(const karst_terrain *terrain, const strided_grid *grid, chunk_edge edge, int32_t vertex) {
    const edge_profile profile = {terrain,
                                  strided_sample(grid, edge.column, edge.row),
                                  {edge.column_step, edge.row_step},
                                  (edge.row_step ? grid->samples.depth : grid->samples.width) - 1};
    const int32_t end = min_int((vertex + 1) * grid->stride, profile.last);
    double gap = 0;
    for (int32_t along = vertex * grid->stride; along <= end; along++) {
        const double own = profile_height(&profile, grid->stride, along);
        for (uint32_t level = 0; level < terrain->info.chunking.lod_levels; level++) {
            gap = max_double(gap, own - profile_height(&profile, 1 << level, along));
        }
    }
    return gap;
}

static void write_vertices(const karst_terrain *terrain, const strided_grid *grid, const karst_chunk_buffers *buffers) {
    size_t vertex = 0;
    for (int32_t row = 0; row < grid->rows; row++) {
        for (int32_t column = 0; column < grid->columns; column++) {
            write_vertex(terrain, buffers, vertex++, strided_sample(grid, column, row), 0);
        }
    }
    for (int side = 0; side < 4; side++) {
        const chunk_edge edge = edge_of(grid, side);
        double gap_before = 0;
        for (int32_t i = 0; i < edge.count; i++) {
            const karst_sample sample =
                strided_sample(grid, edge.column + i * edge.column_step, edge.row + i * edge.row_step);
            const double gap = buffers->seal_skirts ? widest_gap(terrain, grid, edge, i) : 0;
            write_vertex(terrain, buffers, vertex++, sample,
                         max_double(max_double(gap_before, gap), terrain->info.chunking.skirt_depth));
            gap_before = gap;
        }
    }
}

/** An `open` triangle has no area, which keeps the counts the same with holes as without. */
static inline uint32_t *write_triangle(uint32_t *out, int32_t a, int32_t b, int32_t c, bool reversed, bool open) {
    *out++ = (uint32_t)a;
    *out++ = (uint32_t)(open ? a : reversed ? c : b);
    *out++ = (uint32_t)(open ? a : reversed ? b : c);
    return out;
}

static void write_indices(const karst_terrain *terrain, const strided_grid *grid, bool clockwise, uint32_t *out) {
    const int32_t columns = grid->columns;
    const bool has_gaps = terrain->has_caves || terrain->info.hole_count > 0;
    for (int32_t row = 0; row + 1 < grid->rows; row++) {
        for (int32_t column = 0; column + 1 < columns; column++) {
            const int32_t corner = row * columns + column;
            const bool open = has_gaps && strided_quad_is_open(terrain, grid, column, row);
            out = write_triangle(out, corner, corner + 1, corner + columns, clockwise, open);
            out = write_triangle(out, corner + 1, corner + columns + 1, corner + columns, clockwise, open);
        }
    }
    int32_t skirt = columns * grid->rows;
    for (int side = 0; side < 4; side++, skirt++) {
        const chunk_edge edge = edge_of(grid, side);
        for (int32_t i = 0; i + 1 < edge.count; i++, skirt++) {
            const int32_t column = edge.column + i * edge.column_step;
            const int32_t row = edge.row + i * edge.row_step;
            const int32_t top = row * columns + column;
            const int32_t next = top + edge.row_step * columns + edge.column_step;
            const bool open =
                strided_quad_is_open(terrain, grid, min_int(column, columns - 2), min_int(row, grid->rows - 2));
            out = write_triangle(out, top, skirt, next, edge.reversed != clockwise, open);
            out = write_triangle(out, next, skirt, skirt + 1, edge.reversed != clockwise, open);
        }
    }
}

karst_status karst_chunk_mesh_write(const karst_terrain *terrain, karst_chunk chunk, const karst_chunk_buffers *buffers,
                                    karst_error *error) {
    karst_chunk_buffers full;
    KARST_TRY(KARST_READ_DESC(karst_chunk_buffers, &full, buffers, error));
    const karst_terrain_info *info = &terrain->info;
    strided_grid grid;
    if (!find_grid(terrain, chunk, &grid)) {
        return KARST_FAIL_ARGUMENT(error, "there is no chunk (%d, %d) at level %u; there are %d x %d, with %u levels",
                                   chunk.x, chunk.z, chunk.level, info->chunks_x, info->chunks_z,
                                   info->chunking.lod_levels);
    }
    const karst_chunk_size size = karst_chunk_mesh_size(terrain, chunk);
    const bool wants_vertices = full.positions || full.normals || full.uvs;
    if ((wants_vertices && full.capacity.vertex_count < size.vertex_count) ||
        (full.indices && full.capacity.index_count < size.index_count)) {
        return KARST_FAIL_ARGUMENT(error, "the chunk needs a capacity of %u vertices and %u indices, not %u and %u",
                                   size.vertex_count, size.index_count, full.capacity.vertex_count,
                                   full.capacity.index_count);
    }
    if (wants_vertices) {
        write_vertices(terrain, &grid, &full);
    }
    if (full.indices) {
        write_indices(terrain, &grid, (full.conventions & KARST_CLOCKWISE) != 0, full.indices);
    }
    return KARST_OK;
}

karst_box karst_chunk_bounds(const karst_terrain *terrain, int32_t x, int32_t z) {
    strided_grid grid;
    if (!find_grid(terrain, (karst_chunk){x, z, 0}, &grid)) {
        return (karst_box){{0, 0, 0}, {0, 0, 0}};
    }
    const karst_vec3 first = karst_sample_position(terrain, strided_sample(&grid, 0, 0), 0);
    const karst_vec3 last = karst_sample_position(terrain, strided_sample(&grid, grid.columns - 1, grid.rows - 1), 0);
    const karst_range heights = karst_tree_range(&terrain->field, grid.samples);
    karst_box box = {{first.x, heights.low - terrain->info.chunking.skirt_depth, first.z},
                     {last.x, heights.high, last.z}};
    if (terrain->has_caves) {
        box = karst_caves_enclose(terrain, strided_cells(&grid), box);
    }
    return (karst_box){{(float)box.min.x, (float)box.min.y, (float)box.min.z},
                       {(float)box.max.x, (float)box.max.y, (float)box.max.z}};
}
