/** Instances that the description lists or a game places, and the edits that remove, restore and place them. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/commit/queue.h"
#include "core/scatter/scatter.h"
#include "karst/world.h"

#include <inttypes.h>
#include <stdlib.h>

KARST_DEFINE_DEFAULT(karst_instance_desc, .on_ground = true, .scale = 1)

/**
 * The top two bits of an id tell its kind. Those of a grown instance, whose id is its plot's row and column, are equal.
 * One that was placed at run time has in each half the square of the map that it stands in, and under that, bits that
 * tell it from its neighbours. So it can be found by its id alone.
 */
enum { ID_KIND_SHIFT = 62, ID_PLACED = 1, ID_LISTED = 2, SQUARE_BITS = 19, SERIAL_BITS = 11 };

static double square_side(const karst_terrain_info *info) {
    return max_double(32, max_double(info->width, info->depth) / (1 << (SQUARE_BITS - 1)));
}

static uint64_t placed_id(const karst_terrain_info *info, karst_vec3 position, uint32_t serial) {
    const uint64_t column = (uint64_t)(floor(position.x / square_side(info)) + (1 << (SQUARE_BITS - 1)));
    const uint64_t row = (uint64_t)(floor(position.z / square_side(info)) + (1 << (SQUARE_BITS - 1)));
    const uint32_t mask = (1U << SERIAL_BITS) - 1;
    return (uint64_t)ID_PLACED << ID_KIND_SHIFT | (row << SERIAL_BITS | (serial >> SERIAL_BITS & mask)) << 32 |
           column << SERIAL_BITS | (serial & mask);
}

static karst_area area_of_placed_id(const karst_terrain_info *info, uint64_t id) {
    const uint64_t mask = (1U << SQUARE_BITS) - 1;
    const double side = square_side(info);
    const double west = ((double)(id >> SERIAL_BITS & mask) - (1 << (SQUARE_BITS - 1))) * side;
    const double south = ((double)(id >> (32 + SERIAL_BITS) & mask) - (1 << (SQUARE_BITS - 1))) * side;
    return (karst_area){west, south, west + side, south + side};
}

karst_status karst_instance_read(const karst_terrain_info *terrain, const karst_instance_desc *descs, uint32_t index,
                                 karst_instance_record *record, karst_error *error) {
    karst_instance_desc desc;
    KARST_TRY(KARST_READ_DESC_AT(karst_instance_desc, &desc, descs, index, error));
    const karst_vec3 at = {desc.position.x + 0.0, desc.on_ground ? 0 : desc.position.y + 0.0, desc.position.z + 0.0};
    if (!(fabs(at.x) <= terrain->width / 2 && fabs(at.z) <= terrain->depth / 2 && fabs(at.y) <= KARST_MAX_METRES)) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_SCATTER,
                          "the position (%g, %g, %g) is off the terrain, which reaches %g m along X and %g m along Z",
                          at.x, at.y, at.z, terrain->width / 2, terrain->depth / 2);
    }
    if (!(desc.scale >= 1e-6 && desc.scale <= KARST_MAX_PLACED_SCALE && isfinite(desc.yaw))) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_SCATTER,
                          "an instance needs a finite yaw, and a scale above 0 and up to %d", KARST_MAX_PLACED_SCALE);
    }
    *record = (karst_instance_record){.state = desc.on_ground ? INSTANCE_ON_GROUND : INSTANCE_AT_HEIGHT,
                                      .position = at,
                                      .yaw = (float)clamp_double(desc.yaw - 360 * floor(desc.yaw / 360), 0, 360),
                                      .scale = (float)desc.scale};
    return KARST_OK;
}

