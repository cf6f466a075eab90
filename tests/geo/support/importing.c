#include "geo/support/importing.h"

#include "geo/gdal_library.h"

#include <gdal_utils.h>

imported latest;

static void keep_note(void *user, const char *note) {
    (void)user;
    strncat(latest.notes, note, sizeof latest.notes - strlen(latest.notes) - 1);
}

static void keep_warning(void *user, const karst_error *warning) {
    (void)user;
    const size_t used = strlen(latest.warnings);
    karst_error_format(warning, latest.warnings + used, sizeof latest.warnings - used);
}

static void forget(void) {
    karst_terrain_destroy(latest.terrain);
    karst_document_destroy(latest.document);
    latest = (imported){0};
}

int forget_import(void **state) {
    forget();
    return leave_scratch(state);
}

static karst_status run_import(karst_import_desc desc, karst_error *error) {
    forget();
    karst_host host = karst_host_default();
    host.warn = keep_warning;
    desc.struct_size = sizeof desc;
    desc.force |= !desc.output;
    desc.output = desc.output ? desc.output : "out.terrain.json";
    desc.host = desc.host ? desc.host : &host;
    desc.note = keep_note;
    latest.result = karst_import_result_default();
    return karst_import_terrain(&desc, &latest.result, error);
}

void import_and_load(karst_import_desc desc) {
    karst_error error;
    assert_ok(run_import(desc, &error), &error);
    assert_ok(karst_document_load(desc.output ? desc.output : "out.terrain.json", NULL, &latest.document, &error),
              &error);
    assert_ok(karst_document_build(latest.document, &latest.terrain, &error), &error);
    latest.info = karst_terrain_get_info(latest.terrain);
    assert_memory_equal(&latest.info->heights, &latest.result.heights, sizeof(karst_range));
}

void check_import_fails(karst_import_desc desc, const char *part, const char *file, int line) {
    const int entries = count_entries(".");
    karst_error error;
    char text[KARST_ERROR_TEXT_SIZE] = "it was imported";
    if (run_import(desc, &error) != KARST_OK) {
        karst_error_format(&error, text, sizeof text);
    }
    check_contains(text, part, file, line);
    assert_int_equal(count_entries("."), entries);
}

double map_height(int32_t column, int32_t row) {
    float height;
    karst_read_heights(latest.terrain, (karst_region){column, latest.info->samples_z - 1 - row, 1, 1}, 1, &height);
    return height;
}

void assert_heights(int width, int height, double (*height_of)(int column, int row), double tolerance) {
    assert_int_equal(latest.info->samples_x, width);
    assert_int_equal(latest.info->samples_z, height);
    for (int i = 0; i < width * height; i++) {
        assert_near(map_height(i % width, i / width), height_of(i % width, i / width), tolerance);
    }
}

void write_ascii_grid(const char *path, int width, int height, double west, double south, double cell,
                      double (*height_of)(int column, int row)) {
    FILE *file = fopen(path, "w");
    require(file, "cannot create %s", path);
    fprintf(file, "ncols %d\nnrows %d\nxllcorner %.15g\nyllcorner %.15g\ncellsize %.15g\nNODATA_value -1234\n", width,
            height, west, south, cell);
    for (int i = 0; i < width * height; i++) {
        fprintf(file, "%.9g%c", height_of(i % width, i / width), (i + 1) % width ? ' ' : '\n');
    }
    fclose(file);
}

static GDALDatasetH open_input(const char *path) {
    const karst_gdal *gdal = NULL;
    karst_error error;
    assert_ok(karst_gdal_load(&gdal, &error), &error);
    GDALDatasetH input = GDALOpen(path, GA_ReadOnly);
    require(input, "GDAL cannot open %s", path);
    return input;
}

static void finish(GDALDatasetH input, GDALDatasetH output, char **words) {
    require(output, "GDAL failed: %s", CPLGetLastErrorMsg());
    GDALClose(output);
    GDALClose(input);
    CSLDestroy(words);
}

void translate(const char *from, const char *to, const char *options) {
    GDALDatasetH input = open_input(from);
    char **words = CSLTokenizeString(options);
    GDALTranslateOptions *parsed = GDALTranslateOptionsNew(words, NULL);
    finish(input, GDALTranslate(to, input, parsed, NULL), words);
    GDALTranslateOptionsFree(parsed);
}

void warp(const char *from, const char *to, const char *options) {
    GDALDatasetH input = open_input(from);
    char **words = CSLTokenizeString(options);
    GDALWarpAppOptions *parsed = GDALWarpAppOptionsNew(words, NULL);
    finish(input, GDALWarp(to, NULL, 1, &input, parsed, NULL), words);
    GDALWarpAppOptionsFree(parsed);
}
