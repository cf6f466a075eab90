/**
 * The terrain's grids, in local space, ready to upload as textures.
 *
 * Each call reads every `step`-th (from 1) column and row of a region, starting with its corner, and writes packed
 * rows from south to north: ceil(width / step) by ceil(depth / step) elements. The region may reach past the
 * terrain, whose edge then repeats. They allocate nothing and are safe from any thread.
 * karst_terrain_changes() in edit.h says which regions to read again.
 */
#ifndef KARST_MAPS_H
#define KARST_MAPS_H

#include "karst/terrain.h"

/** Metres, over a region of samples. */
KARST_API void karst_read_heights(const karst_terrain *terrain, karst_region samples, int32_t step, float *heights);

/** Unit normals, three floats each, from the neighbours at full resolution whatever the step. */
KARST_API void karst_read_normals(const karst_terrain *terrain, karst_region samples, int32_t step, float *normals);

/** 255 for a hole and 0 for ground, over a region of cells. */
KARST_API void karst_read_holes(const karst_terrain *terrain, karst_region cells, int32_t step, uint8_t *holes);

/**
 * The four strongest layers of each texel, strongest first: four bytes of `layers` and four of `weights`. The fallback
 * takes what the weights leave of 255, and is named by a slot of weight 0. A baked world gives the means over a step.
 */
KARST_API void karst_read_blend(const karst_terrain *terrain, karst_region texels, int32_t step, uint8_t *layers,
                                uint8_t *weights);

/** A control map: four bytes a texel, the weights of the layers from `4 * map` on. */
KARST_API void karst_read_control(const karst_terrain *terrain, karst_region texels, int32_t step, uint32_t map,
                                  uint8_t *rgba);

/** The lowest and highest sample of a region, from the min/max tree. */
KARST_API karst_range karst_sample_range(const karst_terrain *terrain, karst_region samples);

#endif
