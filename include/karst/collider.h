/** The ground as a physics engine wants it, in local space. They are copies: physics.h keeps them up to date. */
#ifndef KARST_COLLIDER_H
#define KARST_COLLIDER_H

#include "karst/mesh.h"

typedef struct karst_collider_desc {
    uint32_t struct_size;
    /** KARST_RIGHT_HANDED where north is -Z in your space. karst_collider_heightfield() also reads
     * KARST_NORTH_ROW_FIRST, and karst_collider_mesh() KARST_CLOCKWISE. */
    uint32_t conventions;
    karst_region samples; /**< At least 2 x 2, or IGX-1610. All zero, the default, is the whole terrain. */
    /** Takes every n-th sample; default 1. A coarse cell is a hole when any cell under it is. Where caves
     * meet the ground it is always 1, or they would not join. */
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
    const uint8_t *layers;                   /**< One a cell, in the order of the samples: its strongest layer. */
    karst_vec3 scale;                        /**< For Rapier, X and Z are the whole shape's size; otherwise a cell's. */
    karst_vec3 position;
    double rotation[4];   /**< A quaternion: X, Y, Z, W. A quarter turn about Y makes the engine's diagonal Karst's. */
    karst_range range;    /**< The lowest and highest ground, in metres. */
    bool flip_quad_edges; /**< For Bullet. */
} karst_collider_field;

/** Static shapes that together are exactly the ground, its caves and its holes. Later versions may append fields. */
typedef struct karst_collider {
    uint32_t field_count;
    const karst_collider_field *const *fields;
    /** What the engine's heightfields cannot hold, such as caves and the rims of holes, wound as the engine wants it.
     * NULL when they hold everything. */
    const karst_mesh *mesh;
} karst_collider;

/** `desc` may be NULL. The engine settles the order of rows and the winding. */
KARST_API karst_status karst_collider_create(const karst_terrain *terrain, karst_physics_engine engine,
                                             const karst_collider_desc *desc, karst_collider **collider,
                                             karst_error *error);

/** NULL is allowed. A collider may outlive its terrain. Bullet reads its arrays for as long as the shapes live. */
KARST_API void karst_collider_destroy(karst_collider *collider);

/**
 * An evenly spaced grid, for any other engine. Its rows run towards +Z, so from the south, or under KARST_RIGHT_HANDED
 * from the north; KARST_NORTH_ROW_FIRST asks for that order in either space. Where the stride does not divide the
 * region, the grid reaches past its north and east edges. Later versions may append fields.
 */
typedef struct karst_heightfield {
    int32_t samples_x, samples_z;
    double spacing_x, spacing_z; /**< Metres. */
    karst_vec3 center;           /**< Of the box around it, which is where most engines put a heightfield's origin. */
    karst_range range;           /**< The lowest and the highest of `heights`. */
    /** Whether Karst's triangles split a cell from its first sample to its last, or along the other diagonal. */
    bool splits_from_first_sample;
    const float *heights;  /**< Metres, one a sample. */
    const uint8_t *holes;  /**< One a cell: 255 for a hole or where karst_cave_mesh() takes over, and otherwise 0. */
    const uint8_t *layers; /**< One a cell: the strongest layer at its centre. */
} karst_heightfield;

/** `desc` may be NULL. */
KARST_API karst_status karst_collider_heightfield(const karst_terrain *terrain, const karst_collider_desc *desc,
                                                  karst_heightfield **heightfield, karst_error *error);

/** NULL is allowed. A heightfield may outlive its terrain. */
KARST_API void karst_heightfield_destroy(karst_heightfield *heightfield);

/** The region's triangles, with its caves and less its holes, with the region's middle at height 0 as the origin.
 * `desc` may be NULL. */
KARST_API karst_status karst_collider_mesh(const karst_terrain *terrain, const karst_collider_desc *desc,
                                           karst_mesh **mesh, karst_error *error);

#endif
