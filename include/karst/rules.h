/**
 * Rules decide which layer covers what ground, from its height, slope and more. Give them in karst_terrain_desc. They
 * are in local space. docs/materials.md shows them at work.
 */
#ifndef KARST_RULES_H
#define KARST_RULES_H

#include "karst/image.h"

/**
 * The range of one measure in which a rule applies. The weight is one half at each end, and fades over `feather` to
 * each side of it.
 */
typedef struct karst_band {
    double low, high; /**< -INFINITY and INFINITY, the defaults, leave an end open. */
    /**
     * 0 is a hard edge. A negative value, the default, is a tenth of the band's width, or the band's minimum feather if
     * that is more.
     */
    double feather;
} karst_band;

/**
 * A rule's weight is the product of its bands and its mask. A layer takes the largest weight among its rules, and
 * the layers then share each texel in proportion. Ground that no rule claims goes to the fallback layer.
 */
typedef struct karst_rule_desc {
    uint32_t struct_size;
    uint32_t layer;    /**< The index of the layer that it paints. */
    karst_band height; /**< Metres; minimum feather 0.5. */
    karst_band slope;  /**< Degrees from level; minimum feather 2. An end at 0 or at 90 is open. */
    /**
     * The compass bearing that the ground faces, clockwise from `low` to `high` (0 north, 90 east), so 315 to 45
     * is the north side; minimum feather 10. Give both ends or neither. Level ground faces every way in part.
     */
    karst_band aspect;
    /** Degrees by which the slope turns over one sample: above 0 on ridges, below in gullies; minimum feather 1. */
    karst_band curvature;
    double noise;            /**< Moves each band's ends by up to this many feathers, for ragged edges; default 0. */
    double noise_scale;      /**< Metres across the largest features of that noise. 0, the default, is 16 samples. */
    const karst_image *mask; /**< Stretched over the terrain; its first channel scales the weight. Copied. */
    /**
     * The flow and the sediment that karst_erode() gives, from 0 to 1; minimum feather 0.03. The terrain needs erosion.
     */
    karst_band flow, sediment;
    /**
     * Metres of water over the ground; minimum feather 0.1. On dry ground it is minus the distance to the nearest
     * water.
     */
    karst_band water_depth;
    /** Metres to the nearest water, up to KARST_MAX_WATER_DISTANCE; minimum feather 0.5. An end at 0 is open. */
    karst_band water_distance;
} karst_rule_desc;
KARST_DECLARE_DEFAULT(karst_rule_desc)

#endif
