#include "core/water/ramps.h"

#define STATION_SPACING 2.0 /**< Metres, at the most. */

/** Metres to each side of a road, and as many again to fade out. It bounds the work for a path of any width. */
#define WIDEST_RAMP 250.0

/** Adds the stations from one node up to the next whose circles meet an area. False when memory runs out. */
static bool add_stations(karst_ramps *ramps, const karst_brush *road, const karst_path_node *from, bool is_last,
                         karst_area area, const karst_host *host) {
    const karst_path_node *to = from + 1;
    const double steps = clamp_double(ceil((to->distance - from->distance) / STATION_SPACING), 1, 4e9);
    const double margin = road->desc.outer_radius + STATION_SPACING / 2;
    const double widest = min_double(max_double(from->half_width, to->half_width) + margin, WIDEST_RAMP);
    for (int64_t step = 0; step < (int64_t)steps + is_last; step++) {
        const double t = (double)step / steps;
        const karst_vec2 at = {mix(from->at.x, to->at.x, t), mix(from->at.z, to->at.z, t)};
        const double gap = gap_to_area(at, area) - widest;
        if (gap > 0) {
            // One straight segment may be kilometres long.
            step += (int64_t)min_double(gap / STATION_SPACING, steps);
        } else if (karst_reserve(host, &ramps->stations, &ramps->capacity, ramps->count + 1, sizeof *ramps->stations)) {
            ramps->stations[ramps->count++] = (karst_road_station){
                at, mix(from->distance, to->distance, t),
                min_double(mix(from->half_width, to->half_width, t) + margin, WIDEST_RAMP), INFINITY};
        } else {
            return false;
        }
    }
    return true;
}

static bool list_stations(karst_ramps *ramps, const karst_brush *road, karst_area area, const karst_host *host) {
    const karst_path *path = &road->shape.path;
    for (int32_t i = 0; i < path->segment_count; i++) {
        if (!areas_meet(area_grow(path->runs[i / PATH_RUN], STATION_SPACING), area)) {
            i |= PATH_RUN - 1;
        } else if (!add_stations(ramps, road, &path->nodes[i], i + 1 == path->segment_count, area, host)) {
            return false;
        }
    }
    return true;
}

/** Sets `to_water` to 0 at each station whose circle meets the water of a listed segment. */
static void mark_wet_stations(karst_ramps *ramps, const karst_segment_list *segments) {
    // The clearance changes no faster than the road moves, so the last one that was measured settles most stations.
    double measured_at = 0, clearance = NAN;
    for (karst_road_station *station = ramps->stations; station < ramps->stations + ramps->count; station++) {
        if (!(fabs(clearance - station->radius) > station->distance - measured_at + 1e-3)) {
            measured_at = station->distance;
            clearance = INFINITY;
            for (size_t i = 0; i < segments->count; i++) {
                const karst_river_node *node = &segments->network->parts.nodes[segments->items[i]];
                const double half_width = max_float(node->half_width, node[1].half_width);
                clearance = min_double(clearance, sqrt(segment_nearest(node, station->at).distance2) - half_width);
            }
        }
        station->to_water = clearance < station->radius ? 0 : INFINITY;
    }
}

/** Measures `to_water` from the wet stations, both ways. `lap` is the length of a closed road, and otherwise 0. */
static void measure_to_water(karst_ramps *ramps, double lap) {
    const int laps = lap > 0 ? 2 : 1;
    for (int backward = 0; backward < 2; backward++) {
        const karst_road_station *wet = NULL;
        for (int round = 0; round < laps; round++) {
            for (size_t i = 0; i < ramps->count; i++) {
                karst_road_station *station = &ramps->stations[backward ? ramps->count - 1 - i : i];
                wet = station->to_water == 0 ? station : wet;
                const double apart = wet ? fabs(station->distance - wet->distance) : INFINITY;
                station->to_water =
                    min_double(station->to_water, lap > 0 ? min_double(apart, fabs(lap - apart)) : apart);
            }
        }
    }
}

bool karst_find_ramps(karst_ramps *ramps, const karst_brush *road, const karst_water_network *network,
                      karst_river_choice rivers, karst_area area, const karst_host *host) {
    ramps->band = clamp_double(road->desc.outer_radius, 1, WIDEST_RAMP);
    const karst_path *path = &road->shape.path;
    // A ramp that reaches the area may come from a ford this much further away.
    if (!list_stations(ramps, road, area_grow(area, FORD_RAMP + ramps->band + min_double(path->widest, WIDEST_RAMP)),
                       host)) {
        return false;
    }
    karst_area covered = area;
    for (const karst_road_station *station = ramps->stations; station < ramps->stations + ramps->count; station++) {
        covered = area_union(covered, area_around(station->at, station->radius, station->radius));
    }
    karst_segment_list segments = {.network = network};
    const bool done = karst_list_segments(&segments, rivers, covered, host);
    mark_wet_stations(ramps, &segments);
    karst_release(host, segments.items);
    measure_to_water(ramps, path->closed ? path_length(path) : 0);
    size_t kept = 0;
    for (size_t i = 0; i < ramps->count; i++) {
        ramps->stations[kept] = ramps->stations[i];
        kept += ramps->stations[i].to_water < FORD_RAMP && station_reaches(ramps, &ramps->stations[i], area);
    }
    ramps->count = kept;
    return done;
}
