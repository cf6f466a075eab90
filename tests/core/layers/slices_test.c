/** Making texture slices from images. No GPU is involved. */
#include "core/base/host.h"
#include "core/material/slice.h"
#include "support/testing.h"
#include "support/watched_host.h"

static uint8_t texels[4 * 2 * 64 * 64];

static karst_status fill_with(const karst_host *given, karst_slice *slice, karst_slice_format format) {
    static karst_srgb srgb;
    karst_host host;
    karst_host_read(&host, given, NULL);
    karst_srgb_init(&srgb);
    return karst_slice_fill(slice, &format, &srgb, &host, texels) ? KARST_OK : KARST_OUT_OF_MEMORY;
}

static karst_slice fill(karst_slice slice, karst_packing packing, uint32_t width, uint32_t height) {
    assert_int_equal(fill_with(NULL, &slice, (karst_slice_format){packing, width, height, true}), KARST_OK);
    return slice;
}

static karst_image grey_row(const uint8_t *values, uint32_t count) {
    return (karst_image){count, 1, 1, KARST_PIXEL_U8, values};
}

TEST(every_byte_survives_at_its_own_size) {
    uint8_t ramp[256];
    uint16_t wide[256];
    float linear[256];
    for (int i = 0; i < 256; i++) {
        ramp[i] = (uint8_t)i;
        wide[i] = (uint16_t)(257 * i);
        linear[i] = (float)(i <= 10 ? i / 255.0 / 12.92 : pow((i / 255.0 + 0.055) / 1.055, 2.4));
    }
    const karst_image images[] = {
        grey_row(ramp, 256), {256, 1, 1, KARST_PIXEL_U16, wide}, {256, 1, 1, KARST_PIXEL_F32, linear}};
    for (size_t image = 0; image < COUNT(images); image++) {
        fill((karst_slice){.image = &images[image]}, PACK_SRGB, 256, 1);
        for (size_t i = 0; i < 256; i++) {
            assert_memory_equal(&texels[4 * i], ((uint8_t[]){i, i, i, 255}), 4);
        }
    }
}

TEST(colours_are_averaged_as_light_and_data_as_numbers) {
    // Half of full light is 188 in sRGB.
    const karst_image stripes = grey_row((uint8_t[]){0, 255, 0, 255}, 4);
    fill((karst_slice){.image = &stripes}, PACK_SRGB, 2, 1);
    assert_near(texels[0], 188, 1);
    const karst_slice whole = fill((karst_slice){.image = &stripes}, PACK_SRGB, 4, 1);
    assert_near(texels[4 * 4], 188, 1);
    assert_near(whole.mean[0], 0.5, 0.01);
    fill((karst_slice){.image = &stripes}, PACK_LINEAR, 4, 1);
    assert_near(texels[4 * 4], 127.5, 0.5);
}

TEST(enlarging_wraps_around_or_keeps_the_edge) {
    const karst_image pair = grey_row((uint8_t[]){0, 200}, 2);
    karst_slice slice = fill((karst_slice){.image = &pair}, PACK_LINEAR, 4, 1);
    assert_memory_equal(((uint8_t[]){texels[0], texels[4], texels[8], texels[12]}), ((uint8_t[]){50, 50, 150, 150}), 4);
    fill_with(NULL, &slice, (karst_slice_format){PACK_LINEAR, 4, 1, false});
    assert_memory_equal(((uint8_t[]){texels[0], texels[4], texels[8], texels[12]}), ((uint8_t[]){0, 50, 150, 200}), 4);
}

TEST(any_size_and_layout_keeps_its_mean) {
    uint64_t seed = 5;
    for (int round = 0; round < 200; round++) {
        static uint8_t pixels[4 * 90 * 90];
        karst_image image = {.type = KARST_PIXEL_U8, .pixels = pixels};
        image.width = random_int(&seed, 8, 90);
        image.height = random_int(&seed, 8, 90);
        image.channels = random_int(&seed, 1, 4);
        const int32_t brightest = random_int(&seed, 0, 255);
        double sum = 0;
        for (uint32_t i = 0; i < image.width * image.height * image.channels; i++) {
            pixels[i] = (uint8_t)random_int(&seed, 0, brightest);
            sum += i % image.channels == 0 ? pixels[i] : 0;
        }
        const uint32_t width = 1U << random_int(&seed, 0, 6);
        const karst_slice slice =
            fill((karst_slice){.image = &image}, PACK_LINEAR, width, 1U << random_int(&seed, 0, 6));
        assert_near(255 * slice.mean[0], sum / image.width / image.height, 3);
    }
}

