/** The parser, against the grammar of the WGSL specification. */
#include "karst/wgsl.h"
#include "support/testing.h"
#include "support/watched_host.h"

static const char EVERY_CONSTRUCT[] =
    "enable f16, clip_distances,; requires pointer_composite_access; diagnostic(off, a.b,);\n"
    "alias Row = array<vec4<f32>, 4,>; ; const_assert 1 < 2;\n"
    "struct Light { @align(16) @size(32,) at: vec3f, @location(0) @interpolate(flat, either) id: u32, }\n"
    "@id(7) override gain: f32 = 1.5; override bias: f32;\n"
    "@group(0) @binding(1) var<storage, read_write> lights: array<Light>;\n"
    "var<private> größe: ptr<function,array<vec2<i32>,(8>>1)>>= 0;\n"
    "const numbers = array(0, 12i, 7u, 0x1Fu, 0f, 1h, .5, 5., 01.5, 1e-3f, 0X.8p+2h, 0x1p4, 0x1.f);\n"
    "@must_use @const fn pick(@builtin(position) a: f32, b: f32,) -> @invariant @location(0) f32 @diagnostic(off, x) "
    "{\n"
    "  /* outer /* inner */ still outer */ const_assert(true);\n"
    "  var x; var<function> y: i32 = -1; let p = &y; *p += 1; (*p)--; _ = lights[0].at.xy[1]; *&y <<= 2u;\n"
    "  if a < b { } else if (a > b) || !true { discard; } else @diagnostic(off, x) { ; }\n"
    "  switch y { case 1, 2, : { break; } case 3, default { } }\n"
    "  switch (y) { default: { } }\n"
    "  loop { if x { continue; } continuing { y++; break if y >= 4; } }\n"
    "  for (var i = 0; i < 4; i++) { } for (;;) { } for (other(); ; other<f32>()) { }\n"
    "  @diagnostic(off, x) while x & y & ~1 { { } }\n"
    "  y >>= 1; y = a--b; y = (a ^ b ^ 1) | 2; y = a << 1 != b * -2 % 3 && a <= b && x;\n"
    "  return bitcast<f32>(y) + vec2<f32>(1).x;\n"
    "}\n";

static karst_status parse_bytes(const char *text, size_t length, karst_error *error) {
    // A copy of the exact size lets the sanitizer see a read past the end.
    char *copy = malloc(length > 0 ? length : 1);
    require(copy, "out of memory");
    memcpy(copy, text, length);
    const karst_status status = karst_wgsl_check_syntax(&(karst_wgsl_source){"a.wgsl", copy, length}, NULL, error);
    free(copy);
    return status;
}

static karst_status parse(const char *text, karst_error *error) {
    return parse_bytes(text, strlen(text), error);
}

TEST(accepts_valid_programs) {
    static const char *const PROGRAMS[] = {
        EVERY_CONSTRUCT,
        "",
        "// only a comment, in Latin-1: caf\xE9",
        "\xEF\xBB\xBF"
        "fn a() {}\r\nfn b() {}\r\n",
        "fn a() {}\xE2\x80\xA8// comment\xC2\x85"
        "fn b() {}",
        "fn f() { g(a < b, c); g((a < b), c > d); x = a < b || c > d; x = a<b>(c); x = a[i < j] > 1; }",
        "fn f() { x = array<i32, select(2, 3, a > b)>(); x = a < (b >= c); let v: vec2<f32>= y; }",
        "fn f() { let f = 1; g(f); } fn g(f: i32) { }",
        "fn min3() { { let min3 = 1; } } fn h(h: Unknown) { h(); }"};
    for (size_t i = 0; i < COUNT(PROGRAMS); i++) {
        karst_error error;
        assert_ok(parse(PROGRAMS[i], &error), &error);
    }
}

