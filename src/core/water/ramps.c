#include "core/water/ramps.h"

#include "core/water/carve.h"

#define FORD_STEP 2.0 /**< Metres, at the most, between the places along a road where water is looked for. */

/** A walk along a road. */
typedef struct road_walk {
    double along;      /**< Metres since it last met water. */
    karst_vec2 probed; /**< The last place whose distance from the water was measured. */
    double clearance;  /**< That distance; NAN before the first. */
} road_walk;

/** Whether a circle meets the water of a river. Near the last place, what was measured there often settles it. */
static bool meets_river(const karst_ramp_reader *work, road_walk *walk, karst_vec2 centre, double radius) {
    const double moved = fabs(centre.x - walk->probed.x) + fabs(centre.z - walk->probed.z);
    if (!(fabs(walk->clearance - radius) > moved + 1e-3)) {
        *walk = (road_walk){walk->along, centre, INFINITY};
        for (size_t i = 0; i < work->segment_count; i++) {
            const karst_river_node *node = &work->network->parts.nodes[work->segments[i]];
            const double half_width = max_float(node->half_width, node[1].half_width);
            walk->clearance = min_double(walk->clearance, sqrt(segment_nearest(node, centre).distance2) - half_width);
        }
    }
    return walk->clearance < radius;
}

/** Raises `ramp` to `share` within a radius of a node of a road, and less and less over a band beyond. */
static void spread_ramp(const karst_ramp_reader *work, karst_region part, karst_vec2 centre, double radius, double band,
                        double share) {
    const karst_region near =
        region_intersect(lattice_within(work->lattice, area_around(centre, radius + band, radius + band)), part);
    for (int32_t z = near.z; z < near.z + near.depth; z++) {
        float *ramp = work->ramp + region_index(part, near.x, z);
        for (int32_t x = near.x; x < near.x + near.width; x++, ramp++) {
            if (*ramp < (float)share) {
                const karst_vec2 place = lattice_point(work->lattice, x, z);
                const double east = place.x - centre.x, north = place.z - centre.z;
                *ramp = max_float(
                    *ramp, (float)(share * smooth_step(1 + (radius - sqrt(east * east + north * north)) / band)));
            }
        }
    }
}

/** Over which a ramp fades out beside its road. */
static double ramp_band(const karst_brush *road) {
    return max_double(road->desc.outer_radius, 1);
}

/** From one node of a road up to the next. False when no ramp is there. */
static bool walk_segment(const karst_ramp_reader *work, const karst_brush *road, karst_region part,
                         const karst_path_node *from, const karst_path_node *to, road_walk *walk) {
    const karst_area area = area_grow(lattice_area(work->lattice, part), FORD_RAMP + ramp_band(road));
    const double length = fabs(to->distance - from->distance);
    const int32_t steps = (int32_t)clamp_double(ceil(length / FORD_STEP), 1, PATH_MAX_NODES);
    bool has_any = false;
    for (int32_t step = 0; step < steps; step++) {
        const double t = (double)step / steps;
        const karst_vec2 at = {mix(from->at.x, to->at.x, t), mix(from->at.z, to->at.z, t)};
        const double radius = mix(from->half_width, to->half_width, t) + road->desc.outer_radius + FORD_STEP / 2;
        if (areas_meet(area_around(at, radius, radius), area) && meets_river(work, walk, at, radius)) {
            walk->along = 0;
        }
        if (walk->along < FORD_RAMP) {
            spread_ramp(work, part, at, radius, ramp_band(road), smooth_step(2 - 2 * walk->along / FORD_RAMP));
            has_any = true;
        }
        walk->along += length / steps;
    }
    return has_any;
}

bool karst_read_ramps(const karst_ramp_reader *work, const karst_brush *road, karst_region part) {
    const karst_path *path = &road->shape.path;
    const karst_area area = area_grow(lattice_area(work->lattice, part), FORD_RAMP + ramp_band(road) + FORD_STEP);
    const int32_t count = path->segment_count;
    bool has_any = false;
    for (int32_t back = 0; back < 2; back++) {
        road_walk walk = {.along = INFINITY, .clearance = NAN};
        for (int32_t step = 0; step < count * (path->closed ? 2 : 1); step++) {
            const int32_t i = back ? count - 1 - step % count : step % count;
            if (areas_meet(path->runs[i / PATH_RUN], area)) {
                has_any |= walk_segment(work, road, part, &path->nodes[i + back], &path->nodes[i + 1 - back], &walk);
            } else {
                walk.along = INFINITY;
            }
        }
    }
    return has_any;
}

double karst_ramp_margin(const karst_brush_plan *plan) {
    double most = 0;
    for (size_t i = 0; i < plan->step_count; i++) {
        const karst_brush *brush = plan->steps[i].brush;
        for (int32_t k = 0; brush_is_road(brush) && brush->shape.path.nodes && k <= brush->shape.path.segment_count;
             k++) {
            most = max_double(most, 2 * brush->shape.path.nodes[k].half_width + 3 * ramp_band(brush) + FORD_STEP);
        }
    }
    return most;
}
