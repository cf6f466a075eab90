/**
 * Colliders that follow a game: the ground, its caves and its trees around some points, as static shapes for one
 * physics engine. Each update says which shapes to remove, add and move, as the points travel, a world's tiles arrive,
 * edits are committed and the terrain's transform changes. docs/physics.md shows it at work.
 *
 * Everything here is in world space under the description's conventions, which makes it the engine's own space. Calls
 * must not overlap with each other, with a commit, or with a world's update.
 */
#ifndef KARST_PHYSICS_H
#define KARST_PHYSICS_H

#include "karst/objects.h"
#include "karst/world.h"

#define KARST_MAX_PHYSICS_CELLS (1 << 26) /**< The most cells within reach of all the focuses at once. */

typedef struct karst_physics karst_physics;

typedef struct karst_physics_desc {
    uint32_t struct_size;
    karst_physics_engine engine; /**< Default Bullet. */
    uint32_t conventions;        /**< Set KARST_RIGHT_HANDED if north is -Z in your space. */
    uint32_t square_size;        /**< The ground comes in squares of so many cells a side, 16 to 1024; default 32. */
    /** The terrain's trees and rocks, which are borrowed. NULL gives the ground alone. */
    const karst_objects *objects;
} karst_physics_desc;
KARST_DECLARE_DEFAULT(karst_physics_desc)

/** The terrain is borrowed. There are no shapes until the first update. */
KARST_API karst_status karst_physics_create(const karst_terrain *terrain, const karst_physics_desc *desc,
                                            karst_physics **physics, karst_error *error);

/** Frees every shape. To be told of their removal first, update with no focuses. NULL is allowed. */
KARST_API void karst_physics_destroy(karst_physics *physics);

/**
 * One static shape, in metres with every scale applied. It and its arrays last until the update after the one that
 * removes it. Only its pose and bounds ever change. Later versions may append fields.
 */
typedef struct karst_physics_shape {
    uint64_t user; /**< This is yours to use, as for the id of the engine's body. It starts as 0. */
    karst_shape_kind kind;
    karst_object object; /**< Its `entry` is KARST_NO_ENTRY for the ground and its caves. */
    karst_vec3 position;
    double rotation[4]; /**< A quaternion: X, Y, Z, W. */
    karst_box bounds;   /**< The box around it, for waking the bodies that rest on it. */

    /**
     * The data of a heightfield, and otherwise NULL. Place it by the position and rotation above, and ignore its own.
     */
    const karst_collider_field *field;
    uint32_t vertex_count, triangle_count; /**< Of a mesh or a hull. */
    const float *positions;                /**< Three numbers for each vertex. */
    const uint32_t *indices;               /**< Three for each triangle. */
    const uint8_t *layers;      /**< For a mesh of the ground, each triangle's strongest layer. Otherwise NULL. */
    double radius, half_height; /**< Of a capsule, whose whole length is twice their sum. */
} karst_physics_shape;

/** What to tell the engine. No shape is in two lists. Later versions may append fields. */
typedef struct karst_physics_changes {
    uint32_t removed_count, added_count, moved_count;
    karst_physics_shape *const *removed;
    karst_physics_shape *const *added;
    karst_physics_shape *const *moved; /**< They have a new pose. */
} karst_physics_changes;

/**
 * Brings the shapes up to date, and gives the changes, which last until the next update. Call it before each step of
 * the engine. It allocates nothing while nothing changes.
 *
 * There are then shapes for everything within each focus's radius on the map, at any height. They match the ground that
 * queries see, so on a world give karst_world_set_focus() the same points, and ask karst_physics_covers().
 *
 * Past KARST_MAX_PHYSICS_CELLS it fails with KST-0003. After a failure, the next update reports every change that has
 * not been reported yet.
 */
KARST_API karst_status karst_physics_update(karst_physics *physics, const karst_focus *focuses, size_t count,
                                            const karst_physics_changes **changes, karst_error *error);

/**
 * Returns whether the shapes at a place on the map have been reported, are up to date, and are at full detail. Hold a
 * body still until they are, because a world's finer ground may arrive above it.
 */
KARST_API bool karst_physics_covers(const karst_physics *physics, double x, double z);

#endif
