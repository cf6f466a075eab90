// 3D brushes on level ground, where every answer follows from geometry.
#include "core/base/vec3.h"
#include "core/support/hollows.h"
#include "karst/chunks.h"
#include "support/watched_host.h"

enum { GRASS, ROCK, GRAVEL };

static karst_terrain *plain(void) {
    const karst_terrain_desc desc = plain_desc();
    return terrain_from(&desc);
}

static double distance_along(const karst_terrain *terrain, karst_vec3 origin, karst_vec3 direction) {
    karst_hit hit;
    assert_true(karst_raycast(terrain, &(karst_ray){origin, direction, INFINITY}, &hit));
    assert_false(hit.inside);
    return hit.distance;
}

TEST(a_buried_sphere_is_closed_with_its_radius_volume_and_normals) {
    karst_terrain *terrain = plain();
    const karst_vec3 centre = {1, -20, -2};
    apply_brush(terrain, ball_at(KARST_BRUSH_CARVE, centre.x, centre.y, centre.z, 9));
    assert_int_equal(karst_read_cave_mask(terrain, (karst_region){-5, -5, 100, 100}, NULL), 0);
    karst_mesh *mesh;
    must(karst_cave_mesh(terrain, NULL, &mesh, &error));
    assert_int_equal(find_open_edges(mesh, NULL, NULL), 0);
    assert_int_equal(mesh->triangle_count, karst_terrain_get_info(terrain)->cave_triangle_count);
    double volume = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const karst_vec3 corner = mesh_corner(mesh, i, 0);
        volume += vec3_dot(corner, vec3_cross(mesh_corner(mesh, i, 1), mesh_corner(mesh, i, 2))) / 6;
        const karst_vec3 inward = vec3_subtract(centre, corner);
        const float *normal = mesh->normals + 3 * (size_t)mesh->indices[3 * i];
        assert_near(vec3_length(inward), 9, 0.02);
        assert_near(vec3_dot(inward, (karst_vec3){normal[0], normal[1], normal[2]}), 9, 0.03);
    }
    assert_near(volume, 4 * KARST_PI * 9 * 9 * 9 / 3, 30);
    assert_near(karst_height_at(terrain, 1, -2), 0, 0);
    assert_near(karst_floor_at(terrain, centre), -29, 0.02);
    assert_near(karst_floor_at(terrain, (karst_vec3){1, -5, -2}), 0, 0);
    assert_near(karst_terrain_bounds(terrain).min.y, -29, 0.02);
    assert_near(karst_chunk_bounds(terrain, 0, 0).min.y, -29, 0.02);
    assert_true(!karst_solid_at(terrain, centre) && karst_solid_at(terrain, (karst_vec3){1, -30, -2}));
    assert_true(isnan(karst_floor_at(terrain, (karst_vec3){0, NAN, 0})));
    karst_hit hit;
    assert_true(karst_sweep_sphere(terrain, &(karst_ray){centre, {1, 1, 0}, INFINITY}, 2, &hit) && !hit.inside);
    assert_near(hit.distance, 7, 0.06);
    karst_mesh_destroy(mesh);
    karst_terrain_destroy(terrain);
}

TEST(a_prism_has_its_sizes_taper_and_turn) {
    karst_terrain *terrain = plain();
    karst_brush_desc room = ball_at(KARST_BRUSH_CARVE, 0, -20, 0, 0);
    room.half_size = (karst_vec2){12, 8};
    room.half_height = 5;
    room.top_half_width = 4;
    room.rotation = 90;
    apply_brush(terrain, room);
    assert_near(distance_along(terrain, room.position, (karst_vec3){0, 0, 1}), 12, 0.01);
    assert_near(distance_along(terrain, room.position, (karst_vec3){0, 1, 0}), 5, 0.01);
    assert_near(distance_along(terrain, room.position, (karst_vec3){-1, 0, 0}), 6, 0.01);
    assert_near(distance_along(terrain, (karst_vec3){0, -17.5, 0}, (karst_vec3){1, 0, 0}), 5, 0.01);
    room.top_half_width = -1;
    room.tilt.x = 20; // Turned by 90 degrees, its own X points south.
    must(karst_terrain_set_brush(terrain, 1, &room, &error));
    must(karst_terrain_commit(terrain, &error));
    const double lean = 20 * KARST_PI / 180;
    assert_near(karst_floor_at(terrain, (karst_vec3){0, -20, -4}), -20 - 5 / cos(lean) + 4 * tan(lean), 0.01);
    karst_terrain_destroy(terrain);
}

