/** Low plants: a patch of grass, a fern and a patch of flowers. */
#include "core/model/builder.h"

enum { BLADES = 112, FAR_BLADES = 64, CLUMPS = 16, TUFT_CARDS = 6, FRONDS = 13, FLOWERS = 16 };

#define ROOT_DEPTH 0.05 /**< Below the origin, so that no stem floats where the ground curves away. */
static const karst_vec3 UP = {0, 1, 0};

/** A blade of grass or a stem: a narrow strip that rises from its root, and arches over to one side. */
typedef struct blade {
    karst_vec3 root, leaning, across;
    double height, lean, width;
    karst_vec3 root_color, tip_color;
} blade;

static karst_vec3 blade_point(const blade *self, double along) {
    const double rise = (self->height + ROOT_DEPTH) * along * (1 + 0.55 * self->lean * (1 - 2 * along * along));
    return vec3_along(vec3_along(self->root, UP, rise - ROOT_DEPTH), self->leaning,
                      self->height * self->lean * along * (0.3 + 0.9 * along));
}

static void add_blade(model_builder *builder, const blade *self, uint32_t segments) {
    model_point points[7];
    for (uint32_t i = 0; i <= 2 * segments; i++) {
        const uint32_t row = i / 2;
        const double share = (double)row / segments;
        const double along = share * (1.3 - 0.3 * share);
        const double aside = (i % 2 ? 0.5 : -0.5) * (1 - along * along * along);
        // Lit mostly as the ground is, so that a meadow has no edge where it ends.
        const karst_vec3 normal = vec3_along(vec3_along(UP, self->leaning, 0.55 * along), self->across, 0.7 * aside);
        // One triangle has no vertex half way up, where the light has nearly all come back.
        const double lit = segments == 1 ? mix(0.45, 1, along) : along;
        points[i] = (model_point){.position = vec3_along(blade_point(self, along), self->across, aside * self->width),
                                  .normal = normal,
                                  .u = 0.5 + aside,
                                  .v = 1 - along,
                                  .color = vec3_mix(self->root_color, self->tip_color, lit),
                                  .openness = mix(0.5, 1, smooth_step(lit * 1.15))};
    }
    karst_add_strip(builder, points, 2 * segments + 1);
}

/** The `index`th of `count` points that fill a disc evenly. */
static karst_vec3 in_disc(int index, int count, double radius, rng *chance) {
    const karst_vec3 direction = compass_direction(137.5 * index + rng_range(chance, -25, 25));
    return vec3_scale(direction, radius * sqrt((index + rng_range(chance, 0, 1)) / count));
}

void karst_grow_grass(model_builder *builder, uint32_t level) {
    // From lush to cropped. The share of dry blades and stalks differs too.
    static const double HEIGHTS[KARST_BUILT_IN_SHAPES] = {0.42, 0.34, 0.38, 0.29};
    static const double DRYNESS[KARST_BUILT_IN_SHAPES] = {0.07, 0.03, 0.16, 0.06};
    static const karst_vec3 LUSH = {0.092, 0.15, 0.036}, PALE = {0.16, 0.205, 0.055}, STRAW = {0.3, 0.27, 0.12};
    rng chance = shape_rng(builder, 2);
    karst_vec3 clumps[CLUMPS];
    double vigours[CLUMPS];
    for (int i = 0; i < CLUMPS; i++) {
        clumps[i] = in_disc(i, CLUMPS, 0.42, &chance);
        vigours[i] = rng_range(&chance, 0.65, 1.15) * (1 - 0.25 * i / CLUMPS);
    }
    for (int i = 0; i < (level == 0 ? BLADES : FAR_BLADES); i++) {
        const double bearing = rng_range(&chance, 0, 360);
        blade self = {.leaning = compass_direction(bearing)};
        self.across = compass_direction(bearing + rng_range(&chance, 55, 125));
        self.root = vec3_along(clumps[i % CLUMPS], self.leaning, rng_range(&chance, 0, 0.09));
        const bool is_dry = rng_range(&chance, 0, 1) < DRYNESS[builder->shape];
        const bool is_stalk = i % 29 == 0;
        self.height = HEIGHTS[builder->shape] * (is_stalk ? 1.25 : vigours[i % CLUMPS]) * rng_range(&chance, 0.7, 1.05);
        self.lean = rng_range(&chance, 0.1, 0.85) * (is_stalk ? 0.3 : 1) * (level == 0 ? 1 : 0.7);
        self.width = rng_range(&chance, 0.011, 0.018) * (is_stalk ? 0.4 : 1) * (level == 0 ? 1 : 2.3);
        const karst_vec3 green = vec3_mix(LUSH, PALE, rng_range(&chance, 0, 1));
        self.tip_color = vec3_mix(green, STRAW, is_dry || is_stalk ? 0.8 : 0.08);
        self.root_color = vec3_scale(vec3_mix(LUSH, self.tip_color, 0.4), 0.8);
        add_blade(builder, &self, level == 0 ? 3 : 1);
    }
}

