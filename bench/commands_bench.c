/** The command on the island preset, in processor time: lines of scatter and of queries, and exports. */
#include "karst/files.h"
#include "karst/query.h"
#include "support/harness.h"
#include "support/process.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KARST KARST_BINARY_DIR "/bin/karst"
#define FOLDER KARST_BINARY_DIR "/bench/commands-project"
#define ISLAND FOLDER "/assets/terrain/island.terrain.json"
#define INPUT FOLDER "/input.txt"
#define OUTPUT FOLDER "/output.txt"

enum { ROUNDS = 3, QUESTIONS = 500000 };

/** The best of its rounds, with standard input from INPUT and standard output to OUTPUT. */
#define TIME_KARST(...)                                                                                                \
    least_seconds((const char *const[]){"sh", "-c", "in=$1 out=$2; shift 2; exec \"$@\" <\"$in\" >\"$out\"", "sh",     \
                                        INPUT, OUTPUT, KARST, __VA_ARGS__, NULL})

static double least_seconds(const char *const *arguments) {
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        least = fmin(least, bench_run_program(arguments).processor_seconds);
    }
    return least;
}

static karst_vec2 next_place(uint64_t *seed) {
    const double x = floor(bench_random(seed, -12800, 12800)) / 64;
    return (karst_vec2){x, floor(bench_random(seed, -12800, 12800)) / 64};
}

static void write_questions(int count, bool rays) {
    FILE *file = fopen(INPUT, "w");
    bench_require(file != NULL, "cannot write " INPUT);
    uint64_t seed = 7;
    for (int i = 0; i < count; i++) {
        const karst_vec2 at = next_place(&seed);
        if (rays) {
            fprintf(file, "{\"origin\":[%.9g,400,%.9g],\"direction\":[0.2,-1,0.1]}\n", at.x, at.z);
        } else {
            fprintf(file, "{\"at\":[%.9g,%.9g]}\n", at.x, at.z);
        }
    }
    bench_require(fclose(file) == 0, "cannot write " INPUT);
}

/** Requires each line of OUTPUT to have, after `key`, a point that is on the ground. Returns the number of lines. */
static int count_points(const karst_terrain *terrain, const char *key) {
    FILE *file = fopen(OUTPUT, "r");
    int count = 0;
    for (char line[1024]; file && fgets(line, sizeof line, file); count++) {
        char *found = strstr(line, key);
        bench_require(found != NULL, "this lacks %s: %s", key, line);
        char *next = found ? found + strlen(key) : line;
        double point[3];
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = strtod(next + 1, &next);
        }
        bench_require(fabs(point[1] - karst_height_at(terrain, point[0], point[2])) < 1e-6, "not on the ground: %s",
                      line);
    }
    bench_require(file && fclose(file) == 0, "cannot read " OUTPUT);
    return count;
}

static void require_heights(const karst_terrain *terrain) {
    FILE *file = fopen(OUTPUT, "r");
    uint64_t seed = 7;
    int count = 0;
    for (char line[1024]; file && fgets(line, sizeof line, file); count++) {
        const karst_vec2 at = next_place(&seed);
        bench_require(strtod(line + strlen("{\"height\":"), NULL) == karst_height_at(terrain, at.x, at.z),
                      "the library has another height than %s", line);
    }
    bench_require(file && fclose(file) == 0 && count == QUESTIONS, "%d places were answered", count);
}

static void time_queries(const karst_terrain *terrain) {
    for (int rays = 0; rays < 2; rays++) {
        write_questions(QUESTIONS / 100, rays); // These few load the same tiles.
        const double loading = TIME_KARST("query", ISLAND);
        write_questions(QUESTIONS, rays);
        const double seconds = TIME_KARST("query", ISLAND) - loading;
        if (rays) {
            bench_require(count_points(terrain, "\"point\":") == QUESTIONS, "some rays were not answered");
        } else {
            require_heights(terrain);
        }
        bench_figure(rays ? "query-ray" : "query-at", 1e6 * seconds / (QUESTIONS * 0.99), "us", BENCH_NO_AIM,
                     "a line, after %.2f s of loading", loading);
    }
}

static void time_scatter(const karst_terrain *terrain) {
    const double loading = TIME_KARST("scatter", ISLAND, "--name", "pines", "--bounds", "-300,-300,300,300", "--count");
    const double seconds = TIME_KARST("scatter", ISLAND, "--name", "grass", "--bounds", "-300,-300,300,300") - loading;
    const double lines = count_points(terrain, "\"position\":");
    bench_figure("scatter-line", 1e6 * seconds / lines, "us", BENCH_NO_AIM, "%.0f tufts, after %.2f s of loading",
                 lines, loading);
}

static void time_exports(void) {
    const double loading = TIME_KARST("info", ISLAND);
    bench_figure("export-glb", TIME_KARST("export", ISLAND, "-o", FOLDER "/island.glb"), "s", BENCH_NO_AIM,
                 "of which about %.2f s builds the terrain", loading);
    bench_figure("export-png", TIME_KARST("export", ISLAND, "--map", "normal", "-o", FOLDER "/normals.png"), "s",
                 BENCH_NO_AIM, "a normal map of every sample");
}

int main(void) {
    BENCH_RUN("rm", "-rf", FOLDER);
    bench_require(setenv("KARST_CACHE", FOLDER "/cache", 1) == 0, "the cache could not be moved");
    MUST(karst_folder_create(FOLDER, &error));
    write_questions(0, false);
    BENCH_RUN(KARST, "new", FOLDER);
    karst_terrain *terrain;
    MUST(karst_terrain_load(ISLAND, NULL, &terrain, &error));
    time_scatter(terrain);
    time_queries(terrain);
    karst_terrain_destroy(terrain);
    time_exports();
    BENCH_RUN("rm", "-rf", FOLDER);
    return 0;
}
