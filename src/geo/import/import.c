#include "core/base/desc.h"
#include "core/base/host.h"
#include "core/base/path.h"
#include "geo/import/source.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

KARST_DEFINE_DEFAULT(karst_import_desc, .textures = true)
KARST_DEFINE_DEFAULT(karst_import_result, .samples_x = 0)

karst_status karst_height_grid_allocate(import_job *job, height_grid *grid, int32_t width, int32_t height) {
    *grid = (height_grid){.width = width, .height = height};
    grid->values = karst_allocate(&job->host, grid_area(grid), sizeof(float));
    return grid->values ? KARST_OK : KARST_FAIL_MEMORY(job->error);
}

void karst_import_error(import_job *job, const char *path, const char *code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    karst_error_set_list(job->error, KARST_INVALID, code, format, arguments);
    va_end(arguments);
    karst_error_set_file(job->error, path, 0);
}

void karst_import_warn(import_job *job, const char *path, const char *code, const char *format, ...) {
    karst_error warning;
    va_list arguments;
    va_start(arguments, format);
    karst_error_set_list(&warning, KARST_OK, code, format, arguments);
    va_end(arguments);
    karst_error_set_file(&warning, path, 0);
    karst_warn(&job->host, &warning);
}

void karst_import_note(import_job *job, const char *format, ...) {
    if (job->desc.note) {
        char text[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        job->desc.note(job->desc.user, text);
    }
}

char *karst_import_text(import_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = karst_arena_format(&job->arena, format, arguments);
    va_end(arguments);
    return text;
}

bool karst_list_has_word(const char *word, const char *list) {
    for (size_t length; *list; list += length + strspn(list + length, " ")) {
        length = strcspn(list, " ");
        if (strlen(word) == length && strncasecmp(word, list, length) == 0) {
            return true;
        }
    }
    return false;
}

bool karst_ends_with_any(const char *path, const char *const *endings) {
    while (*endings && !karst_path_ends_with(path, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

static karst_status check_desc(const karst_import_desc *desc, karst_error *error) {
    bool has_paths = desc->input_count > 0 && desc->inputs && desc->output;
    for (uint32_t i = 0; has_paths && i < desc->input_count; i++) {
        has_paths = desc->inputs[i] != NULL;
    }
    if (!has_paths) {
        return KARST_FAIL_ARGUMENT(error, "an import needs at least one input, and an output");
    }
    if (!(desc->spacing >= 0 && desc->height_scale >= 0 && isfinite(desc->spacing + desc->height_scale))) {
        return KARST_FAIL_ARGUMENT(error, "--spacing and --height-scale must be above 0");
    }
    if (!(fabs(desc->height_offset) <= KARST_MAX_METRES)) {
        return KARST_FAIL_ARGUMENT(error, "--height-offset must be within 1e9 m of 0");
    }
    if ((unsigned)desc->encoding > KARST_ENCODING_RED || (unsigned)desc->byte_order > KARST_BIG_ENDIAN) {
        return KARST_FAIL_ARGUMENT(error, "there is no such encoding or byte order");
    }
    for (int axis = 0; axis < 2 && (desc->resolution[0] || desc->resolution[1]); axis++) {
        if (desc->resolution[axis] < 2 || desc->resolution[axis] > KARST_MAX_SAMPLES) {
            return KARST_FAIL_LIMIT(error, "--resolution must be from 2 to %d", KARST_MAX_SAMPLES);
        }
    }
    return KARST_OK;
}

static void finish_sources(import_job *job) {
    for (uint32_t i = 0; i < job->source_count; i++) {
        karst_source_finish(job, &job->sources[i]);
    }
}

static karst_status run(import_job *job) {
    KARST_TRY(karst_import_name_outputs(job));
    job->sources = karst_arena_allocate(&job->arena, job->desc.input_count, sizeof *job->sources);
    if (!job->sources) {
        return KARST_FAIL_MEMORY(job->error);
    }
    while (job->source_count < job->desc.input_count) {
        const uint32_t index = job->source_count++;
        KARST_TRY(karst_progress(&job->host, "opening", (double)index / job->desc.input_count, job->error));
        KARST_TRY(karst_import_open_source(job, job->desc.inputs[index], &job->sources[index]));
    }
    KARST_TRY(karst_import_lay_mosaic(job));
    KARST_TRY(karst_import_read_grid(job));
    if (!job->is_large) {
        finish_sources(job);
    }
    KARST_TRY(karst_import_repair(job));
    KARST_TRY(karst_import_measure(job));
    KARST_TRY(karst_import_write(job));
    if (job->is_large) {
        finish_sources(job);
    }
    return KARST_OK;
}

karst_status karst_import_terrain(const karst_import_desc *desc, karst_import_result *result, karst_error *error) {
    import_job job = {.error = error, .height_scale = 1};
    KARST_TRY(KARST_READ_DESC(karst_import_desc, &job.desc, desc, error));
    karst_import_result given;
    KARST_TRY(KARST_READ_DESC(karst_import_result, &given, result, error));
    KARST_TRY(check_desc(&job.desc, error));
    KARST_TRY(karst_host_read(&job.host, job.desc.host, error));
    job.arena.host = &job.host;
    const karst_status status = run(&job);
    if (status == KARST_OK) {
        karst_desc_write(result, &job.result, sizeof job.result);
    }
    for (uint32_t i = 0; i < job.source_count; i++) {
        karst_import_close_source(&job, &job.sources[i]);
    }
    if (job.own_system) {
        job.gdal->OSRDestroySpatialReference(job.own_system);
    }
    karst_release(&job.host, job.grid.values);
    karst_release(&job.host, job.missing);
    karst_arena_release(&job.arena);
    return status;
}
