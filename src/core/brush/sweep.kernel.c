/**
 * Sweeps a brush along its path.
 *
 * On the path itself the nearest segment gives the height. Beside it, that would leave a cliff half way between the
 * legs of a hairpin, so there the heights of all segments in reach are blended, by Franke and Little's inverse-distance
 * weights. A sharp corner would leave such a step on the path too, so a straight path blends the segments that cover a
 * point.
 */
#include "core/brush/sweep.h"

/** Columns are taken in whole groups of LANES, so that no loop has a scalar tail. */
enum { SIDE = 32, STRIP_DEPTH = 16, LANES = 4 };

/** Metres to a column that only fills up a group. No segment reaches it, and nothing overflows. */
#define FAR_AWAY 1e30

typedef struct segment {
    karst_path_node from, to;
    karst_vec2 direction;
    double length, per_metre;
    double behind, ahead; /**< Metres from `from` to the ends of the path. */
    double inner_radius, outer_radius;
    double widest; /**< No half width along it is more, even after rounding. */
} segment;

/** What the segments so far have made of one row of points. */
typedef struct sweep_row {
    double edge[SIDE];
    double nearest[SIDE], height[SIDE]; /**< Of the nearest segment. */
    double blend_sum[SIDE], blend_total[SIDE];
} sweep_row;

/** Some rows of a request, which are few enough to stay in the nearest cache. */
typedef struct row_strip {
    const karst_sweep_request *request;
    karst_region region;
    bool is_reached; /**< `rows` holds nothing until then. */
    double x[SIDE], z[STRIP_DEPTH];
    sweep_row rows[STRIP_DEPTH];
} row_strip;

/** Points in a segment's own frame: metres along it, and to its right. Each is a column's term plus a row's. */
typedef struct column_terms {
    int32_t first, end; /**< Multiples of LANES. */
    double along[SIDE], right[SIDE];
} column_terms;

typedef struct row_terms {
    double along, right;
} row_terms;

static segment segment_at(const karst_sweep_request *request, int32_t index) {
    const karst_path *path = request->path;
    const karst_path_node from = path->nodes[index];
    const karst_path_node to = path->nodes[index + 1];
    const double length = max_double(to.distance - from.distance, 1e-12);
    const bool is_point = length < 1e-9;
    return (segment){
        .from = from,
        .to = to,
        .direction = {is_point ? 1 : (to.at.x - from.at.x) / length, is_point ? 0 : (to.at.z - from.at.z) / length},
        .length = length,
        .per_metre = is_point ? 0 : 1 / length,
        .behind = path->closed ? INFINITY : from.distance,
        .ahead = path->closed ? INFINITY : path_length(path) - from.distance,
        .inner_radius = request->desc->inner_radius,
        .outer_radius = request->desc->outer_radius,
        .widest = max_double(from.half_width, to.half_width) * (1 + 1e-9)};
}

/** The root of a segment's weight at a point. A segment that covers the point outweighs all that do not. */
KARST_ALWAYS_INLINE double closeness_of(const segment *piece, double outside, double half_width, bool has_corners) {
    const bool covers = has_corners && outside <= 0;
    const double inside = covers ? 1e12 * max_double(-outside, 1e-6) : max_double(piece->outer_radius - outside, 0);
    return inside / max_double(covers ? half_width + outside : outside, 1e-9);
}

/** The flags are constants wherever this is inlined, so that each use is a loop with no branch. */
KARST_ALWAYS_INLINE void accumulate_segment(const segment *restrict piece, const column_terms *restrict columns,
                                            row_terms at, bool near_an_end, bool wants_heights, bool has_corners,
                                            sweep_row *restrict row) {
    for (int32_t i = columns->first; i < columns->end; i++) {
        const double along = columns->along[i] + at.along;
        const double right = columns->right[i] - at.right;
        const double within = clamp_double(along, 0, piece->length);
        const double share = within * piece->per_metre;
        const double half_width = mix(piece->from.half_width, piece->to.half_width, share);
        const double outside = sqrt((along - within) * (along - within) + right * right) - half_width;
        const double reached = outside > piece->outer_radius ? INFINITY : outside;
        double edge = reached;
        if (near_an_end) {
            // The ends of an open path are square, and rounded by the inner radius.
            const double overshoot = max_double(-piece->behind - along, along - piece->ahead);
            const double rounding = min_double(piece->inner_radius, half_width);
            const double capped = box_distance(overshoot, fabs(right) - half_width + rounding) - rounding;
            edge = overshoot < -half_width ? reached : max_double(reached, capped);
        }
        row->edge[i] = min_double(row->edge[i], edge);
        if (wants_heights) {
            // The grade goes on past the segment, so that all segments of an even ramp agree.
            const double graded = near_an_end ? clamp_double(along, -piece->behind, piece->ahead) : along;
            const double height = mix(piece->from.height, piece->to.height, graded * piece->per_metre) -
                                  right * mix(piece->from.crossfall, piece->to.crossfall, share);
            const double nearest = row->nearest[i];
            const double nearest_height = row->height[i];
            row->height[i] = reached < nearest ? height : nearest_height;
            row->nearest[i] = min_double(reached, nearest);
            const double closeness = closeness_of(piece, outside, half_width, has_corners);
            const double weight = piece->length * closeness * closeness;
            row->blend_sum[i] += weight * height;
            row->blend_total[i] += weight;
        }
    }
}

/** Metres from 0 to the span between two numbers. */
static double gap_to(double a, double b) {
    return max_double(max_double(min_double(a, b), -max_double(a, b)), 0);
}

