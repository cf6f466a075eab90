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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digs_are_undone_saved_and_undone_again_after_a_reload),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
