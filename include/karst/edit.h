/**
 * Changing the ground at run time.
 *
 * An edit is checked, copied and queued; one thread at a time may queue while others query. Nothing changes until
 * karst_terrain_commit(), which must not overlap with queries. Only the edited regions are then rebuilt, to the
 * same bits as a terrain built afresh. On a world, queueing must not overlap with karst_world_update(). A region that
 * is empty or leaves its grid is IGX-1610.
 *
 * Direct edits lie over the brushes (brush.h). A height is exactly as set until the brushes under it change, and then
 * keeps its distance from what they give.
 */
#ifndef KARST_EDIT_H
#define KARST_EDIT_H

#include "karst/terrain.h"

/** `heights` are local metres, row by row from the south. */
KARST_API karst_status karst_terrain_set_heights(karst_terrain *terrain, karst_region samples, const float *heights,
                                                 karst_error *error);

/**
 * Gives a layer these weights (0 to 255), and scales the other layers to share what is left. Edited texels no longer
 * follow the rules. An unknown layer is IGX-1611.
 */
KARST_API karst_status karst_terrain_set_weights(karst_terrain *terrain, uint32_t layer, karst_region texels,
                                                 const uint8_t *weights, karst_error *error);

/** Opens the cells whose byte is not 0, and closes the others. */
KARST_API karst_status karst_terrain_set_holes(karst_terrain *terrain, karst_region cells, const uint8_t *holes,
                                               karst_error *error);

/**
 * Applies the queued edits in order, all or none: on failure the ground is as it was, and they stay queued. Only an
 * edit that would block the others is dropped, so that the next commit applies those: one whose ground cannot be read,
 * as in a damaged tile, or from the second failure in a row, one that alone is too large for the memory.
 * On a world, edits may land where no tile is in memory. KARST_PENDING asks for tiles of a bake (see world.h).
 * One that changes more than a few tiles reports progress as "edits", and can be cancelled.
 */
KARST_API karst_status karst_terrain_commit(karst_terrain *terrain, karst_error *error);

/** Forgets the queued edits. */
KARST_API void karst_terrain_discard(karst_terrain *terrain);

/* For games on several machines. The bytes are the same on all, and carry a version and a checksum. */

/** Returns the size of the queued edits as bytes, and writes them if `capacity` is enough. Not while queueing. */
KARST_API size_t karst_terrain_encode_edits(const karst_terrain *terrain, void *bytes, size_t capacity);

/** karst_terrain_encode_region() (see records.h) for the whole terrain. Returns the size, or 0 on failure. */
KARST_API size_t karst_terrain_encode_state(const karst_terrain *terrain, void *bytes, size_t capacity);

/** Checks and queues all the edits or records in `bytes`, or none. Damage, or another grid, is KST-0703. */
KARST_API karst_status karst_terrain_decode_edits(karst_terrain *terrain, const void *bytes, size_t size,
                                                  karst_error *error);

/**
 * Equal on two machines that have the same document and committed edits, whether they hold it whole or stream it. The
 * first call reads the source heights; after that it is kept up as edits come. Not cryptographic.
 */
KARST_API uint64_t karst_terrain_hash(const karst_terrain *terrain);

/** Of the ground and caves in memory over some cells: to check a part, or to find where two terrains differ. */
KARST_API uint64_t karst_terrain_hash_region(const karst_terrain *terrain, karst_region cells);

/** What one change touched. A region that it left alone has width 0. Later versions may append fields. */
typedef struct karst_change {
    uint64_t revision;    /**< Of the terrain, once changed. */
    karst_region heights; /**< In samples. */
    karst_region normals; /**< In samples: one wider than `heights` on each side. */
    karst_region weights; /**< In texels. */
    karst_region holes;   /**< In cells. */
    karst_region chunks;  /**< Whose meshes or bounds differ. */
    karst_region cleared; /**< In cells: where an instance, or a brush that clears scatter, came or went. */
    karst_region caves;   /**< In cells: where cave blocks, or the cells that they replace, may differ. */
    /** 0 for an edit. When a world's tile comes or goes: reads with a larger power of two as their step are as before.
     */
    int32_t max_step;
} karst_change;

typedef void karst_change_callback(void *user, const karst_terrain *terrain, const karst_change *change);

/**
 * Called for each change at the end of a commit, when queries already see it. One edit may give several changes, or
 * none. NULL turns it off.
 */
KARST_API void karst_terrain_on_change(karst_terrain *terrain, karst_change_callback *callback, void *user);

/**
 * Tells `callback` of each change after `revision`, oldest first, so that any number of readers can catch up on their
 * own. For revision 0, or one too old to remember, it reports one change that covers everything. Returns the current
 * revision, to pass next time.
 */
KARST_API uint64_t karst_terrain_changes(const karst_terrain *terrain, uint64_t revision,
                                         karst_change_callback *callback, void *user);

#endif
