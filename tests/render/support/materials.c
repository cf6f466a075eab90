#include "render/support/materials.h"

enum { IMAGES = 16, LARGEST_SIDE = 128 };

karst_material_desc material;
karst_layer_desc layers[KARST_MAX_LAYERS];

void stage_white_layers(karst_terrain *terrain) {
    stage_terrain(terrain);
    material = karst_material_desc_default();
    material.layer_count = karst_terrain_get_info(terrain)->layer_count;
    material.layers = layers;
    material.variation = 0;
    for (size_t i = 0; i < COUNT(layers); i++) {
        layers[i] = karst_layer_desc_default();
        layers[i].hide_tiling = false;
    }
}

karst_status try_material(karst_error *error) {
    return karst_renderer_set_material(stage.renderer, &material, error);
}

const shot *material_shot(karst_camera camera) {
    karst_error error;
    assert_ok(try_material(&error), &error);
    return take_shot(camera);
}

karst_camera from_above(double metres) {
    return look_from((karst_vec3){0, metres, 0}, (karst_vec3){0, 0, 0});
}

static karst_image *new_image(uint32_t side, uint8_t **pixels) {
    static uint8_t store[IMAGES][3 * LARGEST_SIDE * LARGEST_SIDE];
    static karst_image images[IMAGES];
    static size_t made;
    require(side <= LARGEST_SIDE, "the image is too large");
    const size_t index = made++ % IMAGES;
    *pixels = store[index];
    images[index] = (karst_image){side, side, 3, KARST_PIXEL_U8, store[index]};
    return &images[index];
}

const karst_image *make_image(uint32_t side, karst_vec3 (*color)(double u, double v)) {
    uint8_t *pixel;
    const karst_image *image = new_image(side, &pixel);
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            const karst_vec3 value = color((x + 0.5) / side, (y + 0.5) / side);
            *pixel++ = (uint8_t)lround(255 * value.x);
            *pixel++ = (uint8_t)lround(255 * value.y);
            *pixel++ = (uint8_t)lround(255 * value.z);
        }
    }
    return image;
}

const karst_image *solid_image(uint8_t red, uint8_t green, uint8_t blue) {
    uint8_t *pixel;
    const karst_image *image = new_image(1, &pixel);
    memcpy(pixel, (uint8_t[]){red, green, blue}, 3);
    return image;
}

void set_color(karst_layer_desc *layer, double red, double green, double blue) {
    memcpy(layer->color, (double[]){red, green, blue}, sizeof layer->color);
}

karst_terrain *make_painted_terrain(uint32_t layer_count, uint32_t fallback, uint32_t side,
                                    uint8_t (*weight)(uint32_t layer, uint32_t x, uint32_t z)) {
    karst_image maps[64];
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 129;
    desc.width = desc.depth = 256;
    desc.layer_count = layer_count;
    desc.fallback_layer = fallback;
    desc.control_map_count = (layer_count + 3) / 4;
    desc.control_maps = maps;
    const size_t map_bytes = 4 * (size_t)side * side;
    uint8_t *weights = calloc(desc.control_map_count, map_bytes);
    require(weights, "out of memory");
    for (uint32_t layer = 0; layer < layer_count; layer++) {
        uint8_t *map = weights + layer / 4 * map_bytes;
        maps[layer / 4] = (karst_image){side, side, 4, KARST_PIXEL_U8, map};
        for (uint32_t i = 0; i < side * side; i++) {
            map[4 * i + layer % 4] = weight(layer, i % side, i / side);
        }
    }
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
    free(weights);
    return terrain;
}

static double level(double x, double z) {
    (void)x, (void)z;
    return 0;
}

karst_terrain *make_level_terrain(void) {
    return make_shaped_terrain(level);
}

double contrast(const shot *picture) {
    double sum = 0;
    double squares = 0;
    for (int pixel = 0; pixel < SHOT_PIXELS; pixel++) {
        const double lightness = perceived(picture->rgba[pixel / SHOT_WIDTH][pixel % SHOT_WIDTH]).x;
        sum += lightness;
        squares += lightness * lightness;
    }
    return sqrt(fmax(squares / SHOT_PIXELS - pow(sum / SHOT_PIXELS, 2), 0));
}
