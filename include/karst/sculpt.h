/**
 * Sculpting by hand: dabs, undo and redo, and the sculpt file. docs/edits.md shows them at work.
 *
 * Dabs and the direct edits of edit.h make up a terrain's sculpting. It lies over the brushes, and moves up and down
 * with them when they change. The calls here only queue edits, under the rules of edit.h, and karst_terrain_commit()
 * applies them.
 */
#ifndef KARST_SCULPT_H
#define KARST_SCULPT_H

#include "karst/terrain.h"

#define KARST_MAX_SCULPT_BYTES ((size_t)1 << 31)

/**
 * Where edits overlap, the later one wins. The tools that change heights start from the floor of a dug pit or the top
 * of a built mound, and they leave alone a tunnel whose roof is at least two voxels thick.
 */
typedef enum karst_tool {
    KARST_TOOL_RAISE = 0,
    KARST_TOOL_LOWER = 1,
    KARST_TOOL_FLATTEN = 2, /**< Moves the ground towards the height of `position`. */
    KARST_TOOL_SMOOTH = 3,
    KARST_TOOL_PAINT = 4, /**< Paints `layer`. What shows through thin paint still follows the rules. */
    KARST_TOOL_ERASE = 5, /**< Takes sculpted heights, paint and digging away. */
    KARST_TOOL_DIG = 6,   /**< Carves a ball of rock away (see caves.h). It has no softness or strength. */
    KARST_TOOL_BUILD = 7  /**< Adds a ball of rock in the same way. */
} karst_tool;

/**
 * One round touch of a tool, in world space. A stroke is many dabs. On a terrain that is scaled unevenly, the dab is
 * stretched with it, and its radius is the geometric mean of those along X and Z.
 */
typedef struct karst_dab_desc {
    uint32_t struct_size;
    karst_tool tool;     /**< Default KARST_TOOL_RAISE. */
    karst_vec3 position; /**< The centre, such as the `point` of a hit. */
    double radius;       /**< Metres, above 0; default 8. */
    double softness;     /**< The share of the radius over which it fades, 0 to 1; default 1. */
    double strength;     /**< At the centre: metres to raise or lower, and for other tools 0 to 1. Default 1. */
    uint32_t layer;      /**< The layer to paint. */
} karst_dab_desc;
KARST_DECLARE_DEFAULT(karst_dab_desc)

/** Queues a dab that cannot be undone. One that misses the terrain does nothing. */
KARST_API karst_status karst_terrain_dab(karst_terrain *terrain, const karst_dab_desc *dab, karst_error *error);

/* Undo and redo */

/**
 * The strokes that can be undone, for one thread at a time. A history may outlive its terrain, and go on with the next
 * one that is built from the same document. Given a terrain with another grid or other layers, it forgets them.
 *
 * It reads the committed sculpting. So commit before starting a stroke, an undo or a redo, and never discard what they
 * queue.
 */
typedef struct karst_history karst_history;

/** Once the strokes take more than `max_bytes`, the oldest are forgotten, but never the newest. */
KARST_API karst_status karst_history_create(size_t max_bytes, const karst_host *host, karst_history **history,
                                            karst_error *error);

/** NULL is allowed. */
KARST_API void karst_history_destroy(karst_history *history);

/**
 * Queues a dab as part of the open stroke, or starts a stroke with it. What was undone can then no longer be redone.
 */
KARST_API karst_status karst_history_dab(karst_history *history, karst_terrain *terrain, const karst_dab_desc *dab,
                                         karst_error *error);
/** Ends the open stroke, so that the next dab starts another. One undo takes back one stroke. */
KARST_API void karst_history_end_stroke(karst_history *history);

/** Each ends the open stroke and queues its edits. With nothing to undo or redo, it does nothing. */
KARST_API karst_status karst_history_undo(karst_history *history, karst_terrain *terrain, karst_error *error);
KARST_API karst_status karst_history_redo(karst_history *history, karst_terrain *terrain, karst_error *error);
/** These return how many strokes can be undone, and redone. */
KARST_API size_t karst_history_undo_count(const karst_history *history);
KARST_API size_t karst_history_redo_count(const karst_history *history);

/* The sculpt file holds the sculpting that is part of a map. files.h saves it, and loads it with its document. */

/**
 * Encodes the committed sculpting. It returns the size, or 0 on failure, and writes the bytes if `capacity` is enough.
 */
KARST_API size_t karst_sculpt_encode(const karst_terrain *terrain, void *bytes, size_t capacity);

/**
 * Queues the replacement of all sculpting by a file's. A file that was made on another grid keeps its place in metres
 * and is resampled, and its paint finds its layers by name. Either warns when it matters, with KST-0705. A damaged file
 * is KST-0704, and a baked world refuses any file with KST-1203.
 */
KARST_API karst_status karst_sculpt_decode(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error);

#endif
