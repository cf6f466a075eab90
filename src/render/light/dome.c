#include "render/light/dome.h"

#include "core/base/vec3.h"

karst_vec3 karst_compass_direction(double azimuth, double elevation) {
    const double level = karst_cos_degrees(elevation);
    return (karst_vec3){level * karst_sin_degrees(azimuth), karst_sin_degrees(elevation),
                        level * karst_cos_degrees(azimuth)};
}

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
    for (uint32_t row = 0; row < dome->height / 2; row++) {
        const double solid_angle = karst_dome_solid_angle(dome, row);
        for (uint32_t column = 0; column < dome->width; column++) {
            const karst_vec3 d = karst_dome_direction(dome, column, row);
            const double basis[9] = {
                1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.z * d.x, 3 * d.y * d.y - 1, d.x * d.x - d.z * d.z};
            for (int term = 0; term < 9; term++) {
                terms[term] = vec3_along(terms[term], dome_texel(dome, row * dome->width + column),
                                         FACTORS[term] * basis[term] * solid_angle);
            }
        }
    }
}
