/** The water at a place in world space. All are as karst_water_at(), but `water` is never NULL. */
#ifndef KARST_CORE_WATER_QUERY_H
#define KARST_CORE_WATER_QUERY_H

#include "core/base/kernel.h"
#include "karst/water.h"

/** For any place, given karst_height_at() there. */
bool karst_water_anywhere(const karst_terrain *terrain, double x, double z, double ground, karst_water *water);

/** The same for a place in fractional samples, which is on the terrain. */
bool karst_water_from_table(const karst_terrain *terrain, karst_vec2 grid, double ground, karst_water *water);

/** It leaves those two the rivers, the flood, and ground that is not plain. */
typedef bool karst_one_water_fn(const karst_terrain *terrain, double x, double z, karst_water *water);
KARST_DECLARE_KERNEL(karst_one_water);

#endif
