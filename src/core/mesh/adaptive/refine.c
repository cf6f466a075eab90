// Greedy insertion, after Garland and Heckbert, "Fast Polygonal Approximation of Terrains and Height Fields" (1995).
#include "core/mesh/adaptive/triangulation.h"

#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/mesh/adaptive/deviation.h"

#include <string.h>

/** Triangles wait in lists by the size of their error, eight to a doubling, which is as good as sorting them. */
enum {
    RANK_DONE = -1,
    RANK_CHECK_EDGES = 0, /**< Its samples fit. Edges come last, as most triangles are replaced before then. */
    RANK_COUNT = 256,
    RANK_SHIFT = 20,
    NO_TRIANGLE = -1
};

typedef struct queue_entry {
    int32_t previous, next, rank;
    plot_point worst;
} queue_entry;

typedef struct refiner {
    karst_triangulation *mesh;
    karst_plot *plot;
    karst_worst_sample_fn *find_worst;
    queue_entry *entries; /**< One for each triangle. */
    size_t entry_capacity;
    int32_t entry_count;
    int32_t heads[RANK_COUNT];
    int32_t top_rank;
    int64_t effort_left;
} refiner;

static void dequeue(refiner *r, int32_t triangle) {
    queue_entry *entry = &r->entries[triangle];
    if (entry->rank == RANK_DONE) {
        return;
    }
    *(entry->previous == NO_TRIANGLE ? &r->heads[entry->rank] : &r->entries[entry->previous].next) = entry->next;
    if (entry->next != NO_TRIANGLE) {
        r->entries[entry->next].previous = entry->previous;
    }
    entry->rank = RANK_DONE;
}

static int32_t rank_of(float error, float tolerance) {
    int32_t error_bits;
    int32_t tolerance_bits;
    memcpy(&error_bits, &error, sizeof error);
    memcpy(&tolerance_bits, &tolerance, sizeof tolerance);
    return error > tolerance ? min_int(1 + ((error_bits - tolerance_bits) >> RANK_SHIFT), RANK_COUNT - 1)
                             : RANK_CHECK_EDGES;
}

static void enqueue(refiner *r, int32_t triangle) {
    const plot_point *corners = r->mesh->triangles[triangle].corners;
    if (plot_triangle_is_hole(r->plot, corners)) {
        return;
    }
    // The smallest triangles hold no sample but their corners.
    const bool empty = twice_area(corners[0], corners[1], corners[2]) == 1;
    const worst_sample worst = empty ? (worst_sample){0} : r->find_worst(r->plot, corners);
    const bool can_insert = plot_role(r->plot, worst.point) == SAMPLE_FREE;
    const int32_t rank = can_insert ? rank_of(worst.error, r->plot->tolerance) : RANK_CHECK_EDGES;
    r->effort_left -= worst.effort;
    r->entries[triangle] = (queue_entry){NO_TRIANGLE, r->heads[rank], rank, worst.point};
    if (r->heads[rank] != NO_TRIANGLE) {
        r->entries[r->heads[rank]].previous = triangle;
    }
    r->heads[rank] = triangle;
    r->top_rank = max_int(r->top_rank, rank);
}

static bool add_entries(refiner *r) {
    const size_t needed = (size_t)r->mesh->count;
    if (needed > r->entry_capacity &&
        !karst_reserve(r->plot->host, &r->entries, &r->entry_capacity, needed, sizeof *r->entries)) {
        return false;
    }
    while (r->entry_count < r->mesh->count) {
        r->entries[r->entry_count++].rank = RANK_DONE;
    }
    return true;
}

static bool add_vertex(refiner *r, plot_point point, int32_t near) {
    if (!karst_triangulation_insert(r->mesh, point, near) || !add_entries(r)) {
        return false;
    }
    r->plot->roles[plot_index(r->plot, point)] = SAMPLE_CHOSEN;
    for (int32_t i = 0; i < r->mesh->fan_count; i++) {
        dequeue(r, r->mesh->fan[i].triangle);
        enqueue(r, r->mesh->fan[i].triangle);
    }
    return true;
}

