/** TIFF as libtiff writes it, and TGA and BMP as stb_image_write does. */
#include "karst/files.h"
#include "support/scratch.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#include <tiffio.h>

enum { WIDTH = 37, HEIGHT = 21 };

static karst_error error;
static uint8_t noise[WIDTH * HEIGHT * 4 * sizeof(float)];

static void fill_noise(void) {
    uint64_t seed = 16;
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = i % 200 < 60 ? 7 : (uint8_t)random_bits(&seed); // With runs, for the formats that code them.
    }
}

static void assert_decodes_to(const char *path, karst_image expected) {
    karst_image image;
    assert_ok(karst_image_load(path, 64, NULL, &image, &error), &error);
    assert_true(image.width == expected.width && image.height == expected.height);
    assert_true(image.channels == expected.channels && image.type == expected.type);
    assert_memory_equal(image.pixels, expected.pixels, image.width * image.height * image.channels << image.type);
    karst_image_release(&image, NULL);
}

static void assert_refused_when_cut_or_large(const char *path) {
    size_t size;
    const char *data = read_file(path, &size);
    karst_image image;
    assert_int_equal(karst_image_decode(data, size, WIDTH - 1, NULL, &image, &error), KARST_OVER_LIMIT);
    for (size_t cut = 0; cut < size * 8 / 10; cut += size / 20) {
        assert_int_equal(karst_image_decode(data, cut, 64, NULL, &image, &error), KARST_INVALID);
    }
}

TEST(tga_and_bmp_keep_every_channel) {
    fill_noise();
    for (uint32_t channels = 1; channels <= 4; channels++) {
        const karst_image expected = {WIDTH, HEIGHT, channels, KARST_PIXEL_U8, noise};
        for (stbi_write_tga_with_rle = 0; stbi_write_tga_with_rle < 2; stbi_write_tga_with_rle++) {
            assert_true(stbi_write_tga("a.tga", WIDTH, HEIGHT, (int)channels, noise));
            assert_decodes_to("a.tga", expected);
            assert_refused_when_cut_or_large("a.tga");
        }
        if (channels >= 3) {
            assert_true(stbi_write_bmp("a.bmp", WIDTH, HEIGHT, (int)channels, noise));
            assert_decodes_to("a.bmp", expected);
            assert_refused_when_cut_or_large("a.bmp");
        }
    }
}

static TIFF *start_tiff(uint32_t width, uint32_t height, int samples, int bits, int photometric) {
    TIFF *file = TIFFOpen("a.tif", bits == 16 ? "wb" : "w");
    TIFFSetField(file, TIFFTAG_IMAGEWIDTH, width);
    TIFFSetField(file, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, samples);
    TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, bits);
    TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, bits == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(file, TIFFTAG_PHOTOMETRIC, photometric);
    TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    return file;
}

static void finish_tiff(TIFF *file, void *strip, tmsize_t size) {
    assert_true(TIFFWriteEncodedStrip(file, 0, strip, size) > 0);
    TIFFClose(file);
}

