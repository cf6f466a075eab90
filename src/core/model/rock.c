/** A boulder, and a scattering of stones. */
#include "core/model/builder.h"

enum { FACETS = 14, CHIPS = 30, MOST_CELLS = 18, STONES = 11 };

typedef struct stone {
    karst_vec3 facets[FACETS + CHIPS]; /**< Each one's normal, divided by its distance from the middle. */
    karst_vec3 centre, radii, color;
    double image_scale;
} stone;

static void break_facets(stone *self, rng *chance) {
    for (int i = 0; i < FACETS + CHIPS; i++) {
        // The large ones are spread evenly, so that no side is left round.
        const double rise = 1 - 2 * (i + 0.5) / FACETS;
        const karst_vec3 even =
            vec3_along((karst_vec3){0, rise, 0}, compass_direction(137.5 * i), sqrt(max_double(1 - rise * rise, 0)));
        const karst_vec3 normal = vec3_normalize(vec3_along(karst_rng_direction(chance), even, i < FACETS ? 1.6 : 0));
        self->facets[i] =
            vec3_scale(normal, 1 / (i < FACETS ? rng_range(chance, 0.58, 0.8) : rng_range(chance, 0.78, 0.96)));
    }
}

/** A ball with slices broken off, and its edges a little worn. */
static karst_vec3 stone_surface(const stone *self, karst_vec3 toward) {
    const karst_vec3 direction = vec3_normalize(toward);
    double sum = 1;
    for (int i = 0; i < FACETS + CHIPS; i++) {
        double power = max_double(vec3_dot(direction, self->facets[i]), 0);
        for (int squaring = 0; squaring < 7; squaring++) {
            power *= power;
        }
        sum += power;
    }
    // Ledges run across the facets.
    const double bedding = vec3_dot(direction, self->facets[FACETS]);
    const double ledges = karst_sin_degrees(520 * bedding + 90 * karst_sin_degrees(300 * direction.x)) *
                          karst_sin_degrees(230 * direction.z + 170 * direction.y);
    // Smaller lumps keep any edge from being straight.
    const double lumps = karst_sin_degrees(830 * direction.x + 610 * direction.y + 120 * ledges) *
                         karst_sin_degrees(770 * direction.z - 540 * direction.y + 900 * bedding);
    return vec3_along(self->centre, vec3_multiply(direction, self->radii),
                      karst_pow(sum, -1.0 / 128) * (1 + 0.03 * ledges + 0.012 * lumps));
}

/** Each facet has weathered to a shade of its own, which shows its edges even in the shade. */
static double facet_shade(const stone *self, karst_vec3 direction) {
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < FACETS + CHIPS; i++) {
        nearest = vec3_dot(direction, self->facets[i]) > vec3_dot(direction, self->facets[nearest]) ? i : nearest;
    }
    return mix(0.86, 1, lattice_value(nearest, 0, 5));
}

/** From a face of the cube that is blown up into the stone. */
static karst_vec3 on_cube(int face, double u, double v) {
    const double sign = face % 2 ? -1 : 1;
    const double axes[] = {sign, sign * (2 * v - 1), 2 * u - 1};
    return (karst_vec3){axes[face / 2], axes[(face / 2 + 1) % 3], axes[(face / 2 + 2) % 3]};
}

static void add_stone(model_builder *builder, const stone *self, uint32_t cells) {
    const uint32_t side = cells + 1;
    // A normal is taken over most of a fine cell, or an edge that runs between the vertices would be shaded as saw
    // teeth.
    const double reach = 0.35 / MOST_CELLS;
    for (int face = 0; face < 6; face++) {
        model_point points[(MOST_CELLS + 1) * (MOST_CELLS + 1)];
        for (uint32_t i = 0; i < side * side; i++) {
            const uint32_t row = i / side;
            const double u = (double)(i % side) / cells;
            const double v = (double)row / cells;
            const karst_vec3 position = stone_surface(self, on_cube(face, u, v));
            const karst_vec3 along_u = vec3_subtract(stone_surface(self, on_cube(face, u + reach, v)),
                                                     stone_surface(self, on_cube(face, u - reach, v)));
            const karst_vec3 along_v = vec3_subtract(stone_surface(self, on_cube(face, u, v + reach)),
                                                     stone_surface(self, on_cube(face, u, v - reach)));
            // The image is wrapped on from the top, and has no seam. It is stretched only underneath.
            const karst_vec3 direction = vec3_normalize(on_cube(face, u, v));
            const double spread = 0.95 * self->image_scale / (1.2 + direction.y);
            // Damp earth stains the foot.
            const double height = smooth_step(position.y / (0.35 * self->radii.y));
            const karst_vec3 stain = vec3_mix((karst_vec3){0.88, 0.86, 0.8}, (karst_vec3){1, 1, 1}, height);
            points[i] = (model_point){position,
                                      vec3_cross(along_v, along_u),
                                      spread * direction.x + 0.37 * builder->shape,
                                      spread * direction.z + 0.29 * builder->shape,
                                      vec3_scale(vec3_multiply(stain, self->color), facet_shade(self, direction)),
                                      mix(0.85, 1, height)};
        }
        karst_add_sheet(builder, points, side, side);
    }
}

void karst_grow_rock(model_builder *builder, uint32_t level) {
    static const karst_vec3 RADII[KARST_BUILT_IN_SHAPES] = {
        {1.15, 0.86, 0.9}, {1.25, 0.7, 0.98}, {1.04, 0.9, 0.88}, {1.22, 0.78, 0.8}};
    rng chance = shape_rng(builder, 9);
    stone boulder = {.centre = {0, 0.2, 0}, .radii = RADII[builder->shape], .color = {1, 1, 1}, .image_scale = 1};
    break_facets(&boulder, &chance);
    add_stone(builder, &boulder, level == 0 ? MOST_CELLS : 4);
}

void karst_grow_stones(model_builder *builder, uint32_t level) {
    rng chance = shape_rng(builder, 11);
    for (int i = 0; i < STONES; i++) {
        const double size = 0.2 / (1 + 0.32 * i) * rng_range(&chance, 0.75, 1.1);
        const double shade = rng_range(&chance, 0.86, 1);
        stone pebble = {.color = {shade, shade * rng_range(&chance, 0.93, 1), shade * 0.9}, .image_scale = 2 * size};
        pebble.centre = vec3_scale(compass_direction(137.5 * i + rng_range(&chance, -30, 30)), 0.21 * sqrt(i + 0.3));
        pebble.centre.y = 0.05 * size;
        pebble.radii.x = size * rng_range(&chance, 0.9, 1.4);
        pebble.radii.y = size * rng_range(&chance, 0.6, 0.85);
        pebble.radii.z = size * rng_range(&chance, 0.9, 1.4);
        break_facets(&pebble, &chance);
        if (level == 0 || i < 5) {
            add_stone(builder, &pebble, level > 0 ? 1U + (i < 2) : i < 3 ? 6U : 3U);
        }
    }
}
