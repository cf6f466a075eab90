#include "core/draw/tile_window.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/region.h"
#include "core/base/workers.h"
#include "core/draw/viewpoint.h"
#include "core/scatter/draw_limit.h"
#include "karst/world.h"

#include <string.h>

enum { MOST_SLOTS = 1 << 18, RENEWALS_A_FRAME = 32, MOST_FOR_ALL_A_WORLD = 4000000, MOST_AROUND_THE_EYE = 1000000 };

/** Past these, it is quicker to place tiles whole, side by side. */
enum { MOST_MENDED_TILES = 36, MENDED_CHANGES_AN_UPDATE = 8 };

static const karst_scatter_info *info_of(const karst_tile_window *window) {
    return karst_scatter_get_info(window->scatter, window->entry);
}

/** An entry without one is drawn everywhere, unless its cost would grow with a world's size. */
static double choose_draw_distance(const karst_tile_window *window) {
    const karst_scatter_entry *entry = info_of(window)->entry;
    const karst_terrain_info *terrain = karst_terrain_get_info(window->terrain);
    const bool is_vast = karst_terrain_get_world(window->terrain) &&
                         entry->density * terrain->width * terrain->depth > MOST_FOR_ALL_A_WORLD;
    const double scale = min_double(terrain->transform.scale.x, terrain->transform.scale.z);
    return is_vast && isinf(entry->draw_distance) ? scale * sqrt(MOST_AROUND_THE_EYE / entry->density) / 2
                                                  : entry->draw_distance;
}

static void release_slots(const karst_tile_window *window) {
    for (int32_t i = 0; i < window->columns * window->rows; i++) {
        karst_release(window->host, window->slots[i].memory);
    }
    karst_release(window->host, window->slots);
    karst_release(window->host, window->group_heights);
}

void karst_tile_window_destroy(karst_tile_window *window) {
    release_slots(window);
    karst_release(window->host, window->by_hand);
}

karst_status karst_tile_window_fit(karst_tile_window *window, karst_error *error) {
    const karst_scatter_info *info = info_of(window);
    const karst_vec3 scale = karst_terrain_get_info(window->terrain)->transform.scale;
    window->draw_distance = choose_draw_distance(window);
    if (region_is_empty(info->tiles)) {
        return KARST_OK;
    }
    const double across = 2 * window->draw_distance / info->tile_size;
    const int32_t columns = (int32_t)clamp_double(across / scale.x + 3, 1, info->tiles.width);
    const int32_t rows = (int32_t)clamp_double(across / scale.z + 3, 1, info->tiles.depth);
    if ((double)columns * rows > MOST_SLOTS) {
        return scatter_refuse_drawing(window->entry,
                                      info->entry->density * info->tile_size * info->tile_size * columns * rows, error);
    }
    if (columns != window->columns || rows != window->rows) {
        karst_tile_slot *slots = karst_allocate_zeroed(window->host, (size_t)columns * (size_t)rows, sizeof *slots);
        const size_t group_count = region_area(region_coarsen((karst_region){0, 0, columns, rows}, GROUP_SHIFT));
        karst_range *group_heights = karst_allocate(window->host, group_count, sizeof *group_heights);
        if (!slots || !group_heights) {
            karst_release(window->host, slots);
            karst_release(window->host, group_heights);
            return KARST_FAIL_MEMORY(error);
        }
        release_slots(window);
        window->slots = slots;
        window->group_heights = group_heights;
        window->columns = columns;
        window->rows = rows;
        window->tiles = (karst_region){0};
    }
    return KARST_OK;
}

typedef struct window_update {
    karst_tile_window *window;
    void *user;
    uint32_t change_count;
} window_update;

/** Slots outside the window too, as it may come back to them. */
static void forget_changed(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    window_update *job = user;
    karst_tile_window *window = job->window;
    const karst_region tiles = karst_scatter_changed_tiles(window->scatter, window->entry, change);
    const bool may_mend = window->mend && change->max_step == 0 && region_area(tiles) <= MOST_MENDED_TILES &&
                          job->change_count++ < MENDED_CHANGES_AN_UPDATE;
    for (int32_t z = 0; z < min_int(tiles.depth, window->rows); z++) {
        for (int32_t x = 0; x < min_int(tiles.width, window->columns); x++) {
            karst_tile_slot *slot = window_slot(window, tiles.x + x, tiles.z + z);
            if (!region_is_empty(region_intersect(tiles, (karst_region){slot->x, slot->z, 1, 1})) &&
                !(may_mend && slot->filled && !slot->outdated && window->mend(job->user, slot, change))) {
                slot->filled &= change->max_step > 0;
                slot->outdated = window->has_outdated = true;
            }
        }
    }
}

