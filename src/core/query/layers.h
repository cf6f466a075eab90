/** Layer weights between texels. */
#ifndef KARST_CORE_QUERY_LAYERS_H
#define KARST_CORE_QUERY_LAYERS_H

#include "karst/terrain.h"

/** karst_layer_at(), at fractional sample indices. */
uint32_t karst_layer_at_sample(const karst_terrain *terrain, karst_vec2 grid);

/** karst_weights_at(), likewise. */
void karst_weights_at_sample(const karst_terrain *terrain, karst_vec2 grid, float *weights);

#endif
