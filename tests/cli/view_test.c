/** The window, driven with xdotool on an X server of the test's own. */
#include "cli/support/screen.h"

#include <unistd.h>

/** A plane that rises eastward, to `top` metres over 64. */
static void save_slope(double top) {
    write_file("slope.r16", (const uint16_t[]){0, 65535, 0, 65535}, 8);
    write_text("next",
               text_of("{\"format\": \"karst.terrain\", \"resolution\": 2, \"heightmap\": {\"source\": \"slope.r16\"},"
                       "\"size\": {\"width\": 64, \"depth\": 64, \"height\": %g}}",
                       top));
    assert_int_equal(rename("next", "slope.terrain.json"), 0);
}

static karst_vec3 ask_for_eye(const process *view) {
    size_t before;
    read_file(view->output_path, &before);
    xdotool("key", "p");
    const char *answer = NULL;
    for (int attempt = 0; attempt < 6000 && !answer; attempt++) {
        usleep(10000);
        answer = strstr(read_file(view->output_path, NULL) + before, "--eye ");
    }
    require(answer, "the window does not answer");
    char *rest;
    const double x = strtod(answer + strlen("--eye "), &rest), y = strtod(rest + 1, &rest);
    return (karst_vec3){x, y, strtod(rest + 1, NULL)};
}

static void assert_stands(karst_vec3 eye, double top) {
    assert_near(eye.y, (eye.x + 32) / 64 * top + 1.7, 0.005);
}

TEST(a_walker_follows_the_ground_through_saves) {
    process server = start_screen();
    save_slope(16);
    process view =
        start_karst("view", "slope.terrain.json", "--size", "160x120", "--eye", "-20,50,0", "--target", "9,0,0");
    wait_for_text(view.output_path, "from 0 to 16 m");
    assert_near(ask_for_eye(&view).y, 50, 0);

    xdotool("key", "f");
    xdotool("keydown", "w");
    karst_vec3 eye = ask_for_eye(&view);
    for (int attempt = 0; attempt < 500 && eye.x < -19; attempt++) {
        eye = ask_for_eye(&view);
    }
    xdotool("keyup", "w");
    assert_true(eye.x >= -19);
    assert_near(eye.z, 0, 0.001);
    assert_stands(eye, 16);

    save_slope(32);
    wait_for_text(view.output_path, "from 0 to 32 m");
    assert_stands(ask_for_eye(&view), 32);

    save_slope(-1);
    wait_for_text(view.errors_path, "slope.terrain.json:1 /size/height: must be");
    xdotool("key", "4");
    assert_stands(ask_for_eye(&view), 32);

    save_slope(8);
    wait_for_text(view.output_path, "from 0 to 8 m");
    write_file("slope.r16", (const uint16_t[]){0, 0, 0, 0}, 8);
    wait_for_text(view.output_path, "from 0 to 0 m");

    xdotool("key", "Escape");
    assert_succeeds(finish_program(&view));
    stop_screen(&server);
}

TEST(a_walker_enters_a_tunnel_and_stops_at_its_end) {
    process server = start_screen();
    write_text(
        "hill.terrain.json",
        "{\"format\": \"karst.terrain\", \"resolution\": 65, \"size\": {\"width\": 64, \"depth\": 64}, \"brushes\": ["
        "{\"mode\": \"set\", \"innerRadius\": 99}, {\"position\": [16, 20, 0], \"halfSize\": [12, 30]},"
        "{\"mode\": \"carve\", \"position\": [0, 3, 0], \"halfSize\": [12, 3, 3]}]}");
    process view =
        start_karst("view", "hill.terrain.json", "--size", "160x120", "--eye", "-4,2,0", "--target", "9,2,0", "--walk");
    wait_for_text(view.output_path, "Showing");
    xdotool("keydown", "shift", "keydown", "w");
    for (int attempt = 0, at_end = 0; at_end < 5; attempt++) {
        const karst_vec3 eye = ask_for_eye(&view);
        assert_true(attempt < 500 && eye.x < 12);
        assert_near(eye.y, 1.7, 0.5); // The foot of the wall is bevelled by half a voxel.
        at_end += eye.x > 11.5;
    }
    xdotool("keyup", "w", "keyup", "shift", "key", "Escape");
    assert_succeeds(finish_program(&view));
    stop_screen(&server);
}

