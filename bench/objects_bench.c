/** Rays, characters and felling in a wood, against Embree and Jolt with the same shapes. Answers are cross-checked. */
#include "core/base/vec3.h"
#include "karst/karst.h"
#include "peers/jolt_wood.h"
#include "support/harness.h"
#include "support/workload.h"

#include <stdlib.h>

enum { SAMPLES = 2048, RAYS = 50000, WALKERS = 200, STEPS = 240, FELLINGS = 5000, ROUNDS = 5 };

#define FRAME (1.0 / 60)

typedef struct wood {
    karst_terrain *terrain;
    karst_objects *objects;
    embree_peer *embrees[2];
    jolt_wood *jolt;
} wood;

/** Rolling hills, 2 km a side at 1 m a sample, with 100,000 trees and rocks. */
static void grow(wood *place) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.height = 60;
    noise.frequency = 0.002;
    karst_terrain_desc ground = karst_terrain_desc_default();
    ground.samples_x = ground.samples_z = SAMPLES;
    ground.width = ground.depth = SAMPLES - 1;
    ground.noise = &noise;
    MUST(karst_terrain_create(&ground, &place->terrain, &error));
    static const char *const MESHES[] = {"pine", "broadleaf", "rock"};
    static const double DENSITIES[] = {0.016, 0.005, 0.003};
    karst_scatter_entry entries[3];
    for (uint32_t i = 0; i < 3; i++) {
        entries[i] = karst_scatter_entry_default();
        karst_scatter_entry_use_mesh(&entries[i], MESHES[i]);
        entries[i].seed = i + 1;
        entries[i].density = DENSITIES[i];
        entries[i].footprint = karst_scatter_default_footprint(MESHES[i]);
    }
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = entries;
    desc.entry_count = 3;
    const double start = bench_now();
    MUST(karst_objects_create(place->terrain, &desc, &place->objects, &error));
    bench_figure("index", 1e3 * (bench_now() - start), "ms", BENCH_NO_AIM, "%.1f MiB",
                 (double)karst_objects_memory(place->objects) / (1 << 20));
}

static karst_vec3 over_ground(const wood *place, double x, double z, double height) {
    return (karst_vec3){x, karst_height_at(place->terrain, x, z) + height, z};
}

typedef struct shots {
    const wood *place;
    const embree_peer *embree;
    karst_ray rays[RAYS];
    peer_ray peer_rays[RAYS];
    karst_hit hits[RAYS];
    karst_object found[RAYS];
    float distances[RAYS];
} shots;

static void cast_singly(void *user) {
    shots *set = user;
    for (size_t i = 0; i < RAYS; i++) {
        karst_objects_raycast(set->place->objects, &set->rays[i], &set->hits[i], &set->found[i]);
    }
}

static void cast_batch(void *user) {
    shots *set = user;
    karst_objects_raycast_batch(set->place->objects, set->rays, RAYS, set->hits, set->found);
}

static void cast_in_peer(void *user) {
    shots *set = user;
    if (set->embree) {
        embree_cast(set->embree, EMBREE_FIRST_HIT, set->peer_rays, RAYS, set->distances);
    } else {
        jolt_wood_cast(set->place->jolt, set->peer_rays, RAYS, set->distances);
    }
}

/** From one person's eye to another's, 200 m away. */
static void aim(shots *set) {
    uint64_t seed = 22;
    for (size_t i = 0; i < RAYS; i++) {
        const karst_vec3 from =
            over_ground(set->place, bench_random(&seed, -800, 800), bench_random(&seed, -800, 800), 1.7);
        const double heading = bench_random(&seed, 0, 2 * KARST_PI);
        const karst_vec3 to = over_ground(set->place, from.x + 200 * sin(heading), from.z + 200 * cos(heading), 1.7);
        set->rays[i] = (karst_ray){from, vec3_normalize(vec3_subtract(to, from)), 200};
        set->peer_rays[i] = peer_ray_of(&set->rays[i]);
    }
}

static void race_rays(const wood *place) {
    enum { SINGLE, BATCH, EMBREE, JOLT = EMBREE + 2, ENTRANTS };
    shots *sets = bench_allocate(ENTRANTS, sizeof *sets);
    bench_entrant entrants[ENTRANTS];
    for (int i = 0; i < ENTRANTS; i++) {
        sets[i].place = place;
        sets[i].embree = i >= EMBREE && i < JOLT ? place->embrees[i - EMBREE] : NULL;
        aim(&sets[i]);
        entrants[i] = (bench_entrant){.run = i == SINGLE  ? cast_singly
                                             : i == BATCH ? cast_batch
                                                          : cast_in_peer,
                                      .user = &sets[i]};
    }
    bench_race_on_thread(entrants, ENTRANTS, ROUNDS);
    size_t on_objects = 0, differing[ENTRANTS] = {0};
    for (size_t i = 0; i < RAYS; i++) {
        const karst_hit *hit = &sets[SINGLE].hits[i];
        bench_require(hit->distance == sets[BATCH].hits[i].distance, "ray %zu differs in a batch", i);
        on_objects += sets[SINGLE].found[i].entry != KARST_NO_ENTRY;
        // Jolt rounds its heights, which moves a grazing hit on the ground by decimetres.
        for (int k = EMBREE; k < ENTRANTS; k++) {
            differing[k] +=
                fabs(sets[k].distances[i] - (hit->hit ? hit->distance : PEER_MISS)) > (k == JOLT ? 0.5 : 0.02);
        }
    }
    const int best = entrants[EMBREE].seconds < entrants[EMBREE + 1].seconds ? EMBREE : EMBREE + 1;
    bench_require(differing[best] * 100 < RAYS && differing[JOLT] * 50 < RAYS, "%zu and %zu answers differ",
                  differing[best], differing[JOLT]);
    const struct {
        const char *name;
        int ours, theirs;
    } ROWS[] = {{"wood", SINGLE, best}, {"wood-batch", BATCH, best}, {"wood-jolt", SINGLE, JOLT}};
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) {
        const double ours = entrants[ROWS[i].ours].seconds, theirs = entrants[ROWS[i].theirs].seconds;
        bench_ratio(ROWS[i].name, theirs / ours, 2, ROWS[i].theirs == JOLT ? "Jolt" : "Embree",
                    "%.0f ns against %.0f ns; %zu%% hit an object, and %zu answers differ", 1e9 * ours / RAYS,
                    1e9 * theirs / RAYS, on_objects * 100 / RAYS, differing[ROWS[i].theirs]);
    }
    free(sets);
}

