#include "core/support/ground.h"

/** Level ground at 0, in 8 x 8 chunks of 64 m, with levels from 96, 192 and 384 m. */
typedef struct chunk_scene {
    karst_terrain *terrain;
    karst_chunk_view *view;
    const karst_chunk_list *list;
} chunk_scene;

static chunk_scene make_scene(void) {
    chunk_scene made;
    const karst_terrain_desc desc = karst_terrain_desc_default();
    assert_ok(karst_terrain_create(&desc, &made.terrain, NULL), NULL);
    assert_ok(karst_chunk_view_create(made.terrain, &made.view, NULL), NULL);
    made.list = karst_chunk_view_get_list(made.view);
    return made;
}

static void release_scene(chunk_scene *made) {
    karst_chunk_view_destroy(made->view);
    karst_terrain_destroy(made->terrain);
}

static uint32_t level_from(chunk_scene *made, karst_vec3 eye, double bias) {
    karst_chunk_camera camera = karst_chunk_camera_default();
    camera.eye = eye;
    camera.lod_bias = bias;
    assert_ok(karst_chunk_view_update(made->view, &camera, NULL), NULL);
    return karst_chunk_view_level(made->view, 4, 4);
}

TEST(levels_change_late_in_both_directions) {
    chunk_scene made = make_scene();
    const double steps[][3] = {{105, 1, 0}, {106, 1, 1}, {87, 1, 1}, {86, 1, 0},
                               {500, 1, 3}, {500, 4, 1}, {0, -1, 0}, {212, 0, 2}};
    for (size_t i = 0; i < COUNT(steps); i++) {
        assert_int_equal(level_from(&made, (karst_vec3){10, steps[i][0], 10}, steps[i][1]), (uint32_t)steps[i][2]);
    }
    assert_true(made.list->chunk_count == 64 && made.list->visible_chunks == 64 && made.list->draw_calls == 64);
    assert_int_equal(made.list->visible[4 * 8 + 4].level, 2);
    assert_int_equal(karst_chunk_view_level(made.view, 8, 0), 0);
    release_scene(&made);
}

TEST(distances_follow_edits_and_the_transform) {
    chunk_scene made = make_scene();
    assert_int_equal(level_from(&made, (karst_vec3){10, 300, 10}, 1), 2);
    assert_ok(karst_terrain_set_heights(made.terrain, (karst_region){280, 280, 1, 1}, &(float){100}, NULL), NULL);
    assert_ok(karst_terrain_commit(made.terrain, NULL), NULL);
    assert_ok(karst_terrain_set_transform(made.terrain, &(karst_transform){{1000, 0, 0}, {1, 2.5, 1}, 180}, NULL),
              NULL);
    assert_int_equal(level_from(&made, (karst_vec3){990, 300, -10}, 1), 0);
    release_scene(&made);
}

/** A camera at (0, 10, 0) that looks north with a 90 degree view, from 1 m to `far`. */
static uint32_t count_visible(chunk_scene *made, double far, uint32_t conventions) {
    const float forward = conventions & KARST_RIGHT_HANDED ? -1 : 1;
    const float nearest = conventions & KARST_CLIP_MINUS_ONE_TO_ONE ? -1 : 0;
    const float scale = (float)((1 - nearest / far) / (1 - 1 / far));
    const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scale * forward, forward, 0, -10, nearest - scale, 0};
    karst_chunk_camera camera = karst_chunk_camera_default();
    camera.eye.y = 10;
    camera.view_projection = matrix;
    camera.conventions = conventions;
    assert_ok(karst_chunk_view_update(made->view, &camera, NULL), NULL);
    assert_int_equal(made->list->draw_calls, made->list->visible_chunks);
    return made->list->visible_chunks;
}

TEST(the_frustum_culls_under_every_convention) {
    chunk_scene made = make_scene();
    assert_ok(karst_terrain_set_transform(made.terrain, &(karst_transform){{0, 0, -2}, {1, 1, 1}, 0}, NULL), NULL);
    const uint32_t conventions[] = {0, KARST_RIGHT_HANDED, KARST_RIGHT_HANDED | KARST_CLIP_MINUS_ONE_TO_ONE};
    for (size_t i = 0; i < COUNT(conventions); i++) {
        assert_int_equal(count_visible(&made, 150, conventions[i]), 2 + 4 + 6);
        assert_true(made.list->visible[0].x == 3 && made.list->visible[0].z == 4);
        assert_int_equal(count_visible(&made, INFINITY, conventions[i]), 2 + 4 + 6 + 8);
    }
    assert_int_equal(count_visible(&made, NAN, 0), 64);

    assert_ok(karst_terrain_set_transform(made.terrain, &(karst_transform){{0, 0, -2}, {1, 1, 1}, 90}, NULL), NULL);
    assert_int_equal(count_visible(&made, 30, 0), 2);
    assert_true(made.list->visible[0].x == 3 && made.list->visible[1].x == 3);
    release_scene(&made);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(levels_change_late_in_both_directions),
                                       cmocka_unit_test(distances_follow_edits_and_the_transform),
                                       cmocka_unit_test(the_frustum_culls_under_every_convention)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
