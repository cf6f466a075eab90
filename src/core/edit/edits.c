#include "core/edit/edits.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/edit/block_bytes.h"

#include <stdlib.h>

/** A range with more rows than this is asked of the store in one call, and the keys beside it are left out here. */
enum { MOST_ROW_LISTINGS = 64 };

bool karst_edits_make_original(karst_edits *edits) {
    for (size_t i = 0; i < edits->brushes.count; i++) {
        edits->brushes.by_id[i]->is_original = true;
    }
    KARST_EACH_ENTRY(entry, &edits->unsaved_blocks) {
        ((karst_edit_block *)entry->value)->is_original = true;
    }
    edits->original_blocks = edits->unsaved_blocks;
    edits->original_block_bytes = edits->unsaved_block_bytes;
    edits->original_brush_count = edits->highest_id;
    edits->original_hash = edits->hash;
    edits->unsaved_blocks = (karst_map){0};
    edits->unsaved_block_bytes = 0;
    edits->hash = 0;
    karst_map_release(&edits->unsaved_brushes, edits->host);
    return karst_brush_set_make(&edits->original_brushes, &edits->brushes, NULL, 0, edits->host);
}

void karst_edits_forget_unsaved(karst_edits *edits) {
    karst_block_map_release(&edits->unsaved_blocks, edits->host);
    karst_block_map_release(&edits->unsaved_values, edits->host);
    karst_map_release(&edits->unsaved_brushes, edits->host);
    edits->unsaved_block_bytes = 0;
}

void karst_edits_release(karst_edits *edits) {
    karst_brush_set_release(&edits->brushes, &edits->context);
    karst_brush_set_release(&edits->original_brushes, &edits->context);
    karst_water_release(edits->water, edits->host);
    karst_water_release(edits->original_water, edits->host);
    karst_block_map_release(&edits->original_blocks, edits->host);
    karst_edits_forget_unsaved(edits);
    karst_instance_index_release(&edits->instances, edits->host);
    if (edits->store.close) {
        edits->store.close(edits->store.user);
    }
}

size_t karst_edits_memory(const karst_edits *edits) {
    return sizeof *edits + water_memory(edits->water, NULL) + water_memory(edits->original_water, edits->water) +
           edits->brush_bytes + brush_set_memory(&edits->brushes) + brush_set_memory(&edits->original_brushes) +
           edits->original_block_bytes + edits->unsaved_block_bytes + map_memory(&edits->original_blocks) +
           map_memory(&edits->unsaved_blocks) + map_memory(&edits->unsaved_brushes) +
           instance_index_memory(&edits->instances);
}

bool karst_key_list_append(void *user, uint64_t key) {
    karst_key_list *list = user;
    if (!karst_reserve(list->host, &list->keys, &list->capacity, list->count + 1, sizeof key)) {
        list->lacks_memory = true;
        return false;
    }
    list->keys[list->count++] = key;
    return true;
}

void karst_key_list_sort(karst_key_list *list) {
    if (list->count < 2) {
        return;
    }
    qsort(list->keys, list->count, sizeof *list->keys, compare_u64);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++) {
        list->keys[kept] = list->keys[i];
        kept += list->keys[i] != list->keys[kept - 1];
    }
    list->count = kept;
}

static bool range_holds(karst_block_range range, uint64_t key) {
    const karst_block_place place = place_of_key(key);
    return place.kind == range.kind && place.tier == range.tier && regions_meet(place_items(place), range.items);
}

static uint64_t key_in(karst_block_range range, int32_t x, int32_t z) {
    return key_of_place((karst_block_place){range.kind, range.tier, x, z});
}

bool karst_list_map_keys(const karst_map *blocks, karst_block_range range, karst_key_list *list) {
    const karst_region places = range_blocks(range);
    bool done = true;
    if (region_area(places) > blocks->capacity) {
        KARST_EACH_ENTRY(entry, blocks) {
            done = done && (!range_holds(range, entry->key) || karst_key_list_append(list, entry->key));
        }
        return done;
    }
    for (int32_t z = places.z; z < places.z + places.depth; z++) {
        for (int32_t x = places.x; done && x < places.x + places.width; x++) {
            done = !karst_map_get(blocks, key_in(range, x, z)) || karst_key_list_append(list, key_in(range, x, z));
        }
    }
    return done;
}

typedef struct store_listing {
    karst_block_range range;
    karst_key_list *list;
    bool is_whole;
} store_listing;

static bool offer_key(void *user, uint64_t key) {
    store_listing *listing = user;
    listing->is_whole &= !range_holds(listing->range, key) || karst_key_list_append(listing->list, key);
    return listing->is_whole;
}

karst_status karst_edits_list(const karst_edits *edits, karst_block_range range, bool all, karst_key_list *list,
                              karst_error *error) {
    const karst_region places = range_blocks(range);
    store_listing listing = {range, list, karst_list_map_keys(&edits->unsaved_blocks, range, list)};
    listing.is_whole &= !all || karst_list_map_keys(&edits->original_blocks, range, list);
    const int32_t rows = places.depth > MOST_ROW_LISTINGS ? places.depth : 1;
    for (int32_t z = places.z; edits_read_store(edits) && z < places.z + places.depth; z += rows) {
        KARST_TRY(edits->store.list(edits->store.user, key_in(range, places.x, z),
                                    key_in(range, places.x + places.width - 1, z + rows - 1), offer_key, &listing,
                                    error));
    }
    return listing.is_whole ? KARST_OK : KARST_FAIL_MEMORY(error);
}

karst_status karst_edits_find(const karst_edits *edits, uint64_t key, karst_found_block *found, karst_error *error) {
    *found = (karst_found_block){karst_map_get(&edits->unsaved_blocks, key), NULL};
    if (place_of_key(key).kind == BLOCK_INSTANCES) {
        found->block = karst_instance_index_find(&edits->instances, key);
        return KARST_OK;
    }
    if (found->block) {
        return KARST_OK;
    }
    found->block = karst_map_get(&edits->original_blocks, key);
    void *bytes = NULL;
    size_t size = 0;
    if (edits_read_store(edits)) {
        KARST_TRY(edits->store.read(edits->store.user, key, edits->host, &bytes, &size, error));
    }
    if (!bytes) {
        return KARST_OK;
    }
    karst_block_reader reader;
    karst_block_reader_start(&reader, edits->grid, edits->host);
    reader.bytes = (karst_reader){.next = bytes, .end = (const uint8_t *)bytes + size, .version = BLOCK_FORMAT_VERSION};
    const bool has_memory = karst_take_block(&reader, &edits->original_blocks, &found->loaded);
    const bool is_sound = found->loaded && found->loaded->key == key && reader.bytes.next == reader.bytes.end;
    karst_release(edits->host, bytes);
    if (is_sound) {
        found->block = found->loaded;
        return KARST_OK;
    }
    karst_block_release(found->loaded, edits->host);
    found->loaded = NULL;
    if (!has_memory) {
        return KARST_FAIL_MEMORY(error);
    }
    return KARST_FAIL_IN_FILE(error, edits->store.name ? edits->store.name : "", 0, KARST_INVALID, KARST_CODE_SAVE,
                              "a record of the saved game is damaged; restore a backup");
}
