/** What the plain colliders share with those for a named engine. */
#ifndef KARST_CORE_MESH_COLLIDER_H
#define KARST_CORE_MESH_COLLIDER_H

#include "core/mesh/strided_grid.h"
#include "karst/collider.h"

/** Bits for the halves of a cell, whose diagonal runs from its south-east corner to its north-west. */
enum { SOUTH_WEST_TRIANGLE = 1, NORTH_EAST_TRIANGLE = 2, BOTH_TRIANGLES = 3 };

karst_status karst_collider_read_desc(const karst_terrain *terrain, const karst_collider_desc *given,
                                      strided_grid *grid, uint32_t *conventions, karst_error *error);

/** The grid's triangles and caves. `left_out` is NULL, or has the bits above for each cell, in rows from the south. */
karst_status karst_collider_triangles(const karst_terrain *terrain, const strided_grid *grid, uint32_t conventions,
                                      const uint8_t *left_out, karst_mesh **mesh, karst_error *error);

karst_status karst_engine_check(karst_physics_engine engine, karst_error *error);

/** The conventions of a mesh whose front faces the engine takes for the outside. */
uint32_t karst_engine_conventions(karst_physics_engine engine, bool right_handed);

/** As karst_collider_create(), with the heightfields scaled about the local origin. The mesh is left unscaled. */
karst_status karst_collider_create_scaled(const karst_terrain *terrain, karst_physics_engine engine,
                                          const karst_collider_desc *desc, karst_vec3 scale, karst_collider **collider,
                                          karst_error *error);

/** The box around a heightfield, before it is turned and moved. */
karst_box karst_collider_field_extent(karst_physics_engine engine, const karst_collider_field *field);

#endif
