// The terrain's grids as textures. After an edit, only the rectangles that changed are uploaded again.
#include "scene.h"

#include <stdlib.h>

enum { ALBEDO_SIDE = 512 };

static void create_map(const scene *s, int map, GLint format, int32_t width, int32_t depth, GLint filter) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)map);
    glBindTexture(GL_TEXTURE_2D, s->maps[map]);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, depth, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void upload(scene *s, int map, karst_region region, GLenum format, GLenum type, const void *texels) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)map);
    glTexSubImage2D(GL_TEXTURE_2D, 0, region.x, region.z, region.width, region.depth, format, type, texels);
    s->uploaded_texels += (size_t)region.width * (size_t)region.depth;
}

/** One channel of the nearest pixel, as a byte. White where there is no image. */
static uint8_t albedo_byte(const karst_image *image, size_t x, size_t y, size_t channel) {
    if (!image || !image->pixels) {
        return 255;
    }
    const size_t pixel = y * image->height / ALBEDO_SIDE * image->width + x * image->width / ALBEDO_SIDE;
    const size_t at = pixel * image->channels + (image->channels < 3 ? 0 : channel);
    if (image->type == KARST_PIXEL_F32) {
        const float value = ((const float *)image->pixels)[at];
        return (uint8_t)(value > 1 ? 255 : value > 0 ? value * 255 : 0);
    }
    return image->type == KARST_PIXEL_U8 ? ((const uint8_t *)image->pixels)[at]
                                         : (uint8_t)(((const uint16_t *)image->pixels)[at] >> 8);
}

/** An array texture of the layers' albedos, and a row of their colours and tilings. */
static void create_layers(scene *s, const karst_material_desc *material) {
    const int32_t count = (int32_t)material->layer_count;
    const size_t layer_bytes = (size_t)ALBEDO_SIDE * ALBEDO_SIDE * 3;
    uint8_t *albedos = allocate(material->layer_count, layer_bytes);
    create_map(s, MAP_LOOKS, GL_RGBA32F, count, 1, GL_NEAREST);
    for (int32_t i = 0; i < count; i++) {
        const karst_layer_desc *layer = &material->layers[i];
        const float look[4] = {(float)layer->color[0], (float)layer->color[1], (float)layer->color[2],
                               (float)layer->tiling};
        upload(s, MAP_LOOKS, (karst_region){i, 0, 1, 1}, GL_RGBA, GL_FLOAT, look);
        for (size_t at = 0; at < layer_bytes; at++) {
            albedos[(size_t)i * layer_bytes + at] =
                albedo_byte(layer->albedo, at / 3 % ALBEDO_SIDE, at / 3 / ALBEDO_SIDE, at % 3);
        }
    }
    glActiveTexture(GL_TEXTURE0 + MAP_ALBEDOS);
    glBindTexture(GL_TEXTURE_2D_ARRAY, s->maps[MAP_ALBEDOS]);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_SRGB8, ALBEDO_SIDE, ALBEDO_SIDE, count, 0, GL_RGB, GL_UNSIGNED_BYTE,
                 albedos);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    free(albedos);
}

void maps_create(scene *s, const karst_material_desc *material) {
    const karst_terrain_info *info = s->info;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glGenTextures(MAP_COUNT, s->maps);
    create_map(s, MAP_HEIGHTS, GL_R32F, info->samples_x, info->samples_z, GL_LINEAR);
    create_map(s, MAP_NORMALS, GL_RGB16F, info->samples_x, info->samples_z, GL_LINEAR);
    create_map(s, MAP_HOLES, GL_R8, info->samples_x - 1, info->samples_z - 1, GL_NEAREST);
    create_map(s, MAP_LAYERS, GL_RGBA8, info->texels_x, info->texels_z, GL_NEAREST);
    create_map(s, MAP_WEIGHTS, GL_RGBA8, info->texels_x, info->texels_z, GL_NEAREST);
    create_layers(s, material);
}

static void *allocate_region(karst_region region, size_t texel_size) {
    return allocate((size_t)region.width * (size_t)region.depth, texel_size);
}

void maps_update(scene *s, const karst_change *change) {
    float *heights = allocate_region(change->heights, sizeof(float));
    karst_read_heights(s->terrain, change->heights, 1, heights);
    upload(s, MAP_HEIGHTS, change->heights, GL_RED, GL_FLOAT, heights);
    free(heights);

    float *normals = allocate_region(change->normals, 3 * sizeof(float));
    karst_read_normals(s->terrain, change->normals, 1, normals);
    upload(s, MAP_NORMALS, change->normals, GL_RGB, GL_FLOAT, normals);
    free(normals);

    uint8_t *holes = allocate_region(change->holes, 1);
    karst_read_holes(s->terrain, change->holes, 1, holes);
    upload(s, MAP_HOLES, change->holes, GL_RED, GL_UNSIGNED_BYTE, holes);
    free(holes);

    uint8_t *layers = allocate_region(change->weights, 4);
    uint8_t *weights = allocate_region(change->weights, 4);
    karst_read_blend(s->terrain, change->weights, 1, layers, weights);
    upload(s, MAP_LAYERS, change->weights, GL_RGBA, GL_UNSIGNED_BYTE, layers);
    upload(s, MAP_WEIGHTS, change->weights, GL_RGBA, GL_UNSIGNED_BYTE, weights);
    free(layers);
    free(weights);
}
