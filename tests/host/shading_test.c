/** The material for other engines: its textures and uniforms, and its GLSL and HLSL under Khronos's glslang. */
#include "cli/support/run.h"
#include "karst/shading.h"
#include "support/watched_host.h"

#define SHADERS KARST_BINARY_DIR "/share/karst/shaders"

/** The least that a host writes around the libraries. */
static const char VERTEX_MAIN[] =
    "in ivec4 first, second, third; out vec3 ground;\n"
    "void main() {\n"
    "    KarstPlacedVertex vertex = karst_place_ground_vertex(uint(gl_VertexID), first, second, third);\n"
    "    if (third.z > 0) vertex = karst_place_cave_vertex(uint(gl_VertexID));\n"
    "    if (third.w > 0) vertex.position = karst_place_wall_vertex(uint(gl_VertexID), first, second, third);\n"
    "    ground = vertex.ground; gl_Position = vec4(vertex.position + vertex.normal, 1);\n"
    "}\n";
static const char FRAGMENT_MAIN[] =
    "in vec3 ground; out vec4 color;\n"
    "void main() {\n"
    "    KarstSurface surface = karst_ground_surface(ground);\n"
    "    surface.normal += karst_cave_surface(ground, ground, 0.0, vec4(1), vec4(0), uvec2(0)).normal;\n"
    "    if (karst_ground_is_hole(ground)) discard;\n"
    "    color = vec4(karst_composite(ground, surface.albedo * surface.normal), surface.roughness);\n"
    "}\n";

/** Every hook, every type of uniform, both kinds of texture, and the library. */
static const char SURFACE[] =
    "// @ignifx surface\n"
    "// @ignifx uniform lift: f32 = 2\n"
    "// @ignifx uniform tint: vec3<f32> = (0.25, 0.5, 0.75)\n"
    "// @ignifx uniform count: u32 = 7\n"
    "// @ignifx uniform shift: vec2<f32>\n"
    "// @ignifx uniform turn: mat4x4<f32>\n"
    "// @ignifx texture moss srgb\n"
    "// @ignifx texture tiles array\n"
    "// @ignifx system time, mainLightDirection, cameraPosition\n"
    "// @ignifx displace 3\n"
    "fn displace(input: DisplaceInput) -> vec3f { return input.normal * surfaceUniforms.lift * "
    "sin(shaderUniforms.time); }\n"
    "fn mainMaterial(point: KarstGroundPoint) -> KarstSurface {\n"
    "    var made = karst_material(point);\n"
    "    made.albedo *= karst_triplanar_color(karst_layer_colors, karst_tiling_sampler, point, vec3f(0.3), 1.0,\n"
    "                                         "
    "karst_layer_info(karst_layer_weights(point.position).fallback).color_slices).rgb;\n"
    "    return made;\n"
    "}\n"
    "fn surface(input: SurfaceInput, ground: ptr<function, Surface>) {\n"
    "    (*ground).baseColor *= textureSample(moss, mossSampler, input.uv + surfaceUniforms.shift).rgb * "
    "surfaceUniforms.tint;\n"
    "    (*ground).emissive = (surfaceUniforms.turn * textureSample(tiles, tilesSampler, input.uv, "
    "surfaceUniforms.count)).rgb;\n"
    "}\n"
    "fn composite(input: SurfaceInput, lit: vec3f) -> vec3f {\n"
    "    return lit * dot(shaderUniforms.mainLightDirection, shaderSystem.cameraPosition);\n"
    "}\n";

static karst_material_desc with_shader(const char *text) {
    static karst_wgsl_source source;
    source = (karst_wgsl_source){"mine.wgsl", text, strlen(text)};
    karst_material_desc material = karst_material_desc_default();
    material.shader = &source;
    return material;
}

static karst_shading *create(const karst_material_desc *material, uint32_t layer_count) {
    karst_shading *shading;
    karst_error error;
    assert_ok(karst_shading_create(material, layer_count, NULL, &shading, &error), &error);
    return shading;
}

static const karst_shading_texture *texture_named(const karst_shading *shading, const char *name) {
    const karst_shading_texture *texture = karst_shading_get_texture(shading, 0);
    for (uint32_t i = 1; texture && strcmp(texture->name, name) != 0; i++) {
        texture = karst_shading_get_texture(shading, i);
    }
    require(texture, "there is no texture %s", name);
    return texture;
}

