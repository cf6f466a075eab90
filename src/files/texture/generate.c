#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/host.h"
#include "core/base/maths.h"
#include "core/base/pixels.h"
#include "files/texture/recipes.h"
#include "karst/files.h"
#include "karst/presets.h"

#include <string.h>

enum { SMALLEST_SIDE = 16, LARGEST_SIDE = 4096, SRGB_STEPS = 4096 };

const char *karst_texture_name(uint32_t index) {
    const texture_recipe *recipe = karst_texture_recipe(index);
    return recipe ? recipe->name : NULL;
}

static size_t texel_count(const canvas *image) {
    return (size_t)image->side * (size_t)image->side;
}

static void paint(canvas *image, const texture_recipe *recipe) {
    const float side = (float)image->side;
    for (int32_t y = 0; y < image->side; y++) {
        for (int32_t x = 0; x < image->side; x++) {
            *canvas_at(image, x, y) = recipe->ground((texture_point){(float)x / side, (float)y / side, image->seed});
        }
    }
    if (recipe->scatter) {
        recipe->scatter(image);
    }
}

/** Crevices are too small for the renderer to shade, so what they hide of the sky is taken off the colour here. */
static void shade_crevices(canvas *image, float strength) {
    static const int32_t STEPS[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const int32_t nearest = max_int(image->side / 400, 1), farthest = min_int(9 * nearest, image->side / 2);
    for (int32_t y = 0; y < image->side; y++) {
        for (int32_t x = 0; x < image->side; x++) {
            texel *here = canvas_at(image, x, y);
            float hidden = 0;
            for (int k = 0; k < 8; k++) {
                float horizon = 0;
                for (int32_t reach = nearest; reach <= farthest; reach *= 3) {
                    const float rise =
                        canvas_at(image, x + reach * STEPS[k][0], y + reach * STEPS[k][1])->height - here->height;
                    horizon = max_float(horizon, rise * (float)image->side / ((float)reach * (k % 2 ? 1.41F : 1)));
                }
                hidden += horizon * horizon / (1 + horizon * horizon) / 8;
            }
            here->color = tint_scale(here->color, max_float(1 - strength * hidden, 0.12F));
        }
    }
}

static void write_albedo(const canvas *image, tint mean, uint8_t *rgb) {
    uint8_t srgb[SRGB_STEPS + 1];
    for (int step = 0; step <= SRGB_STEPS; step++) {
        srgb[step] = unit_to_byte(karst_linear_to_srgb((double)step / SRGB_STEPS));
    }
    double sums[3] = {0};
    for (size_t i = 0; i < texel_count(image); i++) {
        sums[0] += image->texels[i].color.red;
        sums[1] += image->texels[i].color.green;
        sums[2] += image->texels[i].color.blue;
    }
    for (size_t i = 0; i < texel_count(image); i++) {
        const tint color = image->texels[i].color;
        const double channels[3] = {color.red * mean.red, color.green * mean.green, color.blue * mean.blue};
        for (size_t k = 0; k < 3; k++) {
            const double linear = clamp_double(channels[k] * (double)texel_count(image) / sums[k], 0, 1);
            rgb[3 * i + k] = srgb[(int)(linear * SRGB_STEPS + 0.5)];
        }
    }
}

static void write_normals(const canvas *image, float bump, uint8_t *rgb) {
    const double scale = 0.5 * bump * image->side;
    for (int32_t y = 0; y < image->side; y++) {
        for (int32_t x = 0; x < image->side; x++) {
            const double right = scale * (canvas_at(image, x - 1, y)->height - canvas_at(image, x + 1, y)->height);
            const double up = scale * (canvas_at(image, x, y + 1)->height - canvas_at(image, x, y - 1)->height);
            const double half = 0.5 / sqrt(right * right + up * up + 1);
            *rgb++ = unit_to_byte(0.5 + right * half);
            *rgb++ = unit_to_byte(0.5 + up * half);
            *rgb++ = unit_to_byte(0.5 + half);
        }
    }
}

/** Heights are spread evenly about mid-grey, so that no layer wins a blend by its mean. Dust makes hollows rougher. */
static void write_relief(const canvas *image, float mean_roughness, uint8_t *heights, uint8_t *roughness) {
    const double count = (double)texel_count(image);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < texel_count(image); i++) {
        const double height = image->texels[i].height;
        sum += height;
        squares += height * height;
    }
    const double deviation = sqrt(squares / count - (sum / count) * (sum / count));
    for (size_t i = 0; i < texel_count(image); i++) {
        const double standing = (image->texels[i].height - sum / count) / deviation;
        heights[i] = unit_to_byte(0.5 + standing / 6);
        roughness[i] = unit_to_byte(mean_roughness - 0.03 * standing);
    }
}

static uint8_t *allocate_image(karst_image *map, uint32_t side, uint32_t channels, const karst_host *host) {
    uint8_t *pixels = karst_allocate(host, (size_t)side * side, channels);
    *map = (karst_image){side, side, channels, KARST_PIXEL_U8, pixels};
    return pixels;
}

karst_status karst_texture_generate(const char *name, uint32_t side, uint32_t seed, const karst_host *host,
                                    karst_texture_set *textures, karst_error *error) {
    if (!name || !textures || side < SMALLEST_SIDE || side > LARGEST_SIDE) {
        return KARST_FAIL_ARGUMENT(error, "a texture needs a name, somewhere to go, and a side of %d to %d pixels",
                                   SMALLEST_SIDE, LARGEST_SIDE);
    }
    *textures = (karst_texture_set){0};
    uint32_t index = 0;
    while (karst_texture_name(index) && strcmp(karst_texture_name(index), name) != 0) {
        index++;
    }
    const texture_recipe *recipe = karst_texture_recipe(index);
    if (!recipe) {
        return KARST_FAIL_ARGUMENT(error, "there is no texture \"%s\"; karst_texture_name() lists them", name);
    }
    karst_host full_host;
    KARST_TRY(karst_host_read(&full_host, host, error));
    canvas image = {.side = (int32_t)side,
                    .seed = lattice_hash(seed, index, 0),
                    .texels = karst_allocate(&full_host, (size_t)side * side, sizeof(texel))};
    uint8_t *albedo = allocate_image(&textures->albedo, side, 3, &full_host);
    uint8_t *normals = allocate_image(&textures->normal, side, 3, &full_host);
    uint8_t *heights = allocate_image(&textures->height, side, 1, &full_host);
    uint8_t *roughness = allocate_image(&textures->roughness, side, 1, &full_host);
    if (!image.texels || !albedo || !normals || !heights || !roughness) {
        karst_release(&full_host, image.texels);
        karst_texture_set_release(textures, host);
        return KARST_FAIL_MEMORY(error);
    }
    paint(&image, recipe);
    shade_crevices(&image, recipe->occlusion);
    write_albedo(&image, recipe->mean, albedo);
    write_normals(&image, recipe->bump, normals);
    write_relief(&image, recipe->roughness, heights, roughness);
    karst_release(&full_host, image.texels);
    return KARST_OK;
}

void karst_texture_set_release(karst_texture_set *textures, const karst_host *host) {
    karst_image_release(&textures->albedo, host);
    karst_image_release(&textures->normal, host);
    karst_image_release(&textures->height, host);
    karst_image_release(&textures->roughness, host);
}
