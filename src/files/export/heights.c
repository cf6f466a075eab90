#include "files/export/heights.h"

#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/region.h"
#include "files/export/job.h"
#include "karst/maps.h"

#include <string.h>

static bool spans(karst_range outer, karst_range inner) {
    // A height is a float, and may have been rounded just past the end of the range that it was made from.
    const double slack = (outer.high - outer.low) * 1e-6;
    return inner.low >= outer.low - slack && inner.high <= outer.high + slack;
}

karst_range karst_export_height_span(const karst_export_job *job) {
    const karst_range own = karst_terrain_get_info(job->source)->heights;
    if (job->desc.height_range.low < job->desc.height_range.high) {
        return job->desc.height_range;
    }
    // Without a bake, a world knows only the heights that it has built. The document's range is the same for each
    // region.
    const karst_world *world = karst_terrain_get_world(job->source);
    if (world != NULL && karst_world_get_info(world)->document == NULL && job->desc.document != NULL) {
        const karst_range declared = {0, karst_document_get_info(job->desc.document)->height};
        return spans(declared, own) ? declared : range_union(declared, own);
    }
    return (karst_range){own.low, own.high > own.low ? own.high : own.low + 1};
}

static void paint_height(const karst_export_job *job, const void *context, karst_vec2 place, void *pixel) {
    (void)context;
    *(float *)pixel = (float)karst_place_height(job, place);
}

karst_status karst_export_read_heights(karst_export_job *job, const export_grid *grid, karst_image *image) {
    const int32_t columns = grid->cells.width + 1;
    const int32_t rows = grid->cells.depth + 1;
    if (grid->width != (uint32_t)columns || grid->height != (uint32_t)rows) {
        return karst_export_paint(job, grid, (export_painter){paint_height, NULL, 1, KARST_PIXEL_F32}, image);
    }
    float *heights = karst_allocate(&job->host, (size_t)columns * (size_t)rows, sizeof *heights);
    *image = (karst_image){grid->width, grid->height, 1, KARST_PIXEL_F32, heights};
    if (heights == NULL) {
        return KARST_FAIL_MEMORY(job->error);
    }
    for (int32_t row = 0; row < rows; row++) {
        const karst_region samples = {grid->cells.x, grid->cells.z + (grid->south_first ? row : rows - 1 - row),
                                      columns, 1};
        karst_read_heights(job->terrain, samples, 1, heights + (size_t)row * grid->width);
    }
    return KARST_OK;
}

/** In place, as the image is the largest thing that an export holds. */
static void quantize(karst_image *image, karst_range span) {
    uint8_t *bytes = (uint8_t *)image->pixels;
    const double steps = UINT16_MAX / (span.high - span.low);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        float height;
        memcpy(&height, bytes + i * sizeof height, sizeof height);
        const uint16_t level = (uint16_t)(clamp_double((height - span.low) * steps, 0, UINT16_MAX) + 0.5);
        memcpy(bytes + i * sizeof level, &level, sizeof level);
    }
    image->type = KARST_PIXEL_U16;
}

static karst_status write_geotiff(karst_export_job *job, const char *path, const karst_image *image) {
    karst_georeference on_earth;
    const karst_georeference *place = karst_export_georeference(job, &on_earth) ? &on_earth : NULL;
    const karst_vec2 size = karst_export_tile_size(job), centre = karst_export_tile_centre(job);
    const karst_georeference local = {.west = centre.x - size.x / 2,
                                      .south = centre.z - size.z / 2,
                                      .east = centre.x + size.x / 2,
                                      .north = centre.z + size.z / 2};
    karst_output *output;
    KARST_TRY(karst_export_open(job, path, &output));
    const karst_status status =
        job->desc.write_geotiff(karst_output_temporary_path(output), image, place == NULL ? &local : place, job->error);
    if (status == KARST_IO_FAILED) {
        karst_error_set_file(job->error, path, 0);
    }
    return status;
}

