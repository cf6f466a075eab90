/** The island in three.js's WebGLRenderer, from eye height: what a frame draws, and what it costs in JavaScript. */
#include "support/harness.h"
#include "support/process.h"

#define KARST KARST_BINARY_DIR "/bin/karst"
#define PROJECT KARST_BINARY_DIR "/bench/three_island"

/** As bench/three_frames.mjs prints them. */
enum { CALLS, SEEN_CALLS, TRIANGLES, WALKING, SLOWEST_PLACE, STILL, GARBAGE, DIG, COMMIT, CREATION, FIGURES };

int main(void) {
    BENCH_RUN("rm", "-rf", PROJECT);
    BENCH_RUN(KARST, "new", PROJECT, "--preset", "island");
    double page[FIGURES];
    bench_run_node("three_frames.mjs", "", PROJECT, "", page, FIGURES);
    bench_figure("three-calls", page[CALLS], "calls", 150, "the most in a frame, with shadows; %.0f without",
                 page[SEEN_CALLS]);
    bench_figure("three-triangles", page[TRIANGLES] / 1e6, "million", 1.5, "the most in sight");
    bench_figure("three-frame", page[WALKING], "ms", 2, "walking and turning; %.2f at the slowest place, %.2f standing",
                 page[SLOWEST_PLACE], page[STILL]);
    bench_figure("three-garbage", page[GARBAGE], "bytes", 1, "of the terrain's update, while nothing changes");
    bench_figure("three-dig", page[DIG], "ms", 8, "a pit of 2 m radius and its frame; the commit takes %.1f",
                 page[COMMIT]);
    bench_figure("three-create", page[CREATION], "ms", BENCH_NO_AIM, "createThreeTerrain(), with textures and plants");
    return 0;
}
