/** The brushes and the sculpting that a terrain is created with. */
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/brush/check.h"
#include "core/edit/wire/sculpt_file.h"
#include "core/terrain/terrain.h"

#include <string.h>

static karst_status copy_tags(karst_terrain *terrain, const karst_terrain_desc *desc, karst_error *error) {
    karst_easel *easel = &terrain->stages.easel;
    KARST_TRY(karst_tags_check(desc->tags, desc->tag_count, error));
    easel->tags = karst_arena_allocate(&terrain->arena, desc->tag_count, sizeof(char *));
    for (; easel->tags && easel->tag_count < desc->tag_count; easel->tag_count++) {
        const char *tag = desc->tags[easel->tag_count];
        easel->tags[easel->tag_count] = karst_arena_text(&terrain->arena, tag, strlen(tag));
        if (!easel->tags[easel->tag_count]) {
            return KARST_FAIL_MEMORY(error);
        }
    }
    return easel->tags ? KARST_OK : KARST_FAIL_MEMORY(error);
}

static karst_status queue_brushes(karst_terrain *terrain, const karst_terrain_desc *desc, karst_error *error) {
    if (desc->brush_count > KARST_MAX_BRUSHES) {
        const karst_status status =
            KARST_FAIL_LIMIT(error, "%u brushes is past the limit of %d", desc->brush_count, KARST_MAX_BRUSHES);
        karst_error_set_pointer(error, "/brushes");
        return status;
    }
    if (desc->brush_count > 0 && !desc->brushes) {
        return KARST_FAIL_ARGUMENT(error, "brush_count is %u, but brushes is NULL", desc->brush_count);
    }
    for (uint32_t i = 0; i < desc->brush_count; i++) {
        karst_brush_desc brush;
        KARST_TRY(KARST_READ_DESC_AT(karst_brush_desc, &brush, desc->brushes, i, error));
        const karst_status status = karst_queue_set_brush(terrain, i + 1, &brush, !desc->quiet, (int32_t)i, error);
        if (status != KARST_OK) {
            karst_brush_blame(error, i);
            return status;
        }
    }
    return KARST_OK;
}

karst_status karst_stages_queue(karst_terrain *terrain, const karst_terrain_desc *desc, karst_error *error) {
    KARST_TRY(copy_tags(terrain, desc, error));
    if (!karst_caves_add_volumes(terrain, desc)) {
        return KARST_FAIL_MEMORY(error);
    }
    KARST_TRY(queue_brushes(terrain, desc, error));
    return desc->sculpt ? karst_sculpt_file_queue(terrain, desc->sculpt, desc->sculpt_size, !desc->quiet, error)
                        : KARST_OK;
}

bool karst_stages_keep_queued(karst_terrain *terrain) {
    karst_stages *stages = &terrain->stages;
    for (size_t i = 0; i < terrain->queue.count; i++) {
        const karst_edit *edit = &terrain->queue.edits[i];
        if (edit->brush) {
            if (!karst_brush_list_append(&stages->brushes, &terrain->host, edit->brush)) {
                return false;
            }
            edit->brush->holders++;
            stages->clearing_count += edit->brush->desc.clear_scatter;
        } else if (edit->kind == EDIT_SCULPTED) {
            if (!karst_blocks_reserve(&stages->sculpted[edit->channel], &terrain->host, edit->region)) {
                return false;
            }
            karst_blocks_write(&stages->sculpted[edit->channel], edit->region, edit->values);
        }
    }
    karst_terrain_discard(terrain);
    stages->brush_bytes = stages->easel.brush_bytes + stages->easel.stamps.bytes;
    return true;
}

karst_status karst_stages_build(karst_terrain *terrain, const karst_terrain_desc *desc, karst_workers *workers,
                                karst_error *error) {
    karst_stages_init(terrain);
    KARST_TRY(karst_stages_queue(terrain, desc, error));
    return karst_queue_commit(terrain, workers, "brushes", error);
}
