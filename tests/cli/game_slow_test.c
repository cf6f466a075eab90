/** examples/game, played with xdotool on an X server of the test's own. */
#include "../../examples/game/play.c" // NOLINT(bugprone-suspicious-include): the rules are also run here.
#include "cli/support/screen.h"
#include "karst/files.h"

#include <unistd.h>

/** Waits for the `number`-th line, from 1, that tells of this event. */
static karst_vec3 wait_for_event(const process *camp, const char *event, int number) {
    const char *prefix = text_of("%s at ", event), *line = NULL;
    for (int attempt = 0; attempt < 24000 && !line; attempt++) {
        usleep(10000);
        line = strstr(read_file(camp->output_path, NULL), prefix);
        for (int i = 1; i < number && line; i++) {
            line = strstr(line + 1, prefix);
        }
    }
    require(line, "no event %d of \"%s\" in:\n%s%s", number, event, read_file(camp->output_path, NULL),
            read_file(camp->errors_path, NULL));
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

/** Each tool acts once it can, so the story is the same at any frame rate. Returns where the fire is. */
static karst_vec3 play_in_a_window(void) {
    process server = start_screen();
    process camp = start_program(ARGUMENTS((KARST_BINARY_DIR "/examples/camp"), ".", "camp.save", "160", "120"));
    assert_near(wait_for_event(&camp, "Walking", 1).y, 10, 0.02);
    xdotool("keydown", "e", "keydown", "Shift_L", "keydown", "w");
    assert_near(wait_for_event(&camp, "Swimming", 1).z, 4, 2);
    assert_near(wait_for_event(&camp, "Walking", 2).z, 8, 2);
    assert_near(wait_for_event(&camp, "Felled", 1).z, 14 - 0.24, 0.02);
    assert_false(shows_firelight());
    xdotool("keydown", "f", "keydown", "g");
    assert_near(wait_for_event(&camp, "Dug", 1).z, 19.5, 0.5);
    const karst_vec3 fire = wait_for_event(&camp, "Lit", 1);
    assert_near(fire.y, 10, 1.5); // On the cave's floor, and not on the hill, which is 22 m high.
    assert_true(fire.z > 19);
    xdotool("keyup", "g");
    assert_true(wait_for_event(&camp, "Caving", 1).z > 19);
    for (int attempt = 0; attempt < 6000 && !shows_firelight(); attempt++) {
        usleep(10000);
    }
    assert_true(shows_firelight());
    xdotool("key", "Escape");
    assert_succeeds(finish_program(&camp));
    stop_screen(&server);
    return fire;
}

/** By the game's rules alone, as a second window would compile all the shaders again. */
static void find_it_all_again(karst_vec3 fire) {
    karst_world *world;
    karst_document *document;
    must(karst_world_load_with_document("island.terrain.json", NULL, NULL, &world, &document, &error));
    must(karst_save_open(karst_world_get_terrain(world), "camp.save", KARST_SAVE_WRITE, &error));
    game again;
    game_start(&again, karst_world_get_terrain(world), karst_document_get_info(document)->scatter);
    assert_int_equal(again.progress.fire_count, 1);
    assert_near(again.progress.fires[0].z, fire.z, 0.006);
    must(karst_world_wait_for_area(world, (karst_vec2){-9, -9}, (karst_vec2){9, 40}, &error));
    game_step(&again, &(controls){0});
    assert_string_equal(again.activity, "Caving");
    // The player backs out to the lake, axe in hand, through where the tree stood.
    for (int i = 0; i < 600 && !again.player.swimming; i++) {
        game_step(&again, &(controls){.walk = {0, -4}, .chops = true});
    }
    assert_true(again.player.swimming && again.progress.wood == 0);
    karst_objects_destroy(again.objects);
    karst_world_close(world);
    karst_document_destroy(document);
}

TEST(a_player_swims_fells_digs_lights_a_fire_and_finds_it_all_again) {
    write_text("island.terrain.json", read_file(KARST_SOURCE_DIR "/tests/cli/game.terrain.json", NULL));
    write_text("flame.gltf", read_file(KARST_SOURCE_DIR "/examples/game/public/flame.gltf", NULL));
    find_it_all_again(play_in_a_window());
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_player_swims_fells_digs_lights_a_fire_and_finds_it_all_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
