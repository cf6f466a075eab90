/** The inside of a karst_world. */
#ifndef KARST_CORE_WORLD_WORLD_H
#define KARST_CORE_WORLD_WORLD_H

#include "core/base/threads.h"
#include "core/terrain/terrain.h"
#include "core/world/format/tile.h"

/** Tiles on their way at once. It also bounds the work of one update. */
enum { MAX_LOADS = 32, MAX_READERS = 16, REASON_SIZE = 240 };

typedef enum karst_resident_state { RESIDENT_LOADING, RESIDENT_PRESENT, RESIDENT_FAILED } karst_resident_state;

/** A tile that has been asked for. While it is loading, `tile` belongs to whoever holds its ticket. */
typedef struct karst_resident {
    karst_world_tile tile;
    karst_resident_state state;
    struct karst_resident *parent, *children[4]; /**< In any state, unlike the page's. */
    uint64_t wanted_in;                          /**< The last plan that wanted it. */
    size_t charge;                               /**< Its part of the world's memory. */
} karst_resident;

typedef enum karst_load_state { LOAD_FREE, LOAD_QUEUED, LOAD_TAKEN, LOAD_ANSWERING, LOAD_DONE } karst_load_state;

typedef struct karst_load {
    karst_load_state state;
    uint32_t ticket; /**< They are given out in order of urgency. */
    karst_resident *resident;
    karst_status status;
    char reason[REASON_SIZE];
} karst_load;

/** A tile that a hold or a focus wants, and whose parent is present. */
typedef struct karst_wish {
    double distance; /**< In radii of its level; below 0 for a hold. */
    karst_tile_place place;
    karst_resident *parent;
} karst_wish;

/** Ground that a waiting call needs, down to a level. It comes before any focus. */
typedef struct karst_hold {
    karst_region regions[TILE_KIND_COUNT];
    int32_t level;
} karst_hold;

enum { MAX_HOLDS = 128 };

struct karst_world {
    karst_terrain *terrain;
    karst_world_info info;
    karst_host host;
    const char *folder; /**< Empty, or with its slash. */
    void *user;
    karst_tile_reader *read;
    karst_resident *roots[TILE_KIND_COUNT];
    size_t fixed_memory; /**< All but the tiles below the roots. */

    karst_focus *focuses;
    size_t focus_count, focus_capacity;
    karst_hold holds[MAX_HOLDS];
    size_t hold_count;
    karst_wish *wishes;
    size_t wish_count, wish_capacity;
    uint64_t plan;           /**< Counts them. */
    uint32_t held_missing;   /**< Of the missing tiles, those that holds want. */
    bool holds_are_too_wide; /**< For the budget. */

    monitor guard; /**< Over the rest. */
    karst_load loads[MAX_LOADS];
    uint32_t last_ticket;
    bool closing;
    uint32_t reader_count;
    thread readers[MAX_READERS];
};

/* residents.c: tiles come and go. */

/** The memory of a tile that is present, with its share of tables and lists. */
size_t karst_resident_cost(const karst_world *world, karst_tile_place place, karst_tile_link link);

/** What it takes besides while it is read: its bytes, packed and unpacked. */
static inline size_t loading_cost(karst_tile_link link) {
    return 2 * (size_t)link.size + 4096;
}

/** A loading tile, under its parent if it has one. NULL when memory runs out. */
karst_resident *karst_resident_add(karst_world *world, karst_resident *parent, karst_tile_place place,
                                   karst_tile_link link);

/** Lets queries see a tile that has been decoded. False when memory runs out. */
bool karst_resident_present(karst_world *world, karst_resident *resident);

void karst_resident_fail(karst_world *world, karst_resident *resident, const char *reason);

/** With all beneath it. None of them may be in a load. */
void karst_resident_remove(karst_world *world, karst_resident *resident);

/* loads.c: the queue, and the threads that serve it. */

void karst_loads_start(karst_world *world, uint32_t thread_count);
void karst_loads_stop(karst_world *world);

/** Takes in the tiles that are done, and withdraws the requests that nobody has taken. Gives the room in the queue. */
karst_status karst_loads_collect(karst_world *world, size_t *room, karst_error *error);

/** Most urgent first. */
void karst_loads_queue(karst_world *world, karst_resident *const *residents, size_t count);

/** Reads one tile on this thread, or else waits until another thread has. */
void karst_loads_help(karst_world *world);

/* plan.c */

/** An update that keeps the holds. */
karst_status karst_world_plan(karst_world *world, karst_error *error);

/* detail.c */

/** What full detail over a rectangle in world space needs. */
karst_hold karst_hold_of_area(const karst_world *world, karst_vec2 corner, karst_vec2 opposite);
karst_hold karst_hold_of_cells(const karst_world *world, karst_region cells);
bool karst_hold_is_met(const karst_world *world, const karst_hold *hold);

/* wait.c */

karst_status karst_world_wait_for_hold(karst_world *world, karst_hold hold, karst_error *error);

/* ray_detail.c */

/** The first absent tile that a ray comes near. */
typedef struct karst_gap {
    double distance; /**< Along the ray; INFINITY when there is none. */
    karst_tile_place place;
} karst_gap;

/** With `curable`, it passes over tiles that have failed. */
karst_gap karst_find_gap(const karst_world *world, const karst_ray *ray, const karst_hit *hit, bool curable);

static inline int32_t quarter_of(karst_tile_place place) {
    return place.z % 2 * 2 + place.x % 2;
}

static inline bool is_present(const karst_resident *resident) {
    return resident && resident->state == RESIDENT_PRESENT;
}

#endif
