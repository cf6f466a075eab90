/**
 * Which of a node's 16 children a ray may hit, tested at once in floats. Every bound is widened by more than rounding
 * can lose, so a child is never wrongly passed over.
 */
#ifndef KARST_CORE_QUERY_CAST_CULL_H
#define KARST_CORE_QUERY_CAST_CULL_H

#include "core/base/kernel.h"
#include "core/base/lanes.h"
#include "core/surface/tree.h"

/** Several roundings of a float. */
#define ROUNDING 1e-6F

enum { NODE_PARTS = 4 / LANE_ROWS };

/** The segment's progress along X or Z. Positions are relative to `cell`, where it starts, to keep them small. */
typedef struct cull_axis {
    int32_t cell;
    int32_t backwards; /**< 1 or 0. */
    float fraction, delta;
    float near_origin, far_origin, near_inverse, far_inverse;
} cull_axis;

/** The part of a ray that is level with the terrain, with a parameter from 0 to 1. */
typedef struct cull_segment {
    cull_axis x, z;
    uint32_t flips; /**< A child's number XOR this is its place in the ray's order. */
    float lowered_y, delta_y;
    float drift;  /**< The most that a position along it can be off, in cells. */
    float margin; /**< The most that this and rounding can change its height over the ground. */
} cull_segment;

