/** The nodes of lod.h in a baked world. They come and go with its tiles, and have the errors that baking measured. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "render/ground/lod.h"

#include <string.h>

_Static_assert(TILE_NODES_SIDE *PATCH_CELLS == KARST_WORLD_TILE_SIZE, "nodes are held by the tile");

/** Where a tile is in its level's list, or would be. */
static size_t rank_of(const struct karst_lod_level *level, int32_t x, int32_t z) {
    size_t first = 0;
    for (size_t end = level->tile_count; first < end;) {
        const size_t middle = (first + end) / 2;
        const karst_node_tile *tile = level->tiles[middle];
        if (tile->z < z || (tile->z == z && tile->x < x)) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

static karst_node_tile *find_tile(const struct karst_lod_level *level, int32_t x, int32_t z) {
    const size_t rank = rank_of(level, x, z);
    karst_node_tile *tile = rank < level->tile_count ? level->tiles[rank] : NULL;
    return tile && tile->x == x && tile->z == z ? tile : NULL;
}

karst_tile_node *karst_lod_tile_node(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    karst_node_tile *tile = find_tile(&lod->levels[level], x >> TILE_NODES_SHIFT, z >> TILE_NODES_SHIFT);
    return tile ? &tile->nodes[z % TILE_NODES_SIDE][x % TILE_NODES_SIDE] : NULL;
}

static karst_region cells_of(int32_t level, int32_t x, int32_t z) {
    const int32_t side = PATCH_CELLS << level;
    return (karst_region){x * side, z * side, side, side};
}

static karst_region nodes_of(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    return region_intersect((karst_region){x * TILE_NODES_SIDE, z * TILE_NODES_SIDE, TILE_NODES_SIDE, TILE_NODES_SIDE},
                            all_nodes(lod, level));
}

static bool holds_level(const karst_lod *lod, karst_region cells, int32_t level) {
    return karst_world_survey_over(lod->world, (karst_region){cells.x, cells.z, 1, 1}, level).level <= level;
}

static bool is_in_memory(const karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    const karst_region nodes = nodes_of(lod, level, x, z);
    return !region_is_empty(nodes) && holds_level(lod, cells_of(level, nodes.x, nodes.z), level);
}

static void drop_absent_tiles(karst_lod *lod, int32_t level) {
    struct karst_lod_level *list = &lod->levels[level];
    size_t kept = 0;
    for (size_t i = 0; i < list->tile_count; i++) {
        if (is_in_memory(lod, level, list->tiles[i]->x, list->tiles[i]->z)) {
            list->tiles[kept++] = list->tiles[i];
        } else {
            karst_release(lod->host, list->tiles[i]);
        }
    }
    list->tile_count = kept;
}

static karst_lod_node survey_node(const karst_lod *lod, int32_t level, karst_region cells) {
    const karst_world_survey survey = karst_world_survey_over(lod->world, cells, level);
    // A level above the world's coarsest has no measured error.
    const double error = survey.error + (survey.level < level ? survey.heights.high - survey.heights.low : 0);
    return (karst_lod_node){.errors = {(float)error},
                            .low = (float)survey.heights.low,
                            .high = (float)survey.heights.high,
                            .pinned =
                                level == 1 && karst_world_survey_over(lod->world, region_grow(cells, 1), 1).has_caves};
}

static bool add_tile(karst_lod *lod, int32_t level, int32_t x, int32_t z) {
    struct karst_lod_level *list = &lod->levels[level];
    if (!karst_reserve(lod->host, (void *)&list->tiles, &list->tile_capacity, list->tile_count + 1,
                       sizeof(karst_node_tile *))) {
        return false;
    }
    karst_node_tile *tile = karst_allocate_zeroed(lod->host, 1, sizeof *tile);
    if (!tile) {
        return false;
    }
    tile->x = x;
    tile->z = z;
    const karst_region nodes = nodes_of(lod, level, x, z);
    for (int32_t row = 0; row < nodes.depth; row++) {
        for (int32_t column = 0; column < nodes.width; column++) {
            tile->nodes[row][column] =
                (karst_tile_node){.node = survey_node(lod, level, cells_of(level, nodes.x + column, nodes.z + row)),
                                  .chosen_at = lod->clock};
        }
    }
    const size_t rank = rank_of(list, x, z);
    memmove((void *)(list->tiles + rank + 1), (const void *)(list->tiles + rank),
            (list->tile_count++ - rank) * sizeof(karst_node_tile *));
    list->tiles[rank] = tile;
    return true;
}

/** This tile and those beneath it, over some cells and down to a level. */
static bool add_new_tiles(karst_lod *lod, karst_region changed, int32_t finest, int32_t level, int32_t x, int32_t z) {
    if (level < finest || region_is_empty(region_intersect(changed, cells_of(level + TILE_NODES_SHIFT, x, z))) ||
        !is_in_memory(lod, level, x, z)) {
        return true;
    }
    bool done = find_tile(&lod->levels[level], x, z) || add_tile(lod, level, x, z);
    for (int32_t child = 0; child < 4 && done; child++) {
        done = add_new_tiles(lod, changed, finest, level - 1, 2 * x + child % 2, 2 * z + child / 2);
    }
    return done;
}

static void enclose_changed(const karst_lod *lod, int32_t level, karst_region changed) {
    const struct karst_lod_level *list = &lod->levels[level];
    const karst_region around = region_grow(region_coarsen(changed, PATCH_SHIFT + level), 1);
    for (size_t i = 0; i < list->tile_count; i++) {
        karst_node_tile *tile = list->tiles[i];
        const karst_region nodes = region_intersect(around, nodes_of(lod, level, tile->x, tile->z));
        for (int32_t z = nodes.z; z < nodes.z + nodes.depth; z++) {
            for (int32_t x = nodes.x; x < nodes.x + nodes.width; x++) {
                tile->nodes[z % TILE_NODES_SIDE][x % TILE_NODES_SIDE].has_finer =
                    holds_level(lod, cells_of(level, x, z), level - 1);
                karst_lod_enclose(lod, level, x, z);
            }
        }
    }
}

karst_status karst_lod_follow_tiles(karst_lod *lod, karst_region changed_samples, int32_t level, karst_error *error) {
    if (region_is_empty(changed_samples)) {
        return KARST_OK;
    }
    const karst_region cells = {changed_samples.x, changed_samples.z, changed_samples.width - 1,
                                changed_samples.depth - 1};
    const int32_t finest = max_int(level, 1);
    for (level = finest; level <= lod->top; level++) {
        drop_absent_tiles(lod, level);
    }
    if (!add_new_tiles(lod, cells, finest, lod->top, 0, 0)) {
        return KARST_FAIL_MEMORY(error);
    }
    for (level = finest; level <= lod->top; level++) {
        enclose_changed(lod, level, cells);
    }
    return KARST_OK;
}
