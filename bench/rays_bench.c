/** Rays against Bullet and Embree, and what it takes to be ready for them. Every answer is cross-checked. */
#include "core/base/vec3.h"
#include "karst/files.h"
#include "peers/ray_peer.h"
#include "support/harness.h"
#include "support/ray_sets.h"
#include "support/workload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 5, MOST_PEERS = 6 };

typedef struct ray_row {
    const char *name;
    bench_ray_kind kind;
    embree_call call;
    double single_aim, batch_aim;
} ray_row;

static const ray_row ROWS[] = {{"wheel", RAYS_WHEEL, EMBREE_FIRST_HIT, 2, 3},
                               {"camera", RAYS_CAMERA, EMBREE_FIRST_HIT, 1, 2},
                               {"camera-packets", RAYS_CAMERA, EMBREE_PACKETS, BENCH_NO_AIM, BENCH_NO_AIM},
                               {"pick", RAYS_PICK, EMBREE_FIRST_HIT, 2, 3},
                               {"shot", RAYS_SHOT, EMBREE_FIRST_HIT, 2, 3},
                               {"ray-down", RAYS_DOWN, EMBREE_FIRST_HIT, BENCH_NO_AIM, 5},
                               {"ray-graze", RAYS_GRAZE, EMBREE_FIRST_HIT, BENCH_NO_AIM, 1.4},
                               {"ray-clear", RAYS_CLEAR, EMBREE_FIRST_HIT, BENCH_NO_AIM, 1.2},
                               {"line-of-sight", RAYS_GRAZE, EMBREE_ANY_HIT, BENCH_NO_AIM, 2.5}};

typedef struct ray_scene {
    const char *suffix; /**< Of its rows' names.  */
    const karst_terrain *terrain;
    peer_ground ground;
    embree_peer *grid, *triangles;
} ray_scene;

typedef struct ray_set {
    const karst_terrain *terrain;
    karst_ray *rays;
    karst_hit *hits;
    peer_ray *peer_rays;
    karst_vec3 *from, *to;
    bool *clear;
} ray_set;

typedef struct peer_run {
    char name[48];
    const ray_set *set;
    const embree_peer *embree;
    bullet_peer *bullet;
    embree_call call;
    float *distances;
} peer_run;

static ray_set make_set(const karst_terrain *terrain, bench_ray_kind kind) {
    const ray_set set = {terrain,
                         bench_rays(terrain, kind),
                         bench_allocate(BENCH_RAYS, sizeof(karst_hit)),
                         bench_allocate(BENCH_RAYS, sizeof(peer_ray)),
                         bench_allocate(BENCH_RAYS, sizeof(karst_vec3)),
                         bench_allocate(BENCH_RAYS, sizeof(karst_vec3)),
                         bench_allocate(BENCH_RAYS, sizeof(bool))};
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        const karst_ray ray = set.rays[i];
        set.peer_rays[i] = peer_ray_of(&ray);
        set.from[i] = ray.origin;
        set.to[i] = vec3_along(ray.origin, ray.direction, ray.max_distance);
    }
    return set;
}

static void release_set(const ray_set *set) {
    void *arrays[] = {set->rays, set->hits, set->peer_rays, set->from, set->to, set->clear};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        free(arrays[i]);
    }
}

static void cast_batch(void *user) {
    const ray_set *set = user;
    karst_raycast_batch(set->terrain, set->rays, BENCH_RAYS, set->hits);
}

static void cast_singly(void *user) {
    const ray_set *set = user;
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        karst_raycast(set->terrain, &set->rays[i], &set->hits[i]);
    }
}

static void sight_batch(void *user) {
    const ray_set *set = user;
    karst_line_of_sight_batch(set->terrain, set->from, set->to, BENCH_RAYS, set->clear);
}

static void sight_singly(void *user) {
    const ray_set *set = user;
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        set->clear[i] = karst_line_of_sight(set->terrain, set->from[i], set->to[i]);
    }
}

