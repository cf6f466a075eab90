/** Making and changing terrains: noise, edits, and how the work scales over threads and sizes. */
#include "karst/karst.h"
#include "peers/plain_noise.h"
#include "support/harness.h"
#include "support/ray_sets.h"
#include "support/workload.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 3, LAYERS = 4, EDIT_SIDE = 64, EDITS = 200, MOST_THREADS = 64 };

typedef struct terrain_build {
    karst_terrain_desc desc;
    karst_terrain *terrain;
} terrain_build;

static void drop(void *user) {
    karst_terrain_destroy(((terrain_build *)user)->terrain);
}

static void build(void *user) {
    ((terrain_build *)user)->terrain = bench_create(&((terrain_build *)user)->desc);
}

static bench_entrant builder(terrain_build *job) {
    return (bench_entrant){.run = build, .user = job, .prepare = drop};
}

/** The workload, with four layers by height and slope. */
static karst_terrain_desc layered_desc(uint32_t samples) {
    static karst_rule_desc rules[LAYERS];
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        rules[layer] = karst_rule_desc_default();
        rules[layer].layer = layer;
        rules[layer].height = (karst_band){layer * 60.0, layer * 60.0 + 120, -1};
        rules[layer].slope = (karst_band){layer * 10.0, layer * 15.0 + 35, -1};
    }
    karst_terrain_desc desc = bench_workload_desc(samples);
    desc.layer_count = desc.rule_count = LAYERS;
    desc.rules = rules;
    return desc;
}

static void fill_with_plain_noise(void *heights) {
    plain_noise_fill(heights, 2049, 1.0F / 500, 6, 150);
}

/** Karst's time is that of a whole terrain, tiles and tree included. The two noises differ, so only ranges compare. */
static void race_noise(void) {
    terrain_build job = {bench_workload_desc(2049), NULL};
    float *heights = bench_allocate((size_t)2049 * 2049, sizeof *heights);
    bench_entrant entrants[] = {builder(&job), {.run = fill_with_plain_noise, .user = heights}};
    bench_race(entrants, 2, ROUNDS);
    karst_range theirs = {0, 0};
    for (size_t i = 0; i < (size_t)2049 * 2049; i++) {
        theirs = (karst_range){fmin(theirs.low, heights[i]), fmax(theirs.high, heights[i])};
    }
    const karst_range ours = karst_terrain_get_info(job.terrain)->heights;
    bench_require(fabs(ours.high - ours.low - 300) < 0.01 && fabs(theirs.high - theirs.low - 300) < 100,
                  "the two noises span %g and %g m", ours.high - ours.low, theirs.high - theirs.low);
    bench_ratio("noise", entrants[1].seconds / entrants[0].seconds, 3, "plain C", "%.0f ms; Karst %.1f",
                entrants[1].seconds * 1e3, entrants[0].seconds * 1e3);
    free(heights);
    drop(&job);
}

typedef struct editing {
    karst_terrain *terrain;
    float *heights; /**< Of the whole terrain, edited alike. */
    uint64_t seed;
} editing;

static void edit_here_and_there(void *user) {
    editing *job = user;
    const int32_t samples = karst_terrain_get_info(job->terrain)->samples_x;
    for (int i = 0; i < EDITS; i++) {
        const karst_region region = {(int32_t)bench_random(&job->seed, 0, samples - EDIT_SIDE),
                                     (int32_t)bench_random(&job->seed, 0, samples - EDIT_SIDE), EDIT_SIDE, EDIT_SIDE};
        float patch[EDIT_SIDE][EDIT_SIDE];
        for (int z = 0; z < EDIT_SIDE; z++) {
            for (int x = 0; x < EDIT_SIDE; x++) {
                patch[z][x] = job->heights[(region.z + z) * samples + region.x + x] += 1;
            }
        }
        karst_error error;
        bench_require_ok(karst_terrain_set_heights(job->terrain, region, patch[0], &error), &error);
        bench_require_ok(karst_terrain_commit(job->terrain, &error), &error);
    }
}

