/**
 * karst::files loads and saves terrains, worlds, saved games, images and models. Paths are UTF-8.
 *
 * Release what a call returns with the same host that the call was given. The calls share no state, so any thread may
 * make them.
 */
#ifndef KARST_FILES_H
#define KARST_FILES_H

#include "karst/actor.h"
#include "karst/document.h"
#include "karst/save.h"
#include "karst/world.h"

/** Bytes that Karst has allocated for you, with the host's `allocate`. */
typedef struct karst_bytes {
    uint8_t *data;
    size_t size;
} karst_bytes;

/** Frees the bytes and zeroes the struct, which may be empty already. */
KARST_API void karst_bytes_release(karst_bytes *bytes, const karst_host *host);

/* Documents */

typedef struct karst_load_options {
    uint32_t struct_size;
    bool textures; /**< Also loads what only drawing needs: textures, shaders and models. Default true. */
    /** The folder that an address starting with "/" counts from. By default it is an absolute path. */
    const char *root;
    const karst_host *host;
    void *user; /**< The first argument of each callback. They may be NULL, and all run on the calling thread. */
    /**
     * Reads files in place of the disk, as from an archive. `bytes` must come from the host's `allocate`, or from
     * malloc() when it has none. It is also asked for the document's sculpt file, where KARST_IO_FAILED means that
     * there is none.
     */
    karst_status (*read)(void *user, const char *path, karst_bytes *bytes, karst_error *error);
    /**
     * Gets the path of the document and then of each file that it names, as a watcher needs. That is before they are
     * read, so it happens even when loading fails. A file that a model names is reported just before it is read.
     */
    void (*depends_on)(void *user, const char *path);
    /**
     * Is asked about each file in turn, before any is read. A file for which it returns false is not read or checked.
     */
    bool (*wants)(void *user, const karst_document_file *file);
    /** Gets all of a document's errors, where loading returns only the first (see karst_document_source). */
    void (*on_error)(void *user, const karst_error *error);
    bool for_streaming; /**< Lifts the limits of a terrain that is held whole (see karst_document_source). */
} karst_load_options;
KARST_DECLARE_DEFAULT(karst_load_options)

/**
 * Loads a `.terrain.json` and builds its whole terrain, with no textures, as a server or a tool needs. `options` may be
 * NULL. To draw it, use karst_document_load(), which keeps the material, and to stream it, karst_world_load().
 */
KARST_API karst_status karst_terrain_load(const char *path, const karst_load_options *options, karst_terrain **terrain,
                                          karst_error *error);

/**
 * Reads a document and the files that it names, and checks them all, so a document that loads is valid. It builds
 * nothing: karst_document_build() does that. An error in a named file points at its address in the document. `options`
 * may be NULL.
 */
KARST_API karst_status karst_document_load(const char *path, const karst_load_options *options,
                                           karst_document **document, karst_error *error);

/** The same, for a document that is in memory already and would be at `path`. */
KARST_API karst_status karst_document_load_text(const char *path, const char *text, size_t size,
                                                const karst_load_options *options, karst_document **document,
                                                karst_error *error);

/**
 * Returns whether `path` leads, by any name or link, to the document or a file that it names. Ask before writing there.
 */
KARST_API bool karst_document_uses_file(const karst_document *document, const char *path);

/**
 * Writes the committed sculpting as a sculpt file, in one step. Loading finds it at the path that
 * karst_document_get_sculpt() gives. If the file there holds sculpting that this terrain could not take without loss,
 * it is kept as PATH.1.bak, or under the next free number.
 */
KARST_API karst_status karst_sculpt_save(const karst_terrain *terrain, const char *path, const karst_host *host,
                                         karst_error *error);

/** Parses strict JSON. An error has a line but no file. Release the result with karst_json_release(). */
KARST_API karst_status karst_json_parse(const char *text, size_t size, const karst_host *host, karst_json **root,
                                        karst_error *error);
KARST_API void karst_json_release(karst_json *root, const karst_host *host);

/* Worlds (see world.h) */

/** Returns whether `path` is a baked world, which is a folder or its index, and not a document. */
KARST_API bool karst_path_is_world(const char *path);

