/** Brushes in documents, and the sculpt file beside them. */
#include "files/support/documents.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/** Level at 0, 64 m square, with the brushes on line 2. */
#define WITH_BRUSHES(...)                                                                                              \
    "{\"format\": \"karst.terrain\", \"size\": {\"width\": 64, \"depth\": 64, \"height\": 50}, \"resolution\": 65, "   \
    "\"layers\": [{\"name\": \"grass\"}, {\"name\": \"gravel\"}], \"tags\": [\"summer\"], \"brushes\": [{\"mode\": "   \
    "\"set\", \"halfSize\": [40, 40]},\n" #__VA_ARGS__ "]}"

// clang-format off
TEST(every_key_reaches_its_field) {
    karst_terrain *terrain = load_terrain(WITH_BRUSHES(
        {"mode": "lower", "position": [1, 2, 3], "halfSize": [4, 5], "rotation": 6, "tilt": [7, 8], "innerRadius": 9,
         "outerRadius": 10, "falloff": 2, "sharpness": 0.25, "strength": 0.5, "blur": 11, "priority": -12,
         "noise": {"type": "billow", "strength": -13, "wavelength": 14, "octaves": 3, "edge": 0.75, "warp": 1.5,
                   "seed": 15},
         "paint": {"layer": "gravel", "outerRadius": 1}, "tags": ["winter"]},
        {"mode": "set", "path": [[0, 1], {"position": [2, 3, 4], "width": 5, "bank": -6}, {"position": [7, 8]}],
         "closed": true, "follow": {"maxGrade": 0.1, "smoothing": 20, "offset": -2},
         "paint": {"layer": "grass", "strength": 0.5}}));
    const karst_brush_desc *box = karst_terrain_get_brush(terrain, 2), *path = karst_terrain_get_brush(terrain, 3);
    const double found[] = {
        box->mode, box->position.y, box->half_size.z, box->rotation, box->tilt.z, box->inner_radius, box->outer_radius,
        box->falloff, box->sharpness, box->strength, box->blur, box->priority,
        box->noise.type, box->noise.strength, box->noise.wavelength, box->noise.octaves, box->noise.edge,
        box->noise.warp, box->noise.seed, box->paint.layer, box->paint.strength, box->paint.outer_radius,
        path->point_count, path->points[0].position.z, path->points[1].position.y, path->points[1].width,
        path->points[1].bank, path->points[2].position.z, path->closed, path->follow.enabled, path->follow.max_grade,
        path->follow.smoothing, path->follow.offset, path->paint.strength};
    const double expected[COUNT(found)] = {
        KARST_BRUSH_LOWER, 2, 5, 6, 8, 9, 10, 2, 0.25, 0.5, 11, -12,
        KARST_PATTERN_BILLOW, -13, 14, 3, 0.75, 1.5, 15, 1, 1, 1,
        3, 1, 3, 5, -6, 8, true, true, 0.1, 20, -2, 0.5};
    for (size_t i = 0; i < COUNT(found); i++) {
        require(found[i] == expected[i], "value %zu is %g, not %g", i, found[i], expected[i]);
    }
    assert_string_equal(box->tags[0], "winter");
    assert_int_equal(document_host.warning_count, 0);
    karst_terrain_destroy(terrain);
}