static inline cull_axis cull_axis_of(double start, double delta, int32_t cells) {
    cull_axis axis = {.cell = min_int((int32_t)start, cells - 1), .backwards = delta < 0, .delta = (float)delta};
    axis.fraction = (float)(start - axis.cell);
    const float sign = (float)(1 - 2 * axis.backwards);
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

/** A node's four columns or rows of children: their west or south edges, from the segment's cell, and their times. */
typedef struct cull_strips {
    lanes edges;
    cull_times times;
} cull_strips;

/** In cells, from a node's west or south edge to the edges of its children. */
#define EDGES(level)                                                                                                   \
    { 0, 1 << (2 * (level)-2), 2 << (2 * (level)-2), 3 << (2 * (level)-2), 4 << (2 * (level)-2) }
static const float CHILD_EDGES[TREE_MAX_LEVEL + 1][5] = {{0},      EDGES(1), EDGES(2), EDGES(3), EDGES(4), EDGES(5),
                                                         EDGES(6), EDGES(7), EDGES(8), EDGES(9), EDGES(10)};
#undef EDGES

KARST_ALWAYS_INLINE cull_strips cross_strips(const cull_axis *axis, int32_t first_cell, int32_t level) {
    const float *edges = CHILD_EDGES[level];
    const lanes first = lanes_all((float)(first_cell - axis->cell));
    const lanes near = lanes_add(first, lanes_load_rows(edges + axis->backwards, 0));
    const lanes far = lanes_add(first, lanes_load_rows(edges + 1 - axis->backwards, 0));
    return (cull_strips){
        lanes_add(first, lanes_load_rows(edges, 0)),
        {lanes_multiply(lanes_subtract(near, lanes_all(axis->near_origin)), lanes_all(axis->near_inverse)),
         lanes_multiply(lanes_subtract(far, lanes_all(axis->far_origin)), lanes_all(axis->far_inverse))}};
}

/** The columns' times are kept within the segment. */
typedef struct cull_grid {
    cull_strips columns, rows;
} cull_grid;

/** Of the node whose south-west cell is (x, z). */
KARST_ALWAYS_INLINE cull_grid cross_node(const cull_segment *segment, int32_t level, int32_t x, int32_t z) {
    cull_grid grid = {cross_strips(&segment->x, x, level), cross_strips(&segment->z, z, level)};
    grid.columns.times.enter = lanes_max(grid.columns.times.enter, lanes_all(0));
    grid.columns.times.leave = lanes_min(grid.columns.times.leave, lanes_all(1));
    return grid;
}

KARST_ALWAYS_INLINE cull_times time_over(const cull_grid *grid, int part) {
    return (cull_times){lanes_max(grid->columns.times.enter, lanes_spread(grid->rows.times.enter, part)),
                        lanes_min(grid->columns.times.leave, lanes_spread(grid->rows.times.leave, part))};
}

KARST_ALWAYS_INLINE lanes lowest_over(cull_times times, lanes start, lanes rate) {
    return lanes_add(start, lanes_min(lanes_multiply(rate, times.enter), lanes_multiply(rate, times.leave)));
}

/** One part of a 4 x 4 grid whose rows are `pitch` apart. */
KARST_ALWAYS_INLINE lanes load_part(const float *grid, ptrdiff_t pitch, int part) {
    return lanes_load_rows(grid + (ptrdiff_t)part * LANE_ROWS * pitch, pitch);
}

/** If `flips` has the bit `distance`, swaps the bits of `lower` with those that far above them. */
KARST_ALWAYS_INLINE uint32_t swap_bits(uint32_t bits, uint32_t lower, uint32_t distance, uint32_t flips) {
    const uint32_t differing = (bits ^ bits >> distance) & lower & (0U - (flips / distance & 1U));
    return bits ^ differing ^ differing << distance;
}

/** Puts children in the ray's order. A ray crosses a grid as a staircase, so lower bits are then nearer. */
KARST_ALWAYS_INLINE uint32_t front_to_back(uint32_t children, uint32_t flips) {
    const uint32_t by_column = swap_bits(swap_bits(children, 0x5555U, 1, flips), 0x3333U, 2, flips);
    return swap_bits(swap_bits(by_column, 0x0F0FU, 4, flips), 0x00FFU, 8, flips);
}

/** The children that the segment dips into. `buried`, unless NULL, says whether it passes under all of one. */
KARST_ALWAYS_INLINE uint32_t cull_node(const cull_segment *segment, const karst_tree_node *node, int32_t level,
                                       int32_t x, int32_t z, bool *buried) {
    const cull_grid grid = cross_node(segment, level, x, z);
    uint32_t children = 0;
    uint32_t under = 0;
    KARST_UNROLLED
    for (int part = 0; part < NODE_PARTS; part++) {
        const cull_times times = time_over(&grid, part);
        const lanes lowest = lowest_over(times, lanes_all(segment->lowered_y), lanes_all(segment->delta_y));
        const uint32_t dips =
            lanes_at_most(times.enter, times.leave) & lanes_at_most(lowest, load_part(node->high, 4, part));
        children |= dips << (part * LANE_ROWS * 4);
        if (buried) {
            const lanes raised = lanes_add(lowest, lanes_all(segment->margin));
            under |= dips & lanes_at_most(raised, load_part(node->low, 4, part));
        }
    }
    if (buried) {
        *buried = under != 0;
    }
    return children;
}

/**
 * The cells of a leaf that the segment may hit. Either surface lies below the plane of its south-west triangle raised
 * by the cell's twist, which on a slope is a far closer bound than a box.
 */
KARST_ALWAYS_INLINE uint32_t cull_leaf(const cull_segment *segment, const float *corner, int32_t x, int32_t z) {
    const cull_grid grid = cross_node(segment, TREE_LEAF_LEVEL, x, z);
    const lanes start_x = lanes_subtract(lanes_all(segment->x.fraction), grid.columns.edges);
    const lanes start_z = lanes_subtract(lanes_all(segment->z.fraction), grid.rows.edges);
    uint32_t cells = 0;
    KARST_UNROLLED
    for (int part = 0; part < NODE_PARTS; part++) {
        const cull_times times = time_over(&grid, part);
        const lanes south_west = load_part(corner, TILE_PITCH, part);
        const lanes north_west = load_part(corner + TILE_PITCH, TILE_PITCH, part);
        const lanes east = lanes_subtract(load_part(corner + 1, TILE_PITCH, part), south_west);
        const lanes north = lanes_subtract(north_west, south_west);
        const lanes twist =
            lanes_subtract(lanes_subtract(load_part(corner + TILE_PITCH + 1, TILE_PITCH, part), north_west), east);

        const lanes plane =
            lanes_add(lanes_multiply(east, start_x), lanes_multiply(north, lanes_spread(start_z, part)));
        const lanes clearance = lanes_subtract(lanes_subtract(lanes_all(segment->lowered_y), south_west), plane);
        const lanes climb = lanes_add(lanes_multiply(east, lanes_all(segment->x.delta)),
                                      lanes_multiply(north, lanes_all(segment->z.delta)));
        const lanes least = lowest_over(times, clearance, lanes_subtract(lanes_all(segment->delta_y), climb));
        const lanes slack = lanes_multiply(lanes_add(lanes_abs(east), lanes_abs(north)), lanes_all(segment->drift));
        const uint32_t near = lanes_at_most(least, lanes_add(lanes_max(twist, lanes_all(0)), slack));
        cells |= (lanes_at_most(times.enter, times.leave) & near) << (part * LANE_ROWS * 4);
    }
    return cells;
}

#endif
