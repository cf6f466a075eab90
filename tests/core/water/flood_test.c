/** Shores follow edits: what is joined to water below its level floods, and all else stays dry. */
#include "core/support/memory_store.h"
#include "core/support/waters.h"
#include "support/watched_host.h"

enum { LEVEL = 10 };

/** A lake with a radius of 10 m at (-45, 0), and a dry pan at (20, 40), in a plain at 12 m. It falls away in the south.
 */
static double plain(double x, double z) {
    const double hollows = fmin(5 + hypot(x + 45, z) / 2, 8 + hypot(x - 20, z - 40) / 2);
    return fmin(fmin(hollows, 12), 12 + (z + 30) / 2);
}

static karst_terrain *make_plain(void) {
    const karst_water_desc water = lake_at(-45, LEVEL);
    const karst_terrain_desc desc = desc_of(plain, &water);
    return terrain_from(&desc);
}

/** A straight cut, 4 m wide: a canal with its floor at `y`, or a round tunnel with its axis there. */
static karst_brush_desc cut(karst_brush_mode mode, karst_path_point points[2], karst_vec2 from, karst_vec2 to,
                            double y) {
    points[0] = (karst_path_point){{from.x, y, from.z}};
    points[1] = (karst_path_point){{to.x, y, to.z}};
    karst_brush_desc brush = brush_at(mode, 0, 0, 0);
    brush.points = points;
    brush.point_count = 2;
    brush.inner_radius = 2;
    brush.outer_radius = 1;
    return brush;
}

static void commit_cut(karst_terrain *terrain, karst_brush_id id, karst_brush_mode mode, karst_vec2 from, karst_vec2 to,
                       double y) {
    karst_path_point points[2];
    const karst_brush_desc brush = cut(mode, points, from, to, y);
    commit_brush(terrain, id, &brush);
}

static void note_change(void *heights, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    const karst_region changed = change->heights;
    *(bool *)heights |= changed.x <= 64 + 55 && changed.x + changed.width > 64 + 55;
}

TEST(a_canal_floods_to_its_end_and_dries_behind_a_dam) {
    karst_terrain *terrain = make_plain();
    commit_cut(terrain, 1, KARST_BRUSH_LOWER, (karst_vec2){-31, 0}, (karst_vec2){55, 0}, 8);
    assert_false(karst_water_at(terrain, -31, 0, NULL) || karst_water_at(terrain, 55, 0, NULL));

    const uint64_t revision = karst_terrain_get_info(terrain)->revision;
    commit_cut(terrain, 2, KARST_BRUSH_LOWER, (karst_vec2){-40, 0}, (karst_vec2){-31, 0}, 8);
    const karst_water end = water_at(terrain, 55.3, 0.4);
    assert_true(end.kind == KARST_WATER_LAKE && end.level == LEVEL && end.depth == 2 && end.flow.x == 0);
    bool is_announced = false;
    karst_terrain_changes(terrain, revision, note_change, &is_announced);
    assert_true(is_announced);
    assert_no_open_side(terrain, 63, 0.9, 0);
    karst_hit hit;
    assert_true(karst_raycast_water(terrain, &(karst_ray){{20, 13, 0}, {0.8, -0.6, 0}, INFINITY}, &hit, NULL));
    assert_near(hit.distance, 5, 1e-5);

    commit_cut(terrain, 3, KARST_BRUSH_RAISE, (karst_vec2){0, -5}, (karst_vec2){0, 5}, 11);
    assert_true(karst_water_at(terrain, -5, 0, NULL) && !karst_water_at(terrain, 5, 0, NULL));
    for (karst_brush_id id = 1; id <= 3; id++) {
        commit_brush(terrain, id, NULL);
    }
    assert_false(karst_has_inland_water(terrain, (karst_region){56, 0, 72, 128}));
    karst_terrain_destroy(terrain);
}

TEST(a_hollow_fills_and_a_breach_runs_out_on_the_hillside) {
    karst_terrain *terrain = make_plain();
    commit_cut(terrain, 1, KARST_BRUSH_LOWER, (karst_vec2){-45, 0}, (karst_vec2){16, 38}, 9);
    assert_near(water_at(terrain, 20, 40).depth, 2, 0);

    // The hillside passes the lake's level at -34.
    commit_cut(terrain, 2, KARST_BRUSH_LOWER, (karst_vec2){-45, 0}, (karst_vec2){-45, -50}, 7);
    assert_near(water_at(terrain, -45, -25).level, LEVEL, 0);
    const karst_water spill = water_at(terrain, -45, -32);
    assert_true(spill.kind == KARST_WATER_RIVER && spill.level < LEVEL - 1 && spill.flow.z < -1);
    assert_false(karst_water_at(terrain, -45, -36, NULL) || karst_water_at(terrain, 0, -50, NULL));
    assert_near(water_at(terrain, 20, 40).level, LEVEL, 0);
    assert_no_open_side(terrain, 63, 0.9, 0);
    karst_terrain_destroy(terrain);
}

