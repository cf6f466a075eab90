/** What lakes and rivers promise, over seeded landscapes. */
#include "core/support/memory_cache.h"
#include "core/support/waters.h"
#include "core/surface/terrain.h"
#include "core/water/network.h"

enum { KINDS = 8, LANDSCAPES = 4 * KINDS };

/** Hills 512 m square with rivers, and by turns a sea, basins, erosion and detail. It points to static memory. */
static karst_terrain_desc landscape_desc(uint32_t seed) {
    static karst_noise_desc noise;
    static karst_water_desc water;
    static karst_erosion_desc erosion;
    static karst_detail_desc detail;
    noise = karst_noise_desc_default();
    noise.seed = seed;
    noise.frequency = 0.004;
    noise.height = seed % 4 == 3 ? 8 : 70;
    water = rivers_from(5000);
    water.river_width = 1 + seed % 3 * 2;
    water.basin_area = seed % 2 ? 0 : 600;
    erosion = karst_erosion_desc_default();
    detail = karst_detail_desc_default();
    detail.spacing = 2;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = seed % 8 < 4 ? 257 : 129;
    desc.detail = seed % 8 < 4 ? NULL : &detail;
    desc.noise = &noise;
    desc.erosion = seed % 4 == 1 || seed % 8 == 6 ? &erosion : NULL;
    desc.sea_level = seed % 3 == 0 ? noise.height * 0.3 : -INFINITY;
    desc.water = &water;
    return desc;
}

static karst_terrain *landscapes[LANDSCAPES];

static karst_vec2 random_place(uint64_t *seed) {
    return (karst_vec2){random_between(seed, -254, 254), random_between(seed, -254, 254)};
}

/** Whether a river's last node is on the edge, level with still water, or in a river that was made before it. */
static bool ends_well(const karst_terrain *terrain, const karst_river *river) {
    const karst_river_node *nodes = terrain->water->parts.nodes;
    const karst_vec2 end = nodes[river->first + river->count - 1].at;
    const float level = nodes[river->first + river->count - 1].level;
    const float lake = record_lake_level(water_record_at(terrain->water, karst_point_to_sample(terrain, end.x, end.z)));
    bool joins = false;
    for (uint32_t i = 0; i < river->first; i++) {
        joins |= nodes[i].at.x == end.x && nodes[i].at.z == end.z;
    }
    return joins || fmax(fabs(end.x), fabs(end.z)) > 255.99 || level == lake || level == (float)terrain->sea_level;
}

TEST(every_river_runs_unbroken_and_downhill_to_a_lake_the_sea_or_the_edge) {
    size_t river_count = 0;
    for (int i = 0; i < LANDSCAPES; i++) {
        const karst_water_parts *parts = &landscapes[i]->water->parts;
        river_count += parts->river_count;
        for (const karst_river *river = parts->rivers; river < parts->rivers + parts->river_count; river++) {
            require(ends_well(landscapes[i], river), "landscape %d: river %td ends nowhere", i, river - parts->rivers);
            double lowest = INFINITY;
            for (uint32_t step = 0; step < 8 * (river->count - 1); step++) {
                const karst_river_node *node = parts->nodes + river->first + step / 8;
                const karst_vec2 at = {mix(node->at.x, node[1].at.x, step % 8 / 8.0),
                                       mix(node->at.z, node[1].at.z, step % 8 / 8.0)};
                const karst_water water = water_at(landscapes[i], at.x, at.z);
                require(water.depth > 0 && water.level <= lowest + 0.005, "landscape %d: %g deep and %g up at %g, %g",
                        i, water.depth, water.level - lowest, at.x, at.z);
                lowest = fmin(lowest, water.level);
            }
        }
    }
    assert_true(river_count >= (size_t)8 * LANDSCAPES);
}

