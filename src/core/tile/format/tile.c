/**
 * A tile of level 0 has 256 x 256 cells or texels, and X and Z count tiles from the south-west corner. A tile of level
 * n + 1 covers four of level n. Heights and weights are separate pyramids, as a painted map keeps its own size. The
 * top of each is its first level with one tile. A parent links to its children, so the index need not list any.
 *
 * A link is a tile's u64 id, its unpacked size as u32, and its cave allowance as u32; all are 0 where there is no
 * tile. The allowance lets a reader keep to its budget before it asks for a tile. It is 512 bytes a stack, 1,280 a
 * block, 32 a vertex and 12 a triangle, and at most 2^29. Every tile has the magic KARSTTIL, and starts with:
 *
 *     2 u8              The kind (0 heights, 1 weights) and the level
 *     2 u32             X and Z
 *     u64, u32          Its own id and cave allowance
 *     4 links           Above level 0, its children: south-west, south-east, north-west, north-east
 *
 * A tile of heights goes on with:
 *
 *     2 u64             The holes and the cave triangles in all the full-detail ground beneath
 *     4 u32, 2 f32      The rectangle around its cave stacks (X, Z, width and depth, in stacks), and their lowest and
 *                       highest vertex
 *     i8, samples       Their unit, and 4 * 259 * 259 bytes (grids.c)
 *     u8, 8,192 bytes   1 if hole bits follow: one a cell, the lowest bit first. A coarse cell is a hole when its
 *                       south-west cell is
 *                       At level 0 the caves (stacks.c), and otherwise the squares
 *
 * The squares are the 16 x 16 groups of 16 x 16 cells. Each has three f32 about the full-detail ground beneath (its
 * lowest and highest sample, and how far it lies from this level's triangles), and a u8 that is 1 if that has caves.
 *
 * A tile of weights goes on with its planes (grids.c). From version 2, two optional parts follow, each after a u8 that
 * is 1 if it is there. The first is the same planes before any paint, where a brush or the sculpt file paints the
 * ground beneath. The second, at level 0 when a rule reads them, is 257 * 257 bytes of flow and then of sediment.
 */
#include "core/tile/format/tile.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/surface/tree.h"
#include "core/tile/format/parts.h"
#include "core/tile/format/squares.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const karst_envelope TILE_FILE = {"KARSTTIL", 2, KARST_CODE_WORLD_TILE, "tile"};

const char *karst_tile_folder(karst_tile_kind kind) {
    return kind == TILE_OF_HEIGHTS ? "heights" : "weights";
}

void karst_tile_name(karst_tile_place place, uint64_t id, char name[TILE_NAME_SIZE]) {
    snprintf(name, TILE_NAME_SIZE, "%s/%d/%d/%d-%016" PRIx64 ".tile", karst_tile_folder(place.kind), (int)place.level,
             (int)place.z, (int)place.x, id);
}

bool karst_tile_parse_name(const char *name, karst_tile_place *place, uint64_t *id) {
    char *next = strchr(name, '/');
    uint64_t numbers[4] = {0};
    for (int i = 0; i < 4 && next && *next; i++) {
        numbers[i] = strtoull(next + 1, &next, i < 3 ? 10 : 16);
    }
    if (numbers[0] > WORLD_MAX_LEVEL || (numbers[1] | numbers[2]) >> (WORLD_MAX_LEVEL - numbers[0]) != 0) {
        return false;
    }
    const karst_tile_kind kind = name[0] == karst_tile_folder(TILE_OF_HEIGHTS)[0] ? TILE_OF_HEIGHTS : TILE_OF_WEIGHTS;
    *place = (karst_tile_place){kind, (int32_t)numbers[0], (int32_t)numbers[2], (int32_t)numbers[1]};
    *id = numbers[3];
    char proper[TILE_NAME_SIZE];
    karst_tile_name(*place, *id, proper);
    return strcmp(name, proper) == 0;
}

void karst_put_link(karst_writer *writer, karst_tile_link link) {
    karst_put(writer, link.id, 8);
    karst_put(writer, link.size, 4);
    karst_put(writer, link.cave_bytes, 4);
}

karst_tile_link karst_take_link(karst_reader *reader) {
    karst_tile_link link;
    link.id = karst_take(reader, 8);
    link.size = (uint32_t)karst_take(reader, 4);
    link.cave_bytes = karst_take_below(reader, 4, TILE_MAX_CAVE_BYTES + 1);
    reader->failed |= link.size > TILE_PLAIN_BYTES + link.cave_bytes;
    return link;
}

static void put_census(karst_writer *writer, const karst_census *census) {
    karst_put(writer, census->hole_count, 8);
    karst_put(writer, census->cave_triangle_count, 8);
    karst_put(writer, (uint32_t)census->stacks.x, 4);
    karst_put(writer, (uint32_t)census->stacks.z, 4);
    karst_put(writer, (uint32_t)census->stacks.width, 4);
    karst_put(writer, (uint32_t)census->stacks.depth, 4);
    karst_put_float(writer, (float)census->cave_heights.low);
    karst_put_float(writer, (float)census->cave_heights.high);
}

