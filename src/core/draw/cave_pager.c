#include "core/draw/cave_pager.h"

#include "core/base/error.h"
#include "core/base/host.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORDS_A_MIB = 1 << 18,
    LEAST_GROWING_WORDS = WORDS_A_MIB / 4,
    FRAME_WORDS = WORDS_A_MIB / 2, /**< While time advances, a frame stops loading chunks after this much. */
    CENTRE_STEP = 16,              /**< The cells that the eye moves before chunks are ranked again. */
    MOST_REACH = (CAVE_WINDOW_CHUNKS / 2 - 1) * CAVE_CHUNK_CELLS
};

/** What one update works with. */
typedef struct paging {
    karst_cave_pager *pager;
    karst_ground_list *ground;
    const karst_terrain *terrain;
    const karst_host *host;
    bool out_of_memory;
} paging;

/* The index of chunks */

static void add_chunks(paging *work, karst_region cells) {
    karst_sparse_grid *index = &work->pager->chunks.index;
    const karst_region chunks = region_coarsen(cells, CAVE_CHUNK_SHIFT);
    for (int32_t i = 0; i < chunks.width * chunks.depth && !work->out_of_memory; i++) {
        const int32_t x = chunks.x + i % chunks.width, z = chunks.z + i / chunks.width;
        if (!karst_sparse_grid_find(index, x, z)) {
            karst_cave_chunk *chunk = karst_sparse_grid_add(index, work->host, x, z, sizeof *chunk);
            work->out_of_memory = !chunk;
            if (chunk) {
                *chunk = (karst_cave_chunk){.x = x, .z = z, .box = empty_box()};
            }
        }
    }
}

static void index_cave_block(void *user, const karst_cave_block *block) {
    add_chunks(user, (karst_region){block->x * KARST_CAVE_BLOCK_SIZE, block->z * KARST_CAVE_BLOCK_SIZE, 1, 1});
}

static void index_volume_block(void *user, const karst_cave_block *block) {
    paging *work = user;
    add_chunks(work, karst_cells_nearest(work->terrain, karst_cave_block_box(block)));
}

static void note_block(void *user, const karst_cave_block *block) {
    (void)block;
    *(bool *)user = true;
}

static bool has_blocks(const karst_terrain *terrain, const karst_cave_chunk *chunk) {
    bool found = false;
    for_each_block_over(terrain, cave_chunk_cells(terrain, chunk), note_block, &found);
    return found;
}

/* Loading and evicting one chunk */

static void evict(const paging *work, karst_cave_chunk *chunk) {
    karst_cave_pager *pager = work->pager;
    karst_cave_chunks *chunks = &pager->chunks;
    if (pager->listener.user) {
        pager->listener.chunk_evicted(pager->listener.user, chunk);
    }
    karst_ground_list_set_open(work->ground, cave_chunk_cells(work->terrain, chunk), false);
    karst_blocks_evict(chunk, &pager->heaps);
    chunk->resident = false;
    size_t rank = --chunks->resident_count;
    while (chunks->resident[rank] != chunk) {
        rank--;
    }
    memmove((void *)(chunks->resident + rank), (const void *)(chunks->resident + rank + 1),
            (chunks->resident_count - rank) * sizeof(karst_cave_chunk *));
}

static karst_cave_chunk *farthest_resident(const karst_cave_chunks *chunks) {
    return chunks->resident[chunks->resident_count - 1];
}

/** Brings a resident chunk up to date, evicting the farthest until it fits. False when the chunk itself had to go. */
static bool upload_or_evict(const paging *work, karst_cave_chunk *chunk) {
    karst_cave_pager *pager = work->pager;
    const karst_box old_box = chunk->box;
    const karst_cave_listener *listener = &pager->listener;
    while (!(karst_ground_list_set_open(work->ground, chunk->stale, true) &&
             karst_blocks_upload(chunk, &pager->heaps, work->terrain) &&
             (!listener->user || listener->chunk_changed(listener->user, chunk, old_box)))) {
        karst_cave_chunk *farthest = farthest_resident(&pager->chunks);
        pager->reach = farthest->distance;
        evict(work, farthest);
        if (farthest == chunk) {
            break;
        }
    }
    chunk->stale = (karst_region){0};
    return chunk->resident;
}

