/** Brushes that are checked, copied and ready to apply. One never changes once it is committed: a moved brush is a new
 * one. */
#ifndef KARST_CORE_BRUSH_BRUSH_H
#define KARST_CORE_BRUSH_BRUSH_H

#include "core/base/arena.h"
#include "core/base/bytes.h"
#include "core/brush/blur.h"
#include "core/brush/shape.h"
#include "core/brush/solid.h"
#include "core/brush/stamps.h"
#include "karst/brush.h"

typedef struct karst_brush {
    karst_brush_id id;
    uint64_t hash;               /**< Of its description, without the id. */
    uint64_t hash_without_layer; /**< The same for any paint layer, so that it outlasts a new order of the layers. */
    bool changes[CHANNEL_COUNT]; /**< All false for a 3D brush, and for one whose tags the terrain lacks. */
    bool awaits_ground;          /**< It follows the ground, and karst_brush_follow() has yet to give it heights. */
    bool is_baked;               /**< Its heights and holes are part of a baked world's tiles. */
    bool is_original;            /**< The terrain was created with it. */
    karst_region cleared;        /**< The cells from which it clears scatter. */
    karst_blur blur;             /**< Zero unless it smooths. */
    karst_brush_desc desc;
    karst_shape shape;
    karst_solid solid;
    size_t references, bytes;
} karst_brush;

/** What all the brushes of one terrain share. It knows nothing of how the terrain is stored. */
typedef struct karst_brush_context {
    const karst_host *host;
    karst_lattice lattices[CHANNEL_COUNT];
    uint32_t layer_count, tag_count;
    const char *const *tags;
    karst_stamps stamps;
    size_t brush_bytes; /**< Of all its brushes that have not been released. */
} karst_brush_context;

/** The brush starts with one reference. The error's pointer counts from the brush. */
karst_status karst_brush_make(karst_brush_context *context, karst_brush_id id, const karst_brush_desc *desc,
                              karst_brush **brush, karst_error *error);

/** Gives a path that follows the ground its heights. False when memory runs out. */
bool karst_brush_follow(karst_brush *brush, const karst_ground *ground, const karst_host *host);

/** Marks a new brush as one whose heights and holes a bake has applied already. */
void karst_brush_mark_baked(karst_brush *brush);

/** Drops a reference, and frees the brush with the last. References are counted on one thread. NULL is allowed. */
void karst_brush_release(karst_brush_context *context, karst_brush *brush);

static inline karst_brush *brush_retain(karst_brush *brush) {
    if (brush) {
        brush->references++;
    }
    return brush;
}

/* A brush's description as bytes. brush_bytes.c gives the layout. */

void karst_put_brush(karst_writer *writer, const karst_brush_desc *desc);

/** The values are not checked. What they point to lies in the bytes or the arena. False when memory runs out. */
bool karst_take_brush(karst_reader *reader, karst_arena *arena, karst_brush_desc *desc);

/** The same for an image. NULL puts nothing, and `taken` is left alone if the reader fails first. */
void karst_put_pixels(karst_writer *writer, const karst_image *image);
bool karst_take_pixels(karst_reader *reader, karst_arena *arena, const karst_image **taken);

#endif
