/** Heights, normals and slopes at places in world space. */
#ifndef KARST_CORE_QUERY_POINT_H
#define KARST_CORE_QUERY_POINT_H

#include "core/base/kernel.h"
#include "karst/terrain.h"

/** These three answer for any place. The kernels leave them the edges, the caves, and tiles that are not in memory. */
double karst_height_anywhere(const karst_terrain *terrain, double x, double z);
karst_vec3 karst_normal_anywhere(const karst_terrain *terrain, double x, double z);
double karst_slope_anywhere(const karst_terrain *terrain, double x, double z);

typedef double karst_one_height_fn(const karst_terrain *terrain, double x, double z);
KARST_DECLARE_KERNEL(karst_one_height);

typedef karst_vec3 karst_one_normal_fn(const karst_terrain *terrain, double x, double z);
KARST_DECLARE_KERNEL(karst_one_normal);

typedef double karst_one_slope_fn(const karst_terrain *terrain, double x, double z);
KARST_DECLARE_KERNEL(karst_one_slope);

typedef void karst_many_heights_fn(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                   double *heights);
KARST_DECLARE_KERNEL(karst_many_heights);

typedef void karst_many_normals_fn(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                   karst_vec3 *normals);
KARST_DECLARE_KERNEL(karst_many_normals);

typedef void karst_many_slopes_fn(const karst_terrain *terrain, const karst_vec2 *points, size_t count, double *slopes);
KARST_DECLARE_KERNEL(karst_many_slopes);

/** The topmost surface at a finite world place, on a terrain that has caves. Each gives false, or does nothing, where
 * that surface is the heightfield. */
bool karst_caves_top_height(const karst_terrain *terrain, double x, double z, double *height);
bool karst_caves_top_normal(const karst_terrain *terrain, double x, double z, karst_vec3 *normal);
void karst_caves_cover_top(const karst_terrain *terrain, double x, double z, float *weights);

#endif
