/**
 * The maps through which scatter shades the ground and itself: four along the sun's rays, each wider than the last,
 * and one straight down for the sky. Each is laid on a grid of its own, and drawn again only when that moves.
 */
#ifndef KARST_RENDER_FOLIAGE_CANOPY_H
#define KARST_RENDER_FOLIAGE_CANOPY_H

#include "render/wgsl_layouts.h"

enum { CANOPY_SUN_MAPS = 4, CANOPY_MAPS = CANOPY_SUN_MAPS + 1, CANOPY_SIDE = 2048 };

/** In world space. */
typedef struct karst_canopy_map {
    karst_vec3 axes[3];    /**< Right, up, and toward the light. */
    karst_vec3 centre;     /**< Along those. */
    double radius;         /**< 0 when it is not in use. */
    double nearest, reach; /**< The distances from the eye that it serves. */
} karst_canopy_map;

karst_canopy_map karst_canopy_map_at(karst_vec3 to_light, karst_vec3 middle, double radius);

/** Around the eye, but moving in steps of whole texels. */
karst_canopy_map karst_canopy_map_following(karst_vec3 to_light, karst_vec3 eye, double radius);

/** Each map has a sun of its own, as they follow a moving one in turns. */
void karst_canopy_lay_out(karst_canopy_map maps[CANOPY_MAPS], const karst_terrain *terrain, karst_vec3 eye,
                          const karst_vec3 to_suns[CANOPY_SUN_MAPS]);

karst_canopy_uniforms karst_canopy_uniforms_of(const karst_canopy_map *map, karst_vec3 eye);

/** Column by column, from positions to the map's clip space. */
void karst_canopy_matrix(const karst_canopy_uniforms *map, float matrix[16]);

#endif
