/** Taking roads down through the rivers that they cross. */
#include "core/base/blocks.h"
#include "core/brush/effect.h"
#include "core/water/carve.h"
#include "core/water/ramps.h"

#define FORD_DEPTH 0.3  /**< Metres. */
#define FORD_GRADE 0.12 /**< Rise over run, of the ramps to each side of it. */
#define FORD_BURIAL 2.0 /**< Metres of fill by other brushes, over which a road no longer goes down to a river. */

typedef struct ford_builder {
    const karst_brush_plan *plan;
    const karst_host *host;
    const float *filled;
    float *heights;
    karst_ramps *ramps;                /**< For each step of the plan. */
    karst_segment_list segments, near; /**< Those that can shape the window, and those that can shape the part. */

    /* Packed rows over the part. Each road counts by its share in a ford, so one that has none changes nothing. */
    float share[BLOCK_AREA]; /**< The greatest share: from 1 on a road at the water, to 0 off its ramps or beside it. */
    float paving[BLOCK_AREA]; /**< The greatest product of a road's share and its weight. */
    float weight[BLOCK_AREA]; /**< How much the road that is being read has shaped each sample, from 0 to 1. */
    karst_reading readings[BLOCK_AREA];
} ford_builder;

static bool ramps_reach(const karst_ramps *ramps, karst_area area) {
    for (size_t i = 0; i < ramps->count; i++) {
        if (station_reaches(ramps, &ramps->stations[i], area)) {
            return true;
        }
    }
    return false;
}

/** Adds the road of a step to `share` and `paving`. False when it has no ramp over the part. */
static bool read_road(ford_builder *work, size_t step, karst_region part) {
    const karst_lattice *lattice = &work->plan->lattice;
    const karst_brush *road = work->plan->steps[step].brush;
    const double band = road->desc.outer_radius;
    if (!ramps_reach(&work->ramps[step], lattice_area(lattice, part)) ||
        !karst_shape_read_edges(&road->shape, lattice, part, band, work->readings)) {
        return false;
    }
    for (size_t i = 0; i < region_area(part); i++) {
        work->weight[i] = work->readings[i].edge < band ? (float)fade(&road->desc, work->readings[i].edge, band) : 0;
    }
    for (size_t square = 0; square < region_part_count(part, GROUP_SHIFT); square++) {
        karst_sample_group group;
        float ramp[GROUP_SIZE] = {0};
        if (karst_group_samples(&group, lattice, part, region_part(part, GROUP_SHIFT, square), work->weight)) {
            KARST_PICK_KERNEL(work->host, karst_read_ramps)(&work->ramps[step], lattice, &group, ramp);
        }
        for (int32_t i = 0; i < group.count; i++) {
            const size_t place = group.places[i];
            const float share = ramp[i] * min_float(4 * work->weight[place], 1);
            work->share[place] = max_float(work->share[place], share);
            work->paving[place] = max_float(work->paving[place], share * work->weight[place]);
        }
    }
    return true;
}

/** `road` is the weight of the roads at the sample, and `hold` how much of the change is to be made on dry ground. */
static double shape_ford(const karst_sections *sections, int32_t i, double margin, double road, double hold,
                         double height) {
    const double level = section_level(sections, i), edge = sections->edge[i];
    if (edge < 0) {
        const double bed = sections->bed[i];
        return mix(min_double(height, level + bed), level + max_double(bed, -FORD_DEPTH), road);
    }
    const double floor = level + section_floor(sections, i, level, margin);
    const double bank = min_double(height, max_double(level + bank_height(edge), floor));
    const double ramp = max_double(level + FORD_GRADE * edge, floor);
    return mix(height, max_double(mix(bank, min_double(ramp, bank), road), floor), hold);
}

static void ford_square(ford_builder *work, karst_region part, karst_region square) {
    const karst_lattice *lattice = &work->plan->lattice;
    karst_sample_group group;
    karst_sections sections;
    if (!karst_group_samples(&group, lattice, part, square, work->share) ||
        !KARST_PICK_KERNEL(work->host, karst_read_sections)(&work->near, &group, &sections)) {
        return;
    }
    const double margin = crest_margin(lattice->step);
    for (int32_t i = 0; i < group.count; i++) {
        const int32_t place = group.places[i];
        const size_t index = region_index(work->plan->window, part.x + place % part.width, part.z + place / part.width);
        if (sections.hold[i] > 0) {
            const double height = work->heights[index];
            const double ford = shape_ford(&sections, i, margin, work->paving[place] / work->share[place],
                                           min_float(sections.hold[i], work->share[place]), height);
            const double fill = work->filled ? work->filled[index] : 0;
            work->heights[index] = bounded_height(mix(ford, height, smooth_step(fill / FORD_BURIAL)));
        }
    }
}

static bool ford_part(ford_builder *work, karst_region part) {
    memset(work->share, 0, sizeof work->share);
    memset(work->paving, 0, sizeof work->paving);
    bool has_any = false;
    for (size_t step = 0; step < work->plan->step_count; step++) {
        has_any |= read_road(work, step, part);
    }
    if (has_any &&
        !karst_narrow_segments(&work->near, &work->segments, lattice_area(&work->plan->lattice, part), work->host)) {
        return false;
    }
    for (size_t square = 0; has_any && square < region_part_count(part, GROUP_SHIFT); square++) {
        ford_square(work, part, region_part(part, GROUP_SHIFT, square));
    }
    return true;
}

static bool ford_window(ford_builder *work, karst_river_choice rivers) {
    const karst_brush_plan *plan = work->plan;
    const karst_area area = lattice_area(&plan->lattice, plan->window);
    bool done = karst_list_segments(&work->segments, rivers, area, work->host), has_ramps = false;
    for (size_t step = 0; done && work->segments.count > 0 && step < plan->step_count; step++) {
        const karst_brush *brush = plan->steps[step].brush;
        done = !brush_is_road(brush) ||
               karst_find_ramps(&work->ramps[step], brush, work->segments.network, rivers, area, work->host);
        has_ramps |= work->ramps[step].count > 0;
    }
    for (int32_t i = 0; done && has_ramps && i < block_part_count(plan->window); i++) {
        done = ford_part(work, block_part(plan->window, i));
    }
    return done;
}

bool karst_water_ford(const karst_water_network *network, karst_river_choice rivers, const karst_brush_plan *plan,
                      const float *filled, const karst_host *host, float *heights) {
    bool has_roads = false;
    for (size_t step = 0; step < plan->step_count; step++) {
        has_roads |= brush_is_road(plan->steps[step].brush);
    }
    if (!has_roads) {
        return true;
    }
    ford_builder *work = karst_allocate(host, 1, sizeof *work);
    karst_ramps *ramps = work ? karst_allocate_zeroed(host, plan->step_count, sizeof *ramps) : NULL;
    if (!ramps) {
        karst_release(host, work);
        return false;
    }
    work->plan = plan;
    work->host = host;
    work->filled = filled;
    work->heights = heights;
    work->ramps = ramps;
    work->segments = work->near = (karst_segment_list){.network = network, .least_bank = FORD_RAMP};
    const bool done = ford_window(work, rivers);
    for (size_t step = 0; step < plan->step_count; step++) {
        karst_release(host, ramps[step].stations);
    }
    karst_release(host, work->segments.items);
    karst_release(host, work->near.items);
    karst_release(host, ramps);
    karst_release(host, work);
    return done;
}
