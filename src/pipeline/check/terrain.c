/** A terrain document, through the same reader as a game's, and each file that it names. */
#include "karst/sculpt.h"
#include "karst/wgsl.h"
#include "pipeline/check/check.h"

#include <math.h>

static void *allocate(void *user, size_t size) {
    return karst_allocate(((const karst_reporter *)user)->host, 1, size);
}

static void release(void *user, void *memory) {
    karst_release(((const karst_reporter *)user)->host, memory);
}

static void on_warning(void *user, const karst_error *warning) {
    karst_report(user, KARST_SEVERITY_WARNING, warning);
}

static void on_error(void *user, const karst_error *error) {
    karst_report(user, KARST_SEVERITY_ERROR, error);
}

static bool wants_none(void *user, const karst_document_file *file) {
    (void)user, (void)file;
    return false;
}

static karst_image_format image_format_of(const char *path) {
    char start[12] = "";
    const int file = karst_stream_open(path, NULL);
    if (file >= 0) {
        karst_stream_read(file, 0, start, sizeof start);
        karst_stream_close(file);
    }
    return karst_image_format_of(start, sizeof start);
}

static bool is_named_as_decodable(const char *path) {
    return karst_path_ends_with(path, ".png") || karst_path_ends_with(path, ".jpg") ||
           karst_path_ends_with(path, ".jpeg") || karst_path_ends_with(path, ".webp");
}

static bool holds_modest_floats(const char *path) {
    float block[STREAM_BUFFER_BYTES / sizeof(float)];
    const int file = karst_stream_open(path, NULL);
    if (file < 0) {
        return false;
    }
    bool modest = true;
    int count;
    for (uint64_t at = 0; (count = karst_stream_read(file, at, block, sizeof block)) > 0; at += (uint64_t)count) {
        for (size_t i = 0; i < (size_t)count / sizeof(float); i++) {
            modest &= fabsf(block[i]) <= KARST_MAX_METRES / 1000;
        }
    }
    karst_stream_close(file);
    return modest && count == 0;
}

/** Raw heights can run to a gigabyte, so the reader is given them only when it may have something to say. */
static bool are_plainly_right(const karst_document *document, const karst_asset *heights) {
    const karst_document_info *info = karst_document_get_info(document);
    const uint64_t samples = (uint64_t)info->terrain->samples_x * info->terrain->samples_z;
    if (info->format == KARST_FORMAT_KARST && karst_path_ends_with(heights->address, ".r32")) {
        return heights->digest.bytes == samples * sizeof(float) && holds_modest_floats(heights->path);
    }
    return heights->digest.bytes == samples * sizeof(uint16_t);
}

static karst_status try_model(karst_document *document, uint32_t index, const karst_asset *asset,
                              const karst_host *host, karst_error *error) {
    karst_model *model = NULL;
    const karst_status status = karst_model_load(asset->path, host, &model, error);
    karst_model_release(model, host);
    if (status != KARST_OK) {
        karst_document_blame(document, index, error);
    }
    return status == KARST_UNAVAILABLE ? KARST_OK : status;
}

/** Gives the document a file, for it to judge. A texture is only decoded, so that one at a time is in memory. */
static karst_status try_file(karst_document *document, uint32_t index, const karst_asset *asset, const karst_host *host,
                             karst_error *error) {
    const karst_file_role role = karst_document_get_file(document, index)->role;
    if (role == KARST_FILE_MODEL) {
        return try_model(document, index, asset, host, error);
    }
    const karst_image_format format = image_format_of(asset->path);
    const bool is_karst = karst_document_get_info(document)->format == KARST_FORMAT_KARST;
    const bool can_hold_heights = format == KARST_IMAGE_PNG || (format == KARST_IMAGE_EXR && is_karst);
    const bool is_bytes =
        role == KARST_FILE_HEIGHTMAP ? !can_hold_heights : role == KARST_FILE_DATA || role == KARST_FILE_SHADER;
    if (!is_bytes && format == KARST_IMAGE_UNKNOWN && !is_named_as_decodable(asset->address)) {
        return KARST_OK; // Such as KTX2, which is the engine's to read.
    }
    if (is_bytes && role == KARST_FILE_HEIGHTMAP && are_plainly_right(document, asset)) {
        return KARST_OK;
    }
    const size_t max_bytes = role == KARST_FILE_SHADER ? KARST_MAX_WGSL_BYTES
                                                       : (size_t)KARST_MAX_SAMPLES * KARST_MAX_SAMPLES * sizeof(float);
    karst_bytes bytes = {0};
    karst_image image = {0};
    const uint32_t max_side = role == KARST_FILE_TEXTURE ? KARST_MAX_TEXTURE_SIDE : KARST_MAX_SAMPLES;
    const karst_status status = is_bytes ? karst_file_read(asset->path, max_bytes, host, &bytes, error)
                                         : karst_image_load(asset->path, max_side, host, &image, error);
    if (status != KARST_OK) {
        karst_document_blame(document, index, error);
        return status == KARST_UNAVAILABLE ? KARST_OK : status;
    }
    if (role == KARST_FILE_TEXTURE) {
        karst_image_release(&image, host);
        return KARST_OK;
    }
    return is_bytes ? karst_document_give_bytes(document, index, bytes.data, bytes.size, KARST_ADOPTED, error)
                    : karst_document_give_image(document, index, &image, KARST_ADOPTED, error);
}

