// The OpenGL example, on a virtual display. Rays cast on the same terrain say what each pixel should show.
#include "cli/support/valley.h"

#define EXAMPLE (KARST_BINARY_DIR "/examples/opengl_example")

typedef enum shown { SHOWN_RED, SHOWN_GREEN, SHOWN_BLUE, SHOWN_SKY, SHOWN_UNSURE } shown;

static shown shown_at(const karst_image *picture, uint32_t x, uint32_t y) {
    const double r = pixel_at(picture, x, y, 0), g = pixel_at(picture, x, y, 1), b = pixel_at(picture, x, y, 2);
    return r == 153 && g == 204 && b == 255 ? SHOWN_SKY : r > g && r > b ? SHOWN_RED : g > b ? SHOWN_GREEN : SHOWN_BLUE;
}

/** The example's camera is 72 m from the middle, looking north and 30 degrees down, with 45 degrees of view. */
static shown expected_at(const karst_terrain *terrain, double x, double y) {
    const double scale = tan(M_PI / 8) / 250, right = (x - 400) * scale, up = (250 - y) * scale;
    const karst_range heights = karst_terrain_get_info(terrain)->heights;
    const double level = cos(M_PI / 6);
    const karst_ray ray = {
        {0, (heights.low + heights.high) / 2 + 36, -72 * level}, {right, up * level - 0.5, level + up / 2}, 1e3};
    karst_hit hit;
    if (!karst_raycast(terrain, &ray, &hit)) {
        return SHOWN_SKY;
    }
    static const shown layers[] = {SHOWN_GREEN, SHOWN_RED, SHOWN_BLUE};
    return hit.inside ? SHOWN_UNSURE : layers[karst_layer_at(terrain, hit.point.x, hit.point.z)];
}

/** Compares the pixels that are well clear of any outline, since coarse chunks move those a little. */
static void check_picture(const karst_terrain *terrain, const char *path) {
    const karst_image *picture = load_image(path);
    int32_t seen[SHOWN_UNSURE] = {0};
    for (uint32_t y = 5; y < picture->height; y += 7) {
        for (uint32_t x = 5; x < picture->width; x += 7) {
            shown expected = expected_at(terrain, x, y);
            for (int32_t i = 0; i < 8; i++) {
                const shown near = expected_at(terrain, x + 6 * cos(i * M_PI_4), y + 6 * sin(i * M_PI_4));
                expected = near == expected ? expected : SHOWN_UNSURE;
            }
            if (expected != SHOWN_UNSURE) {
                require(shown_at(picture, x, y) == expected, "%s should show %d at (%u, %u)", path, expected, x, y);
                seen[expected]++;
            }
        }
    }
    for (int32_t i = 0; i < SHOWN_UNSURE; i++) {
        assert_true(seen[i] > 100);
    }
}

static bool differ_at(uint32_t x, uint32_t y) {
    const double before = pixel_at(load_image("before.png"), x, y, 2);
    return pixel_at(load_image("after.png"), x, y, 2) != before;
}

TEST(it_draws_the_terrain_and_follows_an_edit) {
    write_valley("\"holes\": \"holes.png\", \"chunks\": {\"size\": 8, \"lodLevels\": 2, \"lodDistance\": 60},");
    const run_result result = assert_succeeds(
        run_program(ARGUMENTS("xvfb-run", "--auto-servernum", EXAMPLE, VALLEY, "before.png", "after.png"), ""));
    karst_terrain *terrain = load_terrain(VALLEY);
    check_picture(terrain, "before.png");
    karst_terrain_destroy(terrain);

    // The volcano is 12 m of the blue layer. Its western flank hides ground that was red.
    assert_int_equal(shown_at(load_image("before.png"), 385, 205), SHOWN_RED);
    assert_int_equal(shown_at(load_image("after.png"), 385, 205), SHOWN_BLUE);
    assert_true(differ_at(440, 240));
    assert_false(differ_at(650, 260));

    const double drawn = reported(result, "after.png", 0), coarse = reported(result, "after.png", 2);
    assert_true(coarse > 0 && coarse < drawn);
    assert_near(reported(result, "after.png", 3), 0, 5 * VALLEY_COLUMNS * VALLEY_ROWS / 4.0);
}

TEST(it_links_no_webgpu) {
    const run_result libraries = assert_succeeds(run_program(ARGUMENTS("ldd", EXAMPLE), ""));
    assert_contains(libraries.output, "libglfw");
    assert_null(strstr(libraries.output, "wgpu"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_draws_the_terrain_and_follows_an_edit),
        scratch_test(it_links_no_webgpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
