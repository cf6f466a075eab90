/** Dabs, undo and redo, and the bytes of the sculpt file. */
#include "core/commit/records.h"
#include "core/support/shaping.h"
#include "support/watched_host.h"

static karst_terrain *plain(void) {
    const karst_terrain_desc desc = plain_desc();
    return terrain_from(&desc);
}

TEST(each_tool_does_its_sum) {
    karst_terrain *terrain = plain();
    apply_dab(terrain, dab_at(KARST_TOOL_RAISE, 0, 0, 8, 32));
    assert_near(karst_height_at(terrain, 2, 0), 27, 0);
    assert_near(karst_height_at(terrain, 0, 8), 0, 0);
    apply_dab(terrain, dab_at(KARST_TOOL_LOWER, 0, 0, 4, 2));
    assert_near(karst_height_at(terrain, 2, 0), 26, 0);
    karst_dab_desc flatten = dab_at(KARST_TOOL_FLATTEN, 0, 0, 4, 0.5);
    flatten.position.y = 10;
    flatten.softness = 0;
    apply_dab(terrain, flatten);
    assert_near(karst_height_at(terrain, 2, 0), 18, 0);

    apply_dab(terrain, dab_at(KARST_TOOL_RAISE, 20, 20, 0.5, 16));
    apply_dab(terrain, dab_at(KARST_TOOL_SMOOTH, 20, 20, 2, 1));
    assert_near(karst_height_at(terrain, 20, 20), 4, 0);
    assert_near(karst_height_at(terrain, 21, 20), 1, 0);

    karst_dab_desc paint = dab_at(KARST_TOOL_PAINT, -20.5, 0.5, 4, 0.5);
    paint.layer = 2;
    apply_dab(terrain, paint);
    apply_dab(terrain, paint);
    assert_near(weight_at(terrain, -20.5, 0.5, 2), 0.75, 0.005);

    karst_terrain *untouched = plain();
    for (int i = 0; i < 30; i++) {
        apply_dab(terrain, dab_at(KARST_TOOL_ERASE, 0, 0, 100, 0.5));
    }
    assert_true(karst_terrain_hash(terrain) == karst_terrain_hash(untouched));
    flatten.strength = 2;
    assert_int_equal(karst_terrain_dab(terrain, &flatten, NULL), KARST_INVALID);
    paint.layer = 3;
    assert_int_equal(karst_terrain_dab(terrain, &paint, NULL), KARST_INVALID);
    karst_terrain_destroy(untouched);
    karst_terrain_destroy(terrain);
}

TEST(a_dab_lands_on_a_hit_and_has_its_size_under_any_transform) {
    karst_history *history;
    must(karst_history_create(1 << 20, NULL, &history, &error));
    for (int undoable = 0; undoable < 2; undoable++) {
        karst_terrain *terrain = plain();
        must(karst_terrain_set_transform(terrain, &(karst_transform){{500, 30, -200}, {2, 4, 2}, 90}, &error));
        karst_hit hit;
        assert_true(karst_raycast(terrain, &(karst_ray){{520, 100, -190}, {0, -1, 0}, INFINITY}, &hit));
        karst_dab_desc dab = dab_at(KARST_TOOL_RAISE, 0, 0, 7, 3);
        dab.position = hit.point;
        dab.softness = 0;
        must(undoable ? karst_history_dab(history, terrain, &dab, &error) : karst_terrain_dab(terrain, &dab, &error));
        must(karst_terrain_commit(terrain, &error));
        assert_near(karst_height_at(terrain, 520, -190), 33, 1e-6);
        assert_near(karst_height_at(terrain, 526, -190), 33, 1e-6);
        assert_near(karst_height_at(terrain, 528, -190), 30, 1e-6);
        karst_terrain_destroy(terrain);
    }
    karst_history_destroy(history);
}

