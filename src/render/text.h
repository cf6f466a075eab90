/** A few lines of text over the picture, in a small bitmap font. */
#ifndef KARST_RENDER_TEXT_H
#define KARST_RENDER_TEXT_H

#include <stdint.h>

enum { TEXT_COLUMNS = 128, TEXT_ROWS = 24, GLYPH_COUNT = 96 };

/** Text in present.wgsl. */
typedef struct karst_text {
    uint8_t glyphs[GLYPH_COUNT][8];           /**< From the space on: a byte a row, its bit 4 the leftmost dot. */
    uint8_t letters[TEXT_ROWS][TEXT_COLUMNS]; /**< ASCII, or 0 past the end of a line. */
} karst_text;

/** Wraps at `width` dots. What is not ASCII becomes a question mark, and what does not fit is left out. */
void karst_text_lay_out(karst_text *text, const char *lines, uint32_t width);

#endif
