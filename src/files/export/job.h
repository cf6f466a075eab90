/** One call of karst_export(): what it was asked for, and the files and notes that it has made so far. */
#ifndef KARST_FILES_EXPORT_JOB_H
#define KARST_FILES_EXPORT_JOB_H

#include "core/base/arena.h"
#include "core/base/error.h"
#include "core/base/path.h"
#include "core/base/workers.h"
#include "files/disk/write.h"
#include "karst/export.h"

#include <jansson.h>

#define EXPORT_CODE_FORMAT "KST-0450"
#define EXPORT_CODE_OPTION "KST-0451"
#define EXPORT_CODE_EMPTY "KST-0452"
#define EXPORT_CODE_SOURCE "KST-0453"
#define EXPORT_CODE_WRITE "KST-0454"
#define EXPORT_CODE_LOSS "KST-0455"

#define EXPORT_NOTE_WROTE "Wrote"

typedef enum export_format {
    EXPORT_GLB,
    EXPORT_OBJ,
    EXPORT_R16,
    EXPORT_R32,
    EXPORT_PNG,
    EXPORT_EXR,
    EXPORT_GEOTIFF,
    EXPORT_DOCUMENT,
    EXPORT_FOLDER
} export_format;

typedef struct export_note {
    const char *label, *value;
} export_note;

typedef struct karst_export_job {
    karst_export_desc desc; /**< Its `content` is never KARST_EXPORT_AUTOMATIC. */
    export_format format;
    const char *stem, *extension; /**< The two parts of the path. */
    const char *name;
    karst_terrain *source;        /**< The terrain that the caller gave. */
    karst_region cells;           /**< The source's cells that are exported. */
    int32_t level;                /**< The source's level of detail that they are taken from. */
    karst_terrain *piece;         /**< A copy of those cells, or NULL when the source is exported as it is. */
    karst_vec2 centre;            /**< The piece's centre, in the source's local space. */
    const karst_terrain *terrain; /**< The piece, or else the source. */
    const karst_terrain_info *info;
    karst_region tile; /**< The cells of `terrain` that a heightmap or an image covers now: all, unless it is tiled. */
    karst_material_desc material; /**< With a layer for each of the terrain's. */
    bool paints_ground_mesh;      /**< Maps show the heightfield even under an arch, and not the topmost surface. */
    karst_host host;
    karst_file_set files;
    karst_workers workers;
    karst_arena arena;
    export_note *notes;
    size_t note_count, note_capacity;
    bool out_of_memory; /**< Text or a note was lost; the job will fail before it writes again. */
    karst_error *error;
} karst_export_job;

/** Sets `cells`, and if they need a copy, the piece. */
karst_status karst_export_take_region(karst_export_job *job);

/** Whether the source has free-standing volumes. */
bool karst_export_has_volumes(const karst_export_job *job);

/** Brings these cells of the source into memory, unless it is a world whose budget cannot hold them. */
karst_status karst_export_load_cells(karst_export_job *job, karst_region cells, bool *is_loaded);

/** The cells of one of the tiles that were asked for, counted from the south-west. */
karst_region karst_export_tile_cells(const karst_export_job *job, uint32_t x, uint32_t z);

/** What a tile adds to the names of its files: nothing when it is the only one. */
const char *karst_export_tile_suffix(karst_export_job *job, uint32_t x, uint32_t z);

/** The current tile's width and depth, in metres. */
karst_vec2 karst_export_tile_size(const karst_export_job *job);

/** Its centre, in metres from that of all the exported cells. */
karst_vec2 karst_export_tile_centre(const karst_export_job *job);

/** Warns if the exported cells have caves or volumes, which heights cannot hold. */
void karst_export_warn_of_caves(karst_export_job *job);

/** Where on Earth the current tile lies; false when the document does not say. */
bool karst_export_georeference(const karst_export_job *job, karst_georeference *place);

