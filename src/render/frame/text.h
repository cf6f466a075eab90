/** A few lines of text over the picture, in a small bitmap font. */
#ifndef KARST_RENDER_FRAME_TEXT_H
#define KARST_RENDER_FRAME_TEXT_H

#include "render/wgsl_layouts.h"

/** Wraps at `width` dots. What is not ASCII becomes a question mark, and what does not fit is left out. */
void karst_text_lay_out(karst_text_buffer *text, const char *lines, uint32_t width);

#endif