TEST(bad_brushes_are_refused_at_their_line_and_pointer) {
    assert_refused(WITH_BRUSHES({"mode": "rase"}), ":2 /brushes/1/mode: ");
    assert_refused(WITH_BRUSHES({"mode": "rase"}), "\"raise\"");
    assert_refused(WITH_BRUSHES({"paint": {"layer": "gravle"}}), ":2 /brushes/1/paint/layer: ");
    assert_refused(WITH_BRUSHES({"paint": {"layer": "gravle"}}), "IGX-1611");
    assert_refused(WITH_BRUSHES({"path": [[0, 0, 0]]}), ":2 /brushes/1/path: ");
    assert_refused(WITH_BRUSHES({"path": []}), ":2 /brushes/1/path: ");
    assert_refused(WITH_BRUSHES({"innerRadius": -1}), ":2 /brushes/1/innerRadius: ");
    assert_refused(WITH_BRUSHES({"outerRadius": -1}), ":2 /brushes/1/outerRadius: ");
    assert_refused(WITH_BRUSHES({"path": [[0, 0, 0], [5, 5]]}), ":2 /brushes/1/path/1: has no height");
    assert_refused(WITH_BRUSHES({"path": [[0, 0, 0], "here"]}), ":2 /brushes/1/path/1: ");
    assert_refused(WITH_BRUSHES({"path": [[0, 0], [5, 5]], "closed": true, "follow": {"downhill": true}}),
                   ":2 /brushes/1/follow/downhill: ");
    assert_refused(WITH_BRUSHES({"path": [[0, 0], [5, 5]], "follow": {"maxGrade": 8}}), // A percentage.
                   ":2 /brushes/1/follow/maxGrade: ");
    assert_refused(WITH_BRUSHES({"mode": "stamp", "innerRadius": 4}), ":2 /brushes/1/stamp: ");
    assert_refused(WITH_BRUSHES({"mode": "stamp", "innerRadius": 4, "stamp": {"source": "gone.png"}}),
                   ":2 /brushes/1/stamp/source: gone.png");
}

TEST(an_idle_brush_warns_once_with_its_line) {
    karst_terrain_destroy(load_terrain(WITH_BRUSHES(
        {"position": [0, 0, 40]}, {"path": [[-90, 0, 40], [90, 0, 40]]}, {"path": [[-90, 0, 0], [90, 0, 0]]},
        {"mode": "paint"}, {"position": [0, 0, 40], "tags": ["winter"]})));
    assert_int_equal(document_host.warning_count, 3);
    assert_contains(warning_text(0), "test.terrain.json:2 /brushes/1: the brush is wholly off the terrain");
    assert_contains(warning_text(1), "/brushes/2: ");
    assert_contains(warning_text(2), "/brushes/4: the brush does nothing");
}

TEST(stamps_come_from_images_and_heightmaps) {
    const uint16_t levels[] = {0, 65535, 0, 0};
    karst_error error;
    assert_ok(karst_png_save("hill.png", &(karst_image){2, 2, 1, KARST_PIXEL_U16, levels}, NULL, &error), &error);
    write_file("hill.R16", "\0\0\xFF\xFF\0\0\0\0", 8);
    write_file("hill.r32", "\0\0\0\0\0\0\xE0\x40", 8);
    const char *text = WITH_BRUSHES(
        {"mode": "stamp", "position": [-20, 0, -20], "halfSize": [2, 2], "stamp": {"source": "hill.png"}},
        {"mode": "stamp", "position": [0, 0, -20], "halfSize": [2, 2], "stamp": {"source": "hill.png", "height": 3}},
        {"mode": "stamp", "position": [20, 0, -20], "halfSize": [2, 2],
         "stamp": {"source": "hill.png", "flipRows": true}},
        {"mode": "stamp", "position": [-20, 1, 20], "halfSize": [2, 2],
         "stamp": {"source": "hill.R16", "flipRows": true, "blend": "set"}},
        {"mode": "stamp", "position": [20, 0, 20], "halfSize": [2, 2],
         "stamp": {"source": "hill.r32", "resolution": [2, 1]}});
    karst_document *document = load_document(text);
    assert_int_equal(karst_document_get_info(document)->file_count, 4);
    karst_document_destroy(document);
    karst_terrain *terrain = load_terrain(text);
    assert_near(karst_height_at(terrain, -18, -22), 50, 0);
    assert_near(karst_height_at(terrain, 2, -22), 3, 0);
    assert_near(karst_height_at(terrain, 22, -18), 50, 0);
    assert_near(karst_height_at(terrain, -18, 22), 51, 0);
    assert_near(karst_height_at(terrain, 22, 20), 7, 0);
    karst_terrain_destroy(terrain);
    assert_refused(WITH_BRUSHES({"mode": "stamp", "innerRadius": 4, "stamp": {"source": "hill.r32"}}), "resolution");
    write_file("hill.r32", "\0\0\xC0\x7F", 4);
    assert_refused(WITH_BRUSHES({"mode": "stamp", "innerRadius": 4, "stamp": {"source": "hill.r32"}}), "KST-0010");
}
// clang-format on