TEST(a_cave_floods_only_once_it_opens_into_the_lake) {
    karst_terrain *terrain = make_plain();
    commit_cut(terrain, 1, KARST_BRUSH_CARVE, (karst_vec2){-45, 0}, (karst_vec2){30, 0}, 1);
    static const karst_vec3 UNDER_LAKE = {-45, 1, 0}, FAR_IN = {28, 1, 0};
    assert_false(karst_solid_at(terrain, UNDER_LAKE) || karst_under_water(terrain, UNDER_LAKE));
    assert_true(karst_under_water(terrain, (karst_vec3){-45, 8, 0}));

    karst_dab_desc dig = dab_at(KARST_TOOL_DIG, -45, 0, 2.5, 1);
    dig.position.y = 4;
    apply_dab(terrain, dig);
    karst_water water = {0};
    assert_true(karst_under_water(terrain, UNDER_LAKE) && karst_water_at_point(terrain, FAR_IN, &water));
    assert_near(water.level, LEVEL, 0);
    assert_near(water.depth, 11, 0.1);
    assert_false(karst_water_at(terrain, 28, 0, NULL) || karst_under_water(terrain, (karst_vec3){28, 5, 0}));

    // A chamber whose roof is above the level has a surface, to meet and to draw.
    dig.radius = 5;
    dig.position = (karst_vec3){28, 6, 0};
    apply_dab(terrain, dig);
    karst_hit hit;
    assert_true(karst_raycast_water(terrain, &(karst_ray){FAR_IN, {0, 1, 0}, INFINITY}, &hit, &water));
    assert_near(hit.distance, 9, 1e-5);
    assert_int_equal(water.kind, KARST_WATER_LAKE);
    karst_water_mesh_desc desc = karst_water_mesh_desc_default();
    desc.cells = (karst_region){64 + 28, 64, 1, 1};
    karst_water_mesh *mesh;
    must(karst_water_mesh_create(terrain, &desc, &mesh, &error));
    assert_true(mesh->triangle_count == 2 && mesh->vertices[0].position[1] == LEVEL);
    karst_water_mesh_destroy(mesh);
    karst_terrain_destroy(terrain);
}

/** Pits, mounds and balls around the lake, which come to join each other, the pan and the hillside. */
static karst_dab_desc random_earthwork(uint64_t *seed, bool with_voxels) {
    static const karst_tool TOOLS[] = {KARST_TOOL_LOWER, KARST_TOOL_LOWER, KARST_TOOL_RAISE, KARST_TOOL_DIG,
                                       KARST_TOOL_BUILD};
    karst_dab_desc dab = dab_at(TOOLS[random_int(seed, 0, with_voxels ? 4 : 2)], random_between(seed, -55, -10),
                                random_between(seed, -35, 15), random_between(seed, 3, 9), random_between(seed, 3, 6));
    dab.position.y = random_between(seed, 4, 11);
    dab.strength = dab.tool >= KARST_TOOL_DIG ? 1 : dab.strength;
    return dab;
}

/** Spreads the lake over the samples, by sweeping them until nothing changes. */
static void flood_by_sweeps(const karst_terrain *terrain, bool is_wet[129][129]) {
    for (int i = 0; i < 129 * 129; i++) {
        const double x = i % 129 - 64, z = floor(i / 129.0) - 64;
        is_wet[i / 129][i % 129] = x < 0 && z > -20 && plain(x, z) < LEVEL && karst_height_at(terrain, x, z) < LEVEL;
    }
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (int z = 64 - 34; z < 100; z++) {
            for (int x = 1; x < 80; x++) {
                for (int k = 0; k < 9 && !is_wet[z][x]; k++) {
                    has_spread |= is_wet[z][x] =
                        is_wet[z + k / 3 - 1][x + k % 3 - 1] && karst_height_at(terrain, x - 64, z - 64) < LEVEL;
                }
            }
        }
    }
}

