#include "render/light/dome.h"

#include "core/base/vec3.h"

karst_vec3 karst_dome_direction(const karst_dome *dome, uint32_t column, uint32_t row) {
    return karst_compass_direction(dome->bearing + 360 * (column + 0.5) / dome->width,
                                   dome_elevation((row + 0.5) / dome->height));
}

double karst_dome_solid_angle(const karst_dome *dome, uint32_t row) {
    const double top = karst_sin_degrees(dome_elevation((double)row / dome->height));
    const double bottom = karst_sin_degrees(dome_elevation((row + 1.0) / dome->height));
    return 2 * KARST_PI * (top - bottom) / dome->width;
}

void karst_dome_halve(karst_dome *dome) {
    float *halved = dome->radiance;
    for (size_t row = 0; row < dome->height; row += 2) {
        for (size_t i = row * dome->width; i < (row + 1) * dome->width; i += 2, halved += 3) {
            const karst_rgb upper = vec3_add(dome_texel(dome, i), dome_texel(dome, i + 1));
            const karst_rgb lower = vec3_add(dome_texel(dome, i + dome->width), dome_texel(dome, i + dome->width + 1));
            store_vec3(halved, vec3_scale(vec3_add(upper, lower), 0.25));
        }
    }
    dome->width /= 2;
    dome->height /= 2;
}

/** Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps", 2001. */
void karst_dome_harmonics(const karst_dome *dome, karst_rgb terms[9]) {
    // Each is the cosine lobe's weight for the band, times the square of the basis function's constant.
    static const double FACTORS[9] = {0.25, 0.5, 0.5, 0.5, 0.9375, 0.9375, 0.9375, 0.078125, 0.234375};
    for (int term = 0; term < 9; term++) {
        terms[term] = (karst_rgb){0, 0, 0};
    }
    const double step_sine = karst_sin_degrees(360.0 / dome->width);
    const double step_cosine = karst_cos_degrees(360.0 / dome->width);
    for (uint32_t row = 0; row < dome->height / 2; row++) {
        // Along a row, each term is one of these five functions of the bearing, times a constant.
        karst_rgb sums[5] = {{0, 0, 0}};
        double x = karst_sin_degrees(180.0 / dome->width), z = karst_cos_degrees(180.0 / dome->width);
        for (uint32_t column = 0; column < dome->width; column++) {
            const double functions[5] = {1, x, z, z * x, x * x - z * z};
            for (int i = 0; i < 5; i++) {
                sums[i] = vec3_along(sums[i], dome_texel(dome, row * dome->width + column), functions[i]);
            }
            x = functions[1] * step_cosine + z * step_sine;
            z = z * step_cosine - functions[1] * step_sine;
        }
        const karst_vec3 north = karst_compass_direction(0, dome_elevation((row + 0.5) / dome->height));
        const double y = north.y, level = north.z;
        static const int FUNCTION_OF[9] = {0, 1, 0, 2, 1, 2, 3, 0, 4};
        const double constants[9] = {
            1, level, y, level, level * y, level * y, level * level, 3 * y * y - 1, level * level};
        const double solid_angle = karst_dome_solid_angle(dome, row);
        for (int term = 0; term < 9; term++) {
            terms[term] =
                vec3_along(terms[term], sums[FUNCTION_OF[term]], FACTORS[term] * constants[term] * solid_angle);
        }
    }
}

/** Like an eye, it makes up for most of a change in light, so that dusk is still dimmer than noon. */
static double automatic_exposure(const karst_dome *dome, const karst_rgb harmonics[9], bool physical) {
    const double from_sky = luminance(vec3_along(vec3_add(harmonics[0], harmonics[2]), harmonics[7], 2));
    const double on_slopes = mix(0.55, 1, max_double(karst_sin_degrees(dome->sun_elevation), 0));
    const double light = max_double(from_sky + on_slopes * luminance(dome->sunlight), 1e-12);
    return physical ? 5.6 / pow(light + 3e-3, 0.8) : 5.2 / light;
}

karst_dome_light karst_dome_measure(const karst_dome *dome, const karst_environment_desc *environment, bool physical) {
    karst_dome_light light = {0};
    karst_dome_harmonics(dome, light.harmonics);
    const double exposure = automatic_exposure(dome, light.harmonics, physical) * exp2(environment->exposure);
    light.brightness = exposure * environment->sky_intensity;
    for (int term = 0; term < 9; term++) {
        // Clouds send down white light, which the clear dome lacks.
        const double white = physical ? 0.9 * environment->clouds * luminance(light.harmonics[term]) : 0;
        const karst_rgb clouded = vec3_add(light.harmonics[term], (karst_rgb){white, white, white});
        light.harmonics[term] = vec3_scale(clouded, light.brightness);
    }
    for (uint32_t column = 0; column < dome->width; column++) {
        light.horizon = vec3_add(light.horizon, dome_texel(dome, dome->height * 3 / 8 * dome->width + column));
    }
    light.horizon = vec3_scale(light.horizon, light.brightness / dome->width);
    light.sunlight = vec3_scale(dome->sunlight, exposure * environment->sun_intensity);
    return light;
}

/** Turns the factors of a sine and a cosine. */
static void turn_pair(karst_rgb *of_sine, karst_rgb *of_cosine, double degrees) {
    const double sine = karst_sin_degrees(degrees), cosine = karst_cos_degrees(degrees);
    const karst_rgb before = *of_sine;
    *of_sine = vec3_along(vec3_scale(before, cosine), *of_cosine, sine);
    *of_cosine = vec3_along(vec3_scale(*of_cosine, cosine), before, -sine);
}

void karst_harmonics_turn(karst_rgb terms[9], double degrees) {
    turn_pair(&terms[1], &terms[3], degrees);
    turn_pair(&terms[4], &terms[5], degrees);
    // zx is half the sine of twice the bearing, and x^2 - z^2 is minus its cosine.
    karst_rgb of_sine = vec3_scale(terms[6], 0.5), of_cosine = vec3_scale(terms[8], -1);
    turn_pair(&of_sine, &of_cosine, 2 * degrees);
    terms[6] = vec3_scale(of_sine, 2);
    terms[8] = vec3_scale(of_cosine, -1);
}
