/**
 * Which of a node's 16 children a ray may hit, tested at once in floats. Every bound is widened by more than rounding
 * can lose, so a child is never wrongly passed over.
 */
#ifndef KARST_CORE_QUERY_CAST_CULL_H
#define KARST_CORE_QUERY_CAST_CULL_H

#include "core/base/kernel.h"
#include "core/base/lanes.h"
#include "core/surface/tree.h"

enum { NODE_PARTS = 4 / LANE_ROWS };

/**
 * The part of a ray that is level with the terrain. Its time runs from 0 at its upper end to 1 at its lower, whichever
 * way the ray goes, so it is always lowest over a child as it leaves.
 */
typedef struct cull_segment {
    float x, y, z; /**< The upper end, lowered by more than rounding can lose. */
    float delta_x, fall, delta_z;
    float inverse_x, inverse_fall, inverse_z;
    float drift;    /**< The most that a position along it can be off, in cells. */
    float margin;   /**< The most that this and rounding can change its height over the ground. */
    uint32_t flips; /**< A child's number XOR this is its place in the ray's order, since a ray crosses a grid as a
                       staircase. */
} cull_segment;

/** When the segment is over each of some children. */
typedef struct cull_times {
    lanes enter, leave;
} cull_times;

/** A node's four columns or rows of children: their middles, from the segment's upper end, and their times. */
typedef struct cull_strips {
    lanes middles;
    cull_times times;
} cull_strips;

/** In cells, from a node's west or south edge to the middles of its children. */
#define MIDDLES(level)                                                                                                 \
    {                                                                                                                  \
        0.5F * (1 << (2 * (level)-2)), 1.5F * (1 << (2 * (level)-2)), 2.5F * (1 << (2 * (level)-2)),                   \
            3.5F * (1 << (2 * (level)-2))                                                                              \
    }
static const float CHILD_MIDDLES[TREE_MAX_LEVEL + 1][4] = {{0},        MIDDLES(1), MIDDLES(2), MIDDLES(3),
                                                           MIDDLES(4), MIDDLES(5), MIDDLES(6), MIDDLES(7),
                                                           MIDDLES(8), MIDDLES(9), MIDDLES(10)};
#undef MIDDLES

/** Half the side of a child, and a little more. */
KARST_ALWAYS_INLINE lanes widened_half(int32_t level, lanes drift) {
    return lanes_add(lanes_all(CHILD_MIDDLES[level][0]), drift);
}

KARST_ALWAYS_INLINE cull_times cross_strip(lanes middle, lanes half, lanes inverse) {
    const lanes time = lanes_multiply(middle, inverse);
    const lanes half_time = lanes_multiply(half, lanes_abs(inverse));
    return (cull_times){lanes_subtract(time, half_time), lanes_add(time, half_time)};
}

KARST_ALWAYS_INLINE cull_times within_segment(cull_times times) {
    return (cull_times){lanes_max(times.enter, lanes_all(0)), lanes_min(times.leave, lanes_all(1))};
}

KARST_ALWAYS_INLINE cull_strips cross_strips(float start, float inverse, lanes half, int32_t level,
                                             int32_t first_cell) {
    const lanes middles =
        lanes_add(lanes_of_int(first_cell), lanes_subtract(lanes_load_rows(CHILD_MIDDLES[level], 0), lanes_all(start)));
    return (cull_strips){middles, cross_strip(middles, half, lanes_all(inverse))};
}

/** The columns' times are kept within the segment. */
typedef struct cull_grid {
    cull_strips columns, rows;
} cull_grid;

/** Of the node whose south-west cell is (x, z). */
KARST_ALWAYS_INLINE cull_grid cross_node(const cull_segment *segment, int32_t level, int32_t x, int32_t z) {
    const lanes half = widened_half(level, lanes_all(segment->drift));
    cull_grid grid = {cross_strips(segment->x, segment->inverse_x, half, level, x),
                      cross_strips(segment->z, segment->inverse_z, half, level, z)};
    grid.columns.times = within_segment(grid.columns.times);
    return grid;
}

KARST_ALWAYS_INLINE cull_times time_over(const cull_grid *grid, int part) {
    return (cull_times){lanes_max(lanes_spread(grid->rows.times.enter, part), grid->columns.times.enter),
                        lanes_min(lanes_spread(grid->rows.times.leave, part), grid->columns.times.leave)};
}

/** One part of a 4 x 4 grid whose rows are `pitch` apart. */
KARST_ALWAYS_INLINE lanes load_part(const float *grid, ptrdiff_t pitch, int part) {
    return lanes_load_rows(grid + (ptrdiff_t)part * LANE_ROWS * pitch, pitch);
}

/** When a segment that starts at `y` has fallen to some heights. */
KARST_ALWAYS_INLINE lanes time_down_to(lanes y, lanes inverse_fall, lanes heights) {
    return lanes_multiply(lanes_subtract(y, heights), inverse_fall);
}

