/**
 * Changing the ground at run time, sending the changes to other machines, and hearing of them. sculpt.h has dabs and
 * undo, brush.h has brushes, and save.h keeps all of them. docs/edits.md and docs/multiplayer.md show them at work.
 *
 * An edit is checked, copied and queued, and one thread at a time may do that while others query. Nothing changes until
 * karst_terrain_commit(), which must not overlap with queries. It rebuilds only the edited regions, to the same bits as
 * a terrain that is built afresh. On a world, queueing must not overlap with karst_world_update().
 *
 * The three calls below write straight into the terrain's grids. Each takes packed rows from the south, and refuses a
 * region that is empty or leaves its grid with IGX-1610.
 */
#ifndef KARST_EDIT_H
#define KARST_EDIT_H

#include "karst/terrain.h"

/**
 * Sets samples to these heights, in local metres. They lie over the brushes: a height is exactly as set until the
 * brushes under it change, and then it keeps its distance from what they give.
 */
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
 * Applies the queued edits in order, all or none. On failure the ground is as it was, and the edits stay queued.
 *
 * The exception is an edit that would block the others for good, which is dropped so that the next commit applies the
 * rest. That is one whose ground cannot be read, as in a damaged tile, or, from the second failure in a row, one that
 * alone is too large for the memory.
 *
 * On a world, edits may land where no tile is in memory, and KARST_PENDING asks for tiles of a bake (see world.h). A
 * commit that changes more than a few tiles reports its progress as "edits", and can be cancelled.
 */
KARST_API karst_status karst_terrain_commit(karst_terrain *terrain, karst_error *error);

/** Forgets the queued edits. */
KARST_API void karst_terrain_discard(karst_terrain *terrain);

/*
 * For games on several machines. The bytes are the same on all of them, and carry a version and a checksum. To encode,
 * call once with a `capacity` of 0 to learn the size, and again with that much room.
 */

/**
 * Encodes the edits that are queued and not yet committed. It returns their size, and writes them if `capacity` is
 * enough. No thread may be queueing meanwhile.
 */
KARST_API size_t karst_terrain_encode_edits(const karst_terrain *terrain, void *bytes, size_t capacity);

/**
 * Encodes all that was changed at run time over some cells, for a player who joins late or comes near. Decoded on a
 * terrain of the same document, it replaces whatever was changed there. The region is widened to whole squares of 32
 * cells, and brings every brush and free-standing volume that reaches it.
 *
 * `size` gets the number of bytes, which are written if `capacity` is enough. It may run beside queries. It can fail,
 * as it reads the saved game.
 */
KARST_API karst_status karst_terrain_encode_region(const karst_terrain *terrain, karst_region cells, void *bytes,
                                                   size_t capacity, size_t *size, karst_error *error);

/**
 * Encodes all that was changed at run time anywhere. It returns the size, or 0 on failure, and writes the bytes if
 * `capacity` is enough.
 */
KARST_API size_t karst_terrain_encode_state(const karst_terrain *terrain, void *bytes, size_t capacity);

/**
 * Checks and queues everything that one of those three calls encoded, or on failure nothing. Bytes that are damaged or
 * made for another grid are KST-0703.
 */
KARST_API karst_status karst_terrain_decode_edits(karst_terrain *terrain, const void *bytes, size_t size,
                                                  karst_error *error);

/**
 * Returns a number that is equal on machines that have the same document and committed edits, whether they hold the
 * terrain whole or stream it. The first call reads all of the source's heights, and later calls are quick. It is not
 * cryptographic.
 */
KARST_API uint64_t karst_terrain_hash(const karst_terrain *terrain);

/**
 * Hashes the ground and the caves in memory over some cells, to check one part or to find where two terrains differ.
 */
KARST_API uint64_t karst_terrain_hash_region(const karst_terrain *terrain, karst_region cells);

/** What one change touched. A region that it left alone has a width of 0. Later versions may append fields. */
typedef struct karst_change {
    uint64_t revision;    /**< The terrain's revision after this change. */
    karst_region heights; /**< In samples. */
    karst_region normals; /**< In samples: one wider than `heights` on each side. */
    karst_region weights; /**< In texels. */
    karst_region holes;   /**< In cells. */
    karst_region chunks;  /**< In chunks: those whose meshes or bounds differ. */
    karst_region cleared; /**< In cells: where an instance, or a brush that clears scatter, came or went. */
    karst_region caves;   /**< In cells: where cave blocks, or the cells that they replace, may differ. */
    /**
     * 0 for an edit. Above 0 when a world's tile came or went: reads (see maps.h) whose step is a larger power of two
     * than this give what they gave before.
     */
    int32_t max_step;
} karst_change;

typedef void karst_change_callback(void *user, const karst_terrain *terrain, const karst_change *change);

/**
 * Sets the one callback that hears of each change at the end of a commit, when queries already see it. One edit may
 * give several changes, or none. NULL removes the callback.
 */
KARST_API void karst_terrain_on_change(karst_terrain *terrain, karst_change_callback *callback, void *user);

/**
 * Calls `callback` for each change after `revision`, oldest first, so that any number of readers can each catch up in
 * their own time. For revision 0, or one too old to remember, it reports one change that covers everything. It returns
 * the current revision, to pass next time.
 */
KARST_API uint64_t karst_terrain_changes(const karst_terrain *terrain, uint64_t revision,
                                         karst_change_callback *callback, void *user);

#endif
