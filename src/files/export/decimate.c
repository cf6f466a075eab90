#include "files/export/water.h"

#include "core/base/digest.h"
#include "core/base/host.h"
#include "core/base/maths.h"

#define NONE UINT32_MAX

/** A vertex with more triangles than this stays, which bounds the work for each. */
enum { LARGEST_FAN = 16 };

typedef struct vertex_state {
    uint32_t first_corner; /**< The head of the list of triangle corners that use the vertex. */
    uint32_t last_pass;    /**< The last pass that changed its triangles, and so made that list out of date. */
    float error;           /**< Metres by which the surface around it has moved, at most. */
} vertex_state;

typedef struct decimator {
    const karst_water_vertex *vertices;
    uint32_t *indices;
    vertex_state *states;
    uint32_t *next_corners;
    float max_error;
} decimator;

/** The vertex that comes one or two after a corner, in its triangle. */
static uint32_t after(const decimator *work, uint32_t corner, uint32_t steps) {
    return work->indices[corner - corner % 3 + (corner + steps) % 3];
}

/** Twice the area on the map, with a sign. */
static double area_of(const float *a, const float *b, const float *c) {
    return ((double)b[0] - a[0]) * ((double)c[2] - a[2]) - ((double)b[2] - a[2]) * ((double)c[0] - a[0]);
}

/** How far from a vertex the surface passes once it has moved to a neighbour; INFINITY if that folds a triangle. */
static double collapse_error(const decimator *work, uint32_t vertex, uint32_t target) {
    const float *own = work->vertices[vertex].position, *apex = work->vertices[target].position;
    double error = INFINITY;
    for (uint32_t corner = work->states[vertex].first_corner; corner != NONE; corner = work->next_corners[corner]) {
        const float *b = work->vertices[after(work, corner, 1)].position;
        const float *c = work->vertices[after(work, corner, 2)].position;
        const double area = area_of(apex, b, c), before = area_of(own, b, c);
        if (b == apex || c == apex) {
            continue;
        }
        if (!(area / before > 0.01)) {
            return INFINITY;
        }
        const double share_b = area_of(apex, own, c) / area, share_c = area_of(apex, b, own) / area;
        if (min_double(share_b, share_c) > -1e-4) {
            error = fabs(apex[1] + share_b * (b[1] - apex[1]) + share_c * (c[1] - apex[1]) - own[1]);
        }
    }
    return error;
}

/** Whether its triangles close around it, and are few. */
static bool is_inner(const decimator *work, uint32_t vertex) {
    uint64_t balance = 0;
    int count = 0;
    for (uint32_t corner = work->states[vertex].first_corner; corner != NONE; corner = work->next_corners[corner]) {
        balance += karst_hash_finish(after(work, corner, 1)) - karst_hash_finish(after(work, corner, 2));
        count++;
    }
    return balance == 0 && count > 0 && count <= LARGEST_FAN;
}

static void try_collapse(const decimator *work, uint32_t vertex, uint32_t pass) {
    const vertex_state own = work->states[vertex];
    double least = work->max_error - own.error;
    uint32_t best = NONE;
    for (uint32_t corner = own.first_corner; corner != NONE && least > 0; corner = work->next_corners[corner]) {
        const double error = collapse_error(work, vertex, after(work, corner, 1));
        best = error < least ? after(work, corner, 1) : best;
        least = min_double(least, error);
    }
    for (uint32_t corner = own.first_corner; best != NONE && corner != NONE; corner = work->next_corners[corner]) {
        vertex_state *neighbour = &work->states[after(work, corner, 1)];
        neighbour->last_pass = pass;
        neighbour->error = max_float(neighbour->error, own.error + (float)least);
        work->indices[corner] = best;
    }
}

/** Drops the triangles that have collapsed, and lists each vertex's corners. Returns how many triangles are left. */
static uint32_t list_corners(const decimator *work, uint32_t vertex_count, uint32_t triangle_count) {
    for (uint32_t i = 0; i < vertex_count; i++) {
        work->states[i].first_corner = NONE;
    }
    uint32_t kept = 0;
    for (const uint32_t *from = work->indices; from < work->indices + 3 * (size_t)triangle_count; from += 3) {
        const bool has_area = from[0] != from[1] && from[1] != from[2] && from[2] != from[0];
        for (int i = 0; has_area && i < 3; i++, kept++) {
            vertex_state *state = &work->states[work->indices[kept] = from[i]];
            work->next_corners[kept] = state->first_corner;
            state->first_corner = kept;
        }
    }
    return kept / 3;
}

bool karst_decimate_water(const karst_water_mesh *mesh, float max_error, const karst_host *host, uint32_t *indices,
                          uint32_t *count) {
    const decimator work = {mesh->vertices, indices,
                            karst_allocate_zeroed(host, mesh->vertex_count, sizeof(vertex_state)),
                            karst_allocate(host, *count, sizeof(uint32_t[3])), max_error};
    const bool has_memory = work.states && work.next_corners;
    *count = has_memory ? list_corners(&work, mesh->vertex_count, *count) : *count;
    // It stops once a pass gains less than a hundredth.
    for (uint32_t pass = 1, before = NONE; has_memory && *count + *count / 100 < before; pass++) {
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            if (work.states[i].last_pass != pass && is_inner(&work, i)) {
                try_collapse(&work, i, pass);
            }
        }
        before = *count;
        *count = list_corners(&work, mesh->vertex_count, before);
    }
    karst_release(host, work.states);
    karst_release(host, work.next_corners);
    return has_memory;
}
