/** A tuft of grass, and a boulder. */
#include "core/model/builder.h"

enum { TUFT_CARDS = 6, ROCK_FACETS = 26, ROCK_CELLS = 9 };

void karst_grow_grass(model_builder *builder, uint32_t level) {
    dice chance = {.seed = 2};
    const uint32_t rows = level == 0 ? 3 : 2;
    for (int i = 0; i < TUFT_CARDS; i++) {
        const double bearing = 360.0 * i / TUFT_CARDS + roll(&chance, -20, 20);
        const karst_vec3 outward = compass_direction(bearing);
        const karst_vec3 across = compass_direction(bearing + roll(&chance, 60, 120));
        const karst_vec3 root = vec3_scale(outward, roll(&chance, 0.02, 0.2));
        const double height = roll(&chance, 0.36, 0.52);
        const double lean = roll(&chance, 0.12, 0.3);
        model_point card[2 * 3];
        for (uint32_t corner = 0; corner < 2 * rows; corner++) {
            const uint32_t row = corner / 2;
            const double along = (double)row / (rows - 1);
            const karst_vec3 offset =
                vec3_along(vec3_scale(outward, lean * along * along), across, corner % 2 ? 0.3 : -0.3);
            // Lit nearly as the ground is, so that the meadow has no edge where it ends.
            card[corner] =
                (model_point){.position = vec3_add(vec3_add(root, offset), (karst_vec3){0, height * along - 0.03, 0}),
                              .normal = vec3_along((karst_vec3){0, 1, 0}, offset, 0.6),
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

/** A ball with slices broken off, and its edges worn round. */
static karst_vec3 rock_surface(const karst_vec3 *facets, karst_vec3 toward) {
    const karst_vec3 direction = vec3_normalize(toward);
    double sum = 1;
    for (int i = 0; i < ROCK_FACETS; i++) {
        double power = max_double(vec3_dot(direction, facets[i]), 0);
        for (int squaring = 0; squaring < 5; squaring++) {
            power *= power;
        }
        sum += power;
    }
    const karst_vec3 point = vec3_scale(direction, karst_pow(sum, -1.0 / 32));
    return vec3_add(vec3_multiply(point, (karst_vec3){1.15, 0.8, 0.9}), (karst_vec3){0, 0.2, 0});
}

/** From a face of the cube that is blown up into the rock. */
static karst_vec3 on_cube(int face, double u, double v) {
    const double sign = face % 2 ? -1 : 1;
    const double axes[] = {sign, sign * (2 * v - 1), 2 * u - 1};
    return (karst_vec3){axes[face / 2], axes[(face / 2 + 1) % 3], axes[(face / 2 + 2) % 3]};
}

void karst_grow_rock(model_builder *builder, uint32_t level) {
    dice chance = {.seed = 9};
    karst_vec3 facets[ROCK_FACETS];
    for (int i = 0; i < ROCK_FACETS; i++) {
        const karst_vec3 normal = karst_roll_direction(&chance);
        facets[i] = vec3_scale(normal, 1 / roll(&chance, 0.6, 0.9));
    }
    const uint32_t side = (level == 0 ? ROCK_CELLS : ROCK_CELLS / 3) + 1;
    for (int face = 0; face < 6; face++) {
        model_point points[(ROCK_CELLS + 1) * (ROCK_CELLS + 1)];
        for (uint32_t i = 0; i < side * side; i++) {
            const uint32_t row = i / side;
            const double u = (i % side) / (side - 1.0);
            const double v = row / (side - 1.0);
            const karst_vec3 position = rock_surface(facets, on_cube(face, u, v));
            const karst_vec3 along_u = vec3_subtract(rock_surface(facets, on_cube(face, u + 1e-3, v)), position);
            const karst_vec3 along_v = vec3_subtract(rock_surface(facets, on_cube(face, u, v + 1e-3)), position);
            const double height = smooth_step(position.y / 0.45);
            points[i] = (model_point){position,
                                      vec3_cross(along_v, along_u),
                                      u,
                                      v,
                                      vec3_mix((karst_vec3){0.62, 0.66, 0.48}, (karst_vec3){1, 1, 1}, height),
                                      mix(0.6, 1, height)};
        }
        karst_add_sheet(builder, points, side, side);
    }
}
