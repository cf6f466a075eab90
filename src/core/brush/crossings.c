/** Finds where a path meets itself. */
#include "core/brush/path.h"

/** Stretches that meet at a smaller sine run along each other, and tying them would level their whole length. */
#define LEAST_SINE 0.15
enum { MOST_COMPARISONS = 1 << 24 };

/** A segment, as a line. Those at open ends reach on, so that a path that ends on itself counts. */
typedef struct stretch {
    const karst_path_node *node;
    karst_vec2 direction;
    double from, to, half_width;
} stretch;

static stretch stretch_at(const karst_path *path, int32_t index) {
    const karst_path_node *node = &path->nodes[index];
    const double length = max_double(node[1].distance - node->distance, 1e-12);
    const double half_width = max_double(node->half_width, node[1].half_width);
    const double slack = 1e-6, beyond = path->closed ? slack : half_width + slack;
    return (stretch){.node = node,
                     .direction = {(node[1].at.x - node->at.x) / length, (node[1].at.z - node->at.z) / length},
                     .from = index == 0 ? -beyond : -slack,
                     .to = length + (index + 1 == path->segment_count ? beyond : slack),
                     .half_width = half_width};
}

static double cross(karst_vec2 a, karst_vec2 b) {
    return a.x * b.z - a.z * b.x;
}

/** The nodes of every segment within `reach` of a distance along the path. */
static karst_node_span span_around(const karst_path *path, int32_t segment, double distance, double reach) {
    karst_node_span span = {segment, segment + 1};
    while (span.first > 0 && path->nodes[span.first].distance > distance - reach) {
        span.first--;
    }
    while (span.last < path->segment_count && path->nodes[span.last].distance < distance + reach) {
        span.last++;
    }
    return span;
}

static bool find_crossing(const karst_path *path, int32_t earlier, int32_t later, karst_crossing *crossing) {
    const stretch a = stretch_at(path, earlier), b = stretch_at(path, later);
    const double sine = cross(a.direction, b.direction);
    if (fabs(sine) < LEAST_SINE) {
        return false;
    }
    const karst_vec2 offset = {b.node->at.x - a.node->at.x, b.node->at.z - a.node->at.z};
    const double along_a = cross(offset, b.direction) / sine, along_b = cross(offset, a.direction) / sine;
    if (along_a < a.from || along_a > a.to || along_b < b.from || along_b > b.to) {
        return false;
    }
    // The two overlap in a parallelogram.
    const double cosine = fabs(a.direction.x * b.direction.x + a.direction.z * b.direction.z);
    const double reach_a = (b.half_width + a.half_width * cosine) / fabs(sine);
    const double reach_b = (a.half_width + b.half_width * cosine) / fabs(sine);
    *crossing = (karst_crossing){{span_around(path, earlier, a.node->distance + along_a, reach_a),
                                  span_around(path, later, b.node->distance + along_b, reach_b)}};
    const bool is_seam =
        path->closed && crossing->passes[0].first == 0 && crossing->passes[1].last == path->segment_count;
    return crossing->passes[0].last < crossing->passes[1].first && !is_seam;
}

static int32_t cross_runs(const karst_path *path, int32_t one, int32_t other, karst_crossing *crossings,
                          int32_t count) {
    const int32_t end = min_int((other + 1) * PATH_RUN, path->segment_count);
    for (int32_t i = one * PATH_RUN; i < (one + 1) * PATH_RUN; i++) {
        for (int32_t j = max_int(other * PATH_RUN, i + 2); j < end && count < PATH_MAX_CROSSINGS; j++) {
            count += find_crossing(path, i, j, &crossings[count]);
        }
    }
    return count;
}

int32_t karst_path_find_crossings(const karst_path *path, karst_crossing crossings[PATH_MAX_CROSSINGS]) {
    int32_t count = 0;
    int32_t comparisons = 0;
    for (int32_t later = 0; later < path_run_count(path); later++) {
        for (int32_t earlier = 0; earlier <= later && comparisons < MOST_COMPARISONS; earlier++) {
            const bool meet = areas_meet(path->runs[earlier], path->runs[later]);
            count = meet ? cross_runs(path, earlier, later, crossings, count) : count;
            comparisons += meet ? PATH_RUN * PATH_RUN : 1;
        }
    }
    return count;
}
