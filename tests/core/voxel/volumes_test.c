// Free-standing volumes over level ground at height 0.
#include "core/base/vec3.h"
#include "core/support/hollows.h"
#include "support/watched_host.h"

enum { GRASS, ROCK, GRAVEL };

static const char *const ISLAND[] = {"island"};

static karst_volume_desc cube_at(double x, double y, double z, double fill_height) {
    karst_volume_desc volume = karst_volume_desc_default();
    volume.position = (karst_vec3){x, y, z};
    volume.size = (karst_vec3){10, 10, 10};
    volume.resolution = 20;
    volume.fill_height = fill_height;
    volume.layer = ROCK;
    volume.tags = ISLAND;
    volume.tag_count = 1;
    return volume;
}

static karst_terrain *with_volumes(const karst_volume_desc *volumes, size_t count) {
    karst_terrain_desc desc = plain_desc();
    desc.volumes = volumes;
    desc.volume_count = (uint32_t)count;
    return terrain_from(&desc);
}

static karst_brush_desc tagged(karst_brush_desc brush) {
    brush.tags = ISLAND;
    brush.tag_count = 1;
    return brush;
}

static karst_mesh *closed_mesh(const karst_terrain *terrain) {
    karst_mesh *mesh;
    must(karst_cave_mesh(terrain, NULL, &mesh, &error));
    assert_int_equal(find_open_edges(mesh, NULL, NULL), 0);
    return mesh;
}

static double cubic_metres(const karst_terrain *terrain) {
    karst_mesh *mesh = closed_mesh(terrain);
    double sum = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        sum -= vec3_dot(mesh_corner(mesh, i, 0), vec3_cross(mesh_corner(mesh, i, 1), mesh_corner(mesh, i, 2))) / 6;
    }
    karst_mesh_destroy(mesh);
    return sum;
}

TEST(a_filled_volume_is_a_closed_slab_in_every_query) {
    const karst_volume_desc volume = cube_at(3, 20, -2, 4);
    karst_terrain *terrain = with_volumes(&volume, 1);
    assert_near(cubic_metres(terrain), 400, 5);
    assert_near(karst_height_at(terrain, 3, -2), 19, 1e-3);
    assert_near(karst_height_at(terrain, 9, -2), 0, 0);
    assert_int_equal(karst_layer_at(terrain, 3, -2), ROCK);
    assert_near(karst_floor_at(terrain, (karst_vec3){3, 14, -2}), 0, 0);
    assert_near(karst_floor_at(terrain, (karst_vec3){3, 16, -2}), 19, 1e-3);
    assert_true(karst_solid_at(terrain, (karst_vec3){3, 16, -2}) && !karst_solid_at(terrain, (karst_vec3){3, 14, -2}));
    assert_false(karst_line_of_sight(terrain, (karst_vec3){-9, 17, 0}, (karst_vec3){20, 17, 0}));
    assert_true(karst_line_of_sight(terrain, (karst_vec3){-9, 17, 0}, (karst_vec3){-3, 17, 0}));
    assert_near(karst_terrain_bounds(terrain).max.y, 19, 1e-3);
    assert_near(karst_height_range(terrain, (karst_vec2){0, 0}, (karst_vec2){1, 1}).high, 19, 1e-3);
    karst_hit hit;
    assert_true(karst_sweep_sphere(terrain, &(karst_ray){{3, 5, -2}, {0, 1, 0}, 99}, 1, &hit) && !hit.inside);
    assert_near(hit.distance, 9, 1e-3);
    float weights[3];
    karst_surface_weights_at(terrain, hit.point, weights);
    assert_near(weights[ROCK], 1, 1e-6);
    karst_terrain_destroy(terrain);
}

TEST(a_volume_turns_and_may_stand_off_the_terrain) {
    karst_volume_desc volumes[2] = {cube_at(0, 20, 0, 4), cube_at(500, -40, 0, 10)};
    volumes[0].tilt.x = 180;
    volumes[1].rotation = 45;
    karst_terrain *terrain = with_volumes(volumes, 2);
    karst_hit hit;
    assert_true(karst_raycast(terrain, &(karst_ray){{0, 1, 0}, {0, 1, 0}, 99}, &hit));
    assert_near(hit.point.y, 21, 1e-3);
    assert_near(hit.normal.y, -1, 1e-3);
    assert_true(karst_raycast(terrain, &(karst_ray){{600, -40, 2}, {-1, 0, 0}, 999}, &hit));
    assert_near(hit.point.x, 500 + sqrt(50) - 2, 1e-3);
    assert_near(hit.normal.z, sqrt(0.5), 1e-3);
    assert_true(karst_sweep_sphere(terrain, &(karst_ray){{500, -90, 0}, {0, 1, 0}, 999}, 2, &hit));
    assert_near(hit.distance, 43, 1e-3);
    assert_near(cubic_metres(terrain), 1400, 12);
    karst_terrain_destroy(terrain);
}

