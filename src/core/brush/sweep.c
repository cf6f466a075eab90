/**
 * Sweeps a brush along its path.
 *
 * On the path itself the nearest segment gives the height. Beside it, that would leave a cliff half way between the
 * legs of a hairpin, so there every segment in reach has a say, by Franke and Little's inverse-distance weights.
 * A sharp corner would leave such a step on the path too, so a straight path blends the segments that cover a point.
 */
#include "core/brush/shape.h"

typedef struct segment {
    const karst_path_node *from, *to;
    karst_vec2 direction;
    double length, per_metre;
    double behind, ahead; /**< Metres from `from` to the ends of the path. */
    double inner_radius, outer_radius;
    bool has_corners;
} segment;

static segment segment_at(const karst_shape *shape, int32_t index) {
    const karst_path_node *from = &shape->path.nodes[index];
    const karst_path_node *to = from + 1;
    const double length = max_double(to->distance - from->distance, 1e-12);
    const bool is_point = length < 1e-9;
    const bool closed = shape->path.closed;
    return (segment){
        .from = from,
        .to = to,
        .direction = {is_point ? 1 : (to->at.x - from->at.x) / length, is_point ? 0 : (to->at.z - from->at.z) / length},
        .length = length,
        .per_metre = is_point ? 0 : 1 / length,
        .behind = closed ? INFINITY : from->distance,
        .ahead = closed ? INFINITY : path_length(&shape->path) - from->distance,
        .inner_radius = shape->desc->inner_radius,
        .outer_radius = shape->desc->outer_radius,
        .has_corners = shape->desc->curve == KARST_CURVE_STRAIGHT};
}

/** The root of a segment's weight at a point. A segment that covers the point outweighs all that do not. */
static inline double closeness_of(const segment *piece, double outside, double half_width) {
    if (piece->has_corners && outside <= 0) {
        return 1e12 * max_double(-outside, 1e-6) / max_double(half_width + outside, 1e-9);
    }
    return (piece->outer_radius - outside) / max_double(outside, 1e-9);
}

static inline void offer(const segment *piece, karst_vec2 point, karst_reading *reading) {
    const double x = point.x - piece->from->at.x;
    const double z = point.z - piece->from->at.z;
    const double along = x * piece->direction.x + z * piece->direction.z;
    const double right = x * piece->direction.z - z * piece->direction.x;
    const double within = clamp_double(along, 0, piece->length);
    const double share = within * piece->per_metre;
    const double half_width = mix(piece->from->half_width, piece->to->half_width, share);
    const double outside = sqrt((along - within) * (along - within) + right * right) - half_width;
    if (outside > piece->outer_radius) {
        return;
    }
    // The ends of an open path are square, and rounded by the inner radius.
    const double overshoot = max_double(-piece->behind - along, along - piece->ahead);
    const double rounding = min_double(piece->inner_radius, half_width);
    const double edge =
        overshoot < -half_width
            ? outside
            : max_double(outside, box_distance(overshoot, fabs(right) - half_width + rounding) - rounding);
    reading->edge = min_double(reading->edge, edge);

    // The grade goes on past the segment, so that all segments of an even ramp agree.
    const double height = mix(piece->from->height, piece->to->height,
                              clamp_double(along, -piece->behind, piece->ahead) * piece->per_metre) -
                          right * mix(piece->from->crossfall, piece->to->crossfall, share);
    if (outside < reading->nearest) {
        reading->nearest = outside;
        reading->height = height;
    }
    const double closeness = closeness_of(piece, outside, half_width);
    const double weight = piece->length * closeness * closeness;
    reading->blend_sum += weight * height;
    reading->blend_total += weight;
}

static void sweep_run(const karst_shape *shape, int32_t run, const karst_lattice *lattice, karst_region region,
                      karst_reading *readings) {
    for (int32_t i = run * PATH_RUN; i < min_int((run + 1) * PATH_RUN, shape->path.segment_count); i++) {
        const karst_area area = segment_area(&shape->path.nodes[i], shape->desc->outer_radius);
        const karst_region part = region_intersect(region, lattice_within(lattice, area));
        const segment piece = segment_at(shape, i);
        for (int32_t z = part.z; z < part.z + part.depth; z++) {
            karst_reading *reading = &readings[region_index(region, part.x, z)];
            for (int32_t x = part.x; x < part.x + part.width; x++) {
                offer(&piece, lattice_point(lattice, x, z), reading++);
            }
        }
    }
}

bool karst_shape_sweep(const karst_shape *shape, const karst_lattice *lattice, karst_region region,
                       karst_reading *readings) {
    const karst_vec2 low = lattice_point(lattice, region.x - 1, region.z - 1);
    const karst_vec2 high = lattice_point(lattice, region.x + region.width, region.z + region.depth);
    bool reached = false;
    for (int32_t run = 0; run < path_run_count(&shape->path); run++) {
        if (areas_meet(shape->path.runs[run], (karst_area){low.x, low.z, high.x, high.z})) {
            for (size_t i = 0; !reached && i < region_area(region); i++) {
                readings[i] = (karst_reading){.edge = INFINITY, .nearest = INFINITY};
            }
            reached = true;
            sweep_run(shape, run, lattice, region, readings);
        }
    }
    const bool has_corners = shape->desc->curve == KARST_CURVE_STRAIGHT;
    for (size_t i = 0; reached && i < region_area(region); i++) {
        if ((has_corners || readings[i].nearest > 0) && readings[i].blend_total > 0) {
            readings[i].height = readings[i].blend_sum / readings[i].blend_total;
        }
    }
    return reached;
}
