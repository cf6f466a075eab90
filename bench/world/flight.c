#include "world/flight.h"

#include "karst/files.h"
#include "karst/query.h"
#include "support/harness.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { FRAME_RATE = 60, DETAIL_RADIUS = 512 };

int bench_fly(const char *path, double metres) {
    karst_error error;
    karst_world *world = NULL;
    const double opening = bench_now();
    bench_require_ok(karst_world_load(path, NULL, &world, &error), &error);
    const double opened = bench_now();
    const karst_terrain *terrain = karst_world_get_terrain(world);
    const double width = fmin(karst_terrain_get_info(terrain)->width, metres);
    karst_focus focus = {{-width / 2, 0, 0}, DETAIL_RADIUS};
    bench_require_ok(karst_world_set_focus(world, &focus, 1, &error), &error);
    bench_require_ok(karst_world_wait(world, &error), &error);
    const double start = bench_now();
    printf("  open, with all of it coarse, in %.1f ms; all detail around the start in %.0f ms\n",
           1e3 * (opened - opening), 1e3 * (start - opening));

    double longest = 0, longest_work = 0, total = 0;
    size_t most = 0;
    int frames = 0, coarse_frames = 0;
    for (; focus.position.x < width / 2; frames++) {
        nanosleep(&(struct timespec){0, 1000000000 / FRAME_RATE}, NULL);
        const double before = bench_now(), work_before = bench_thread_seconds();
        focus.position.x = (before - start) * BENCH_FLIGHT_SPEED - width / 2;
        focus.position.y = karst_height_at(terrain, focus.position.x, 0) + 50;
        bench_require_ok(karst_world_set_focus(world, &focus, 1, &error), &error);
        bench_require_ok(karst_world_update(world, &error), &error);
        const double work = bench_thread_seconds() - work_before;
        longest = fmax(longest, bench_now() - before);
        longest_work = fmax(longest_work, work);
        total += work;
        coarse_frames += !karst_world_has_point(world, focus.position.x, 0);
        most = karst_terrain_memory(terrain) > most ? karst_terrain_memory(terrain) : most;
    }
    printf("  flew at %d m/s in %d frames, %d of them without full detail underfoot\n", BENCH_FLIGHT_SPEED, frames,
           coarse_frames);
    printf("  an update took %.3f ms on average, and at most %.2f ms (%.2f ms of it on the processor)\n",
           1e3 * total / frames, 1e3 * longest, 1e3 * longest_work);
    printf("  the world held at most %.1f MiB of its %.0f\n", (double)most / (1 << 20),
           (double)karst_world_get_info(world)->budget / (1 << 20));
    karst_world_close(world);
    return coarse_frames;
}
