/**
 * Sculpting by hand: dabs, undo and redo, and the sculpt file.
 *
 * Dabs and the direct edits of edit.h make up a terrain's sculpting. It lies over the brushes, and rides on them
 * when they change. Calls here only queue edits; karst_terrain_commit() applies them.
 */
#ifndef KARST_SCULPT_H
#define KARST_SCULPT_H

#include "karst/terrain.h"

#define KARST_MAX_SCULPT_BYTES ((size_t)1 << 31)

/**
 * Later edits win. The tools that change heights start from the floor of a pit, or the top of a mound, that digging
 * left, and spare a tunnel whose roof is two voxels thick.
 */
typedef enum karst_tool {
    KARST_TOOL_RAISE = 0,
    KARST_TOOL_LOWER = 1,
    KARST_TOOL_FLATTEN = 2, /**< Towards the height of `position`. */
    KARST_TOOL_SMOOTH = 3,
    KARST_TOOL_PAINT = 4, /**< What shows through thin paint still follows the rules. */
    KARST_TOOL_ERASE = 5, /**< Takes sculpted heights, paint and digging away. */
    KARST_TOOL_DIG = 6,   /**< Carves a ball of rock away (see caves.h). It has no softness or strength. */
    KARST_TOOL_BUILD = 7  /**< Adds one. */
} karst_tool;

/** One round touch of a tool. A stroke is many of them. */
typedef struct karst_dab_desc {
    uint32_t struct_size;
    karst_tool tool;
    karst_vec3 position; /**< In local space. */
    double radius;       /**< Metres, above 0; default 8. */
    double softness;     /**< The share of the radius over which it fades, 0 to 1; default 1. */
    double strength;     /**< At the centre: metres to raise or lower, and for other tools 0 to 1. Default 1. */
    uint32_t layer;      /**< To paint. */
} karst_dab_desc;
KARST_DECLARE_DEFAULT(karst_dab_desc)

/** A dab that misses the terrain does nothing. */
KARST_API karst_status karst_terrain_dab(karst_terrain *terrain, const karst_dab_desc *dab, karst_error *error);

/* Undo and redo */

/**
 * The strokes that can be undone. It may outlive a terrain and go on with the next one built from the same document;
 * given one with another grid or other layers, it forgets them.
 *
 * It reads the committed sculpting, so a stroke, an undo or a redo cannot start while edits are queued, and what they
 * queue must not be discarded.
 */
typedef struct karst_history karst_history;

/** The oldest strokes are forgotten past `max_bytes`, but never the newest. `host` may be NULL. */
KARST_API karst_status karst_history_create(size_t max_bytes, const karst_host *host, karst_history **history,
                                            karst_error *error);

/** NULL is allowed. */
KARST_API void karst_history_destroy(karst_history *history);

/** As karst_terrain_dab(). It starts a stroke or adds to the open one, and what was undone can no longer be redone. */
KARST_API karst_status karst_history_dab(karst_history *history, karst_terrain *terrain, const karst_dab_desc *dab,
                                         karst_error *error);
KARST_API void karst_history_end_stroke(karst_history *history);

/** Each ends the open stroke, and does nothing when its count is 0. */
KARST_API karst_status karst_history_undo(karst_history *history, karst_terrain *terrain, karst_error *error);
KARST_API karst_status karst_history_redo(karst_history *history, karst_terrain *terrain, karst_error *error);
KARST_API size_t karst_history_undo_count(const karst_history *history);
KARST_API size_t karst_history_redo_count(const karst_history *history);

/* The sculpt file, whose format is in docs/formats.md. karst/files.h saves it, and loads it with its document. */

/** Returns the size of the file for the committed sculpting, or 0 on failure, and writes it if `capacity` is enough. */
KARST_API size_t karst_sculpt_encode(const karst_terrain *terrain, void *bytes, size_t capacity);

/**
 * Queues the replacement of all sculpting by a file's. Made on another grid, it keeps its place in metres and is
 * resampled; paint finds its layers by name. Both warn when they matter (KST-0705). A damaged file is KST-0704, and a
 * baked world refuses any (KST-1203).
 */
KARST_API karst_status karst_sculpt_decode(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error);

/** Whether a file is whole, and the terrain would take it with nothing resampled or left out. */
KARST_API bool karst_sculpt_fits(const karst_terrain *terrain, const void *bytes, size_t size);

#endif
