/** Random caves, and slow answers about their meshes that share no code with the library. */
#ifndef KARST_TESTS_CORE_SUPPORT_HOLLOWS_H
#define KARST_TESTS_CORE_SUPPORT_HOLLOWS_H

#include "core/support/ground.h"
#include "core/support/shaping.h"

/** Of any 3D mode and shape, near the surface of `land`. It may point to `points`. */
karst_brush_desc random_3d_brush(uint64_t *seed, const ground *land, karst_path_point points[RANDOM_PATH_POINTS]);

/** Ground of any shape, spacing, transform and holes, with a few such brushes committed. */
ground random_caves(uint64_t *seed);

/** Adds a brush and commits it. */
karst_brush_id apply_brush(karst_terrain *terrain, karst_brush_desc brush);
karst_brush_desc ball_at(karst_brush_mode mode, double x, double y, double z, double radius);

/** In local space. */
karst_vec3 mesh_corner(const karst_mesh *mesh, size_t triangle, int corner);

/**
 * Welds by position, and fails if two triangles run the same way along an edge. Calls `open` with the middle of each
 * edge that has only one triangle, and returns how many there are.
 */
size_t find_open_edges(const karst_mesh *mesh, void (*open)(const void *user, karst_vec3 middle), const void *user);

typedef struct mesh_hit {
    double t; /**< In lengths of the direction; INFINITY for none. */
    bool from_front;
    double from_edge; /**< The least of its barycentric coordinates. */
} mesh_hit;

/** Tries every triangle. */
mesh_hit cast_at_mesh(const karst_mesh *mesh, karst_vec3 origin, karst_vec3 direction);

#endif
