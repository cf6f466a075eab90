/** The alps preset, whose ground is 16 times finer than its source. No other library does this work. */
#include "karst/files.h"
#include "karst/presets.h"
#include "support/harness.h"
#include "support/process.h"
#include "world/flight.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FOLDER KARST_BINARY_DIR "/bench/detail.tmp"

static const char KARST[] = KARST_BINARY_DIR "/bin/karst";
static const char PROJECT[] = FOLDER, CACHE[] = FOLDER "/cache", PICTURE[] = FOLDER "/first.png";
static const char ALPS[] = FOLDER "/assets/terrain/alps.terrain.json";
static const char RELEASED_ALPS[] = FOLDER "/assets/terrain/released.terrain.json";

enum { ROUNDS = 2, PLACES = 48 };

/** Builds tiles on the calling thread, at seeded places from the west edge to the east. */
static double seconds_a_tile(void) {
    karst_host host = karst_host_default();
    host.thread_count = 1;
    karst_world_desc desc = karst_world_desc_default();
    desc.host = &host;
    desc.thread_count = 0;
    karst_world *world = NULL;
    MUST(karst_world_load(ALPS, &desc, &world, &error));
    const karst_terrain_info *info = karst_terrain_get_info(karst_world_get_terrain(world));
    const double tile = KARST_WORLD_TILE_SIZE * info->spacing_x;
    const int tiles_a_side = (info->samples_x - 1) / KARST_WORLD_TILE_SIZE;
    uint64_t seed = 1;
    double seconds = 0;
    for (int i = 0; i < PLACES; i++) {
        // The four tiles of one parent. The first brings the coarser levels, so only the other three are timed.
        const double west = 2 * i * tile - info->width / 2;
        const double south = 2 * floor(bench_random(&seed, 0, tiles_a_side / 2.0)) * tile - info->depth / 2;
        for (int child = 0; child < 4; child++) {
            const karst_vec2 at = {west + ((child & 1) + 0.5) * tile, south + ((child >> 1) + 0.5) * tile};
            const double start = bench_thread_seconds();
            const bool had_it = karst_world_has_point(world, at.x, at.z);
            MUST(karst_world_wait_for_area(world, at, at, &error));
            bench_require(!had_it && karst_world_has_point(world, at.x, at.z), "a tile was not built in its turn");
            seconds += child > 0 ? bench_thread_seconds() - start : 0;
        }
    }
    karst_world_close(world);
    return seconds / (3 * PLACES);
}

/** In a new process, with no cache, from eye height. */
static double seconds_to_a_picture(const char *document) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        BENCH_RUN("rm", "-rf", CACHE);
        best = fmin(best, BENCH_RUN(KARST, "render", document, "-o", PICTURE, "--size", "1920x1080", "--eye",
                                    "0,1262,0", "--target", "-300,1300,500")
                              .seconds);
    }
    return best;
}

int main(void) {
    BENCH_RUN("rm", "-rf", PROJECT);
    BENCH_RUN(KARST, "new", PROJECT, "--preset", "alps");
    BENCH_RUN(KARST, "new", PROJECT, "--preset", "island"); // For the gravel that the released alps use.
    BENCH_RUN("cp", KARST_SOURCE_DIR "/tests/compatibility/version1/presets/alps.terrain.json", RELEASED_ALPS);
    BENCH_RUN("sed", "-i", "s/[.]png/.jpg/g", RELEASED_ALPS); // Both draw with today's textures.
    bench_require(setenv("KARST_CACHE", CACHE, 1) == 0, "the cache could not be moved");
    bench_figure("detail-tile", 1e3 * seconds_a_tile(), "ms", 5,
                 "256 x 256 cells with the preset's rules, on one core");
    const int coarse_frames = bench_fly(ALPS, 2400);
    bench_require(coarse_frames == 0, "%d frames of the flight lacked detail underfoot", coarse_frames);
    const double released = seconds_to_a_picture(RELEASED_ALPS), today = seconds_to_a_picture(ALPS);
    bench_growth("detail-first-picture", today / released, 2, "the alps of 0.1", "%.2f s against %.2f s", today,
                 released);
    BENCH_RUN("rm", "-rf", PROJECT);
    return 0;
}
