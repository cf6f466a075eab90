/** The lattice of caves: the terrain's own samples along X and Z, and level layers as far apart as the nearer two. */
#ifndef KARST_CORE_VOLUME_VOXEL_GRID_H
#define KARST_CORE_VOLUME_VOXEL_GRID_H

#include "core/brush/lattice.h"

/** Beyond this many layers from height 0, floats could hardly tell them apart. */
enum { FARTHEST_LAYER = 1 << 20 };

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

#endif
