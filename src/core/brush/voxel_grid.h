/** The lattice of caves: the terrain's own samples along X and Z, and level layers as far apart as the nearer two. */
#ifndef KARST_CORE_BRUSH_VOXEL_GRID_H
#define KARST_CORE_BRUSH_VOXEL_GRID_H

#include "core/surface/lattice.h"

/** Beyond this many layers from height 0, floats could hardly tell them apart. */
enum { FARTHEST_LAYER = 1 << 20 };

/** A brush or a dig sets the field this many voxels from its surface, which is as far as normals read. */
enum { FIELD_VOXELS = 3 };

typedef struct karst_voxel_grid {
    karst_lattice samples;
    double layer_height;
    double widest; /**< The longest side of a voxel. */
} karst_voxel_grid;

/** Lattice points along X, Y and Z, both ends included. */
typedef struct karst_voxel_box {
    int32_t low[3], high[3];
} karst_voxel_box;

static inline karst_voxel_grid voxel_grid_of(const karst_lattice *samples) {
    return (karst_voxel_grid){*samples, min_double(samples->step.x, samples->step.z),
                              max_double(samples->step.x, samples->step.z)};
}

/** Layers lie between round numbers, where level ground and floors tend to be. */
static inline float layer_y(const karst_voxel_grid *grid, double layer) {
    return (float)((layer + 0.5) * grid->layer_height);
}

/** The highest layer that is not above `y`. */
static inline int32_t layer_under(const karst_voxel_grid *grid, float y) {
    const int32_t near = (int32_t)clamp_double(floor(y / grid->layer_height), -FARTHEST_LAYER, FARTHEST_LAYER);
    return near - (layer_y(grid, near) > y);
}

static inline bool voxel_box_is_empty(karst_voxel_box box) {
    return box.low[0] > box.high[0] || box.low[1] > box.high[1] || box.low[2] > box.high[2];
}

static inline karst_voxel_box voxel_box_intersect(karst_voxel_box a, karst_voxel_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = max_int(a.low[axis], b.low[axis]);
        a.high[axis] = min_int(a.high[axis], b.high[axis]);
    }
    return a;
}

static inline bool voxel_boxes_meet(karst_voxel_box a, karst_voxel_box b) {
    return !voxel_box_is_empty(voxel_box_intersect(a, b));
}

static inline karst_voxel_box voxel_box_union(karst_voxel_box a, karst_voxel_box b) {
    if (voxel_box_is_empty(a) || voxel_box_is_empty(b)) {
        return voxel_box_is_empty(a) ? b : a;
    }
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = min_int(a.low[axis], b.low[axis]);
        a.high[axis] = max_int(a.high[axis], b.high[axis]);
    }
    return a;
}

static inline karst_voxel_box no_voxels(void) {
    return (karst_voxel_box){{0, 0, 0}, {-1, -1, -1}};
}

/** All layers of some columns, and the columns of a box. */
static inline karst_voxel_box voxel_box_over(karst_region columns) {
    return (karst_voxel_box){{columns.x, INT32_MIN, columns.z},
                             {columns.x + columns.width - 1, INT32_MAX, columns.z + columns.depth - 1}};
}

static inline karst_region voxel_box_columns(karst_voxel_box box) {
    return voxel_box_is_empty(box) ? (karst_region){0, 0, 0, 0}
                                   : region_between(box.low[0], box.low[2], box.high[0] + 1, box.high[2] + 1);
}

/** The smaller of two distances, less a fillet where they are within `blend` of each other. */
static inline float smooth_min(float a, float b, float blend) {
    const float overlap = blend - fabsf(a - b);
    return overlap > 0 ? min_float(a, b) - overlap * overlap / (4 * blend) : min_float(a, b);
}

#endif
