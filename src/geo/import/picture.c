/** Images that Karst decodes itself. GDAL 3.6 swaps the bytes of an interlaced 16-bit PNG, and has no EXR. */
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/path.h"
#include "files/image/codecs.h"
#include "geo/import/source.h"

#include <stdlib.h>
#include <string.h>

enum {
    PNG_BITS_AT = 24,
    PNG_COLOR_TYPE_AT = 25,
    PNG_PALETTE = 3,
    PROBED_SIDE = 256,
    DEEPEST_ZOOM = 24,
    SMALLEST_TILE = 64
};

static float sample_at(const karst_image *image, size_t at) {
    return image->type == KARST_PIXEL_F32   ? ((const float *)image->pixels)[at]
           : image->type == KARST_PIXEL_U16 ? (float)((const uint16_t *)image->pixels)[at]
                                            : (float)((const uint8_t *)image->pixels)[at];
}

karst_status karst_read_image(import_job *job, import_source *source, int channel, int32_t x, int32_t y,
                              const height_grid *rows) {
    const karst_image *image = &source->image;
    KARST_TRY(image->pixels ? KARST_OK : source->load_image(job, source));
    // The decoder has stretched values of fewer than 8 bits to fill a byte.
    const int stretch = source->bits > 0 && source->bits < 8 ? 255 / ((1 << source->bits) - 1) : 1;
    const size_t alpha = (size_t)source->alpha_channel;
    for (int32_t row = 0; row < rows->height; row++) {
        float *values = grid_row(rows, row);
        size_t at =
            ((size_t)(y + row + source->border) * image->width + (size_t)(x + source->border)) * image->channels;
        for (int32_t i = 0; i < rows->width; i++, at += image->channels) {
            const bool is_hidden = alpha && sample_at(image, at + alpha) == 0;
            values[i] = is_hidden ? NAN : sample_at(image, at + (size_t)channel) / (float)stretch;
        }
    }
    return KARST_OK;
}

typedef struct colour_statistics {
    double coloured; /**< The share of pixels that are not grey. */
    double grainy;   /**< The share that continues neither its row nor its column. */
    karst_range red, green;
} colour_statistics;

static colour_statistics measure_colours(const height_grid channels[3]) {
    const size_t count = grid_area(channels), width = (size_t)channels->width;
    float brightest = 0;
    for (size_t i = 0; i < count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            brightest = channels[channel].values[i] > brightest ? channels[channel].values[i] : brightest;
        }
    }
    const float level = brightest / 200;
    colour_statistics found = {.red = {INFINITY, -INFINITY}, .green = {INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        const bool is_inner = i >= width && i + width < count && i % width > 0 && i % width < width - 1;
        bool is_coloured = false, breaks_row = false, breaks_column = false;
        for (int channel = 0; channel < 3; channel++) {
            const float *value = channels[channel].values + i;
            is_coloured |= fabsf(*value - channels[0].values[i]) > 2 * level;
            breaks_row |= is_inner && fabsf(value[-1] + value[1] - 2 * *value) > level;
            breaks_column |= is_inner && fabsf(*(value - width) + value[width] - 2 * *value) > level;
        }
        const float red = channels[0].values[i], green = channels[1].values[i];
        found.red = (karst_range){fmin(red, found.red.low), fmax(red, found.red.high)};
        found.green = (karst_range){fmin(green, found.green.low), fmax(green, found.green.high)};
        found.coloured += is_coloured / (double)count;
        found.grainy += (breaks_row && breaks_column) / (double)count;
    }
    return found;
}

static karst_status measure_middle(import_job *job, import_source *source, colour_statistics *found) {
    const int32_t width = min_int(source->width, PROBED_SIDE), height = min_int(source->height, PROBED_SIDE);
    height_grid all, channels[3];
    KARST_TRY(karst_height_grid_allocate(job, &all, width, 3 * height));
    karst_status status = KARST_OK;
    for (int i = 0; i < 3 && status == KARST_OK; i++) {
        channels[i] = (height_grid){width, height, grid_row(&all, i * height)};
        status = source->read(job, source, i, (source->width - width) / 2, (source->height - height) / 2, &channels[i]);
    }
    if (status == KARST_OK) {
        *found = measure_colours(channels);
    }
    karst_release(&job->host, all.values);
    return status;
}

