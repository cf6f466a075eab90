/**
 * What digging and building have left in the voxels of a lattice, in blocks of 16 x 16 upright columns.
 *
 * The field is the distance to the surface, above 0 in the air. An edited voxel does not store the field, but two
 * bounds on it: digging raises the lower, and building lowers the upper. So any number of digs cost as much as one, and
 * a dig is still there when the ground or the brushes under it change.
 */
#ifndef KARST_CORE_VOXEL_COLUMNS_H
#define KARST_CORE_VOXEL_COLUMNS_H

#include "core/brush/voxel_grid.h"

enum {
    COLUMNS_SHIFT = 4,
    COLUMNS_SIDE = 1 << COLUMNS_SHIFT,
    COLUMN_COUNT = COLUMNS_SIDE * COLUMNS_SIDE,
    BOUND_STEPS = 256, /**< In the widest side of a voxel. */
    NO_LOW = INT16_MIN,
    NO_HIGH = INT16_MAX
};

typedef struct karst_voxel {
    int32_t layer;
    int16_t low, high; /**< In steps. `low` is never above `high`, and one of them is set. */
} karst_voxel;

typedef struct karst_voxel_columns {
    /** Column n, counted row by row, has the voxels from `starts[n]` to before `starts[n + 1]`, from the lowest. */
    uint32_t starts[COLUMN_COUNT + 1];
    karst_voxel voxels[];
} karst_voxel_columns;

/** The edited voxels of one column. */
typedef struct karst_voxel_span {
    const karst_voxel *voxels;
    size_t count;
} karst_voxel_span;

/** Finds the block with these indices, or gives NULL. */
typedef struct karst_voxel_finder {
    const karst_voxel_columns *(*find)(const void *user, int32_t x, int32_t z);
    const void *user;
} karst_voxel_finder;

/** A block of columns that is being written, one column after the other. Start from `{.host}`. */
typedef struct karst_column_writer {
    const karst_host *host;
    uint32_t starts[COLUMN_COUNT + 1];
    karst_voxel *voxels; /**< For the caller to release. */
    size_t count, capacity;
    bool failed; /**< Memory ran out. */
} karst_column_writer;

/** The block that holds a column. Columns start one before the lattice's first, for the normals on its edge. */
static inline int32_t block_of_column(int32_t x) {
    return (x + COLUMNS_SIDE) >> COLUMNS_SHIFT;
}

static inline karst_region blocks_of_columns(karst_region columns) {
    return region_coarsen(
        (karst_region){columns.x + COLUMNS_SIDE, columns.z + COLUMNS_SIDE, columns.width, columns.depth},
        COLUMNS_SHIFT);
}

static inline karst_region columns_of_block(int32_t x, int32_t z) {
    return (karst_region){(x - 1) * COLUMNS_SIDE, (z - 1) * COLUMNS_SIDE, COLUMNS_SIDE, COLUMNS_SIDE};
}

/** By the column's indices on the lattice. `columns` is the block that holds it, or NULL. */
static inline karst_voxel_span column_span(const karst_voxel_columns *columns, int32_t x, int32_t z) {
    if (!columns) {
        return (karst_voxel_span){NULL, 0};
    }
    const int32_t index = (z & (COLUMNS_SIDE - 1)) * COLUMNS_SIDE + (x & (COLUMNS_SIDE - 1));
    return (karst_voxel_span){columns->voxels + columns->starts[index],
                              columns->starts[index + 1] - columns->starts[index]};
}

static inline bool spans_are_equal(karst_voxel_span a, karst_voxel_span b) {
    return a.count == b.count && (a.count == 0 || memcmp(a.voxels, b.voxels, a.count * sizeof *a.voxels) == 0);
}

/** A bound in steps, which is never one of the two that mean none. */
static inline int16_t bound_steps(const karst_voxel_grid *grid, double metres) {
    return (int16_t)floor(clamp_double(metres / grid->widest * BOUND_STEPS, NO_LOW + 1, NO_HIGH - 1) + 0.5);
}

static inline float bound_metres(const karst_voxel_grid *grid, int16_t steps) {
    return (float)steps * (float)(grid->widest / BOUND_STEPS);
}

/** The field at an edited voxel, from what it would be unedited. */
static inline float voxel_apply(const karst_voxel_grid *grid, karst_voxel voxel, float field) {
    field = voxel.low != NO_LOW ? max_float(field, bound_metres(grid, voxel.low)) : field;
    return voxel.high != NO_HIGH ? min_float(field, bound_metres(grid, voxel.high)) : field;
}

/** The index of the first voxel at or above a layer. */
size_t karst_span_search(karst_voxel_span span, int32_t layer);

/** The voxel at a layer; it has no bounds where there is none. */
karst_voxel karst_span_voxel(karst_voxel_span span, int32_t layer);

/** Each adds to the column that is being written, above what it has. A voxel with no bounds is left out. */
void karst_write_voxel(karst_column_writer *writer, karst_voxel voxel);
void karst_write_span(karst_column_writer *writer, karst_voxel_span span, size_t first, size_t end);

/** Writes the column that `upper` makes of ground which `lower` has edited before it. */
void karst_write_stacked(karst_column_writer *writer, karst_voxel_span lower, karst_voxel_span upper);

/**
 * The layers of a column that edits have opened or filled at the ground's surface, and the height that the surface
 * has there now. Rock of a single voxel between two hollows is no roof.
 */
typedef struct karst_opening {
    int32_t low, high; /**< They reach from the ground's own layer to the last of the pit or the mound. */
    float surface;
} karst_opening;

/** For ground that is at `height` without the edits. */
karst_opening karst_span_opening(karst_voxel_span span, const karst_voxel_grid *grid, float height);

/** Ground between the heights `from` and `to` is at `to` once the column's topmost pit or mound is there. */
typedef struct karst_column_top {
    float from, to;
} karst_column_top;

/** All zero for a column with neither. */
karst_column_top karst_span_top(karst_voxel_span span, const karst_voxel_grid *grid);

#endif