TEST(a_path_can_be_a_shaft_and_widen) {
    karst_terrain *terrain = plain();
    karst_brush_desc shaft = ball_at(KARST_BRUSH_CARVE, 0, 0, 0, 3);
    shaft.points = (karst_path_point[]){{{0, 5, 0}, 0, 0}, {{0, -15, 0}, 0, 0}, {{0, -40, 0}, 14, 0}};
    shaft.point_count = 3;
    apply_brush(terrain, shaft);
    assert_near(karst_height_at(terrain, 0, 0), -47, 0.05);
    assert_false(karst_hole_at(terrain, 0, 0));
    assert_near(distance_along(terrain, (karst_vec3){0, -8, 0}, (karst_vec3){1, 0, 0}), 3, 0.05);
    assert_near(distance_along(terrain, (karst_vec3){0, -40, 0}, (karst_vec3){0, 0, 1}), 7, 0.1);
    const karst_capsule person = {{0, 0.6, 0}, 0.3};
    karst_hit hit;
    assert_true(karst_sweep_capsule(terrain, &(karst_ray){{0, 9, 0}, {0, -1, 0}, 99}, &person, &hit));
    assert_near(hit.distance, 9 + 47 - 0.9, 0.06);
    karst_terrain_destroy(terrain);
}

TEST(fills_stand_on_the_ground_and_blend_into_it) {
    karst_terrain *terrain = plain();
    karst_brush_desc ball = ball_at(KARST_BRUSH_FILL, 0, 0, 0, 6);
    apply_brush(terrain, ball);
    apply_brush(terrain, ball_at(KARST_BRUSH_FILL, 20, 15, 0, 4));
    assert_near(karst_height_at(terrain, 3, 0), sqrt(27), 0.03);
    assert_near(karst_slope_at(terrain, 3, 0), 30, 1);
    assert_near(karst_normal_at(terrain, 3, 0).x, 0.5, 0.02);
    assert_near(karst_height_at(terrain, 7, 0), 0, 1e-6);
    assert_near(karst_height_at(terrain, 20, 0), 19, 0.02);
    assert_near(karst_floor_at(terrain, (karst_vec3){20, 5, 0}), 0, 0);
    ball.blend = 4;
    must(karst_terrain_set_brush(terrain, 1, &ball, &error));
    must(karst_terrain_commit(terrain, &error));
    const double y = karst_height_at(terrain, 7, 0);
    const double to_ball = hypot(7, y) - 6;
    assert_near(fmin(y, to_ball), pow(4 - fabs(y - to_ball), 2) / 16, 0.02);
    karst_terrain_destroy(terrain);
}

