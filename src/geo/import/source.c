#include "geo/import/source.h"

#include "core/base/host.h"
#include "karst/files.h"

#include <math.h>

#define CODE_EIGHT_BITS "IGX-1603"

/** Up to this many inputs stay open throughout. Systems let a program keep 256 or 1,024 files open. */
enum { MOST_OPEN_SOURCES = 64 };

/** TIFF and the other formats that GDAL reads as well go there, since it also reads where they lie. */
static bool is_picture(karst_image_format format) {
    return format == KARST_IMAGE_PNG || format == KARST_IMAGE_JPEG || format == KARST_IMAGE_WEBP ||
           format == KARST_IMAGE_EXR || format == KARST_IMAGE_RADIANCE;
}

static karst_status open_by_kind(import_job *job, import_source *source) {
    KARST_TRY(karst_input_find(job, source));
    if (source->is_folder) {
        return karst_open_dataset(job, source);
    }
    const karst_image_format format = karst_image_format_of(source->first_bytes, sizeof source->first_bytes);
    const bool is_raw = ENDS_WITH_ANY(source->name, ".r16", ".r32") ||
                        (ENDS_WITH_ANY(source->name, ".raw") && !karst_input_has_sibling(job, source, ".hdr"));
    if (is_raw || is_picture(format)) {
        KARST_TRY(karst_find_sidecar(job, source));
        return is_raw && format != KARST_IMAGE_PNG ? karst_open_raw(job, source) : karst_open_picture(job, source);
    }
    if (karst_is_pfm(source)) {
        return karst_open_pfm(job, source);
    }
    KARST_TRY(karst_gdal_load(&job->gdal, job->error));
    if (karst_is_ascii_grid(source)) {
        return karst_open_ascii_grid(job, source);
    }
    if (karst_is_points(job, source)) {
        return karst_open_points(job, source);
    }
    KARST_TRY(karst_open_dataset(job, source));
    return karst_check_palette(job, source);
}

karst_status karst_import_open_source(import_job *job, const char *path, import_source *source) {
    *source = (import_source){.path = path, .channel_count = 1, .block_rows = 1, .scale = 1, .nodata = NAN};
    karst_sentinels_start(&source->sentinels);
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
    source->is_south_first ^= job->desc.south_row_first; // The option is about the top row of a picture.
    KARST_TRY(source->sidecar ? karst_apply_sidecar(job, source) : KARST_OK);
    source->is_south_first |= source->sidecar && job->desc.south_row_first;
    if (job->desc.height_scale > 0) {
        source->scale = copysign(job->desc.height_scale, source->scale); // Depths stay depths.
    }
    if (job->desc.has_height_offset) {
        source->offset = 0; // The user's is added last, after any guess at the scale.
    }
    source->has_unit |= import_is_encoded(job) || job->desc.height_scale > 0 || source->placement.is_known;
    source->has_no_voids |= source->sidecar != NULL;
    karst_source_suspend(job, source);
    return KARST_OK;
}

static karst_status read_encoded(import_job *job, import_source *source, int32_t x, int32_t y, const height_grid *rows,
                                 const height_grid *channel) {
    const size_t count = grid_area(rows);
    KARST_TRY(source->read(job, source, 0, x, y, rows));
    for (int index = 1; index < 3; index++) {
        KARST_TRY(source->read(job, source, index, x, y, channel));
        for (size_t i = 0; i < count; i++) {
            rows->values[i] = rows->values[i] * 256 + channel->values[i]; // A float holds all 24 bits.
        }
    }
    const bool is_terrarium = job->desc.encoding == KARST_ENCODING_TERRARIUM;
    for (size_t i = 0; i < count; i++) {
        const double code = rows->values[i];
        rows->values[i] = code == 0 ? NAN : (float)(is_terrarium ? code / 256 - 32768 : (code - 100000) / 10);
    }
    return KARST_OK;
}

static void drop_declared_nodata(const import_source *source, float *values, size_t count) {
    const float nodata = source->nodata;
    // The ends of the float range are declared with all kinds of rounding.
    const float beyond = fabsf(nodata) > 1e30F ? 1e30F : INFINITY;
    for (size_t i = 0; i < count; i++) {
        values[i] = ((values[i] == nodata) | (fabsf(values[i]) > beyond)) ? NAN : values[i];
    }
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

karst_status karst_import_read_source(import_job *job, import_source *source, int32_t x, int32_t y,
                                      const height_grid *rows) {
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
        if (!isnan(source->nodata) && source->channel_count == 1) {
            drop_declared_nodata(source, rows->values, count);
        }
        karst_sentinels_watch(&source->sentinels, rows->values, count);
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

/** The next read opens and loads again whatever it needs. */
static void suspend(import_job *job, import_source *source) {
    if (source->load_image) {
        karst_image_release(&source->image, &job->host);
    }
    if (source->dataset) {
        job->gdal->GDALClose(source->dataset);
        source->dataset = NULL;
    }
    karst_input_close(job, source);
}

void karst_source_suspend(import_job *job, import_source *source) {
    karst_release(&job->host, source->whole.values);
    source->whole.values = NULL;
    if (job->desc.input_count > MOST_OPEN_SOURCES || job->is_large) {
        suspend(job, source);
    }
}

static void release_samples(import_job *job, import_source *source) {
    karst_source_suspend(job, source);
    suspend(job, source);
    karst_image_release(&source->image, &job->host);
}

void karst_source_finish(import_job *job, import_source *source) {
    if (source->sentinels.has_dropped) {
        karst_import_warn(job, source->path, CODE_SUSPECT,
                          "it has values such as %g, far from all its heights, that it does not declare as missing "
                          "data; they are taken as missing, unless --keep-outliers is given",
                          source->sentinels.dropped);
    }
    if (source->bits > 0 && source->bits <= 8 && !import_is_encoded(job)) {
        karst_import_warn(job, source->path, CODE_EIGHT_BITS, "it has only %d bits a sample, so %s", source->bits,
                          job->desc.smooth_steps ? "what lay between its steps is a guess"
                                                 : "slopes will show terraces; --smooth-steps removes them");
    }
    release_samples(job, source);
}

void karst_import_close_source(import_job *job, import_source *source) {
    release_samples(job, source);
    karst_document_destroy(source->sidecar);
    if (source->to_source) {
        job->gdal->OCTDestroyCoordinateTransformation(source->to_source);
    }
    if (source->placement.system) {
        job->gdal->OSRDestroySpatialReference(source->placement.system);
    }
}
