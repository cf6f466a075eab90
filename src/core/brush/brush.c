#include "core/brush/brush.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/brush/check.h"

#include <string.h>

enum { DEFAULT_BLUR_SAMPLES = 3 };

KARST_DEFINE_DEFAULT(karst_brush_desc, .outer_radius = 5, .falloff = 1, .strength = 1, .follow = {.smoothing = 10},
                     .noise = {.octaves = 2, .wavelength = 16}, .paint = {.outer_radius = -1}, .stamp = {.height = 1},
                     .top_half_width = -1)

/** Its tags, and then the entries that it clears. */
static const char *name_in(const karst_brush_desc *desc, uint32_t index) {
    return index < desc->tag_count ? desc->tags[index] : desc->cleared_entries[index - desc->tag_count];
}

/** One allocation holds the brush, its points and its names. */
static karst_brush *copy_description(const karst_host *host, const karst_brush_desc *desc) {
    const uint32_t name_count = desc->tag_count + desc->cleared_entry_count;
    size_t bytes = sizeof(karst_brush) + desc->point_count * sizeof *desc->points + name_count * sizeof(char *);
    for (uint32_t i = 0; i < name_count; i++) {
        bytes += strlen(name_in(desc, i)) + 1;
    }
    karst_brush *brush = karst_allocate(host, 1, bytes);
    if (!brush) {
        return NULL;
    }
    karst_path_point *points = (karst_path_point *)(void *)(brush + 1);
    const char **names = (const char **)(void *)(points + desc->point_count);
    char *text = (char *)(names + name_count);
    for (uint32_t i = 0; i < desc->point_count; i++) {
        points[i] = desc->points[i];
    }
    for (uint32_t i = 0; i < name_count; i++) {
        const size_t size = strlen(name_in(desc, i)) + 1;
        names[i] = memcpy(text, name_in(desc, i), size);
        text += size;
    }
    *brush = (karst_brush){.desc = *desc, .references = 1, .bytes = bytes};
    brush->desc.points = desc->point_count > 0 ? points : NULL;
    brush->desc.tags = desc->tag_count > 0 ? names : NULL;
    brush->desc.cleared_entries = desc->cleared_entry_count > 0 ? names + desc->tag_count : NULL;
    brush->desc.stamp.image = NULL;
    return brush;
}

static void find_reach(const karst_brush_context *context, karst_brush *brush) {
    const karst_brush_desc *desc = &brush->desc;
    if (!brush_is_3d(desc) && karst_brush_matches(desc, context->tags, context->tag_count)) {
        brush->changes[CHANNEL_HEIGHTS] = desc->mode != KARST_BRUSH_PAINT && desc->mode != KARST_BRUSH_HOLE;
        brush->changes[CHANNEL_PAINT] = desc->paint.strength > 0;
        brush->changes[CHANNEL_HOLES] = desc->mode == KARST_BRUSH_HOLE;
    }
    if (desc->clear_scatter && karst_brush_matches(desc, context->tags, context->tag_count)) {
        // Widened, so that a brush between the cells' centres still counts.
        const karst_lattice *cells = &context->lattices[CHANNEL_HOLES];
        const karst_area area = brush->shape.area;
        brush->cleared = lattice_within(cells, (karst_area){area.west - cells->step.x, area.south - cells->step.z,
                                                            area.east + cells->step.x, area.north + cells->step.z});
    }
    if (desc->mode == KARST_BRUSH_SMOOTH) {
        brush->blur = desc->blur > 0 ? karst_blur_of(&context->lattices[CHANNEL_HEIGHTS], desc->blur)
                                     : (karst_blur){DEFAULT_BLUR_SAMPLES, DEFAULT_BLUR_SAMPLES};
    }
}

static uint64_t hash_description(karst_brush_desc desc, uint32_t layer) {
    const karst_image *stamp = desc.stamp.image;
    desc.stamp.image = NULL;
    desc.paint.layer = layer;
    karst_writer writer = {0};
    karst_put_brush(&writer, &desc);
    return stamp ? hash_with(writer.hash, karst_stamp_hash(stamp)) : writer.hash;
}

static karst_status prepare(karst_brush_context *context, karst_brush *brush, const karst_image *image,
                            karst_error *error) {
    const karst_vec2 step = context->lattices[CHANNEL_HEIGHTS].step;
    karst_path *path = &brush->shape.path;
    KARST_TRY(karst_shape_make(&brush->shape, &brush->desc, min_double(step.x, step.z), context->host, error));
    find_reach(context, brush);
    brush->awaits_ground = path->nodes && brush->desc.follow.enabled && brush->changes[CHANNEL_HEIGHTS];
    // A tunnel may pass over itself, but a road on the ground cannot.
    if (path->nodes && brush->changes[CHANNEL_HEIGHTS] && !brush->awaits_ground &&
        !karst_path_level_crossings(path, &brush->desc, context->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    if (path->nodes) {
        brush->bytes +=
            ((size_t)path->segment_count + 1) * sizeof *path->nodes + (size_t)path_run_count(path) * sizeof *path->runs;
    }
    if (brush_is_3d(&brush->desc) && karst_brush_matches(&brush->desc, context->tags, context->tag_count)) {
        KARST_TRY(
            karst_solid_make(&brush->solid, &brush->desc, &context->lattices[CHANNEL_HEIGHTS], context->host, error));
        brush->bytes += brush->solid.prism_count * sizeof *brush->solid.prisms;
    }
    if (image) {
        KARST_TRY(karst_stamps_retain(&context->stamps, context->host, image, &brush->desc.stamp.image, error));
    }
    brush->hash = hash_description(brush->desc, brush->desc.paint.layer);
    brush->hash_without_layer = brush->desc.paint.layer == 0 ? brush->hash : hash_description(brush->desc, 0);
    return KARST_OK;
}

karst_status karst_brush_make(karst_brush_context *context, karst_brush_id id, const karst_brush_desc *desc,
                              karst_brush **brush, karst_error *error) {
    KARST_TRY(karst_brush_check(desc, context->layer_count, error));
    karst_brush *made = copy_description(context->host, desc);
    if (!made) {
        return KARST_FAIL_MEMORY(error);
    }
    made->id = id;
    const karst_status status = prepare(context, made, desc->stamp.image, error);
    context->brush_bytes += made->bytes;
    if (status != KARST_OK) {
        karst_brush_release(context, made);
        return status;
    }
    *brush = made;
    return KARST_OK;
}

bool karst_brush_follow(karst_brush *brush, const karst_ground *ground, const karst_host *host) {
    return karst_path_follow_ground(&brush->shape.path, &brush->desc, ground, host) &&
           karst_path_level_crossings(&brush->shape.path, &brush->desc, host);
}

void karst_brush_mark_baked(karst_brush *brush) {
    brush->is_baked = true;
    brush->changes[CHANNEL_HEIGHTS] = brush->changes[CHANNEL_HOLES] = brush->awaits_ground = false;
}

void karst_brush_release(karst_brush_context *context, karst_brush *brush) {
    if (brush && --brush->references == 0) {
        context->brush_bytes -= brush->bytes;
        karst_stamps_release(&context->stamps, context->host, brush->desc.stamp.image);
        karst_path_release(&brush->shape.path, context->host);
        karst_release(context->host, brush->solid.prisms);
        karst_release(context->host, brush);
    }
}
