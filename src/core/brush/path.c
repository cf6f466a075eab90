/**
 * On the map a smooth path is a centripetal Catmull-Rom spline, which has no cusp or loop within a span (Yuksel,
 * Schaefer and Keyser, 2011). Height, width and banking are monotone cubics of the distance along it, so that they
 * never overshoot their points (Fritsch and Butland, 1984). A straight path is the same curve, with each span ignoring
 * its neighbours.
 */
#include "core/brush/path.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/vec3.h"

enum { FEWEST_SPAN_SEGMENTS = 8, MOST_SPAN_SEGMENTS = 1 << 15 };
enum { HEIGHT, HALF_WIDTH, CROSSFALL, PROPERTY_COUNT };
#define SAME_PLACE 1e-6

/** A point of the path, and the span from it to the next. */
typedef struct knot {
    karst_vec2 at;
    double properties[PROPERTY_COUNT];
    int32_t first_node, segment_count;
    double length;
} knot;

typedef struct curve {
    knot *knots;
    int32_t count, span_count;
    bool closed, straight;
} curve;

/** NULL past the ends of an open curve. */
static const knot *knot_at(const curve *line, int32_t index) {
    if (line->closed) {
        return &line->knots[(index + line->count) % line->count];
    }
    return index >= 0 && index < line->count ? &line->knots[index] : NULL;
}

/** The knot beyond one end of a span, which bends the span. NULL when there is none, or the path is straight. */
static const knot *bending_knot(const curve *line, int32_t index) {
    return line->straight ? NULL : knot_at(line, index);
}

static knot knot_of(const karst_brush_desc *desc, const karst_path_point *point) {
    const double half_width = point->width > 0 ? point->width / 2 : desc->half_size.z + desc->inner_radius;
    return (knot){.at = {point->position.x + desc->position.x, point->position.z + desc->position.z},
                  .properties = {[HEIGHT] = point->position.y + desc->position.y,
                                 [HALF_WIDTH] = half_width,
                                 [CROSSFALL] = karst_sin_degrees(point->bank) / karst_cos_degrees(point->bank)}};
}

/** Of points that repeat, the first counts. When all do, the curve is one span of no length. */
static void gather_knots(curve *line, const karst_brush_desc *desc) {
    knot *knots = line->knots;
    for (uint32_t i = 0; i < desc->point_count; i++) {
        knots[line->count] = knot_of(desc, &desc->points[i]);
        line->count += i == 0 || vec2_distance(knots[line->count - 1].at, knots[line->count].at) > SAME_PLACE;
    }
    while (desc->closed && line->count > 1 && vec2_distance(knots[line->count - 1].at, knots[0].at) <= SAME_PLACE) {
        line->count--;
    }
    if (line->count == 1) {
        knots[line->count++] = knots[0];
    }
    line->closed = desc->closed && line->count > 2;
    line->span_count = line->count - !line->closed;
}

/** Returns the number of segments in all. A wide brush needs fewer, and each of them costs more. */
static int64_t divide_spans(curve *line, const karst_brush_desc *desc, double spacing) {
    int64_t total = 0;
    for (int32_t i = 0; i < line->span_count; i++) {
        knot *from = &line->knots[i];
        const knot *to = knot_at(line, i + 1);
        const double reach = min_double(from->properties[HALF_WIDTH], to->properties[HALF_WIDTH]) + desc->outer_radius;
        const double chord = vec2_distance(from->at, to->at);
        const double wanted = ceil(chord / max_double(spacing, reach / 8));
        const bool is_plain = line->count == 2 && (!desc->follow.enabled || chord == 0);
        from->segment_count = is_plain ? 1 : (int32_t)clamp_double(wanted, FEWEST_SPAN_SEGMENTS, MOST_SPAN_SEGMENTS);
        from->first_node = (int32_t)(total < PATH_MAX_NODES ? total : 0);
        total += from->segment_count;
    }
    return total;
}

/** The Bezier control point beside `at`, on the span to `toward`. `behind` is the knot on its other side, or NULL. */
static karst_vec2 control_point(const knot *behind, karst_vec2 at, karst_vec2 toward) {
    karst_vec2 tangent = {toward.x - at.x, toward.z - at.z};
    if (behind) {
        const double before = sqrt(vec2_distance(behind->at, at));
        const double after = sqrt(vec2_distance(at, toward));
        const double stretch = after / before;
        tangent.x = mix(tangent.x, (at.x - behind->at.x) * stretch, after / (before + after));
        tangent.z = mix(tangent.z, (at.z - behind->at.z) * stretch, after / (before + after));
    }
    return (karst_vec2){at.x + tangent.x / 3, at.z + tangent.z / 3};
}

static double bezier(double a, double b, double c, double d, double t) {
    const double middle = mix(b, c, t);
    return mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t);
}

