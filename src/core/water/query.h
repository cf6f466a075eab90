/** The water at places in world space, from the corners that tiles keep. */
#ifndef KARST_CORE_WATER_QUERY_H
#define KARST_CORE_WATER_QUERY_H

#include "core/base/kernel.h"
#include "karst/water.h"

struct karst_water_corner;

/** As karst_table_corners(), but from the cell's tile if that is in memory. The terrain has a network. */
bool karst_terrain_water_corners(const karst_terrain *terrain, int32_t x, int32_t z,
                                 struct karst_water_corner *corners);

/** For a point below the topmost surface of a terrain that has a flood. */
bool karst_find_cave_water(const karst_terrain *terrain, karst_vec3 point, karst_water *water);

/** As karst_water_at(), but `water` is never NULL. */
typedef bool karst_one_water_fn(const karst_terrain *terrain, double x, double z, karst_water *water);
KARST_DECLARE_KERNEL(karst_one_water);

typedef size_t karst_many_waters_fn(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                    karst_water *waters);
KARST_DECLARE_KERNEL(karst_many_waters);

#endif
