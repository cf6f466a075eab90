/** The sea and lakes, which share one finding of the cell with the ground's height. */
#include "core/water/query.h"

#include "core/query/grid/plain_ground.h"
#include "core/water/network.h"

/** Apart, so that the kernel keeps nothing across a call. */
KARST_NEVER_INLINE bool find_on_any_ground(const karst_terrain *terrain, double x, double z, karst_water *water) {
    return karst_water_anywhere(terrain, x, z, terrain->height(terrain, x, z), water);
}

bool KARST_KERNEL(karst_one_water)(const karst_terrain *terrain, double x, double z, karst_water *water) {
    plain_cell cell;
    if (!locate_one(terrain, x, z, &cell)) {
        return find_on_any_ground(terrain, x, z, water);
    }
    const karst_water_network *network = terrain->water;
    const double ground = plain_height(terrain, &cell);
    double level = terrain->sea_level;
    karst_water_kind kind = KARST_WATER_SEA;
    if (network) {
        const int32_t shift = network->samples.level;
        const uint32_t *record = water_record(network, (int32_t)(cell.x >> shift), (int32_t)(cell.z >> shift));
        const bool may_be_river = record_highest_level(record) >= (float)level && record[RECORD_COUNT] > 0 &&
                                  placement_world_height(&terrain->placement, record_highest_level(record)) > ground;
        if (may_be_river || KARST_RARELY(flood_is_near(&network->flood, (int32_t)(cell.x >> FLOOD_SHIFT),
                                                       (int32_t)(cell.z >> FLOOD_SHIFT)))) {
            const karst_vec2 grid = {cell.x + PAIR_LANE(cell.within, 0), cell.z + PAIR_LANE(cell.within, 1)};
            return karst_water_from_table(terrain, grid, ground, water);
        }
        kind = record_lake_level(record) > (float)level ? KARST_WATER_LAKE : kind;
        level = kind == KARST_WATER_LAKE ? record_lake_level(record) : level;
    }
    const double surface = placement_world_height(&terrain->placement, level);
    const double depth = surface - ground;
    *water = depth > 0 ? (karst_water){kind, surface, depth, {0, 0}} : (karst_water){0};
    return depth > 0;
}
