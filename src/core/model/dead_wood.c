/** A snag, which is a dead tree that still stands, and a fallen log. */
#include "core/model/builder.h"

#define SNAG_RADIUS 0.24
#define LOG_RADIUS 0.25
#define LOG_HALF_LENGTH 2.2
#define LOG_AXIS_HEIGHT 0.15

void karst_grow_snag(model_builder *builder, uint32_t level) {
    static const double HEIGHTS[KARST_BUILT_IN_SHAPES] = {7.8, 6.6, 8.8, 7.2};
    const double height = HEIGHTS[builder->shape];
    karst_add_trunk(builder, SNAG_RADIUS, (tube_joint){{0, height, 0}, 0.08, .openness = 1, .splinters = 0.9}, level);
    rng chance = shape_rng(builder, 21);
    for (int i = 0; i < 14; i++) {
        const karst_vec3 root = karst_trunk_point(builder, SNAG_RADIUS, rng_range(&chance, 2.3, height - 0.7));
        const double length = i % 2 ? rng_range(&chance, 0.4, 1) : rng_range(&chance, 1.3, 2.5);
        const karst_vec3 reach = vec3_scale(compass_direction(137.5 * i), length);
        const double rise = length * (rng_range(&chance, -0.3, 0.2) + (builder->shape % 2 ? 0.55 : -0.1));
        const limb branch = {
            root, vec3_along(root, reach, 0.65),
            vec3_along(vec3_add(root, reach), (karst_vec3){0, 1, 0}, min_double(rise, height - root.y)),
            0.03 + 0.015 * length};
        const karst_vec3 fork = limb_point(&branch, 0.45);
        const karst_vec3 tip = vec3_along(branch.to, karst_rng_direction(&chance), 0.35 * length);
        rng kinks = shape_rng(builder, 22 + (uint32_t)i);
        if (level == 0 || i % 2 == 0) {
            karst_add_limb(builder, &branch, level == 0 ? 5 : 3, level == 0 ? 5 : 3, &kinks);
        }
        if (level == 0) {
            karst_add_limb(builder, &(limb){fork, limb_point(&branch, 0.6), tip, 0.45 * branch.radius}, 3, 3, &kinks);
        }
    }
}

/** `along` is from -1 at the butt to 1 at the top. */
static tube_joint log_joint(const model_builder *builder, double along) {
    const double phase = 110.0 * builder->shape;
    return (tube_joint){.centre = {along * LOG_HALF_LENGTH,
                                   LOG_AXIS_HEIGHT + 0.03 * karst_sin_degrees(200 * along + phase),
                                   0.06 * karst_sin_degrees(130 * along + phase)},
                        .radius = LOG_RADIUS * (0.97 - 0.15 * along + 0.05 * karst_sin_degrees(700 * along + phase)),
                        .openness = 0.85,
                        .ribs = 0.1,
                        .moss = 0.55 + 0.15 * builder->shape};
}

void karst_grow_log(model_builder *builder, uint32_t level) {
    const uint32_t steps = level == 0 ? 9 : 2;
    tube_joint joints[TUBE_MOST_JOINTS];
    for (uint32_t i = 0; i <= steps; i++) {
        joints[i + 1] = log_joint(builder, 2.0 * i / steps - 1);
    }
    // Each end is broken, and closed by a ring of no width just outside it.
    joints[1].splinters = 0.4;
    joints[steps + 1].splinters = 0.5;
    joints[0] = (tube_joint){log_joint(builder, -1.02).centre, 0.001, .openness = 0.4};
    joints[steps + 2] = (tube_joint){log_joint(builder, 1.04).centre, 0.001, .openness = 0.4};
    karst_add_tube(builder, joints, steps + 3, level == 0 ? 12 : 6, 2);
    rng chance = shape_rng(builder, 23);
    for (int i = 0; i < 6; i++) {
        const karst_vec3 root = log_joint(builder, rng_range(&chance, -0.5, 0.9)).centre;
        const karst_vec3 around = compass_direction(rng_range(&chance, -100, 100));
        const karst_vec3 reach = vec3_scale((karst_vec3){0.5, around.z, around.x}, rng_range(&chance, 0.35, 0.75));
        rng kinks = shape_rng(builder, 24 + (uint32_t)i);
        const karst_vec3 tip = vec3_along(vec3_add(root, reach), (karst_vec3){1, 0, 0}, 0.1);
        karst_add_limb(builder, &(limb){root, vec3_along(root, reach, 0.5), tip, 0.06}, level == 0 ? 4 : 2,
                       level == 0 ? 5 : 3, &kinks);
    }
}
