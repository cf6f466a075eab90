/** Rays against Bullet and Embree, and what it takes to be ready for them. Every answer is cross-checked. */
#include "core/base/vec3.h"
#include "karst/files.h"
#include "peers/ray_peer.h"
#include "support/harness.h"
#include "support/ray_sets.h"
#include "support/workload.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 5, MOST_PEERS = 6 };

typedef struct scene {
    const char *suffix; /**< Of its rows' names. Only the main scene has targets. */
    const karst_terrain *terrain;
    peer_ground ground;
    embree_peer *grid, *triangles;
} scene;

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
    bool any_hit, stream;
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
        set.peer_rays[i] = (peer_ray){{(float)ray.origin.x, (float)ray.origin.y, (float)ray.origin.z},
                                      {(float)ray.direction.x, (float)ray.direction.y, (float)ray.direction.z},
                                      (float)ray.max_distance};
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
        embree_cast(run->embree, (embree_call){run->any_hit, run->stream}, run->set->peer_rays, BENCH_RAYS,
                    run->distances);
    }
}

/** The peers work in floats, so a ray that just touches a crest or an edge may go either way. */
static size_t count_disagreements(const peer_run *run) {
    size_t count = 0;
    for (size_t i = 0; i < BENCH_RAYS; i++) {
        const karst_hit *hit = &run->set->hits[i];
        const bool hits = run->any_hit ? !run->set->clear[i] : hit->hit;
        const bool same_place =
            run->any_hit || !hits || fabs(hit->distance - run->distances[i]) < 0.01 + hit->distance * 1e-4;
        count += hits != (run->distances[i] != PEER_MISS) || !same_place;
    }
    bench_require(count * 1000 <= BENCH_RAYS, "%s disagrees with Karst on %zu of %d rays", run->name, count,
                  BENCH_RAYS);
    return count;
}

static size_t enter_peers(const scene *where, bench_ray_kind kind, peer_run *runs) {
    if (kind != RAYS_DOWN) {
        runs[0] = (peer_run){.name = "Embree grid", .embree = where->grid};
        runs[1] = (peer_run){.name = "Embree triangles", .embree = where->triangles};
        runs[2] = (peer_run){.name = "Embree grid, streams", .embree = where->grid, .stream = true};
        runs[3] = (peer_run){.name = "Embree triangles, streams", .embree = where->triangles, .stream = true};
        return 4;
    }
    static const int CHUNK_SIZES[MOST_PEERS] = {0, 4, 8, 16, 32, 64};
    for (size_t i = 0; i < MOST_PEERS; i++) {
        runs[i] = (peer_run){.bullet = bullet_create(&where->ground, CHUNK_SIZES[i])};
        snprintf(runs[i].name, sizeof runs[i].name, "Bullet heightfield, chunk size %d", CHUNK_SIZES[i]);
    }
    return MOST_PEERS;
}

static void race_rays(const scene *where, const char *name, bench_ray_kind kind, bool any_hit, double target) {
    ray_set set = make_set(where->terrain, kind);
    peer_run runs[MOST_PEERS];
    const size_t peers = enter_peers(where, kind, runs);
    bench_entrant entrants[2 + MOST_PEERS] = {{.run = any_hit ? sight_batch : cast_batch, .user = &set},
                                              {.run = any_hit ? sight_singly : cast_singly, .user = &set}};
    for (size_t i = 0; i < peers; i++) {
        runs[i].set = &set;
        runs[i].any_hit = any_hit;
        runs[i].distances = bench_allocate(BENCH_RAYS, sizeof(float));
        entrants[2 + i] = (bench_entrant){.run = cast_peer, .user = &runs[i]};
    }
    bench_race(entrants, 2 + peers, ROUNDS);

    size_t best = 0;
    for (size_t i = 0; i < peers; i++) {
        best = entrants[2 + i].seconds < entrants[2 + best].seconds ? i : best;
    }
    char row[64];
    snprintf(row, sizeof row, "%s%s", name, where->suffix);
    const double to_nanoseconds = 1e9 / BENCH_RAYS;
    bench_ratio(row, entrants[2 + best].seconds / entrants[0].seconds, where->suffix[0] ? 0 : target, runs[best].name,
                "%.0f ns a ray; Karst %.0f, or %.0f one call at a time; %zu answers differ",
                entrants[2 + best].seconds * to_nanoseconds, entrants[0].seconds * to_nanoseconds,
                entrants[1].seconds * to_nanoseconds, count_disagreements(&runs[best]));
    for (size_t i = 0; i < peers; i++) {
        bullet_destroy(runs[i].bullet);
        free(runs[i].distances);
    }
    release_set(&set);
}

typedef struct building {
    const peer_ground *ground;
    karst_terrain *terrain;
    embree_peer *embree;
} building;

static void drop_terrain(void *user) {
    karst_terrain_destroy(((building *)user)->terrain);
}

static void build_terrain(void *user) {
    building *build = user;
    karst_terrain_desc desc = bench_workload_desc((uint32_t)build->ground->samples);
    desc.heights = build->ground->heights;
    build->terrain = bench_create(&desc);
}

static void fill_embree(void *user) {
    building *build = user;
    embree_destroy(build->embree);
    build->embree = embree_create(build->ground, false);
}

static void build_embree(void *user) {
    embree_build(((building *)user)->embree);
}

/** Karst is timed from an array of heights, which it checks and copies; Embree from vertices already in its buffer. */
static void race_building(const peer_ground *ground) {
    building build = {.ground = ground};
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
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    float *heights = bench_heights(terrain);
    scene where = {.suffix = suffix,
                   .terrain = terrain,
                   .ground = {heights, info->samples_x, (float)info->spacing_x, (float)info->heights.low,
                              (float)info->heights.high}};
    if (!suffix[0]) {
        race_building(&where.ground);
    }
    where.grid = embree_create(&where.ground, false);
    where.triangles = embree_create(&where.ground, true);
    embree_build(where.grid);
    embree_build(where.triangles);
    race_rays(&where, "ray-down", RAYS_DOWN, false, 5);
    race_rays(&where, "ray-pick", RAYS_PICK, false, 1.5);
    race_rays(&where, "ray-graze", RAYS_GRAZE, false, 1.4);
    race_rays(&where, "ray-clear", RAYS_CLEAR, false, 1.2);
    race_rays(&where, "line-of-sight", RAYS_GRAZE, true, 2.5);
    embree_destroy(where.grid);
    embree_destroy(where.triangles);
    free(heights);
    karst_terrain_destroy(terrain);
}

int main(void) {
    const karst_terrain_desc desc = bench_workload_desc(2049);
    race_scene(bench_create(&desc), "");

    const char *data = getenv("KARST_TEST_DATA");
    if (!data) {
        printf("The Pyrenees scene is skipped: KARST_TEST_DATA is not set.\n");
        return 0;
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/scenes/pyrenees.terrain.json", data);
    karst_terrain *pyrenees = NULL;
    karst_error error;
    bench_require_ok(karst_terrain_load(path, NULL, &pyrenees, &error), &error);
    race_scene(pyrenees, "-pyrenees");
    return 0;
}
