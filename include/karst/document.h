/**
 * Terrain documents, `karst.terrain` and `ignifx.terrain`, for a program that does its own reading of files. Most
 * programs call karst_document_load() in files.h instead, which does the first two of these steps from disk:
 *
 * - karst_document_read() checks the parsed JSON.
 * - The karst_document_give_ calls supply each file that it names.
 * - karst_document_build() makes a terrain, or karst_document_stream() a world.
 *
 * Calls that take a `const karst_document *` may run on any number of threads at once. docs/documents.md has the keys.
 */
#ifndef KARST_DOCUMENT_H
#define KARST_DOCUMENT_H

#include "karst/environment.h"
#include "karst/json.h"
#include "karst/material.h"
#include "karst/scatter.h"
#include "karst/world.h"

#define KARST_MAX_DOCUMENT_BYTES ((size_t)16 << 20)
#define KARST_MAX_TEXTURE_SIDE 8192 /**< Pixels along each side of a layer's image. */

typedef struct karst_document karst_document;

/** What a document is read from. The document keeps copies of what it needs. */
typedef struct karst_document_source {
    uint32_t struct_size;
    const karst_json *root; /**< The parsed document (see json.h). */
    const char *path; /**< Errors name it, and the document's addresses are relative to it. It may be a URL, or NULL. */
    /** The text that `root` was parsed from, after karst_json_blank(). Without it, errors have no line. */
    const char *text;
    size_t text_size;
    karst_json_extras extras; /**< What karst_json_blank() returned. An `ignifx.terrain` warns of them. */
    const karst_host *host;   /**< Also the host of the terrains built from the document. */
    void *user;               /**< The first argument of `on_error`. */
    /**
     * For tools that list every problem; may be NULL. When a key or a value makes the reading fail, this gets that
     * error, and then the other unknown keys, wrong types and numbers out of range, up to 50 in all.
     */
    void (*on_error)(void *user, const karst_error *error);
    /**
     * Set it for a document that will be streamed or baked, or that comes from a bake. It may then have up to
     * KARST_MAX_WORLD_SAMPLES along a side, and any amount of scatter. By default it must fit in memory whole.
     */
    bool for_streaming;
} karst_document_source;
KARST_DECLARE_DEFAULT(karst_document_source)

/** Checks every value. Warnings go to the host. On failure nothing stays allocated. */
KARST_API karst_status karst_document_read(const karst_document_source *source, karst_document **document,
                                           karst_error *error);

/** NULL is allowed. Terrains built from the document live on. */
KARST_API void karst_document_destroy(karst_document *document);

/** Where on Earth a terrain lies. */
typedef struct karst_georeference {
    const char *crs; /**< The coordinate system, as "EPSG:32612" or as WKT; NULL when it is not known. */
    /**
     * Where the outer samples lie, in that system's units. If those are degrees, these are longitudes and latitudes.
     */
    double west, south, east, north;
} karst_georeference;

typedef enum karst_document_format { KARST_FORMAT_KARST = 0, KARST_FORMAT_IGNIFX = 1 } karst_document_format;

/**
 * What a document says, as descriptions. They have their images and heights once those files are given. Later versions
 * may append fields.
 */
typedef struct karst_document_info {
    karst_document_format format;
    uint32_t file_count; /**< The number of files for karst_document_get_file(). */
    const char *name;    /**< By default, the file's name without ".terrain.json". */
    const char *path;    /**< Empty when the document has none. */
    double height;       /**< `size.height`: the metres that noise and 16-bit heights span. */
    const karst_terrain_desc *terrain;
    const karst_material_desc *material;
    const karst_environment_desc *environment;
    const karst_georeference *georeference; /**< NULL when it has none. */
    const karst_scatter_desc *scatter;      /**< Never NULL, but it may have no entries. */
    uint32_t format_version; /**< As written, or 1. Every other field here has the meaning of the latest version. */
} karst_document_info;

/** The result lives as long as the document, and so does all that it points to. */
KARST_API const karst_document_info *karst_document_get_info(const karst_document *document);