static karst_census take_census(karst_reader *reader, const karst_terrain_info *info) {
    karst_census census;
    census.hole_count = karst_take(reader, 8);
    census.cave_triangle_count = karst_take(reader, 8);
    census.stacks.x = (int32_t)karst_take(reader, 4);
    census.stacks.z = (int32_t)karst_take(reader, 4);
    census.stacks.width = (int32_t)karst_take(reader, 4);
    census.stacks.depth = (int32_t)karst_take(reader, 4);
    census.cave_heights.low = karst_take_float(reader);
    census.cave_heights.high = karst_take_float(reader);
    const karst_region all = region_coarsen(grid_of_kind(info, TILE_OF_HEIGHTS), STACK_SHIFT);
    reader->failed |= !region_is_empty(census.stacks) && !region_fits(census.stacks, all.width, all.depth);
    census.stacks = region_is_empty(census.stacks) ? (karst_region){0} : census.stacks; // It could lie anywhere.
    reader->failed |= !(census.cave_heights.low > -INFINITY && census.cave_heights.high < INFINITY);
    return census;
}

static void put_heights(karst_writer *writer, const karst_world_tile *tile) {
    const karst_tile *ground = tile->page.tile;
    put_census(writer, &tile->census);
    karst_put_samples(writer, ground);
    karst_put(writer, ground->holes != NULL, 1);
    for (int32_t i = 0; ground->holes && i < TILE_HOLE_WORDS; i++) {
        karst_put(writer, ground->holes[i], 4);
    }
    if (tile->page.level == 0) {
        karst_put_stacks(writer, ground);
        return;
    }
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        const karst_range range = karst_square_range(ground, square);
        karst_put_float(writer, (float)range.low);
        karst_put_float(writer, (float)range.high);
        karst_put_float(writer, tile->errors[square]);
        karst_put(writer, tile->marks[square] & MARK_CAVES, 1);
    }
}

static void put_weights(karst_writer *writer, const karst_world_tile *tile, const karst_weights *layout) {
    karst_put_texels(writer, layout, tile->page.texels);
    karst_put(writer, tile->unpainted != NULL, 1);
    if (tile->unpainted) {
        karst_put_texels(writer, layout, tile->unpainted);
    }
    karst_put(writer, tile->erosion_maps != NULL, 1);
    karst_put_bytes(writer, tile->erosion_maps, tile->erosion_maps ? EROSION_MAP_BYTES : 0);
}

uint8_t *karst_tile_encode(karst_world_tile *tile, const karst_weights *layout, const karst_host *host) {
    const size_t cave_bytes = karst_stacks_allowance(tile->page.tile);
    uint8_t *bytes = karst_allocate(host, TILE_PLAIN_BYTES + cave_bytes, 1);
    karst_writer writer = karst_writer_open(&TILE_FILE, bytes, TILE_PLAIN_BYTES + cave_bytes);
    karst_put(&writer, tile->kind, 1);
    karst_put(&writer, (uint32_t)tile->page.level, 1);
    karst_put(&writer, (uint32_t)tile->page.x, 4);
    karst_put(&writer, (uint32_t)tile->page.z, 4);
    karst_put(&writer, tile->link.id, 8);
    karst_put(&writer, cave_bytes, 4);
    for (int32_t quarter = 0; tile->page.level > 0 && quarter < 4; quarter++) {
        karst_put_link(&writer, tile->children[quarter]);
    }
    if (tile->kind == TILE_OF_HEIGHTS) {
        put_heights(&writer, tile);
    } else {
        put_weights(&writer, tile, layout);
    }
    tile->link.size = (uint32_t)karst_writer_close(&writer);
    tile->link.cave_bytes = (uint32_t)cave_bytes;
    return bytes;
}

static karst_status open_tile(karst_reader *reader, karst_world_tile *tile, const void *bytes, size_t size,
                              karst_error *error) {
    KARST_TRY(karst_reader_open(reader, &TILE_FILE, bytes, size, error));
    const bool is_this_one = karst_take(reader, 1) == tile->kind &&
                             karst_take(reader, 1) == (uint32_t)tile->page.level &&
                             karst_take(reader, 4) == (uint32_t)tile->page.x &&
                             karst_take(reader, 4) == (uint32_t)tile->page.z && karst_take(reader, 8) == tile->link.id;
    const karst_tile_link link = {tile->link.id, (uint32_t)size, karst_take_below(reader, 4, TILE_MAX_CAVE_BYTES + 1)};
    const bool is_as_linked =
        tile->link.size == 0 || (tile->link.size == size && tile->link.cave_bytes == link.cave_bytes);
    if (!is_this_one || !is_as_linked || reader->failed) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_WORLD_TILE, "it is not the tile that its name says");
    }
    tile->link = link;
    return KARST_OK;
}

