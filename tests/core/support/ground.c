#include "core/support/ground.h"

ground ground_make(uint64_t *seed, ground_shape shape, int samples_x, int samples_z) {
    const size_t count = (size_t)samples_x * samples_z;
    ground land = {
        samples_x,        samples_z, 1, 1, KARST_SURFACE_TRIANGLES, {.scale = {1, 1, 1}}, calloc(count, sizeof(float)),
        calloc(count, 1), NULL};
    const double base = random_int(seed, -2, 2) * 50.25;
    const double phase = random_between(seed, 0, 6);
    for (int z = 0; z < samples_z; z++) {
        for (int x = 0; x < samples_x; x++) {
            double height = base;
            if (shape == GROUND_HILLS) {
                height += 9 * sin(x * 0.11 + phase) * cos(z * 0.07) + 2 * sin(x * 0.37 - z * 0.41);
            } else if (shape == GROUND_ROUGH) {
                height += random_between(seed, -3, 3);
            } else if (shape == GROUND_SPIKES && random_int(seed, 0, 40) == 0) {
                height += random_int(seed, 0, 3) ? 40 : -8;
            }
            land.heights[z * samples_x + x] = (float)height;
        }
    }
    return land;
}

void ground_vary(ground *land, uint64_t *seed) {
    land->surface = random_int(seed, 0, 1) ? KARST_SURFACE_BILINEAR : KARST_SURFACE_TRIANGLES;
    land->spacing_x = random_between(seed, 0.5, 3);
    land->spacing_z = random_between(seed, 0.5, 3);
    land->transform.position.x = random_between(seed, -5000, 5000);
    land->transform.position.y = random_between(seed, -50, 50);
    land->transform.position.z = random_between(seed, -5000, 5000);
    land->transform.scale.x = random_between(seed, 0.5, 2);
    land->transform.scale.y = random_between(seed, 0.5, 2);
    land->transform.scale.z = random_between(seed, 0.5, 2);
    land->transform.yaw = random_int(seed, 0, 3) ? random_between(seed, -360, 360) : 0;
    const bool with_holes = random_int(seed, 0, 2) == 0;
    for (int i = 0; with_holes && i < (land->samples_x - 1) * (land->samples_z - 1); i++) {
        land->holes[i] = random_int(seed, 0, 5) == 0 ? 255 : 0;
    }
}

karst_terrain_desc ground_desc(const ground *land) {
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = land->samples_x;
    desc.samples_z = land->samples_z;
    desc.width = (land->samples_x - 1) * land->spacing_x;
    desc.depth = (land->samples_z - 1) * land->spacing_z;
    desc.surface = land->surface;
    desc.heights = land->heights;
    return desc;
}

void ground_build(ground *land, const karst_terrain_desc *desc) {
    const karst_image holes = {land->samples_x - 1, land->samples_z - 1, 1, KARST_PIXEL_U8, land->holes};
    karst_terrain_desc full = desc ? *desc : ground_desc(land);
    full.holes = &holes;
    karst_error error;
    karst_terrain_destroy(land->terrain);
    assert_ok(karst_terrain_create(&full, &land->terrain, &error), &error);
    assert_ok(karst_terrain_set_transform(land->terrain, &land->transform, &error), &error);
}

void ground_release(ground *land) {
    karst_terrain_destroy(land->terrain);
    free(land->heights);
    free(land->holes);
}

double ground_sample(const ground *land, int x, int z) {
    x = x < 0 ? 0 : x < land->samples_x ? x : land->samples_x - 1;
    z = z < 0 ? 0 : z < land->samples_z ? z : land->samples_z - 1;
    return land->heights[z * land->samples_x + x];
}

double ground_lowest(const ground *land) {
    double lowest = INFINITY;
    for (int i = 0; i < land->samples_x * land->samples_z; i++) {
        lowest = fmin(lowest, land->heights[i]);
    }
    return lowest;
}

double ground_height(const ground *land, karst_surface surface, double x, double z) {
    x = fmin(fmax(x, 0), land->samples_x - 1);
    z = fmin(fmax(z, 0), land->samples_z - 1);
    const int i = (int)x;
    const int j = (int)z;
    const double u = x - i;
    const double v = z - j;
    // Both surfaces weigh the four corners, and differ only in what the north-east one gets.
    const double far = surface == KARST_SURFACE_BILINEAR ? u * v : fmax(u + v - 1, 0);
    return ground_sample(land, i, j) * (1 - u - v + far) + ground_sample(land, i + 1, j) * (u - far) +
           ground_sample(land, i, j + 1) * (v - far) + ground_sample(land, i + 1, j + 1) * far;
}

karst_vec3 ground_to_world(const ground *land, karst_vec3 grid) {
    const karst_transform t = land->transform;
    const double x = (grid.x - (land->samples_x - 1) / 2.0) * land->spacing_x * t.scale.x;
    const double z = (grid.z - (land->samples_z - 1) / 2.0) * land->spacing_z * t.scale.z;
    const double yaw = t.yaw * M_PI / 180;
    return (karst_vec3){t.position.x + x * cos(yaw) + z * sin(yaw), t.position.y + grid.y * t.scale.y,
                        t.position.z - x * sin(yaw) + z * cos(yaw)};
}

karst_vec3 ground_to_grid(const ground *land, karst_vec3 world) {
    const karst_transform t = land->transform;
    const double x = world.x - t.position.x;
    const double z = world.z - t.position.z;
    const double yaw = t.yaw * M_PI / 180;
    return (karst_vec3){(x * cos(yaw) - z * sin(yaw)) / (land->spacing_x * t.scale.x) + (land->samples_x - 1) / 2.0,
                        (world.y - t.position.y) / t.scale.y,
                        (x * sin(yaw) + z * cos(yaw)) / (land->spacing_z * t.scale.z) + (land->samples_z - 1) / 2.0};
}

karst_vec3 ground_random_point(const ground *land, uint64_t *seed, double beyond, double low, double high) {
    const double x = random_between(seed, -beyond, land->samples_x - 1 + beyond);
    const double z = random_between(seed, -beyond, land->samples_z - 1 + beyond);
    return ground_to_world(
        land, (karst_vec3){x, ground_height(land, land->surface, x, z) + random_between(seed, low, high), z});
}
