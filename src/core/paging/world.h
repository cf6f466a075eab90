/** The inside of a karst_world. */
#ifndef KARST_CORE_PAGING_WORLD_H
#define KARST_CORE_PAGING_WORLD_H

#include "core/paging/survey.h"
#include "core/surface/terrain.h"
#include "core/tile/body_patch.h"
#include "core/tile/patch.h"

/** MAX_JOBS is the number of tiles on their way at once. It also bounds the work of one update. */
enum { MAX_JOBS = 32, MAX_THREADS = 16, MAX_PINS = 128, REASON_SIZE = 240 };

typedef enum karst_resident_state { RESIDENT_COMING, RESIDENT_PRESENT, RESIDENT_FAILED } karst_resident_state;

/** A tile or a body that has been asked for. While it is coming, `tile` belongs to whoever runs its job. */
typedef struct karst_resident {
    karst_world_tile tile;
    karst_resident_state state;
    struct karst_resident *parent, *children[4]; /**< In any state, unlike the page's. */
    uint64_t last_wanted;                        /**< The world's `update_count` when it was last needed. */
    size_t urgency;                              /**< While it is coming: how many missing tiles are needed sooner. */
    size_t charge;                               /**< Its part of the world's memory. */
    size_t child_costs[4];                       /**< What each child took when it was last in memory, or 0. */
} karst_resident;

typedef enum karst_job_state {
    JOB_FREE,
    JOB_QUEUED,
    JOB_REQUESTED, /**< The host is fetching its file. */
    JOB_RUNNING,
    JOB_DONE
} karst_job_state;

/** The making of a tile, of the two tiles at one place, or of a body's mesh. With neither patch, it loads a file. */
typedef struct karst_job {
    karst_job_state state;
    uint32_t ticket;
    size_t urgency;
    karst_resident *residents[TILE_KIND_COUNT]; /**< By kind; a body is the first. */
    karst_tile_patch *patch;
    karst_body_patch *body;
    struct karst_unedited_job *unedited; /**< Where edits reach what it makes: the same without them. */
    struct karst_water_network *water;   /**< For a full-detail tile of heights, if the terrain has any. */
    karst_status status;
    char reason[REASON_SIZE];

    /* Only the updating thread uses these two. */
    karst_tile_patch *missed; /**< What commits have changed of its tiles since it started, or NULL. */
    bool must_restart;        /**< Its result is out of date, so it must start again. */
} karst_job;

/** A tile that a pin or a focus wants, and whose parent is present. */
typedef struct karst_tile_candidate {
    double distance; /**< In radii of its level; below 0 for one that is pinned. */
    karst_tile_place place;
    karst_resident *parent; /**< NULL for a body. */
} karst_tile_candidate;

/** Ground that a waiting call needs, down to a level. It comes before any focus. */
typedef struct karst_pinned_region {
    karst_region regions[TILE_KIND_COUNT];
    int32_t level;
    karst_region under_bodies; /**< The bodies over these cells are needed too. */
} karst_pinned_region;

/** A body, and what it took when it was last in memory. */
typedef struct karst_body_slot {
    karst_resident *resident;
    size_t cost;
} karst_body_slot;

struct karst_world {
    karst_terrain *terrain;
    karst_world_info info;
    const char *folder; /**< Empty, or with its slash. */
    void *user;
    void (*close)(void *user);
    bool takes_requests; /**< The host fetches files, or has tiles built elsewhere. */
    bool commit_waits;   /**< The last commit is waiting for baked tiles, which must stay in their cache. */

    /** The cells of a bake of version 1 that cannot be edited, as it has their caves but not what made them. */
    karst_region frozen_cells;

    karst_resident *roots[TILE_KIND_COUNT];
    karst_body_slot *bodies;
    size_t tile_memory; /**< The charges of all residents. */

    karst_focus *focuses;
    size_t focus_count, focus_capacity;
    karst_pinned_region pins[MAX_PINS];
    size_t pin_count;
    karst_tile_candidate *candidates;
    size_t candidate_count, candidate_capacity;
    uint64_t update_count;   /**< Stamped on each tile that an update needs; the oldest stamp is evicted first. */
    uint32_t pinned_missing; /**< Of the missing tiles, those that are pinned. */
    bool pins_exceed_budget;

    monitor job_lock; /**< Guards the fields below, which the background threads share. */
    karst_job jobs[MAX_JOBS];
    uint32_t last_ticket;
    bool is_closing;
    uint32_t thread_count;
    thread threads[MAX_THREADS];
};

static inline bool is_present(const karst_resident *resident) {
    return resident && resident->state == RESIDENT_PRESENT;
}