/** From a place in exported cells to the source's cells. */
static inline karst_vec2 karst_export_source_place(const karst_export_job *job, karst_vec2 place) {
    return job->level == 0 ? (karst_vec2){job->cells.x + place.x, job->cells.z + place.z}
                           : (karst_vec2){job->cells.x + place.x * job->cells.width / (job->info->samples_x - 1),
                                          job->cells.z + place.z * job->cells.depth / (job->info->samples_z - 1)};
}

/** From a place in exported cells to its share, 0 to 1, of the way across the source. */
static inline karst_vec2 karst_export_share(const karst_export_job *job, karst_vec2 place) {
    const karst_terrain_info *whole = job->piece != NULL ? karst_terrain_get_info(job->source) : job->info;
    const karst_vec2 at = karst_export_source_place(job, place);
    return (karst_vec2){at.x / (whole->samples_x - 1), at.z / (whole->samples_z - 1)};
}

/** How far a mesh may be from the exported samples, in metres. */
double karst_export_max_error(const karst_export_job *job);

/** Text that lives as long as the job. Pass reals through DECIMAL(), as printf follows the locale. Empty when memory
 * runs out. */
const char *karst_export_text(karst_export_job *job, const char *format, ...) KARST_PRINTF(2, 3);

/** A copy with nothing in it that could end a word in a text format, or that a file name cannot hold. */
const char *karst_export_plain_name(karst_export_job *job, const char *name);

/** A path whose last part has been made plain, for files that another one names. */
const char *karst_export_plain_stem(karst_export_job *job, const char *stem);

/** A real to six decimals, less its trailing zeros, in any locale. */
typedef struct decimal_text {
    char text[24];
    uint32_t length;
} decimal_text;
decimal_text karst_export_decimal(double value);
#define DECIMAL(value) (karst_export_decimal(value).text)

/** Adds a line to the report. Both texts must live as long as the job. */
void karst_export_note(karst_export_job *job, const char *label, const char *value);

#define NOTE(job, label, ...) karst_export_note(job, label, karst_export_text(job, __VA_ARGS__))

/** Warns of something that the format cannot hold. Only the first tile does, as the others would say the same. */
void karst_export_warn(karst_export_job *job, const char *format, ...) KARST_PRINTF(2, 3);

/**
 * Starts a file, which the job owns, and ends the one before. `path` must live as long as the job. Start a file that
 * names others after them, so that it is the last to appear.
 */
karst_status karst_export_open(karst_export_job *job, const char *path, karst_output **output);

karst_status karst_export_bytes(karst_export_job *job, const char *path, const void *data, size_t size);
karst_status karst_export_png(karst_export_job *job, const char *path, const karst_image *image);

/** Once all tiles are written, adds the removal of any others that have this export's names. */
karst_status karst_export_remove_old_tiles(karst_export_job *job);

/** After success, names the files and reports. After failure, removes them. Either way the job is released. */
karst_status karst_export_finish(karst_export_job *job, karst_status status);

/* JSON. json_pack() fails when a part is NULL, so only the root needs checking. */

/** Text that lives as long as the job. It takes ownership of `root`, which may be NULL. */
karst_status karst_export_json_text(karst_export_job *job, json_t *root, size_t flags, karst_bytes *text);

/** A file of indented JSON. It takes ownership of `root`, which may be NULL. */
karst_status karst_export_json(karst_export_job *job, const char *path, json_t *root);

/** Adds `item` to a list and returns its index. A failure releases the list and leaves NULL in its place. */
int karst_export_json_append(json_t **list, json_t *item);

/* The kinds of export. Each writes the job's path, and whatever goes with it. */

karst_status karst_export_meshes(karst_export_job *job);
karst_status karst_export_heightmap(karst_export_job *job);
karst_status karst_export_image(karst_export_job *job);
karst_status karst_export_for_ignifx(karst_export_job *job);
karst_status karst_export_for_unity(karst_export_job *job);
karst_status karst_export_for_unreal(karst_export_job *job);
karst_status karst_export_for_godot(karst_export_job *job);

#endif
