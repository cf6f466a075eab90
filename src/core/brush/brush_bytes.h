/** A brush's description as bytes. */
#ifndef KARST_CORE_BRUSH_BRUSH_BYTES_H
#define KARST_CORE_BRUSH_BRUSH_BYTES_H

#include "core/base/arena.h"
#include "core/base/bytes.h"
#include "karst/brush.h"

void karst_put_brush(karst_writer *writer, const karst_brush_desc *desc);

/** The values are not checked. What they point to lies in the bytes or the arena. False when memory runs out. */
bool karst_take_brush(karst_reader *reader, karst_arena *arena, karst_brush_desc *desc);

/** The same for an image. NULL puts nothing, and `taken` is left alone if the reader fails first. */
void karst_put_pixels(karst_writer *writer, const karst_image *image);
bool karst_take_pixels(karst_reader *reader, karst_arena *arena, const karst_image **taken);

#endif
