/** Making a karst_mesh, and the vertex that every mesh of the ground shares. */
#ifndef KARST_CORE_MESH_MESH_H
#define KARST_CORE_MESH_MESH_H

#include "karst/mesh.h"

typedef struct karst_sample {
    int32_t x, z;
} karst_sample;

/** In local space, with Z negated under KARST_RIGHT_HANDED. */
karst_vec3 karst_sample_position(const karst_terrain *terrain, karst_sample sample, uint32_t conventions);

/** The point of the bilinear surface at a place in samples, in local space. */
karst_vec3 karst_grid_position(const karst_terrain *terrain, karst_vec2 place);

/** Writes the attributes that are not NULL. The position is less `origin`. */
void karst_write_vertex(const karst_terrain *terrain, karst_sample sample, uint32_t conventions, karst_vec3 origin,
                        float *position, float *normal, float *uv);

/** Triangles on samples, counter-clockwise on a map with north up. */
typedef struct karst_sample_mesh {
    const karst_sample *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, triangle_count;
    uint32_t conventions;
    karst_vec3 origin;         /**< Under the conventions. */
    const karst_vec2 *between; /**< Further vertices, inside cells, in samples. They are numbered after the others. */
    uint32_t between_count;
} karst_sample_mesh;

static inline karst_vec2 sample_mesh_place(const karst_sample_mesh *mesh, uint32_t vertex) {
    return vertex < mesh->vertex_count ? (karst_vec2){mesh->vertices[vertex].x, mesh->vertices[vertex].z}
                                       : mesh->between[vertex - mesh->vertex_count];
}

/** Works out every attribute from the terrain. */
karst_status karst_mesh_from_samples(const karst_terrain *terrain, const karst_sample_mesh *source, karst_mesh **mesh,
                                     karst_error *error);

/** With its arrays unset; NULL when memory runs out. */
karst_mesh *karst_mesh_allocate(const karst_host *host, uint32_t vertex_count, uint32_t triangle_count);

#endif