/** Every later version must open this file, with these results. */
TEST(the_first_version_of_the_sculpt_file_opens) {
    karst_terrain *terrain = NULL;
    karst_error error;
    assert_ok(karst_terrain_load(KARST_SOURCE_DIR "/tests/files/data/version1.terrain.json", NULL, &terrain, &error),
              &error);
    assert_near(karst_height_at(terrain, 11, -2), 12.5, 0);
    assert_near(karst_height_at(terrain, 12, -2), -3.25, 0);
    assert_near(karst_height_at(terrain, -8, 0), 11, 0);
    float weights[3];
    karst_weights_at(terrain, 5.5, 0.5, weights);
    assert_near(weights[1], 0.4, 1e-6);
    karst_weights_at(terrain, -19.5, -3.5, weights);
    assert_near(weights[2], 0.2, 1e-6);
    assert_true(karst_hole_at(terrain, 18.5, 3.5));
    assert_int_equal(karst_terrain_get_info(terrain)->hole_count, 1);
    karst_terrain_destroy(terrain);
}

#define SCULPT_PATH "test.terrain.sculpt"
#define LEVEL_GROUND WITH_BRUSHES({"mode" : "set"})

static void raise_and_save(karst_terrain *terrain, double metres) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.radius = 30;
    dab.strength = metres;
    karst_error error;
    assert_ok(karst_terrain_dab(terrain, &dab, &error), &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
    assert_ok(karst_sculpt_save(terrain, SCULPT_PATH, NULL, &error), &error);
}

static double loaded_height(void) {
    karst_terrain *terrain = load_terrain(LEVEL_GROUND);
    const double height = karst_height_at(terrain, 0, 0);
    karst_terrain_destroy(terrain);
    return height;
}

static void die(int signal_number) {
    (void)signal_number;
    raise(SIGKILL);
}

TEST(a_killed_save_leaves_the_earlier_strokes_whole) {
    karst_terrain *terrain = load_terrain(LEVEL_GROUND);
    raise_and_save(terrain, 3);
    for (rlim_t written = 1; written < 20000; written *= 7) {
        const pid_t child = fork();
        if (child == 0) { // It is killed once the new file has this many bytes.
            signal(SIGXFSZ, die);
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){written, written});
            raise_and_save(terrain, 1);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        assert_near(loaded_height(), 3, 0);
    }
    raise_and_save(terrain, 1);
    assert_near(loaded_height(), 4, 0);
    assert_false(file_exists(SCULPT_PATH ".1.bak"));
    karst_terrain_destroy(terrain);
}

TEST(a_file_that_no_longer_fits_warns_and_is_kept) {
    karst_terrain *terrain = load_terrain(LEVEL_GROUND);
    raise_and_save(terrain, 3);
    karst_terrain_destroy(terrain);
    size_t size, kept_size;
    const char *first = read_file(SCULPT_PATH, &size);
    terrain = load_terrain(KARST_TERRAIN("resolution" : 9));
    assert_int_equal(document_host.warning_count, 1);
    assert_contains(warning_text(0), SCULPT_PATH ": it was sculpted on 65 x 65 samples");
    raise_and_save(terrain, 1);
    raise_and_save(terrain, 1);
    karst_terrain_destroy(terrain);
    const char *kept = read_file(SCULPT_PATH ".1.bak", &kept_size);
    assert_int_equal(kept_size, size);
    assert_memory_equal(kept, first, size);
    assert_false(file_exists(SCULPT_PATH ".2.bak"));

    write_file(SCULPT_PATH, first, size - 1);
    assert_refused(LEVEL_GROUND, SCULPT_PATH ": the sculpt file is cut short or damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_key_reaches_its_field),
        scratch_test(bad_brushes_are_refused_at_their_line_and_pointer),
        scratch_test(an_idle_brush_warns_once_with_its_line),
        scratch_test(stamps_come_from_images_and_heightmaps),
        scratch_test(the_first_version_of_the_sculpt_file_opens),
        scratch_test(a_killed_save_leaves_the_earlier_strokes_whole),
        scratch_test(a_file_that_no_longer_fits_warns_and_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
