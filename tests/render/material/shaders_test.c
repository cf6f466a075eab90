/** The user's own shaders, in pictures. The CPU compiles slowly, so one shader serves many checks by its uniforms. */
#include "karst/files.h"
#include "karst/wgsl.h"
#include "render/frame/programs.h"
#include "render/support/materials.h"
#include "support/scratch.h"
#include "support/watched_host.h"
#include "wgsl/contract/material.h"
#include "wgsl/generate/source.h"

static const karst_vec3 ORIGIN = {0, 0, 0};

static void use_shader(const char *text) {
    static karst_wgsl_source source = {.file = "mine.wgsl"};
    source.text = text;
    source.size = strlen(text);
    material.shader = &source;
}

static const char *sample(const char *name) {
    return read_file(text_of(KARST_SOURCE_DIR "/examples/shaders/%s.wgsl", name), NULL);
}

static void set_uniform(karst_uniform_value value) {
    karst_error error;
    assert_ok(karst_renderer_set_uniform(stage.renderer, &value, &error), &error);
}

static void set_number(const char *name, double number) {
    set_uniform((karst_uniform_value){name, 1, {number}});
}

static void set_texture(const char *name, const karst_image *const *images, uint32_t count) {
    karst_error error;
    assert_ok(karst_renderer_set_texture(stage.renderer, &(karst_texture_value){name, count, images}, &error), &error);
}

static void assert_color(const uint8_t *color, int red, int green, int blue) {
    require(color_difference(color, (uint8_t[]){red, green, blue}) < 2.3, "drew %d %d %d, not %d %d %d", color[0],
            color[1], color[2], red, green, blue);
}

// Its names clash with Karst's own on purpose, and its comment is not UTF-8.
static const char HOOKS[] =
    "\xEF\xBB\xBF// @ignifx surface\r\n// caf\xE9\r\n"
    "// @ignifx displace 30\n"
    "// @ignifx uniform lift: f32\n// @ignifx uniform glow: vec3<f32> = color(0, 0, 0)\n"
    "// @ignifx uniform roughness: f32 = 0.9\n// @ignifx uniform metallic: f32\n// @ignifx uniform time: f32 = 1\n"
    "// @ignifx texture paint srgb\n"
    "fn karst_material() -> f32 { return surfaceUniforms.time; }\n"
    "fn displace(input: DisplaceInput) -> vec3f { return input.normal * surfaceUniforms.lift; }\n"
    "fn surface(input: SurfaceInput, s: ptr<function, Surface>) {\n"
    "  (*s).baseColor *= textureSample(paint, paintSampler, input.uv).rgb;\n"
    "  (*s).emissive = surfaceUniforms.glow;\n"
    "  (*s).roughness = surfaceUniforms.roughness; (*s).metallic = surfaceUniforms.metallic;\n}\n"
    "fn composite(input: SurfaceInput, lit: vec3<f32>) -> vec3<f32> { return lit * karst_material(); }";

TEST(surface_hooks_change_what_the_material_would) {
    stage_white_layers(make_level_terrain());
    const karst_camera camera = look_from((karst_vec3){10, 10, 7}, ORIGIN);
    set_color(&layers[0], 0.6, 0.2, 0.2);
    const shot *matte = material_shot(camera);
    material.roughness = 0.4;
    const shot *glossy = material_shot(camera);
    material.metallic = 1;
    const shot *metal = material_shot(camera);
    assert_true(mean_difference(matte, glossy) > 3 && mean_difference(glossy, metal) > 3);

    set_color(&layers[0], 1, 1, 1);
    use_shader(HOOKS);
    material.texture_count = 1;
    material.textures = &(karst_texture_value){"paint", 1, (const karst_image *[]){solid_image(153, 51, 51)}};
    assert_true(mean_difference(matte, material_shot(camera)) < 1);
    set_number("roughness", 0.4);
    assert_true(mean_difference(glossy, take_shot(camera)) < 1);
    set_number("metallic", 1);
    assert_true(mean_difference(metal, take_shot(camera)) < 1);

    stage.frame.tone_map = false;
    stage.environment.haze = 0;
    set_texture("paint", (const karst_image *[]){solid_image(0, 0, 0)}, 1);
    set_uniform((karst_uniform_value){"glow", 3, {0.2, 0.4, 0.8}});
    assert_color(color_at(take_shot(from_above(10)), ORIGIN), 51, 102, 204);
    set_number("time", 0);
    assert_color(color_at(take_shot(from_above(10)), ORIGIN), 0, 0, 0);

    set_number("lift", 4);
    assert_near(take_shot(from_above(10))->depth[5][5], 6, 0.01);
    // Ground that is out of view until it is lifted.
    set_number("lift", -30);
    karst_camera below = look_from((karst_vec3){0, -10, 0}, (karst_vec3){0, -20, 0});
    assert_near(take_shot(below)->depth[5][5], 20, 0.01);
}

