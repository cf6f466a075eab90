/** A Delaunay triangulation of a plot's samples, in exact integer arithmetic. */
#ifndef KARST_CORE_MESH_ADAPTIVE_TRIANGULATION_H
#define KARST_CORE_MESH_ADAPTIVE_TRIANGULATION_H

#include "core/mesh/adaptive/plot.h"

/** An edge is named by 4 times its triangle, plus the corner that it leaves. */
enum { NO_EDGE = -1 };

typedef struct plot_triangle {
    plot_point corners[3]; /**< Counter-clockwise on a map; all the same once it has been removed. */
    int32_t twins[3];      /**< Each edge as the neighbour names it. */
} plot_triangle;

/** An edge around the cavity that an insertion opens, and the triangle that joins it to the new vertex. */
typedef struct cavity_edge {
    plot_point from, to;
    int32_t outer_twin, triangle;
} cavity_edge;

typedef struct karst_triangulation {
    const karst_host *host;
    plot_triangle *triangles;
    int32_t count;
    cavity_edge *fan; /**< What the last insertion made. */
    int32_t fan_count;
    int32_t *pending;
    size_t triangle_capacity, fan_capacity, pending_capacity;
} karst_triangulation;

static inline int32_t edge_name(int32_t triangle, int32_t corner) {
    return 4 * triangle + corner;
}
static inline int32_t edge_triangle(int32_t edge) {
    return edge >> 2;
}
static inline int32_t next_edge(int32_t edge) {
    return (edge & 3) == 2 ? edge - 2 : edge + 1;
}
static inline int32_t previous_edge(int32_t edge) {
    return (edge & 3) == 0 ? edge + 2 : edge - 1;
}
static inline plot_point edge_start(const karst_triangulation *mesh, int32_t edge) {
    return mesh->triangles[edge >> 2].corners[edge & 3];
}
static inline int32_t edge_twin(const karst_triangulation *mesh, int32_t edge) {
    return mesh->triangles[edge >> 2].twins[edge & 3];
}
/** Either may be NO_EDGE. */
static inline void join_edges(karst_triangulation *mesh, int32_t a, int32_t b) {
    if (a != NO_EDGE) {
        mesh->triangles[a >> 2].twins[a & 3] = b;
    }
    if (b != NO_EDGE) {
        mesh->triangles[b >> 2].twins[b & 3] = a;
    }
}
static inline bool triangle_is_removed(const plot_triangle *triangle) {
    return same_point(triangle->corners[0], triangle->corners[1]);
}

/** Two triangles over the plot. False when memory runs out. */
bool karst_triangulation_start(karst_triangulation *mesh, const karst_plot *plot);

/** Adds a sample that is not yet a vertex, looking for it from the triangle `near`. False when memory runs out. */
bool karst_triangulation_insert(karst_triangulation *mesh, plot_point point, int32_t near);

void karst_triangulation_release(karst_triangulation *mesh);

/* The two passes that fit a triangulation to its plot. */

/** Adds the pinned samples, and then the worst sample until all is within the tolerance. False when out of memory. */
bool karst_refine(karst_triangulation *mesh, karst_plot *plot);

/** Removes the vertices that later ones have made needless. The triangles are then no longer Delaunay. */
void karst_thin(karst_triangulation *mesh, karst_plot *plot);

#endif
