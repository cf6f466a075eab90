/** An environment on the GPU: the sky's picture, and the numbers that light, air and sea are drawn with. */
#ifndef KARST_RENDER_PASSES_SKY_H
#define KARST_RENDER_PASSES_SKY_H

#include "render/foliage/canopy.h"
#include "render/gpu/resources.h"
#include "render/light/dome.h"
#include "render/wgsl_layouts.h"

typedef struct karst_sun {
    double azimuth, elevation;
} karst_sun;

static inline karst_vec3 sun_direction(karst_sun sun) {
    return karst_compass_direction(sun.azimuth, sun.elevation);
}

/** The shadow maps that are kept from frame to frame. */
enum { SHADOWS_OF_GROUND, SHADOWS_OF_CAVES, SHADOWS_OF_SCATTER, KEPT_SHADOWS = SHADOWS_OF_SCATTER + CANOPY_SUN_MAPS };

typedef struct karst_sky {
    karst_environment_desc environment; /**< Without its image, and with the image's sun. */
    karst_atmosphere *atmosphere;       /**< NULL under a panorama. */
    karst_texture dome;
    double dome_elevation;  /**< Of the sun in the atmosphere's dome. */
    double dome_bearing;    /**< Of a panorama's first column. */
    karst_rgb harmonics[9]; /**< Exposed, and before they are turned to the dome's bearing. */
    karst_sky_uniforms uniforms;
    /** The sun that each map is drawn for. While it moves, they take turns to catch up, one a frame. */
    karst_sun shadow_suns[KEPT_SHADOWS];
    karst_sun last_sun; /**< The sun and the time of the previous frame. */
    double last_time;
} karst_sky;

/** Destroy it even after a failure. */
karst_status karst_sky_create(karst_sky *sky, karst_gpu *gpu, const karst_environment_desc *given, karst_error *error);
void karst_sky_destroy(karst_sky *sky, karst_gpu *gpu);

/** Uploads the noise of core/material/wave_noise.h. */
karst_status karst_noise_texture_create(karst_texture *texture, karst_gpu *gpu, karst_error *error);

#endif