TEST(no_surface_climbs_along_its_flow) {
    uint64_t seed = 1;
    for (int i = 0; i < 40000 * LANDSCAPES; i++) {
        const karst_vec2 at = random_place(&seed);
        const karst_water water = water_at(landscapes[i % LANDSCAPES], at.x, at.z);
        const double step = 0.25 / fmax(hypot(water.flow.x, water.flow.z), 1e-9);
        const karst_water next =
            water_at(landscapes[i % LANDSCAPES], at.x + water.flow.x * step, at.z + water.flow.z * step);
        require(next.depth == 0 || next.level <= water.level + 0.005, "landscape %d climbs %g at %g, %g",
                i % LANDSCAPES, next.level - water.level, at.x, at.z);
    }
}

TEST(no_water_stands_with_an_open_side) {
    for (int i = 0; i < LANDSCAPES; i++) {
        assert_no_open_side(landscapes[i], 254, 1.3, i);
    }
}

TEST(queries_interpolate_the_samples_across_tiles_and_through_edits_in_a_world) {
    karst_terrain_desc desc = landscape_desc(2);
    desc.samples_x = 600;
    desc.samples_z = 530;
    karst_world_desc world_desc = karst_world_desc_default();
    world_desc.terrain = &desc;
    karst_world *world;
    must(karst_world_open(&world_desc, &world, &error));
    karst_terrain *terrain = karst_world_get_terrain(world);
    uint64_t seed = 6;
    for (int round = 0; round < 2; round++) {
        // Trenches along the borders between tiles, the first while the tiles are on their way.
        must(karst_world_set_focus(world, &(karst_focus){{0, 0, 0}, 400}, 1, &error));
        must(karst_world_update(world, &error));
        for (int i = 0; i < 30; i++) {
            const double along = random_between(&seed, -250, 250);
            apply_dab(terrain, dab_at(KARST_TOOL_LOWER, i % 2 ? along : -37, i % 2 ? -8 : along, 12, 4));
        }
        must(karst_world_wait_for_area(world, (karst_vec2){-256, -256}, (karst_vec2){256, 256}, &error));
        assert_true(assert_queries_follow_samples(terrain, 256) > 100);
    }
    karst_world_close(world);
}

static karst_water_mesh *mesh_of(const karst_terrain *terrain, int32_t level) {
    karst_water_mesh_desc desc = karst_water_mesh_desc_default();
    desc.level = level;
    desc.with_sea = true;
    karst_water_mesh *mesh;
    must(karst_water_mesh_create(terrain, &desc, &mesh, &error));
    return mesh;
}

/** The mesh's deepest water over a place, by trying every triangle. Its depth is -1 where there is none. */
static karst_water_vertex drawn_at(const karst_water_mesh *mesh, karst_vec2 at) {
    karst_water_vertex found = {.depth = -1};
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + (size_t)3 * mesh->triangle_count;
         corners += 3) {
        double shares[3] = {-1, -1, -1};
        for (int k = 0; k < 3 && (k == 0 || shares[k - 1] >= -1e-4); k++) {
            const float *a = mesh->vertices[corners[(k + 1) % 3]].position,
                        *b = mesh->vertices[corners[(k + 2) % 3]].position;
            shares[k] = (b[0] - a[0]) * (at.z - mesh->origin.z - a[2]) - (b[2] - a[2]) * (at.x - mesh->origin.x - a[0]);
        }
        const double total = shares[0] + shares[1] + shares[2];
        karst_water_vertex blend = {.draped = mesh->vertices[corners[0]].draped};
        for (int k = 0; k < 3 && shares[2] >= -1e-4 && total > 0.01; k++) {
            blend.position[1] += (float)(shares[k] / total) * mesh->vertices[corners[k]].position[1];
            blend.depth += (float)(shares[k] / total) * mesh->vertices[corners[k]].depth;
            found = k == 2 && blend.depth > found.depth ? blend : found;
        }
    }
    return found;
}

