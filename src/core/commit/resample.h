/** Queues the blocks of a sculpt file or a saved game. Those that were made on another grid keep their places in
 * metres. */
#ifndef KARST_CORE_COMMIT_RESAMPLE_H
#define KARST_CORE_COMMIT_RESAMPLE_H

#include "core/commit/records.h"

/** Start from the first three members. */
typedef struct karst_block_resampler {
    karst_terrain *terrain; /**< NULL to check the blocks and no more. */
    karst_block_reader *reader;
    const karst_map *bases; /**< The terrain's blocks that these lie over, or NULL. */

    bool is_needed;     /**< A block of another grid has been taken. */
    karst_map blocks;   /**< Those blocks. */
    karst_map replaces; /**< For each of them, a block with the reader's `replaces`. */
} karst_block_resampler;

/** Takes the reader's next block. It is queued if it lies on the terrain's grid, and otherwise kept. */
karst_status karst_block_resampler_take(karst_block_resampler *resampler, karst_error *error);

/** Resamples the blocks that were kept, and queues the results. */
karst_status karst_block_resampler_finish(const karst_block_resampler *resampler, karst_error *error);

/** Tells the host of the resampling, and of what has no place on the terrain. `verb` is how the file was made. */
void karst_block_resampler_warn(const karst_block_resampler *resampler, const char *verb, const char *path);

void karst_block_resampler_release(karst_block_resampler *resampler);

#endif
