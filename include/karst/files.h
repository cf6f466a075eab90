/**
 * karst::files: terrains, images and bytes, from and to disk. Paths are UTF-8.
 *
 * A `host` may be NULL. What a call returns is released with the same host. Calls share no state, so any thread may
 * make them.
 */
#ifndef KARST_FILES_H
#define KARST_FILES_H

#include "karst/actor.h"
#include "karst/document.h"
#include "karst/records.h"
#include "karst/world.h"

/** Memory from the host's `allocate`. */
typedef struct karst_bytes {
    uint8_t *data;
    size_t size;
} karst_bytes;

/** Empties `bytes`, which may be empty already. */
KARST_API void karst_bytes_release(karst_bytes *bytes, const karst_host *host);

/* Documents */

typedef struct karst_load_options {
    uint32_t struct_size;
    bool textures;    /**< Also loads what only drawing needs: textures, shaders and models. Default true. */
    const char *root; /**< The folder that addresses starting with "/" count from; by default they are as they are. */
    const karst_host *host;
    void *user; /**< The first argument of each callback. All are called on the calling thread. */
    /**
     * Replaces the disk. `bytes` must come from the host's `allocate`, or from malloc when it has none. It is also
     * asked for the document's sculpt file, where KARST_IO_FAILED means that there is none.
     */
    karst_status (*read)(void *user, const char *path, karst_bytes *bytes, karst_error *error);
    /** Told the document's path, then that of each file it names, before they are read: so also when loading fails.
     * A file that a model names is told just before it is read. */
    void (*depends_on)(void *user, const char *path);
    /** Asked of each file in turn, before any is read. One that it turns down is neither read nor checked. */
    bool (*wants)(void *user, const karst_document_file *file);
    /** Told of several errors of a document where loading gives only the first; see karst_document_source. */
    void (*on_error)(void *user, const karst_error *error);
    bool for_world; /**< As in karst_document_source. */
} karst_load_options;
KARST_DECLARE_DEFAULT(karst_load_options)

/** From a `.terrain.json` to a terrain. It loads no textures. `options` may be NULL. */
KARST_API karst_status karst_terrain_load(const char *path, const karst_load_options *options, karst_terrain **terrain,
                                          karst_error *error);

/**
 * Reads a document and the files that it names, and checks them all: a document that loads is valid. It builds
 * nothing; karst_document_build() does. An error in a named file points at the address in the document.
 */
KARST_API karst_status karst_document_load(const char *path, const karst_load_options *options,
                                           karst_document **document, karst_error *error);

/** The same, for a document that is in memory already and would be at `path`. */
KARST_API karst_status karst_document_load_text(const char *path, const char *text, size_t size,
                                                const karst_load_options *options, karst_document **document,
                                                karst_error *error);

/** Whether `path` leads, by any name or link, to the document or to a file that it names. Ask before writing there. */
KARST_API bool karst_document_uses_file(const karst_document *document, const char *path);

/**
 * Saves the committed sculpting in one step, to the path from karst_document_get_sculpt(), where loading finds it.
 * An older file that the terrain could not take without loss is kept, as PATH.1.bak or the next free number.
 */
KARST_API karst_status karst_sculpt_save(const karst_terrain *terrain, const char *path, const karst_host *host,
                                         karst_error *error);

/** Parses strict JSON. An error has a line but no file. Release the result with karst_json_release(). */
KARST_API karst_status karst_json_parse(const char *text, size_t size, const karst_host *host, karst_json **root,
                                        karst_error *error);
KARST_API void karst_json_release(karst_json *root, const karst_host *host);

/* Worlds (see world.h) */

/** Whether `path` is to be opened as a world and not as a document: it is a folder, or an index. */
KARST_API bool karst_path_is_world(const char *path);

/**
 * Opens a `.terrain.json` for streaming, or a baked world's folder or index. Of `desc`, which may be NULL, it reads the
 * budget, threads and host. A raw heightmap stays open, and is read as tiles need it.
 */
KARST_API karst_status karst_world_load(const char *path, const karst_world_desc *desc, karst_world **world,
                                        karst_error *error);

/** The layers, material, environment and scatter of the world at `path`, with their files. It cannot be built. */
KARST_API karst_status karst_world_load_document(const karst_world *world, const char *path,
                                                 const karst_load_options *options, karst_document **document,
                                                 karst_error *error);

/** Both of those, reading and warning of each file once. Destroy the document only after the world is closed. */
KARST_API karst_status karst_world_load_with_document(const char *path, const karst_world_desc *desc,
                                                      const karst_load_options *options, karst_world **world,
                                                      karst_document **document, karst_error *error);