/**
 * Opens a `.terrain.json` for streaming, or the folder or the index of a baked world. `desc` may be NULL, and only its
 * budget, threads and host are read. A raw heightmap stays open, and is read as tiles need it.
 */
KARST_API karst_status karst_world_load(const char *path, const karst_world_desc *desc, karst_world **world,
                                        karst_error *error);

/**
 * Loads what drawing needs for the world that was opened from `path`: its layers, material, environment and scatter,
 * with their files. This document cannot be built.
 */
KARST_API karst_status karst_world_load_document(const karst_world *world, const char *path,
                                                 const karst_load_options *options, karst_document **document,
                                                 karst_error *error);

/**
 * Does both of those, and reads and warns of each file only once. This is the call for a game that draws a world.
 * Destroy the document only after the world is closed.
 */
KARST_API karst_status karst_world_load_with_document(const char *path, const karst_world_desc *desc,
                                                      const karst_load_options *options, karst_world **world,
                                                      karst_document **document, karst_error *error);

/* Saved games (see save.h) */

typedef enum karst_save_mode {
    /** The file must exist. It is seen as it was when it was opened, whatever a writer saves afterwards. */
    KARST_SAVE_READ = 0,
    /** Also lets karst_save_write() add to it. A missing file is made. A second writer is refused, with KST-1302. */
    KARST_SAVE_WRITE = 1
} karst_save_mode;

/**
 * Lays the saved game in an SQLite file over a terrain, under the rules of karst_save_attach_store(). The file stays
 * open until the terrain is destroyed, which does not save: call karst_save_write(). A file that is damaged, newer than
 * this library, made for a terrain of another size, or not a saved game is KST-1301, and is left as it is.
 */
KARST_API karst_status karst_save_open(karst_terrain *terrain, const char *path, karst_save_mode mode,
                                       karst_error *error);

/**
 * For a map that is loaded again while the game runs. It lays the saved game of `from` over `to`, and makes `to` its
 * writer, with no moment between in which another program could take it. Save `from` first, as it can only read
 * afterwards. On failure, `from` remains the writer.
 */
KARST_API karst_status karst_save_hand_over(karst_terrain *from, karst_terrain *to, karst_error *error);

/* Images */

typedef enum karst_image_format {
    KARST_IMAGE_UNKNOWN = 0,
    KARST_IMAGE_PNG = 1,
    KARST_IMAGE_JPEG = 2,
    KARST_IMAGE_WEBP = 3,
    KARST_IMAGE_EXR = 4,
    KARST_IMAGE_RADIANCE = 5, /**< `.hdr` */
    KARST_IMAGE_TIFF = 6,
    KARST_IMAGE_BMP = 7,
    KARST_IMAGE_TGA = 8 /**< It has no signature, so other data may be taken for one. */
} karst_image_format;

/** Tells the format from the first bytes of a file, of which 12 are enough. */
KARST_API karst_image_format karst_image_format_of(const void *data, size_t size);

/**
 * Decodes the values as stored: gamma, colour profiles and EXIF rotation are ignored. The top row comes first. A
 * palette becomes RGB or RGBA, and fewer than 8 bits are stretched to 8. EXR, Radiance and a TIFF of floats give
 * floats. An image wider or taller than `max_side` is refused before its pixels are allocated.
 */
KARST_API karst_status karst_image_decode(const void *data, size_t size, uint32_t max_side, const karst_host *host,
                                          karst_image *image, karst_error *error);
/** The same from a file. */
KARST_API karst_status karst_image_load(const char *path, uint32_t max_side, const karst_host *host, karst_image *image,
                                        karst_error *error);

/** Frees a decoded image and zeroes the struct, which may be empty already. */
KARST_API void karst_image_release(karst_image *image, const karst_host *host);

/** These two write a PNG, to memory or to a file, from an image of 8 or 16 bits with 1 to 4 channels. */
KARST_API karst_status karst_png_encode(const karst_image *image, const karst_host *host, karst_bytes *bytes,
                                        karst_error *error);
KARST_API karst_status karst_png_save(const char *path, const karst_image *image, const karst_host *host,
                                      karst_error *error);