/** Both versions link, and the shading has each texture and as many uniforms as they declare. */
static void assert_glsl_suits(const char *folder, const karst_shading *shading) {
    static const char *const VERSIONS[2][2] = {{"330", "330"}, {"300es", "300 es"}};
    for (size_t i = 0; i < COUNT(VERSIONS); i++) {
        const char *vertex = read_file(text_of("%s/ground.vertex.%s.glsl", folder, VERSIONS[i][0]), NULL);
        const char *fragment = read_file(text_of("%s/ground.fragment.%s.glsl", folder, VERSIONS[i][0]), NULL);
        write_text("ground.vert", text_of("#version %s\n%s%s", VERSIONS[i][1], vertex, VERTEX_MAIN));
        write_text("ground.frag", text_of("#version %s\n%s%s", VERSIONS[i][1], fragment, FRAGMENT_MAIN));
        const run_result linked = run_program(ARGUMENTS("glslangValidator", "-l", "ground.vert", "ground.frag"), "");
        require(linked.status == 0, "%s", linked.output);
        assert_contains(fragment, text_of("ivec4 karst_uniforms[%u];", karst_shading_get_info(shading)->uniform_count));
        for (const char *at = strstr(fragment, "sampler"); at; at = strstr(at + 1, "sampler")) {
            char name[64], end;
            if (sscanf(at, "%*s %63[A-Za-z_]%c", name, &end) == 2 && end == ';' && !strstr(name, "_pool")) {
                texture_named(shading, name);
            }
        }
    }
}

TEST(the_installed_glsl_links) {
    karst_shading *shading = create(NULL, 3);
    assert_null(karst_shading_get_info(shading)->surface_wgsl);
    assert_glsl_suits(SHADERS, shading);
    karst_shading_destroy(shading);
}

/** Each main function calls all that its library exports. */
static const struct {
    const char *library, *stage, *main;
} HLSL_STAGES[] = {
    {"ground.fragment", "frag",
     "float4 main(float3 a : A) : SV_Target {\n"
     "    float3 color = karst_ground_surface(a).albedo + karst_cave_surface(a, a, 0, 1, 0, 0).normal;\n"
     "    return float4(karst_composite(a, color), karst_ground_is_hole(a)); }"},
    {"ground.vertex", "vert",
     "float4 main(uint i : SV_VertexID, int4 a : A) : SV_Position {\n"
     "    return float4(karst_place_ground_vertex(i, a, a, a).position + karst_place_cave_vertex(i).position\n"
     "                  + karst_place_wall_vertex(i, a, a, a), 1); }"},
    {"plants.vertex", "vert",
     "float4 main(uint i : SV_VertexID, float4 a : A) : SV_Position {\n"
     "    return karst_place_plant_vertex(i, a, a, 0).tint\n"
     "           + karst_place_impostor_vertex(i, a, a, a.xyz, 0).position.xyzz; }"},
    {"plants.fragment", "frag",
     "float4 main(float4 a : A) : SV_Target {\n"
     "    return float4(karst_plant_surface(a, a.xyz, a.xyz, 0, a.xy).albedo.xy,\n"
     "                  karst_plant_light(karst_impostor_surface(a, a.xyz, a.xyz, a.xyz, a.xy), 1, a.xyz, a.xyz)); }"},
    {"sky.fragment", "frag", "float4 main(float3 a : A) : SV_Target { return karst_sky_cover(a); }"},
    {"water.vertex", "vert",
     "float4 main(float4 a : A) : SV_Position { return karst_place_water_vertex(a, a, a.xy).place; }"},
    {"water.fragment", "frag",
     "float4 main(float4 a : A) : SV_Target { return karst_water_surface(a, a).normal.xyzz; }"},
};

static void assert_hlsl_compiles(const char *folder, size_t index) {
    const char *library = read_file(text_of("%s/%s.hlsl", folder, HLSL_STAGES[index].library), NULL);
    write_text("main.hlsl", text_of("%s%s\n", library, HLSL_STAGES[index].main));
    const run_result compiled = run_program(
        ARGUMENTS("glslangValidator", "-D", "-V", "-Od", "-e", "main", "-S", HLSL_STAGES[index].stage, "main.hlsl"),
        "");
    require(compiled.status == 0, "%s: %s", HLSL_STAGES[index].library, compiled.output);
}

TEST(the_installed_hlsl_compiles) {
    for (size_t i = 0; i < COUNT(HLSL_STAGES); i++) {
        assert_hlsl_compiles(SHADERS, i);
    }
}

TEST(a_surface_file_is_translated_with_the_library) {
    const char *const texts[] = {SURFACE, read_file(KARST_SOURCE_DIR "/examples/shaders/contours.surface.wgsl", NULL)};
    for (size_t i = 0; i < COUNT(texts); i++) {
        const karst_material_desc material = with_shader(texts[i]);
        karst_shading *shading = create(&material, 1);
        write_text("surface.wgsl", karst_shading_get_info(shading)->surface_wgsl);
        assert_succeeds(run_program(ARGUMENTS("node", KARST_SOURCE_DIR "/src/wgsl/translate/write.mjs",
                                              KARST_DEPS "/naga", "out", "surface.wgsl"),
                                    ""));
        assert_glsl_suits("out", shading);
        assert_contains(read_file("out/ground.fragment.hlsl", NULL), "_ofUser(");
        assert_hlsl_compiles("out", 0);
        assert_hlsl_compiles("out", 1);
        assert_contains(read_file("out/ground.fragment.metal", NULL), "_ofUser(");
        karst_shading_destroy(shading);
    }
}

