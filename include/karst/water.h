/**
 * The sea, lakes and rivers: how to ask for them, what is at a place, and their surfaces for drawing. docs/water.md
 * shows them at work.
 *
 * Water has a level, which no edit changes. Ground and caves that are joined to a lake or a river below that level are
 * flooded, and all else is dry. The sea is everywhere under the open sky.
 *
 * The queries are in world space, with the rules of query.h, and batches give the same bits as single calls.
 */
#ifndef KARST_WATER_H
#define KARST_WATER_H

#include "karst/ray.h"

#define KARST_MAX_LAKES 65536        /**< The most that a description may name. Basins do not count. */
#define KARST_MAX_WATER_DISTANCE 250 /**< Local metres. Water that is further away counts as this far. */

/** A lake covers the ground that connects to a point below a level, as it is after brushes and before sculpting. */
typedef struct karst_lake_desc {
    uint32_t struct_size;
    karst_vec2 at; /**< A place in the lake, in local space. */
    /** Local metres. The default, INFINITY, is as high as the hollow holds. A level that it cannot hold is KST-1401. */
    double level;
    /**
     * Default true: erosion leaves the lake's hollow alone. Turn it off where a brush digs the bed, so that adding the
     * lake does not change how the land erodes.
     */
    bool spared;
} karst_lake_desc;
KARST_DECLARE_DEFAULT(karst_lake_desc)

/** Give it in karst_terrain_desc, which also has the `sea_level`. For a river by hand, set a brush's `water_depth`. */
typedef struct karst_water_desc {
    uint32_t struct_size;
    uint32_t lake_count;
    const karst_lake_desc *lakes;
    double basin_area;      /**< Every hollow of this many square metres is a lake too. 0, the default, is none. */
    double river_catchment; /**< A river runs wherever this many square metres drain. 0, the default, is none. */
    double river_width;     /**< Scales the width of those rivers, from 0.1 to 20; default 1. */
    /**
     * Keeps the map of distances that karst_water_distance_at() and a scatter entry's `water_distance` need. Rules that
     * need it turn it on themselves.
     */
    bool measures_distance;
} karst_water_desc;
KARST_DECLARE_DEFAULT(karst_water_desc)

typedef enum karst_water_kind {
    KARST_WATER_NONE = 0,
    KARST_WATER_SEA = 1,
    KARST_WATER_LAKE = 2,
    KARST_WATER_RIVER = 3
} karst_water_kind;

/** The water at a place, in world space. All zero where it is dry. */
typedef struct karst_water {
    karst_water_kind kind;
    double level;    /**< The height of its surface. */
    double depth;    /**< Metres from there down to karst_height_at(), above 0. */
    karst_vec2 flow; /**< Metres a second along X and Z. */
} karst_water;

/**
 * Returns whether there is water at a place under the open sky, and fills in `water`, which may be NULL. Past the
 * terrain's edge there is only the sea.
 */
KARST_API bool karst_water_at(const karst_terrain *terrain, double x, double z, karst_water *water);

/** Fills in the water of each place, and returns how many are wet. */
KARST_API size_t karst_water_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                      karst_water *waters);

/**
 * As karst_water_at(), but for the open space that a point is in, which may be a cave. The depth is then measured from
 * karst_floor_at(), and in a cave that is full, the level is above the ceiling. In rock it returns false.
 */
KARST_API bool karst_water_at_point(const karst_terrain *terrain, karst_vec3 point, karst_water *water);

/** Returns whether a point lies between the surface of that water and its bed. */
KARST_API bool karst_under_water(const karst_terrain *terrain, karst_vec3 point);

/**
 * Returns the local metres from a place to the nearest water that the terrain was created with, up to
 * KARST_MAX_WATER_DISTANCE, or 0 where it is wet now. It is NaN unless the terrain `measures_distance`.
 */
KARST_API double karst_water_distance_at(const karst_terrain *terrain, double x, double z);

