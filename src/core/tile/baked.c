#include "core/tile/baked.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/map.h"
#include "core/base/threads.h"
#include "core/tile/format/squares.h"

#include <stdio.h>

/** An edit at a corner reads four tiles of heights and four of weights. Links take little room. */
enum { KEPT_TILES = 8, KEPT_LINKS = 512, LONGEST_PATH = 4096, REASON_SIZE = 120 };

typedef enum entry_state { ENTRY_IDLE, ENTRY_WANTED, ENTRY_REQUESTED, ENTRY_FAILED } entry_state;

typedef struct cache_entry {
    karst_tile_place place;
    karst_tile_link link, children[4];
    bool has_children;
    karst_world_tile *tile; /**< NULL when only its links are known. */
    entry_state state;
    uint32_t ticket;
    uint64_t last_use;
    char reason[REASON_SIZE];
} cache_entry;

struct karst_baked_tiles {
    const karst_host *host;
    const karst_terrain_info *info;
    const karst_weights *layout;
    karst_baked_files files;
    karst_tile_link roots[TILE_KIND_COUNT];
    const uint8_t *root_bytes[TILE_KIND_COUNT]; /**< In the index, while the world is being opened. */

    monitor lock; /**< Guards the fields below. */
    karst_map entries;
    size_t tile_count, tile_bytes;
    uint64_t use_count;
    uint32_t last_ticket;
};

karst_baked_tiles *karst_baked_open(const karst_world_index *index, karst_baked_files files,
                                    const karst_terrain_info *info, const karst_weights *layout,
                                    const karst_host *host) {
    karst_baked_tiles *baked = karst_allocate(host, 1, sizeof *baked);
    if (!baked) {
        return NULL;
    }
    *baked = (karst_baked_tiles){.host = host, .info = info, .layout = layout, .files = files};
    monitor_init(&baked->lock);
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        baked->roots[kind] = index->roots[kind];
        baked->root_bytes[kind] = index->root_bytes[kind];
    }
    return baked;
}

void karst_baked_forget_index(karst_baked_tiles *baked) {
    baked->root_bytes[TILE_OF_HEIGHTS] = baked->root_bytes[TILE_OF_WEIGHTS] = NULL;
}

static void release_tile(const karst_baked_tiles *baked, karst_world_tile *tile) {
    if (tile) {
        karst_tile_empty(tile, baked->host);
        karst_release(baked->host, tile);
    }
}

/** Replaces an entry's tile, either of which may be NULL. */
static void set_tile(karst_baked_tiles *baked, cache_entry *entry, karst_world_tile *tile) {
    if (entry->tile) {
        baked->tile_count--;
        baked->tile_bytes -= karst_world_tile_memory(entry->tile, baked->layout);
        release_tile(baked, entry->tile);
    }
    entry->tile = tile;
    if (tile) {
        baked->tile_count++;
        baked->tile_bytes += karst_world_tile_memory(tile, baked->layout);
        memcpy(entry->children, tile->children, sizeof entry->children);
        entry->has_children = true;
    }
}

void karst_baked_close(karst_baked_tiles *baked) {
    if (!baked) {
        return;
    }
    KARST_EACH_ENTRY(slot, &baked->entries) {
        set_tile(baked, slot->value, NULL);
        karst_release(baked->host, slot->value);
    }
    karst_map_release(&baked->entries, baked->host);
    monitor_destroy(&baked->lock);
    karst_release(baked->host, baked);
}

size_t karst_baked_memory(karst_baked_tiles *baked) {
    monitor_enter(&baked->lock);
    const size_t cached = baked->tile_bytes + baked->entries.count * sizeof(cache_entry) + map_memory(&baked->entries);
    monitor_leave(&baked->lock);
    return sizeof *baked + cached;
}

bool karst_baked_has_weights(const karst_baked_tiles *baked) {
    return baked->roots[TILE_OF_WEIGHTS].size > 0;
}

static bool is_root(const karst_baked_tiles *baked, karst_tile_place place) {
    return place.level == root_place(baked->info, place.kind).level;
}

static void write_path(const karst_baked_tiles *baked, karst_tile_place place, uint64_t id, char path[LONGEST_PATH]) {
    char name[TILE_NAME_SIZE];
    karst_tile_name(place, id, name);
    snprintf(path, LONGEST_PATH, "%s%s", baked->files.folder, name);
}

