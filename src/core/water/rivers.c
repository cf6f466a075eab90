/**
 * Rivers from the drainage. Each is traced from its spring or its lake, the largest first, until it meets standing
 * water, the edge or a larger river. Its course is then smoothed, made to wind, and given levels that never climb.
 */
#include "core/base/hash.h"
#include "core/water/survey.h"

#include <stdlib.h>

enum { FEWEST_NODES = 6, MOST_SMOOTHING = 24, LONGEST_LOOP = 12 };

/** A river's node while it is being shaped. */
typedef struct station {
    karst_vec2 at;
    double area;     /**< Square metres that drain through it. */
    double lowest;   /**< The lowest ground here or anywhere upstream. */
    double standing; /**< The level of the lake or the sea that it is in, or -INFINITY. */
    double half_width, offset;
    size_t source; /**< Which of the traced samples it comes from. */
} station;

typedef struct source {
    int32_t sample;
    uint32_t count; /**< What drains through the last sample of its river. */
} source;

typedef struct tracing {
    const karst_watershed *watershed;
    const karst_drainage *drainage;
    const karst_relief *relief;
    const karst_host *host;
    karst_water_parts *parts;
    karst_vec2 step;

    float *lowest;     /**< For each sample of a river, as in a station. */
    uint32_t *nearby;  /**< For each sample, one more than the number of a node near it, or 0. */
    uint8_t *is_taken; /**< For each sample, whether a river has been traced through it. */
    float *areas;      /**< For each node, as in a station. */
    source *sources;
    int32_t *samples;           /**< Of the river that is being traced. */
    station *course, *stations; /**< One for each of those samples, and then evenly spaced. */
    size_t source_count, sample_count, station_count;
    size_t area_capacity, source_capacity, sample_capacity, course_capacity, station_capacity;
} tracing;

static double distance_between(karst_vec2 a, karst_vec2 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

static karst_vec2 moved(karst_vec2 point, karst_vec2 direction, double metres) {
    return (karst_vec2){point.x + direction.x * metres, point.z + direction.z * metres};
}

static double ground_at(const karst_relief *relief, karst_vec2 point) {
    const karst_vec2 at = relief_indices(relief, point);
    const int32_t x = min_int((int32_t)at.x, relief->columns - 2);
    const int32_t z = min_int((int32_t)at.z, relief->rows - 2);
    const float *south = relief->heights + (ptrdiff_t)z * relief->columns + x;
    const float *north = south + relief->columns;
    return mix(mix(south[0], south[1], at.x - x), mix(north[0], north[1], at.x - x), at.z - z);
}

karst_region karst_samples_near_segment(const karst_relief *relief, const karst_river_node *node, double metres) {
    const karst_area area = segment_bounds(node, metres);
    const karst_vec2 low = relief_indices(relief, (karst_vec2){area.west, area.south});
    const karst_vec2 high = relief_indices(relief, (karst_vec2){area.east, area.north});
    return region_between((int32_t)low.x, (int32_t)low.z, (int32_t)ceil(high.x) + 1, (int32_t)ceil(high.z) + 1);
}

/** Smooth noise from -1 to 1, with a bump for each unit. */
static double wander(double along, uint32_t seed) {
    const uint32_t whole = (uint32_t)along;
    return 2 * mix(lattice_value(whole, 0, seed), lattice_value(whole + 1, 0, seed), smooth_step(along - whole)) - 1;
}

/** Width and depth grow with about the square root and the cube root of the flow (Leopold and Maddock, 1953). */
static double half_width_for(const tracing *work, double area) {
    return 2.5 * work->watershed->desc->river_width * karst_pow(area / 1e6, 0.42);
}

static double depth_for(const tracing *work, double area) {
    return 0.25 + 0.45 * sqrt(work->watershed->desc->river_width) * karst_pow(area / 1e6, 0.33);
}

static bool is_wet(const tracing *work, int32_t sample) {
    return watershed_standing_level(work->watershed, sample) > -INFINITY;
}

static bool flows_on(const tracing *work, int32_t sample) {
    return work->drainage->receivers[sample] != DRAINS_OUT;
}

/** The neighbour that brings a sample the most water, or -1. */
static int32_t main_donor(const tracing *work, int32_t sample) {
    const karst_drainage *drainage = work->drainage;
    int32_t main = -1;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int32_t donor =
            relief_neighbour(work->relief, sample % work->relief->columns, sample / work->relief->columns, direction);
        const bool gives = donor >= 0 && flows_on(work, donor) && drainage_next(drainage, donor) == sample;
        main = gives && (main < 0 || drainage->counts[donor] > drainage->counts[main]) ? donor : main;
    }
    return main;
}

