/** Sculpting in a real window, judged by what a game would then load. */
#include "cli/support/screen.h"
#include "karst/files.h"

#include <glob.h>
#include <signal.h>
#include <unistd.h>

#define DOCUMENT "plain.terrain.json"
#define SCULPT "plain.terrain.sculpt"

/** Level ground at this height. The window looks down on it, with the origin at pixel (80, 60). */
static void save_plain(int height) {
    write_text("next",
               text_of("{\"format\": \"karst.terrain\", \"resolution\": 65, \"size\": {\"width\": 64, "
                       "\"depth\": 64}, \"layers\": [{\"name\": \"grass\"}, {\"name\": \"sand\"}], \"brushes\": "
                       "[{\"mode\": \"set\", \"position\": [0, %d, 0], \"innerRadius\": 99}]}",
                       height));
    assert_int_equal(rename("next", DOCUMENT), 0);
}

static process open_view(void) {
    const process view = start_karst("view", DOCUMENT, "--size", "160x120", "--eye", "0,60,-1", "--target", "0,0,0");
    wait_for_text(view.output_path, "Showing");
    return view;
}

static int count_of(const process *view, const char *part) {
    int count = 0;
    for (const char *at = read_file(view->output_path, NULL); (at = strstr(at, part)); at++) {
        count++;
    }
    return count;
}

static void wait_for_more(const process *view, const char *part, int before) {
    for (int attempt = 0; count_of(view, part) <= before; attempt++) {
        require(attempt < 3000, "the window did not say \"%s\"", part);
        usleep(20000);
    }
}

/** Sends keys and mouse, and waits until the window has taken them and printed `answer`. */
#define drive(view, answer, ...)                                                                                       \
    do {                                                                                                               \
        const int before = count_of(view, answer);                                                                     \
        xdotool(__VA_ARGS__);                                                                                          \
        wait_for_more(view, answer, before);                                                                           \
    } while (0)

typedef struct spot {
    double height;
    uint32_t layer;
} spot;

static spot saved_at(double x) {
    karst_terrain *terrain = NULL;
    karst_error error;
    assert_ok(karst_terrain_load(DOCUMENT, NULL, &terrain, &error), &error);
    const spot found = {karst_height_at(terrain, x, 0), karst_layer_at(terrain, x, 0)};
    karst_terrain_destroy(terrain);
    return found;
}

#define ACROSS "mousemove", "50", "60", "mousedown", "1", "mousemove", "110", "60", "mouseup", "1"
#define AT_CENTRE "mousemove", "80", "60", "click", "1"

TEST(tools_undo_and_saving_work_through_reloads) {
    process server = start_screen();
    save_plain(0);
    const char *text = read_file(DOCUMENT, NULL);
    process view = open_view();
    drive(&view, "Saved", "key", "5", ACROSS);
    const double raised = saved_at(0).height;
    assert_true(raised > 0.3 && saved_at(10).height > 0.3);
    assert_near(saved_at(25).height, 0, 0);
    assert_string_equal(read_file(DOCUMENT, NULL), text);

    drive(&view, "Saved", "key", "8", AT_CENTRE);
    assert_true(saved_at(0).height < raised - 0.005);
    drive(&view, "Saved", "key", "ctrl+z");
    assert_near(saved_at(0).height, raised, 0);
    drive(&view, "Saved", "key", "9", ACROSS);
    assert_int_equal(saved_at(0).layer, 1);
    assert_int_equal(count_of(&view, "Showing"), 1); // Its own saves do not make it reload.

    // The strokes ride on the new brush, and can still be undone.
    save_plain(5);
    wait_for_more(&view, "Showing", 1);
    assert_near(saved_at(0).height, 5 + raised, 1e-5);
    drive(&view, "Saved", "key", "ctrl+z");
    assert_int_equal(saved_at(0).layer, 0);
    drive(&view, "Saved", "key", "ctrl+shift+z");
    assert_int_equal(saved_at(0).layer, 1);

    drive(&view, "Saved", "key", "7", "mousemove", "30", "60", "mousedown", "1", "mousemove", "110", "60", "mouseup",
          "1");
    assert_true(saved_at(0).height < 5 + raised / 4);

    // Closed in the middle of a stroke.
    drive(&view, "--eye", "key", "6", "mousemove", "80", "60", "mousedown", "1", "mousemove", "100", "60", "key", "p");
    xdotool("key", "Escape", "mouseup", "1");
    assert_succeeds(finish_program(&view));
    assert_true(saved_at(4).height < 4.9);
    stop_screen(&server);
}

TEST(a_dig_is_saved_and_can_be_undone) {
    process server = start_screen();
    save_plain(0);
    process view = open_view();
    drive(&view, "--eye", "key", "2", "p"); // The layers view compiles soonest.
    drive(&view, "Saved", "key", "g", AT_CENTRE);
    assert_near(saved_at(0).height, -4, 0.1);
    drive(&view, "Saved", "key", "ctrl+z");
    assert_near(saved_at(0).height, 0, 0);
    xdotool("key", "Escape");
    assert_succeeds(finish_program(&view));
    stop_screen(&server);
}

