/** A terrain's brushes, by id and in the order in which they apply: ascending priority, and then ascending id. */
#ifndef KARST_CORE_BRUSH_SET_H
#define KARST_CORE_BRUSH_SET_H

#include "core/brush/brush.h"

/** Start from all zeros. It holds one reference to each brush. */
typedef struct karst_brush_set {
    size_t count;
    karst_brush **by_id;
    karst_brush **ordered;
    karst_area *areas; /**< What each of `ordered` can change on the map, side by side for a quick search. */
    size_t solid_count, clearing_count;
} karst_brush_set;

/** A brush to add or to put in another's place, or with no brush, an id to remove. */
typedef struct karst_brush_change {
    karst_brush_id id;
    karst_brush *brush;
} karst_brush_change;

/** Makes `next` from `old` and some changes, which are by ascending id with none twice. False when memory runs out. */
bool karst_brush_set_make(karst_brush_set *next, const karst_brush_set *old, const karst_brush_change *changes,
                          size_t change_count, const karst_host *host);

/** Puts a brush in the place of `ordered[index]`, whose description it has. It takes over the caller's reference. */
void karst_brush_set_replace(karst_brush_set *set, karst_brush_context *context, size_t index, karst_brush *brush);

/** Leaves it empty. */
void karst_brush_set_release(karst_brush_set *set, karst_brush_context *context);

/** The index in `by_id` of the first brush whose id is at least this. */
size_t karst_brush_set_search(const karst_brush_set *set, karst_brush_id id);

/** NULL when there is none. */
karst_brush *karst_brush_set_find(const karst_brush_set *set, karst_brush_id id);

static inline size_t brush_set_memory(const karst_brush_set *set) {
    return set->count * (2 * sizeof(void *) + sizeof(karst_area));
}

/** Some brushes, in the order in which they apply. Start from all zeros. It holds one reference to each. */
typedef struct karst_brush_list {
    karst_brush **items;
    size_t count, capacity;
} karst_brush_list;

bool karst_brush_list_append(karst_brush_list *list, const karst_host *host, karst_brush *brush);
void karst_brush_list_release(karst_brush_list *list, karst_brush_context *context);

#endif
