#include "core/water/distance.h"

double karst_water_shore_distance(const karst_water_network *network, karst_vec2 grid) {
    const karst_lattice *samples = &network->samples;
    const double scale = 1.0 / (1 << samples->level);
    const int32_t x = min_int((int32_t)(grid.x * scale), samples->grid.width - 2);
    const int32_t z = min_int((int32_t)(grid.z * scale), samples->grid.depth - 2);
    const int8_t *south = network->parts.shores + region_index(samples->grid, x, z);
    const double east = grid.x * scale - x;
    double metres =
        mix(shore_between(south, east), shore_between(south + samples->grid.width, east), grid.z * scale - z);
    const uint32_t *record = water_record(network, x, z);
    for (uint32_t i = 0; i < record[RECORD_COUNT]; i++) {
        metres = min_double(
            metres, segment_clearance(&network->parts.nodes[record[RECORD_SEGMENTS + i]], water_place(network, grid)));
    }
    return clamp_double(metres, 0, KARST_MAX_WATER_DISTANCE);
}
