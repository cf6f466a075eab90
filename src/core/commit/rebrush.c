/** Changes a draft's set of brushes, and finds the ground that this can alter. */
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/commit/apply.h"
#include "core/tile/patch.h"
#include "core/tile/water.h"

#include <stdlib.h>

#ifdef KARST_FETCHES_WATER
/** A page fetches the code for water only when a document has some, or when the first river is added. */
__attribute__((import_module("karst"), import_name("hasWater"))) bool web_has_water(void);
#endif

/** A path reads its ground a cell at a time. This many samples around one are kept for the next. */
enum { GROUND_MARGIN = 4, GROUND_SIDE = 2 + 2 * GROUND_MARGIN };

typedef struct brush_update {
    karst_editor *editor;
    const karst_host *host;
    karst_brush_context *context;
    karst_brush_set before;   /**< The set that is being replaced. */
    karst_brush_set replaced; /**< The same, once it has been, if it was the draft's to release. */
    karst_dirty_list heights; /**< Where the brushes so far may give other heights than before. */
    karst_brush_id river;     /**< A brush with water that has come or gone, or 0. */
} brush_update;

static bool mark_solid(brush_update *work, const karst_solid *solid, int32_t tier) {
    bool done = true;
    for (size_t i = 0; done && i < solid->prism_count; i++) {
        const karst_voxel_box box = solid->prisms[i].box;
        const karst_dirty_region dirty = {DIRTY_VOXELS, voxel_box_columns(box), tier, box.low[1], box.high[1]};
        done = karst_dirty_list_add(&work->editor->draft.dirty, work->host, dirty);
    }
    return done;
}

/** Notes all that a brush reaches, as it comes or goes. NULL is allowed. */
static bool mark_brush(brush_update *work, const karst_brush *brush) {
    if (!brush || work->editor->is_creating) {
        return true;
    }
    work->river = brush_has_water(brush) ? brush->id : work->river;
    karst_dirty_list *list = &work->editor->draft.dirty;
    bool done =
        mark_solid(work, &brush->solid, 0) &&
        karst_dirty_list_add(list, work->host, (karst_dirty_region){.what = DIRTY_SCATTER, .region = brush->cleared});
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (int32_t piece = 0; done && brush->changes[channel] && piece < shape_piece_count(&brush->shape); piece++) {
            const karst_region region =
                lattice_within(&work->context->lattices[channel], shape_piece(&brush->shape, piece));
            done = karst_dirty_list_add(channel == CHANNEL_HEIGHTS ? &work->heights : list, work->host,
                                        (karst_dirty_region){.what = (karst_dirty_kind)channel, .region = region});
        }
    }
    const karst_edit_grid *grid = &work->editor->recipe->grid;
    for (size_t i = 0; done && i < grid->body_count; i++) {
        karst_solid solid;
        done = karst_solid_in_body(&solid, &brush->desc, &grid->bodies[i], work->host) &&
               mark_solid(work, &solid, (int32_t)i + 1);
        karst_release(work->host, solid.prisms);
    }
    return done;
}

/** The ground that one path follows. */
typedef struct followed_ground {
    const karst_editor *editor;
    size_t brush_count;
    const karst_water_network *water;
    karst_region samples;
    float heights[GROUND_SIDE * GROUND_SIDE];
    karst_status status;
    karst_error *error;
} followed_ground;

static void read_ground(const void *user, karst_region cell, float *heights) {
    followed_ground *ground = (followed_ground *)user;
    karst_edits *edits = ground->editor->draft.edits;
    // Reading goes on while tiles are pending, so that all of them are asked for at once.
    if (!region_holds(ground->samples, cell) && (ground->status == KARST_OK || ground->status == KARST_PENDING)) {
        ground->samples =
            region_intersect(region_grow(cell, GROUND_MARGIN), edits->context.lattices[CHANNEL_HEIGHTS].grid);
        const karst_status status =
            karst_read_brushed(ground->editor->recipe, &edits->context, &ground->editor->draft.brushes,
                               ground->brush_count, ground->water, ground->samples, ground->heights, ground->error);
        ground->status = status == KARST_OK ? ground->status : status;
    }
    memset(heights, 0, region_area(cell) * sizeof *heights);
    region_copy(heights, cell, ground->heights, ground->samples, cell, sizeof *heights);
}

static bool follows(const karst_brush *brush) {
    return brush->desc.follow.enabled && brush->shape.path.nodes && brush->changes[CHANNEL_HEIGHTS];
}

/** Whether `known`, which may be NULL, can stand in for a brush. */
static bool is_same(const karst_brush *known, const karst_brush *brush) {
    const karst_path *path = &brush->shape.path;
    return known && known->hash == brush->hash &&
           (!follows(brush) ||
            memcmp(known->shape.path.nodes, path->nodes, ((size_t)path->segment_count + 1) * sizeof *path->nodes) == 0);
}

/** Gives a copy of a path the heights of its ground, since tiles on their way may still be reading the path itself. */
static karst_status follow(brush_update *work, size_t index, karst_error *error) {
    karst_brush_set *set = &work->editor->draft.brushes;
    const karst_brush *brush = set->ordered[index];
    karst_brush *copy;
    KARST_TRY(karst_brush_make(work->context, brush->id, &brush->desc, &copy, error));
    followed_ground ground = {.editor = work->editor,
                              .brush_count = brush->desc.follow_ground == KARST_FOLLOW_BRUSHED ? index : 0,
                              .water = brush_is_late(work->editor->recipe, brush) ? work->editor->recipe->water : NULL,
                              .error = error};
    const bool done = karst_brush_follow(
        copy, &(karst_ground){work->context->lattices[CHANNEL_HEIGHTS], read_ground, &ground}, work->host);
    if (!done || ground.status != KARST_OK || (!brush->awaits_ground && is_same(brush, copy))) {
        karst_brush_release(work->context, copy);
        return done ? ground.status : KARST_FAIL_MEMORY(error);
    }
    copy->awaits_ground = false;
    karst_brush *original = karst_brush_set_find(&work->editor->draft.edits->original_brushes, copy->id);
    karst_brush_set_replace(set, work->context, index, brush_retain(is_same(original, copy) ? original : copy));
    karst_brush_release(work->context, copy);
    return mark_brush(work, set->ordered[index]) ? KARST_OK : KARST_FAIL_MEMORY(error);
}