static void write_noise_tiff(karst_image image, bool tiled, bool planar, int compression) {
    const size_t sample_size = (size_t)1 << image.type, stored = planar ? 1 : image.channels;
    TIFF *file = start_tiff(WIDTH, HEIGHT, (int)image.channels, 8 << image.type,
                            image.channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1 - image.channels % 2, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
    TIFFSetField(file, TIFFTAG_PLANARCONFIG, planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(file, TIFFTAG_COMPRESSION, compression);
    const uint32_t width = tiled ? 16 : WIDTH, across = tiled ? 3 : 1;
    TIFFSetField(file, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16);
    if (tiled) {
        TIFFSetField(file, TIFFTAG_TILEWIDTH, width);
    }
    for (uint32_t block = 0; block < 2 * across * (planar ? image.channels : 1); block++) {
        uint8_t data[16 * WIDTH * 4 * sizeof(float)] = {0};
        const uint32_t left = block % across * 16, top = block / across % 2 * 16, plane = block / across / 2;
        for (uint32_t i = 0; i < 16 * width; i++) {
            const uint32_t x = left + i % width, y = top + i / width;
            if (x < WIDTH && y < HEIGHT) {
                memcpy(data + i * stored * sample_size,
                       noise + ((y * WIDTH + x) * image.channels + plane) * sample_size, stored * sample_size);
            }
        }
        const tmsize_t size = (tmsize_t)((tiled || top == 0 ? 16 : HEIGHT - 16) * width * stored * sample_size);
        assert_true((tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(file, block, data, size) > 0);
    }
    TIFFClose(file);
}

TEST(tiff_keeps_its_samples_in_every_layout) {
    static const int compressions[] = {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE,
                                       COMPRESSION_PACKBITS};
    fill_noise();
    for (uint32_t i = 0; i < 4 * 3 * 2 * 2; i++) {
        const karst_image expected = {WIDTH, HEIGHT, 1 + i % 4, i / 4 % 3, noise};
        write_noise_tiff(expected, i / 12 % 2, i / 24, compressions[(i + i / 4) % 4]);
        assert_decodes_to("a.tif", expected);
        assert_refused_when_cut_or_large("a.tif");
    }
}

/** The expected pictures follow the Orientation tag's description in TIFF 6.0. */
TEST(tiff_is_turned_as_its_orientation_says) {
    static const char *const upright[] = {"abcdef", "cbafed", "fedcba", "defabc",
                                          "adbecf", "daebfc", "fcebda", "cfbead"};
    for (int orientation = 1; orientation <= 8; orientation++) {
        TIFF *file = start_tiff(3, 2, 1, 8, PHOTOMETRIC_MINISBLACK);
        TIFFSetField(file, TIFFTAG_ORIENTATION, orientation);
        finish_tiff(file, (char[]){"abcdef"}, 6);
        assert_decodes_to("a.tif", (karst_image){orientation > 4 ? 2 : 3, orientation > 4 ? 3 : 2, 1, KARST_PIXEL_U8,
                                                 upright[orientation - 1]});
    }
}

TEST(tiff_gives_the_colours_that_a_viewer_shows) {
    finish_tiff(start_tiff(2, 1, 1, 8, PHOTOMETRIC_MINISWHITE), (uint8_t[]){0, 200}, 2);
    assert_decodes_to("a.tif", (karst_image){2, 1, 1, KARST_PIXEL_U8, (uint8_t[]){255, 55}});

    finish_tiff(start_tiff(1, 2, 1, 1, PHOTOMETRIC_MINISWHITE), (uint8_t[]){0x80, 0}, 2);
    assert_decodes_to("a.tif", (karst_image){1, 2, 3, KARST_PIXEL_U8, (uint8_t[]){0, 0, 0, 255, 255, 255}});

    TIFF *file = start_tiff(1, 1, 2, 8, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_ASSOCALPHA});
    finish_tiff(file, (uint8_t[]){51, 51}, 2);
    assert_decodes_to("a.tif", (karst_image){1, 1, 2, KARST_PIXEL_U8, (uint8_t[]){255, 51}});

    file = start_tiff(2, 1, 1, 8, PHOTOMETRIC_PALETTE);
    TIFFSetField(file, TIFFTAG_COLORMAP, (uint16_t[256]){0xFFFF}, (uint16_t[256]){0, 0x8080}, (uint16_t[256]){0});
    finish_tiff(file, (uint8_t[]){1, 0}, 2);
    assert_decodes_to("a.tif", (karst_image){2, 1, 3, KARST_PIXEL_U8, (uint8_t[]){0, 128, 0, 255, 0, 0}});
}

TEST(what_is_not_read_is_named) {
    karst_image image;
    TIFF *file = start_tiff(1, 1, 1, 16, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT);
    finish_tiff(file, (int16_t[]){-5}, 2);
    assert_int_equal(karst_image_load("a.tif", 64, NULL, &image, &error), KARST_INVALID);
    assert_contains(error.message, "signed samples of 16 bits");
    assert_int_equal(karst_image_decode("DDS |\0\0\0", 8, 64, NULL, &image, &error), KARST_INVALID);
    assert_contains(error.message, "DDS");
}

TEST(damaged_files_decode_or_fail_cleanly) {
    fill_noise();
    stbi_write_tga("a.tga", WIDTH, HEIGHT, 4, noise);
    stbi_write_bmp("a.bmp", WIDTH, HEIGHT, 3, noise);
    stbi_write_hdr("a.hdr", WIDTH, HEIGHT, 1, (float[WIDTH * HEIGHT]){1, 2, 3});
    write_noise_tiff((karst_image){WIDTH, HEIGHT, 3, KARST_PIXEL_U8, noise}, false, false, COMPRESSION_LZW);
    static const char *const paths[] = {"a.tga", "a.bmp", "a.hdr", "a.tif"};
    uint64_t seed = 5;
    int refused = 0;
    for (size_t i = 0; i < 800; i++) {
        size_t size;
        char *data = read_file(paths[i % 4], &size);
        const int32_t near_an_end = random_int(&seed, 0, 150);
        data[i % 4 == 3 ? size - 1 - (size_t)near_an_end : (size_t)near_an_end] = (char)random_bits(&seed);
        karst_image image;
        const karst_status status = karst_image_decode(data, size, 64, NULL, &image, &error);
        assert_true(status == KARST_OK ? image.width > 0 && image.width <= 64 : !image.pixels && error.message[0]);
        refused += status != KARST_OK;
        karst_image_release(&image, NULL);
    }
    assert_in_range(refused, 50, 750);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(tga_and_bmp_keep_every_channel),
        scratch_test(tiff_keeps_its_samples_in_every_layout),
        scratch_test(tiff_is_turned_as_its_orientation_says),
        scratch_test(tiff_gives_the_colours_that_a_viewer_shows),
        scratch_test(what_is_not_read_is_named),
        scratch_test(damaged_files_decode_or_fail_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
