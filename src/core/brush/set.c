#include "core/brush/set.h"

#include "core/base/host.h"

#include <stdlib.h>

static bool applies_before(const karst_brush *a, const karst_brush *b) {
    return a->desc.priority != b->desc.priority ? a->desc.priority < b->desc.priority : a->id < b->id;
}

static int compare_order(const void *first, const void *second) {
    const karst_brush *a = *(karst_brush *const *)first;
    const karst_brush *b = *(karst_brush *const *)second;
    return applies_before(b, a) - applies_before(a, b);
}

static int compare_change(const void *id, const void *change) {
    const karst_brush_id a = *(const karst_brush_id *)id;
    const karst_brush_id b = ((const karst_brush_change *)change)->id;
    return (a > b) - (a < b);
}

/** Also lists the brushes that come in `added`, and returns how many they are. */
static size_t merge_by_id(karst_brush_set *next, const karst_brush_set *old, const karst_brush_change *changes,
                          size_t change_count, karst_brush **added) {
    size_t kept = 0;
    size_t added_count = 0;
    for (size_t i = 0; i <= change_count; i++) {
        const size_t end = i < change_count ? karst_brush_set_search(old, changes[i].id) : old->count;
        while (kept < end) {
            next->by_id[next->count++] = old->by_id[kept++];
        }
        kept += kept < old->count && old->by_id[kept]->id == changes[i].id;
        if (i < change_count && changes[i].brush) {
            next->by_id[next->count++] = added[added_count++] = changes[i].brush;
        }
    }
    return added_count;
}

bool karst_brush_set_make(karst_brush_set *next, const karst_brush_set *old, const karst_brush_change *changes,
                          size_t change_count, const karst_host *host) {
    const size_t most = old->count + change_count;
    *next = (karst_brush_set){.areas = karst_allocate(host, most, sizeof(karst_area) + 2 * sizeof(void *))};
    if (!next->areas) {
        return false;
    }
    next->by_id = (karst_brush **)(void *)(next->areas + most);
    next->ordered = next->by_id + most;
    // The new brushes are sorted at the far end of `ordered`, which the merge reaches only after it has read them.
    karst_brush **added = next->ordered + old->count;
    karst_brush *const *added_end = added + merge_by_id(next, old, changes, change_count, added);
    qsort((void *)added, (size_t)(added_end - added), sizeof(void *), compare_order);
    for (size_t i = 0, kept = 0; i < next->count; i++) {
        while (kept < old->count && change_count > 0 &&
               bsearch(&old->ordered[kept]->id, changes, change_count, sizeof *changes, compare_change)) {
            kept++;
        }
        const bool is_new = kept == old->count || (added < added_end && applies_before(*added, old->ordered[kept]));
        karst_brush *brush = next->ordered[i] = is_new ? *added++ : old->ordered[kept++];
        brush->references++;
        next->areas[i] = brush->shape.area;
        next->solid_count += brush_is_3d(&brush->desc);
        next->clearing_count += brush->desc.clear_scatter;
    }
    return true;
}

void karst_brush_set_replace(karst_brush_set *set, karst_brush_context *context, size_t index, karst_brush *brush) {
    karst_brush *old = set->ordered[index];
    set->by_id[karst_brush_set_search(set, brush->id)] = set->ordered[index] = brush;
    karst_brush_release(context, old);
}

void karst_brush_set_release(karst_brush_set *set, karst_brush_context *context) {
    for (size_t i = 0; i < set->count; i++) {
        karst_brush_release(context, set->by_id[i]);
    }
    karst_release(context->host, set->areas);
    *set = (karst_brush_set){0};
}

size_t karst_brush_set_search(const karst_brush_set *set, karst_brush_id id) {
    size_t low = 0;
    for (size_t high = set->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (set->by_id[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

karst_brush *karst_brush_set_find(const karst_brush_set *set, karst_brush_id id) {
    const size_t index = karst_brush_set_search(set, id);
    return index < set->count && set->by_id[index]->id == id ? set->by_id[index] : NULL;
}

bool karst_brush_list_append(karst_brush_list *list, const karst_host *host, karst_brush *brush) {
    if (!karst_reserve(host, (void *)&list->items, &list->capacity, list->count + 1, sizeof(void *))) {
        return false;
    }
    list->items[list->count++] = brush_retain(brush);
    return true;
}

void karst_brush_list_release(karst_brush_list *list, karst_brush_context *context) {
    for (size_t i = 0; i < list->count; i++) {
        karst_brush_release(context, list->items[i]);
    }
    karst_release(context->host, (const void *)list->items);
    *list = (karst_brush_list){0};
}