karst_status karst_baked_load(const karst_baked_tiles *baked, karst_world_tile *tile, karst_error *error) {
    if (is_root(baked, place_of_tile(tile)) && baked->root_bytes[tile->kind]) {
        tile->link = baked->roots[tile->kind];
        return karst_tile_decode(tile, baked->info, baked->layout, baked->root_bytes[tile->kind], tile->link.size,
                                 baked->host, error);
    }
    char path[LONGEST_PATH];
    write_path(baked, place_of_tile(tile), tile->link.id, path);
    const size_t size = tile->link.size;
    void *bytes = karst_allocate(baked->host, size, 1);
    karst_error_set(error, KARST_IO_FAILED, KARST_CODE_WORLD_TILE, "cannot read it");
    karst_status status =
        bytes ? baked->files.read(baked->files.user, baked->host, path, bytes, size, error) : KARST_FAIL_MEMORY(error);
    if (status == KARST_OK) {
        status = karst_tile_decode(tile, baked->info, baked->layout, bytes, size, baked->host, error);
    }
    karst_release(baked->host, bytes);
    return status;
}

/** NULL when memory runs out. */
static cache_entry *find_entry(karst_baked_tiles *baked, karst_tile_place place) {
    cache_entry *entry = karst_map_get(&baked->entries, tile_key(place));
    if (!entry && karst_map_reserve(&baked->entries, baked->host, 1)) {
        entry = karst_allocate(baked->host, 1, sizeof *entry);
        if (entry) {
            *entry = (cache_entry){.place = place};
            karst_map_put(&baked->entries, tile_key(place), entry);
        }
    }
    if (entry) {
        entry->last_use = ++baked->use_count;
    }
    return entry;
}

static cache_entry *oldest_entry(const karst_baked_tiles *baked, bool with_tile) {
    cache_entry *oldest = NULL;
    KARST_EACH_ENTRY(slot, &baked->entries) {
        cache_entry *entry = slot->value;
        const bool is_eligible = with_tile ? entry->tile != NULL : entry->state != ENTRY_REQUESTED;
        oldest = is_eligible && (!oldest || entry->last_use < oldest->last_use) ? entry : oldest;
    }
    return oldest;
}

static void trim(karst_baked_tiles *baked) {
    while (baked->tile_count > KEPT_TILES) {
        set_tile(baked, oldest_entry(baked, true), NULL);
    }
    for (cache_entry *entry; baked->entries.count > KEPT_LINKS && (entry = oldest_entry(baked, false));) {
        set_tile(baked, entry, NULL);
        karst_release(baked->host, karst_map_remove(&baked->entries, tile_key(entry->place)));
    }
}

void karst_baked_trim(karst_baked_tiles *baked, bool failures) {
    monitor_enter(&baked->lock);
    trim(baked);
    for (karst_map_entry *slot = NULL; failures && (slot = karst_map_next(&baked->entries, slot));) {
        cache_entry *entry = slot->value;
        entry->state = entry->state == ENTRY_FAILED ? ENTRY_IDLE : entry->state;
    }
    monitor_leave(&baked->lock);
}

static karst_status refuse(const karst_baked_tiles *baked, karst_tile_place place, uint64_t id, const char *reason,
                           karst_error *error) {
    char path[LONGEST_PATH];
    write_path(baked, place, id, path);
    return KARST_FAIL_IN_FILE(error, path, 0, KARST_IO_FAILED, KARST_CODE_WORLD_TILE, "%s", reason);
}

/** Decodes `bytes`, or with none, reads the tile's file. It needs no lock. */
static karst_status make_tile(const karst_baked_tiles *baked, karst_tile_place place, karst_tile_link link,
                              const void *bytes, size_t size, karst_world_tile **made, karst_error *error) {
    karst_world_tile *tile = karst_allocate(baked->host, 1, sizeof *tile);
    karst_status status = tile ? KARST_OK : KARST_FAIL_MEMORY(error);
    if (tile) {
        *tile = tile_at_place(place, link.id);
        tile->link = link;
        status = bytes ? karst_tile_decode(tile, baked->info, baked->layout, bytes, size, baked->host, error)
                       : karst_baked_load(baked, tile, error);
    }
    // Caves are meshed anew from their brushes.
    for (int32_t i = 0; status == KARST_OK && tile->page.tile && i < TILE_SQUARES; i++) {
        karst_stack_release(karst_tile_swap_stack(tile->page.tile, i % SQUARES_A_SIDE, i / SQUARES_A_SIDE, NULL),
                            baked->host);
    }
    *made = status == KARST_OK ? tile : NULL;
    release_tile(baked, status == KARST_OK ? NULL : tile);
    return status;
}

