/** A conifer of 17 m: a spiral of boughs, each a roof of needles with a curtain of twigs under it. */
#include "core/model/builder.h"

enum { BOUGHS = 170 };
#define PINE_HEIGHT 17.0
#define CROWN_FOOT 4.0
#define CROWN_RADIUS 3.3

static karst_vec3 trunk_at(double height) {
    return (karst_vec3){0.07 * karst_sin_degrees(23 * height), height, 0.05 * karst_sin_degrees(37 * height)};
}

void karst_grow_pine_wood(model_builder *builder, uint32_t level) {
    static const double HEIGHTS[] = {-0.8, 0.35, 1.2, 4, 8, 12, PINE_HEIGHT - 0.5};
    tube_joint joints[TUBE_MOST_JOINTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < sizeof HEIGHTS / sizeof *HEIGHTS; i++) {
        const double share = HEIGHTS[i] / PINE_HEIGHT;
        const double flare = i == 0 ? 0.2 : i == 1 ? 0.04 : 0;
        joints[count++] = (tube_joint){trunk_at(HEIGHTS[i]), 0.25 * (1 - share) + flare, i < 3 ? 0.8 : 0.4};
    }
    karst_add_tube(builder, joints, count, level == 0 ? 10 : 4, 2);
    dice chance = {.seed = 3};
    for (int stub = 0; stub < 14 && level == 0; stub++) {
        // The dead branches under the crown.
        const karst_vec3 root = trunk_at(roll(&chance, 1.5, CROWN_FOOT + 0.8));
        const karst_vec3 reach = vec3_scale(compass_direction(137.5 * stub), roll(&chance, 0.5, 1.4));
        const tube_joint stick[] = {{root, 0.022, 0.6},
                                    {vec3_add(vec3_along(root, reach, 0.55), (karst_vec3){0, -0.03, 0}), 0.014, 0.7},
                                    {vec3_add(vec3_add(root, reach), (karst_vec3){0, -0.2, 0}), 0.004, 0.7}};
        karst_add_tube(builder, stick, 3, 3, 1);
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
    const double openness = mix(0.2 + 0.45 * self->share, 1, along * along) * mix(0.8, 1, self->share);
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
    dice chance = {.seed = 5};
    // From the top down, which is near to far for most eyes.
    for (int i = BOUGHS - 1; i >= 0; i--) {
        const double even = (i + roll(&chance, 0, 1)) / BOUGHS;
        bough self = {.share = even * (1.25 - 0.25 * even)};
        self.root = trunk_at(mix(CROWN_FOOT, PINE_HEIGHT - 0.75, self.share));
        self.outward = compass_direction(137.5 * i + roll(&chance, -25, 25));
        const double outline = (1 - self.share) * min_double(0.72 + 2.6 * self.share, 1);
        self.length = (0.5 + CROWN_RADIUS * outline) * roll(&chance, 0.68, 1.1);
        self.width = (0.3 + 0.52 * self.length) * (level == 0 ? 1 : 1.2);
        self.climb = mix(-0.22, 0.6, self.share * self.share) + roll(&chance, -0.1, 0.1);
        self.roll = roll(&chance, -0.3, 0.3);
        const double shade = roll(&chance, 0.72, 1);
        self.color = (karst_vec3){shade * roll(&chance, 0.8, 1), shade, shade};
        if (level == 0 || i % 4 != 0) {
            add_bough(builder, &self, level);
        }
    }
    for (int turn = 0; turn < 2; turn++) {
        model_point leader[4];
        for (int corner = 0; corner < 4; corner++) {
            const int top = corner / 2;
            const karst_vec3 offset = vec3_scale(compass_direction(90 * turn), corner % 2 ? 0.35 : -0.35);
            leader[corner] = (model_point){vec3_add(trunk_at(PINE_HEIGHT - 1.3 + 1.6 * top), offset),
                                           vec3_add(offset, (karst_vec3){0, 0.5, 0}),
                                           corner % 2,
                                           1 - top,
                                           {0.9, 0.9, 0.9},
                                           1};
        }
        karst_add_sheet(builder, leader, 2, 2);
    }
}
