/** The collider of one scatter entry, and what a ray or a sweep finds on a copy of it. */
#ifndef KARST_CORE_OBJECTS_SHAPE_H
#define KARST_CORE_OBJECTS_SHAPE_H

#include "core/base/arena.h"
#include "core/base/quaternion.h"
#include "core/model/foot.h"
#include "core/query/contact.h"
#include "core/surface/box_tree.h"
#include "karst/objects.h"

enum { HULL_MAX_VERTICES = 32, HULL_MAX_FACES = 2 * HULL_MAX_VERTICES - 4, SHAPE_LEAF_TRIANGLES = 4 };

/** The points whose product with `normal` is at most `offset` are inside. */
typedef struct karst_hull_plane {
    karst_vec3 normal;
    double offset;
} karst_hull_plane;

/** Metres at a scale of 1. */
typedef struct karst_entry_shape {
    bool exists;
    karst_object_shape forms[4]; /**< By KARST_RIGHT_HANDED and KARST_CLOCKWISE. Queries use the first. */
    karst_vec3 centre;           /**< The shape's origin, in the model's space. */
    bool lies_along_x;           /**< A capsule that is not upright in the model's space. */
    double radius;               /**< Around its origin. */
    double reach;                /**< On the map, around where an instance stands. */
    karst_model_foot foot;
    const karst_hull_plane *planes; /**< Of a hull, one a triangle. */
    karst_box_tree tree;            /**< Over the triangles, in their order. */
} karst_entry_shape;

/** One instance's copy. It is in the terrain's frame: the local space, with the terrain's scale applied. */
typedef struct karst_object_pose {
    karst_vec3 position;
    float rotation[4];
    float scale;
    uint32_t entry;
    uint64_t id;
} karst_object_pose;

static inline karst_quaternion pose_rotation(const karst_object_pose *pose) {
    return (karst_quaternion){{pose->rotation[0], pose->rotation[1], pose->rotation[2]}, pose->rotation[3]};
}

static inline karst_vec3 vec3_of_floats(const float *floats) {
    return (karst_vec3){floats[0], floats[1], floats[2]};
}

static inline karst_vec3 shape_corner(const karst_object_shape *form, size_t triangle, size_t corner) {
    return vec3_of_floats(form->positions + 3 * (size_t)form->indices[3 * triangle + corner]);
}

/* shape.c */

/** Its arrays go in the arena. */
karst_status karst_entry_shape_make(karst_entry_shape *shape, const karst_scatter_entry *entry, bool is_ground_cover,
                                    karst_arena *arena, karst_error *error);

/* hull.c */

typedef struct karst_hull {
    uint32_t vertex_count, face_count;
    karst_vec3 vertices[HULL_MAX_VERTICES];
    uint32_t faces[HULL_MAX_FACES][3]; /**< Wound as Karst's meshes are. */
} karst_hull;

/** Of the points that matter most, up to `most_vertices`. False when they all lie in one plane. */
bool karst_hull_make(karst_hull *hull, const float *positions, size_t count, uint32_t most_vertices);

karst_hull_plane karst_plane_of(karst_vec3 first, karst_vec3 second, karst_vec3 third);

/* touch.c. Both are in the terrain's frame, and a contact's `point` counts from `origin`. */

/** Only `mover->direction` counts. A ray that starts inside gets a `depth` above 0. */
karst_contact karst_shape_cast(const karst_entry_shape *shape, const karst_object_pose *pose, karst_vec3 origin,
                               const karst_mover *mover, double reach);
karst_contact karst_shape_sweep(const karst_entry_shape *shape, const karst_object_pose *pose, karst_vec3 origin,
                                const karst_mover *mover, double reach);

#endif
