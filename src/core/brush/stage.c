#include "core/brush/stage.h"

#include "core/base/host.h"
#include "core/brush/effect.h"
#include "core/edit/blocks.h"
#include "core/edit/coat.h"

#include <string.h>

/** A brush, and where its result is needed. */
typedef struct step {
    const karst_brush *brush;
    karst_region region;
} step;

typedef struct canvas {
    const karst_brush_stage *stage;
    const karst_lattice *lattice;
    step *steps; /**< The last to apply comes first. */
    size_t step_count, step_capacity;
    bool smooths;
    karst_region window; /**< What `values` holds. */
    void *values;
    float *unsmoothed;
    karst_reading *readings; /**< For one block. */
} canvas;

/** Works back from the result, since each smoothing brush widens what is needed of those before it. */
static bool plan(canvas *work) {
    const karst_brush_stage *stage = work->stage;
    for (size_t i = stage->count; i-- > 0;) {
        const step next = {stage->brushes[i], region_intersect(stage->bounds[i], work->window)};
        if (region_is_empty(next.region)) {
            continue;
        }
        if (!karst_reserve(stage->easel->host, &work->steps, &work->step_capacity, work->step_count + 1, sizeof next)) {
            return false;
        }
        work->steps[work->step_count++] = next;
        if (stage->channel == CHANNEL_HEIGHTS && next.brush->blur.x > 0) {
            work->window = region_union(work->window, blur_reach(next.brush->blur, work->lattice, next.region));
            work->smooths = true;
        }
    }
    return true;
}

static void copy_heights(float *to, karst_region to_region, const float *from, karst_region from_region) {
    const karst_region both = region_intersect(to_region, from_region);
    for (int32_t z = both.z; z < both.z + both.depth; z++) {
        memcpy(to + region_index(to_region, both.x, z), from + region_index(from_region, both.x, z),
               (size_t)both.width * sizeof *to);
    }
}

static void shape_part(const canvas *work, const karst_brush *brush, karst_region part) {
    const karst_shape *shape = &brush->shape;
    const karst_brush_desc *desc = &brush->desc;
    const karst_reading *reading = work->readings;
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        float *height = (float *)work->values + region_index(work->window, part.x, z);
        for (int32_t x = part.x; x < part.x + part.width; x++, height++, reading++) {
            if (reading->edge >= desc->outer_radius) {
                continue;
            }
            const karst_vec2 point = lattice_point(work->lattice, x, z);
            const double weight = fade(desc, frayed_edge(shape, reading->edge, point), desc->outer_radius) *
                                  desc->strength * opacity(shape, point);
            *height = bounded_height(mix(*height, goal_height(shape, *height, reading->height, point), weight));
        }
    }
}

static void paint_part(const canvas *work, const karst_brush *brush, karst_region part) {
    const karst_shape *shape = &brush->shape;
    const karst_brush_desc *desc = &brush->desc;
    const karst_weights *layout = work->stage->layout;
    const double band = paint_band(desc);
    const karst_reading *reading = work->readings;
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        uint8_t *coat = (uint8_t *)work->values + region_index(work->window, part.x, z) * coat_bytes(layout);
        for (int32_t x = part.x; x < part.x + part.width; x++, coat += coat_bytes(layout), reading++) {
            if (reading->edge < desc->outer_radius) {
                const karst_vec2 point = lattice_point(work->lattice, x, z);
                const double weight = fade(desc, frayed_edge(shape, reading->edge, point), band);
                karst_coat_paint(layout, coat, desc->paint.layer,
                                 weight * desc->paint.strength * opacity(shape, point));
            }
        }
    }
}

static void cut_part(const canvas *work, const karst_brush *brush, karst_region part) {
    const karst_reading *reading = work->readings;
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        uint8_t *hole = (uint8_t *)work->values + region_index(work->window, part.x, z);
        for (int32_t x = part.x; x < part.x + part.width; x++, hole++, reading++) {
            *hole |= frayed_edge(&brush->shape, reading->edge, lattice_point(work->lattice, x, z)) <= 0;
        }
    }
}

static void take_step(const canvas *work, step current) {
    static void (*const apply[CHANNEL_COUNT])(const canvas *, const karst_brush *, karst_region) = {
        [CHANNEL_HEIGHTS] = shape_part, [CHANNEL_PAINT] = paint_part, [CHANNEL_HOLES] = cut_part};
    const karst_brush *brush = current.brush;
    const bool smooths = work->unsmoothed && brush->blur.x > 0;
    const karst_region held = blur_reach(brush->blur, work->lattice, current.region);
    if (smooths) {
        copy_heights(work->unsmoothed, held, work->values, work->window);
    }
    for (int32_t i = 0; i < block_part_count(current.region); i++) {
        const karst_region part = block_part(current.region, i);
        if (!karst_shape_read_channel(&brush->shape, work->stage->channel, work->lattice, part, work->readings)) {
            continue;
        }
        if (smooths) {
            float blurred[BLOCK_AREA];
            karst_blur_part(brush->blur, work->unsmoothed, held, part, blurred);
            for (size_t at = 0; at < region_area(part); at++) {
                work->readings[at].height = blurred[at];
            }
        }
        apply[work->stage->channel](work, brush, part);
    }
}

static bool run(canvas *work, karst_region region, void *values) {
    const karst_brush_stage *stage = work->stage;
    const karst_easel *easel = stage->easel;
    work->readings = karst_allocate(easel->host, BLOCK_AREA, sizeof *work->readings);
    if (!work->readings || !plan(work)) {
        return false;
    }
    work->values = values;
    if (work->smooths) {
        work->unsmoothed = karst_allocate(easel->host, 2 * region_area(work->window), sizeof(float));
        if (!work->unsmoothed) {
            return false;
        }
        work->values = work->unsmoothed + region_area(work->window);
    }
    if (stage->channel == CHANNEL_HEIGHTS) {
        easel->ground.read(easel->ground.user, work->window, work->values);
    } else {
        memset(values, 0, region_area(region) * (stage->channel == CHANNEL_PAINT ? coat_bytes(stage->layout) : 1));
    }
    for (size_t i = work->step_count; i-- > 0;) {
        take_step(work, work->steps[i]);
    }
    if (work->smooths) {
        copy_heights(values, region, work->values, work->window);
    }
    return true;
}

bool karst_brush_stage_run(const karst_brush_stage *stage, karst_region region, void *values) {
    canvas work = {.stage = stage, .lattice = &stage->easel->lattices[stage->channel], .window = region};
    const bool done = run(&work, region, values);
    karst_release(stage->easel->host, work.steps);
    karst_release(stage->easel->host, work.unsmoothed);
    karst_release(stage->easel->host, work.readings);
    return done;
}
