/**
 * Which of a node's 16 children a ray may hit, tested at once in floats. Every bound is widened by more than rounding
 * can lose, so a child is never wrongly passed over.
 */
#ifndef KARST_CORE_QUERY_CAST_CULL_H
#define KARST_CORE_QUERY_CAST_CULL_H

#include "core/base/kernel.h"
#include "core/base/lanes.h"
#include "core/field/tree.h"

/** Several roundings of a float. */
#define ROUNDING 1e-6F

enum { NODE_PARTS = 4 / LANE_ROWS };

/** The segment's progress along X or Z. Positions are relative to `cell`, where it starts, to keep them small. */
typedef struct cull_axis {
    int32_t cell;
    int32_t flip; /**< 3 when it runs backwards, and otherwise 0. */
    float fraction, delta;
    float near_origin, far_origin, near_inverse, far_inverse;
} cull_axis;

/** The part of a ray that is level with the terrain, with a parameter from 0 to 1. */
typedef struct cull_segment {
    cull_axis x, z;
    float lowered_y, delta_y;
    float drift;  /**< The most that a position along it can be off, in cells. */
    float margin; /**< The most that this and rounding can change its height over the ground. */
} cull_segment;

static inline cull_axis cull_axis_of(double start, double delta, int32_t cells) {
    cull_axis axis = {.cell = min_int((int32_t)start, cells - 1), .flip = delta < 0 ? 3 : 0, .delta = (float)delta};
    axis.fraction = (float)(start - axis.cell);
    const float sign = delta < 0 ? -1.0F : 1.0F;
    const float inverse = sign / max_float(fabsf(axis.delta), 1e-9F);
    axis.near_origin = axis.fraction + sign * ROUNDING;
    axis.far_origin = axis.fraction - sign * ROUNDING;
    axis.near_inverse = inverse * (1 - ROUNDING);
    axis.far_inverse = inverse * (1 + ROUNDING);
    return axis;
}

/** When the segment is over each of some children. */
typedef struct cull_times {
    lanes enter, leave;
} cull_times;

/** `near` holds the edges that the segment meets first, in cells from its own, and `width` leads to the others. */
KARST_ALWAYS_INLINE cull_times cross_children(const cull_axis *axis, lanes near, float width) {
    const lanes far = lanes_add(near, lanes_all(width));
    return (cull_times){
        lanes_multiply(lanes_subtract(near, lanes_all(axis->near_origin)), lanes_all(axis->near_inverse)),
        lanes_multiply(lanes_subtract(far, lanes_all(axis->far_origin)), lanes_all(axis->far_inverse))};
}

/** The south-west corners of one part of a node's children, from the segment's cell. Rows come in the ray's order. */
typedef struct child_corners {
    lanes x, z;
} child_corners;

KARST_ALWAYS_INLINE child_corners corners_of(const cull_segment *segment, int32_t x, int32_t z, int32_t span,
                                             int part) {
    static const float COLUMNS[4] = {0, 1, 2, 3};
    static const float ROWS[2][16] = {{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3},
                                      {3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0}};
    const lanes size = lanes_all((float)span);
    const lanes rows = lanes_load_rows(ROWS[segment->z.flip & 1] + part * LANE_ROWS * 4, 4);
    return (child_corners){lanes_add(lanes_all((float)(x * 4 * span - segment->x.cell)),
                                     lanes_multiply(lanes_load_rows(COLUMNS, 0), size)),
                           lanes_add(lanes_all((float)(z * 4 * span - segment->z.cell)), lanes_multiply(rows, size))};
}

KARST_ALWAYS_INLINE cull_times time_over(const cull_segment *segment, child_corners corners, int32_t span) {
    const int32_t back_x = (segment->x.flip & 1) * span;
    const int32_t back_z = (segment->z.flip & 1) * span;
    const cull_times x =
        cross_children(&segment->x, lanes_add(corners.x, lanes_all((float)back_x)), (float)(span - 2 * back_x));
    const cull_times z =
        cross_children(&segment->z, lanes_add(corners.z, lanes_all((float)back_z)), (float)(span - 2 * back_z));
    return (cull_times){lanes_max(lanes_max(x.enter, lanes_all(0)), z.enter),
                        lanes_min(lanes_min(x.leave, lanes_all(1)), z.leave)};
}

