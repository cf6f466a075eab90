/**
 * The inside of a karst_physics: the squares of the terrain that are near a focus, each with its shapes. A shape is
 * filed under a hash of its form, so when a square is made again, those that come out the same are left alone.
 */
#ifndef KARST_CORE_PHYSICS_PHYSICS_H
#define KARST_CORE_PHYSICS_PHYSICS_H

#include "core/base/map.h"
#include "core/base/quaternion.h"
#include "karst/physics.h"

/** What the engine has yet to hear of a shape. */
typedef enum shape_news { NEWS_NONE, NEWS_ADDED, NEWS_MOVED } shape_news;

/** In the terrain's frame: local space under the conventions, with the terrain's scale applied. */
typedef struct frame_pose {
    karst_vec3 position;
    karst_quaternion rotation;
} frame_pose;

/** Its arrays follow it in the same allocation. */
typedef struct kept_shape {
    karst_physics_shape shape;
    karst_collider_field field;
    frame_pose pose;
    karst_box extent; /**< In the shape's own space. */
    uint64_t key;     /**< The hash of its form. */
    uint64_t renewal; /**< The last one that found it. */
    shape_news news;
} kept_shape;

/** The two are made apart, as an edit reaches further among objects than on the ground. */
typedef enum square_part { PART_GROUND, PART_OBJECTS, PART_COUNT } square_part;

typedef struct physics_square {
    karst_region cells;
    karst_map shapes[PART_COUNT]; /**< Of kept_shape. */
    bool is_stale[PART_COUNT];
    bool has_news;
    uint64_t last_wanted; /**< An update's number. */
} physics_square;

typedef struct shape_list {
    karst_physics_shape **items;
    size_t count, capacity;
} shape_list;

struct karst_physics {
    const karst_terrain *terrain;
    karst_physics_desc desc;
    karst_host host;
    karst_map squares; /**< Of physics_square. */

    uint64_t revision;         /**< Of the terrain, when the stale squares were last marked. */
    karst_transform transform; /**< The terrain's, at that time. */
    uint64_t update_count, renewal_count;
    bool is_told; /**< The last update succeeded. */

    shape_list removed, added, moved;
    karst_physics_changes changes;
};

/** Makes one part of a square again. Shapes that are gone join `removed`. After a failure the part is still stale. */
karst_status karst_square_renew(karst_physics *physics, physics_square *square, square_part part, karst_error *error);

/** Moves a part's shapes to `removed`, but for those that one renewal found. False when memory runs out. */
bool karst_square_drop_shapes(karst_physics *physics, karst_map *shapes, uint64_t but_renewal);

#endif
