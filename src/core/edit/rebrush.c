/** Merges a run of edits into the list of brushes. The terrain's own list is left alone until it adopts the new one. */
#include "core/edit/rebrush.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/terrain/terrain.h"

#include <stdlib.h>

/** By id, and then in the order of the queue. */
static int compare_edits(const void *first, const void *second) {
    const karst_edit *a = *(const karst_edit *const *)first;
    const karst_edit *b = *(const karst_edit *const *)second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (a > b) - (a < b);
}

/** `merged` has room for everything. */
static bool merge(karst_rebrush *rebrush, const karst_brush_list *old, bool clears, const karst_edit *const *edits,
                  size_t count, karst_brush_list *merged) {
    const karst_host *host = &rebrush->terrain->host;
    size_t next = 0;
    for (; clears && next < old->count; next++) {
        if (!karst_brush_list_append(&rebrush->dropped, host, old->items[next])) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const karst_edit *edit = edits[i];
        if (i + 1 < count && edits[i + 1]->id == edit->id) {
            continue;
        }
        for (const size_t place = karst_brush_list_search(old, edit->id); next < place; next++) {
            merged->items[merged->count++] = old->items[next];
        }
        if (next < old->count && old->items[next]->id == edit->id &&
            !karst_brush_list_append(&rebrush->dropped, host, old->items[next++])) {
            return false;
        }
        if (edit->brush) {
            merged->items[merged->count++] = edit->brush;
            if (!karst_brush_list_append(&rebrush->added, host, edit->brush)) {
                return false;
            }
        }
    }
    while (next < old->count) {
        merged->items[merged->count++] = old->items[next++];
    }
    return true;
}

static bool update_list(karst_rebrush *rebrush, const karst_edit *edits, size_t count) {
    const karst_host *host = &rebrush->terrain->host;
    const karst_brush_list old = rebrush->brushes.items ? rebrush->brushes : rebrush->terrain->stages.brushes;
    karst_brush_list merged = {.capacity = old.count + count};
    merged.items = karst_allocate(host, merged.capacity, sizeof(karst_brush *));
    const karst_edit **sorted = karst_allocate(host, count, sizeof(karst_edit *));
    bool done = merged.items && sorted;
    if (done) {
        for (size_t i = 0; i < count; i++) {
            sorted[i] = &edits[i];
        }
        qsort((void *)sorted, count, sizeof(karst_edit *), compare_edits);
        done = merge(rebrush, &old, edits->kind == EDIT_CLEAR_BRUSHES, sorted, count, &merged);
    }
    karst_release(host, (const void *)sorted);
    karst_release(host, (const void *)rebrush->brushes.items);
    rebrush->brushes = merged;
    return done;
}

static karst_brush_list tail_of(const karst_brush_list *list, size_t first) {
    return (karst_brush_list){.items = list->items ? list->items + first : NULL, .count = list->count - first};
}

karst_status karst_rebrush_prepare(karst_rebrush *rebrush, size_t first, size_t end, karst_error *error) {
    const size_t added = rebrush->added.count;
    const size_t dropped = rebrush->dropped.count;
    if (!update_list(rebrush, rebrush->terrain->queue.edits + first, end - first)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (rebrush->brushes.count > KARST_MAX_BRUSHES) {
        return KARST_FAIL_LIMIT(error, "%zu brushes is past the limit of %d; remove some, or discard the edits",
                                rebrush->brushes.count, KARST_MAX_BRUSHES);
    }
    const karst_brush_list changed[2] = {tail_of(&rebrush->added, added), tail_of(&rebrush->dropped, dropped)};
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        KARST_TRY(karst_patches_make(rebrush, channel, changed, end, error));
    }
    return KARST_OK;
}

void karst_rebrush_adopt(karst_rebrush *rebrush) {
    karst_stages *stages = &rebrush->terrain->stages;
    for (size_t i = 0; i < rebrush->added.count; i++) {
        rebrush->added.items[i]->holders++;
        stages->clearing_count += rebrush->added.items[i]->desc.clear_scatter;
    }
    for (size_t i = 0; i < rebrush->dropped.count; i++) {
        stages->clearing_count -= rebrush->dropped.items[i]->desc.clear_scatter;
        karst_brush_let_go(&stages->easel, rebrush->dropped.items[i]);
    }
    if (rebrush->brushes.items) {
        const karst_brush_list old = stages->brushes;
        stages->brushes = rebrush->brushes;
        rebrush->brushes = old;
    }
}

void karst_rebrush_release(karst_rebrush *rebrush) {
    const karst_host *host = &rebrush->terrain->host;
    for (size_t i = 0; i < rebrush->patch_count; i++) {
        karst_release(host, rebrush->patches[i].values);
    }
    karst_release(host, rebrush->patches);
    karst_release(host, (const void *)rebrush->brushes.items);
    karst_release(host, (const void *)rebrush->added.items);
    karst_release(host, (const void *)rebrush->dropped.items);
}
