// The adaptive mesher against delatin, which runs in Node and times itself.
#include "karst/karst.h"
#include "support/harness.h"
#include "support/workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_ERROR 0.5
#define HEIGHTS_PATH KARST_BINARY_DIR "/bench/adaptive.r32"

typedef struct adaptive_job {
    karst_terrain *terrain;
    karst_mesh *mesh;
} adaptive_job;

static void drop_mesh(void *user) {
    adaptive_job *job = user;
    karst_mesh_destroy(job->mesh);
    job->mesh = NULL;
}

static void make_mesh(void *user) {
    adaptive_job *job = user;
    karst_adaptive_desc desc = karst_adaptive_desc_default();
    desc.max_error = MAX_ERROR;
    karst_error error;
    bench_require_ok(karst_adaptive_mesh(job->terrain, &desc, &job->mesh, &error), &error);
}

static double time_meshing(adaptive_job *job, int rounds) {
    bench_entrant entrant = {make_mesh, job, drop_mesh, 0};
    bench_race(&entrant, 1, rounds);
    return entrant.seconds;
}

/** The largest error at random places on the triangles' edges and within them. */
static double probe_error(const adaptive_job *job) {
    const karst_mesh *mesh = job->mesh;
    uint64_t seed = 1;
    double worst = 0;
    for (size_t probe = 0; probe < 8 * (size_t)mesh->triangle_count; probe++) {
        const double first = bench_random(&seed, 0, 1);
        const double second = (1 - first) * (probe % 2 == 0 ? 1 : bench_random(&seed, 0, 1));
        const double weights[3] = {first, second, 1 - first - second};
        karst_vec3 point = {0, 0, 0};
        for (size_t corner = 0; corner < 3; corner++) {
            const float *position = mesh->positions + 3 * (size_t)mesh->indices[probe / 8 * 3 + (corner + probe) % 3];
            point.x += weights[corner] * position[0];
            point.y += weights[corner] * position[1];
            point.z += weights[corner] * position[2];
        }
        worst = fmax(worst, fabs(point.y - karst_height_at(job->terrain, point.x, point.z)));
    }
    return worst;
}

typedef struct peer_result {
    double seconds, triangles, error;
} peer_result;

static peer_result run_delatin(const karst_terrain *terrain) {
    const size_t side = (size_t)karst_terrain_get_info(terrain)->samples_x;
    float *heights = bench_heights(terrain);
    FILE *file = fopen(HEIGHTS_PATH, "wb");
    bench_require(file && fwrite(heights, sizeof *heights, side * side, file) == side * side && fclose(file) == 0,
                  "cannot write " HEIGHTS_PATH);
    free(heights);
    double numbers[3];
    bench_run_node("adaptive_delatin.mjs", "delatin/node_modules/delatin/index.js", HEIGHTS_PATH, "0.5", numbers, 3);
    remove(HEIGHTS_PATH);
    return (peer_result){numbers[0], numbers[1], numbers[2]};
}

/** Equal spikes on every other sample: the worst case for choosing the worst sample first. */
static karst_terrain *create_spikes(uint32_t samples, float height) {
    float *heights = bench_allocate((size_t)samples * samples, sizeof *heights);
    for (size_t i = 0; i < (size_t)samples * samples; i++) {
        heights[i] = i % samples % 2 == 1 && i / samples % 2 == 1 ? height : 0;
    }
    karst_terrain_desc desc = bench_workload_desc(samples);
    desc.heights = heights;
    karst_terrain *terrain = bench_create(&desc);
    free(heights);
    return terrain;
}

static void report_scaling(const char *ground, karst_terrain *terrain) {
    adaptive_job job = {terrain, NULL};
    const double side = karst_terrain_get_info(terrain)->samples_x;
    const double seconds = time_meshing(&job, side > 4000 ? 1 : 2);
    printf("  %-6s %5.0f²: %9u triangles, %6.3f s, %5.1f ns a sample\n", ground, side, job.mesh->triangle_count,
           seconds, seconds * 1e9 / (side * side));
    drop_mesh(&job);
    karst_terrain_destroy(terrain);
}

int main(void) {
    karst_terrain_desc desc = bench_workload_desc(2049);
    adaptive_job job = {bench_create(&desc), NULL};
    const double before = time_meshing(&job, 2);
    const peer_result peer = run_delatin(job.terrain);
    const double seconds = fmin(before, time_meshing(&job, 1));
    const double error = probe_error(&job);
    const double triangles = job.mesh->triangle_count;
    bench_require(error <= MAX_ERROR && peer.error <= MAX_ERROR, "the errors are %g and %g m", error, peer.error);
    bench_require(triangles <= 1.05 * peer.triangles, "%.0f triangles are too many beside delatin's %.0f", triangles,
                  peer.triangles);
    bench_ratio("adaptive-mesh", peer.seconds / seconds, 2, "delatin",
                "%.3f s against %.3f s; %.0f triangles against %.0f", seconds, peer.seconds, triangles, peer.triangles);
    drop_mesh(&job);

    report_scaling("fBm", job.terrain);
    desc = bench_workload_desc(8193);
    report_scaling("fBm", bench_create(&desc));
    report_scaling("flat", create_spikes(2049, 0));
    report_scaling("spikes", create_spikes(513, 10));
    report_scaling("spikes", create_spikes(1025, 10));
    return 0;
}
