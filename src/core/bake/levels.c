/** A bake from end to end: a batch of tiles at a time, and then the index. */
#include "core/bake/baker.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/records.h"
#include "core/terrain/start.h"
#include "core/water/bytes.h"

/** Between two batches a bake reports its progress, and can be cancelled. */
enum { BATCH_SIZE = 256 };

static bool run_task(void *job, uint32_t index) {
    karst_bake_task *task = (karst_bake_task *)job + index;
    if (task->level == 0) {
        task->status = karst_bake_leaf(task);
    }
    for (karst_tile_kind kind = 0; task->level > 0 && kind < TILE_KIND_COUNT && task->status == KARST_OK; kind++) {
        task->status = baker_has_tile(task->baker, task_place(task, kind)) ? karst_bake_parent(task, kind) : KARST_OK;
    }
    return true;
}

static karst_status collect_result(karst_baker *baker, const karst_bake_task *task, karst_error *error) {
    if (task->status != KARST_OK) {
        if (error) {
            *error = task->error;
        }
        return task->status;
    }
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        if (baker->ids[kind][task->level] && baker_has_tile(baker, task_place(task, kind))) {
            *baker_id(baker, task_place(task, kind)) = task->ids[kind];
        }
    }
    baker->counts.baked += task->counts.baked;
    baker->counts.kept += task->counts.kept;
    return KARST_OK;
}

static karst_status run_batch(karst_baker *baker, karst_bake_task *tasks, uint32_t count, karst_workers *workers,
                              karst_error *error) {
    karst_terrain *terrain = baker->terrain;
    karst_draft draft = {.edits = terrain->edits};
    karst_status status = KARST_OK;
    for (uint32_t i = 0; i < count && status == KARST_OK && tasks[i].level == 0; i++) {
        status = karst_patch_of_leaves(terrain->recipe, &draft, tasks[i].x, tasks[i].z, &tasks[i].patch, error);
    }
    status = status == KARST_OK ? karst_workers_run(workers, NULL, run_task, tasks, count, error) : status;
    for (uint32_t i = 0; i < count; i++) {
        status = status == KARST_OK ? collect_result(baker, &tasks[i], error) : status;
        karst_patch_release(tasks[i].patch, terrain->edits);
    }
    karst_draft_release(&draft);
    return status;
}

static karst_region places_of_level(const karst_baker *baker, int32_t level) {
    const karst_terrain_info *info = &baker->terrain->info;
    return region_union(tiles_of_level(info, TILE_OF_HEIGHTS, level), tiles_of_level(info, TILE_OF_WEIGHTS, level));
}

/** The places of each level are counted row by row, which is how a raw heightmap is best read. */
typedef struct bake_plan {
    int32_t level_count;
    struct level_plan {
        size_t columns, first, next, end;
    } levels[WORLD_MAX_LEVEL + 1];
} bake_plan;

static void plan_level(bake_plan *plan, const karst_baker *baker) {
    const karst_region places = places_of_level(baker, plan->level_count);
    plan->levels[plan->level_count++] =
        (struct level_plan){.columns = (size_t)places.width, .end = region_area(places)};
}

/** The size of a level's next batch. It is 0 until the children of a full batch, or of all the rest, are baked. */
static uint32_t count_ready(const bake_plan *plan, int32_t level) {
    const struct level_plan *own = &plan->levels[level];
    const size_t end = own->end - own->next < BATCH_SIZE ? own->end : own->next + BATCH_SIZE;
    const struct level_plan *finer = level > 0 ? own - 1 : NULL;
    const bool waits = finer && finer->next < finer->end && finer->next / finer->columns / 2 * own->columns < end;
    return waits ? 0 : (uint32_t)(end - own->next);
}

/** Parents go first, while their children are still in the system's file cache. -1 when all is baked. */
static int32_t next_level(const bake_plan *plan) {
    int32_t level = plan->level_count - 1;
    while (level >= 0 && count_ready(plan, level) == 0) {
        level--;
    }
    return level;
}

static karst_status report_progress(const karst_baker *baker, const bake_plan *plan, int32_t level,
                                    karst_error *error) {
    const struct level_plan *finest = &plan->levels[0];
    if (level == 0 || finest->next < finest->end) {
        const double done = (double)(finest->next - finest->first) / (double)(finest->end - finest->first);
        return karst_progress(&baker->host, "baking tiles", done, error);
    }
    size_t done = 0, total = 0;
    for (int32_t coarser = 1; coarser < plan->level_count; coarser++) {
        done += plan->levels[coarser].next;
        total += plan->levels[coarser].end;
    }
    return karst_progress(&baker->host, "baking coarser levels", (double)done / (double)total, error);
}

static karst_status bake_places(karst_baker *baker, bake_plan *plan, karst_error *error) {
    karst_bake_task *tasks = karst_allocate(&baker->host, BATCH_SIZE, sizeof *tasks);
    karst_workers workers = {.host = &baker->host};
    karst_status status = tasks ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (int32_t level = next_level(plan); level >= 0 && status == KARST_OK; level = next_level(plan)) {
        struct level_plan *places = &plan->levels[level];
        const uint32_t count = count_ready(plan, level);
        for (uint32_t i = 0; i < count; i++, places->next++) {
            tasks[i] = (karst_bake_task){.baker = baker,
                                         .level = level,
                                         .x = (int32_t)(places->next % places->columns),
                                         .z = (int32_t)(places->next / places->columns)};
        }
        status = run_batch(baker, tasks, count, &workers, error);
        if (status == KARST_OK) {
            status = report_progress(baker, plan, level, error);
        }
    }
    karst_workers_stop(&workers);
    karst_release(&baker->host, tasks);
    return status;
}