TEST(what_floods_is_what_a_plain_search_finds_joined) {
    for (uint64_t number = 1; number <= 3; number++) {
        uint64_t seed = number;
        karst_terrain *terrain = make_plain();
        for (int i = 0; i < 40; i++) {
            apply_dab(terrain, random_earthwork(&seed, false));
        }
        static bool is_wet[129][129];
        flood_by_sweeps(terrain, is_wet);
        int flooded_count = 0, dry_count = 0;
        for (int z = -60; z < 30; z++) {
            for (int x = -63; x < 10; x++) {
                require(karst_water_at(terrain, x, z, NULL) == is_wet[z + 64][x + 64], "seed %d at %d, %d", (int)number,
                        x, z);
                const bool is_dug = plain(x, z) >= LEVEL && karst_height_at(terrain, x, z) < LEVEL;
                *(is_wet[z + 64][x + 64] ? &flooded_count : &dry_count) += is_dug;
            }
        }
        assert_true(flooded_count > 0 && dry_count > 0);
        assert_no_open_side(terrain, 63, 0.9, (int)number);
        karst_terrain_destroy(terrain);
    }
}

static void assert_same_water(const karst_terrain *actual, const karst_terrain *expected) {
    uint64_t seed = 9;
    for (int i = 0; i < 20000; i++) {
        const karst_vec3 point = {random_between(&seed, -64, 0), random_between(&seed, 2, 14),
                                  random_between(&seed, -45, 25)};
        karst_water own, other;
        karst_water_at_point(actual, point, &own);
        karst_water_at_point(expected, point, &other);
        require(own.kind == other.kind && own.level == other.level && own.depth == other.depth &&
                    own.flow.x == other.flow.x,
                "%g against %g at %g, %g, %g", own.level, other.level, point.x, point.y, point.z);
    }
}

TEST(the_flood_is_the_same_played_saved_streamed_and_from_a_sculpt_file) {
    karst_water_desc water = lake_at(-45, LEVEL);
    karst_terrain_desc desc = desc_of(plain, &water);
    karst_path_point points[2];
    karst_brush_desc river = cut(KARST_BRUSH_LOWER, points, (karst_vec2){-15, 20}, (karst_vec2){-15, -50}, 9.5);
    points[1].position.y = 1;
    river.water_depth = 1;
    desc.brushes = &river;
    desc.brush_count = 1;
    karst_terrain *played = terrain_from(&desc);
    memory_store memory = {0};
    const karst_record_store store = store_of(&memory);
    must(karst_save_attach_store(played, &store, &error));
    uint64_t seed = 5;
    for (int i = 0; i < 40; i++) {
        apply_dab(played, random_earthwork(&seed, true));
    }
    must(karst_save_write(played, &error));

    karst_world_desc world_desc = karst_world_desc_default();
    world_desc.terrain = &desc;
    karst_world *world;
    must(karst_world_open(&world_desc, &world, &error));
    must(karst_save_attach_store(karst_world_get_terrain(world), &store, &error));
    must(karst_world_wait_for_area(world, (karst_vec2){-64, -64}, (karst_vec2){64, 64}, &error));
    assert_same_water(karst_world_get_terrain(world), played);
    karst_world_close(world);

    uint8_t *sculpt = encoded(karst_sculpt_encode, played, &desc.sculpt_size);
    desc.sculpt = sculpt;
    karst_terrain *sculpted = terrain_from(&desc);
    assert_same_water(sculpted, played);
    karst_terrain_destroy(sculpted);
    free(sculpt);
    karst_terrain_destroy(played);
    memory_store_release(&memory);
}

TEST(ground_that_is_dug_beside_a_river_has_no_open_side) {
    karst_terrain *terrain = make_plain();
    karst_path_point points[2];
    karst_brush_desc river = cut(KARST_BRUSH_LOWER, points, (karst_vec2){-25, 20}, (karst_vec2){-25, -50}, 10.5);
    points[1].position.y = 1;
    river.water_depth = 1;
    commit_brush(terrain, 1, &river);
    commit_cut(terrain, 2, KARST_BRUSH_LOWER, (karst_vec2){-25, 15}, (karst_vec2){40, 15}, 9);
    apply_dab(terrain, dab_at(KARST_TOOL_LOWER, -20, 15, 5, 4)); // The river has raised its bank across the canal.
    assert_near(water_at(terrain, 40, 15).level, water_at(terrain, -25, 15).level, 0.5);
    uint64_t seed = 6;
    for (int i = 0; i < 30; i++) {
        apply_dab(terrain, random_earthwork(&seed, false));
    }
    assert_no_open_side(terrain, 63, 0.7, 0);
    karst_terrain_destroy(terrain);
}

TEST(a_breach_in_the_banks_of_a_river_that_came_later_has_no_open_side) {
    karst_terrain *terrain = make_plain();
    karst_path_point points[2];
    karst_brush_desc aqueduct = cut(KARST_BRUSH_SET, points, (karst_vec2){0, 20}, (karst_vec2){0, -20}, 16);
    aqueduct.water_depth = 1;
    commit_brush(terrain, 1, &aqueduct);
    apply_dab(terrain, dab_at(KARST_TOOL_LOWER, 5, 0, 5, 2));
    // The breach is below the river, and still above the plain.
    assert_near(water_at(terrain, 0, 0).level, 17, 0);
    assert_near(karst_height_at(terrain, 5, 0), 14.5, 2);
    assert_no_open_side(terrain, 30, 0.7, 0);
    karst_terrain_destroy(terrain);
}

