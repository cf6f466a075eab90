/**
 * Baking a raw heightmap that is larger than the memory it may use, flying across the result, and rays on its tiles.
 * It needs 8 GiB of disk for a few minutes. An argument replaces the 32,769 samples a side.
 */
#include "karst/files.h"
#include "karst/query.h"
#include "support/harness.h"
#include "support/process.h"
#include "support/ray_sets.h"
#include "support/workload.h"
#include "world/flight.h"
#include "world/pictures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER KARST_BINARY_DIR "/bench/world.tmp"
#define DOCUMENT FOLDER "/land.terrain.json"
#define WORLD FOLDER "/world"
#define KARST KARST_BINARY_DIR "/bin/karst"

enum { RAY_SAMPLES = 4097, BAND_ROWS = 64 };

static void write_source(int32_t samples) {
    karst_error error;
    BENCH_RUN("rm", "-rf", FOLDER);
    bench_require_ok(karst_folder_create(FOLDER, &error), &error);
    char text[640];
    snprintf(text, sizeof text,
             "{\"format\": \"karst.terrain\", \"size\": {\"width\": %d, \"depth\": %d}, \"resolution\": %d,"
             "\"heightmap\": {\"source\": \"land.r32\"},"
             "\"layers\": [{\"name\": \"grass\"}, {\"name\": \"rock\"}, {\"name\": \"snow\"}],"
             "\"splatRules\": [{\"layer\": \"grass\", \"slope\": [null, 35], \"height\": [null, 220]},"
             "{\"layer\": \"rock\", \"slope\": [35, null]},"
             "{\"layer\": \"snow\", \"slope\": [null, 35], \"height\": [220, null]}]}",
             samples - 1, samples - 1, samples);
    bench_require_ok(karst_file_write(DOCUMENT, text, strlen(text), NULL, &error), &error);

    karst_noise_desc noise = *bench_workload_desc(2).noise;
    noise.type = KARST_NOISE_GRADIENT;
    const karst_grid grid = {samples, samples, samples - 1, samples - 1};
    float *band = bench_allocate((size_t)samples * BAND_ROWS, sizeof *band);
    karst_output *output = NULL;
    bench_require_ok(karst_output_open(FOLDER "/land.r32", NULL, &output, &error), &error);
    for (int32_t z = 0; z < samples; z += BAND_ROWS) {
        const karst_region rows = {0, z, samples, samples - z < BAND_ROWS ? samples - z : BAND_ROWS};
        bench_require_ok(karst_noise_heights(&noise, grid, rows, NULL, band, &error), &error);
        bench_require_ok(karst_output_write(output, band, (size_t)samples * (size_t)rows.depth * sizeof *band, &error),
                         &error);
    }
    bench_require_ok(karst_output_commit(output, &error), &error);
    free(band);
}

/** Returns the nanoseconds a sample. */
static double bake(int32_t samples) {
    write_source(samples);
    const bench_cost baking = BENCH_RUN(KARST, "bake", DOCUMENT, "-o", WORLD);
    printf("  baked in %.1f s (%.1f s of processor time), with %.0f MiB at the peak\n", baking.seconds,
           baking.processor_seconds, baking.mebibytes);
    bench_require(baking.mebibytes < 1024, "the bake took more than 1 GiB");
    return 1e9 * baking.seconds / samples / samples;
}

static void fly_across(void) {
    bench_fly(WORLD, INFINITY);
}

static void draw_world(void) {
    bench_draw_world(WORLD, BENCH_FLIGHT_SPEED);
}

static void measure_apart(void (*work)(void), const char *what) {
    printf("  the process of %s had %.0f MiB at the peak\n", what, bench_run_apart(work, what).mebibytes);
}

typedef struct picking {
    const karst_terrain *terrain;
    const karst_ray *rays;
    karst_hit *hits;
} picking;

static void pick(void *user) {
    const picking *self = user;
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        karst_raycast(self->terrain, &self->rays[i], &self->hits[i]);
    }
}

static void race_rays(void) {
    karst_error error;
    karst_terrain *whole = NULL;
    karst_world *world = NULL;
    bake(RAY_SAMPLES);
    bench_require_ok(karst_terrain_load(DOCUMENT, NULL, &whole, &error), &error);
    bench_require_ok(karst_world_load(WORLD, NULL, &world, &error), &error);
    bench_require_ok(karst_world_wait_for_area(world, (karst_vec2){-1e9, -1e9}, (karst_vec2){1e9, 1e9}, &error),
                     &error);
    karst_ray *rays = bench_rays(whole, RAYS_PICK);
    picking sides[] = {{whole, rays, bench_allocate(BENCH_RAYS, sizeof(karst_hit))},
                       {karst_world_get_terrain(world), rays, bench_allocate(BENCH_RAYS, sizeof(karst_hit))}};
    bench_entrant entrants[] = {{.run = pick, .user = &sides[0]}, {.run = pick, .user = &sides[1]}};
    bench_race(entrants, 2, 9);
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        bench_require(sides[0].hits[i].distance == sides[1].hits[i].distance, "ray %zu differs on the world", i);
    }
    bench_growth("world-rays", entrants[1].seconds / entrants[0].seconds, 1.43, "the same ground held whole",
                 "%.0f ns against %.0f ns a picking ray", 1e9 * entrants[1].seconds / BENCH_RAYS,
                 1e9 * entrants[0].seconds / BENCH_RAYS);
    free(sides[0].hits);
    free(sides[1].hits);
    free(rays);
    karst_world_close(world);
    karst_terrain_destroy(whole);
}

int main(int count, char **arguments) {
    const int32_t samples = count > 1 ? (int32_t)strtol(arguments[1], NULL, 10) : 32769;
    bench_require(samples > 8 && samples <= KARST_MAX_WORLD_SAMPLES, "give the samples along a side");
    const int32_t quarter = (samples - 1) / 4 + 1;
    const double small = bake(quarter);
    const double large = bake(samples);
    measure_apart(fly_across, "the flight");
    measure_apart(draw_world, "the pictures");
    char base[64];
    snprintf(base, sizeof base, "%d samples a side", quarter);
    bench_growth("bake-scaling", large / small, 1.25, base, "%.1f ns a sample at %d, against %.1f ns", large, samples,
                 small);
    race_rays();
    BENCH_RUN("rm", "-rf", FOLDER);
    return 0;
}
