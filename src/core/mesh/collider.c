#include "core/mesh/collider.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/query/layers.h"
#include "karst/maps.h"

#include <string.h>

KARST_DEFINE_DEFAULT(karst_collider_desc, .stride = 1)

/** Its arrays follow it in the same allocation. */
typedef struct owned_heightfield {
    karst_heightfield heightfield;
    karst_host host;
} owned_heightfield;

karst_status karst_collider_read_desc(const karst_terrain *terrain, const karst_collider_desc *given,
                                      strided_grid *grid, uint32_t *conventions, karst_error *error) {
    karst_collider_desc desc;
    KARST_TRY(KARST_READ_DESC(karst_collider_desc, &desc, given, error));
    const karst_terrain_info *info = &terrain->info;
    karst_region samples = desc.samples;
    if (samples.x == 0 && samples.z == 0 && samples.width == 0 && samples.depth == 0) {
        samples = field_samples(&terrain->field);
    }
    if (!region_fits(samples, info->samples_x, info->samples_z) || samples.width < 2 || samples.depth < 2) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1610",
                          "a collider needs at least 2 x 2 of the %d x %d samples, not %d x %d at (%d, %d)",
                          info->samples_x, info->samples_z, samples.width, samples.depth, samples.x, samples.z);
    }
    if (desc.stride < 1 || desc.stride > KARST_MAX_SAMPLES) {
        return KARST_FAIL_ARGUMENT(error, "the stride is %d; it must be from 1 to %d", desc.stride, KARST_MAX_SAMPLES);
    }
    *grid = strided_grid_joining_caves(terrain, strided_grid_over(samples, desc.stride));
    *conventions = desc.conventions;
    return KARST_OK;
}

/** At height 0, from fractional sample indices. */
static karst_vec3 local_place(const karst_terrain_info *info, double x, double z, uint32_t conventions) {
    const double north = z * info->spacing_z - info->depth / 2;
    return (karst_vec3){x * info->spacing_x - info->width / 2, 0, conventions & KARST_RIGHT_HANDED ? 0 - north : north};
}

static karst_range read_heights(const karst_terrain *terrain, const strided_grid *grid, bool north_first,
                                float *heights) {
    karst_range range = {INFINITY, -INFINITY};
    for (int32_t row = 0; row < grid->rows; row++) {
        const int32_t z = grid->samples.z + (north_first ? grid->rows - 1 - row : row) * grid->stride;
        karst_read_heights(terrain, (karst_region){grid->samples.x, z, grid->columns * grid->stride, 1}, grid->stride,
                           heights);
        for (int32_t column = 0; column < grid->columns; column++, heights++) {
            range = (karst_range){min_double(range.low, *heights), max_double(range.high, *heights)};
        }
    }
    return range;
}

static void read_cells(const karst_terrain *terrain, const strided_grid *grid, bool north_first, uint8_t *holes,
                       uint8_t *layers) {
    for (int32_t written = 0; written + 1 < grid->rows; written++) {
        const int32_t row = north_first ? grid->rows - 2 - written : written;
        for (int32_t column = 0; column + 1 < grid->columns; column++) {
            const karst_vec2 centre = {grid->samples.x + (column + 0.5) * grid->stride,
                                       grid->samples.z + (row + 0.5) * grid->stride};
            *holes++ = strided_quad_is_open(terrain, grid, column, row) ? 255 : 0;
            *layers++ = (uint8_t)karst_layer_at_sample(terrain, centre);
        }
    }
}

karst_status karst_collider_heightfield(const karst_terrain *terrain, const karst_collider_desc *desc,
                                        karst_heightfield **heightfield, karst_error *error) {
    *heightfield = NULL;
    strided_grid grid;
    uint32_t conventions;
    KARST_TRY(karst_collider_read_desc(terrain, desc, &grid, &conventions, error));
    const size_t samples = (size_t)grid.columns * (size_t)grid.rows;
    const size_t cells = (size_t)(grid.columns - 1) * (size_t)(grid.rows - 1);
    owned_heightfield *owned = karst_allocate(&terrain->host, 1, sizeof *owned + samples * sizeof(float) + 2 * cells);
    if (!owned) {
        return KARST_FAIL_MEMORY(error);
    }
    float *heights = (float *)(owned + 1);
    uint8_t *holes = (uint8_t *)(heights + samples);
    const bool north_first = (conventions & (KARST_NORTH_ROW_FIRST | KARST_RIGHT_HANDED)) != 0;
    const karst_range range = read_heights(terrain, &grid, north_first, heights);
    read_cells(terrain, &grid, north_first, holes, holes + cells);
    karst_vec3 center = local_place(&terrain->info, grid.samples.x + (grid.columns - 1) * 0.5 * grid.stride,
                                    grid.samples.z + (grid.rows - 1) * 0.5 * grid.stride, conventions);
    center.y = (range.low + range.high) / 2;
    *owned = (owned_heightfield){{.samples_x = grid.columns,
                                  .samples_z = grid.rows,
                                  .spacing_x = terrain->info.spacing_x * grid.stride,
                                  .spacing_z = terrain->info.spacing_z * grid.stride,
                                  .center = center,
                                  .range = range,
                                  .splits_from_first_sample = north_first,
                                  .heights = heights,
                                  .holes = holes,
                                  .layers = holes + cells},
                                 terrain->host};
    *heightfield = &owned->heightfield;
    return KARST_OK;
}