TEST(the_drawn_shore_agrees_with_the_query) {
    uint64_t seed = 2;
    for (int i = 0; i < KINDS; i++) {
        karst_water_mesh *mesh = mesh_of(landscapes[i], 0);
        for (int count = 0; count < 120;) {
            // Places within a metre or so of a shore.
            const karst_vec2 at = random_place(&seed);
            const karst_water water = water_at(landscapes[i], at.x, at.z);
            if ((water.depth > 0) != karst_water_at(landscapes[i], at.x + 1, at.z + 0.5, NULL)) {
                assert_near(fmax(drawn_at(mesh, at).depth, 0), water.depth, 0.05);
                count++;
            }
        }
        karst_water_mesh_destroy(mesh);
    }
}

TEST(on_coarser_ground_a_river_is_unbroken_and_neither_floats_nor_sinks) {
    const karst_terrain *terrain = landscapes[1];
    const karst_water_parts *parts = &terrain->water->parts;
    for (int32_t level = 1; level <= 5; level++) {
        static float heights[129 * 129];
        karst_read_heights(terrain, (karst_region){0, 0, 257, 257}, 1 << level, heights);
        karst_terrain_desc coarse_desc = karst_terrain_desc_default();
        coarse_desc.samples_x = coarse_desc.samples_z = (256U >> level) + 1;
        coarse_desc.heights = heights;
        karst_terrain *coarse = terrain_from(&coarse_desc);
        karst_water_mesh *mesh = mesh_of(terrain, level);
        for (const karst_river_node *node = parts->nodes; node < parts->nodes + parts->node_count; node++) {
            if (node->per_metre > 0 && node > parts->nodes && node[-1].per_metre > 0 && node[1].per_metre > 0) {
                const karst_water_vertex drawn = drawn_at(mesh, node->at);
                require(drawn.depth > 0, "level %d has a gap at %g, %g", level, node->at.x, node->at.z);
                assert_near(drawn.position[1],
                            karst_height_at(coarse, node->at.x, node->at.z) + (drawn.draped > 0 ? 0 : drawn.depth),
                            0.002);
            }
        }
        karst_water_mesh_destroy(mesh);
        karst_terrain_destroy(coarse);
    }
}

TEST(a_ray_stops_where_small_steps_first_meet_water_or_ground) {
    uint64_t seed = 3;
    karst_terrain *terrain = landscapes[0];
    must(karst_terrain_set_transform(terrain, &(karst_transform){{5, 7, -9}, {0.9, 1.5, 0.8}, 20}, &error));
    int counts[4] = {0};
    while (counts[KARST_WATER_RIVER] < 60) {
        const karst_vec2 aim = {random_between(&seed, -150, 150), random_between(&seed, -150, 150)};
        const karst_vec3 direction = {random_between(&seed, -1, 1), -random_between(&seed, 0.1, 1),
                                      random_between(&seed, -1, 1)};
        const karst_ray ray = {
            {aim.x - 9 * direction.x, top_at(terrain, aim) - 9 * direction.y, aim.z - 9 * direction.z},
            direction,
            INFINITY};
        const karst_water_kind kind = water_at(terrain, aim.x, aim.z).kind;
        if (counts[kind] >= 60 || ray.origin.y <= top_at(terrain, (karst_vec2){ray.origin.x, ray.origin.z})) {
            continue;
        }
        counts[kind]++;
        double t = 0;
        while (ray.origin.y + t * direction.y >
               top_at(terrain, (karst_vec2){ray.origin.x + t * direction.x, ray.origin.z + t * direction.z})) {
            t += 0.005;
        }
        karst_hit hit;
        karst_water water;
        assert_true(karst_raycast_water(terrain, &ray, &hit, &water));
        assert_near(hit.point.y, ray.origin.y + t * direction.y, 0.006);
        assert_int_equal(water.kind, water_at(terrain, hit.point.x, hit.point.z).kind);
    }
    assert_true(counts[KARST_WATER_SEA] > 0 && counts[KARST_WATER_NONE] > 0);
    must(karst_terrain_set_transform(terrain, &(karst_transform){.scale = {1, 1, 1}}, &error));
}

