/**
 * A pool from which ranges of words are allocated and freed. It starts empty and doubles up to a limit. Growing keeps
 * its contents and every offset.
 */
#ifndef KARST_CORE_DRAW_HEAP_H
#define KARST_CORE_DRAW_HEAP_H

#include "core/draw/pools.h"

/** In words. A count of 0 means that nothing is allocated. */
typedef struct karst_heap_range {
    uint32_t first, count;
} karst_heap_range;

/** Start from `{.pools, .pool, .least, .limit}`. */
typedef struct karst_heap {
    const karst_pools *pools;
    karst_draw_pool pool;
    uint32_t least, limit, capacity; /**< In words, and whole rows. It first grows to at least `least`. */
    karst_heap_range *free_ranges;   /**< In order, and never adjacent. */
    size_t free_count, free_capacity, allocation_count;
    uint32_t cursor;        /**< Where the last allocation ended. */
    uint64_t words_written; /**< Since the start, so that a caller can ration its uploads. */
} karst_heap;

/** Adds free room, up to at least this many words. Allocating does this by itself, but does not say why it fails. */
karst_status karst_heap_grow(karst_heap *heap, size_t words, karst_error *error);

/**
 * Allocates by next fit, so that ranges allocated in a row usually lie in a row. `words` must be above 0. Returns
 * false, and changes nothing, when there is no room within the limit, the GPU's budget or the host's memory.
 */
bool karst_heap_allocate(karst_heap *heap, size_t words, karst_heap_range *range);

/** Accepts an empty range, and leaves one. */
void karst_heap_free(karst_heap *heap, karst_heap_range *range);

void karst_heap_write(karst_heap *heap, uint32_t first_word, const void *words, size_t count);

/** Forgets everything, but leaves the pool to its host. The heap can be used again. */
void karst_heap_clear(karst_heap *heap);

#endif
