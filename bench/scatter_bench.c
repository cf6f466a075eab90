/** Placing again after an edit, against placing everything; instances a second; and bytes an instance. */
#include "karst/maps.h"
#include "karst/scatter.h"
#include "support/harness.h"
#include "support/workload.h"

#include <math.h>
#include <stdio.h>

enum { SAMPLES = 4097, EDIT_SIDE = 64, EDITS = 50 };

typedef struct forest {
    karst_terrain *terrain;
    karst_scatter_desc desc;
    karst_scatter *scatter;
} forest;

static void place_everything(void *user) {
    forest *self = user;
    karst_error error;
    bench_require_ok(karst_scatter_create(self->terrain, &self->desc, &self->scatter, &error), &error);
}

static void clear(void *user) {
    karst_scatter_destroy(((forest *)user)->scatter);
}

/** The mean over edits in many places, since one may touch few tiles by luck. */
static double time_updates(forest *self) {
    static float heights[EDIT_SIDE * EDIT_SIDE];
    uint64_t seed = 1;
    double seconds = 0;
    karst_error error;
    for (int edit = 0; edit < EDITS; edit++) {
        const int32_t x = (int32_t)bench_random(&seed, 0, SAMPLES - EDIT_SIDE);
        const karst_region region = {x, (int32_t)bench_random(&seed, 0, SAMPLES - EDIT_SIDE), EDIT_SIDE, EDIT_SIDE};
        karst_read_heights(self->terrain, region, 1, heights);
        for (int i = 0; i < EDIT_SIDE * EDIT_SIDE; i++) {
            heights[i] += 3;
        }
        bench_require_ok(karst_terrain_set_heights(self->terrain, region, heights, &error), &error);
        bench_require_ok(karst_terrain_commit(self->terrain, &error), &error);
        const double start = bench_now();
        bench_require_ok(karst_scatter_update(self->scatter, &error), &error);
        seconds += bench_now() - start;
    }
    return seconds / EDITS;
}

static bool add_up(void *user, const karst_instance *instance) {
    *(double *)user += instance->position.x + instance->position.y + instance->yaw;
    return true;
}

static double checksum(const karst_scatter *scatter) {
    double sum = 0;
    karst_scatter_visit(scatter, 0, (karst_vec2){-INFINITY, -INFINITY}, (karst_vec2){INFINITY, INFINITY}, add_up, &sum);
    return sum;
}

int main(void) {
    const karst_terrain_desc ground = bench_workload_desc(SAMPLES);
    karst_scatter_entry trees = karst_scatter_entry_default();
    trees.density = 0.1;
    trees.slope.high = 45;
    trees.spacing = 1.5;
    forest self = {.terrain = bench_create(&ground), .desc = karst_scatter_desc_default()};
    self.desc.entries = &trees;
    self.desc.entry_count = 1;
    self.desc.host = bench_one_thread();

    bench_entrant everything = {.run = place_everything, .user = &self, .prepare = clear};
    bench_race(&everything, 1, 5);
    const double count = (double)karst_scatter_get_info(self.scatter, 0)->count;
    const double bytes = (double)karst_scatter_memory(self.scatter);
    const double update = fmin(time_updates(&self), time_updates(&self));

    const double updated = checksum(self.scatter);
    clear(&self);
    place_everything(&self);
    bench_require(updated == checksum(self.scatter), "the updated scatter differs from a fresh one");
    bench_figure("scatter-edit", 1e3 * update, "ms", 1e3 * everything.seconds / 100, "placing everything takes %.0f ms",
                 1e3 * everything.seconds);
    printf("  %.0f instances: %.1f million a second on one thread, and %.1f bytes each\n", count,
           count / everything.seconds / 1e6, bytes / count);
    clear(&self);
    karst_terrain_destroy(self.terrain);
    return 0;
}
