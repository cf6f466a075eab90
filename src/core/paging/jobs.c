/**
 * The queue of tiles to make. A job is prepared on the updating thread, where it gathers the edits that it needs, and
 * is then run on any thread. So an update has little more than pointers to set.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/paging/world.h"
#include "core/tile/baked.h"
#include "core/tile/format/squares.h"
#include "core/water/tile_water.h"

#include <stdio.h>

/** The tiles or the body of a job as the terrain was created, from which scatter learns what edits have changed. */
typedef struct karst_unedited_job {
    karst_tile_patch *patch;
    karst_page page;
    karst_body_patch *body;
} karst_unedited_job;

static karst_resident *first_resident(const karst_job *job) {
    return job->residents[0] ? job->residents[0] : job->residents[1];
}

static bool loads_file(const karst_job *job) {
    return !job->patch && !job->body;
}

/** Whether a tile that has been gathered can be had as it is, from a bake or from a builder elsewhere. */
static bool is_in_a_file(const karst_world *world, const karst_world_tile *tile, const karst_tile_patch *patch) {
    const karst_recipe *recipe = world->terrain->recipe;
    if (patch->is_edited || (tile->kind == TILE_OF_WEIGHTS && !karst_recipe_has_weights(recipe))) {
        return false;
    }
    return recipe->baked ||
           (world->takes_requests && !lacks_original_brush(world->terrain->edits, &world->terrain->edits->brushes));
}

/** `tiles` are by kind, and may be NULL. */
static karst_status gather_tiles(karst_world *world, karst_edits *edits, karst_world_tile *const tiles[TILE_KIND_COUNT],
                                 karst_tile_patch **patch, karst_error *error) {
    const karst_page *page = &(tiles[0] ? tiles[0] : tiles[1])->page;
    *patch = karst_patch_allocate(world->terrain->recipe, page->level, page->x, page->z);
    if (!*patch) {
        return KARST_FAIL_MEMORY(error);
    }
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        if (tiles[kind]) {
            karst_patch_include_tile(*patch, kind);
        }
    }
    karst_draft draft = {.edits = edits};
    const karst_status status = karst_patch_gather(*patch, &draft, error);
    karst_draft_release(&draft);
    return status;
}

static karst_status fill_tiles(karst_tile_patch *patch, karst_world_tile *const tiles[TILE_KIND_COUNT],
                               karst_error *error) {
    karst_page none = {0};
    return karst_patch_fill(patch, &(tiles[TILE_OF_HEIGHTS] ? &tiles[TILE_OF_HEIGHTS]->page : &none)->tile,
                            &(tiles[TILE_OF_WEIGHTS] ? &tiles[TILE_OF_WEIGHTS]->page : &none)->texels, error);
}

static karst_status build_tiles(const karst_world *world, karst_tile_patch *patch,
                                karst_world_tile *const tiles[TILE_KIND_COUNT], karst_error *error) {
    const karst_recipe *recipe = patch->recipe;
    KARST_TRY(fill_tiles(patch, tiles, error));
    if (tiles[TILE_OF_HEIGHTS] && patch->level > 0) {
        karst_squares_estimate(&recipe->grid.info, tiles[TILE_OF_HEIGHTS], recipe->host);
    }
    for (karst_tile_kind kind = 0; recipe->baked && kind < TILE_KIND_COUNT; kind++) {
        KARST_TRY(tiles[kind] ? karst_baked_describe(recipe->baked, tiles[kind], error) : KARST_OK);
    }
    if (tiles[TILE_OF_HEIGHTS] && patch->level == 0 && !region_is_empty(world->frozen_cells) &&
        !region_is_empty(tiles[TILE_OF_HEIGHTS]->census.stacks)) {
        return KARST_FAIL(error, KARST_INVALID, KARST_CODE_WORLD_BAKED,
                          "its edits lie among caves that Karst 0.1 baked");
    }
    return KARST_OK;
}

