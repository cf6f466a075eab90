#include "geo/import/source.h"

#include "core/base/host.h"
#include "core/base/path.h"
#include "files/disk/failure.h"
#include "karst/files.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CODE_EIGHT_BITS "IGX-1603"

bool karst_source_has_sibling(const import_source *source, const char *ending) {
    const char *dot = strrchr(source->path, '.');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", dot ? (int)(dot - source->path) : PATH_MAX, source->path, ending);
    if (access(path, F_OK) == 0) {
        return true;
    }
    for (char *letter = path + strlen(path) - strlen(ending); *letter; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    return access(path, F_OK) == 0;
}

static bool is_raw(const import_source *source) {
    const char *path = source->path;
    return karst_path_ends_with(path, ".r16") || karst_path_ends_with(path, ".r32") ||
           (karst_path_ends_with(path, ".raw") && !karst_source_has_sibling(source, ".hdr"));
}

static karst_status open_by_kind(import_job *job, import_source *source) {
    struct stat facts;
    if (strstr(source->path, "://") || strncmp(source->path, "/vsi", 4) == 0) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE, "Karst reads local files only; download it first");
    }
    if (stat(source->path, &facts) != 0) {
        return KARST_FAIL_READ(job->error, source->path, errno);
    }
    if (S_ISDIR(facts.st_mode)) {
        return karst_open_dataset(job, source); // Some formats are folders.
    }
    FILE *file = S_ISREG(facts.st_mode) ? fopen(source->path, "rb") : NULL;
    if (!file) {
        return KARST_FAIL_READ(job->error, source->path, S_ISREG(facts.st_mode) ? errno : ENODEV);
    }
    const size_t size = fread(source->first_bytes, 1, sizeof source->first_bytes, file);
    fclose(file);
    if (size == 0) {
        return IMPORT_FAIL(job, source->path, CODE_UNREADABLE, "the file is empty; download or export it again");
    }
    const karst_image_format format = karst_image_format_of(source->first_bytes, size);
    if (is_raw(source) && format != KARST_IMAGE_PNG) {
        KARST_TRY(karst_find_sidecar(job, source));
        return karst_open_raw(job, source, (size_t)facts.st_size);
    }
    if (format != KARST_IMAGE_UNKNOWN) {
        KARST_TRY(karst_find_sidecar(job, source));
        return karst_open_picture(job, source);
    }
    KARST_TRY(karst_open_dataset(job, source));
    return karst_check_palette(job, source);
}

karst_status karst_source_open(import_job *job, const char *path, import_source *source) {
    *source = (import_source){.path = path, .channel_count = 1, .block_rows = 1, .scale = 1};
    KARST_TRY(open_by_kind(job, source));
    if (import_is_encoded(job) && (source->channel_count < 3 || source->bits != 8)) {
        return IMPORT_FAIL(job, path, CODE_NOT_HEIGHTS,
                           "--encoding is for 8-bit colour, which this is not; leave it out");
    }
    if (job->desc.encoding == KARST_ENCODING_PLAIN && source->channel_count >= 3) {
        KARST_TRY(karst_check_colour(job, source));
    }
    if (job->desc.south_row_first && source->placement.is_known) {
        return IMPORT_FAIL(job, path, CODE_PLACEMENT, "it says where it lies, so leave --first-row out");
    }
    KARST_TRY(source->sidecar ? karst_apply_sidecar(job, source) : KARST_OK);
    source->is_south_first |= job->desc.south_row_first;
    if (job->desc.height_scale > 0) {
        source->scale = job->desc.height_scale;
    }
    if (job->desc.has_height_offset) {
        source->offset = 0; // The user's is added last, after any guess at the scale.
    }
    source->has_unit |= import_is_encoded(job) || job->desc.height_scale > 0 || source->placement.is_known;
    return KARST_OK;
}