static double ramp(double x, double z) {
    return z > 60 ? 3 * (z - 60) + 0.1 * x : 0.1 * x;
}

TEST(the_snow_sample_settles_on_high_level_ground) {
    stage_white_layers(make_shaped_terrain(ramp));
    set_color(&layers[0], 0.1, 0.4, 0.1);
    const karst_camera camera = look_from((karst_vec3){0, 120, -60}, (karst_vec3){0, 0, 30});
    const shot *bare = material_shot(camera);
    use_shader(sample("snow.surface"));
    material.uniform_count = 2;
    material.uniforms = (karst_uniform_value[]){{"snowLine", 1, {0}}, {"snowFade", 1, {2}}};
    const shot *snowy = material_shot(camera);
    const karst_vec3 high = {50, 5, 0}, low = {-50, -5, 0}, steep = {50, 35, 70};
    assert_true(lightness_at(snowy, high) > lightness_at(bare, high) + 30);
    assert_true(color_difference(color_at(snowy, low), color_at(bare, low)) < 1);
    assert_true(color_difference(color_at(snowy, steep), color_at(bare, steep)) < 1);
}

TEST(the_contour_sample_draws_lines_at_whole_heights) {
    stage_white_layers(make_shaped_terrain(ramp));
    use_shader(sample("contours.surface"));
    material.uniform_count = 2;
    material.uniforms = (karst_uniform_value[]){{"interval", 1, {2}}, {"lineWidth", 1, {3}}};
    const shot *picture = material_shot(from_above(60));
    for (int x = -20; x <= 20; x += 20) {
        assert_true(lightness_at(picture, (karst_vec3){x, 0.1 * x, 0}) + 5 <
                    lightness_at(picture, (karst_vec3){x + 10, 0.1 * x + 1, 0}));
    }
}

TEST(the_steps_to_the_next_pixels_are_the_derivatives) {
    stage_white_layers(make_shaped_terrain(ramp));
    stage.frame.tone_map = false;
    const karst_camera camera = look_from((karst_vec3){20, 40, -20}, ORIGIN);
    const char *start = "// @ignifx surface\nfn composite(i: SurfaceInput, lit: vec3f) -> vec3f { return 0.4 + 0.3 *";
    use_shader(text_of("%s (dpdx(i.worldPosition) + 0.5 * dpdy(i.worldPosition)); }", start));
    const shot *derived = material_shot(camera);
    use_shader(text_of("%s (i.alongX + 0.5 * i.alongY); }", start));
    assert_true(contrast(derived) > 1);
    assert_near(mean_difference(derived, material_shot(camera)), 0, 1);
}

