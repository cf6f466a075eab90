#include "render/support/stage.h"

#include "core/base/vec3.h"

test_stage stage;

/** The environment that the renderer has. Working out a sky takes longer than drawing a shot. */
static char applied[sizeof stage.environment];

int open_stage(void **state) {
    (void)state;
    karst_error error;
    assert_ok(karst_renderer_create(NULL, &stage.renderer, &error), &error);
    return 0;
}

int close_stage(void **state) {
    (void)state;
    karst_renderer_destroy(stage.renderer);
    karst_terrain_destroy(stage.terrain);
    stage = (test_stage){0};
    return 0;
}

void stage_terrain(karst_terrain *terrain) {
    karst_error error;
    stage.material = karst_material_desc_default();
    stage.material.variation = 0;
    assert_ok(karst_renderer_set_scene(stage.renderer, terrain, &stage.material, NULL, &error), &error);
    if (terrain != stage.terrain) {
        karst_terrain_destroy(stage.terrain);
    }
    stage.terrain = terrain;
    memset(applied, 0, sizeof applied);
    stage.environment = karst_environment_desc_default();
    stage.environment.clouds = 0;
    stage.frame = karst_frame_desc_default();
    stage.frame.antialias = stage.frame.eye_adaptation = false;
}

karst_terrain *make_terrain(const karst_terrain_desc *desc) {
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(desc, &terrain, &error), &error);
    return terrain;
}

karst_terrain *make_rough_terrain(uint32_t samples_x, uint32_t samples_z, uint32_t seed) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.seed = seed;
    noise.height = 40;
    noise.frequency = 0.012;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = samples_x;
    desc.samples_z = samples_z;
    desc.width = samples_x - 1;
    desc.depth = 1.25 * (samples_z - 1);
    desc.noise = &noise;
    return make_terrain(&desc);
}

karst_terrain *make_shaped_terrain(double (*height)(double x, double z)) {
    return make_watered_terrain(height, NULL);
}

karst_terrain *make_watered_terrain(double (*height)(double x, double z), const karst_water_desc *water) {
    static float heights[129][129];
    for (int z = 0; z < 129; z++) {
        for (int x = 0; x < 129; x++) {
            heights[z][x] = (float)height(2 * x - 128, 2 * z - 128);
        }
    }
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 129;
    desc.width = desc.depth = 256;
    desc.heights = heights[0];
    desc.water = water;
    return make_terrain(&desc);
}

karst_camera look_from(karst_vec3 eye, karst_vec3 target) {
    karst_camera camera = karst_camera_default();
    camera.eye = eye;
    camera.target = target;
    return camera;
}

const shot *take_shot(karst_camera camera) {
    static shot shots[9];
    static size_t taken;
    shot *picture = &shots[taken++ % COUNT(shots)];
    picture->camera = camera;
    karst_target target = karst_target_default();
    target.width = SHOT_WIDTH;
    target.height = SHOT_HEIGHT;
    karst_error error;
    if (stage.environment.sky_image || memcmp(applied, (const char *)&stage.environment, sizeof applied) != 0) {
        assert_ok(karst_renderer_set_environment(stage.renderer, &stage.environment, &error), &error);
        memcpy(applied, &stage.environment, sizeof applied);
    }
    assert_ok(karst_renderer_draw(stage.renderer, &camera, &target, &stage.frame, &error), &error);
    assert_ok(karst_renderer_read_color(stage.renderer, picture->rgba[0][0], &error), &error);
    assert_ok(karst_renderer_read_depth(stage.renderer, picture->depth[0], &error), &error);
    return picture;
}

/** Worked out here, for an upright camera, so that the renderer's own camera is put to the test. */
static void find_axes(const karst_camera *camera, karst_vec3 *forward, karst_vec3 *right, karst_vec3 *up) {
    *forward = vec3_normalize(vec3_subtract(camera->target, camera->eye));
    const bool vertical = forward->x == 0 && forward->z == 0;
    *right = vertical ? (karst_vec3){1, 0, 0} : vec3_normalize((karst_vec3){forward->z, 0, -forward->x});
    *up = vec3_cross(*forward, *right);
}

static double focal_pixels(const karst_camera *camera) {
    return 0.5 * SHOT_HEIGHT / tan(camera->field_of_view * M_PI / 360);
}

karst_ray pixel_ray(const shot *picture, int x, int y) {
    karst_vec3 forward, right, up;
    find_axes(&picture->camera, &forward, &right, &up);
    const double focal = focal_pixels(&picture->camera);
    const karst_vec3 across = vec3_along(forward, right, (x + 0.5 - 0.5 * SHOT_WIDTH) / focal);
    return (karst_ray){picture->camera.eye, vec3_along(across, up, (0.5 * SHOT_HEIGHT - y - 0.5) / focal), INFINITY};
}

const uint8_t *color_at(const shot *picture, karst_vec3 point) {
    karst_vec3 forward, right, up;
    find_axes(&picture->camera, &forward, &right, &up);
    const karst_vec3 offset = vec3_subtract(point, picture->camera.eye);
    const double scale = focal_pixels(&picture->camera) / vec3_dot(offset, forward);
    const double x = 0.5 * SHOT_WIDTH + scale * vec3_dot(offset, right);
    const double y = 0.5 * SHOT_HEIGHT - scale * vec3_dot(offset, up);
    require(scale > 0 && x >= 0 && x < SHOT_WIDTH && y >= 0 && y < SHOT_HEIGHT, "the point is out of view");
    return picture->rgba[(int)y][(int)x];
}

static double lab_curve(double t) {
    return t > 216.0 / 24389 ? cbrt(t) : (24389.0 / 27 * t + 16) / 116;
}

karst_vec3 perceived(const uint8_t *rgba) {
    const karst_vec3 linear = {karst_srgb_to_linear(rgba[0] / 255.0), karst_srgb_to_linear(rgba[1] / 255.0),
                               karst_srgb_to_linear(rgba[2] / 255.0)};
    const double x = lab_curve(vec3_dot(linear, (karst_vec3){0.4124, 0.3576, 0.1805}) / 0.9505);
    const double y = lab_curve(vec3_dot(linear, (karst_vec3){0.2126, 0.7152, 0.0722}));
    const double z = lab_curve(vec3_dot(linear, (karst_vec3){0.0193, 0.1192, 0.9505}) / 1.089);
    return (karst_vec3){116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

double color_difference(const uint8_t *a, const uint8_t *b) {
    return memcmp(a, b, 3) == 0 ? 0 : vec3_length(vec3_subtract(perceived(a), perceived(b)));
}

static double difference_at(const shot *a, const shot *b, int pixel) {
    return color_difference(a->rgba[pixel / SHOT_WIDTH][pixel % SHOT_WIDTH],
                            b->rgba[pixel / SHOT_WIDTH][pixel % SHOT_WIDTH]);
}

double mean_difference(const shot *a, const shot *b) {
    double sum = 0;
    for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
        sum += difference_at(a, b, pixel);
    }
    return sum / SHOT_PIXELS;
}

double largest_difference(const shot *a, const shot *b) {
    double largest = 0;
    for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
        largest = fmax(largest, difference_at(a, b, pixel));
    }
    return largest;
}