static bool load(paging *work, karst_cave_chunk *chunk) {
    karst_cave_chunks *chunks = &work->pager->chunks;
    if (!karst_reserve(work->host, (void *)&chunks->resident, &chunks->resident_capacity, chunks->resident_count + 1,
                       sizeof(karst_cave_chunk *))) {
        work->out_of_memory = true;
        return false;
    }
    size_t rank = chunks->resident_count++;
    for (; rank > 0 && chunks->resident[rank - 1]->distance > chunk->distance; rank--) {
        chunks->resident[rank] = chunks->resident[rank - 1];
    }
    chunks->resident[rank] = chunk;
    chunk->resident = true;
    chunk->stale = cave_chunk_cells(work->terrain, chunk);
    return upload_or_evict(work, chunk);
}

/* Following the terrain and the eye */

static void apply_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    paging *work = user;
    karst_cave_pager *pager = work->pager;
    karst_cave_blocks(terrain, change->caves, index_cave_block, work);
    karst_volume_blocks_over(terrain, change->caves, index_volume_block, work);
    pager->has_work |= !region_is_empty(change->caves);
    // The listener's daylight also reads the ground at full detail, a little way beyond each chunk.
    const karst_region ground =
        change->max_step <= 1 ? region_union(change->heights, change->holes) : (karst_region){0};
    const karst_region cells =
        region_intersect(region_grow(region_union(change->caves, ground), 2), all_cells(terrain));
    karst_grid_iterator iterator = {.region = region_coarsen(cells, CAVE_CHUNK_SHIFT)};
    for (karst_cave_chunk *chunk; (chunk = karst_sparse_grid_next(&pager->chunks.index, &iterator));) {
        if (!region_is_empty(change->caves) && !has_blocks(terrain, chunk)) {
            if (chunk->resident) {
                evict(work, chunk);
                pager->reach = MOST_REACH;
            }
            karst_sparse_grid_remove(&pager->chunks.index, work->host, chunk->x, chunk->z);
        } else if (chunk->resident) {
            chunk->stale = region_union(chunk->stale, region_intersect(cells, cave_chunk_cells(terrain, chunk)));
            pager->has_work = true;
        }
    }
}

static double distance_to(const karst_cave_pager *pager, const karst_cave_chunk *chunk) {
    const double x = (chunk->x + 0.5) * CAVE_CHUNK_CELLS - pager->centre.x;
    const double z = (chunk->z + 0.5) * CAVE_CHUNK_CELLS - pager->centre.z;
    return sqrt(x * x + z * z);
}

static int compare_distances(const void *first, const void *second) {
    const karst_cave_chunk *a = *(karst_cave_chunk *const *)first, *b = *(karst_cave_chunk *const *)second;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->z != b->z ? a->z - b->z : a->x - b->x;
}

static void sort_nearest_first(karst_cave_chunk **chunks, size_t count) {
    if (count > 0) {
        qsort((void *)chunks, count, sizeof(karst_cave_chunk *), compare_distances);
    }
}

static void follow_eye(const paging *work, karst_vec3 field_eye) {
    karst_cave_pager *pager = work->pager;
    karst_cave_chunks *chunks = &pager->chunks;
    const karst_region all = all_cells(work->terrain);
    const karst_vec2 eye = {clamp_double(field_eye.x, 0, all.width), clamp_double(field_eye.z, 0, all.depth)};
    if (max_double(fabs(eye.x - pager->centre.x), fabs(eye.z - pager->centre.z)) < CENTRE_STEP) {
        return;
    }
    pager->centre = eye;
    pager->reach = MOST_REACH;
    pager->has_work = true;
    for (size_t i = 0; i < chunks->resident_count; i++) {
        chunks->resident[i]->distance = distance_to(pager, chunks->resident[i]);
    }
    sort_nearest_first(chunks->resident, chunks->resident_count);
    while (chunks->resident_count > 0 && farthest_resident(chunks)->distance >= MOST_REACH) {
        evict(work, farthest_resident(chunks));
    }
}

