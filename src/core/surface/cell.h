/** The ground between samples, in grid space: X and Z in cells from the south-west corner, heights in local metres. */
#ifndef KARST_CORE_SURFACE_CELL_H
#define KARST_CORE_SURFACE_CELL_H

#include "core/base/pair.h"
#include "core/surface/field.h"
#include "karst/terrain.h"

/** A cell, and a place in it from 0 to 1. */
typedef struct cell_point {
    int32_t x, z;
    double u, v;
} cell_point;

/** Whether a place is on the field. The slack is so that rounding never loses a place on the edge. */
static inline bool field_holds_place(const karst_field *field, karst_vec2 grid) {
    const double slack = 1e-6;
    return grid.x >= -slack && grid.z >= -slack && grid.x <= field->cells_x + slack && grid.z <= field->cells_z + slack;
}

/** The nearest place on the field. */
static inline cell_point field_locate(const karst_field *field, karst_vec2 grid) {
    const double x = clamp_double(grid.x, 0, field->cells_x);
    const double z = clamp_double(grid.z, 0, field->cells_z);
    const int32_t cell_x = min_int((int32_t)x, field->cells_x - 1);
    const int32_t cell_z = min_int((int32_t)z, field->cells_z - 1);
    return (cell_point){cell_x, cell_z, x - cell_x, z - cell_z};
}

static inline double cell_bilinear(const float *corner, double u, double v) {
    return mix(mix(corner[0], corner[1], u), mix(corner[TILE_PITCH], corner[TILE_PITCH + 1], u), v);
}

#ifdef PAIR_SSE2
/** South-west, south-east, north-west, north-east. */
KARST_ALWAYS_INLINE __m128 cell_corners(const float *corner) {
    return _mm_loadh_pi(_mm_castsi128_ps(_mm_loadl_epi64((const void *)corner)), (const void *)(corner + TILE_PITCH));
}
#endif

/** Measured from the triangle's right-angled corner. */
KARST_ALWAYS_INLINE double cell_triangles(const float *corner, pair place) {
    // A compiler would make the choice of triangle a branch, which random places mispredict half the time.
#if defined(PAIR_SSE2) && defined(__AVX2__)
    const pair north_east = _mm_cmpgt_pd(pair_add(place, pair_swap(place)), pair_all(1));
    const __m128 picked =
        _mm_permutevar_ps(cell_corners(corner), _mm_castpd_si128(north_east) ^ _mm_setr_epi32(1, 2, 0, 0));
    const pair apex = _mm_cvtps_pd(_mm_movehl_ps(picked, picked));
    const pair steps = pair_multiply(pair_subtract(_mm_cvtps_pd(picked), apex),
                                     pair_abs(pair_subtract(place, _mm_and_pd(north_east, pair_all(1)))));
    return apex[0] + steps[0] + steps[1];
#else
    const double u = PAIR_LANE(place, 0);
    const double v = PAIR_LANE(place, 1);
    const int north_east = u + v > 1;
    static const struct {
        int32_t apex, along_x, along_z;
        double from;
    } TRIANGLES[2] = {{0, 1, TILE_PITCH, 0}, {TILE_PITCH + 1, TILE_PITCH, 1, 1}};
    const double apex = corner[TRIANGLES[north_east].apex];
    const double along_x = corner[TRIANGLES[north_east].along_x];
    const double along_z = corner[TRIANGLES[north_east].along_z];
    const double from = TRIANGLES[north_east].from;
    return apex + (along_x - apex) * fabs(u - from) + (along_z - apex) * fabs(v - from);
#endif
}

static inline double cell_height(const float *corner, karst_surface surface, double u, double v) {
    return surface == KARST_SURFACE_BILINEAR ? cell_bilinear(corner, u, v) : cell_triangles(corner, (pair){u, v});
}

/** The same from the two heights on a cell's south side and the two on its north side, wherever they are kept. */
static inline double corners_height(const float *south, const float *north, karst_surface surface, double u, double v) {
    float rows[TILE_PITCH + 2];
    memcpy(rows, south, 2 * sizeof *rows);
    memcpy(rows + TILE_PITCH, north, 2 * sizeof *rows);
    return cell_height(rows, surface, u, v);
}

static inline double field_height_at(const karst_field *field, karst_surface surface, cell_point at) {
    karst_window spare;
    return cell_height(field_corner(field, at.x, at.z, &spare), surface, at.u, at.v);
}

static inline double field_height(const karst_field *field, karst_surface surface, karst_vec2 grid) {
    return field_height_at(field, surface, field_locate(field, grid));
}

/** The bilinear height one sample ahead less that one sample behind, along X and along Z. */
KARST_ALWAYS_INLINE pair cell_rise_pair(const float *corner, double u, double v) {
    const float *north = corner + TILE_PITCH;
    const float *south = corner - TILE_PITCH;
    const float *far_north = north + TILE_PITCH;
    const pair south_side = pair_mix_lanes(pair_subtract(pair_load(corner + 1), pair_load(corner - 1)),
                                           pair_subtract(pair_load(north), pair_load(south)), u);
    const pair north_side = pair_mix_lanes(pair_subtract(pair_load(north + 1), pair_load(north - 1)),
                                           pair_subtract(pair_load(far_north), pair_load(corner)), u);
    return pair_mix(south_side, north_side, v);
}

static inline karst_vec2 cell_rise(const float *corner, double u, double v) {
    return pair_to_vec2(cell_rise_pair(corner, u, v));
}

static inline karst_vec2 field_rise_at(const karst_field *field, cell_point at) {
    karst_window spare;
    return cell_rise(field_corner(field, at.x, at.z, &spare), at.u, at.v);
}

/** The cells that a rise on the field spans: two, but fewer within one of the edge, which ignifx does not allow for. */
static inline double rise_span(double at, int32_t cells, bool ignifx_edges) {
    const double beyond = ignifx_edges; // This is arithmetic, since a branch would keep loops from being vectorised.
    return min_double(at + beyond, 1) + min_double(cells - at + beyond, 1);
}

/** The unit normal of ground that climbs this many metres a metre along X and along Z. */
static inline karst_vec3 gradient_normal(karst_vec2 gradient) {
    const double scale = 1 / sqrt(gradient.x * gradient.x + 1 + gradient.z * gradient.z);
    return (karst_vec3){0 - gradient.x * scale, scale, 0 - gradient.z * scale};
}

static inline double gradient_slope(karst_vec2 gradient) {
    return first_quadrant_degrees(sqrt(gradient.x * gradient.x + gradient.z * gradient.z), 1);
}

#endif
