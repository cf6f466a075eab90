/** Between world space and grid space. */
#ifndef KARST_CORE_SURFACE_PLACEMENT_H
#define KARST_CORE_SURFACE_PLACEMENT_H

#include "core/base/pair.h"
#include "karst/terrain.h"

/** The transform and the size, in the form that queries use. Lengths are world metres. */
typedef struct karst_placement {
    karst_vec3 position;
    double cosine, sine;
    double half_width, half_depth;
    double cell_width, cell_depth;
    double scale_y;

    /** The same values, laid out so that one instruction takes both X and Z. */
    struct {
        karst_vec2 position, cosine, sine, half_size, cell_size, half_scale_y;
        karst_vec2 per_cell; /**< The inverse of the cell size. */
        karst_vec2 inland;   /**< The half size, less a cell and a half. */
    } pairs;
    /** Times the first and plus the second, a water level, a height and a flow are in world space, but for the turn. */
    double water_scale[4], water_offset[4];
    bool is_turned;
    bool has_exact_inverse; /**< The cell sizes are powers of two, so a product has the bits of a quotient. */
} karst_placement;

karst_placement karst_placement_of(const karst_terrain_info *info);

/** From the terrain's axes to the world's. */
static inline karst_vec2 placement_turn(const karst_placement *placement, double x, double z) {
    return (karst_vec2){x * placement->cosine + z * placement->sine, z * placement->cosine - x * placement->sine};
}

static inline karst_vec2 placement_unturn(const karst_placement *placement, double x, double z) {
    return (karst_vec2){x * placement->cosine - z * placement->sine, z * placement->cosine + x * placement->sine};
}

/** As placement_turn(), placement_unturn() and placement_to_grid(), for one place alone. */
KARST_ALWAYS_INLINE pair placement_turn_pair(const karst_placement *placement, pair v) {
    return pair_subtract(pair_multiply(v, pair_of(&placement->pairs.cosine)),
                         pair_multiply(pair_swap(v), pair_of(&placement->pairs.sine)));
}

KARST_ALWAYS_INLINE pair placement_unturn_pair(const karst_placement *placement, pair v) {
    return pair_add(pair_multiply(v, pair_of(&placement->pairs.cosine)),
                    pair_multiply(pair_swap(v), pair_of(&placement->pairs.sine)));
}

/** Divides by the cell size. */
KARST_ALWAYS_INLINE pair placement_pair_in_cells(const karst_placement *placement, pair metres) {
    if (KARST_RARELY(!placement->has_exact_inverse)) {
        return pair_divide(metres, pair_of(&placement->pairs.cell_size));
    }
    return pair_multiply(metres, pair_of(&placement->pairs.per_cell));
}

/** Returns whether the place is inland: on the terrain, and well clear of the cells on its edge. */
KARST_ALWAYS_INLINE bool placement_pair_to_grid(const karst_placement *placement, pair world, pair *grid) {
    pair offset = pair_subtract(world, pair_of(&placement->pairs.position));
    if (KARST_RARELY(placement->is_turned)) {
        offset = placement_unturn_pair(placement, offset);
    }
    *grid = placement_pair_in_cells(placement, pair_add(offset, pair_of(&placement->pairs.half_size)));
    return pair_is_below(pair_abs(offset), pair_of(&placement->pairs.inland));
}

static inline karst_vec2 placement_to_grid(const karst_placement *placement, double x, double z) {
    const karst_vec2 offset = placement_unturn(placement, x - placement->position.x, z - placement->position.z);
    return (karst_vec2){(offset.x + placement->half_width) / placement->cell_width,
                        (offset.z + placement->half_depth) / placement->cell_depth};
}

static inline karst_vec2 placement_to_world(const karst_placement *placement, double grid_x, double grid_z) {
    const karst_vec2 offset = placement_turn(placement, grid_x * placement->cell_width - placement->half_width,
                                             grid_z * placement->cell_depth - placement->half_depth);
    return (karst_vec2){offset.x + placement->position.x, offset.z + placement->position.z};
}

static inline double placement_world_height(const karst_placement *placement, double height) {
    return height * placement->scale_y + placement->position.y;
}

#endif