karst_status karst_world_make_tile(karst_world *world, karst_world_tile *tile, karst_error *error) {
    karst_world_tile *tiles[TILE_KIND_COUNT] = {0};
    tiles[tile->kind] = tile;
    karst_tile_patch *patch;
    karst_status status = gather_tiles(world, world->terrain->edits, tiles, &patch, error);
    if (status == KARST_OK) {
        karst_baked_tiles *baked = world->terrain->recipe->baked;
        status = baked && is_in_a_file(world, tile, patch) ? karst_baked_load(baked, tile, error)
                                                           : build_tiles(world, patch, tiles, error);
    }
    karst_patch_release(patch, world->terrain->edits);
    return status;
}

static void tiles_of(const karst_job *job, karst_world_tile *tiles[TILE_KIND_COUNT]) {
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        tiles[kind] = job->residents[kind] ? &job->residents[kind]->tile : NULL;
    }
}

static karst_status run(const karst_world *world, const karst_job *job, karst_error *error) {
    if (job->body) {
        karst_host alone = *job->body->recipe->host;
        alone.thread_count = 1;
        alone.run_tasks = NULL;
        karst_workers workers = {.host = &alone};
        KARST_TRY(job->unedited ? karst_body_patch_build(job->unedited->body, NULL, &workers, NULL, error) : KARST_OK);
        return karst_body_patch_build(job->body, NULL, &workers, NULL, error);
    }
    karst_world_tile *tiles[TILE_KIND_COUNT];
    tiles_of(job, tiles);
    karst_unedited_job *unedited = job->unedited;
    KARST_TRY(unedited ? karst_patch_fill(unedited->patch, &unedited->page.tile, &unedited->page.texels, error)
                       : KARST_OK);
    return job->patch ? build_tiles(world, job->patch, tiles, error)
                      : karst_baked_load(world->terrain->recipe->baked, &first_resident(job)->tile, error);
}

static void finish(karst_world *world, karst_job *job, karst_status status, const char *reason) {
    if (status == KARST_OK && job->water) {
        // This spares the updating thread, which gives a tile its water only if it arrives without any.
        const karst_page *page = &job->residents[TILE_OF_HEIGHTS]->tile.page;
        tile_add_water(page->tile, page->x, page->z, job->water, world->terrain->recipe->host);
    }
    monitor_enter(&world->job_lock);
    job->state = JOB_DONE;
    job->status = status;
    snprintf(job->reason, sizeof job->reason, "%.*s", REASON_SIZE - 1, status == KARST_OK ? "" : reason);
    monitor_wake_all(&world->job_lock);
    monitor_leave(&world->job_lock);
}

/** Call it with the lock held. It takes the most urgent of the queued jobs that the host can do, or of those that need
 * no host. */
static karst_job *take_job(karst_world *world, bool for_host) {
    karst_job *first = NULL;
    for (karst_job *job = world->jobs; job < world->jobs + MAX_JOBS; job++) {
        if (job->state == JOB_QUEUED && (for_host ? loads_file(job) : !(world->takes_requests && loads_file(job))) &&
            (!first || job->urgency < first->urgency)) {
            first = job;
        }
    }
    if (first) {
        first->state = for_host ? JOB_REQUESTED : JOB_RUNNING;
    }
    return first;
}

static void serve(karst_world *world, karst_job *job) {
    karst_error error;
    finish(world, job, run(world, job, &error), error.message);
}

static THREAD_RESULT keep_serving(void *argument) {
    karst_world *world = argument;
    monitor_enter(&world->job_lock);
    while (!world->is_closing) {
        karst_job *job = take_job(world, false);
        if (job) {
            monitor_leave(&world->job_lock);
            serve(world, job);
            monitor_enter(&world->job_lock);
        } else {
            monitor_wait(&world->job_lock);
        }
    }
    monitor_leave(&world->job_lock);
    return 0;
}

bool karst_world_next_request(karst_world *world, karst_tile_request *request) {
    karst_baked_tiles *baked = world->terrain->recipe->baked;
    if (baked && karst_baked_next_request(baked, request)) {
        return true;
    }
    monitor_enter(&world->job_lock);
    const karst_job *job = take_job(world, true);
    if (job) {
        const karst_world_tile *tile = &first_resident(job)->tile;
        *request = (karst_tile_request){.ticket = job->ticket, .size = tile->link.size};
        karst_tile_name(place_of_tile(tile), tile->link.id, request->name);
    }
    monitor_leave(&world->job_lock);
    return job != NULL;
}

