/** The three grids that brushes and edits change, at any level, and where their points lie. */
#ifndef KARST_CORE_SURFACE_LATTICE_H
#define KARST_CORE_SURFACE_LATTICE_H

#include "core/base/region.h"
#include "karst/terrain.h"

/** Heights are on samples, paint on weight texels, and holes on cells. The numbers are stored in files. */
typedef enum karst_channel { CHANNEL_HEIGHTS, CHANNEL_PAINT, CHANNEL_HOLES, CHANNEL_COUNT } karst_channel;

/** A rectangle in local metres. */
typedef struct karst_area {
    double west, south, east, north;
} karst_area;

/** Point i of level n is point i * 2^n of level 0. Samples end on the terrain's edge at every level. */
typedef struct karst_lattice {
    karst_region grid;
    karst_vec2 first, step; /**< Of level 0, in local metres. */
    int32_t level;
    karst_region finest; /**< Above level 0, the grid of level 0. */
} karst_lattice;

/** Reads only the size and the numbers of samples and texels. */
static inline karst_lattice lattice_of(const karst_terrain_info *info, karst_channel channel, int32_t level) {
    const int32_t on_corners = channel == CHANNEL_HEIGHTS;
    const int32_t columns = channel == CHANNEL_PAINT ? info->texels_x : info->samples_x - 1;
    const int32_t rows = channel == CHANNEL_PAINT ? info->texels_z : info->samples_z - 1;
    const karst_vec2 step = {info->width / columns, info->depth / rows};
    const double inset = on_corners ? 0 : 0.5;
    return (karst_lattice){
        .grid = {0, 0, divide_up(columns, 1 << level) + on_corners, divide_up(rows, 1 << level) + on_corners},
        .first = {inset * step.x - info->width / 2, inset * step.z - info->depth / 2},
        .step = step,
        .level = level,
        .finest = {0, 0, columns + on_corners, rows + on_corners}};
}

/** Each turns a column or a row of the lattice into that of level 0. */
static inline int32_t lattice_finest_x(const karst_lattice *lattice, int32_t x) {
    return lattice->level > 0 ? min_int(x * (1 << lattice->level), lattice->finest.width - 1) : x;
}

static inline int32_t lattice_finest_z(const karst_lattice *lattice, int32_t z) {
    return lattice->level > 0 ? min_int(z * (1 << lattice->level), lattice->finest.depth - 1) : z;
}

static inline karst_vec2 lattice_point(const karst_lattice *lattice, int32_t x, int32_t z) {
    return (karst_vec2){lattice->first.x + lattice_finest_x(lattice, x) * lattice->step.x,
                        lattice->first.z + lattice_finest_z(lattice, z) * lattice->step.z};
}

/** Fractional indices of level 0, not clamped. */
static inline karst_vec2 lattice_indices(const karst_lattice *lattice, karst_vec2 point) {
    return (karst_vec2){(point.x - lattice->first.x) / lattice->step.x, (point.z - lattice->first.z) / lattice->step.z};
}

/** The lattice's points among some points of level 0, which are on the terrain. */
static inline karst_region lattice_thin(const karst_lattice *lattice, karst_region points) {
    if (lattice->level == 0 || region_is_empty(points)) {
        return points;
    }
    const int32_t stride = 1 << lattice->level;
    const int32_t end_x = points.x + points.width;
    const int32_t end_z = points.z + points.depth;
    return region_between(divide_up(points.x, stride), divide_up(points.z, stride),
                          end_x == lattice->finest.width ? lattice->grid.width : divide_up(end_x, stride),
                          end_z == lattice->finest.depth ? lattice->grid.depth : divide_up(end_z, stride));
}

/** The points in an area. */
static inline karst_region lattice_within(const karst_lattice *lattice, karst_area area) {
    const double slack = 1e-6; // So that rounding never loses a point on the outline.
    const karst_region grid = lattice->level > 0 ? lattice->finest : lattice->grid;
    const karst_vec2 low = lattice_indices(lattice, (karst_vec2){area.west, area.south});
    const karst_vec2 high = lattice_indices(lattice, (karst_vec2){area.east, area.north});
    return lattice_thin(lattice, region_between((int32_t)clamp_double(low.x + 1 - slack, 0, grid.width),
                                                (int32_t)clamp_double(low.z + 1 - slack, 0, grid.depth),
                                                (int32_t)clamp_double(high.x + 1 + slack, 0, grid.width),
                                                (int32_t)clamp_double(high.z + 1 + slack, 0, grid.depth)));
}

/** The texels that touch some cells, or with the two grids the other way round, the cells that touch some texels. */
static inline karst_region region_rescale(karst_region region, karst_region from, karst_region to) {
    if (region_is_empty(region)) {
        return region;
    }
    return region_between((int32_t)((int64_t)region.x * to.width / from.width),
                          (int32_t)((int64_t)region.z * to.depth / from.depth),
                          (int32_t)(((int64_t)(region.x + region.width) * to.width + from.width - 1) / from.width),
                          (int32_t)(((int64_t)(region.z + region.depth) * to.depth + from.depth - 1) / from.depth));
}

static inline karst_area area_around(karst_vec2 centre, double reach_x, double reach_z) {
    return (karst_area){centre.x - reach_x, centre.z - reach_z, centre.x + reach_x, centre.z + reach_z};
}

static inline karst_area area_union(karst_area a, karst_area b) {
    return (karst_area){min_double(a.west, b.west), min_double(a.south, b.south), max_double(a.east, b.east),
                        max_double(a.north, b.north)};
}

static inline bool areas_meet(karst_area a, karst_area b) {
    return a.west <= b.east && b.west <= a.east && a.south <= b.north && b.south <= a.north;
}

/** From the first point of a region to its last. */
static inline karst_area lattice_area(const karst_lattice *lattice, karst_region samples) {
    const karst_vec2 low = lattice_point(lattice, samples.x, samples.z);
    const karst_vec2 high = lattice_point(lattice, samples.x + samples.width - 1, samples.z + samples.depth - 1);
    return (karst_area){low.x, low.z, high.x, high.z};
}

static inline karst_area area_grow(karst_area area, double metres) {
    return (karst_area){area.west - metres, area.south - metres, area.east + metres, area.north + metres};
}

#endif
