/** A terrain document, through the same reader as a game's, and each file that it names. */
#include "core/base/pixels.h"
#include "core/document/document.h"
#include "files/disk/loader.h"
#include "files/disk/system.h"
#include "files/model/embed.h"
#include "karst/sculpt.h"
#include "karst/wgsl.h"
#include "pipeline/check/check.h"

#include <math.h>
#include <string.h>

static void *allocate(void *user, size_t size) {
    return karst_allocate(((const karst_reporter *)user)->host, 1, size);
}

static void release(void *user, void *memory) {
    karst_release(((const karst_reporter *)user)->host, memory);
}

static void on_warning(void *user, const karst_error *warning) {
    karst_report(user, KARST_SEVERITY_WARNING, warning);
}

static bool is_karst(const karst_document *document) {
    return karst_document_get_info(document)->format == KARST_FORMAT_KARST;
}

static karst_image_format image_format_of(const char *path) {
    char start[12] = "";
    karst_path_read_start(path, start, sizeof start);
    return karst_image_format_of(start, sizeof start);
}

/** Karst reads every image of its own format. ignifx has more kinds, such as KTX2, which are left to it. */
static bool is_engine_only_image(const karst_document *document, const char *path, karst_image_format format) {
    return !is_karst(document) && format == KARST_IMAGE_UNKNOWN && !karst_path_ends_with(path, ".png") &&
           !karst_path_ends_with(path, ".jpg") && !karst_path_ends_with(path, ".jpeg") &&
           !karst_path_ends_with(path, ".webp");
}

static bool floats_are_in_range(const char *path) {
    float block[STREAM_BUFFER_BYTES / sizeof(float)];
    const int file = karst_stream_open(path, NULL);
    if (file < 0) {
        return false;
    }
    bool in_range = true;
    int count;
    for (uint64_t at = 0; (count = karst_stream_read(file, at, block, sizeof block)) > 0; at += (uint64_t)count) {
        for (size_t i = 0; i < (size_t)count / sizeof(float); i++) {
            in_range &= fabsf(block[i]) <= KARST_MAX_METRES / 1000;
        }
    }
    karst_stream_close(file);
    return in_range && count == 0;
}

/** Raw heights can take a gigabyte, so they are loaded only when their size or their values suggest an error. */
static bool can_skip_heights(const karst_document *document, const karst_asset *heights) {
    const karst_document_info *info = karst_document_get_info(document);
    const uint64_t samples = (uint64_t)info->terrain->samples_x * info->terrain->samples_z;
    if (is_karst(document) && karst_path_ends_with(heights->address, ".r32")) {
        return heights->digest.bytes == samples * sizeof(float) && floats_are_in_range(heights->path);
    }
    return heights->digest.bytes == samples * sizeof(uint16_t);
}

/** One terrain being checked. */
typedef struct terrain_check {
    karst_project *project;
    karst_asset *asset;
    karst_document *document;
    const karst_host *host;
    const karst_reporter *reporter;
} terrain_check;

/** The terrain is checked again when a file of one of its models changes. */
static void note_model_file(void *user, const char *path) {
    const terrain_check *check = user;
    karst_file_path root, tidy;
    const char *address =
        karst_path_within(karst_path_tidy(&tidy, path), karst_path_tidy(&root, check->project->options.asset_root));
    if (address) {
        karst_names_add(&check->project->host, &check->asset->references, address);
    }
}

static karst_status try_model(terrain_check *check, const char *path, karst_error *error) {
    const karst_loader loader = {.options = {.user = check, .depends_on = note_model_file}, .host = *check->host};
    karst_model *model = NULL;
    const karst_status status = karst_loader_load_model(&loader, path, &model, error);
    karst_model_release(model, check->host);
    return status;
}

