/**
 * From a document that was never baked to its first answer at full detail, in a new process. No other library does this
 * work, so the rows are against goals.
 */
#include "karst/files.h"
#include "karst/query.h"
#include "support/harness.h"
#include "support/map.h"
#include "support/process.h"

#include <math.h>
#include <stddef.h>

#define FOLDER KARST_BINARY_DIR "/bench/stream.tmp"
#define DOCUMENT FOLDER "/map.terrain.json"

enum { ROUNDS = 3 };

/** Where two roads cross over a tunnel, at the corner of four tiles of every level. */
static void answer_once(void) {
    karst_cache *cache = NULL;
    MUST(karst_cache_open(FOLDER "/cache", 0, NULL, &cache, &error));
    karst_host host = karst_host_default();
    host.cache = cache;
    karst_world_desc desc = karst_world_desc_default();
    desc.host = &host;
    karst_world *world = NULL;
    MUST(karst_world_load(DOCUMENT, &desc, &world, &error));
    MUST(karst_world_wait_for_area(world, (karst_vec2){-1, -1}, (karst_vec2){1, 1}, &error));
    const karst_terrain *terrain = karst_world_get_terrain(world);
    bench_require(karst_world_has_point(world, 0, 0) && isfinite(karst_height_at(terrain, 0, 0)) &&
                      karst_terrain_get_info(terrain)->cave_triangle_count > 0,
                  "the answer lacks its detail or its caves");
    karst_world_close(world);
    karst_cache_close(cache);
}

/** The first run, which fills the cache, does not count. */
static bench_cost time_first_answer(const char *name, int samples, bool eroded) {
    bench_write_map(DOCUMENT, samples, eroded);
    const bench_cost cold = bench_run_apart(answer_once, name);
    bench_cost best = {.seconds = INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        const bench_cost cost = bench_run_apart(answer_once, name);
        best = cost.seconds < best.seconds ? cost : best;
    }
    bench_figure(name, best.seconds, "s", 1,
                 "%.3f s of processor time and %.0f MiB at %d samples a side; %.2f s and %.0f MiB with no cache",
                 best.processor_seconds, best.mebibytes, samples, cold.seconds, cold.mebibytes);
    return best;
}

int main(void) {
    BENCH_RUN("rm", "-rf", FOLDER);
    MUST(karst_folder_create(FOLDER, &error));
    const double peak = time_first_answer("first-answer", 8193, true).mebibytes;
    bench_figure("first-answer-memory", peak, "MiB", 256, "at the process's peak");
    time_first_answer("first-answer-huge", 262145, false);
    BENCH_RUN("rm", "-rf", FOLDER);
    return 0;
}
