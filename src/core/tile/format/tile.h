/** One tile of a world, in memory and as bytes. tile.c has the layout. */
#ifndef KARST_CORE_TILE_FORMAT_TILE_H
#define KARST_CORE_TILE_FORMAT_TILE_H

#include "core/base/bytes.h"
#include "core/edit/block.h"
#include "karst/world.h"

#define KARST_CODE_WORLD_INDEX "KST-1201"
#define KARST_CODE_WORLD_TILE "KST-1202"
#define KARST_CODE_WORLD_BAKED "KST-1203"
#define KARST_CODE_WORLD_BUDGET "KST-1204"
#define KARST_CODE_WORLD_SCATTER "KST-1206"
#define KARST_CODE_WORLD_PENDING "KST-1207"

enum {
    WORLD_MAX_LEVEL = 12,
    TILE_NAME_SIZE = sizeof((karst_tile_request *)0)->name,
    EROSION_MAP_BYTES = 2 * (TILE_CELLS + 1) * (TILE_CELLS + 1),
    HOLE_BYTES = TILE_HOLE_WORDS * sizeof(uint32_t),
    /** No tile is larger, but for its caves. */
    TILE_PLAIN_BYTES = 2 * TILE_TEXELS * TEXEL_MAX_BYTES + EROSION_MAP_BYTES + 1024,
    TILE_MAX_CAVE_BYTES = 1 << 29
};

/** Weights have a grid of their own, and so a pyramid of their own. */
typedef enum karst_tile_kind {
    TILE_OF_HEIGHTS,
    TILE_OF_WEIGHTS,
    TILE_KIND_COUNT,
    TILE_OF_BODY = TILE_KIND_COUNT /**< A body is paged as one more tile, in no pyramid, whose `x` is its index. */
} karst_tile_kind;

typedef struct karst_tile_place {
    karst_tile_kind kind;
    int32_t level, x, z;
} karst_tile_place;

/** What must be known of a tile to ask for it. */
typedef struct karst_tile_link {
    uint64_t id;         /**< A hash of all that went into it. */
    uint32_t size;       /**< Of its bytes. */
    uint32_t cave_bytes; /**< Enough memory for its caves. */
} karst_tile_link;

/** Of all the full-detail ground beneath a tile. */
typedef struct karst_census {
    uint64_t hole_count, cave_triangle_count;
    karst_region stacks;
    karst_range cave_heights;
} karst_census;

typedef struct karst_world_tile {
    karst_page page;
    karst_tile_kind kind;
    karst_tile_link link, children[4];
    karst_census census;
    float errors[TILE_SQUARES];  /**< See squares.h. */
    uint8_t marks[TILE_SQUARES]; /**< Of karst_mark. */

    /* What edits need of a baked tile of weights at full detail. Each may be NULL. */
    uint8_t *unpainted;    /**< The texels under the paint. */
    uint8_t *erosion_maps; /**< Flow and then sediment, at the corners of its cells. */
} karst_world_tile;

/** The cells or the texels of level 0. */
static inline karst_region grid_of_kind(const karst_terrain_info *info, karst_tile_kind kind) {
    return kind == TILE_OF_HEIGHTS ? (karst_region){0, 0, info->samples_x - 1, info->samples_z - 1}
                                   : (karst_region){0, 0, info->texels_x, info->texels_z};
}

static inline karst_region tiles_of_level(const karst_terrain_info *info, karst_tile_kind kind, int32_t level) {
    return region_coarsen(grid_of_kind(info, kind), TILE_SHIFT + level);
}

static inline karst_tile_place root_place(const karst_terrain_info *info, karst_tile_kind kind) {
    karst_tile_place root = {.kind = kind};
    while (region_area(tiles_of_level(info, kind, root.level)) > 1) {
        root.level++;
    }
    return root;
}

static inline karst_tile_place child_place(karst_tile_place parent, int32_t quarter) {
    return (karst_tile_place){parent.kind, parent.level - 1, 2 * parent.x + quarter % 2, 2 * parent.z + quarter / 2};
}

static inline karst_tile_place parent_place(karst_tile_place child) {
    return (karst_tile_place){child.kind, child.level + 1, child.x / 2, child.z / 2};
}

/** Which of its parent's children it is. */
static inline int32_t quarter_of(karst_tile_place place) {
    return place.z % 2 * 2 + place.x % 2;
}

static inline uint64_t tile_key(karst_tile_place place) {
    return (((uint64_t)place.kind * 256 + (uint64_t)place.level) * (1 << 24) + (uint64_t)place.z) * (1 << 24) +
           (uint64_t)place.x;
}

static inline karst_tile_place place_of_tile(const karst_world_tile *tile) {
    return (karst_tile_place){tile->kind, tile->page.level, tile->page.x, tile->page.z};
}

static inline karst_world_tile tile_at_place(karst_tile_place place, uint64_t id) {
    return (karst_world_tile){.page = {.level = place.level, .x = place.x, .z = place.z},
                              .kind = place.kind,
                              .link = {.id = id},
                              .census = {.cave_heights = {INFINITY, -INFINITY}}};
}

/** The cells or texels of level 0 that it covers; empty for a place beyond the terrain. */
static inline karst_region place_region(const karst_terrain_info *info, karst_tile_place place) {
    const int32_t span = page_span(place.level);
    return region_intersect(grid_of_kind(info, place.kind), (karst_region){place.x * span, place.z * span, span, span});
}

/** The cells of level 0 under one square of a tile; empty beyond the terrain. */
static inline karst_region square_region(const karst_terrain_info *info, const karst_page *page, int32_t square) {
    const int32_t span = 1 << (SQUARE_SHIFT + page->level);
    return region_intersect(grid_of_kind(info, TILE_OF_HEIGHTS),
                            (karst_region){(page->x * SQUARES_A_SIDE + square % SQUARES_A_SIDE) * span,
                                           (page->z * SQUARES_A_SIDE + square / SQUARES_A_SIDE) * span, span, span});
}

const char *karst_tile_folder(karst_tile_kind kind);
void karst_tile_name(karst_tile_place place, uint64_t id, char name[TILE_NAME_SIZE]);

/** The other way. False for anything but the proper name of a tile. */
bool karst_tile_parse_name(const char *name, karst_tile_place *place, uint64_t *id);

void karst_put_link(karst_writer *writer, karst_tile_link link);
karst_tile_link karst_take_link(karst_reader *reader);

/** Returns the bytes, and sets the tile's link to match. NULL when memory runs out. `layout` needs no tiles. */
uint8_t *karst_tile_encode(karst_world_tile *tile, const karst_weights *layout, const karst_host *host);

/** Checks that the bytes are whole, and are those of this place and id. It sets the rest of the tile's link. */
karst_status karst_tile_verify(karst_world_tile *tile, const void *bytes, size_t size, karst_error *error);

/** The same, and then fills the tile, trusting nothing. Empty it even when this fails. */
karst_status karst_tile_decode(karst_world_tile *tile, const karst_terrain_info *info, const karst_weights *layout,
                               const void *bytes, size_t size, const karst_host *host, karst_error *error);

/** Bytes that karst_tile_empty() would release. */
size_t karst_world_tile_memory(const karst_world_tile *tile, const karst_weights *layout);

/** Releases `unpainted` and `erosion_maps`. */
void karst_tile_drop_extras(karst_world_tile *tile, const karst_host *host);

/** Releases all its ground. */
void karst_tile_empty(karst_world_tile *tile, const karst_host *host);

#endif
