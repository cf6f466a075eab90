
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/dab.h"

/** Karst 0.1 marked a dig by the highest priority, and gave it a ball that is rounded over a quarter of its radius. */
static bool read_old_dig(const karst_brush *brush, karst_dab_desc *dig) {
    const karst_brush_desc *desc = &brush->desc;
    if (desc->priority != INT32_MAX || brush->is_original || desc->blend != desc->inner_radius / 4 ||
        desc->inner_radius <= 0 || desc->half_size.x + desc->half_size.z + desc->half_height + desc->point_count > 0 ||
        (desc->mode != KARST_BRUSH_CARVE && desc->mode != KARST_BRUSH_FILL)) {
        return false;
    }
    *dig = karst_dab_desc_default();
    dig->tool = desc->mode == KARST_BRUSH_CARVE ? KARST_TOOL_DIG : KARST_TOOL_BUILD;
    dig->position = desc->position;
    dig->radius = desc->inner_radius;
    return true;
}

/** Brushes are ordered by priority, so the last one tells. */
static bool may_have_old_digs(const karst_brush_set *set) {
    return set->count > 0 && set->ordered[set->count - 1]->desc.priority == INT32_MAX;
}

/** The edits that turn old digs into voxels: all the removals, and then as many dabs. */
typedef struct dig_conversion {
    karst_edit *edits;
    karst_dab_desc *digs;
    size_t dig_count;
} dig_conversion;

/** Release its arrays, also when memory runs out and it returns false. */
static bool plan_conversion(const karst_terrain *terrain, bool with_queued, dig_conversion *plan) {
    const karst_brush_set *committed = &terrain->edits->brushes;
    if (!may_have_old_digs(committed) && !(with_queued && terrain->queue->may_have_old_digs)) {
        return true;
    }
    karst_key_list ids = {.host = &terrain->host};
    const bool is_listed = !with_queued || karst_list_brush_ids(terrain, &ids);
    const size_t count = with_queued ? ids.count : committed->count;
    plan->edits = karst_allocate(ids.host, 2 * count + 1, sizeof *plan->edits);
    plan->digs = karst_allocate(ids.host, count + 1, sizeof *plan->digs);
    const bool done = is_listed && plan->edits && plan->digs;
    for (size_t i = 0; done && i < count; i++) {
        const karst_brush *brush = with_queued ? karst_queue_find_brush(terrain, ids.keys[i]) : committed->by_id[i];
        if (brush && read_old_dig(brush, &plan->digs[plan->dig_count])) {
            plan->edits[plan->dig_count++] = (karst_edit){.kind = EDIT_REMOVE_BRUSH, .id = brush->id};
        }
    }
    for (size_t i = 0; i < plan->dig_count; i++) {
        plan->edits[plan->dig_count + i] = (karst_edit){.kind = EDIT_DAB, .values = &plan->digs[i]};
    }
    karst_release(ids.host, ids.keys);
    return done;
}

karst_status karst_queue_old_digs(karst_terrain *terrain, bool digs_again, karst_error *error) {
    const size_t queued = terrain->queue->count;
    dig_conversion plan = {0};
    karst_status status = plan_conversion(terrain, true, &plan) ? KARST_OK : KARST_FAIL_MEMORY(error);
    for (size_t i = 0; status == KARST_OK && i < plan.dig_count * (digs_again ? 2 : 1); i++) {
        status = karst_queue_add(terrain, plan.edits[i], i < plan.dig_count ? 0 : sizeof *plan.digs, error);
    }
    karst_release(&terrain->host, plan.edits);
    karst_release(&terrain->host, plan.digs);
    return karst_queue_undo_if_failed(terrain, queued, status);
}

karst_status karst_apply_old_digs(const karst_terrain *terrain, karst_editor *editor, karst_error *error) {
    dig_conversion plan = {0};
    karst_status status = plan_conversion(terrain, false, &plan) ? KARST_OK : KARST_FAIL_MEMORY(error);
    const karst_edit_queue edits = {.edits = plan.edits, .count = 2 * plan.dig_count};
    status = status == KARST_OK ? karst_apply_queue(editor, &edits, &(size_t){0}, error) : status;
    karst_release(&terrain->host, plan.edits);
    karst_release(&terrain->host, plan.digs);
    return status;
}