// Each call that must run adds its own bit, and each that must be skipped adds 1024.
static const char SHORT_CIRCUITS[] =
    "diagnostic(error, derivative_uniformity);\n// @ignifx surface\n"
    "var<private> sum: u32;\n struct Pair { both: array<bool, 2> }\n"
    "fn add(bit: u32, answer: bool) -> bool { sum += bit; return answer; }\n"
    "fn pair(total: ptr<function, u32>) -> Pair { *total += 1024; return Pair(); }\n"
    "fn inner(yes: bool) -> vec2<bool> { return vec2(yes || add(1024, true)) & vec2(add(16, true)); }\n"
    "fn composite(i: SurfaceInput, lit: vec3f) -> vec3f {\n"
    "  let yes = i.color.x > 0.5; var total = 0u; sum = 0;\n"
    "  if(!yes) && add(1024, true) { total += 1024; }\n"
    "  let a = yes && add(1, false) && add(1024, true);\n"
    "  let b = (i.color.x < 0 && pair(&total).both[0]) || add(2, true) || inner(yes).x;\n"
    "  for (var n = 0; n < 1 && add(4, true); n++) { total += select(1024u, 8u, yes && inner(yes).y); }\n"
    "  return select(vec3f(1, 0, 0), vec3f(0, 1, 0), !a && b && add(32, true) && sum + total == 63);\n}";

TEST(and_and_or_skip_their_right_sides) {
    stage_white_layers(make_level_terrain());
    stage.frame.tone_map = false;
    use_shader(SHORT_CIRCUITS);
    assert_color(color_at(material_shot(from_above(10)), ORIGIN), 0, 255, 0);
}

TEST(displaced_ground_is_not_culled) {
    stage_white_layers(make_level_terrain());
    stage.frame.tone_map = false;
    use_shader("// @ignifx surface\nfn displace(i: DisplaceInput) -> vec3f { return vec3f(0, 5000, 0); }\n"
               "fn composite(i: SurfaceInput, lit: vec3f) -> vec3f { return vec3f(0, 1, 0); }");
    const karst_vec3 target = {0, 5000, 0};
    karst_camera camera = look_from((karst_vec3){0, 5002, -10}, target);
    camera.field_of_view = 10;
    assert_color(color_at(material_shot(camera), target), 0, 255, 0);
}

static uint8_t five_layers(uint32_t layer, uint32_t x, uint32_t z) {
    static const uint8_t WEIGHTS[] = {0, 45, 0, 80, 50, 0, 60, 0, 0, 20};
    return x == 0 && z == 0 && layer == 3 ? 0 : WEIGHTS[layer];
}

static karst_vec3 waves(double u, double v) {
    return (karst_vec3){0.5 + 0.3 * sin(2 * M_PI * u), 0.5 + 0.3 * cos(2 * M_PI * v), 0.9};
}

TEST(the_plain_sample_draws_what_the_plainest_material_does) {
    stage_white_layers(make_painted_terrain(10, 9, 2, five_layers));
    material.height_blend = 0;
    for (int i = 0; i < 10; i++) {
        set_color(&layers[i], i % 3 != 0, i % 2, i > 3);
        layers[i].tiling = 30 + 5 * i;
        layers[i].albedo = layers[i].normal = make_image(32, waves);
    }
    const shot *built_in = material_shot(from_above(100));
    use_shader(sample("plain-triplanar"));
    assert_true(contrast(built_in) > 3);
    const shot *whole = material_shot(from_above(100));
    assert_near(mean_difference(built_in, whole), 0, 2.3);

    // Its material alone, as a surface file. The sample ignores variation, which the built-in material would show.
    const char *text = strstr(sample("plain-triplanar"), "// @ignifx uniform");
    use_shader(text_of("// @ignifx surface\n%.*s", (int)(strstr(text, "@vertex") - text), text));
    material.variation = 4;
    assert_near(mean_difference(whole, material_shot(from_above(100))), 0, 0.5);
}

