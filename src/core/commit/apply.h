/**
 * Applying edits to a draft. An edit reads the ground through the builder's stages and never from tiles, so its result
 * is the same whichever tiles are in memory.
 */
#ifndef KARST_CORE_COMMIT_APPLY_H
#define KARST_CORE_COMMIT_APPLY_H

#include "core/commit/queue.h"

/** A draft of one terrain's edits. */
typedef struct karst_editor {
    karst_recipe *recipe;
    karst_draft draft;
    bool is_creating; /**< No tile exists yet, so where brushes land need not be noted. */
    /** So many edits at the end of the queue are left there, as they came while the others waited for tiles. */
    size_t later_count;
} karst_editor;

static inline karst_editor editor_of(const karst_terrain *terrain) {
    return (karst_editor){.recipe = terrain->recipe,
                          .draft = {.edits = terrain->edits, .brush_ids = {.host = &terrain->host}}};
}

/** Applies a queue in order. If an edit's ground cannot be read, `failed_index` gets its index. */
karst_status karst_apply_queue(karst_editor *editor, const karst_edit_queue *queue, size_t *failed_index,
                               karst_error *error);

/** Lists the primary blocks that ground over some cells reads, as karst_edits_list() does, and sorts them. */
karst_status karst_list_blocks_over(const karst_draft *draft, karst_region cells, bool all, karst_key_list *keys,
                                    karst_error *error);

/* reshape.c: heights. */

/** The ground over some samples, in packed rows. Start from `{.samples}`, and release `brushed`, which holds the rest.
 */
typedef struct karst_heights {
    karst_region samples;
    float *brushed; /**< Before sculpting. */
    float *ground;  /**< After it. */
    float *surface; /**< The same, but on the floor of a pit or the top of a mound. */
    karst_sculpted_height *sculpted;
} karst_heights;

karst_status karst_heights_read(karst_editor *editor, karst_heights *heights, karst_error *error);

/** The same without `surface`, which takes longer the deeper the pits are. */
karst_status karst_heights_read_ground(karst_editor *editor, karst_heights *heights, karst_error *error);

/** Which digs in a column are removed when its height is set. Each value includes those before it. */
typedef enum karst_levelling {
    LEVEL_NOTHING,
    LEVEL_SURFACE, /**< Pits, mounds, and tunnels that the ground now cuts. */
    LEVEL_SKY,     /**< Rock that was built in the air above. */
    LEVEL_ALL      /**< Tunnels below. */
} karst_levelling;

/** Levels the columns of ground that is to be at `goals`. Both arrays are over the same samples as `heights`. */
karst_status karst_level_columns(karst_editor *editor, const karst_heights *heights, const float *goals,
                                 const uint8_t *levellings, karst_error *error);

/** The same, and sculpts each sample that is levelled at all to its goal. */
karst_status karst_reshape(karst_editor *editor, const karst_heights *heights, const float *goals,
                           const uint8_t *levellings, karst_error *error);

/* rebrush.c */

/** Applies brush edits that are next to each other, and gives the id of a brush whose ground cannot be read. */
karst_status karst_apply_brushes(karst_editor *editor, const karst_edit *edits, size_t count, karst_brush_id *failed_id,
                                 karst_error *error);

/* cover.c: a brush that is set over digs comes after them, and wins. */

/** Whether there are any digs that a brush would change. */
karst_status karst_brush_covers_digs(karst_editor *editor, const karst_brush *brush, bool *covers, karst_error *error);

/** To call both before and after the brush joins the draft. */
karst_status karst_cover_digs(karst_editor *editor, const karst_brush *brush, karst_error *error);

/* A commit: edits go into a draft, the tiles in memory are built again where they changed, and only then is either
 * kept. */

/** As karst_terrain_commit(), with a draft that may have changes already. It releases the draft. */
karst_status karst_commit_draft(karst_terrain *terrain, karst_editor *editor, karst_error *error);

/** Commits a new terrain's queue, before it has any tiles, as what it was created with. */
karst_status karst_commit_originals(karst_terrain *terrain, karst_error *error);

#endif
