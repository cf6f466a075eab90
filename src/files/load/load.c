#include "files/load/load.h"

#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/base/path.h"
#include "core/document/reader.h"
#include "files/disk/system.h"

KARST_DEFINE_DEFAULT(karst_load_options, .textures = true)

/** Such as a GeoTIFF that is given in place of its document. */
static bool is_other_kind_of_file(const char *path, const char *text, size_t size) {
    size_t first = 0;
    while (first < size && (unsigned char)text[first] <= ' ') {
        first++;
    }
    return !karst_path_ends_with(path, ".json") && first < size && text[first] != '{';
}

/** Blanks the comments in `text`. */
static karst_status read_text(const karst_loader *loader, const char *path, char *text, size_t size,
                              karst_document **document, karst_error *error) {
    karst_document_source source = karst_document_source_default();
    source.user = loader->options.user;
    source.on_error = loader->options.on_error;
    source.extras = karst_json_blank(text, size);
    if (source.extras.too_deep_line) {
        return KARST_FAIL_IN_FILE(error, path, source.extras.too_deep_line, KARST_OVER_LIMIT, KARST_CODE_LIMIT,
                                  "the nesting is deeper than the limit, %d", KARST_MAX_NESTING);
    }
    karst_json *root = NULL;
    karst_status status = karst_json_parse(text ? text : "", size, &loader->host, &root, error);
    if (status == KARST_INVALID && text && is_other_kind_of_file(path, text, size)) {
        karst_error_set(error, status, KARST_CODE_DOCUMENT,
                        "it is no terrain document; karst import terrain makes one from elevation data");
    }
    if (status != KARST_OK) {
        karst_error_set_file(error, path, error ? error->line : 0);
        return status;
    }
    source.root = root;
    source.path = path;
    source.text = text;
    source.text_size = size;
    source.host = &loader->host;
    source.for_streaming = loader->options.for_streaming;
    status = karst_document_read(&source, document, error);
    karst_json_release(root, &loader->host);
    return status;
}

/** The host may have turned files down. */
static bool can_be_built(const karst_document *document) {
    for (uint32_t i = 0; i < karst_document_get_info(document)->file_count; i++) {
        const karst_document_file *file = karst_document_get_file(document, i);
        if (!file->given && !karst_file_is_for_drawing(file)) {
            return false;
        }
    }
    return true;
}

/** Releases `text`. */
static karst_status load(const karst_loader *loader, const char *path, karst_bytes *text, karst_document **document,
                         karst_error *error) {
    karst_status status = read_text(loader, path, (char *)text->data, text->size, document, error);
    karst_bytes_release(text, &loader->host);
    if (status == KARST_OK) {
        status = karst_loader_give_files(loader, *document, error);
    }
    if (status == KARST_OK) {
        status = karst_loader_give_sculpt(loader, *document, error);
    }
    if (status == KARST_OK && can_be_built(*document)) {
        status = karst_document_check(*document, error);
    }
    if (status != KARST_OK) {
        karst_document_destroy(*document);
        *document = NULL;
    }
    return status;
}

static karst_status start(karst_loader *loader, const char *path, const karst_load_options *options,
                          karst_document **document, karst_error *error) {
    if (!path || !document) {
        return KARST_FAIL_ARGUMENT(error, "loading needs a path, and a place for the result");
    }
    *document = NULL;
    KARST_TRY(KARST_READ_DESC(karst_load_options, &loader->options, options, error));
    KARST_TRY(karst_host_read(&loader->host, loader->options.host, error));
    if (loader->options.depends_on) {
        loader->options.depends_on(loader->options.user, path);
    }
    return KARST_OK;
}

karst_status karst_document_load_some(const char *path, const karst_load_options *options,
                                      bool (*can_read)(void *unused, const karst_document_file *file),
                                      karst_document **document, karst_error *error) {
    karst_loader loader = {.can_read = can_read};
    karst_bytes text;
    KARST_TRY(start(&loader, path, options, document, error));
    KARST_TRY(karst_loader_read(&loader, path, KARST_MAX_DOCUMENT_BYTES, &text, error));
    return load(&loader, path, &text, document, error);
}

karst_status karst_document_load(const char *path, const karst_load_options *options, karst_document **document,
                                 karst_error *error) {
    return karst_document_load_some(path, options, NULL, document, error);
}

karst_status karst_document_load_text(const char *path, const char *text, size_t size,
                                      const karst_load_options *options, karst_document **document,
                                      karst_error *error) {
    karst_loader loader = {0};
    KARST_TRY(start(&loader, path, options, document, error));
    if (size > KARST_MAX_DOCUMENT_BYTES) {
        return KARST_FAIL_IN_FILE(error, path, 0, KARST_OVER_LIMIT, KARST_CODE_LIMIT,
                                  "it has %zu bytes, and the limit is 16 MiB", size);
    }
    karst_bytes copy = {size ? karst_duplicate(&loader.host, text, size, 1) : NULL, size};
    return copy.data || size == 0 ? load(&loader, path, &copy, document, error) : KARST_FAIL_MEMORY(error);
}

bool karst_document_uses_file(const karst_document *document, const char *path) {
    const karst_document_info *info = karst_document_get_info(document);
    bool found = karst_paths_are_one_file(path, info->path);
    for (uint32_t i = 0; i < info->file_count && !found; i++) {
        found = karst_paths_are_one_file(path, karst_document_get_file(document, i)->path);
    }
    return found;
}

karst_status karst_terrain_load(const char *path, const karst_load_options *given_options, karst_terrain **terrain,
                                karst_error *error) {
    if (terrain) {
        *terrain = NULL;
    }
    karst_load_options options;
    KARST_TRY(KARST_READ_DESC(karst_load_options, &options, given_options, error));
    options.textures = false;
    karst_document *document = NULL;
    KARST_TRY(karst_document_load(path, &options, &document, error));
    const karst_status status = karst_document_build(document, terrain, error);
    karst_document_destroy(document);
    return status;
}