/** From south to north. Until they get their own, their ids are their places in the list. */
static int compare_listed(const void *first, const void *second) {
    const karst_instance_record *a = first, *b = second;
    const double keys[][2] = {
        {a->position.z, b->position.z}, {a->position.x, b->position.x}, {a->position.y, b->position.y}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return (a->id > b->id) - (a->id < b->id);
}

karst_status karst_entry_list(karst_scatter *scatter, karst_prepared_entry *prepared, karst_error *error) {
    const uint32_t count = prepared->entry.placed_count;
    karst_instance_record *records = karst_arena_allocate(&scatter->arena, (size_t)count + 1, sizeof *records);
    karst_instance_desc *descs = karst_arena_allocate(&scatter->arena, (size_t)count + 1, sizeof *descs);
    KARST_TRY(records && descs ? KARST_OK : KARST_FAIL_MEMORY(error));
    for (uint32_t i = 0; i < count; i++) {
        KARST_TRY(KARST_READ_DESC_AT(karst_instance_desc, &descs[i], prepared->entry.placed, i, error));
        KARST_TRY(karst_instance_read(&scatter->terrain->info, descs, i, &records[i], error));
        records[i].id = i;
        records[i].entry_key = prepared->key;
        prepared->largest_listed_scale = max_double(prepared->largest_listed_scale, records[i].scale);
    }
    qsort(records, count, sizeof *records, compare_listed);
    // An id follows from the position, so it lasts when others are added to the list. Those at one position are
    // numbered.
    uint64_t last = 0, twins = 0;
    for (karst_instance_record *record = records; record < records + count; record++) {
        const uint64_t hash = HASH_NUMBERS(1, record->position.x, record->position.y, record->position.z);
        twins = hash == last ? twins + 1 : 0;
        last = hash;
        record->id = (uint64_t)ID_LISTED << ID_KIND_SHIFT | karst_hash_finish(hash + twins) >> (64 - ID_KIND_SHIFT);
    }
    prepared->entry.placed = count > 0 ? descs : NULL;
    prepared->listed = records;
    return KARST_OK;
}

size_t karst_listed_from(const karst_prepared_entry *prepared, double south) {
    size_t low = 0;
    for (size_t high = prepared->entry.placed_count; low < high;) {
        const size_t middle = (low + high) / 2;
        *(prepared->listed[middle].position.z < south ? &low : &high) =
            middle + (prepared->listed[middle].position.z < south);
    }
    return low;
}

/** The committed record of an instance that stands at a place, or NULL. */
static const karst_instance_record *find_record(const karst_terrain *terrain, const karst_instance_record *like) {
    const karst_region cell = karst_cell_under(&terrain->info, like->position.x, like->position.z);
    return karst_block_find_record(karst_instance_index_find(&terrain->edits->instances, instance_block_key(cell)),
                                   like);
}

bool karst_is_removed(const karst_scatter *scatter, const karst_prepared_entry *prepared, uint64_t id,
                      karst_vec2 place) {
    const karst_instance_record *found =
        scatter->terrain->edits->instances.count > 0
            ? find_record(scatter->terrain,
                          &(karst_instance_record){id, prepared->key, .position = {place.x, 0, place.z}})
            : NULL;
    // After the author has changed the entry's density or seed, the same id is another tree's.
    return found && found->position.x == place.x && found->position.z == place.z;
}

static bool is_within(karst_area area, const karst_instance_record *record) {
    return area_holds(area, (karst_vec2){record->position.x, record->position.z});
}

static bool visit_placed(const karst_scatter *scatter, const karst_prepared_entry *prepared, karst_area area,
                         karst_record_visitor *visit, void *user) {
    const karst_terrain_info *info = &scatter->terrain->info;
    const karst_instance_index *index = &scatter->terrain->edits->instances;
    const karst_region blocks = region_coarsen(
        region_union(karst_cell_under(info, area.west, area.south), karst_cell_under(info, area.east, area.north)),
        BLOCK_SHIFT);
    for (size_t at = karst_instance_index_next(index, blocks, 0); at < index->count;
         at = karst_instance_index_next(index, blocks, at + 1)) {
        const karst_edit_block *block = index->items[at].block;
        for (size_t i = 0; i < block_record_count(block); i++) {
            const karst_instance_record *record = &block_records(block)[i];
            if (record_is_placed(record) && record->entry_key == prepared->key && is_within(area, record) &&
                !visit(user, record)) {
                return false;
            }
        }
    }
    return true;
}

bool karst_visit_by_hand(const karst_scatter *scatter, const karst_prepared_entry *prepared, karst_area area,
                         karst_record_visitor *visit, void *user) {
    for (const karst_instance_record *record = prepared->listed + karst_listed_from(prepared, area.south);
         record < prepared->listed + prepared->entry.placed_count && record->position.z <= area.north; record++) {
        if (is_within(area, record) &&
            !karst_is_removed(scatter, prepared, record->id, (karst_vec2){record->position.x, record->position.z}) &&
            !visit(user, record)) {
            return false;
        }
    }
    return scatter->terrain->edits->instances.largest_scale == 0 || visit_placed(scatter, prepared, area, visit, user);
}

static bool copy_if_sought(void *sought, const karst_instance_record *record) {
    const bool is_it = record->id == ((karst_instance_record *)sought)->id;
    *(karst_instance_record *)sought = is_it ? *record : *(karst_instance_record *)sought;
    return !is_it;
}

/** Where the instance with an id is or would be, whether or not it stands. Its state is untouched when there is none.
 */
static karst_instance_record locate(const karst_scatter *scatter, const karst_prepared_entry *prepared, uint64_t id) {
    karst_instance_record record = {.id = id, .entry_key = prepared->key};
    const karst_terrain_info *info = &scatter->terrain->info;
    const karst_region plot = {(int32_t)(uint32_t)id, (int32_t)(uint32_t)(id >> 32), 1, 1};
    if (id >> ID_KIND_SHIFT == ID_PLACED) {
        visit_placed(scatter, prepared, area_of_placed_id(info, id), copy_if_sought, &record);
    } else if (id >> ID_KIND_SHIFT == ID_LISTED) {
        for (uint32_t i = 0; i < prepared->entry.placed_count; i++) {
            copy_if_sought(&record, &prepared->listed[i]);
        }
    } else if (plot.x < INT32_MAX && plot.z < INT32_MAX && regions_meet(plot, entry_plots(prepared))) {
        const karst_candidate candidate = karst_candidate_of(prepared, plot.x, plot.z);
        record.position = (karst_vec3){candidate.place.x, 0, candidate.place.z};
        record.state = karst_candidate_is_kept(info, prepared, &candidate) ? INSTANCE_ON_GROUND : INSTANCE_UNTOUCHED;
    }
    return record;
}

static bool stop_if_sought(void *sought, const karst_instance *instance) {
    const bool is_it = instance->id == ((karst_instance *)sought)->id;
    *(karst_instance *)sought = is_it ? *instance : *(karst_instance *)sought;
    return !is_it;
}

bool karst_scatter_find_instance(const karst_scatter *scatter, uint32_t entry, uint64_t id, karst_instance *instance) {
    karst_instance found = {.position = {NAN, NAN, NAN}, .up = {0, 1, 0}, .id = id, .entry = entry};
    const karst_instance_record record =
        entry < scatter->entry_count ? locate(scatter, &scatter->entries[entry], id) : (karst_instance_record){0};
    bool stands = false;
    if (record.state != INSTANCE_UNTOUCHED) {
        found.position = karst_point_to_world(scatter->terrain, record.position);
        const karst_area spot = area_around((karst_vec2){record.position.x, record.position.z}, 0, 0);
        stands = !karst_visit_area(scatter, entry, spot, VISIT_ALL, stop_if_sought, &found);
    }
    if (instance) {
        *instance = found;
    }
    return stands;
}

static karst_status check_edit(const karst_scatter *scatter, const karst_terrain *terrain, uint32_t entry,
                               karst_error *error) {
    if (!scatter || terrain != scatter->terrain) {
        return KARST_FAIL_ARGUMENT(error, "an edit of instances needs a scatter, and the terrain that it was made on");
    }
    return entry < scatter->entry_count
               ? KARST_OK
               : KARST_FAIL_ARGUMENT(error, "there is no scatter entry %u; there are %u", entry, scatter->entry_count);
}

/** Removes an instance, or restores it. */
static karst_status set_removed(const karst_scatter *scatter, karst_terrain *terrain, karst_history *history,
                                uint32_t entry, uint64_t id, bool removes, karst_error *error) {
    KARST_TRY(check_edit(scatter, terrain, entry, error));
    const karst_prepared_entry *prepared = &scatter->entries[entry];
    karst_instance_record record = locate(scatter, prepared, id);
    const karst_instance_record *queued = karst_queue_find_instance(terrain, &record);
    const bool is_placed = id >> ID_KIND_SHIFT == ID_PLACED;
    record = is_placed && queued && (removes || record_is_placed(queued)) ? *queued : record;
    // On coarse ground nobody can tell whether a tree stands, and a server may fell one there.
    karst_instance instance;
    const bool is_known =
        karst_scatter_find_instance(scatter, entry, id, &instance) ||
        (is_placed ? queued && (removes || record_is_placed(queued))
                   : record.state != INSTANCE_UNTOUCHED &&
                         (find_record(terrain, &record) || !karst_has_full_detail(terrain, record.position)));
    if (!is_known) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_NO_INSTANCE, "\"%s\" has no instance with the id %" PRIu64,
                          prepared->entry.name, id);
    }
    const karst_instance_record edit = {id, prepared->key,
                                        removes && !is_placed ? INSTANCE_REMOVED : INSTANCE_UNTOUCHED,
                                        .position = {record.position.x, 0, record.position.z}};
    return karst_queue_instance(terrain, history, is_placed && !removes ? &record : &edit, error);
}