static karst_region tiles_around(const karst_tile_window *window, karst_vec3 local, double model_reach) {
    const karst_scatter_info *info = info_of(window);
    const karst_terrain_info *terrain = karst_terrain_get_info(window->terrain);
    if ((local.y - terrain->heights.high) * terrain->transform.scale.y > window->draw_distance + model_reach) {
        return (karst_region){0};
    }
    const karst_region all = info->tiles;
    const double west = floor(local.x / info->tile_size - window->columns / 2.0 + 0.5);
    const double south = floor(local.z / info->tile_size - window->rows / 2.0 + 0.5);
    return (karst_region){(int32_t)clamp_double(west, all.x, all.x + all.width - window->columns),
                          (int32_t)clamp_double(south, all.z, all.z + all.depth - window->rows), window->columns,
                          window->rows};
}

/** One update's work. */
typedef struct placing {
    karst_tile_window *window;
    karst_placed_tiles placed;
    uint32_t renewals; /**< How many more outdated tiles it may place again. */
} placing;

static bool place_batch(void *user, uint32_t task) {
    const karst_tile_window *window = ((const placing *)user)->window;
    const karst_placed_tiles *job = &((const placing *)user)->placed;
    size_t capacity = 0;
    size_t count = 0;
    for (uint32_t i = task * BATCH_TILES; i < job->count && i / BATCH_TILES == task; i++) {
        if (!karst_reserve(window->host, (void *)&job->batches[task], &capacity, count + KARST_TILE_INSTANCES,
                           sizeof(karst_packed_instance))) {
            return false;
        }
        karst_tile_slot *slot = job->slots[i];
        karst_packed_instance *placed = job->batches[task] + count;
        slot->count = karst_scatter_read_tile(window->scatter, window->entry, slot->x, slot->z, placed);
        slot->low = INFINITY;
        slot->high = -INFINITY;
        for (uint32_t j = 0; j < slot->count; j++) {
            slot->low = min_float(slot->low, placed[j].y);
            slot->high = max_float(slot->high, placed[j].y);
        }
        count += slot->count;
    }
    return true;
}

void karst_visit_rings(karst_region squares, karst_vec2 centre, karst_square_visitor *visitor, void *user) {
    const int32_t x = (int32_t)clamp_double(floor(centre.x), squares.x, squares.x + squares.width - 1);
    const int32_t z = (int32_t)clamp_double(floor(centre.z), squares.z, squares.z + squares.depth - 1);
    for (int32_t ring = 0; ring < max_int(squares.width, squares.depth); ring++) {
        const karst_region sides[4] = {{x - ring, z - ring, max_int(2 * ring, 1), 1},
                                       {x + ring, z - ring, 1, 2 * ring},
                                       {x - ring + 1, z + ring, 2 * ring, 1},
                                       {x - ring, z - ring + 1, 1, 2 * ring}};
        for (int side = 0; side < 4; side++) {
            const karst_region strip = region_intersect(sides[side], squares);
            for (int32_t i = 0; i < strip.width * strip.depth; i++) {
                visitor(user, strip.x + (side % 2 ? 0 : i), strip.z + (side % 2 ? i : 0));
            }
        }
    }
}

static void order_tile(void *user, int32_t x, int32_t z) {
    placing *job = user;
    karst_tile_window *window = job->window;
    karst_tile_slot *slot = window_slot(window, x, z);
    const bool is_missing = !slot->filled || slot->x != x || slot->z != z;
    if (!is_missing && slot->outdated && job->renewals == 0) {
        window->has_outdated = true;
    } else if (is_missing || slot->outdated) {
        job->renewals -= !is_missing;
        window->version += slot->outdated;
        karst_release(window->host, slot->memory);
        *slot = (karst_tile_slot){.x = x, .z = z};
        job->placed.slots[job->placed.count++] = slot;
    }
}

