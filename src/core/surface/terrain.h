/** The inside of a karst_terrain: the surface that queries read, and handles on what the floors above it keep. */
#ifndef KARST_CORE_SURFACE_TERRAIN_H
#define KARST_CORE_SURFACE_TERRAIN_H

#include "core/surface/caves.h"
#include "core/surface/journal.h"
#include "core/surface/placement.h"
#include "core/surface/unedited.h"
#include "core/surface/weights.h"
#include "karst/ray.h"

struct karst_grid_ray;
struct karst_grid_hit;
struct karst_water;

struct karst_terrain {
    karst_terrain_info info;
    karst_placement placement;
    bool ignifx_edges;
    bool has_caves; /**< Some tile in memory has stacks, or there are free-standing volumes. */

    /* The kernels of query/point.h, query/grid/cast.h and water/query.h for this processor. */
    double (*height)(const karst_terrain *terrain, double x, double z);
    karst_vec3 (*normal)(const karst_terrain *terrain, double x, double z);
    bool (*water_at)(const karst_terrain *terrain, double x, double z, struct karst_water *water);
    bool (*raycast)(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit);
    void (*cast)(const karst_terrain *terrain, const struct karst_grid_ray *ray, bool any, struct karst_grid_hit *hit);

    karst_field field;
    karst_weights weights;
    karst_caves caves;
    const struct karst_water_network *water; /**< NULL without lakes and rivers. The edits own it. */
    double sea_level;                        /**< -INFINITY without a sea. */
    float table_sea_level;                   /**< The same, rounded as the levels of lakes and rivers are. */
    karst_unedited unedited;
    const char *const *layer_names;
    karst_journal journal;
    karst_host host;

    struct karst_recipe *recipe; /**< What tiles are built from. */
    struct karst_edits *edits;   /**< The committed brushes and sculpting. */
    struct karst_edit_queue *queue;
    struct karst_world *world; /**< NULL for a terrain that is held whole. */
};

/** By a stack's own indices, which are on the terrain. NULL where there is none, or its tile is not in memory. */
static inline const karst_stack *stack_at(const karst_terrain *terrain, int32_t x, int32_t z) {
    return tile_stack(field_tile_of(&terrain->field, x * STACK_SIDE, z * STACK_SIDE), x, z);
}

static inline const karst_stack *stack_over(const karst_terrain *terrain, int32_t cell_x, int32_t cell_z) {
    return stack_at(terrain, cell_x >> STACK_SHIFT, cell_z >> STACK_SHIFT);
}

static inline bool tile_may_have_caves(const karst_tile *tile, int32_t cell_x, int32_t cell_z) {
    return tile->cave_squares[(cell_z & TILE_MASK) >> STACK_SHIFT] >> ((cell_x & TILE_MASK) >> STACK_SHIFT) & 1;
}

/** False where the heightfield is certainly the only surface over a cell. */
static inline bool may_have_caves(const karst_terrain *terrain, int32_t cell_x, int32_t cell_z) {
    const karst_tile *tile = field_tile_of(&terrain->field, cell_x, cell_z);
    return tile ? tile_may_have_caves(tile, cell_x, cell_z) : terrain->caves.bodies.count > 0;
}

#endif
