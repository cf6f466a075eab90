/** A program that calls setlocale() where decimals are written with a comma gets the same files as any other. */
#include "host/support/sample_project.h"
#include "karst/bake.h"
#include "karst/import.h"
#include "karst/project.h"
#include "karst/wgsl.h"

#include <limits.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

static void use_decimal_comma(void) {
    write_text("comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    run_program(ARGUMENTS("localedef", "--force", "--inputfile=comma.txt", "./comma"), ""); // It warns of the rest.
    char folder[PATH_MAX];
    require(getcwd(folder, sizeof folder) && setenv("LOCPATH", folder, 1) == 0, "cannot set LOCPATH");
    require(setlocale(LC_NUMERIC, "comma"), "localedef made no locale; install the package locales");
    assert_string_equal(text_of("%.1f", 1.5), "1,5");
}

static void keep_report(void *user, const char *label, const char *value) {
    fprintf(user, "%s %s\n", label, value);
}

static void export_all(const sample_project *opened) {
    static const char *const paths[] = {"a.glb", "b.obj", "c.r16", "d.png", "e.exr", "f.tif", "g", "h", "i", "j"};
    FILE *report = fopen("report.txt", "w");
    require(report, "cannot write the report");
    karst_engine engine = KARST_ENGINE_NONE;
    for (size_t i = 0; i < COUNT(paths); i++) {
        karst_export_desc desc = small_export(opened, paths[i]);
        desc.engine = strchr(paths[i], '.') ? KARST_ENGINE_NONE : ++engine;
        desc.user = report;
        desc.report = keep_report;
        karst_error error;
        assert_ok(karst_export(opened->terrain, &desc, &error), &error);
    }
    fclose(report);
}

static void import_all(void) {
    write_text("k.asc", "ncols 2\nnrows 2\nxllcorner 0.5\nyllcorner 0.5\ncellsize 2.5\n1.5 2.25\n3.5 4.75\n");
    write_text("l.xyz", "0.5 3 1.5\n3 3 2.25\n0.5 0.5 3.5\n3 0.5 4.75\n");
    static const char *const inputs[] = {"k.asc", "l.xyz", "c.r16", "f.tif"};
    for (size_t i = 0; i < COUNT(inputs); i++) {
        karst_import_desc desc = karst_import_desc_default();
        desc.inputs = &inputs[i];
        desc.input_count = 1;
        desc.output = text_of("imported/%zu.terrain.json", i);
        desc.textures = false;
        karst_import_result result = karst_import_result_default();
        karst_error error;
        assert_ok(karst_import_terrain(&desc, &result, &error), &error);
        assert_true(i >= 2 || (result.width == 2.5 && result.heights.high == 4.75));
    }
}

static void build_project(void) {
    write_text("ignifx.settings.json", "{\"time\": {\"step\": 0.015625}}");
    write_text("assets/a.r16.meta.json", "{\"scale\": 1.5e-7}");
    karst_project *project;
    karst_bytes report;
    karst_error error;
    assert_ok(karst_project_open(NULL, &project, &error), &error);
    assert_ok(karst_project_build(project, "dist", &error), &error);
    assert_ok(karst_project_write_json(project, KARST_PROJECT_SETTINGS, &report, &error), &error);
    assert_contains((const char *)report.data, "0.015625");
    karst_bytes_release(&report, NULL);
    karst_project_close(project);
}

static void read_and_write_everything(const char *folder) {
    require(mkdir(folder, 0777) == 0 && chdir(folder) == 0, "cannot enter %s", folder);
    write_sample_project();
    sample_project opened;
    karst_error error;
    assert_ok(open_sample_project(NULL, &opened, &error), &error);
    karst_shader *shader;
    assert_ok(karst_shader_create(karst_document_get_info(opened.document)->material->shader, NULL, &shader, &error),
              &error);
    assert_near(karst_shader_get_uniform(shader, 0)->value[0], 0.25, 0);
    karst_shader_destroy(shader);
    export_all(&opened);
    close_sample_project(&opened);
    import_all();
    build_project();

    karst_bake_desc bake = karst_bake_desc_default();
    bake.document = SAMPLE_PROJECT;
    bake.folder = "world";
    assert_ok(karst_bake(&bake, NULL, &error), &error);

    const size_t size = karst_document_schema(NULL, 0) + 1;
    char *schema = text_of("%*s", (int)size, "");
    karst_document_schema(schema, size);
    write_text("schema.json", schema);
    require(chdir("..") == 0, "cannot leave %s", folder);
}

TEST(every_file_is_the_same_with_a_decimal_comma) {
    read_and_write_everything("point");
    use_decimal_comma();
    read_and_write_everything("with-comma");
    assert_string_equal(text_of("%.1f", 1.5), "1,5"); // The program's locale is left as it was.
    setlocale(LC_NUMERIC, "C");
    assert_succeeds(run_program(ARGUMENTS("diff", "--recursive", "point", "with-comma"), ""));

    // With LOCPATH set, glibc's newlocale() loses its copy of the path, and p11-kit calls that as it loads.
    write_text("leaks.txt", "leak:argz_add_sep\n");
    require(setenv("LSAN_OPTIONS", "suppressions=leaks.txt", 1) == 0, "cannot set LSAN_OPTIONS");
    const char *const arguments[] = {
        "env", "LC_ALL=", "LC_NUMERIC=comma", KARST_PROGRAM, "info", text_of("point/%s", SAMPLE_PROJECT), NULL};
    assert_contains(assert_succeeds(run_program(arguments, "")).output, "16.5 x 16.5 m");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_file_is_the_same_with_a_decimal_comma)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
