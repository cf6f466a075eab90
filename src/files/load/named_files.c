/** The files that a document names: read on the calling thread, and decoded several at a time. */
#include "core/base/host.h"
#include "core/base/path.h"
#include "core/base/workers.h"
#include "core/document/document.h"
#include "files/image/codecs.h"
#include "files/load/load.h"
#include "files/model/embed.h"

#include <stdio.h>
#include <string.h>

enum { BATCH_SIZE = 8, LONGEST_PATH = 4096, MAX_SHADER_BYTES = 4 << 20 };

typedef struct pending_file {
    uint32_t index;
    const karst_document_file *file;
    karst_bytes bytes;
    karst_image image;
    karst_model *model;
    karst_status status;
    karst_error error;
} pending_file;

typedef struct file_batch {
    const karst_loader *loader;
    karst_document *document;
    karst_workers workers;
    uint32_t count;
    pending_file files[BATCH_SIZE];
} file_batch;

/** Returns the file's own path, or `buffer`. */
static const char *path_of(const karst_loader *loader, const karst_document_file *file, char buffer[LONGEST_PATH]) {
    if (!loader->options.root || file->address[0] != '/') {
        return file->path;
    }
    snprintf(buffer, LONGEST_PATH, "%s%s", loader->options.root, file->path);
    return buffer;
}

static bool holds_image(const karst_document *document, const pending_file *pending) {
    if (pending->file->role != KARST_FILE_HEIGHTMAP) {
        return karst_file_is_image(pending->file);
    }
    const karst_image_format format = karst_image_format_of(pending->bytes.data, pending->bytes.size);
    return format == KARST_IMAGE_PNG ||
           (format == KARST_IMAGE_EXR && karst_document_get_info(document)->format == KARST_FORMAT_KARST);
}

static bool decode(void *job, uint32_t index) {
    file_batch *batch = job;
    pending_file *pending = &batch->files[index];
    const karst_file_role role = pending->file->role;
    if (pending->status == KARST_OK && holds_image(batch->document, pending)) {
        pending->status = karst_image_decode(pending->bytes.data, pending->bytes.size,
                                             role == KARST_FILE_TEXTURE ? KARST_MAX_TEXTURE_SIDE : KARST_MAX_SAMPLES,
                                             &batch->loader->host, &pending->image, &pending->error);
        karst_bytes_release(&pending->bytes, &batch->loader->host);
    } else if (pending->status == KARST_OK && role == KARST_FILE_MODEL) {
        pending->status = karst_model_decode(pending->bytes.data, pending->bytes.size, &batch->loader->host,
                                             &pending->model, &pending->error);
    }
    return true;
}

static karst_status give(karst_document *document, pending_file *pending, karst_error *error) {
    if (pending->status != KARST_OK) {
        if (error) {
            *error = pending->error;
            karst_document_blame(document, pending->index, error);
        }
        return pending->status;
    }
    if (pending->model) {
        const karst_model *model = pending->model;
        pending->model = NULL;
        return karst_document_give_model(document, pending->index, model, KARST_ADOPTED, error);
    }
    const karst_image image = pending->image;
    const karst_bytes bytes = pending->bytes;
    pending->image = (karst_image){0};
    pending->bytes = (karst_bytes){0};
    return image.pixels
               ? karst_document_give_image(document, pending->index, &image, KARST_ADOPTED, error)
               : karst_document_give_bytes(document, pending->index, bytes.data, bytes.size, KARST_ADOPTED, error);
}

/** The first failure in the document's order is the one reported. */
static karst_status finish_batch(file_batch *batch, karst_error *error) {
    karst_status status = karst_workers_run(&batch->workers, NULL, decode, batch, batch->count, error);
    for (uint32_t i = 0; i < batch->count; i++) {
        pending_file *pending = &batch->files[i];
        status = status == KARST_OK ? give(batch->document, pending, error) : status;
        karst_bytes_release(&pending->bytes, &batch->loader->host);
        karst_image_release(&pending->image, &batch->loader->host);
        karst_model_release(pending->model, &batch->loader->host);
    }
    batch->count = 0;
    return status;
}

