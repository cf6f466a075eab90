/** Where a brush is: how far each point lies from its outline, and how high the brush is there. */
#ifndef KARST_CORE_BRUSH_SHAPE_H
#define KARST_CORE_BRUSH_SHAPE_H

#include "core/brush/sweep.h"

typedef struct karst_shape {
    const karst_brush_desc *desc;
    karst_area area; /**< Nothing outside it changes. */
    karst_path path;
    karst_sweep_path_fn *sweep; /**< The kernel for the path. */
    karst_vec2 turn;            /**< The cosine and sine of the rotation. */
    karst_vec2 to_u, to_v;      /**< Dotted with an offset on the map, these give coordinates in the tilted plane. */
    double climb_u, climb_v;    /**< Metres up for each metre along those. */
} karst_shape;

/** `desc` is checked, and outlives the shape. Release the shape even when this fails. */
karst_status karst_shape_make(karst_shape *shape, const karst_brush_desc *desc, double spacing, const karst_host *host,
                              karst_error *error);

/**
 * Fills packed rows of readings over at most a block, or returns false when the brush reaches none of the points. A
 * path leaves out the heights if its mode takes none from it.
 */
bool karst_shape_read(const karst_shape *shape, const karst_lattice *lattice, karst_region region,
                      karst_reading *readings);

/**
 * The same but quicker, for an effect that needs no height and is nothing past `band` metres from the inner outline.
 * Where even a frayed edge lies past that, the edge may come out larger than it is.
 */
bool karst_shape_read_edges(const karst_shape *shape, const karst_lattice *lattice, karst_region region, double band,
                            karst_reading *readings);

/** Whichever of the two serves what the brush does to a channel. */
bool karst_shape_read_channel(const karst_shape *shape, karst_channel channel, const karst_lattice *lattice,
                              karst_region region, karst_reading *readings);

/** Metres over which a brush's paint fades. */
static inline double paint_band(const karst_brush_desc *desc) {
    return desc->paint.outer_radius < 0 ? desc->outer_radius : min_double(desc->paint.outer_radius, desc->outer_radius);
}

/** Areas that together hold the brush, and fit a long path better than one would. */
static inline int32_t shape_piece_count(const karst_shape *shape) {
    return max_int(path_run_count(&shape->path), 1);
}
static inline karst_area shape_piece(const karst_shape *shape, int32_t index) {
    return shape->path.runs ? shape->path.runs[index] : shape->area;
}

/** The point of a rectangle's plane over a point of the map, in the rectangle's own coordinates. */
static inline karst_vec2 shape_plane_point(const karst_shape *shape, karst_vec2 point) {
    const double x = point.x - shape->desc->position.x;
    const double z = point.z - shape->desc->position.z;
    return (karst_vec2){x * shape->to_u.x + z * shape->to_u.z, x * shape->to_v.x + z * shape->to_v.z};
}

#endif
