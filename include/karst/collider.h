/**
 * The ground as a physics engine wants it, in local space. These are copies, which do not follow edits; physics.h keeps
 * a set of shapes up to date for you. The calls only read the terrain, so they are safe from any thread.
 */
#ifndef KARST_COLLIDER_H
#define KARST_COLLIDER_H

#include "karst/mesh.h"

typedef struct karst_collider_desc {
    uint32_t struct_size;
    /**
     * Set KARST_RIGHT_HANDED if north is -Z in your space. karst_collider_heightfield() also reads
     * KARST_NORTH_ROW_FIRST, and karst_collider_mesh() reads KARST_CLOCKWISE.
     */
    uint32_t conventions;
    karst_region samples; /**< At least 2 by 2, or it is IGX-1610. All zero, the default, is the whole terrain. */
    /**
     * Takes every n-th sample; default 1. A coarse cell is a hole when any cell under it is. Where caves meet the
     * ground the stride is always 1, so that the two join.
     */
    int32_t stride;
} karst_collider_desc;
KARST_DECLARE_DEFAULT(karst_collider_desc)

typedef enum karst_physics_engine {
    KARST_PHYSICS_BULLET = 0, /**< btHeightfieldTerrainShape */
    KARST_PHYSICS_JOLT = 1,   /**< HeightFieldShape */
    KARST_PHYSICS_RAPIER = 2, /**< ColliderDesc.heightfield, or ColliderBuilder::heightfield */
    KARST_PHYSICS_GODOT = 3,  /**< HeightMapShape3D, under Godot Physics or Jolt */
    KARST_PHYSICS_PHYSX = 4   /**< PxHeightField */
} karst_physics_engine;

/** Laid out as PxHeightFieldSample. */
typedef struct karst_physx_sample {
    int16_t height;
    /** Of the cell's two triangles: 127 for a hole, or else its layer, up to 126. The first also has the tess flag. */
    uint8_t materials[2];
} karst_physx_sample;

/**
 * The arguments of one engine's heightfield shape, and where to put it. Pass each on as it is: docs/physics.md says
 * under what names. Later versions may append fields.
 */
typedef struct karst_collider_field {
    int32_t samples_x, samples_z; /**< Along the shape's own axes, which `rotation` may turn. Equal for Jolt. */
    /** In the engine's order and units, with its own value for a hole. NULL for PhysX. */
    const float *heights;
    const karst_physx_sample *physx_samples; /**< For PhysX alone. */
    const uint8_t *layers;                   /**< The strongest layer of each cell, in the order of the samples. */
    /** For Rapier, X and Z are the size of the whole shape. For the others, they are the size of a cell. */
    karst_vec3 scale;
    karst_vec3 position;
    /** A quaternion: X, Y, Z, W. It is a quarter turn about Y if the engine splits cells along the other diagonal. */
    double rotation[4];
    karst_range range;    /**< The lowest and highest ground, in metres. */
    bool flip_quad_edges; /**< For Bullet. */
} karst_collider_field;

/** Static shapes that together are exactly the ground, its caves and its holes. Later versions may append fields. */
typedef struct karst_collider {
    uint32_t field_count;
    const karst_collider_field *const *fields;
    /**
     * What the engine's heightfields cannot hold, such as caves and the rims of holes, wound as the engine wants it. It
     * is NULL when they hold everything.
     */
    const karst_mesh *mesh;
} karst_collider;

/** Makes the shapes for one engine, which settles the order of rows and the winding. `desc` may be NULL. */
KARST_API karst_status karst_collider_create(const karst_terrain *terrain, karst_physics_engine engine,
                                             const karst_collider_desc *desc, karst_collider **collider,
                                             karst_error *error);

/** NULL is allowed. A collider may outlive its terrain. Bullet reads its arrays for as long as the shapes live. */
KARST_API void karst_collider_destroy(karst_collider *collider);

/**
 * An evenly spaced grid, for an engine that is not listed above. Its rows run towards +Z, so they start in the south,
 * or under KARST_RIGHT_HANDED in the north. KARST_NORTH_ROW_FIRST starts them in the north in either space. Where the
 * stride does not divide the region, the grid reaches past its north and east edges. Later versions may append fields.
 */
typedef struct karst_heightfield {
    int32_t samples_x, samples_z;
    double spacing_x, spacing_z; /**< Metres. */
    karst_vec3 center; /**< The centre of the box around it, which is where most engines put a heightfield's origin. */
    karst_range range; /**< The lowest and the highest of `heights`. */
    /** True when Karst splits a cell from its first sample to its last, and false for the other diagonal. */
    bool splits_from_first_sample;
    const float *heights; /**< One for each sample, in metres. */
    /** One for each cell: 255 for a hole or where karst_cave_mesh() takes over, and otherwise 0. */
    const uint8_t *holes;
    const uint8_t *layers; /**< One for each cell: the strongest layer at its centre. */
} karst_heightfield;

/** Copies a region as a grid. Add karst_cave_mesh() for its caves. `desc` may be NULL. */
KARST_API karst_status karst_collider_heightfield(const karst_terrain *terrain, const karst_collider_desc *desc,
                                                  karst_heightfield **heightfield, karst_error *error);

/** NULL is allowed. A heightfield may outlive its terrain. */
KARST_API void karst_heightfield_destroy(karst_heightfield *heightfield);

/**
 * Copies a region as triangles, with its caves and without its holes. The mesh's origin is the middle of the region, at
 * height 0. `desc` may be NULL. Destroy the result with karst_mesh_destroy().
 */
KARST_API karst_status karst_collider_mesh(const karst_terrain *terrain, const karst_collider_desc *desc,
                                           karst_mesh **mesh, karst_error *error);

#endif
