#include "karst/presets.h"
#include "support/testing.h"
#include "support/watched_host.h"

enum { SIDE = 128, TEXELS = SIDE * SIDE };

static karst_texture_set generate(const char *name, uint32_t seed) {
    karst_texture_set set;
    karst_error error;
    assert_ok(karst_texture_generate(name, SIDE, seed, NULL, &set, &error), &error);
    return set;
}

/** Wraps around. */
static double value_at(const karst_image *image, int x, int y, int channel) {
    return ((const uint8_t *)image->pixels)[((y + SIDE) % SIDE * SIDE + (x + SIDE) % SIDE) * image->channels + channel];
}

/** How much one column or row differs from the one before it. */
static double step_at(const karst_image *image, int line, bool rows) {
    double sum = 0;
    for (int i = 0; i < SIDE; i++) {
        sum += rows ? fabs(value_at(image, i, line, 0) - value_at(image, i, line - 1, 0))
                    : fabs(value_at(image, line, i, 0) - value_at(image, line - 1, i, 0));
    }
    return sum;
}

static void assert_seamless(const karst_image *image, const char *name) {
    for (int rows = 0; rows < 2; rows++) {
        double largest = 0;
        for (int line = 1; line < SIDE; line++) {
            largest = fmax(largest, step_at(image, line, rows));
        }
        require(largest > 0 && step_at(image, 0, rows) < 1.1 * largest, "%s has a seam", name);
    }
}

/** Red leans away from higher ground on the right, and green, being up, away from higher ground above. */
static void assert_normals_follow_heights(const karst_texture_set *set, const char *name) {
    int agree[2] = {0}, disagree[2] = {0};
    for (int i = 0; i < TEXELS; i++) {
        const int x = i % SIDE, y = i / SIDE;
        const double falls[2] = {value_at(&set->height, x - 1, y, 0) - value_at(&set->height, x + 1, y, 0),
                                 value_at(&set->height, x, y + 1, 0) - value_at(&set->height, x, y - 1, 0)};
        double squared = 0;
        for (int k = 0; k < 3; k++) {
            const double part = value_at(&set->normal, x, y, k) / 127.5 - 1;
            squared += part * part;
            if (k < 2) {
                agree[k] += part * falls[k] > 0;
                disagree[k] += part * falls[k] < 0;
            }
        }
        assert_near(squared, 1, 0.02);
    }
    require(agree[0] > 50 * disagree[0] && agree[1] > 50 * disagree[1], "%s has wrong normals", name);
}

static double mean_luminance(const karst_image *albedo) {
    static const double weights[3] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int i = 0; i < 3 * TEXELS; i++) {
        const double srgb = ((const uint8_t *)albedo->pixels)[i] / 255.0;
        sum += weights[i % 3] * (srgb < 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4));
    }
    return sum / TEXELS;
}

TEST(each_texture_tiles_and_reflects_as_real_ground_does) {
    static const struct {
        const char *name;
        double darkest, lightest;
    } grounds[] = {{"grass", 0.08, 0.2}, {"heath", 0.04, 0.12}, {"dirt", 0.08, 0.25}, {"gravel", 0.15, 0.3},
                   {"sand", 0.3, 0.5},   {"snow", 0.75, 0.9},   {"rock", 0.1, 0.3},   {"sandstone", 0.18, 0.4},
                   {"scree", 0.1, 0.3},  {"forest", 0.04, 0.15}};
    assert_null(karst_texture_name(COUNT(grounds)));
    for (uint32_t i = 0; i < COUNT(grounds); i++) {
        const char *name = grounds[i].name;
        assert_string_equal(karst_texture_name(i), name);
        karst_texture_set set = generate(name, 1);
        assert_seamless(&set.albedo, name);
        assert_seamless(&set.height, name);
        assert_normals_follow_heights(&set, name);
        const double luminance = mean_luminance(&set.albedo);
        require(luminance > grounds[i].darkest && luminance < grounds[i].lightest, "%s reflects %g", name, luminance);
        karst_texture_set_release(&set, NULL);
    }
}

TEST(the_seed_alone_picks_the_pattern) {
    karst_texture_set sets[3] = {generate("dirt", 1), generate("dirt", 1), generate("dirt", 1 + 65536)};
    assert_memory_equal(sets[0].albedo.pixels, sets[1].albedo.pixels, 3 * TEXELS);
    assert_memory_not_equal(sets[0].albedo.pixels, sets[2].albedo.pixels, 3 * TEXELS);
    for (int i = 0; i < 3; i++) {
        karst_texture_set_release(&sets[i], NULL);
    }
}

static karst_status generate_small(const karst_host *host, void *user) {
    karst_texture_set set;
    const karst_status status = karst_texture_generate(user, 16, 1, host, &set, NULL);
    karst_texture_set_release(&set, host);
    return status;
}

TEST(failures_leave_nothing) {
    karst_texture_set set;
    assert_int_equal(karst_texture_generate("rock", 5000, 1, NULL, &set, NULL), KARST_INVALID);
    assert_int_equal(generate_small(NULL, "lava"), KARST_INVALID);
    refuse_each_allocation(generate_small, "snow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_texture_tiles_and_reflects_as_real_ground_does),
        cmocka_unit_test(the_seed_alone_picks_the_pattern),
        cmocka_unit_test(failures_leave_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
