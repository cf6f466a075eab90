/** Test ground kept in plain arrays, with slow answers that share no code with the library. */
#ifndef KARST_TESTS_CORE_SUPPORT_GROUND_H
#define KARST_TESTS_CORE_SUPPORT_GROUND_H

#include "support/testing.h"

typedef enum ground_shape { GROUND_HILLS, GROUND_ROUGH, GROUND_FLAT, GROUND_SPIKES, GROUND_SHAPES } ground_shape;

typedef struct ground {
    int samples_x, samples_z;
    double spacing_x, spacing_z;
    karst_surface surface;
    karst_transform transform;
    float *heights;
    uint8_t *holes; /**< One a cell. */
    karst_terrain *terrain;
} ground;

/** At 1 m a sample, with no holes and no transform. Change it as needed, then call ground_build(). */
ground ground_make(uint64_t *seed, ground_shape shape, int samples_x, int samples_z);

/** A random surface, spacing and transform, and sometimes holes. */
void ground_vary(ground *land, uint64_t *seed);

karst_terrain_desc ground_desc(const ground *land);

/** `desc` may be NULL. */
void ground_build(ground *land, const karst_terrain_desc *desc);
void ground_release(ground *land);

/** Indices are clamped. */
double ground_sample(const ground *land, int x, int z);
double ground_lowest(const ground *land);

/** Local height at fractional sample indices, which are clamped. */
double ground_height(const ground *land, karst_surface surface, double x, double z);

/** Between world space and (sample x, local height, sample z). */
karst_vec3 ground_to_world(const ground *land, karst_vec3 grid);
karst_vec3 ground_to_grid(const ground *land, karst_vec3 world);

/** A world point up to `beyond` cells past the edge, from `low` to `high` local metres over the ground. */
karst_vec3 ground_random_point(const ground *land, uint64_t *seed, double beyond, double low, double high);

#endif
