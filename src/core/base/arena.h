/** Many small allocations that are released together. */
#ifndef KARST_CORE_BASE_ARENA_H
#define KARST_CORE_BASE_ARENA_H

#include "karst/host.h"

/** Start from `{.host = host}`; the host must outlive it. Not for two threads at once. */
typedef struct karst_arena {
    const karst_host *host;
    struct karst_arena_block *newest;
    size_t bytes; /**< Taken from the host so far. */
} karst_arena;

/** Zeroed and aligned for any type; NULL when memory runs out. */
void *karst_arena_allocate(karst_arena *arena, size_t count, size_t size);

/** A copy of `length` bytes, with a terminator. */
char *karst_arena_text(karst_arena *arena, const char *text, size_t length);

/** A moment in an arena's life. */
typedef struct karst_arena_mark {
    struct karst_arena_block *block;
    size_t used;
} karst_arena_mark;

karst_arena_mark karst_arena_now(const karst_arena *arena);

/** Releases what was allocated after `mark`. */
void karst_arena_rewind(karst_arena *arena, karst_arena_mark mark);

/** Releases everything; the arena can then be used again. */
void karst_arena_release(karst_arena *arena);

#endif
