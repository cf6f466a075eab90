/** The three grids that brushes and sculpting change, and where their points lie. */
#ifndef KARST_CORE_BRUSH_LATTICE_H
#define KARST_CORE_BRUSH_LATTICE_H

#include "core/base/region.h"
#include "karst/terrain.h"

/** Heights are on samples, paint on weight texels, and holes on cells. The numbers are stored in files. */
typedef enum karst_channel { CHANNEL_HEIGHTS, CHANNEL_PAINT, CHANNEL_HOLES, CHANNEL_COUNT } karst_channel;

/** A rectangle in local metres. */
typedef struct karst_area {
    double west, south, east, north;
} karst_area;

typedef struct karst_lattice {
    karst_region grid;
    karst_vec2 first, step; /**< In local metres. */
} karst_lattice;

/** Reads only the size and the numbers of samples and texels. */
static inline karst_lattice lattice_of(const karst_terrain_info *info, karst_channel channel) {
    const int32_t on_corners = channel == CHANNEL_HEIGHTS;
    const int32_t columns = channel == CHANNEL_PAINT ? info->texels_x : info->samples_x - 1;
    const int32_t rows = channel == CHANNEL_PAINT ? info->texels_z : info->samples_z - 1;
    const karst_vec2 step = {info->width / columns, info->depth / rows};
    const double inset = on_corners ? 0 : 0.5;
    return (karst_lattice){.grid = {0, 0, columns + on_corners, rows + on_corners},
                           .first = {inset * step.x - info->width / 2, inset * step.z - info->depth / 2},
                           .step = step};
}

static inline karst_vec2 lattice_point(const karst_lattice *lattice, int32_t x, int32_t z) {
    return (karst_vec2){lattice->first.x + x * lattice->step.x, lattice->first.z + z * lattice->step.z};
}

/** Fractional indices, not clamped. */
static inline karst_vec2 lattice_indices(const karst_lattice *lattice, karst_vec2 point) {
    return (karst_vec2){(point.x - lattice->first.x) / lattice->step.x, (point.z - lattice->first.z) / lattice->step.z};
}

/** The points in an area. */
static inline karst_region lattice_within(const karst_lattice *lattice, karst_area area) {
    const double slack = 1e-6; // So that rounding never loses a point on the outline.
    const karst_vec2 low = lattice_indices(lattice, (karst_vec2){area.west, area.south});
    const karst_vec2 high = lattice_indices(lattice, (karst_vec2){area.east, area.north});
    return region_between((int32_t)clamp_double(low.x + 1 - slack, 0, lattice->grid.width),
                          (int32_t)clamp_double(low.z + 1 - slack, 0, lattice->grid.depth),
                          (int32_t)clamp_double(high.x + 1 + slack, 0, lattice->grid.width),
                          (int32_t)clamp_double(high.z + 1 + slack, 0, lattice->grid.depth));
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

#endif
