/** Each limit of the renderer's calls, just passed. tests/cli/limits_slow_test.c has those of files and commands. */
#include "karst/files.h"
#include "karst/scatter.h"
#include "render/support/box_file.h"
#include "render/support/materials.h"
#include "support/scratch.h"

#define SURFACE "// @ignifx surface\nfn surface(i: SurfaceInput, s: ptr<function, Surface>) {}\n"

static karst_error error;
static uint8_t pixels[8193];
static const karst_image WIDE = {8193, 1, 1, KARST_PIXEL_U8, pixels}, TALL = {1, 8193, 1, KARST_PIXEL_U8, pixels};

static double bowl(double x, double z) {
    return (x * x + z * z) / 900;
}

static void stage_lake(void) {
    karst_lake_desc lake = karst_lake_desc_default();
    lake.level = 3;
    karst_water_desc water = karst_water_desc_default();
    water.lake_count = 1;
    water.lakes = &lake;
    stage_white_layers(make_watered_terrain(bowl, &water));
}

static karst_status draw(uint32_t width, uint32_t height) {
    const karst_camera camera = from_above(200);
    karst_target target = karst_target_default();
    target.width = width;
    target.height = height;
    return karst_renderer_draw(stage.renderer, &camera, &target, &stage.frame, &error);
}

/* Pictures */

static karst_status wide_picture(void) {
    return draw(8193, 1);
}

static karst_status tall_picture(void) {
    return draw(1, 8193);
}

static karst_status large_picture(void) {
    return draw(8191, 4097);
}

/* Materials */

static karst_status layer_image(void) {
    layers[0].wall_height_map = &TALL;
    return try_material(&error);
}

static karst_status color_map(void) {
    karst_color_map_desc map = karst_color_map_desc_default();
    map.image = &WIDE;
    material.color_map = &map;
    const karst_status status = try_material(&error);
    material.color_map = NULL;
    return status;
}

static karst_status set_shader(const char *text, const karst_texture_value *texture) {
    karst_material_desc desc = stage.material;
    desc.shader = &(karst_wgsl_source){"a.wgsl", text, strlen(text)};
    desc.textures = texture;
    desc.texture_count = texture != NULL;
    return karst_renderer_set_material(stage.renderer, &desc, &error);
}

static karst_status declare(const char *what, const char *type, int count) {
    const char *text = SURFACE;
    for (int i = 0; i < count; i++) {
        text = text_of("%s// @ignifx %s a%d%s\n", text, what, i, type);
    }
    return set_shader(text, NULL);
}

static karst_status shader_textures(void) {
    return declare("texture", "", 8);
}

static karst_status shader_uniforms(void) {
    return declare("uniform", ": f32", 257);
}

static karst_status shader_image(void) {
    return set_shader(SURFACE "// @ignifx texture a\n", &(karst_texture_value){"a", 1, &(const karst_image *){&WIDE}});
}

static karst_status shader_array(void) {
    const karst_image *images[257] = {solid_image(0, 0, 0)};
    for (size_t i = 1; i < COUNT(images); i++) {
        images[i] = images[0];
    }
    return set_shader(SURFACE "// @ignifx texture a array\n", &(karst_texture_value){"a", COUNT(images), images});
}

static karst_status post_files(void) {
    karst_wgsl_source posts[9];
    for (size_t i = 0; i < COUNT(posts); i++) {
        posts[i] = (karst_wgsl_source){"a.wgsl", "// @ignifx post", strlen("// @ignifx post")};
    }
    karst_material_desc desc = stage.material;
    desc.posts = posts;
    desc.post_count = COUNT(posts);
    return karst_renderer_set_material(stage.renderer, &desc, &error);
}

/* The sky and scatter */

static karst_status sky_image(void) {
    karst_environment_desc environment = stage.environment;
    environment.sky_image = &WIDE;
    return karst_renderer_set_environment(stage.renderer, &environment, &error);
}

static karst_status set_scatter(const char *mesh, double density, const karst_image *albedo, uint32_t count) {
    static karst_scatter_entry entries[65];
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = karst_scatter_entry_default();
        karst_scatter_entry_use_mesh(&entries[i], mesh);
        entries[i].density = density;
        entries[i].albedo = albedo;
    }
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = entries;
    desc.entry_count = count;
    return karst_renderer_set_scatter(stage.renderer, &desc, &error);
}

static karst_status scatter_entries(void) {
    return set_scatter("rock", 0.001, NULL, 65);
}

static karst_status scatter_density(void) {
    return set_scatter("grass", 100.1, NULL, 1);
}

static karst_status scatter_image(void) {
    return set_scatter("rock", 0.001, &WIDE, 1);
}

/* Actors */

/** A copy of a box's description, to change. */
static karst_actor_model box(void) {
    static karst_actor_model *model;
    if (!model) {
        assert_ok(karst_actor_model_load(write_box("{}", false), NULL, &model, &error), &error);
    }
    return *model;
}

