/**
 * Costs that must not grow with what came before or lies elsewhere: digs in one spot, heights beside far volumes, and
 * wide brushes. No other library does this work, so each row is against Karst itself or against a goal. An argument
 * picks one part: digs, volumes or brushes.
 */
#include "karst/karst.h"
#include "support/harness.h"
#include "support/workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EARLY_DIG = 100, LATE_DIG = 10000, TIMED_DIGS = 100, HEIGHTS = 1000000, PATH_POINTS = 650, SMOOTHS = 1000 };

/* Digs */

typedef struct digger {
    karst_terrain *terrain;
    karst_vec3 spot;
    uint64_t seed;
} digger;

static karst_vec3 random_offset(uint64_t *seed, double most) {
    karst_vec3 offset;
    offset.x = bench_random(seed, -most, most);
    offset.y = bench_random(seed, -most, most);
    offset.z = bench_random(seed, -most, most);
    return offset;
}

static karst_vec3 somewhere_near(karst_vec3 point, double most, uint64_t *seed) {
    const karst_vec3 offset = random_offset(seed, most);
    return (karst_vec3){point.x + offset.x, point.y + offset.y, point.z + offset.z};
}

/** Returns the seconds that a ball of radius 3 m takes to queue and commit. */
static double apply_ball(karst_terrain *terrain, karst_tool tool, karst_vec3 position) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = tool;
    dab.position = position;
    dab.radius = 3;
    const double start = bench_thread_seconds();
    MUST(karst_terrain_dab(terrain, &dab, &error));
    MUST(karst_terrain_commit(terrain, &error));
    return bench_thread_seconds() - start;
}

/** Digs alone would soon leave nothing in the spot, so rock is built there before each. */
static karst_vec3 aim_at_refill(digger *self) {
    const karst_vec3 position = somewhere_near(self->spot, 4, &self->seed);
    apply_ball(self->terrain, KARST_TOOL_BUILD, position);
    return somewhere_near(position, 1, &self->seed);
}

/** A player who stays above the spot digs wherever they look, so that the pit keeps growing. */
static karst_vec3 aim_at_wall(digger *self) {
    karst_ray ray = {.origin = {self->spot.x, self->spot.y + 2, self->spot.z}, .max_distance = 500};
    karst_hit hit = {0};
    while (!hit.hit) {
        ray.direction = random_offset(&self->seed, 1);
        ray.direction.y = -0.3 - fabs(ray.direction.y);
        karst_raycast(self->terrain, &ray, &hit);
    }
    return hit.point;
}

static double dig(digger *self, karst_vec3 (*aim)(digger *)) {
    const karst_vec3 position = aim(self);
    const uint64_t before = karst_terrain_hash(self->terrain);
    const double seconds = apply_ball(self->terrain, KARST_TOOL_DIG, position);
    bench_require(karst_terrain_hash(self->terrain) != before, "a dig changed nothing");
    return seconds;
}

/** Two terrains take turns over the hundred digs around the 100th and the 10,000th. */
static void time_digs(const char *name, karst_vec3 (*aim)(digger *)) {
    const karst_terrain_desc desc = bench_workload_desc(513);
    const int counts[2] = {EARLY_DIG, LATE_DIG};
    digger diggers[2];
    for (int side = 0; side < 2; side++) {
        karst_terrain *terrain = bench_create(&desc);
        diggers[side] = (digger){terrain, {40, karst_height_at(terrain, 40, 50), 50}, 1};
        for (int i = 0; i < counts[side] - TIMED_DIGS / 2; i++) {
            dig(&diggers[side], aim);
        }
    }
    double means[2] = {0};
    for (int i = 0; i < 2 * TIMED_DIGS; i++) {
        means[i % 2] += dig(&diggers[i % 2], aim) / TIMED_DIGS;
    }
    char row[32];
    snprintf(row, sizeof row, "%s-growth", name);
    bench_figure(name, 1e3 * means[1], "ms", 2, "the 10,000th dig, among %llu triangles",
                 (unsigned long long)karst_terrain_get_info(diggers[1].terrain)->cave_triangle_count);
    bench_growth(row, means[1] / means[0], 1.5, "the 100th dig", "%.2f ms against %.2f", 1e3 * means[1],
                 1e3 * means[0]);
    karst_terrain_destroy(diggers[0].terrain);
    karst_terrain_destroy(diggers[1].terrain);
}

/* Volumes */

typedef struct probing {
    karst_terrain *terrain;
    double sum;
} probing;

/** In the western half. */
static void ask_heights(void *user) {
    probing *self = user;
    uint64_t seed = 3;
    self->sum = 0;
    for (int i = 0; i < HEIGHTS; i++) {
        const double x = bench_random(&seed, -512, 0);
        self->sum += karst_height_at(self->terrain, x, bench_random(&seed, -512, 512));
    }
}

