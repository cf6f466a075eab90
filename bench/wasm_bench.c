/** The npm package in Node. Its rays are checked against the native library's and three-mesh-bvh's. */
#include "support/harness.h"
#include "support/ray_sets.h"
#include "support/workload.h"

#include <stdio.h>
#include <stdlib.h>

#define SCENE_PATH KARST_BINARY_DIR "/bench/wasm_scene.bin"

enum { SAMPLES = 1025, ROUNDS = 7 };

typedef struct native_rays {
    const karst_terrain *terrain;
    karst_ray *rays;
    karst_hit *hits;
} native_rays;

/** As bench/wasm_rays.mjs prints them: seconds a ray, and counts of rays. */
enum { BATCH, SINGLY, THREE, UNLIKE_NATIVE, UNLIKE_THREE, THREE_RAYS, FIGURES };

static void cast_batch(void *user) {
    const native_rays *job = user;
    karst_raycast_batch(job->terrain, job->rays, BENCH_RAYS, job->hits);
}

/** The rays, the native distances and the heights. */
static void write_scene(const native_rays *job) {
    float *heights = bench_heights(job->terrain);
    FILE *file = fopen(SCENE_PATH, "wb");
    bench_require(file, "cannot write " SCENE_PATH);
    fwrite(job->rays, sizeof *job->rays, BENCH_RAYS, file);
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        const double distance = job->hits[i].hit ? job->hits[i].distance : -1;
        fwrite(&distance, sizeof distance, 1, file);
    }
    fwrite(heights, sizeof *heights, (size_t)SAMPLES * SAMPLES, file);
    bench_require(!ferror(file) && fclose(file) == 0, "cannot write " SCENE_PATH);
    free(heights);
}

/** As bench/wasm_calls.mjs prints them. */
static void report_calls(void) {
    enum { SCATTER, TREES, CHUNK_MESH, STEP, STEP_IN_BATCH, COUNT };
    double node[COUNT];
    bench_run_node("wasm_calls.mjs", "", "", "", node, COUNT);
    bench_figure("wasm-scatter", node[SCATTER] * 1e3, "ms", BENCH_NO_AIM, "%.0f trees, into the caller's arrays",
                 node[TREES]);
    bench_figure("wasm-chunk-mesh", node[CHUNK_MESH] * 1e3, "ms", BENCH_NO_AIM, "64 x 64 cells, likewise");
    bench_figure("wasm-step-batch", node[STEP_IN_BATCH] * 1e9, "ns", BENCH_NO_AIM,
                 "a capsule's sweep; %.0f ns one call at a time", node[STEP] * 1e9);
}

int main(void) {
    report_calls();
    const karst_terrain_desc desc = bench_workload_desc(SAMPLES);
    karst_terrain *terrain = bench_create(&desc);
    native_rays job = {terrain, bench_rays(terrain, RAYS_PICK), bench_allocate(BENCH_RAYS, sizeof(karst_hit))};
    bench_entrant native = {.run = cast_batch, .user = &job};
    bench_race_on_thread(&native, 1, ROUNDS);
    write_scene(&job);

    double node[FIGURES];
    char samples[16];
    snprintf(samples, sizeof samples, "%d", SAMPLES);
    bench_run_node("wasm_rays.mjs", "three-mesh-bvh/node_modules", SCENE_PATH, samples, node, FIGURES);
    remove(SCENE_PATH);
    bench_require(node[UNLIKE_NATIVE] == 0, "%.0f distances differ from the native ones", node[UNLIKE_NATIVE]);
    bench_require(node[UNLIKE_THREE] * 1000 <= node[THREE_RAYS], "three-mesh-bvh disagrees on %.0f of %.0f rays",
                  node[UNLIKE_THREE], node[THREE_RAYS]);

    const double native_seconds = native.seconds / BENCH_RAYS;
    bench_figure("wasm-rays", node[BATCH] * 1e9, "ns", 2 * native_seconds * 1e9,
                 "a ray of a batch in Node; natively %.0f ns", native_seconds * 1e9);
    bench_ratio("wasm-vs-three", node[THREE] / node[SINGLY], 5, "three-mesh-bvh",
                "%.0f ns a ray; Karst %.0f, one call at a time; %.0f answers differ", node[THREE] * 1e9,
                node[SINGLY] * 1e9, node[UNLIKE_THREE]);
    free(job.rays);
    free(job.hits);
    karst_terrain_destroy(terrain);
    return 0;
}
