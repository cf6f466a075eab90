/** Triangle meshes that Karst allocates. */
#ifndef KARST_MESH_H
#define KARST_MESH_H

#include "karst/terrain.h"

/**
 * An indexed triangle list in local space, under the conventions that were asked for. Later versions may append fields.
 */
typedef struct karst_mesh {
    uint32_t vertex_count, triangle_count;
    karst_vec3 origin; /**< Add it to the positions, which stay small to keep their precision. */
    float *positions;  /**< Three numbers for each vertex. */
    float *normals;    /**< Three for each vertex: the smooth normal of the ground there. */
    float *uvs;        /**< Two for each vertex, from 0 at the terrain's south-west corner to 1 at its north-east. */
    uint32_t *indices; /**< Three for each triangle. */
    uint8_t *layers;   /**< One for each triangle: the strongest layer at its centre. */
} karst_mesh;

/** NULL is allowed. A mesh may outlive its terrain. */
KARST_API void karst_mesh_destroy(karst_mesh *mesh);

#endif