TEST(batches_streaming_and_other_threads_give_the_same_bits) {
    enum { POINT_COUNT = 4000 };
    static karst_vec2 points[POINT_COUNT];
    static karst_water waters[POINT_COUNT];
    karst_host host = karst_host_default();
    host.thread_count = 1;
    host.baseline_kernels = true;
    karst_terrain_desc desc = landscape_desc(6);
    desc.host = &host;
    karst_world_desc world_desc = karst_world_desc_default();
    world_desc.terrain = &desc;
    karst_world *world;
    must(karst_world_open(&world_desc, &world, &error));
    must(karst_world_wait_for_area(world, (karst_vec2){-256, -256}, (karst_vec2){256, 256}, &error));
    assert_same_ground(karst_world_get_terrain(world), landscapes[6]);
    uint64_t seed = 4;
    for (int i = 0; i < POINT_COUNT; i++) {
        points[i] = i == 0 ? (karst_vec2){NAN, 0} : i == 1 ? (karst_vec2){INFINITY, 1e300} : random_place(&seed);
    }
    assert_true(karst_water_at_batch(karst_world_get_terrain(world), points, POINT_COUNT, waters) > 50);
    for (int i = 0; i < POINT_COUNT; i++) {
        const karst_water water = water_at(landscapes[6], points[i].x, points[i].z);
        assert_true(water.kind == waters[i].kind && water.level == waters[i].level && water.depth == waters[i].depth &&
                    water.flow.x == waters[i].flow.x && water.flow.z == waters[i].flow.z);
    }
    karst_world_close(world);
}

TEST(the_cache_gives_back_the_same_water_and_only_for_the_same_terrain) {
    memory_cache cache;
    open_memory_cache(&cache);
    karst_host host = karst_host_default();
    host.cache = &cache.callbacks;
    karst_terrain_desc desc = landscape_desc(0);
    desc.host = &host;
    karst_water_desc water = *desc.water;
    water.measures_distance = true;
    desc.water = &water;
    karst_terrain *traced = terrain_from(&desc);
    const int writes = cache.writes;
    karst_terrain *recalled = terrain_from(&desc);
    assert_true(writes > 0 && cache.writes == writes);
    assert_same_ground(recalled, landscapes[0]);
    uint64_t seed = 5;
    for (int i = 0; i < 4000; i++) {
        const karst_vec2 at = random_place(&seed);
        assert_true(water_at(recalled, at.x, at.z).flow.x == water_at(traced, at.x, at.z).flow.x &&
                    karst_water_distance_at(recalled, at.x, at.z) == karst_water_distance_at(traced, at.x, at.z));
    }
    const karst_brush_desc mound = brush_at(KARST_BRUSH_RAISE, 0, 99, 0);
    desc.brushes = &mound;
    desc.brush_count = 1;
    karst_terrain_destroy(terrain_from(&desc));
    assert_true(cache.writes > writes);
    karst_terrain_destroy(traced);
    karst_terrain_destroy(recalled);
    close_memory_cache(&cache);
}

int main(void) {
    for (uint32_t i = 0; i < LANDSCAPES; i++) {
        const karst_terrain_desc desc = landscape_desc(i);
        landscapes[i] = terrain_from(&desc);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_river_runs_unbroken_and_downhill_to_a_lake_the_sea_or_the_edge),
        cmocka_unit_test(no_surface_climbs_along_its_flow),
        cmocka_unit_test(no_water_stands_with_an_open_side),
        cmocka_unit_test(queries_interpolate_the_samples_across_tiles_and_through_edits_in_a_world),
        cmocka_unit_test(the_drawn_shore_agrees_with_the_query),
        cmocka_unit_test(on_coarser_ground_a_river_is_unbroken_and_neither_floats_nor_sinks),
        cmocka_unit_test(a_ray_stops_where_small_steps_first_meet_water_or_ground),
        cmocka_unit_test(batches_streaming_and_other_threads_give_the_same_bits),
        cmocka_unit_test(the_cache_gives_back_the_same_water_and_only_for_the_same_terrain)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (int i = 0; i < LANDSCAPES; i++) {
        karst_terrain_destroy(landscapes[i]);
    }
    return failures;
}