TEST(four_maps_pack_into_two_texels) {
    const karst_image color = {1, 1, 4, KARST_PIXEL_U8, (uint8_t[]){10, 20, 30, 40}};
    const karst_image scalar = grey_row((uint8_t[]){77, 77}, 2);
    fill((karst_slice){&color, &scalar}, PACK_COLOR_AND_HEIGHT, 1, 1);
    assert_memory_equal(texels, ((uint8_t[]){10, 20, 30, 77}), 4);
    fill((karst_slice){&color, &scalar, .green_down = true}, PACK_NORMAL_AND_ROUGHNESS, 1, 1);
    assert_memory_equal(texels, ((uint8_t[]){10, 235, 77, 0}), 4);
    fill((karst_slice){0}, PACK_NORMAL_AND_ROUGHNESS, 1, 1);
    assert_memory_equal(texels, ((uint8_t[]){128, 128, 255, 0}), 4);
}

TEST(brightness_stands_in_for_height) {
    const karst_image dim = grey_row((uint8_t[]){20, 40}, 2);
    fill((karst_slice){.image = &dim}, PACK_COLOR_AND_HEIGHT, 2, 1);
    assert_near(texels[3], 0.3 * 255, 1);
    assert_near(texels[7], 0.7 * 255, 1);
}

TEST(bumps_that_are_averaged_away_leave_their_spread) {
    const karst_image ridges = {2, 1, 3, KARST_PIXEL_U8, (uint8_t[]){64, 128, 238, 192, 128, 238}};
    const karst_slice slice = fill((karst_slice){.image = &ridges}, PACK_NORMAL_AND_ROUGHNESS, 2, 1);
    assert_near(slice.mean[0], 0.5, 0.01);
    assert_near(slice.mean[3], 0.5, 0.01);
}

TEST(floats_out_of_range_are_clamped) {
    const karst_image wild = {1, 1, 4, KARST_PIXEL_F32, (float[]){NAN, INFINITY, -3, 7}};
    fill((karst_slice){.image = &wild}, PACK_SRGB, 2, 2);
    assert_memory_equal(texels, ((uint8_t[]){0, 255, 0, 255}), 4);
}

TEST(sizes_are_halved_until_they_fit) {
    karst_slice_format formats[] = {{PACK_SRGB, 4096, 4096}, {PACK_LINEAR, 512, 512}};
    // Ten slices of 1024 take 53 MiB with their mips, and ten of 512 take 13.
    karst_slices_fit(formats, (uint32_t[]){10, 10}, 2, 67 << 20);
    assert_true(formats[0].width == 1024 && formats[0].height == 1024 && formats[1].width == 512);
    karst_slices_fit(formats, (uint32_t[]){10, 10}, 2, 0);
    assert_true(formats[0].width == 1 && formats[1].height == 1);
}

static karst_status fill_two_images(const karst_host *host, void *image) {
    return fill_with(host, &(karst_slice){image, image}, (karst_slice_format){PACK_COLOR_AND_HEIGHT, 4, 4, true});
}

TEST(survives_running_out_of_memory) {
    karst_image image = grey_row((uint8_t[]){1, 2, 3}, 3);
    refuse_each_allocation(fill_two_images, &image);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_byte_survives_at_its_own_size),
                                       cmocka_unit_test(colours_are_averaged_as_light_and_data_as_numbers),
                                       cmocka_unit_test(enlarging_wraps_around_or_keeps_the_edge),
                                       cmocka_unit_test(any_size_and_layout_keeps_its_mean),
                                       cmocka_unit_test(four_maps_pack_into_two_texels),
                                       cmocka_unit_test(brightness_stands_in_for_height),
                                       cmocka_unit_test(bumps_that_are_averaged_away_leave_their_spread),
                                       cmocka_unit_test(floats_out_of_range_are_clamped),
                                       cmocka_unit_test(sizes_are_halved_until_they_fit),
                                       cmocka_unit_test(survives_running_out_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
