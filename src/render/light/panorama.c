/** A photographed sky. Its sun is taken out of the picture and made a light, so that it casts shadows. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "render/light/dome.h"

enum { WIDEST_DOME = 2048, MOST_TAPS = 8 };

/** A sun is this many times brighter than the mean of the sky, within a few degrees of its centre. */
#define SUN_CONTRAST 12
#define SUN_DEGREES 8

static karst_rgb read_pixel(const karst_image *image, double u, double v) {
    double color[3];
    for (uint32_t channel = 0; channel < 3; channel++) {
        const double value = karst_image_sample(image, u, v, image->channels < 3 ? 0 : channel);
        color[channel] = clamp_double(image->type == KARST_PIXEL_F32 ? value : karst_srgb_to_linear(value), 0, 1e12);
    }
    return (karst_rgb){color[0], color[1], color[2]};
}

/** Several taps a texel, so that a sun of a few pixels keeps its energy. */
static void resample(karst_dome *dome, const karst_image *image) {
    const int across = clamp_int(divide_up((int32_t)image->width, (int32_t)dome->width), 1, MOST_TAPS);
    for (uint32_t row = 0; row < dome->height; row++) {
        const double top = 0.5 - dome_elevation((double)row / dome->height) / 180;
        const double bottom = 0.5 - dome_elevation((row + 1.0) / dome->height) / 180;
        const int down = clamp_int((int32_t)ceil((bottom - top) * image->height), 1, MOST_TAPS);
        for (uint32_t column = 0; column < dome->width; column++) {
            karst_rgb sum = {0, 0, 0};
            for (int y = 0; y < down; y++) {
                for (int x = 0; x < across; x++) {
                    const double u = (column + (x + 0.5) / across) / dome->width;
                    sum = vec3_add(sum, read_pixel(image, u, mix(top, bottom, (y + 0.5) / down)));
                }
            }
            store_vec3(dome->radiance + 3 * (row * dome->width + column), vec3_scale(sum, 1.0 / (across * down)));
        }
    }
}

static void extract_sun(karst_dome *dome) {
    const uint32_t count = dome->width * dome->height / 2;
    uint32_t brightest = 0;
    double mean = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double brightness = luminance(dome_texel(dome, i));
        mean += brightness / count;
        brightest = brightness > luminance(dome_texel(dome, brightest)) ? i : brightest;
    }
    const karst_vec3 peak = karst_dome_direction(dome, brightest % dome->width, brightest / dome->width);
    karst_vec3 centre = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const karst_rgb color = dome_texel(dome, i);
        if (luminance(color) <= SUN_CONTRAST * mean) {
            continue;
        }
        const karst_vec3 direction = karst_dome_direction(dome, i % dome->width, i / dome->width);
        if (vec3_dot(direction, peak) > karst_cos_degrees(SUN_DEGREES)) {
            const double kept = SUN_CONTRAST * mean / luminance(color);
            const karst_rgb taken = vec3_scale(color, (1 - kept) * karst_dome_solid_angle(dome, i / dome->width));
            dome->sunlight = vec3_add(dome->sunlight, taken);
            centre = vec3_along(centre, direction, luminance(taken));
            store_vec3(dome->radiance + 3 * i, vec3_scale(color, kept));
        }
    }
    if (vec3_length(centre) > 0) {
        dome->sun_azimuth = bearing_degrees(centre.x, centre.z);
        dome->sun_elevation = first_quadrant_degrees(centre.y, hypot(centre.x, centre.z));
    }
}

karst_status karst_dome_from_panorama(karst_dome *dome, const karst_environment_desc *environment,
                                      const karst_host *host, karst_error *error) {
    *dome = (karst_dome){.width = 128,
                         .bearing = 180 + environment->sky_rotation,
                         .sun_azimuth = environment->sun_azimuth,
                         .sun_elevation = environment->sun_elevation};
    while (dome->width < environment->sky_image->width && dome->width < WIDEST_DOME) {
        dome->width *= 2;
    }
    dome->height = dome->width / 2;
    dome->radiance = karst_allocate(host, (size_t)dome->width * dome->height, 3 * sizeof(float));
    if (!dome->radiance) {
        return KARST_FAIL_MEMORY(error);
    }
    resample(dome, environment->sky_image);
    extract_sun(dome);
    return KARST_OK;
}
