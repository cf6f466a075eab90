/** Blurring heights, a block at a time. */
#ifndef KARST_CORE_BRUSH_BLUR_H
#define KARST_CORE_BRUSH_BLUR_H

#include "core/surface/lattice.h"

/** Samples to each side. */
typedef struct karst_blur {
    int32_t x, z;
} karst_blur;

/** From 1 to KARST_MAX_BLUR_SAMPLES. */
karst_blur karst_blur_of(const karst_lattice *samples, double metres);

/** The samples that a blur of `region` reads, and likewise those that read it. */
static inline karst_region blur_reach(karst_blur blur, const karst_lattice *samples, karst_region region) {
    return region_intersect(region_grow(region, max_int(blur.x, blur.z)), samples->grid);
}

/**
 * A tent filter over `part`, which is at most a block across, into packed rows. Past `held`, the region of `heights`,
 * its edge repeats. The bits do not depend on where the part lies.
 */
void karst_blur_part(karst_blur blur, const float *heights, karst_region held, karst_region part, float *blurred);

#endif