/** A change reaches further through each later brush that reads the ground: one that smooths it, or follows it. */
static karst_status spread(brush_update *work, karst_brush_id *failed_id, karst_error *error) {
    const karst_brush_set *set = &work->editor->draft.brushes;
    const karst_lattice *lattice = &work->context->lattices[CHANNEL_HEIGHTS];
    for (size_t i = 0; i < set->count; i++) {
        const karst_brush *brush = set->ordered[i];
        // All that a new brush reaches is marked already, so only one that stays can carry a change further.
        const bool smooths = brush->blur.x > 0 && brush->changes[CHANNEL_HEIGHTS] &&
                             karst_brush_set_find(&work->before, brush->id) == brush;
        const bool follows_brushes = follows(brush) && brush->desc.follow_ground == KARST_FOLLOW_BRUSHED;
        const karst_region bounds =
            smooths || follows_brushes ? lattice_within(lattice, set->areas[i]) : (karst_region){0};
        bool is_stale = brush->awaits_ground;
        for (size_t k = 0; (smooths || follows_brushes) && k < work->heights.count; k++) {
            karst_region *changed = &work->heights.items[k].region;
            is_stale |= follows_brushes && regions_meet(region_grow(*changed, 2), region_grow(bounds, 1));
            *changed =
                smooths ? region_union(*changed, region_intersect(blur_reach(brush->blur, lattice, *changed), bounds))
                        : *changed;
        }
        *failed_id = brush->id;
        KARST_TRY(is_stale ? follow(work, i, error) : KARST_OK);
    }
    return KARST_OK;
}

/** By id, and then in the order of the queue. */
static int compare_edits(const void *first, const void *second) {
    const karst_edit *a = *(const karst_edit *const *)first;
    const karst_edit *b = *(const karst_edit *const *)second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (a > b) - (a < b);
}

/** Lists the last edit of each id, unless it changes nothing. False when memory runs out. */
static bool list_changes(brush_update *work, const karst_edit *const *sorted, size_t count, karst_brush_change *changes,
                         size_t *change_count) {
    karst_draft *draft = &work->editor->draft;
    for (size_t i = 0; i < count; i++) {
        const karst_brush_id id = sorted[i]->id;
        karst_brush *brush = sorted[i]->brush;
        const karst_brush *old = karst_brush_set_find(&work->before, id);
        if ((i + 1 < count && sorted[i + 1]->id == id) || brush_state_hash(old) == brush_state_hash(brush)) {
            continue;
        }
        karst_brush *original = karst_brush_set_find(&draft->edits->original_brushes, id);
        changes[(*change_count)++] =
            (karst_brush_change){id, brush && !brush->awaits_ground && is_same(original, brush) ? original : brush};
        draft->hash += brush_state_hash(brush) - brush_state_hash(old);
        if (!mark_brush(work, old) || !mark_brush(work, brush) || !karst_key_list_append(&draft->brush_ids, id)) {
            return false;
        }
    }
    return true;
}

static bool change_set(brush_update *work, const karst_edit *edits, size_t count) {
    karst_draft *draft = &work->editor->draft;
    karst_brush_change *changes = karst_allocate(work->host, count, sizeof *changes + sizeof(void *));
    if (!changes) {
        return false;
    }
    const karst_edit **sorted = (const karst_edit **)(void *)(changes + count);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &edits[i];
    }
    qsort((void *)sorted, count, sizeof(void *), compare_edits);
    size_t change_count = 0;
    karst_brush_set next;
    const bool done = list_changes(work, sorted, count, changes, &change_count) &&
                      karst_brush_set_make(&next, &work->before, changes, change_count, work->host);
    if (done) {
        work->replaced = draft->brushes;
        draft->brushes = next;
        draft->has_own_brushes = true;
    }
    karst_release(work->host, changes);
    return done;
}

karst_status karst_apply_brushes(karst_editor *editor, const karst_edit *edits, size_t count, karst_brush_id *failed_id,
                                 karst_error *error) {
    brush_update work = {.editor = editor,
                         .host = editor->recipe->host,
                         .context = &editor->draft.edits->context,
                         .before = *draft_brushes(&editor->draft)};
    karst_status status = change_set(&work, edits, count) ? spread(&work, failed_id, error) : KARST_FAIL_MEMORY(error);
    for (size_t i = 0; status == KARST_OK && i < work.heights.count; i++) {
        status = karst_draft_add_dirty(&editor->draft, work.heights.items[i], error);
    }
#ifdef KARST_FETCHES_WATER
    if (status == KARST_OK && work.river != 0 && !web_has_water()) {
        status = KARST_FAIL(error, KARST_PENDING, KARST_CODE_WORLD_PENDING,
                            "the code for rivers has yet to be fetched; `await terrain.committed()`");
    }
#endif
    if (status == KARST_OK && work.river != 0 && !karst_water_follow_brushes(editor->recipe, &editor->draft)) {
        status = KARST_FAIL_MEMORY(error);
    }
    karst_release(work.host, work.heights.items);
    karst_brush_set_release(&work.replaced, work.context);
    return status;
}
