/** One import: sources, then one mosaic, a grid of metres, repairs, and the files. */
#ifndef KARST_GEO_IMPORT_JOB_H
#define KARST_GEO_IMPORT_JOB_H

#include "core/base/arena.h"
#include "core/base/error.h"
#include "geo/gdal_library.h"
#include "karst/files.h"
#include "karst/import.h"

#define CODE_UNREADABLE "KST-0402"
#define CODE_RAW_LAYOUT "KST-0403"
#define CODE_NOT_HEIGHTS "KST-0404"
#define CODE_NO_RELIEF "KST-0405"
#define CODE_PLACEMENT "KST-0406"
#define CODE_OUTPUT "KST-0407"
#define CODE_SUSPECT "KST-0408"

#define MOSAIC_NEEDS                                                                                                   \
    "a mosaic needs every file to say where it lies, and all or none to name a coordinate system; or tiles with "      \
    "names such as land_x0_y1.png, or 11/385/803.png for map tiles"

/** Metres from the middle of Web Mercator's map to its edge. */
#define MERCATOR_HALF_WORLD (KARST_PI * 6378137)

/** Cells below this, of a grid that names no coordinate system, are more likely degrees than metres. */
#define FINE_DEGREES 0.05

/** Heights row by row from the north, as elevation files have them. NaN is missing data. */
typedef struct height_grid {
    int32_t width, height;
    float *values;
} height_grid;

/** A rectangle of samples, from the north-west corner. */
typedef struct sample_window {
    int32_t x, y, width, height;
} sample_window;

/** Where samples lie: the one in column x of row y is at origin + x * across + y * down. */
typedef struct grid_placement {
    bool is_known;
    double origin[2], across[2], down[2];
    OGRSpatialReferenceH system; /**< Owned by a source; NULL when the file names none. */
} grid_placement;

/** A sample of the ground, with the differences to its neighbours. */
typedef struct ground_probe {
    float height, east, south;
} ground_probe;

typedef struct import_source import_source;

typedef struct import_job {
    karst_import_desc desc;
    karst_host host;
    karst_arena arena;
    karst_error *error;
    const karst_gdal *gdal; /**< NULL until it is needed. */
    const char *folder;     /**< Of the output, with its slash; may be empty. */
    const char *heights_name, *holes_name;

    import_source *sources;
    uint32_t source_count;
    grid_placement placement;        /**< Of the mosaic, north up. */
    OGRSpatialReferenceH own_system; /**< The mosaic's, when it is none of the sources'. */
    sample_window window;            /**< The part of the mosaic that is kept. */

    height_grid grid;
    bool is_large;               /**< The mosaic is too large to hold, and `grid` is an overview of it. */
    karst_import_result in_full; /**< For a large mosaic: its own size, range and missing samples, as they were read. */
    ground_probe *probes;        /**< Spread over the result; of a large mosaic, as they were read. */
    size_t probe_count;
    double height_scale, height_offset; /**< Applied to the heights after they were read. */
    double step;                        /**< The least difference between neighbours, when steps are to be smoothed. */
    uint8_t *missing;                   /**< 1 for each sample that had no data; NULL when there is none. */
    karst_import_result result;
    karst_georeference georeference;
} import_job;

static inline bool import_is_encoded(const import_job *job) {
    return job->desc.encoding == KARST_ENCODING_TERRAIN_RGB || job->desc.encoding == KARST_ENCODING_TERRARIUM;
}

/** Whether the mosaic lies on a planet, and not in a local system or in none. */
static inline bool import_is_on_globe(const import_job *job) {
    return job->placement.system && !job->gdal->OSRIsLocal(job->placement.system);
}

static inline size_t grid_area(const height_grid *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

static inline float *grid_row(const height_grid *grid, int32_t y) {
    return grid->values + (size_t)y * (size_t)grid->width;
}

karst_status karst_height_grid_allocate(import_job *job, height_grid *grid, int32_t width, int32_t height);

/** An error about a file. */
void karst_import_error(import_job *job, const char *path, const char *code, const char *format, ...)
    KARST_PRINTF(4, 5);
#define IMPORT_FAIL(job, path, code, ...)                                                                              \
    (karst_import_error(job, path, code, __VA_ARGS__), (karst_status)KARST_INVALID)

void karst_import_warn(import_job *job, const char *path, const char *code, const char *format, ...) KARST_PRINTF(4, 5);
void karst_import_note(import_job *job, const char *format, ...) KARST_PRINTF(2, 3);

/** In the job's arena; NULL when memory runs out. */
char *karst_import_text(import_job *job, const char *format, ...) KARST_PRINTF(2, 3);

/** In any letter case. The words of `list` are parted by spaces. */
bool karst_list_has_word(const char *word, const char *list);

/** In any letter case; the endings are in lower case. */
#define ENDS_WITH_ANY(path, ...) karst_ends_with_any(path, (const char *const[]){__VA_ARGS__, NULL})
bool karst_ends_with_any(const char *path, const char *const *endings);

/* The steps, in order. */
karst_status karst_import_name_outputs(import_job *job);
karst_status karst_import_lay_mosaic(import_job *job);
karst_status karst_import_read_grid(import_job *job);
karst_status karst_import_repair(import_job *job);
karst_status karst_import_measure(import_job *job);
karst_status karst_import_write(import_job *job);

/** Sets the result's width and depth from the mosaic's place. */
karst_status karst_measure_placed(import_job *job);

/** If the mosaic's projection shears its window, gives a grid around its middle that does not. The caller owns its
 * system. */
bool karst_find_unsheared_grid(import_job *job, grid_placement *grid);

/** Adds probes from `rows`, which start at row `top` of a grid of `height` rows. */
karst_status karst_import_probe(import_job *job, const height_grid *rows, int32_t top, int32_t height);

/* For a mosaic that is too large to hold. */
karst_status karst_import_check_large(import_job *job);
karst_status karst_import_write_large(import_job *job, karst_output *output);

/** Fills each void with a smooth surface that has no peak or pit of its own. With a `step` name it reports progress. */
karst_status karst_import_fill(import_job *job, const height_grid *grid, const uint8_t *missing, const char *step);

/** Reads some rows of the job's window. */
karst_status karst_mosaic_read(import_job *job, int32_t first_row, const height_grid *rows);

/** Of the window's outer samples. */
karst_georeference karst_mosaic_bounds(const import_job *job);

/** Adds some rows to the result's range of heights, and its count of missing samples. */
void karst_import_update_range(import_job *job, const height_grid *rows);

/** The document's text, for free(). */
karst_status karst_import_compose(import_job *job, char **text);

#endif
