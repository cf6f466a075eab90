#include "core/surface/field.h"

#include "core/base/host.h"
#include "core/base/huge_pages.h"
#include "core/surface/caves.h"
#include "core/surface/tree.h"

#include <string.h>

enum { TILE_STRIDE = (sizeof(karst_tile) / CACHE_LINE + 1) * CACHE_LINE };

static bool reserve_block(karst_field *field, const karst_host *host) {
    const size_t bytes = (size_t)field->tiles.width * (size_t)field->tiles.depth * TILE_STRIDE + CACHE_LINE;
    if (!karst_suits_huge_pages(bytes)) {
        return true;
    }
    field->block = karst_allocate(host, 1, bytes);
    if (field->block) {
        karst_advise_huge_pages(field->block, bytes);
    }
    return field->block != NULL;
}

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
        field->upper[level] = karst_allocate(host, count, sizeof(karst_tree_node));
        if (!field->upper[level]) {
            return false;
        }
        // A child beyond the field keeps this empty range.
        for (size_t i = 0; i < count * 16; i++) {
            field->upper[level][i / 16].high[i % 16] = -INFINITY;
            field->upper[level][i / 16].low[i % 16] = INFINITY;
        }
    }
    return reserve_block(field, host) && karst_table_reserve(&field->tiles, host, 0, field->tiles.depth);
}

static karst_tile *start_tile(char *memory, void *allocation) {
    karst_tile *tile = (karst_tile *)(void *)(memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE));
    memset((void *)&tile->holes, 0, sizeof *tile - offsetof(karst_tile, holes));
    tile->allocation = allocation;
    return tile;
}

karst_tile *karst_tile_allocate(const karst_host *host) {
    char *allocation = karst_allocate(host, 1, sizeof(karst_tile) + CACHE_LINE);
    return allocation ? start_tile(allocation, allocation) : NULL;
}

karst_tile *karst_field_block_tile(const karst_field *field, int32_t tile_x, int32_t tile_z) {
    if (!field->block || tile_x >= field->tiles.width || tile_z >= field->tiles.depth) {
        return NULL;
    }
    return start_tile((char *)field->block + (size_t)(tile_z * field->tiles.width + tile_x) * TILE_STRIDE, NULL);
}

void karst_tile_release(karst_tile *tile, const karst_host *host) {
    if (tile) {
        for (int32_t square = 0; tile->stacks && square < TILE_SQUARES; square++) {
            karst_stack_release(tile->stacks[square], host);
        }
        karst_release(host, (const void *)tile->stacks);
        karst_release(host, tile->holes);
        karst_release(host, tile->water.table);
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
    karst_release(host, field->block);
    for (int32_t level = 0; level <= TREE_MAX_LEVEL; level++) {
        karst_release(host, field->upper[level]);
    }
}

size_t karst_tile_memory(const karst_tile *tile) {
    return sizeof *tile + CACHE_LINE + (tile->holes ? TILE_HOLE_WORDS * sizeof(uint32_t) : 0) +
           (tile->stacks ? TILE_SQUARES * sizeof(void *) : 0) + tile->cave_bytes + tile->water.bytes;
}

size_t karst_field_memory(const karst_field *field) {
    size_t bytes = karst_table_memory(&field->tiles);
    for (int32_t z = 0; z < field->tiles.depth; z++) {
        for (int32_t x = 0; x < field->tiles.width; x++) {
            bytes += karst_tile_memory(field->tiles.rows[z][x]);
        }
    }
    for (int32_t level = TREE_TILE_LEVEL + 1; level <= field->root_level; level++) {
        bytes += upper_node_count(field, level) * sizeof(karst_tree_node);
    }
    return bytes;
}

void karst_tile_write(karst_tile *tile, int32_t tile_x, int32_t tile_z, karst_region grid, karst_region samples,
                      const float *heights, karst_region held) {
    const karst_region stored = tile_stored(tile_x, tile_z);
    const karst_region given = region_intersect(stored, samples);
    const int32_t end_x = given.x + given.width;
    const int32_t end_z = given.z + given.depth;
    const karst_region written =
        region_intersect(stored, region_between(given.x > 0 ? given.x : -1, given.z > 0 ? given.z : -1,
                                                end_x == grid.width ? end_x + TILE_STORED : end_x,
                                                end_z == grid.depth ? end_z + TILE_STORED : end_z));
    for (int32_t z = written.z; !region_is_empty(given) && z < written.z + written.depth; z++) {
        const float *from = heights + region_index(held, given.x, clamp_int(z, given.z, end_z - 1));
        float *row = tile->samples + (ptrdiff_t)(z - stored.z) * TILE_PITCH;
        memcpy(row + (given.x - stored.x), from, (size_t)given.width * sizeof *row);
        if (written.x < given.x) {
            row[0] = from[0];
        }
        for (int32_t x = end_x; x < written.x + written.width; x++) {
            row[x - stored.x] = from[given.width - 1];
        }
    }
}

void karst_tile_set_water(karst_tile *tile, karst_kept_water water, const karst_host *host) {
    karst_release(host, tile->water.table);
    tile->water = water;
}

bool karst_tile_reserve_holes(karst_tile *tile, const karst_host *host) {
    if (!tile->holes) {
        tile->holes = karst_allocate_zeroed(host, TILE_HOLE_WORDS, sizeof(uint32_t));
    }
    return tile->holes != NULL;
}

void karst_tile_set_hole(karst_tile *tile, int32_t x, int32_t z, bool hole) {
    if (tile_is_hole(tile, x, z) != hole) {
        const uint32_t bit = tile_cell_index(x, z);
        tile->holes[bit / 32] ^= 1U << (bit % 32);
        tile->hole_count += hole ? 1 : UINT32_MAX;
    }
}
