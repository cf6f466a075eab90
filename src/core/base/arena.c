#include "core/base/arena.h"

#include "core/base/host.h"

#include <stdio.h>
#include <string.h>

enum { ALIGNMENT = 16, HEADER_BYTES = 32 };

#ifdef KARST_UNPOOLED_ARENAS
enum { BLOCK_BYTES = 0 }; // A sanitizer then sees where each allocation ends, and a test can refuse each one.
#else
enum { BLOCK_BYTES = 16384 };
#endif

typedef struct karst_arena_block {
    struct karst_arena_block *older;
    size_t used, capacity;
} karst_arena_block;

void *karst_arena_allocate(karst_arena *arena, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    const size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    karst_arena_block *block = arena->newest;
    if (!block || block->capacity - block->used < bytes) {
        const size_t capacity = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        block = karst_allocate(arena->host, 1, HEADER_BYTES + capacity);
        if (!block) {
            return NULL;
        }
        *block = (karst_arena_block){.older = arena->newest, .capacity = capacity};
        arena->newest = block;
        arena->bytes += HEADER_BYTES + capacity;
    }
    char *memory = (char *)block + HEADER_BYTES + block->used;
    block->used += bytes;
    return memset(memory, 0, bytes);
}

char *karst_arena_text(karst_arena *arena, const char *text, size_t length) {
    char *copy = karst_arena_allocate(arena, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

char *karst_arena_format(karst_arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = karst_arena_allocate(arena, size, 1);
    if (text) {
        vsnprintf(text, size, format, again);
    }
    va_end(again);
    return text;
}

karst_arena_mark karst_arena_now(const karst_arena *arena) {
    return (karst_arena_mark){arena->newest, arena->newest ? arena->newest->used : 0};
}

void karst_arena_rewind(karst_arena *arena, karst_arena_mark mark) {
    while (arena->newest && arena->newest != mark.block) {
        karst_arena_block *block = arena->newest;
        arena->newest = block->older;
        arena->bytes -= HEADER_BYTES + block->capacity;
        karst_release(arena->host, block);
    }
    if (arena->newest) {
        arena->newest->used = mark.used;
    }
}

void karst_arena_release(karst_arena *arena) {
    karst_arena_rewind(arena, (karst_arena_mark){0});
}
