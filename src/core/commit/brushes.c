/** Adding, moving and removing a terrain's brushes. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/check.h"
#include "core/commit/queue.h"

#include <inttypes.h>

#define CODE_UNKNOWN_BRUSH "KST-0702"

karst_status karst_queue_brush(karst_terrain *terrain, karst_edit_kind kind, karst_brush_id id,
                               const karst_brush_desc *desc, karst_error *warning, karst_error *error) {
    karst_edits *edits = terrain->edits;
    karst_edit edit = {.kind = kind, .id = id};
    KARST_TRY(karst_brush_make(&edits->context, id, desc, &edit.brush, error));
    KARST_TRY(karst_queue_add(terrain, edit, 0, error));
    edits_reserve_id(edits, id);
    if (warning && !(karst_brush_matches(desc, edits->context.tags, edits->context.tag_count) &&
                     karst_brush_is_idle(&edit.brush->shape, terrain->info.width, terrain->info.depth, warning))) {
        warning->code[0] = '\0';
    }
    return KARST_OK;
}

karst_status karst_terrain_set_brush(karst_terrain *terrain, karst_brush_id id, const karst_brush_desc *desc,
                                     karst_error *error) {
    if (!terrain || !desc || id == 0) {
        return KARST_FAIL_ARGUMENT(error, "a brush needs a terrain, a description, and an id that is not 0");
    }
    karst_brush_desc full;
    karst_error warning;
    KARST_TRY(KARST_READ_DESC(karst_brush_desc, &full, desc, error));
    KARST_TRY(karst_queue_brush(terrain, EDIT_SET_BRUSH, id, &full, &warning, error));
    if (warning.code[0]) {
        karst_warn(&terrain->host, &warning);
    }
    return KARST_OK;
}

karst_status karst_terrain_add_brush(karst_terrain *terrain, const karst_brush_desc *desc, karst_brush_id *id,
                                     karst_error *error) {
    if (terrain && terrain->edits->highest_id == UINT64_MAX) {
        return KARST_FAIL_LIMIT(error, "the highest id is taken; choose one with karst_terrain_set_brush");
    }
    const karst_brush_id fresh = terrain ? terrain->edits->highest_id + 1 : 0;
    KARST_TRY(karst_terrain_set_brush(terrain, fresh, desc, error));
    if (id) {
        *id = fresh;
    }
    return KARST_OK;
}

static karst_status refuse_unknown(karst_brush_id id, karst_error *error) {
    return KARST_FAIL(error, KARST_INVALID, CODE_UNKNOWN_BRUSH, "there is no brush %" PRIu64, id);
}

karst_status karst_terrain_move_brush(karst_terrain *terrain, karst_brush_id id, karst_vec3 position,
                                      karst_error *error) {
    const karst_brush *latest = terrain ? karst_queue_find_brush(terrain, id) : NULL;
    if (!latest) {
        return refuse_unknown(id, error);
    }
    karst_brush_desc moved = latest->desc;
    moved.position = position;
    return karst_terrain_set_brush(terrain, id, &moved, error);
}

karst_status karst_terrain_remove_brush(karst_terrain *terrain, karst_brush_id id, karst_error *error) {
    return terrain && karst_queue_find_brush(terrain, id)
               ? karst_queue_add(terrain, (karst_edit){.kind = EDIT_REMOVE_BRUSH, .id = id}, 0, error)
               : refuse_unknown(id, error);
}

const karst_brush_desc *karst_terrain_get_brush(const karst_terrain *terrain, karst_brush_id id) {
    const karst_brush *brush = karst_brush_set_find(&terrain->edits->brushes, id);
    return brush ? &brush->desc : NULL;
}

karst_brush_id karst_terrain_next_brush(const karst_terrain *terrain, karst_brush_id after) {
    const karst_brush_set *brushes = &terrain->edits->brushes;
    const size_t index = karst_brush_set_search(brushes, after + 1);
    return after < UINT64_MAX && index < brushes->count ? brushes->by_id[index]->id : 0;
}
