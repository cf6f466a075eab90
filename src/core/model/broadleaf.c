/** A broadleaf tree and a bush: limbs that reach for boughs on a lumpy dome, each bough a ball of leafy twigs. */
#include "core/model/builder.h"

enum { MOST_BOUGHS = 64 };

typedef struct crown {
    uint32_t seed, bough_count, limb_count, twigs_a_bough;
    karst_vec3 centre, radii;
    double lowest;      /**< The sine of the angle down to which the dome has boughs. */
    double fork, girth; /**< The trunk's height and radius. */
    double twig_length;
} crown;

static const crown TREE = {.seed = 12,
                           .bough_count = 58,
                           .limb_count = 7,
                           .twigs_a_bough = 12,
                           .centre = {0, 7.4, 0},
                           .radii = {4.1, 4.9, 4.1},
                           .lowest = -0.62,
                           .fork = 3.3,
                           .girth = 0.33,
                           .twig_length = 1.75};
static const crown BUSH = {.seed = 4,
                           .bough_count = 17,
                           .limb_count = 6,
                           .twigs_a_bough = 7,
                           .centre = {0, 0.45, 0},
                           .radii = {0.9, 0.95, 0.9},
                           .lowest = -0.15,
                           .fork = 0.02,
                           .girth = 0.04,
                           .twig_length = 0.72};

/** On a golden spiral from the top down. */
static void place_boughs(const crown *self, karst_vec3 *boughs) {
    dice chance = {.seed = self->seed};
    for (uint32_t i = 0; i < self->bough_count; i++) {
        const double rise = mix(1, self->lowest, (i + 0.5) / self->bough_count);
        const karst_vec3 level = compass_direction(137.5 * i + roll(&chance, -18, 18));
        const karst_vec3 direction = vec3_along((karst_vec3){0, rise, 0}, level, sqrt(1 - rise * rise));
        const double reach = i % 5 == 4 ? roll(&chance, 0.35, 0.6) : roll(&chance, 0.7, 1.12);
        boughs[i] = vec3_along(self->centre, vec3_multiply(direction, self->radii), reach);
    }
}

/** A curve that leaves `from` toward `pull`, and ends at `to`. */
static karst_vec3 curve_at(karst_vec3 from, karst_vec3 pull, karst_vec3 to, double along) {
    return vec3_mix(vec3_mix(from, pull, along), vec3_mix(pull, to, along), along);
}

typedef struct limb {
    karst_vec3 from, pull, to;
    double radius;
} limb;

static void add_limb(model_builder *builder, const limb *self, uint32_t joint_count, uint32_t sides, dice *chance) {
    tube_joint joints[TUBE_MOST_JOINTS];
    for (uint32_t i = 0; i < joint_count; i++) {
        const double along = (double)i / (joint_count - 1);
        const karst_vec3 centre = curve_at(self->from, self->pull, self->to, along);
        joints[i] = (tube_joint){vec3_along(centre, karst_roll_direction(chance), i > 0 ? 0.5 * self->radius : 0),
                                 self->radius * mix(1, 0.12, along), mix(0.65, 0.45, along)};
    }
    karst_add_tube(builder, joints, joint_count, sides, 1);
}

static void add_trunk(model_builder *builder, const crown *self, uint32_t level) {
    const double girth = self->girth;
    const tube_joint joints[] = {{{0, -2.5 * girth, 0}, 2.1 * girth, 0.7},
                                 {{0, 0.08 * self->fork, 0}, 1.2 * girth, 0.8},
                                 {{0.15 * girth, 0.3 * self->fork, 0}, girth, 0.85},
                                 {{0.2 * girth, 0.65 * self->fork, 0.2 * girth}, 0.92 * girth, 0.8},
                                 {{0, self->fork, 0}, 0.95 * girth, 0.65},
                                 {{0, 1.25 * self->fork, 0}, 0.3 * girth, 0.6}};
    karst_add_tube(builder, joints, sizeof joints / sizeof *joints, level == 0 ? 12 : 5, 3);
}

