/** Layer weights between texels. */
#ifndef KARST_CORE_QUERY_LAYERS_H
#define KARST_CORE_QUERY_LAYERS_H

#include "karst/terrain.h"

/** karst_layer_at(), at fractional sample indices. */
uint32_t karst_layer_at_sample(const karst_terrain *terrain, karst_vec2 grid);

/** karst_weights_at(), likewise, of the heightfield alone. */
void karst_weights_at_sample(const karst_terrain *terrain, karst_vec2 grid, float *weights);

/** The same, as the terrain was created (see surface/unedited.h). */
void karst_unedited_weights_at_sample(const karst_terrain *terrain, karst_vec2 grid, float *weights);

/** Of a weight for each layer: the lowest index on a tie, and the fallback where none has any. */
uint32_t karst_strongest_layer(const karst_terrain *terrain, const float *sums);

#endif
