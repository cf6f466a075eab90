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

/** The rock is bluish, so only firelight makes a tenth of the picture far more red than blue. */
static bool shows_firelight(void) {
    size_t size;
    const uint8_t *dump = (const uint8_t *)read_file("Xvfb_screen0", &size);
    int count = 0;
    for (const uint8_t *pixel = dump + size - 4 * 160 * 120; pixel < dump + size; pixel += 4) {
        count += pixel[2] > pixel[0] + 40;
    }
    return count > 160 * 120 / 10;
}

static process start_game(void) {
    return start_program(ARGUMENTS((KARST_BINARY_DIR "/examples/camp"), ".", "camp.save", "160", "120"));
}

static void quit(process *game) {
    xdotool("key", "Escape");
    assert_succeeds(finish_program(game));
}

TEST(a_player_swims_fells_digs_lights_a_fire_and_finds_it_all_again) {
    process server = start_screen();
    write_text("island.terrain.json", read_file(KARST_SOURCE_DIR "/tests/cli/game.terrain.json", NULL));
    write_text("flame.gltf", read_file(KARST_SOURCE_DIR "/examples/game/public/flame.gltf", NULL));
    process game = start_game();
    assert_near(wait_for_event(&game, "Walking", 1).y, 10, 0.02);

    // Each tool acts once it can, so the story is the same at any frame rate.
    xdotool("keydown", "e", "keydown", "Shift_L", "keydown", "w");
    assert_near(wait_for_event(&game, "Swimming", 1).z, 4, 2);
    assert_near(wait_for_event(&game, "Walking", 2).z, 8, 2);
    assert_near(wait_for_event(&game, "Felled", 1).z, 14 - 0.24, 0.02);
    assert_false(shows_firelight());
    xdotool("keydown", "f", "keydown", "g");
    assert_near(wait_for_event(&game, "Dug", 1).z, 19.5, 0.5);
    const karst_vec3 fire = wait_for_event(&game, "Lit", 1);
    assert_near(fire.y, 10, 1.5); // On the cave's floor, and not on the hill, which is 22 m high.
    assert_true(fire.z > 19);
    xdotool("keyup", "e", "keyup", "g", "keyup", "f", "keyup", "Shift_L", "keyup", "w");
    quit(&game);

    // The player is still in the cave by the fire, and backs out to the lake through where the tree stood.
    game = start_game();
    const karst_vec3 found = wait_for_event(&game, "Still burning", 1);
    assert_memory_equal(&found, &fire, sizeof fire);
    assert_true(wait_for_event(&game, "Caving", 1).z > 19);
    for (int attempt = 0; attempt < 3000 && !shows_firelight(); attempt++) {
        usleep(10000);
    }
    assert_true(shows_firelight());
    xdotool("keydown", "e", "keydown", "Shift_L", "keydown", "s");
    assert_near(wait_for_event(&game, "Swimming", 1).z, 8, 2);
    assert_null(strstr(read_file(game.output_path, NULL), "Felled"));
    quit(&game);
    stop_screen(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_player_swims_fells_digs_lights_a_fire_and_finds_it_all_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
