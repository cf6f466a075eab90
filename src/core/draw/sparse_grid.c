#include "core/draw/sparse_grid.h"

#include "core/base/host.h"

#include <string.h>

/** The index of the entry at a place, or of the first one after it. */
static size_t lower_bound(const karst_sparse_grid *grid, int32_t x, int32_t z) {
    size_t first = 0;
    for (size_t end = grid->count; first < end;) {
        const size_t middle = (first + end) / 2;
        const struct karst_grid_entry *entry = &grid->entries[middle];
        if (entry->z < z || (entry->z == z && entry->x < x)) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

void *karst_sparse_grid_find(const karst_sparse_grid *grid, int32_t x, int32_t z) {
    const size_t i = lower_bound(grid, x, z);
    return i < grid->count && grid->entries[i].x == x && grid->entries[i].z == z ? grid->entries[i].item : NULL;
}

void *karst_sparse_grid_add(karst_sparse_grid *grid, const karst_host *host, int32_t x, int32_t z, size_t item_size) {
    const bool has_room = karst_reserve(host, &grid->entries, &grid->capacity, grid->count + 1, sizeof *grid->entries);
    void *item = has_room ? karst_allocate_zeroed(host, 1, item_size) : NULL;
    if (item) {
        const size_t i = lower_bound(grid, x, z);
        memmove(grid->entries + i + 1, grid->entries + i, (grid->count++ - i) * sizeof *grid->entries);
        grid->entries[i] = (struct karst_grid_entry){x, z, item};
    }
    return item;
}

void karst_sparse_grid_remove(karst_sparse_grid *grid, const karst_host *host, int32_t x, int32_t z) {
    const size_t i = lower_bound(grid, x, z);
    karst_release(host, grid->entries[i].item);
    memmove(grid->entries + i, grid->entries + i + 1, (--grid->count - i) * sizeof *grid->entries);
}

void karst_sparse_grid_clear(karst_sparse_grid *grid, const karst_host *host) {
    for (size_t i = 0; i < grid->count; i++) {
        karst_release(host, grid->entries[i].item);
    }
    karst_release(host, grid->entries);
    *grid = (karst_sparse_grid){0};
}

void *karst_sparse_grid_next(const karst_sparse_grid *grid, karst_grid_iterator *iterator) {
    const karst_region region = iterator->region;
    for (;;) {
        const size_t i = lower_bound(grid, region.x + iterator->column, region.z + iterator->row);
        if (i == grid->count || grid->entries[i].z >= region.z + region.depth) {
            return NULL;
        }
        const int32_t column = grid->entries[i].x - region.x;
        const bool is_inside = column >= 0 && column < region.width;
        iterator->column = is_inside ? column + 1 : 0;
        iterator->row = grid->entries[i].z - region.z + (column >= region.width);
        if (is_inside) {
            return grid->entries[i].item;
        }
    }
}
