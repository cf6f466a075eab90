#include "core/mesh/adaptive/triangulation.h"

#include "core/base/host.h"

/**
 * A squared length, sheared a little so that a cell's south-east to north-west diagonal is the shorter. Where every
 * sample is a vertex, the triangles are then the ground's own.
 */
static int64_t lifted(int64_t x, int64_t z) {
    return 64 * (x * x + z * z) + x * z;
}

static bool in_circumcircle(const plot_triangle *triangle, plot_point point) {
    const int64_t ax = triangle->corners[0].x - point.x;
    const int64_t az = triangle->corners[0].z - point.z;
    const int64_t bx = triangle->corners[1].x - point.x;
    const int64_t bz = triangle->corners[1].z - point.z;
    const int64_t cx = triangle->corners[2].x - point.x;
    const int64_t cz = triangle->corners[2].z - point.z;
    const int64_t determinant = lifted(ax, az) * (bx * cz - bz * cx) + lifted(bx, bz) * (cx * az - cz * ax) +
                                lifted(cx, cz) * (ax * bz - az * bx);
    return determinant > 0;
}

/** Steps over any edge that the point lies beyond. In a Delaunay triangulation this cannot go round in circles. */
static int32_t locate(const karst_triangulation *mesh, plot_point point, int32_t triangle) {
    int32_t corner = 0;
    while (corner < 3) {
        const int32_t edge = edge_name(triangle, corner);
        if (twice_area(edge_start(mesh, edge), edge_start(mesh, next_edge(edge)), point) < 0) {
            triangle = edge_triangle(edge_twin(mesh, edge));
            corner = 0;
        } else {
            corner++;
        }
    }
    return triangle;
}

static bool make_room(karst_triangulation *mesh) {
    const size_t needed = (size_t)mesh->count + 4;
    return (needed <= mesh->triangle_capacity && needed <= mesh->fan_capacity && needed <= mesh->pending_capacity) ||
           (karst_reserve(mesh->host, &mesh->triangles, &mesh->triangle_capacity, needed, sizeof *mesh->triangles) &&
            karst_reserve(mesh->host, &mesh->fan, &mesh->fan_capacity, needed, sizeof *mesh->fan) &&
            karst_reserve(mesh->host, &mesh->pending, &mesh->pending_capacity, needed, sizeof *mesh->pending));
}

bool karst_triangulation_start(karst_triangulation *mesh, const karst_plot *plot) {
    *mesh = (karst_triangulation){.host = plot->host};
    if (!make_room(mesh)) {
        return false;
    }
    const int16_t east = (int16_t)plot->width;
    const int16_t north = (int16_t)plot->depth;
    mesh->triangles[0] = (plot_triangle){{{0, 0}, {east, 0}, {0, north}}, {NO_EDGE, edge_name(1, 2), NO_EDGE}};
    mesh->triangles[1] = (plot_triangle){{{east, 0}, {east, north}, {0, north}}, {NO_EDGE, NO_EDGE, edge_name(0, 1)}};
    mesh->count = 2;
    return true;
}

/** Lists, in order, the edges around the triangles whose circles hold the point (Bowyer 1981, Watson 1981). */
static void open_cavity(karst_triangulation *mesh, plot_point point, int32_t first) {
    int32_t pending = 0;
    int32_t freed = 0;
    int32_t edges = 0;
    mesh->fan[freed++].triangle = first;
    for (int32_t corner = 2; corner >= 0; corner--) {
        mesh->pending[pending++] = edge_name(first, corner);
    }
    while (pending > 0) {
        const int32_t edge = mesh->pending[--pending];
        const int32_t twin = edge_twin(mesh, edge);
        if (twin != NO_EDGE && in_circumcircle(&mesh->triangles[edge_triangle(twin)], point)) {
            mesh->fan[freed++].triangle = edge_triangle(twin);
            mesh->pending[pending++] = previous_edge(twin);
            mesh->pending[pending++] = next_edge(twin);
            continue;
        }
        cavity_edge *rim = &mesh->fan[edges];
        rim->from = edge_start(mesh, edge);
        rim->to = edge_start(mesh, next_edge(edge));
        rim->outer_twin = twin;
        // A point on the plot's side makes no triangle with the edge that it splits.
        edges += twin != NO_EDGE || twice_area(rim->from, rim->to, point) != 0;
    }
    while (freed < edges) {
        mesh->fan[freed++].triangle = mesh->count++;
    }
    mesh->fan_count = edges;
}

bool karst_triangulation_insert(karst_triangulation *mesh, plot_point point, int32_t near) {
    if (!make_room(mesh)) {
        return false;
    }
    open_cavity(mesh, point, locate(mesh, point, near));
    for (int32_t i = 0; i < mesh->fan_count; i++) {
        const cavity_edge *rim = &mesh->fan[i];
        mesh->triangles[rim->triangle] = (plot_triangle){{rim->from, rim->to, point}, {NO_EDGE, NO_EDGE, NO_EDGE}};
        join_edges(mesh, edge_name(rim->triangle, 0), rim->outer_twin);
    }
    const cavity_edge *previous = &mesh->fan[mesh->fan_count - 1];
    for (int32_t i = 0; i < mesh->fan_count; previous = &mesh->fan[i++]) {
        if (same_point(previous->to, mesh->fan[i].from)) {
            join_edges(mesh, edge_name(previous->triangle, 1), edge_name(mesh->fan[i].triangle, 2));
        }
    }
    return true;
}

void karst_triangulation_release(karst_triangulation *mesh) {
    karst_release(mesh->host, mesh->triangles);
    karst_release(mesh->host, mesh->fan);
    karst_release(mesh->host, mesh->pending);
}
