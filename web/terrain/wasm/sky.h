/** What sky.wasm exports: the renderer's sky as a panorama, for other engines. */
#ifndef KARST_WEB_SKY_H
#define KARST_WEB_SKY_H

#include "karst/environment.h"

/** All light is linear, and exposed so that about 1 is white. */
typedef struct web_sky {
    uint32_t width, height;
    float *texels; /**< RGBA, from the top row down, with north in the middle. For the caller to free. */
    double sun_azimuth, sun_elevation; /**< A panorama brings its own. */
    karst_vec3 sunlight;               /**< Irradiance on a surface that faces the sun. */
    karst_vec3 horizon;                /**< The mean radiance just above it. */
    karst_vec3 overhead;               /**< Irradiance from the sky on level ground. */
    bool is_physical;                  /**< Otherwise it is the document's image. */
} web_sky;

karst_status web_sky_draw(const karst_environment_desc *environment, double sun_azimuth, double sun_elevation,
                          web_sky *sky, karst_error *error);

#endif
