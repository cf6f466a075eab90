/**
 * Worlds: terrains that are streamed, so that only the tiles around points of interest are in memory. The tiles are
 * built from a description as they are needed, or read from a bake (see bake.h).
 *
 * A world has an ordinary karst_terrain: every query, mesh, scatter and edit works on it, and no query waits. Where a
 * tile is not in memory, a coarser one stands in. Level n has every 2^n-th sample; level 0 is full detail.
 *
 * Core reads no files. karst_world_load() in files.h opens a document or a baked folder; any other host fetches the
 * files that it is asked for, and undoes their gzip. docs/worlds.md is the manual.
 *
 * Calls that take a `const karst_world *` are queries (see query.h). The others must not overlap with queries, with
 * queueing or committing edits, or with each other, unless they say otherwise.
 */
#ifndef KARST_WORLD_H
#define KARST_WORLD_H

#include "karst/ray.h"

#define KARST_MAX_WORLD_SAMPLES 1048577 /**< Along each side. */
#define KARST_WORLD_TILE_SIZE 256       /**< Cells along a tile, at its own level. */
#define KARST_WORLD_INDEX "world.karst" /**< The file that a world is opened from. */

typedef struct karst_world karst_world;

/** Fills `bytes` with the file at `path`, which has `size` bytes once gunzipped. It is called from several threads. */
typedef karst_status karst_tile_reader(void *user, const karst_host *host, const char *path, void *bytes, size_t size,
                                       karst_error *error);

typedef struct karst_world_desc {
    uint32_t struct_size;
    /**
     * Threads that read and build tiles in the background, up to 16; default 2. With 0, each update builds one tile of
     * a description, and only the calls that wait read a bake.
     */
    uint32_t thread_count;
    size_t budget;     /**< Bytes that the world may hold, tiles on their way included; default 256 MiB. */
    const void *index; /**< KARST_WORLD_INDEX, gunzipped. Not kept. */
    size_t index_size;
    const char *folder; /**< A path or a URL, put before the names of files in messages and for `read`. May be NULL. */
    const karst_host *host;
    void *user;
    karst_tile_reader *read; /**< NULL for a host that takes requests instead (see karst_world_next_request()). */

    /** To stream without a bake, in place of `index`. It is copied, but its `read_heights` must last. */
    const karst_terrain_desc *terrain;
    /** With `terrain`: the host takes requests for tiles, and has karst_world_build_tile() make them elsewhere. */
    bool builds_elsewhere;
    /** Called once with `user`, when the world is closed or fails to open. May be NULL. */
    void (*close)(void *user);
} karst_world_desc;
KARST_DECLARE_DEFAULT(karst_world_desc)

/** The coarsest tile is always in memory, so the whole world can be queried and drawn at once. */
KARST_API karst_status karst_world_open(const karst_world_desc *desc, karst_world **world, karst_error *error);

/** Waits for reads that have begun, and destroys the terrain too. NULL is allowed. */
KARST_API void karst_world_close(karst_world *world);

/** It belongs to the world. It can be moved, edited and listened to. */
KARST_API karst_terrain *karst_world_get_terrain(const karst_world *world);

/** NULL for a terrain that is held whole. */
KARST_API karst_world *karst_terrain_get_world(const karst_terrain *terrain);

/** Later versions may append fields. */
typedef struct karst_world_info {
    uint32_t level_count;
    double precision; /**< The most that a height differs from the document's, in metres; 0 when lossless. */
    /** Of a bake: the look and the scatter, as JSON for karst_document_read() with `for_world` set. Otherwise NULL. */
    const char *document;
    size_t budget;
    size_t memory;       /**< Held or set aside, as of the last update. Only unsaved edits take it past the budget. */
    uint32_t tile_count; /**< In memory. */
    uint32_t missing_count; /**< Wanted and still to come. Each may lead to finer ones; 0 means that all is there. */
    uint32_t failed_count;  /**< Wanted, but missing or damaged. */
    bool short_of_memory;   /**< The budget ends before the focuses' detail does. */
    size_t source_memory;   /**< Besides the budget: the heights, images and erosion that tiles are built from. */
} karst_world_info;

/** Lives as long as the world, and stays current. */
KARST_API const karst_world_info *karst_world_get_info(const karst_world *world);

/* Paging */

/** A player, a camera, or anything else that needs the ground around it. */
typedef struct karst_focus {
    karst_vec3 position; /**< In world space. One that is high above the ground needs less. */
    double radius;       /**< Metres of full detail. Each coarser level reaches twice as far. */
} karst_focus;

/** Replaces the focuses, from the next update on. When the budget is short, all their radii shrink alike. */
KARST_API karst_status karst_world_set_focus(karst_world *world, const karst_focus *focuses, size_t count,
                                             karst_error *error);

/**
 * A world's commit, to call once a frame: it puts in the tiles that have arrived, asks for more, and drops the stalest
 * when it needs their room. It never waits. Each tile that comes or goes is a karst_change (see edit.h). A tile that
 * cannot be read is a warning, KST-1202, that names it.
 */
