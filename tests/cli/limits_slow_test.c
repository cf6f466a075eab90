/** Each limit, just passed, with too little memory and time for anything but a refusal. A sanitizer would need more. */
#include "cli/support/run.h"
#include "karst/files.h"

#include <unistd.h>

#define DOCUMENT "assets/a.terrain.json"
#define run_capped(...)                                                                                                \
    run_program(                                                                                                       \
        ARGUMENTS("sh", "-c", "ulimit -d 250000 && ulimit -t 5 && exec \"$0\" \"$@\"", KARST_PROGRAM, __VA_ARGS__),    \
        "")

static void write_document(const char *members) {
    write_text(DOCUMENT, text_of("{\"format\": \"karst.terrain\", \"formatVersion\": 1, %s}", members));
}

static void assert_refused_by_both(const char *part) {
    assert_fails_with(run_capped("info", DOCUMENT), part);
    assert_fails_with(run_capped("check"), part);
}

static char *repeated(const char *piece, size_t count) {
    const size_t length = strlen(piece);
    char *text = text_of("%*s", (int)(length * count), "");
    for (size_t i = 0; i < length * count; i++) {
        text[i] = piece[i % length];
    }
    return text;
}

/** It takes no room on the disk. */
static void write_zeros(const char *path, off_t size) {
    write_text(path, "");
    assert_int_equal(truncate(path, size), 0);
}

static void write_one_row(const char *path, uint32_t width) {
    const karst_image image = {width, 1, 1, KARST_PIXEL_U8, repeated("a", width)};
    assert_int_equal(karst_png_save(path, &image, NULL, NULL), KARST_OK);
}

TEST(samples) {
    write_document("\"resolution\": 1048578");
    assert_refused_by_both("the limit is 1048577 samples a side");
    write_one_row("assets/wide.png", 16386);
    write_document("\"resolution\": 16385, \"heightmap\": {\"source\": \"wide.png\"}");
    assert_refused_by_both("the limit is 16385 pixels a side");
    write_zeros("large.r32", (off_t)16386 * 16386 * 4);
    write_zeros("large.r16", (off_t)16386 * 16386 * 2);
    write_document("\"heightmap\": {\"source\": \"../large.r32\"}");
    assert_fails_with(run_capped("info", DOCUMENT), "for 16385 samples a side");
    write_document("\"heightmap\": {\"source\": \"../large.r16\"}");
    assert_fails_with(run_capped("info", DOCUMENT), "for 16385 samples a side");
}

TEST(samples_of_a_world) {
    write_document("\"resolution\": 1048578");
    assert_fails_with(run_capped("bake", DOCUMENT, "-o", "world"), "1048577");
    write_zeros("long.r32", (off_t)1048578 * 256 * 4);
    assert_fails_with(run_capped("import", "terrain", "long.r32", "--raw-size", "1048578x256", "-o", "b.terrain.json"),
                      "1048577");
}

TEST(layers_brushes_and_instances) {
    write_document(text_of("\"resolution\": 16385, \"layers\": [%s{}]", repeated("{},", 255)));
    assert_refused_by_both("the limit is 255");
    write_document(text_of("\"resolution\": 16385, \"brushes\": [%s{}]", repeated("{},", 100000)));
    assert_refused_by_both("the limit is 100000");
    write_document("\"resolution\": 16385, \"size\": {\"width\": 1000, \"depth\": 1000},"
                   "\"scatter\": [{\"density\": 25}, {\"density\": 25.001}]");
    assert_refused_by_both("50 million");
    write_document("\"resolution\": 16385, \"brushes\": [{\"mode\": \"carve\", \"innerRadius\": 20}]");
    assert_refused_by_both("past the limit of 268435456");
}

TEST(images_and_pictures) {
    write_document("\"resolution\": 16385, \"layers\": [{\"name\": \"a\", \"albedo\": \"wide.png\"}]");
    write_one_row("assets/wide.png", 8193);
    assert_refused_by_both("the limit is 8192 pixels a side");
    write_document("\"resolution\": 16385");
    assert_fails_with(run_capped("render", DOCUMENT, "-o", "a.png", "--size", "8193x1"), "from 1 to 8192");
}

TEST(sizes_of_files) {
    write_zeros(DOCUMENT, (16 << 20) + 1);
    assert_refused_by_both("(16 MiB)");
    write_document("\"material\": {\"shader\": \"a.wgsl\"}");
    write_zeros("assets/a.wgsl", (4 << 20) + 1);
    assert_refused_by_both("(4 MiB)");
    write_zeros("assets/a.json", (256 << 20) + 1);
    assert_fails_with(run_capped("check"), "the limit for JSON, 256 MiB");
}

TEST(a_document_that_memory_cannot_hold_is_not_called_malformed) {
    write_document(text_of("\"tags\": [%s{}]", repeated("{},", 2000000)));
    assert_fails_with(run_capped("info", DOCUMENT), "out of memory");
}

TEST(nesting) {
    write_document(text_of("\"tags\": %s%s", repeated("[", 256), repeated("]", 256)));
    assert_fails_with(run_capped("info", DOCUMENT), "deeper than the limit, 256");
    write_document("\"resolution\": 2");
    write_text("assets/a.json", text_of("%s%s", repeated("[", 256), repeated("]", 256)));
    write_text("assets/a.wgsl",
               text_of("// @ignifx surface\nfn surface() %s%s", repeated("{", 256), repeated("}", 256)));
    assert_succeeds(run_capped("check"));
    write_text("assets/a.json", text_of("%s%s", repeated("[", 257), repeated("]", 257)));
    assert_fails_with(run_capped("check"), "the limit of 256 levels");
    write_text("assets/a.wgsl", text_of("fn surface() %s%s", repeated("{", 257), repeated("}", 257)));
    assert_fails_with(run_capped("check"), "nest past the limit of 256");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(samples),
                                       scratch_test(samples_of_a_world),
                                       scratch_test(layers_brushes_and_instances),
                                       scratch_test(images_and_pictures),
                                       scratch_test(sizes_of_files),
                                       scratch_test(a_document_that_memory_cannot_hold_is_not_called_malformed),
                                       scratch_test(nesting)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
