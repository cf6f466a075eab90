/** A draft's life, and the finding of its blocks. */
#include "core/edit/draft.h"

#include "core/base/error.h"
#include "core/base/host.h"

/** Two dirty regions are joined when that adds no more than this many points, or this many layers, to them. */
enum { JOINING_SLACK = 256, JOINING_LAYERS = 16, JOINING_REACH = 4 };

bool karst_dirty_list_add(karst_dirty_list *list, const karst_host *host, karst_dirty_region dirty) {
    if (region_is_empty(dirty.region)) {
        return true;
    }
    for (size_t i = list->count; i-- > 0 && list->count - i <= JOINING_REACH;) {
        karst_dirty_region *other = &list->items[i];
        const karst_region both = region_union(other->region, dirty.region);
        if (other->what == dirty.what && other->tier == dirty.tier && dirty.low - JOINING_LAYERS <= other->high &&
            other->low - JOINING_LAYERS <= dirty.high &&
            region_area(both) <= region_area(other->region) + region_area(dirty.region) + JOINING_SLACK) {
            *other = (karst_dirty_region){dirty.what, both, dirty.tier, min_int(other->low, dirty.low),
                                          max_int(other->high, dirty.high)};
            return true;
        }
    }
    if (!karst_reserve(host, &list->items, &list->capacity, list->count + 1, sizeof dirty)) {
        return false;
    }
    list->items[list->count++] = dirty;
    return true;
}

karst_status karst_draft_add_dirty(karst_draft *draft, karst_dirty_region dirty, karst_error *error) {
    return karst_dirty_list_add(&draft->dirty, draft->edits->host, dirty) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

void karst_draft_release(karst_draft *draft) {
    const karst_host *host = draft->edits->host;
    karst_block_map_release(&draft->blocks, host);
    karst_block_map_release(&draft->loaded, host);
    karst_brush_set_release(&draft->brushes, &draft->edits->context);
    karst_water_release(draft->water, host);
    karst_release(host, draft->brush_ids.keys);
    karst_release(host, draft->dirty.items);
}

bool karst_draft_reserve(karst_draft *draft) {
    karst_edits *edits = draft->edits;
    return karst_map_reserve(&edits->unsaved_blocks, edits->host, draft->blocks.count) &&
           karst_instance_index_reserve(&edits->instances, &draft->blocks, edits->host) &&
           karst_map_reserve(&edits->unsaved_brushes, edits->host, edits->store.read ? draft->brush_ids.count : 0);
}

static size_t block_memory(const karst_edit_block *block) {
    return block ? sizeof *block + block->size : 0;
}

void karst_draft_adopt(karst_draft *draft) {
    karst_edits *edits = draft->edits;
    karst_instance_index_adopt(&edits->instances, &draft->blocks, edits->host);
    KARST_EACH_ENTRY(entry, &draft->blocks) {
        // A block that is back to the original need not be kept, unless it must hide the store's.
        karst_edit_block *block = entry->value;
        const bool is_needed = edits_read_store(edits) ||
                               !karst_blocks_are_equal(block, karst_map_get(&edits->original_blocks, block->key));
        karst_edit_block *old = is_needed ? karst_map_put(&edits->unsaved_blocks, block->key, block)
                                          : karst_map_remove(&edits->unsaved_blocks, block->key);
        block->references += is_needed;
        edits->unsaved_block_bytes += (is_needed ? block_memory(block) : 0) - block_memory(old);
        karst_block_release(old, edits->host);
    }
    for (size_t i = 0; edits->store.read && i < draft->brush_ids.count; i++) {
        karst_map_put(&edits->unsaved_brushes, draft->brush_ids.keys[i], edits);
    }
    if (draft->has_own_brushes) {
        karst_brush_set_release(&edits->brushes, &edits->context);
        edits->brushes = draft->brushes;
        draft->brushes = (karst_brush_set){0};
        draft->has_own_brushes = false;
    }
    if (draft->water) {
        karst_water_release(edits->water, edits->host);
        edits->water = water_retain(draft->water);
    }
    edits->hash += draft->hash;
}

karst_status karst_draft_list(const karst_draft *draft, karst_block_range range, bool all, karst_key_list *list,
                              karst_error *error) {
    KARST_TRY(karst_edits_list(draft->edits, range, all, list, error));
    if (!karst_list_map_keys(&draft->blocks, range, list)) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_key_list_sort(list);
    return KARST_OK;
}

karst_status karst_draft_peek(const karst_draft *draft, uint64_t key, karst_found_block *found, karst_error *error) {
    *found = (karst_found_block){karst_map_get(&draft->blocks, key), NULL};
    return found->block ? KARST_OK : karst_edits_find(draft->edits, key, found, error);
}

karst_status karst_draft_find(karst_draft *draft, uint64_t key, karst_edit_block **block, karst_error *error) {
    *block = karst_map_get(&draft->blocks, key);
    *block = *block ? *block : karst_map_get(&draft->loaded, key);
    if (*block) {
        return KARST_OK;
    }
    if (edits_read_store(draft->edits) && !karst_map_reserve(&draft->loaded, draft->edits->host, 1)) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_found_block found;
    KARST_TRY(karst_edits_find(draft->edits, key, &found, error));
    if (found.loaded) {
        karst_map_put(&draft->loaded, key, found.loaded);
    }
    *block = found.block;
    return KARST_OK;
}

static karst_status collect_keys(karst_draft *draft, const karst_key_list *keys, karst_block_list *list,
                                 karst_error *error) {
    if (!karst_reserve(keys->host, (void *)&list->items, &list->capacity, keys->count, sizeof(void *))) {
        return KARST_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < keys->count; i++) {
        karst_edit_block *block;
        KARST_TRY(karst_draft_find(draft, keys->keys[i], &block, error));
        list->is_edited |= block && !block->is_original;
        if (block_data(block)) {
            block->references++;
            list->items[list->count++] = block;
        }
    }
    return KARST_OK;
}

karst_status karst_draft_collect(karst_draft *draft, karst_block_range range, karst_block_list *list,
                                 karst_error *error) {
    range.items = region_intersect(range.items, karst_whole_range(draft->edits->grid, range.kind, range.tier).items);
    *list = (karst_block_list){.range = range};
    karst_key_list keys = {.host = draft->edits->host};
    karst_status status = karst_draft_list(draft, range, true, &keys, error);
    status = status == KARST_OK ? collect_keys(draft, &keys, list, error) : status;
    karst_release(keys.host, keys.keys);
    return status;
}

karst_status karst_draft_read(karst_draft *draft, karst_block_range range, void *items, karst_error *error) {
    karst_block_list list;
    const karst_status status = karst_draft_collect(draft, range, &list, error);
    karst_block_list_read(&list, karst_item_bytes(&draft->edits->grid->layout, range.kind), range.items, items);
    karst_block_list_release(&list, draft->edits->host);
    return status;
}

karst_status karst_draft_put(karst_draft *draft, const karst_edit_block *old, karst_edit_block *block,
                             karst_error *error) {
    const karst_host *host = draft->edits->host;
    if (!block || !karst_map_reserve(&draft->blocks, host, 1)) {
        karst_block_release(block, host);
        return KARST_FAIL_MEMORY(error);
    }
    draft->hash += block->hash - (old ? old->hash : 0);
    karst_block_release(karst_map_put(&draft->blocks, block->key, block), host);
    return KARST_OK;
}