/** The largest first. */
static int compare_sources(const void *first, const void *second) {
    const source *a = first;
    const source *b = second;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count) : a->sample - b->sample;
}

/** Passes a source's level down to the samples below it, and returns what drains through the end of its own stem. */
static uint32_t follow_stem(tracing *work, int32_t start) {
    float lowest = max_float(work->relief->heights[start], watershed_standing_level(work->watershed, start));
    for (int32_t sample = start; lowest < work->lowest[sample] && (sample == start || !is_wet(work, sample));) {
        work->lowest[sample] = lowest;
        sample = flows_on(work, sample) ? drainage_next(work->drainage, sample) : sample;
        lowest = min_float(lowest, work->relief->heights[sample]);
    }
    int32_t end = start;
    while (flows_on(work, end) && (end == start || !is_wet(work, end)) &&
           main_donor(work, drainage_next(work->drainage, end)) == end) {
        end = drainage_next(work->drainage, end);
    }
    return work->drainage->counts[end];
}

static bool find_sources(tracing *work) {
    const karst_drainage *drainage = work->drainage;
    const double least = watershed_river_count(work->watershed);
    for (size_t i = 0; i < relief_size(work->relief); i++) {
        work->lowest[i] = INFINITY;
    }
    for (int32_t i = 0; i < (int32_t)relief_size(work->relief); i++) {
        if (drainage->counts[i] < least || !flows_on(work, i) ||
            (is_wet(work, i) ? is_wet(work, drainage_next(drainage, i))
                             : drainage->counts[main_donor(work, i)] >= least)) {
            continue;
        }
        if (!karst_reserve(work->host, &work->sources, &work->source_capacity, work->source_count + 1,
                           sizeof(source))) {
            return false;
        }
        work->sources[work->source_count++] = (source){i, follow_stem(work, i)};
    }
    if (work->source_count > 0) {
        qsort(work->sources, work->source_count, sizeof(source), compare_sources);
    }
    return true;
}

/** The next sample downstream, or where water ends in the sea or a lake, the next one down its bed. -1 for none. */
static int32_t next_sample(const tracing *work, int32_t sample) {
    const karst_relief *relief = work->relief;
    if (flows_on(work, sample)) {
        return drainage_next(work->drainage, sample);
    }
    int32_t lowest = sample;
    for (int direction = 0; is_wet(work, sample) && direction < DIRECTIONS; direction++) {
        const int32_t neighbour =
            relief_neighbour(relief, sample % relief->columns, sample / relief->columns, direction);
        lowest = neighbour >= 0 && relief->heights[neighbour] < relief->heights[lowest] ? neighbour : lowest;
    }
    return lowest == sample ? -1 : lowest;
}

/** Follows the receivers from a source to a river that is there already, to the edge, or some way into still water. */
static bool trace(tracing *work, int32_t start) {
    const karst_relief *relief = work->relief;
    double afloat = 0;
    work->sample_count = 0;
    for (int32_t sample = start;; sample = next_sample(work, sample)) {
        const size_t index = work->sample_count++;
        if (!karst_reserve(work->host, &work->samples, &work->sample_capacity, index + 1, sizeof sample) ||
            !karst_reserve(work->host, &work->course, &work->course_capacity, index + 1, sizeof(station))) {
            return false;
        }
        const bool has_arrived = index > 0 && is_wet(work, sample);
        const bool joins = index > 0 && !has_arrived && work->is_taken[sample];
        station *at = &work->course[index];
        work->samples[index] = sample;
        *at = (station){.at = joins ? work->parts->nodes[work->nearby[sample] - 1].at : relief_point(relief, sample),
                        .area = has_arrived || joins ? at[-1].area
                                                     : work->drainage->counts[sample] * relief->cell.x * relief->cell.z,
                        .lowest = min_float(work->lowest[sample], relief->heights[sample]),
                        .standing = watershed_standing_level(work->watershed, sample)};
        at->lowest = index == 0 ? work->lowest[sample] : at->lowest;
        afloat += has_arrived ? min_double(relief->cell.x, relief->cell.z) : 0;
        if (joins || next_sample(work, sample) < 0 ||
            (has_arrived &&
             (afloat > 2.5 * river_reach(half_width_for(work, at->area) + least_half_width(work->step), work->step) ||
              !is_wet(work, next_sample(work, sample))))) {
            return true;
        }
    }
}

