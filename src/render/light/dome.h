/** The light that arrives from every direction: a physical sky, or a panorama. No GPU is involved. */
#ifndef KARST_RENDER_LIGHT_DOME_H
#define KARST_RENDER_LIGHT_DOME_H

#include "karst/render.h"

/** Linear light. The arithmetic of vec3.h serves for colours too. */
typedef karst_vec3 karst_rgb;

typedef struct karst_dome {
    /** Columns go clockwise from `bearing`. Rows go from zenith to nadir, and crowd at the horizon. */
    uint32_t width, height;
    float *radiance; /**< Three a texel, without the sun; from the host. */
    double bearing;
    double sun_azimuth, sun_elevation;
    karst_rgb sunlight; /**< Irradiance on a surface that faces the sun. */
} karst_dome;

/** Degrees above the horizon at `v`, from 0 at the dome's top to 1. karst_sky_uv() in sky.wgsl is the inverse. */
static inline double dome_elevation(double v) {
    const double signed_root = 1 - 2 * v;
    return 90 * signed_root * (signed_root < 0 ? -signed_root : signed_root);
}

static inline double luminance(karst_rgb color) {
    return 0.2126 * color.x + 0.7152 * color.y + 0.0722 * color.z;
}

static inline karst_rgb dome_texel(const karst_dome *dome, size_t index) {
    return (karst_rgb){dome->radiance[3 * index], dome->radiance[3 * index + 1], dome->radiance[3 * index + 2]};
}

/** The direction through the centre of a texel, and the steradians that a texel of a row covers. */
karst_vec3 karst_dome_direction(const karst_dome *dome, uint32_t column, uint32_t row);
double karst_dome_solid_angle(const karst_dome *dome, uint32_t row);

/** Halves the width and the height, in place. */
void karst_dome_halve(karst_dome *dome);

/** Finds the terms of sky.wgsl's karst_sky_irradiance() for light from above the horizon, with `bearing` as 0. */
void karst_dome_harmonics(const karst_dome *dome, karst_rgb terms[9]);

/** A dome's light under an environment's exposure, at which about 1 is white. */
typedef struct karst_dome_light {
    double brightness; /**< The factor for the dome's radiance. */
    karst_rgb harmonics[9];
    karst_rgb horizon; /**< The mean radiance just above it. */
    karst_rgb sunlight;
} karst_dome_light;

karst_dome_light karst_dome_measure(const karst_dome *dome, const karst_environment_desc *environment, bool physical);

/** Turns the terms clockwise, seen from above. */
void karst_harmonics_turn(karst_rgb terms[9], double degrees);

/** The Earth's air, with all that does not depend on the sun worked out. NULL when memory runs out; karst_release() it.
 */
typedef struct karst_atmosphere karst_atmosphere;
karst_atmosphere *karst_atmosphere_create(const karst_host *host);

/** Makes the dome with the sun to the north. Its `radiance` is the atmosphere's own, until the next call. */
karst_dome karst_atmosphere_dome(karst_atmosphere *atmosphere, double sun_elevation);

/** Release `radiance` even after a failure. */
karst_status karst_dome_from_panorama(karst_dome *dome, const karst_environment_desc *environment,
                                      const karst_host *host, karst_error *error);

#endif