TEST(refuses_mistakes_at_their_line) {
    static const struct {
        const char *text;
        uint32_t line;
        const char *message;
    } MISTAKES[] = {{"fn a() {}\nstray\nfn b() {}", 2, "found \"stray\""},
                    {"fn a() {\n let x = $y; }", 2, "character $"},
                    {"fn a() { let x = b ? 1 : 2; }", 1, "select("},
                    {"\n/* a /* b */\nfn a() {}", 2, "never closed"},
                    {"fn a() {\r\n\r\n let x = 1 }", 3, "expected \";\""},
                    {"fn a() {\r\r let x = ; }", 3, "an expression"},
                    {"/*\n\n*/ fn a() {\n", 3, "the \"{\" of line 3"},
                    {"fn a() {\nfn b() {}", 2, "the \"{\" of line 1"},
                    {"fn a() { let target = 1; }", 1, "reserves"},
                    {"fn a() { let loop = 1; }", 1, "a name"},
                    {"const __a = 1;", 1, "two underscores"},
                    {"const _ = 1;", 1, "a name"},
                    {"const a = 012;", 1, "leading zero"},
                    {"const a = 1.0u;", 1, "\"1.0u\""},
                    {"const a = 0x;", 1, "\"0x\""},
                    {"const a = 1e;", 1, "\"1e\""},
                    {"const a = b & c | d;", 1, "parentheses"},
                    {"const a = b && c || d;", 1, "parentheses"},
                    {"const a = b + c << 1;", 1, "parentheses"},
                    {"const a = b == c == d;", 1, "parentheses"},
                    {"const a = f(b < c, d > e);", 1, "found \"e\""},
                    {"const a = +1;", 1, "an expression"},
                    {"const a;", 1, "a value"},
                    {"let a = 1;", 1, "const"},
                    {"const a = 1;\nenable f16;", 2, "directive"},
                    {"struct A {}", 1, "member"},
                    {"struct A { a: f32; }", 1, "between members"},
                    {"alias A = array<f32;", 1, "never closed"},
                    {"alias A = array<>;", 1, "an argument"},
                    {"@vertex struct A { a: f32 }", 1, "after an attribute"},
                    {"@group fn a() {}", 1, "number of arguments"},
                    {"fn a() { if b return; }", 1, "\"{\""},
                    {"fn a() { switch b { } }", 1, "\"case\""},
                    {"fn a() { loop { break if b; } }", 1, "continuing"},
                    {"fn a() { loop { continuing { } b(); } }", 1, "\"}\""},
                    {"fn a() { b + 1; }", 1, "assignment"},
                    {"fn a() { b().c = 1; }", 1, "\";\""},
                    {"fn a() { b<c>; }", 1, "\"(\""},
                    {"fn a() { _ += 1; }", 1, "assignment"},
                    {"fn a() { let b = c++; }", 1, "\";\""},
                    {"const a =\xC2\xA0"
                     "1;",
                     1, "U+00A0"},
                    {"const caf\xE9 = 1;", 1, "not UTF-8"},
                    {"\xFF\xFE"
                     "f",
                     1, "UTF-16"},
                    {"\nfn a() { b(); }\nfn b() {\n a(); }", 1, "\"a\" on line 4"},
                    {"\nfn a() { switch a() { default {} } }", 1, "recursion"},
                    {"fn a() { { let a = 1; } a(); }", 1, "recursion"}};
    for (size_t i = 0; i < COUNT(MISTAKES); i++) {
        karst_error error;
        require(parse(MISTAKES[i].text, &error) == KARST_INVALID, "accepted: %s", MISTAKES[i].text);
        assert_string_equal(error.code, "IGX-0654");
        assert_string_equal(error.file, "a.wgsl");
        assert_contains(error.message, MISTAKES[i].message);
        require(error.line == MISTAKES[i].line, "line %u for: %s", error.line, MISTAKES[i].text);
    }
    karst_error error;
    assert_int_equal(parse_bytes("// a\0b", 6, &error), KARST_INVALID);
}

/** Parses `head`, `count` times `opening`, `middle`, `count` times `closing`, and `tail`. */
static karst_status parse_repeated(const char *const parts[5], size_t count, karst_error *error) {
    char *text = malloc(count * (strlen(parts[1]) + strlen(parts[3])) + 100);
    require(text, "out of memory");
    char *end = text;
    for (size_t part = 0; part < 5; part++) {
        for (size_t i = 0; i < (part % 2 == 1 ? count : 1); i++) {
            end = stpcpy(end, parts[part]);
        }
    }
    const karst_status status = parse(text, error);
    free(text);
    return status;
}

