#include "core/draw/heap.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/maths.h"

#include <string.h>

static uint32_t end_of(karst_heap_range range) {
    return range.first + range.count;
}

/** The index of the first free range that ends at or after a word. */
static size_t first_ending_from(const karst_heap *heap, uint32_t word) {
    size_t first = 0;
    for (size_t end = heap->free_count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (end_of(heap->free_ranges[middle]) < word) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

/** Puts `range`, or nothing if it is empty, in place of the free ranges from `first` to before `end`. */
static void replace_free_ranges(karst_heap *heap, size_t first, size_t end, karst_heap_range range) {
    const size_t new_end = first + (range.count > 0);
    memmove(heap->free_ranges + new_end, heap->free_ranges + end, (heap->free_count - end) * sizeof range);
    heap->free_count = heap->free_count - end + new_end;
    if (range.count > 0) {
        heap->free_ranges[first] = range;
    }
}

static void add_free_range(karst_heap *heap, karst_heap_range range) {
    const size_t first = first_ending_from(heap, range.first);
    size_t end = first;
    for (; end < heap->free_count && heap->free_ranges[end].first <= end_of(range); end++) {
        const karst_heap_range adjacent = heap->free_ranges[end];
        range.first = adjacent.first < range.first ? adjacent.first : range.first;
        range.count += adjacent.count;
    }
    replace_free_ranges(heap, first, end, range);
}

static bool take_next_fit(karst_heap *heap, size_t words, karst_heap_range *range) {
    const size_t start = first_ending_from(heap, heap->cursor);
    for (size_t step = 0; step < heap->free_count; step++) {
        const size_t i = (start + step) % heap->free_count;
        const karst_heap_range found = heap->free_ranges[i];
        if (found.count >= words) {
            *range = (karst_heap_range){found.first, (uint32_t)words};
            heap->cursor = end_of(*range);
            heap->allocation_count++;
            replace_free_ranges(heap, i, i + 1, (karst_heap_range){heap->cursor, found.count - range->count});
            return true;
        }
    }
    return false;
}

/** There is at most one more free range than there are allocations, so with this much room freeing cannot fail. */
static bool reserve_free_ranges(karst_heap *heap) {
    return karst_reserve(&heap->pools->host, &heap->free_ranges, &heap->free_capacity, heap->allocation_count + 2,
                         sizeof *heap->free_ranges);
}

karst_status karst_heap_grow(karst_heap *heap, size_t words, karst_error *error) {
    if (!reserve_free_ranges(heap)) {
        return KARST_FAIL_MEMORY(error);
    }
    const uint32_t rows = whole_rows((size_t)clamp_double((double)words, heap->least, heap->limit));
    KARST_TRY(heap->pools->resize(heap->pools->user, heap->pool, rows, error));
    add_free_range(heap, (karst_heap_range){heap->capacity, rows * KARST_POOL_WIDTH - heap->capacity});
    heap->capacity = rows * KARST_POOL_WIDTH;
    return KARST_OK;
}

bool karst_heap_allocate(karst_heap *heap, size_t words, karst_heap_range *range) {
    return reserve_free_ranges(heap) && (take_next_fit(heap, words, range) ||
                                         (heap->capacity < heap->limit &&
                                          karst_heap_grow(heap, 2 * (size_t)heap->capacity + words, NULL) == KARST_OK &&
                                          take_next_fit(heap, words, range)));
}

void karst_heap_free(karst_heap *heap, karst_heap_range *range) {
    if (range->count > 0) {
        add_free_range(heap, *range);
        heap->allocation_count--;
    }
    *range = (karst_heap_range){0};
}

void karst_heap_write(karst_heap *heap, uint32_t first_word, const void *words, size_t count) {
    pools_write(heap->pools, heap->pool, first_word, words, count);
    heap->words_written += count;
}

void karst_heap_clear(karst_heap *heap) {
    karst_release(&heap->pools->host, heap->free_ranges);
    *heap = (karst_heap){.pools = heap->pools, .pool = heap->pool, .least = heap->least, .limit = heap->limit};
}
