/** Real elevation, thinned eight times and given detail again, against the original. */
#include "core/base/maths.h"
#include "karst/files.h"
#include "support/testing.h"

enum { THINNING = 8 };

/** Over `reach` samples each way. */
static double median_curvature(const float *heights, ptrdiff_t pitch, karst_region samples, ptrdiff_t reach) {
    float *bends = malloc(sizeof(float) * (size_t)samples.width * (size_t)samples.depth);
    size_t count = 0;
    for (ptrdiff_t z = reach; z < samples.depth - reach; z += 3) {
        for (ptrdiff_t x = reach; x < samples.width - reach; x++) {
            const float *at = heights + z * pitch + x;
            bends[count++] = fabsf(at[-reach] + at[reach] + at[-reach * pitch] + at[reach * pitch] - 4 * *at);
        }
    }
    qsort(bends, count, sizeof *bends, compare_floats);
    const double median = bends[count / 2];
    free(bends);
    return median;
}

static void assert_as_rough(const char *name, float *real, int width, int depth, double spacing) {
    const int columns = (width - 1) / THINNING + 1, rows = (depth - 1) / THINNING + 1;
    float *thinned = malloc(sizeof(float) * (size_t)columns * (size_t)rows);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)columns * rows; i++) {
        thinned[i] = real[((i / columns) * width + i % columns) * THINNING];
    }
    karst_detail_desc detail = karst_detail_desc_default();
    detail.spacing = spacing;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = (uint32_t)columns;
    desc.samples_z = (uint32_t)rows;
    desc.width = (columns - 1) * THINNING * spacing;
    desc.depth = (rows - 1) * THINNING * spacing;
    desc.heights = thinned;
    desc.detail = &detail;
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
    const karst_region samples = {0, 0, (columns - 1) * THINNING + 1, (rows - 1) * THINNING + 1};
    float *made = malloc(sizeof(float) * (size_t)samples.width * (size_t)samples.depth);
    karst_read_heights(terrain, samples, 1, made);
    for (int reach = 1; reach < THINNING; reach *= 2) {
        const double ratio =
            median_curvature(made, samples.width, samples, reach) / median_curvature(real, width, samples, reach);
        require(ratio > 1 / 1.5 && ratio < 1.5, "%s bends %.2f times as much over %d samples", name, ratio, reach);
    }
    karst_terrain_destroy(terrain);
    free(made);
    free(thinned);
    free(real);
}

static void assert_image_as_rough(const char *name, double spacing) {
    karst_image image;
    karst_error error;
    const karst_status status = karst_image_load(test_data(name), KARST_MAX_SAMPLES, NULL, &image, &error);
    skip_if_left_out(status == KARST_OK ? "" : error.message);
    assert_ok(status, &error);
    float *real = calloc((size_t)image.width * image.height, sizeof(float));
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const uint8_t *colour = (const uint8_t *)image.pixels + i * image.channels;
        real[i] = image.type == KARST_PIXEL_F32   ? ((const float *)image.pixels)[i]
                  : image.type == KARST_PIXEL_U16 ? (float)((const uint16_t *)image.pixels)[i] / 10
                                                  : (float)(colour[0] * 256 + colour[1] + colour[2] / 256.0 - 32768);
    }
    assert_as_rough(name, real, (int)image.width, (int)image.height, spacing);
    karst_image_release(&image, NULL);
}

TEST(mountains_a_canyon_and_farmland_are_as_rough_as_they_were) {
    assert_image_as_rough("elevation/aiguestortes_1500_16bit.png", 20);
    assert_image_as_rough("elevation/grand_canyon_terrarium.png", 62);
    assert_image_as_rough("elevation/mackay_f32_deflate.tif", 30);
    assert_image_as_rough("elevation/palouse_f32_tiled_lzw.tif", 2);
}

/** A square of 16-bit samples, whose high byte is the first or the second. */
static void assert_raw_as_rough(const char *name, int side, size_t high_byte, double unit, double spacing) {
    const size_t count = (size_t)side * (size_t)side;
    karst_bytes file;
    karst_error error;
    assert_ok(karst_file_read(test_data(name), 2 * count, NULL, &file, &error), &error);
    const uint8_t *bytes = file.data;
    float *real = calloc(count, sizeof(float));
    for (size_t i = 0; i < count; i++) {
        real[i] = (float)(unit * (bytes[2 * i + high_byte] * 256 + bytes[2 * i + 1 - high_byte]));
    }
    karst_bytes_release(&file, NULL);
    assert_as_rough(name, real, side, side, spacing);
}

TEST(hills_are_as_rough_as_they_were) {
    assert_raw_as_rough("elevation/N44W072.hgt", 1201, 0, 1, 80);
    assert_raw_as_rough("elevation/unity_heights_1024.raw", 1024, 1, 2000 / 65535.0, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(mountains_a_canyon_and_farmland_are_as_rough_as_they_were),
                                       cmocka_unit_test(hills_are_as_rough_as_they_were)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
