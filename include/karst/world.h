/**
 * A world is a terrain that is streamed, so that only the tiles around some points of interest are in memory. Its tiles
 * are built from a description as they are needed, or read from a bake (see bake.h). docs/worlds.md shows it at work.
 *
 * A world has an ordinary karst_terrain, on which every query, mesh, scatter and edit works. No query waits: where a
 * tile is not in memory, a coarser one stands in. Level 0 is full detail, and level n has every 2^n-th sample.
 *
 * Most programs open one with karst_world_load() in files.h, and then call karst_world_set_focus() and
 * karst_world_update() each frame. Core itself reads no files, so a program without karst::files fetches the files of a
 * bake when it is asked for them, and undoes their gzip.
 *
 * Calls that take a `const karst_world *` have the rules of queries (see query.h). The others must not overlap with
 * queries, with queueing or committing edits, or with each other, unless they say otherwise.
 */
#ifndef KARST_WORLD_H
#define KARST_WORLD_H

#include "karst/ray.h"

#define KARST_MAX_WORLD_SAMPLES 1048577 /**< Along each side. */
#define KARST_WORLD_TILE_SIZE 256       /**< Cells along a tile, at its own level. */
#define KARST_WORLD_INDEX "world.karst" /**< The file that a baked world is opened from. */

typedef struct karst_world karst_world;

/** For karst_world_desc.thread_count, in a program that has little to do but wait for its tiles. */
#define KARST_WORLD_ALL_CORES UINT32_MAX

/**
 * Fills `bytes` with the file at `path`, which has `size` bytes once gunzipped. Several threads may call it at once.
 */
typedef karst_status karst_tile_reader(void *user, const karst_host *host, const char *path, void *bytes, size_t size,
                                       karst_error *error);

typedef struct karst_world_desc {
    uint32_t struct_size;
    /**
     * The number of threads that read and build tiles in the background, up to 16; default 2. With 0, each update
     * builds one tile of a description itself, and the tiles of a bake are read only by the calls that wait.
     * KARST_WORLD_ALL_CORES is as many as the host's pool has, less the caller's, but at least 2.
     */
    uint32_t thread_count;
    size_t budget;     /**< Bytes that the world may hold, tiles on their way included; default 256 MiB. */
    const void *index; /**< For a bake, the bytes of KARST_WORLD_INDEX, gunzipped. They are not kept. */
    size_t index_size;
    /** A path or a URL that is put before the names of files, in messages and for `read`. May be NULL. */
    const char *folder;
    const karst_host *host;
    void *user; /**< The first argument of `read` and `close`. */
    /** Reads the tiles of a bake. Without it, the host takes requests (see karst_world_next_request()). */
    karst_tile_reader *read;

    /**
     * In place of `index`, the description to stream with no bake. It is copied, but its `read_heights` must work until
     * the world is closed.
     */
    const karst_terrain_desc *terrain;
    /** With `terrain`: the host takes requests for tiles, and has karst_world_build_tile() make them elsewhere. */
    bool builds_elsewhere;
    /** Called once with `user`, when the world is closed or fails to open. May be NULL. */
    void (*close)(void *user);
} karst_world_desc;
KARST_DECLARE_DEFAULT(karst_world_desc)

/** Loads only the coarsest level. That stays in memory, so the whole world can be queried and drawn at once. */
KARST_API karst_status karst_world_open(const karst_world_desc *desc, karst_world **world, karst_error *error);

/** Waits for reads that have begun, and destroys the terrain too. NULL is allowed. */
KARST_API void karst_world_close(karst_world *world);

/** The terrain belongs to the world. It takes a transform, edits and callbacks like any other. */
KARST_API karst_terrain *karst_world_get_terrain(const karst_world *world);

/** Returns the world that a terrain belongs to, or NULL for a terrain that is held whole. */
KARST_API karst_world *karst_terrain_get_world(const karst_terrain *terrain);

/** The state of a world as of its last update. Later versions may append fields. */
typedef struct karst_world_info {
    uint32_t level_count;
    double precision; /**< The most that a height differs from the document's, in metres; 0 when lossless. */
    /** For a bake, its look and scatter as JSON, for karst_document_read() with `for_streaming` set. Otherwise NULL. */
    const char *document;
    size_t budget;       /**< In bytes, as it was given. */
    size_t memory;       /**< Bytes that are held or set aside. Only unsaved edits take it past the budget. */
    uint32_t tile_count; /**< Tiles in memory. */
    /** Tiles that are wanted and still to come. Each may lead to finer ones, so only 0 is a final count. */
    uint32_t missing_count;
    uint32_t failed_count; /**< Tiles that are wanted, but missing or damaged. */
    bool short_of_memory;  /**< The budget is too small for all the detail that the focuses ask for. */
    /** Bytes outside the budget, for the heights, images and erosion that tiles are built from. */
    size_t source_memory;
} karst_world_info;

