/** Adding, moving and removing a terrain's brushes. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/check.h"
#include "core/terrain/terrain.h"

#include <inttypes.h>

#define CODE_UNKNOWN_BRUSH "KST-0702"

karst_status karst_queue_set_brush(karst_terrain *terrain, karst_brush_id id, const karst_brush_desc *desc, bool warn,
                                   int32_t index, karst_error *error) {
    karst_stages *stages = &terrain->stages;
    karst_edit edit = {.kind = EDIT_SET_BRUSH, .id = id};
    KARST_TRY(karst_brush_make(&stages->easel, id, desc, &edit.brush, error));
    KARST_TRY(karst_queue_add(terrain, edit, 0, error));
    stages->highest_id = id > stages->highest_id ? id : stages->highest_id;
    karst_error warning;
    if (warn && karst_brush_matches(desc, stages->easel.tags, stages->easel.tag_count) &&
        karst_brush_is_idle(&edit.brush->shape, terrain->info.width, terrain->info.depth, &warning)) {
        if (index >= 0) {
            karst_brush_blame(&warning, (uint32_t)index);
        }
        karst_warn(&terrain->host, &warning);
    }
    return KARST_OK;
}

karst_status karst_terrain_set_brush(karst_terrain *terrain, karst_brush_id id, const karst_brush_desc *desc,
                                     karst_error *error) {
    if (!terrain || !desc || id == 0) {
        return KARST_FAIL_ARGUMENT(error, "a brush needs a terrain, a description, and an id that is not 0");
    }
    karst_brush_desc full;
    KARST_TRY(KARST_READ_DESC(karst_brush_desc, &full, desc, error));
    return karst_queue_set_brush(terrain, id, &full, true, -1, error);
}

karst_status karst_terrain_add_brush(karst_terrain *terrain, const karst_brush_desc *desc, karst_brush_id *id,
                                     karst_error *error) {
    if (terrain && terrain->stages.highest_id == UINT64_MAX) {
        return KARST_FAIL_LIMIT(error, "the highest id is taken; choose one with karst_terrain_set_brush");
    }
    const karst_brush_id fresh = terrain ? terrain->stages.highest_id + 1 : 0;
    KARST_TRY(karst_terrain_set_brush(terrain, fresh, desc, error));
    if (id) {
        *id = fresh;
    }
    return KARST_OK;
}

/** Finds a brush as the queued edits will leave it. */
static karst_status find_latest(const karst_terrain *terrain, karst_brush_id id, const karst_brush_desc **desc,
                                karst_error *error) {
    *desc = terrain ? karst_terrain_get_brush(terrain, id) : NULL;
    for (size_t i = terrain ? terrain->queue.count : 0; i-- > 0;) {
        const karst_edit *edit = &terrain->queue.edits[i];
        if (edit->kind == EDIT_CLEAR_BRUSHES || (edit_is_of_brushes(edit) && edit->id == id)) {
            *desc = edit->brush ? &edit->brush->desc : NULL;
            break;
        }
    }
    return *desc ? KARST_OK : KARST_FAIL(error, KARST_INVALID, CODE_UNKNOWN_BRUSH, "there is no brush %" PRIu64, id);
}

karst_status karst_terrain_move_brush(karst_terrain *terrain, karst_brush_id id, karst_vec3 position,
                                      karst_error *error) {
    const karst_brush_desc *latest;
    KARST_TRY(find_latest(terrain, id, &latest, error));
    karst_brush_desc moved = *latest;
    moved.position = position;
    return karst_queue_set_brush(terrain, id, &moved, true, -1, error);
}

karst_status karst_terrain_remove_brush(karst_terrain *terrain, karst_brush_id id, karst_error *error) {
    const karst_brush_desc *latest;
    KARST_TRY(find_latest(terrain, id, &latest, error));
    return karst_queue_add(terrain, (karst_edit){.kind = EDIT_REMOVE_BRUSH, .id = id}, 0, error);
}

const karst_brush_desc *karst_terrain_get_brush(const karst_terrain *terrain, karst_brush_id id) {
    const karst_brush_list *brushes = &terrain->stages.brushes;
    const size_t index = karst_brush_list_search(brushes, id);
    return index < brushes->count && brushes->items[index]->id == id ? &brushes->items[index]->desc : NULL;
}

karst_brush_id karst_terrain_next_brush(const karst_terrain *terrain, karst_brush_id after) {
    const karst_brush_list *brushes = &terrain->stages.brushes;
    const size_t index = karst_brush_list_search(brushes, after + 1);
    return after < UINT64_MAX && index < brushes->count ? brushes->items[index]->id : 0;
}
