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
    const double level = cos(M_PI / 6);
    const karst_ray ray = {
        {0, karst_height_at(terrain, 0, 0) + 36, -72 * level}, {right, up * level - 0.5, level + up / 2}, 1e3};
    karst_hit hit;
    if (!karst_raycast(terrain, &ray, &hit)) {
        return SHOWN_SKY;
    }
    static const shown layers[] = {SHOWN_GREEN, SHOWN_RED, SHOWN_BLUE};
    return hit.inside ? SHOWN_UNSURE : layers[karst_layer_at(terrain, hit.point.x, hit.point.z)];
}

/** Compares the pixels that are well clear of any outline, since coarse patches move those a little. */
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

static run_result run_example(const char *const *arguments) {
    return assert_succeeds(run_program(arguments, ""));
}

TEST(it_draws_the_terrain_and_follows_a_dig) {
    write_valley("\"holes\": \"holes.png\",");
    const run_result result = run_example(ARGUMENTS("xvfb-run", "-a", EXAMPLE, VALLEY, "before.png", "after.png"));
    karst_terrain *terrain = load_terrain(VALLEY);
    check_picture(terrain, "before.png");
    karst_terrain_destroy(terrain);

    // The pit is 6 m deep, in the middle of the picture. It shows no sky, and its floor is not the ground of before.
    const karst_image *after = load_image("after.png");
    double light = 0;
    for (uint32_t i = 0; i < 120 * 60; i++) {
        assert_int_not_equal(shown_at(after, 340 + i % 120, 225 + i / 120), SHOWN_SKY);
        light += pixel_at(after, 340 + i % 120, 225 + i / 120, 1);
    }
    const karst_image *before = load_image("before.png");
    for (uint32_t i = 0; i < 120 * 60; i++) {
        light -= pixel_at(before, 340 + i % 120, 225 + i / 120, 1);
    }
    assert_true(fabs(light) > 120 * 60);
    assert_in_range(reported(result, "after.png", 2), 1, 64 << 10); // A page of heights alone has more bytes.
}

TEST(it_streams_a_terrain_with_plants_and_a_lake) {
    write_text("pond.terrain.json",
               "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": 513,"
               "\"size\": {\"width\": 512, \"depth\": 512, \"height\": 10}, \"noise\": {\"frequency\": 1e-6},"
               "\"layers\": [{\"name\": \"clay\", \"color\": [1, 0, 0]}],"
               "\"brushes\": [{\"mode\": \"set\", \"position\": [0, 20, 0], \"innerRadius\": 200},"
               "{\"mode\": \"set\", \"position\": [-20, 10, 0], \"innerRadius\": 8}],"
               "\"water\": {\"lakes\": [{\"at\": [-20, 0], \"level\": 19}]},"
               "\"scatter\": [{\"name\": \"bushes\", \"mesh\": \"bush\", \"density\": 0,"
               "\"place\": [{\"position\": [20, 0], \"scale\": 5}]}]}");
    run_example(ARGUMENTS("xvfb-run", "-a", EXAMPLE, "--stream", "pond.terrain.json", "before.png", "after.png", "72"));
    // At 72 m a metre is 8.4 pixels.
    const karst_image *picture = load_image("before.png");
    assert_int_equal(shown_at(picture, 400, 250), SHOWN_RED);
    assert_true(pixel_at(picture, 232, 256, 2) > 40 && shown_at(picture, 232, 256) != SHOWN_SKY); // Clay has no blue.
    int leaves = 0;
    for (uint32_t i = 0; i < 30 * 30; i++) {
        leaves += shown_at(picture, 555 + i % 30, 215 + i / 30) == SHOWN_GREEN;
    }
    assert_true(leaves > 30 * 30 / 3);
}

TEST(it_links_no_webgpu) {
    const run_result libraries = assert_succeeds(run_program(ARGUMENTS("ldd", EXAMPLE), ""));
    assert_contains(libraries.output, "libglfw");
    assert_null(strstr(libraries.output, "wgpu"));
}

int main(void) {
    // Mesa's software driver would spend longer optimising these shaders than running them.
    setenv("GALLIVM_PERF", "nopt", 0);
    const struct CMUnitTest tests[] = {
        scratch_test(it_draws_the_terrain_and_follows_a_dig),
        scratch_test(it_streams_a_terrain_with_plants_and_a_lake),
        scratch_test(it_links_no_webgpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