void karst_grow_grass_cards(model_builder *builder, uint32_t level) {
    rng chance = shape_rng(builder, 2);
    const uint32_t rows = level == 0 ? 3 : 2;
    for (int i = 0; i < TUFT_CARDS; i++) {
        const double bearing = 360.0 * i / TUFT_CARDS + rng_range(&chance, -20, 20);
        const karst_vec3 outward = compass_direction(bearing);
        const karst_vec3 across = compass_direction(bearing + rng_range(&chance, 60, 120));
        const karst_vec3 root = vec3_scale(outward, rng_range(&chance, 0.02, 0.2));
        const double height = rng_range(&chance, 0.36, 0.52);
        const double lean = rng_range(&chance, 0.12, 0.3);
        model_point card[2 * 3];
        for (uint32_t corner = 0; corner < 2 * rows; corner++) {
            const uint32_t row = corner / 2;
            const double along = (double)row / (rows - 1);
            const karst_vec3 offset =
                vec3_along(vec3_scale(outward, lean * along * along), across, corner % 2 ? 0.3 : -0.3);
            card[corner] = (model_point){.position = vec3_along(vec3_add(root, offset), UP, height * along - 0.03),
                                         .normal = vec3_along(UP, offset, 0.6),
                                         .u = (corner + (uint32_t)i) % 2,
                                         .v = mix(0.995, 0.005, along),
                                         .color = {1, 1, 1},
                                         .openness = mix(0.55, 1, sqrt(along))};
        }
        if (level == 0 || i % 3 != 0) {
            karst_add_sheet(builder, card, 2, rows);
        }
    }
}

void karst_grow_fern(model_builder *builder, uint32_t level) {
    static const double HEIGHTS[KARST_BUILT_IN_SHAPES] = {0.74, 0.6, 0.85, 0.52};
    rng chance = shape_rng(builder, 6);
    const uint32_t rows = level == 0 ? 6 : 3;
    const uint32_t columns = level == 0 ? 3 : 2;
    for (int i = 0; i < FRONDS; i++) {
        // The young ones in the middle stand up, and the old ones lie out around them.
        const double age = (double)i / (FRONDS - 1);
        const double bearing = 137.5 * i + rng_range(&chance, -20, 20);
        blade frond = {.leaning = compass_direction(bearing), .lean = mix(0.5, 1.35, age)};
        frond.across = vec3_along(compass_direction(bearing + 90), UP, rng_range(&chance, -0.3, 0.3));
        frond.root = vec3_scale(frond.leaning, 0.03);
        frond.height = HEIGHTS[builder->shape] * mix(1, 0.6, age) * rng_range(&chance, 0.8, 1.1);
        frond.width = HEIGHTS[builder->shape] * rng_range(&chance, 0.4, 0.52);
        const double shade = rng_range(&chance, 0.7, 1);
        const karst_vec3 color = {i == FRONDS - 1 ? 1 : 0.9 * shade, i == FRONDS - 1 ? 0.6 : 0.9 * shade, 0.9 * shade};
        model_point points[3 * 6];
        for (uint32_t corner = 0; corner < columns * rows; corner++) {
            const uint32_t row = corner / columns;
            const double along = (double)row / (rows - 1);
            const double aside = (double)(corner % columns) / (columns - 1) - 0.5;
            const karst_vec3 edge = vec3_along(blade_point(&frond, along), frond.across, aside * frond.width);
            points[corner] =
                (model_point){.position = vec3_along(edge, UP, -0.25 * fabs(aside) * frond.width),
                              .normal = vec3_along(vec3_along(UP, frond.leaning, along - 0.5), frond.across, aside),
                              .u = 0.5 + aside,
                              .v = 1 - along,
                              .color = color,
                              .openness = mix(0.45, 1, along) * mix(1, 0.85, age)};
        }
        karst_add_sheet(builder, points, columns, rows);
    }
}

