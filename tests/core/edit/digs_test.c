// Digging and building by hand, in level ground at height 0.
#include "core/support/hollows.h"
#include "support/watched_host.h"

static karst_dab_desc ball(karst_tool tool, double x, double y, double radius) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = tool;
    dab.position = (karst_vec3){x, y, 0};
    dab.radius = radius;
    return dab;
}

static void stroke(karst_history *history, karst_terrain *terrain, const karst_dab_desc *dabs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        must(karst_history_dab(history, terrain, &dabs[i], &error));
    }
    must(karst_terrain_commit(terrain, &error));
    karst_history_end_stroke(history);
}

static void assert_heights(karst_terrain *terrain, double west, double middle) {
    must(karst_terrain_commit(terrain, &error));
    assert_near(karst_height_at(terrain, -20, 0), west, 0.1);
    assert_near(karst_height_at(terrain, 0, 0), middle, 0.1);
}

TEST(digs_are_undone_saved_and_undone_again_after_a_reload) {
    karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = terrain_from(&desc);
    karst_history *history;
    must(karst_history_create(1 << 20, NULL, &history, &error));
    stroke(history, terrain, (karst_dab_desc[]){ball(KARST_TOOL_DIG, 0, 0, 5), ball(KARST_TOOL_DIG, 0, -5, 5)}, 2);
    stroke(history, terrain, (karst_dab_desc[]){ball(KARST_TOOL_BUILD, -20, 0, 4), ball(KARST_TOOL_RAISE, 20, 0, 4)},
           2);
    assert_heights(terrain, 4, -10);
    must(karst_history_undo(history, terrain, &error));
    assert_heights(terrain, 0, -10);
    assert_near(karst_height_at(terrain, 20, 0), 0, 0);
    must(karst_history_redo(history, terrain, &error));
    assert_heights(terrain, 4, -10);

    // Decoding replaces the digs. The reloaded terrain has a boulder under them.
    static uint8_t file[1 << 16];
    const size_t size = karst_sculpt_encode(terrain, file, sizeof file);
    assert_true(size <= sizeof file);
    const karst_dab_desc unsaved = ball(KARST_TOOL_DIG, 0, -10, 5);
    must(karst_terrain_dab(terrain, &unsaved, &error));
    must(karst_sculpt_decode(terrain, file, size, &error));
    assert_heights(terrain, 4, -10);
    assert_int_equal(karst_sculpt_encode(terrain, NULL, 0), size);
    karst_terrain_destroy(terrain);
    const karst_brush_desc boulder = ball_at(KARST_BRUSH_FILL, 0, 0, 0, 3);
    desc.brushes = &boulder;
    desc.brush_count = 1;
    desc.sculpt = file;
    desc.sculpt_size = size;
    terrain = terrain_from(&desc);
    assert_heights(terrain, 4, -10);
    must(karst_history_undo(history, terrain, &error));
    assert_heights(terrain, 0, -10);
    must(karst_history_undo(history, terrain, &error));
    assert_heights(terrain, 0, 3);
    karst_history_destroy(history);
    karst_terrain_destroy(terrain);
}

/** A pit 4 m deep at x = 0, a tunnel with a 3 m roof under its edge, and a mound 3 m high at x = -6. */
static karst_terrain *dug_plain(void) {
    const karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = terrain_from(&desc);
    apply_dab(terrain, ball(KARST_TOOL_DIG, 0, -1, 3));
    apply_dab(terrain, ball(KARST_TOOL_DIG, 8, -5, 2));
    apply_dab(terrain, ball(KARST_TOOL_BUILD, -8, 1, 2));
    return terrain;
}

/** How far an upward ray from the middle of the tunnel goes before it meets a roof from below; 0 without one. */
static double tunnel_headroom(const karst_terrain *terrain) {
    karst_mesh *mesh;
    must(karst_cave_mesh(terrain, NULL, &mesh, &error));
    const mesh_hit hit = cast_at_mesh(mesh, (karst_vec3){8.01, -5, 0.02}, (karst_vec3){0, 1, 0});
    karst_mesh_destroy(mesh);
    return hit.from_front && hit.t < INFINITY ? hit.t : 0;
}

