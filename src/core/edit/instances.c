#include "core/edit/instances.h"

#include "core/base/host.h"
#include "karst/scatter.h"

#include <stdlib.h>

_Static_assert(sizeof(karst_instance_record) == 48, "a record has no padding");

enum { LEAST_RECORD_BYTES = 29 };

karst_region karst_cell_under(const karst_terrain_info *info, double x, double z) {
    return (karst_region){
        (int32_t)clamp_double((x / info->width + 0.5) * (info->samples_x - 1), 0, info->samples_x - 2),
        (int32_t)clamp_double((z / info->depth + 0.5) * (info->samples_z - 1), 0, info->samples_z - 2), 1, 1};
}

static int compare_records(const void *first, const void *second) {
    const karst_instance_record *a = first, *b = second;
    return a->entry_key != b->entry_key ? (a->entry_key > b->entry_key) - (a->entry_key < b->entry_key)
                                        : (a->id > b->id) - (a->id < b->id);
}

const karst_instance_record *karst_block_find_record(const karst_edit_block *block, const karst_instance_record *like) {
    return block ? bsearch(like, block->data, block_record_count(block), sizeof *like, compare_records) : NULL;
}

karst_edit_block *karst_block_with_records(const karst_host *host, uint64_t key, const karst_edit_block *old,
                                           const karst_instance_record *records, size_t count) {
    const size_t old_count = block_record_count(old);
    karst_instance_record *merged = karst_allocate(host, old_count + count + 1, sizeof *merged);
    size_t kept = 0;
    for (size_t i = 0, k = 0; merged && (i < old_count || k < count);) {
        const int order = i == old_count ? 1 : k == count ? -1 : compare_records(&block_records(old)[i], &records[k]);
        merged[kept] = order < 0 ? block_records(old)[i] : records[k++];
        i += order <= 0;
        kept += merged[kept].state != INSTANCE_UNTOUCHED;
    }
    karst_edit_block *block = merged ? karst_block_make(host, key, merged, kept * sizeof *merged) : NULL;
    karst_release(host, merged);
    return block;
}

void karst_put_record(karst_writer *writer, const karst_instance_record *record) {
    karst_put(writer, record->state, 1);
    karst_put(writer, record->entry_key, 4);
    karst_put(writer, record->id, 8);
    karst_put_double(writer, record->position.x);
    karst_put_double(writer, record->position.z);
    if (record_is_placed(record)) {
        karst_put_double(writer, record->position.y);
        karst_put_float(writer, record->yaw);
        karst_put_float(writer, record->scale);
    }
}

karst_instance_record karst_take_record(karst_reader *reader, const karst_terrain_info *info) {
    karst_instance_record record = {.state = karst_take_below(reader, 1, INSTANCE_STATE_COUNT)};
    record.entry_key = (uint32_t)karst_take(reader, 4);
    record.id = karst_take(reader, 8);
    record.position.x = karst_take_double(reader);
    record.position.z = karst_take_double(reader);
    reader->failed |= !(fabs(record.position.x) <= info->width / 2 && fabs(record.position.z) <= info->depth / 2);
    if (record_is_placed(&record)) {
        record.position.y = karst_take_double(reader);
        record.yaw = karst_take_float(reader);
        record.scale = karst_take_float(reader);
        reader->failed |= !(fabs(record.position.y) <= KARST_MAX_METRES && record.yaw >= 0 && record.yaw <= 360 &&
                            record.scale > 0 && record.scale <= KARST_MAX_PLACED_SCALE);
    }
    return reader->failed ? (karst_instance_record){0} : record;
}

/** Returns how many records differ. One that only the base has is put as untouched. */
static uint32_t put_differences(karst_writer *writer, const karst_edit_block *block, const karst_edit_block *base) {
    const size_t count = block_record_count(block), base_count = block_record_count(base);
    uint32_t differing = 0;
    for (size_t i = 0, k = 0; i < count || k < base_count;) {
        const int order = i == count        ? 1
                          : k == base_count ? -1
                                            : compare_records(&block_records(block)[i], &block_records(base)[k]);
        karst_instance_record record = order <= 0 ? block_records(block)[i] : block_records(base)[k];
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): the hash goes by bits too.
        if (order != 0 || memcmp(&record, &block_records(base)[k], sizeof record) != 0) {
            record.state = order > 0 ? INSTANCE_UNTOUCHED : record.state;
            karst_put_record(writer, &record);
            differing++;
        }
        i += order <= 0;
        k += order >= 0;
    }
    return differing;
}

void karst_put_records(karst_writer *writer, const karst_edit_block *block, const karst_edit_block *base) {
    karst_put(writer, put_differences(&(karst_writer){0}, block, base), 4);
    put_differences(writer, block, base);
}