void karst_heightfield_destroy(karst_heightfield *heightfield) {
    if (heightfield) {
        const karst_host host = ((owned_heightfield *)heightfield)->host;
        karst_release(&host, heightfield);
    }
}

/** Returns the number of triangles. Unless it is NULL, `indices` gets their corners, as positions in the grid. */
static uint32_t triangulate(const karst_terrain *terrain, const strided_grid *grid, const uint8_t *left_out,
                            uint32_t *indices) {
    const uint32_t pitch = (uint32_t)grid->columns;
    uint32_t count = 0;
    for (int32_t row = 0; row + 1 < grid->rows; row++) {
        for (int32_t column = 0; column + 1 < grid->columns; column++) {
            const uint32_t corner = (uint32_t)row * pitch + (uint32_t)column;
            const uint32_t halves[2][3] = {{corner, corner + 1, corner + pitch},
                                           {corner + 1, corner + pitch + 1, corner + pitch}};
            const uint8_t skipped = left_out ? *left_out++ : 0;
            if (skipped == BOTH_TRIANGLES || strided_quad_is_open(terrain, grid, column, row)) {
                continue;
            }
            for (int half = 0; half < 2; half++) {
                const bool is_kept = !(skipped & (SOUTH_WEST_TRIANGLE << half));
                if (is_kept && indices) {
                    memcpy(indices + 3 * (size_t)count, halves[half], sizeof *halves);
                }
                count += is_kept;
            }
        }
    }
    return count;
}

/** Lists the samples that the triangles use, and points the indices at that list. `numbers` has one for each sample. */
static uint32_t gather_vertices(const strided_grid *grid, uint32_t *indices, size_t index_count, uint32_t *numbers,
                                karst_sample *vertices) {
    const int32_t samples = grid->columns * grid->rows;
    memset(numbers, 0, (size_t)samples * sizeof *numbers);
    for (size_t i = 0; i < index_count; i++) {
        numbers[indices[i]] = 1;
    }
    uint32_t count = 0;
    for (int32_t i = 0; i < samples; i++) {
        if (numbers[i]) {
            vertices[count] = strided_sample(grid, i % grid->columns, i / grid->columns);
            numbers[i] = count++;
        }
    }
    for (size_t i = 0; i < index_count; i++) {
        indices[i] = numbers[indices[i]];
    }
    return count;
}

static karst_vec3 middle_of(const karst_terrain *terrain, const strided_grid *grid, uint32_t conventions) {
    return local_place(&terrain->info, grid->samples.x + (grid->samples.width - 1) * 0.5,
                       grid->samples.z + (grid->samples.depth - 1) * 0.5, conventions);
}

karst_status karst_collider_triangles(const karst_terrain *terrain, const strided_grid *grid, uint32_t conventions,
                                      const uint8_t *left_out, karst_mesh **mesh, karst_error *error) {
    karst_sample_mesh source = {.triangle_count = triangulate(terrain, grid, left_out, NULL),
                                .conventions = conventions,
                                .origin = middle_of(terrain, grid, conventions)};
    const size_t samples = (size_t)grid->columns * (size_t)grid->rows;
    const size_t index_count = 3 * (size_t)source.triangle_count;
    uint32_t *numbers = karst_allocate(&terrain->host, samples, sizeof *numbers);
    uint32_t *indices = karst_allocate(&terrain->host, index_count, sizeof *indices);
    karst_sample *vertices =
        karst_allocate(&terrain->host, index_count < samples ? index_count : samples, sizeof *vertices);
    karst_status status;
    if (numbers && indices && vertices) {
        triangulate(terrain, grid, left_out, indices);
        source.vertex_count = gather_vertices(grid, indices, index_count, numbers, vertices);
        source.vertices = vertices;
        source.indices = indices;
        status = karst_mesh_from_samples(terrain, &source, mesh, error);
    } else {
        status = KARST_FAIL_MEMORY(error);
    }
    karst_release(&terrain->host, numbers);
    karst_release(&terrain->host, indices);
    karst_release(&terrain->host, vertices);
    return status == KARST_OK && terrain->has_caves
               ? karst_caves_join_mesh(terrain, strided_cells(grid), conventions, 90, mesh, error)
               : status;
}

karst_status karst_collider_mesh(const karst_terrain *terrain, const karst_collider_desc *desc, karst_mesh **mesh,
                                 karst_error *error) {
    *mesh = NULL;
    strided_grid grid;
    uint32_t conventions;
    KARST_TRY(karst_collider_read_desc(terrain, desc, &grid, &conventions, error));
    return karst_collider_triangles(terrain, &grid, conventions, NULL, mesh, error);
}

karst_status karst_cave_mesh(const karst_terrain *terrain, const karst_collider_desc *desc, karst_mesh **mesh,
                             karst_error *error) {
    *mesh = NULL;
    strided_grid grid;
    karst_sample_mesh empty = {0};
    KARST_TRY(karst_collider_read_desc(terrain, desc, &grid, &empty.conventions, error));
    empty.origin = middle_of(terrain, &grid, empty.conventions);
    KARST_TRY(karst_mesh_from_samples(terrain, &empty, mesh, error));
    return karst_caves_join_mesh(terrain, strided_cells(&grid), empty.conventions, 90, mesh, error);
}
