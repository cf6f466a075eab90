// Greedy insertion never goes back on a choice. Here each vertex is folded into a neighbour, if the ground allows it.
#include "core/base/maths.h"
#include "core/mesh/adaptive/deviation.h"
#include "core/mesh/adaptive/triangulation.h"

enum {
    MAX_NEIGHBOURS = 10,
    MAX_ASPECT = 12 /**< A new triangle's longest edge over its height. Slivers shade badly and trip physics. */
};

/** A vertex and its neighbours, counter-clockwise. The lists go round twice, so that a fan can start anywhere. */
typedef struct star {
    plot_point centre;
    int32_t count;
    int32_t spokes[2 * MAX_NEIGHBOURS]; /**< The edges from the centre to them. */
    plot_point neighbours[2 * MAX_NEIGHBOURS];
} star;

static bool gather_star(const karst_triangulation *mesh, int32_t first, star *s) {
    s->centre = edge_start(mesh, first);
    s->count = 0;
    int32_t spoke = first;
    do {
        if (s->count == MAX_NEIGHBOURS) {
            return false;
        }
        s->spokes[s->count] = spoke;
        s->neighbours[s->count++] = edge_start(mesh, next_edge(spoke));
        spoke = edge_twin(mesh, previous_edge(spoke));
    } while (spoke != first);
    for (int32_t i = 0; i < s->count; i++) {
        s->spokes[s->count + i] = s->spokes[i];
        s->neighbours[s->count + i] = s->neighbours[i];
    }
    return true;
}

static bool is_well_shaped(plot_point a, plot_point b, plot_point c) {
    const int32_t longest = max_int(squared_distance(a, b), max_int(squared_distance(b, c), squared_distance(c, a)));
    return twice_area(a, b, c) * MAX_ASPECT >= longest;
}

/** Whether the triangle, if it covers the point, is too far from the ground there. */
static bool misses_point(const karst_plot *plot, plot_point a, plot_point b, plot_point c, plot_point point) {
    const int32_t shares[3] = {twice_area(b, c, point), twice_area(c, a, point), twice_area(a, b, point)};
    if ((shares[0] | shares[1] | shares[2]) < 0) {
        return false;
    }
    const double ground = plot_height(plot, point);
    const double scaled_error = shares[0] * (plot_height(plot, a) - ground) +
                                shares[1] * (plot_height(plot, b) - ground) +
                                shares[2] * (plot_height(plot, c) - ground);
    return fabs(scaled_error) > (double)plot->tolerance * (shares[0] + shares[1] + shares[2]);
}

/** Whether a fan from `ring[0]` can replace the star. The cheap tests come first, and turn most down. */
static bool fan_fits(const karst_plot *plot, karst_worst_sample_fn *find_worst, const star *s, const plot_point *ring) {
    for (int32_t i = 1; i + 1 < s->count; i++) {
        if (misses_point(plot, ring[0], ring[i], ring[i + 1], s->centre) ||
            !is_well_shaped(ring[0], ring[i], ring[i + 1])) {
            return false;
        }
    }
    for (int32_t i = 1; i + 1 < s->count; i++) {
        if (find_worst(plot, (plot_point[3]){ring[0], ring[i], ring[i + 1]}).error > plot->tolerance) {
            return false;
        }
    }
    for (int32_t i = 2; i + 1 < s->count; i++) {
        double where;
        if (karst_edge_exceeds_tolerance(plot, ring[0], ring[i], &where)) {
            return false;
        }
    }
    return true;
}

/** Removes the triangle of an edge that has shrunk to nothing. */
static void close_up(karst_triangulation *mesh, int32_t edge) {
    join_edges(mesh, edge_twin(mesh, next_edge(edge)), edge_twin(mesh, previous_edge(edge)));
    mesh->triangles[edge_triangle(edge)] = (plot_triangle){0};
}

static void fold(karst_triangulation *mesh, const star *s, int32_t into) {
    const int32_t *spokes = s->spokes + into;
    for (int32_t i = 1; i + 1 < s->count; i++) {
        mesh->triangles[edge_triangle(spokes[i])].corners[spokes[i] & 3] = s->neighbours[into];
    }
    close_up(mesh, spokes[0]);
    close_up(mesh, previous_edge(spokes[s->count - 1]));
}

/** Such a cell must stay two triangles, to be split later. */
static bool touches_twisted_cell(const karst_plot *plot, plot_point point) {
    for (int32_t i = 0; plot->bilinear && i < 4; i++) {
        const float *south = plot->heights + plot_index(plot, point) - i / 2 * plot->stride - i % 2;
        const float *north = south + plot->stride;
        if (fabs((double)south[0] - south[1] - north[0] + north[1]) / 4 > plot->tolerance) {
            return true;
        }
    }
    return false;
}

void karst_thin(karst_triangulation *mesh, karst_plot *plot) {
    karst_worst_sample_fn *find_worst = KARST_PICK_KERNEL(plot->host, karst_worst_sample);
    for (int32_t triangle = 0; triangle < mesh->count; triangle++) {
        for (int32_t corner = 0; corner < 3; corner++) {
            // A removed triangle's corners are (0, 0), which is pinned.
            uint8_t *role = &plot->roles[plot_index(plot, mesh->triangles[triangle].corners[corner])];
            star s;
            if (*role != SAMPLE_CHOSEN || touches_twisted_cell(plot, mesh->triangles[triangle].corners[corner])) {
                continue;
            }
            *role = SAMPLE_NEEDED;
            const int32_t choices = gather_star(mesh, edge_name(triangle, corner), &s) ? s.count : 0;
            for (int32_t into = 0; into < choices && *role == SAMPLE_NEEDED; into++) {
                if (fan_fits(plot, find_worst, &s, s.neighbours + into)) {
                    fold(mesh, &s, into);
                    *role = SAMPLE_FREE;
                }
            }
        }
    }
}