TEST(a_surface_files_uniforms_lie_where_wgsl_puts_them) {
    const karst_material_desc material = with_shader(SURFACE);
    karst_shading *plain = create(NULL, 1), *shading = create(&material, 1);
    const karst_shading_info *info = karst_shading_get_info(shading);
    const int32_t *block = info->uniforms + 4 * karst_shading_get_info(plain)->uniform_count;
    karst_shading_view view = karst_shading_view_default();
    view.time = 9;
    karst_error error;
    assert_ok(karst_shading_update(shading, &(karst_terrain_uniforms){0}, &view, &error), &error);
    assert_ok(karst_shading_set_uniform(shading, &(karst_uniform_value){"lift", 1, {5}}, &error), &error);
    // After screenSize come time, two more floats, lift, and at the next multiple of 16 bytes tint and count.
    assert_memory_equal(block + 2, &(float){9}, 4);
    assert_memory_equal(block + 5, &(float){5}, 4);
    assert_memory_equal(block + 8, ((float[]){0.25F, 0.5F, 0.75F}), 12);
    assert_int_equal(block[11], 7);
    assert_near(info->displacement, 3, 0);
    assert_int_equal(karst_shading_set_uniform(shading, &(karst_uniform_value){"lfit", 1, {5}}, NULL), KARST_INVALID);
    view.eye.y = NAN;
    assert_int_equal(karst_shading_update(shading, &(karst_terrain_uniforms){0}, &view, NULL), KARST_INVALID);
    karst_shading_destroy(plain);
    karst_shading_destroy(shading);
}

TEST(each_mip_level_holds_all_its_slices) {
    static const uint8_t RED[] = {255, 0, 0, 255, 0, 0}, BLUE_AND_BLACK[] = {0, 0, 255, 0, 0, 0}, HALF[] = {128};
    karst_layer_desc layers[2] = {karst_layer_desc_default(), karst_layer_desc_default()};
    layers[0].albedo = &(karst_image){2, 1, 3, KARST_PIXEL_U8, RED};
    layers[1].albedo = &(karst_image){2, 1, 3, KARST_PIXEL_U8, BLUE_AND_BLACK};
    layers[0].height_map = layers[1].height_map = &(karst_image){1, 1, 1, KARST_PIXEL_U8, HALF};
    karst_material_desc material = karst_material_desc_default();
    material.layers = layers;
    material.layer_count = 2;
    karst_shading *shading = create(&material, 2);
    const karst_shading_texture *colors = texture_named(shading, "karst_layer_colors");
    assert_true(colors->width == 2 && colors->height == 1 && colors->depth == 2 && colors->level_count == 2);
    // Half of the light is 188 in sRGB.
    static const uint8_t EXPECTED[][4] = {{255, 0, 0, 128}, {255, 0, 0, 128}, {0, 0, 255, 128},
                                          {0, 0, 0, 128},   {255, 0, 0, 128}, {0, 0, 188, 128}};
    assert_int_equal(colors->size, sizeof EXPECTED);
    assert_memory_equal(colors->texels, EXPECTED, sizeof EXPECTED);
    karst_shading_destroy(shading);
}

static karst_status create_and_destroy(const karst_host *host, void *material) {
    karst_shading *shading;
    const karst_status status = karst_shading_create(material, 2, host, &shading, NULL);
    karst_shading_destroy(shading);
    return status;
}

TEST(a_whole_shader_is_left_out_with_a_warning_and_failures_leave_nothing) {
    karst_material_desc material = with_shader(read_file(KARST_SOURCE_DIR "/examples/shaders/voxel-strata.wgsl", NULL));
    watched_host watched;
    watch_host(&watched);
    assert_int_equal(create_and_destroy(&watched.host, &material), KARST_OK);
    assert_int_equal(watched.warning_count, 1);
    material = with_shader(SURFACE);
    refuse_each_allocation(create_and_destroy, &material);
    material.roughness = 2;
    assert_int_equal(create_and_destroy(NULL, &material), KARST_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_installed_glsl_links),
        scratch_test(the_installed_hlsl_compiles),
        scratch_test(a_surface_file_is_translated_with_the_library),
        cmocka_unit_test(a_surface_files_uniforms_lie_where_wgsl_puts_them),
        cmocka_unit_test(each_mip_level_holds_all_its_slices),
        scratch_test(a_whole_shader_is_left_out_with_a_warning_and_failures_leave_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