/** Binomial passes over the places, or over the offsets. The ends stay. */
static void smooth(station *stations, size_t count, int passes, bool offsets) {
    for (int pass = 0; pass < passes; pass++) {
        station before = stations[0];
        for (station *at = stations + 1; at + 1 < stations + count; at++) {
            const station own = *at;
            if (offsets) {
                at->offset = (before.offset + 2 * own.offset + at[1].offset) / 4;
            } else {
                at->at = (karst_vec2){(before.at.x + 2 * own.at.x + at[1].at.x) / 4,
                                      (before.at.z + 2 * own.at.z + at[1].at.z) / 4};
            }
            before = own;
        }
    }
}

static double spacing_of(const tracing *work, double half_width) {
    return max_double(0.8 * river_reach(half_width, work->step),
                      min_double(work->relief->cell.x, work->relief->cell.z) / 3);
}

/** Sets stations along the course, each about the river's reach after the last. */
static bool space_stations(tracing *work, uint32_t seed) {
    const station *last = work->course + work->sample_count - 1;
    double ahead = 0;
    work->station_count = 0;
    for (const station *from = work->course; from <= last; from++) {
        const station *to = from + (from < last);
        const double length = from < last ? distance_between(from->at, to->at) : 0;
        if (from == last) {
            // The last station is on the end, and replaces one that would crowd it.
            const station *before = &work->stations[work->station_count - 1];
            work->station_count -= work->station_count > 1 && ahead > 0.5 * spacing_of(work, before->half_width);
            ahead = 0;
        }
        while (ahead < length || (from == last && ahead == 0)) {
            if (!karst_reserve(work->host, &work->stations, &work->station_capacity, work->station_count + 1,
                               sizeof(station))) {
                return false;
            }
            const double along = length > 0 ? ahead / length : 0;
            const double area = mix(from->area, to->area, along);
            const double swell = 1.15 + 0.25 * wander((double)work->station_count / 3.7, seed);
            const double half_width = max_double(half_width_for(work, area), least_half_width(work->step) / 0.9);
            work->stations[work->station_count++] =
                (station){.at = {mix(from->at.x, to->at.x, along), mix(from->at.z, to->at.z, along)},
                          .area = area,
                          .lowest = mix(from->lowest, to->lowest, along),
                          .standing = from->standing,
                          .half_width = half_width * swell,
                          .source = (size_t)(from - work->course)};
            ahead += spacing_of(work, half_width);
        }
        ahead -= length;
    }
    return true;
}

/** Straightens a bend that doubles back within the river's own width, as the way through a small hollow can. */
static void cut_loops(tracing *work) {
    station *stations = work->stations;
    for (size_t i = 0; i < work->station_count; i++) {
        const double spacing = spacing_of(work, stations[i].half_width);
        for (size_t span = work->station_count - 1 - i < LONGEST_LOOP ? work->station_count - 1 - i : LONGEST_LOOP;
             span > 1; span--) {
            const karst_vec2 from = stations[i].at;
            const karst_vec2 to = stations[i + span].at;
            if (distance_between(from, to) < spacing * min_double(0.5 * (double)span, 2)) {
                const size_t kept = distance_between(from, to) > spacing;
                stations[i + 1].at = (karst_vec2){(from.x + to.x) / 2, (from.z + to.z) / 2};
                memmove(stations + i + 1 + kept, stations + i + span,
                        (work->station_count - i - span) * sizeof *stations);
                work->station_count -= span - 1 - kept;
                break;
            }
        }
    }
}

/** The unit direction to the left of the flow. */
static karst_vec2 leftward(const station *stations, size_t count, size_t index) {
    const karst_vec2 above = stations[index - (index > 0)].at;
    const karst_vec2 below = stations[index + (index + 1 < count)].at;
    const double length = max_double(distance_between(above, below), 1e-9);
    return (karst_vec2){(above.z - below.z) / length, (below.x - above.x) / length};
}

