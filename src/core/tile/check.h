/** What is wrong with a terrain's description, and what follows from one that is right. */
#ifndef KARST_CORE_TILE_CHECK_H
#define KARST_CORE_TILE_CHECK_H

#include "karst/terrain.h"

/** Refuses a description that is out of range, before anything large is allocated. */
karst_status karst_terrain_check(const karst_terrain_desc *desc, uint32_t max_samples, karst_error *error);

/** The facts that follow from a checked description alone. */
karst_terrain_info karst_terrain_describe(const karst_terrain_desc *desc);

#endif
