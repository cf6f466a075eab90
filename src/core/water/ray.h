/** The search along a ray for the nearest surface of water. */
#ifndef KARST_CORE_WATER_RAY_H
#define KARST_CORE_WATER_RAY_H

#include "core/surface/terrain.h"
#include "karst/water.h"

/** A ray in grid space, whose parameter is world metres. */
typedef struct karst_water_search {
    const karst_terrain *terrain;
    karst_vec3 origin, unit; /**< In world space. */
    karst_vec3 start, pace;
    double nearest; /**< The crossing so far, or else the end of the ray. */
    karst_water water;
} karst_water_search;

/** In fractional samples, kept on the terrain. */
static inline karst_vec2 water_search_place(const karst_water_search *ray, double t) {
    const karst_field *field = &ray->terrain->field;
    return (karst_vec2){clamp_double(ray->start.x + ray->pace.x * t, 0, field->cells_x),
                        clamp_double(ray->start.z + ray->pace.z * t, 0, field->cells_z)};
}

/** Takes a crossing if it is the nearest so far, and on the surface that is there. */
void karst_water_search_offer(karst_water_search *ray, double t);

/** Offers the crossing of a level in local metres, which may be -INFINITY for none. */
void karst_water_search_level(karst_water_search *ray, double level);

/** Searches the lakes, rivers and flood of a terrain that has a network. On the web it is in their library. */
void karst_water_search_inland(karst_water_search *ray);

#endif
