/** Questions about water at a place. */
#include "core/water/query.h"

#include "core/base/vec3.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"
#include "core/water/distance.h"
#include "core/water/tile_water.h"
#include "karst/query.h"

bool karst_terrain_water_corners(const karst_terrain *terrain, int32_t x, int32_t z, karst_water_corner *corners) {
    const karst_tile *tile = field_tile_of(&terrain->field, x, z);
    if (!tile) {
        return karst_table_corners(terrain->water, x, z, corners);
    }
    const uint32_t column = (uint32_t)x, row = (uint32_t)z;
    const karst_wet_entry entry = *tile_water_entry(tile->water.table, column, row);
    const karst_wet_block *block = entry_has_block(entry) ? entry_block(tile->water.table, entry) : NULL;
    for (int32_t i = 0; i < 4; i++) {
        corners[i] = block ? wet_block_corner(block, column, row)[i / 2 * WET_PITCH + i % 2]
                           : (karst_water_corner){.level = entry_lake_level(terrain->water, entry, column, row)};
    }
    return block && wet_block_kind(block, column, row) == KARST_WATER_RIVER;
}

KARST_NEVER_INLINE bool is_wet(const karst_terrain *terrain, double x, double z) {
    karst_water unwanted;
    return terrain->water_at(terrain, x, z, &unwanted);
}

bool karst_water_at(const karst_terrain *terrain, double x, double z, karst_water *water) {
    return water ? terrain->water_at(terrain, x, z, water) : is_wet(terrain, x, z);
}

size_t karst_water_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, karst_water *waters) {
    return KARST_PICK_KERNEL(&terrain->host, karst_many_waters)(terrain, points, count, waters);
}

bool karst_water_at_point(const karst_terrain *terrain, karst_vec3 point, karst_water *water) {
    karst_water found;
    const bool has_water = vec3_is_finite(point) &&
                           (point.y >= terrain->height(terrain, point.x, point.z)
                                ? karst_water_at(terrain, point.x, point.z, &found)
                                : water_has_flood(terrain->water) && karst_find_cave_water(terrain, point, &found));
    if (water) {
        *water = has_water ? found : (karst_water){0};
    }
    return has_water;
}

bool karst_under_water(const karst_terrain *terrain, karst_vec3 point) {
    karst_water water;
    return karst_water_at_point(terrain, point, &water) && point.y < water.level;
}

double karst_water_distance_at(const karst_terrain *terrain, double x, double z) {
    if (!terrain->water || !terrain->water->parts.shores || !isfinite(x) || !isfinite(z)) {
        return NAN;
    }
    const karst_vec2 grid = placement_to_grid(&terrain->placement, x, z);
    const karst_vec2 nearest = {clamp_double(grid.x, 0, terrain->field.cells_x),
                                clamp_double(grid.z, 0, terrain->field.cells_z)};
    return karst_water_at(terrain, x, z, NULL) ? 0 : karst_water_shore_distance(terrain->water, nearest);
}

void karst_terrain_set_sea_level(karst_terrain *terrain, double level) {
    terrain->sea_level = isfinite(level) ? level : -INFINITY;
    terrain->table_sea_level = (float)terrain->sea_level;
}

double karst_terrain_get_sea_level(const karst_terrain *terrain) {
    return terrain->sea_level;
}

bool karst_has_inland_water(const karst_terrain *terrain, karst_region cells) {
    // A river that is drawn on coarse ground is wider than its own cells.
    const karst_region within = region_clip(cells, field_cells(&terrain->field));
    const karst_region near = region_clip(region_grow(within, within.width / 32), field_cells(&terrain->field));
    const karst_water_network *network = terrain->water;
    return network && (karst_water_reaches(network, region_coarsen(near, network->samples.level)) ||
                       karst_flood_adds_to(&network->flood, NULL, within));
}

void karst_read_water(const karst_terrain *terrain, karst_region samples, int32_t step, karst_water_sample *waters) {
    for (int64_t z = 0; step > 0 && z < samples.depth; z += step) {
        for (int64_t x = 0; x < samples.width; x += step) {
            *waters++ = table_sample(terrain->water, terrain->sea_level,
                                     (int32_t)clamp_double((double)(samples.x + x), 0, terrain->field.cells_x),
                                     (int32_t)clamp_double((double)(samples.z + z), 0, terrain->field.cells_z));
        }
    }
}
