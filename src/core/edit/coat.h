/**
 * Paint over the weights that rules or control maps give. A coat is a byte that says how much it covers, and then a
 * texel of what it covers with. One that covers nothing is all zero.
 */
#ifndef KARST_CORE_EDIT_COAT_H
#define KARST_CORE_EDIT_COAT_H

#include "core/layers/weights.h"

enum { COAT_MAX_BYTES = 1 + TEXEL_MAX_BYTES };

static inline size_t coat_bytes(const karst_weights *layout) {
    return 1 + layout->texel_bytes;
}

/** Paints a layer over the coat; `amount` is from 0 to 1. */
void karst_coat_paint(const karst_weights *layout, uint8_t *coat, uint32_t layer, double amount);

/** Mixes the coat into a texel. */
void karst_coat_lay(const karst_weights *layout, const uint8_t *coat, uint8_t *texel);

/** Makes a coat from shares in any order and of any total. Equal paint gives equal bytes, however it was made. */
void karst_coat_make(const karst_weights *layout, uint8_t cover, const karst_shares *shares, uint8_t *coat);

#endif
