/** The inside of a karst_scatter. */
#ifndef KARST_CORE_SCATTER_SCATTER_H
#define KARST_CORE_SCATTER_SCATTER_H

#include "core/base/arena.h"
#include "core/base/region.h"
#include "karst/scatter.h"

#define KARST_CODE_SCATTER "KST-0801"
#define KARST_CODE_CROWDED "KST-0802"

/** The map is cut into square plots, each with one candidate: so any area gets its share, and not just on average. */
enum {
    TILE_PLOTS = 16,
    PLOT_STEPS = KARST_TILE_STEPS / TILE_PLOTS,
    TILE_REACH = KARST_TILE_STEPS + 2 * KARST_TILE_MARGIN, /**< The largest packed coordinate. */
    SPACED_PLOTS = 64                                      /**< The side of the pattern that a spaced entry repeats. */
};

/** Steps from a plot's south-west corner, up to half a plot outside it. */
typedef struct plot_offset {
    int16_t x, z;
} plot_offset;

typedef struct held_tile {
    karst_packed_instance *instances;
    uint32_t count;
    bool stale;
} held_tile;

/** An entry, ready to be placed. */
typedef struct karst_sowing {
    karst_scatter_entry entry;
    karst_scatter_info info;
    double clumping;           /**< As much of the entry's as its spacing has room for. */
    const plot_offset *spaced; /**< NULL without a spacing. */
    held_tile *held;           /**< One for each of `info.tiles`; NULL when on demand. */
} karst_sowing;

struct karst_scatter {
    const karst_terrain *terrain;
    uint64_t revision; /**< Of the terrain, when the held tiles were last all fresh. */
    double sea_level;
    uint32_t sowing_count;
    karst_sowing *sowings;
    karst_host host;
    karst_arena arena;
};

/** Refuses a description that is out of range or past a limit on such a terrain, before anything is placed. */
karst_status karst_scatter_check(const karst_scatter_desc *desc, const karst_terrain_info *terrain, karst_error *error);

/** Settles the defaults and the grid of `sowing->entry`, which has been checked. It allocates nothing. */
void karst_sowing_plan(karst_sowing *sowing, const karst_terrain_info *terrain);

/** Fills SPACED_PLOTS squared offsets that keep `steps` apart, up to a plot's side, also where the pattern repeats. */
void karst_space_plots(plot_offset *offsets, int32_t steps, uint32_t seed);

/** Works a tile out from the ground. */
uint32_t karst_place_tile(const karst_scatter *scatter, const karst_sowing *sowing, int32_t tile_x, int32_t tile_z,
                          karst_packed_instance *instances);

/** Takes out of a tile's instances those that brushes clear, and returns how many are left. */
uint32_t karst_clear_tile(const karst_scatter *scatter, const karst_sowing *sowing, int32_t tile_x, int32_t tile_z,
                          karst_packed_instance *instances, uint32_t count);

/** The tiles whose instances can lie in a local rectangle, which may be infinite. */
karst_region karst_tiles_over(const karst_sowing *sowing, karst_vec2 low, karst_vec2 high);

static inline const char *karst_entry_name(const karst_scatter_entry *entry) {
    return entry->name ? entry->name : entry->mesh ? entry->mesh : "scatter";
}

/** The local coordinate of a packed one. */
static inline double unpack_coordinate(const karst_sowing *sowing, int32_t tile, int32_t steps) {
    return (tile + (double)(steps - KARST_TILE_MARGIN) / KARST_TILE_STEPS) * sowing->info.tile_size;
}

/** Whether an entry's bands tell apart dry places by how far they are from water. */
static inline bool entry_measures_water(const karst_scatter_entry *entry) {
    return entry->water_distance.low > 0 || entry->water_distance.high < INFINITY || entry->water_depth.high < 0 ||
           (entry->water_depth.low < 0 && entry->water_depth.low > -INFINITY);
}

#endif
