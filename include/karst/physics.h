/**
 * Colliders that follow a game: the ground, its caves and its trees around some points, as static shapes for one
 * physics engine. Each update says which shapes to remove, add and move, as the points travel, a world's tiles arrive,
 * edits are committed and the terrain's transform changes. docs/physics.md is the manual.
 *
 * Everything here is in world space under the description's conventions, which is the engine's own space. Calls must
 * not overlap with each other, or with a commit or a world's update.
 */
#ifndef KARST_PHYSICS_H
#define KARST_PHYSICS_H

#include "karst/objects.h"
#include "karst/world.h"

#define KARST_MAX_PHYSICS_CELLS (1 << 26) /**< Of the terrain, within reach of the focuses at once. */

typedef struct karst_physics karst_physics;

typedef struct karst_physics_desc {
    uint32_t struct_size;
    karst_physics_engine engine;  /**< Default Bullet. */
    uint32_t conventions;         /**< KARST_RIGHT_HANDED where north is -Z in your space. */
    uint32_t square_size;         /**< The ground comes in squares of so many cells a side, 16 to 1024; default 32. */
    const karst_objects *objects; /**< The terrain's trees and rocks, which are borrowed. NULL is the ground alone. */
} karst_physics_desc;
KARST_DECLARE_DEFAULT(karst_physics_desc)

/** The terrain is borrowed. There are no shapes until the first update. */
KARST_API karst_status karst_physics_create(const karst_terrain *terrain, const karst_physics_desc *desc,
                                            karst_physics **physics, karst_error *error);

/** Frees every shape. To be told of their removal first, update with no focuses. NULL is allowed. */
KARST_API void karst_physics_destroy(karst_physics *physics);

typedef enum karst_physics_shape_kind {
    KARST_PHYSICS_HEIGHTFIELD = 0, /**< `field`, as docs/physics.md says for the engine. */
    KARST_PHYSICS_MESH = 1,        /**< Triangles, wound as the engine wants them. */
    KARST_PHYSICS_HULL = 2,        /**< The convex hull of `positions`. */
    KARST_PHYSICS_CAPSULE = 3      /**< Along its own Y, and centred on its origin. */
} karst_physics_shape_kind;

/**
 * One static shape, in metres with every scale applied. It and its arrays last until the update after the one that
 * removes it. Only its pose and bounds ever change. Later versions may append fields.
 */
typedef struct karst_physics_shape {
    uint64_t user; /**< Yours, such as for the engine's body; at first 0. */
    karst_physics_shape_kind kind;
    karst_object object; /**< Its `entry` is KARST_NO_ENTRY for the ground and its caves. */
    karst_vec3 position;
    double rotation[4]; /**< A quaternion: X, Y, Z, W. */
    karst_box bounds;   /**< Around it, for waking the bodies that rest on it. */

    /** Of a heightfield, and otherwise NULL. Place it by the pose above, and not by its own. */
    const karst_collider_field *field;
    uint32_t vertex_count, triangle_count; /**< Of a mesh or a hull. */
    const float *positions;
    const uint32_t *indices;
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
 * the engine: it allocates nothing while nothing changes.
 *
 * There are then shapes for everything within each focus's radius on the map, at any height. They are those of the
 * ground that queries see, so on a world give karst_world_set_focus() the same points, and see karst_physics_covers().
 * Past KARST_MAX_PHYSICS_CELLS it fails with KST-0003. After a failure, the next update reports all that is untold.
 */
KARST_API karst_status karst_physics_update(karst_physics *physics, const karst_focus *focuses, size_t count,
                                            const karst_physics_changes **changes, karst_error *error);

/**
 * Whether the shapes at a place on the map have been reported, are up to date, and are at full detail. Hold a body
 * still until they are: a world's finer ground may come in above it.
 */
KARST_API bool karst_physics_covers(const karst_physics *physics, double x, double z);

#endif
