/**
 * Blocks of edits as bytes, for the sculpt file, packets and saved games. block_bytes.c has the layout.
 *
 * A block may be written as its difference from a base, the sculpt file's block. It is then read back over whatever the
 * base is by then, so that both the map author's later strokes and the players' are kept.
 */
#ifndef KARST_CORE_EDIT_BLOCK_BYTES_H
#define KARST_CORE_EDIT_BLOCK_BYTES_H

#include "core/base/bytes.h"
#include "core/edit/block.h"

/** The version of every envelope that holds blocks. Version 1 has no voxels, bases or volumes. */
enum { BLOCK_FORMAT_VERSION = 2 };

/** Puts what blocks refer to: the size, the grids, the layers' names and the volumes. */
void karst_put_grid(karst_writer *writer, const karst_edit_grid *grid);

/** The hash that a packet of this version carries. It is equal for terrains whose blocks are interchangeable. */
uint32_t karst_grid_signature(const karst_edit_grid *grid, uint32_t version);

/** `base` may be NULL. */
void karst_put_block(karst_writer *writer, const karst_edit_grid *grid, const karst_edit_block *block,
                     const karst_edit_block *base);

/** Reads blocks that were written for one grid, for a terrain that may have another. */
typedef struct karst_block_reader {
    karst_reader bytes;
    const karst_host *host;
    const karst_edit_grid *own;
    karst_edit_grid written; /**< `own`, but with the size and grids that the blocks were written for. */
    uint32_t layer_count;    /**< Likewise. */
    const char *names[KARST_MAX_LAYERS];
    int16_t layers[KARST_MAX_LAYERS];     /**< The terrain's layer for each that was written, or -1. */
    int16_t tiers[KARST_MAX_VOLUMES + 1]; /**< Likewise for the tiers of voxels. */
    const char *lost_layer;               /**< One that has paint, and that the terrain lacks. */
    bool lost_volume;                     /**< Likewise, a volume that was dug. */

    /* Of the last block that was taken. */
    bool is_foreign; /**< It lies on a grid that is not the terrain's. */
    uint32_t
        replaces[BLOCK_SIDE]; /**< A bit for each texel or column that takes the place of its base's, row by row. */
} karst_block_reader;

/** For blocks of the terrain's own grid, until karst_take_grid() says otherwise. The caller then sets `bytes`. */
void karst_block_reader_start(karst_block_reader *reader, const karst_edit_grid *own, const karst_host *host);

/** Layers are matched by name, and volumes by their place or else their size. */
void karst_take_grid(karst_block_reader *reader);

/** Whether the blocks of a kind were written on the terrain's own grid. */
bool karst_reader_has_own_grid(const karst_block_reader *reader, karst_block_kind kind);

/**
 * Takes a block, and lays it over the one with its key in `bases`, which may be NULL. A block of another grid has no
 * base there, so it holds only its differences. The block is NULL when the reader has failed, or the terrain lacks its
 * volume. False when memory runs out.
 */
bool karst_take_block(karst_block_reader *reader, const karst_map *bases, karst_edit_block **block);

/** Tells the host of the paint and the digs that have no place on the terrain. */
void karst_warn_of_losses(const karst_block_reader *reader, const char *path);

#define KARST_CODE_REFITTED "KST-0705"

#endif
