/** A world's threads read the saved game while the game's own thread edits and saves. */
#include "files/support/games.h"

TEST(a_streamed_game_with_saves_and_restarts_matches_one_held_whole) {
    const karst_terrain_desc map = game_map(1025);
    karst_terrain *whole;
    karst_error error;
    assert_ok(karst_terrain_create(&map, &whole, &error), &error);
    uint64_t seed = 3;
    for (int run = 0, round = 0; run < 3; run++) {
        karst_world_desc desc = karst_world_desc_default();
        desc.terrain = &map;
        desc.thread_count = 4;
        karst_world *world;
        assert_ok(karst_world_open(&desc, &world, &error), &error);
        karst_terrain *streamed = karst_world_get_terrain(world);
        assert_ok(karst_save_open(streamed, GAME, KARST_SAVE_WRITE, &error), &error);
        for (int step = 0; step < 8; step++) {
            const karst_focus focus = {{random_between(&seed, -500, 500), 30, random_between(&seed, -500, 500)}, 200};
            assert_ok(karst_world_set_focus(world, &focus, 1, &error), &error);
            assert_ok(karst_world_update(world, &error), &error);
            play_round(streamed, ++round);
            play_round(whole, round);
            assert_ok(karst_world_update(world, &error), &error);
            save_game(streamed);
        }
        assert_ok(karst_world_wait_for_area(world, (karst_vec2){-512, -512}, (karst_vec2){512, 512}, &error), &error);
        assert_int_equal(game_hash(streamed), game_hash(whole));
        karst_world_close(world);
    }
    karst_terrain_destroy(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_streamed_game_with_saves_and_restarts_matches_one_held_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