/** Two pits with a thin wall between them, in a plain at 12 m. */
static double twin_pits(double x, double z) {
    return fabs(x - 4) > 0.5 && fabs(x - 4) < 20 && fabs(z) < 20 ? 5 : 12;
}

TEST(lakes_that_touch_give_one_answer_whatever_was_dug_and_filled_nearby) {
    karst_water_desc water = lake_at(-5, LEVEL);
    karst_lake_desc lakes[] = {*water.lakes, *water.lakes};
    lakes[1].at.x = 10;
    lakes[1].level = LEVEL + 0.5;
    water.lakes = lakes;
    water.lake_count = 2;
    const karst_terrain_desc desc = desc_of(twin_pits, &water);
    karst_terrain *terrain = terrain_from(&desc);
    assert_queries_follow_samples(terrain, 30);
    const karst_water before = water_at(terrain, 3.5, 17.5);
    karst_hit hit;
    assert_true(karst_raycast_water(terrain, &(karst_ray){{3.5, 20, 17.5}, {0, -1, 0}, INFINITY}, &hit, NULL));
    assert_near(hit.point.y, before.level, 1e-6);
    commit_cut(terrain, 1, KARST_BRUSH_LOWER, (karst_vec2){-3, 15}, (karst_vec2){-3, 28}, 8);
    assert_near(water_at(terrain, 3.5, 17.5).level, before.level, 0);
    commit_brush(terrain, 1, NULL);
    assert_queries_follow_samples(terrain, 30);
    karst_terrain_destroy(terrain);
}

TEST(queries_keep_up_with_every_edit_of_the_ground_and_the_water) {
    for (karst_surface surface = KARST_SURFACE_TRIANGLES; surface <= KARST_SURFACE_BILINEAR; surface++) {
        const karst_water_desc water = lake_at(-45, LEVEL);
        karst_terrain_desc desc = desc_of(plain, &water);
        desc.surface = surface;
        karst_terrain *terrain = terrain_from(&desc);
        karst_path_point points[2];
        karst_brush_desc river = cut(KARST_BRUSH_LOWER, points, (karst_vec2){-25, 20}, (karst_vec2){-25, -50}, 10.5);
        points[1].position.y = 1;
        river.water_depth = 1;
        uint64_t seed = 7;
        for (int round = 0; round < 6; round++) {
            points[0].position.x += 3;
            commit_brush(terrain, 1, &river);
            for (int i = 0; i < 6; i++) {
                apply_dab(terrain, random_earthwork(&seed, round >= 4));
            }
            assert_true(assert_queries_follow_samples(terrain, 64) > 100);
        }
        karst_terrain_destroy(terrain);
    }
}

static double small_plain(double x, double z) {
    return plain(x - 45, z);
}

static karst_status dig_and_flood(const karst_host *host, void *user) {
    (void)user;
    const karst_water_desc water = lake_at(0, LEVEL);
    karst_terrain_desc desc = desc_of(small_plain, &water);
    desc.host = host;
    karst_terrain *terrain;
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    karst_dab_desc dab = dab_at(KARST_TOOL_LOWER, 8, 8, 3, 4);
    status = status == KARST_OK ? karst_terrain_dab(terrain, &dab, NULL) : status;
    status = status == KARST_OK ? karst_terrain_commit(terrain, NULL) : status;
    karst_terrain_destroy(terrain);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(dig_and_flood, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_canal_floods_to_its_end_and_dries_behind_a_dam),
        cmocka_unit_test(a_hollow_fills_and_a_breach_runs_out_on_the_hillside),
        cmocka_unit_test(a_cave_floods_only_once_it_opens_into_the_lake),
        cmocka_unit_test(what_floods_is_what_a_plain_search_finds_joined),
        cmocka_unit_test(the_flood_is_the_same_played_saved_streamed_and_from_a_sculpt_file),
        cmocka_unit_test(ground_that_is_dug_beside_a_river_has_no_open_side),
        cmocka_unit_test(a_breach_in_the_banks_of_a_river_that_came_later_has_no_open_side),
        cmocka_unit_test(lakes_that_touch_give_one_answer_whatever_was_dug_and_filled_nearby),
        cmocka_unit_test(queries_keep_up_with_every_edit_of_the_ground_and_the_water),
        cmocka_unit_test(running_out_of_memory_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