/** With no `bytes`, the tile has failed. A ticket that is unknown, or answered already, does nothing. */
static void answer(karst_world *world, uint32_t ticket, const void *bytes, size_t size, const char *reason) {
    const karst_recipe *recipe = world->terrain->recipe;
    if (ticket & BAKED_TICKET && recipe->baked) {
        karst_baked_answer(recipe->baked, ticket, bytes, size, reason);
    }
    karst_job *found = NULL;
    monitor_enter(&world->job_lock);
    for (karst_job *job = world->jobs; job < world->jobs + MAX_JOBS; job++) {
        if (job->state == JOB_REQUESTED && job->ticket == ticket) {
            job->state = JOB_RUNNING;
            found = job;
        }
    }
    monitor_leave(&world->job_lock);
    if (found && bytes) {
        karst_error error;
        finish(world, found,
               karst_tile_decode(&first_resident(found)->tile, &recipe->grid.info, &recipe->grid.layout, bytes, size,
                                 recipe->host, &error),
               error.message);
    } else if (found) {
        finish(world, found, KARST_IO_FAILED, reason);
    }
}

void karst_world_give_tile(karst_world *world, uint32_t ticket, const void *bytes, size_t size) {
    answer(world, ticket, bytes, size, "it is empty");
}

void karst_world_fail_tile(karst_world *world, uint32_t ticket, const char *reason) {
    answer(world, ticket, NULL, 0, reason ? reason : "cannot read it");
}

karst_status karst_world_build_tile(karst_world *world, const char *name, void **bytes, size_t *size,
                                    karst_error *error) {
    karst_tile_place place;
    uint64_t id;
    if (!world || !name || !bytes || !size || world->terrain->recipe->baked ||
        !karst_tile_parse_name(name, &place, &id) || region_is_empty(place_region(&world->terrain->info, place))) {
        return KARST_FAIL_ARGUMENT(
            error, "karst_world_build_tile needs a world that is not baked, and the name of one of its tiles");
    }
    const karst_recipe *recipe = world->terrain->recipe;
    karst_world_tile tile = tile_at_place(place, id);
    karst_status status = karst_world_make_tile(world, &tile, error);
    if (status == KARST_OK && place.kind == TILE_OF_WEIGHTS && !tile.page.texels) {
        tile.page.texels = karst_weights_allocate(&recipe->grid.layout, recipe->host);
    }
    *bytes = status == KARST_OK && (tile.page.tile || tile.page.texels)
                 ? karst_tile_encode(&tile, &recipe->grid.layout, recipe->host)
                 : NULL;
    *size = tile.link.size;
    karst_tile_empty(&tile, recipe->host);
    return status == KARST_OK && !*bytes ? KARST_FAIL_MEMORY(error) : status;
}

static void release_body(karst_body_patch *body, karst_edits *edits) {
    if (body) {
        karst_body_patch_release(body, edits);
        karst_release(edits->host, body);
    }
}

static void release_job(karst_world *world, const karst_job *job) {
    karst_edits *edits = world->terrain->edits;
    karst_patch_release(job->patch, edits);
    karst_patch_release(job->missed, edits);
    karst_water_release(job->water, edits->host);
    if (job->unedited) {
        karst_patch_release(job->unedited->patch, edits);
        karst_tile_release(job->unedited->page.tile, edits->host);
        karst_release(edits->host, job->unedited->page.texels);
        release_body(job->unedited->body, edits);
        karst_release(edits->host, job->unedited);
    }
    release_body(job->body, edits);
}

static void drop_job(karst_world *world, const karst_job *job) {
    release_job(world, job);
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        karst_resident_remove(world, is_present(job->residents[kind]) ? NULL : job->residents[kind]);
    }
}

void karst_jobs_start(karst_world *world, uint32_t thread_count) {
    while (world->thread_count < thread_count && world->thread_count < MAX_THREADS &&
           thread_start(&world->threads[world->thread_count], keep_serving, world)) {
        world->thread_count++;
    }
}