static void cast_peer(void *user) {
    const peer_run *run = user;
    if (run->bullet) {
        bullet_cast(run->bullet, run->set->peer_rays, BENCH_RAYS, run->distances);
    } else {
        embree_cast(run->embree, run->call, run->set->peer_rays, BENCH_RAYS, run->distances);
    }
}

/** The peers work in floats, so a ray that just touches a crest or an edge may go either way. */
static size_t count_disagreements(const peer_run *run) {
    const bool any_hit = run->call == EMBREE_ANY_HIT;
    size_t count = 0;
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        const karst_hit *hit = &run->set->hits[i];
        const bool hits = any_hit ? !run->set->clear[i] : hit->hit;
        const bool same_place =
            any_hit || !hits || fabs(hit->distance - run->distances[i]) < 0.01 + hit->distance * 1e-4;
        count += hits != (run->distances[i] != PEER_MISS) || !same_place;
    }
    bench_require(count * 1000 <= BENCH_RAYS, "%s disagrees with Karst on %zu of %d rays", run->name, count,
                  BENCH_RAYS);
    return count;
}

static size_t enter_peers(const ray_scene *where, bench_ray_kind kind, peer_run *runs) {
    if (kind != RAYS_DOWN) {
        runs[0] = (peer_run){.name = "Embree grid", .embree = where->grid};
        runs[1] = (peer_run){.name = "Embree triangles", .embree = where->triangles};
        return 2;
    }
    static const int CHUNK_SIZES[MOST_PEERS] = {0, 4, 8, 16, 32, 64};
    for (size_t i = 0; i < MOST_PEERS; i++) {
        runs[i] = (peer_run){.bullet = bullet_create(&where->ground, CHUNK_SIZES[i])};
        snprintf(runs[i].name, sizeof runs[i].name, "Bullet heightfield, chunk size %d", CHUNK_SIZES[i]);
    }
    return MOST_PEERS;
}

static void race_rays(const ray_scene *where, const ray_row *row) {
    ray_set set = make_set(where->terrain, row->kind);
    peer_run runs[MOST_PEERS];
    const size_t peers = enter_peers(where, row->kind, runs);
    const bool any_hit = row->call == EMBREE_ANY_HIT;
    ray_set batch = set;
    batch.hits = bench_allocate(BENCH_RAYS, sizeof(karst_hit));
    batch.clear = bench_allocate(BENCH_RAYS, sizeof(bool));
    bench_entrant entrants[2 + MOST_PEERS] = {{.run = any_hit ? sight_singly : cast_singly, .user = &set},
                                              {.run = any_hit ? sight_batch : cast_batch, .user = &batch}};
    for (size_t i = 0; i < peers; i++) {
        runs[i].set = &set;
        runs[i].call = row->call;
        runs[i].distances = bench_allocate(BENCH_RAYS, sizeof(float));
        entrants[2 + i] = (bench_entrant){.run = cast_peer, .user = &runs[i]};
    }
    bench_race_on_thread(entrants, 2 + peers, ROUNDS);
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        bench_require(set.clear[i] == batch.clear[i] && bench_same_hit(&set.hits[i], &batch.hits[i]),
                      "%s: ray %zu differs in a batch", row->name, i);
    }

    size_t best = 0;
    for (size_t i = 0; i < peers; i++) {
        best = entrants[2 + i].seconds < entrants[2 + best].seconds ? i : best;
    }
    const size_t disagreements = count_disagreements(&runs[best]);
    for (int is_batch = row->call == EMBREE_PACKETS; is_batch < 2; is_batch++) {
        char name[64];
        snprintf(name, sizeof name, "%s%s%s", row->name, where->suffix, is_batch ? "-batch" : "");
        const double ours = entrants[is_batch].seconds * 1e9 / BENCH_RAYS;
        const double theirs = entrants[2 + best].seconds * 1e9 / BENCH_RAYS;
        bench_ratio(name, theirs / ours, is_batch ? row->batch_aim : row->single_aim, runs[best].name,
                    "%.0f ns against %.0f ns; %zu answers differ", ours, theirs, disagreements);
    }
    free(batch.hits);
    free(batch.clear);
    for (size_t i = 0; i < peers; i++) {
        bullet_destroy(runs[i].bullet);
        free(runs[i].distances);
    }
    release_set(&set);
}

