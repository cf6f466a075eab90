#include "cli/support/valley.h"

float valley_height(int32_t column, int32_t row_from_south) {
    return (float)(5 * sin(column * 0.2) * cos(row_from_south * 0.15) + 0.1 * column + 0.4 * row_from_south - 7);
}

static void save_png(const char *path, karst_image image) {
    karst_error error;
    assert_ok(karst_png_save(path, &image, NULL, &error), &error);
}

void write_valley(const char *more) {
    float heights[VALLEY_ROWS][VALLEY_COLUMNS];
    uint8_t control[VALLEY_ROWS - 1][VALLEY_COLUMNS - 1][4] = {0};
    uint8_t holes[VALLEY_ROWS - 1][VALLEY_COLUMNS - 1];
    for (int32_t z = 0; z < VALLEY_ROWS; z++) {
        for (int32_t x = 0; x < VALLEY_COLUMNS; x++) {
            heights[z][x] = valley_height(x, z);
            if (z < VALLEY_ROWS - 1 && x < VALLEY_COLUMNS - 1) {
                control[z][x][x >= 24 ? 2 : z >= 16 ? 1 : 0] = 255;
                holes[z][x] = x >= 44 && z < 4 ? 255 : 0;
            }
        }
    }
    write_file("source/valley.r32", heights, sizeof heights);
    save_png("source/control.png", (karst_image){VALLEY_COLUMNS - 1, VALLEY_ROWS - 1, 4, KARST_PIXEL_U8, control});
    save_png("source/holes.png", (karst_image){VALLEY_COLUMNS - 1, VALLEY_ROWS - 1, 1, KARST_PIXEL_U8, holes});
    save_png("source/red.png", (karst_image){2, 1, 3, KARST_PIXEL_U8, (uint8_t[]){200, 0, 0, 200, 0, 0}});
    save_png("source/level.png", (karst_image){1, 1, 3, KARST_PIXEL_U8, (uint8_t[]){128, 128, 255}});
    write_text(VALLEY,
               text_of("{%s \"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": [49, 33],"
                       "\"size\": {\"width\": 96, \"depth\": 64, \"height\": 30},"
                       "\"heightmap\": {\"source\": \"valley.r32\"}, \"splat\": {\"control\": [\"control.png\"]},"
                       "\"layers\": [{\"name\": \"mud\", \"color\": [0, 0.4, 0]},"
                       "{\"name\": \"wet grass\", \"albedo\": \"red.png\", \"normal\": \"level.png\", \"tiling\": 40},"
                       "{\"name\": \"ice\", \"color\": [0, 0, 1]}]}",
                       more));
}

karst_terrain *load_terrain(const char *path) {
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_load(path, NULL, &terrain, &error), &error);
    return terrain;
}

const karst_image *load_image(const char *path) {
    static karst_image image;
    karst_image_release(&image, NULL);
    karst_error error;
    assert_ok(karst_image_load(path, KARST_MAX_SAMPLES, NULL, &image, &error), &error);
    return &image;
}

double pixel_at(const karst_image *image, uint32_t x, uint32_t y, uint32_t channel) {
    require(x < image->width && y < image->height && channel < image->channels, "no pixel (%u, %u)", x, y);
    const size_t at = ((size_t)y * image->width + x) * image->channels + channel;
    return image->type == KARST_PIXEL_U8 ? ((const uint8_t *)image->pixels)[at] : ((const uint16_t *)image->pixels)[at];
}

double reported(run_result result, const char *label, int index) {
    char *next = strstr(result.output, text_of("\n%s: ", label));
    require(next, "no \"%s\" in:\n%s", label, result.output);
    next += strlen(label) + 2;
    double number = NAN;
    for (int i = 0; i <= index; i++) {
        number = strtod(next + strcspn(next, "-0123456789"), &next);
    }
    return number;
}
