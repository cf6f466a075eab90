#include "core/brush/brush.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/check.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_BLUR_SAMPLES = 3 };

KARST_DEFINE_DEFAULT(karst_brush_desc, .outer_radius = 5, .falloff = 1, .strength = 1, .follow = {.smoothing = 10},
                     .noise = {.octaves = 2, .wavelength = 16}, .paint = {.outer_radius = -1}, .stamp = {.height = 1},
                     .top_half_width = -1)

/** One allocation holds the brush, its points and its tags. */
static karst_brush *copy_description(const karst_host *host, const karst_brush_desc *desc) {
    size_t bytes = sizeof(karst_brush) + desc->point_count * sizeof *desc->points + desc->tag_count * sizeof(char *);
    for (uint32_t i = 0; i < desc->tag_count; i++) {
        bytes += strlen(desc->tags[i]) + 1;
    }
    karst_brush *brush = karst_allocate(host, 1, bytes);
    if (!brush) {
        return NULL;
    }
    karst_path_point *points = (karst_path_point *)(void *)(brush + 1);
    const char **tags = (const char **)(void *)(points + desc->point_count);
    char *text = (char *)(tags + desc->tag_count);
    for (uint32_t i = 0; i < desc->point_count; i++) {
        points[i] = desc->points[i];
    }
    for (uint32_t i = 0; i < desc->tag_count; i++) {
        const size_t size = strlen(desc->tags[i]) + 1;
        tags[i] = memcpy(text, desc->tags[i], size);
        text += size;
    }
    *brush = (karst_brush){.desc = *desc, .holders = 1, .bytes = bytes};
    brush->desc.points = desc->point_count > 0 ? points : NULL;
    brush->desc.tags = desc->tag_count > 0 ? tags : NULL;
    brush->desc.stamp.image = NULL;
    return brush;
}

static void find_bounds(const karst_easel *easel, karst_brush *brush) {
    const karst_brush_desc *desc = &brush->desc;
    const bool changes[CHANNEL_COUNT] = {
        [CHANNEL_HEIGHTS] = desc->mode != KARST_BRUSH_PAINT && desc->mode != KARST_BRUSH_HOLE,
        [CHANNEL_PAINT] = desc->paint.strength > 0,
        [CHANNEL_HOLES] = desc->mode == KARST_BRUSH_HOLE,
    };
    for (karst_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (changes[channel] && !brush_is_3d(desc) && karst_brush_matches(desc, easel->tags, easel->tag_count)) {
            brush->bounds[channel] = lattice_within(&easel->lattices[channel], brush->shape.area);
        }
    }
    if (desc->clear_scatter && karst_brush_matches(desc, easel->tags, easel->tag_count)) {
        // Widened, so that a brush between the cells' centres still counts.
        const karst_lattice *cells = &easel->lattices[CHANNEL_HOLES];
        const karst_area area = brush->shape.area;
        brush->cleared = lattice_within(cells, (karst_area){area.west - cells->step.x, area.south - cells->step.z,
                                                            area.east + cells->step.x, area.north + cells->step.z});
    }
    if (desc->mode == KARST_BRUSH_SMOOTH) {
        brush->blur = desc->blur > 0 ? karst_blur_of(&easel->lattices[CHANNEL_HEIGHTS], desc->blur)
                                     : (karst_blur){DEFAULT_BLUR_SAMPLES, DEFAULT_BLUR_SAMPLES};
    }
}

static karst_status prepare(karst_easel *easel, karst_brush *brush, const karst_image *image, karst_error *error) {
    const karst_vec2 step = easel->lattices[CHANNEL_HEIGHTS].step;
    karst_path *path = &brush->shape.path;
    KARST_TRY(karst_shape_make(&brush->shape, &brush->desc, min_double(step.x, step.z), easel->host, error));
    if (brush->desc.follow.enabled && !karst_path_follow_ground(path, &brush->desc, &easel->ground, easel->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    // A tunnel may pass over itself, but a road on the ground cannot.
    if (path->nodes && !brush_is_3d(&brush->desc) && !karst_path_level_crossings(path, &brush->desc, easel->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (path->nodes) {
        brush->bytes +=
            ((size_t)path->segment_count + 1) * sizeof *path->nodes + (size_t)path_run_count(path) * sizeof *path->runs;
    }
    find_bounds(easel, brush);
    if (brush_is_3d(&brush->desc) && karst_brush_matches(&brush->desc, easel->tags, easel->tag_count)) {
        KARST_TRY(karst_solid_make(&brush->solid, &brush->desc, &easel->lattices[CHANNEL_HEIGHTS], easel->host, error));
        brush->bytes += brush->solid.prism_count * sizeof *brush->solid.prisms;
    }
    return image ? karst_stamps_hold(&easel->stamps, easel->host, image, &brush->desc.stamp.image, error) : KARST_OK;
}

karst_status karst_brush_make(karst_easel *easel, karst_brush_id id, const karst_brush_desc *desc, karst_brush **brush,
                              karst_error *error) {
    KARST_TRY(karst_brush_check(desc, easel->layer_count, error));
    karst_brush *made = copy_description(easel->host, desc);
    if (!made) {
        return KARST_FAIL_MEMORY(error);
    }
    made->id = id;
    const karst_status status = prepare(easel, made, desc->stamp.image, error);
    easel->brush_bytes += made->bytes;
    if (status != KARST_OK) {
        karst_brush_let_go(easel, made);
        return status;
    }
    *brush = made;
    return KARST_OK;
}

void karst_brush_let_go(karst_easel *easel, karst_brush *brush) {
    if (brush && --brush->holders == 0) {
        easel->brush_bytes -= brush->bytes;
        karst_stamps_let_go(&easel->stamps, easel->host, brush->desc.stamp.image);
        karst_path_release(&brush->shape.path, easel->host);
        karst_release(easel->host, brush->solid.prisms);
        karst_release(easel->host, brush);
    }
}

bool karst_brush_list_append(karst_brush_list *list, const karst_host *host, karst_brush *brush) {
    if (!karst_reserve(host, (void *)&list->items, &list->capacity, list->count + 1, sizeof(karst_brush *))) {
        return false;
    }
    list->items[list->count++] = brush;
    return true;
}

size_t karst_brush_list_search(const karst_brush_list *list, karst_brush_id id) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (list->items[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int compare_order(const void *first, const void *second) {
    const karst_brush *a = *(karst_brush *const *)first;
    const karst_brush *b = *(karst_brush *const *)second;
    if (a->desc.priority != b->desc.priority) {
        return a->desc.priority < b->desc.priority ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

void karst_brush_list_order(karst_brush_list *list) {
    if (list->count > 1) {
        qsort((void *)list->items, list->count, sizeof(karst_brush *), compare_order);
    }
}