static karst_status read_encoded(import_job *job, import_source *source, int32_t x, int32_t y, const height_grid *rows,
                                 const height_grid *channel) {
    const size_t count = grid_area(rows);
    KARST_TRY(source->read(job, source, 0, x, y, rows));
    for (int index = 1; index < source->channel_count; index++) {
        KARST_TRY(source->read(job, source, index, x, y, channel));
        for (size_t i = 0; i < count; i++) {
            // A float holds all 24 bits.
            rows->values[i] = index < 3                ? rows->values[i] * 256 + channel->values[i]
                              : channel->values[i] > 0 ? rows->values[i]
                                                       : NAN;
        }
    }
    const bool is_terrarium = job->desc.encoding == KARST_ENCODING_TERRARIUM;
    for (size_t i = 0; i < count; i++) {
        const double code = rows->values[i];
        rows->values[i] = code == 0 ? NAN : (float)(is_terrarium ? code / 256 - 32768 : (code - 100000) / 10);
    }
    return KARST_OK;
}

/** Returns whether there were any. */
static bool drop_sentinels(float *values, size_t count) {
    int found = 0;
    for (size_t i = 0; i < count; i++) {
        const float value = values[i];
        const int is_sentinel = (value == -9999) | (value == -32768) | (value == -32767) | (fabsf(value) > 1e30F);
        found |= is_sentinel;
        values[i] = is_sentinel ? NAN : value;
    }
    return found;
}

static void reverse_rows(const height_grid *rows) {
    for (int32_t y = 0; y < rows->height / 2; y++) {
        float *upper = grid_row(rows, y), *lower = grid_row(rows, rows->height - 1 - y);
        for (int32_t x = 0; x < rows->width; x++) {
            const float value = upper[x];
            upper[x] = lower[x];
            lower[x] = value;
        }
    }
}

karst_status karst_source_read(import_job *job, import_source *source, int32_t x, int32_t y, const height_grid *rows) {
    const size_t count = grid_area(rows);
    y = source->is_south_first ? source->height - y - rows->height : y;
    if (import_is_encoded(job)) {
        height_grid channel;
        KARST_TRY(karst_height_grid_allocate(job, &channel, rows->width, rows->height));
        const karst_status status = read_encoded(job, source, x, y, rows, &channel);
        karst_release(&job->host, channel.values);
        KARST_TRY(status);
    } else {
        KARST_TRY(source->read(job, source, 0, x, y, rows));
        source->has_sentinels |= source->bits == 0 && drop_sentinels(rows->values, count);
    }
    if (source->is_south_first) {
        reverse_rows(rows);
    }
    const double scale = source->scale, offset = source->offset;
    if (scale != 1 || offset != 0) {
        for (size_t i = 0; i < count; i++) {
            rows->values[i] = (float)(rows->values[i] * scale + offset);
        }
    }
    if (source->dataset) {
        job->gdal->GDALFlushCache(source->dataset); // No block is read twice, so none need take memory.
    }
    return KARST_OK;
}

static void release_samples(import_job *job, import_source *source) {
    karst_image_release(&source->image, &job->host);
    karst_release(&job->host, source->whole.values);
    source->whole.values = NULL;
}

void karst_source_finish(import_job *job, import_source *source) {
    if (source->has_sentinels) {
        karst_import_warn(job, source->path, CODE_SUSPECT,
                          "it has values such as -32768 or -9999 that it does not declare as missing data; they are "
                          "taken as missing");
    }
    if (source->bits > 0 && source->bits <= 8 && !import_is_encoded(job)) {
        karst_import_warn(job, source->path, CODE_EIGHT_BITS, "it has only %d bits a sample, so %s", source->bits,
                          job->desc.smooth_steps ? "what lay between its steps is a guess"
                                                 : "slopes will show terraces; --smooth-steps removes them");
    }
    release_samples(job, source);
}

void karst_source_close(import_job *job, import_source *source) {
    release_samples(job, source);
    karst_document_destroy(source->sidecar);
    if (source->has_file) {
        close(source->file);
    }
    if (source->to_source) {
        job->gdal->OCTDestroyCoordinateTransformation(source->to_source);
    }
    if (source->placement.system) {
        job->gdal->OSRDestroySpatialReference(source->placement.system);
    }
    if (source->dataset) {
        job->gdal->GDALClose(source->dataset);
    }
}