karst_status karst_tile_verify(karst_world_tile *tile, const void *bytes, size_t size, karst_error *error) {
    karst_reader reader;
    return open_tile(&reader, tile, bytes, size, error);
}

static void take_squares(karst_reader *reader, const karst_terrain_info *info, karst_world_tile *tile) {
    karst_range ranges[TILE_SQUARES];
    for (int32_t square = 0; square < TILE_SQUARES; square++) {
        karst_range *range = &ranges[square];
        range->low = karst_take_float(reader);
        range->high = karst_take_float(reader);
        tile->errors[square] = karst_take_float(reader);
        tile->marks[square] = (uint8_t)karst_take_below(reader, 1, MARK_CAVES + 1);
        reader->failed |= !region_is_empty(square_region(info, &tile->page, square)) &&
                          !(range->low <= range->high && isfinite(range->high - range->low + tile->errors[square]));
    }
    karst_squares_write(info, &tile->page, ranges);
}

/** False when memory runs out. */
static bool take_heights(karst_reader *reader, const karst_terrain_info *info, karst_world_tile *tile,
                         const karst_host *host) {
    karst_tile *ground = tile->page.tile = karst_tile_allocate(host);
    if (!ground) {
        return false;
    }
    tile->census = take_census(reader, info);
    karst_take_samples(reader, ground);
    if (karst_take_below(reader, 1, 2)) {
        ground->holes = karst_allocate(host, HOLE_BYTES, 1);
        if (!ground->holes) {
            return false;
        }
        for (int32_t i = 0; i < TILE_HOLE_WORDS; i++) {
            ground->holes[i] = (uint32_t)karst_take(reader, 4);
            for (uint32_t bits = ground->holes[i]; bits != 0; bits &= bits - 1) {
                ground->hole_count++;
            }
        }
    }
    if (reader->failed) {
        return true;
    }
    KARST_PICK_KERNEL(host, karst_tree_fit_tile)(ground, (karst_region){0, 0, TILE_CELLS, TILE_CELLS});
    if (tile->page.level > 0) {
        take_squares(reader, info, tile);
        return true;
    }
    return karst_take_stacks(reader, info, tile, host);
}

/** False when memory runs out. */
static bool take_texels(karst_reader *reader, const karst_weights *layout, uint8_t **texels, const karst_host *host) {
    *texels = karst_allocate(host, TILE_TEXELS, layout->texel_bytes);
    if (*texels) {
        karst_take_texels(reader, layout, *texels);
    }
    return *texels != NULL;
}

/** False when memory runs out. Version 1 ends after the texels. */
static bool take_weights(karst_reader *reader, const karst_weights *layout, karst_world_tile *tile,
                         const karst_host *host) {
    const size_t flag_size = reader->version < 2 ? 0 : 1;
    if (!take_texels(reader, layout, &tile->page.texels, host) ||
        (karst_take_below(reader, flag_size, 2) && !take_texels(reader, layout, &tile->unpainted, host))) {
        return false;
    }
    const uint8_t *maps = karst_take_below(reader, flag_size, 2) ? karst_take_bytes(reader, EROSION_MAP_BYTES) : NULL;
    tile->erosion_maps = maps ? karst_duplicate(host, maps, EROSION_MAP_BYTES, 1) : NULL;
    return !maps || tile->erosion_maps;
}

karst_status karst_tile_decode(karst_world_tile *tile, const karst_terrain_info *info, const karst_weights *layout,
                               const void *bytes, size_t size, const karst_host *host, karst_error *error) {
    karst_reader reader;
    KARST_TRY(open_tile(&reader, tile, bytes, size, error));
    for (int32_t quarter = 0; tile->page.level > 0 && quarter < 4; quarter++) {
        tile->children[quarter] = karst_take_link(&reader);
    }
    if (!(tile->kind == TILE_OF_WEIGHTS ? take_weights(&reader, layout, tile, host)
                                        : take_heights(&reader, info, tile, host))) {
        return KARST_FAIL_MEMORY(error);
    }
    return reader.failed || reader.next != reader.end ? karst_reader_refuse(&TILE_FILE, error) : KARST_OK;
}

size_t karst_world_tile_memory(const karst_world_tile *tile, const karst_weights *layout) {
    const size_t planes = (size_t)(tile->page.texels != NULL) + (tile->unpainted != NULL);
    return (tile->page.tile ? karst_tile_memory(tile->page.tile) : 0) + planes * TILE_TEXELS * layout->texel_bytes +
           (tile->erosion_maps ? EROSION_MAP_BYTES : 0);
}

void karst_tile_drop_extras(karst_world_tile *tile, const karst_host *host) {
    karst_release(host, tile->unpainted);
    karst_release(host, tile->erosion_maps);
    tile->unpainted = tile->erosion_maps = NULL;
}

void karst_tile_empty(karst_world_tile *tile, const karst_host *host) {
    karst_tile_release(tile->page.tile, host);
    karst_release(host, tile->page.texels);
    karst_tile_drop_extras(tile, host);
    tile->page.tile = NULL;
    tile->page.texels = NULL;
}
