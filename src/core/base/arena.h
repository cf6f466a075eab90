/** Many small allocations that are released together. */
#ifndef KARST_CORE_BASE_ARENA_H
#define KARST_CORE_BASE_ARENA_H

#include "core/base/error.h"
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

/** What vsnprintf() would write, at any length. NULL when memory runs out. */
char *karst_arena_format(karst_arena *arena, const char *format, va_list arguments) KARST_PRINTF(2, 0);

/** How much of an arena was in use at some time, so that it can be rewound to that. */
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