/**
 * As karst_raycast(), but the ray also stops where it crosses the surface of water, from above or below. `water` then
 * gets what is there, and the normal is the surface's; otherwise it is zeroed. Either result may be NULL.
 */
KARST_API bool karst_raycast_water(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit,
                                   karst_water *water);

/**
 * Moves the sea to a local height at once, as for a tide, and -INFINITY drains it. It must not overlap with queries.
 * Rivers, rules and scatter keep to the first level. Give a renderer the same level in its environment.
 */
KARST_API void karst_terrain_set_sea_level(karst_terrain *terrain, double level);

/** Returns the sea's local height, or -INFINITY when there is no sea. */
KARST_API double karst_terrain_get_sea_level(const karst_terrain *terrain);

/** Returns false when no lake or river lies over these cells. It is quick for a region of any size. */
KARST_API bool karst_has_inland_water(const karst_terrain *terrain, karst_region cells);

/** The water that reaches a sample, in local space. The sample is wet where `level` is above its height. */
typedef struct karst_water_sample {
    /** The height of its surface, which is known on the banks too, or -INFINITY where no water reaches. */
    float level;
    float flow[2];         /**< Metres a second along X and Z. */
    float slope;           /**< Metres that the surface falls in a metre: rapids from about 0.03, and falls from 0.5. */
    karst_water_kind kind; /**< Of the highest water that reaches it. */
} karst_water_sample;

/**
 * Writes levels and a flow map, for a region and a step as in maps.h. They need no ground, so a world has them
 * everywhere at once. They change with what is flooded, so read them again over the `heights` of each karst_change.
 */
KARST_API void karst_read_water(const karst_terrain *terrain, karst_region samples, int32_t step,
                                karst_water_sample *waters);

typedef struct karst_water_mesh_desc {
    uint32_t struct_size;
    uint32_t conventions; /**< KARST_RIGHT_HANDED and KARST_CLOCKWISE apply. */
    karst_region cells; /**< All zero, the default, is the whole terrain. It may reach past the north and east edges. */
    /** The level of the ground that is drawn under it, from 0 to 20. The region must start on a multiple of 2^level. */
    int32_t level;
    /** Includes the sea. By default it is left out, as it is usually drawn as one plane to the horizon. */
    bool with_sea;
} karst_water_mesh_desc;
KARST_DECLARE_DEFAULT(karst_water_mesh_desc)

/** 40 bytes, all floats. */
typedef struct karst_water_vertex {
    float position[3];    /**< Relative to the mesh's origin, whose height is 0. */
    float coarser_height; /**< Its height over the next level's ground. Morph to it as the ground morphs. */
    float flow[2];        /**< As in karst_water_sample, as are `slope` and `kind`. */
    float slope;
    float depth; /**< Metres. The surface runs on under the banks, where this is below 0: draw nothing there. */
    /**
     * 1 where a river is too narrow for the level's ground to have its bed. It then lies exactly on the ground's
     * triangles, is at least half a cell wide, and needs a depth bias; `depth` is that of the real river.
     */
    float draped;
    float kind;
} karst_water_vertex;

/** In local space. Later versions may append fields. */
typedef struct karst_water_mesh {
    uint32_t vertex_count, triangle_count; /**< Both 0 where the region is dry. */
    karst_vec3 origin;                     /**< The region's south-west corner. */
    const karst_water_vertex *vertices;
    const uint32_t *indices; /**< Three a triangle, facing up. */
} karst_water_mesh;

/**
 * Makes the surface of the water over some cells. It is fitted to the ground at one level, so that no river breaks,
 * floats or sinks, however coarse that level is. Make it again over the `heights` and `caves` of each karst_change.
 */
KARST_API karst_status karst_water_mesh_create(const karst_terrain *terrain, const karst_water_mesh_desc *desc,
                                               karst_water_mesh **mesh, karst_error *error);

/** NULL is allowed. A mesh may outlive its terrain. */
KARST_API void karst_water_mesh_destroy(karst_water_mesh *mesh);

#endif
