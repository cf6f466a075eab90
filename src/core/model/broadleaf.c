/** Broadleaf trees and bushes: limbs that reach for boughs on a lumpy dome, each bough a ball of leafy twigs. */
#include "core/model/builder.h"

enum { MOST_BOUGHS = 64 };

typedef struct crown {
    karst_vec3 centre, radii;
} crown;

typedef struct species {
    uint32_t seed, bough_count, twigs_a_bough;
    uint32_t limb_count; /**< 0 for a tree whose trunk goes to its top, and bears every bough itself. */
    double lowest;       /**< The sine of the angle down to which the dome has boughs. */
    double fork, girth;  /**< The trunk's height and radius. */
    double twig_length, bough_radius;
    double droop; /**< How far twigs hang down, from 0 to 1. */
    crown crowns[KARST_BUILT_IN_SHAPES];
} species;

static const species OAK = {.seed = 12,
                            .bough_count = 62,
                            .twigs_a_bough = 15,
                            .limb_count = 7,
                            .lowest = -0.58,
                            .fork = 3.3,
                            .girth = 0.33,
                            .twig_length = 1.35,
                            .bough_radius = 0.85,
                            .droop = 0.1,
                            .crowns = {{{0, 7.6, 0}, {4.1, 4.9, 4.1}},
                                       {{0.4, 6.7, 0}, {5.2, 3.9, 4.7}},
                                       {{0, 8.2, 0.3}, {3.2, 5.6, 3.4}},
                                       {{-1, 7, 0.5}, {4.5, 4.4, 3.4}}}};
static const species BIRCH = {.seed = 31,
                              .bough_count = 48,
                              .twigs_a_bough = 12,
                              .lowest = -0.9,
                              .fork = 11,
                              .girth = 0.16,
                              .twig_length = 1.1,
                              .bough_radius = 0.55,
                              .droop = 0.75,
                              .crowns = {{{0, 7.7, 0}, {2.1, 4.1, 2.1}},
                                         {{0.3, 8.5, 0}, {1.8, 3.6, 1.7}},
                                         {{0, 7.3, 0.2}, {2.6, 4.3, 2.4}},
                                         {{-0.4, 8.2, 0}, {2.3, 3.5, 1.7}}}};
static const species BUSH = {.seed = 4,
                             .bough_count = 20,
                             .twigs_a_bough = 9,
                             .limb_count = 6,
                             .lowest = -0.2,
                             .fork = 0.02,
                             .girth = 0.04,
                             .twig_length = 0.62,
                             .bough_radius = 0.27,
                             .crowns = {{{0, 0.45, 0}, {0.9, 1, 0.9}},
                                        {{0.1, 0.35, 0}, {1.25, 0.65, 1.05}},
                                        {{0, 0.55, 0}, {0.7, 1.25, 0.75}},
                                        {{-0.15, 0.4, 0}, {1.2, 0.85, 0.7}}}};

/** On a golden spiral from the top down. */
static void place_boughs(const model_builder *builder, const species *self, karst_vec3 *boughs) {
    const crown *dome = &self->crowns[builder->shape];
    rng chance = shape_rng(builder, self->seed);
    for (uint32_t i = 0; i < self->bough_count; i++) {
        const double rise = mix(1, self->lowest, (i + 0.5) / self->bough_count);
        const double bearing = 137.5 * i + rng_range(&chance, -18, 18);
        const karst_vec3 direction =
            vec3_along((karst_vec3){0, rise, 0}, compass_direction(bearing), sqrt(1 - rise * rise));
        const double lobes =
            0.14 * (1 - rise * rise) * karst_sin_degrees(3 * bearing + 300 * rise + 80.0 * builder->shape);
        const double reach = i % 5 == 4 ? rng_range(&chance, 0.35, 0.6) : rng_range(&chance, 0.74, 1.08) + lobes;
        boughs[i] = vec3_along(dome->centre, vec3_multiply(direction, dome->radii), reach);
    }
}

/** Where a bough's branch leaves the nearest limb, or the trunk. */
static karst_vec3 find_fork(const model_builder *builder, const species *self, const limb *limbs, karst_vec3 bough,
                            rng *chance) {
    if (self->limb_count == 0) {
        const double out = sqrt(bough.x * bough.x + bough.z * bough.z);
        return karst_trunk_point(builder, self->girth, clamp_double(bough.y - 0.9 * out, 2.6, self->fork - 0.3));
    }
    const limb *nearest = limbs;
    for (const limb *other = limbs; other < limbs + self->limb_count; other++) {
        if (vec3_length(vec3_subtract(other->to, bough)) < vec3_length(vec3_subtract(nearest->to, bough))) {
            nearest = other;
        }
    }
    const bool is_low = bough.y < self->crowns[builder->shape].centre.y;
    return limb_point(nearest, is_low ? rng_range(chance, 0.2, 0.45) : rng_range(chance, 0.45, 0.7));
}