KARST_API karst_status karst_world_update(karst_world *world, karst_error *error);

/** Lets the next update ask again for the tiles that failed. */
KARST_API void karst_world_retry(karst_world *world);

/* Whether an answer is at full detail, and so the very one that the whole terrain would give. In world space. */

/** For the questions of query.h and caves.h about one place. */
KARST_API bool karst_world_has_point(const karst_world *world, double x, double z);

/** For anything that stays within a rectangle: a range, a sweep, a mesh, scatter. */
KARST_API bool karst_world_has_area(const karst_world *world, karst_vec2 corner, karst_vec2 opposite);

/** For something that moves within a box. Ground that lies wholly below it need not be in memory. */
KARST_API bool karst_world_has_box(const karst_world *world, karst_box box);

/** For a ray, and what karst_raycast() gave for it. Ground that it passes well above need not be in memory. */
KARST_API bool karst_world_has_ray(const karst_world *world, const karst_ray *ray, const karst_hit *hit);

/*
 * Waiting, which a host that takes requests cannot do. Each of these is also an update, and can be cancelled by the
 * host's progress callback. A tile that fails is not waited for, so ask the functions above whether the detail came.
 */

/** Until the focuses have all that the budget allows. */
KARST_API karst_status karst_world_wait(karst_world *world, karst_error *error);

/** Until a rectangle is at full detail; it stays so until the next update. One that exceeds the budget is KST-1204. */
KARST_API karst_status karst_world_wait_for_area(karst_world *world, karst_vec2 corner, karst_vec2 opposite,
                                                 karst_error *error);

/** Casts a ray of any length at full detail, loading only what it comes near. `complete` may be NULL. */
KARST_API karst_status karst_world_raycast(karst_world *world, const karst_ray *ray, karst_hit *hit, bool *complete,
                                           karst_error *error);

/**
 * Copies some cells of a terrain, at full detail, into a read-only terrain that is held whole and lies in the same
 * place. On a world's terrain it waits, but needs only a few tiles at a time. Caves, if asked for and near, widen
 * `cells` to multiples of KARST_CAVE_BLOCK_SIZE. Free-standing volumes and brushes are left out. A tile that is missing
 * or damaged makes it fail, with KST-1202.
 */
KARST_API karst_status karst_terrain_extract(const karst_terrain *terrain, karst_region *cells, bool with_caves,
                                             karst_terrain **piece, karst_error *error);

/** The same with no caves, and from a coarser level: the piece has one cell for each 2^level, rounded up. */
KARST_API karst_status karst_terrain_extract_level(const karst_terrain *terrain, karst_region cells, int32_t level,
                                                   karst_terrain **piece, karst_error *error);

/*
 * For a host that takes requests, such as a browser: one without `read`, or with `builds_elsewhere`. These calls are
 * safe from any thread, also during an update. A commit on a bake asks for the tiles under its edits, with
 * KARST_PENDING.
 */

typedef struct karst_tile_request {
    uint32_t ticket;
    uint32_t size; /**< Of the file, once gunzipped; 0 for a tile that is built elsewhere. */
    char name[64]; /**< Within the world's folder. What has this name never changes, so it can be cached for ever. */
} karst_tile_request;

/** Takes the most urgent request, if there is one. Each must be answered once, by one of the next two. */
KARST_API bool karst_world_next_request(karst_world *world, karst_tile_request *request);

/** Checks and decodes the gunzipped file, for the next update. The bytes are not kept. */
KARST_API void karst_world_give_tile(karst_world *world, uint32_t ticket, const void *bytes, size_t size);

/** `reason`, such as "404 Not Found", goes into the warning. */
KARST_API void karst_world_fail_tile(karst_world *world, uint32_t ticket, const char *reason);

/**
 * Builds the tile that a request names, on a world of the same description that takes no edits, as in a worker thread.
 * The bytes are for karst_world_give_tile(), and come from the host's `allocate`.
 */
KARST_API karst_status karst_world_build_tile(karst_world *world, const char *name, void **bytes, size_t *size,
                                              karst_error *error);

/* For renderers, by cells. Regions may reach past the terrain. */

/** The coarsest level that stands anywhere in a region. */
typedef struct karst_world_levels {
    int32_t heights, weights;
} karst_world_levels;

/** karst_read_heights() gives true samples where the step and the corner are multiples of 2^heights. */
KARST_API karst_world_levels karst_world_levels_over(const karst_world *world, karst_region cells);

/** What is known of the full-detail ground without loading it, in local metres. */
typedef struct karst_world_survey {
    karst_range heights; /**< They hold all of it, but without a bake only what has been built of it. */
    double error;        /**< How far the triangles of the level lie from it, at most; without a bake, an estimate. */
    int32_t level;       /**< The one asked for, or the coarsest that stood in for it. */
    bool has_caves;
} karst_world_survey;

/** From the tiles of one level, in blocks of 16 x 16 of their cells: so keep the region to a few tiles of it. */
KARST_API karst_world_survey karst_world_survey_over(const karst_world *world, karst_region cells, int32_t level);

#endif
