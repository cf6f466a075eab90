/** examples/game, played with xdotool on an X server of the test's own. */
#include "cli/support/screen.h"

#include <unistd.h>

/** Waits for the `number`-th line, from 1, that tells of this event. */
static karst_vec3 wait_for_event(const process *game, const char *event, int number) {
    const char *prefix = text_of("%s at ", event), *line = NULL;
    for (int attempt = 0; attempt < 6000 && !line; attempt++) {
        usleep(10000);
        line = strstr(read_file(game->output_path, NULL), prefix);
        for (int i = 1; i < number && line; i++) {
            line = strstr(line + 1, prefix);
        }
    }
    require(line, "no event %d of \"%s\" in:\n%s%s", number, event, read_file(game->output_path, NULL),
            read_file(game->errors_path, NULL));
    char *rest;
    const double x = strtod(line + strlen(prefix), &rest), y = strtod(rest + 1, &rest);
    return (karst_vec3){x, y, strtod(rest + 1, NULL)};
}

/** The ground is blue, so only a stone is this red. */
static bool shows_a_stone(void) {
    size_t size;
    const uint8_t *dump = (const uint8_t *)read_file("Xvfb_screen0", &size);
    for (const uint8_t *pixel = dump + size - 4 * 160 * 120; pixel < dump + size; pixel += 4) {
        if (pixel[2] > 100 && pixel[1] < pixel[2] / 2 && pixel[0] < pixel[2] / 4) {
            return true;
        }
    }
    return false;
}

/** A jump ends with a report of where the eye is. */
static karst_vec3 jump(const process *game, int *landings) {
    xdotool("keydown", "space");
    const karst_vec3 eye = wait_for_event(game, "Standing", ++*landings);
    xdotool("keyup", "space");
    return eye;
}

TEST(a_player_throws_walks_and_digs) {
    process server = start_screen();
    write_text("plain.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 129,"
               "\"size\": {\"width\": 100, \"depth\": 100},"
               "\"layers\": [{\"name\": \"clay\", \"color\": [0.1, 0.2, 0.9]}],"
               "\"brushes\": [{\"mode\": \"set\", \"position\": [0, 10, 0], \"halfSize\": [60, 60]}]}");
    process game = start_program(ARGUMENTS((KARST_BINARY_DIR "/examples/stones"), "plain.terrain.json", "160", "120"));
    const karst_vec3 start = wait_for_event(&game, "Standing", 1);
    assert_near(start.y, 11.7, 0.002);
    assert_false(shows_a_stone());

    // Thrown level at 16 m/s, it falls 1.2 m in 0.49 s, and then skids for less than 16^2 / (2 * 0.7 * 9.81) m.
    xdotool("key", "f");
    const karst_vec3 far = wait_for_event(&game, "Landed", 1);
    assert_near(far.x, 0, 0.002);
    assert_near(far.y, 10.2, 0.01);
    assert_in_range(far.z - start.z, 7, 27);

    int landings = 1;
    xdotool("keydown", "w", "keydown", "Down");
    karst_vec3 eye = start;
    while (eye.z < start.z + 8 && landings < 20) {
        eye = jump(&game, &landings);
        assert_near(eye.y, 11.7, 0.002);
    }
    xdotool("keyup", "w", "keyup", "Down");
    assert_true(eye.z >= start.z + 8);

    // By now the player looks straight down. The ball of 2 m is centred 0.8 m above the ground.
    xdotool("key", "g");
    const karst_vec3 dug = wait_for_event(&game, "Dug", 1);
    assert_near(dug.y, 10, 0.002);
    xdotool("key", "f");
    const karst_vec3 near = wait_for_event(&game, "Landed", 2);
    assert_near(near.y, 10 - 1.2 + 0.2, 0.2);
    assert_near(near.z, dug.z, 1);
    for (int attempt = 0; attempt < 3000 && !shows_a_stone(); attempt++) {
        usleep(10000);
    }
    assert_true(shows_a_stone());

    xdotool("key", "Escape");
    assert_succeeds(finish_program(&game));
    stop_screen(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_player_throws_walks_and_digs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
