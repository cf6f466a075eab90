/** Pragmas and the six rules. Each case lists the problems that it expects as "line:code", in order. */
#include "karst/wgsl.h"
#include "support/testing.h"
#include "support/watched_host.h"

#define SHADER "// @ignifx shader\n"
#define SURFACE "// @ignifx surface\n"
#define POST "// @ignifx post\n"
#define STAGES "\n@vertex fn mainVertex() {} @fragment fn mainFragment() {}"
#define HOOK "\nfn surface() {}"
#define EFFECT "\nfn mainFragment() {}"

typedef struct example {
    const char *text, *problems, *message;
} example;

typedef struct findings {
    char problems[256], messages[8192];
} findings;

static void note(void *user, const karst_error *problem) {
    findings *found = user;
    assert_string_equal(problem->file, "a.wgsl");
    sprintf(found->problems + strlen(found->problems), "%s%u:%s", found->problems[0] ? " " : "", problem->line,
            problem->code + strlen("IGX-0"));
    sprintf(found->messages + strlen(found->messages), "%s\n", problem->message);
}

/** As written, and as a Windows editor would save it. */
static void expect_problems(const example *given) {
    char windows[4096] = "\xEF\xBB\xBF";
    char *end = windows + strlen(windows);
    for (const char *at = given->text; *at; at++) {
        end += sprintf(end, *at == '\n' ? "\r%c" : "%c", *at);
    }
    const char *const texts[] = {given->text, windows};
    for (size_t i = 0; i < COUNT(texts); i++) {
        findings found = {"", ""};
        karst_error error;
        const karst_wgsl_source source = {"a.wgsl", texts[i], strlen(texts[i])};
        const karst_status status = karst_wgsl_check(&source, NULL, note, &found, &error);
        require(strcmp(found.problems, given->problems) == 0, "expected \"%s\", found \"%s\" in:\n%s\n%s",
                given->problems, found.problems, given->text, found.messages);
        assert_int_equal(status, given->problems[0] ? KARST_INVALID : KARST_OK);
        if (given->message) {
            assert_contains(found.messages, given->message);
            assert_int_equal(error.line, strtol(given->problems, NULL, 10));
        }
    }
}

#define EXPECT_ALL(...)                                                                                                \
    static const example EXAMPLES[] = {__VA_ARGS__};                                                                   \
    for (size_t i = 0; i < COUNT(EXAMPLES); i++) {                                                                     \
        expect_problems(&EXAMPLES[i]);                                                                                 \
    }

TEST(a_syntax_error_is_the_only_problem){EXPECT_ALL({"// @ignifx shadr\nvar<uniform> a: f32;\nfn", "3:654", "a name"})}

TEST(a_file_has_one_form){
    EXPECT_ALL({"", "1:655", "no form"}, {"\t//@ignifx   surface  " HOOK, ""}, {"/*\n" SURFACE "*/" HOOK, ""},
               {"/// @ignifx surface\n/*\n * // @ignifx post\n*/ const a = 1; // @ignifx shader", "1:655"},
               {SURFACE "// @ignifx/core reads this" HOOK, ""}, {SURFACE SURFACE POST HOOK, "2:655", "second form"},
               {"\n" POST SHADER STAGES, "2:655 3:655"},
               {"fn displace() { textureLoad(t); shaderUniforms.a = 1; }\nvar s: sampler;", "1:655 2:655"})}

TEST(block_members_must_be_declared){EXPECT_ALL(
    {SHADER "// @ignifx system time, view\n// @ignifx uniform a: f32\n"
            "const b = shaderUniforms.a + shaderUniforms.time + shaderSystem.view[0].x;" STAGES,
     ""},
    {SHADER "const b = shaderUniforms.a + shaderUniforms . a;" STAGES, "2:655 2:655", "uniform a: TYPE"},
    {SHADER "const b = shaderSystem\n.cameraPosition;" STAGES, "2:655", "system cameraPosition"},
    {SHADER "// @ignifx system time\nconst b = shaderSystem.time;" STAGES, "3:655", "write shaderUniforms.time"},
    {SHADER "fn f(shaderUniforms: A) { _ = shaderUniforms.a + b.shaderSystem.c; } // shaderSystem.d" STAGES, ""},
    {POST "const b = shaderUniforms.time + shaderUniforms.screenSize;" EFFECT, ""},
    {POST "const b = shaderUniforms.a;\nconst c = shaderSystem.view;" EFFECT, "2:655 3:655"},
    {SURFACE "const b = (surfaceUniforms).a + shaderUniforms.c;" HOOK, "2:655", "surfaceUniforms.a"})}