/** The children that the segment dips into, the nearest in the lowest bit. */
KARST_ALWAYS_INLINE uint32_t cull_node(const cull_segment *segment, const karst_tree_node *node, int32_t level,
                                       int32_t x, int32_t z) {
    const cull_grid grid = cross_node(segment, level, x, z);
    lanes dips[NODE_PARTS];
    lanes leaves[NODE_PARTS];
    KARST_UNROLLED
    for (int part = 0; part < NODE_PARTS; part++) {
        const cull_times times = time_over(&grid, part);
        dips[part] = lanes_max(times.enter, time_down_to(lanes_all(segment->y), lanes_all(segment->inverse_fall),
                                                         lanes_load(node->high + part * LANE_COUNT)));
        leaves[part] = times.leave;
    }
    return lanes_grid_at_most(dips, leaves, segment->flips);
}

/** Whether the segment passes under all of some child. A child beyond the field has its `low` above its `high`. */
KARST_INLINE_NATIVELY bool is_buried(const cull_segment *segment, const karst_tree_node *node, int32_t level, int32_t x,
                                     int32_t z) {
    const cull_grid grid = cross_node(segment, level, x, z);
    uint32_t under = 0;
    KARST_UNROLLED
    for (int part = 0; part < NODE_PARTS; part++) {
        const cull_times times = time_over(&grid, part);
        const lanes lows =
            lanes_min(lanes_load(node->low + part * LANE_COUNT), lanes_load(node->high + part * LANE_COUNT));
        const lanes sunk =
            time_down_to(lanes_all(segment->y + segment->margin), lanes_all(segment->inverse_fall), lows);
        under |= lanes_at_most(lanes_max(times.enter, sunk), times.leave);
    }
    return under != 0;
}

/** A segment over some cells, in each lane: the cell's west and south edges from its upper end, that end's height, its
 * run, and when it is over the cell. */
typedef struct cull_pass {
    lanes west, y, south;
    lanes delta_x, fall, delta_z;
    lanes drift;
    cull_times times;
} cull_pass;

/**
 * Above 0 where a segment certainly misses a cell. Either surface lies below the plane of its south-west triangle
 * raised by the cell's twist, which on a slope is a far closer bound than a box.
 */
KARST_ALWAYS_INLINE lanes cell_clearance(const cull_pass *pass, lanes south_west, lanes south_east, lanes north_west,
                                         lanes north_east) {
    const lanes east = lanes_subtract(south_east, south_west);
    const lanes north = lanes_subtract(north_west, south_west);
    const lanes twist = lanes_subtract(lanes_subtract(north_east, north_west), east);
    const lanes slack = lanes_multiply(lanes_add(lanes_abs(east), lanes_abs(north)), pass->drift);
    const lanes raised = lanes_add(lanes_max(twist, lanes_all(0)), slack);
    const lanes plane = lanes_add(lanes_multiply(east, pass->west), lanes_multiply(north, pass->south));
    const lanes clearance = lanes_subtract(lanes_add(lanes_subtract(pass->y, south_west), plane), raised);
    const lanes closing =
        lanes_add(lanes_add(lanes_multiply(east, pass->delta_x), lanes_multiply(north, pass->delta_z)), pass->fall);
    const lanes closed =
        lanes_max(lanes_multiply(closing, pass->times.enter), lanes_multiply(closing, pass->times.leave));
    return lanes_max(lanes_subtract(clearance, closed), lanes_subtract(pass->times.enter, pass->times.leave));
}

/** The cells of a leaf that the segment may hit, the nearest in the lowest bit. */
KARST_ALWAYS_INLINE uint32_t cull_leaf(const cull_segment *segment, const float *corner, int32_t x, int32_t z) {
    const cull_grid grid = cross_node(segment, TREE_LEAF_LEVEL, x, z);
    const lanes souths = lanes_subtract(grid.rows.middles, lanes_all(0.5F));
    cull_pass pass = {.west = lanes_subtract(grid.columns.middles, lanes_all(0.5F)),
                      .y = lanes_all(segment->y),
                      .delta_x = lanes_all(segment->delta_x),
                      .fall = lanes_all(segment->fall),
                      .delta_z = lanes_all(segment->delta_z),
                      .drift = lanes_all(segment->drift)};
    lanes clearances[NODE_PARTS];
    lanes zeros[NODE_PARTS];
    KARST_UNROLLED
    for (int part = 0; part < NODE_PARTS; part++) {
        pass.south = lanes_spread(souths, part);
        pass.times = time_over(&grid, part);
        clearances[part] = cell_clearance(
            &pass, load_part(corner, TILE_PITCH, part), load_part(corner + 1, TILE_PITCH, part),
            load_part(corner + TILE_PITCH, TILE_PITCH, part), load_part(corner + TILE_PITCH + 1, TILE_PITCH, part));
        zeros[part] = lanes_all(0);
    }
    return lanes_grid_at_most(clearances, zeros, segment->flips);
}

#endif