static double height_in_game(const char *map) {
    assert_succeeds(run_karst("export", map, "--save", "game.save", "--bounds", "0,-1,1,0", "-o", "out/spot.r32"));
    float height;
    memcpy(&height, read_file("out/spot.r32", NULL), sizeof height);
    return height;
}

TEST(with_a_saved_game_strokes_go_there_alone_and_outlast_reloads) {
    process server = start_screen();
    save_plain(0);
    write_text("out/spot.r32", "");
    assert_succeeds(run_karst("bake", DOCUMENT, "-o", "out/world"));
    for (int is_baked = 0; is_baked < 2; is_baked++) {
        const char *map = is_baked ? "out/world" : DOCUMENT;
        process view = start_karst("view", map, "--save", "game.save", "--size", "160x120", "--eye", "0,60,-1",
                                   "--target", "0,0,0");
        wait_for_text(view.output_path, "Showing");
        drive(&view, "Saved game.save", "key", "2", "5", AT_CENTRE);
        const double raised = height_in_game(map);
        assert_true(raised > 0.05);
        drive(&view, "Showing", "key", "r");
        assert_fails_with(run_karst("query", map, "--save", "game.save"), "(KST-1302)");
        drive(&view, "--eye", AT_CENTRE, "key", "p");
        xdotool("key", "Escape");
        assert_string_equal(assert_succeeds(finish_program(&view)).errors, "");
        assert_true(height_in_game(map) > raised + 0.05);
        assert_int_equal(remove("game.save"), 0);
        assert_int_equal(count_entries("."), 3); // The document, out/ and the screen's own file.
    }
    stop_screen(&server);
}

TEST(closing_the_terminal_in_the_middle_of_a_stroke_saves_it) {
    process server = start_screen();
    save_plain(0);
    signal(SIGHUP, SIG_DFL); // The viewer would inherit nohup.
    process view = open_view();
    drive(&view, "--eye", "key", "2", "5", "mousemove", "80", "60", "mousedown", "1", "mousemove", "90", "60", "key",
          "p");
    kill(view.id, SIGHUP);
    finish_program(&view);
    assert_true(saved_at(0).height > 0);
    stop_screen(&server);
}

TEST(strokes_that_cannot_be_saved_go_to_another_file) {
    process server = start_screen();
    save_plain(0);
    process view = open_view();
    write_text(SCULPT, "from another program");
    wait_for_text(view.errors_path, "KST-0704");
    drive(&view, "--eye", "key", "5", ACROSS, "key", "p");
    xdotool("key", "Escape");
    assert_fails_with(finish_program(&view), "your strokes are in " SCULPT ".unsaved-");
    assert_string_equal(read_file(SCULPT, NULL), "from another program");

    glob_t found;
    assert_int_equal(glob(SCULPT ".unsaved-*", 0, NULL, &found), 0);
    assert_int_equal(rename(found.gl_pathv[0], SCULPT), 0);
    globfree(&found);
    assert_true(saved_at(0).height > 0.3);
    stop_screen(&server);
}

TEST(what_another_program_saves_during_loading_is_not_overwritten) {
    process server = start_screen();
    // Ground this fine is still being built when the other program saves.
    write_text(DOCUMENT, "{\"format\": \"karst.terrain\", \"resolution\": 2049, \"noise\": {\"octaves\": 12},"
                         " \"size\": {\"width\": 2048, \"depth\": 2048, \"height\": 1}}");
    write_text("renamed.terrain.sculpt", ""); // The warning of this shows that the viewer has looked for its own.
    process view = start_karst("view", DOCUMENT, "--size", "160x120", "--eye", "0,60,-1", "--target", "0,0,0");
    wait_for_text(view.errors_path, "KST-0707");
    write_text(SCULPT, "from another program");
    wait_for_text(view.output_path, "Showing");
    wait_for_text(view.errors_path, "KST-0704");
    drive(&view, "--eye", "key", "5", ACROSS, "key", "p");
    xdotool("key", "Escape");
    assert_fails_with(finish_program(&view), "your strokes are in " SCULPT ".unsaved-");
    assert_string_equal(read_file(SCULPT, NULL), "from another program");
    stop_screen(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(tools_undo_and_saving_work_through_reloads),
        scratch_test(a_dig_is_saved_and_can_be_undone),
        scratch_test(with_a_saved_game_strokes_go_there_alone_and_outlast_reloads),
        scratch_test(closing_the_terminal_in_the_middle_of_a_stroke_saves_it),
        scratch_test(strokes_that_cannot_be_saved_go_to_another_file),
        scratch_test(what_another_program_saves_during_loading_is_not_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
