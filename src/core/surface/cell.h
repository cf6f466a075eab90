/** The ground between samples, in grid space: X and Z in cells from the south-west corner, heights in local metres. */
#ifndef KARST_CORE_SURFACE_CELL_H
#define KARST_CORE_SURFACE_CELL_H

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

static inline double cell_bilinear(const float *corner, double u, double v) {
    return mix(mix(corner[0], corner[1], u), mix(corner[TILE_PITCH], corner[TILE_PITCH + 1], u), v);
}

static inline double cell_triangles(const float *corner, double u, double v) {
    // Measured from the right-angled corner of the triangle that holds the point, and picked without a branch.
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
    return (karst_vec2){mix(mix((double)corner[1] - corner[-1], (double)corner[2] - corner[0], u),
                            mix((double)north[1] - north[-1], (double)north[2] - north[0], u), v),
                        mix(mix((double)north[0] - south[0], (double)north[1] - south[1], u),
                            mix((double)far_north[0] - corner[0], (double)far_north[1] - corner[1], u), v)};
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