static void assert_level(const karst_terrain *terrain, double height) {
    for (int x = -11; x <= 11; x++) {
        assert_near(karst_height_at(terrain, x, 0.3), height, 1e-3);
    }
}

TEST(later_edits_win_and_spare_a_tunnel_with_a_roof) {
    karst_terrain *terrain = dug_plain();
    assert_near(karst_height_at(terrain, 0, 0), -4, 0.1);
    assert_near(karst_height_at(terrain, -8, 0), 3, 0.1);
    karst_dab_desc dab = ball(KARST_TOOL_RAISE, 0, 0, 1.5);
    dab.softness = 0;
    apply_dab(terrain, dab);
    assert_near(karst_height_at(terrain, 0, 0), -3, 0.15);
    dab = ball(KARST_TOOL_FLATTEN, 0, 0.25, 20);
    dab.softness = 0;
    apply_dab(terrain, dab);
    assert_level(terrain, 0.25);
    assert_near(tunnel_headroom(terrain), 2, 0.15);
    karst_terrain_destroy(terrain);

    terrain = dug_plain();
    karst_brush_desc pad = brush_at(KARST_BRUSH_SET, 0, 1, 0);
    pad.inner_radius = 16;
    apply_brush(terrain, pad);
    assert_level(terrain, 1);
    assert_near(tunnel_headroom(terrain), 2, 0.15);
    apply_brush(terrain, ball_at(KARST_BRUSH_FILL, 8, -5, 0, 4));
    assert_near(tunnel_headroom(terrain), 0, 0);
    karst_terrain_destroy(terrain);
}

TEST(erasing_brings_back_the_ground_and_its_hash) {
    const karst_terrain_desc desc = plain_desc();
    karst_terrain *fresh = terrain_from(&desc);
    karst_terrain *terrain = dug_plain();
    const karst_region all = {0, 0, 64, 64};
    assert_int_not_equal(karst_terrain_hash_region(terrain, all), karst_terrain_hash_region(fresh, all));
    karst_dab_desc eraser = ball(KARST_TOOL_ERASE, 0, 0, 25);
    eraser.softness = 0;
    apply_dab(terrain, eraser);
    assert_int_equal(karst_terrain_get_info(terrain)->cave_triangle_count, 0);
    assert_int_equal(karst_terrain_hash_region(terrain, all), karst_terrain_hash_region(fresh, all));
    assert_int_equal(karst_terrain_hash(terrain), karst_terrain_hash(fresh));
    karst_terrain_destroy(terrain);
    karst_terrain_destroy(fresh);
}

TEST(digs_take_no_ids_and_one_that_is_too_large_blocks_nothing) {
    karst_terrain *terrain = dug_plain();
    const karst_dab_desc dabs[] = {ball(KARST_TOOL_DIG, 0, 0, 1e6), ball(KARST_TOOL_DIG, 20, 0, 2)};
    assert_int_equal(karst_terrain_dab(terrain, &dabs[0], NULL), KARST_OVER_LIMIT);
    apply_dab(terrain, dabs[1]);
    assert_near(karst_height_at(terrain, 20, 0), -2, 0.1);
    assert_int_equal(karst_terrain_next_brush(terrain, 0), 0);
    assert_int_equal(apply_brush(terrain, brush_at(KARST_BRUSH_RAISE, 0, 1, 25)), 1);
    karst_terrain_destroy(terrain);
}

static karst_status dig_and_undo(const karst_host *host, void *user) {
    (void)user;
    karst_terrain_desc desc = plain_desc();
    desc.host = host;
    karst_terrain *terrain = NULL;
    karst_history *history = NULL;
    const karst_dab_desc dab = ball(KARST_TOOL_DIG, 8, -8, 2);
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    status = status == KARST_OK ? karst_history_create(1 << 20, host, &history, NULL) : status;
    status = status == KARST_OK ? karst_history_dab(history, terrain, &dab, NULL) : status;
    status = status == KARST_OK ? karst_terrain_commit(terrain, NULL) : status;
    status = status == KARST_OK ? karst_history_undo(history, terrain, NULL) : status;
    karst_history_destroy(history);
    karst_terrain_destroy(terrain);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(dig_and_undo, NULL);
}