/** Replaces a texture by one row of pixels that holds its hash, so that only one texture is in memory at a time. */
static karst_status give_hash_of_texture(const terrain_check *check, uint32_t index, karst_image *image,
                                         karst_error *error) {
    uint32_t hash[4 + DIGEST_DIGITS / 4] = {image->width, image->height, image->channels, image->type};
    karst_digest digest;
    const int failure = karst_bytes_digest(image->pixels, karst_image_byte_count(image), &digest);
    karst_image_release(image, check->host);
    if (failure) {
        return KARST_FAIL_MEMORY(error);
    }
    memcpy(hash + 4, digest.hex, DIGEST_DIGITS);
    const karst_image stand_in = {sizeof hash, 1, 1, KARST_PIXEL_U8,
                                  karst_duplicate(check->host, hash, 1, sizeof hash)};
    return stand_in.pixels ? karst_document_give_image(check->document, index, &stand_in, KARST_ADOPTED, error)
                           : KARST_FAIL_MEMORY(error);
}

/** Gives the document a file, for it to judge. `asset` is NULL for one that is named by an absolute path. */
static karst_status try_file(terrain_check *check, uint32_t index, const char *path, const karst_asset *asset,
                             karst_error *error) {
    karst_document *document = check->document;
    const karst_file_role role = karst_document_get_file(document, index)->role;
    const karst_image_format format = image_format_of(path);
    const bool can_hold_heights = format == KARST_IMAGE_PNG || (format == KARST_IMAGE_EXR && is_karst(document));
    const bool is_bytes =
        role == KARST_FILE_HEIGHTMAP ? !can_hold_heights : role == KARST_FILE_DATA || role == KARST_FILE_SHADER;
    if (is_bytes ? role == KARST_FILE_HEIGHTMAP && asset && !karst_limits_need_ground(document) &&
                       can_skip_heights(document, asset)
                 : is_engine_only_image(document, path, format)) {
        return KARST_OK;
    }
    const size_t max_bytes = role == KARST_FILE_SHADER ? KARST_MAX_WGSL_BYTES
                                                       : (size_t)KARST_MAX_SAMPLES * KARST_MAX_SAMPLES * sizeof(float);
    karst_stamp raw;
    if (document->for_streaming && role == KARST_FILE_HEIGHTMAP && is_bytes &&
        karst_entry_behind(path, &raw) == ENTRY_FILE &&
        raw.bytes > max_bytes) { // These heights are too many to hold, and are judged as tiles read them.
        const karst_status status = karst_raw_check_size(document, path, (size_t)raw.bytes, error);
        if (status != KARST_OK) {
            karst_document_blame(document, index, error);
        }
        return status;
    }
    karst_bytes bytes = {0};
    karst_image image = {0};
    const uint32_t max_side = role == KARST_FILE_TEXTURE ? KARST_MAX_TEXTURE_SIDE : KARST_MAX_SAMPLES;
    const karst_status status = role == KARST_FILE_MODEL ? try_model(check, path, error)
                                : is_bytes               ? karst_file_read(path, max_bytes, check->host, &bytes, error)
                                                         : karst_image_load(path, max_side, check->host, &image, error);
    if (status != KARST_OK) {
        karst_document_blame(document, index, error);
        return status == KARST_UNAVAILABLE ? KARST_OK : status;
    }
    return role == KARST_FILE_MODEL     ? KARST_OK
           : role == KARST_FILE_TEXTURE ? give_hash_of_texture(check, index, &image, error)
           : is_bytes ? karst_document_give_bytes(document, index, bytes.data, bytes.size, KARST_ADOPTED, error)
                      : karst_document_give_image(document, index, &image, KARST_ADOPTED, error);
}

/** Commands take an absolute path as it stands. A web server counts it from the project, or from its public folder. */
static const char *find_unlisted_file(const karst_project *project, const char *path, karst_file_path *served) {
    if (!karst_path_is_absent(karst_path_suffixed(served, project->options.root, path))) {
        return served->text;
    }
    karst_path_suffixed(served, karst_path_join(served, project->options.root, "public"), path);
    return karst_path_is_absent(served->text) ? path : served->text;
}

