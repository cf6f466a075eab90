#include "core/water/carve.h"

#include "core/base/blocks.h"
#include "core/brush/effect.h"
#include "core/water/ramps.h"

#define BANK_SLOPE 0.6  /**< Rise over run, of what is cut and of what is filled. */
#define FREEBOARD 0.12  /**< Metres from still water up to the crest of its bank. */
#define FORD_DEPTH 0.3  /**< Metres. */
#define FORD_GRADE 0.12 /**< Rise over run, of the ramps to each side of it. */
#define FORD_BURIAL 2.0 /**< Metres of fill by other brushes, over which a road no longer goes down to a river. */
#define RIM_REACH 4.0   /**< Metres to each side of a lake's outline over which low ground is raised to its level. */

/** What the segments around a sample make of it. */
typedef struct section {
    double weight, level;             /**< Sums, as the water table has them. */
    double outer_weight, outer_level; /**< The same for the segments that are too far for that. */
    float edge;                       /**< Metres outside the water's edge; below 0 within it. */
    float past_crest;                 /**< Metres outside the bank's crest; below 0 on it and within it. */
    float bed;                        /**< Metres above the level, so at most 0. */
    float freeboard;
    float slope; /**< Of the steepest segment. */
    float crest; /**< The highest level that must be held here, which may be that of another river. */
    float hold;  /**< From 1 near the water to 0 where the ground is left alone. */
} section;

