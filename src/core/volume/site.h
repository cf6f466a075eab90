/**
 * The work of remeshing one stack.
 *
 * Where no brush has changed it, the field is the height above the ground, so its surface meets each upright lattice
 * edge at a sample of the heightfield, and each level one on a side of a cell. A cell whose ground lies among changed
 * values is meshed from voxels. The cells beside it form a collar, whose sides have the voxels' vertices towards them
 * and only the heightfield's corners away from them. So there is no T-junction, however steep the ground.
 */
#ifndef KARST_CORE_VOLUME_SITE_H
#define KARST_CORE_VOLUME_SITE_H

#include "core/volume/caves.h"
#include "core/volume/sampler.h"

/** A block samples one more point all round, for its normals. Y runs fastest, then X. */
enum { SITE_SIDE = STACK_SIDE + 3, SITE_AREA = SITE_SIDE * SITE_SIDE };

/** A point, or the voxel or cell after it, counted from the first that is sampled. The block's own start at 1. */
typedef struct site_point {
    int32_t x, y, z;
} site_point;

typedef struct karst_site {
    const karst_terrain *terrain;
    karst_sampler sampler;
    int32_t x, z; /**< Of the stack. */
    uint8_t rock_layer;
    karst_cell_kinds kinds;
    karst_levels ground_levels;

    float heights[SITE_SIDE][SITE_SIDE];
    float flatness[SITE_SIDE][SITE_SIDE]; /**< Turns a height above the ground into a distance from it. */
    int32_t ground_layers[SITE_SIDE][SITE_SIDE];
} karst_site;

static inline int32_t site_index(site_point p) {
    return p.z * SITE_AREA + p.x * SITE_SIDE + p.y;
}

static inline site_point site_point_at(int32_t index) {
    return (site_point){index / SITE_SIDE % SITE_SIDE, index % SITE_SIDE, index / SITE_AREA};
}

/** The field before any brush. */
static inline float site_ground_value(const karst_site *site, site_point p) {
    return (site->sampler.ys[p.y] - site->heights[p.z][p.x]) * site->flatness[p.z][p.x];
}

static inline bool site_is_untouched(const karst_site *site, site_point p) {
    return site->sampler.field[site_index(p)] == site_ground_value(site, p);
}

/** The lowest and the highest layer of the voxels that a cell's ground passes through. */
static inline karst_levels site_ground_span(const karst_site *site, int32_t x, int32_t z) {
    const int32_t *south = &site->ground_layers[z][x];
    const int32_t *north = &site->ground_layers[z + 1][x];
    return (karst_levels){min_int(min_int(south[0], south[1]), min_int(north[0], north[1])),
                          max_int(max_int(south[0], south[1]), max_int(north[0], north[1]))};
}

/** Reads the ground, and finds the prisms of `brushes` that reach the stack. Close the sampler even when this fails. */
bool karst_site_open(karst_site *site, const karst_terrain *terrain, const karst_stack *stack,
                     const karst_brush_list *brushes);

/** Where the sampler stands. */
void karst_site_sample(karst_site *site);

/** Works out `kinds`. */
void karst_site_classify(karst_site *site);

/** Meshes the block that was last sampled; it is NULL when empty. False when memory runs out. */
bool karst_site_mesh(karst_site *site, karst_voxel_block **block);

#endif