karst_status karst_check_colour(import_job *job, import_source *source) {
    colour_statistics found = {0};
    KARST_TRY(measure_middle(job, source, &found));
    if (found.coloured < 0.02) {
        source->channel_count = 1;
        return KARST_OK;
    }
    // In a map tile, red is the highest byte of the height, and so changes far less than green.
    const bool is_tile = source->bits == 8 && found.green.high - found.green.low > 8 * (found.red.high - found.red.low);
    if (is_tile && !source->is_lossy) {
        return IMPORT_FAIL(job, source->path, CODE_NOT_HEIGHTS,
                           "it is in colour, with little in its first channel; if it is a map tile, give --encoding %s",
                           found.red.high < 64 ? "terrain-rgb" : "terrarium");
    }
    if (found.grainy > 0.15 || source->is_lossy) {
        return IMPORT_FAIL(
            job, source->path, CODE_NOT_HEIGHTS,
            "it is a colour picture, such as a photograph, and no heightmap. For a map tile give "
            "--encoding terrarium or --encoding terrain-rgb; for heights in one channel, --encoding red");
    }
    karst_import_warn(job, source->path, CODE_SUSPECT,
                      "it is in colour, and its first channel is taken as heights; for a map tile give --encoding");
    return KARST_OK;
}

/** The last three numbers of a path such as "11/385/803.png" or "tile_11-385-803@2x.png". */
static bool read_tile_name(const char *path, long zoom_x_y[3]) {
    const char *name = karst_path_name(path);
    const char *at = name + strcspn(name, "@.");
    for (int i = 2; i >= 0; i--) {
        const char *end = at;
        while (at > path && at[-1] >= '0' && at[-1] <= '9') {
            at--;
        }
        zoom_x_y[i] = strtol(at, NULL, 10);
        if (at == end || (i > 0 && (at == path || !strchr("/-_", *--at)))) {
            return false;
        }
    }
    return zoom_x_y[0] <= DEEPEST_ZOOM && zoom_x_y[1] < 1L << zoom_x_y[0] && zoom_x_y[2] < 1L << zoom_x_y[0];
}

static karst_status place_tile(import_job *job, import_source *source, const long zoom_x_y[3]) {
    KARST_TRY(karst_gdal_load(&job->gdal, job->error));
    // Some servers repeat one or two pixels of the neighbours around a tile, whose own side is a power of two.
    for (int32_t border = 1; border <= 2; border++) {
        const int32_t side = source->width - 2 * border;
        source->border = side >= SMALLEST_TILE && (side & (side - 1)) == 0 ? border : source->border;
    }
    source->width = source->height = source->width - 2 * source->border;
    const double span = 2 * MERCATOR_HALF_WORLD / (double)(1L << zoom_x_y[0]), cell = span / source->width;
    source->placement = (grid_placement){.is_known = true,
                                         .origin = {(double)zoom_x_y[1] * span - MERCATOR_HALF_WORLD + cell / 2,
                                                    MERCATOR_HALF_WORLD - (double)zoom_x_y[2] * span - cell / 2},
                                         .across = {cell, 0},
                                         .down = {0, -cell},
                                         .system = karst_system_named(job->gdal, "EPSG:3857")};
    if (source == job->sources) {
        karst_import_note(job,
                          "By its name, this is the Web Mercator tile at zoom %ld, x %ld, y %ld; --spacing gives "
                          "it another size.",
                          zoom_x_y[0], zoom_x_y[1], zoom_x_y[2]);
    }
    return KARST_OK;
}