static const char WHOLE[] =
    "// @ignifx shader\n// @karst include terrain\n"
    "// @ignifx system worldViewProjection, view, projection, cameraPosition, time, mainLightDirection\n"
    "// @ignifx uniform show: u32\n// @ignifx define HALF = .5\n// @ignifx define ON = true\n"
    "@vertex fn mainVertex(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> KarstVertex {\n"
    "  var out = karst_terrain_vertex(v, i);\n"
    "  let world = vec4f(karst_world_position(out.position), 1);\n"
    "  out.clip = HALF * (shaderSystem.worldViewProjection * world + shaderSystem.projection * shaderSystem.view * "
    "world);\n"
    "  return out;\n}\n"
    "@fragment fn mainFragment(vertex: KarstVertex) -> @location(0) vec4f {\n"
    "  let shown = array(vertex.weights.xyz, unpack4x8unorm(vertex.layers).xyz * 25.5,\n"
    "    vec3f(vertex.weights.w, unpack4x8unorm(vertex.layers).w * 25.5, f32(vertex.fallback) / 10),\n"
    "    vec3f(shaderUniforms.time, shaderSystem.cameraPosition.y / 100, -shaderUniforms.mainLightDirection.y));\n"
    "  return vec4f(select(vec3f(), pow((shown[shaderUniforms.show] + 0.055) / 1.055, vec3f(2.4)), ON), 0);\n}";

TEST(the_library_matches_forward_shading_on_partly_covered_pixels) {
    stage_white_layers(make_rough_terrain(200, 200, 1));
    set_color(&layers[0], 0.6, 0.5, 0.2);
    stage.frame.antialias = stage.frame.forward = true;
    const karst_camera camera = look_from((karst_vec3){60, 90, -200}, ORIGIN);
    const shot *built_in = material_shot(camera);
    use_shader("// @ignifx shader\n// @karst include terrain\n"
               "@vertex fn mainVertex(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32)\n"
               "  -> KarstGroundVertex {\n"
               "  let vertex = karst_terrain_vertex(v, i);\n"
               "  return KarstGroundVertex(vertex.clip, vertex.position);\n}\n"
               "@fragment fn mainFragment(vertex: KarstGroundVertex) -> @location(0) vec4f {\n"
               "  let point = karst_ground_point(vertex.position);\n"
               "  return vec4f(karst_light_ground(point, karst_material(point)), 1.0);\n}\n");
    const double difference = mean_difference(built_in, material_shot(camera));
    require(difference < 0.05, "they differ by %g", difference);
}

TEST(a_whole_shader_gets_the_vertex_and_the_system_values) {
    // As five_layers() paints them: 80, 60, 50 and 45 of layers 3, 6, 4 and 1.
    static const int SHOWN[][3] = {{80, 60, 50}, {77, 153, 102}, {45, 26, 230}, {64, 51, 128}};
    stage_white_layers(make_painted_terrain(10, 9, 2, five_layers));
    stage.frame.tone_map = false;
    stage.frame.time = 0.25;
    stage.environment.haze = 0;
    stage.environment.sun_elevation = 30;
    use_shader(WHOLE);
    const karst_camera camera = look_from((karst_vec3){70, 20, 70}, (karst_vec3){80, 0, 80});
    const shot *picture = material_shot(camera);
    const karst_ray ray = pixel_ray(picture, 9, 50);
    assert_near(picture->depth[50][9], -20 / ray.direction.y, 0.02);
    for (size_t i = 0; i < COUNT(SHOWN); i++) {
        stage.frame.antialias = i == 3;
        set_number("show", (double)i);
        assert_color(color_at(take_shot(camera), camera.target), SHOWN[i][0], SHOWN[i][1], SHOWN[i][2]);
    }
}

static const char FILL[] =
    "// @ignifx post\n// @ignifx uniform a: i32 = -2\n// @ignifx uniform b: vec2<f32> = (1, 0)\n"
    "// @ignifx uniform c: vec3<f32> = color(0.5, 0, 0)\n// @ignifx uniform d: f32\n// @ignifx uniform e: mat4x4<f32>\n"
    "// @ignifx texture cards array srgb default black\n"
    "fn mainFragment(input: PostInput) -> vec4f {\n  let u = shaderUniforms;\n"
    "  let card = textureSample(cards, cardsSampler, input.uv, 1).rgb;\n"
    "  let corner = all(input.position < u.screenSize / 2);\n"
    "  return vec4f(select(card, (u.e * vec4f(u.c, 0)).xyz * u.b.x * f32(u.a + 3) + vec3f(0, u.d, u.deltaTime), "
    "corner), 1);\n}";
