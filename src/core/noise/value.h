/** ignifx's value noise, to the bit: octaves summed in doubles, then stretched over the range of the whole field. */
#ifndef KARST_CORE_NOISE_VALUE_H
#define KARST_CORE_NOISE_VALUE_H

#include "core/base/kernel.h"
#include "core/base/workers.h"
#include "karst/terrain.h"

enum { NOISE_MAX_OCTAVES = 16, VALUE_BLOCK_WIDTH = 128 };

/** One octave along a block's columns. Lattice rows are hashed when a row of samples enters them, and then kept. */
typedef struct karst_value_octave {
    double fade[VALUE_BLOCK_WIDTH];
    double south[VALUE_BLOCK_WIDTH], northward[VALUE_BLOCK_WIDTH];
    uint32_t column[VALUE_BLOCK_WIDTH];
    double row, frequency, amplitude;
    uint32_t seed;
} karst_value_octave;

/** Writes the raw sums of a block into the field's `heights`, and returns their range before rounding. */
typedef karst_range karst_value_sum_fn(const karst_noise_desc *noise, const karst_terrain_info *grid,
                                       karst_region block, karst_value_octave *octaves, float *heights);
KARST_DECLARE_KERNEL(karst_value_sum);

/** Turns raw sums into metres. */
typedef void karst_value_stretch_fn(const karst_noise_desc *noise, karst_range raw, float *heights, size_t count);
KARST_DECLARE_KERNEL(karst_value_stretch);

karst_status karst_value_noise_fill(const karst_noise_desc *noise, const karst_terrain_info *grid, float *heights,
                                    karst_workers *workers, karst_error *error);

#endif
