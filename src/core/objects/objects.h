/**
 * The inside of a karst_objects: a grid of square cells over the terrain's frame, each with the objects that reach it.
 * Cells are stored in pages. Where a page is absent or out of date, a query asks the scatter for the cell's objects.
 */
#ifndef KARST_CORE_OBJECTS_OBJECTS_H
#define KARST_CORE_OBJECTS_OBJECTS_H

#include "core/base/kernel.h"
#include "core/objects/shape.h"
#include "core/scatter/scatter.h"

enum { PACKET_OBJECTS = 8, OBJECT_PAGE_SHIFT = 4, OBJECT_PAGE_SIDE = 1 << OBJECT_PAGE_SHIFT };

/** The circles on the map around some objects, from their cell's corner. Unused ones have a radius of -INFINITY. */
typedef struct karst_circle_packet {
    float x[PACKET_OBJECTS], z[PACKET_OBJECTS], radius[PACKET_OBJECTS];
    uint8_t tops[PACKET_OBJECTS]; /**< Their highest points, rounded up: 0 is the cell's `low`, and 255 its `high`. */
} karst_circle_packet;

/** Most cells have no more than one packet, so a ray that misses reads nothing but this. */
typedef struct karst_object_cell {
    _Alignas(32) karst_circle_packet first;
    float low, high; /**< Of its objects. */
    uint32_t count;
    karst_object_pose *poses; /**< The other packets follow them in the same allocation. */
} karst_object_cell;

static inline const karst_circle_packet *cell_packet(const karst_object_cell *cell, uint32_t first) {
    return first == 0
               ? &cell->first
               : (const karst_circle_packet *)(const void *)(cell->poses + cell->count) + (first / PACKET_OBJECTS - 1);
}

typedef struct karst_object_page {
    karst_object_cell *cells; /**< NULL while it has never had an object. */
    void *allocation;         /**< Around the cells, which are aligned. */
    int32_t x, z;
    size_t bytes;
    uint16_t stale[OBJECT_PAGE_SIDE]; /**< A bit a cell. */
    bool is_listed_stale;
} karst_object_page;

typedef struct karst_page_list {
    karst_object_page **items;
    size_t count, capacity;
} karst_page_list;

/** It is laid out for one scale of the terrain. */
typedef struct karst_object_grid {
    karst_vec3 scale;
    karst_vec2 corner; /**< The south-west one, in the terrain's frame. */
    double side;       /**< Of a cell. */
    int32_t columns, rows;
} karst_object_grid;

static const karst_object NO_OBJECT = {0, KARST_NO_ENTRY};

/** The ground along the start of a ray. */
typedef struct karst_ground_probe {
    const karst_ray *ray;
    double reach; /**< How far it has been tried; below 0 for not at all. */
    karst_hit hit;
} karst_ground_probe;

/**
 * Shortens `hit`, which is the ground's, to the first object before it. `capsule` is NULL for a ray. With a `probe` it
 * may try the ground for a part of the way, and then leaves out the objects behind that. In walk.kernel.c.
 */
typedef karst_object karst_find_object_fn(const karst_objects *objects, const karst_ray *path,
                                          const karst_capsule *capsule, bool takes_any, karst_ground_probe *probe,
                                          karst_hit *hit);
KARST_DECLARE_KERNEL(karst_find_object);

struct karst_objects {
    karst_terrain *terrain;
    karst_scatter *scatter;
    karst_find_object_fn *find; /**< For this processor. */
    karst_host host;
    karst_arena arena;
    karst_entry_shape *shapes; /**< One for each entry. */
    double density;            /**< Of all the entries that have a collider. */
    double widest_shape;       /**< The greatest reach at a scale of 1. */
    double farthest_reach;     /**< Of those that grow. */
    double largest_listed;     /**< The same of those that the description places. */
    double tallest;            /**< How far above or below the ground those that grow can reach. */
    double footprint_reach;    /**< Local metres around an instance within which the ground can move it or drop it. */

    karst_object_grid grid;
    karst_table table; /**< Of pages. */
    karst_page_list pages, stale_pages;
    uint64_t revision; /**< Of the terrain, when the pages were last all fresh. */
};

static inline bool objects_have_scale(const karst_objects *objects) {
    const karst_vec3 now = objects->terrain->info.transform.scale, then = objects->grid.scale;
    return now.x == then.x && now.y == then.y && now.z == then.z;
}

static inline int32_t grid_index(double offset, double side, int32_t count) {
    return (int32_t)clamp_double(offset / side, 0, count - 1);
}

static inline karst_vec3 frame_direction(const karst_terrain *terrain, karst_vec3 world) {
    const karst_vec2 flat = placement_unturn(&terrain->placement, world.x, world.z);
    return (karst_vec3){flat.x, world.y, flat.z};
}

static inline karst_vec3 frame_point(const karst_terrain *terrain, karst_vec3 world) {
    return frame_direction(terrain, vec3_subtract(world, terrain->placement.position));
}

/* gather.c */

/** For the terrain's scale as it is now. */
karst_object_grid karst_object_grid_of(const karst_objects *objects);

/** An object, and the upright cylinder around it. */
typedef struct karst_bounded_object {
    karst_object_pose pose;
    double radius;
    karst_range heights;
} karst_bounded_object;

/** Returns false to stop. */
typedef bool karst_object_visitor(void *user, const karst_bounded_object *object);

/** Works out from the scatter the objects that reach a cell. It may skip those that are wholly outside `heights`. */
bool karst_gather_cell(const karst_objects *objects, const karst_object_grid *grid, int32_t x, int32_t z,
                       karst_range heights, karst_object_visitor *visit, void *user);

/* index.c */

void karst_object_index_release(karst_objects *objects);

#endif
