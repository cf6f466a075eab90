/**
 * Objects are the instances of scatter as solid things. This header has rays, lines of sight and sweeps that see them
 * as well as the ground, calls to remove and place them, and their shapes for a physics engine. Leaves never collide.
 *
 * Functions that take a `const karst_objects *` are queries in world space, with the rules of ray.h and sweep.h. They
 * always answer for the terrain as it is now. docs/queries.md shows them at work.
 */
#ifndef KARST_OBJECTS_H
#define KARST_OBJECTS_H

#include "karst/collider.h"
#include "karst/scatter.h"
#include "karst/sweep.h"

/** The most memory that the index of objects takes. Past it, answers are the same but slower. */
#define KARST_MAX_OBJECT_BYTES ((size_t)512 << 20)

typedef struct karst_objects karst_objects;

/**
 * Gives each entry its collider, and indexes the instances. On a world, it indexes those over the full-detail tiles in
 * memory. The terrain is borrowed, and must outlive the objects. An entry whose mesh is a file needs its `model`, or it
 * is KST-0803, unless its collider is KARST_COLLIDER_NONE.
 */
KARST_API karst_status karst_objects_create(karst_terrain *terrain, const karst_scatter_desc *desc,
                                            karst_objects **objects, karst_error *error);

/** NULL is allowed. */
KARST_API void karst_objects_destroy(karst_objects *objects);

/**
 * Brings the index up to date after commits, a world's updates, or a new scale. Until then, queries are right but tens
 * of times slower. It costs nothing when nothing has changed, so call it each frame, while no thread queries. After a
 * failure, call it again.
 */
KARST_API karst_status karst_objects_update(karst_objects *objects, karst_error *error);

/** Returns the scatter of the objects, for listing instances. It needs no update, and lives as long as they do. */
KARST_API const karst_scatter *karst_objects_get_scatter(const karst_objects *objects);

/** Returns the bytes that the objects have allocated. */
KARST_API size_t karst_objects_memory(const karst_objects *objects);

/** Returns the most metres, on the map, that any collider reaches from where its instance stands. */
KARST_API double karst_objects_reach(const karst_objects *objects);

#define KARST_NO_ENTRY UINT32_MAX

/** Names one instance, by the `id` and the `entry` of its karst_instance. */
typedef struct karst_object {
    uint64_t id;
    uint32_t entry; /**< KARST_NO_ENTRY for the ground, and for a miss. */
} karst_object;

/** Returns the name of an object's entry, which is empty for the ground. It lives as long as the objects. */
KARST_API const char *karst_objects_name(const karst_objects *objects, karst_object object);

/**
 * Finds whichever comes first of the ground and the objects. `hit` and `object` may be NULL. Capsules and hulls are
 * solid, so a ray that starts in one hits it at distance 0 and is flagged `inside`. A mesh is only its triangles, which
 * are hit from both sides.
 */
KARST_API bool karst_objects_raycast(const karst_objects *objects, const karst_ray *ray, karst_hit *hit,
                                     karst_object *object);
/** The same for a moving capsule. A capsule whose `half_axis` is zero is a sphere. */
KARST_API bool karst_objects_sweep(const karst_objects *objects, const karst_ray *path, const karst_capsule *capsule,
                                   karst_hit *hit, karst_object *object);

/** Returns true when neither the ground nor an object touches the segment. */
KARST_API bool karst_objects_line_of_sight(const karst_objects *objects, karst_vec3 from, karst_vec3 to);

/** Writes a hit and an object for each ray, and returns how many of them hit. `found` may be NULL. */
KARST_API size_t karst_objects_raycast_batch(const karst_objects *objects, const karst_ray *rays, size_t count,
                                             karst_hit *hits, karst_object *found);

/** Returns the number of clear lines. */
KARST_API size_t karst_objects_line_of_sight_batch(const karst_objects *objects, const karst_vec3 *from,
                                                   const karst_vec3 *to, size_t count, bool *clear);

/*
 * Edits, which wait for karst_terrain_commit(). They are short forms of karst_scatter_remove(), karst_scatter_restore()
 * and karst_scatter_place(), and have the same rules. Call those for an edit that can be undone.
 */

KARST_API karst_status karst_objects_remove(karst_objects *objects, karst_object object, karst_error *error);
KARST_API karst_status karst_objects_restore(karst_objects *objects, karst_object object, karst_error *error);

/** Adds an instance to the first entry with this name. `placed`, which may be NULL, gets the new object. */
KARST_API karst_status karst_objects_place(karst_objects *objects, const char *name, const karst_instance_desc *desc,
                                           karst_object *placed, karst_error *error);

/* For a physics engine. physics.h calls these for you, and keeps the shapes up to date. */

typedef enum karst_shape_kind {
    KARST_SHAPE_CAPSULE = 0,    /**< It lies along its own Y, and is centred on its origin. */
    KARST_SHAPE_HULL = 1,       /**< A convex hull, for which an engine needs only the positions. */
    KARST_SHAPE_MESH = 2,       /**< Triangles, wound as the engine wants them. */
    KARST_SHAPE_HEIGHTFIELD = 3 /**< A square of the ground. Only physics.h gives this. */
} karst_shape_kind;

/** The shape that all of an entry's instances share, in metres at a scale of 1. Later versions may append fields. */
typedef struct karst_object_shape {
    karst_shape_kind kind;
    double radius, half_height;            /**< Of a capsule, whose whole length is twice their sum. */
    uint32_t vertex_count, triangle_count; /**< Of a hull or a mesh. */
    const float *positions;                /**< Three numbers for each vertex. */
    const uint32_t *indices;               /**< Three for each triangle. */
} karst_object_shape;

/**
 * Returns an entry's shape, which lives as long as the objects, or NULL for an entry with no collider. Of the
 * conventions, KARST_RIGHT_HANDED and KARST_CLOCKWISE apply.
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
 * Lists the objects that stand on the ground that karst_collider_create() gives for the same `desc`, which may be NULL.
 * Neighbouring regions share none. They are in local space like that ground, but with the terrain's scale applied.
 * `count` gets how many there are, which may be more than `capacity`.
 */
KARST_API karst_status karst_objects_colliders(const karst_objects *objects, const karst_collider_desc *desc,
                                               karst_object_collider *colliders, size_t capacity, size_t *count,
                                               karst_error *error);

#endif