TEST(textures_must_be_declared){EXPECT_ALL(
    {SURFACE "// @ignifx texture t\nfn f() { textureSample(t, tSampler, uv); textureGather(0, t); }" HOOK, ""},
    {SURFACE "fn f() { textureSampleLevel(\nt, s, uv, 0); }" HOOK, "2:655", "texture t\""},
    {SURFACE "const c = 1; fn f() { textureGather(c, t, s, uv);\ntextureGather(d, s, uv); }" HOOK, "2:655 3:655",
     "\"t\""},
    {SURFACE "fn f(t: texture_2d<f32>) { textureLoad(t); } fn textureSampleTwice(uv: vec2f) {}\n"
             "fn g() { textureSampleTwice(ORIGIN); }" HOOK,
     ""},
    {SURFACE "alias T = texture_2d<f32>; fn f(t: T, n: f32) {}\nfn g() { f(lost, N); }" HOOK, "3:655", "lost"},
    {POST "fn f() { textureDimensions(inputTexture); }" EFFECT, ""},
    {SURFACE "fn f() { textureDimensions(inputTexture); }" HOOK, "2:655"},
    {SHADER "// @karst include terrain\nfn f() { textureLoad(karst_layer_colors); }" STAGES, ""},
    {SHADER "fn f() { textureLoad(karst_layer_colors); }" STAGES, "2:655"})}

TEST(each_form_needs_its_entry_points){
    EXPECT_ALL({"\n" SHADER "fn mainVertex() {} @vertex fn mainFragment() {}", "2:655 2:655",
                "mainVertex\"; add it\na shader needs \"@fragment"},
               {POST "@fragment fn mainFragment() {}", "1:655", "without @fragment"},
               {SURFACE "@vertex fn displace() {} const surface = 1;", "1:655", "hook"},
               {SURFACE "fn composite() {}", ""}, {SURFACE "fn displace() {}", ""})}

TEST(bindings_may_not_be_declared_by_hand){
    EXPECT_ALL({SURFACE "@group(2) @binding(N + (1))\nvar<storage, read>\nb: B;" HOOK, "3:655",
                "storage buffer \"b\" by hand, at @group(2) @binding(N + (1))"},
               {SURFACE
                "var<uniform> a: A;\nvar s: sampler_comparison;\nalias T = texture_storage_2d<a, b>; var t: T;\n"
                "var<immediate> i: I;" HOOK,
                "2:655 3:655 4:655 5:655", "@group(0) @binding(0)"},
               {SURFACE "// @ignifx texture t\nvar t: texture_2d<f32>;" HOOK, "3:655", "already declares"},
               {SURFACE "var t: texture_2d<f32>;\nfn f() { textureLoad(t); }" HOOK, "2:655 3:655"},
               {SURFACE "var<private> a: A; var<workgroup> b: B; override c = 1; alias L = L; var l: L;" HOOK, ""})}

TEST(the_vertex_stage_reaches_nothing_of_the_fragment_stage){
    EXPECT_ALL({SURFACE "@vertex fn v() { switch a() { default {} } loop { continuing { break if b(); } } }\n"
                        "fn a() { textureSample(c.t);\ntextureSample(c.t); }\nfn b() { _ = fwidth(1); }" HOOK,
                "3:655 5:655", "calls textureSample in \"a\""},
               {SURFACE "@vertex fn v() { textureSampleBias(c.t); }\n@vertex fn w() { textureSampleCompare(c.t); }\n"
                        "@vertex fn x() { discard; }" HOOK,
                "2:655 3:655 4:655"},
               {SURFACE "@vertex fn v() { textureSampleLevel(c.t); } fn a() { textureSample(c.t); }" HOOK, ""},
               {SURFACE "// @ignifx texture t\nfn displace() { a(); }\nfn a() { textureGather(0, t); }", "4:655",
                "displace may read no texture"},
               {SHADER "// @ignifx texture t\nfn displace() { textureLoad(t); }" STAGES, ""})}

