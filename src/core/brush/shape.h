/** Where a brush is: how far each point lies from its outline, and how high the brush is there. */
#ifndef KARST_CORE_BRUSH_SHAPE_H
#define KARST_CORE_BRUSH_SHAPE_H

#include "core/brush/path.h"

typedef struct karst_shape {
    const karst_brush_desc *desc;
    karst_area area; /**< Nothing outside it changes. */
    karst_path path;
    karst_vec2 turn;         /**< The cosine and sine of the rotation. */
    karst_vec2 to_u, to_v;   /**< Dotted with an offset on the map, these give coordinates in the tilted plane. */
    double climb_u, climb_v; /**< Metres up for each metre along those. */
} karst_shape;

/** What one point finds. */
typedef struct karst_reading {
    double edge; /**< Metres outside the inner outline; below 0 inside it. */
    double height;
    double nearest, blend_sum, blend_total; /**< The working of a path. */
} karst_reading;

/** `desc` is checked, and outlives the shape. Release the shape even when this fails. */
karst_status karst_shape_make(karst_shape *shape, const karst_brush_desc *desc, double spacing, const karst_host *host,
                              karst_error *error);

/** Fills packed rows of readings, or returns false when the brush reaches none of the points. */
bool karst_shape_read(const karst_shape *shape, const karst_lattice *lattice, karst_region region,
                      karst_reading *readings);

/** The same, for a shape with a path. */
bool karst_shape_sweep(const karst_shape *shape, const karst_lattice *lattice, karst_region region,
                       karst_reading *readings);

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

/** The signed distance to a rectangle, from how far a point is past each pair of its sides. */
static inline double box_distance(double past_u, double past_v) {
    const double u = max_double(past_u, 0);
    const double v = max_double(past_v, 0);
    return sqrt(u * u + v * v) + min_double(max_double(past_u, past_v), 0);
}

#endif
