/** Images, against the encoders of their own libraries, and safe writing. */
#include "karst/files.h"
#include "support/scratch.h"
#include "support/watched_host.h"

#include <ImfCRgbaFile.h>
#include <jpeglib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <webp/encode.h>

enum { WIDTH = 37, HEIGHT = 41 };

static uint8_t ramp[HEIGHT][WIDTH][3];

static void fill_ramp(void) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            memcpy(ramp[y][x], (uint8_t[]){x * 5, y * 5, 90}, 3);
        }
    }
}

/** Also checks that the file, cut short, is refused. */
static void assert_is_ramp(const void *data, size_t size, double tolerance) {
    karst_image image;
    karst_error error;
    assert_ok(karst_image_decode(data, size, 64, NULL, &image, &error), &error);
    assert_true(image.width == WIDTH && image.height == HEIGHT && image.channels >= 3);
    for (size_t i = 0; i < sizeof ramp; i++) {
        const size_t at = i / 3 * image.channels + i % 3;
        assert_near(image.type == KARST_PIXEL_F32 ? ((const float *)image.pixels)[at]
                                                  : (float)((const uint8_t *)image.pixels)[at],
                    ((const uint8_t *)ramp)[i], tolerance);
    }
    karst_image_release(&image, NULL);
    assert_int_equal(karst_image_decode(data, size, 40, NULL, &image, &error), KARST_OVER_LIMIT);
    for (size_t cut = 0; cut < size * 8 / 10; cut += size / 20) {
        assert_int_equal(karst_image_decode(data, cut, 64, NULL, &image, &error), KARST_INVALID);
        assert_string_equal(error.code, "IGX-1606");
    }
}

TEST(jpeg_and_webp_decode) {
    fill_ramp();
    uint8_t *data = NULL;
    size_t size = WebPEncodeLosslessRGB(&ramp[0][0][0], WIDTH, HEIGHT, WIDTH * 3, &data);
    assert_is_ramp(data, size, 0);
    WebPFree(data);

    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct writer = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&writer);
    data = NULL;
    unsigned long jpeg_size = 0;
    jpeg_mem_dest(&writer, &data, &jpeg_size);
    writer.image_width = WIDTH;
    writer.image_height = HEIGHT;
    writer.input_components = 3;
    writer.in_color_space = JCS_RGB;
    jpeg_set_defaults(&writer);
    jpeg_set_quality(&writer, 100, TRUE);
    jpeg_start_compress(&writer, TRUE);
    for (int y = 0; y < HEIGHT; y++) {
        jpeg_write_scanlines(&writer, (JSAMPROW[]){&ramp[y][0][0]}, 1);
    }
    jpeg_finish_compress(&writer);
    jpeg_destroy_compress(&writer);
    assert_is_ramp(data, jpeg_size, 8);
    free(data);
}

TEST(exr_decodes_in_lines_and_tiles) {
    fill_ramp();
    static ImfRgba pixels[HEIGHT][WIDTH];
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *color = ramp[i / WIDTH][i % WIDTH];
        ImfFloatToHalfArray(4, (float[]){color[0], color[1], color[2], 1}, &pixels[i / WIDTH][i % WIDTH].r);
    }
    const int compressions[] = {IMF_NO_COMPRESSION, IMF_RLE_COMPRESSION, IMF_ZIP_COMPRESSION, IMF_PIZ_COMPRESSION};
    for (size_t i = 0; i < 2 * COUNT(compressions); i++) {
        ImfHeader *header = ImfNewHeader();
        ImfHeaderSetDataWindow(header, 0, 0, WIDTH - 1, HEIGHT - 1);
        ImfHeaderSetCompression(header, compressions[i / 2]);
        if (i % 2) {
            ImfTiledOutputFile *file =
                ImfOpenTiledOutputFile("a.exr", header, IMF_WRITE_RGBA, 16, 16, IMF_ONE_LEVEL, 0);
            ImfTiledOutputSetFrameBuffer(file, &pixels[0][0], 1, WIDTH);
            ImfTiledOutputWriteTiles(file, 0, 2, 0, 2, 0, 0);
            ImfCloseTiledOutputFile(file);
        } else {
            ImfOutputFile *file = ImfOpenOutputFile("a.exr", header, IMF_WRITE_RGB);
            ImfOutputSetFrameBuffer(file, &pixels[0][0], 1, WIDTH);
            ImfOutputWritePixels(file, HEIGHT);
            ImfCloseOutputFile(file);
        }
        ImfDeleteHeader(header);
        size_t size;
        const char *data = read_file("a.exr", &size);
        remove("a.exr"); // Under MinGW, OpenEXR 3.1 writes over a file without shortening it.
        assert_is_ramp(data, size, 0);
    }
}

