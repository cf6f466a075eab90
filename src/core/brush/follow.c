/** The heights that a path finds for itself: along the ground, and at its crossings. */
#include "core/base/host.h"
#include "core/brush/path.h"

static double ground_height(const karst_ground *ground, karst_vec2 point) {
    const karst_region grid = ground->samples.grid;
    const karst_vec2 indices = lattice_indices(&ground->samples, point);
    const double x = clamp_double(indices.x, 0, grid.width - 1);
    const double z = clamp_double(indices.z, 0, grid.depth - 1);
    const karst_region cell = {min_int((int32_t)x, grid.width - 2), min_int((int32_t)z, grid.depth - 2), 2, 2};
    float corners[4];
    ground->read(ground->user, cell, corners);
    return mix(mix(corners[0], corners[1], x - cell.x), mix(corners[2], corners[3], x - cell.x), z - cell.z);
}

/** The integral of height from the start to a distance, which may be up to a lap outside a closed path. */
static double area_up_to(const karst_path *path, const double *areas, double distance) {
    const double laps = distance < 0 ? -1 : distance > path_length(path) ? 1 : 0;
    const double within = distance - laps * path_length(path);
    int32_t low = 0;
    for (int32_t high = path->segment_count; high - low > 1;) {
        const int32_t middle = (low + high) / 2;
        *(path->nodes[middle].distance <= within ? &low : &high) = middle;
    }
    const karst_path_node *node = &path->nodes[low];
    const double along = within - node->distance;
    const double share = along / max_double(node[1].distance - node->distance, 1e-12);
    return laps * areas[path->segment_count] + areas[low] + along * mix(node->height, node[1].height, share / 2);
}

/** A running mean. Its window narrows towards open ends, so that they stay on the ground. */
static void smooth(karst_path *path, double window, double *areas, double *means) {
    karst_path_node *nodes = path->nodes;
    areas[0] = 0;
    for (int32_t i = 0; i < path->segment_count; i++) {
        areas[i + 1] =
            areas[i] + (nodes[i + 1].distance - nodes[i].distance) * (nodes[i].height + nodes[i + 1].height) / 2;
    }
    for (int32_t i = 0; i <= path->segment_count; i++) {
        const double here = nodes[i].distance;
        const double room = path->closed ? path_length(path) / 2 : min_double(here, path_length(path) - here);
        const double half = min_double(window / 2, room);
        means[i] = half < 1e-3
                       ? nodes[i].height
                       : (area_up_to(path, areas, here + half) - area_up_to(path, areas, here - half)) / (2 * half);
    }
    for (int32_t i = 0; i <= path->segment_count; i++) {
        nodes[i].height = means[i];
    }
}

/** The most that a segment stands above the ground, or 0, where it crosses the sample lines of one axis. */
static double deepest_fill(const karst_path_node *node, const karst_ground *ground, double from_line, double to_line,
                           int32_t line_count) {
    const int32_t first = (int32_t)clamp_double(floor(min_double(from_line, to_line)) + 1, 0, line_count);
    const int32_t end = (int32_t)clamp_double(ceil(max_double(from_line, to_line)), 0, line_count);
    double deepest = 0;
    for (int32_t line = first; line < end; line++) {
        const double share = (line - from_line) / (to_line - from_line);
        const karst_vec2 at = {mix(node->at.x, node[1].at.x, share), mix(node->at.z, node[1].at.z, share)};
        deepest = max_double(deepest, mix(node->height, node[1].height, share) - ground_height(ground, at));
    }
    return deepest;
}

/** Smoothing and long segments bridge hollows. The bed must pass under them, or a river would climb out of each. */
static void run_downhill(karst_path *path, const karst_ground *ground, double *fills) {
    karst_path_node *nodes = path->nodes;
    for (int32_t i = 0; i <= path->segment_count; i++) {
        nodes[i].height = min_double(nodes[i].height, ground_height(ground, nodes[i].at));
        nodes[i].height = min_double(nodes[i].height, nodes[max_int(i - 1, 0)].height);
    }
    for (int32_t i = 0; i < path->segment_count; i++) {
        const karst_vec2 from = lattice_indices(&ground->samples, nodes[i].at);
        const karst_vec2 to = lattice_indices(&ground->samples, nodes[i + 1].at);
        fills[i] = max_double(deepest_fill(&nodes[i], ground, from.x, to.x, ground->samples.grid.width),
                              deepest_fill(&nodes[i], ground, from.z, to.z, ground->samples.grid.depth));
    }
    double lowest = INFINITY;
    for (int32_t i = 0; i <= path->segment_count; i++) {
        const double fill = max_double(fills[max_int(i - 1, 0)], fills[min_int(i, path->segment_count - 1)]);
        lowest = min_double(lowest, nodes[i].height - fill);
        nodes[i].height = lowest;
    }
}

/** Lowers values by the least that brings their slope within a grade. */
static void cut_to_grade(const karst_path *path, double grade, double *values) {
    const karst_path_node *nodes = path->nodes;
    const int32_t last = path->segment_count;
    for (int lap = 0; lap <= path->closed; lap++) {
        for (int32_t i = 1; i <= last; i++) {
            values[i] = min_double(values[i], values[i - 1] + grade * (nodes[i].distance - nodes[i - 1].distance));
        }
        for (int32_t i = last - 1; i >= 0; i--) {
            values[i] = min_double(values[i], values[i + 1] + grade * (nodes[i + 1].distance - nodes[i].distance));
        }
        if (path->closed) {
            values[0] = values[last] = min_double(values[0], values[last]);
        }
    }
}