typedef struct carver {
    const karst_water_network *network;
    const karst_brush_plan *plan;
    const karst_lattice *lattice;
    float *heights;
    uint32_t *segments; /**< Those near the window, in their order. */
    size_t segment_count, segment_capacity;
    section sections[BLOCK_AREA];
    karst_reading readings[BLOCK_AREA];
    float road[BLOCK_AREA]; /**< How much a road that fords has shaped each sample, from 0 to 1. */
    float ramp[BLOCK_AREA]; /**< From 1 where a road meets water, to 0 a ramp's length along the road from there. */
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

/** Lists the segments near the window and a margin, of the early rivers, the late ones or both. */
static bool gather(carver *work, bool early, bool late, double margin, const karst_host *host) {
    const karst_water_parts *parts = &work->network->parts;
    const karst_area area = area_grow(lattice_area(work->lattice, work->plan->window), margin);
    work->segment_count = 0;
    for (const karst_river *river = parts->rivers; river < parts->rivers + parts->river_count; river++) {
        const uint32_t end = (river->is_late ? late : early) ? river->first + river->count - 1 : 0;
        for (uint32_t i = river->first; i < end; i++) {
            if (!areas_meet(work->network->runs[i / RIVER_RUN], area)) {
                i |= RIVER_RUN - 1;
            } else if (karst_reserve(host, &work->segments, &work->segment_capacity, work->segment_count + 1,
                                     sizeof i)) {
                work->segments[work->segment_count++] = i;
            } else {
                return false;
            }
        }
    }
    return true;
}

static void add_segment(section *sum, const karst_river_node *node, karst_vec2 place, segment_point at, double margin,
                        double least_bank) {
    const double distance = sqrt(at.distance2);
    const double outside = distance - mix(node->reach, node[1].reach, at.along);
    const double bank = max_double(mix(node->bank, node[1].bank, at.along), least_bank);
    const double hold = smooth_step(2 - 2 * (outside - margin) / bank);
    if (hold == 0) {
        return;
    }
    const double level = mix(node->level, node[1].level, at.along);
    const double weight = segment_weight(node, at);
    sum->weight += weight;
    sum->level += weight * level;
    // Beyond the table, the nearest segment counts for most, and so the level runs on without a step.
    const double nearness = hold / (max_double(outside, 0) + 0.1 * margin);
    sum->outer_weight += nearness * nearness * nearness * nearness;
    sum->outer_level += nearness * nearness * nearness * nearness * level;

    const double half_width = mix(node->half_width, node[1].half_width, at.along);
    const double across = distance / half_width;
    // A steep bed is a chute whose sides run on up into its banks. A crease at the water's edge would make that ragged.
    const double slope = mix(node->slope, node[1].slope, at.along);
    const double depth = max_double(mix(node->depth, node[1].depth, at.along), min_double(0.3 * slope * half_width, 2));
    const double bed = depth * (across * across - 1);
    const double freeboard = FREEBOARD + 0.5 * margin * max_float(node->slope, node[1].slope);
    sum->edge = min_float(sum->edge, (float)(distance - half_width));
    sum->past_crest = min_float(sum->past_crest, (float)(outside - margin));
    sum->slope = max_float(sum->slope, (float)(slope * hold));
    sum->bed = min_float(sum->bed, (float)bed);
    sum->freeboard = max_float(sum->freeboard, (float)(freeboard * smooth_step(2 - outside / margin)));
    // Past its end a segment's level goes on falling, or each would wall in the next.
    const double beyond = at.along == 1 ? ((place.x - node[1].at.x) * (node[1].at.x - node->at.x) +
                                           (place.z - node[1].at.z) * (node[1].at.z - node->at.z)) *
                                              node->per_metre
                                        : 0;
    const double crest =
        level - beyond * node->per_metre * (node->level - node[1].level) - 3 * max_double(outside - margin, 0);
    sum->crest = max_float(sum->crest, (float)crest);
    sum->hold = max_float(sum->hold, (float)hold);
}

/** False when no segment reaches the part. With `wanted`, only the samples where that is above 0 are read. */
static bool read_sections(carver *work, karst_region part, double least_bank, const float *wanted) {
    const karst_lattice *lattice = work->lattice;
    const karst_area area = lattice_area(lattice, part);
    const double margin = crest_margin(lattice->step);
    bool has_any = false;
    for (size_t i = 0; i < work->segment_count; i++) {
        const karst_river_node *node = &work->network->parts.nodes[work->segments[i]];
        const double reach = carving_reach(node, lattice->step, least_bank);
        const karst_area bounds = segment_bounds(node, reach);
        if (!areas_meet(bounds, area)) {
            continue;
        }
        for (size_t k = 0; !has_any && k < region_area(part); k++) {
            work->sections[k] = (section){.edge = INFINITY, .past_crest = INFINITY, .crest = -INFINITY};
        }
        has_any = true;
        const karst_region near = region_intersect(lattice_within(lattice, bounds), part);
        for (int32_t z = near.z; z < near.z + near.depth; z++) {
            for (int32_t x = near.x; x < near.x + near.width; x++) {
                if (wanted && wanted[region_index(part, x, z)] <= 0) {
                    continue;
                }
                const karst_vec2 place = lattice_point(lattice, x, z);
                const segment_point at = segment_nearest(node, place);
                if (at.distance2 < reach * reach) {
                    add_segment(&work->sections[region_index(part, x, z)], node, place, at, margin, least_bank);
                }
            }
        }
    }
    return has_any;
}

static double section_level(const section *at) {
    return (float)(at->weight > 0 ? at->level / at->weight : at->outer_level / at->outer_weight);
}

/** The most that a bank may be above the level. It steepens away from the water, so that a gorge stays narrow. */
static double bank_height(double edge) {
    return edge * (BANK_SLOPE + 0.08 * edge);
}

/** The least that the ground may be above the level: no pool deeper than twice the bed, and then a bank that holds. */
static double section_floor(const section *at, double margin) {
    if (at->edge < 0) {
        return 2 * at->bed;
    }
    const double own = at->freeboard * min_double(at->edge / margin, 1);
    const double others = (at->crest + FREEBOARD - section_level(at)) * min_double(at->edge / (0.25 * margin), 1);
    return max_double(own, others) - (BANK_SLOPE + 2 * at->slope) * max_float(at->past_crest, 0);
}

static karst_vec2 finest_indices(const carver *work, int32_t x, int32_t z) {
    return (karst_vec2){lattice_finest_x(work->lattice, x), lattice_finest_z(work->lattice, z)};
}

static double shape_river(const carver *work, const section *at, karst_vec2 grid, double height) {
    const double level = section_level(at);
    const double floor = section_floor(at, crest_margin(work->lattice->step));
    const double ceiling = at->edge < 0 ? at->bed : max_double(bank_height(at->edge), floor);
    if (height >= level + floor) {
        return mix(height, min_double(height, level + ceiling), at->hold);
    }
    // In a lake or the sea, a river needs banks only as far as it is higher.
    const double standing =
        max_double(record_lake_level(water_record_at(work->network, grid)), work->network->parts.sea_level);
    const double need = height >= standing                   ? 1
                        : at->edge < 0 || at->past_crest > 0 ? smooth_step(level - standing)
                                                             : max_double(level, at->crest) > standing + 0.01;
    return mix(height, level + floor, at->hold * need);
}

static double shape_ford(const carver *work, const section *at, double road, double hold, double height) {
    const double level = section_level(at);
    if (at->edge < 0) {
        return mix(min_double(height, level + at->bed), level + max_double(at->bed, -FORD_DEPTH), road);
    }
    const double floor = level + section_floor(at, crest_margin(work->lattice->step));
    const double bank = min_double(height, max_double(level + bank_height(at->edge), floor));
    const double ramp = max_double(level + FORD_GRADE * at->edge, floor);
    return mix(height, max_double(mix(bank, min_double(ramp, bank), road), floor), hold * min_double(4 * road, 1));
}

/** False when no road of the plan's has a ford in the part. */
static bool read_roads(carver *work, karst_region part) {
    bool has_any = false;
    const karst_ramp_reader reader = {work->network, work->lattice, work->segments, work->segment_count, work->ramp};
    memset(work->ramp, 0, sizeof work->ramp);
    for (size_t i = 0; i < work->plan->step_count; i++) {
        const karst_brush *brush = work->plan->steps[i].brush;
        const karst_brush_desc *desc = &brush->desc;
        if (!brush_is_road(brush) || !regions_meet(work->plan->steps[i].region, part) ||
            !karst_shape_read_edges(&brush->shape, work->lattice, part, desc->outer_radius, work->readings) ||
            !karst_read_ramps(&reader, brush, part)) {
            continue;
        }
        for (size_t k = 0; k < region_area(part); k++) {
            const double edge = work->readings[k].edge;
            const double weight = edge < desc->outer_radius ? fade(desc, edge, desc->outer_radius) : 0;
            work->road[k] = max_float(has_any ? work->road[k] : 0, (float)weight);
        }
        has_any = true;
    }
    return has_any;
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

static void carve_part(carver *work, karst_region part, bool holds_lakes) {
    const bool has_rivers = read_sections(work, part, 0, NULL);
    const bool has_lakes = holds_lakes && lakes_are_near(work->network, lattice_area(work->lattice, part));
    const section *at = work->sections;
    for (int32_t z = part.z; (has_rivers || has_lakes) && z < part.z + part.depth; z++) {
        float *height = work->heights + region_index(work->plan->window, part.x, z);
        for (int32_t x = part.x; x < part.x + part.width; x++, height++, at++) {
            const bool is_near_river = has_rivers && at->hold > 0;
            if (is_near_river) {
                *height = bounded_height(shape_river(work, at, finest_indices(work, x, z), *height));
            }
            if (has_lakes && !(is_near_river && at->edge < 0)) {
                *height = (float)shape_rim(work->network, finest_indices(work, x, z), *height);
            }
        }
    }
}

static void ford_part(carver *work, karst_region part, const float *filled) {
    if (!read_roads(work, part) || !read_sections(work, part, FORD_RAMP, work->road)) {
        return;
    }
    for (int32_t z = part.z, k = 0; z < part.z + part.depth; z++) {
        float *height = work->heights + region_index(work->plan->window, part.x, z);
        for (int32_t x = part.x; x < part.x + part.width; x++, height++, k++) {
            const double hold = min_float(work->sections[k].hold, work->ramp[k]);
            if (work->road[k] > 0 && hold > 0) {
                const double ford = shape_ford(work, &work->sections[k], work->road[k], hold, *height);
                const double fill = filled ? filled[height - work->heights] : 0;
                *height = bounded_height(mix(ford, *height, smooth_step(fill / FORD_BURIAL)));
            }
        }
    }
}

bool karst_water_carve(const karst_water_network *network, bool is_late, const karst_brush_plan *plan,
                       const float *filled, const karst_host *host, float *heights) {
    carver *work = karst_allocate(host, 1, sizeof *work);
    if (!work) {
        return false;
    }
    memset(work, 0, offsetof(carver, sections));
    work->network = network;
    work->plan = plan;
    work->lattice = &plan->lattice;
    work->heights = heights;
    bool done = gather(work, !is_late, is_late, 0, host);
    for (int32_t i = 0; done && i < block_part_count(plan->window); i++) {
        carve_part(work, block_part(plan->window, i), !is_late);
    }
    done = done && (plan->step_count == 0 || gather(work, true, is_late, karst_ramp_margin(plan), host));
    for (int32_t i = 0; done && work->segment_count > 0 && i < block_part_count(plan->window); i++) {
        ford_part(work, block_part(plan->window, i), filled);
    }
    karst_release(host, work->segments);
    karst_release(host, work);
    return done;
}
