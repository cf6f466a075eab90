/** Lakes and rivers: examples with answers from geometry, and promises over seeded landscapes. */
#include "core/support/shaping.h"
#include "core/surface/terrain.h"
#include "core/water/network.h"
#include "support/watched_host.h"

enum { SIDE = 129, LANDSCAPES = 8 };

typedef double ground_formula(double x, double z);

/** A cone 20 m deep at (0, 0), whose rim is lowest in the east, at 16 m. */
static double crater(double x, double z) {
    const double radius = hypot(x, z);
    const double height = 20 - fabs(radius - 40) / 2;
    return x > 0 && fabs(z) < 4 ? fmin(height, 16) : height;
}

/** It falls to the south. */
static double valley(double x, double z) {
    return fabs(x) / 8 + z / 50;
}

/** 128 m square. It points to memory that the next call reuses. */
static karst_terrain_desc desc_of(ground_formula *formula, const karst_water_desc *water) {
    static float heights[SIDE * SIDE];
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            heights[z * SIDE + x] = (float)formula(x - 64, z - 64);
        }
    }
    karst_terrain_desc desc = plain_desc();
    desc.samples_x = desc.samples_z = SIDE;
    desc.width = desc.depth = SIDE - 1;
    desc.heights = heights;
    desc.water = water;
    return desc;
}

static karst_water_desc lake_at(double x, double level) {
    static karst_lake_desc lake;
    lake = karst_lake_desc_default();
    lake.at.x = x;
    lake.level = level;
    karst_water_desc water = karst_water_desc_default();
    water.lakes = &lake;
    water.lake_count = 1;
    return water;
}

static karst_water_desc rivers_from(double catchment) {
    karst_water_desc water = karst_water_desc_default();
    water.river_catchment = catchment;
    return water;
}

static karst_water water_at(const karst_terrain *terrain, double x, double z) {
    karst_water water;
    const bool is_wet = karst_water_at(terrain, x, z, &water);
    assert_true(is_wet == (water.kind != KARST_WATER_NONE));
    return water;
}

/** The deepest water on a line from west to east. */
static karst_water deepest_across(const karst_terrain *terrain, double z) {
    karst_water deepest = {0};
    for (int i = -120; i <= 120; i++) {
        const karst_water water = water_at(terrain, i / 4.0, z);
        deepest = water.depth > deepest.depth ? water : deepest;
    }
    return deepest;
}

static void commit_brush(karst_terrain *terrain, karst_brush_id id, const karst_brush_desc *brush) {
    must(brush ? karst_terrain_set_brush(terrain, id, brush, &error) : karst_terrain_remove_brush(terrain, id, &error));
    must(karst_terrain_commit(terrain, &error));
}

TEST(a_lake_fills_to_its_level_or_its_spill_and_leaves_the_ground_alone) {
    karst_water_desc basins = karst_water_desc_default();
    basins.basin_area = 3000; // The crater is full at a radius of 32 m, which is 3217 square metres.
    for (int i = 0; i < 4; i++) {
        basins.basin_area += i == 3 ? 500 : 0;
        const karst_water_desc water = i < 2 ? lake_at(3, i == 0 ? 10 : INFINITY) : basins;
        karst_terrain_desc desc = desc_of(crater, &water);
        karst_terrain *terrain = terrain_from(&desc);
        const double level = i == 0 ? 10 : 16;
        assert_int_equal(water_at(terrain, 0, 6).kind, i == 3 ? KARST_WATER_NONE : KARST_WATER_LAKE);
        assert_near(water_at(terrain, 0, 6).depth, i == 3 ? 0 : level - 3, 0);
        assert_true(karst_water_at(terrain, -2 * level + 0.01, 0, NULL) == (i < 3));
        assert_false(karst_water_at(terrain, -2 * level - 0.01, 0, NULL));
        assert_false(karst_water_at(terrain, -62, 0, NULL)); // Lower, but outside.
        desc.water = NULL;
        karst_terrain *dry = terrain_from(&desc);
        assert_same_ground(terrain, dry);
        assert_true(karst_terrain_hash(terrain) != karst_terrain_hash(dry));
        karst_terrain_destroy(dry);
        karst_terrain_destroy(terrain);
    }
}

