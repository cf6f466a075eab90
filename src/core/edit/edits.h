/**
 * A terrain's committed brushes and blocks of edits.
 *
 * A block is looked for in three places: among those that changed since the last save, in the store of a saved game,
 * and among those of the sculpt file. Wherever it is found, it is whole: the sculpt file's strokes and the later ones.
 */
#ifndef KARST_CORE_EDIT_EDITS_H
#define KARST_CORE_EDIT_EDITS_H

#include "core/base/digest.h"
#include "core/edit/instances.h"
#include "core/water/network.h"
#include "karst/save.h"

#define KARST_CODE_SAVE "KST-1301"

typedef struct karst_edits {
    const karst_host *host;
    const karst_edit_grid *grid;
    karst_brush_context context;

    /* As the terrain was created. */
    karst_brush_set original_brushes;
    karst_map original_blocks;
    karst_water_network *original_water;
    karst_brush_id original_brush_count; /**< Their ids run from 1 to this, though a bake keeps only some of them. */
    uint64_t original_hash;              /**< The sum of their hashes. */

    karst_brush_set brushes;
    karst_water_network *water; /**< With the rivers of these brushes; NULL for none. */
    karst_brush_id highest_id;
    uint64_t hash; /**< The sum of the hashes of all brushes and blocks, less `original_hash`. */

    karst_instance_index instances;

    karst_map unsaved_blocks;
    karst_map unsaved_brushes; /**< By id; only the keys count. */
    karst_map unsaved_values;  /**< The game's own, each as a block that holds its record. */
    size_t unsaved_block_bytes, original_block_bytes;
    size_t brush_bytes; /**< As of the last commit, since queueing changes the context's count while queries run. */

    karst_record_store store; /**< All zero without one. */
    bool store_is_stale;      /**< It was written for another document, and all that it held is among the unsaved. */
    bool store_needs_backup;  /**< The next save loses something of it, to resampling or with a layer or a volume. */
} karst_edits;

static inline bool edits_read_store(const karst_edits *edits) {
    return edits->store.read && !edits->store_is_stale;
}

/** A view of the brushes, blocks and water that the terrain was created with, for gathering a patch. It owns nothing.
 */
static inline karst_edits edits_as_created(const karst_edits *edits) {
    return (karst_edits){.host = edits->host,
                         .grid = edits->grid,
                         .original_blocks = edits->original_blocks,
                         .brushes = edits->original_brushes,
                         .water = edits->original_water};
}

/** Whether a set has lost or changed a brush of the document's. A patch cannot tell that from what reaches it. */
static inline bool lacks_original_brush(const karst_edits *edits, const karst_brush_set *brushes) {
    size_t kept = 0;
    for (size_t i = 0; i < brushes->count; i++) {
        kept += brushes->by_id[i]->is_original;
    }
    return kept < edits->original_brushes.count;
}

/** Keeps karst_terrain_add_brush() from handing out an id that is in use, here or on another machine. */
static inline void edits_reserve_id(karst_edits *edits, karst_brush_id id) {
    edits->highest_id = id > edits->highest_id ? id : edits->highest_id;
}

static inline uint64_t brush_state_hash(const karst_brush *brush) {
    return brush ? karst_hash_finish(hash_with(brush->hash, brush->id)) : 0;
}

/** Makes all that has been committed count as what the terrain was created with. False when memory runs out. */
bool karst_edits_make_original(karst_edits *edits);

/** Frees the unsaved changes, once a store has them. */
void karst_edits_forget_unsaved(karst_edits *edits);

void karst_edits_release(karst_edits *edits);
size_t karst_edits_memory(const karst_edits *edits);

/** Start from `{.host}`, and release `keys`. */
typedef struct karst_key_list {
    const karst_host *host;
    uint64_t *keys;
    size_t count, capacity;
    bool lacks_memory; /**< A key could not be added. */
} karst_key_list;

/** A karst_key_callback whose `user` is a list. False when memory runs out. */
bool karst_key_list_append(void *list, uint64_t key);

/** Into ascending order, with none twice. */
void karst_key_list_sort(karst_key_list *list);

/** Adds the keys of a map's blocks in a range. False when memory runs out. */
bool karst_list_map_keys(const karst_map *blocks, karst_block_range range, karst_key_list *list);

/** Adds the keys in a range whose blocks have been changed at run time, and with `all`, the sculpt file's too. */
karst_status karst_edits_list(const karst_edits *edits, karst_block_range range, bool all, karst_key_list *list,
                              karst_error *error);

/** A block, which may be NULL. If it had to be read from the store, `loaded` is the same one, for the caller to
 * release. */
typedef struct karst_found_block {
    karst_edit_block *block, *loaded;
} karst_found_block;

/** It changes nothing, so it may run beside queries. */
karst_status karst_edits_find(const karst_edits *edits, uint64_t key, karst_found_block *found, karst_error *error);

#endif
