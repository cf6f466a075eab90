#include "core/base/channels.h"

#include "core/base/pixels.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALPHA = 3,
    WEIGHT_TOTAL = 255 + 8, // Four weights that share a pixel, with room for their rounding.
    NOISE = 32,             // A channel whose range is no wider than this counts as constant.
    FRINGE = 100            // How far lossy compression can push a channel at the edge of a colour.
};

/** The least, the greatest and the sum of red, green, blue and alpha, as bytes. */
typedef struct channel_totals {
    uint8_t low[4], high[4];
    uint64_t sum[4];
} channel_totals;

static size_t pixel_count(const karst_image *image) {
    return (size_t)image->width * image->height;
}

static void read_pixel(const karst_image *image, size_t index, uint8_t rgba[4]) {
    karst_image_rgba(image, (uint32_t)(index % image->width), (uint32_t)(index / image->width), 255, rgba);
}

/** Over the pixels that have at least this alpha. */
static channel_totals total_channels(const karst_image *image, uint8_t least_alpha) {
    channel_totals totals = {.low = {255, 255, 255, 255}};
    for (size_t i = 0; i < pixel_count(image); i++) {
        uint8_t rgba[4];
        read_pixel(image, i, rgba);
        for (size_t channel = 0; channel < 4 && rgba[ALPHA] >= least_alpha; channel++) {
            totals.low[channel] = rgba[channel] < totals.low[channel] ? rgba[channel] : totals.low[channel];
            totals.high[channel] = rgba[channel] > totals.high[channel] ? rgba[channel] : totals.high[channel];
            totals.sum[channel] += rgba[channel];
        }
    }
    return totals;
}

/** In a control map, alpha is a fourth weight and says nothing about where the picture is. */
static bool is_control_map(const karst_image *image) {
    bool has_color = false;
    for (size_t i = 0; i < pixel_count(image); i++) {
        uint8_t rgba[4];
        read_pixel(image, i, rgba);
        if (rgba[0] + rgba[1] + rgba[2] + rgba[ALPHA] > WEIGHT_TOTAL) {
            return false;
        }
        has_color |= rgba[0] != rgba[1] || rgba[0] != rgba[2];
    }
    return has_color;
}

static bool varies(const channel_totals *totals, uint32_t channel) {
    return totals->high[channel] - totals->low[channel] > NOISE;
}

/** The brightest colour channel among those that vary. Red wins unless it is clearly weaker. */
static uint32_t strongest_channel(const channel_totals *totals) {
    uint32_t best = 0;
    for (uint32_t channel = 1; channel < 3; channel++) {
        const bool is_better = varies(totals, channel) == varies(totals, best)
                                   ? totals->sum[channel] * 9 > totals->sum[best] * 10
                                   : varies(totals, channel);
        best = is_better ? channel : best;
    }
    return best;
}

/** Whether each colour channel that varies keeps in proportion to the strongest. */
static bool is_one_color(const karst_image *image, const channel_totals *totals, uint32_t strongest,
                         bool has_background) {
    double ratio[3];
    for (size_t channel = 0; channel < 3; channel++) {
        ratio[channel] = totals->sum[strongest] ? (double)totals->sum[channel] / (double)totals->sum[strongest] : 0;
    }
    for (size_t i = 0; i < pixel_count(image); i++) {
        uint8_t rgba[4];
        read_pixel(image, i, rgba);
        const int opacity = has_background ? rgba[ALPHA] : 255;
        for (uint32_t channel = 0; channel < 3; channel++) {
            const int deviation = abs(rgba[channel] - (int)(ratio[channel] * rgba[strongest]));
            if (varies(totals, channel) && deviation * opacity > FRINGE * 255) {
                return false;
            }
        }
    }
    return true;
}

karst_mask_reading karst_mask_reading_of(const karst_image *image) {
    if (image->channels == 1) {
        return (karst_mask_reading){0};
    }
    channel_totals totals = total_channels(image, 0);
    const bool has_background = varies(&totals, ALPHA) && !is_control_map(image);
    if (has_background) {
        totals = total_channels(image, 1);
    }
    const uint32_t strongest = strongest_channel(&totals);
    if (has_background && totals.high[strongest] == 0) {
        return (karst_mask_reading){.channel = image->channels - 1};
    }
    return is_one_color(image, &totals, strongest, has_background)
               ? (karst_mask_reading){.channel = strongest, .times_alpha = has_background}
               : (karst_mask_reading){.ambiguous = true};
}

void karst_mask_extract(const karst_image *image, karst_mask_reading reading, void *pixels) {
    for (size_t i = 0; i < pixel_count(image); i++) {
        const uint32_t x = (uint32_t)(i % image->width);
        const uint32_t y = (uint32_t)(i / image->width);
        const double value = karst_image_value(image, x, y, reading.channel) *
                             (reading.times_alpha ? karst_image_value(image, x, y, image->channels - 1) : 1);
        karst_pixels_store(pixels, image->type, i, value);
    }
}

/** Whether one of red, green, blue and alpha has this value at every pixel. */
static bool is_everywhere(const karst_image *image, uint32_t channel, uint8_t value) {
    for (size_t i = 0; i < pixel_count(image); i++) {
        uint8_t rgba[4];
        read_pixel(image, i, rgba);
        if (rgba[channel] != value) {
            return false;
        }
    }
    return true;
}

bool karst_image_has_opaque_alpha(const karst_image *image) {
    return image->channels % 2 == 0 && is_everywhere(image, ALPHA, 255);
}

bool karst_channel_is_black(const karst_image *image, uint32_t channel) {
    return is_everywhere(image, channel, 0);
}

void karst_image_drop_alpha(const karst_image *image, void *pixels) {
    const size_t pixel_size = karst_image_byte_count(image) / pixel_count(image);
    const size_t kept = pixel_size - pixel_size / image->channels;
    for (size_t i = 0; i < pixel_count(image); i++) {
        memcpy((char *)pixels + i * kept, (const char *)image->pixels + i * pixel_size, kept);
    }
}

/** The change of a channel from one pixel to another. */
static double step(const karst_image *image, uint32_t x, uint32_t y, uint32_t right, uint32_t down, uint32_t channel) {
    return karst_image_value(image, x + right, y + down, channel) -
           karst_image_value(image, x - right, y - down, channel);
}

bool karst_normal_map_is_green_down(const karst_image *image) {
    enum { PROBES_A_SIDE = 128, FEWEST_PIXELS = 16 };
    if (image->channels < 3 || image->width < FEWEST_PIXELS || image->height < FEWEST_PIXELS) {
        return false;
    }
    // Red and green are the slopes of one surface. So red changes down the image just as green does across it when
    // green points down, and by the opposite when it points up.
    double agreement = 0;
    double strength = 0;
    for (uint32_t y = 1; y + 1 < image->height; y += 1 + image->height / PROBES_A_SIDE) {
        for (uint32_t x = 1; x + 1 < image->width; x += 1 + image->width / PROBES_A_SIDE) {
            const double red = step(image, x, y, 0, 1, 0);
            const double green = step(image, x, y, 1, 0, 1);
            agreement += 2 * red * green;
            strength += red * red + green * green;
        }
    }
    return agreement > 0.25 * strength;
}