typedef struct chunk_list {
    karst_cave_chunk **items;
    size_t count, capacity;
} chunk_list;

/** Lists the chunks within a radius that are not resident, nearest first. */
static void list_missing(paging *work, double radius, chunk_list *list) {
    const karst_cave_pager *pager = work->pager;
    const karst_region centre = {(int32_t)pager->centre.x, (int32_t)pager->centre.z, 1, 1};
    const karst_region cells = region_intersect(region_grow(centre, (int32_t)radius + 1), all_cells(work->terrain));
    karst_grid_iterator iterator = {.region = region_coarsen(cells, CAVE_CHUNK_SHIFT)};
    list->count = 0;
    for (karst_cave_chunk *chunk; (chunk = karst_sparse_grid_next(&pager->chunks.index, &iterator));) {
        chunk->distance = distance_to(pager, chunk);
        if (chunk->resident || chunk->distance >= radius) {
            continue;
        }
        if (!karst_reserve(work->host, (void *)&list->items, &list->capacity, list->count + 1,
                           sizeof(karst_cave_chunk *))) {
            work->out_of_memory = true;
            return;
        }
        list->items[list->count++] = chunk;
    }
    sort_nearest_first(list->items, list->count);
}

static uint64_t words_written(const karst_cave_heaps *heaps) {
    return heaps->storage.words_written + heaps->indices.words_written;
}

/**
 * Loads chunks in widening circles, so that it never looks at those far beyond what fits. Returns true when it stopped
 * only because it had uploaded more than `most_words`.
 */
static bool load_nearest(paging *work, uint64_t most_words) {
    karst_cave_pager *pager = work->pager;
    const uint64_t start = words_written(&pager->heaps);
    chunk_list missing = {0};
    bool postponed = false;
    for (int32_t radius = 0; radius < pager->reach && pager->chunks.resident_count < pager->chunks.index.count &&
                             !postponed && !work->out_of_memory;) {
        radius += radius / 2 + 2 * CAVE_CHUNK_CELLS;
        list_missing(work, min_double(radius, pager->reach), &missing);
        for (size_t i = 0; i < missing.count && missing.items[i]->distance < pager->reach; i++) {
            postponed = words_written(&pager->heaps) - start > most_words;
            if (postponed || !load(work, missing.items[i])) {
                break;
            }
        }
    }
    karst_release(work->host, (const void *)missing.items);
    return postponed;
}

