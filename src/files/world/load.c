/** Opening a world on disk. */
#include "files/load/load.h"
#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/path.h"
#include "core/tile/index.h"
#include "files/disk/system.h"
#include "files/world/gzip.h"
#include "files/world/raw.h"
#include "karst/water.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct world_paths {
    char folder[PATH_SIZE], index[PATH_SIZE + sizeof KARST_WORLD_INDEX];
} world_paths;

static bool is_folder(const char *path) {
    return karst_entry_behind(path, NULL) == ENTRY_FOLDER;
}

static bool names_index(const char *path) {
    return strlen(karst_path_name(path)) == strlen(KARST_WORLD_INDEX) && karst_path_ends_with(path, KARST_WORLD_INDEX);
}

bool karst_path_is_world(const char *path) {
    return path && (names_index(path) || is_folder(path));
}

static world_paths paths_of(const char *path) {
    world_paths paths;
    size_t length = strlen(path) - (names_index(path) && !is_folder(path) ? strlen(KARST_WORLD_INDEX) : 0);
    while (length > karst_path_root_length(path) && karst_is_separator(path[length - 1])) {
        length--;
    }
    snprintf(paths.folder, sizeof paths.folder, "%.*s", length > 0 ? (int)length : 1, length > 0 ? path : ".");
    snprintf(paths.index, sizeof paths.index, "%s/" KARST_WORLD_INDEX, paths.folder);
    return paths;
}

/** What a world needs for as long as it reads a raw heightmap. */
typedef struct streamed_document {
    karst_host host;
    karst_document *document; /**< NULL when it is the caller's. */
    karst_raw_heightmap raw;
} streamed_document;

static void close_document(void *user) {
    streamed_document *streamed = user;
    const karst_host host = streamed->host;
    karst_raw_close(&streamed->raw);
    karst_document_destroy(streamed->document);
    karst_release(&host, streamed);
}

/** The caller gets the document, unless `kept` is NULL. */
static karst_status stream_document(const char *path, karst_world_desc desc, karst_load_options options,
                                    karst_world **world, karst_document **kept, karst_error *error) {
    karst_host host;
    KARST_TRY(karst_host_read(&host, desc.host, error));
    streamed_document *streamed = karst_allocate(&host, 1, sizeof *streamed);
    if (!streamed) {
        return KARST_FAIL_MEMORY(error);
    }
    *streamed = (streamed_document){.host = host};
    options.for_streaming = true;
    karst_document *document = NULL;
    karst_status status =
        karst_document_load_some(path, &options, options.read ? NULL : karst_is_read_whole, &document, error);
    *(kept ? kept : &streamed->document) = document;
    status = status == KARST_OK ? karst_raw_open(&streamed->raw, document, error) : status;
    const bool is_needed = status == KARST_OK && streamed->raw.document;
    desc.builds_elsewhere = false;
    desc.user = streamed;
    desc.close = is_needed ? close_document : NULL;
    status = status == KARST_OK ? karst_document_stream(document, &desc, world, error) : status;
    if (!is_needed) {
        close_document(streamed);
    }
    return status;
}

karst_status karst_world_load(const char *path, const karst_world_desc *given, karst_world **world,
                              karst_error *error) {
    if (!path || !path[0] || !world) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_load needs a path, and a place for the world");
    }
    *world = NULL;
    karst_world_desc desc;
    karst_host host;
    KARST_TRY(KARST_READ_DESC(karst_world_desc, &desc, given, error));
    KARST_TRY(karst_host_read(&host, desc.host, error));
    if (!karst_path_is_world(path) && karst_path_ends_with(path, ".json")) {
        karst_load_options options = karst_load_options_default();
        options.host = desc.host;
        options.textures = false;
        return stream_document(path, desc, options, world, NULL, error);
    }
    const world_paths paths = paths_of(path);
    karst_stamp stamp;
    if (is_folder(paths.folder) && karst_entry_describe(paths.index, true, &stamp) == ENOENT) {
        return KARST_FAIL_IN_FILE(error, paths.folder, 0, KARST_IO_FAILED, KARST_CODE_WORLD_INDEX,
                                  "this folder is no baked world, as it has no " KARST_WORLD_INDEX
                                  "; name a .terrain.json, or finish the bake by running karst bake without --shard");
    }
    karst_bytes index;
    KARST_TRY(karst_gunzip_file(paths.index, KARST_MAX_INDEX_BYTES, KARST_CODE_WORLD_INDEX, &host, &index, error));
    desc.index = index.data;
    desc.index_size = index.size;
    desc.folder = paths.folder;
    desc.read = karst_gunzip_tile;
    desc.terrain = NULL;
    desc.close = NULL;
    const karst_status status = karst_world_open(&desc, world, error);
    karst_bytes_release(&index, &host);
    return status;
}

static bool is_for_drawing(void *user, const karst_document_file *file) {
    (void)user;
    return karst_file_is_for_drawing(file);
}

karst_status karst_world_load_document(const karst_world *world, const char *path, const karst_load_options *given,
                                       karst_document **document, karst_error *error) {
    if (!world || !path || !path[0]) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_load_document needs a world, and its path");
    }
    karst_load_options options;
    KARST_TRY(KARST_READ_DESC(karst_load_options, &options, given, error));
    options.for_streaming = true;
    if (!karst_world_get_info(world)->document) {
        options.wants = is_for_drawing;
        return karst_document_load(path, &options, document, error);
    }
    const world_paths paths = paths_of(path);
    if (options.depends_on) {
        options.depends_on(options.user, paths.index);
    }
    const char *text = karst_world_get_info(world)->document;
    return karst_document_load_text(paths.index, text, strlen(text), &options, document, error);
}

karst_status karst_world_load_with_document(const char *path, const karst_world_desc *given_desc,
                                            const karst_load_options *given_options, karst_world **world,
                                            karst_document **document, karst_error *error) {
    if (!world || !document) {
        return KARST_FAIL_ARGUMENT(error, "karst_world_load_with_document needs places for the world and the document");
    }
    *world = NULL;
    *document = NULL;
    karst_world_desc desc;
    karst_load_options options;
    KARST_TRY(KARST_READ_DESC(karst_world_desc, &desc, given_desc, error));
    KARST_TRY(KARST_READ_DESC(karst_load_options, &options, given_options, error));
    karst_status status;
    if (karst_path_is_world(path)) {
        status = karst_world_load(path, &desc, world, error);
        status = status == KARST_OK ? karst_world_load_document(*world, path, &options, document, error) : status;
        if (status == KARST_OK) {
            // A bake by Karst 0.1 has its sea only in its document.
            karst_terrain_set_sea_level(karst_world_get_terrain(*world),
                                        karst_document_get_info(*document)->terrain->sea_level);
        }
    } else {
        status = stream_document(path, desc, options, world, document, error);
    }
    if (status != KARST_OK) {
        karst_world_close(*world);
        karst_document_destroy(*document);
        *world = NULL;
        *document = NULL;
    }
    return status;
}