static karst_status try_unlisted_file(terrain_check *check, uint32_t index, karst_error *error) {
    const karst_document_file *file = karst_document_get_file(check->document, index);
    const size_t problems_before = check->reporter->problems->count;
    karst_check_unlisted_file(check->project, check->document, file, check->reporter);
    if (!is_karst(check->document) || !check->project->options.validate ||
        check->reporter->problems->count > problems_before) {
        return KARST_OK;
    }
    if (karst_path_is_url(file->path)) {
        karst_error_set(error, KARST_OK, CODE_REFERENCE,
                        "only a browser fetches a URL, so it is not checked, and karst render cannot load it");
        karst_document_blame(check->document, index, error);
        karst_report(check->reporter, KARST_SEVERITY_WARNING, error);
        return KARST_OK;
    }
    karst_file_path served;
    return try_file(check, index, find_unlisted_file(check->project, file->path, &served), NULL, error);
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

static void check_files(terrain_check *check) {
    const karst_document_file *file;
    for (uint32_t i = 0; (file = karst_document_get_file(check->document, i)); i++) {
        karst_error error;
        karst_status status;
        if (karst_path_is_url(file->path) || karst_path_is_absolute(file->path)) {
            status = try_unlisted_file(check, i, &error);
        } else {
            const karst_reference reference = {file->path, file->pointer,
                                               karst_document_line(check->document, file->pointer)};
            const karst_asset *named =
                karst_follow_reference(check->project, check->asset, &reference, check->reporter);
            status = named ? try_file(check, i, named->path, named, &error) : KARST_OK;
        }
        if (status != KARST_OK) {
            karst_report(check->reporter, KARST_SEVERITY_ERROR, &error);
        }
    }
}

/** The sculpt file need not exist. The document is checked again when one is created or removed. */
static void check_sculpt(karst_project *project, karst_asset *asset, karst_document *document, const karst_host *host,
                         const karst_reporter *reporter) {
    const karst_asset *sculpt =
        karst_follow_sculpt(project, asset, karst_document_get_sculpt(document)->path, reporter);
    karst_bytes bytes;
    karst_error error;
    if (sculpt && (karst_file_read(sculpt->path, KARST_MAX_SCULPT_BYTES, host, &bytes, &error) != KARST_OK ||
                   karst_document_give_sculpt(document, bytes.data, bytes.size, KARST_ADOPTED, &error) != KARST_OK)) {
        karst_file_path name;
        const karst_reporter of_sculpt = karst_project_reporter(project, reporter->problems, sculpt->path, &name);
        karst_report(&of_sculpt, KARST_SEVERITY_ERROR, &error);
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
    options.wants = karst_wants_no_file;
    options.on_error = karst_report_as_error;
    options.for_streaming = true;

    // Read under its address, so that the paths in it come out as addresses too.
    karst_bytes text;
    karst_document *document = NULL;
    karst_error error;
    if (karst_file_read(asset->path, KARST_MAX_DOCUMENT_BYTES, &host, &text, &error) == KARST_OK &&
        karst_document_load_text(asset->address, (const char *)text.data, text.size, &options, &document, &error) ==
            KARST_OK) {
        // A terrain that can be held whole must keep to the limits of one.
        const karst_grid grid = karst_terrain_desc_grid(&document->terrain);
        document->for_streaming = grid.samples_x > KARST_MAX_SAMPLES || grid.samples_z > KARST_MAX_SAMPLES;
        check_files(&(terrain_check){project, asset, document, &host, reporter});
        check_sculpt(project, asset, document, &host, reporter);
        check_shaders(document, &host, reporter);
        if (is_karst(document) && karst_check_limits(document, &host, &error) != KARST_OK) {
            karst_document_locate(document, &error);
            karst_report(reporter, KARST_SEVERITY_ERROR, &error);
        }
    } else if (!karst_problems_have_error(reporter->problems)) { // Otherwise the callback has reported it.
        karst_report(reporter, KARST_SEVERITY_ERROR, &error);
    }
    karst_document_destroy(document);
    karst_bytes_release(&text, &host);
}
