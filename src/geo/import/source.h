/** One input file, whatever reads it. */
#ifndef KARST_GEO_IMPORT_SOURCE_H
#define KARST_GEO_IMPORT_SOURCE_H

#include "geo/import/job.h"

/** Fills `rows` with stored values of one channel, from column `x` of row `y`. Declared missing data is NaN. */
typedef karst_status source_reader(import_job *job, import_source *source, int channel, int32_t x, int32_t y,
                                   const height_grid *rows);

enum { EXTREME_COUNT = 8, FIRST_BYTE_COUNT = 64 };

/** What is known of the values that mark missing data without being declared. All are stored values. */
typedef struct sentinel_search {
    float lowest[EXTREME_COUNT], highest[EXTREME_COUNT]; /**< Distinct values, the most extreme first. */
    float valid_low, valid_high;                         /**< Values beyond these are dropped. */
    float dropped;                                       /**< The latest such value, if `has_dropped`. */
    bool has_dropped;
} sentinel_search;

struct import_source {
    const char *path;     /**< As the user gave it, for messages. */
    const char *location; /**< As GDAL names it, which differs inside an archive. */
    const char *name;     /**< The location without ".gz", so that its ending tells the format. */
    uint64_t size;        /**< In bytes, unpacked. */
    bool is_packed, is_folder;
    uint8_t first_bytes[FIRST_BYTE_COUNT];

    int32_t width, height;
    int32_t border;     /**< Samples on every side, outside `width` and `height`, that belong to other tiles. */
    int channel_count;  /**< 1, or 3 for colour. */
    int bits;           /**< Of unsigned integers; 0 for floats and signed ones, which are taken for metres. */
    int32_t block_rows; /**< Reading is fastest in multiples of this. */
    source_reader *read;
    grid_placement placement;
    bool lacks_system;    /**< It has coordinates, but does not say in what; `placement.system` is a first guess. */
    double scale, offset; /**< From stored values to metres. */
    bool has_unit;        /**< The file, or the user, says what that scale is. */
    double spacing[2];    /**< Metres on the ground along X and Z, when a sidecar gives them. */
    bool is_south_first;
    bool is_lossy;
    float nodata;      /**< The value that it declares as missing, or NaN. */
    int alpha_channel; /**< The channel that hides samples where it is 0; 0 when there is none. */
    bool has_no_voids; /**< Every value of its format is a height. */
    sentinel_search sentinels;

    /* The state of its reader. */
    karst_document *sidecar; /**< NULL when it has none. */
    karst_image image;
    karst_status (*load_image)(import_job *job, import_source *source); /**< NULL if `image` has to be kept. */
    GDALDatasetH dataset;
    VSILFILE *packed_file;
    int file;
    bool has_file;
    size_t sample_size, header_size; /**< Of raw samples, in bytes. */
    size_t samples_per_pixel;
    bool is_big_endian;

    /* In the mosaic. */
    sample_window extent;
    bool is_aligned;                        /**< Its samples are the mosaic's own. */
    height_grid whole;                      /**< Otherwise all of it, in metres, to interpolate in. */
    OGRCoordinateTransformationH to_source; /**< From the mosaic's system, when its own is another. */
};

/** `source` starts zeroed, and is closed whatever the result. */
karst_status karst_import_open_source(import_job *job, const char *path, import_source *source);

/** As source_reader, but north first, in metres, decoded, and with all missing data as NaN. */
karst_status karst_import_read_source(import_job *job, import_source *source, int32_t x, int32_t y,
                                      const height_grid *rows);

/** In a mosaic of many or large files, gives up its open files and its samples until it is next read. */
void karst_source_suspend(import_job *job, import_source *source);

/** Gives its warnings, and releases its samples. Its coordinate system stays. */
void karst_source_finish(import_job *job, import_source *source);
void karst_import_close_source(import_job *job, import_source *source);

/* The bytes of a file, on the disk or in an archive. */
karst_status karst_input_find(import_job *job, import_source *source);
karst_status karst_input_read(import_job *job, import_source *source, uint64_t offset, size_t size, void *bytes);
void karst_input_close(import_job *job, import_source *source);

/** Whether a file lies beside the source, with the same name but for this ending, in either case. */
bool karst_input_has_sibling(const import_job *job, const import_source *source, const char *ending);

/* The readers. */
karst_status karst_open_raw(import_job *job, import_source *source);
karst_status karst_open_pfm(import_job *job, import_source *source);
karst_status karst_open_picture(import_job *job, import_source *source);
karst_status karst_open_ascii_grid(import_job *job, import_source *source);
karst_status karst_open_points(import_job *job, import_source *source);
karst_status karst_open_dataset(import_job *job, import_source *source);
bool karst_is_pfm(const import_source *source);
bool karst_is_ascii_grid(const import_source *source);
bool karst_is_points(const import_job *job, const import_source *source);

/** The reader of a source whose samples are in `image`. */
source_reader karst_read_image;

/** Finds the document that an export leaves beside its heights, and later takes what that says. */
karst_status karst_find_sidecar(import_job *job, import_source *source);
karst_status karst_apply_sidecar(import_job *job, import_source *source);

/** Sets `dataset`, which stays NULL if GDAL cannot open it. Refuses a file that reaches beyond its own folder. */
karst_status karst_open_confined(import_job *job, import_source *source);

/** The same, but it fails with the cause when there is no dataset. */
karst_status karst_open_with_gdal(import_job *job, import_source *source);

/** Fails with `cause`, and with what GDAL last said. */
karst_status karst_fail_with_gdal(import_job *job, const import_source *source, const char *cause);

/** Sets the placement, the value for missing data, and the scale and offset of heights, from an open dataset. */
karst_status karst_describe_dataset(import_job *job, import_source *source, GDALDatasetH dataset);

/** For a placed source that names no coordinate system. */
void karst_guess_system(import_job *job, import_source *source);

/** Whether all of a grid lies within the numbers of longitude and latitude. */
bool karst_can_be_degrees(const karst_georeference *bounds);

/** Metres; 0 for a name that is not known. */
double karst_unit_named(const char *name);

/** Brings `scale` and `offset` to metres, from the unit `name`. With an empty name, from a unit of `implied` metres. */
karst_status karst_apply_height_unit(import_job *job, import_source *source, const char *name, double implied);

/** Refuses a dataset whose numbers are those of a picture's colours. */
karst_status karst_check_palette(import_job *job, import_source *source);

/** Refuses a colour picture that does not hold heights. */
karst_status karst_check_colour(import_job *job, import_source *source);

/* Undeclared missing data. The extreme values are noted while reading, and the sentinels are chosen among them. */
void karst_sentinels_start(sentinel_search *search);
void karst_sentinels_watch(sentinel_search *search, float *values, size_t count);

/** Returns whether there are any, in which case the source has to be read again. */
bool karst_sentinels_choose(const import_job *job, import_source *source);

/** Sets the extents of sources that have no place, from names such as land_x0_y1.png. */
karst_status karst_place_named_tiles(import_job *job);

#endif
