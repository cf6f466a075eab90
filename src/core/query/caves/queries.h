/** What the heightfield's queries and meshes ask of caves. Each is for a terrain that has some. */
#ifndef KARST_CORE_QUERY_CAVES_QUERIES_H
#define KARST_CORE_QUERY_CAVES_QUERIES_H

#include "karst/mesh.h"
#include "karst/ray.h"

/** Takes what the heightfield alone answered for a ray, and puts it right. */
void karst_caves_recast(const karst_terrain *terrain, const karst_ray *ray, karst_hit *hit);

/** Widens local heights to hold whatever caves make the topmost surface over some cells. */
karst_range karst_caves_widen(const karst_terrain *terrain, karst_region cells, karst_range heights);

/** Widens a local box to hold the triangles that karst_caves_join_mesh() gives these cells. */
karst_box karst_caves_enclose(const karst_terrain *terrain, karst_region cells, karst_box box);

/** Around all volumes, in grid space. With none it is inside out. */
karst_box karst_volumes_bounds(const karst_terrain *terrain);

/** Sets to 255 the bytes, in packed rows, of the cells that caves replace. Returns how many; `mask` may be NULL. */
size_t karst_caves_add_mask(const karst_terrain *terrain, karst_region cells, uint8_t *mask);

/** Replaces a mesh with one that has the cave triangles over these cells too. On failure it leaves NULL. */
karst_status karst_caves_join_mesh(const karst_terrain *terrain, karst_region cells, uint32_t conventions,
                                   double max_slope, karst_mesh **mesh, karst_error *error);

#endif