void karst_jobs_stop(karst_world *world) {
    monitor_enter(&world->job_lock);
    world->is_closing = true;
    monitor_wake_all(&world->job_lock);
    monitor_leave(&world->job_lock);
    for (uint32_t i = 0; i < world->thread_count; i++) {
        thread_join(world->threads[i]);
    }
    karst_jobs_drop(world);
}

void karst_jobs_drop(karst_world *world) {
    for (karst_job *job = world->jobs; job < world->jobs + MAX_JOBS; job++) {
        if (job->state != JOB_FREE) {
            drop_job(world, job);
            *job = (karst_job){.state = JOB_FREE};
        }
    }
}

static karst_status gather_body(karst_world *world, karst_edits *edits, size_t index, karst_body_patch **body,
                                karst_error *error) {
    const karst_recipe *recipe = world->terrain->recipe;
    *body = karst_allocate(recipe->host, 1, sizeof **body);
    if (*body) {
        **body = (karst_body_patch){.recipe = recipe, .index = index};
    }
    if (!*body || !karst_body_patch_include(*body, body_voxels(&recipe->grid.bodies[index]))) {
        return KARST_FAIL_MEMORY(error);
    }
    karst_draft draft = {.edits = edits};
    const karst_status status = karst_body_patch_gather(*body, &draft, error);
    karst_draft_release(&draft);
    return status;
}

static bool body_is_edited(const karst_body_patch *body) {
    bool is_edited = body->voxels.is_edited;
    for (size_t i = 0; i < body->brushes.count; i++) {
        is_edited |= !body->brushes.items[i]->is_original;
    }
    return is_edited;
}

/** `tiles` is NULL for a body. */
static karst_status gather_unedited(karst_world *world, karst_job *job, karst_world_tile *const tiles[TILE_KIND_COUNT],
                                    karst_error *error) {
    const karst_edits *edits = world->terrain->edits;
    karst_edits original = edits_as_created(edits);
    job->unedited = karst_allocate_zeroed(edits->host, 1, sizeof *job->unedited);
    if (!job->unedited) {
        return KARST_FAIL_MEMORY(error);
    }
    if (job->body) {
        return gather_body(world, &original, job->body->index, &job->unedited->body, error);
    }
    job->unedited->page = (karst_page){.level = job->patch->level, .x = job->patch->x, .z = job->patch->z};
    return gather_tiles(world, &original, tiles, &job->unedited->patch, error);
}

static karst_status prepare(karst_world *world, karst_job *job, karst_error *error) {
    karst_world_tile *tile = &first_resident(job)->tile;
    karst_edits *edits = world->terrain->edits;
    if (tile->kind == TILE_OF_BODY) {
        KARST_TRY(gather_body(world, edits, (size_t)tile->page.x, &job->body, error));
        return body_is_edited(job->body) || lacks_original_brush(edits, &edits->brushes)
                   ? gather_unedited(world, job, NULL, error)
                   : KARST_OK;
    }
    karst_world_tile *tiles[TILE_KIND_COUNT];
    tiles_of(job, tiles);
    KARST_TRY(gather_tiles(world, world->terrain->edits, tiles, &job->patch, error));
    job->water = water_retain(tiles[TILE_OF_HEIGHTS] && tile->page.level == 0 ? edits->water : NULL);
    if (is_in_a_file(world, tile, job->patch)) {
        karst_patch_release(job->patch, world->terrain->edits);
        job->patch = NULL;
    } else if (!tiles[TILE_OF_HEIGHTS] && !karst_recipe_has_weights(job->patch->recipe) &&
               !patch_is_shaped(job->patch, CHANNEL_PAINT)) {
        job->state = JOB_DONE; // Weights that are all the fallback layer need no job.
    }
    if (job->patch && job->state != JOB_DONE &&
        (job->patch->is_edited || lacks_original_brush(edits, &edits->brushes))) {
        return gather_unedited(world, job, tiles, error);
    }
    return KARST_OK;
}

