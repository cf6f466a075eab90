#include "core/base/maths.h"
#include "support/testing.h"

TEST(agrees_with_libm) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const double degrees = random_between(&seed, -1000, 1000);
        assert_near(karst_sin_degrees(degrees), sin(degrees * M_PI / 180), 1e-14);
        assert_near(karst_cos_degrees(degrees), cos(degrees * M_PI / 180), 1e-14);
        const double x = random_between(&seed, -30, 30);
        assert_near(karst_exp(x) / exp(x), 1, 2e-15);
        assert_near(karst_log(exp(x)), log(exp(x)), 1e-14);
        assert_near(karst_pow(fabs(x), 2.7) / pow(fabs(x), 2.7), 1, 2e-14);
        const double north = random_between(&seed, -30, 30);
        assert_near(bearing_degrees(x, north), fmod(atan2(x, north) * 180 / M_PI + 360, 360), 1e-12);
    }
}

TEST(is_exact_on_the_axes) {
    const double sines[] = {0, 1, 0, -1};
    for (int quarter = -8; quarter <= 8; quarter++) {
        assert_near(karst_sin_degrees(quarter * 90.0), sines[(quarter + 8) % 4], 0);
        assert_near(karst_cos_degrees(quarter * 90.0), sines[(quarter + 9) % 4], 0);
    }
    assert_near(first_quadrant_degrees(0, 1), 0, 0);
    assert_near(first_quadrant_degrees(3, 3), 45, 0);
    assert_near(bearing_degrees(0, -2), 180, 0);
    assert_near(bearing_degrees(0, 0), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_libm), cmocka_unit_test(is_exact_on_the_axes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
