/** The noise behind large-scale variation: a small repeating volume, so that it stretches on no slope. */
#ifndef KARST_RENDER_MATERIAL_PATCHES_H
#define KARST_RENDER_MATERIAL_PATCHES_H

#include "render/gpu/resources.h"

/** The finest two give grain to layers of plain colour, and are read only when there is one. */
enum { PATCH_OCTAVES = 6 };

/** KarstPatchOctave in material.wgsl: from an offset from the eye to a place in the volume. */
typedef struct karst_patch_octave {
    float columns[3][4];
    float anchor[3];
    float metres; /**< Across a patch. */
} karst_patch_octave;

/** Four independent channels, each with a mean of one half and a deviation of an eighth. */
karst_status karst_patches_create(karst_gpu *gpu, karst_texture *volume, karst_error *error);

void karst_patches_place(karst_patch_octave octaves[PATCH_OCTAVES], double largest_metres, karst_vec3 eye);

#endif