/** Where the resident of a place is kept; `parent` is NULL for a body or a root. */
static inline karst_resident **resident_slot(karst_world *world, karst_resident *parent, karst_tile_place place) {
    return place.kind == TILE_OF_BODY ? &world->bodies[place.x].resident
           : parent                   ? &parent->children[quarter_of(place)]
                                      : &world->roots[place.kind];
}

/* residents.c: tiles come and go. */

/** The memory of a tile once it is present, with its share of tables and lists; for one that is not, the best guess. */
size_t karst_resident_cost(karst_world *world, karst_resident *parent, karst_tile_place place);

/** What it takes besides while it is made: its bytes, packed and unpacked, or the builder's arrays. */
size_t karst_coming_cost(const karst_world *world, const karst_resident *parent, karst_tile_place place);

/** A tile that is coming. NULL when memory runs out. */
karst_resident *karst_resident_add(karst_world *world, karst_resident *parent, karst_tile_place place);

/** Lets queries see a tile that has been made, or a body whose `mesh` has. */
karst_status karst_resident_present(karst_world *world, karst_resident *resident, karst_body *mesh, karst_error *error);

void karst_resident_fail(karst_world *world, karst_resident *resident, const char *reason);

/** With all beneath it. None of them may be in a job. */
void karst_resident_remove(karst_world *world, karst_resident *resident);

typedef bool karst_resident_visitor(void *user, karst_resident *resident);

/** Visits the present tiles that a change can alter, coarse ones first. False as soon as `visit` is. */
bool karst_visit_changed_tiles(karst_world *world, const karst_dirty_region *dirty, karst_resident_visitor *visit,
                               void *user);

/** After a present tile's heights have changed over some cells of level 0: brings the tiles above it up to date. */
void karst_resident_lift(karst_world *world, karst_resident *resident, karst_region cells);

/** After a commit: marks the coarse tiles over a change, and tells the jobs that have missed it. */
void karst_world_note_change(karst_world *world, const karst_dirty_region *dirty);

/* jobs.c: the queue, and the threads that serve it. */

void karst_jobs_start(karst_world *world, uint32_t thread_count);

/** Waits for those that are running, and drops them all. */
void karst_jobs_stop(karst_world *world);

/** For a world whose threads have stopped, or that has none. The host's answers to these jobs will be ignored. */
void karst_jobs_drop(karst_world *world);

/** Queues the job for a resident, and for `twin`, its place in the other pyramid, unless that is NULL. There is room.
 */
karst_status karst_jobs_add(karst_world *world, karst_resident *resident, karst_resident *twin, karst_error *error);

/** Takes in the tiles that are done. */
karst_status karst_jobs_collect(karst_world *world, karst_error *error);

/** Withdraws the queued jobs that are no longer urgent, ranks the others, and gives the room in the queue. */
size_t karst_jobs_rank(karst_world *world);

/** Runs the most urgent job that needs no host, on this thread. With `waits`, it otherwise waits for one to be done. */
void karst_jobs_help(karst_world *world, bool waits);

/** Whether any job is yet to be taken in. */
bool karst_jobs_are_busy(karst_world *world);

void karst_jobs_note_change(karst_world *world, const karst_dirty_region *dirty);

/** Makes a tile whose place is set on this thread, as it is with the edits so far. Empty it even when this fails. */
karst_status karst_world_make_tile(karst_world *world, karst_world_tile *tile, karst_error *error);

/* plan.c */

/** Bytes that the world holds besides its tiles. */
size_t karst_world_fixed_memory(const karst_world *world);

/** Of those, what sculpting and unsaved edits hold beyond half the budget. It goes over the budget, and evicts no tile.
 */
size_t karst_world_excess_memory(const karst_world *world);

/** An update that keeps the pins. */
karst_status karst_world_plan(karst_world *world, karst_error *error);

/* detail.c */

/** What full detail over a rectangle in world space needs. */
karst_pinned_region karst_pin_of_area(const karst_world *world, karst_vec2 corner, karst_vec2 opposite);
karst_pinned_region karst_pin_of_cells(const karst_world *world, karst_region cells);
bool karst_pin_is_met(const karst_world *world, const karst_pinned_region *pin);

/* wait.c */

karst_status karst_world_wait_for_pin(karst_world *world, karst_pinned_region pin, karst_error *error);

/* ray_detail.c */

/** The first absent tile or body that a ray comes near. */
typedef struct karst_missing_ground {
    double distance; /**< Along the ray; INFINITY when there is none. */
    karst_pinned_region pin;
} karst_missing_ground;

/** With `skips_failed` it passes over tiles that have failed. */
karst_missing_ground karst_find_missing_ground(const karst_world *world, const karst_ray *ray, const karst_hit *hit,
                                               bool skips_failed);

#endif
