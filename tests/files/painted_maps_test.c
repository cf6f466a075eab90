/** Masks and control maps, in the layouts that paint programs save. */
#include "files/support/documents.h"

// clang-format off
static const char *const MASKED = KARST_TERRAIN(
    "resolution": 9, "size": {"width": 8, "depth": 8}, "layers": [{"name": "grass"}, {"name": "rock"}],
    "splatRules": [{"layer": "rock", "mask": "a.png"}]);
static const char *const HOLED = KARST_TERRAIN("resolution": 9, "size": {"width": 8, "depth": 8}, "holes": "a.png");
static const char *const WOODED = KARST_TERRAIN(
    "resolution": 9, "size": {"width": 8, "depth": 8, "height": 0.01},
    "scatter": [{"density": 4, "densityMap": "a.png"}]);
#define FOUR_LAYERS "\"layers\": [{\"name\": \"a\"}, {\"name\": \"b\"}, {\"name\": \"c\"}, {\"name\": \"d\"}"
#define PAINTED(format, layers, maps) \
    "{\"format\": \"" format "\", \"resolution\": 65, " FOUR_LAYERS layers "], \"splat\": {\"control\": [" maps "]}}"
// clang-format on

/** Two pixels wide and two high: `pixels` has the west one, then the east one. */
static void save_halves(const char *path, uint32_t channels, const uint8_t *pixels) {
    uint8_t rows[16];
    memcpy(rows, pixels, 2 * channels);
    memcpy(rows + 2 * channels, pixels, 2 * channels);
    karst_error error;
    assert_ok(karst_png_save(path, &(karst_image){2, 2, channels, KARST_PIXEL_U8, rows}, NULL, &error), &error);
}

static void assert_only_the_west_is_masked(void) {
    karst_terrain *terrain = load_terrain(MASKED);
    assert_int_equal(karst_layer_at(terrain, -3, 0), 1);
    assert_int_equal(karst_layer_at(terrain, 3, 0), 0);
    karst_terrain_destroy(terrain);

    terrain = load_terrain(HOLED);
    assert_true(karst_hole_at(terrain, -3, 0) && !karst_hole_at(terrain, 3, 0));
    karst_terrain_destroy(terrain);

    karst_document *document = load_document(WOODED);
    karst_scatter *scatter;
    karst_error error;
    assert_ok(karst_document_build(document, &terrain, &error), &error);
    assert_ok(karst_scatter_create(terrain, karst_document_get_info(document)->scatter, &scatter, &error), &error);
    assert_in_range(karst_scatter_query(scatter, 0, (karst_vec2){-4, -4}, (karst_vec2){-2, 4}, NULL, 0), 30, 80);
    assert_int_equal(karst_scatter_query(scatter, 0, (karst_vec2){2, -4}, (karst_vec2){4, 4}, NULL, 0), 0);
    karst_scatter_destroy(scatter);
    karst_terrain_destroy(terrain);
    karst_document_destroy(document);
}

TEST(a_mask_means_the_same_in_any_one_colour_and_on_any_background) {
    static const struct {
        uint32_t channels;
        uint8_t pixels[8];
    } masks[] = {
        {1, {255, 0}},
        {2, {255, 255, 255, 0}},                     // White on transparent.
        {4, {255, 255, 255, 255, 255, 255, 255, 0}}, // The same in colour.
        {4, {0, 0, 0, 255, 0, 0, 0, 0}},             // Black on transparent.
        {4, {0, 0, 255, 255, 255, 255, 255, 0}},     // Blue on transparent white.
        {3, {0, 255, 0, 0, 0, 0}},                   // Green on black.
        {3, {34, 177, 76, 0, 0, 0}},                 // A duller green.
        {4, {0, 0, 255, 255, 0, 0, 0, 255}},         // Blue on black, with an opaque alpha.
        {4, {255, 255, 255, 0, 0, 0, 0, 0}},         // An alpha that was never filled in.
        {4, {255, 0, 0, 0, 0, 0, 0, 255}},           // A control map, whose first layer is the mask.
    };
    for (size_t i = 0; i < COUNT(masks); i++) {
        save_halves("a.png", masks[i].channels, masks[i].pixels);
        assert_only_the_west_is_masked();
        assert_int_equal(document_host.warning_count, 0);
    }
}

TEST(a_mask_of_several_colours_keeps_its_red_and_says_so) {
    save_halves("a.png", 3, (uint8_t[]){255, 0, 0, 0, 255, 0});
    assert_only_the_west_is_masked();
    assert_contains(warning_text(0), "/scatter/0/densityMap: a.png: the mask has several colours");
}

