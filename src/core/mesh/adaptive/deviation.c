#include "core/mesh/adaptive/deviation.h"

#include "core/base/maths.h"

#include <stdlib.h>

/** The cells that a slanted edge crosses, in turn. Time runs in whole ticks, so that ties are exact. */
typedef struct cell_walk {
    int32_t x, z;
    int32_t step_x, step_z;
    int32_t column_ticks, row_ticks, total_ticks;
    int32_t next_column, next_row; /**< When the edge reaches them. */
    int32_t entered, left;         /**< When it is in this cell. */
} cell_walk;

static inline cell_walk walk_start(plot_point from, plot_point to) {
    const int32_t columns = abs(to.x - from.x);
    const int32_t rows = abs(to.z - from.z);
    return (cell_walk){.x = from.x - (to.x < from.x),
                       .z = from.z - (to.z < from.z),
                       .step_x = to.x < from.x ? -1 : 1,
                       .step_z = to.z < from.z ? -1 : 1,
                       .column_ticks = rows,
                       .row_ticks = columns,
                       .total_ticks = columns * rows,
                       .next_column = rows,
                       .next_row = columns,
                       .left = min_int(rows, columns)};
}

static inline void walk_on(cell_walk *walk) {
    const int32_t crosses_column = walk->next_column == walk->left;
    const int32_t crosses_row = walk->next_row == walk->left;
    walk->x += crosses_column * walk->step_x;
    walk->z += crosses_row * walk->step_z;
    walk->next_column += crosses_column * walk->column_ticks;
    walk->next_row += crosses_row * walk->row_ticks;
    walk->entered = walk->left;
    walk->left = min_int(walk->next_column, walk->next_row);
}

/** An edge over one cell. Without the cell's twist their difference would be `gap + gap_rate * t`, t ticks along. */
typedef struct edge_over_cell {
    double u, v, u_rate, v_rate; /**< The place in the cell. */
    double gap, gap_rate, twist;
} edge_over_cell;

static inline double difference_at(const edge_over_cell *c, double t, bool bilinear) {
    const double u = c->u + c->u_rate * t;
    const double v = c->v + c->v_rate * t;
    return fabs(c->gap + c->gap_rate * t + c->twist * (bilinear ? u * v : max_double(u + v - 1, 0)));
}

/** Where the difference turns: the top of its parabola, or the cell's diagonal. NaN or infinite when it does not. */
static inline double turning_point(const edge_over_cell *c, bool bilinear) {
    return bilinear ? -(c->gap_rate / c->twist + c->u_rate * c->v + c->v_rate * c->u) / (2 * c->u_rate * c->v_rate)
                    : (1 - c->u - c->v) / (c->u_rate + c->v_rate);
}

bool karst_edge_exceeds_tolerance(const karst_plot *plot, plot_point from, plot_point to, double *where) {
    cell_walk walk = walk_start(from, to);
    if (walk.total_ticks == 0) {
        return false; // Along a grid line, the ground is straight between samples.
    }
    const double tick = 1.0 / walk.total_ticks;
    const double start = plot_height(plot, from);
    const double rise = (plot_height(plot, to) - start) * tick;
    edge_over_cell c = {.u_rate = (to.x - from.x) * tick, .v_rate = (to.z - from.z) * tick};
    double worst = plot->tolerance;
    for (; walk.entered < walk.total_ticks; walk_on(&walk)) {
        const float *south = plot->heights + walk.z * plot->stride + walk.x;
        const float *north = south + plot->stride;
        const double eastward = (double)south[1] - south[0];
        const double northward = (double)north[0] - south[0];
        c.u = from.x - walk.x;
        c.v = from.z - walk.z;
        c.twist = (double)north[1] - north[0] - eastward;
        c.gap = south[0] - start + eastward * c.u + northward * c.v;
        c.gap_rate = eastward * c.u_rate + northward * c.v_rate - rise;
        const double places[2] = {clamp_double(turning_point(&c, plot->bilinear), walk.entered, walk.left), walk.left};
        for (int32_t i = 0; i < 2; i++) {
            const double difference = difference_at(&c, places[i], plot->bilinear);
            if (difference > worst) {
                worst = difference;
                *where = places[i] * tick;
            }
        }
    }
    return worst > plot->tolerance;
}

bool karst_edge_nearest_free(const karst_plot *plot, plot_point from, plot_point to, double where,
                             plot_point *nearest) {
    const double x = mix(from.x, to.x, where);
    const double z = mix(from.z, to.z, where);
    double least = INFINITY;
    for (cell_walk walk = walk_start(from, to); walk.entered < walk.total_ticks; walk_on(&walk)) {
        for (int32_t i = 0; i < 4; i++) {
            const plot_point corner = {(int16_t)(walk.x + i % 2), (int16_t)(walk.z + i / 2)};
            const double distance = (corner.x - x) * (corner.x - x) + (corner.z - z) * (corner.z - z);
            if (distance < least && plot_role(plot, corner) == SAMPLE_FREE) {
                least = distance;
                *nearest = corner;
            }
        }
    }
    return least < INFINITY;
}