static void grow_wood(model_builder *builder, const species *self, uint32_t level) {
    karst_vec3 boughs[MOST_BOUGHS] = {{0}};
    limb limbs[MOST_BOUGHS] = {0};
    place_boughs(builder, self, boughs);
    if (self->fork > self->girth) {
        const double top_radius = self->girth * (self->limb_count > 0 ? 0.62 : 0.1);
        karst_add_trunk(builder, self->girth, (tube_joint){{0, self->fork, 0}, top_radius, .openness = 0.65}, level);
    }
    rng chance = shape_rng(builder, self->seed + 1);
    for (uint32_t i = 0; i < self->limb_count; i++) {
        const karst_vec3 to = boughs[i * (self->bough_count / self->limb_count - 1)];
        const double height = self->fork * mix(0.97, 0.76, (double)i / self->limb_count) - self->girth;
        // The lower ones go out before they go up.
        const double reach = mix(0.15, 0.55, (double)i / self->limb_count);
        limbs[i] = (limb){vec3_along(karst_trunk_point(builder, self->girth, height), (karst_vec3){to.x, 0, to.z},
                                     -0.07 * self->girth),
                          {reach * to.x, mix(height, to.y, 0.85 - reach), reach * to.z},
                          to,
                          self->girth * (i ? mix(0.56, 0.3, (double)i / self->limb_count) : 0.7)};
        karst_add_limb(builder, &limbs[i], level == 0 ? 8 : 3, level == 0 ? 7 : 3, &chance);
    }
    for (uint32_t i = 0; i < self->bough_count && level == 0; i++) {
        const karst_vec3 from = find_fork(builder, self, limbs, boughs[i], &chance);
        const karst_vec3 pull = vec3_along(vec3_mix(from, boughs[i], 0.45), (karst_vec3){0, 1, 0}, 1.5 * self->girth);
        karst_add_limb(builder, &(limb){from, pull, boughs[i], 0.19 * self->girth}, 4, 3, &chance);
    }
}

/** Its normal is that of the bough and the crown more than its own, and it darkens toward the middle of both. */
static model_point leaf_point(const crown *dome, karst_vec3 in_bough, karst_vec3 position, karst_vec3 facing) {
    const karst_vec3 offset = vec3_subtract(position, dome->centre);
    const karst_vec3 in_crown = {offset.x / dome->radii.x, offset.y / dome->radii.y, offset.z / dome->radii.z};
    const karst_vec3 normal = vec3_along(vec3_along(vec3_scale(in_crown, 0.7), in_bough, 0.8), facing, 0.7);
    const double depth = smooth_step((vec3_length(in_crown) - 0.35) / 0.85);
    const double openness = mix(0.35, 1, depth) * clamp_double(0.85 + 0.35 * in_bough.y + 0.12 * in_crown.y, 0.55, 1);
    return (model_point){.position = position, .normal = normal, .openness = openness};
}

static void grow_leaves(model_builder *builder, const species *self, uint32_t level) {
    const crown *dome = &self->crowns[builder->shape];
    karst_vec3 boughs[MOST_BOUGHS] = {{0}};
    place_boughs(builder, self, boughs);
    rng chance = shape_rng(builder, self->seed + 2);
    for (uint32_t i = 0; i < self->bough_count * self->twigs_a_bough; i++) {
        const karst_vec3 bough = boughs[i / self->twigs_a_bough];
        const karst_vec3 outward = vec3_normalize(vec3_subtract(bough, dome->centre));
        karst_vec3 spread = vec3_along(karst_rng_direction(&chance), outward, 0.45);
        spread = vec3_normalize((karst_vec3){spread.x, 0.6 * spread.y, spread.z});
        const karst_vec3 heading = vec3_normalize(vec3_along(spread, (karst_vec3){0, -1.5, 0}, self->droop));
        // Leaves turn to the light.
        const karst_vec3 light =
            vec3_add(karst_rng_direction(&chance), vec3_along(outward, (karst_vec3){0, 1, 0}, 0.5));
        const karst_vec3 across = vec3_normalize(vec3_cross(heading, light));
        const double length = self->twig_length * rng_range(&chance, 0.8, 1.15) * (level == 0 ? 1 : 1.5);
        const karst_vec3 middle = vec3_along(bough, spread, self->bough_radius * rng_range(&chance, 0.5, 1.15));
        const double shade = rng_range(&chance, 0.62, 1);
        const karst_vec3 color = {shade * mix(0.75, 1, lattice_value(i / self->twigs_a_bough, 0, self->seed)), shade,
                                  shade};
        model_point card[4];
        for (int corner = 0; corner < 4; corner++) {
            const int right = corner % 2;
            const int tip = corner / 2;
            const karst_vec3 position =
                vec3_along(vec3_along(middle, heading, (tip - 0.5) * length), across, (right - 0.5) * length);
            const karst_vec3 in_bough = vec3_scale(vec3_subtract(position, bough), 0.5 / self->bough_radius);
            card[corner] = leaf_point(dome, in_bough, position, vec3_cross(across, heading));
            card[corner].u = right;
            card[corner].v = 1 - tip;
            card[corner].color = color;
        }
        if (level == 0 || i % 3 == 0) {
            karst_add_sheet(builder, card, 2, 2);
        }
    }
}

void karst_grow_broadleaf_wood(model_builder *builder, uint32_t level) {
    grow_wood(builder, &OAK, level);
}

void karst_grow_broadleaf_leaves(model_builder *builder, uint32_t level) {
    grow_leaves(builder, &OAK, level);
}

void karst_grow_birch_wood(model_builder *builder, uint32_t level) {
    grow_wood(builder, &BIRCH, level);
}

void karst_grow_birch_leaves(model_builder *builder, uint32_t level) {
    grow_leaves(builder, &BIRCH, level);
}

void karst_grow_bush_wood(model_builder *builder, uint32_t level) {
    grow_wood(builder, &BUSH, level);
}

void karst_grow_bush_leaves(model_builder *builder, uint32_t level) {
    grow_leaves(builder, &BUSH, level);
}