static void place_span(curve *line, int32_t span, karst_path_node *all_nodes) {
    knot *from = &line->knots[span];
    const knot *to = knot_at(line, span + 1);
    const karst_vec2 out = control_point(bending_knot(line, span - 1), from->at, to->at);
    const karst_vec2 in = control_point(bending_knot(line, span + 2), to->at, from->at);
    karst_path_node *nodes = all_nodes + from->first_node;
    nodes[0].at = from->at;
    for (int32_t i = 1; i <= from->segment_count; i++) {
        const double t = (double)i / from->segment_count;
        nodes[i].at =
            (karst_vec2){bezier(from->at.x, out.x, in.x, to->at.x, t), bezier(from->at.z, out.z, in.z, to->at.z, t)};
        nodes[i].distance = nodes[i - 1].distance + vec2_distance(nodes[i - 1].at, nodes[i].at);
    }
    from->length = max_double(nodes[from->segment_count].distance - nodes[0].distance, SAME_PLACE);
}

static double rate_between(const knot *from, const knot *to, int property) {
    return (to->properties[property] - from->properties[property]) / from->length;
}

/** How fast a property changes at `here`, for each metre along. One of its neighbours may be NULL. */
static double rate_at(const knot *previous, const knot *here, const knot *next, int property) {
    if (!previous || !next) {
        return previous ? rate_between(previous, here, property) : rate_between(here, next, property);
    }
    const double before = rate_between(previous, here, property);
    const double after = rate_between(here, next, property);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static void interpolate_span(const curve *line, int32_t span, karst_path_node *all_nodes) {
    const knot *from = &line->knots[span];
    const knot *to = knot_at(line, span + 1);
    const knot *before = bending_knot(line, span - 1), *after = bending_knot(line, span + 2);
    double out[PROPERTY_COUNT];
    double in[PROPERTY_COUNT];
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        out[property] = from->properties[property] + rate_at(before, from, to, property) * from->length / 3;
        in[property] = to->properties[property] - rate_at(from, to, after, property) * from->length / 3;
    }
    karst_path_node *nodes = all_nodes + from->first_node;
    for (int32_t i = 0; i <= from->segment_count; i++) {
        const double t = (nodes[i].distance - nodes[0].distance) / from->length;
        double values[PROPERTY_COUNT];
        for (int property = 0; property < PROPERTY_COUNT; property++) {
            values[property] =
                bezier(from->properties[property], out[property], in[property], to->properties[property], t);
        }
        nodes[i].height = values[HEIGHT];
        nodes[i].half_width = values[HALF_WIDTH];
        nodes[i].crossfall = values[CROSSFALL];
    }
}

static karst_status trace(karst_path *path, curve *line, const karst_brush_desc *desc, double spacing,
                          const karst_host *host, karst_error *error) {
    gather_knots(line, desc);
    const int64_t segment_count = divide_spans(line, desc, spacing);
    if (segment_count >= PATH_MAX_NODES) {
        const karst_status status =
            KARST_FAIL_LIMIT(error, "the path needs %lld segments, past the limit of %d; split it in several",
                             (long long)segment_count, PATH_MAX_NODES - 1);
        karst_error_set_pointer(error, "/path");
        return status;
    }
    path->segment_count = (int32_t)segment_count;
    path->closed = line->closed;
    path->nodes = karst_allocate_zeroed(host, (size_t)segment_count + 1, sizeof *path->nodes);
    path->runs = karst_allocate(host, (size_t)path_run_count(path), sizeof *path->runs);
    if (!path->nodes || !path->runs) {
        return KARST_FAIL_MEMORY(error);
    }
    for (int32_t span = 0; span < line->span_count; span++) {
        place_span(line, span, path->nodes);
    }
    for (int32_t span = 0; span < line->span_count; span++) {
        interpolate_span(line, span, path->nodes);
    }
    for (int32_t i = 0; i < path->segment_count; i++) {
        const karst_area area = segment_area(&path->nodes[i], desc->outer_radius);
        path->widest = max_double(path->widest, max_double(path->nodes[i].half_width, path->nodes[i + 1].half_width));
        path->runs[i / PATH_RUN] = i % PATH_RUN == 0 ? area : area_union(path->runs[i / PATH_RUN], area);
    }
    return KARST_OK;
}

karst_status karst_path_trace(karst_path *path, const karst_brush_desc *desc, double spacing, const karst_host *host,
                              karst_error *error) {
    *path = (karst_path){0};
    curve line = {.knots = karst_allocate(host, desc->point_count, sizeof(knot)),
                  .straight = desc->curve == KARST_CURVE_STRAIGHT};
    const karst_status status = line.knots ? trace(path, &line, desc, spacing, host, error) : KARST_FAIL_MEMORY(error);
    karst_release(host, line.knots);
    return status;
}

void karst_path_release(karst_path *path, const karst_host *host) {
    karst_release(host, path->nodes);
    karst_release(host, path->runs);
}
