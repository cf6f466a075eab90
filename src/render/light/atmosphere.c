/**
 * Earth's sky: Rayleigh and Mie scattering and ozone, with the coefficients of Hillaire, "A Scalable and Production
 * Ready Sky and Atmosphere Rendering Technique", 2020. Lengths are kilometres.
 */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"
#include "render/light/dome.h"

#include <string.h>

#define EARTH_RADIUS 6360.0
#define AIR_TOP 80.0
#define OBSERVER_ALTITUDE 0.6
#define AEROSOL_SCATTERING 0.014
#define AEROSOL_ASYMMETRY 0.76

enum { DOME_WIDTH = 128, DOME_HEIGHT = 64, VIEW_STEPS = 20, SUN_STEPS = 16, ALTITUDES = 24, SUN_ANGLES = 64 };

static const karst_rgb RAYLEIGH = {5.802e-3, 13.558e-3, 33.1e-3};
static const karst_rgb SUNLIGHT = {0.96, 1, 1.07}; // Above the air: such that daylight below it is white.
static const karst_rgb OZONE = {0.650e-3, 1.881e-3, 0.085e-3};

typedef struct air {
    karst_rgb rayleigh, extinction;
    double aerosol;
} air;

/** How much sunlight reaches each altitude, for each cosine of the sun's angle from the zenith. */
typedef struct sun_table {
    karst_rgb light[ALTITUDES][SUN_ANGLES];
} sun_table;

static air air_at(double altitude) {
    air here = {.rayleigh = vec3_scale(RAYLEIGH, exp(-altitude / 8)),
                .aerosol = AEROSOL_SCATTERING * exp(-altitude / 1.2)};
    const double aerosol = 1.11 * here.aerosol;
    here.extinction = vec3_along(vec3_add(here.rayleigh, (karst_rgb){aerosol, aerosol, aerosol}), OZONE,
                                 max_double(0, 1 - fabs(altitude - 25) / 15));
    return here;
}

static karst_rgb transmittance(karst_rgb optical_depth) {
    return (karst_rgb){exp(-optical_depth.x), exp(-optical_depth.y), exp(-optical_depth.z)};
}

static double distance_to_space(double radius, double cosine) {
    const double top = EARTH_RADIUS + AIR_TOP;
    return sqrt(max_double(0, top * top - radius * radius * (1 - cosine * cosine))) - radius * cosine;
}

static double radius_after(double radius, double cosine, double distance) {
    return sqrt(radius * radius + distance * (distance + 2 * radius * cosine));
}

/** Steps grow with distance, as the air thins. Returns the middle of one, as a share of the way, and its length. */
static double step_middle(int step, int steps, double *length) {
    *length = (2.0 * step + 1) / (steps * steps);
    return (double)(step * step) / (steps * steps) + *length / 2;
}

static karst_rgb sunlight_at(double altitude, double cosine) {
    const double radius = EARTH_RADIUS + altitude;
    const double total = distance_to_space(radius, cosine);
    karst_rgb depth = {0, 0, 0};
    for (int step = 0; step < SUN_STEPS; step++) {
        double length;
        const double height =
            radius_after(radius, cosine, total * step_middle(step, SUN_STEPS, &length)) - EARTH_RADIUS;
        // Under the ground the air grows so dense that it stands in for the Earth's shadow.
        depth = vec3_along(depth, air_at(max_double(height, -10)).extinction, total * length);
    }
    return vec3_multiply(transmittance(depth), SUNLIGHT);
}

static void fill_sun_table(sun_table *table) {
    for (int row = 0; row < ALTITUDES; row++) {
        const double rise = row / (ALTITUDES - 1.0);
        for (int column = 0; column < SUN_ANGLES; column++) {
            const double root = 1.5 * column / (SUN_ANGLES - 1.0) - 0.5;
            table->light[row][column] = sunlight_at(AIR_TOP * rise * rise, root * fabs(root));
        }
    }
}

static karst_rgb look_up_sun(const sun_table *table, double altitude, double cosine) {
    const double y = clamp_double(sqrt(altitude / AIR_TOP), 0, 0.9999) * (ALTITUDES - 1);
    const double x = clamp_double((copysign(sqrt(fabs(cosine)), cosine) + 0.5) / 1.5, 0, 0.9999) * (SUN_ANGLES - 1);
    const karst_rgb *below = &table->light[(int)y][(int)x];
    const karst_rgb *above = &table->light[(int)y + 1][(int)x];
    return vec3_mix(vec3_mix(below[0], below[1], x - floor(x)), vec3_mix(above[0], above[1], x - floor(x)),
                    y - floor(y));
}

