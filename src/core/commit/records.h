/** What packets, the sculpt file and saved games share of reading and writing records. */
#ifndef KARST_CORE_COMMIT_RECORDS_H
#define KARST_CORE_COMMIT_RECORDS_H

#include "core/base/arena.h"
#include "core/commit/queue.h"
#include "core/edit/block_bytes.h"

#define KARST_CODE_PACKET "KST-0703"

/** In a saved game, the keys of blocks lie below these. */
#define FIRST_BRUSH_KEY ((uint64_t)BLOCK_KIND_COUNT << KEY_KIND_SHIFT)
#define HEADER_KEY ((uint64_t)(BLOCK_KIND_COUNT + 1) << KEY_KIND_SHIFT)
#define FIRST_VALUE_KEY ((uint64_t)(BLOCK_KIND_COUNT + 2) << KEY_KIND_SHIFT)

void karst_put_region(karst_writer *writer, karst_region region);
karst_region karst_take_region(karst_reader *reader);

/** Each decodes a block or a revert, and queues it unless the reader fails. `bases` is as for
 * karst_take_block(). */
karst_status karst_queue_next_block(karst_terrain *terrain, karst_block_reader *reader, const karst_map *bases,
                                    karst_error *error);
karst_status karst_queue_revert(karst_terrain *terrain, karst_reader *reader, karst_error *error);

/** The status of a decoding. A value that no terrain would accept is reported as damage; any other error stays `cause`.
 */
karst_status karst_decoding_status(karst_status status, const karst_error *cause, const karst_reader *reader,
                                   const karst_envelope *envelope, karst_error *error);

/** Puts the blocks with these keys: whole, or with `as_changes`, as they differ from the sculpt file's. */
karst_status karst_put_blocks(karst_writer *writer, const karst_draft *draft, const karst_key_list *keys,
                              bool as_changes, karst_error *error);

/** How one brush differs from the document's. */
typedef struct karst_brush_record {
    karst_brush_id id;
    uint64_t original_hash; /**< `hash_without_layer` of the document's brush that it replaces; 0 for a new one. */
    bool is_present;
    karst_brush_desc desc;
} karst_brush_record;

static inline bool brush_has_changed(const karst_edits *edits, karst_brush_id id) {
    return brush_state_hash(karst_brush_set_find(&edits->brushes, id)) !=
           brush_state_hash(karst_brush_set_find(&edits->original_brushes, id));
}

void karst_put_brush_record(karst_writer *writer, const karst_edits *edits, karst_brush_id id);

/** The record points into the bytes and the arena. Its paint finds its layer by name. False when memory runs out. */
bool karst_take_brush_record(karst_block_reader *reader, karst_arena *arena, karst_brush_record *record);

/**
 * Queues records that are by ascending id. If the document has changed since, each finds its brush there by what that
 * was, new brushes make way for the document's, and `moved` is set.
 */
karst_status karst_queue_brush_records(karst_terrain *terrain, const karst_brush_record *records, size_t count,
                                       bool *moved, karst_error *error);

/* region.c: what karst_terrain_encode_region() gives. */

bool karst_bytes_are_records(const void *bytes, size_t size);
karst_status karst_queue_records(karst_terrain *terrain, const void *bytes, size_t size, karst_error *error);

/* The sculpt file. */

extern const karst_envelope KARST_SCULPT_FILE;

/** As karst_sculpt_encode(). A bake has heights and holes in its tiles, so `for_bake` leaves those out. */
size_t karst_sculpt_file_encode(const karst_terrain *terrain, bool for_bake, void *bytes, size_t capacity);

/** Whether a file is whole, and the terrain would take it with nothing resampled or left out. */
bool karst_sculpt_fits(const karst_terrain *terrain, const void *bytes, size_t size);

/** Queues a file's sculpting over what is there. It warns only if asked. */
karst_status karst_sculpt_file_queue(karst_terrain *terrain, const void *bytes, size_t size, bool warn,
                                     karst_error *error);

/** Checks a file with no terrain at hand, and gives the host the warnings that one from `desc` would, at `path`. */
karst_status karst_sculpt_file_check(const karst_terrain_desc *desc, const void *bytes, size_t size, const char *path,
                                     const karst_host *host, karst_error *error);

#endif
