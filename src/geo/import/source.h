/** One input file, whatever reads it. */
#ifndef KARST_GEO_IMPORT_SOURCE_H
#define KARST_GEO_IMPORT_SOURCE_H

#include "geo/import/job.h"

/** Fills `rows` with stored values of one channel, from column `x` of row `y`. Declared missing data is NaN. */
typedef karst_status source_reader(import_job *job, import_source *source, int channel, int32_t x, int32_t y,
                                   const height_grid *rows);

struct import_source {
    const char *path;
    int32_t width, height;
    int channel_count;  /**< 1, or 3 for colour, or 4 for colour with alpha. */
    int bits;           /**< Of unsigned integers; 0 for floats and signed ones, which are taken for metres. */
    int32_t block_rows; /**< Reading is fastest in multiples of this. */
    source_reader *read;
    grid_placement placement;
    double scale, offset; /**< From stored values to metres. */
    bool has_unit;        /**< The file, or the user, says what that scale is. */
    double spacing[2];    /**< Metres on the ground along X and Z, when a sidecar gives them. */
    bool is_south_first;
    bool is_lossy;
    bool has_sentinels; /**< It had values that mark missing data, without declaring them. */

    /* Of its reader. */
    uint8_t first_bytes[16];
    karst_document *sidecar; /**< NULL when it has none. */
    karst_image image;
    GDALDatasetH dataset;
    int file;
    bool has_file;
    size_t sample_size;

    /* In the mosaic. */
    sample_window extent;
    bool is_aligned;                        /**< Its samples are the mosaic's own. */
    height_grid whole;                      /**< Otherwise all of it, in metres, to interpolate in. */
    OGRCoordinateTransformationH to_source; /**< From the mosaic's system, when its own is another. */
};

/** `source` starts zeroed, and is closed whatever the result. */
karst_status karst_source_open(import_job *job, const char *path, import_source *source);

/** As source_reader, but north first, in metres, decoded, and with all missing data as NaN. */
karst_status karst_source_read(import_job *job, import_source *source, int32_t x, int32_t y, const height_grid *rows);

/** Gives its warnings, and releases its samples. Its coordinate system stays. */
void karst_source_finish(import_job *job, import_source *source);
void karst_source_close(import_job *job, import_source *source);

karst_status karst_open_raw(import_job *job, import_source *source, size_t file_size);
karst_status karst_open_picture(import_job *job, import_source *source);
karst_status karst_open_dataset(import_job *job, import_source *source);

/** Finds the document that an export leaves beside its heights, and later takes what that says. */
karst_status karst_find_sidecar(import_job *job, import_source *source);
karst_status karst_apply_sidecar(import_job *job, import_source *source);

/** Only sets `dataset`. */
karst_status karst_open_with_gdal(import_job *job, import_source *source);

/** With longitude or easting first. The caller owns it. */
OGRSpatialReferenceH karst_system_named(import_job *job, const char *name);

/** Sets the placement, and the scale and offset of heights, from the open `dataset`. */
void karst_describe_dataset(import_job *job, import_source *source);

/** Turns what the open `dataset` declares as missing into NaN. */
void karst_drop_nodata(const import_job *job, const import_source *source, const height_grid *rows);

/** Refuses a dataset whose numbers are those of a picture's colours. */
karst_status karst_check_palette(import_job *job, import_source *source);

/** Refuses the damage that GDAL would read as heights of 0. */
karst_status karst_check_dataset(import_job *job, const import_source *source);

/* Those checks for an ESRI ASCII grid, and for lines of X, Y and Z. The second needs no open dataset. */
karst_status karst_check_ascii_grid(import_job *job, const import_source *source);
karst_status karst_check_points(import_job *job, const import_source *source);

/** Whether its name and first bytes suit lines of X, Y and Z. */
bool karst_is_named_as_points(const import_source *source);

/** Why GDAL could not open it, as far as its name, its first bytes and GDAL's complaint tell. */
const char *karst_explain_unopened(const import_source *source, const char *complaint);

/** Whether a file lies beside the source, with the same name but for this ending, in either case. */
bool karst_source_has_sibling(const import_source *source, const char *ending);

/** Refuses colour that is no heights. */
karst_status karst_check_colour(import_job *job, import_source *source);

#endif