TEST(direct_edits_survive_a_change_of_brushes) {
    karst_terrain *terrain = plain();
    karst_brush_desc brush = brush_at(KARST_BRUSH_SET, 0, 1000, 0);
    brush.inner_radius = 9;
    brush.paint = (karst_brush_paint){1, 1, -1};
    karst_brush_desc hole = brush_at(KARST_BRUSH_HOLE, 0, 0, 0);
    hole.inner_radius = 5;
    const karst_region centre = {32, 32, 1, 1};
    must(karst_terrain_add_brush(terrain, &brush, NULL, &error));
    must(karst_terrain_set_heights(terrain, centre, (const float[]){0.1F}, &error));
    must(karst_terrain_set_weights(terrain, 2, centre, (const uint8_t[]){51}, &error));
    must(karst_terrain_set_holes(terrain, centre, (const uint8_t[]){0}, &error));
    must(karst_terrain_add_brush(terrain, &hole, NULL, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_near(karst_height_at(terrain, 0, 0), 0.1F, 0);
    assert_false(karst_hole_at(terrain, 0.5, 0.5));
    assert_true(karst_hole_at(terrain, 1.5, 0.5));

    must(karst_terrain_remove_brush(terrain, 1, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_near(karst_height_at(terrain, 0, 0), -999.9, 1e-4);
    assert_near(weight_at(terrain, 0.5, 0.5, 1), 0.8, 1e-6);
    assert_near(weight_at(terrain, 1.5, 0.5, 1), 0, 0);
    must(karst_terrain_set_brush(terrain, 1, &brush, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_near(karst_height_at(terrain, 0, 0), 0.1F, 0);
    karst_terrain_destroy(terrain);
}

TEST(thin_paint_lets_the_rules_show_through) {
    karst_rule_desc high = karst_rule_desc_default();
    high.layer = 1;
    high.height.low = 5;
    karst_terrain_desc desc = plain_desc();
    desc.rules = &high;
    desc.rule_count = 1;
    karst_terrain *terrain = terrain_from(&desc);
    karst_dab_desc paint = dab_at(KARST_TOOL_PAINT, 0.5, 0.5, 4, 0.2);
    paint.layer = 2;
    apply_dab(terrain, paint);
    apply_dab(terrain, dab_at(KARST_TOOL_RAISE, 0, 0, 20, 20));
    assert_near(weight_at(terrain, 0.5, 0.5, 1), 0.8, 0.004);
    assert_near(weight_at(terrain, 0.5, 0.5, 2), 0.2, 0.004);
    karst_terrain_destroy(terrain);
}

static void make_stroke(uint64_t *seed, karst_history *history, karst_terrain *terrain) {
    for (int i = 0; i < 4; i++) {
        const karst_dab_desc dab = random_dab(seed, karst_terrain_get_info(terrain)->layer_count);
        must(karst_history_dab(history, terrain, &dab, &error));
        if (i % 2 == 1) {
            must(karst_terrain_commit(terrain, &error));
        }
    }
    karst_history_end_stroke(history);
}

TEST(undo_and_redo_return_to_the_very_same_state) {
    for (int kind = 0; kind < HILL_KINDS; kind++) {
        uint64_t seed = 40 + (uint64_t)kind;
        const karst_terrain_desc desc = hills_desc(kind);
        karst_terrain *terrain = terrain_from(&desc);
        karst_history *history;
        must(karst_history_create(SIZE_MAX, NULL, &history, &error));
        uint64_t states[61] = {karst_terrain_hash(terrain)};
        size_t at = 0, newest = 0;
        for (int step = 0; step < 60; step++) {
            const int32_t choice = random_int(&seed, 0, 5);
            if (choice < 2) {
                make_stroke(&seed, history, terrain);
                states[newest = ++at] = karst_terrain_hash(terrain);
            } else {
                must((choice < 4 ? karst_history_undo : karst_history_redo)(history, terrain, &error));
                must(karst_terrain_commit(terrain, &error));
                at = choice < 4 ? at - (at > 0) : at + (at < newest);
            }
            assert_true(karst_terrain_hash(terrain) == states[at]);
            assert_int_equal(karst_history_undo_count(history), at);
            assert_int_equal(karst_history_redo_count(history), newest - at);
        }
        karst_history_destroy(history);
        karst_terrain_destroy(terrain);
    }
}

TEST(history_keeps_its_budget_and_knows_its_terrain) {
    karst_terrain *terrain = plain();
    karst_history *history;
    must(karst_history_create(20000, NULL, &history, &error));
    const karst_dab_desc dab = dab_at(KARST_TOOL_RAISE, -16, -16, 4, 1); // One block, of 8 kB.
    for (int i = 0; i < 5; i++) {
        must(karst_history_dab(history, terrain, &dab, &error));
        karst_history_end_stroke(history);
        assert_int_equal(karst_history_undo(history, terrain, NULL), KARST_INVALID);
        must(karst_terrain_commit(terrain, &error));
    }
    assert_int_equal(karst_history_undo_count(history), 2);
    must(karst_history_undo(history, terrain, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_near(karst_height_at(terrain, -16, -16), 4, 0);

    const karst_terrain_desc desc = hills_desc(2);
    karst_terrain *other = terrain_from(&desc);
    must(karst_history_undo(history, other, &error));
    assert_int_equal(karst_history_undo_count(history) + karst_history_redo_count(history), 0);
    karst_terrain_destroy(other);
    karst_terrain_destroy(terrain);
    karst_history_destroy(history);
}

/** A hill 8 m high at (10, -6), gravel at (-10, 10), rock at (-20, -20), and a hole from (0, 0) to (4, 4). */
static uint8_t *sculpted_plain(size_t *size) {
    karst_terrain *terrain = plain();
    apply_dab(terrain, dab_at(KARST_TOOL_RAISE, 10, -6, 12, 8));
    karst_dab_desc paint = dab_at(KARST_TOOL_PAINT, -10, 10, 6, 1);
    paint.softness = 0.3;
    paint.layer = 2;
    apply_dab(terrain, paint);
    paint.position = (karst_vec3){-20, 0, -20};
    paint.layer = 1;
    apply_dab(terrain, paint);
    must(karst_terrain_set_holes(terrain, (karst_region){32, 32, 4, 4}, (const uint8_t *)"all of them open", &error));
    must(karst_terrain_commit(terrain, &error));
    uint8_t *bytes = encoded(karst_sculpt_encode, terrain, size);
    assert_true(karst_sculpt_fits(terrain, bytes, *size));
    karst_terrain_destroy(terrain);
    return bytes;
}

static karst_terrain_desc changed_desc(const uint8_t *sculpt, size_t size, const karst_host *host) {
    static const char *const names[] = {"gravel", "sand", "a", "b", "c", "d", "e", "f", "g", "grass"};
    karst_terrain_desc desc = plain_desc();
    desc.samples_x = 201;
    desc.samples_z = 25;
    desc.width = 100;
    desc.depth = 48;
    desc.layer_names = names;
    desc.layer_count = COUNT(names);
    desc.fallback_layer = 1;
    desc.sculpt = sculpt;
    desc.sculpt_size = size;
    desc.host = host;
    return desc;
}

TEST(sculpting_keeps_its_place_when_the_terrain_changes) {
    size_t size;
    uint8_t *bytes = sculpted_plain(&size);
    watched_host watched;
    watch_host(&watched);
    const karst_terrain_desc desc = changed_desc(bytes, size, &watched.host);
    karst_terrain *terrain = terrain_from(&desc);
    assert_near(karst_height_at(terrain, 10, -6), 8, 1e-6);
    assert_near(karst_height_at(terrain, 15.5, -6), 4.499, 0.01);
    assert_near(weight_at(terrain, -10, 10, 0), 1, 0);
    assert_near(weight_at(terrain, -20, -20, 1), 1, 0);
    assert_int_equal(karst_terrain_get_info(terrain)->hole_count, 8 * 2);
    assert_true(karst_hole_at(terrain, 3.9, 0.1));
    assert_int_equal(watched.warning_count, 2);
    assert_contains(watched.warnings[0].message, "65 x 65 samples over 64 x 64 m");
    assert_contains(watched.warnings[1].message, "\"rock\"");
    assert_false(karst_sculpt_fits(terrain, bytes, size));
    karst_terrain_destroy(terrain);
    free(bytes);
}

TEST(a_damaged_file_changes_nothing) {
    size_t size;
    uint8_t *bytes = sculpted_plain(&size);
    karst_terrain *terrain = plain();
    must(karst_sculpt_decode(terrain, bytes, size, &error));
    must(karst_terrain_commit(terrain, &error));
    const uint64_t before = karst_terrain_hash(terrain);
    karst_error error;
    for (size_t cut = 0; cut < size; cut += 1 + cut / 4) {
        assert_int_equal(karst_sculpt_decode(terrain, bytes, cut, &error), KARST_INVALID);
        assert_string_equal(error.code, "KST-0704");
    }
    bytes[8] = 3;
    assert_int_equal(karst_sculpt_decode(terrain, bytes, size, &error), KARST_INVALID);
    assert_contains(error.message, "has version 3");
    bytes[8] = 2;
    assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
    assert_true(karst_terrain_hash(terrain) == before);

    uint64_t seed = 2;
    int refusals = 0;
    for (int i = 0; i < 500; i++) {
        uint8_t *damaged = damaged_copy(&seed, bytes, size);
        refusals += karst_sculpt_decode(terrain, damaged, size, NULL) != KARST_OK;
        assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
        assert_true(karst_terrain_get_info(terrain)->heights.high <= KARST_MAX_METRES);
        free(damaged);
    }
    assert_in_range(refusals, 50, 490);
    karst_terrain_destroy(terrain);
    free(bytes);
}

static karst_status shape_and_sculpt(const karst_host *host, void *user) {
    const karst_terrain_desc *given = user;
    karst_terrain_desc desc = *given;
    desc.host = host;
    karst_terrain *terrain = NULL;
    karst_history *history = NULL;
    const karst_dab_desc dab = dab_at(KARST_TOOL_SMOOTH, 0, 0, 5, 1);
    static uint8_t packet[1 << 16];
    karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    status = status ? status : karst_history_create(0, host, &history, NULL);
    status = status ? status : karst_history_dab(history, terrain, &dab, NULL);
    status = status ? status : karst_terrain_commit(terrain, NULL);
    status = status ? status : karst_history_undo(history, terrain, NULL);
    const size_t size = status ? 0 : karst_terrain_encode_state(terrain, packet, sizeof packet);
    status = status || size > 0 ? status : KARST_OUT_OF_MEMORY;
    status = status ? status : karst_terrain_decode_edits(terrain, packet, size, NULL);
    status = status ? status : karst_terrain_commit(terrain, NULL);
    karst_history_destroy(history);
    karst_terrain_destroy(terrain);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    static const char *const tags[] = {"here"};
    const karst_image image = {1, 1, 1, KARST_PIXEL_U8, "x"};
    const karst_path_point points[] = {{{-9, 0, 0}}, {{0, 0, 5}}, {{9, 0, 0}}};
    karst_brush_desc brushes[] = {brush_at(KARST_BRUSH_SMOOTH, 0, 0, 0), brush_at(KARST_BRUSH_STAMP, 0, 0, 0)};
    brushes[0].points = points;
    brushes[0].point_count = 3;
    brushes[0].follow.enabled = true;
    brushes[1].stamp.image = &image;
    brushes[1].inner_radius = brushes[1].paint.strength = 1;
    size_t size;
    uint8_t *bytes = sculpted_plain(&size);
    karst_terrain_desc desc = changed_desc(bytes, size, NULL);
    desc.brushes = brushes;
    desc.brush_count = 2;
    desc.tags = brushes[1].tags = tags;
    desc.tag_count = brushes[1].tag_count = 1;
    refuse_each_allocation(shape_and_sculpt, &desc);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tool_does_its_sum),
        cmocka_unit_test(a_dab_lands_on_a_hit_and_has_its_size_under_any_transform),
        cmocka_unit_test(direct_edits_survive_a_change_of_brushes),
        cmocka_unit_test(thin_paint_lets_the_rules_show_through),
        cmocka_unit_test(undo_and_redo_return_to_the_very_same_state),
        cmocka_unit_test(history_keeps_its_budget_and_knows_its_terrain),
        cmocka_unit_test(sculpting_keeps_its_place_when_the_terrain_changes),
        cmocka_unit_test(a_damaged_file_changes_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