TEST(problems_on_one_line_keep_the_order_of_the_rules){
    EXPECT_ALL({SURFACE "fn displace() { textureLoad(t, surfaceUniforms.a); } var s: sampler;",
                "2:655 2:655 2:655 2:655",
                "uniform a: TYPE\"\ntextureLoad reads the texture \"t\", which is not declared; add \"// @ignifx "
                "texture t\"\ndeclares the sampler"})}

TEST(malformed_pragmas_are_refused) {
    static const char *const LINES[][2] = {{"", "a directive"},
                                           {"unifrom a: f32", "\"unifrom\""},
                                           {"Blend alpha", "\"Blend\""},
                                           {"attributes position,", "an attribute"},
                                           {"attributes position, uv, uv", "twice"},
                                           {"system time, clock", "\"clock\""},
                                           {"system time, time", "already declared"},
                                           {"uniform 2a: f32", "a name"},
                                           {"uniform größe: f32", "ASCII"},
                                           {"uniform filter: f32", "reserves"},
                                           {"uniform a", "needs a type"},
                                           {"uniform a: vec3f", "\"vec3f\""},
                                           {"uniform a: f32 = 1f", "\"1f\""},
                                           {"uniform a: f32 = 0,5", "\"0,5\""},
                                           {"uniform a: f32 = 1e999", "\"1e999\""},
                                           {"uniform a: f32 =", "not a default"},
                                           {"uniform a: vec3<f32> = 1", "3 numbers, not 1"},
                                           {"uniform a: vec4<f32> = color(1, 1, 1)", "4 numbers, not 3"},
                                           {"uniform a: vec2<f32> = (1, Infinity)", "finite"},
                                           {"uniform a: vec2<f32> = (1, 2", "never closed"},
                                           {"uniform a: f32 color", "colour"},
                                           {"uniform a: vec3<f32> color(1, 1, 1)", "found \"color(1, 1, 1)\""},
                                           {"uniform a: f32 range(1)", "2 numbers"},
                                           {"uniform a: f32 step(1) step(1)", "twice"},
                                           {"uniform a: f32 tooltip(\"open)", "never closed"},
                                           {"uniform a: f32 // remark", "\"// remark\""},
                                           {"texture t linear", "\"linear\""},
                                           {"texture t: srgb", "option"},
                                           {"texture t default grey", "\"grey\""},
                                           {"storage s:", "needs a type"},
                                           {"define A = yes", "true, false"},
                                           {"define A 1", "true, false"},
                                           {"blend", "opaque, alpha, additive or premultiplied"},
                                           {"cull front", "back or none"},
                                           {"depthTest on depthTest off", "already given"},
                                           {"blend alpha uniform a: f32", "share this line"},
                                           {"displace -1", "from 0"},
                                           {"displace 1 2", "one number"}};
    for (size_t i = 0; i < COUNT(LINES); i++) {
        char text[256];
        sprintf(text, SHADER "// @ignifx %s" STAGES, LINES[i][0]);
        expect_problems(&(example){text, "2:719", LINES[i][1]});
    }
}

TEST(pragmas_must_agree_with_each_other) {
    EXPECT_ALL({"// @ignifx surface snow" HOOK, "1:719", "\"snow\""},
               {SURFACE "// @ignifx texture t\n// @ignifx define tSampler = 1" HOOK, "3:719", "sampler"},
               {SURFACE "// @ignifx uniform a: vec3f\n// @ignifx storage a: A\nconst b = surfaceUniforms.a;" HOOK,
                "2:719 3:719"},
               {SHADER "// @ignifx attributes uv" STAGES, "1:719", "position"},
               {SHADER "// @ignifx attributes uv\n// @karst include terrain" STAGES, ""},
               {SHADER "// @ignifx attributes position\n// @ignifx attributes uv" STAGES, "3:719"},
               {SHADER "// @karst include terain" STAGES, "2:719", "include terrain"},
               {SHADER "// @ignifx transmissive" STAGES, "1:719", "blend"},
               {POST "// @ignifx displace 1\n// @karst include terrain" EFFECT, "1:719 1:719"},
               {POST "// @ignifx uniform time: f32" EFFECT, "2:719", "already has"})
}

