/** The map of how far each sample of the drainage grid is from water. */
#include "core/water/distance.h"
#include "core/water/survey.h"

/** Metres from a sample to a shore between it and a neighbour; INFINITY if there is none. */
static float distance_to_shore(const karst_watershed *watershed, int32_t x, int32_t z) {
    const karst_relief *relief = &watershed->drainage.relief;
    const int32_t sample = z * relief->columns + x;
    const float own_level = watershed_standing_level(watershed, sample);
    double nearness[2] = {0, 0}; // One over the way to it along X and along Z.
    for (int direction = 0; direction < DIRECTIONS; direction += 2) {
        const int32_t neighbour = relief_neighbour(relief, x, z, direction);
        const float level = neighbour < 0 ? own_level : watershed_standing_level(watershed, neighbour);
        if ((level > -INFINITY) != (own_level > -INFINITY)) {
            const double height = relief->heights[sample];
            const double share = (max_float(level, own_level) - height) / (relief->heights[neighbour] - height);
            const int axis = direction / 2 % 2;
            nearness[axis] = max_double(nearness[axis],
                                        1 / (clamp_double(share, 1e-3, 1) * (axis ? relief->cell.z : relief->cell.x)));
        }
    }
    const double both = nearness[0] * nearness[0] + nearness[1] * nearness[1];
    return both > 0 ? (float)(1 / sqrt(both)) : INFINITY;
}

/** Sets the distances of the samples beside a shore, and INFINITY elsewhere. `is_wet` is for all the samples. */
static void measure_shores(const karst_watershed *watershed, const int8_t *is_wet, float *metres) {
    const karst_relief *relief = &watershed->drainage.relief;
    const int32_t last = relief->columns - 1;
    for (int32_t z = 0; z < relief->rows; z++, is_wet += relief->columns, metres += relief->columns) {
        const int8_t *south = z > 0 ? is_wet - relief->columns : is_wet;
        const int8_t *north = z + 1 < relief->rows ? is_wet + relief->columns : is_wet;
        for (int32_t x = 0; x <= last; x++) {
            const int wet_neighbours = is_wet[x - (x > 0)] + is_wet[x + (x < last)] + south[x] + north[x];
            metres[x] = wet_neighbours == 4 * is_wet[x] ? INFINITY : distance_to_shore(watershed, x, z);
        }
    }
}

bool karst_map_shores(const karst_watershed *watershed, karst_water_parts *parts) {
    const karst_relief *relief = &watershed->drainage.relief;
    float *metres = karst_allocate(watershed->host, relief_size(relief), sizeof *metres);
    int8_t *shores = parts->shores = metres ? karst_allocate(watershed->host, relief_size(relief), 1) : NULL;
    if (!shores) {
        karst_release(watershed->host, metres);
        return false;
    }
    const int32_t size = (int32_t)relief_size(relief);
    for (int32_t i = 0; i < size; i++) {
        shores[i] = (int8_t)(watershed_standing_level(watershed, i) > -INFINITY);
    }
    measure_shores(watershed, shores, metres);
    for (size_t i = 0; i < parts->node_count; i++) {
        const karst_river_node *node = &parts->nodes[i];
        const karst_region near =
            node->per_metre > 0 ? karst_samples_near_segment(relief, node, 2 * node->reach) : (karst_region){0};
        for (int32_t z = near.z; z < near.z + near.depth; z++) {
            for (int32_t sample = z * relief->columns + near.x, k = 0; k < near.width; k++, sample++) {
                const segment_point at = segment_nearest(node, relief_point(relief, sample));
                const double edge = sqrt(at.distance2) - mix(node->half_width, node[1].half_width, at.along);
                metres[sample] = min_float(metres[sample], (float)max_double(edge, 0));
            }
        }
    }
    karst_spread_distances(relief, metres);
    // Only the first samples in the water count, to place the shore between them and the land.
    const float deepest = (float)crest_margin(relief->cell);
    for (int32_t i = 0; i < size; i++) {
        shores[i] = shore_code(shores[i] ? -min_float(metres[i], deepest) : metres[i]);
    }
    karst_release(watershed->host, metres);
    return true;
}
