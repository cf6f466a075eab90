#include "core/support/ground.h"

#include <string.h>

static double sigma(double p, double q, double value) {
    const double t = fmin(fmax((value - p) / (q - p), 0), 1);
    return t * t * (3 - 2 * t);
}

static double band_weight(karst_band band, double least, double value) {
    const double feather = fmax(least, (band.high - band.low) * 0.1);
    return isinf(band.low) ? 1
                           : sigma(band.low - feather, band.low + feather, value) *
                                 (1 - sigma(band.high - feather, band.high + feather, value));
}

/** Each layer's share of a cell, from 0 to 255, by the formulas of ignifx.terrain. */
static void expected_shares(const ground *land, const karst_terrain_desc *desc, int x, int z, double *shares) {
    const karst_surface smooth = KARST_SURFACE_BILINEAR;
    const double east = ground_height(land, smooth, x + 1.5, z + 0.5) - ground_height(land, smooth, x - 0.5, z + 0.5);
    const double north = ground_height(land, smooth, x + 0.5, z + 1.5) - ground_height(land, smooth, x + 0.5, z - 0.5);
    const double slope = atan(hypot(east / (2 * land->spacing_x), north / (2 * land->spacing_z))) * 180 / M_PI;
    memset(shares, 0, desc->layer_count * sizeof *shares);
    for (const karst_rule_desc *rule = desc->rules; rule < desc->rules + desc->rule_count; rule++) {
        const double weight = band_weight(rule->height, 0.5, ground_height(land, smooth, x + 0.5, z + 0.5)) *
                              band_weight(rule->slope, 2, slope);
        shares[rule->layer] = fmax(shares[rule->layer], weight);
    }
    double total = 0;
    for (uint32_t layer = 0; layer < desc->layer_count; layer++) {
        total += shares[layer];
    }
    for (uint32_t layer = 0; layer < desc->layer_count; layer++) {
        shares[layer] = total > 0 ? shares[layer] / total * 255 : 255 * (layer == desc->fallback_layer);
    }
}

static void check_cell(const ground *land, const karst_terrain_desc *desc, int x, int z) {
    double shares[40];
    float weights[40];
    expected_shares(land, desc, x, z, shares);
    const karst_vec3 centre = ground_to_world(land, (karst_vec3){x + 0.5, 0, z + 0.5});
    karst_weights_at(land->terrain, centre.x, centre.z, weights);
    double sum = 0;
    for (uint32_t layer = 0; layer < desc->layer_count; layer++) {
        int stronger = 0;
        int equal = 0;
        for (uint32_t other = 0; other < desc->layer_count; other++) {
            stronger += shares[other] > shares[layer] + 1e-3;
            equal += fabs(shares[other] - shares[layer]) <= 1e-3;
        }
        const double byte = weights[layer] * 255.0;
        const bool dense = desc->layer_count <= 8;
        if (dense || stronger + equal <= 4) {
            assert_true(byte > shares[layer] - 1.01);
            assert_true(byte < shares[layer] + (stronger == 0 ? 8 : 0.01) || (!dense && layer == desc->fallback_layer));
        } else if (stronger >= 4 && layer != desc->fallback_layer) {
            assert_near(byte, 0, 1e-3);
        }
        sum += byte;
    }
    assert_near(sum, 255, 1e-3);
}

