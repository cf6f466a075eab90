/**
 * karst::geo turns elevation data into a terrain document, in true metres with north at +Z, and adds roads and rivers
 * to one from a map. docs/import.md shows it at work.
 *
 * Karst itself reads PNG, JPEG, WebP, EXR, PFM and headerless files. For the rest it loads GDAL, and turns off GDAL's
 * messages and network access for the whole process. An input cannot make it read files outside that input's folder.
 */
#ifndef KARST_IMPORT_H
#define KARST_IMPORT_H

#include "karst/host.h"

/** How a colour image holds heights. */
typedef enum karst_height_encoding {
    KARST_ENCODING_PLAIN = 0,       /**< As grey. A picture in colour is refused, unless it is a smooth ramp. */
    KARST_ENCODING_TERRAIN_RGB = 1, /**< -10000 + (R * 65536 + G * 256 + B) / 10 */
    KARST_ENCODING_TERRARIUM = 2,   /**< R * 256 + G + B / 256 - 32768 */
    KARST_ENCODING_RED = 3          /**< In the first channel, whatever the others hold. */
} karst_height_encoding;

typedef enum karst_byte_order {
    KARST_BYTE_ORDER_UNSTATED = 0, /**< Little-endian, unless the other order is far smoother, which is an error. */
    KARST_LITTLE_ENDIAN = 1,
    KARST_BIG_ENDIAN = 2
} karst_byte_order;

/** A field that is left at zero is taken from the files. Messages name the matching flags of `karst import terrain`. */
typedef struct karst_import_desc {
    uint32_t struct_size;
    uint32_t input_count;
    const char *const *inputs; /**< Several make a mosaic on the first one's grid; later ones cover earlier ones. */
    const char *output;        /**< NAME.terrain.json. The files that it names are written beside it. */
    double spacing;            /**< Metres between the input's samples. */
    double height_scale;       /**< The metres that one stored unit stands for. */
    double height_offset;      /**< Metres at a stored 0, in place of what the files say. */
    bool has_height_offset;    /**< Set it to use `height_offset`. */
    bool south_row_first;      /**< For a file that does not say where it lies: its first row is the south edge. */
    karst_height_encoding encoding;
    karst_byte_order byte_order; /**< For headerless files. */
    uint32_t raw_size[2];        /**< Their columns and rows; by default they are square. */
    uint32_t crop[4];            /**< The part to keep: column and row from the north-west corner, columns and rows. */
    double bounds[4];            /**< Or that part's west, south, east and north, in the input's coordinates. */
    uint32_t resolution[2];      /**< Samples along X and Z to resample to. The ground keeps its size. */
    bool holes;                  /**< Missing data becomes holes; by default it is filled smoothly. */
    bool smooth_steps;           /**< Removes terraces, moving no height by more than half a step. */
    bool textures; /**< Default true: it paints the textures that `textures/` lacks. False gives plain colours. */
    bool force;    /**< Replaces an existing document and its heights. */
    const karst_host *host;
    void *user; /**< The first argument of `note`. */
    /** Gets a sentence for each thing that was assumed, with the flag that changes it. May be NULL. */
    void (*note)(void *user, const char *assumption);
    /** Takes every value as a height. By default, a value that is far from all others counts as missing data. */
    bool keep_outliers;
    double detail; /**< The document's `detail.spacing` (see detail.h), in metres; 0 for none. */
} karst_import_desc;
KARST_DECLARE_DEFAULT(karst_import_desc)

typedef struct karst_import_result {
    uint32_t struct_size;
    int32_t samples_x, samples_z;
    double width, depth; /**< Metres. */
    karst_range heights;
    uint64_t missing_count; /**< Samples that were filled, or became holes. */
} karst_import_result;
KARST_DECLARE_DEFAULT(karst_import_result)

/**
 * Writes the document and its files. `result` may be NULL. After a failure, no file has been replaced and none is half
 * written.
 */
KARST_API karst_status karst_import_terrain(const karst_import_desc *desc, karst_import_result *result,
                                            karst_error *error);

/* Roads and rivers from a map */

#define KARST_MAX_PATH_WIDTH 2000 /**< The widest line that can be imported, in metres. */

typedef enum karst_paths_kind {
    /** As OpenStreetMap tags them: rivers have `waterway`. Where the file has `highway`, only its lines are roads. */
    KARST_PATHS_BY_FIELDS = 0,
    KARST_PATHS_AS_ROADS = 1,
    KARST_PATHS_AS_RIVERS = 2
} karst_paths_kind;

typedef struct karst_import_paths_desc {
    uint32_t struct_size;
    karst_paths_kind kind;
    const char *input;    /**< A vector file that GDAL reads. Without a coordinate system, it has the document's. */
    const char *document; /**< The `.terrain.json` to add to. It needs a `georeference`. */
    const char *where;    /**< A condition on the file's fields, in OGR's SQL; NULL takes all lines. */
    double width;         /**< Metres. With 0, the default, it is the field `width`, or else 6. */
    const karst_host *host;
} karst_import_paths_desc;
KARST_DECLARE_DEFAULT(karst_import_paths_desc)

typedef struct karst_import_paths_result {
    uint32_t struct_size;
    uint32_t road_count, river_count; /**< Brushes that were added. */
    uint32_t known_count;             /**< Lines that were left out, as the document has them already. */
    uint32_t other_count;   /**< Lines that were left out, as their fields call them neither road nor river. */
    uint32_t widened_count; /**< Lines that were narrower than one and a half samples, and are now that wide. */
} karst_import_paths_result;
KARST_DECLARE_DEFAULT(karst_import_paths_result)

/**
 * Adds a brush to the document for each line that lies on the terrain, and changes none of its other text. `result` may
 * be NULL. A failure changes nothing.
 */
KARST_API karst_status karst_import_paths(const karst_import_paths_desc *desc, karst_import_paths_result *result,
                                          karst_error *error);

#endif