TEST(a_lake_that_cannot_hold_is_told_the_highest_level_that_does) {
    static const struct {
        double x, level;
        const char *code, *pointer, *text;
    } CASES[] = {{0, 16.5, "KST-1401", "/water/lakes/0/level", "holds here is 16 m"},
                 {20, 9, "KST-1401", "/water/lakes/0/level", "holds here is 16 m"},
                 {-50, INFINITY, "KST-1401", "/water/lakes/0/at", "holds is 15 m"},
                 {70, 3, "KST-1402", "/water/lakes/0/at", "off the terrain"},
                 {0, NAN, "KST-1402", "/water/lakes/0/level", "number"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        const karst_water_desc water = lake_at(CASES[i].x, CASES[i].level);
        const karst_terrain_desc desc = desc_of(crater, &water);
        karst_terrain *terrain;
        karst_error error;
        assert_int_equal(karst_terrain_create(&desc, &terrain, &error), KARST_INVALID);
        assert_string_equal(error.code, CASES[i].code);
        assert_string_equal(error.pointer, CASES[i].pointer);
        assert_contains(error.message, CASES[i].text);
    }
}

TEST(shores_follow_edits_and_a_cave_stays_dry) {
    const karst_water_desc water = lake_at(0, 10);
    const karst_terrain_desc desc = desc_of(crater, &water);
    karst_terrain *terrain = terrain_from(&desc);
    karst_brush_desc brush = brush_at(KARST_BRUSH_LOWER, -24, 8, 0);
    brush.inner_radius = 6;
    commit_brush(terrain, 1, &brush);
    assert_near(water_at(terrain, -28, 0).depth, 2, 1e-6);
    brush = brush_at(KARST_BRUSH_RAISE, 0, 11, 0);
    brush.inner_radius = 1;
    commit_brush(terrain, 2, &brush);
    assert_false(karst_water_at(terrain, 0, 0, NULL));

    karst_dab_desc dig = dab_at(KARST_TOOL_DIG, 0, 22, 4, 1);
    dig.position.y = 11;
    apply_dab(terrain, dig);
    assert_near(water_at(terrain, 0, 22).depth, 3, 0.2);
    dig.position = (karst_vec3){0, -3, -14};
    apply_dab(terrain, dig);
    assert_false(karst_solid_at(terrain, dig.position) || karst_under_water(terrain, dig.position));
    assert_true(karst_under_water(terrain, (karst_vec3){0, 8, -14}));
    karst_terrain_destroy(terrain);
}

TEST(a_road_is_a_ford_and_a_dam_is_a_dam) {
    const karst_path_point points[] = {{{-60, 4, -20}}, {{60, 4, -20}}};
    karst_brush_desc road = brush_at(KARST_BRUSH_SET, 0, 0, 0);
    road.points = points;
    road.point_count = 2;
    road.inner_radius = 3;
    karst_water_desc water = rivers_from(2000);
    water.river_width = 20;
    water.basin_area = 50;
    karst_terrain_desc desc = desc_of(valley, &water);
    for (uint32_t is_original = 0; is_original < 2; is_original++) {
        desc.brushes = &road;
        desc.brush_count = is_original;
        karst_terrain *terrain = terrain_from(&desc);
        commit_brush(terrain, 1, &road);
        for (int z = -40; z < 0; z++) {
            assert_int_equal(deepest_across(terrain, z).kind, KARST_WATER_RIVER);
        }
        assert_near(deepest_across(terrain, -20).depth, 0.3, 0.01);
        assert_true(deepest_across(terrain, -40).depth > 0.5);
        for (int x = -50; x <= 50; x++) {
            assert_true(karst_slope_at(terrain, x, -20) < 20);
        }
        karst_terrain_destroy(terrain);
    }
    water = lake_at(0, 0.8);
    desc.brush_count = 1;
    karst_terrain *terrain = terrain_from(&desc);
    assert_near(water_at(terrain, 0, 0).depth, 0.8, 1e-6);
    karst_terrain_destroy(terrain);
}

TEST(a_river_by_hand_runs_to_its_lower_end_and_leaves_no_trace) {
    const karst_path_point points[] = {{{30, -1, -50}}, {{30, 3, 50}}};
    karst_brush_desc river = brush_at(KARST_BRUSH_LOWER, 0, 0, 0);
    river.points = points;
    river.point_count = 2;
    river.water_depth = 1.5;
    const karst_terrain_desc desc = desc_of(valley, NULL);
    karst_terrain *terrain = terrain_from(&desc);
    karst_terrain *untouched = terrain_from(&desc);
    commit_brush(terrain, 1, &river);
    const karst_water water = water_at(terrain, 30, 0);
    assert_near(water.level, 2.5, 0.03);
    assert_near(water.depth, 1.5, 0.03);
    assert_true(water.kind == KARST_WATER_RIVER && water.flow.z < -1 && water.flow.x == 0);
    commit_brush(terrain, 1, NULL);
    assert_false(karst_water_at(terrain, 30, 0, NULL));
    assert_same_ground(terrain, untouched);
    karst_terrain_destroy(terrain);
    karst_terrain_destroy(untouched);
}

TEST(erosion_spares_a_lake) {
    const karst_water_desc water = lake_at(0, INFINITY);
    const karst_erosion_desc erosion = karst_erosion_desc_default();
    karst_terrain_desc desc = desc_of(crater, &water);
    desc.erosion = &erosion;
    karst_terrain *terrain = terrain_from(&desc);
    assert_near(water_at(terrain, 0, 6).level, 16, 0.01);
    assert_near(water_at(terrain, 0, 6).depth, 13, 0.01);
    double change = 0;
    for (int z = -60; z <= 60; z++) {
        change = fmax(change, fabs(karst_height_at(terrain, -55, z) - crater(-55, z)));
    }
    assert_true(change > 0.2);
    karst_terrain_destroy(terrain);
}

static bool check_instance(void *terrain, const karst_instance *instance) {
    const double radius = hypot(instance->position.x, instance->position.z);
    const double lows[] = {20, 18, 23}, highs[] = {99, 20, 26};
    (void)terrain;
    require(radius > lows[instance->entry] - 0.6 && radius < highs[instance->entry] + 0.6, "entry %u stands at %g m",
            instance->entry, radius);
    return true;
}

TEST(rules_and_scatter_test_depth_and_distance) {
    karst_rule_desc rules[] = {karst_rule_desc_default(), karst_rule_desc_default()};
    rules[0].layer = 1;
    rules[0].water_depth = (karst_band){2, INFINITY, 0};
    rules[1].layer = 2;
    rules[1].water_distance = (karst_band){5, 25, 0};
    const karst_water_desc water = lake_at(0, 10);
    karst_terrain_desc desc = desc_of(crater, &water);
    desc.rules = rules;
    desc.rule_count = 2;
    karst_terrain *terrain = terrain_from(&desc);
    static const double RADII[] = {14, 18, 23, 27, 42, 48};
    static const uint32_t LAYERS[] = {1, 0, 0, 2, 2, 0};
    for (size_t i = 0; i < COUNT(RADII); i++) {
        assert_int_equal(karst_layer_at(terrain, 0.6 * RADII[i], -0.8 * RADII[i]), LAYERS[i]);
        assert_near(karst_water_distance_at(terrain, 0, RADII[i]), fmax(RADII[i] - 20, 0), RADII[i] / 40);
    }
    karst_scatter_entry entries[] = {karst_scatter_entry_default(), karst_scatter_entry_default(),
                                     karst_scatter_entry_default()};
    entries[1].water_depth = (karst_range){0, 1};
    entries[2].water_distance = (karst_range){3, 6};
    karst_scatter_desc scatter_desc = karst_scatter_desc_default();
    scatter_desc.entries = entries;
    scatter_desc.entry_count = 3;
    karst_scatter *scatter;
    must(karst_scatter_create(terrain, &scatter_desc, &scatter, &error));
    for (uint32_t i = 0; i < 3; i++) {
        assert_true(karst_scatter_visit(scatter, i, (karst_vec2){-64, -64}, (karst_vec2){64, 64}, check_instance,
                                        terrain) > 80);
    }
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
}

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
    const float lake = record_lake_level(water_record_at(terrain->water, karst_world_to_sample(terrain, end.x, end.z)));
    bool joins = false;
    for (uint32_t i = 0; i < river->first; i++) {
        joins |= nodes[i].at.x == end.x && nodes[i].at.z == end.z;
    }
    return joins || fmax(fabs(end.x), fabs(end.z)) > 255.99 || level == lake || level == (float)terrain->sea_level;
}

