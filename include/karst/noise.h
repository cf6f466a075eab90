/** Heights from a seed. */
#ifndef KARST_NOISE_H
#define KARST_NOISE_H

#include "karst/base.h"

/** Fractal value noise, stretched to span 0 to `height` over the field. */
typedef struct karst_noise_desc {
    uint32_t struct_size;
    uint32_t seed;      /**< Default 1. */
    uint32_t octaves;   /**< 1 to 16; default 6. */
    uint32_t terraces;  /**< Flat steps, from 2; default 0, none. */
    double height;      /**< Metres, above 0; default 80. */
    double frequency;   /**< Of the first octave, in cycles a metre, above 0; default 0.004. */
    double lacunarity;  /**< Frequency of each octave over the one before, above 0; default 2. */
    double persistence; /**< Amplitude of each octave over the one before, above 0; default 0.5. */
    bool ridged;        /**< Folds each octave into crests. */
} karst_noise_desc;
KARST_DECLARE_DEFAULT(karst_noise_desc)

#endif