/** `count` copies of an array's first item, which are good until the next call. */
static void *repeated(const void *item, size_t size, size_t count) {
    static char *items;
    items = realloc(items, size * count);
    for (size_t i = 0; i < count; i++) {
        memcpy(items + i * size, item, size);
    }
    return items;
}

static karst_status add_model(karst_actor_model model) {
    return karst_renderer_add_model(stage.renderer, &model, &(uint32_t){0}, &error);
}

static karst_status actor_vertices(void) {
    karst_actor_model model = box();
    model.vertices = repeated(model.vertices, sizeof *model.vertices, model.vertex_count = 1500001);
    return add_model(model);
}

static karst_status actor_parts(void) {
    karst_actor_model model = box();
    model.parts = repeated(model.parts, sizeof *model.parts, model.part_count = 257);
    return add_model(model);
}

static karst_status actor_nodes(void) {
    static karst_joint pose[4097];
    karst_actor_model model = box();
    model.nodes = repeated(model.nodes, sizeof *model.nodes, model.node_count = COUNT(pose));
    model.rest_pose = pose;
    return add_model(model);
}

static karst_status actor_image(void) {
    karst_actor_model model = box();
    karst_actor_part part = model.parts[0];
    part.textures[KARST_ACTOR_MAP_NORMAL].image = &TALL;
    model.parts = &part;
    return add_model(model);
}

/** 128 MiB hold 699 poses of 4,000 bones. */
static karst_status posed_bones(void) {
    static karst_actor actors[700];
    karst_actor_model model = box();
    model.bones = repeated(model.bones, sizeof *model.bones, model.bone_count = 4000);
    actors[0] = karst_actor_default();
    actors[0].pose = model.rest_pose;
    assert_ok(karst_renderer_add_model(stage.renderer, &model, &actors[0].model, &error), &error);
    for (size_t i = 1; i < COUNT(actors); i++) {
        actors[i] = actors[0];
    }
    stage.frame.actors = actors;
    stage.frame.actor_count = COUNT(actors);
    const karst_status status = draw(SHOT_WIDTH, SHOT_HEIGHT);
    stage.frame.actor_count = 0;
    return status;
}

static const struct {
    karst_status (*pass)(void);
    const char *message; /**< A part of the refusal. */
} CASES[] = {{wide_picture, "8192 pixels a side"},
             {tall_picture, "8192 pixels a side"},
             {large_picture, "33554432 pixels for a terrain with lakes"},
             {color_map, "8192 pixels a side"},
             {layer_image, "8192 pixels a side"},
             {shader_textures, "limit of 7"},
             {shader_uniforms, "limit of 256"},
             {shader_image, "8192 pixels a side"},
             {shader_array, "256"},
             {post_files, "limit of 8"},
             {scatter_entries, "64"},
             {scatter_density, "100 a square metre"},
             {actor_vertices, "1500000"},
             {actor_parts, "256"},
             {actor_nodes, "4096"},
             {posed_bones, "128 MiB"}};

TEST(each_is_refused_and_named_and_the_scene_stays) {
    stage_lake();
    const shot *before = take_shot(from_above(200));
    bool are_refused = true;
    for (size_t i = 0; i < COUNT(CASES); i++) {
        error = (karst_error){0};
        const karst_status status = CASES[i].pass();
        if ((status != KARST_OVER_LIMIT && status != KARST_INVALID) || !strstr(error.message, CASES[i].message)) {
            print_error("case %zu gave status %d, and not \"%s\": %s\n", i, status, CASES[i].message, error.message);
            are_refused = false;
        }
    }
    assert_true(are_refused);
    assert_true(largest_difference(before, take_shot(before->camera)) == 0);
}

TEST(the_widest_and_the_tallest_picture_are_drawn) {
    stage_lake();
    assert_ok(set_scatter("rock", 0.001, NULL, 1), &error);
    assert_ok(draw(8192, 2), &error);
    assert_ok(draw(2, 8192), &error);
    static float metres[2 * 8192];
    assert_ok(karst_renderer_read_depth(stage.renderer, metres, &error), &error);
    assert_near(metres[8192], 200 - 3, 0.1);
}

TEST(images_that_have_no_limit_may_be_larger_than_a_texture) {
    stage_lake();
    assert_ok(sky_image(), &error);
    assert_ok(scatter_image(), &error);
    assert_ok(actor_image(), &error);
    assert_ok(draw(SHOT_WIDTH, SHOT_HEIGHT), &error);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(each_is_refused_and_named_and_the_scene_stays),
                                       cmocka_unit_test(the_widest_and_the_tallest_picture_are_drawn),
                                       scratch_test(images_that_have_no_limit_may_be_larger_than_a_texture)};
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
