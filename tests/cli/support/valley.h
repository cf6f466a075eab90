/** The terrain that the export tests share. It is oblong, dips below zero, and has no symmetry to hide a flip. */
#ifndef KARST_TESTS_CLI_SUPPORT_VALLEY_H
#define KARST_TESTS_CLI_SUPPORT_VALLEY_H

#include "cli/support/run.h"
#include "karst/files.h"

#define VALLEY "source/valley.terrain.json"
#define export_valley(...) run_karst("export", VALLEY, "-o", __VA_ARGS__)

/** Samples 2 m apart. Layers: red "wet grass" in the north-west quarter, blue "ice" in the east half, green "mud". */
enum { VALLEY_COLUMNS = 49, VALLEY_ROWS = 33, VALLEY_WIDTH = 96, VALLEY_DEPTH = 64 };

/** `more` is further keys, each followed by a comma. "holes.png" cuts the 4 by 4 cells in the south-east corner. */
void write_valley(const char *more);

float valley_height(int32_t column, int32_t row_from_south);

karst_terrain *load_terrain(const char *path);

/** Good until the next call. */
const karst_image *load_image(const char *path);
double pixel_at(const karst_image *image, uint32_t x, uint32_t y, uint32_t channel);

/** The `index`-th number on the report's line with this label. */
double reported(run_result result, const char *label, int index);

#endif