karst_status karst_baker_bake_shard(karst_baker *baker, uint32_t shard, uint32_t shard_count, karst_error *error) {
    bake_plan plan = {0};
    plan_level(&plan, baker);
    struct level_plan *finest = &plan.levels[0];
    const uint64_t count = finest->end;
    finest->first = finest->next = (size_t)(count * shard / shard_count);
    finest->end = (size_t)(count * (shard + (uint64_t)1) / shard_count);
    return bake_places(baker, &plan, error);
}

/** What the tiles cannot hold, or an edit needs in order to build them again: clearings, paint and all that is 3D. */
static bool keep_for_edits(karst_terrain *terrain, karst_world_index *index) {
    karst_arena *arena = &terrain->recipe->arena;
    const karst_brush_set *all = &terrain->edits->brushes;
    karst_terrain_desc *desc = &index->terrain;
    karst_brush_desc *brushes = karst_arena_allocate(arena, all->count, sizeof *brushes);
    karst_brush_id *ids = karst_arena_allocate(arena, all->count, sizeof *ids);
    desc->brushes = brushes;
    desc->brush_count = 0;
    index->brush_ids = ids;
    index->brush_count = all->count;
    for (size_t i = 0; brushes && ids && i < all->count; i++) {
        const karst_brush *brush = all->by_id[i];
        if (!region_is_empty(brush->cleared) || brush->changes[CHANNEL_PAINT] || brush_is_3d(&brush->desc)) {
            ids[desc->brush_count] = brush->id;
            brushes[desc->brush_count++] = brush->desc;
        }
    }
    desc->sculpt_size = karst_sculpt_file_encode(terrain, true, NULL, 0);
    void *sculpt = karst_arena_allocate(arena, desc->sculpt_size, 1);
    desc->sculpt = sculpt;
    return brushes && ids && sculpt &&
           karst_sculpt_file_encode(terrain, true, sculpt, desc->sculpt_size) == desc->sculpt_size &&
           desc->sculpt_size > 0;
}

/** False when memory runs out. */
static bool keep_water(const karst_terrain *terrain, karst_world_index *index) {
    karst_writer writer = {0};
    // The first round only counts the bytes.
    for (int round = 0; terrain->water && round < 2; round++) {
        uint8_t *bytes = round > 0 ? karst_arena_allocate(&terrain->recipe->arena, writer.size, 1) : NULL;
        writer = (karst_writer){bytes, .capacity = bytes ? writer.size : 0};
        karst_put_water(&writer, terrain->water);
        karst_put_flood(&writer, &terrain->water->flood);
    }
    index->water_bytes = writer.bytes;
    index->water_size = writer.size;
    return writer.bytes || !terrain->water;
}

static karst_status store_index(karst_baker *baker, karst_world_index *index, karst_error *error) {
    const karst_terrain_info *info = &baker->terrain->info;
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT && baker_has_tile(baker, root_place(info, kind)); kind++) {
        karst_world_tile root = tile_at_place(root_place(info, kind), *baker_id(baker, root_place(info, kind)));
        uint8_t *bytes;
        KARST_TRY(karst_baker_load(baker, &root, &bytes, error));
        index->roots[kind] = root.link;
        index->root_bytes[kind] = bytes;
    }
    KARST_TRY(karst_terrain_try_hash(baker->terrain, &index->hash, error));
    if (!keep_for_edits(baker->terrain, index) || !keep_water(baker->terrain, index)) {
        return KARST_FAIL_MEMORY(error);
    }
    const size_t size = karst_index_encode(index, NULL, 0);
    if (size > KARST_MAX_INDEX_BYTES) {
        return KARST_FAIL_LIMIT(error, "the index would have %zu bytes, and the limit is 1 GiB", size);
    }
    void *bytes = karst_arena_allocate(&baker->terrain->recipe->arena, size, 1);
    if (!bytes) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_index_encode(index, bytes, size);
    return baker->io.store(baker->io.user, KARST_WORLD_INDEX, bytes, size, error);
}

karst_status karst_baker_bake_world(karst_baker *baker, const char *document, karst_error *error) {
    karst_terrain *terrain = baker->terrain;
    bake_plan plan = {0};
    for (int32_t level = 0; level == 0 || region_area(places_of_level(baker, level - 1)) > 1; level++) {
        for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
            const size_t count = region_area(tiles_of_level(&terrain->info, kind, level));
            baker->ids[kind][level] = karst_arena_allocate(&terrain->recipe->arena, count, sizeof(uint64_t));
            if (!baker->ids[kind][level]) {
                return KARST_FAIL_MEMORY(error);
            }
        }
        plan_level(&plan, baker);
    }
    KARST_TRY(bake_places(baker, &plan, error));
    karst_world_index index = {.terrain = *baker->desc,
                               .texels_x = terrain->info.texels_x,
                               .texels_z = terrain->info.texels_z,
                               .precision = terrain->recipe->rounding / 2,
                               .document = document};
    index.terrain.layer_names = terrain->layer_names;
    index.terrain.samples_x = (uint32_t)terrain->info.samples_x;
    index.terrain.samples_z = (uint32_t)terrain->info.samples_z;
    index.terrain.detail = NULL;
    const karst_status status = store_index(baker, &index, error);
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        karst_release(&baker->host, index.root_bytes[kind]);
    }
    return status;
}

karst_bake_counts karst_baker_counts(const karst_baker *baker) {
    return baker->counts;
}
