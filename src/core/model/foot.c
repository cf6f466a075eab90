#include "core/model/foot.h"

#include "core/base/maths.h"
#include "karst/query.h"

enum { FOOT_POINTS = 8 };

#define FOOT_SHARE 0.02      /**< Of the model's height, from its lowest point. */
#define OCTAGON_CORNER 1.083 /**< Of an octagon around a circle of radius 1. */

/** The heights of the vertices at level 0, and their greatest distance from the axis. */
typedef struct extent {
    karst_range heights;
    double radius;
} extent;

static extent measure(const karst_model *model, bool with_leaves, double ceiling) {
    extent found = {.heights = {INFINITY, -INFINITY}};
    for (const karst_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; part->level == 0 && (with_leaves || part->translucency <= 0) && i < part->vertex_count;
             i++) {
            const float *at = model->vertices[part->first_vertex + i].position;
            if (at[1] <= ceiling) {
                found.heights =
                    (karst_range){min_double(found.heights.low, at[1]), max_double(found.heights.high, at[1])};
                found.radius = max_double(found.radius, sqrt((double)at[0] * at[0] + (double)at[2] * at[2]));
            }
        }
    }
    return found;
}

karst_model_foot karst_model_find_foot(const karst_model *model, const karst_scatter_entry *entry) {
    const karst_range whole = measure(model, true, INFINITY).heights;
    const double band = FOOT_SHARE * (whole.high - whole.low);
    // Boughs may hang as low as the trunk, so leaves are the foot only when nothing else comes down to the ground.
    const double lowest_wood = measure(model, false, INFINITY).heights.low;
    const bool is_leaves = lowest_wood > band;
    const extent foot = measure(model, is_leaves, (is_leaves ? whole.low : lowest_wood) + band);
    const double depth = max_double(-foot.heights.high, 0);
    const double steepest = clamp_double(entry->slope.high + 10, 0, 90);
    const bool hovers = foot.heights.low > band;
    const bool is_rooted = depth * karst_cos_degrees(steepest) >= foot.radius * karst_sin_degrees(steepest);
    if (entry->align_to_normal || hovers || is_rooted) {
        return (karst_model_foot){0};
    }
    return (karst_model_foot){(float)(OCTAGON_CORNER * foot.radius), (float)depth,
                              (float)clamp_double(whole.high / 2, 0, 3 * foot.radius)};
}

double karst_foot_sink(karst_model_foot foot, const karst_terrain *terrain, karst_vec3 local, double scale) {
    double lowest = local.y;
    for (int i = 0; i < FOOT_POINTS && foot.reach > 0; i++) {
        const double bearing = 360.0 * i / FOOT_POINTS;
        karst_vec3 point =
            karst_point_to_world(terrain, (karst_vec3){local.x + scale * foot.reach * karst_sin_degrees(bearing), 0,
                                                       local.z + scale * foot.reach * karst_cos_degrees(bearing)});
        point.y = karst_height_at(terrain, point.x, point.z);
        lowest = min_double(lowest, karst_point_to_local(terrain, point).y);
    }
    return clamp_double(local.y - lowest - scale * foot.depth, 0, scale * foot.deepest);
}
