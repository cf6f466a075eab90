/** Lakes and rivers: examples with answers from geometry. */
#include "core/support/waters.h"
#include "support/watched_host.h"

/** It falls to the south. */
static double valley(double x, double z) {
    return fabs(x) / 8 + z / 50;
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
        // A road that passes the river without meeting it keeps its height, and a straight one fords too.
        const karst_path_point beside[] = {{{40, 12, -58}}, {{40, 12, -45}}};
        karst_brush_desc passing = road;
        passing.points = beside;
        commit_brush(terrain, 4, &passing);
        assert_near(karst_height_at(terrain, 40, -50), 12, 1e-4);
        karst_brush_desc straight = road;
        straight.curve = KARST_CURVE_STRAIGHT;
        commit_brush(terrain, 1, &straight);
        assert_near(deepest_across(terrain, -20).depth, 0.3, 0.01);
        assert_true(karst_slope_at(terrain, 20, -20) < 20);
        // Where a plateau buries the river, a road over it has nothing to ford.
        karst_brush_desc plateau = brush_at(KARST_BRUSH_SET, 0, 12, 30);
        plateau.inner_radius = 20;
        karst_brush_desc high_road = road;
        high_road.position = (karst_vec3){0, 8, 50};
        commit_brush(terrain, 2, &plateau);
        commit_brush(terrain, 3, &high_road);
        for (int x = -18; x <= 18; x++) {
            assert_near(karst_height_at(terrain, x, 30), 12, 1e-4);
        }
        karst_terrain_destroy(terrain);
    }
    water = lake_at(0, 0.8);
    desc.brush_count = 1;
    karst_terrain *terrain = terrain_from(&desc);
    assert_near(water_at(terrain, 0, 0).depth, 0.8, 1e-6);
    karst_terrain_destroy(terrain);
}

TEST(a_river_that_comes_later_is_forded_by_a_road_that_was_there) {
    const karst_path_point across[] = {{{-60, 6, -20}}, {{60, 6, -20}}}, down[] = {{{0, 1, 60}}, {{0, -3, -60}}};
    karst_brush_desc road = brush_at(KARST_BRUSH_SET, 0, 0, 0), river = brush_at(KARST_BRUSH_LOWER, 0, 0, 0);
    road.points = across;
    river.points = down;
    road.point_count = river.point_count = 2;
    road.inner_radius = 3;
    river.water_depth = 1.5;
    karst_terrain_desc desc = desc_of(valley, NULL);
    desc.brushes = &road;
    desc.brush_count = 1;
    karst_terrain *terrain = terrain_from(&desc);
    commit_brush(terrain, 2, &river);
    assert_near(deepest_across(terrain, -20).depth, 0.3, 0.01);
    assert_near(deepest_across(terrain, -45).depth, 1.5, 0.05);
    karst_terrain_destroy(terrain);
}

TEST(fords_have_the_same_bits_whatever_part_of_the_ground_is_built) {
    uint64_t seed = 3;
    for (int round = 0; round < 4; round++) {
        karst_path_point points[3][4];
        karst_brush_desc roads[3];
        for (int i = 0; i < 3; i++) {
            for (int k = 0; k < 4; k++) {
                points[i][k] = (karst_path_point){
                    {random_between(&seed, -250, 250), random_between(&seed, 5, 30), random_between(&seed, -250, 250)},
                    .width = random_between(&seed, 2, 40)};
            }
            roads[i] = brush_at(KARST_BRUSH_SET, 0, 0, 0);
            roads[i].points = points[i];
            roads[i].point_count = 4;
            roads[i].closed = i == 0;
        }
        const karst_water_desc water = rivers_from(30000);
        karst_terrain_desc desc = desc_of(valley, &water);
        desc.width = desc.depth = 512;
        desc.brushes = roads;
        desc.brush_count = 3;
        karst_terrain *whole = terrain_from(&desc), *patched = terrain_from(&desc);
        assert_true(karst_has_inland_water(whole, (karst_region){0, 0, 128, 128}));
        // A brush that raises nothing has the ground under it built again.
        for (int i = 0; i < 150; i++) {
            const karst_brush_desc idle =
                brush_at(KARST_BRUSH_RAISE, random_between(&seed, -100, 100), -99, random_between(&seed, -250, 250));
            commit_brush(patched, 4, &idle);
        }
        assert_same_ground(patched, whole);
        karst_terrain_destroy(whole);
        karst_terrain_destroy(patched);
    }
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

TEST(a_path_that_runs_far_off_the_terrain_costs_no_more) {
    const karst_path_point down[] = {{{0, 1, 1e9}}, {{0, -1, -1e9}}}, across[] = {{{-1e9, 6, -20}}, {{1e9, 6, -20}}};
    karst_brush_desc brushes[] = {brush_at(KARST_BRUSH_LOWER, 0, 0, 0), brush_at(KARST_BRUSH_SET, 0, 0, 0)};
    brushes[0].points = down;
    brushes[1].points = across;
    brushes[0].point_count = brushes[1].point_count = 2;
    brushes[0].water_depth = 1.5;
    brushes[1].outer_radius = 1e9;
    karst_terrain_desc desc = desc_of(valley, NULL);
    desc.brushes = brushes;
    desc.brush_count = 2;
    karst_terrain *terrain = terrain_from(&desc);
    assert_near(water_at(terrain, 0, -20).level, 1.5, 1e-3);
    assert_near(water_at(terrain, 0, -20).depth, 0.3, 1e-3);
    assert_true(karst_terrain_memory(terrain) < 2000000);
    karst_terrain_destroy(terrain);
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
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lake_fills_to_its_level_or_its_spill_and_leaves_the_ground_alone),
        cmocka_unit_test(a_lake_that_cannot_hold_is_told_the_highest_level_that_does),
        cmocka_unit_test(a_road_is_a_ford_and_a_dam_is_a_dam),
        cmocka_unit_test(a_river_that_comes_later_is_forded_by_a_road_that_was_there),
        cmocka_unit_test(fords_have_the_same_bits_whatever_part_of_the_ground_is_built),
        cmocka_unit_test(a_river_by_hand_runs_to_its_lower_end_and_leaves_no_trace),
        cmocka_unit_test(a_path_that_runs_far_off_the_terrain_costs_no_more),
        cmocka_unit_test(erosion_spares_a_lake),
        cmocka_unit_test(rules_and_scatter_test_depth_and_distance),
        cmocka_unit_test(running_out_of_memory_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