TEST(every_river_runs_unbroken_and_downhill_to_a_lake_the_sea_or_the_edge) {
    for (int i = 0; i < LANDSCAPES; i++) {
        const karst_water_parts *parts = &landscapes[i]->water->parts;
        assert_true(parts->river_count >= 4);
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

/** The height of the water, or else of the ground. Water with an open side is a step in it. */
static double top_at(const karst_terrain *terrain, karst_vec2 at) {
    karst_water water;
    return karst_water_at(terrain, at.x, at.z, &water) ? water.level : karst_height_at(terrain, at.x, at.z);
}

static void require_no_step(int index, karst_vec2 a, karst_vec2 b) {
    const karst_terrain *terrain = landscapes[index];
    const karst_water first = water_at(terrain, a.x, a.z), second = water_at(terrain, b.x, b.z);
    if (first.kind == second.kind && first.level == second.level) {
        return;
    }
    for (int halving = 0; halving < 14; halving++) {
        const karst_vec2 middle = {(a.x + b.x) / 2, (a.z + b.z) / 2};
        const karst_water_kind kind = water_at(terrain, middle.x, middle.z).kind;
        const double top = top_at(terrain, middle);
        const bool is_like_a = first.kind != second.kind
                                   ? kind == first.kind
                                   : fabs(top - top_at(terrain, a)) < fabs(top - top_at(terrain, b));
        *(is_like_a ? &a : &b) = middle;
    }
    require(fabs(top_at(terrain, a) - top_at(terrain, b)) < 0.025, "landscape %d has an open side of %g m at %g, %g",
            index, top_at(terrain, a) - top_at(terrain, b), a.x, a.z);
}

TEST(no_water_stands_with_an_open_side) {
    for (int i = 0; i < LANDSCAPES; i++) {
        for (int row = 0; row < 390; row++) {
            for (int column = 0; column < 390; column++) {
                const karst_vec2 at = {1.3 * column - 254, 1.3 * row - 254};
                require_no_step(i, at, (karst_vec2){at.x + 1.3, at.z});
                require_no_step(i, at, (karst_vec2){at.x, at.z + 1.3});
            }
        }
    }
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
    for (int i = 0; i < LANDSCAPES; i++) {
        karst_water_mesh *mesh = mesh_of(landscapes[i], 0);
        for (int count = 0; count < 120;) {
            // Places within a metre or so of a shore.
            const karst_vec2 at = random_place(&seed);
            const karst_water water = water_at(landscapes[i], at.x, at.z);
            if ((water.depth > 0) != karst_water_at(landscapes[i], at.x + 1, at.z + 0.5, NULL)) {
                const double tolerance = water.kind == KARST_WATER_LAKE || water.kind == KARST_WATER_SEA ? 0.05 : 0.15;
                assert_near(fmax(drawn_at(mesh, at).depth, 0), water.depth, tolerance);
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
        static float heights[SIDE * SIDE];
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

static karst_status make_and_mesh(const karst_host *host, void *user) {
    (void)user;
    karst_water_desc water = lake_at(0, INFINITY);
    water.river_catchment = 300;
    water.measures_distance = true;
    karst_terrain_desc desc = desc_of(crater, &water);
    desc.host = host;
    karst_terrain *terrain;
    karst_water_mesh *mesh = NULL;
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    status = status == KARST_OK ? karst_water_mesh_create(terrain, NULL, &mesh, NULL) : status;
    karst_water_mesh_destroy(mesh);
    karst_terrain_destroy(terrain);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(make_and_mesh, NULL);
}

int main(void) {
    for (uint32_t i = 0; i < LANDSCAPES; i++) {
        const karst_terrain_desc desc = landscape_desc(i);
        landscapes[i] = terrain_from(&desc);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lake_fills_to_its_level_or_its_spill_and_leaves_the_ground_alone),
        cmocka_unit_test(a_lake_that_cannot_hold_is_told_the_highest_level_that_does),
        cmocka_unit_test(shores_follow_edits_and_a_cave_stays_dry),
        cmocka_unit_test(a_road_is_a_ford_and_a_dam_is_a_dam),
        cmocka_unit_test(a_river_by_hand_runs_to_its_lower_end_and_leaves_no_trace),
        cmocka_unit_test(erosion_spares_a_lake),
        cmocka_unit_test(rules_and_scatter_test_depth_and_distance),
        cmocka_unit_test(every_river_runs_unbroken_and_downhill_to_a_lake_the_sea_or_the_edge),
        cmocka_unit_test(no_surface_climbs_along_its_flow),
        cmocka_unit_test(no_water_stands_with_an_open_side),
        cmocka_unit_test(the_drawn_shore_agrees_with_the_query),
        cmocka_unit_test(on_coarser_ground_a_river_is_unbroken_and_neither_floats_nor_sinks),
        cmocka_unit_test(a_ray_stops_where_small_steps_first_meet_water_or_ground),
        cmocka_unit_test(batches_streaming_and_other_threads_give_the_same_bits),
        cmocka_unit_test(running_out_of_memory_leaks_nothing)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (int i = 0; i < LANDSCAPES; i++) {
        karst_terrain_destroy(landscapes[i]);
    }
    return failures;
}