TEST(tags_say_which_brushes_act_and_removal_undoes_a_dig) {
    const karst_volume_desc volume = cube_at(0, 20, 0, 0);
    karst_terrain *terrain = with_volumes(&volume, 1);
    const karst_brush_id untagged = apply_brush(terrain, ball_at(KARST_BRUSH_FILL, 0, 20, 0, 4));
    assert_near(cubic_metres(terrain), 4 * KARST_PI * 64 / 3, 12);
    must(karst_terrain_remove_brush(terrain, untagged, &error));
    apply_brush(terrain, tagged(ball_at(KARST_BRUSH_FILL, 0, 20, 0, 4)));
    const double whole = cubic_metres(terrain);
    assert_near(whole, 4 * KARST_PI * 64 / 3, 6);
    karst_brush_desc hollow = ball_at(KARST_BRUSH_CARVE, 0, 20, 0, 2);
    hollow.paint = (karst_brush_paint){GRAVEL, 1, 0.5};
    const karst_brush_id dig = apply_brush(terrain, hollow);
    assert_near(karst_floor_at(terrain, hollow.position), 18, 0.06);
    float weights[3];
    karst_surface_weights_at(terrain, (karst_vec3){0, 18, 0}, weights);
    assert_near(weights[GRAVEL], 1, 0.01);
    assert_int_equal(karst_layer_at(terrain, 0, 0), ROCK);
    must(karst_terrain_remove_brush(terrain, dig, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_near(cubic_metres(terrain), whole, 0);
    karst_terrain_destroy(terrain);
}

TEST(equal_volumes_tile_with_no_wall_between_them) {
    karst_volume_desc volumes[] = {cube_at(0, 20, 0, 10), cube_at(-10, 20, 0, 10), cube_at(0, 20, 10, 10),
                                   cube_at(0, 30, 0, 5)};
    volumes[1].layer = GRAVEL;
    karst_terrain *terrain = with_volumes(volumes, COUNT(volumes));
    assert_near(cubic_metres(terrain), 3500, 15);
    karst_mesh *mesh = closed_mesh(terrain);
    assert_near(cast_at_mesh(mesh, (karst_vec3){-12, 20.1, 0.1}, (karst_vec3){1, 0, 0}).t, 17, 1e-3);
    assert_near(cast_at_mesh(mesh, (karst_vec3){0.1, 20, 0.1}, (karst_vec3){0, 1, 0}).t, 10, 1e-3);
    assert_int_equal(karst_layer_at(terrain, -10, 0), GRAVEL);
    assert_int_equal(karst_layer_at(terrain, 0, 10), ROCK);
    karst_mesh_destroy(mesh);
    karst_terrain_destroy(terrain);
}

TEST(crumbs_go_and_smoothing_rounds_edges) {
    karst_volume_desc volume = cube_at(0, 20, 0, 0);
    double corners[2];
    for (uint32_t cleaned = 0; cleaned < 2; cleaned++) {
        volume.crumb_size = 3 * cleaned;
        volume.smoothing = cleaned;
        karst_terrain *terrain = with_volumes(&volume, 1);
        // Two voxels across, on the corner of eight blocks.
        apply_brush(terrain, tagged(ball_at(KARST_BRUSH_FILL, 3, 23, 3, 0.8)));
        karst_brush_desc box = tagged(ball_at(KARST_BRUSH_FILL, -2, 18, -2, 0));
        box.half_size = (karst_vec2){2, 2};
        box.half_height = 2;
        apply_brush(terrain, box);
        assert_int_equal(karst_solid_at(terrain, (karst_vec3){3, 23, 3}), !cleaned);
        karst_hit hit;
        assert_true(karst_raycast(terrain, &(karst_ray){{1, 21, 1}, {-1, -1, -1}, 9}, &hit));
        corners[cleaned] = hit.distance;
        karst_mesh_destroy(closed_mesh(terrain));
        karst_terrain_destroy(terrain);
    }
    assert_true(corners[1] > corners[0] + 0.1);
}

static void check_rays(uint64_t *seed, const karst_terrain *terrain, const karst_mesh *mesh) {
    for (int i = 0; i < 40; i++) {
        const karst_vec3 from = {random_between(seed, -9, 9), random_between(seed, 32, 48),
                                 random_between(seed, -9, 9)};
        const karst_vec3 way = vec3_normalize(
            (karst_vec3){random_between(seed, -1, 1), random_between(seed, -1, 1), random_between(seed, -1, 1)});
        const mesh_hit expected = cast_at_mesh(mesh, from, way);
        const bool inside = expected.t < INFINITY && !expected.from_front;
        karst_hit hit;
        assert_int_equal(karst_raycast(terrain, &(karst_ray){from, way, 12}, &hit), inside || expected.t <= 12);
        assert_int_equal(hit.inside, inside);
        assert_near(hit.distance, hit.hit && !inside ? expected.t : 0, 1e-3);
    }
}

TEST(random_volumes_are_closed_agree_with_brute_force_and_dig_as_they_build) {
    uint64_t seed = 8;
    for (int round = 0; round < 25; round++) {
        karst_volume_desc volume = cube_at(0, 40, 0, random_between(&seed, 1, 9));
        volume.size = (karst_vec3){random_between(&seed, 8, 16), 12, random_between(&seed, 8, 16)};
        volume.resolution = (uint32_t)random_int(&seed, 12, 36);
        volume.rotation = random_between(&seed, 0, 360);
        volume.tilt = (karst_vec2){random_between(&seed, -180, 180), random_between(&seed, -180, 180)};
        volume.crumb_size = (uint32_t)random_int(&seed, 0, KARST_MAX_CRUMB_SIZE);
        volume.smoothing = random_between(&seed, 0, 1);
        karst_terrain *dug = with_volumes(&volume, 1);
        karst_brush_desc brushes[5];
        for (size_t i = 0; i < COUNT(brushes); i++) {
            brushes[i] = tagged(ball_at(i % 2 ? KARST_BRUSH_FILL : KARST_BRUSH_CARVE, random_between(&seed, -6, 6),
                                        random_between(&seed, 34, 46), random_between(&seed, -6, 6),
                                        random_between(&seed, 0.5, 4)));
            brushes[i].noise.strength = random_between(&seed, 0, 3);
            brushes[i].noise.wavelength = 1.5;
            apply_brush(dug, brushes[i]);
        }
        karst_terrain_desc desc = plain_desc();
        desc.volumes = &volume;
        desc.volume_count = 1;
        desc.brushes = brushes;
        desc.brush_count = COUNT(brushes);
        karst_terrain *built = terrain_from(&desc);
        karst_mesh *meshes[2] = {closed_mesh(dug), closed_mesh(built)};
        assert_int_equal(meshes[0]->vertex_count, meshes[1]->vertex_count);
        assert_memory_equal(meshes[0]->positions, meshes[1]->positions, 3 * sizeof(float) * meshes[0]->vertex_count);
        check_rays(&seed, dug, meshes[1]);
        karst_mesh_destroy(meshes[0]);
        karst_mesh_destroy(meshes[1]);
        karst_terrain_destroy(dug);
        karst_terrain_destroy(built);
    }
}

static karst_status build_and_dig(const karst_host *host, void *user) {
    (void)user;
    karst_volume_desc volume = cube_at(0, 20, 0, 5);
    volume.resolution = 8;
    karst_terrain_desc desc = plain_desc();
    desc.host = host;
    desc.volumes = &volume;
    desc.volume_count = 1;
    karst_terrain *terrain;
    const karst_brush_desc dig = tagged(ball_at(KARST_BRUSH_CARVE, 0, 20, 0, 3));
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    status = status == KARST_OK ? karst_terrain_add_brush(terrain, &dig, NULL, NULL) : status;
    status = status == KARST_OK ? karst_terrain_commit(terrain, NULL) : status;
    karst_terrain_destroy(terrain);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(build_and_dig, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filled_volume_is_a_closed_slab_in_every_query),
        cmocka_unit_test(a_volume_turns_and_may_stand_off_the_terrain),
        cmocka_unit_test(tags_say_which_brushes_act_and_removal_undoes_a_dig),
        cmocka_unit_test(equal_volumes_tile_with_no_wall_between_them),
        cmocka_unit_test(crumbs_go_and_smoothing_rounds_edges),
        cmocka_unit_test(random_volumes_are_closed_agree_with_brute_force_and_dig_as_they_build),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