/** Coarse to fine, since points that come in order along a line each redo the work of the last. */
static bool insert_pinned(karst_triangulation *mesh, const karst_plot *plot) {
    int32_t near = 0;
    for (int32_t step = PLOT_MAX_CELLS / 2; step >= 1; step /= 2) {
        for (int32_t z = 0; z <= plot->depth; z++) {
            // A side's samples go by their place along it alone.
            const bool on_side = z == 0 || z == plot->depth;
            for (int32_t x = 0; x < plot->width + step && (on_side || z % step == 0); x += step) {
                const plot_point point = {(int16_t)min_int(x, plot->width), (int16_t)z};
                const int32_t place = (point.x == plot->width ? 0 : x) | (on_side ? 0 : z);
                if (plot_role(plot, point) != SAMPLE_PINNED || (place & step) == 0) {
                    continue;
                }
                if (!karst_triangulation_insert(mesh, point, near)) {
                    return false;
                }
                near = mesh->fan[0].triangle;
            }
        }
    }
    return true;
}

/**
 * Among equal spikes, the worst sample may only ever shave a sliver off a large triangle, which must then be read all
 * over again. Once that has cost too much, large triangles are halved instead.
 */
static plot_point choose_sample(const refiner *r, int32_t triangle) {
    plot_point chosen = r->entries[triangle].worst;
    const plot_point *corners = r->mesh->triangles[triangle].corners;
    int32_t longest = 16 * 16;
    for (int32_t i = 0; i < 3 && r->effort_left < 0; i++) {
        const plot_point from = corners[i];
        const plot_point to = corners[(i + 1) % 3];
        const plot_point middle = {(int16_t)((from.x + to.x) / 2), (int16_t)((from.z + to.z) / 2)};
        if (squared_distance(from, to) > longest && plot_role(r->plot, middle) == SAMPLE_FREE) {
            longest = squared_distance(from, to);
            chosen = middle;
        }
    }
    return chosen;
}

/**
 * An edge that strays with no free sample near it is the diagonal of a twisted bilinear cell: those next to a side are
 * safe by the choice of its vertices.
 */
static bool find_edge_split(const refiner *r, int32_t triangle, plot_point *sample) {
    for (int32_t corner = 0; corner < 3; corner++) {
        const int32_t edge = edge_name(triangle, corner);
        const int32_t twin = edge_twin(r->mesh, edge);
        if (twin == NO_EDGE || r->entries[edge_triangle(twin)].rank == RANK_DONE) {
            continue;
        }
        const plot_point from = edge_start(r->mesh, edge);
        const plot_point to = edge_start(r->mesh, twin);
        double where;
        if (karst_edge_exceeds_tolerance(r->plot, from, to, &where) &&
            karst_edge_nearest_free(r->plot, from, to, where, sample)) {
            return true;
        }
    }
    return false;
}

static bool work_through_queue(refiner *r) {
    while (r->top_rank >= 0) {
        const int32_t triangle = r->heads[r->top_rank];
        plot_point sample;
        if (triangle == NO_TRIANGLE) {
            r->top_rank--;
        } else if (r->top_rank > RANK_CHECK_EDGES) {
            if (!add_vertex(r, choose_sample(r, triangle), triangle)) {
                return false;
            }
        } else if (!find_edge_split(r, triangle, &sample)) {
            dequeue(r, triangle);
        } else if (!add_vertex(r, sample, triangle)) {
            return false;
        }
    }
    return true;
}

bool karst_refine(karst_triangulation *mesh, karst_plot *plot) {
    refiner r = {.mesh = mesh,
                 .plot = plot,
                 .find_worst = KARST_PICK_KERNEL(plot->host, karst_worst_sample),
                 .effort_left = 16 * (int64_t)plot->width * plot->depth};
    for (int32_t rank = 0; rank < RANK_COUNT; rank++) {
        r.heads[rank] = NO_TRIANGLE;
    }
    bool succeeded = insert_pinned(mesh, plot) && add_entries(&r);
    for (int32_t triangle = 0; succeeded && triangle < mesh->count; triangle++) {
        enqueue(&r, triangle);
    }
    succeeded = succeeded && work_through_queue(&r);
    karst_release(plot->host, r.entries);
    return succeeded;
}
