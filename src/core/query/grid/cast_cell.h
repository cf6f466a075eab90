/**
 * A ray against one cell, in doubles. This alone decides a hit, from the ray and the cell's four corners, so neither
 * the tree nor the tiling can change an answer.
 */
#ifndef KARST_CORE_QUERY_GRID_CAST_CELL_H
#define KARST_CORE_QUERY_GRID_CAST_CELL_H

#include "core/query/grid/cast.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"

/** A ray that enters a cell less than this far under it, in metres, only crossed the surface on the cell's edge. */
#define INSIDE_DEPTH 1e-7

typedef struct clipped_ray {
    karst_vec3 origin, direction;
    karst_vec2 inverse; /**< Of the direction; 0 along an axis that the ray does not move on. */
    double start, end;  /**< The part of it that is above the terrain's floor and within its sides. */
} clipped_ray;

/** Narrows [start, end] to where one coordinate lies from `low` to `high`. */
static inline void clip_to_slab(double origin, double inverse, double low, double high, double *start, double *end) {
    const double a = (low - origin) * inverse;
    const double b = (high - origin) * inverse;
    *start = max_double(*start, min_double(a, b));
    *end = min_double(*end, max_double(a, b));
}

/** False when the ray never enters the column. One that runs along a grid line belongs to the column after it. */
static inline bool clip_to_column(double origin, double inverse, int32_t column, int32_t columns, double *start,
                                  double *end) {
    if (KARST_RARELY(inverse == 0)) {
        return column == min_int((int32_t)origin, columns - 1);
    }
    clip_to_slab(origin, inverse, column, (double)column + 1, start, end);
    return true;
}

/** Where a clearance of c + b s + a s^2, with c above 0, first falls to 0; INFINITY when it never does. */
static inline double first_contact(double a, double b, double c) {
    const double discriminant = b * b - 4 * a * c;
    if (discriminant < 0) {
        return INFINITY;
    }
    // Each form of the root avoids the cancellation that the other would suffer.
    if (b < 0) {
        return 2 * c / (sqrt(discriminant) - b);
    }
    return a < 0 ? (b + sqrt(discriminant)) / (-2 * a) : INFINITY;
}

static inline bool accept_hit(double t, double start, double end, double clearance, karst_grid_hit *hit) {
    hit->t = clearance > 0 ? t : start;
    hit->inside = clearance < -INSIDE_DEPTH;
    hit->hit = hit->t <= end;
    return hit->hit;
}

/** `at`, within the cell, and `height` are the ray's place at `start`. */
static inline bool cast_bilinear(const clipped_ray *ray, const float *corner, karst_vec2 at, double height,
                                 double start, double end, karst_grid_hit *hit) {
    const karst_vec3 d = ray->direction;
    const double east = (double)corner[1] - corner[0];
    const double north = (double)corner[TILE_PITCH] - corner[0];
    const double twist = ((double)corner[TILE_PITCH + 1] - corner[TILE_PITCH]) - east;
    const double clearance = height - cell_bilinear(corner, at.x, at.z);
    const double closing = d.y - (east + twist * at.z) * d.x - (north + twist * at.x) * d.z;
    return accept_hit(start + first_contact(-twist * d.x * d.z, closing, clearance), start, end, clearance, hit);
}

/** Against the plane of one triangle, from `from` to `to`. `at` and `height` are the ray's place at `start`. */
KARST_ALWAYS_INLINE bool cast_triangle(const clipped_ray *ray, const float *corner, int north_east, karst_vec2 at,
                                       double height, double start, double from, double to, karst_grid_hit *hit) {
    const float *row = corner + north_east * TILE_PITCH;
    const double east = (double)row[1] - row[0];
    const double north = (double)corner[TILE_PITCH + north_east] - corner[north_east];
    const double clearance = height - (row[north_east] + east * (at.x - north_east) + north * (at.z - north_east));
    const double closing = ray->direction.y - east * ray->direction.x - north * ray->direction.z;
    const double t = closing < 0 ? start - clearance / closing : INFINITY;
    return accept_hit(max_double(t, from), from, to, clearance + closing * (from - start), hit);
}

KARST_ALWAYS_INLINE bool cast_triangles(const clipped_ray *ray, const float *corner, karst_vec2 at, double height,
                                        double start, double end, karst_grid_hit *hit) {
    const double past_diagonal = at.x + at.z - 1;
    const int north_east = past_diagonal > 0;
    // Without a branch: a ray that does not approach the diagonal divides by 0, and never reaches it.
    static const double TOWARDS[2] = {1, -1};
    const double approach = (ray->direction.x + ray->direction.z) * TOWARDS[north_east];
    const double fold = start + fabs(past_diagonal) / (0.5 * (approach + fabs(approach)));
    return cast_triangle(ray, corner, north_east, at, height, start, start, min_double(fold, end), hit) ||
           (fold <= end && cast_triangle(ray, corner, !north_east, at, height, start, fold, end, hit));
}

KARST_INLINE_NATIVELY bool cast_surface(const clipped_ray *ray, karst_surface surface, const float *corner,
                                        karst_vec2 at, double height, double start, double end, karst_grid_hit *hit) {
    return surface == KARST_SURFACE_BILINEAR ? cast_bilinear(ray, corner, at, height, start, end, hit)
                                             : cast_triangles(ray, corner, at, height, start, end, hit);
}

/** `corner` is that of cell (x, z), which may lie past the north or the east edge. */
KARST_INLINE_NATIVELY bool cast_cell(const karst_terrain *terrain, const clipped_ray *ray, const float *corner,
                                     int32_t x, int32_t z, karst_grid_hit *hit) {
    const karst_field *field = &terrain->field;
    double start = ray->start;
    double end = ray->end;
    if (KARST_RARELY(x >= field->cells_x || z >= field->cells_z ||
                     !clip_to_column(ray->origin.x, ray->inverse.x, x, field->cells_x, &start, &end) ||
                     !clip_to_column(ray->origin.z, ray->inverse.z, z, field->cells_z, &start, &end) || start > end ||
                     (terrain->info.hole_count > 0 && field_is_hole(field, x, z)))) {
        return false;
    }
    const karst_vec2 at = {(ray->origin.x - x) + ray->direction.x * start,
                           (ray->origin.z - z) + ray->direction.z * start};
    return cast_surface(ray, terrain->info.surface, corner, at, ray->origin.y + ray->direction.y * start, start, end,
                        hit);
}

/** False when no part of the ray between `start` and `end` has this coordinate from `low` to `high`. */
static inline bool clip_axis(double origin, double direction, double low, double high, double *start, double *end) {
    if (fabs(direction) < 1e-300) {
        return origin >= low && origin <= high;
    }
    clip_to_slab(origin, 1 / direction, low, high, start, end);
    return *start <= *end && *start < INFINITY;
}

#endif