static const char SWAP[] = "// @ignifx post\nfn mainFragment(input: PostInput) -> vec4f {\n"
                           "  return textureSample(inputTexture, inputTextureSampler, input.uv).bgra;\n}";

TEST(post_files_run_in_order_with_their_values) {
    stage_white_layers(make_level_terrain());
    use_shader(FILL);
    const shot *picture = material_shot(from_above(10));
    assert_color(picture->rgba[5][5], 128, 0, 0);
    assert_color(picture->rgba[50][5], 0, 0, 0);
    material.post_count = 1;
    material.posts = &(karst_wgsl_source){"swap.wgsl", SWAP, strlen(SWAP)};
    assert_color(material_shot(from_above(10))->rgba[5][5], 0, 0, 128);
    set_number("d", 1);
    set_texture("cards", (const karst_image *[]){make_image(5, waves), solid_image(10, 100, 200)}, 2);
    stage.frame.time = 1;
    picture = take_shot(from_above(10));
    assert_color(picture->rgba[5][5], 255, 255, 128);
    assert_color(picture->rgba[50][5], 200, 100, 10);
}

TEST(the_vignette_sample_darkens_only_the_corners) {
    stage_white_layers(make_level_terrain());
    const shot *bare = material_shot(from_above(10));
    use_shader(sample("vignette.post"));
    const shot *picture = material_shot(from_above(10));
    assert_true(color_difference(color_at(picture, ORIGIN), color_at(bare, ORIGIN)) < 1);
    assert_true(perceived(picture->rgba[0][0]).x < perceived(bare->rgba[0][0]).x - 15);
}

#define SURFACE "// @ignifx surface\n"
#define HOOK "fn surface(i: SurfaceInput, s: ptr<function, Surface>) {\n"
#define TERRAIN "// @ignifx shader\n// @karst include terrain\n"
#define VERTEX "@vertex fn mainVertex() -> @builtin(position) vec4f { return vec4f(); }\n"
#define FRAGMENT "@fragment fn mainFragment() -> @location(0) vec4f { return vec4f(); }\n"

