/** The tiles of one scatter entry that are within its draw distance. Its owner stores their instances as it likes. */
#ifndef KARST_CORE_DRAW_TILE_WINDOW_H
#define KARST_CORE_DRAW_TILE_WINDOW_H

#include "core/base/maths.h"
#include "core/base/region.h"
#include "karst/prototype.h"

typedef struct karst_tile_slot {
    int32_t x, z;
    uint32_t count;
    float low, high; /**< Local heights of the ground under them. */
    bool filled;
    bool outdated; /**< Finer ground has come since, or gone. It is drawn until its turn to be placed again. */
    /* The rest is the owner's. It is zeroed when the slot takes another tile. */
    uint32_t first;
    uint64_t hash;
    void *memory; /**< From the window's host, which releases it. */
} karst_tile_slot;

/** Brings a tile up to date with a small edit, in place of placing it all again. False when it cannot. */
typedef bool karst_tile_mender(void *user, karst_tile_slot *slot, const karst_change *change);

/** Start from `{.terrain, .scatter, .entry, .host}`. */
typedef struct karst_tile_window {
    const karst_terrain *terrain;
    const karst_scatter *scatter;
    uint32_t entry;
    const karst_host *host;
    karst_tile_mender *mend; /**< Optional. It is given the `user` of the update. */
    double draw_distance;    /**< The entry's, or one that a vast world imposes. */
    uint64_t revision;       /**< Setting it to 0 has every tile placed again. */
    uint64_t version;        /**< Grows whenever the ground has moved the instances. */
    bool has_outdated;
    karst_region tiles; /**< Those that are held. They move with the eye, and the slots wrap around. */
    int32_t columns, rows;
    karst_tile_slot *slots;
    karst_range *group_heights; /**< Over the instances of each group of `tiles`, in rows. */

    /* The instances that were placed by hand, which no tile holds. */
    karst_instance *by_hand;
    size_t by_hand_count, by_hand_capacity;
    double largest_scale;      /**< Of those. */
    uint64_t by_hand_revision; /**< They were listed at this revision and transform of the terrain. */
    karst_transform by_hand_transform;
} karst_tile_window;

/** Tiles are placed side by side, in batches of this many. */
enum { BATCH_TILES = 32 };

/** The tiles that an update has placed. */
typedef struct karst_placed_tiles {
    karst_tile_slot **slots; /**< It has room for the whole window, and the owner may use the rest. */
    uint32_t count;
    karst_packed_instance **batches; /**< The instances of each batch's tiles, in turn. */
} karst_placed_tiles;

/** After a failure, the tiles are placed again by the next update. */
typedef karst_status karst_tile_store(void *user, const karst_placed_tiles *placed, karst_error *error);

static inline double window_largest_scale(const karst_tile_window *window) {
    return max_double(karst_scatter_get_info(window->scatter, window->entry)->entry->scale.high, window->largest_scale);
}

/** How far an instance can reach from where it stands. */
static inline double prototype_reach(const karst_prototype *prototype, double scale) {
    const karst_prototype_bounds *bounds = &prototype->bounds;
    return scale * (bounds->radius + prototype->foot.deepest + fabsf(bounds->middle)) + prototype->sway;
}

/** Sizes the table of slots, or refuses an entry that would hold too much. */
karst_status karst_tile_window_fit(karst_tile_window *window, karst_error *error);

/** Catches up with the eye and with edits. With `gradual`, a world's new tiles may take several frames. */
karst_status karst_tile_window_update(karst_tile_window *window, karst_vec3 eye, double model_reach, bool gradual,
                                      karst_tile_store *store, void *user, karst_error *error);
void karst_tile_window_destroy(karst_tile_window *window);

/** For a tile of the window. */
static inline karst_tile_slot *window_slot(const karst_tile_window *window, int32_t x, int32_t z) {
    const int32_t column = x % window->columns;
    const int32_t row = z % window->rows;
    return &window->slots[(row < 0 ? row + window->rows : row) * window->columns +
                          (column < 0 ? column + window->columns : column)];
}

/** Tiles are grouped in squares of this many a side, from the window's corner. */
enum { GROUP_SHIFT = 2, GROUP_TILES = 1 << GROUP_SHIFT };

static inline karst_region window_groups(const karst_tile_window *window) {
    return (karst_region){0, 0, (window->tiles.width + GROUP_TILES - 1) >> GROUP_SHIFT,
                          (window->tiles.depth + GROUP_TILES - 1) >> GROUP_SHIFT};
}

static inline karst_region window_group_tiles(const karst_tile_window *window, int32_t column, int32_t row) {
    const karst_region all = window->tiles;
    return region_intersect(
        (karst_region){all.x + column * GROUP_TILES, all.z + row * GROUP_TILES, GROUP_TILES, GROUP_TILES}, all);
}

typedef void karst_square_visitor(void *user, int32_t x, int32_t z);

/** Visits each square of a region, in rings around a place, from near to far. */
void karst_visit_rings(karst_region squares, karst_vec2 centre, karst_square_visitor *visitor, void *user);

#endif