/** Writes a PNG's heights as `.r16`, rows in the same order. `size` gets the width and height, and may be NULL. */
KARST_API karst_status karst_heightmap_convert(const char *png_path, const char *r16_path, const karst_host *host,
                                               uint32_t size[2], karst_error *error);

/* Models */

#define KARST_MAX_MODEL_BYTES ((size_t)256 << 20)

/**
 * These two read a `.glb` or `.gltf` for scatter, through Assimp: the meshes of its scene, with their base colours and
 * images. Z is negated, and materials that are not opaque count as leaves. Nodes that are named as levels of detail
 * become levels 0 and 1, and those named as colliders become its collision mesh. Only karst_model_load() can read
 * buffers and images that lie beside the file. Release the result with karst_model_release().
 */
KARST_API karst_status karst_model_decode(const void *data, size_t size, const karst_host *host, karst_model **model,
                                          karst_error *error);
KARST_API karst_status karst_model_load(const char *path, const karst_host *host, karst_model **model,
                                        karst_error *error);

#ifndef KARST_STABLE_ONLY

/**
 * These two read a `.glb` or `.gltf` for actors (see actor.h): the meshes of its scene, with their materials, skins and
 * animations. Of nodes that are named as levels of detail they keep the finest, and they leave out those named as
 * colliders. Morph targets are ignored, and compressed meshes are refused. Only karst_actor_model_load() can read
 * buffers and images that lie beside the file. End the result with karst_actor_model_destroy().
 */
KARST_EXPERIMENTAL karst_status karst_actor_model_decode(const void *data, size_t size, const karst_host *host,
                                                         karst_actor_model **model, karst_error *error);
KARST_EXPERIMENTAL karst_status karst_actor_model_load(const char *path, const karst_host *host,
                                                       karst_actor_model **model, karst_error *error);

#endif

/* The cache */

/**
 * Opens a cache on disk for `karst_host.cache`, which any number of threads and programs may share. A `folder` of NULL
 * is $KARST_CACHE, or else `karst/results` in the user's cache folder. Past `max_bytes`, where 0 means 1 GiB, the
 * entries that were used longest ago are removed. A damaged entry, or a folder that cannot be written, only costs time.
 */
KARST_API karst_status karst_cache_open(const char *folder, uint64_t max_bytes, const karst_host *host,
                                        karst_cache **cache, karst_error *error);

/** The entries stay on disk. NULL is allowed. */
KARST_API void karst_cache_close(karst_cache *cache);

/* Bytes */

/** Reads a regular file of at most `max_size` bytes. A zero byte follows the data, and is not counted. */
KARST_API karst_status karst_file_read(const char *path, size_t max_size, const karst_host *host, karst_bytes *bytes,
                                       karst_error *error);

/** Replaces a file in one step, as karst_output does. */
KARST_API karst_status karst_file_write(const char *path, const void *data, size_t size, const karst_host *host,
                                        karst_error *error);

/** Makes a folder, and those above it, unless they exist. */
KARST_API karst_status karst_folder_create(const char *path, karst_error *error);

/**
 * A file being written under a temporary name beside its own, so that a failure leaves the old file whole. Opening one
 * also removes the temporary files that killed programs left in its folder.
 */
typedef struct karst_output karst_output;

KARST_API karst_status karst_output_open(const char *path, const karst_host *host, karst_output **output,
                                         karst_error *error);

/** Appends bytes, through a buffer. After one failure, every later write and the commit fail in the same way. */
KARST_API karst_status karst_output_write(karst_output *output, const void *data, size_t size, karst_error *error);

/**
 * Returns the name for a library that writes the file itself, in place of karst_output_write(). It lives as long as
 * `output`.
 */
KARST_API const char *karst_output_temporary_path(const karst_output *output);

/** Ends the writing, and reports any failure, so that several files can be made whole before any is committed. */
KARST_API karst_status karst_output_finish(karst_output *output, karst_error *error);

/**
 * Gives the file its name, unless the host's progress callback cancels, and returns once the file would outlast a power
 * cut. It frees `output`, whatever the result.
 */
KARST_API karst_status karst_output_commit(karst_output *output, karst_error *error);

/** Removes the temporary file, and frees `output`. NULL is allowed. */
KARST_API void karst_output_discard(karst_output *output);

#endif
