/** An environment on the GPU: the sky's picture, and the numbers that light, air and sea are drawn with. */
#ifndef KARST_RENDER_LIGHT_SKY_H
#define KARST_RENDER_LIGHT_SKY_H

#include "render/gpu/resources.h"
#include "render/wgsl_layouts.h"

typedef struct karst_sky {
    karst_environment_desc environment; /**< Without its image, and with the image's sun. */
    karst_texture dome;
    karst_sky_uniforms uniforms;
} karst_sky;

/** Destroy it even after a failure. */
karst_status karst_sky_create(karst_sky *sky, karst_gpu *gpu, const karst_environment_desc *given, karst_error *error);
void karst_sky_destroy(karst_sky *sky, karst_gpu *gpu);

/** Noise that tiles: the slopes of waves in red and green, and two cloudy patterns in blue and alpha. */
karst_status karst_noise_texture_create(karst_texture *texture, karst_gpu *gpu, karst_error *error);

#endif
