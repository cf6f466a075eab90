/** The textures that an export bakes on the CPU, against the material's WGSL in the renderer's pictures. */
#include "core/base/vec3.h"
#include "karst/export.h"
#include "karst/files.h"
#include "render/support/materials.h"
#include "support/scratch.h"

static const karst_vec3 ORIGIN = {0, 0, 0};
static const double NOTICEABLE = 2.3; // In CIELAB.

/** Smooth, and unlike its mirror images and its turns. */
static karst_vec3 waves(double u, double v) {
    return (karst_vec3){0.5 + 0.35 * sin(2 * M_PI * u), 0.5 + 0.35 * sin(2 * M_PI * v), 0.2};
}

static karst_vec3 blue_waves(double u, double v) {
    return (karst_vec3){0.15, waves(u, v).x, waves(u, v).y};
}

static karst_vec3 corner_to_corner(double u, double v) {
    return (karst_vec3){u, 0.6, v};
}

/** A level floor, and slopes of over 60 degrees that face every way. */
static double bowl(double x, double z) {
    return -60 * exp(-pow(hypot(x, z) / 28, 3));
}

static uint8_t crossing_ramps(uint32_t layer, uint32_t x, uint32_t z) {
    return (uint8_t)(layer == 0 ? 4 * x : layer == 1 ? 3 * z : 0);
}

/** Exports the stage with the material, and reads one of the files that it wrote. */
static karst_image exported(karst_export_content content, const char *path, const char *image_path) {
    karst_export_desc desc = karst_export_desc_default();
    desc.content = content;
    desc.path = path;
    desc.material = &material;
    if (content == KARST_EXPORT_COLOR) {
        desc.pixels_x = desc.pixels_z = 256;
    }
    karst_error error;
    karst_image image;
    assert_ok(karst_export(stage.terrain, &desc, &error), &error);
    assert_ok(karst_image_load(image_path, 4096, NULL, &image, &error), &error);
    return image;
}

/** The baked colour is laid over the ground in place of the layers, and must not change the picture. */
static void assert_bakes_as_drawn(double tolerance) {
    material.height_blend = 0;
    stage.frame.receive_shadows = false;
    const shot *drawn = material_shot(from_above(55));
    karst_image baked = exported(KARST_EXPORT_COLOR, "color.png", "color.png");
    const karst_material_desc own = material;
    karst_color_map_desc map = karst_color_map_desc_default();
    map.mode = KARST_COLOR_MAP_REPLACE;
    map.image = &baked;
    map.flip_rows = true;
    material.color_map = &map;
    const double difference = mean_difference(drawn, material_shot(from_above(55)));
    material = own;
    karst_image_release(&baked, NULL);
    assert_near(difference, 0, tolerance);
}

TEST(layers_blend_and_take_the_colour_map_as_they_are_drawn) {
    stage_white_layers(make_painted_terrain(3, 2, 64, crossing_ramps));
    layers[0].albedo = make_image(64, waves);
    layers[0].tiling = 50;
    layers[1].albedo = make_image(64, blue_waves);
    layers[1].tiling = 140;
    set_color(&layers[1], 0.9, 0.7, 0.8);
    set_color(&layers[2], 0.6, 0.2, 0.1);
    assert_bakes_as_drawn(NOTICEABLE);
    karst_color_map_desc map = karst_color_map_desc_default();
    map.image = make_image(64, corner_to_corner);
    map.strength = 0.7;
    material.color_map = &map;
    for (map.mode = KARST_COLOR_MAP_TINT; map.mode <= KARST_COLOR_MAP_REPLACE; map.mode++) {
        assert_bakes_as_drawn(NOTICEABLE);
    }
}

TEST(walls_that_face_every_way_are_baked_as_they_are_drawn) {
    stage_white_layers(make_shaped_terrain(bowl));
    layers[0].albedo = make_image(64, waves);
    layers[0].tiling = 110;
    layers[0].triplanar = true;
    // Where two projections meet, the baked pixels blur the seam. Mirrored walls would differ by 13 and by 30.
    assert_bakes_as_drawn(NOTICEABLE);
    layers[0].wall_albedo = make_image(64, blue_waves);
    assert_bakes_as_drawn(5);
}

static karst_vec3 facing;

static double slope_through_origin(double x, double z) {
    return fmax(fmin(-(facing.x * x + facing.z * z) / facing.y, 40), -40);
}

static void stage_slope(karst_vec3 normal) {
    facing = vec3_normalize(normal);
    stage_white_layers(make_shaped_terrain(slope_through_origin));
    set_color(&layers[0], 0.5, 0.5, 0.5);
    stage.frame.receive_shadows = false;
}

/** At the origin. The map is in the tangent space of a right-handed mesh, with red to the east and green to the north.
 */
static karst_vec3 baked_normal(void) {
    karst_image map = exported(KARST_EXPORT_GROUND, "ground.obj", "ground_normal.png");
    const uint8_t *texel = (const uint8_t *)map.pixels + map.channels * (map.height / 2 * map.width + map.width / 2);
    const karst_vec3 east = vec3_normalize((karst_vec3){facing.y, -facing.x, 0});
    karst_vec3 normal = vec3_scale(east, texel[0] / 127.5 - 1);
    normal = vec3_along(normal, vec3_cross(east, facing), texel[1] / 127.5 - 1);
    normal = vec3_along(normal, facing, texel[2] / 127.5 - 1);
    karst_image_release(&map, NULL);
    return normal;
}

static double lit_from(karst_camera camera, double azimuth) {
    stage.environment.sun_azimuth = azimuth;
    stage.environment.sun_elevation = 30;
    return lightness_at(material_shot(camera), ORIGIN);
}

TEST(baked_normals_face_where_the_drawn_ones_do) {
    const karst_vec3 slopes[] = {{0.3, 1, 0.2}, {-1, 0.5, 0}, {0, 0.5, 1}};
    for (size_t i = 0; i < COUNT(slopes); i++) {
        stage_slope(slopes[i]);
        layers[0].tiling = 64;
        layers[0].normal = solid_image(90, 100, 246);
        layers[0].wall_normal = solid_image(185, 160, 237);
        const karst_camera camera = look_from(vec3_scale(facing, 10), ORIGIN);
        const double bearing = atan2(facing.x, facing.z) * 180 / M_PI;
        const double left = lit_from(camera, bearing + 50), right = lit_from(camera, bearing - 50);
        // Bare ground that really has the baked normal must take the same light from both sides.
        stage_slope(baked_normal());
        assert_near(lit_from(camera, bearing + 50), left, 2);
        assert_near(lit_from(camera, bearing - 50), right, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(layers_blend_and_take_the_colour_map_as_they_are_drawn),
                                       scratch_test(walls_that_face_every_way_are_baked_as_they_are_drawn),
                                       scratch_test(baked_normals_face_where_the_drawn_ones_do)};
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
