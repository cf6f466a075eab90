/**
 * Trees and rocks as solid things: rays, lines of sight and sweeps that see them as well as the ground, and their
 * shapes for a physics engine. A game can remove them, and place others.
 *
 * Functions that take a `const karst_objects *` are queries, in world space, with the rules of ray.h and sweep.h. They
 * always answer for the terrain as it is now. Leaves never collide.
 */
#ifndef KARST_OBJECTS_H
#define KARST_OBJECTS_H

#include "karst/collider.h"
#include "karst/scatter.h"
#include "karst/sweep.h"

/** The most that is spent on finding objects quickly. Past it, answers are the same and slower. */
#define KARST_MAX_OBJECT_BYTES ((size_t)512 << 20)

typedef struct karst_objects karst_objects;

/**
 * Gives each entry its collider, and indexes the instances: on a world, those over the full-detail tiles in memory.
 * The terrain is borrowed. An entry whose mesh is a file needs its `model`, unless its collider is none (KST-0803).
 */
KARST_API karst_status karst_objects_create(karst_terrain *terrain, const karst_scatter_desc *desc,
                                            karst_objects **objects, karst_error *error);

/** NULL is allowed. */
KARST_API void karst_objects_destroy(karst_objects *objects);

/**
 * Catches up after commits, a world's updates, or a new scale. Until then queries are right, but tens of times slower.
 * It costs nothing when nothing has changed, so call it each frame. After a failure, call it again.
 */
KARST_API karst_status karst_objects_update(karst_objects *objects, karst_error *error);

/** Its own scatter, for listing instances. It needs no update, and lives as long as the objects. */
KARST_API const karst_scatter *karst_objects_get_scatter(const karst_objects *objects);

/** Bytes that it has allocated. */
KARST_API size_t karst_objects_memory(const karst_objects *objects);

/** Metres on the map from where an instance stands to the farthest that any collider reaches, at the largest scale. */
KARST_API double karst_objects_reach(const karst_objects *objects);

#define KARST_NO_ENTRY UINT32_MAX

/** An instance of scatter. */
typedef struct karst_object {
    uint64_t id;
    uint32_t entry; /**< KARST_NO_ENTRY for the ground, and for a miss. */
} karst_object;

/** The name of its entry; empty for the ground. It lives as long as the objects. */
KARST_API const char *karst_objects_name(const karst_objects *objects, karst_object object);

/**
 * Each finds the first of the ground and the objects. `hit` and `object` may be NULL. Capsules and hulls are solid, and
 * what starts in one hits it at distance 0 and is flagged `inside`. A mesh is only its triangles, from both sides.
 */
KARST_API bool karst_objects_raycast(const karst_objects *objects, const karst_ray *ray, karst_hit *hit,
                                     karst_object *object);
/** A capsule with no half axis is a sphere. */
KARST_API bool karst_objects_sweep(const karst_objects *objects, const karst_ray *path, const karst_capsule *capsule,
                                   karst_hit *hit, karst_object *object);

/** True when neither the ground nor an object touches the segment. */
KARST_API bool karst_objects_line_of_sight(const karst_objects *objects, karst_vec3 from, karst_vec3 to);

/** Returns the number of hits. `found` may be NULL. */
KARST_API size_t karst_objects_raycast_batch(const karst_objects *objects, const karst_ray *rays, size_t count,
                                             karst_hit *hits, karst_object *found);

/** Returns the number of clear lines. */
KARST_API size_t karst_objects_line_of_sight_batch(const karst_objects *objects, const karst_vec3 *from,
                                                   const karst_vec3 *to, size_t count, bool *clear);

/*
 * Edits, which wait for karst_terrain_commit(). They are those of scatter.h, which has their rules, and the forms that
 * an editor can undo.
 */

KARST_API karst_status karst_objects_remove(karst_objects *objects, karst_object object, karst_error *error);
KARST_API karst_status karst_objects_restore(karst_objects *objects, karst_object object, karst_error *error);

/** Adds one to the first entry with this name. `placed` may be NULL. */
KARST_API karst_status karst_objects_place(karst_objects *objects, const char *name, const karst_instance_desc *desc,
                                           karst_object *placed, karst_error *error);

/* For a physics engine */

typedef enum karst_object_shape_kind {
    KARST_OBJECT_CAPSULE = 0, /**< Along its own Y, and centred on its origin. */
    KARST_OBJECT_HULL = 1,    /**< Convex; an engine needs only its positions. */
    KARST_OBJECT_MESH = 2
} karst_object_shape_kind;

/** What all of an entry's instances share, in metres at a scale of 1. Later versions may append fields. */
typedef struct karst_object_shape {
    karst_object_shape_kind kind;
    double radius, half_height; /**< Of a capsule, whose whole length is twice their sum. */
    uint32_t vertex_count, triangle_count;
    const float *positions;
    const uint32_t *indices;
} karst_object_shape;

/** Reads KARST_RIGHT_HANDED and KARST_CLOCKWISE. NULL for an entry with no collider. It lives as long as the objects.
 */
KARST_API const karst_object_shape *karst_objects_get_shape(const karst_objects *objects, uint32_t entry,
                                                            uint32_t conventions);

/** Where to put a copy of an entry's shape: scale it, turn it, and move it. */
typedef struct karst_object_collider {
    karst_object object;
    karst_vec3 position;
    double rotation[4]; /**< A quaternion: X, Y, Z, W. */
    double scale;
} karst_object_collider;

/**
 * The objects that stand on the ground that karst_collider_create() gives for the same `desc`, which may be NULL.
 * Neighbouring regions share none. They are in the same local space, but with the terrain's scale applied.
 * `count` gets how many there are, which may be more than `capacity`.
 */
KARST_API karst_status karst_objects_colliders(const karst_objects *objects, const karst_collider_desc *desc,
                                               karst_object_collider *colliders, size_t capacity, size_t *count,
                                               karst_error *error);

#endif
