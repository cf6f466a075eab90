/**
 * The work of meshing one stack.
 *
 * Where no brush or edit has changed it, the field is the height above the ground, so its surface meets each upright
 * lattice edge at a sample of the heightfield, and each level one on a side of a cell. A cell whose ground lies among
 * changed values is meshed from voxels. The cells beside it form a collar, whose sides have the voxels' vertices
 * towards them and only the heightfield's corners away from them. So there is no T-junction, however steep the ground.
 */
#ifndef KARST_CORE_VOXEL_MESHER_H
#define KARST_CORE_VOXEL_MESHER_H

#include "core/voxel/sampler.h"

/** A block samples one more point all round, for its normals. Y runs fastest, then X. */
enum { MESHER_SIDE = STACK_SIDE + 3, MESHER_AREA = MESHER_SIDE * MESHER_SIDE };

/** A point, or the voxel or cell after it, counted from the first that is sampled. The block's own start at 1. */
typedef struct mesher_point {
    int32_t x, y, z;
} mesher_point;

typedef struct karst_mesher {
    const karst_cave_inputs *inputs;
    karst_sampler sampler;
    int32_t x, z; /**< Of the stack. */
    karst_cell_kinds kinds;
    karst_levels ground_levels;

    float heights[MESHER_SIDE][MESHER_SIDE];
    float flatness[MESHER_SIDE][MESHER_SIDE]; /**< Turns a height above the ground into a distance from it. */
    int32_t ground_layers[MESHER_SIDE][MESHER_SIDE];
    int32_t sampled_layer; /**< The sampler's `first_layer` when its field was last filled. */
} karst_mesher;

static inline int32_t mesher_index(mesher_point p) {
    return p.z * MESHER_AREA + p.x * MESHER_SIDE + p.y;
}

static inline mesher_point mesher_point_at(int32_t index) {
    return (mesher_point){index / MESHER_SIDE % MESHER_SIDE, index % MESHER_SIDE, index / MESHER_AREA};
}

/** The field before any brush. */
static inline float mesher_ground_value(const karst_mesher *mesher, mesher_point p) {
    return (mesher->sampler.ys[p.y] - mesher->heights[p.z][p.x]) * mesher->flatness[p.z][p.x];
}

static inline bool mesher_is_untouched(const karst_mesher *mesher, mesher_point p) {
    return mesher->sampler.field[mesher_index(p)] == mesher_ground_value(mesher, p);
}

/** The lowest and the highest layer of the voxels that a cell's ground passes through. */
static inline karst_levels mesher_ground_span(const karst_mesher *mesher, int32_t x, int32_t z) {
    const int32_t *south = &mesher->ground_layers[z][x];
    const int32_t *north = &mesher->ground_layers[z + 1][x];
    return (karst_levels){min_int(min_int(south[0], south[1]), min_int(north[0], north[1])),
                          max_int(max_int(south[0], south[1]), max_int(north[0], north[1]))};
}

/** A sample of the ground, by its indices on the terrain. Past the edge, the edge repeats. */
static inline float mesher_height(const karst_mesher *mesher, int32_t x, int32_t z) {
    const karst_region held = mesher->inputs->height_region;
    return mesher->inputs->heights[region_index(held, clamp_int(x, held.x, held.x + held.width - 1),
                                                clamp_int(z, held.z, held.z + held.depth - 1))];
}

/** Whether a cell, counted from the first that is sampled, is on the terrain. */
static inline bool mesher_has_cell(const karst_mesher *mesher, int32_t x, int32_t z) {
    const karst_region samples = mesher->inputs->samples.grid;
    return region_fits((karst_region){mesher->sampler.first_x + x, mesher->sampler.first_z + z, 1, 1},
                       samples.width - 1, samples.depth - 1);
}

/** Reads the ground of a stack, and finds the prisms and edits that reach it. NULL when memory runs out. */
karst_mesher *karst_mesher_open(const karst_cave_inputs *inputs, int32_t x, int32_t z);

/** NULL is allowed. */
void karst_mesher_close(karst_mesher *mesher);

/** Each fills the field where the sampler stands: the first with the ground and the brushes alone. */
void karst_mesher_sample_unedited(karst_mesher *mesher);
void karst_mesher_sample(karst_mesher *mesher);

/** Works out `kinds`. */
void karst_mesher_classify(karst_mesher *mesher);

/** Meshes the block that was last sampled; it is NULL when empty. False when memory runs out. */
bool karst_mesher_mesh(karst_mesher *mesher, karst_voxel_block **block);

#endif