static void grow_wood(model_builder *builder, const crown *self, uint32_t level) {
    karst_vec3 boughs[MOST_BOUGHS] = {{0}};
    limb limbs[MOST_BOUGHS] = {0};
    place_boughs(self, boughs);
    if (self->fork > self->girth) {
        add_trunk(builder, self, level);
    }
    dice chance = {.seed = self->seed + 1};
    for (uint32_t i = 0; i < self->limb_count; i++) {
        const karst_vec3 to = boughs[i * (self->bough_count / self->limb_count - 1)];
        const karst_vec3 from = {0, self->fork * mix(0.95, 0.7, (double)i / self->limb_count) - self->girth, 0};
        limbs[i] =
            (limb){from, {0.25 * to.x, mix(from.y, to.y, 0.6), 0.25 * to.z}, to, self->girth * (i ? 0.55 : 0.75)};
        add_limb(builder, &limbs[i], level == 0 ? 7 : 3, level == 0 ? 7 : 3, &chance);
    }
    for (uint32_t i = 0; i < self->bough_count && level == 0; i++) {
        const limb *nearest = limbs;
        for (const limb *other = limbs; other < limbs + self->limb_count; other++) {
            if (vec3_length(vec3_subtract(other->to, boughs[i])) < vec3_length(vec3_subtract(nearest->to, boughs[i]))) {
                nearest = other;
            }
        }
        const double along = boughs[i].y < self->centre.y ? roll(&chance, 0.2, 0.45) : roll(&chance, 0.45, 0.7);
        const karst_vec3 from = curve_at(nearest->from, nearest->pull, nearest->to, along);
        const karst_vec3 pull = vec3_along(vec3_mix(from, boughs[i], 0.45), (karst_vec3){0, 1, 0}, 1.5 * self->girth);
        add_limb(builder, &(limb){from, pull, boughs[i], 0.19 * self->girth}, 4, 3, &chance);
    }
}

/** Its normal is that of the bough and the crown more than its own, and it darkens toward the middle of both. */
static model_point leaf_point(const crown *self, karst_vec3 bough, karst_vec3 position, karst_vec3 facing) {
    const karst_vec3 offset = vec3_subtract(position, self->centre);
    const karst_vec3 in_crown = {offset.x / self->radii.x, offset.y / self->radii.y, offset.z / self->radii.z};
    const karst_vec3 in_bough = vec3_scale(vec3_subtract(position, bough), 1 / self->twig_length);
    const karst_vec3 normal = vec3_along(vec3_along(vec3_scale(in_crown, 0.7), in_bough, 0.8), facing, 0.7);
    const double depth = smooth_step((vec3_length(in_crown) - 0.35) / 0.85);
    const double openness = mix(0.25, 1, depth) * clamp_double(0.85 + 0.35 * in_bough.y + 0.12 * in_crown.y, 0.5, 1);
    return (model_point){.position = position, .normal = normal, .openness = openness};
}

static void grow_leaves(model_builder *builder, const crown *self, uint32_t level) {
    karst_vec3 boughs[MOST_BOUGHS] = {{0}};
    place_boughs(self, boughs);
    dice chance = {.seed = self->seed + 2};
    for (uint32_t i = 0; i < self->bough_count * self->twigs_a_bough; i++) {
        const karst_vec3 bough = boughs[i / self->twigs_a_bough];
        const karst_vec3 outward = vec3_normalize(vec3_subtract(bough, self->centre));
        karst_vec3 heading = vec3_along(karst_roll_direction(&chance), outward, 0.45);
        heading = vec3_normalize((karst_vec3){heading.x, 0.65 * heading.y, heading.z});
        // Leaves turn to the light.
        const karst_vec3 light =
            vec3_add(karst_roll_direction(&chance), vec3_along(outward, (karst_vec3){0, 1, 0}, 0.5));
        const karst_vec3 across = vec3_normalize(vec3_cross(heading, light));
        const double length = self->twig_length * roll(&chance, 0.8, 1.15) * (level == 0 ? 1 : 1.3);
        const karst_vec3 middle = vec3_along(bough, heading, 0.38 * self->twig_length);
        const double shade = roll(&chance, 0.62, 1);
        const karst_vec3 color = {shade * mix(0.75, 1, lattice_value(i / self->twigs_a_bough, 0, self->seed)), shade,
                                  shade};
        model_point card[4];
        for (int corner = 0; corner < 4; corner++) {
            const int right = corner % 2;
            const int tip = corner / 2;
            const karst_vec3 position =
                vec3_along(vec3_along(middle, heading, (tip - 0.5) * length), across, (right - 0.5) * length);
            card[corner] = leaf_point(self, bough, position, vec3_cross(across, heading));
            card[corner].u = right;
            card[corner].v = 1 - tip;
            card[corner].color = color;
        }
        if (level == 0 || i % 2 == 0) {
            karst_add_sheet(builder, card, 2, 2);
        }
    }
}

void karst_grow_broadleaf_wood(model_builder *builder, uint32_t level) {
    grow_wood(builder, &TREE, level);
}

void karst_grow_broadleaf_leaves(model_builder *builder, uint32_t level) {
    grow_leaves(builder, &TREE, level);
}

void karst_grow_bush_wood(model_builder *builder, uint32_t level) {
    grow_wood(builder, &BUSH, level);
}

void karst_grow_bush_leaves(model_builder *builder, uint32_t level) {
    grow_leaves(builder, &BUSH, level);
}