static size_t most_bytes(const karst_document_file *file) {
    if (file->role == KARST_FILE_SHADER || file->role == KARST_FILE_MODEL) {
        return file->role == KARST_FILE_SHADER ? MAX_SHADER_BYTES : KARST_MAX_MODEL_BYTES;
    }
    const size_t most_samples = (size_t)KARST_MAX_SAMPLES * KARST_MAX_SAMPLES;
    return karst_path_ends_with(file->path, ".r16")   ? most_samples * sizeof(uint16_t)
           : karst_path_ends_with(file->path, ".r32") ? most_samples * sizeof(float)
                                                      : KARST_MAX_IMAGE_BYTES;
}

static void add_to_batch(file_batch *batch, uint32_t index) {
    pending_file *pending = &batch->files[batch->count++];
    *pending = (pending_file){.index = index, .file = karst_document_get_file(batch->document, index)};
    char buffer[LONGEST_PATH];
    const char *path = path_of(batch->loader, pending->file, buffer);
    pending->status =
        karst_loader_read(batch->loader, path, most_bytes(pending->file), &pending->bytes, &pending->error);
    if (pending->status == KARST_OK && pending->file->role == KARST_FILE_MODEL) {
        pending->status = karst_model_embed(batch->loader, path, &pending->bytes, &pending->error);
    }
    if (pending->status == KARST_OVER_LIMIT && pending->file->role == KARST_FILE_HEIGHTMAP) {
        karst_error_set(&pending->error, KARST_OVER_LIMIT, KARST_CODE_LIMIT,
                        "%s, for %d samples a side; karst import terrain can crop or shrink it", pending->error.message,
                        KARST_MAX_SAMPLES);
    }
}

/** A texture that several layers name is decoded once. Returns the index of the file that holds it. */
static uint32_t first_use(const karst_document *document, const bool *wanted, uint32_t index) {
    const karst_document_file *file = karst_document_get_file(document, index);
    for (uint32_t i = 0; i < index && file->role == KARST_FILE_TEXTURE; i++) {
        const karst_document_file *earlier = karst_document_get_file(document, i);
        if (wanted[i] && earlier->role == KARST_FILE_TEXTURE && strcmp(earlier->path, file->path) == 0) {
            return i;
        }
    }
    return index;
}

static karst_status give_wanted(file_batch *batch, const bool *wanted, uint32_t count, karst_error *error) {
    karst_document *document = batch->document;
    for (uint32_t i = 0; i < count;) {
        KARST_TRY(karst_progress(&batch->loader->host, "reading files", (double)i / count, error));
        for (; i < count && batch->count < BATCH_SIZE; i++) {
            if (wanted[i] && first_use(document, wanted, i) == i) {
                add_to_batch(batch, i);
            }
        }
        KARST_TRY(finish_batch(batch, error));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (wanted[i] && !karst_document_get_file(document, i)->given) {
            const karst_document_file *first = karst_document_get_file(document, first_use(document, wanted, i));
            KARST_TRY(karst_document_give_image(document, i, &first->image, KARST_BORROWED, error));
        }
    }
    return karst_progress(&batch->loader->host, "reading files", 1, error);
}

karst_status karst_loader_give_files(const karst_loader *loader, karst_document *document, karst_error *error) {
    const karst_load_options *options = &loader->options;
    const uint32_t count = karst_document_get_info(document)->file_count;
    if (count == 0) {
        return KARST_OK;
    }
    bool *wanted = karst_allocate(&loader->host, count, sizeof *wanted);
    if (!wanted) {
        return KARST_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const karst_document_file *file = karst_document_get_file(document, i);
        if (options->depends_on) {
            char buffer[LONGEST_PATH];
            options->depends_on(options->user, path_of(loader, file, buffer));
        }
        wanted[i] = (!options->wants || options->wants(options->user, file)) &&
                    (!loader->can_read || loader->can_read(NULL, file)) &&
                    (options->textures || !karst_file_is_for_drawing(file));
    }
    file_batch batch = {.loader = loader, .document = document, .workers = {.host = &loader->host}};
    const karst_status status = give_wanted(&batch, wanted, count, error);
    karst_workers_stop(&batch.workers);
    karst_release(&loader->host, wanted);
    return status;
}
