/**
 * What surrounds the ground: the sun, the sky, the air and the sea, as plain data for renderers. docs/materials.md
 * shows each setting at work.
 */
#ifndef KARST_ENVIRONMENT_H
#define KARST_ENVIRONMENT_H

#include "karst/image.h"

typedef struct karst_environment_desc {
    uint32_t struct_size;
    bool sea;            /**< Draws a sea; default false. Queries know only of the sea in karst_terrain_desc. */
    double sea_level;    /**< The height of its surface, in local metres. */
    double sea_color[3]; /**< Of deep water, in sRGB; default 0.03, 0.2, 0.3. */
    double sea_clarity;  /**< Metres of depth at which the bed fades from sight, above 0; default 12. */
    double sea_waves;    /**< 0 is a mirror, and 4 the most; default 1. */

    double sun_azimuth;   /**< The sun's compass bearing: 0 north, 90 east. Default 235. */
    double sun_elevation; /**< Degrees above the horizon, -90 to 90; default 26. */
    double sun_intensity; /**< Scales direct sunlight, 0 to 100; default 1. */
    double sun_size;      /**< Degrees over which a shadow's edge fades, 0 to 30; default 1.5. */

    /**
     * A panorama in place of the physical sky: linear floats or sRGB integers, top row first, north in the middle.
     * If it shows a sun, that one lights the ground and casts the shadows.
     */
    const karst_image *sky_image;
    double sky_rotation;  /**< Degrees by which the panorama is turned, clockwise from above. */
    double sky_intensity; /**< Scales the light from the sky, 0 to 100; default 1. */
    double clouds;        /**< Cover of the physical sky, with shadows on the ground, 0 to 1; default 0.35. */

    double haze;           /**< Scales aerial perspective, 0 to 100; default 1, which suits the terrain's size. */
    double fog_visibility; /**< Metres that one sees through fog at `fog_level`; default 0, no fog. */
    double fog_level;      /**< Local metres. Fog is no denser below. */
    double fog_thickness;  /**< Metres of rise that thin it to 37%, above 0; default 50. */

    double exposure; /**< Stops brighter than the automatic exposure, from -20 to 20; default 0. */
} karst_environment_desc;
KARST_DECLARE_DEFAULT(karst_environment_desc)

#endif
