#include "core/field/field.h"

#include "core/base/host.h"
#include "core/field/tree.h"

#include <string.h>

static size_t upper_node_count(const karst_field *field, int32_t level) {
    return (size_t)field->upper_columns[level] * (size_t)divide_up(field->cells_z, tree_span(level));
}

bool karst_field_init_sparse(karst_field *field, const karst_host *host, int32_t cells_x, int32_t cells_z) {
    *field = (karst_field){.cells_x = cells_x, .cells_z = cells_z, .root_level = TREE_TILE_LEVEL};
    while (tree_span(field->root_level) < max_int(cells_x, cells_z)) {
        field->root_level++;
    }
    return karst_table_init(&field->tiles, host, divide_up(cells_x, TILE_CELLS), divide_up(cells_z, TILE_CELLS));
}

bool karst_field_init(karst_field *field, const karst_host *host, int32_t cells_x, int32_t cells_z) {
    if (!karst_field_init_sparse(field, host, cells_x, cells_z)) {
        return false;
    }
    for (int32_t level = TREE_TILE_LEVEL + 1; level <= field->root_level; level++) {
        field->upper_columns[level] = divide_up(cells_x, tree_span(level));
        const size_t count = upper_node_count(field, level);
        field->upper[level] = karst_allocate(host, count, sizeof(karst_node));
        if (!field->upper[level]) {
            return false;
        }
        // A child beyond the field keeps this empty range.
        for (size_t i = 0; i < count * 16; i++) {
            field->upper[level][i / 16].high[i % 16] = -INFINITY;
            field->upper[level][i / 16].low[i % 16] = INFINITY;
        }
    }
    return karst_table_reserve(&field->tiles, host, 0, field->tiles.depth);
}

karst_tile *karst_tile_allocate(const karst_host *host) {
    char *allocation = karst_allocate(host, 1, sizeof(karst_tile) + CACHE_LINE);
    if (!allocation) {
        return NULL;
    }
    karst_tile *tile = (karst_tile *)(void *)(allocation + (CACHE_LINE - (uintptr_t)allocation % CACHE_LINE));
    tile->allocation = allocation;
    tile->holes = NULL;
    return tile;
}

void karst_tile_release(karst_tile *tile, const karst_host *host) {
    if (tile) {
        karst_release(host, tile->holes);
        karst_release(host, tile->allocation);
    }
}

void karst_field_release(karst_field *field, const karst_host *host) {
    for (int32_t z = 0; z < field->tiles.depth; z++) {
        for (int32_t x = 0; table_has_row(&field->tiles, z) && x < field->tiles.width; x++) {
            karst_tile_release(field->tiles.rows[z][x], host);
        }
    }
    karst_table_release(&field->tiles, host);
    for (int32_t level = 0; level <= TREE_MAX_LEVEL; level++) {
        karst_release(host, field->upper[level]);
    }
}

size_t karst_field_memory(const karst_field *field) {
    size_t bytes = karst_table_memory(&field->tiles);
    for (int32_t z = 0; z < field->tiles.depth; z++) {
        for (int32_t x = 0; x < field->tiles.width; x++) {
            const karst_tile *tile = field->tiles.rows[z][x];
            bytes += sizeof *tile + CACHE_LINE + (tile->holes ? TILE_HOLE_WORDS * sizeof(uint32_t) : 0);
        }
    }
    for (int32_t level = TREE_TILE_LEVEL + 1; level <= field->root_level; level++) {
        bytes += upper_node_count(field, level) * sizeof(karst_node);
    }
    return bytes;
}

/** A region of samples, stretched over the copies that lie past any edge of the field that it touches. */
static karst_region with_edge_copies(const karst_field *field, karst_region samples) {
    const int32_t end_x = samples.x + samples.width;
    const int32_t end_z = samples.z + samples.depth;
    return region_between(samples.x > 0 ? samples.x : -1, samples.z > 0 ? samples.z : -1,
                          end_x > field->cells_x ? end_x + TILE_STORED : end_x,
                          end_z > field->cells_z ? end_z + TILE_STORED : end_z);
}

void karst_field_write_tile(karst_field *field, int32_t tile_x, int32_t tile_z, karst_region samples,
                            const float *heights, size_t pitch) {
    const karst_region stored = {tile_x * TILE_CELLS - 1, tile_z * TILE_CELLS - 1, TILE_STORED, TILE_STORED};
    const karst_region written = region_intersect(stored, with_edge_copies(field, samples));
    const karst_region given = region_intersect(stored, samples);
    karst_tile *tile = field->tiles.rows[tile_z][tile_x];
    for (int32_t z = written.z; z < written.z + written.depth; z++) {
        const float *from = heights + (size_t)clamp_int(z - samples.z, 0, samples.depth - 1) * pitch;
        float *row = tile->samples + (ptrdiff_t)(z - stored.z) * TILE_PITCH;
        memcpy(row + (given.x - stored.x), from + (given.x - samples.x), (size_t)given.width * sizeof *row);
        if (written.x < given.x) {
            row[0] = from[0];
        }
        for (int32_t x = given.x + given.width; x < written.x + written.width; x++) {
            row[x - stored.x] = from[samples.width - 1];
        }
    }
}

bool karst_field_make_tile(karst_field *field, const karst_host *host, uint32_t index, const float *heights) {
    const int32_t x = (int32_t)index % field->tiles.width;
    const int32_t z = (int32_t)index / field->tiles.width;
    karst_tile *tile = field->tiles.rows[z][x] = karst_tile_allocate(host);
    if (!tile) {
        return false;
    }
    karst_field_write_tile(field, x, z, field_samples(field), heights, (size_t)field->cells_x + 1);
    KARST_PICK_KERNEL(host, karst_tree_fit_tile)(tile, (karst_region){0, 0, TILE_CELLS, TILE_CELLS});
    return true;
}

void karst_field_write(karst_field *field, karst_region samples, const float *heights, size_t pitch) {
    const karst_region tiles = region_coarsen(field_cells_reading(field, samples), TILE_SHIFT);
    for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            karst_field_write_tile(field, x, z, samples, heights, pitch);
        }
    }
}

bool karst_field_reserve_holes(karst_field *field, const karst_host *host, karst_region cells) {
    const karst_region tiles = region_coarsen(cells, TILE_SHIFT);
    for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
            karst_tile *tile = field->tiles.rows[z][x];
            tile->holes = tile->holes ? tile->holes : karst_allocate_zeroed(host, TILE_HOLE_WORDS, sizeof(uint32_t));
            if (!tile->holes) {
                return false;
            }
        }
    }
    return true;
}

int karst_field_set_hole(karst_field *field, int32_t x, int32_t z, bool hole) {
    if (field_is_hole(field, x, z) == hole) {
        return 0;
    }
    const uint32_t bit = tile_cell_index(x, z);
    field_tile_of(field, x, z)->holes[bit / 32] ^= 1U << (bit % 32);
    return hole ? 1 : -1;
}