/** The nearest come first, as a tree that stands on outdated ground shows most when it is near. */
static karst_status place_tiles(placing *job, karst_vec3 eye, karst_tile_store *store, void *user, karst_error *error) {
    job->window->has_outdated = false;
    const karst_vec3 local = karst_point_to_local(job->window->terrain, eye);
    const double size = info_of(job->window)->tile_size;
    karst_visit_rings(job->window->tiles, (karst_vec2){local.x / size, local.z / size}, order_tile, job);
    karst_workers workers = {.host = job->window->host};
    const uint32_t tasks = (job->placed.count + BATCH_TILES - 1) / BATCH_TILES;
    karst_status status = karst_workers_run(&workers, NULL, place_batch, job, tasks, error);
    karst_workers_stop(&workers);
    status = status == KARST_OK ? store(user, &job->placed, error) : status;
    for (uint32_t i = 0; i < job->placed.count; i++) {
        job->placed.slots[i]->filled = status == KARST_OK;
    }
    for (uint32_t task = 0; task < tasks; task++) {
        karst_release(job->window->host, job->placed.batches[task]);
    }
    return status;
}

static bool keep_by_hand(void *user, const karst_instance *instance) {
    karst_tile_window *window = user;
    if (!karst_reserve(window->host, &window->by_hand, &window->by_hand_capacity, window->by_hand_count + 1,
                       sizeof *instance)) {
        return false;
    }
    window->by_hand[window->by_hand_count++] = *instance;
    window->largest_scale = max_double(window->largest_scale, instance->scale);
    return true;
}

static uint64_t hash_by_hand(const karst_tile_window *window) {
    uint64_t hash = 0;
    for (const karst_instance *each = window->by_hand; each && each < window->by_hand + window->by_hand_count; each++) {
        hash = HASH_NUMBERS(hash_with(hash, each->id), each->position.y);
    }
    return hash;
}

static karst_status list_by_hand(karst_tile_window *window, karst_error *error) {
    const karst_terrain_info *info = karst_terrain_get_info(window->terrain);
    const bool has_moved = !transforms_are_equal(window->by_hand_transform, info->transform);
    if (window->by_hand_revision == info->revision && !has_moved) {
        return KARST_OK;
    }
    const uint64_t before = hash_by_hand(window);
    window->by_hand_count = 0;
    const uint64_t count =
        karst_scatter_visit_placed(window->scatter, window->entry, (karst_vec2){-INFINITY, -INFINITY},
                                   (karst_vec2){INFINITY, INFINITY}, keep_by_hand, window);
    window->version += hash_by_hand(window) != before;
    window->by_hand_transform = info->transform;
    window->by_hand_revision = count == window->by_hand_count ? info->revision : 0;
    return count == window->by_hand_count ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static void measure_groups(karst_tile_window *window) {
    const karst_region groups = window_groups(window);
    for (int32_t group = 0; group < groups.width * groups.depth; group++) {
        const karst_region tiles = window_group_tiles(window, group % groups.width, group / groups.width);
        karst_range heights = {INFINITY, -INFINITY};
        for (int32_t z = tiles.z; z < tiles.z + tiles.depth; z++) {
            for (int32_t x = tiles.x; x < tiles.x + tiles.width; x++) {
                const karst_tile_slot *slot = window_slot(window, x, z);
                heights = range_union(heights, (karst_range){slot->low, slot->high});
            }
        }
        window->group_heights[group] = heights;
    }
}

karst_status karst_tile_window_update(karst_tile_window *window, karst_vec3 eye, double model_reach, bool gradual,
                                      karst_tile_store *store, void *user, karst_error *error) {
    KARST_TRY(karst_tile_window_fit(window, error));
    KARST_TRY(list_by_hand(window, error));
    window_update changes = {window, user, 0};
    window->revision = karst_terrain_changes(window->terrain, window->revision, forget_changed, &changes);
    const karst_region tiles = tiles_around(window, karst_point_to_local(window->terrain, eye), model_reach);
    if (!window->has_outdated && memcmp(&tiles, &window->tiles, sizeof tiles) == 0) {
        if (changes.change_count > 0) {
            measure_groups(window);
        }
        return KARST_OK;
    }
    window->tiles = tiles;
    placing job = {.window = window, .renewals = gradual ? RENEWALS_A_FRAME : UINT32_MAX};
    job.placed.slots = karst_allocate(window->host, region_area(tiles) + 1, sizeof(karst_tile_slot *));
    job.placed.batches =
        karst_allocate_zeroed(window->host, region_area(tiles) / BATCH_TILES + 1, sizeof(karst_packed_instance *));
    const karst_status status =
        job.placed.slots && job.placed.batches ? place_tiles(&job, eye, store, user, error) : KARST_FAIL_MEMORY(error);
    karst_release(window->host, (const void *)job.placed.slots);
    karst_release(window->host, (const void *)job.placed.batches);
    window->tiles = status == KARST_OK ? tiles : (karst_region){0};
    measure_groups(window);
    return status;
}
