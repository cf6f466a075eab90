/**
 * Paint over the weights that rules or control maps give. An overlay is a byte that says how much it covers, and then a
 * texel of what it covers with. One that covers nothing is all zero.
 */
#ifndef KARST_CORE_LAYERS_OVERLAY_H
#define KARST_CORE_LAYERS_OVERLAY_H

#include "core/surface/weights.h"

enum { OVERLAY_MAX_BYTES = 1 + TEXEL_MAX_BYTES };

static inline size_t overlay_bytes(const karst_weights *layout) {
    return 1 + layout->texel_bytes;
}

/** Paints a layer over the overlay; `amount` is from 0 to 1. */
void karst_overlay_paint(const karst_weights *layout, uint8_t *overlay, uint32_t layer, double amount);

/** Lays a second overlay over one that covers something. */
void karst_overlay_stack(const karst_weights *layout, uint8_t *overlay, const uint8_t *upper);

/** Mixes the overlay into a texel. */
void karst_overlay_lay(const karst_weights *layout, const uint8_t *overlay, uint8_t *texel);

/** Makes an overlay from shares in any order and of any total. Equal paint gives equal bytes, however it was made. */
void karst_overlay_make(const karst_weights *layout, uint8_t cover, const karst_shares *shares, uint8_t *overlay);

#endif