/** Why a document names a file, and so how the file is given. */
typedef enum karst_file_role {
    KARST_FILE_HEIGHTMAP = 0, /**< Give a PNG or an EXR as an image, and anything else as bytes. */
    KARST_FILE_CONTROL = 1,   /**< An image of painted layer weights. */
    KARST_FILE_MASK = 2,      /**< An image that shapes the terrain: a rule's mask, the holes. */
    KARST_FILE_DATA = 3,      /**< Bytes that shape the terrain. */
    KARST_FILE_TEXTURE = 4,   /**< An image, needed only for drawing. */
    KARST_FILE_SHADER = 5,    /**< Bytes of WGSL, needed only for drawing. */
    KARST_FILE_MODEL = 6      /**< A karst_model, needed only for drawing and for colliders. */
} karst_file_role;

/** One place where a document names a file. Later versions may append fields. */
typedef struct karst_document_file {
    karst_file_role role;
    bool given;          /**< One of the karst_document_give_ calls has filled it. */
    const char *address; /**< As the document writes it. */
    const char *path;    /**< The address resolved against the document's path, unless it is absolute or a URL. */
    const char *pointer; /**< The JSON pointer of the address. karst_document_line() finds its line. */
    /** This, or `bytes`, is what was given. A heightmap keeps neither, as it becomes the terrain's heights. */
    karst_image image;
    const void *bytes;
    size_t size;
} karst_document_file;

/** Returns a file, which lives as long as the document, or NULL from `file_count` on. */
KARST_API const karst_document_file *karst_document_get_file(const karst_document *document, uint32_t index);

/** Returns whether the file is always given as an image. */
static inline bool karst_file_is_image(const karst_document_file *file) {
    return file->role == KARST_FILE_CONTROL || file->role == KARST_FILE_MASK || file->role == KARST_FILE_TEXTURE;
}

/** Returns whether the terrain can be built without the file. */
static inline bool karst_file_is_for_drawing(const karst_document_file *file) {
    return file->role == KARST_FILE_TEXTURE || file->role == KARST_FILE_SHADER || file->role == KARST_FILE_MODEL;
}

/** Who releases the memory that is given to a document. */
typedef enum karst_ownership {
    KARST_BORROWED = 0, /**< The caller does, after the document is destroyed. */
    KARST_ADOPTED = 1   /**< The document does, with its host's `release`, even when the call fails. */
} karst_ownership;

/** Each of these supplies the file with this index, once, and checks that it suits the document. */
KARST_API karst_status karst_document_give_image(karst_document *document, uint32_t index, const karst_image *image,
                                                 karst_ownership ownership, karst_error *error);
KARST_API karst_status karst_document_give_bytes(karst_document *document, uint32_t index, const void *bytes,
                                                 size_t size, karst_ownership ownership, karst_error *error);
KARST_API karst_status karst_document_give_model(karst_document *document, uint32_t index, const karst_model *model,
                                                 karst_ownership ownership, karst_error *error);

/** Finds what karst_document_build() would refuse, without building. It needs the same files. */
KARST_API karst_status karst_document_check(const karst_document *document, karst_error *error);

/**
 * Describes the sculpt file, which is not one of the numbered files and need not exist. It lies beside the document,
 * with ".sculpt" in place of ".json". Its path is empty when the document's is.
 */
KARST_API const karst_document_file *karst_document_get_sculpt(const karst_document *document);
/** Supplies the sculpt file, if there is one. */
KARST_API karst_status karst_document_give_sculpt(karst_document *document, const void *bytes, size_t size,
                                                  karst_ownership ownership, karst_error *error);

/**
 * Builds the whole terrain, which does not need the document afterwards. Every file must have been given, except for
 * textures, shaders and models. Errors carry the document's path and line.
 */
KARST_API karst_status karst_document_build(const karst_document *document, karst_terrain **terrain,
                                            karst_error *error);

/**
 * Opens the document as a world (see world.h), which does not need the document afterwards. It needs the same files.
 * `desc`, which may be NULL, gives the budget and the threads.
 */
KARST_API karst_status karst_document_stream(const karst_document *document, const karst_world_desc *desc,
                                             karst_world **world, karst_error *error);

/**
 * Returns the line of the value at a JSON pointer, or of the nearest value around it. Without the text it returns 0.
 */
KARST_API uint32_t karst_document_line(const karst_document *document, const char *pointer);

/**
 * Adds the document's path and line to an error that has only a JSON pointer, such as one from karst_scatter_create()
 * on the document's scatter. An error that names a file already is left alone. `error` may be NULL.
 */
KARST_API void karst_document_locate(const karst_document *document, karst_error *error);

/** Writes the JSON Schema of `karst.terrain`, cut to fit as by snprintf, and returns its whole length. */
KARST_API size_t karst_document_schema(char *text, size_t size);

#endif