TEST(nesting_stops_at_the_limit) {
    static const char *const NESTS[][5] = {{"const a = ", "(", "1", ")", ";"},
                                           {"const a = ", "b[", "1", "]", ";"},
                                           {"alias A = ", "array<", "f32", ">", ";"},
                                           {"fn a() ", "{", "", "}", ""}};
    for (size_t i = 0; i < COUNT(NESTS); i++) {
        karst_error error;
        assert_ok(parse_repeated(NESTS[i], 256, &error), &error);
        assert_int_equal(parse_repeated(NESTS[i], 257, &error), KARST_OVER_LIMIT);
        assert_contains(error.message, "256");
        assert_int_equal(parse_repeated(NESTS[i], 100000, &error), KARST_OVER_LIMIT);
    }
}

TEST(long_chains_are_not_nesting) {
    static const char *const CHAINS[][5] = {{"const a = ", "!", "b", ".c", ";"},
                                            {"const a = ", "1 + ", "1", "", ";"},
                                            {"const a = f(", "b < c, ", "1", "", ");"},
                                            {"fn a() { ", "if b {} else ", "{}", "", "}"}};
    for (size_t i = 0; i < COUNT(CHAINS); i++) {
        karst_error error;
        assert_ok(parse_repeated(CHAINS[i], 50000, &error), &error);
    }
}

TEST(size_stops_at_the_limit) {
    static const char *const BLANKS[] = {"", "    ", "", "", ""};
    karst_error error;
    assert_ok(parse_repeated(BLANKS, 1 << 20, &error), &error);
    assert_int_equal(parse_repeated(BLANKS, (1 << 20) + 1, &error), KARST_OVER_LIMIT);
    assert_contains(error.message, "4 MiB");
}

TEST(a_long_call_chain_is_followed_to_its_end) {
    enum { FUNCTIONS = 20000 };
    static char text[FUNCTIONS * 32];
    for (int last_callee = 0; last_callee <= FUNCTIONS; last_callee += FUNCTIONS) {
        char *end = text;
        for (int i = 0; i < FUNCTIONS; i++) {
            end += sprintf(end, "fn f%d() { f%d(); }\n", i, i + 1 < FUNCTIONS ? i + 1 : last_callee);
        }
        karst_error error;
        assert_int_equal(parse(text, &error), last_callee == 0 ? KARST_INVALID : KARST_OK);
    }
}

TEST(losing_any_bracket_is_noticed) {
    for (size_t i = 0; EVERY_CONSTRUCT[i]; i++) {
        if (strchr("(){}[]", EVERY_CONSTRUCT[i])) {
            char text[sizeof EVERY_CONSTRUCT];
            memcpy(text, EVERY_CONSTRUCT, sizeof text);
            text[i] = ' ';
            require(parse(text, NULL) == KARST_INVALID, "accepted without byte %zu", i);
        }
    }
}

TEST(damaged_text_gets_a_line_inside_the_file) {
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        char text[sizeof EVERY_CONSTRUCT];
        memcpy(text, EVERY_CONSTRUCT, sizeof text);
        const int32_t length = random_int(&seed, 1, sizeof text - 1);
        const int32_t byte = random_int(&seed, 14, 255);
        text[random_int(&seed, 0, length - 1)] = (char)byte;
        karst_error error;
        if (parse_bytes(text, (size_t)length, &error) != KARST_OK) {
            assert_in_range(error.line, 1, 19);
        }
    }
}

static karst_status parse_with(const karst_host *host, void *user) {
    return karst_wgsl_check_syntax(&(karst_wgsl_source){NULL, user, strlen(user)}, host, NULL);
}

TEST(survives_running_out_of_memory) {
    refuse_each_allocation(parse_with, (void *)EVERY_CONSTRUCT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_valid_programs),        cmocka_unit_test(refuses_mistakes_at_their_line),
        cmocka_unit_test(nesting_stops_at_the_limit),    cmocka_unit_test(long_chains_are_not_nesting),
        cmocka_unit_test(size_stops_at_the_limit),       cmocka_unit_test(a_long_call_chain_is_followed_to_its_end),
        cmocka_unit_test(losing_any_bracket_is_noticed), cmocka_unit_test(damaged_text_gets_a_line_inside_the_file),
        cmocka_unit_test(survives_running_out_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
