#include "files/export/job.h"

#include "core/base/host.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *karst_export_text(karst_export_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = karst_arena_format(&job->arena, format, arguments);
    va_end(arguments);
    job->out_of_memory |= text == NULL;
    return text ? text : "";
}

const char *karst_export_plain_name(karst_export_job *job, const char *name) {
    char *plain = karst_arena_text(&job->arena, name, strlen(name));
    if (plain == NULL) {
        job->out_of_memory = true;
        return "";
    }
    for (char *c = plain; *c != '\0'; c++) {
        if ((unsigned char)*c <= ' ' || strchr("\x7F#%/\\:*?\"<>|", *c) != NULL || (c == plain && *c == '-')) {
            *c = '_';
        }
    }
    return plain;
}

const char *karst_export_plain_stem(karst_export_job *job, const char *stem) {
    const char *name = karst_path_name(stem);
    return karst_export_text(job, "%.*s%s", (int)(name - stem), stem, karst_export_plain_name(job, name));
}

decimal_text karst_export_decimal(double value) {
    uint64_t digits = (uint64_t)fmin(fabs(value) * 1e6 + 0.5, 1e19);
    decimal_text result = {.text = "-", .length = value < 0 && digits > 0};
    int32_t decimals = 6;
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    char reversed[sizeof result.text];
    int32_t count = 0;
    for (; digits > 0 || count <= decimals; digits /= 10) {
        reversed[count++] = (char)('0' + digits % 10);
    }
    while (count > 0) {
        if (count == decimals) {
            result.text[result.length++] = '.';
        }
        result.text[result.length++] = reversed[--count];
    }
    return result;
}

void karst_export_note(karst_export_job *job, const char *label, const char *value) {
    if (karst_reserve(&job->host, &job->notes, &job->note_capacity, job->note_count + 1, sizeof *job->notes)) {
        job->notes[job->note_count++] = (export_note){label, value};
    } else {
        job->out_of_memory = true;
    }
}

void karst_export_warn(karst_export_job *job, const char *format, ...) {
    if (job->tile.x > 0 || job->tile.z > 0) {
        return;
    }
    karst_error warning;
    va_list arguments;
    va_start(arguments, format);
    karst_error_set_list(&warning, KARST_OK, EXPORT_CODE_LOSS, format, arguments);
    va_end(arguments);
    karst_warn(&job->host, &warning);
}

karst_status karst_export_open(karst_export_job *job, const char *path, karst_output **output) {
    if (job->desc.document != NULL && karst_document_uses_file(job->desc.document, path)) {
        return KARST_FAIL(job->error, KARST_INVALID, EXPORT_CODE_SOURCE,
                          "%s is one of the terrain's own files; export under another name or into another folder",
                          path);
    }
    const int folder_length = (int)(karst_path_name(path) - path);
    const char *folder = karst_export_text(job, "%.*s", folder_length, path);
    karst_export_note(job, EXPORT_NOTE_WROTE, path);
    if (job->out_of_memory) {
        return KARST_FAIL_MEMORY(job->error);
    }
    if (folder_length > 0) {
        KARST_TRY(karst_folder_create(folder, job->error));
    }
    return karst_file_set_add(&job->files, path, output, job->error);
}

karst_status karst_export_bytes(karst_export_job *job, const char *path, const void *data, size_t size) {
    karst_output *output;
    KARST_TRY(karst_export_open(job, path, &output));
    return karst_output_write(output, data, size, job->error);
}

karst_status karst_export_png(karst_export_job *job, const char *path, const karst_image *image) {
    karst_bytes png;
    KARST_TRY(karst_png_encode(image, &job->host, &png, job->error));
    const karst_status status = karst_export_bytes(job, path, png.data, png.size);
    karst_bytes_release(&png, &job->host);
    return status;
}

karst_status karst_export_finish(karst_export_job *job, karst_status status) {
    status = status == KARST_OK ? karst_export_remove_old_tiles(job) : status;
    // Text that could not be made is empty, and whatever failed over that would give the wrong reason.
    status = job->out_of_memory ? KARST_FAIL_MEMORY(job->error) : status;
    status = status == KARST_OK ? karst_file_set_commit(&job->files, job->error) : status;
    karst_file_set_release(&job->files);
    for (size_t i = 0; i < job->note_count && status == KARST_OK && job->desc.report != NULL; i++) {
        job->desc.report(job->desc.user, job->notes[i].label, job->notes[i].value);
    }
    karst_workers_stop(&job->workers);
    karst_release(&job->host, job->notes);
    karst_arena_release(&job->arena);
    return status;
}

karst_status karst_export_json_text(karst_export_job *job, json_t *root, size_t flags, karst_bytes *text) {
    if (root == NULL) {
        return KARST_FAIL(job->error, KARST_INVALID, EXPORT_CODE_WRITE,
                          "the export cannot be described: a name is not UTF-8, or memory ran out");
    }
    text->size = json_dumpb(root, NULL, 0, flags);
    text->data = karst_arena_allocate(&job->arena, text->size + 1, 1);
    const bool made = text->data != NULL && json_dumpb(root, (char *)text->data, text->size, flags) > 0;
    json_decref(root);
    return made ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

karst_status karst_export_json(karst_export_job *job, const char *path, json_t *root) {
    karst_bytes text;
    // Fifteen digits give back any number that a person typed, as it was typed.
    KARST_TRY(karst_export_json_text(job, root, JSON_INDENT(2) | JSON_REAL_PRECISION(15), &text));
    text.data[text.size] = '\n';
    return karst_export_bytes(job, path, text.data, text.size + 1);
}

int karst_export_json_append(json_t **list, json_t *item) {
    if (json_array_append_new(*list, item) != 0) {
        json_decref(*list);
        *list = NULL;
    }
    return (int)json_array_size(*list) - 1;
}
