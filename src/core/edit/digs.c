#include "core/edit/digs.h"

#include "core/base/error.h"
#include "core/terrain/terrain.h"

#define BLEND_RADII 0.25

bool karst_dig_of(const karst_brush *brush, karst_dab_desc *dab) {
    const karst_brush_desc *desc = &brush->desc;
    if (desc->priority != KARST_DIG_PRIORITY || !(desc->inner_radius > 0) ||
        (desc->mode != KARST_BRUSH_CARVE && desc->mode != KARST_BRUSH_FILL)) {
        return false;
    }
    *dab = karst_dab_desc_default();
    dab->tool = desc->mode == KARST_BRUSH_CARVE ? KARST_TOOL_DIG : KARST_TOOL_BUILD;
    dab->position = desc->position;
    dab->radius = desc->inner_radius;
    return true;
}

karst_status karst_dig_queue(karst_terrain *terrain, const karst_dab_desc *dab, karst_error *error) {
    karst_brush_desc ball = karst_brush_desc_default();
    ball.mode = dab->tool == KARST_TOOL_DIG ? KARST_BRUSH_CARVE : KARST_BRUSH_FILL;
    ball.position = dab->position;
    ball.inner_radius = dab->radius;
    ball.blend = BLEND_RADII * dab->radius;
    ball.priority = KARST_DIG_PRIORITY;
    if (terrain->stages.highest_id == UINT64_MAX) {
        return KARST_FAIL_LIMIT(error, "the highest id of a brush is taken, and a dig needs one above it");
    }
    return karst_queue_set_brush(terrain, terrain->stages.highest_id + 1, &ball, false, -1, error);
}

static karst_status queue_removal(karst_terrain *terrain, const karst_brush *brush, karst_error *error) {
    return karst_queue_add(terrain, (karst_edit){.kind = EDIT_REMOVE_BRUSH, .id = brush->id}, 0, error);
}

static bool was_made_by(const karst_brush *brush, const karst_dab_desc *dab) {
    karst_dab_desc dig;
    return karst_dig_of(brush, &dig) && dig.tool == dab->tool && dig.radius == dab->radius &&
           dig.position.x == dab->position.x && dig.position.y == dab->position.y && dig.position.z == dab->position.z;
}

karst_status karst_digs_take_back(karst_terrain *terrain, const karst_dab_desc *dabs, size_t count,
                                  karst_error *error) {
    const karst_brush_list *brushes = &terrain->stages.brushes;
    for (size_t end = brushes->count; count > 0; count--) {
        size_t after = end;
        while (after > 0 && !was_made_by(brushes->items[after - 1], &dabs[count - 1])) {
            after--;
        }
        if (after > 0) {
            end = after - 1;
            KARST_TRY(queue_removal(terrain, brushes->items[end], error));
        }
    }
    return KARST_OK;
}

karst_status karst_digs_clear(karst_terrain *terrain, karst_error *error) {
    const karst_brush_list *brushes = &terrain->stages.brushes;
    const size_t count = brushes->count + terrain->queue.count;
    for (size_t i = 0; i < count; i++) {
        const karst_brush *brush =
            i < brushes->count ? brushes->items[i] : terrain->queue.edits[i - brushes->count].brush;
        karst_dab_desc dig;
        if (brush && karst_dig_of(brush, &dig)) {
            KARST_TRY(queue_removal(terrain, brush, error));
        }
    }
    return KARST_OK;
}