TEST(an_edit_that_never_fits_in_memory_blocks_nothing) {
    watched_host watched;
    watch_host(&watched);
    karst_terrain_desc desc = plain_desc();
    desc.host = &watched.host;
    karst_terrain *terrain = terrain_from(&desc);
    const karst_dab_desc vast = ball(KARST_TOOL_DIG, 0, 0, 250), small = ball(KARST_TOOL_DIG, 20, 0, 3);
    must(karst_terrain_dab(terrain, &vast, &error));
    must(karst_terrain_dab(terrain, &small, &error));
    const size_t queued = karst_terrain_encode_edits(terrain, NULL, 0);
    // While nothing fits, nothing is to blame.
    watched.largest = 1;
    for (int i = 0; i < 3; i++) {
        assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OUT_OF_MEMORY);
    }
    assert_int_equal(karst_terrain_encode_edits(terrain, NULL, 0), queued);
    watched.largest = 512 << 10;
    karst_error error;
    assert_int_equal(karst_terrain_commit(terrain, &error), KARST_OUT_OF_MEMORY);
    assert_contains(error.message, "dropped");
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    assert_near(karst_height_at(terrain, 20, 0), -3, 0.125);
    assert_near(karst_height_at(terrain, 0, 0), 0, 0);
    karst_terrain_destroy(terrain);
}

/** As a packet of version 1 brings it. */
static karst_terrain *plain_with_old_digs(void) {
    const karst_terrain_desc desc = plain_desc();
    karst_terrain *terrain = terrain_from(&desc);
    for (int x = -20; x <= 20; x += 20) {
        karst_brush_desc dig = ball_at(KARST_BRUSH_CARVE, x, 0, 0, 4);
        dig.blend = 1;
        dig.priority = INT32_MAX;
        apply_brush(terrain, dig);
    }
    return terrain;
}

TEST(the_digs_of_an_old_packet_are_saved_erased_and_undone_like_any_other) {
    karst_terrain *terrain = plain_with_old_digs();
    must(karst_terrain_remove_brush(terrain, 3, &error)); // As a later packet undoes one.
    assert_heights(terrain, -4, -4);
    karst_terrain_desc desc = plain_desc();
    desc.sculpt = encoded(karst_sculpt_encode, terrain, &desc.sculpt_size);
    karst_terrain *reloaded = terrain_from(&desc);
    assert_heights(reloaded, -4, -4);
    assert_near(karst_height_at(reloaded, 20, 0), 0, 0);

    karst_history *history;
    must(karst_history_create(1 << 20, NULL, &history, &error));
    karst_dab_desc eraser = ball(KARST_TOOL_ERASE, 0, 0, 9);
    eraser.softness = 0;
    stroke(history, terrain, &eraser, 1);
    assert_heights(terrain, -4, 0);
    must(karst_history_undo(history, terrain, &error));
    assert_heights(terrain, -4, -4);
    assert_int_equal(karst_terrain_hash(terrain), karst_terrain_hash(reloaded));

    karst_terrain *replaced = plain_with_old_digs();
    must(karst_sculpt_decode(replaced, desc.sculpt, desc.sculpt_size, &error));
    assert_heights(replaced, -4, -4);
    assert_int_equal(karst_terrain_hash(replaced), karst_terrain_hash(reloaded));
    free((void *)desc.sculpt);
    karst_history_destroy(history);
    karst_terrain_destroy(terrain);
    karst_terrain_destroy(reloaded);
    karst_terrain_destroy(replaced);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_digs_of_an_old_packet_are_saved_erased_and_undone_like_any_other),
        cmocka_unit_test(digs_are_undone_saved_and_undone_again_after_a_reload),
        cmocka_unit_test(later_edits_win_and_spare_a_tunnel_with_a_roof),
        cmocka_unit_test(erasing_brings_back_the_ground_and_its_hash),
        cmocka_unit_test(digs_take_no_ids_and_one_that_is_too_large_blocks_nothing),
        cmocka_unit_test(an_edit_that_never_fits_in_memory_blocks_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