static void save_shader(const char *light) {
    write_text("next", text_of("// @ignifx surface\nfn composite(input: SurfaceInput, lit: vec3f) -> vec3f {\n"
                               "    return %s;\n}\n",
                               light));
    assert_int_equal(rename("next", "mine.wgsl"), 0);
}

/** Whether the screen shows the pure colour whose bits are `channel`. */
static bool shows(uint32_t channel) {
    return (read_screen_corner() & 0x808080) == (channel & 0x808080);
}

static void wait_for_color(uint32_t channel) {
    for (int attempt = 0; attempt < 6000 && !shows(channel); attempt++) {
        usleep(10000);
    }
    require(shows(channel), "the window shows %06x", read_screen_corner());
}

TEST(the_last_good_shader_keeps_drawing) {
    process server = start_screen();
    save_shader("vec3f(0.5, 0, 0)");
    write_text("a.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 2, \"material\": {\"shader\": \"mine.wgsl\"}}");
    process view = start_karst("view", "a.terrain.json", "--size", "160x120", "--eye", "0,20,0", "--target", "0,0,1");
    wait_for_color(0xFF0000);

    // The parser finds the first mistake, and the GPU's compiler the second.
    static const char *const MISTAKES[][2] = {{"lit +", "IGX-0654"}, {"nowhere", "KST-0603"}};
    for (size_t i = 0; i < COUNT(MISTAKES); i++) {
        save_shader(MISTAKES[i][0]);
        assert_contains(wait_for_text(view.errors_path, MISTAKES[i][1]), "mine.wgsl:3");
        // Each answer takes a turn of the window's loop, so a frame is drawn between them.
        ask_for_eye(&view);
        ask_for_eye(&view);
        assert_true(shows(0xFF0000));
    }
    save_shader("vec3f(0, 0, 0.5)");
    wait_for_color(0x0000FF);

    xdotool("key", "Escape");
    assert_succeeds(finish_program(&view));
    stop_screen(&server);
}

TEST(the_window_answers_and_closes_during_a_slow_reload) {
    process server = start_screen();
    save_slope(16);
    process view = start_karst("view", "slope.terrain.json", "--size", "160x120");
    wait_for_text(view.output_path, "from 0 to 16 m");
    write_text("next", "{\"format\": \"karst.terrain\", \"resolution\": 2049, \"erosion\": {}}");
    assert_int_equal(rename("next", "slope.terrain.json"), 0);
    for (int i = 0; i < 5; i++) {
        ask_for_eye(&view);
    }
    xdotool("key", "Escape");
    const char *output = assert_succeeds(finish_program(&view)).output;
    assert_null(strstr(strstr(output, "Showing") + 1, "Showing"));
    stop_screen(&server);
}

TEST(a_baked_world_is_walked_on_sculpted_for_the_run_and_baked_again) {
    process server = start_screen();
    save_slope(16);
    assert_succeeds(run_karst("bake", "slope.terrain.json", "-o", "world"));
    process view = start_karst("view", "world", "--size", "160x120", "--eye", "-20,50,0", "--walk");
    wait_for_text(view.output_path, "from 0 to 16 m");
    assert_stands(ask_for_eye(&view), 16);

    xdotool("key", "5", "mousemove", "80", "110", "click", "1");
    wait_for_text(view.errors_path, "last only until it closes; --save FILE keeps them");

    save_slope(32);
    assert_succeeds(run_karst("bake", "slope.terrain.json", "-o", "world"));
    wait_for_text(view.output_path, "from 0 to 32 m");
    assert_stands(ask_for_eye(&view), 32);
    xdotool("key", "Escape");
    assert_null(strstr(assert_succeeds(finish_program(&view)).output, "Saved"));
    stop_screen(&server);
}

TEST(without_a_display_it_names_another_way) {
    unsetenv("DISPLAY");
    save_slope(16);
    assert_fails_with(run_karst("view", "slope.terrain.json"), "or karst render (KST-0905)");
    assert_fails_with(run_karst("view", "none.terrain.json"), "(KST-0201)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_walker_follows_the_ground_through_saves),
        scratch_test(a_walker_enters_a_tunnel_and_stops_at_its_end),
        scratch_test(the_last_good_shader_keeps_drawing),
        scratch_test(the_window_answers_and_closes_during_a_slow_reload),
        scratch_test(a_baked_world_is_walked_on_sculpted_for_the_run_and_baked_again),
        scratch_test(without_a_display_it_names_another_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