static const char DECLARES_EVERYTHING[] =
    SHADER "// @karst include terrain\n"
           "// @ignifx attributes position, normal,uv2\n"
           "// @ignifx uniform depth:f32=-12.5e-1 tooltip(\"a \\\"deep\\\" (one)\") step(.5) range(5, -1)\n"
           "// @ignifx uniform tint: vec3<f32> = color(0.1, 1., +2)\n"
           "// @ignifx uniform odd: vec4<f32> = (0x1f, , 0b11, 1E2) color\n"
           "// @ignifx uniform turn: mat4x4<f32>\n"
           "// @ignifx texture mask default black array srgb\n"
           "// @ignifx storage points: array<vec4<f32>, 4>\n"
           "// @ignifx define FAST = true\n"
           "// @ignifx transmissive cull none blend additive transmissive instancing matrices-colors\n"
           "// @ignifx displace 2.5" STAGES;

static karst_status create_with(const karst_host *host, void *user) {
    karst_shader *shader;
    const karst_status status =
        karst_shader_create(&(karst_wgsl_source){NULL, user, strlen(user)}, host, &shader, NULL);
    karst_shader_destroy(shader);
    return status;
}

TEST(a_shader_keeps_its_declarations) {
    karst_shader *shader;
    karst_error error;
    const karst_wgsl_source source = {"a.wgsl", DECLARES_EVERYTHING, strlen(DECLARES_EVERYTHING)};
    assert_ok(karst_shader_create(&source, NULL, &shader, &error), &error);
    assert_int_equal(karst_shader_get_form(shader), KARST_SHADER_WHOLE);
    assert_true(karst_shader_includes_terrain(shader));
    const karst_shader_uniform *depth = karst_shader_get_uniform(shader, 0);
    assert_string_equal(depth->name, "depth");
    assert_string_equal(depth->tooltip, "a \"deep\" (one)");
    assert_true(depth->value[0] == -1.25 && depth->step == 0.5 && depth->range.low == 5 && depth->range.high == -1);
    assert_true(depth->line == 4 && !depth->color);
    const karst_shader_uniform *tint = karst_shader_get_uniform(shader, 1);
    assert_true(tint->color && tint->count == 3 && !tint->has_range);
    assert_memory_equal(tint->value, ((double[]){0.1, 1, 2}), 3 * sizeof(double));
    assert_memory_equal(karst_shader_get_uniform(shader, 2)->value, ((double[]){31, 0, 3, 100}), 4 * sizeof(double));
    assert_memory_equal(karst_shader_get_uniform(shader, 3)->value,
                        ((double[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}), 16 * sizeof(double));
    assert_null(karst_shader_get_uniform(shader, 4));
    const karst_shader_texture *mask = karst_shader_get_texture(shader, 0);
    assert_true(mask->srgb && mask->array && !mask->normal && mask->unbound == KARST_TEXTURE_BLACK);
    assert_null(karst_shader_get_texture(shader, 1));
    karst_shader_destroy(shader);
    assert_int_equal(create_with(NULL, SHADER), KARST_INVALID);
}

TEST(survives_running_out_of_memory_and_damage) {
    refuse_each_allocation(create_with, (void *)DECLARES_EVERYTHING);
    uint64_t seed = 2;
    for (int round = 0; round < 3000; round++) {
        char text[sizeof DECLARES_EVERYTHING];
        memcpy(text, DECLARES_EVERYTHING, sizeof text);
        const char damage = "\n\r \"(),:=\\-.x\x80"[random_int(&seed, 0, 14)];
        text[random_int(&seed, 0, sizeof text - 2)] = damage;
        assert_in_range(create_with(NULL, text), KARST_OK, KARST_INVALID);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_syntax_error_is_the_only_problem),
                                       cmocka_unit_test(a_file_has_one_form),
                                       cmocka_unit_test(block_members_must_be_declared),
                                       cmocka_unit_test(textures_must_be_declared),
                                       cmocka_unit_test(each_form_needs_its_entry_points),
                                       cmocka_unit_test(bindings_may_not_be_declared_by_hand),
                                       cmocka_unit_test(the_vertex_stage_reaches_nothing_of_the_fragment_stage),
                                       cmocka_unit_test(problems_on_one_line_keep_the_order_of_the_rules),
                                       cmocka_unit_test(malformed_pragmas_are_refused),
                                       cmocka_unit_test(pragmas_must_agree_with_each_other),
                                       cmocka_unit_test(a_shader_keeps_its_declarations),
                                       cmocka_unit_test(survives_running_out_of_memory_and_damage)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
