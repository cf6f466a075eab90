#include "core/brush/stage.h"

#include "core/base/blocks.h"
#include "core/base/host.h"
#include "core/brush/effect.h"
#include "core/layers/overlay.h"

/** The rectangles in which the brushes that are still to be planned must be right. */
typedef struct needed_regions {
    karst_region *regions;
    size_t count, capacity;
} needed_regions;

/** In samples of the plan's level. A blur that is finer than those is zero, and its brush is passed over. */
static karst_blur blur_at_level(const karst_brush_plan *plan, const karst_brush *brush) {
    return (karst_blur){brush->blur.x >> plan->lattice.level, brush->blur.z >> plan->lattice.level};
}

/** The rectangle around the needed points that a brush can change. */
static karst_region needed_part(const karst_brush_plan *plan, const needed_regions *needed, const karst_brush *brush) {
    karst_region reached = {0};
    for (int32_t piece = 0; piece < shape_piece_count(&brush->shape); piece++) {
        const karst_region points = lattice_within(&plan->lattice, shape_piece(&brush->shape, piece));
        reached = region_union(reached, region_intersect(points, plan->window));
    }
    karst_region part = region_intersect(reached, plan->region);
    for (size_t i = 0; i < needed->count && !region_holds(part, reached); i++) {
        part = region_union(part, region_intersect(reached, needed->regions[i]));
    }
    return part;
}

static bool add_step(karst_brush_plan *plan, needed_regions *needed, karst_brush *brush, const karst_host *host) {
    const karst_blur blur = plan->channel == CHANNEL_HEIGHTS ? blur_at_level(plan, brush) : (karst_blur){0, 0};
    const bool smooths = blur.x > 0 || blur.z > 0;
    const karst_region part = needed_part(plan, needed, brush);
    if (region_is_empty(part) || (plan->channel == CHANNEL_HEIGHTS && brush->blur.x > 0 && !smooths)) {
        return true;
    }
    if (!karst_reserve(host, &plan->steps, &plan->step_capacity, plan->step_count + 1, sizeof *plan->steps)) {
        return false;
    }
    plan->steps[plan->step_count++] = (karst_brush_step){brush_retain(brush), part};
    plan->smooths |= smooths;
    const karst_region read = blur_reach(blur, &plan->lattice, part);
    if (!smooths || region_holds(plan->region, read)) {
        return true;
    }
    while (needed->count > 0 && region_holds(read, needed->regions[needed->count - 1])) {
        needed->count--;
    }
    if (!karst_reserve(host, &needed->regions, &needed->capacity, needed->count + 1, sizeof read)) {
        return false;
    }
    needed->regions[needed->count++] = read;
    plan->window = region_union(plan->window, read);
    return true;
}

/** Holds the window, with a point to spare on each side. */
static karst_area window_area(const karst_brush_plan *plan) {
    const karst_area area = lattice_area(&plan->lattice, plan->window);
    const karst_vec2 step = plan->lattice.step;
    return (karst_area){area.west - step.x, area.south - step.z, area.east + step.x, area.north + step.z};
}

/** Works back from the result, since each smoothing brush adds to what is needed of those before it. */
bool karst_brush_plan_make(karst_brush_plan *plan, const karst_brush_set *set, size_t count, const karst_host *host) {
    plan->window = plan->region;
    karst_area area = window_area(plan);
    needed_regions needed = {0};
    bool done = true;
    for (size_t i = region_is_empty(plan->region) ? 0 : count; done && i-- > 0;) {
        karst_brush *brush = areas_meet(set->areas[i], area) ? set->ordered[i] : NULL;
        if (brush && brush->changes[plan->channel]) {
            done = add_step(plan, &needed, brush, host);
            area = window_area(plan);
        }
    }
    karst_release(host, needed.regions);
    return done;
}

void karst_brush_plan_release(karst_brush_plan *plan, karst_brush_context *context) {
    for (size_t i = 0; i < plan->step_count; i++) {
        karst_brush_release(context, plan->steps[i].brush);
    }
    karst_release(context->host, plan->steps);
    *plan = (karst_brush_plan){0};
}

