/**
 * The ground at several places at once, one in each lane. These give the bits that the functions of one place give, in
 * placement.h, cell.h and gradient.h.
 */
#ifndef KARST_CORE_QUERY_GRID_PLACES_H
#define KARST_CORE_QUERY_GRID_PLACES_H

#include "core/base/wide.h"
#include "core/surface/cell.h"
#include "core/surface/placement.h"

typedef struct wide_vec2 {
    wide x, z;
} wide_vec2;

typedef struct wide_vec3 {
    wide x, y, z;
} wide_vec3;

/** With `sine` the placement's, from its axes to the world's; with the opposite, back. */
KARST_ALWAYS_INLINE wide_vec2 wide_turn(wide_vec2 v, double cosine, double sine) {
    return (wide_vec2){v.x * cosine + v.z * sine, v.z * cosine - v.x * sine};
}

/** `inland` is set for the places that placement_pair_to_grid() calls so. */
KARST_ALWAYS_INLINE wide_vec2 wide_to_grid(const karst_placement *placement, wide_vec2 world, wide_mask *inland) {
    const wide_vec2 offset = wide_turn((wide_vec2){world.x - placement->position.x, world.z - placement->position.z},
                                       placement->cosine, placement->pairs.sine.x);
    *inland = (wide_abs(offset.x) < placement->pairs.inland.x) & (wide_abs(offset.z) < placement->pairs.inland.z);
    return (wide_vec2){(offset.x + placement->half_width) / placement->cell_width,
                       (offset.z + placement->half_depth) / placement->cell_depth};
}

typedef struct wide_cell {
    wide south_west, south_east, north_west, north_east;
} wide_cell;

KARST_ALWAYS_INLINE wide_cell wide_read_cells(const float *const corners[WIDTH]) {
    wide_cell cell;
#ifdef WIDE_AVX2
    __m128 rows[WIDTH];
    KARST_UNROLLED
    for (int lane = 0; lane < WIDTH; lane++) {
        rows[lane] = cell_corners(corners[lane]);
    }
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
    cell = (wide_cell){_mm256_cvtps_pd(rows[0]), _mm256_cvtps_pd(rows[1]), _mm256_cvtps_pd(rows[2]),
                       _mm256_cvtps_pd(rows[3])};
#else
    pair sides[2][WIDTH];
    for (int lane = 0; lane < WIDTH; lane++) {
        sides[0][lane] = pair_load(corners[lane]);
        sides[1][lane] = pair_load(corners[lane] + TILE_PITCH);
    }
    wide_unzip(sides[0], &cell.south_west, &cell.south_east);
    wide_unzip(sides[1], &cell.north_west, &cell.north_east);
#endif
    return cell;
}

KARST_ALWAYS_INLINE wide wide_cell_height(wide_cell cell, karst_surface surface, wide u, wide v) {
    if (surface == KARST_SURFACE_BILINEAR) {
        const wide south = cell.south_west + (cell.south_east - cell.south_west) * u;
        const wide north = cell.north_west + (cell.north_east - cell.north_west) * u;
        return south + (north - south) * v;
    }
    const wide_mask north_east = u + v > 1;
    const wide from = wide_pick(north_east, wide_all(1), wide_all(0));
    const wide apex = wide_pick(north_east, cell.north_east, cell.south_west);
    return apex + (wide_pick(north_east, cell.north_west, cell.south_east) - apex) * wide_abs(u - from) +
           (wide_pick(north_east, cell.south_east, cell.north_west) - apex) * wide_abs(v - from);
}

/** World normals, in cells that are not on the terrain's edge. */
KARST_ALWAYS_INLINE wide_vec3 wide_inland_normals(const karst_placement *placement, const float *const corners[WIDTH],
                                                  const double u[WIDTH], const double v[WIDTH]) {
    pair rises[WIDTH];
    KARST_UNROLLED
    for (int lane = 0; lane < WIDTH; lane++) {
        rises[lane] = cell_rise_pair(corners[lane], u[lane], v[lane]);
    }
    wide_vec2 rise;
    wide_unzip(rises, &rise.x, &rise.z);
    const wide_vec2 gradient = wide_turn((wide_vec2){rise.x * placement->scale_y / (2 * placement->cell_width),
                                                     rise.z * placement->scale_y / (2 * placement->cell_depth)},
                                         placement->cosine, placement->sine);
    const wide scale = 1 / wide_sqrt(gradient.x * gradient.x + 1 + gradient.z * gradient.z);
    return (wide_vec3){0 - gradient.x * scale, scale, 0 - gradient.z * scale};
}

KARST_ALWAYS_INLINE karst_vec3 wide_vec3_lane(wide_vec3 v, int lane) {
    (void)lane;
    return (karst_vec3){WIDE_LANE(v.x, lane), WIDE_LANE(v.y, lane), WIDE_LANE(v.z, lane)};
}

#endif
