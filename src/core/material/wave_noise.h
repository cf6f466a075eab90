/** Noise that tiles: the slopes of waves in red and green, and two cloudy patterns in blue and alpha. */
#ifndef KARST_CORE_MATERIAL_WAVE_NOISE_H
#define KARST_CORE_MATERIAL_WAVE_NOISE_H

#include "karst/host.h"

enum {
    WAVE_NOISE_SIDE = 256,
    WAVE_NOISE_LEVELS = 9,
    WAVE_NOISE_BYTES = 4 * ((4 * WAVE_NOISE_SIDE * WAVE_NOISE_SIDE - 1) / 3)
};

/** Each mip level in turn, from the largest. False when memory runs out. */
bool karst_wave_noise_fill(const karst_host *host, uint8_t texels[WAVE_NOISE_BYTES]);

#endif
