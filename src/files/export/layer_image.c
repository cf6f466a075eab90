#include "files/export/layer_image.h"

#include "core/base/host.h"
#include "core/base/pixels.h"
#include "core/base/vec3.h"
#include "files/export/raster.h"

void karst_curve_fill(channel_curve *curve, bool is_color) {
    for (int32_t i = 0; i < 256; i++) {
        curve->values[i] = (float)(is_color ? karst_srgb_to_linear(i / 255.0) : i / 255.0);
    }
    for (int32_t i = 0; i <= CURVE_STEPS; i++) {
        const double value = (double)i * i / (CURVE_STEPS * CURVE_STEPS);
        curve->bytes[i] = unit_to_byte(is_color ? karst_linear_to_srgb(value) : value);
    }
}

void karst_curve_encode(const channel_curve *curve, karst_vec3 linear, uint8_t rgb[3]) {
    const double channels[3] = {linear.x, linear.y, linear.z};
    for (int32_t i = 0; i < 3; i++) {
        rgb[i] = curve->bytes[(int32_t)floor(sqrt(clamp_double(channels[i], 0, 1)) * CURVE_STEPS + 0.5)];
    }
}

static void average_pixels(const karst_image *image, const channel_curve *curve, uint32_t left, uint32_t right,
                           uint32_t top, uint32_t bottom, float *rgb) {
    double sums[3] = {0, 0, 0};
    for (uint32_t y = top; y < bottom; y++) {
        for (uint32_t x = left; x < right; x++) {
            uint8_t rgba[4];
            karst_image_rgba(image, x, y, 255, rgba);
            for (uint32_t i = 0; i < 3; i++) {
                sums[i] += image->type == KARST_PIXEL_F32
                               ? clamp_double(karst_image_value(image, x, y, image->channels < 3 ? 0 : i), 0, 1)
                               : curve->values[rgba[i]];
            }
        }
    }
    for (int32_t i = 0; i < 3; i++) {
        rgb[i] = (float)(sums[i] / ((double)(right - left) * (bottom - top)));
    }
}

bool karst_layer_image_make(const karst_host *host, const karst_image *image, const channel_curve *curve,
                            uint32_t max_side, layer_image *reduced) {
    *reduced = (layer_image){0};
    if (!karst_image_is_usable(image)) {
        return true;
    }
    const uint32_t width = image->width < max_side ? image->width : max_side;
    const uint32_t height = image->height < max_side ? image->height : max_side;
    *reduced = (layer_image){width, height, (double)image->width / image->height,
                             karst_allocate(host, (size_t)width * height, 3 * sizeof(float))};
    for (uint32_t y = 0; y < height && reduced->rgb != NULL; y++) {
        for (uint32_t x = 0; x < width; x++) {
            average_pixels(image, curve, x * image->width / width, (x + 1) * image->width / width,
                           y * image->height / height, (y + 1) * image->height / height,
                           reduced->rgb + 3 * ((size_t)y * width + x));
        }
    }
    return reduced->rgb != NULL;
}

/** The two pixels around a coordinate, and the weight of the second. */
static double wrap(double coordinate, uint32_t size, size_t pixels[2]) {
    const double shifted = clamp_double(coordinate - floor(coordinate), 0, 1) * size + 0.5;
    const uint32_t after = (uint32_t)shifted;
    pixels[0] = (after == 0 ? size : after) - 1;
    pixels[1] = after == size ? 0 : after;
    return shifted - after;
}

karst_vec3 karst_layer_image_sample(const layer_image *reduced, double u, double v) {
    size_t columns[2];
    size_t rows[2];
    const double across = wrap(u, reduced->width, columns);
    const double down = wrap(v, reduced->height, rows);
    karst_vec3 sum = {0, 0, 0};
    for (int32_t i = 0; i < 4; i++) {
        const float *rgb = reduced->rgb + 3 * (rows[i / 2] * reduced->width + columns[i % 2]);
        const double weight = (i % 2 == 0 ? 1 - across : across) * (i / 2 == 0 ? 1 - down : down);
        sum = vec3_along(sum, load_vec3(rgb), weight);
    }
    return sum;
}

karst_status karst_layer_image_resize(karst_export_job *job, const karst_image *image, texture_kind kind, uint32_t side,
                                      karst_image *resized) {
    channel_curve curve;
    karst_curve_fill(&curve, kind == TEXTURE_COLOR);
    layer_image reduced;
    const bool made = karst_layer_image_make(&job->host, image, &curve, side, &reduced) && reduced.rgb != NULL;
    uint8_t *pixels = made ? karst_allocate(&job->host, (size_t)side * side, 3) : NULL;
    for (uint32_t y = 0; y < side && pixels != NULL; y++) {
        for (uint32_t x = 0; x < side; x++) {
            karst_vec3 value = karst_layer_image_sample(&reduced, (x + 0.5) / side, (y + 0.5) / side);
            value.y = kind == TEXTURE_NORMAL_GREEN_DOWN ? 1 - value.y : value.y;
            karst_curve_encode(&curve, value, pixels + 3 * ((size_t)y * side + x));
        }
    }
    karst_release(&job->host, reduced.rgb);
    *resized = (karst_image){side, side, 3, KARST_PIXEL_U8, pixels};
    return pixels == NULL ? KARST_FAIL_MEMORY(job->error) : KARST_OK;
}
