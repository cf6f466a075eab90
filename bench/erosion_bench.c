/** Erosion's samples a second, how that holds up on a field 16 times as large, and what the cache spares. */
#include "karst/files.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

typedef struct field {
    karst_grid grid;
    size_t count;
    float *source, *heights;
    karst_host host;
} field;

static field make_field(int32_t samples) {
    const size_t count = (size_t)samples * (size_t)samples;
    const field made = {{samples, samples, 20480, 20480},
                        count,
                        bench_allocate(count, sizeof(float)),
                        bench_allocate(count, sizeof(float)),
                        karst_host_default()};
    karst_noise_desc noise = karst_noise_desc_default();
    noise.type = KARST_NOISE_GRADIENT;
    noise.height = 2000;
    noise.frequency = 1.0 / 8000;
    noise.octaves = 9;
    karst_error error;
    const karst_region whole = {0, 0, samples, samples};
    bench_require_ok(karst_noise_heights(&noise, made.grid, whole, NULL, made.source, &error), &error);
    return made;
}

static void reset(void *user) {
    const field *ground = user;
    memcpy(ground->heights, ground->source, ground->count * sizeof *ground->heights);
}

static void erode(void *user) {
    const field *ground = user;
    karst_error error;
    bench_require_ok(karst_erode(NULL, ground->grid, &ground->host, ground->heights, NULL, NULL, &error), &error);
}

int main(void) {
    field fields[3] = {make_field(1025), make_field(4097), make_field(1025)};
    karst_cache *cache = NULL;
    karst_error error;
    bench_require_ok(karst_cache_open(KARST_BINARY_DIR "/bench/cache", 0, NULL, &cache, &error), &error);
    fields[2].host.cache = cache;
    bench_entrant entrants[3];
    for (size_t i = 0; i < 3; i++) {
        entrants[i] = (bench_entrant){.run = erode, .user = &fields[i], .prepare = reset};
    }
    bench_race(entrants, 3, 3);
    bench_require(memcmp((void *)fields[0].heights, (void *)fields[2].heights, fields[0].count * sizeof(float)) == 0,
                  "the cache gave other heights");

    const double small_rate = (double)fields[0].count / entrants[0].seconds;
    const double large_rate = (double)fields[1].count / entrants[1].seconds;
    bench_growth("erosion-scaling", small_rate / large_rate, 1.25, "1025 samples a side",
                 "%.1f M samples/s at 4097x4097 (%.2f s), %.1f M at 1025x1025 (%.2f s)", large_rate / 1e6,
                 entrants[1].seconds, small_rate / 1e6, entrants[0].seconds);
    bench_figure("erosion-cached", entrants[2].seconds * 1e3, "ms", BENCH_NO_AIM, "1025x1025 from the cache");
    karst_cache_close(cache);
    for (size_t i = 0; i < 3; i++) {
        free(fields[i].source);
        free(fields[i].heights);
    }
    return 0;
}
