/** An environment on the GPU: the sky's picture, and the numbers that light, air and sea are drawn with. */
#ifndef KARST_RENDER_LIGHT_SKY_H
#define KARST_RENDER_LIGHT_SKY_H

#include "render/gpu/resources.h"

/** KarstSky in frame.wgsl. Light is already exposed, and heights are world metres above the eye. */
typedef struct karst_sky_uniforms {
    float harmonics[9][4];
    float sun_direction[3], sun_spread;
    float sunlight[3], bearing;
    float horizon[3], clouds;
    float sea_color[3], sea_clarity;
    float has_sea, sea_height, sea_waves, mip_levels;
    float haze, haze_height, haze_thickness, extent;
    float fog_density, fog_height, fog_thickness, physical;
} karst_sky_uniforms;

typedef struct karst_sky {
    karst_environment_desc environment; /**< Without its image, and with the image's sun. */
    karst_texture dome;
    karst_sky_uniforms uniforms;
} karst_sky;

/** Destroy it even after a failure. */
karst_status karst_sky_create(karst_sky *sky, karst_gpu *gpu, const karst_environment_desc *given, karst_error *error);
void karst_sky_destroy(karst_sky *sky, karst_gpu *gpu);

/** Sets the uniforms that depend on the terrain's size and place, and on the eye. */
void karst_sky_place(karst_sky *sky, const karst_terrain *terrain, karst_vec3 eye);

/** Noise that tiles: the slopes of waves in red and green, and two cloudy patterns in blue and alpha. */
karst_status karst_noise_texture_create(karst_texture *texture, karst_gpu *gpu, karst_error *error);

#endif