/** One run of a plan. */
typedef struct stage_run {
    const karst_brush_plan *plan;
    const karst_lattice *lattice;
    const karst_weights *layout;
    karst_region window; /**< What `values` holds. */
    void *values;
    float *unsmoothed;       /**< Room for the heights as a smoothing brush found them. */
    karst_reading *readings; /**< For one block. */
} stage_run;

static void shape_part(const stage_run *work, const karst_brush *brush, karst_region part) {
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

static void paint_part(const stage_run *work, const karst_brush *brush, karst_region part) {
    const karst_shape *shape = &brush->shape;
    const karst_brush_desc *desc = &brush->desc;
    const karst_weights *layout = work->layout;
    const double band = paint_band(desc);
    const karst_reading *reading = work->readings;
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        uint8_t *overlay = (uint8_t *)work->values + region_index(work->window, part.x, z) * overlay_bytes(layout);
        for (int32_t x = part.x; x < part.x + part.width; x++, overlay += overlay_bytes(layout), reading++) {
            if (reading->edge < desc->outer_radius) {
                const karst_vec2 point = lattice_point(work->lattice, x, z);
                const double weight = fade(desc, frayed_edge(shape, reading->edge, point), band);
                karst_overlay_paint(layout, overlay, desc->paint.layer,
                                    weight * desc->paint.strength * opacity(shape, point));
            }
        }
    }
}

static void cut_part(const stage_run *work, const karst_brush *brush, karst_region part) {
    const karst_reading *reading = work->readings;
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        uint8_t *hole = (uint8_t *)work->values + region_index(work->window, part.x, z);
        for (int32_t x = part.x; x < part.x + part.width; x++, hole++, reading++) {
            *hole |= frayed_edge(&brush->shape, reading->edge, lattice_point(work->lattice, x, z)) <= 0;
        }
    }
}

static void take_step(const stage_run *work, karst_brush_step current) {
    static void (*const apply[CHANNEL_COUNT])(const stage_run *, const karst_brush *, karst_region) = {
        [CHANNEL_HEIGHTS] = shape_part, [CHANNEL_PAINT] = paint_part, [CHANNEL_HOLES] = cut_part};
    const karst_brush *brush = current.brush;
    const bool smooths = work->unsmoothed && brush->blur.x > 0;
    const karst_blur blur = blur_at_level(work->plan, brush);
    const karst_region held = blur_reach(blur, work->lattice, current.region);
    if (smooths) {
        region_copy(work->unsmoothed, held, work->values, work->window, held, sizeof(float));
    }
    for (int32_t i = 0; i < block_part_count(current.region); i++) {
        const karst_region part = block_part(current.region, i);
        if (!karst_shape_read_channel(&brush->shape, work->plan->channel, work->lattice, part, work->readings)) {
            continue;
        }
        if (smooths) {
            float blurred[BLOCK_AREA];
            karst_blur_part(blur, work->unsmoothed, held, part, blurred);
            for (size_t at = 0; at < region_area(part); at++) {
                work->readings[at].height = blurred[at];
            }
        }
        apply[work->plan->channel](work, brush, part);
    }
}

bool karst_brush_plan_run(const karst_brush_plan *plan, const karst_weights *layout, const karst_host *host,
                          void *values) {
    if (plan->step_count == 0) {
        return true;
    }
    const stage_run work = {.plan = plan,
                            .lattice = &plan->lattice,
                            .layout = layout,
                            .window = plan->window,
                            .values = values,
                            .unsmoothed =
                                plan->smooths ? karst_allocate(host, region_area(plan->window), sizeof(float)) : NULL,
                            .readings = karst_allocate(host, BLOCK_AREA, sizeof(karst_reading))};
    const bool has_room = work.readings && (work.unsmoothed || !plan->smooths);
    for (size_t i = plan->step_count; has_room && i-- > 0;) {
        take_step(&work, plan->steps[i]);
    }
    karst_release(host, work.unsmoothed);
    karst_release(host, work.readings);
    return has_room;
}
