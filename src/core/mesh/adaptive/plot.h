/**
 * A plot of ground, meshed on its own. Plots fit the cache, run in parallel, and bound the cost of awkward ground.
 * The vertices on a plot's side are settled first, from data that its neighbour sees too, so that the two meet.
 */
#ifndef KARST_CORE_MESH_ADAPTIVE_PLOT_H
#define KARST_CORE_MESH_ADAPTIVE_PLOT_H

#include "karst/terrain.h"

enum {
    PLOT_MAX_CELLS = 512,
    PLOT_LANES = 8 /**< Heights that a kernel reads at once; it may run that far past a row's end. */
};

/** A sample, counted from the plot's south-west corner. */
typedef struct plot_point {
    int16_t x, z;
} plot_point;

typedef enum sample_role {
    SAMPLE_FREE,    /**< May become a vertex. */
    SAMPLE_SKIPPED, /**< On a side, and may not. */
    SAMPLE_PINNED,  /**< Is always one. */
    SAMPLE_CHOSEN,  /**< Is one, though it may yet prove needless. */
    SAMPLE_NEEDED
} sample_role;

typedef struct karst_plot {
    const karst_host *host;
    int32_t width, depth; /**< In cells. */
    int32_t stride;       /**< Between the rows of each grid below. */
    bool bilinear;
    float tolerance;
    float *heights; /**< From sample (0, 0), with one more sample all round. */
    uint8_t *holes; /**< From cell (0, 0), with one more cell all round; NULL when the terrain has none. */
    uint8_t *roles; /**< A sample_role for each sample. */
} karst_plot;

static inline int32_t plot_index(const karst_plot *plot, plot_point point) {
    return point.z * plot->stride + point.x;
}
static inline float plot_height(const karst_plot *plot, plot_point point) {
    return plot->heights[plot_index(plot, point)];
}
static inline sample_role plot_role(const karst_plot *plot, plot_point point) {
    return (sample_role)plot->roles[plot_index(plot, point)];
}
static inline bool same_point(plot_point a, plot_point b) {
    return a.x == b.x && a.z == b.z;
}
static inline int32_t squared_distance(plot_point a, plot_point b) {
    return (b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z);
}
/** Twice the area, above 0 when the points turn counter-clockwise on a map. */
static inline int32_t twice_area(plot_point a, plot_point b, plot_point c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/** For a triangle that crosses no rim of a hole. */
static inline bool plot_triangle_is_hole(const karst_plot *plot, const plot_point corners[3]) {
    return plot->holes != NULL && plot->holes[(corners[0].z + corners[1].z + corners[2].z) / 3 * plot->stride +
                                              (corners[0].x + corners[1].x + corners[2].x) / 3] != 0;
}

/** Reads the plot, and pins the vertices of its sides and of the rims of its holes. False when memory runs out. */
bool karst_plot_read(karst_plot *plot, const karst_terrain *terrain, karst_region cells, float tolerance,
                     const karst_host *host);

/** Also after a failed read. */
void karst_plot_release(karst_plot *plot);

#endif