karst_status karst_jobs_add(karst_world *world, karst_resident *resident, karst_resident *twin, karst_error *error) {
    karst_job job = {.state = JOB_QUEUED, .urgency = resident->urgency};
    job.residents[resident->tile.kind == TILE_OF_WEIGHTS] = resident;
    job.residents[resident->tile.kind != TILE_OF_WEIGHTS] = twin;
    karst_error failure;
    job.status = prepare(world, &job, &failure);
    if (job.status == KARST_OUT_OF_MEMORY) {
        drop_job(world, &job);
        return KARST_FAIL_MEMORY(error);
    }
    if (job.status != KARST_OK) {
        job.state = JOB_DONE;
        snprintf(job.reason, sizeof job.reason, "%.*s", REASON_SIZE - 1, failure.message);
    }
    monitor_enter(&world->job_lock);
    karst_job *slot = world->jobs;
    while (slot->state != JOB_FREE) {
        slot++;
    }
    job.ticket = ++world->last_ticket & ~BAKED_TICKET;
    *slot = job;
    monitor_wake_all(&world->job_lock);
    monitor_leave(&world->job_lock);
    return KARST_OK;
}

static size_t count_in_state(const karst_world *world, karst_job_state state) {
    size_t count = 0;
    for (size_t i = 0; i < MAX_JOBS; i++) {
        count += world->jobs[i].state == state;
    }
    return count;
}

void karst_jobs_help(karst_world *world, bool waits) {
    monitor_enter(&world->job_lock);
    karst_job *job = waits && count_in_state(world, JOB_DONE) > 0 ? NULL : take_job(world, false);
    while (waits && !job && count_in_state(world, JOB_DONE) == 0 && count_in_state(world, JOB_RUNNING) > 0) {
        monitor_wait(&world->job_lock);
    }
    monitor_leave(&world->job_lock);
    if (job) {
        serve(world, job);
    }
}

bool karst_jobs_are_busy(karst_world *world) {
    monitor_enter(&world->job_lock);
    const bool is_busy = count_in_state(world, JOB_FREE) < MAX_JOBS;
    monitor_leave(&world->job_lock);
    return is_busy;
}

void karst_jobs_note_change(karst_world *world, const karst_dirty_region *dirty) {
    karst_recipe *recipe = world->terrain->recipe;
    monitor_enter(&world->job_lock);
    for (karst_job *job = world->jobs; job < world->jobs + MAX_JOBS; job++) {
        job->must_restart |= job->state != JOB_FREE && job->body && job->body->index + 1 == (size_t)dirty->tier;
        for (karst_tile_kind kind = 0; job->state != JOB_FREE && !job->body && kind < TILE_KIND_COUNT; kind++) {
            const karst_page *page = job->residents[kind] ? &job->residents[kind]->tile.page : NULL;
            if (!page || !regions_meet(karst_change_reach(recipe, kind, page->level, dirty),
                                       place_region(&recipe->grid.info,
                                                    (karst_tile_place){kind, page->level, page->x, page->z}))) {
                continue;
            }
            job->missed = job->missed ? job->missed : karst_patch_allocate(recipe, page->level, page->x, page->z);
            job->must_restart |= !job->missed;
            if (job->missed) {
                karst_patch_include_change(job->missed, kind, tile_cells(page->x, page->z), dirty);
            }
        }
    }
    monitor_leave(&world->job_lock);
}

static karst_page pages_of(const karst_job *job) {
    const karst_resident *heights = job->residents[TILE_OF_HEIGHTS], *weights = job->residents[TILE_OF_WEIGHTS];
    karst_page page = first_resident(job)->tile.page;
    page.tile = heights ? heights->tile.page.tile : NULL;
    page.texels = weights ? weights->tile.page.texels : NULL;
    return page;
}

static karst_status keep_unedited(karst_world *world, const karst_job *job, karst_error *error) {
    if (job->body) {
        karst_bodies_keep_unedited(&world->terrain->caves.bodies, job->body->index, &job->unedited->body->mesh);
        return KARST_OK;
    }
    const karst_page edited = pages_of(job);
    const karst_region *regions = job->unedited->patch->regions;
    return karst_unedited_keep(world->terrain, &job->unedited->page, regions[CHANNEL_HOLES], regions[CHANNEL_PAINT],
                               &edited)
               ? KARST_OK
               : KARST_FAIL_MEMORY(error);
}