TEST(a_soft_mask_keeps_its_levels_in_whichever_channel) {
    uint64_t seed = 16;
    for (uint32_t channel = 0; channel < 4; channel++) {
        uint16_t levels[16], pixels[16][4];
        for (size_t i = 0; i < 16; i++) {
            levels[i] = (uint16_t)random_bits(&seed);
            pixels[i][0] = pixels[i][1] = pixels[i][2] = channel == 3 ? 65535 : 0;
            pixels[i][3] = 65535;
            pixels[i][channel] = levels[i];
        }
        karst_png_save("a.png", &(karst_image){4, 4, 4, KARST_PIXEL_U16, pixels}, NULL, NULL);
        karst_document *document = load_document(HOLED);
        const karst_image *mask = karst_document_get_info(document)->terrain->holes;
        for (size_t i = 0; i < 16; i++) {
            assert_int_equal(((const uint16_t *)mask->pixels)[i * mask->channels], levels[i]);
        }
        karst_document_destroy(document);
    }
}

static void assert_western_weights(const char *text, const float expected[8]) {
    karst_terrain *terrain = load_terrain(text);
    float weights[8] = {0};
    karst_weights_at(terrain, -250, 0, weights);
    assert_memory_equal(weights, expected, sizeof weights);
    karst_terrain_destroy(terrain);
}

TEST(an_opaque_alpha_beside_painted_colours_paints_nothing) {
    save_halves("a.png", 4, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255});
    assert_western_weights(PAINTED("karst.terrain", "", "\"a.png\""), (float[8]){1});
    assert_western_weights(PAINTED("ignifx.terrain", "", "\"a.png\""), (float[8]){1, 0, 0, 1});

    save_halves("black.png", 4, (uint8_t[]){0, 0, 0, 255, 0, 0, 0, 255});
    assert_western_weights(PAINTED("karst.terrain", "", "\"black.png\""), (float[8]){0, 0, 0, 1});
    assert_western_weights(PAINTED("karst.terrain", ", {\"name\": \"e\"}", "\"black.png\", \"a.png\""),
                           (float[8]){[4] = 1});

    save_halves("a.png", 4, (uint8_t[]){0, 0, 0, 255, 0, 255, 0, 0});
    assert_western_weights(PAINTED("karst.terrain", "", "\"a.png\""), (float[8]){0, 0, 0, 1});
}

static bool is_green_down(const char *format, const char *path, const char *more) {
    karst_document *document = load_document(text_of(
        "{\"format\": \"%s.terrain\", \"layers\": [{\"name\": \"a\", \"normal\": \"%s\"%s}]}", format, path, more));
    const bool green_down = karst_document_get_info(document)->material->layers[0].green_down;
    karst_document_destroy(document);
    return green_down;
}

/** Of the bumps sin(x) sin(y). A normal leans away from the higher side. */
static void save_bumps(double toward_the_bottom_row) {
    static uint8_t pixels[32][32][3];
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            pixels[y][x][0] = (uint8_t)(128 - 60 * cos(0.4 * x) * sin(0.4 * y));
            pixels[y][x][1] = (uint8_t)(128 - 60 * sin(0.4 * x) * cos(0.4 * y) * toward_the_bottom_row);
            pixels[y][x][2] = 240;
        }
    }
    karst_png_save("n.png", &(karst_image){32, 32, 3, KARST_PIXEL_U8, pixels}, NULL, NULL);
}

TEST(a_normal_map_shows_which_way_its_green_points) {
    save_bumps(1);
    assert_true(is_green_down("karst", "n.png", ""));
    assert_false(is_green_down("karst", "n.png", ", \"greenDown\": false"));
    assert_false(is_green_down("ignifx", "n.png", ""));
    save_bumps(-1);
    assert_false(is_green_down("karst", "n.png", ""));
    assert_true(is_green_down("karst", "n.png", ", \"greenDown\": true"));
}

/** Both libraries publish these as OpenGL's kind. */
TEST(photographed_normal_maps_show_it_too) {
    static const char *const NAMES[] = {"ambientcg/grass", "ambientcg/rock", "ambientcg/sand", "polyhaven/grass",
                                        "polyhaven/rock",  "polyhaven/sand", "polyhaven/snow"};
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        const char *path = test_data(text_of("textures/%s_normal.jpg", NAMES[i]));
        require(!is_green_down("karst", path, ""), "%s", path);
        karst_image image;
        karst_error error;
        assert_ok(karst_image_load(path, 8192, NULL, &image, &error), &error);
        for (size_t at = 1; at < 3 * (size_t)image.width * image.height; at += 3) {
            ((uint8_t *)image.pixels)[at] ^= 255;
        }
        assert_ok(karst_png_save("n.png", &image, NULL, &error), &error);
        karst_image_release(&image, NULL);
        require(is_green_down("karst", "n.png", ""), "%s, with its green turned", path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_mask_means_the_same_in_any_one_colour_and_on_any_background),
        scratch_test(a_mask_of_several_colours_keeps_its_red_and_says_so),
        scratch_test(a_soft_mask_keeps_its_levels_in_whichever_channel),
        scratch_test(an_opaque_alpha_beside_painted_colours_paints_nothing),
        scratch_test(a_normal_map_shows_which_way_its_green_points),
        scratch_test(photographed_normal_maps_show_it_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