static karst_status encode(karst_export_job *job, const char *path, export_format format, karst_image *image,
                           karst_range span) {
    const size_t count = (size_t)image->width * image->height;
    switch (format) {
    case EXPORT_GEOTIFF:
        return write_geotiff(job, path, image);
    case EXPORT_EXR:
        return karst_export_exr(job, path, image);
    case EXPORT_R32:
        return karst_export_bytes(job, path, image->pixels, count * sizeof(float));
    default:
        break;
    }
    if (!spans(span, job->info->heights)) {
        karst_export_warn(job, "the ground runs from %s to %s m, and is clipped to the height range",
                          DECIMAL(job->info->heights.low), DECIMAL(job->info->heights.high));
    }
    quantize(image, span);
    return format == EXPORT_PNG ? karst_export_png(job, path, image)
                                : karst_export_bytes(job, path, image->pixels, count * sizeof(uint16_t));
}

karst_status karst_export_heights(karst_export_job *job, const char *path, export_format format,
                                  const export_grid *grid, karst_range span) {
    karst_image image;
    karst_status status = karst_export_read_heights(job, grid, &image);
    status = status == KARST_OK ? encode(job, path, format, &image, span) : status;
    karst_image_release(&image, &job->host);
    return status;
}

karst_range karst_export_document_span(const karst_export_job *job) {
    if (job->desc.document != NULL && job->desc.height_range.low == job->desc.height_range.high) {
        const karst_range span = {0, karst_document_get_info(job->desc.document)->height};
        if (spans(span, karst_terrain_get_info(job->source)->heights)) {
            return span;
        }
    }
    return karst_export_height_span(job);
}

/** Whether heights are stored in 16 bits, rather than as metres. */
static bool has_levels(const karst_export_job *job) {
    return job->format == EXPORT_R16 || job->format == EXPORT_PNG;
}

/** A document beside the heights keeps what their format cannot: size, scale, offset, row order and place. */
static karst_status write_sidecar(karst_export_job *job, const export_grid *grid, karst_range span) {
    const karst_terrain_info *info = job->info;
    const karst_vec2 metres = karst_export_tile_size(job);
    json_t *size = json_pack("{sf sf sf}", "width", metres.x, "depth", metres.z, "height", span.high - span.low);
    json_t *heightmap = json_pack("{ss sf ss}", "source", karst_path_name(job->desc.path), "offset",
                                  has_levels(job) ? span.low : 0, "firstRow", grid->south_first ? "south" : "north");
    json_t *root = json_pack("{ss si so s[ii] so ss}", "format", "karst.terrain", "formatVersion", 2, "size", size,
                             "resolution", grid->width, grid->height, "heightmap", heightmap, "surface",
                             info->surface == KARST_SURFACE_BILINEAR ? "bilinear" : "triangles");
    karst_georeference on_earth;
    const karst_georeference *place = karst_export_georeference(job, &on_earth) ? &on_earth : NULL;
    if (place != NULL &&
        json_object_set_new(root, "georeference",
                            json_pack("{sf sf sf sf ss*}", "west", place->west, "south", place->south, "east",
                                      place->east, "north", place->north, "crs", place->crs)) != 0) {
        json_decref(root);
        root = NULL;
    }
    return karst_export_json(job, karst_export_text(job, "%s.terrain.json", job->desc.path), root);
}

karst_status karst_export_heightmap(karst_export_job *job) {
    const karst_terrain_info *info = job->info;
    const export_grid grid = karst_requested_grid(job, job->tile.width + 1, job->tile.depth + 1, true);
    const karst_vec2 size = karst_export_tile_size(job);
    const karst_range span = karst_export_document_span(job);
    KARST_TRY(karst_export_heights(job, job->desc.path, job->format, &grid, span));
    if (job->format != EXPORT_GEOTIFF) {
        KARST_TRY(write_sidecar(job, &grid, span));
    }
    if (info->hole_count > 0) {
        karst_export_warn(job, "a heightmap has no holes; --map holes exports them as a mask");
    }
    NOTE(job, "Samples", "%u x %u, %s row first", grid.width, grid.height, grid.south_first ? "south" : "north");
    NOTE(job, "Spacing", "%s x %s m", DECIMAL(size.x / (grid.width - 1)), DECIMAL(size.z / (grid.height - 1)));
    karst_export_note(job, "Heights",
                      has_levels(job)
                          ? karst_export_text(job, "0 is %s m and 65535 is %s m", DECIMAL(span.low), DECIMAL(span.high))
                          : "metres, as floats");
    return KARST_OK;
}
