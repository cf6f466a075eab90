/**
 * Terrain documents, `karst.terrain` and `ignifx.terrain`, with no files involved: read the JSON, give the document
 * the files that it names, and build. karst/files.h does all three from disk.
 */
#ifndef KARST_DOCUMENT_H
#define KARST_DOCUMENT_H

#include "karst/environment.h"
#include "karst/json.h"
#include "karst/material.h"
#include "karst/scatter.h"
#include "karst/world.h"

#define KARST_MAX_DOCUMENT_BYTES ((size_t)16 << 20)
#define KARST_MAX_TEXTURE_SIDE 8192 /**< Pixels, of a layer's image. */

typedef struct karst_document karst_document;

/** What a document is read from. The document keeps copies of what it needs. */
typedef struct karst_document_source {
    uint32_t struct_size;
    const karst_json *root;
    const char *path; /**< Named in errors; addresses are relative to it. May be a URL, or NULL. */
    const char *text; /**< What `root` was parsed from, after karst_json_blank(). Without it errors have no line. */
    size_t text_size;
    karst_json_extras extras; /**< From karst_json_blank(); `ignifx.terrain` warns of them. */
    const karst_host *host;   /**< Also the host of the terrains built from the document. */
    void *user;
    /**
     * For tools that list every problem; may be NULL. When a key or a value makes the reading fail with an error, this
     * is told of that error, and then of other unknown keys, wrong types and numbers out of range: 50 in all at most.
     */
    void (*on_error)(void *user, const karst_error *error);
    /** To be streamed or baked, or from a bake: it may then have KARST_MAX_WORLD_SAMPLES a side, and any amount of
     * scatter. */
    bool for_world;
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
    /** The outer samples, in that system's units; longitude and latitude where those are degrees. */
    double west, south, east, north;
} karst_georeference;

typedef enum karst_document_format { KARST_FORMAT_KARST = 0, KARST_FORMAT_IGNIFX = 1 } karst_document_format;

/** What a document says. Images and heights are there once their files are given. Later versions may append fields. */
typedef struct karst_document_info {
    karst_document_format format;
    uint32_t file_count;
    const char *name; /**< By default the file's name, less ".terrain.json". */
    const char *path; /**< Empty when it has none. */
    double height;    /**< `size.height`: the metres that noise and 16-bit heights span. */
    const karst_terrain_desc *terrain;
    const karst_material_desc *material;
    const karst_environment_desc *environment;
    const karst_georeference *georeference; /**< NULL when it has none. */
    const karst_scatter_desc *scatter;      /**< Never NULL, but it may have no entries. */
    uint32_t format_version;                /**< As written, or 1. All else here is as the latest version means it. */
} karst_document_info;

/** Lives as long as the document, as does all that it points to. */
KARST_API const karst_document_info *karst_document_get_info(const karst_document *document);

/** Why a document names a file, and so how the file is given. */
typedef enum karst_file_role {
    KARST_FILE_HEIGHTMAP = 0, /**< A PNG or EXR as an image; anything else as bytes. */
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
    bool given;
    const char *address; /**< As written. */
    const char *path;    /**< The address resolved against the document's path, unless it is absolute or a URL. */
    const char *pointer; /**< Of the address; karst_document_line() finds its line. */
    karst_image image;   /**< What was given. A heightmap keeps neither: it becomes the terrain's heights. */
    const void *bytes;
    size_t size;
} karst_document_file;

/** NULL from `file_count` on. */
KARST_API const karst_document_file *karst_document_get_file(const karst_document *document, uint32_t index);

/** Whether it is always given as an image. */
static inline bool karst_file_is_image(const karst_document_file *file) {
    return file->role == KARST_FILE_CONTROL || file->role == KARST_FILE_MASK || file->role == KARST_FILE_TEXTURE;
}

/** Whether the terrain can be built without it. */
static inline bool karst_file_is_for_drawing(const karst_document_file *file) {
    return file->role == KARST_FILE_TEXTURE || file->role == KARST_FILE_SHADER || file->role == KARST_FILE_MODEL;
}

/** Who releases the memory that is given to a document. */
typedef enum karst_ownership {
    KARST_BORROWED = 0, /**< The caller, after the document is destroyed. */
    KARST_ADOPTED = 1   /**< The document, with its host's `release`; also when the call fails. */
} karst_ownership;

/** Each fills one file, once, and checks that it suits the document. */
KARST_API karst_status karst_document_give_image(karst_document *document, uint32_t index, const karst_image *image,
                                                 karst_ownership ownership, karst_error *error);
KARST_API karst_status karst_document_give_bytes(karst_document *document, uint32_t index, const void *bytes,
                                                 size_t size, karst_ownership ownership, karst_error *error);
KARST_API karst_status karst_document_give_model(karst_document *document, uint32_t index, const karst_model *model,
                                                 karst_ownership ownership, karst_error *error);

/** Finds what karst_document_build() would refuse, without building. It needs the same files. */
KARST_API karst_status karst_document_check(const karst_document *document, karst_error *error);

/**
 * The sculpt file, which is none of the numbered files and need not exist. It lies beside the document, with
 * ".sculpt" in place of ".json". Its path is empty when the document's is.
 */
KARST_API const karst_document_file *karst_document_get_sculpt(const karst_document *document);
KARST_API karst_status karst_document_give_sculpt(karst_document *document, const void *bytes, size_t size,
                                                  karst_ownership ownership, karst_error *error);

/** Needs every file but textures, shaders and models. Errors carry the document's path and line. */
KARST_API karst_status karst_document_build(const karst_document *document, karst_terrain **terrain,
                                            karst_error *error);

/**
 * The same for streaming: opens the document as a world. `desc`, which may be NULL, gives the budget and the threads.
 * The world does not need the document afterwards.
 */
KARST_API karst_status karst_document_stream(const karst_document *document, const karst_world_desc *desc,
                                             karst_world **world, karst_error *error);

/** The line of the value at a JSON pointer, or of the nearest one around it; 0 without the document's text. */
KARST_API uint32_t karst_document_line(const karst_document *document, const char *pointer);

/** Gives an error that names no file the document's path, and the line of its pointer. NULL is allowed. */
KARST_API void karst_document_locate(const karst_document *document, karst_error *error);

/** Turns an error about one of the document's files into one at its address, with its path before the message. */
KARST_API void karst_document_blame(const karst_document *document, uint32_t index, karst_error *error);

/** Writes the JSON Schema of `karst.terrain`, cut to fit as by snprintf, and returns its whole length. */
KARST_API size_t karst_document_schema(char *text, size_t size);

#endif
