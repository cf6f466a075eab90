/** A person's capsule, swept against Jolt's heightfield. Every answer is cross-checked. */
#include "core/base/vec3.h"
#include "karst/query.h"
#include "karst/sweep.h"
#include "peers/ray_peer.h"
#include "support/harness.h"
#include "support/ray_sets.h"
#include "support/workload.h"

#include <stdio.h>
#include <stdlib.h>

enum { SWEEPS = 20000, ROUNDS = 7, BLOCK_SIZES = 2 };

static const karst_capsule PERSON = {{0, 0.6, 0}, 0.3};

typedef struct sweep_case {
    const char *name;
    double length;
    double lift; /**< The most that the capsule starts above where it would rest. */
} sweep_case;

typedef struct sweeps {
    const karst_terrain *terrain;
    const jolt_peer *jolt;
    karst_ray paths[SWEEPS];
    karst_capsule capsules[SWEEPS];
    karst_hit hits[SWEEPS];
    peer_ray peer_paths[SWEEPS];
    float distances[SWEEPS];
} sweeps;

static void sweep_singly(void *user) {
    sweeps *set = user;
    for (size_t i = 0; i < SWEEPS; i++) {
        karst_sweep_capsule(set->terrain, &set->paths[i], &PERSON, &set->hits[i]);
    }
}

static void sweep_batch(void *user) {
    sweeps *set = user;
    karst_sweep_capsule_batch(set->terrain, set->paths, set->capsules, SWEEPS, set->hits);
}

static void sweep_in_jolt(void *user) {
    sweeps *set = user;
    jolt_sweep(set->jolt, set->peer_paths, SWEEPS, set->distances);
}

/** From anywhere, in any heading, and from level to 45 degrees down. */
static void draw_paths(sweeps *set, const sweep_case *row) {
    const double half = karst_terrain_get_info(set->terrain)->width / 2 - 10;
    uint64_t seed = 1024;
    for (size_t i = 0; i < SWEEPS; i++) {
        const double x = bench_random(&seed, -half, half);
        const double z = bench_random(&seed, -half, half);
        const karst_ray drop = {{x, karst_height_at(set->terrain, x, z) + 10, z}, {0, -1, 0}, 20};
        karst_hit rest;
        karst_sweep_capsule(set->terrain, &drop, &PERSON, &rest);
        const double y = drop.origin.y - rest.distance + bench_random(&seed, 0.02, row->lift);
        const double heading = bench_random(&seed, 0, 2 * KARST_PI);
        const karst_vec3 direction = {sin(heading), bench_random(&seed, -1, 0), cos(heading)};
        set->paths[i] = (karst_ray){{x, y, z}, vec3_normalize(direction), row->length};
        set->capsules[i] = PERSON;
        set->peer_paths[i] = peer_ray_of(&set->paths[i]);
    }
}

/** Jolt rounds its heights, so the two stops are compared across the ground, and a graze may go either way. */
static size_t count_disagreements(const sweeps *ours, const sweeps *theirs) {
    size_t count = 0;
    for (size_t i = 0; i < SWEEPS; i++) {
        const karst_hit *hit = &ours->hits[i];
        const karst_ray *path = &ours->paths[i];
        const double our_stop = hit->hit ? hit->distance : path->max_distance;
        const double their_stop = theirs->distances[i] == PEER_MISS ? path->max_distance : theirs->distances[i];
        const double closing = hit->hit ? -vec3_dot(hit->normal, path->direction) : 0.2;
        count += fabs(our_stop - their_stop) * closing > 0.03;
    }
    bench_require(count * 100 <= SWEEPS, "Jolt disagrees with Karst on %zu of %d sweeps", count, SWEEPS);
    return count;
}

static void race_row(const sweep_case *row, const char *suffix, karst_terrain *const terrains[2],
                     jolt_peer *const jolts[BLOCK_SIZES]) {
    enum { SINGLE, BATCH, BILINEAR, JOLT, ENTRANTS = JOLT + BLOCK_SIZES };
    sweeps *sets = bench_allocate(ENTRANTS, sizeof *sets);
    bench_entrant entrants[ENTRANTS];
    for (int i = 0; i < ENTRANTS; i++) {
        sets[i].terrain = terrains[i == BILINEAR];
        sets[i].jolt = i >= JOLT ? jolts[i - JOLT] : NULL;
        draw_paths(&sets[i], row);
        entrants[i] = (bench_entrant){.run = i >= JOLT    ? sweep_in_jolt
                                             : i == BATCH ? sweep_batch
                                                          : sweep_singly,
                                      .user = &sets[i]};
    }
    bench_race_on_thread(entrants, ENTRANTS, ROUNDS);
    size_t hit_count = 0;
    for (size_t i = 0; i < SWEEPS; i++) {
        bench_require(bench_same_hit(&sets[SINGLE].hits[i], &sets[BATCH].hits[i]), "sweep %zu differs in a batch", i);
        hit_count += sets[SINGLE].hits[i].hit;
    }
    const int best = entrants[JOLT].seconds < entrants[JOLT + 1].seconds ? JOLT : JOLT + 1;
    const size_t disagreements = count_disagreements(&sets[SINGLE], &sets[best]);
    const double to_nanoseconds = 1e9 / SWEEPS;
    char name[48];
    for (int i = SINGLE; i <= BATCH; i++) {
        snprintf(name, sizeof name, "%s%s%s", row->name, suffix, i == BATCH ? "-batch" : "");
        bench_ratio(name, entrants[best].seconds / entrants[i].seconds, 3, "Jolt heightfield",
                    "%.0f ns against %.0f ns; %zu%% hit, and %zu answers differ", entrants[i].seconds * to_nanoseconds,
                    entrants[best].seconds * to_nanoseconds, hit_count * 100 / SWEEPS, disagreements);
    }
    snprintf(name, sizeof name, "%s%s-bilinear", row->name, suffix);
    bench_growth(name, entrants[BILINEAR].seconds / entrants[SINGLE].seconds, 3, "triangles", "%.0f ns",
                 entrants[BILINEAR].seconds * to_nanoseconds);
    free(sets);
}

static void race_on(uint32_t samples, double spacing, const char *suffix) {
    karst_terrain *const terrains[2] = {bench_create_ridged(samples, spacing, KARST_SURFACE_TRIANGLES),
                                        bench_create_ridged(samples, spacing, KARST_SURFACE_BILINEAR)};
    float *heights = bench_heights(terrains[0]);
    const peer_ground ground = peer_ground_of(terrains[0], heights);
    jolt_peer *jolts[BLOCK_SIZES];
    for (int i = 0; i < BLOCK_SIZES; i++) {
        jolts[i] = jolt_create(&ground, 2 << i, (float)PERSON.half_axis.y, (float)PERSON.radius);
    }
    race_row(&(sweep_case){"step", 0.25, 0.1}, suffix, terrains, jolts);
    race_row(&(sweep_case){"leap", 2, 1}, suffix, terrains, jolts);
    for (int i = 0; i < 2; i++) {
        jolt_destroy(jolts[i]);
        karst_terrain_destroy(terrains[i]);
    }
    free(heights);
}

int main(void) {
    race_on(1024, 1, "");
    race_on(2048, 0.4, "-fine");
    race_on(512, 4, "-coarse");
    return 0;
}