KARST_ALWAYS_INLINE lanes lowest_over(cull_times times, lanes start, lanes rate) {
    return lanes_add(start, lanes_min(lanes_multiply(rate, times.enter), lanes_multiply(rate, times.leave)));
}

/** One part of a 4 x 4 grid whose rows are `pitch` apart, with the rows in the ray's order. */
KARST_ALWAYS_INLINE lanes load_part(const cull_segment *segment, const float *grid, ptrdiff_t pitch, int part) {
    return lanes_load_rows(grid + ((part * LANE_ROWS) ^ segment->z.flip) * pitch, segment->z.flip ? -pitch : pitch);
}

/** Puts the columns in the ray's order too. A ray crosses a grid as a staircase, so lower bits are then nearer. */
KARST_ALWAYS_INLINE uint32_t front_to_back(const cull_segment *segment, uint32_t children) {
    const uint32_t pairs = (children & 0x5555U) << 1 | (children >> 1 & 0x5555U);
    const uint32_t reversed = (pairs & 0x3333U) << 2 | (pairs >> 2 & 0x3333U);
    return children ^ ((children ^ reversed) & (0U - (uint32_t)(segment->x.flip & 1)));
}

/** The children that the segment dips into. `buried`, unless NULL, says whether it passes under all of one. */
KARST_ALWAYS_INLINE uint32_t cull_node(const cull_segment *segment, const karst_node *node, int32_t level, int32_t x,
                                       int32_t z, bool *buried) {
    const int32_t span = tree_span(level - 1);
    uint32_t children = 0;
    uint32_t under = 0;
    for (int part = 0; part < NODE_PARTS; part++) {
        const cull_times times = time_over(segment, corners_of(segment, x, z, span, part), span);
        const lanes lowest = lowest_over(times, lanes_all(segment->lowered_y), lanes_all(segment->delta_y));
        const uint32_t dips =
            lanes_at_most(times.enter, times.leave) & lanes_at_most(lowest, load_part(segment, node->high, 4, part));
        children |= dips << (part * LANE_ROWS * 4);
        if (buried) {
            const lanes raised = lanes_add(lowest, lanes_all(segment->margin));
            under |= dips & lanes_at_most(raised, load_part(segment, node->low, 4, part));
        }
    }
    if (buried) {
        *buried = under != 0;
    }
    return front_to_back(segment, children);
}

/**
 * The cells of a leaf that the segment may hit. Either surface lies below the plane of its south-west triangle raised
 * by the cell's twist, which on a slope is a far closer bound than a box.
 */
KARST_ALWAYS_INLINE uint32_t cull_leaf(const cull_segment *segment, const float *corner, int32_t x, int32_t z) {
    uint32_t cells = 0;
    for (int part = 0; part < NODE_PARTS; part++) {
        const child_corners corners = corners_of(segment, x, z, 1, part);
        const cull_times times = time_over(segment, corners, 1);
        const lanes south_west = load_part(segment, corner, TILE_PITCH, part);
        const lanes north_west = load_part(segment, corner + TILE_PITCH, TILE_PITCH, part);
        const lanes east = lanes_subtract(load_part(segment, corner + 1, TILE_PITCH, part), south_west);
        const lanes north = lanes_subtract(north_west, south_west);
        const lanes twist = lanes_subtract(
            lanes_subtract(load_part(segment, corner + TILE_PITCH + 1, TILE_PITCH, part), north_west), east);

        const lanes plane = lanes_add(lanes_multiply(east, lanes_subtract(lanes_all(segment->x.fraction), corners.x)),
                                      lanes_multiply(north, lanes_subtract(lanes_all(segment->z.fraction), corners.z)));
        const lanes clearance = lanes_subtract(lanes_subtract(lanes_all(segment->lowered_y), south_west), plane);
        const lanes climb = lanes_add(lanes_multiply(east, lanes_all(segment->x.delta)),
                                      lanes_multiply(north, lanes_all(segment->z.delta)));
        const lanes least = lowest_over(times, clearance, lanes_subtract(lanes_all(segment->delta_y), climb));
        const lanes slack = lanes_multiply(lanes_add(lanes_abs(east), lanes_abs(north)), lanes_all(segment->drift));
        const uint32_t near = lanes_at_most(least, lanes_add(lanes_max(twist, lanes_all(0)), slack));
        cells |= (lanes_at_most(times.enter, times.leave) & near) << (part * LANE_ROWS * 4);
    }
    return front_to_back(segment, cells);
}

#endif