/** Makes the pools. */
static karst_status start(karst_cave_pager *pager, karst_error *error) {
    const uint32_t reserved = pager->listener.reserved_words;
    KARST_TRY(karst_heap_grow(&pager->heaps.storage, reserved + WORDS_A_MIB, error));
    KARST_TRY(karst_heap_grow(&pager->heaps.indices, 0, error));
    karst_heap_range fixed;
    const bool has_room = reserved == 0 || cave_storage_allocate(&pager->heaps.storage, reserved, &fixed);
    return has_room ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static karst_status update(paging *work, karst_vec3 field_eye, bool gradual, karst_error *error) {
    karst_cave_pager *pager = work->pager;
    if (pager->heaps.storage.capacity == 0) {
        KARST_TRY(start(pager, error));
    }
    pager->revision = karst_terrain_changes(work->terrain, pager->revision, apply_change, work);
    follow_eye(work, field_eye);
    if (pager->has_work) {
        for (size_t i = 0; i < pager->chunks.resident_count; i++) {
            if (!region_is_empty(pager->chunks.resident[i]->stale)) {
                upload_or_evict(work, pager->chunks.resident[i]);
            }
        }
        pager->has_work = load_nearest(work, !gradual ? UINT64_MAX : pager->throttled ? 0 : FRAME_WORDS);
    }
    work->out_of_memory |= !karst_reserve(work->host, &pager->draws, &pager->draw_capacity,
                                          pager->chunks.resident_count + 1, sizeof *pager->draws);
    return work->out_of_memory ? KARST_FAIL_MEMORY(error) : KARST_OK;
}

karst_status karst_cave_pager_update(karst_cave_pager *pager, karst_ground_list *ground, karst_vec3 field_eye,
                                     bool gradual, karst_error *error) {
    const karst_pools *pools = ground->pools;
    const bool has_caves = karst_terrain_get_info(ground->terrain)->cave_triangle_count > 0;
    paging work = {.pager = pager, .ground = ground, .terrain = ground->terrain, .host = &pools->host};
    const karst_status status = has_caves ? update(&work, field_eye, gradual, error) : KARST_OK;
    if ((!has_caves || status != KARST_OK) && pager->heaps.storage.capacity > 0) {
        while (pager->chunks.resident_count > 0) {
            evict(&work, farthest_resident(&pager->chunks));
        }
        karst_cave_pager_destroy(pager);
        (void)pools->resize(pools->user, KARST_POOL_CAVE_VERTICES, 0, NULL);
        (void)pools->resize(pools->user, KARST_POOL_CAVE_INDICES, 0, NULL);
    }
    return status;
}

karst_cave_pager karst_cave_pager_make(const karst_pools *pools, const karst_draw_list_desc *desc) {
    const uint32_t limit = desc->cave_rows * KARST_POOL_WIDTH, least = desc->growing ? LEAST_GROWING_WORDS : limit;
    return (karst_cave_pager){
        .heaps = {.storage = {.pools = pools, .pool = KARST_POOL_CAVE_VERTICES, .least = least, .limit = limit},
                  .indices = {.pools = pools, .pool = KARST_POOL_CAVE_INDICES, .least = least, .limit = limit}},
        .centre = {INFINITY, INFINITY}};
}

void karst_cave_pager_destroy(karst_cave_pager *pager) {
    const karst_host *host = &pager->heaps.storage.pools->host;
    for (size_t i = 0; i < pager->chunks.resident_count; i++) {
        karst_blocks_evict(pager->chunks.resident[i], &pager->heaps);
    }
    karst_sparse_grid_clear(&pager->chunks.index, host);
    karst_release(host, (const void *)pager->chunks.resident);
    karst_release(host, pager->draws);
    karst_heap_clear(&pager->heaps.storage);
    karst_heap_clear(&pager->heaps.indices);
    *pager = (karst_cave_pager){.listener = pager->listener, .heaps = pager->heaps, .centre = {INFINITY, INFINITY}};
}

void karst_cave_pager_choose(karst_cave_pager *pager, const karst_horizon *horizon, karst_draw_frame *frame) {
    const karst_viewpoint *viewpoint = horizon->viewpoint;
    const double error_per_metre = frame->pixel_error / (viewpoint->metres.y * viewpoint->focal_pixels);
    uint32_t count = 0;
    for (karst_visibility wanted = IN_SIGHT; wanted >= CASTS_SHADOW; wanted--) {
        for (size_t i = 0; i < pager->chunks.resident_count; i++) {
            const karst_cave_chunk *chunk = pager->chunks.resident[i];
            if (chunk->indices.count > 0 && visibility_of(horizon, chunk->box) == wanted) {
                const double distance = karst_viewpoint_distance(viewpoint, chunk->box);
                pager->draws[count] = cave_chunk_draw(chunk, distance * error_per_metre);
                frame->triangles += wanted == IN_SIGHT ? pager->draws[count].index_count / 3 : 0;
                count++;
            }
        }
        *(wanted == IN_SIGHT ? &frame->cave_count : &frame->cave_shadow_count) = count;
    }
    frame->caves = pager->draws;
}