typedef struct crowd {
    const wood *place;
    bool is_jolt;
    karst_character walkers[WALKERS];
} crowd;

/** Each is set 3 m from some tree or rock, and walks straight past it or into it. */
static void line_up(void *user) {
    crowd *all = user;
    uint64_t seed = 5;
    for (karst_character *walker = all->walkers; walker < all->walkers + WALKERS; walker++) {
        const karst_vec2 at = {bench_random(&seed, -800, 800), bench_random(&seed, -800, 800)};
        karst_instance near;
        karst_scatter_query(karst_objects_get_scatter(all->place->objects), (uint32_t)(walker - all->walkers) % 3, at,
                            (karst_vec2){at.x + 90, at.z + 90}, &near, 1);
        const double heading = bench_random(&seed, 0, 2 * KARST_PI), aside = bench_random(&seed, -1, 1);
        *walker = karst_character_default();
        walker->velocity = (karst_vec3){4 * sin(heading), 0, 4 * cos(heading)};
        walker->position = over_ground(all->place, near.position.x - 3 * sin(heading) + aside,
                                       near.position.z - 3 * cos(heading), 0.1);
    }
    if (all->is_jolt) {
        jolt_wood_put_characters(all->place->jolt, all->walkers, WALKERS);
    }
}

static void walk(void *user) {
    crowd *all = user;
    for (int step = 0; step < STEPS; step++) {
        if (all->is_jolt) {
            jolt_wood_step(all->place->jolt, all->walkers, (float)FRAME);
        }
        for (int i = 0; i < WALKERS && !all->is_jolt; i++) {
            MUST(karst_character_step(&all->walkers[i], all->place->terrain, all->place->objects, FRAME, &error));
        }
    }
}

static void race_characters(const wood *place) {
    static crowd crowds[2];
    bench_entrant entrants[2];
    for (int i = 0; i < 2; i++) {
        crowds[i] = (crowd){.place = place, .is_jolt = i == 1};
        entrants[i] = (bench_entrant){.run = walk, .user = &crowds[i], .prepare = line_up};
    }
    bench_race_on_thread(entrants, 2, 3);
    int near = 0;
    for (int i = 0; i < WALKERS; i++) {
        near += vec3_length(vec3_subtract(crowds[0].walkers[i].position, crowds[1].walkers[i].position)) < 1;
    }
    bench_require(near * 2 > WALKERS, "only %d of %d characters end within a metre of Jolt's", near, WALKERS);
    const double to_microseconds = 1e6 / (WALKERS * STEPS);
    bench_ratio("character", entrants[1].seconds / entrants[0].seconds, 2, "Jolt CharacterVirtual",
                "%.2f us a step against %.2f us; after 16 m, %d%% are within a metre of Jolt's",
                entrants[0].seconds * to_microseconds, entrants[1].seconds * to_microseconds, near * 100 / WALKERS);
}

/** Each is queued, committed and indexed before the next. */
static void fell(const wood *place) {
    const karst_scatter *scatter = karst_objects_get_scatter(place->objects);
    const karst_vec2 corner = {-1000, -1000}, opposite = {1000, 1000};
    const size_t count = (size_t)karst_scatter_visit(scatter, 0, corner, opposite, NULL, NULL);
    karst_instance *pines = bench_allocate(count, sizeof *pines);
    karst_scatter_query(scatter, 0, corner, opposite, pines, count);
    const double start = bench_thread_seconds();
    for (size_t i = 0; i < FELLINGS; i++) {
        MUST(karst_scatter_remove(scatter, place->terrain, NULL, 0, pines[i * 2347 % FELLINGS * (count / FELLINGS)].id,
                                  &error));
        MUST(karst_terrain_commit(place->terrain, &error));
        MUST(karst_objects_update(place->objects, &error));
    }
    const double seconds = bench_thread_seconds() - start;
    bench_require(karst_scatter_visit(scatter, 0, corner, opposite, NULL, NULL) == count - FELLINGS,
                  "not all were felled");
    bench_figure("felling", 1e6 * seconds / FELLINGS, "us", 20, "removing, committing and updating; %d of %zu pines",
                 FELLINGS, count);
    free(pines);
}

int main(void) {
    wood place = {0};
    grow(&place);
    float *heights = bench_heights(place.terrain);
    const peer_ground ground = peer_ground_of(place.terrain, heights);
    for (int i = 0; i < 2; i++) {
        place.embrees[i] = embree_create(&ground, i == 1);
        embree_add_objects(place.embrees[i], place.objects);
        embree_build(place.embrees[i]);
    }
    place.jolt = jolt_wood_create(&ground, place.objects);
    race_rays(&place);
    race_characters(&place);
    fell(&place);
    jolt_wood_destroy(place.jolt);
    embree_destroy(place.embrees[0]);
    embree_destroy(place.embrees[1]);
    karst_objects_destroy(place.objects);
    karst_terrain_destroy(place.terrain);
    free(heights);
    return 0;
}