/** Bends the course to each side in turn, about every six widths, as far as the valley's floor is level. */
static void meander(tracing *work, uint32_t seed) {
    station *stations = work->stations;
    const size_t count = work->station_count;
    double turns = lattice_value(0, 1, seed);
    for (size_t i = 1; i + 1 < count; i++) {
        station *at = &stations[i];
        const double gap = distance_between(at[-1].at, at->at);
        const double wavelength = max_double(26 * at->half_width, 12 * gap);
        turns += gap / wavelength * (1 + 0.55 * wander(1.7 * turns, seed + 1));
        const size_t span = 4;
        const station *above = at - (i < span ? i : span);
        const station *below = at + (count - 1 - i < span ? count - 1 - i : span);
        const double slope = (above->lowest - below->lowest) / max_double(distance_between(above->at, below->at), 1e-9);
        const double freedom =
            smooth_step((double)(at - above) / (double)span) * smooth_step((double)(below - at) / (double)span);
        at->offset = wavelength * freedom * mix(0.2, 0.03, smooth_step(slope / 0.06)) *
                     (karst_sin_degrees(360 * turns) * (0.7 + 0.3 * wander(0.8 * turns, seed + 2)) +
                      1.2 * wander(turns / 2.3, seed + 3));
        const double ground = ground_at(work->relief, at->at);
        const double tolerance = 0.4 + depth_for(work, at->area);
        for (int tries = 0; tries < 16; tries++) {
            const karst_vec2 bent = moved(at->at, leftward(stations, count, i), at->offset);
            const int32_t sample = relief_nearest_sample(work->relief, bent);
            const bool fits = fabs(ground_at(work->relief, bent) - ground) < tolerance && flows_on(work, sample) &&
                              !is_wet(work, sample) && at->standing == -INFINITY;
            at->offset *= fits ? 1 : 0.75;
            tries += fits ? 16 : 0;
        }
    }
    smooth(stations, count, 3, true);
    station before = stations[0];
    for (size_t i = 1; i + 1 < count; i++) {
        const station around[3] = {before, stations[i], stations[i + 1]};
        before = stations[i];
        stations[i].at = moved(stations[i].at, leftward(around, 3, 1), stations[i].offset);
    }
}

/** From a node near a place, the nearest one on the same river. */
static uint32_t nearest_node(const karst_water_parts *parts, uint32_t node, karst_vec2 place) {
    const karst_river_node *nodes = parts->nodes;
    while (nodes[node].per_metre > 0 &&
           distance_between(nodes[node + 1].at, place) < distance_between(nodes[node].at, place)) {
        node++;
    }
    while (node > 0 && nodes[node - 1].per_metre > 0 &&
           distance_between(nodes[node - 1].at, place) < distance_between(nodes[node].at, place)) {
        node--;
    }
    return node;
}

/** How near a river may come to another's node before its water table would reach that one's water. */
static double contact_distance(const tracing *work, const karst_river_node *node, double half_width) {
    return node->half_width + river_reach(half_width, work->step) + spacing_of(work, half_width);
}

/** Ends the river where it first meets a larger one, and returns the node that it meets, or -1. */
static int64_t find_confluence(tracing *work) {
    const int32_t last_sample = work->samples[work->sample_count - 1];
    const bool must_join = work->is_taken[last_sample] && !is_wet(work, last_sample);
    for (size_t i = 1; i < work->station_count; i++) {
        const station *at = &work->stations[i];
        const bool is_last = must_join && i + 1 == work->station_count;
        const uint32_t hint = work->nearby[is_last ? last_sample : relief_nearest_sample(work->relief, at->at)];
        if (hint == 0 || at->standing > -INFINITY) {
            continue;
        }
        const uint32_t node = nearest_node(work->parts, hint - 1, at->at);
        const karst_river_node *met = &work->parts->nodes[node];
        if (is_last || (work->areas[node] > at->area &&
                        distance_between(met->at, at->at) < contact_distance(work, met, at->half_width))) {
            work->station_count = i + 1;
            return node;
        }
    }
    return -1;
}

