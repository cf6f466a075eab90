/** The lossy compressions of EXR, against OpenEXR's own reader of half floats. */
#include "karst/files.h"
#include "support/scratch.h"

#include <ImfCRgbaFile.h>

/** Returns the range of the first channel. */
static karst_range compare_with_openexr(const char *path) {
    karst_image image;
    karst_error error;
    assert_ok(karst_image_load(path, 4096, NULL, &image, &error), &error);
    ImfRgba *expected = calloc((size_t)image.width * image.height, sizeof *expected);
    ImfInputFile *file = ImfOpenInputFile(path);
    assert_true(ImfInputSetFrameBuffer(file, expected, 1, image.width) &&
                ImfInputReadPixels(file, 0, (int)image.height - 1));
    ImfCloseInputFile(file);
    karst_range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const float *pixel = (const float *)image.pixels + i * image.channels;
        const ImfHalf halves[] = {expected[i].r, expected[i].g, expected[i].b, expected[i].a};
        for (size_t channel = 0; channel < image.channels; channel++) {
            assert_near(pixel[channel], ImfHalfToFloat(halves[channel]), 0);
        }
        range = (karst_range){fmin(range.low, *pixel), fmax(range.high, *pixel)};
    }
    free(expected);
    karst_image_release(&image, NULL);
    return range;
}

TEST(b44_tiles_keep_their_heights) {
    const karst_range heights = compare_with_openexr(KARST_SOURCE_DIR "/tests/files/data/b44.exr");
    assert_near(heights.low, 60, 1);
    assert_near(heights.high, 192, 1);
}

TEST(a_normal_map_in_dwaa_loads) {
    const karst_range red = compare_with_openexr(KARST_SOURCE_DIR "/tests/files/data/dwaa.exr");
    assert_true(red.low > -0.01 && red.high < 1.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(b44_tiles_keep_their_heights),
                                       scratch_test(a_normal_map_in_dwaa_loads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