karst_status karst_scatter_remove(const karst_scatter *scatter, karst_terrain *terrain, karst_history *history,
                                  uint32_t entry, uint64_t id, karst_error *error) {
    return set_removed(scatter, terrain, history, entry, id, true, error);
}

karst_status karst_scatter_restore(const karst_scatter *scatter, karst_terrain *terrain, karst_history *history,
                                   uint32_t entry, uint64_t id, karst_error *error) {
    return set_removed(scatter, terrain, history, entry, id, false, error);
}

karst_status karst_scatter_place(const karst_scatter *scatter, karst_terrain *terrain, karst_history *history,
                                 uint32_t entry, const karst_instance_desc *desc, uint64_t *id, karst_error *error) {
    KARST_TRY(check_edit(scatter, terrain, entry, error));
    const karst_prepared_entry *prepared = &scatter->entries[entry];
    karst_instance_record record;
    karst_instance_desc local;
    KARST_TRY(KARST_READ_DESC(karst_instance_desc, &local, desc, error));
    local.position = karst_point_to_local(terrain, local.position);
    local.yaw -= terrain->info.transform.yaw;
    KARST_TRY(karst_instance_read(&terrain->info, &local, 0, &record, error));
    record.entry_key = prepared->key;
    // It comes from the instance itself, so that two machines that place at the same time get different ones.
    uint64_t hash = HASH_NUMBERS(0, record.position.x, record.position.y, record.position.z, record.yaw, record.scale);
    do {
        hash = karst_hash_finish(hash);
        record.id = placed_id(&terrain->info, record.position, (uint32_t)hash);
    } while (karst_queue_find_instance(terrain, &record) ||
             locate(scatter, prepared, record.id).state != INSTANCE_UNTOUCHED);
    KARST_TRY(karst_queue_instance(terrain, history, &record, error));
    if (id) {
        *id = record.id;
    }
    return KARST_OK;
}
