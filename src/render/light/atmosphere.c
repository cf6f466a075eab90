/**
 * Earth's sky: Rayleigh and Mie scattering and ozone, with the coefficients of Hillaire, "A Scalable and Production
 * Ready Sky and Atmosphere Rendering Technique", 2020. Lengths are kilometres.
 */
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
enum { BEARINGS = 5 };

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

/** A step along a view ray, and the share of the light scattered in it that reaches the eye. */
typedef struct view_step {
    double distance, radius;
    karst_rgb by_molecules, by_aerosols;
} view_step;

struct karst_atmosphere {
    sun_table table;
    karst_vec3 views[DOME_HEIGHT / 2]; /**< Of each row above the horizon, looking north. */
    view_step steps[DOME_HEIGHT / 2][VIEW_STEPS];
    double cosines[DOME_WIDTH / 2]; /**< Of each column's bearing. */
    float radiance[DOME_HEIGHT][DOME_WIDTH][3];
};

static void lay_out_steps(view_step steps[VIEW_STEPS], double rise) {
    const double start = EARTH_RADIUS + OBSERVER_ALTITUDE;
    const double total = distance_to_space(start, rise);
    karst_rgb visible = {1, 1, 1};
    for (int step = 0; step < VIEW_STEPS; step++) {
        double length;
        const double distance = total * step_middle(step, VIEW_STEPS, &length);
        const double radius = radius_after(start, rise, distance);
        const air here = air_at(radius - EARTH_RADIUS);
        const karst_rgb through = transmittance(vec3_scale(here.extinction, total * length));
        const karst_rgb gathered = {(1 - through.x) / here.extinction.x, (1 - through.y) / here.extinction.y,
                                    (1 - through.z) / here.extinction.z};
        const karst_rgb seen = vec3_multiply(visible, gathered);
        steps[step] = (view_step){distance, radius, vec3_multiply(seen, here.rayleigh), vec3_scale(seen, here.aerosol)};
        visible = vec3_multiply(visible, through);
    }
}

karst_atmosphere *karst_atmosphere_create(const karst_host *host) {
    karst_atmosphere *atmosphere = karst_allocate(host, 1, sizeof *atmosphere);
    if (!atmosphere) {
        return NULL;
    }
    fill_sun_table(&atmosphere->table);
    for (int row = 0; row < DOME_HEIGHT / 2; row++) {
        // Lifted a little, since the last degree of a real horizon is too murky to light haze with.
        atmosphere->views[row] = karst_compass_direction(0, hypot(dome_elevation((row + 0.5) / DOME_HEIGHT), 1.5));
        lay_out_steps(atmosphere->steps[row], atmosphere->views[row].y);
    }
    for (int column = 0; column < DOME_WIDTH / 2; column++) {
        atmosphere->cosines[column] = karst_cos_degrees(360 * (column + 0.5) / DOME_WIDTH);
    }
    return atmosphere;
}

/** What a view ray gathers, before the phase functions. Unlike those, it changes slowly with the bearing. */
typedef struct gathered_light {
    karst_rgb molecules, aerosols, rescattered;
} gathered_light;

/** `cosine` is of the angle between the ray and the sun. */
static gathered_light gather(const sun_table *table, const view_step steps[VIEW_STEPS], double sun_rise,
                             double cosine) {
    gathered_light sum = {.rescattered = {1e-7, 2e-7, 5e-7}}; // Starlight, so that night is not quite black.
    for (const view_step *step = steps; step < steps + VIEW_STEPS; step++) {
        const double altitude = step->radius - EARTH_RADIUS;
        const double sun_cosine =
            ((EARTH_RADIUS + OBSERVER_ALTITUDE) * sun_rise + step->distance * cosine) / step->radius;
        const karst_rgb sunlight = look_up_sun(table, altitude, sun_cosine);
        sum.molecules = vec3_add(sum.molecules, vec3_multiply(sunlight, step->by_molecules));
        sum.aerosols = vec3_add(sum.aerosols, vec3_multiply(sunlight, step->by_aerosols));
        sum.rescattered = vec3_add(sum.rescattered, vec3_multiply(skylight_at(table, altitude, sun_cosine),
                                                                  vec3_add(step->by_molecules, step->by_aerosols)));
    }
    return sum;
}

static karst_rgb radiance_of(const gathered_light *light, double cosine) {
    const double g = AEROSOL_ASYMMETRY;
    const double spread = 1 + g * g - 2 * g * cosine;
    const double rayleigh_phase = 3 * (1 + cosine * cosine) / (16 * KARST_PI);
    const double aerosol_phase = (1 - g * g) / (4 * KARST_PI * spread * sqrt(spread));
    return vec3_along(vec3_along(light->rescattered, light->molecules, rayleigh_phase), light->aerosols, aerosol_phase);
}

/** Gathers at a few bearings, whose cosines are evenly spaced, and blends between those. */
static void fill_row(karst_atmosphere *atmosphere, int row, karst_vec3 sun) {
    const double level = atmosphere->views[row].z * sun.z, vertical = atmosphere->views[row].y * sun.y;
    gathered_light lights[BEARINGS];
    for (int i = 0; i < BEARINGS; i++) {
        const double cosine = vertical + level * (2.0 * i / (BEARINGS - 1) - 1);
        lights[i] = gather(&atmosphere->table, atmosphere->steps[row], sun.y, cosine);
    }
    // The sky is the same to the left and right of the sun.
    for (int column = 0; column < DOME_WIDTH / 2; column++) {
        const double place = (atmosphere->cosines[column] + 1) / 2 * (BEARINGS - 1);
        const gathered_light *pair = &lights[(int)place];
        const double share = place - (int)place;
        const gathered_light light = {vec3_mix(pair[0].molecules, pair[1].molecules, share),
                                      vec3_mix(pair[0].aerosols, pair[1].aerosols, share),
                                      vec3_mix(pair[0].rescattered, pair[1].rescattered, share)};
        const karst_rgb radiance = radiance_of(&light, vertical + level * atmosphere->cosines[column]);
        store_vec3(atmosphere->radiance[row][column], radiance);
        store_vec3(atmosphere->radiance[row][DOME_WIDTH - 1 - column], radiance);
    }
}

karst_dome karst_atmosphere_dome(karst_atmosphere *atmosphere, double sun_elevation) {
    const karst_vec3 sun = karst_compass_direction(0, sun_elevation);
    for (int row = 0; row < DOME_HEIGHT; row++) {
        if (row < DOME_HEIGHT / 2) {
            fill_row(atmosphere, row, sun);
        } else { // Below the horizon it keeps the horizon's colour.
            memcpy(atmosphere->radiance[row], atmosphere->radiance[row - 1], sizeof atmosphere->radiance[row]);
        }
    }
    return (karst_dome){.width = DOME_WIDTH,
                        .height = DOME_HEIGHT,
                        .radiance = (float *)atmosphere->radiance,
                        .sun_elevation = sun_elevation,
                        .sunlight =
                            vec3_scale(sunlight_at(3 * OBSERVER_ALTITUDE, sun.y), smooth_step(sun_elevation + 1))};
}