/** Whether a node's water would reach the cells that hold a lake of this level. */
static bool touches_lake(const tracing *work, const karst_river_node *node, float level) {
    const karst_river_node point[2] = {*node, *node};
    const karst_vec2 cell = work->relief->cell;
    const double reach = 0.5 * node->reach + crest_margin(cell);
    const karst_region samples = karst_samples_near_segment(work->relief, point, reach);
    for (size_t i = 0; i < region_area(samples); i++) {
        const karst_region at = region_part(samples, 0, i);
        const int32_t sample = at.z * work->relief->columns + at.x;
        if (work->watershed->lake_levels[sample] == level &&
            distance_between(relief_point(work->relief, sample), node->at) < reach) {
            return true;
        }
    }
    return false;
}

/** A steep river runs in a gully, since banks that were heaped up beside it would stand out from the hillside. */
static double gully_depth(const tracing *work, size_t index) {
    const station *at = &work->stations[index];
    const station *above = at - (index < 2 ? index : 2);
    const station *below = at + (work->station_count - 1 - index < 2 ? work->station_count - 1 - index : 2);
    const double slope = (above->lowest - below->lowest) / max_double(distance_between(above->at, below->at), 1e-9);
    // The finest ground strays from the relief by more where that is steep, and its cells are large.
    const double roughness = 0.3 * (work->relief->cell.x - work->step.x);
    return clamp_double(slope, 0, 1.5) * min_double(0.6 * crest_margin(work->step) + roughness, 5);
}

/** Lays each node a little below its banks, and no higher than the one before. A lake's outflow starts at its level. */
static void lay_nodes(const tracing *work, karst_river_node *nodes) {
    const float lake_level = (float)work->stations[0].standing;
    bool is_at_lake = lake_level > -INFINITY;
    float level = is_at_lake ? lake_level : INFINITY;
    for (size_t i = 0; i < work->station_count; i++) {
        const station *at = &work->stations[i];
        const double growth = lake_level > -INFINITY ? 1 : min_double(0.4 + 0.12 * (double)i, 1);
        const double half_width = max_double(at->half_width * growth, least_half_width(work->step));
        karst_river_node *node = &nodes[i];
        *node = (karst_river_node){.at = at->at,
                                   .half_width = (float)half_width,
                                   .reach = river_reach(half_width, work->step),
                                   .depth = (float)(depth_for(work, at->area) * growth)};
        const karst_vec2 left = leftward(work->stations, work->station_count, i);
        const double middle = ground_at(work->relief, at->at);
        const double banks = min_double(ground_at(work->relief, moved(at->at, left, node->reach)),
                                        ground_at(work->relief, moved(at->at, left, -node->reach)));
        const double ground = min_double(min_double(middle, at->lowest), max_double(banks, middle - 1.5));
        const double cut = 0.25 + 0.35 * node->depth + gully_depth(work, i);
        node->level = level = is_at_lake ? level : min_float(level, (float)(ground - cut));
        is_at_lake = is_at_lake && touches_lake(work, node, lake_level);
    }
}

static void widen_banks(const tracing *work, karst_river_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const karst_vec2 left = leftward(work->stations, work->station_count, i < work->station_count ? i : i - 1);
        double height = 0;
        for (int side = -1; side <= 1; side++) {
            const double ground = ground_at(work->relief, moved(nodes[i].at, left, side * (double)nodes[i].reach));
            height = max_double(height, fabs(ground - nodes[i].level));
        }
        nodes[i].bank = river_bank(nodes[i].half_width, height);
    }
}

/** Notes a new river's nodes on the samples around them, and on those that it was traced through. */
static void mark_river(tracing *work, const karst_river *river) {
    const karst_relief *relief = work->relief;
    const karst_river_node *nodes = work->parts->nodes;
    for (uint32_t i = 0; i < river->count; i++) {
        work->areas[river->first + i] = (float)work->stations[i < work->station_count ? i : i - 1].area;
    }
    for (uint32_t i = river->first; i + 1 < river->first + river->count; i++) {
        const karst_region samples =
            karst_samples_near_segment(relief, &nodes[i], contact_distance(work, &nodes[i], nodes[i].half_width));
        for (int32_t z = samples.z; z < samples.z + samples.depth; z++) {
            for (int32_t sample = z * relief->columns + samples.x, k = 0; k < samples.width; k++, sample++) {
                uint32_t *known = &work->nearby[sample];
                const karst_vec2 point = relief_point(relief, sample);
                const bool is_nearer =
                    *known == 0 || (*known > river->first && distance_between(nodes[i].at, point) <
                                                                 distance_between(nodes[*known - 1].at, point));
                *known = is_nearer ? i + 1 : *known;
            }
        }
    }
    for (size_t i = 0, next = 0; i < work->station_count; i++) {
        for (; next <= work->stations[i].source; next++) {
            const int32_t sample = work->samples[next];
            work->nearby[sample] = work->is_taken[sample] ? work->nearby[sample] : river->first + (uint32_t)i + 1;
            work->is_taken[sample] = true;
        }
    }
}

