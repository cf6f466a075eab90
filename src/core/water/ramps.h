/** Which stretches of a road go down to a ford. */
#ifndef KARST_CORE_WATER_RAMPS_H
#define KARST_CORE_WATER_RAMPS_H

#include "core/brush/brush.h"
#include "core/water/sections.h"

/** A place on a road's middle line. They are at most 2 m apart, and the same for every patch. */
typedef struct karst_road_station {
    karst_vec2 at;
    double distance; /**< Metres along the road. */
    double radius;   /**< Holds the road and its embankment. */
    double to_water; /**< Metres along the road to the nearest station whose circle meets a river. */
} karst_road_station;

/** The stations of one road that are less than FORD_RAMP from water. Start from all zeros, and release `stations`. */
typedef struct karst_ramps {
    karst_road_station *stations;
    size_t count, capacity;
    double band; /**< Metres past a station's radius over which the ramp fades out. */
} karst_ramps;

/**
 * Finds a road's ramps, as far as they reach an area. A road that only passes near a river, as the next leg of a
 * hairpin does, has none. False when memory runs out.
 */
bool karst_find_ramps(karst_ramps *ramps, const karst_brush *road, const karst_water_network *network,
                      karst_river_choice rivers, karst_area area, const karst_host *host);

static inline bool station_reaches(const karst_ramps *ramps, const karst_road_station *station, karst_area area) {
    const double reach = 1.001 * (station->radius + ramps->band);
    return areas_meet(area_around(station->at, reach, reach), area);
}

/** For each sample of a group: from 1 where the road meets water, to 0 a ramp's length along the road from there. */
typedef void karst_read_ramps_fn(const karst_ramps *ramps, const karst_lattice *lattice,
                                 const karst_sample_group *group, float *shares);
KARST_DECLARE_KERNEL(karst_read_ramps);

#endif