TEST(rules_follow_the_formulas_for_few_layers_and_for_many) {
    uint64_t seed = 41;
    const uint32_t layer_counts[] = {2, 4, 5, 8, 9, 40};
    for (int round = 0; round < 12; round++) {
        ground land = ground_make(&seed, round % 2 ? GROUND_HILLS : GROUND_ROUGH, 270, 12);
        ground_vary(&land, &seed);
        karst_terrain_desc desc = ground_desc(&land);
        karst_rule_desc rules[30];
        desc.layer_count = layer_counts[round / 2];
        desc.fallback_layer = random_int(&seed, 0, (int32_t)desc.layer_count - 1);
        desc.ignifx_edges = true;
        desc.rules = rules;
        desc.rule_count = desc.layer_count > 8 ? 30 : desc.layer_count + 1;
        for (uint32_t i = 0; i < desc.rule_count; i++) {
            rules[i] = karst_rule_desc_default();
            rules[i].layer = random_int(&seed, 0, (int32_t)desc.layer_count - 1);
            const double low = land.heights[0] + random_between(&seed, -10, 5);
            const double gentle = random_between(&seed, 0, 50);
            rules[i].height = i % 3 != 0 ? (karst_band){low, low + random_between(&seed, 0, 9), -1} : rules[i].height;
            rules[i].slope =
                i % 3 != 1 ? (karst_band){gentle, gentle + random_between(&seed, 0, 40), -1} : rules[i].slope;
        }
        ground_build(&land, &desc);
        for (int cell = 0; cell < 269 * 11; cell++) {
            check_cell(&land, &desc, cell % 269, cell / 269);
        }
        ground_release(&land);
    }
}

/** The weight that one rule has at a place, read off against a second layer that claims all ground in full. */
static double rule_weight(double (*shape)(double x, double z), karst_rule_desc rule, bool ignifx, double x, double z) {
    uint64_t seed = 0;
    ground land = ground_make(&seed, GROUND_FLAT, 64, 64);
    for (int i = 0; i < 64 * 64; i++) {
        land.heights[i] = (float)shape((i & 63) - 31.5, (i >> 6) - 31.5);
    }
    karst_rule_desc rules[2] = {rule, karst_rule_desc_default()};
    rules[0].layer = 1;
    karst_terrain_desc desc = ground_desc(&land);
    desc.layer_count = desc.rule_count = 2;
    desc.rules = rules;
    desc.ignifx_edges = ignifx;
    ground_build(&land, &desc);
    float weights[2];
    karst_weights_at(land.terrain, x, z, weights);
    ground_release(&land);
    return weights[1] / weights[0];
}

static double plain(double x, double z) {
    return 0 * (x + z);
}

static double ramp(double x, double z) {
    return x + 0 * z;
}

static double cone(double x, double z) {
    return -hypot(x, z);
}

static double ridges(double x, double z) {
    return 3 * cos(x * M_PI / 10) + 0 * z;
}

TEST(only_ignifx_fades_a_slope_band_on_level_ground) {
    karst_rule_desc rule = karst_rule_desc_default();
    rule.slope = (karst_band){0, 30, -1};
    assert_near(rule_weight(plain, rule, true, 0, 0), 0.5, 0.01);
    assert_near(rule_weight(plain, rule, false, 0, 0), 1, 0.01);
    // On the border ignifx sees 45 degrees as 37.
    rule.slope = (karst_band){43, 90, 1};
    assert_near(rule_weight(ramp, rule, true, -31, 0), 0, 0);
    assert_near(rule_weight(ramp, rule, false, -31, 0), 1, 0.01);
}

TEST(bands_can_be_open_feathered_or_hard) {
    karst_rule_desc rule = karst_rule_desc_default();
    rule.height = (karst_band){-INFINITY, 10, 8};
    assert_near(rule_weight(ramp, rule, false, -30, 0), 1, 0.01);
    assert_near(rule_weight(ramp, rule, false, 10, 0), 0.5, 0.01);
    assert_near(rule_weight(ramp, rule, false, 14, 0), 0.15625, 0.01);
    rule.height.feather = 0;
    assert_near(rule_weight(ramp, rule, false, 10, 0), 1, 0.01);
    assert_near(rule_weight(ramp, rule, false, 11, 0), 0, 0);
}

TEST(aspect_picks_a_side_of_a_hill) {
    karst_rule_desc rule = karst_rule_desc_default();
    rule.aspect = (karst_band){315, 45, -1};
    assert_near(rule_weight(cone, rule, false, 0, 20), 1, 0.01);
    assert_near(rule_weight(cone, rule, false, 20, 20), 0.5, 0.02);
    assert_near(rule_weight(cone, rule, false, 0, -20), 0, 0);
    assert_near(rule_weight(plain, rule, false, 0, 0), 0.25, 0.01);
    rule.aspect = (karst_band){60, 120, -1};
    assert_near(rule_weight(cone, rule, false, 20, 0), 1, 0.01);
    assert_near(rule_weight(cone, rule, false, -20, 0), 0, 0);
}