static bool add_river(tracing *work, int64_t met) {
    karst_water_parts *parts = work->parts;
    const size_t own_count = work->station_count;
    karst_river_node *nodes = karst_water_add_river(parts, own_count + (met >= 0), work->host);
    if (!nodes || !karst_reserve(work->host, &work->areas, &work->area_capacity, parts->node_count, sizeof(float))) {
        return false;
    }
    const karst_river *river = &parts->rivers[parts->river_count - 1];
    lay_nodes(work, nodes);
    karst_river_node *last = &nodes[own_count - 1];
    float end_level = (float)max_double(work->stations[own_count - 1].standing, work->watershed->sea_level);
    if (met >= 0) {
        // It is level with the larger river before their waters meet, and runs on downstream into its middle.
        const karst_river_node *trunk = &parts->nodes[met];
        const karst_river_node *below = trunk + (trunk->per_metre > 0);
        last->level = end_level = trunk->level;
        last[1] = *last;
        last[1].at = below->at;
        last[1].level = below->level;
    }
    last->level = work->stations[own_count - 1].standing > -INFINITY ? min_float(last->level, end_level) : last->level;
    size_t arrival = own_count;
    for (size_t i = own_count; i-- > 0 && nodes[i].level <= end_level;) {
        nodes[arrival = i].level = end_level;
    }
    // It is level with still water for its reach before the shore, so that it needs no banks out there.
    if (met < 0 && arrival < own_count && arrival > 1 &&
        nodes[arrival - 1].level != (float)work->stations[0].standing) {
        nodes[arrival - 1].level = end_level;
    }
    widen_banks(work, nodes, river->count);
    karst_river_measure(nodes, river->count);
    mark_river(work, river);
    return true;
}

static bool make_river(tracing *work, int32_t start) {
    const uint32_t seed = lattice_hash((uint32_t)start, 0, 0);
    if (!trace(work, start)) {
        return false;
    }
    smooth(work->course, work->sample_count, 2, false);
    if (!space_stations(work, seed)) {
        return false;
    }
    cut_loops(work);
    const double stations_a_cell = work->relief->cell.x / spacing_of(work, work->stations[0].half_width);
    smooth(work->stations, work->station_count, (int)min_double(1 + stations_a_cell * stations_a_cell, MOST_SMOOTHING),
           false);
    meander(work, seed);
    cut_loops(work);
    smooth(work->stations, work->station_count, 1, false);
    const int64_t met = find_confluence(work);
    return work->station_count < (is_wet(work, start) ? 2 : FEWEST_NODES) || add_river(work, met);
}

bool karst_trace_rivers(const karst_watershed *watershed, karst_vec2 step, karst_water_parts *parts) {
    const karst_host *host = watershed->host;
    const size_t size = relief_size(&watershed->drainage.relief);
    tracing work = {.watershed = watershed,
                    .drainage = &watershed->drainage,
                    .relief = &watershed->drainage.relief,
                    .host = host,
                    .parts = parts,
                    .step = step,
                    .lowest = karst_allocate(host, size, sizeof(float)),
                    .nearby = karst_allocate_zeroed(host, size, sizeof(uint32_t)),
                    .is_taken = karst_allocate_zeroed(host, size, 1)};
    bool done = work.lowest && work.nearby && work.is_taken && find_sources(&work);
    for (size_t i = 0; done && i < work.source_count; i++) {
        done = make_river(&work, work.sources[i].sample);
    }
    const void *const memory[] = {work.lowest,  work.nearby,  work.is_taken, work.areas,
                                  work.sources, work.samples, work.course,   work.stations};
    for (size_t i = 0; i < sizeof memory / sizeof *memory; i++) {
        karst_release(host, memory[i]);
    }
    return done;
}
