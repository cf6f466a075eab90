#include "core/base/maths.h"

#include "core/base/vec3.h"

// ln 2 in two parts, the first with trailing zero bits, so that its product with an exponent is exact.
static const double LN2_HIGH = 0.693147180369123816490;
static const double LN2_LOW = 1.90821492927058770002e-10;

/** The sine of `degrees` plus whole quarter turns, by Taylor series within 45 degrees of an axis. */
static double sine_after_quarters(double degrees, int quarters) {
    if (!isfinite(degrees)) {
        return NAN;
    }
    const double turned = fmod(degrees, 360);
    const double nearest = floor(turned / 90 + 0.5);
    const double x = (turned - nearest * 90) * (KARST_PI / 180);
    const int quadrant = ((int)nearest + quarters + 8) % 4;
    const int cosine = quadrant % 2;
    double sum = 1;
    for (int n = 19 - cosine; n > 1; n -= 2) {
        sum = 1 - sum * x * x / (n * (n - 1));
    }
    const double value = cosine ? sum : x * sum;
    return quadrant >= 2 ? 0 - value : value;
}

double karst_sin_degrees(double degrees) {
    return sine_after_quarters(degrees, 0);
}

double karst_cos_degrees(double degrees) {
    return sine_after_quarters(degrees, 1);
}

double karst_exp(double x) {
    if (isnan(x)) {
        return x;
    }
    const double bounded = clamp_double(x, -800, 800);
    const double doublings = floor(bounded / (LN2_HIGH + LN2_LOW) + 0.5);
    const double rest = (bounded - doublings * LN2_HIGH) - doublings * LN2_LOW;
    double sum = 1;
    for (int n = 13; n > 0; n--) {
        sum = 1 + sum * (rest / n);
    }
    return ldexp(sum, (int)doublings);
}

double karst_log(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < 0.70710678118654752) {
        mantissa *= 2;
        exponent--;
    }
    // ln m = 2 artanh((m - 1) / (m + 1))
    const double z = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2) {
        sum = sum * (z * z) + 1.0 / n;
    }
    return exponent * LN2_HIGH + (2 * z * sum + exponent * LN2_LOW);
}

double karst_pow(double base, double exponent) {
    return base == 0 || exponent == 1 ? base : karst_exp(exponent * karst_log(base));
}

karst_vec3 karst_compass_direction(double azimuth, double elevation) {
    const double level = karst_cos_degrees(elevation);
    return (karst_vec3){level * karst_sin_degrees(azimuth), karst_sin_degrees(elevation),
                        level * karst_cos_degrees(azimuth)};
}