static blade flower_stem(const model_builder *builder, int index) {
    rng chance = shape_rng(builder, 40 + (uint32_t)index);
    const double bearing = rng_range(&chance, 0, 360);
    blade stem = {.root = in_disc(index, FLOWERS, 0.5, &chance),
                  .leaning = compass_direction(bearing),
                  .across = compass_direction(bearing + 90),
                  .width = 0.006,
                  .root_color = {0.07, 0.12, 0.035},
                  .tip_color = {0.12, 0.18, 0.05}};
    stem.height = rng_range(&chance, 0.27, 0.5);
    stem.lean = rng_range(&chance, 0.05, 0.3);
    return stem;
}

void karst_grow_flower_stems(model_builder *builder, uint32_t level) {
    for (int i = 0; i < FLOWERS; i += 1 + (int)level) {
        blade stem = flower_stem(builder, i);
        add_blade(builder, &stem, level == 0 ? 3 : 1);
        // A leaf from the same root.
        stem.leaning = stem.across;
        stem.across = compass_direction(137.5 * i);
        stem.height *= 0.5;
        stem.lean = 0.8;
        stem.width = 0.022;
        if (level == 0) {
            add_blade(builder, &stem, 3);
        }
    }
}

void karst_grow_flower_heads(model_builder *builder, uint32_t level) {
    // Daisies, buttercups, cranesbills and hawkbits.
    static const karst_vec3 COLORS[KARST_BUILT_IN_SHAPES] = {
        {1, 1, 1}, {1, 0.76, 0.03}, {0.42, 0.24, 0.8}, {1, 0.62, 0.03}};
    static const double RADII[KARST_BUILT_IN_SHAPES] = {0.028, 0.018, 0.021, 0.022};
    rng chance = shape_rng(builder, 8);
    for (int i = 0; i < FLOWERS; i++) {
        const blade stem = flower_stem(builder, i);
        const karst_vec3 facing = vec3_normalize(vec3_along(UP, stem.leaning, rng_range(&chance, 0.3, 1.3)));
        const karst_vec3 ahead = vec3_cross(stem.across, facing);
        const double radius = RADII[builder->shape] * rng_range(&chance, 0.75, 1.15);
        model_point card[4];
        for (int corner = 0; corner < 4; corner++) {
            const int right = corner % 2;
            const int top = corner / 2;
            const karst_vec3 offset = vec3_along(vec3_scale(stem.across, 2 * right - 1), ahead, 2 * top - 1);
            card[corner] = (model_point){vec3_along(blade_point(&stem, 1), offset, radius * (1 + 0.15 * level)),
                                         vec3_add(facing, UP),
                                         right,
                                         top,
                                         vec3_scale(COLORS[builder->shape], 0.7),
                                         1};
        }
        karst_add_sheet(builder, card, 2, 2);
    }
}
