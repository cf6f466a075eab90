/**
 * The sea, lakes and rivers: how to ask for them, what is at a place, and their surfaces for drawing.
 *
 * Water has a level, which no edit changes. Ground and caves that are joined to a lake or a river below that level are
 * flooded, and all else is dry. The sea is everywhere under the open sky. docs/water.md is the manual.
 * Threads, allocation and bad input are as in query.h, and batch forms give the same bits as single calls.
 */
#ifndef KARST_WATER_H
#define KARST_WATER_H

#include "karst/ray.h"

#define KARST_MAX_LAKES 65536        /**< That a description names. Basins are not counted. */
#define KARST_MAX_WATER_DISTANCE 250 /**< Local metres. Water that is further away counts as this far. */

/** The ground that connects to a point below a level, after brushes and before sculpting. */
typedef struct karst_lake_desc {
    uint32_t struct_size;
    karst_vec2 at; /**< Local metres. */
    /** Local metres. The default, INFINITY, is as high as the hollow holds. A level that it cannot hold is KST-1401. */
    double level;
    /** Default true: erosion leaves its hollow alone. Turn it off where a brush digs the bed, and the land stays the
     * same. */
    bool spared;
} karst_lake_desc;
KARST_DECLARE_DEFAULT(karst_lake_desc)

/** For karst_terrain_desc.water. The sea is karst_terrain_desc.sea, and a river by hand karst_brush_desc.water_depth.
 */
typedef struct karst_water_desc {
    uint32_t struct_size;
    uint32_t lake_count;
    const karst_lake_desc *lakes;
    double basin_area;      /**< Every hollow of this many square metres is a lake too. 0, the default, is none. */
    double river_catchment; /**< A river runs wherever this many square metres drain. 0, the default, is none. */
    double river_width;     /**< Scales the width of those rivers, from 0.1 to 20; default 1. */
    /** Keeps the map that karst_water_distance_at() and scatter's `water_distance` need. Rules ask for it themselves.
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
    double depth;    /**< From there down to karst_height_at(); above 0. */
    karst_vec2 flow; /**< Metres a second along X and Z. */
} karst_water;

/** True when there is water at a place, under the open sky. `water` may be NULL. Past the terrain's edge there is only
 * the sea. */
KARST_API bool karst_water_at(const karst_terrain *terrain, double x, double z, karst_water *water);

/** Returns how many of the places are wet. */
KARST_API size_t karst_water_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                      karst_water *waters);

/**
 * As karst_water_at(), but in the air that a world point is in, which may be a cave's. The depth is then from
 * karst_floor_at(), and in a cave that is full the level is above the ceiling. It is false in rock.
 */
KARST_API bool karst_water_at_point(const karst_terrain *terrain, karst_vec3 point, karst_water *water);

/** Whether a world point lies between the surface of that water and its bed. */
KARST_API bool karst_under_water(const karst_terrain *terrain, karst_vec3 point);

/**
 * Local metres from a place to the nearest water as the terrain was created, up to KARST_MAX_WATER_DISTANCE, and 0
 * where it is wet now. It is NaN unless the terrain `measures_distance`.
 */
KARST_API double karst_water_distance_at(const karst_terrain *terrain, double x, double z);

/**
 * As karst_raycast(), but the ray also stops where it crosses the surface of water, from above or below. `water` then
 * gets what is there, and the normal is the surface's; otherwise it is zeroed. Either result may be NULL.
 */
KARST_API bool karst_raycast_water(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit,
                                   karst_water *water);

/** Moves the sea to a local height, as for a tide; -INFINITY drains it. Rivers and rules keep to the first level. */
KARST_API void karst_terrain_set_sea_level(karst_terrain *terrain, double level);

/** The sea's local height, or -INFINITY. */
KARST_API double karst_terrain_sea_level(const karst_terrain *terrain);

/** False where no lake or river lies over these cells. It is quick for any region. */
KARST_API bool karst_inland_water_over(const karst_terrain *terrain, karst_region cells);

/** The water that reaches a sample, in local space. The sample is wet where `level` is above its height. */
typedef struct karst_water_sample {
    float level;           /**< Known on the banks too. -INFINITY where no water reaches. */
    float flow[2];         /**< Metres a second along X and Z. */
    float slope;           /**< Metres that the surface falls in a metre: rapids from about 0.03, and falls from 0.5. */
    karst_water_kind kind; /**< Of the highest water that reaches it. */
} karst_water_sample;

/**
 * Levels and a flow map, with the region and the step of maps.h. They need no ground, so a world has them everywhere at
 * once, and they change with what is flooded: read them again where a change names `heights`.
 */
KARST_API void karst_read_water(const karst_terrain *terrain, karst_region samples, int32_t step,
                                karst_water_sample *waters);

typedef struct karst_water_mesh_desc {
    uint32_t struct_size;
    uint32_t conventions; /**< KARST_RIGHT_HANDED and KARST_CLOCKWISE. */
    karst_region cells; /**< All zero, the default, is the whole terrain. It may reach past the north and east edges. */
    /** The ground under it is drawn from every 2^level-th sample, from 0 to 20. The region starts on such a sample. */
    int32_t level;
    bool with_sea; /**< Default false, as a sea is usually drawn as one plane out to the horizon. */
    /** Takes the ground from this copy of `ground_cells` (see karst_terrain_extract_level()), and not from the tiles
     * that are in memory. Default NULL. */
    const karst_terrain *ground;
    karst_region ground_cells;
} karst_water_mesh_desc;
KARST_DECLARE_DEFAULT(karst_water_mesh_desc)

/** 40 bytes, all floats. */
typedef struct karst_water_vertex {
    float position[3];    /**< Less the mesh's origin, whose height is 0. */
    float coarser_height; /**< Where it lies over the next level's ground. Morph to it as the ground morphs. */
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
 * The surface of the water over some cells, fitted to the ground at one level, so that no river breaks, floats or sinks
 * however coarse that is. Make it again where a change names `heights` or `caves`.
 */
KARST_API karst_status karst_water_mesh_create(const karst_terrain *terrain, const karst_water_mesh_desc *desc,
                                               karst_water_mesh **mesh, karst_error *error);

/** NULL is allowed. A mesh may outlive its terrain. */
KARST_API void karst_water_mesh_destroy(karst_water_mesh *mesh);

#endif
