/** A conifer: a spiral of boughs, each a roof of needles with a curtain of twigs under it. */
#include "core/model/builder.h"

enum { BOUGHS = 210, BARE_BRANCHES = 22 };
#define TRUNK_RADIUS 0.25

typedef struct conifer {
    double height, crown_foot, crown_radius;
    double droop;    /**< Of the lowest boughs, as a slope. */
    double fullness; /**< 0 for a cone, and up to 1 for a crown that stays wide toward its top. */
    double raggedness;
} conifer;

static const conifer SHAPES[KARST_BUILT_IN_SHAPES] = {{16.7, 3.6, 3.2, 0.22, 0.1, 0.32},
                                                      {17.6, 2.4, 3.5, 0.38, 0, 0.28},
                                                      {17.2, 7, 2.7, 0.1, 0.75, 0.55},
                                                      {15.4, 3, 2.3, 0.4, 0.3, 0.42}};

void karst_grow_pine_wood(model_builder *builder, uint32_t level) {
    const conifer *tree = &SHAPES[builder->shape];
    karst_add_trunk(builder, TRUNK_RADIUS, (tube_joint){{0, tree->height - 0.5, 0}, 0.012, .openness = 0.35}, level);
    rng chance = shape_rng(builder, 3);
    for (int i = 0; i < BARE_BRANCHES && level == 0; i++) {
        // Under the crown they have died, and the lowest have broken off short.
        const double share = rng_range(&chance, 0, 1);
        const karst_vec3 root = karst_trunk_point(builder, TRUNK_RADIUS, mix(1.9, tree->crown_foot + 1.5, share));
        const karst_vec3 reach =
            vec3_scale(compass_direction(137.5 * i), mix(0.6, 2.3, share * rng_range(&chance, 0.3, 1)));
        const karst_vec3 tip = vec3_along(vec3_add(root, reach), (karst_vec3){0, -1, 0}, rng_range(&chance, 0.05, 0.5));
        karst_add_limb(builder, &(limb){root, vec3_along(root, reach, 0.6), tip, 0.028}, 4, 3, &chance);
    }
}

typedef struct bough {
    karst_vec3 root, outward, color;
    double share; /**< Of the way up the crown. */
    double length, width, climb, roll;
} bough;

/** `along` is 0 at the trunk and 1 at the tip. It sags, and then turns up. */
static model_point bough_point(const bough *self, double along, karst_vec3 offset, double u) {
    const double rise = self->climb * along + (1 - self->share) * along * along * (0.42 * along - 0.5);
    karst_vec3 position = vec3_along(vec3_add(self->root, offset), self->outward, along * self->length);
    position.y += rise * self->length;
    // Bent toward the cone's own normal, so that the crown is lit as one body.
    const karst_vec3 normal = vec3_along(vec3_add(self->outward, (karst_vec3){0, 0.65, 0}), offset, 0.7 / self->width);
    const double openness = mix(0.3 + 0.4 * self->share, 1, along * along) * mix(0.88, 1, self->share);
    return (model_point){position, normal, u, 1 - along, self->color, openness};
}

static void add_bough(model_builder *builder, const bough *self, uint32_t level) {
    const uint32_t rows = level == 0 ? 4 : 2;
    const karst_vec3 sideways = {self->outward.z, self->roll, -self->outward.x};
    model_point roof[3 * 4];
    model_point curtain[2 * 4];
    for (uint32_t row = 0; row < rows; row++) {
        const double along = (double)row / (rows - 1);
        for (uint32_t column = 0; column < 3; column++) {
            karst_vec3 offset = vec3_scale(sideways, (column - 1.0) * self->width / 2);
            offset.y -= column == 1 ? 0 : 0.27 * self->width;
            roof[3 * row + column] = bough_point(self, along, offset, column / 2.0);
        }
        curtain[2 * row] = roof[3 * row + 1];
        curtain[2 * row + 1] = bough_point(self, along, (karst_vec3){0, -0.55 * self->width, 0}, self->roll > 0);
        curtain[2 * row + 1].openness *= 0.75;
    }
    karst_add_sheet(builder, roof, 3, rows);
    if (level == 0) {
        karst_add_sheet(builder, curtain, 2, rows);
    }
}

void karst_grow_pine_needles(model_builder *builder, uint32_t level) {
    const conifer *tree = &SHAPES[builder->shape];
    rng chance = shape_rng(builder, 5);
    // From the top down, which is near to far for most eyes.
    for (int i = BOUGHS - 1; i >= 0; i--) {
        const double even = (i + rng_range(&chance, 0, 1)) / BOUGHS;
        bough self = {.share = even * (1.25 - 0.25 * even)};
        self.root = karst_trunk_point(builder, TRUNK_RADIUS, mix(tree->crown_foot, tree->height - 0.75, self.share));
        const double bearing = 137.5 * i + rng_range(&chance, -25, 25);
        self.outward = compass_direction(bearing);
        const double outline =
            (1 - self.share) * (1 + tree->fullness * self.share) * min_double(0.72 + 2.6 * self.share, 1);
        // Whole tiers and sides grow better than others, which breaks the cone's outline.
        const double vigour = 1 + 0.4 * tree->raggedness * karst_sin_degrees(1500 * self.share + bearing);
        self.length = (0.45 + tree->crown_radius * outline) * vigour * rng_range(&chance, 1 - tree->raggedness, 1.1);
        self.width = (0.28 + 0.46 * self.length) * (level == 0 ? 1 : 1.2);
        self.climb = mix(-tree->droop, 0.6, self.share * self.share) + rng_range(&chance, -0.1, 0.1);
        self.roll = rng_range(&chance, -0.3, 0.3);
        const double shade = rng_range(&chance, 0.72, 1);
        self.color = (karst_vec3){shade * rng_range(&chance, 0.8, 1), shade, shade};
        if (level == 0 || i % 5 != 0) {
            add_bough(builder, &self, level);
        }
    }
    for (int turn = 0; turn < 2; turn++) {
        model_point leader[4];
        for (int corner = 0; corner < 4; corner++) {
            const int top = corner / 2;
            const karst_vec3 offset = vec3_scale(compass_direction(90 * turn), corner % 2 ? 0.35 : -0.35);
            leader[corner] = (model_point){
                vec3_add(karst_trunk_point(builder, TRUNK_RADIUS, tree->height - 1.3 + 1.6 * top), offset),
                vec3_add(offset, (karst_vec3){0, 0.5, 0}),
                corner % 2,
                1 - top,
                {0.9, 0.9, 0.9},
                1};
        }
        karst_add_sheet(builder, leader, 2, 2);
    }
}
