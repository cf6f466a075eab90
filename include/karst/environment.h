/** What surrounds the ground: sun, sky, fog and sea. Plain data, for renderers. */
#ifndef KARST_ENVIRONMENT_H
#define KARST_ENVIRONMENT_H

#include "karst/image.h"

typedef struct karst_environment_desc {
    uint32_t struct_size;
    bool sea;             /**< Default false. */
    double sea_level;     /**< Local metres. */
    double sun_azimuth;   /**< The sun's compass bearing: 0 north, 90 east. Default 235. */
    double sun_elevation; /**< Degrees above the horizon; default 32. */
} karst_environment_desc;
KARST_DECLARE_DEFAULT(karst_environment_desc)

#endif