TEST(an_error_names_the_users_line_and_the_last_shader_stays) {
    static const struct {
        const char *text, *code;
        uint32_t line;
        const char *message;
    } MISTAKES[] = {
        {SURFACE HOOK "let a = ;\n}", "IGX-0654", 3, "expression"},
        {SURFACE "// @ignifx unifrom a: f32\n" HOOK "}", "IGX-0719", 2, "unifrom"},
        {SURFACE "/* one\r\ntwo */" HOOK "\r\n let a = nowhere;\n}", "KST-0603", 5, "nowhere"},
        {SURFACE HOOK "let a = 1;\n(*s).colour = vec3f();\n}", "KST-0603", 4, "colour"},
        {SURFACE HOOK "let a = 1;\n\nlet b = i.uv * i.worldPosition;\n\n}", "KST-0603", 5, "Multiply"},
        {SURFACE "fn helper(a: vec3f) {}\n" HOOK "\nhelper(i.uv);\n}", "KST-0603", 5, "'surface'"},
        {SURFACE HOOK "\nlet a = karst_triplanar_weights(i.uv);\n}", "KST-0603", 4, "type"},
        {SURFACE "\nfn surface(i: SurfaceInput) {}", "KST-0603", 3, "ptr<function, Surface>"},
        {SURFACE "\nfn surface(i: SurfaceInput, s: ptr<function, f32>) {}", "KST-0603", 3, "surface"},
        {SURFACE "\nfn mainMaterial(i: SurfaceInput) {}", "KST-0603", 3, "KarstGroundPoint"},
        {"// @ignifx post\n\nfn mainFragment(i: PostInput) -> vec3f { return vec3f(); }", "KST-0603", 3, "vec4f"},
        {TERRAIN VERTEX "@fragment fn mainFragment(@location(2) a: f32) -> @location(0) vec4f { return vec4f(a); }",
         "KST-0603", 4, "not provided"},
        {"// @ignifx shader\n" VERTEX FRAGMENT, "KST-0601", 1, "include terrain"},
        {TERRAIN "// @ignifx blend alpha\n" VERTEX FRAGMENT, "KST-0601", 3, "opaque"},
        {TERRAIN "// @ignifx depthTest off\n" VERTEX FRAGMENT, "KST-0601", 3, "depth"},
        {TERRAIN "// @ignifx storage s: f32\n" VERTEX FRAGMENT, "KST-0601", 3, "storage"}};
    stage_white_layers(make_level_terrain());
    use_shader(FILL);
    const shot *good = material_shot(from_above(10));
    for (size_t i = 0; i < COUNT(MISTAKES); i++) {
        karst_error error;
        use_shader(MISTAKES[i].text);
        assert_int_equal(try_material(&error), KARST_INVALID);
        require(error.line == MISTAKES[i].line, "case %zu is at line %u: %s", i, error.line, error.message);
        assert_string_equal(error.code, MISTAKES[i].code);
        assert_string_equal(error.file, "mine.wgsl");
        assert_contains(error.message, MISTAKES[i].message);
        require(!strstr(error.message, "ofUser") && !strchr(error.message, '\n'), "untidy: %s", error.message);
    }
    assert_true(largest_difference(good, take_shot(from_above(10))) == 0);
}

TEST(a_report_from_chromium_names_the_line) {
    static const char TEXT[] = SURFACE HOOK "\nreturn 1u;\n}";
    const karst_wgsl_source source = {.file = "mine.wgsl", .text = TEXT, .size = sizeof TEXT - 1};
    karst_shader *shader;
    karst_error error;
    assert_ok(karst_shader_create(&source, NULL, &shader, &error), &error);
    karst_explain_refusal(shader, span_of("Error while parsing WGSL: :4:1 error: wrong type\nreturn 1u;\n^^^^^^\n"),
                          &error);
    assert_int_equal(error.line, 4);
    assert_string_equal(error.message, "wrong type");

    // A note that quotes the hook's caller does not make the hook's signature wrong.
    karst_explain_refusal(shader,
                          span_of("Error while parsing WGSL: :4:1 error: not here\nreturn 1u;\n^^^^^^\n\n"
                                  ":20:9 note: called by\nfn karst_surface_hook(\n"),
                          &error);
    assert_string_equal(error.message, "not here");
    karst_explain_refusal(shader,
                          span_of("Error while parsing WGSL: :3:1 warning: unreachable\n\n"
                                  ":20:9 error: too many arguments\nfn karst_surface_hook(\n"),
                          &error);
    assert_contains(error.message, "declare it as fn surface");
    karst_shader_destroy(shader);
}

TEST(values_must_suit_their_declarations) {
    static const karst_uniform_value BAD[] = {{"z", 1}, {"b", 3}, {"a", 1, {0.5}}, {"d", 1, {NAN}}, {NULL, 1}};
    stage_white_layers(make_level_terrain());
    use_shader(FILL);
    karst_error error;
    assert_ok(try_material(&error), &error);
    for (size_t i = 0; i < COUNT(BAD); i++) {
        assert_int_equal(karst_renderer_set_uniform(stage.renderer, &BAD[i], &error), KARST_INVALID);
        assert_string_equal(error.code, "KST-0602");
    }
    assert_int_equal(karst_renderer_set_texture(stage.renderer, &(karst_texture_value){"cards"}, &error),
                     KARST_INVALID);
    assert_string_equal(error.pointer, "/material/textures/cards");
}