/** Whether no point of a row is within reach. `west` and `east` are its end columns, which bound every term. */
static bool is_out_of_reach(const segment *piece, const column_terms *columns, int32_t west, int32_t east, row_terms at,
                            double reach) {
    const double a = columns->along[west] + at.along;
    const double b = columns->along[east] + at.along;
    const double along = max_double(max_double(min_double(a, b) - piece->length, -max_double(a, b)), 0);
    const double right = gap_to(columns->right[west] - at.right, columns->right[east] - at.right);
    const double limit = (reach + piece->widest) * (1 + 1e-9);
    return along * along + right * right > limit * limit;
}

static void start_rows(row_strip *points) {
    const int32_t width = divide_up(points->region.width, LANES) * LANES;
    for (int32_t z = 0; z < points->region.depth; z++) {
        sweep_row *row = &points->rows[z];
        for (int32_t i = 0; i < width; i++) {
            row->edge[i] = row->nearest[i] = INFINITY;
            row->height[i] = row->blend_sum[i] = row->blend_total[i] = 0;
        }
    }
    points->is_reached = true;
}

/** `part` is in the strip's own columns and rows. */
static void sweep_segment(row_strip *points, const segment *piece, karst_region part) {
    const karst_sweep_request *request = points->request;
    const int32_t east = part.x + part.width - 1;
    column_terms columns;
    columns.first = part.x / LANES * LANES;
    columns.end = (east / LANES + 1) * LANES;
    for (int32_t i = columns.first; i < columns.end; i++) {
        const double x = i < part.x || i > east ? FAR_AWAY : points->x[i] - piece->from.at.x;
        columns.along[i] = x * piece->direction.x;
        columns.right[i] = x * piece->direction.z;
    }
    const double end_zone = 1.01 * (piece->length + 2 * piece->widest + piece->outer_radius);
    const bool near_an_end = piece->behind <= end_zone || piece->ahead <= end_zone;
    const bool has_corners = request->desc->curve == KARST_CURVE_STRAIGHT;
    for (int32_t z = part.z; z < part.z + part.depth; z++) {
        const double north = points->z[z] - piece->from.at.z;
        const row_terms at = {north * piece->direction.z, north * piece->direction.x};
        if (is_out_of_reach(piece, &columns, part.x, east, at, request->reach)) {
            continue;
        }
        if (!points->is_reached) {
            start_rows(points);
        }
        sweep_row *row = &points->rows[z];
        if (!request->wants_heights && !near_an_end) {
            accumulate_segment(piece, &columns, at, false, false, false, row);
        } else if (!request->wants_heights) {
            accumulate_segment(piece, &columns, at, true, false, false, row);
        } else if (has_corners && near_an_end) {
            accumulate_segment(piece, &columns, at, true, true, true, row);
        } else if (has_corners) {
            accumulate_segment(piece, &columns, at, false, true, true, row);
        } else if (near_an_end) {
            accumulate_segment(piece, &columns, at, true, true, false, row);
        } else {
            accumulate_segment(piece, &columns, at, false, true, false, row);
        }
    }
}

static void sweep_strip(row_strip *points) {
    const karst_sweep_request *request = points->request;
    const karst_path *path = request->path;
    const karst_region region = points->region;
    const karst_area around = lattice_area(request->lattice, region_grow(region, 1));
    for (int32_t run = 0; run < path_run_count(path); run++) {
        const int32_t end =
            areas_meet(path->runs[run], around) ? min_int((run + 1) * PATH_RUN, path->segment_count) : 0;
        for (int32_t i = run * PATH_RUN; i < end; i++) {
            const karst_area area = segment_area(&path->nodes[i], request->desc->outer_radius);
            const karst_region part = region_intersect(region, lattice_within(request->lattice, area));
            if (!region_is_empty(part)) {
                const segment piece = segment_at(request, i);
                sweep_segment(points, &piece,
                              (karst_region){part.x - region.x, part.z - region.z, part.width, part.depth});
            }
        }
    }
}

static karst_reading reading_at(const row_strip *points, int32_t x, int32_t z) {
    if (!points->is_reached) {
        return (karst_reading){INFINITY, 0};
    }
    const sweep_row *row = &points->rows[z];
    const bool blends = points->request->desc->curve == KARST_CURVE_STRAIGHT || row->nearest[x] > 0;
    return (karst_reading){row->edge[x], blends && row->blend_total[x] > 0 ? row->blend_sum[x] / row->blend_total[x]
                                                                           : row->height[x]};
}

bool KARST_KERNEL(karst_sweep_path)(const karst_sweep_request *request, karst_reading *readings) {
    const karst_region region = request->region;
    row_strip points;
    points.request = request;
    for (int32_t i = 0; i < region.width; i++) {
        points.x[i] = lattice_point(request->lattice, region.x + i, region.z).x;
    }
    bool is_reached = false;
    for (int32_t first = 0; first < region.depth; first += STRIP_DEPTH) {
        const int32_t depth = min_int(STRIP_DEPTH, region.depth - first);
        points.region = (karst_region){region.x, region.z + first, region.width, depth};
        points.is_reached = false;
        for (int32_t z = 0; z < depth; z++) {
            points.z[z] = lattice_point(request->lattice, region.x, points.region.z + z).z;
        }
        sweep_strip(&points);
        is_reached |= points.is_reached;
        for (int32_t z = 0; z < depth; z++) {
            for (int32_t x = 0; x < region.width; x++) {
                *readings++ = reading_at(&points, x, z);
            }
        }
    }
    return is_reached;
}