/** Called with the lock, which it lets go of while it reads. The entry is good for as long as the lock is then held. */
static karst_status get_entry(karst_baked_tiles *baked, karst_tile_place place, bool needs_tile, cache_entry **found,
                              karst_error *error) {
    cache_entry *entry = *found = find_entry(baked, place);
    if (!entry) {
        return KARST_FAIL_MEMORY(error);
    }
    if (needs_tile ? entry->tile != NULL : entry->has_children) {
        return KARST_OK;
    }
    karst_tile_link link = baked->roots[place.kind];
    if (!is_root(baked, place)) {
        cache_entry *parent;
        KARST_TRY(get_entry(baked, parent_place(place), false, &parent, error));
        link = parent->children[quarter_of(place)];
    }
    if (!baked->files.read) {
        entry->link = link;
        entry->state = entry->state == ENTRY_IDLE ? ENTRY_WANTED : entry->state;
        return entry->state == ENTRY_FAILED ? refuse(baked, place, link.id, entry->reason, error)
                                            : KARST_FAIL(error, KARST_PENDING, KARST_CODE_WORLD_PENDING,
                                                         "the ground under these edits has yet to be given; answer the "
                                                         "world's requests, and commit again");
    }
    karst_world_tile *tile;
    karst_error failure;
    monitor_leave(&baked->lock);
    const karst_status status = make_tile(baked, place, link, NULL, 0, &tile, &failure);
    monitor_enter(&baked->lock);
    if (!tile) {
        return status == KARST_OUT_OF_MEMORY ? KARST_FAIL_MEMORY(error)
                                             : refuse(baked, place, link.id, failure.message, error);
    }
    if (baked->files.read) {
        trim(baked);
    }
    entry = *found = find_entry(baked, place);
    if (!entry) {
        release_tile(baked, tile);
        return KARST_FAIL_MEMORY(error);
    }
    set_tile(baked, entry, tile);
    return KARST_OK;
}

static void copy_part(const karst_baked_tiles *baked, karst_channel channel, const karst_world_tile *tile,
                      karst_region part, karst_region region, void *values) {
    const karst_page *page = &tile->page;
    if (channel == CHANNEL_HEIGHTS) {
        karst_region stored = tile_stored(page->x, page->z);
        stored.width = TILE_PITCH;
        region_copy(values, region, page->tile->samples, stored, part, sizeof(float));
    } else if (channel == CHANNEL_PAINT) {
        region_copy(values, region, tile->unpainted ? tile->unpainted : page->texels, tile_cells(page->x, page->z),
                    part, baked->layout->texel_bytes);
    }
    for (int32_t z = part.z; channel == CHANNEL_HOLES && z < part.z + part.depth; z++) {
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            ((uint8_t *)values)[region_index(region, x, z)] = tile_is_hole(page->tile, x, z);
        }
    }
}

karst_status karst_baked_read(karst_baked_tiles *baked, karst_channel channel, karst_tile_place near,
                              karst_region region, void *values, karst_error *error) {
    near.kind = channel == CHANNEL_PAINT ? TILE_OF_WEIGHTS : TILE_OF_HEIGHTS;
    // A tile's own apron spares its neighbours. That of a coarse tile only repeats its edge, and nothing reads it.
    const bool is_within = channel == CHANNEL_HEIGHTS && region_holds(tile_stored(near.x, near.z), region);
    const karst_region tiles = tiles_of_level(baked->info, near.kind, near.level);
    karst_status status = KARST_OK;
    monitor_enter(&baked->lock);
    for (size_t i = 0; i < (is_within ? 1 : region_part_count(region, TILE_SHIFT)); i++) {
        const karst_region part = is_within ? region : region_part(region, TILE_SHIFT, i);
        const karst_tile_place place = {near.kind, near.level,
                                        min_int(is_within ? near.x : part.x >> TILE_SHIFT, tiles.width - 1),
                                        min_int(is_within ? near.z : part.z >> TILE_SHIFT, tiles.depth - 1)};
        cache_entry *entry;
        const karst_status found = get_entry(baked, place, true, &entry, error);
        if (found == KARST_OK) {
            copy_part(baked, channel, entry->tile, part, region, values);
        }
        // All that is missing is asked for at once.
        status = found == KARST_OK ? status : found;
        if (status != KARST_OK && status != KARST_PENDING) {
            break;
        }
    }
    monitor_leave(&baked->lock);
    return status;
}

