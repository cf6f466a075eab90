/**
 * Questions about the ground at a place. Places and answers are in world space.
 *
 * These calls allocate nothing, take no lock, and are safe from any thread, but not during a commit. They cannot fail:
 * - Beyond the terrain's edge they answer for the edge.
 * - Over a hole they answer for the ground that was cut away.
 * - Among caves they answer for the topmost surface (see caves.h).
 * - A coordinate that is NaN or infinite gives NaN, no hole, and weights of 0.
 */
#ifndef KARST_QUERY_H
#define KARST_QUERY_H

#include "karst/terrain.h"

/** Returns the height of the ground, on the surface that the terrain was created with. */
KARST_API double karst_height_at(const karst_terrain *terrain, double x, double z);

/** Returns the smooth unit normal, from central differences one sample to each side. */
KARST_API karst_vec3 karst_normal_at(const karst_terrain *terrain, double x, double z);

/** Returns the degrees between that normal and straight up. */
KARST_API double karst_slope_at(const karst_terrain *terrain, double x, double z);

/** Returns whether the cell there is a hole. */
KARST_API bool karst_hole_at(const karst_terrain *terrain, double x, double z);

/** Writes a weight from 0 to 1 for each layer. Weights from rules sum to 1, and painted ones are as painted. */
KARST_API void karst_weights_at(const karst_terrain *terrain, double x, double z, float *weights);

/** Returns the layer with the most weight: the lowest index on a tie, and the fallback layer where none has any. */
KARST_API uint32_t karst_layer_at(const karst_terrain *terrain, double x, double z);

/**
 * Returns the lowest and the highest ground over the rectangle between two corners. It is exact, also between samples,
 * but near a cave's mouth or an arch it may be wider.
 */
KARST_API karst_range karst_height_range(const karst_terrain *terrain, karst_vec2 corner, karst_vec2 opposite);

/** Returns the box around the ground, without the skirts of chunks. */
KARST_API karst_box karst_terrain_bounds(const karst_terrain *terrain);

/** Each batch answers `count` questions, which may be 0, with the same bits as single calls and in less time. */
KARST_API void karst_height_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                     double *heights);
KARST_API void karst_normal_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                     karst_vec3 *normals);
KARST_API void karst_slope_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                    double *slopes);
KARST_API void karst_hole_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count, bool *holes);
/** `weights` needs room for `count` times the number of layers. */
KARST_API void karst_weights_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                      float *weights);
KARST_API void karst_layer_at_batch(const karst_terrain *terrain, const karst_vec2 *points, size_t count,
                                    uint32_t *layers);
KARST_API void karst_height_range_batch(const karst_terrain *terrain, const karst_vec2 *corners,
                                        const karst_vec2 *opposites, size_t count, karst_range *ranges);

#endif