static void race_edit(void) {
    terrain_build rebuild = {layered_desc(4097), NULL};
    editing job = {bench_create(&rebuild.desc), NULL, 64};
    rebuild.desc.heights = job.heights = bench_heights(job.terrain);
    bench_entrant entrants[] = {{.run = edit_here_and_there, .user = &job}, builder(&rebuild)};
    bench_race(entrants, 2, ROUNDS);
    for (int i = 0; i < 200000; i++) {
        const double x = bench_random(&job.seed, -2048, 2048);
        const double z = bench_random(&job.seed, -2048, 2048);
        bench_require(karst_height_at(job.terrain, x, z) == karst_height_at(rebuild.terrain, x, z) &&
                          karst_layer_at(job.terrain, x, z) == karst_layer_at(rebuild.terrain, x, z),
                      "the edited terrain differs from the rebuilt one at %g, %g", x, z);
    }
    bench_figure("edit", entrants[0].seconds / EDITS * 1e3, "ms", entrants[1].seconds * 1e3 / 200,
                 "a full rebuild takes %.0f ms", entrants[1].seconds * 1e3);
    karst_terrain_destroy(job.terrain);
    free(job.heights);
    drop(&rebuild);
}

typedef struct threaded_rays {
    const karst_terrain *terrain;
    karst_ray *rays;
    karst_hit *hits;
    size_t count;
    uint32_t threads;
} threaded_rays;

static void *cast_share(void *user) {
    const threaded_rays *share = user;
    karst_raycast_batch(share->terrain, share->rays, share->count, share->hits);
    return NULL;
}

static void cast_on_threads(void *user) {
    const threaded_rays *job = user;
    pthread_t threads[MOST_THREADS];
    threaded_rays shares[MOST_THREADS];
    for (size_t i = 0; i < job->threads; i++) {
        const size_t first = job->count * i / job->threads;
        shares[i] = (threaded_rays){job->terrain, job->rays + first, job->hits + first,
                                    job->count * (i + 1) / job->threads - first, 1};
        bench_require(pthread_create(&threads[i], NULL, cast_share, &shares[i]) == 0, "cannot start a thread");
    }
    for (size_t i = 0; i < job->threads; i++) {
        pthread_join(threads[i], NULL);
    }
}

typedef struct timing {
    double build_seconds, pick_seconds;
} timing;

static timing time_terrain(uint32_t samples, uint32_t threads) {
    karst_host host = karst_host_default();
    host.thread_count = threads;
    terrain_build job = {layered_desc(samples), NULL};
    job.desc.host = &host;
    bench_entrant building_time = builder(&job);
    bench_race(&building_time, 1, ROUNDS);
    threaded_rays cast = {job.terrain, bench_rays(job.terrain, RAYS_PICK),
                          bench_allocate(BENCH_RAYS, sizeof(karst_hit)), BENCH_RAYS, threads};
    bench_entrant casting_time = {.run = cast_on_threads, .user = &cast};
    bench_race(&casting_time, 1, 2 * ROUNDS);
    printf("  %u x %u on %u thread%s: built in %.0f ms, %.0f ns a picking ray\n", samples, samples, threads,
           threads == 1 ? "" : "s", building_time.seconds * 1e3, casting_time.seconds / BENCH_RAYS * 1e9);
    free(cast.rays);
    free(cast.hits);
    drop(&job);
    return (timing){building_time.seconds, casting_time.seconds};
}

static void report_scaling(void) {
    const uint32_t cores = (uint32_t)fmin((double)sysconf(_SC_NPROCESSORS_ONLN), MOST_THREADS);
    const timing small = time_terrain(2049, 1);
    const timing middle = time_terrain(4097, 1);
    const timing large = time_terrain(8193, 1);
    timing threaded = middle;
    for (uint32_t threads = 2; threads < 2 * cores; threads *= 2) {
        threaded = time_terrain(4097, threads < cores ? threads : cores);
    }
    bench_figure("build-threads", threaded.build_seconds * 1e3, "ms", BENCH_NO_AIM, "on %u threads; %.0f ms on one",
                 cores, middle.build_seconds * 1e3);
    bench_figure("ray-threads", threaded.pick_seconds / BENCH_RAYS * 1e9, "ns", BENCH_NO_AIM,
                 "on %u threads; %.0f ns on one", cores, middle.pick_seconds / BENCH_RAYS * 1e9);
    bench_growth("build-size", large.build_seconds / 16 / small.build_seconds, BENCH_NO_AIM, "2049 samples a side",
                 "time a sample at 8193");
    bench_growth("ray-size", large.pick_seconds / small.pick_seconds, BENCH_NO_AIM, "2049 samples a side",
                 "time a ray at 8193");
}

int main(void) {
    race_noise();
    race_edit();
    report_scaling();
    return 0;
}