/** WebGPU adds up the textures of all bind groups, and refuses more than 16. wgpu-native 27 lets that pass. */
TEST(karst_leaves_room_for_seven_textures_of_the_sixteen) {
    int own = 0;
    for (const char *const *part = karst_forward_program.parts; *part; part++) {
        for (const char *at = strstr(*part, "@binding("); at; at = strstr(at + 1, "@binding(")) {
            own += strncmp(strchr(at, ':'), ": texture_", 10) == 0;
        }
    }
    assert_in_range(own, 1, 16 - KARST_MAX_SHADER_TEXTURES);
}

TEST(a_file_may_have_seven_textures) {
    stage_white_layers(make_level_terrain());
    stage.frame.tone_map = false;
    stage.environment.haze = 0;
    const char *pragmas = SURFACE, *product = "vec3f(1)";
    for (int i = 1; i <= 7; i++) {
        pragmas = text_of("%s// @ignifx texture t%d srgb\n", pragmas, i);
        product = text_of("%s * textureSample(t%d, t%dSampler, i.uv).rgb", product, i, i);
    }
    const char *text = text_of("%sfn composite(i: SurfaceInput, lit: vec3f) -> vec3f { return %s; }", pragmas, product);
    use_shader(text);
    material.texture_count = 1;
    material.textures = &(karst_texture_value){"t7", 1, (const karst_image *[]){solid_image(10, 100, 200)}};
    assert_color(color_at(material_shot(from_above(10)), ORIGIN), 10, 100, 200);
    use_shader(text_of("%s\n// @ignifx texture t8", text));
    karst_error error;
    assert_int_equal(try_material(&error), KARST_INVALID);
    assert_contains(error.message, "limit of 7");
}

TEST(chains_that_would_overflow_the_compiler_are_refused) {
    static const char *const LINKS[][2] = {
        {"1 + ", "2,000 parts"}, {"1; _ = 1 + 1 + ", "40,000 tokens"}, {"if a {} else ", "1,000"}};
    static char text[100000];
    stage_white_layers(make_level_terrain());
    for (size_t i = 0; i < COUNT(LINKS); i++) {
        char *end = stpcpy(text, i < 2 ? SURFACE HOOK "_ = " : SURFACE HOOK);
        for (int link = 0; link < 6000; link++) {
            end = stpcpy(end, LINKS[i][0]);
        }
        stpcpy(end, i < 2 ? "1; }" : "{} }");
        use_shader(text);
        karst_error error;
        assert_int_equal(try_material(&error), KARST_INVALID);
        assert_contains(error.message, LINKS[i][1]);
    }
}

TEST(survives_running_out_of_memory) {
    static watched_host watched;
    watch_host(&watched);
    watched.host.thread_count = 1;
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.host = &watched.host;
    desc.device = karst_renderer_get_gpu(stage.renderer)->device;
    karst_renderer *renderer;
    karst_error error;
    stage_white_layers(make_level_terrain());
    assert_ok(karst_renderer_create(&desc, &renderer, &error), &error);
    assert_ok(karst_renderer_set_scene(renderer, stage.terrain, NULL, NULL, &error), &error);
    use_shader(FILL);
    layers[0].albedo = layers[0].height_map = make_image(3, waves);
    const long held = watched.live;
    long refused = 0;
    for (karst_status status = KARST_OUT_OF_MEMORY; status != KARST_OK;) {
        assert_int_equal(status, KARST_OUT_OF_MEMORY);
        assert_int_equal(watched.live, held);
        watched.refuse = watched.allocations + ++refused;
        status = karst_renderer_set_material(renderer, &material, &error);
    }
    assert_true(refused > 20);
    karst_renderer_destroy(renderer);
    assert_int_equal(watched.live, 0);
}