TEST(curvature_tells_ridges_from_gullies) {
    karst_rule_desc rule = karst_rule_desc_default();
    // The crest turns by 3 (pi / 10)^2 a metre, which is 16 degrees.
    rule.curvature = (karst_band){14, 18, 1};
    assert_near(rule_weight(ridges, rule, false, 0, 0), 1, 0.01);
    assert_near(rule_weight(ridges, rule, false, 10, 0), 0, 0);
    rule.curvature = (karst_band){-INFINITY, -14, 1};
    assert_near(rule_weight(ridges, rule, false, 10, 0), 1, 0.01);
}

TEST(a_mask_scales_a_rule) {
    const karst_image mask = {2, 2, 1, KARST_PIXEL_U8, (uint8_t[]){0, 51, 255, 255}};
    karst_rule_desc rule = karst_rule_desc_default();
    rule.mask = &mask;
    assert_near(rule_weight(plain, rule, false, -30, -30), 0, 0);
    assert_near(rule_weight(plain, rule, false, 30, -30), 0.2, 0.01);
    assert_near(rule_weight(plain, rule, false, -30, 30), 1, 0.01);
}

TEST(noise_moves_an_edge_within_its_bound) {
    karst_rule_desc rule = karst_rule_desc_default();
    rule.height = (karst_band){0, INFINITY, 1};
    rule.noise = 8;
    rule.noise_scale = 6;
    double least = 1;
    double most = 0;
    for (int z = -30; z <= 30; z += 3) {
        least = fmin(least, rule_weight(ramp, rule, false, 0, z));
        most = fmax(most, rule_weight(ramp, rule, false, 0, z));
        assert_near(rule_weight(ramp, rule, false, -9, z), 0, 0);
        assert_near(rule_weight(ramp, rule, false, 9, z), 1, 0.01);
    }
    assert_true(least < 0.05 && most > 0.95);
}

TEST(painted_maps_keep_their_size_and_their_bytes) {
    const karst_image maps[2] = {{2, 1, 3, KARST_PIXEL_U8, (uint8_t[]){200, 0, 0, 0, 40, 20}},
                                 {2, 1, 4, KARST_PIXEL_U16, (uint16_t[]){0, 0, 0, 0, 0x0AFF, 0x0F00, 0, 0}}};
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.layer_count = 6;
    desc.control_map_count = 2;
    desc.control_maps = maps;
    karst_terrain *terrain;
    assert_ok(karst_terrain_create(&desc, &terrain, NULL), NULL);
    assert_int_equal(karst_terrain_get_info(terrain)->texels_x, 2);
    float weights[6];
    karst_weights_at(terrain, 0, 77, weights);
    const double halfway[6] = {100, 20, 10, 0, 5, 7.5};
    for (int layer = 0; layer < 6; layer++) {
        assert_near(weights[layer] * 255, halfway[layer], 1e-4);
    }
    assert_int_equal(karst_layer_at(terrain, 200, 0), 1);

    uint8_t bytes[4];
    uint8_t layers[4];
    karst_read_control(terrain, (karst_region){1, 0, 1, 1}, 1, 1, bytes);
    assert_memory_equal(bytes, ((uint8_t[]){10, 15, 0, 0}), 4);
    karst_read_blend(terrain, (karst_region){1, 0, 1, 1}, 1, layers, bytes);
    assert_memory_equal(layers, ((uint8_t[]){1, 2, 5, 4}), 4);
    assert_memory_equal(bytes, ((uint8_t[]){120, 60, 45, 30}), 4);
    karst_terrain_destroy(terrain);
}