karst_status karst_baked_read_maps(karst_baked_tiles *baked, karst_tile_place tile, karst_region samples, uint8_t *maps,
                                   karst_error *error) {
    const karst_region corners = {tile.x * TILE_CELLS, tile.z * TILE_CELLS, TILE_CELLS + 1, TILE_CELLS + 1};
    tile.kind = TILE_OF_WEIGHTS;
    memset(maps, 0, 2 * region_area(samples));
    cache_entry *entry;
    monitor_enter(&baked->lock);
    const karst_status status = get_entry(baked, tile, true, &entry, error);
    for (size_t i = 0; status == KARST_OK && entry->tile->erosion_maps && i < 2; i++) {
        region_copy(maps + i * region_area(samples), samples, entry->tile->erosion_maps + i * region_area(corners),
                    corners, samples, 1);
    }
    monitor_leave(&baked->lock);
    return status;
}

karst_status karst_baked_describe(karst_baked_tiles *baked, karst_world_tile *tile, karst_error *error) {
    if (baked->roots[tile->kind].size == 0) {
        return KARST_OK;
    }
    cache_entry *entry;
    monitor_enter(&baked->lock);
    const karst_status status = get_entry(baked, place_of_tile(tile), true, &entry, error);
    if (status == KARST_OK) {
        const karst_world_tile *file = entry->tile;
        memcpy(tile->children, file->children, sizeof tile->children);
        tile->census = file->census;
        if (tile->page.tile && tile->page.level > 0) {
            karst_range ranges[TILE_SQUARES];
            karst_squares_read(file->page.tile, ranges);
            karst_squares_widen(baked->info, &tile->page, ranges);
            memcpy(tile->errors, file->errors, sizeof tile->errors);
            memcpy(tile->marks, file->marks, sizeof tile->marks);
        }
    }
    monitor_leave(&baked->lock);
    return status;
}

void karst_baked_remember(karst_baked_tiles *baked, const karst_world_tile *tile) {
    monitor_enter(&baked->lock);
    cache_entry *entry = !baked->files.read && tile->page.level > 0 ? find_entry(baked, place_of_tile(tile)) : NULL;
    if (entry) {
        memcpy(entry->children, tile->children, sizeof entry->children);
        entry->has_children = true;
    }
    monitor_leave(&baked->lock);
}

bool karst_baked_next_request(karst_baked_tiles *baked, karst_tile_request *request) {
    bool found = false;
    monitor_enter(&baked->lock);
    for (karst_map_entry *slot = NULL; !found && (slot = karst_map_next(&baked->entries, slot));) {
        cache_entry *entry = slot->value;
        found = entry->state == ENTRY_WANTED;
        if (found) {
            entry->state = ENTRY_REQUESTED;
            entry->ticket = BAKED_TICKET | ++baked->last_ticket;
            *request = (karst_tile_request){.ticket = entry->ticket, .size = entry->link.size};
            karst_tile_name(entry->place, entry->link.id, request->name);
        }
    }
    monitor_leave(&baked->lock);
    return found;
}

void karst_baked_answer(karst_baked_tiles *baked, uint32_t ticket, const void *bytes, size_t size, const char *reason) {
    monitor_enter(&baked->lock);
    KARST_EACH_ENTRY(slot, &baked->entries) {
        cache_entry *entry = slot->value;
        if (entry->state == ENTRY_REQUESTED && entry->ticket == ticket) {
            karst_world_tile *tile = NULL;
            karst_error failure;
            const karst_status status =
                bytes ? make_tile(baked, entry->place, entry->link, bytes, size, &tile, &failure) : KARST_IO_FAILED;
            set_tile(baked, entry, tile);
            entry->state = status == KARST_OK || status == KARST_OUT_OF_MEMORY ? ENTRY_IDLE : ENTRY_FAILED;
            if (entry->state == ENTRY_FAILED) {
                snprintf(entry->reason, REASON_SIZE, "%.*s", REASON_SIZE - 1, bytes ? failure.message : reason);
            }
        }
    }
    monitor_leave(&baked->lock);
}
