/** Heights and normals at single places, against the few lines that a user would write over a flat array. */
#include "karst/query.h"
#include "peers/flat_array.h"
#include "support/harness.h"
#include "support/workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 1 << 16, ROUNDS = 40 };

typedef struct questions {
    const karst_terrain *terrain;
    const flat_array *array;
    const karst_vec2 *points;
    double *heights;
    karst_vec3 *normals;
} questions;

static void ask_heights(void *user) {
    const questions ask = *(questions *)user;
    for (size_t i = 0; i < POINTS; i++) {
        ask.heights[i] = karst_height_at(ask.terrain, ask.points[i].x, ask.points[i].z);
    }
}

static void ask_heights_in_batch(void *user) {
    const questions *ask = user;
    karst_height_at_batch(ask->terrain, ask->points, POINTS, ask->heights);
}

static void ask_array_for_heights(void *user) {
    const questions ask = *(questions *)user;
    for (size_t i = 0; i < POINTS; i++) {
        ask.heights[i] = flat_array_height(ask.array, ask.points[i].x, ask.points[i].z);
    }
}

static void ask_normals(void *user) {
    const questions ask = *(questions *)user;
    for (size_t i = 0; i < POINTS; i++) {
        ask.normals[i] = karst_normal_at(ask.terrain, ask.points[i].x, ask.points[i].z);
    }
}

static void ask_normals_in_batch(void *user) {
    const questions *ask = user;
    karst_normal_at_batch(ask->terrain, ask->points, POINTS, ask->normals);
}

static void ask_array_for_normals(void *user) {
    const questions ask = *(questions *)user;
    for (size_t i = 0; i < POINTS; i++) {
        ask.normals[i] = flat_array_normal(ask.array, ask.points[i].x, ask.points[i].z);
    }
}

/** `runs` are Karst's single calls, its batch and the peer's, and `targets` are for the first two. */
static void race(const char *name, questions ask, void (*const runs[3])(void *), const double targets[2]) {
    questions asks[3];
    bench_entrant entrants[3];
    for (int i = 0; i < 3; i++) {
        asks[i] = ask;
        asks[i].heights = bench_allocate(POINTS, sizeof(double));
        asks[i].normals = bench_allocate(POINTS, sizeof(karst_vec3));
        entrants[i] = (bench_entrant){.run = runs[i], .user = &asks[i]};
    }
    bench_race_on_thread(entrants, 3, ROUNDS);
    const bool is_height = runs[0] == ask_heights;
    for (size_t i = 0; i < POINTS; i++) {
        const double *answers[3];
        for (int k = 0; k < 3; k++) {
            answers[k] = is_height ? &asks[k].heights[i] : &asks[k].normals[i].x;
        }
        // The peer's normal comes from triangles, and Karst's from the smooth surface.
        bench_require(*answers[0] == *answers[1] && fabs(*answers[0] - *answers[2]) < (is_height ? 1e-9 : 0.3),
                      "%s: answer %zu is %g, %g in a batch and %g from the array", name, i, *answers[0], *answers[1],
                      *answers[2]);
    }
    for (int i = 0; i < 2; i++) {
        char row[48];
        snprintf(row, sizeof row, "%s%s", name, i == 0 ? "" : "-batch");
        bench_ratio(row, entrants[2].seconds / entrants[i].seconds, targets[i], "plain C", "%.1f ns against %.1f ns",
                    entrants[i].seconds / POINTS * 1e9, entrants[2].seconds / POINTS * 1e9);
    }
    for (int i = 0; i < 3; i++) {
        free(asks[i].heights);
        free(asks[i].normals);
    }
}

static void race_on(uint32_t samples, double spacing, const char *suffix) {
    karst_terrain *terrain = bench_create_ridged(samples, spacing, KARST_SURFACE_TRIANGLES);
    const double half = (samples - 1) * spacing / 2;
    float *heights = bench_heights(terrain);
    const flat_array array = {heights, (int)samples, spacing, half};
    karst_vec2 *points = bench_allocate(POINTS, sizeof *points);
    uint64_t seed = 19;
    for (int is_far = 0; is_far < 2; is_far++) {
        const double reach = is_far ? half - spacing : 100;
        for (size_t i = 0; i < POINTS; i++) {
            points[i].x = bench_random(&seed, -reach, reach);
            points[i].z = bench_random(&seed, -reach, reach);
        }
        const questions ask = {.terrain = terrain, .array = &array, .points = points};
        char name[32];
        snprintf(name, sizeof name, "height-%s%s", is_far ? "far" : "near", suffix);
        race(name, ask, (void (*const[])(void *)){ask_heights, ask_heights_in_batch, ask_array_for_heights},
             is_far ? (const double[]){1.1, 2} : (const double[]){2, 3});
        snprintf(name, sizeof name, "normal-%s%s", is_far ? "far" : "near", suffix);
        race(name, ask, (void (*const[])(void *)){ask_normals, ask_normals_in_batch, ask_array_for_normals},
             (const double[]){2, 3});
    }
    free(points);
    free(heights);
    karst_terrain_destroy(terrain);
}

int main(void) {
    race_on(1537, 2, "");
    race_on(6001, 0.7, "-large");
    return 0;
}