static void time_far_volumes(void) {
    karst_volume_desc volumes[KARST_MAX_VOLUMES];
    for (int i = 0; i < KARST_MAX_VOLUMES; i++) {
        const div_t place = div(i, 16);
        volumes[i] = karst_volume_desc_default();
        volumes[i].position = (karst_vec3){120 + 24 * place.rem, 400, -450 + 60 * place.quot};
        volumes[i].size = (karst_vec3){16, 16, 16};
        volumes[i].resolution = 16;
        volumes[i].fill_height = 8;
    }
    karst_terrain_desc desc = bench_workload_desc(1025);
    probing plain = {.terrain = bench_create(&desc)};
    desc.volumes = volumes;
    desc.volume_count = KARST_MAX_VOLUMES;
    probing beside = {.terrain = bench_create(&desc)};
    bench_entrant entrants[] = {{.run = ask_heights, .user = &plain}, {.run = ask_heights, .user = &beside}};
    bench_race(entrants, 2, 15);
    bench_require(plain.sum == beside.sum, "far volumes changed a height");
    bench_require(karst_terrain_get_info(beside.terrain)->cave_triangle_count > 0, "the volumes are empty");
    bench_growth("far-volumes", entrants[1].seconds / entrants[0].seconds, 1.2, "no volumes",
                 "%.1f ns a height against %.1f", 1e9 * entrants[1].seconds / HEIGHTS,
                 1e9 * entrants[0].seconds / HEIGHTS);
    karst_terrain_destroy(plain.terrain);
    karst_terrain_destroy(beside.terrain);
}

/* Wide brushes. Each job is `scale` times as wide and as deep as the small one, with as much to do in each place. */

typedef void queue_brushes(karst_terrain *terrain, int scale);

/** Each is 100 m across, so that they overlap about twice over. */
static void queue_smooths(karst_terrain *terrain, int scale) {
    uint64_t seed = 4;
    for (int i = 0; i < SMOOTHS * scale * scale; i++) {
        karst_brush_desc brush = karst_brush_desc_default();
        brush.mode = KARST_BRUSH_SMOOTH;
        brush.position = random_offset(&seed, 970 * scale);
        brush.inner_radius = 30;
        brush.outer_radius = 20;
        MUST(karst_terrain_add_brush(terrain, &brush, NULL, &error));
    }
}

/** A spiral whose turns are 400 m apart, so that its band of 200 m to each side covers a disc. */
static void queue_path(karst_terrain *terrain, int scale) {
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = KARST_BRUSH_SET;
    brush.inner_radius = 4;
    brush.outer_radius = 200;
    brush.point_count = (uint32_t)(PATH_POINTS * scale * scale);
    karst_path_point *points = bench_allocate(brush.point_count, sizeof *points);
    for (uint32_t i = 0; i < brush.point_count; i++) {
        const double radius = 800 * sqrt((i + 1.0) / PATH_POINTS);
        const double angle = 2 * M_PI * radius / 400;
        points[i].position = (karst_vec3){radius * cos(angle), 150 + 20 * sin(i / 30.0), radius * sin(angle)};
    }
    brush.points = points;
    MUST(karst_terrain_add_brush(terrain, &brush, NULL, &error));
    free(points);
}

/** A program can stop only when it is told of progress, so the longest silence is how long Ctrl-C may take. */
typedef struct progress_clock {
    double last_heard, longest_silence;
} progress_clock;

static bool hear_progress(void *user, const char *step, double fraction) {
    (void)step;
    (void)fraction;
    progress_clock *self = user;
    const double now = bench_thread_seconds();
    self->longest_silence = fmax(self->longest_silence, now - self->last_heard);
    self->last_heard = now;
    return true;
}

/** Makes the committed brushes part of a description, as a document's are. Returns the seconds that building takes. */
static double build_with_brushes(karst_terrain_desc desc, const karst_terrain *brushed, progress_clock *ear) {
    karst_brush_desc *brushes = bench_allocate(KARST_MAX_BRUSHES, sizeof *brushes);
    for (karst_brush_id id = 0; (id = karst_terrain_next_brush(brushed, id)) != 0;) {
        brushes[desc.brush_count++] = *karst_terrain_get_brush(brushed, id);
    }
    karst_host host = *desc.host;
    host.user = ear;
    host.progress = hear_progress;
    desc.brushes = brushes;
    desc.host = &host;
    const double start = ear->last_heard = bench_thread_seconds();
    karst_terrain *terrain = bench_create(&desc);
    hear_progress(ear, "", 1);
    karst_terrain_destroy(terrain);
    free(brushes);
    return ear->last_heard - start;
}

static void time_wide_brushes(const char *name, queue_brushes *queue) {
    double commits[2], builds[2];
    progress_clock ear = {0};
    for (int scale = 1; scale <= 2; scale++) {
        const karst_terrain_desc desc = bench_workload_desc(2048 * (uint32_t)scale + 1);
        karst_terrain *terrain = bench_create(&desc);
        const double start = bench_thread_seconds();
        queue(terrain, scale);
        MUST(karst_terrain_commit(terrain, &error));
        commits[scale - 1] = bench_thread_seconds() - start;
        builds[scale - 1] = build_with_brushes(desc, terrain, &ear);
        karst_terrain_destroy(terrain);
    }
    char row[32];
    snprintf(row, sizeof row, "%s-scaling", name);
    bench_growth(row, fmax(commits[1] / commits[0], builds[1] / builds[0]) / 4, 1.25, "a quarter of the job",
                 "building takes %.2f s against %.2f, and a commit %.2f s against %.2f", builds[1], builds[0],
                 commits[1], commits[0]);
    snprintf(row, sizeof row, "%s-cancel", name);
    bench_figure(row, ear.longest_silence, "s", 1, "the longest wait for a chance to cancel a build");
}

int main(int count, char **arguments) {
    if (count < 2 || strcmp(arguments[1], "digs") == 0) {
        time_digs("dig-spot", aim_at_refill);
        time_digs("dig-quarry", aim_at_wall);
    }
    if (count < 2 || strcmp(arguments[1], "volumes") == 0) {
        time_far_volumes();
    }
    if (count < 2 || strcmp(arguments[1], "brushes") == 0) {
        time_wide_brushes("smooth", queue_smooths);
        time_wide_brushes("path", queue_path);
    }
    return 0;
}