static karst_status place_picture(import_job *job, import_source *source) {
    static const char *const world_files[] = {".pgw", ".pngw", ".jgw", ".wld", ".png.aux.xml"};
    for (size_t i = 0; i < sizeof world_files / sizeof world_files[0]; i++) {
        if (karst_input_has_sibling(job, source, world_files[i])) {
            KARST_TRY(karst_open_with_gdal(job, source));
            return karst_describe_dataset(job, source, source->dataset);
        }
    }
    long zoom_x_y[3];
    const bool is_tile = import_is_encoded(job) && source->width == source->height;
    return is_tile && read_tile_name(source->name, zoom_x_y) ? place_tile(job, source, zoom_x_y) : KARST_OK;
}

/** The heights of a picture in false colours are the numbers of its colours, which only GDAL gives. */
static karst_status use_palette_numbers(import_job *job, import_source *source) {
    if (job->desc.encoding == KARST_ENCODING_PLAIN) {
        KARST_TRY(karst_check_colour(job, source));
        if (source->channel_count > 1) {
            karst_image_release(&source->image, &job->host);
            return karst_open_dataset(job, source);
        }
    }
    return place_picture(job, source);
}

static karst_status decode_picture(import_job *job, import_source *source) {
    if (source->size > KARST_MAX_IMAGE_BYTES) {
        return KARST_FAIL_LIMIT(job->error, "%s is over the limit of 4 GiB for a picture", source->path);
    }
    const size_t size = (size_t)source->size;
    void *bytes = karst_allocate(&job->host, size, 1);
    karst_status status = bytes ? karst_input_read(job, source, 0, size, bytes) : KARST_FAIL_MEMORY(job->error);
    if (status == KARST_OK) {
        status = karst_image_decode(bytes, size, KARST_MAX_SAMPLES, &job->host, &source->image, job->error);
    }
    karst_release(&job->host, bytes);
    if (status != KARST_OK) {
        karst_error_set_file(job->error, source->path, 0);
    }
    return status;
}

/** Whether alpha is a mask that shows or hides each pixel. Alpha that is graded, or hides everything, holds other data.
 */
static bool is_cut_out(const karst_image *image) {
    const float opaque = image->type == KARST_PIXEL_F32 ? 1.0F : image->type == KARST_PIXEL_U16 ? 65535.0F : 255.0F;
    const size_t count = (size_t)image->width * image->height;
    size_t shown = 0, hidden = 0;
    for (size_t i = 1; i <= count; i++) {
        const float alpha = sample_at(image, i * image->channels - 1);
        shown += alpha == opaque;
        hidden += alpha == 0;
    }
    return shown > count - shown - hidden; // A soft edge is allowed.
}

karst_status karst_open_picture(import_job *job, import_source *source) {
    KARST_TRY(decode_picture(job, source));
    const karst_image *image = &source->image;
    const uint8_t *header = source->first_bytes;
    const karst_image_format format = karst_image_format_of(header, sizeof source->first_bytes);
    const bool is_png = format == KARST_IMAGE_PNG, has_palette = is_png && header[PNG_COLOR_TYPE_AT] == PNG_PALETTE;
    source->bits = image->type == KARST_PIXEL_F32 ? 0 : is_png && !has_palette ? header[PNG_BITS_AT] : 8;
    source->width = (int32_t)image->width;
    source->height = (int32_t)image->height;
    source->channel_count = image->channels < 3 ? 1 : 3;
    source->is_lossy = format == KARST_IMAGE_JPEG;
    source->read = karst_read_image;
    source->load_image = decode_picture;
    KARST_TRY(has_palette ? use_palette_numbers(job, source) : place_picture(job, source));
    const bool is_map = source->placement.is_known || import_is_encoded(job);
    if (image->pixels && image->channels % 2 == 0 && job->desc.encoding != KARST_ENCODING_RED &&
        (is_map || is_cut_out(image))) {
        source->alpha_channel = (int)image->channels - 1;
    }
    return KARST_OK;
}