karst_edit_block *karst_take_records(karst_reader *reader, const karst_terrain_info *info, uint64_t key,
                                     const karst_host *host) {
    const size_t stated = (size_t)karst_take(reader, 4);
    const size_t count = karst_reader_has(reader, stated, LEAST_RECORD_BYTES) ? stated : 0;
    karst_instance_record *records = karst_allocate(host, count + 1, sizeof *records);
    for (size_t i = 0; records && i < count; i++) {
        records[i] = karst_take_record(reader, info);
        reader->failed |=
            (i > 0 && compare_records(&records[i - 1], &records[i]) >= 0) ||
            instance_block_key(karst_cell_under(info, records[i].position.x, records[i].position.z)) != key;
    }
    karst_edit_block *block = records ? karst_block_make(host, key, records, count * sizeof *records) : NULL;
    karst_release(host, records);
    return block;
}

/** The place in `items` of the first key that is not below this one. */
static size_t search_index(const karst_instance_index *index, uint64_t key) {
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        const size_t middle = (low + high) / 2;
        low = index->items[middle].key < key ? middle + 1 : low;
        high = index->items[middle].key < key ? high : middle;
    }
    return low;
}

karst_edit_block *karst_instance_index_find(const karst_instance_index *index, uint64_t key) {
    const size_t at = search_index(index, key);
    return at < index->count && index->items[at].key == key ? index->items[at].block : NULL;
}

size_t karst_instance_index_next(const karst_instance_index *index, karst_region blocks, size_t from) {
    while (from < index->count && !region_is_empty(blocks)) {
        const karst_block_place place = place_of_key(index->items[from].key);
        const int32_t row = max_int(place.z + (place.x >= blocks.x + blocks.width), blocks.z);
        if (row >= blocks.z + blocks.depth) {
            break;
        }
        if (row == place.z && place.x >= blocks.x) {
            return from;
        }
        from = search_index(index, key_of_place((karst_block_place){BLOCK_INSTANCES, 0, blocks.x, row}));
    }
    return index->count;
}

static bool holds_records(const karst_map_entry *entry) {
    return place_of_key(entry->key).kind == BLOCK_INSTANCES;
}

bool karst_instance_index_reserve(karst_instance_index *index, const karst_map *blocks, const karst_host *host) {
    size_t needed = index->count;
    KARST_EACH_ENTRY(entry, blocks) {
        needed += holds_records(entry);
    }
    return karst_reserve(host, &index->items, &index->capacity, needed, sizeof *index->items);
}

static int compare_keyed_blocks(const void *first, const void *second) {
    const karst_keyed_block *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

/** Returns the block with a new reference, or NULL for one that is empty. */
static karst_edit_block *retain(karst_instance_index *index, karst_edit_block *block) {
    for (size_t i = 0; i < block_record_count(block); i++) {
        index->largest_scale = max_float(index->largest_scale, block_records(block)[i].scale);
    }
    if (block->size == 0) {
        return NULL;
    }
    block->references++;
    index->block_bytes += sizeof *block + block->size;
    return block;
}

void karst_instance_index_adopt(karst_instance_index *index, const karst_map *blocks, const karst_host *host) {
    size_t end = index->count;
    bool has_gaps = false;
    KARST_EACH_ENTRY(entry, blocks) {
        if (holds_records(entry)) {
            const size_t at = search_index(index, entry->key);
            const bool is_known = at < index->count && index->items[at].key == entry->key;
            karst_keyed_block *item = &index->items[is_known ? at : end++];
            if (is_known) {
                index->block_bytes -= sizeof *item->block + item->block->size;
                karst_block_release(item->block, host);
            }
            *item = (karst_keyed_block){entry->key, retain(index, entry->value)};
            has_gaps |= !item->block;
        }
    }
    // Play adds a block at a time, and opening a saved game adds them all.
    if (end == index->count + 1) {
        const karst_keyed_block added = index->items[index->count];
        const size_t at = search_index(index, added.key);
        memmove(index->items + at + 1, index->items + at, (index->count - at) * sizeof added);
        index->items[at] = added;
    } else if (end > index->count) {
        qsort(index->items, end, sizeof *index->items, compare_keyed_blocks);
    }
    index->count = has_gaps ? 0 : end;
    for (size_t i = 0; has_gaps && i < end; i++) {
        index->items[index->count] = index->items[i];
        index->count += index->items[i].block != NULL;
    }
}

void karst_instance_index_release(karst_instance_index *index, const karst_host *host) {
    for (size_t i = 0; i < index->count; i++) {
        karst_block_release(index->items[i].block, host);
    }
    karst_release(host, index->items);
}