TEST(radiance_decodes_plain_and_coded_rows) {
    fill_ramp();
    static uint8_t data[8192];
    uint8_t *end = data + sprintf((char *)data, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", HEIGHT, WIDTH);
    const uint8_t times_one = 136;
    for (int y = 0; y < HEIGHT; y += 2) {
        for (int x = 0; x < WIDTH; x++, end += 4) {
            memcpy(end, (uint8_t[]){x * 5, y * 5, 90, times_one}, 4);
        }
        if (y + 1 < HEIGHT) {
            end = (uint8_t *)memcpy(end, (uint8_t[]){2, 2, 0, WIDTH, WIDTH}, 5) + 5;
            for (int x = 0; x < WIDTH; x++) {
                *end++ = x * 5;
            }
            const uint8_t run = 128 + WIDTH;
            end = (uint8_t *)memcpy(end, (uint8_t[]){run, (y + 1) * 5, run, 90, run, times_one}, 6) + 6;
        }
    }
    assert_is_ramp(data, (size_t)(end - data), 0);
}

static karst_status round_trip(const karst_host *host, void *user) {
    const karst_image *image = user;
    karst_bytes bytes;
    karst_image decoded = {0};
    karst_status status = karst_png_encode(image, host, &bytes, NULL);
    if (status == KARST_OK) {
        status = karst_image_decode(bytes.data, bytes.size, 64, host, &decoded, NULL);
    }
    if (status == KARST_OK) {
        assert_true(decoded.channels == image->channels && decoded.type == image->type);
        assert_memory_equal(decoded.pixels, image->pixels,
                            image->width * image->height * image->channels << image->type);
    }
    karst_image_release(&decoded, host);
    karst_bytes_release(&bytes, host);
    return status;
}

TEST(png_keeps_every_bit_also_when_memory_is_short) {
    fill_ramp();
    for (uint32_t kind = 0; kind < 8; kind++) {
        refuse_each_allocation(round_trip, &(karst_image){9, 7, 1 + kind / 2, kind % 2, ramp});
    }
    karst_bytes bytes;
    karst_image image;
    assert_int_equal(karst_png_encode(&(karst_image){WIDTH, HEIGHT, 3, KARST_PIXEL_U8, ramp}, NULL, &bytes, NULL), 0);
    assert_is_ramp(bytes.data, bytes.size, 0);
    bytes.data[bytes.size - 17] ^= 1; // In the pixels' checksum.
    assert_int_equal(karst_image_decode(bytes.data, bytes.size, 64, NULL, &image, NULL), KARST_INVALID);
    karst_bytes_release(&bytes, NULL);
}

/** Sums of the first channel, by GDAL. An interlaced file has that of its plain twin: GDAL 3.6 swaps its bytes. */
TEST(the_png_suite_decodes_without_gamma) {
    static const struct {
        const char *name;
        uint32_t channels, sum;
    } cases[] = {{"basi0g08", 1, 130056},    {"basi0g16", 1, 37857070}, {"basi2c16", 3, 33553920},
                 {"basi4a16", 2, 33242928},  {"basi6a16", 4, 33553652}, {"basn0g01", 1, 500 * 255},
                 {"basn0g04", 1, 7168 * 17}, {"basn4a08", 2, 130080},   {"f04n0g08", 1, 123062},
                 {"g03n0g16", 1, 44753466},  {"g25n0g16", 1, 20587242}, {"tbwn0g16", 1, 45185017}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        karst_image image;
        karst_error error;
        assert_ok(karst_image_load(test_data(text_of("pngsuite/%s.png", cases[i].name)), 32, NULL, &image, &error),
                  &error);
        assert_int_equal(image.channels, cases[i].channels);
        uint32_t sum = 0;
        for (size_t at = 0; at < 32 * 32 * image.channels; at += image.channels) {
            sum += image.type ? ((const uint16_t *)image.pixels)[at] : ((const uint8_t *)image.pixels)[at];
        }
        assert_int_equal(sum, cases[i].sum);
        karst_image_release(&image, NULL);
    }
}

static bool cancel(void *user, const char *step, double fraction) {
    (void)user, (void)step, (void)fraction;
    return false;
}

TEST(the_old_file_stays_until_the_commit) {
    write_text("a", "old");
    karst_output *output = NULL;
    karst_error error;
    assert_ok(karst_output_open("a", NULL, &output, &error), &error);
    assert_ok(karst_output_write(output, "new", 3, &error), &error);
    karst_output_discard(output);
    karst_host host = karst_host_default();
    host.progress = cancel;
    assert_int_equal(karst_file_write("a", "new", 3, &host, &error), KARST_CANCELLED);
    assert_string_equal(read_file("a", NULL), "old");
    assert_int_equal(count_entries("."), 1);

    assert_true(chmod("a", 0640) == 0 && symlink("a", "link") == 0);
    assert_ok(karst_file_write("link", "new", 3, NULL, &error), &error);
    assert_string_equal(read_file("a", NULL), "new");
    struct stat facts;
    assert_true(stat("a", &facts) == 0 && (facts.st_mode & 0777) == 0640);
}

TEST(only_regular_files_are_read_or_replaced) {
    karst_error error;
    karst_bytes bytes;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_int_equal(karst_file_read("pipe", 9, NULL, &bytes, &error), KARST_IO_FAILED);
    assert_int_equal(karst_file_write("pipe", "", 0, NULL, &error), KARST_IO_FAILED);
    assert_contains(error.message, "a device or a pipe");
    assert_int_equal(karst_file_write("x/y/a", "", 0, NULL, &error), KARST_IO_FAILED);
    assert_contains(error.message, "folder does not exist");
    assert_ok(karst_folder_create("x/y/", &error), &error);
    assert_ok(karst_file_write("x/y/a", "0123456789", 10, NULL, &error), &error);
    assert_int_equal(karst_file_read("x/y/a", 9, NULL, &bytes, &error), KARST_OVER_LIMIT);
    assert_int_equal(karst_folder_create("x/y/a", &error), KARST_IO_FAILED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(jpeg_and_webp_decode),
        scratch_test(exr_decodes_in_lines_and_tiles),
        scratch_test(radiance_decodes_plain_and_coded_rows),
        scratch_test(png_keeps_every_bit_also_when_memory_is_short),
        scratch_test(the_png_suite_decodes_without_gamma),
        scratch_test(the_old_file_stays_until_the_commit),
        scratch_test(only_regular_files_are_read_or_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
