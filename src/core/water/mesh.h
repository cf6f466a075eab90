/** The water's surface over ground that is not in memory. */
#ifndef KARST_CORE_WATER_MESH_H
#define KARST_CORE_WATER_MESH_H

#include "karst/water.h"

/** A coarse copy of some cells, from karst_terrain_extract_level(). */
typedef struct karst_ground_copy {
    const karst_terrain *piece; /**< NULL stands for the tiles that are in memory. */
    karst_region cells;
} karst_ground_copy;

/** As karst_water_mesh_create(), but it fits the water to the copy. */
karst_status karst_water_mesh_over(const karst_terrain *terrain, const karst_water_mesh_desc *given,
                                   karst_ground_copy copy, karst_water_mesh **mesh, karst_error *error);

#endif