/* Saved games (see records.h) */

typedef enum karst_save_mode {
    /** The file must exist. It is seen as it was when it was opened, whatever a writer saves afterwards. */
    KARST_SAVE_READ = 0,
    /** Also lets karst_terrain_save() add to it. A missing file is made. A second writer is refused, with KST-1302. */
    KARST_SAVE_WRITE = 1
} karst_save_mode;

/**
 * Lays the saved game in an SQLite file over a terrain, as karst_terrain_attach_store() does. The file stays open until
 * the terrain is destroyed, which does not save. A file that is damaged, newer, made for another size or no saved game
 * is KST-1301, and is left as it is.
 */
KARST_API karst_status karst_save_open(karst_terrain *terrain, const char *path, karst_save_mode mode,
                                       karst_error *error);

/**
 * For a map that is loaded again while the game runs: opens the file that `from` writes on `to`, which becomes its
 * writer with no moment between for another. Save `from` first, as it can only read afterwards. On failure it remains
 * the writer.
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

/** By the first bytes, of which 12 are enough. */
KARST_API karst_image_format karst_image_format_of(const void *data, size_t size);

/**
 * Decodes the values as stored: gamma, colour profiles and EXIF rotation are ignored. The top row comes first. A
 * palette becomes RGB or RGBA, and fewer than 8 bits are stretched to 8. EXR, Radiance and a TIFF of floats give
 * floats. An image wider or taller than `max_side` is refused before its pixels are allocated.
 */
KARST_API karst_status karst_image_decode(const void *data, size_t size, uint32_t max_side, const karst_host *host,
                                          karst_image *image, karst_error *error);
KARST_API karst_status karst_image_load(const char *path, uint32_t max_side, const karst_host *host, karst_image *image,
                                        karst_error *error);

/** Empties a decoded image, which may be empty already. */
KARST_API void karst_image_release(karst_image *image, const karst_host *host);

/** 8 or 16 bits, with 1 to 4 channels. */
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
 * Reads a `.glb` or `.gltf` through Assimp: the meshes of its scene, with base colours and their images. Z is negated,
 * and materials that are not opaque count as leaves. Nodes named as levels of detail become levels 0 and 1, and those
 * named as colliders become its collision mesh. Only karst_model_load() can read the buffers and images that lie beside
 * the file. Release the result with karst_model_release().
 */
KARST_API karst_status karst_model_decode(const void *data, size_t size, const karst_host *host, karst_model **model,
                                          karst_error *error);
KARST_API karst_status karst_model_load(const char *path, const karst_host *host, karst_model **model,
                                        karst_error *error);

/**
 * Reads a `.glb` or `.gltf` for actors: the meshes of its scene, with their materials, skins and animations. Of nodes
 * named as levels of detail it keeps the finest, and it leaves out those named as colliders. Morph targets are ignored,
 * and compressed meshes refused. Only karst_actor_model_load() can read the buffers and images that lie beside the
 * file. Release the result with karst_actor_model_release().
 */
KARST_API karst_status karst_actor_model_decode(const void *data, size_t size, const karst_host *host,
                                                karst_actor_model **model, karst_error *error);
KARST_API karst_status karst_actor_model_load(const char *path, const karst_host *host, karst_actor_model **model,
                                              karst_error *error);

/* The cache */

/**
 * A cache on disk for `karst_host.cache`, which any number of threads and programs may share. A `folder` of NULL is
 * $KARST_CACHE, or else `karst/results` in the user's cache folder. Past `max_bytes` (0 is 1 GiB) the entries that were
 * used longest ago are removed. A folder that cannot be written, or a damaged entry, only costs time.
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

/** Appends, through a buffer. After one failure every later write and the commit fail alike. */
KARST_API karst_status karst_output_write(karst_output *output, const void *data, size_t size, karst_error *error);

/** For a library that writes by name, in place of karst_output_write(). Lives as long as `output`. */
KARST_API const char *karst_output_temporary_path(const karst_output *output);

/** Ends the writing, and reports any failure, so that several files can be made whole before any is committed. */
KARST_API karst_status karst_output_finish(karst_output *output, karst_error *error);

/**
 * Gives the file its name, unless the host's progress callback cancels, and returns once it would outlast a power cut.
 * Ends `output` whatever the result.
 */
KARST_API karst_status karst_output_commit(karst_output *output, karst_error *error);

/** Removes the temporary file, and ends `output`. NULL is allowed. */
KARST_API void karst_output_discard(karst_output *output);

#endif