/** Half way between cutting alone and filling alone, which makes the deepest cut or fill as small as it can be. */
static void limit_grade(karst_path *path, const karst_brush_desc *desc, double *cut, double *negated_fill) {
    for (int32_t i = 0; i <= path->segment_count; i++) {
        cut[i] = path->nodes[i].height;
        negated_fill[i] = -cut[i];
    }
    cut_to_grade(path, desc->follow.max_grade, cut);
    cut_to_grade(path, desc->follow.max_grade, negated_fill);
    for (int32_t i = 0; i <= path->segment_count; i++) {
        // Water cannot run on a bank above the ground, so a river only cuts.
        path->nodes[i].height = desc->follow.downhill ? cut[i] : (cut[i] - negated_fill[i]) / 2;
    }
}

bool karst_path_follow_ground(karst_path *path, const karst_brush_desc *desc, const karst_ground *ground,
                              const karst_host *host) {
    const int32_t count = path->segment_count + 1;
    double *scratch = karst_allocate(host, 2 * (size_t)count, sizeof *scratch);
    if (!scratch) {
        return false;
    }
    karst_path_node *nodes = path->nodes;
    for (int32_t i = 0; i < count; i++) {
        nodes[i].height = ground_height(ground, nodes[i].at);
    }
    smooth(path, desc->follow.smoothing, scratch, scratch + count);
    if (desc->follow.downhill) {
        run_downhill(path, ground, scratch);
    }
    if (desc->follow.max_grade > 0) {
        limit_grade(path, desc, scratch, scratch + count);
        if (!desc->follow.downhill) {
            // Rounds the kinks where the limit takes over. A mean is never steeper than what it averages.
            smooth(path, desc->follow.smoothing, scratch, scratch + count);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        nodes[i].height += desc->follow.offset;
    }
    karst_release(host, scratch);
    return true;
}

/** Lowers both passes to their lowest node, and returns whether that changed any. */
static bool cut_crossing(const karst_crossing *crossing, double *values) {
    double lowest = INFINITY, highest = -INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = crossing->passes[pass].first; i <= crossing->passes[pass].last; i++) {
            lowest = min_double(lowest, values[i]);
            highest = max_double(highest, values[i]);
        }
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = crossing->passes[pass].first; i <= crossing->passes[pass].last; i++) {
            values[i] = lowest;
        }
    }
    return highest > lowest;
}

/** The ramp to one crossing may disturb another, so this repeats, as a search for shortest paths does. */
static void cut_to_crossings(const karst_path *path, const karst_crossing *crossings, int32_t count, double grade,
                             bool downhill, double *values) {
    bool changed = true;
    for (int32_t round = 0; changed && round <= count; round++) {
        changed = false;
        for (int32_t i = 0; i < count; i++) {
            changed |= cut_crossing(&crossings[i], values);
        }
        for (int32_t i = 1; downhill && i <= path->segment_count; i++) {
            values[i] = min_double(values[i], values[i - 1]);
        }
        cut_to_grade(path, grade, values);
    }
}

/** The grade of the ramps to a crossing, for both cutting and filling. It is never less than the path's own grade. */
static double ramp_grade(const karst_path *path, const karst_brush_desc *desc) {
    if (desc->follow.enabled && desc->follow.max_grade > 0) {
        return desc->follow.max_grade;
    }
    double grade = 0.4;
    for (const karst_path_node *node = path->nodes; node < path->nodes + path->segment_count; node++) {
        const double length = max_double(node[1].distance - node->distance, 1e-9);
        grade = max_double(grade, 1.5 * fabs(node[1].height - node->height) / length);
    }
    return grade;
}

bool karst_path_level_crossings(karst_path *path, const karst_brush_desc *desc, const karst_host *host) {
    karst_crossing crossings[PATH_MAX_CROSSINGS];
    const int32_t count = karst_path_find_crossings(path, crossings);
    if (count == 0) {
        return true;
    }
    double *cut = karst_allocate(host, 2 * ((size_t)path->segment_count + 1), sizeof *cut);
    if (!cut) {
        return false;
    }
    double *negated_fill = cut + path->segment_count + 1;
    for (int32_t i = 0; i <= path->segment_count; i++) {
        cut[i] = path->nodes[i].height;
        negated_fill[i] = -cut[i];
    }
    const bool downhill = desc->follow.enabled && desc->follow.downhill;
    const double grade = ramp_grade(path, desc);
    cut_to_crossings(path, crossings, count, grade, downhill, cut);
    cut_to_crossings(path, crossings, count, grade, false, negated_fill);
    for (int32_t i = 0; i <= path->segment_count; i++) {
        path->nodes[i].height = downhill ? cut[i] : (cut[i] - negated_fill[i]) / 2;
    }
    karst_release(host, cut);
    return true;
}

/* Finds where a path meets itself. */

/** Segments that meet at an angle of a smaller sine are no crossing: they run side by side, and levelling them would
 * flatten their whole length. */
#define LEAST_SINE 0.15
enum { MOST_COMPARISONS = 1 << 24 };

/** A segment, as a line. Those at open ends are extended, so that a path that ends on itself counts. */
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
