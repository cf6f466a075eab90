/**
 * Several rays, each against the triangles of one cell, with no branch. They get the bits that cast_cell.h gives, which
 * also explains the steps.
 */
#ifndef KARST_CORE_QUERY_CAST_CELLS_H
#define KARST_CORE_QUERY_CAST_CELLS_H

#include "core/query/cast_clip.h"

typedef struct wide_hit {
    wide t, clearance;
    wide_mask hit;
} wide_hit;

/** A triangle's plane: its rises along X and Z, and the rays' height over it as they enter the cell. */
typedef struct wide_plane {
    wide east, north, clearance;
} wide_plane;

KARST_ALWAYS_INLINE void clip_to_columns(wide origin, wide inverse, wide column, wide *start, wide *end) {
    const wide a = (column - origin) * inverse;
    const wide b = (column + 1 - origin) * inverse;
    *start = wide_max(*start, wide_min(a, b));
    *end = wide_min(*end, wide_max(a, b));
}

KARST_ALWAYS_INLINE wide_hit cast_plane(const wide_ray *rays, wide_plane plane, wide start, wide from, wide to) {
    const wide closing = rays->direction.y - plane.east * rays->direction.x - plane.north * rays->direction.z;
    const wide met = wide_pick(closing < 0, start - plane.clearance / closing, wide_all(INFINITY));
    const wide clearance = plane.clearance + closing * (from - start);
    const wide t = wide_pick(clearance > 0, wide_max(met, from), from);
    return (wide_hit){t, clearance, t <= to};
}

/** For rays that move along both X and Z, and cells that are solid. */
KARST_ALWAYS_INLINE wide_hit cast_cells(const wide_ray *rays, wide_cell cell, wide x, wide z) {
    wide start = rays->start;
    wide end = rays->end;
    clip_to_columns(rays->origin.x, rays->inverse.x, x, &start, &end);
    clip_to_columns(rays->origin.z, rays->inverse.z, z, &start, &end);
    const wide u = (rays->origin.x - x) + rays->direction.x * start;
    const wide v = (rays->origin.z - z) + rays->direction.z * start;
    const wide height = rays->origin.y + rays->direction.y * start;
    // The south-west triangle, and the north-east one.
    wide_plane south = {cell.south_east - cell.south_west, cell.north_west - cell.south_west, {0}};
    wide_plane north = {cell.north_east - cell.north_west, cell.north_east - cell.south_east, {0}};
    south.clearance = height - (cell.south_west + south.east * u + south.north * v);
    north.clearance = height - (cell.north_east + north.east * (u - 1) + north.north * (v - 1));

    const wide past_diagonal = u + v - 1;
    const wide_mask north_first = past_diagonal > 0;
    const wide approach = (rays->direction.x + rays->direction.z) * wide_pick(north_first, wide_all(-1), wide_all(1));
    const wide fold = start + wide_abs(past_diagonal) / (0.5 * (approach + wide_abs(approach)));
    const wide first_end = wide_min(fold, end);
    const wide_hit a =
        cast_plane(rays, south, start, wide_pick(north_first, fold, start), wide_pick(north_first, end, first_end));
    const wide_hit b =
        cast_plane(rays, north, start, wide_pick(north_first, start, fold), wide_pick(north_first, first_end, end));
    const wide_mask takes_north = b.hit & (north_first | ~a.hit);
    return (wide_hit){wide_pick(takes_north, b.t, a.t), wide_pick(takes_north, b.clearance, a.clearance),
                      a.hit | b.hit};
}

#endif
