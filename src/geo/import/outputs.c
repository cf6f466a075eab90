/** The files of an import. All are written in full before the first takes its name. */
#include "core/base/host.h"
#include "core/base/path.h"
#include "files/disk/system.h"
#include "files/disk/write.h"
#include "files/preset/textures.h"
#include "geo/import/job.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a .r32 is written straight from memory");

enum { HEIGHTS, HOLES, DOCUMENT, CHUNK_SAMPLES = 1 << 16 };

static const char *path_of(const import_job *job, int output, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s%s", job->folder, output == HEIGHTS ? job->heights_name : job->holes_name);
    return output == DOCUMENT ? job->desc.output : path;
}

static karst_status check_is_free(import_job *job, const char *path) {
    for (uint32_t i = 0; i < job->desc.input_count; i++) {
        if (karst_paths_are_one_file(path, job->desc.inputs[i])) {
            return IMPORT_FAIL(job, path, CODE_OUTPUT, "the import would replace its own input; give -o another name");
        }
    }
    if (!job->desc.force && karst_entry_at(path, NULL) != ENTRY_MISSING) {
        return IMPORT_FAIL(job, path, CODE_OUTPUT, "it exists already; give --force to replace it, or -o another name");
    }
    return KARST_OK;
}

karst_status karst_import_name_outputs(import_job *job) {
    const char *path = job->desc.output, *name = karst_path_name(path);
    if (!karst_path_ends_with(name, ".json") || strchr(name, '\\') || strlen(path) > PATH_MAX - 64) {
        return IMPORT_FAIL(job, path, CODE_OUTPUT, "the output is a document; name it as in maps/valley.terrain.json");
    }
    const int stem =
        (int)(strlen(name) - strlen(karst_path_ends_with(name, ".terrain.json") ? ".terrain.json" : ".json"));
    job->folder = karst_import_text(job, "%.*s", (int)(name - path), path);
    job->heights_name = karst_import_text(job, "%.*s.heights.r32", stem, name);
    job->holes_name = karst_import_text(job, "%.*s.holes.png", stem, name);
    if (!job->folder || !job->heights_name || !job->holes_name) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (int output = DOCUMENT; output >= 0; output--) {
        char buffer[PATH_MAX];
        KARST_TRY(output == HOLES && !job->desc.holes ? KARST_OK : check_is_free(job, path_of(job, output, buffer)));
    }
    return KARST_OK;
}

static karst_status write_heights(import_job *job, karst_output *output) {
    const size_t count = grid_area(&job->grid);
    for (size_t start = 0; start < count; start += CHUNK_SAMPLES) {
        KARST_TRY(karst_progress(&job->host, "writing", (double)start / (double)count, job->error));
        float *values = job->grid.values + start;
        const size_t length = count - start < CHUNK_SAMPLES ? count - start : CHUNK_SAMPLES;
        KARST_TRY(karst_output_write(output, values, length * sizeof *values, job->error));
    }
    return KARST_OK;
}

/** A cell is a hole when any of its corners is missing. The marks of the samples become those of the cells. */
static karst_status write_holes(import_job *job, karst_output *output) {
    const size_t width = (size_t)job->grid.width, height = (size_t)job->grid.height;
    uint8_t *cell = job->missing;
    for (size_t y = 0; y + 1 < height; y++) {
        for (const uint8_t *corner = job->missing + y * width, *end = corner + width - 1; corner < end; corner++) {
            *cell++ = corner[0] | corner[1] | corner[width] | corner[width + 1] ? 255 : 0;
        }
    }
    const karst_image image = {(uint32_t)width - 1, (uint32_t)height - 1, 1, KARST_PIXEL_U8, job->missing};
    karst_bytes png;
    KARST_TRY(karst_png_encode(&image, &job->host, &png, job->error));
    const karst_status status = karst_output_write(output, png.data, png.size, job->error);
    karst_bytes_release(&png, &job->host);
    return status;
}

static karst_status write_all(import_job *job, const char *text, karst_file_set *files) {
    KARST_TRY(job->folder[0] ? karst_folder_create(job->folder, job->error) : KARST_OK);
    char buffer[PATH_MAX];
    karst_output *output;
    KARST_TRY(karst_file_set_add(files, path_of(job, HEIGHTS, buffer), &output, job->error));
    KARST_TRY((job->is_large ? karst_import_write_large : write_heights)(job, output));
    if (job->desc.holes && job->missing) {
        KARST_TRY(karst_file_set_add(files, path_of(job, HOLES, buffer), &output, job->error));
        KARST_TRY(write_holes(job, output));
    }
    KARST_TRY(karst_file_set_add(files, path_of(job, DOCUMENT, buffer), &output, job->error));
    KARST_TRY(karst_output_write(output, text, strlen(text), job->error));
    KARST_TRY(karst_output_finish(output, job->error));
    if (job->desc.textures) {
        // Land with detail is seen on foot. From the air, textures that are quicker to paint look the same.
        const uint32_t side = job->desc.detail != 0 ? 512 : 256;
        KARST_TRY(karst_write_missing_textures(text, job->folder, side, &job->host, job->error));
    }
    return karst_file_set_commit(files, job->error);
}

karst_status karst_import_write(import_job *job) {
    char *text = NULL;
    karst_file_set files = {.host = &job->host};
    karst_status status = karst_import_compose(job, &text);
    if (status == KARST_OK) {
        status = write_all(job, text, &files);
    }
    karst_file_set_release(&files);
    free(text);
    return status;
}
