#include "files/support/games.h"

karst_terrain_desc game_map(uint32_t samples) {
    static karst_noise_desc noise;
    noise = karst_noise_desc_default();
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = samples;
    desc.width = desc.depth = samples - 1;
    desc.layer_count = 2;
    desc.noise = &noise;
    return desc;
}

karst_terrain *new_game(void) {
    const karst_terrain_desc desc = game_map(129);
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
    return terrain;
}

karst_terrain *open_game(karst_save_mode mode) {
    karst_terrain *terrain = new_game();
    karst_error error;
    assert_ok(karst_save_open(terrain, GAME, mode, &error), &error);
    return terrain;
}

void play_round(karst_terrain *terrain, int round) {
    uint64_t seed = (uint64_t)round;
    const double reach = karst_terrain_get_info(terrain)->width / 2 - 8;
    karst_error error;
    karst_brush_desc brush = karst_brush_desc_default();
    brush.mode = KARST_BRUSH_SET;
    brush.position = (karst_vec3){random_between(&seed, -reach, reach), 20, random_between(&seed, -reach, reach)};
    brush.inner_radius = 6;
    assert_ok(karst_terrain_set_brush(terrain, 100 + (uint64_t)round % 3, &brush, &error), &error);
    for (int i = 0; i < 6; i++) {
        karst_dab_desc dab = karst_dab_desc_default();
        dab.tool = i == 0 ? KARST_TOOL_DIG : (karst_tool)random_int(&seed, KARST_TOOL_RAISE, KARST_TOOL_BUILD);
        dab.position = i == 0 ? brush.position
                              : (karst_vec3){random_between(&seed, -reach, reach), random_between(&seed, 10, 40),
                                             random_between(&seed, -reach, reach)};
        dab.radius = random_between(&seed, 2, dab.tool < KARST_TOOL_DIG ? 20 : 4);
        dab.layer = 1;
        assert_ok(karst_terrain_dab(terrain, &dab, &error), &error);
    }
    assert_ok(karst_terrain_commit(terrain, &error), &error);
}

void save_game(karst_terrain *terrain) {
    karst_error error;
    assert_ok(karst_save_write(terrain, &error), &error);
}

uint64_t game_hash(const karst_terrain *terrain) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_region cells = {0, 0, info->samples_x - 1, info->samples_z - 1};
    return karst_terrain_hash(terrain) + 3 * karst_terrain_hash_region(terrain, cells);
}

static uint64_t hash_and_destroy(karst_terrain *terrain) {
    const uint64_t hash = game_hash(terrain);
    karst_terrain_destroy(terrain);
    return hash;
}

uint64_t hash_after_rounds(int count) {
    karst_terrain *terrain = new_game();
    for (int round = 1; round <= count; round++) {
        play_round(terrain, round);
    }
    return hash_and_destroy(terrain);
}

uint64_t saved_hash(void) {
    return hash_and_destroy(open_game(KARST_SAVE_READ));
}