TEST(a_document_sets_every_key) {
    karst_error error;
    assert_ok(karst_png_save("a.png", solid_image(10, 100, 200), NULL, &error), &error);
    write_text("fill.wgsl", FILL);
    write_text("swap.wgsl", SWAP);
    write_text(
        "a.terrain.json",
        "{\"format\": \"karst.terrain\", \"resolution\": 9, \"layers\": [\n"
        "{\"name\": \"a\", \"roughness\": \"a.png\", \"height\": \"a.png\", \"greenDown\": true, \"hideTiling\": "
        "false,\n"
        " \"wall\": {\"albedo\": \"a.png\", \"normal\": \"a.png\", \"roughness\": \"a.png\", \"height\": \"a.png\"}},\n"
        "{\"name\": \"b\", \"roughness\": 0.25, \"normalStrength\": 2, \"variation\": 3}],\n"
        "\"material\": {\"heightBlend\": 0.5, \"variation\": 2, \"variationScale\": 9, \"textureMebibytes\": 7,\n"
        " \"colorMap\": {\"source\": \"a.png\", \"mode\": \"replace\", \"flipRows\": true, \"distance\": [1, 2]},\n"
        " \"shader\": \"fill.wgsl\", \"post\": [\"swap.wgsl\"], \"uniforms\": {\"c\": [0, 0.4, 0.2], \"d\": 0},\n"
        " \"textures\": {\"cards\": [\"a.png\", \"a.png\"]}}}");
    karst_document *document;
    assert_ok(karst_document_load("a.terrain.json", NULL, &document, &error), &error);
    karst_terrain *terrain;
    assert_ok(karst_document_build(document, &terrain, &error), &error);
    stage_white_layers(terrain);
    material = *karst_document_get_info(document)->material;
    const karst_layer_desc *a = &material.layers[0], *b = &material.layers[1];
    assert_true(a->roughness_map && a->height_map && a->green_down && !a->hide_tiling && a->roughness < 0);
    assert_true(a->wall_albedo && a->wall_normal && a->wall_roughness_map && a->wall_height_map);
    assert_true(!b->roughness_map && b->roughness == 0.25 && b->normal_strength == 2 && b->variation == 3);
    assert_true(material.height_blend == 0.5 && material.variation == 2 && material.variation_scale == 9);
    assert_true(material.texture_mebibytes == 7 && material.color_map->mode == KARST_COLOR_MAP_REPLACE);
    assert_true(material.color_map->flip_rows && material.color_map->distance.high == 2);
    assert_ok(karst_material_check_shaders(&material, NULL, &error), &error);
    const shot *picture = material_shot(from_above(10));
    assert_color(picture->rgba[5][5], 51, 102, 0);
    assert_color(picture->rgba[50][5], 200, 100, 10);
    karst_document_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(surface_hooks_change_what_the_material_would),
                                       scratch_test(the_snow_sample_settles_on_high_level_ground),
                                       scratch_test(the_contour_sample_draws_lines_at_whole_heights),
                                       scratch_test(the_steps_to_the_next_pixels_are_the_derivatives),
                                       scratch_test(and_and_or_skip_their_right_sides),
                                       scratch_test(displaced_ground_is_not_culled),
                                       scratch_test(the_plain_sample_draws_what_the_plainest_material_does),
                                       scratch_test(the_library_matches_forward_shading_on_partly_covered_pixels),
                                       scratch_test(a_whole_shader_gets_the_vertex_and_the_system_values),
                                       scratch_test(post_files_run_in_order_with_their_values),
                                       scratch_test(the_vignette_sample_darkens_only_the_corners),
                                       scratch_test(an_error_names_the_users_line_and_the_last_shader_stays),
                                       scratch_test(a_report_from_chromium_names_the_line),
                                       scratch_test(values_must_suit_their_declarations),
                                       scratch_test(a_file_may_have_seven_textures),
                                       cmocka_unit_test(karst_leaves_room_for_seven_textures_of_the_sixteen),
                                       scratch_test(chains_that_would_overflow_the_compiler_are_refused),
                                       scratch_test(survives_running_out_of_memory),
                                       scratch_test(a_document_sets_every_key)};
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
