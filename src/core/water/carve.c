#include "core/water/carve.h"

#include "core/base/blocks.h"
#include "core/brush/effect.h"

#define RIM_REACH 4.0 /**< Metres to each side of a lake's outline over which low ground is raised to its level. */

typedef struct carver {
    const karst_water_network *network;
    const karst_brush_plan *plan;
    const karst_host *host;
    float *heights;
    karst_segment_list near; /**< The segments that can shape the part that is being carved. */
} carver;

static bool lakes_are_near(const karst_water_network *network, karst_area area) {
    return network->parts.span_count > 0 &&
           karst_water_reaches(network, region_grow(karst_water_cells_in(network, (karst_area){area.west - RIM_REACH,
                                                                                               area.south - RIM_REACH,
                                                                                               area.east, area.north}),
                                                    1));
}

karst_carving karst_water_carving(const karst_water_network *network, const karst_lattice *lattice,
                                  karst_region samples) {
    if (region_is_empty(samples)) {
        return CARVES_NOTHING;
    }
    const karst_area area = lattice_area(lattice, samples);
    const karst_water_parts *parts = &network->parts;
    karst_carving latest = lakes_are_near(network, area) ? CARVES_EARLY : CARVES_NOTHING;
    for (const karst_river *river = parts->rivers; river < parts->rivers + parts->river_count; river++) {
        const karst_carving own = river->is_late ? CARVES_LATE : CARVES_EARLY;
        for (uint32_t run = river->first / RIVER_RUN; latest < own && run * RIVER_RUN < river->first + river->count;
             run++) {
            latest = areas_meet(network->runs[run], area) ? own : latest;
        }
    }
    return latest;
}

static double shape_river(const karst_water_network *network, const karst_sections *sections, int32_t i,
                          karst_vec2 grid, double margin, double height) {
    const double level = section_level(sections, i), edge = sections->edge[i];
    const double floor = section_floor(sections, i, level, margin);
    if (height >= level + floor) {
        const double ceiling = edge < 0 ? sections->bed[i] : max_double(bank_height(edge), floor);
        return mix(height, min_double(height, level + ceiling), sections->hold[i]);
    }
    // In a lake or the sea, a river needs banks only as far as it is higher.
    const double standing = max_double(record_lake_level(water_record_at(network, grid)), network->parts.sea_level);
    const double highest = max_double(level, (double)sections->base[i] + sections->crest[i]);
    const double need = height >= standing                        ? 1
                        : edge < 0 || sections->past_crest[i] > 0 ? smooth_step(level - standing)
                                                                  : highest > standing + 0.01;
    return mix(height, level + floor, sections->hold[i] * need);
}

/** Raises ground that detail or a cut has left below a lake on the outline of its cells. */
static double shape_rim(const karst_water_network *network, karst_vec2 grid, double height) {
    const karst_lattice *samples = &network->samples;
    const double stride = 1 << samples->level;
    const int32_t x = (int32_t)(grid.x / stride + 0.5);
    const int32_t z = (int32_t)(grid.z / stride + 0.5);
    float levels[4];
    for (int32_t i = 0; i < 4; i++) {
        levels[i] = record_lake_level(water_record(network, clamp_int(x - 1 + i % 2, 0, samples->grid.width - 2),
                                                   clamp_int(z - 1 + i / 2, 0, samples->grid.depth - 2)));
    }
    const karst_vec2 offset = {(grid.x - x * stride) * samples->step.x, (grid.z - z * stride) * samples->step.z};
    const double reach = min_double(RIM_REACH, stride * min_double(samples->step.x, samples->step.z) / 2);
    const int32_t own = (offset.z >= 0) * 2 + (offset.x >= 0);
    double raised = height;
    for (int32_t across = 1; across < 4; across++) {
        const double level = max_float(levels[own], levels[own ^ across]);
        if (levels[own ^ across] != levels[own] && level > height) {
            const double distance = sqrt((across & 1) * offset.x * offset.x + (across >> 1) * offset.z * offset.z);
            raised = max_double(raised, mix(level, height, smooth_step(distance / reach)));
        }
    }
    return raised;
}

/** False where no lake's outline can be near some samples. */
static bool may_have_rim(const karst_water_network *network, const karst_lattice *lattice, karst_region samples) {
    const karst_region cells = region_intersect(
        region_grow(karst_water_cells_in(network, lattice_area(lattice, samples)), 1), water_cells(network));
    if (region_area(cells) > 4 * BLOCK_AREA) {
        return karst_water_reaches(network, cells); // The samples are coarse, and quicker to try than the cells.
    }
    const karst_water_summary summary = karst_water_summarise(network, cells);
    return summary.lowest_lake != summary.highest_lake;
}

static void carve_square(carver *work, karst_region square, bool has_rim) {
    karst_sample_group group;
    karst_sections sections;
    karst_group_samples(&group, &work->plan->lattice, square, square, NULL);
    const bool has_rivers = KARST_PICK_KERNEL(work->host, karst_read_sections)(&work->near, &group, &sections);
    const double margin = crest_margin(work->plan->lattice.step);
    for (int32_t z = square.z, i = 0; (has_rivers || has_rim) && z < square.z + square.depth; z++) {
        float *height = work->heights + region_index(work->plan->window, square.x, z);
        for (int32_t x = 0; x < square.width; x++, height++, i++) {
            const karst_vec2 grid = {group.x[i], group.z[i]};
            const bool is_near_river = has_rivers && sections.hold[i] > 0;
            if (is_near_river) {
                *height = bounded_height(shape_river(work->network, &sections, i, grid, margin, *height));
            }
            if (has_rim && !(is_near_river && sections.edge[i] < 0)) {
                *height = (float)shape_rim(work->network, grid, *height);
            }
        }
    }
}

bool karst_water_carve(const karst_water_network *network, karst_river_choice rivers, const karst_brush_plan *plan,
                       const karst_host *host, float *heights) {
    const karst_lattice *lattice = &plan->lattice;
    const bool holds_lakes = rivers & ORIGINAL_RIVERS && network->parts.span_count > 0;
    karst_segment_list segments = {.network = network};
    carver work = {network, plan, host, NULL, segments};
    work.heights = heights;
    bool done = karst_list_segments(&segments, rivers, lattice_area(lattice, plan->window), host);
    for (int32_t i = 0; done && (segments.count > 0 || holds_lakes) && i < block_part_count(plan->window); i++) {
        const karst_region part = block_part(plan->window, i);
        const bool has_rim = holds_lakes && may_have_rim(network, lattice, part);
        done = karst_narrow_segments(&work.near, &segments, lattice_area(lattice, part), host);
        for (size_t k = 0; done && (work.near.count > 0 || has_rim) && k < region_part_count(part, GROUP_SHIFT); k++) {
            const karst_region square = region_part(part, GROUP_SHIFT, k);
            carve_square(&work, square, has_rim && may_have_rim(network, lattice, square));
        }
    }
    karst_release(host, segments.items);
    karst_release(host, work.near.items);
    return done;
}
