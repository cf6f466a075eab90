/** The noise behind large-scale variation: a small repeating volume, so that it stretches on no slope. */
#ifndef KARST_CORE_MATERIAL_VARIATION_H
#define KARST_CORE_MATERIAL_VARIATION_H

#include "karst/host.h"

/** Six follow the material's scale, of which the finest is for layers of plain colour. Two more are grit. */
enum { SCALED_OCTAVES = 6, VARIATION_OCTAVES = 8 };
enum { VARIATION_SIDE = 32, VARIATION_BYTES = 4 * VARIATION_SIDE * VARIATION_SIDE * VARIATION_SIDE };

/** Written from KarstNoiseOctave in material.wgsl: from an offset from the eye to a place in the volume. */
typedef struct karst_noise_octave {
    float to_volume[3][4];
    float anchor[3];
    float metres;
} karst_noise_octave;

/** Four independent channels, each with a mean of one half and a deviation of an eighth. False when memory runs out. */
bool karst_variation_fill(const karst_host *host, uint8_t texels[VARIATION_BYTES]);

void karst_variation_place(karst_noise_octave octaves[VARIATION_OCTAVES], double largest_metres, karst_vec3 eye);

#endif