/** Whether the shaders suit the terrain and its values. What is wrong within one is reported of that asset itself. */
static void check_shaders(const karst_document *document, const karst_host *host, const karst_reporter *reporter) {
    const karst_document_file *file;
    for (uint32_t i = 0; (file = karst_document_get_file(document, i)); i++) {
        if (file->role == KARST_FILE_SHADER && !file->given) {
            return;
        }
    }
    karst_error error;
    if (karst_material_check_shaders(karst_document_get_info(document)->material, host, &error) == KARST_OK ||
        karst_starts_with(error.code, "IGX-")) {
        return;
    }
    if (error.file[0]) {
        karst_error_set(&error, error.status, error.code, "%s:%u: %s", error.file, (unsigned)error.line, error.message);
        karst_error_set_pointer(&error, "/material");
    }
    karst_document_locate(document, &error);
    karst_report(reporter, KARST_SEVERITY_ERROR, &error);
}

static void check_files(karst_project *project, karst_asset *asset, karst_document *document, const karst_host *host,
                        const karst_reporter *reporter) {
    const karst_document_file *file;
    for (uint32_t i = 0; (file = karst_document_get_file(document, i)); i++) {
        if (karst_path_is_url(file->path) || karst_path_is_absolute(file->path)) {
            karst_check_unlisted_file(project, document, file, reporter);
            continue;
        }
        const karst_reference reference = {file->path, file->pointer, karst_document_line(document, file->pointer)};
        const karst_asset *named = karst_follow_reference(project, asset, &reference, reporter);
        karst_error error;
        if (named && try_file(document, i, named, host, &error) != KARST_OK) {
            karst_report(reporter, KARST_SEVERITY_ERROR, &error);
        }
    }
}

/** It need not exist, but the document is checked again when it comes or goes. */
static void check_sculpt(karst_project *project, karst_asset *asset, karst_document *document, const karst_host *host,
                         const karst_reporter *reporter) {
    const karst_asset *sculpt =
        karst_follow_sculpt(project, asset, karst_document_get_sculpt(document)->path, reporter);
    karst_bytes bytes;
    karst_error error;
    if (sculpt && (karst_file_read(sculpt->path, KARST_MAX_SCULPT_BYTES, host, &bytes, &error) != KARST_OK ||
                   karst_document_give_sculpt(document, bytes.data, bytes.size, KARST_ADOPTED, &error) != KARST_OK)) {
        karst_report(reporter, KARST_SEVERITY_ERROR, &error);
    }
}

void karst_link_terrain(karst_project *project, karst_asset *asset, const karst_reporter *reporter) {
    karst_reporter listener = *reporter;
    karst_host host = project->host;
    host.user = &listener;
    host.allocate = allocate;
    host.release = release;
    host.warn = on_warning;
    karst_load_options options = karst_load_options_default();
    options.host = &host;
    options.user = &listener;
    options.wants = wants_none;
    options.on_error = on_error;

    // Read under its address, so that the paths in it come out as addresses too.
    karst_bytes text;
    karst_document *document = NULL;
    karst_error error;
    if (karst_file_read(asset->path, KARST_MAX_DOCUMENT_BYTES, &host, &text, &error) == KARST_OK &&
        karst_document_load_text(asset->address, (const char *)text.data, text.size, &options, &document, &error) ==
            KARST_OK) {
        check_files(project, asset, document, &host, reporter);
        check_sculpt(project, asset, document, &host, reporter);
        check_shaders(document, &host, reporter);
    } else if (!karst_problems_hold_error(reporter->problems)) { // Otherwise on_error has had it.
        karst_report(reporter, KARST_SEVERITY_ERROR, &error);
    }
    karst_document_destroy(document);
    karst_bytes_release(&text, &host);
}
