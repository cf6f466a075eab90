/** The images of the built-in models. */
#ifndef KARST_CORE_MODEL_PAINT_H
#define KARST_CORE_MODEL_PAINT_H

#include <stdint.h>

enum { PAINT_SIDE = 512 };

/** Each fills a square of sRGB and alpha. Twigs and fronds grow from the bottom edge; bark and stone repeat. */
typedef void karst_painter(uint8_t *pixels);
karst_painter karst_paint_needles, karst_paint_leaves, karst_paint_small_leaves, karst_paint_birch_leaves,
    karst_paint_frond, karst_paint_flower, karst_paint_pine_bark, karst_paint_oak_bark, karst_paint_birch_bark,
    karst_paint_dead_wood, karst_paint_stone;

#endif