typedef struct scene_build {
    const peer_ground *ground;
    karst_terrain *terrain;
    embree_peer *embree;
} scene_build;

static void drop_terrain(void *user) {
    karst_terrain_destroy(((scene_build *)user)->terrain);
}

static void build_terrain(void *user) {
    scene_build *build = user;
    karst_terrain_desc desc = bench_workload_desc((uint32_t)build->ground->samples);
    desc.heights = build->ground->heights;
    build->terrain = bench_create(&desc);
}

static void fill_embree(void *user) {
    scene_build *build = user;
    embree_destroy(build->embree);
    build->embree = embree_create(build->ground, false);
}

static void build_embree(void *user) {
    embree_build(((scene_build *)user)->embree);
}

/** Karst is timed from an array of heights, which it checks and copies; Embree from vertices already in its buffer. */
static void race_building(const peer_ground *ground) {
    scene_build build = {.ground = ground};
    bench_entrant entrants[] = {{.run = build_terrain, .user = &build, .prepare = drop_terrain},
                                {.run = build_embree, .user = &build, .prepare = fill_embree}};
    bench_race(entrants, 2, ROUNDS);
    bench_ratio("tree-build", entrants[1].seconds / entrants[0].seconds, 30, "Embree grid", "%.0f ms; Karst %.1f",
                entrants[1].seconds * 1e3, entrants[0].seconds * 1e3);
    const double samples = (double)ground->samples * ground->samples;
    const double ours = (double)karst_terrain_memory(build.terrain) / samples;
    const double theirs = (double)embree_memory(build.embree) / samples;
    bench_ratio("tree-memory", theirs / ours, 4.5, "Embree grid", "%.1f bytes a sample; Karst %.2f", theirs, ours);
    karst_terrain_destroy(build.terrain);
    embree_destroy(build.embree);
}

static void race_scene(karst_terrain *terrain, const char *suffix) {
    float *heights = bench_heights(terrain);
    ray_scene where = {.suffix = suffix, .terrain = terrain, .ground = peer_ground_of(terrain, heights)};
    if (!suffix[0]) {
        race_building(&where.ground);
    }
    where.grid = embree_create(&where.ground, false);
    where.triangles = embree_create(&where.ground, true);
    embree_build(where.grid);
    embree_build(where.triangles);
    for (size_t i = 0; i < sizeof ROWS / sizeof *ROWS; i++) {
        race_rays(&where, &ROWS[i]);
    }
    embree_destroy(where.grid);
    embree_destroy(where.triangles);
    free(heights);
    karst_terrain_destroy(terrain);
}

static void race_pyrenees(void) {
    const char *data = getenv("KARST_TEST_DATA");
    if (!data) {
        printf("The Pyrenees scene is skipped: KARST_TEST_DATA is not set.\n");
        return;
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/scenes/pyrenees.terrain.json", data);
    karst_terrain *pyrenees = NULL;
    karst_error error;
    bench_require_ok(karst_terrain_load(path, NULL, &pyrenees, &error), &error);
    race_scene(pyrenees, "-pyrenees");
}

/** An argument of "ridged", "fbm" or "pyrenees" runs that scene alone. */
int main(int count, char **arguments) {
    if (count < 2 || strcmp(arguments[1], "ridged") == 0) {
        race_scene(bench_create_ridged(1537, 2, KARST_SURFACE_TRIANGLES), "");
    }
    if (count < 2 || strcmp(arguments[1], "fbm") == 0) {
        const karst_terrain_desc desc = bench_workload_desc(2049);
        race_scene(bench_create(&desc), "-fbm");
    }
    if (count < 2 || strcmp(arguments[1], "pyrenees") == 0) {
        race_pyrenees();
    }
    return 0;
}
