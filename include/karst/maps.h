/**
 * Copies of the terrain's grids, in local space, ready to upload as textures.
 *
 * Each karst_read_ call takes every `step`-th column and row of a region, starting with its south-west corner, where
 * `step` is at least 1. It writes ceil(width / step) by ceil(depth / step) elements, as packed rows from the south. The
 * region may reach past the terrain, whose edge then repeats.
 *
 * These calls allocate nothing, and are safe from any thread. karst_terrain_changes() in edit.h says which regions to
 * read again after a change.
 */
#ifndef KARST_MAPS_H
#define KARST_MAPS_H

#include "karst/terrain.h"

/** Writes heights in metres. */
KARST_API void karst_read_heights(const karst_terrain *terrain, karst_region samples, int32_t step, float *heights);

/** Writes unit normals, three floats each. They come from the neighbours at full resolution, whatever the step. */
KARST_API void karst_read_normals(const karst_terrain *terrain, karst_region samples, int32_t step, float *normals);

/** Writes 255 for a hole, and 0 for ground. */
KARST_API void karst_read_holes(const karst_terrain *terrain, karst_region cells, int32_t step, uint8_t *holes);

/**
 * Writes the four strongest layers of each texel, strongest first, as four bytes of `layers` and four of `weights`. The
 * fallback layer has whatever those weights leave of 255, and a slot of weight 0 names it. A baked world gives the
 * means over a step.
 */
KARST_API void karst_read_blend(const karst_terrain *terrain, karst_region texels, int32_t step, uint8_t *layers,
                                uint8_t *weights);

/** Writes a control map: four bytes for each texel, which are the weights of the layers from `4 * map` on. */
KARST_API void karst_read_control(const karst_terrain *terrain, karst_region texels, int32_t step, uint32_t map,
                                  uint8_t *rgba);

/** Returns the lowest and the highest sample of a region, without reading them all. */
KARST_API karst_range karst_sample_range(const karst_terrain *terrain, karst_region samples);

#endif
