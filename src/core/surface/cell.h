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

/** The nearest place on the field. */
static inline cell_point field_locate(const karst_field *field, karst_vec2 grid) {
    const double x = clamp_double(grid.x, 0, field->cells_x);
    const double z = clamp_double(grid.z, 0, field->cells_z);
    const int32_t cell_x = min_int((int32_t)x, field->cells_x - 1);
    const int32_t cell_z = min_int((int32_t)z, field->cells_z - 1);
    return (cell_point){cell_x, cell_z, x - cell_x, z - cell_z};
}

/** Measured from a triangle's right-angled corner, which is at `from` along both axes. */
static inline double triangle_height(double apex, double along_x, double along_z, double from, double u, double v) {
    return apex + (along_x - apex) * fabs(u - from) + (along_z - apex) * fabs(v - from);
}

/** From the two samples on a cell's south side and the two on its north side, in a form that loops can vectorise. */
KARST_ALWAYS_INLINE double corners_height(const float *south, const float *north, karst_surface surface, double u,
                                          double v) {
    const double corners[4] = {south[0], south[1], north[0], north[1]};
    if (surface == KARST_SURFACE_BILINEAR) {
        return mix(mix(corners[0], corners[1], u), mix(corners[2], corners[3], u), v);
    }
    const bool north_east = u + v > 1;
    return triangle_height(north_east ? corners[3] : corners[0], north_east ? corners[2] : corners[1],
                           north_east ? corners[1] : corners[2], north_east ? 1 : 0, u, v);
}

static inline double cell_bilinear(const float *corner, double u, double v) {
    return corners_height(corner, corner + TILE_PITCH, KARST_SURFACE_BILINEAR, u, v);
}

static inline double cell_triangles(const float *corner, double u, double v) {
    // One place alone picks its triangle from a table, as a compiler would make the choice a branch.
    const int north_east = u + v > 1;
    static const struct {
        int32_t apex, along_x, along_z;
        double from;
    } TRIANGLES[2] = {{0, 1, TILE_PITCH, 0}, {TILE_PITCH + 1, TILE_PITCH, 1, 1}};
    const double apex = corner[TRIANGLES[north_east].apex];
    const double along_x = corner[TRIANGLES[north_east].along_x];
    const double along_z = corner[TRIANGLES[north_east].along_z];
    return triangle_height(apex, along_x, along_z, TRIANGLES[north_east].from, u, v);
}

static inline double cell_height(const float *corner, karst_surface surface, double u, double v) {
    return surface == KARST_SURFACE_BILINEAR ? cell_bilinear(corner, u, v) : cell_triangles(corner, u, v);
}

static inline double field_height_at(const karst_field *field, karst_surface surface, cell_point at) {
    karst_window spare;
    return cell_height(field_corner(field, at.x, at.z, &spare), surface, at.u, at.v);
}

static inline double field_height(const karst_field *field, karst_surface surface, karst_vec2 grid) {
    return field_height_at(field, surface, field_locate(field, grid));
}

/** The bilinear height one sample ahead less that one sample behind, along X and along Z. */
static inline karst_vec2 cell_rise(const float *corner, double u, double v) {
    const float *north = corner + TILE_PITCH;
    const float *south = corner - TILE_PITCH;
    const float *far_north = north + TILE_PITCH;
    const pair south_side = pair_mix_lanes(pair_subtract(pair_load(corner + 1), pair_load(corner - 1)),
                                           pair_subtract(pair_load(north), pair_load(south)), u);
    const pair north_side = pair_mix_lanes(pair_subtract(pair_load(north + 1), pair_load(north - 1)),
                                           pair_subtract(pair_load(far_north), pair_load(corner)), u);
    const pair rise = pair_mix(south_side, north_side, v);
    return (karst_vec2){PAIR_LANE(rise, 0), PAIR_LANE(rise, 1)};
}

static inline karst_vec2 field_rise_at(const karst_field *field, cell_point at) {
    karst_window spare;
    return cell_rise(field_corner(field, at.x, at.z, &spare), at.u, at.v);
}

/** The cells that a rise on the field spans: two, but fewer within one of the edge, which ignifx does not allow for. */
static inline double rise_span(double at, int32_t cells, bool ignifx_edges) {
    const double beyond = ignifx_edges; // A number, as a choice would keep loops from being vectorised.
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