TEST(new_surfaces_are_rock_and_paint_stays_at_its_depth) {
    karst_terrain_desc desc = plain_desc();
    karst_rule_desc rules[2] = {karst_rule_desc_default(), karst_rule_desc_default()};
    rules[0].slope.high = 35;
    rules[1].layer = ROCK;
    rules[1].slope.low = 35;
    desc.rules = rules;
    desc.rule_count = 2;
    karst_terrain *terrain = terrain_from(&desc);
    apply_brush(terrain, ball_at(KARST_BRUSH_CARVE, 0, -15, 0, 8));
    karst_brush_desc paint = ball_at(KARST_BRUSH_PAINT3D, 0, -23, 0, 3);
    paint.paint = (karst_brush_paint){GRAVEL, 0.6, 1};
    apply_brush(terrain, paint);
    float weights[3];
    karst_surface_weights_at(terrain, (karst_vec3){0, -23, 0}, weights);
    assert_near(weights[GRAVEL], 0.6, 0.01);
    assert_near(weights[ROCK], 0.4, 0.01);
    karst_surface_weights_at(terrain, (karst_vec3){0, -7, 0}, weights);
    assert_near(weights[ROCK], 1, 0.01);
    assert_near(weight_at(terrain, 0, 0, GRASS), 1, 0);
    must(karst_terrain_move_brush(terrain, 2, (karst_vec3){20, 1, 20}, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_near(weight_at(terrain, 20, 20, GRAVEL), 0.6, 0.01);
    assert_int_equal(karst_layer_at(terrain, 20, 20), GRAVEL);
    assert_near(weight_at(terrain, 26, 20, GRASS), 1, 0);
    karst_terrain_destroy(terrain);
}

TEST(chunks_colliders_and_navigation_meshes_make_way) {
    karst_terrain *terrain = plain();
    apply_brush(terrain, ball_at(KARST_BRUSH_CARVE, 0, -5, 0, 8));
    uint8_t mask[64 * 64];
    assert_true(karst_read_cave_mask(terrain, (karst_region){0, 0, 64, 64}, mask) > 100);
    karst_collider_desc desc = karst_collider_desc_default();
    desc.stride = 4;
    karst_heightfield *field;
    must(karst_collider_heightfield(terrain, &desc, &field, &error));
    assert_int_equal(field->samples_x, 65);
    assert_memory_equal(field->holes, mask, sizeof mask);
    karst_heightfield_destroy(field);
    assert_int_equal(karst_chunk_mesh_size(terrain, (karst_chunk){0, 0, 3}).vertex_count, 65 * 65 + 4 * 65);
    karst_adaptive_desc walkable = karst_adaptive_desc_default();
    walkable.max_slope = 40;
    karst_mesh *mesh;
    must(karst_adaptive_mesh(terrain, &walkable, &mesh, &error));
    assert_near(cast_at_mesh(mesh, (karst_vec3){0.1, 0, 0.2}, (karst_vec3){0, -1, 0}).t, 13, 0.05);
    assert_true(cast_at_mesh(mesh, (karst_vec3){0.1, -5, 0.2}, (karst_vec3){1, 0, 0}).t == INFINITY);
    karst_mesh_destroy(mesh);
    karst_terrain_destroy(terrain);
}

typedef struct block_census {
    uint64_t newer_than, highest;
    int blocks, newer;
} block_census;

static void count_block(void *user, const karst_cave_block *block) {
    block_census *count = user;
    count->blocks++;
    count->newer += block->id > count->newer_than;
    count->highest = block->id > count->highest ? block->id : count->highest;
}

static void keep_change(void *user, const karst_terrain *terrain, const karst_change *change) {
    (void)terrain;
    *(karst_change *)user = *change;
}

TEST(a_dig_remeshes_only_its_blocks_and_removal_gives_everything_back) {
    karst_terrain *terrain = plain();
    const karst_region all = {0, 0, INT32_MAX, INT32_MAX};
    const size_t untouched = karst_terrain_memory(terrain);
    apply_brush(terrain, ball_at(KARST_BRUSH_CARVE, 0, -40, 0, 24));
    block_census before = {0};
    karst_cave_blocks(terrain, all, count_block, &before);
    karst_change change = {0};
    karst_terrain_on_change(terrain, keep_change, &change);
    apply_brush(terrain, ball_at(KARST_BRUSH_CARVE, 24, -40, 8, 2));
    block_census after = {.newer_than = before.highest};
    karst_cave_blocks(terrain, all, count_block, &after);
    assert_true(before.blocks > 30 && after.newer >= 1 && after.newer <= 2);
    // The ball covers cells 54 to 57 and 38 to 41, and is felt three voxels further. Cells read two more.
    assert_in_range(change.caves.x, 49, 54);
    assert_in_range(change.caves.x + change.caves.width, 58, 63);
    assert_in_range(change.caves.z, 33, 38);
    assert_in_range(change.caves.z + change.caves.depth, 42, 47);
    must(karst_terrain_remove_brush(terrain, 1, &error));
    must(karst_terrain_remove_brush(terrain, 2, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_int_equal(karst_terrain_get_info(terrain)->cave_triangle_count, 0);
    assert_in_range(karst_terrain_memory(terrain), untouched, untouched + 64); // The list of brushes stays.
    karst_terrain_destroy(terrain);
}

TEST(a_brush_past_the_limit_names_a_resolution_that_fits) {
    karst_terrain_desc desc = plain_desc();
    desc.samples_x = desc.samples_z = 1025;
    karst_terrain *terrain = terrain_from(&desc);
    karst_brush_desc brush = ball_at(KARST_BRUSH_CARVE, 0, 0, 0, 30);
    karst_error refusal;
    assert_int_equal(karst_terrain_add_brush(terrain, &brush, NULL, &refusal), KARST_OVER_LIMIT);
    assert_string_equal(refusal.code, "KST-1001");
    assert_contains(refusal.message, "[513, 513]");
    brush = ball_at(KARST_BRUSH_FILL, 0, 1e9, 0, 1);
    assert_int_equal(karst_terrain_add_brush(terrain, &brush, NULL, &refusal), KARST_OVER_LIMIT);
    brush = ball_at(KARST_BRUSH_RAISE, 0, 0, 0, 1);
    brush.blend = 1;
    assert_int_equal(karst_terrain_add_brush(terrain, &brush, NULL, &refusal), KARST_INVALID);
    assert_string_equal(refusal.pointer, "/blend");
    karst_terrain_destroy(terrain);
}

static karst_status dig_and_mesh(const karst_host *host, void *user) {
    (void)user;
    const karst_brush_desc brush = ball_at(KARST_BRUSH_CARVE, -8, 0, -8, 2);
    karst_terrain_desc desc = plain_desc();
    desc.host = host;
    desc.brushes = &brush;
    desc.brush_count = 1;
    karst_terrain *terrain = NULL;
    karst_mesh *mesh = NULL;
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    status = status == KARST_OK ? karst_terrain_move_brush(terrain, 1, (karst_vec3){8, 0, 8}, NULL) : status;
    if (status == KARST_OK && (status = karst_terrain_commit(terrain, NULL)) != KARST_OK) {
        assert_near(karst_height_at(terrain, -8, -8), -2, 0.05);
        assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
        assert_near(karst_height_at(terrain, 8, 8), -2, 0.05);
    }
    status = status == KARST_OK ? karst_cave_mesh(terrain, NULL, &mesh, NULL) : status;
    karst_mesh_destroy(mesh);
    karst_terrain_destroy(terrain);
    return status;
}

TEST(running_out_of_memory_keeps_the_old_caves_and_leaks_nothing) {
    refuse_each_allocation(dig_and_mesh, NULL);
}

TEST(lines_of_sight_in_a_batch_are_those_of_single_calls) {
    enum { LINES = 150 };
    uint64_t seed = 19;
    ground land = random_caves(&seed);
    karst_vec3 from[LINES], to[LINES];
    for (int i = 0; i < LINES; i++) {
        from[i] = ground_random_point(&land, &seed, 2, -3, 8);
        to[i] = i % 10 == 0 ? from[i] : ground_random_point(&land, &seed, 2, -3, 8);
    }
    from[1].x = to[2].z = NAN;
    to[3].y = -1e30;
    bool clear[LINES];
    size_t clear_count = karst_line_of_sight_batch(land.terrain, from, to, LINES, clear);
    assert_in_range(clear_count, 4, LINES - 1);
    for (int i = 0; i < LINES; i++) {
        assert_int_equal(clear[i], karst_line_of_sight(land.terrain, from[i], to[i]));
        clear_count -= clear[i];
    }
    assert_int_equal(clear_count, 0);
    ground_release(&land);
}

TEST(a_buried_cave_changes_no_digit_of_a_ray_from_above) {
    karst_terrain *bare = plain(), *hollow = plain();
    apply_brush(hollow, ball_at(KARST_BRUSH_CARVE, 1, -20, -2, 9));
    for (int i = 0; i < 200; i++) {
        const karst_ray ray = {{20 * sin(i), 7 + i % 9, 20 * cos(i)}, {-sin(1.1 * i), -0.45, -cos(1.1 * i)}, 50};
        karst_hit expected, hit;
        if (karst_raycast(bare, &ray, &expected)) {
            assert_true(karst_raycast(hollow, &ray, &hit));
            assert_near(hit.distance, expected.distance, 0);
        }
    }
    karst_terrain_destroy(bare);
    karst_terrain_destroy(hollow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buried_sphere_is_closed_with_its_radius_volume_and_normals),
        cmocka_unit_test(a_prism_has_its_sizes_taper_and_turn),
        cmocka_unit_test(a_path_can_be_a_shaft_and_widen),
        cmocka_unit_test(fills_stand_on_the_ground_and_blend_into_it),
        cmocka_unit_test(new_surfaces_are_rock_and_paint_stays_at_its_depth),
        cmocka_unit_test(chunks_colliders_and_navigation_meshes_make_way),
        cmocka_unit_test(a_dig_remeshes_only_its_blocks_and_removal_gives_everything_back),
        cmocka_unit_test(a_brush_past_the_limit_names_a_resolution_that_fits),
        cmocka_unit_test(lines_of_sight_in_a_batch_are_those_of_single_calls),
        cmocka_unit_test(a_buried_cave_changes_no_digit_of_a_ray_from_above),
        cmocka_unit_test(running_out_of_memory_keeps_the_old_caves_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
