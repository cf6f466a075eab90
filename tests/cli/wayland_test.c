/** The viewer on Wayland, under a compositor of the test's own that has no screen, and with no X server. */
#include "cli/support/run.h"
#include "karst/files.h"

#include <glob.h>
#include <signal.h>
#include <unistd.h>

/** The share of the compositor's picture that is plainly red. */
static double red_share(void) {
    assert_succeeds(run_program(ARGUMENTS("weston-screenshooter"), ""));
    glob_t found;
    require(glob("wayland-screenshot*.png", 0, NULL, &found) == 0, "the compositor gave no picture");
    karst_image image;
    karst_error error;
    assert_ok(karst_image_load(found.gl_pathv[0], 4096, NULL, &image, &error), &error);
    remove(found.gl_pathv[0]);
    globfree(&found);
    const size_t count = (size_t)image.width * image.height;
    size_t red = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = (const uint8_t *)image.pixels + i * image.channels;
        red += pixel[0] > 60 && pixel[0] > 2 * pixel[1] && pixel[0] > 2 * pixel[2];
    }
    karst_image_release(&image, NULL);
    return (double)red / (double)count;
}

TEST(the_compositor_shows_the_ground_that_the_viewer_draws) {
    char folder[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("XDG_RUNTIME_DIR", folder, 1);
    setenv("WAYLAND_DISPLAY", "compositor", 1);
    unsetenv("DISPLAY");
    process compositor =
        start_program(ARGUMENTS("weston", "--backend=headless-backend.so", "--shell=desktop-shell.so", "--use-pixman",
                                "--width=320", "--height=240", "--socket=compositor", "--no-config", "--debug"));
    wait_for_text(compositor.errors_path, "desktop-shell.so");
    assert_near(red_share(), 0, 0);

    write_text("red.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 17, \"size\": {\"width\": 64, \"depth\": 64, "
               "\"height\": 1}, \"layers\": [{\"name\": \"clay\", \"color\": [1, 0, 0]}]}");
    // Debian 12's GLFW is for X11 or for Wayland, and only one can be installed. This one has both.
    process view =
        start_program(ARGUMENTS("env", text_of("LD_LIBRARY_PATH=%s/glfw/lib", KARST_DEPS), KARST_PROGRAM, "view",
                                "red.terrain.json", "--size", "160x120", "--eye", "0,10,-1", "--target", "0,0,0"));
    wait_for_text(view.output_path, "Showing red.terrain.json");
    double share = 0; // The window covers a quarter of the picture, and its text some of that.
    for (int attempt = 0; attempt < 300 && (share = red_share()) < 0.15; attempt++) {
        usleep(200000);
    }
    assert_true(share >= 0.15);

    kill(view.id, SIGINT);
    assert_succeeds(finish_program(&view));
    kill(compositor.id, SIGTERM);
    finish_program(&compositor);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(the_compositor_shows_the_ground_that_the_viewer_draws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
