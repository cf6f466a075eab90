/** Brushes that are checked, copied and ready to apply. One never changes; a moved brush is a new one. */
#ifndef KARST_CORE_BRUSH_BRUSH_H
#define KARST_CORE_BRUSH_BRUSH_H

#include "core/brush/blur.h"
#include "core/brush/shape.h"
#include "core/brush/stamps.h"
#include "core/volume/solid.h"

typedef struct karst_brush {
    karst_brush_id id;
    karst_region bounds[CHANNEL_COUNT]; /**< Empty for a channel that it leaves alone. */
    karst_region cleared;               /**< The cells from which it clears scatter. */
    karst_blur blur;                    /**< Zero unless it smooths. */
    karst_brush_desc desc;
    karst_shape shape;
    karst_solid solid;
    size_t holders, bytes;
} karst_brush;

/** What all the brushes of one terrain share. It knows nothing of how the terrain is stored. */
typedef struct karst_easel {
    const karst_host *host;
    karst_lattice lattices[CHANNEL_COUNT];
    karst_ground ground;
    uint32_t layer_count, tag_count;
    const char **tags;
    karst_stamps stamps;
    size_t brush_bytes;
} karst_easel;

/** The brush starts with one holder. The error's pointer counts from the brush. */
karst_status karst_brush_make(karst_easel *easel, karst_brush_id id, const karst_brush_desc *desc, karst_brush **brush,
                              karst_error *error);

/** The last holder releases it. NULL is allowed. */
void karst_brush_let_go(karst_easel *easel, karst_brush *brush);

typedef struct karst_brush_list {
    karst_brush **items;
    size_t count, capacity;
} karst_brush_list;

bool karst_brush_list_append(karst_brush_list *list, const karst_host *host, karst_brush *brush);

/** In a list by ascending id: the index of the first brush whose id is at least this. */
size_t karst_brush_list_search(const karst_brush_list *list, karst_brush_id id);

/** Into the order in which they apply. */
void karst_brush_list_order(karst_brush_list *list);

#endif
