#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "render/light/dome.h"
#include "sky.h"

/** The physical sky is smooth, but for the band along the horizon. */
enum { LEAST_WIDTH = 512 };
#define LAND_ALBEDO 0.12

/** `row` and `column` count the centres of the dome's texels. */
static karst_rgb sample_dome(const karst_dome *dome, double column, double row) {
    const size_t left = (size_t)column % dome->width, right = (left + 1) % dome->width;
    const size_t upper = (size_t)row * dome->width, lower = upper + dome->width;
    const double across = column - floor(column);
    return vec3_mix(vec3_mix(dome_texel(dome, upper + left), dome_texel(dome, upper + right), across),
                    vec3_mix(dome_texel(dome, lower + left), dome_texel(dome, lower + right), across),
                    row - floor(row));
}

static void fill_texels(web_sky *sky, const karst_dome *dome, const karst_dome_light *light, bool physical) {
    // An engine takes the light from below out of the panorama too, so that half shows sunlit land.
    const karst_rgb daylight =
        vec3_along(sky->overhead, light->sunlight, max_double(karst_sin_degrees(dome->sun_elevation), 0));
    const karst_rgb land = vec3_scale(daylight, LAND_ALBEDO / KARST_PI);
    const double turns = 0.5 - dome->bearing / 360, first = (turns - floor(turns) + 1) * dome->width - 0.5;
    float *texel = sky->texels;
    for (uint32_t y = 0; y < sky->height; y++) {
        const double rise = 1 - (2.0 * y + 1) / sky->height;
        const double row = (0.5 - 0.5 * copysign(sqrt(fabs(rise)), rise)) * dome->height - 0.5;
        const double land_share = physical ? smooth_step(-2.5 * rise - 0.1) : 0;
        for (uint32_t x = 0; x < sky->width; x++, texel += 4) {
            const karst_rgb radiance = sample_dome(dome, first + (x + 0.5) * dome->width / sky->width,
                                                   clamp_double(row, 0, dome->height - 1.001));
            store_vec3(texel, vec3_mix(vec3_scale(radiance, light->brightness), land, land_share));
            texel[3] = 1;
        }
    }
}

static karst_status draw_dome(const karst_environment_desc *environment, const karst_dome *dome, bool physical,
                              const karst_host *host, web_sky *sky, karst_error *error) {
    const karst_dome_light light = karst_dome_measure(dome, environment, physical);
    const uint32_t width = dome->width > LEAST_WIDTH ? dome->width : LEAST_WIDTH;
    *sky = (web_sky){.width = width,
                     .height = width / 2,
                     .texels = karst_allocate(host, (size_t)width * width / 2, sizeof(float[4])),
                     .sun_azimuth = dome->sun_azimuth,
                     .sun_elevation = dome->sun_elevation,
                     .sunlight = light.sunlight,
                     .horizon = light.horizon,
                     .overhead = vec3_along(vec3_add(light.harmonics[0], light.harmonics[2]), light.harmonics[7], 2),
                     .is_physical = physical};
    if (!sky->texels) {
        return KARST_FAIL_MEMORY(error);
    }
    fill_texels(sky, dome, &light, physical);
    return KARST_OK;
}

karst_status web_sky_draw(const karst_environment_desc *environment, double sun_azimuth, double sun_elevation,
                          web_sky *sky, karst_error *error) {
    karst_host host;
    KARST_TRY(karst_host_read(&host, NULL, error));
    karst_dome dome;
    if (karst_image_is_usable(environment->sky_image)) {
        karst_status status = karst_dome_from_panorama(&dome, environment, &host, error);
        status = status == KARST_OK ? draw_dome(environment, &dome, false, &host, sky, error) : status;
        karst_release(&host, dome.radiance);
        return status;
    }
    if (!isfinite(sun_azimuth) || !(fabs(sun_elevation) <= 90)) {
        return KARST_FAIL_ARGUMENT(error, "the sun needs a finite azimuth, and an elevation from -90 to 90");
    }
    karst_atmosphere *atmosphere = karst_atmosphere_create(&host);
    if (!atmosphere) {
        return KARST_FAIL_MEMORY(error);
    }
    dome = karst_atmosphere_dome(atmosphere, sun_elevation);
    dome.bearing = dome.sun_azimuth = sun_azimuth;
    const karst_status status = draw_dome(environment, &dome, true, &host, sky, error);
    karst_release(&host, atmosphere);
    return status;
}
