/** Between world space and grid space. */
#ifndef KARST_CORE_SURFACE_PLACEMENT_H
#define KARST_CORE_SURFACE_PLACEMENT_H

#include "karst/terrain.h"

#include <string.h>

/** The transform and the size, in the form that queries use. Lengths are world metres. */
typedef struct karst_placement {
    karst_vec3 position;
    double cosine, sine;
    double half_width, half_depth;
    double cell_width, cell_depth;
    double scale_y;
    uint64_t inland_x, inland_z; /**< How many doubles there are from 1 to the start of the last cell. */
} karst_placement;

karst_placement karst_placement_of(const karst_terrain_info *info);

/** Doubles from 1 up are in the order of their bits. All others, and NaN, come out larger than any finite one. */
static inline uint64_t doubles_from_one(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits - 0x3FF0000000000000U;
}

/** Whether a place in grid space lies on the terrain, and not in a cell on its edge. */
static inline bool placement_is_inland(const karst_placement *placement, karst_vec2 grid) {
    return doubles_from_one(grid.x) < placement->inland_x && doubles_from_one(grid.z) < placement->inland_z;
}

/** From the terrain's axes to the world's. */
static inline karst_vec2 placement_turn(const karst_placement *placement, double x, double z) {
    return (karst_vec2){x * placement->cosine + z * placement->sine, z * placement->cosine - x * placement->sine};
}

static inline karst_vec2 placement_unturn(const karst_placement *placement, double x, double z) {
    return (karst_vec2){x * placement->cosine - z * placement->sine, z * placement->cosine + x * placement->sine};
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