TEST(of_many_painted_layers_four_are_kept_and_the_fallback_takes_the_rest) {
    const karst_image maps[3] = {{1, 1, 4, KARST_PIXEL_U8, (uint8_t[]){0, 70, 5, 60}},
                                 {1, 1, 4, KARST_PIXEL_U8, (uint8_t[]){10, 0, 0, 50}},
                                 {1, 1, 4, KARST_PIXEL_U8, (uint8_t[]){40, 20, 0, 0}}};
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.layer_count = 11;
    desc.fallback_layer = 10;
    desc.control_map_count = 3;
    desc.control_maps = maps;
    karst_terrain *terrain;
    assert_ok(karst_terrain_create(&desc, &terrain, NULL), NULL);
    float weights[11];
    karst_weights_at(terrain, 0, 0, weights);
    const double expected[11] = {0, 70, 0, 60, 0, 0, 0, 50, 40, 0, 35};
    for (int layer = 0; layer < 11; layer++) {
        assert_near(weights[layer] * 255, expected[layer], 1e-4);
    }
    karst_terrain_destroy(terrain);
}

TEST(batches_and_blends_agree_with_the_control_maps) {
    enum { SIDE = 7, TEXELS = SIDE * SIDE, MOST = 12 };
    uint64_t seed = 31;
    for (uint32_t count = 2; count <= MOST; count++) {
        karst_terrain_desc desc = karst_terrain_desc_default();
        desc.samples_x = desc.samples_z = SIDE + 1;
        desc.layer_count = count;
        desc.fallback_layer = count / 2;
        karst_terrain *terrain;
        assert_int_equal(karst_terrain_create(&desc, &terrain, NULL), KARST_OK);
        const karst_region all = {0, 0, SIDE, SIDE};
        karst_vec2 centres[TEXELS];
        for (uint32_t layer = 0; layer < count; layer++) {
            uint8_t paint[TEXELS];
            for (int i = 0; i < TEXELS; i++) {
                paint[i] = (uint8_t)(random_int(&seed, 0, 3) * 30);
                const int row = i / SIDE;
                const karst_vec3 centre = karst_sample_to_world(terrain, i % SIDE + 0.5, row + 0.5);
                centres[i] = (karst_vec2){centre.x, centre.z};
            }
            assert_int_equal(karst_terrain_set_weights(terrain, layer, all, paint, NULL), KARST_OK);
        }
        assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
        uint8_t control[MOST / 4][TEXELS][4];
        for (uint32_t map = 0; map < MOST / 4; map++) {
            karst_read_control(terrain, all, 1, map, control[map][0]);
        }
        float weights[TEXELS * MOST];
        uint8_t layers[TEXELS][4];
        uint8_t bytes[TEXELS][4];
        karst_weights_at_batch(terrain, centres, TEXELS, weights);
        karst_read_blend(terrain, all, 1, layers[0], bytes[0]);
        for (uint32_t i = 0; i < TEXELS; i++) {
            for (uint32_t layer = 0; layer < count; layer++) {
                const uint8_t byte = control[layer / 4][i][layer % 4];
                assert_near(weights[i * count + layer], byte / 255.0, 1e-6);
                assert_true(byte <= bytes[i][3] || memchr(layers[i], (int)layer, 4));
            }
            for (int slot = 0; slot < 4; slot++) {
                const uint8_t layer = layers[i][slot];
                assert_true(bytes[i][slot] ? bytes[i][slot] == control[layer / 4][i][layer % 4] : layer == count / 2);
                assert_true(slot == 0 || bytes[i][slot] <= bytes[i][slot - 1]);
            }
        }
        karst_terrain_destroy(terrain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_follow_the_formulas_for_few_layers_and_for_many),
        cmocka_unit_test(only_ignifx_fades_a_slope_band_on_level_ground),
        cmocka_unit_test(bands_can_be_open_feathered_or_hard),
        cmocka_unit_test(aspect_picks_a_side_of_a_hill),
        cmocka_unit_test(curvature_tells_ridges_from_gullies),
        cmocka_unit_test(a_mask_scales_a_rule),
        cmocka_unit_test(batches_and_blends_agree_with_the_control_maps),
        cmocka_unit_test(noise_moves_an_edge_within_its_bound),
        cmocka_unit_test(painted_maps_keep_their_size_and_their_bytes),
        cmocka_unit_test(of_many_painted_layers_four_are_kept_and_the_fallback_takes_the_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