/** The result lives as long as the world, and stays current. */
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
 * Call this once a frame. It installs the tiles that have arrived, asks for more, and drops those that have been
 * unneeded for longest when it needs their room. It never waits. Each tile that comes or goes is reported as a
 * karst_change (see edit.h). A tile that cannot be read gives the warning KST-1202, which names it.
 */
KARST_API karst_status karst_world_update(karst_world *world, karst_error *error);

/** Lets the next update ask again for the tiles that failed. */
KARST_API void karst_world_retry(karst_world *world);

/*
 * These return whether an answer is at full detail, and so is exactly what the terrain would give if it were held
 * whole. They are in world space.
 */

/** For the questions of query.h and caves.h about one place. */
KARST_API bool karst_world_has_point(const karst_world *world, double x, double z);

/** For anything that stays within a rectangle: a range, a sweep, a mesh, scatter. */
KARST_API bool karst_world_has_area(const karst_world *world, karst_vec2 corner, karst_vec2 opposite);

/** For something that moves within a box. Ground that lies wholly below it need not be in memory. */
KARST_API bool karst_world_has_box(const karst_world *world, karst_box box);

/** For a ray, and what karst_raycast() gave for it. Ground that it passes well above need not be in memory. */
KARST_API bool karst_world_has_ray(const karst_world *world, const karst_ray *ray, const karst_hit *hit);

/*
 * These calls wait for tiles, which a host that takes requests cannot do. Each is also an update, and the host's
 * progress callback can cancel it. They do not wait for a tile that fails, so ask the functions above whether the
 * detail came.
 */

/** Waits until the focuses have all the detail that the budget allows. */
KARST_API karst_status karst_world_wait(karst_world *world, karst_error *error);

/**
 * Waits until a rectangle in world space is at full detail, and it stays so until the next update. A rectangle that
 * exceeds the budget is KST-1204.
 */
KARST_API karst_status karst_world_wait_for_area(karst_world *world, karst_vec2 corner, karst_vec2 opposite,
                                                 karst_error *error);

/**
 * Casts a ray of any length at full detail, and loads only the ground that it comes near. `complete`, which may be
 * NULL, gets whether all of that ground could be loaded.
 */
KARST_API karst_status karst_world_raycast(karst_world *world, const karst_ray *ray, karst_hit *hit, bool *complete,
                                           karst_error *error);

/**
 * Copies some cells of any terrain, at full detail, into a new read-only terrain that is held whole and lies in the
 * same place. Destroy the piece with karst_terrain_destroy().
 *
 * On a world's terrain this waits for tiles and is an update, but it needs only a few tiles in memory at a time. A tile
 * that is missing or damaged makes it fail with KST-1202.
 *
 * If caves are asked for and are near, it widens `cells` to multiples of KARST_CAVE_BLOCK_SIZE. The piece has no
 * free-standing volumes and no brushes of its own, and of the water it has only the sea.
 */
KARST_API karst_status karst_terrain_extract(karst_terrain *terrain, karst_region *cells, bool with_caves,
                                             karst_terrain **piece, karst_error *error);

/**
 * The same from a coarser level and with no caves, as for a map: the piece has one cell for each 2^level, rounded up.
 */
KARST_API karst_status karst_terrain_extract_level(karst_terrain *terrain, karst_region cells, int32_t level,
                                                   karst_terrain **piece, karst_error *error);

/*
 * For a host that takes requests, such as a browser. That is one that gave no `read`, or that set `builds_elsewhere`.
 * These calls are safe from any thread, even during an update. A commit on a bake asks for the tiles under its edits in
 * the same way, and returns KARST_PENDING until they have come.
 */

typedef struct karst_tile_request {
    uint32_t ticket; /**< Names the request in its answer. */
    uint32_t size;   /**< The bytes of the file once it is gunzipped, or 0 for a tile that is built elsewhere. */
    char name[64]; /**< The file within the world's folder. Its contents never change, so it can be cached for ever. */
} karst_tile_request;

/**
 * Takes the most urgent request, and returns false if there is none. Answer each once, with one of the next two calls.
 */
KARST_API bool karst_world_next_request(karst_world *world, karst_tile_request *request);

/** Checks and decodes the gunzipped file, for the next update. The bytes are not kept. */
KARST_API void karst_world_give_tile(karst_world *world, uint32_t ticket, const void *bytes, size_t size);

/** Reports that the file could not be had. `reason`, such as "404 Not Found", goes into the warning. */
KARST_API void karst_world_fail_tile(karst_world *world, uint32_t ticket, const char *reason);

/**
 * Builds the tile that a request names, as in a worker thread. `world` is a second world of the same description, which
 * takes no edits. Pass the bytes to karst_world_give_tile(), and free them with the host's `release`.
 */
KARST_API karst_status karst_world_build_tile(karst_world *world, const char *name, void **bytes, size_t *size,
                                              karst_error *error);

#endif
