/** Making inputs with GDAL, importing them, and reading the result back through its document. */
#ifndef KARST_TESTS_GEO_SUPPORT_IMPORTING_H
#define KARST_TESTS_GEO_SUPPORT_IMPORTING_H

#include "karst/files.h"
#include "karst/import.h"
#include "support/scratch.h"

/** What the latest import made and said. It is good until the next, or until forget_import(). */
typedef struct imported {
    karst_import_result result;
    karst_document *document;
    karst_terrain *terrain;
    const karst_terrain_info *info;
    char notes[4096], warnings[4096];
} imported;
extern imported latest;

#define INPUTS(...)                                                                                                    \
    .inputs = (const char *[]){__VA_ARGS__}, .input_count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)

/** A file of tests/geo/data. */
#define CASE(name) KARST_SOURCE_DIR "/tests/geo/data/" name

/** `IMPORT(INPUTS("a.asc"), .holes = true)`, to "out.terrain.json" with --force and no textures. */
#define IMPORT(...) import_and_load((karst_import_desc){__VA_ARGS__})
void import_and_load(karst_import_desc desc);

/** Checks the formatted error, and that the import left no file. */
#define REFUSE(part, ...) check_import_fails((karst_import_desc){__VA_ARGS__}, part, __FILE__, __LINE__)
void check_import_fails(karst_import_desc desc, const char *part, const char *file, int line);

#define import_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, forget_import)
int forget_import(void **state);

/** The height at a column and row, counted from the north-west corner as in the files. */
double map_height(int32_t column, int32_t row);

/** An ESRI grid of `height_of(column, row)`, whose south-west corner is at (`west`, `south`). */
void write_ascii_grid(const char *path, int width, int height, double west, double south, double cell,
                      double (*height_of)(int column, int row));

/** Checks every sample, and that there are no more. */
void assert_heights(int width, int height, double (*height_of)(int column, int row), double tolerance);

/** gdal_translate and gdalwarp, with their options in one string. */
void translate(const char *from, const char *to, const char *options);
void warp(const char *from, const char *to, const char *options);

#endif
