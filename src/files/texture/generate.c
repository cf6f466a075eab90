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

static size_t texel_count(const canvas *sheet) {
    return (size_t)sheet->side * (size_t)sheet->side;
}

static void paint(canvas *sheet, const texture_recipe *recipe) {
    const float side = (float)sheet->side;
    for (int32_t y = 0; y < sheet->side; y++) {
        for (int32_t x = 0; x < sheet->side; x++) {
            *canvas_at(sheet, x, y) = recipe->ground((spot){(float)x / side, (float)y / side, sheet->seed});
        }
    }
    if (recipe->strew) {
        recipe->strew(sheet);
    }
}

/** Crevices are too small for the renderer to shade, so they are darkened here. */
static void shade_crevices(canvas *sheet) {
    const int32_t reach = max_int(sheet->side / 170, 1);
    for (int32_t y = 0; y < sheet->side; y++) {
        for (int32_t x = 0; x < sheet->side; x++) {
            texel *here = canvas_at(sheet, x, y);
            const float around = canvas_at(sheet, x - reach, y)->height + canvas_at(sheet, x + reach, y)->height +
                                 canvas_at(sheet, x, y - reach)->height + canvas_at(sheet, x, y + reach)->height;
            const float depth = (around / 4 - here->height) * (float)sheet->side / (float)reach;
            here->color = tint_scale(here->color, 1 / (1 + 1.5F * max_float(depth, 0)));
        }
    }
}

static void write_albedo(const canvas *sheet, tint mean, uint8_t *rgb) {
    uint8_t srgb[SRGB_STEPS + 1];
    for (int step = 0; step <= SRGB_STEPS; step++) {
        srgb[step] = unit_to_byte(karst_linear_to_srgb((double)step / SRGB_STEPS));
    }
    double sums[3] = {0};
    for (size_t i = 0; i < texel_count(sheet); i++) {
        sums[0] += sheet->texels[i].color.red;
        sums[1] += sheet->texels[i].color.green;
        sums[2] += sheet->texels[i].color.blue;
    }
    for (size_t i = 0; i < texel_count(sheet); i++) {
        const tint color = sheet->texels[i].color;
        const double channels[3] = {color.red * mean.red, color.green * mean.green, color.blue * mean.blue};
        for (size_t k = 0; k < 3; k++) {
            const double linear = clamp_double(channels[k] * (double)texel_count(sheet) / sums[k], 0, 1);
            rgb[3 * i + k] = srgb[(int)(linear * SRGB_STEPS + 0.5)];
        }
    }
}

static void write_normals(const canvas *sheet, float bump, uint8_t *rgb) {
    const double scale = 0.5 * bump * sheet->side;
    for (int32_t y = 0; y < sheet->side; y++) {
        for (int32_t x = 0; x < sheet->side; x++) {
            const double right = scale * (canvas_at(sheet, x - 1, y)->height - canvas_at(sheet, x + 1, y)->height);
            const double up = scale * (canvas_at(sheet, x, y + 1)->height - canvas_at(sheet, x, y - 1)->height);
            const double half = 0.5 / sqrt(right * right + up * up + 1);
            *rgb++ = unit_to_byte(0.5 + right * half);
            *rgb++ = unit_to_byte(0.5 + up * half);
            *rgb++ = unit_to_byte(0.5 + half);
        }
    }
}

/** Heights are spread evenly about mid-grey, so that no layer wins a blend by its mean. Dust makes hollows rougher. */
static void write_relief(const canvas *sheet, float mean_roughness, uint8_t *heights, uint8_t *roughness) {
    const double count = (double)texel_count(sheet);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < texel_count(sheet); i++) {
        const double height = sheet->texels[i].height;
        sum += height;
        squares += height * height;
    }
    const double deviation = sqrt(squares / count - (sum / count) * (sum / count));
    for (size_t i = 0; i < texel_count(sheet); i++) {
        const double standing = (sheet->texels[i].height - sum / count) / deviation;
        heights[i] = unit_to_byte(0.5 + standing / 6);
        roughness[i] = unit_to_byte(mean_roughness - 0.03 * standing);
    }
}

static uint8_t *allocate_image(karst_image *image, uint32_t side, uint32_t channels, const karst_host *host) {
    uint8_t *pixels = karst_allocate(host, (size_t)side * side, channels);
    *image = (karst_image){side, side, channels, KARST_PIXEL_U8, pixels};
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
    canvas sheet = {.side = (int32_t)side,
                    .seed = lattice_hash(seed, index, 0),
                    .texels = karst_allocate(&full_host, (size_t)side * side, sizeof(texel))};
    uint8_t *albedo = allocate_image(&textures->albedo, side, 3, &full_host);
    uint8_t *normals = allocate_image(&textures->normal, side, 3, &full_host);
    uint8_t *heights = allocate_image(&textures->height, side, 1, &full_host);
    uint8_t *roughness = allocate_image(&textures->roughness, side, 1, &full_host);
    if (!sheet.texels || !albedo || !normals || !heights || !roughness) {
        karst_release(&full_host, sheet.texels);
        karst_texture_set_release(textures, host);
        return KARST_FAIL_MEMORY(error);
    }
    paint(&sheet, recipe);
    shade_crevices(&sheet);
    write_albedo(&sheet, recipe->mean, albedo);
    write_normals(&sheet, recipe->bump, normals);
    write_relief(&sheet, recipe->roughness, heights, roughness);
    karst_release(&full_host, sheet.texels);
    return KARST_OK;
}

void karst_texture_set_release(karst_texture_set *textures, const karst_host *host) {
    karst_image_release(&textures->albedo, host);
    karst_image_release(&textures->normal, host);
    karst_image_release(&textures->height, host);
    karst_image_release(&textures->roughness, host);
}