/** Light that has scattered more than once, taken as the same from all sides: sunlight from higher up, made bluer. */
static karst_rgb skylight_at(const sun_table *table, double altitude, double cosine) {
    const karst_rgb above = look_up_sun(table, altitude + 14, cosine + 0.03);
    return vec3_scale(vec3_multiply(above, (karst_rgb){0.5, 0.68, 1}), 0.014 + 0.07 * sqrt(max_double(cosine, 0)));
}

static karst_rgb radiance_along(const sun_table *table, karst_vec3 view, karst_vec3 sun) {
    const double cosine = vec3_dot(view, sun);
    const double g = AEROSOL_ASYMMETRY;
    const double rayleigh_phase = 3 * (1 + cosine * cosine) / (16 * KARST_PI);
    const double aerosol_phase = (1 - g * g) / (4 * KARST_PI * pow(1 + g * g - 2 * g * cosine, 1.5));
    const double start = EARTH_RADIUS + OBSERVER_ALTITUDE;
    const double total = distance_to_space(start, view.y);
    karst_rgb radiance = {0, 0, 0};
    karst_rgb visible = {1, 1, 1};
    for (int step = 0; step < VIEW_STEPS; step++) {
        double length;
        const double distance = total * step_middle(step, VIEW_STEPS, &length);
        const double radius = radius_after(start, view.y, distance);
        const double altitude = radius - EARTH_RADIUS;
        const double sun_cosine = (start * sun.y + distance * cosine) / radius;
        const air here = air_at(altitude);
        const karst_rgb aerosol = {here.aerosol, here.aerosol, here.aerosol};
        const karst_rgb source =
            vec3_add(vec3_multiply(look_up_sun(table, altitude, sun_cosine),
                                   vec3_along(vec3_scale(here.rayleigh, rayleigh_phase), aerosol, aerosol_phase)),
                     vec3_multiply(skylight_at(table, altitude, sun_cosine), vec3_add(here.rayleigh, aerosol)));
        const karst_rgb through = transmittance(vec3_scale(here.extinction, total * length));
        const karst_rgb gathered = {(1 - through.x) / here.extinction.x, (1 - through.y) / here.extinction.y,
                                    (1 - through.z) / here.extinction.z};
        radiance = vec3_add(radiance, vec3_multiply(vec3_multiply(visible, source), gathered));
        visible = vec3_multiply(visible, through);
    }
    return vec3_add(radiance, (karst_rgb){1e-7, 2e-7, 5e-7}); // Starlight, so that night is not quite black.
}

karst_status karst_dome_from_atmosphere(karst_dome *dome, const karst_environment_desc *environment,
                                        const karst_host *host, karst_error *error) {
    const karst_vec3 sun = karst_compass_direction(0, environment->sun_elevation);
    *dome = (karst_dome){
        .width = DOME_WIDTH,
        .height = DOME_HEIGHT,
        .radiance = karst_allocate(host, (size_t)DOME_WIDTH * DOME_HEIGHT, 3 * sizeof(float)),
        .bearing = environment->sun_azimuth,
        .sun_azimuth = environment->sun_azimuth,
        .sun_elevation = environment->sun_elevation,
        .sunlight = vec3_scale(sunlight_at(3 * OBSERVER_ALTITUDE, sun.y), smooth_step(environment->sun_elevation + 1))};
    sun_table *table = karst_allocate(host, 1, sizeof *table);
    if (!dome->radiance || !table) {
        karst_release(host, table);
        return KARST_FAIL_MEMORY(error);
    }
    fill_sun_table(table);
    // The sky is the same to the left and right of the sun, and below the horizon it keeps the horizon's colour.
    for (int row = 0; row < DOME_HEIGHT; row++) {
        float *texels = dome->radiance + 3 * row * DOME_WIDTH;
        if (row >= DOME_HEIGHT / 2) {
            memcpy(texels, texels - 3 * DOME_WIDTH, sizeof(float[DOME_WIDTH][3]));
            continue;
        }
        // Lifted a little, since the last degree of a real horizon is too murky to light haze with.
        const double elevation = hypot(dome_elevation((row + 0.5) / DOME_HEIGHT), 1.5);
        for (int column = 0; column < DOME_WIDTH / 2; column++) {
            const karst_vec3 view = karst_compass_direction(360 * (column + 0.5) / DOME_WIDTH, elevation);
            store_vec3(texels + 3 * column, radiance_along(table, view, sun));
            memcpy(texels + 3 * (DOME_WIDTH - 1 - column), texels + 3 * column, sizeof(float[3]));
        }
    }
    karst_release(host, table);
    return KARST_OK;
}