/** Builds again the part of a finished job's tiles that commits have changed since it started. */
static karst_status catch_up(karst_world *world, const karst_job *job, karst_error *error) {
    karst_world_tile *tiles[TILE_KIND_COUNT];
    tiles_of(job, tiles);
    job->missed->old = tiles[TILE_OF_HEIGHTS] ? tiles[TILE_OF_HEIGHTS]->page.tile : NULL;
    if (tiles[TILE_OF_HEIGHTS] && job->water != world->terrain->water) {
        karst_tile_set_water(tiles[TILE_OF_HEIGHTS]->page.tile, (karst_kept_water){0}, &world->terrain->host);
    }
    karst_draft draft = {.edits = world->terrain->edits};
    const karst_status status = karst_patch_gather(job->missed, &draft, error);
    karst_draft_release(&draft);
    KARST_TRY(status);
    KARST_TRY(karst_patch_keep_unedited(job->missed, pages_of(job).tile, pages_of(job).texels, world->terrain, error));
    return fill_tiles(job->missed, tiles, error);
}

static karst_status take_in(karst_world *world, const karst_job *job, karst_error *error) {
    karst_error failure;
    karst_status status = job->status;
    snprintf(failure.message, sizeof failure.message, "%s", job->reason);
    if (status == KARST_OK && job->unedited && !job->must_restart) {
        status = keep_unedited(world, job, &failure);
    }
    if (status == KARST_OK && job->missed && !job->must_restart) {
        status = catch_up(world, job, &failure);
    }
    for (karst_tile_kind kind = 0; !job->must_restart && kind < TILE_KIND_COUNT; kind++) {
        if (status == KARST_OK && job->residents[kind]) {
            status = karst_resident_present(world, job->residents[kind], job->body ? &job->body->mesh : NULL, &failure);
        }
    }
    // A job that lacked memory or another tile is dropped, and the next plan asks for it again.
    if (job->must_restart || status == KARST_OK || status == KARST_PENDING || status == KARST_OUT_OF_MEMORY) {
        drop_job(world, job);
        return status == KARST_OUT_OF_MEMORY ? KARST_FAIL_MEMORY(error) : KARST_OK;
    }
    release_job(world, job);
    for (karst_tile_kind kind = 0; kind < TILE_KIND_COUNT; kind++) {
        if (job->residents[kind] && !is_present(job->residents[kind])) {
            karst_resident_fail(world, job->residents[kind], failure.message);
        }
    }
    return KARST_OK;
}

karst_status karst_jobs_collect(karst_world *world, karst_error *error) {
    karst_status status = KARST_OK;
    for (karst_job *job = world->jobs; job < world->jobs + MAX_JOBS; job++) {
        monitor_enter(&world->job_lock);
        const karst_job ended = job->state == JOB_DONE ? *job : (karst_job){0};
        job->state = job->state == JOB_DONE ? JOB_FREE : job->state;
        monitor_leave(&world->job_lock);
        if (ended.state == JOB_DONE && take_in(world, &ended, error) != KARST_OK) {
            status = KARST_OUT_OF_MEMORY;
        }
    }
    return status;
}

size_t karst_jobs_rank(karst_world *world) {
    size_t room = 0;
    for (karst_job *job = world->jobs; job < world->jobs + MAX_JOBS; job++) {
        karst_job withdrawn = {0};
        monitor_enter(&world->job_lock);
        if (job->state == JOB_QUEUED) {
            const karst_resident *resident = first_resident(job);
            job->urgency = resident->last_wanted == world->update_count ? resident->urgency : SIZE_MAX;
            // One that has missed a commit is cheaper to gather again than to mend.
            withdrawn = job->urgency >= MAX_JOBS || job->missed || job->must_restart ? *job : withdrawn;
            job->state = withdrawn.state == JOB_QUEUED ? JOB_FREE : JOB_QUEUED;
        }
        room += job->state == JOB_FREE;
        monitor_leave(&world->job_lock);
        if (withdrawn.state == JOB_QUEUED) {
            drop_job(world, &withdrawn);
        }
    }
    return room;
}
