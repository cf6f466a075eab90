/** Heights from a seed. Give the description in karst_terrain_desc. docs/landscapes.md shows each setting at work. */
#ifndef KARST_NOISE_H
#define KARST_NOISE_H

#include "karst/host.h"

typedef enum karst_noise_type {
    /**
     * The default, as in ignifx. It is measured from the terrain's corner, and stretched to span 0 to `height` over it.
     */
    KARST_NOISE_VALUE = 0,
    /** An endless pattern between 0 and `height` that depends only on the position, so that separate terrains join. */
    KARST_NOISE_GRADIENT = 1
} karst_noise_type;

/** Sinks the land towards a ragged coast around the pattern's origin. The shore is at the noise's `base`. */
typedef struct karst_island {
    double radius; /**< Metres to the coast, on average; default 0, no island. */
    double depth;  /**< Metres from the shore down to the open sea's floor, from 0; default 30. */
} karst_island;

/** Winding trenches, one of which passes through the pattern's origin. */
typedef struct karst_canyons {
    double depth;   /**< Metres; default 0, no canyons. */
    double width;   /**< Metres from rim to rim, above 0; default 400. */
    double spacing; /**< Metres between one and the next, above 0; default 2000. */
} karst_canyons;

/** Sand ridges across the wind, gentle on the windward side and steep in the lee. */
typedef struct karst_dunes {
    double height;  /**< The height of the tallest, in metres; default 0, no dunes. */
    double spacing; /**< Metres between crests, above 0; default 150. */
    double wind;    /**< The compass bearing that the wind comes from; default 270. */
} karst_dunes;

/** Fractal noise. */
typedef struct karst_noise_desc {
    uint32_t struct_size;
    uint32_t seed;      /**< Default 1. */
    uint32_t octaves;   /**< 1 to 16; default 6. */
    uint32_t terraces;  /**< Flat steps, from 2; default 0, none. */
    double height;      /**< Metres, above 0; default 80. */
    double frequency;   /**< Cycles a metre in the first octave, above 0; default 0.004. */
    double lacunarity;  /**< Frequency of each octave over the one before, above 0; default 2. */
    double persistence; /**< Amplitude of each octave over the one before, above 0; default 0.5. */
    bool ridged;        /**< Folds each octave into crests. */
    karst_noise_type type;

    /* The rest is for gradient noise only. */
    karst_vec2 center; /**< Where in the pattern the middle of the terrain lies, in metres. */
    double base;       /**< Metres added to every height. */
    double warp;       /**< Metres by which the pattern is pushed sideways, which bends its ridges; from 0. */
    karst_island island;
    karst_canyons canyons;
    karst_dunes dunes;
} karst_noise_desc;
KARST_DECLARE_DEFAULT(karst_noise_desc)

/** Evenly spaced samples, centred on the origin. */
typedef struct karst_grid {
    int32_t samples_x, samples_z; /**< From 2. */
    double width, depth;          /**< Metres between the outer samples. */
} karst_grid;

/**
 * Writes one region of a grid of gradient noise, in metres, row by row from the south. A sample has the same bits
 * whichever region it is asked for in, so the grid may be far larger than memory, and the region may reach past it.
 */
KARST_API karst_status karst_noise_heights(const karst_noise_desc *noise, karst_grid grid, karst_region region,
                                           const karst_host *host, float *heights, karst_error *error);

#endif
