/** Inputs as other programs and people leave them. */
#include "geo/support/importing.h"

#include <cpl_vsi.h>
#include <gdal.h>
#include <unistd.h>

enum { SIDE = 32 };

static double ramp(int column, int row) {
    return column == 5 && row == 5 ? -1234 : 100 + 2 * column + row;
}

static void write_ramp(void) {
    write_ascii_grid("ramp.asc", SIDE, SIDE, 500000, 4000000, 10, ramp);
}

TEST(a_png_from_gdal_keeps_its_scale_offset_and_voids) {
    write_ramp();
    translate("ramp.asc", "ramp.png", "-ot UInt16 -a_nodata 0 -a_scale 0.5 -a_offset -20");
    IMPORT(INPUTS("ramp.png"));
    assert_near(map_height(3, 1), 107 * 0.5 - 20, 0);
    assert_int_equal(latest.result.missing_count, 1);
    IMPORT(INPUTS("ramp.png"), .has_height_offset = true, .height_offset = 1000);
    assert_near(map_height(3, 1), 107 * 0.5 + 1000, 0);
    REFUSE("leave --first-row out", INPUTS("ramp.png"), .south_row_first = true);
}

TEST(a_world_file_may_be_in_upper_case) {
    write_ramp();
    translate("ramp.asc", "RAMP.PNG", "-ot UInt16 -a_nodata 0 -co WORLDFILE=YES");
    remove("RAMP.PNG.aux.xml");
    assert_int_equal(rename("RAMP.wld", "RAMP.PGW"), 0);
    IMPORT(INPUTS("RAMP.PNG"));
    assert_near(latest.result.width, 310, 0);
}

TEST(rows_from_the_south_are_cropped_from_the_north) {
    write_file("a.r32", (const float[]){10, 20, 30, 40, 50, 60, 70, 80, 90}, 9 * sizeof(float));
    IMPORT(INPUTS("a.r32"), .south_row_first = true, .crop = {1, 0, 2, 2});
    assert_true(map_height(0, 0) == 80 && map_height(1, 1) == 60);
}

TEST(what_gdal_cannot_open_has_its_cause_named) {
    write_file("wide.csv", "\xFF\xFEx\0,\0y\0,\0z\0", 12);
    REFUSE("byte-order mark of UTF-16", INPUTS("wide.csv"));
    write_text("tile.zip", "PK\3\4 and so on");
    REFUSE("the archive is empty or damaged", INPUTS("tile.zip"));
    write_text("tile.download", "PK\3\4 and so on");
    REFUSE("unpack it first", INPUTS("tile.download"));
    write_text("N44W072 (1).hgt", "\1\2\3\4");
    REFUSE("lost its name", INPUTS("N44W072 (1).hgt"));
}

TEST(a_truncated_envi_file_is_not_read_as_zeros) {
    write_ramp();
    translate("ramp.asc", "ramp.bin", "-of ENVI -ot Float32");
    IMPORT(INPUTS("ramp.bin"));
    assert_int_equal(truncate("ramp.bin", 4092), 0);
    REFUSE("truncated, with 4092 of the 4096 bytes", INPUTS("ramp.bin"));
}

/** A TIFF whose numbers are scattered, as are its palette's greys or colours. */
static void write_with_palette(const char *path, bool is_grey) {
    GDALAllRegister();
    GDALDatasetH dataset = GDALCreate(GDALGetDriverByName("GTiff"), path, SIDE, SIDE, 1, GDT_Byte, NULL);
    GDALColorTableH palette = GDALCreateColorTable(GPI_RGB);
    for (short i = 0; i < 256; i++) {
        const short red = (short)(255 - i), green = (short)(is_grey ? red : i * 7 % 256);
        GDALSetColorEntry(palette, i, &(GDALColorEntry){red, green, red, 255});
    }
    uint8_t numbers[SIDE * SIDE];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(numbers); i++) {
        numbers[i] = i == 0 ? 55 : (uint8_t)random_bits(&seed);
    }
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    assert_int_equal(GDALSetRasterColorTable(band, palette), CE_None);
    assert_int_equal(GDALRasterIO(band, GF_Write, 0, 0, SIDE, SIDE, numbers, SIDE, SIDE, GDT_Byte, 0, 0), CE_None);
    GDALDestroyColorTable(palette);
    GDALClose(dataset);
}

TEST(a_palette_is_looked_through) {
    write_with_palette("grey.tif", true);
    IMPORT(INPUTS("grey.tif"), .height_scale = 1);
    assert_near(map_height(0, 0), 200, 0);
    write_with_palette("photo.tif", false);
    REFUSE("colour picture", INPUTS("photo.tif"));
}

TEST(the_wrong_encoding_names_the_other) {
    static const uint8_t terrarium[] = {128, 0, 0, 129, 0, 0, 130, 0, 0, 131, 0, 0};
    assert_int_equal(karst_png_save("a.png", &(karst_image){2, 2, 3, KARST_PIXEL_U8, terrarium}, NULL, NULL), KARST_OK);
    REFUSE("try --encoding terrarium", INPUTS("a.png"), .encoding = KARST_ENCODING_TERRAIN_RGB);
    IMPORT(INPUTS("a.png"), .encoding = KARST_ENCODING_TERRARIUM);
    assert_string_equal(latest.warnings, "");
}

static double smooth(int column, int row) {
    return 100 + 2 * column + row;
}

TEST(terragen_has_its_hill_in_the_north_and_no_voids) {
    IMPORT(INPUTS(CASE("hill.ter")));
    assert_near(karst_height_at(latest.terrain, -256, 320), 580, 1);
    assert_near(karst_height_at(latest.terrain, -256, -320), 284, 1);
    IMPORT(INPUTS(CASE("plain.ter")));
    assert_true(latest.result.missing_count == 0 && map_height(0, 0) == 100);
    assert_string_equal(latest.warnings, "");
}

static void put_leveller_tag(FILE *file, const char *name, const void *data, uint32_t size) {
    fprintf(file, "%c%s", (int)strlen(name), name);
    fwrite(&size, sizeof size, 1, file);
    fwrite(data, size, 1, file);
}

/** Version 6, for which GDAL reports a step that leads north, although the first row is the northern one. */
TEST(leveller_has_north_in_its_first_row) {
    FILE *file = fopen("a.ter", "wb");
    fputs("trrn\6", file);
    put_leveller_tag(file, "hf_w", &(int32_t){2}, 4);
    put_leveller_tag(file, "hf_b", &(int32_t){2}, 4);
    put_leveller_tag(file, "hf_worldspacing", &(double){10}, 8);
    put_leveller_tag(file, "hf_worldspacinglabel", "m", 1);
    put_leveller_tag(file, "hf_data", (const float[]){1, 2, 3, 4}, 16);
    fclose(file);
    IMPORT(INPUTS("a.ter"));
    assert_true(latest.info->width == 10 && map_height(0, 0) == 10 && map_height(1, 1) == 40);
}

static double marks[2];

static double marked(int column, int row) {
    return column < 3 ? marks[0] : column == 9 && row == 9 ? marks[1] : 1400 + smooth(column, row);
}

/** A trench that passes through -9999 m, and a cliff over a level sea. */
static double trench(int column, int row) {
    return -9999 - (column - 5) * 30 - row * 7;
}
static double coast(int column, int row) {
    return column < 9 ? 0 : smooth(column, row);
}

TEST(values_far_from_all_others_are_missing_data) {
    IMPORT(INPUTS(CASE("u16.tif")));
    assert_true(latest.result.heights.low == 1511 && latest.result.heights.high == 1575);
    assert_int_equal(latest.result.missing_count, 392);
    IMPORT(INPUTS(CASE("u16.tif")), .keep_outliers = true);
    assert_true(latest.result.heights.high == 65535);
    static const double pairs[][2] = {{0, 0},         {-999, -999},    {32767, 32767}, {9999, -32768},
                                      {-9999, -1e38}, {-32767, -9999}, {-500, 12345}};
    for (size_t i = 0; i < COUNT(pairs); i++) {
        memcpy(marks, pairs[i], sizeof marks);
        write_ascii_grid("a.asc", SIDE, SIDE, 500000, 4000000, 10, marked);
        IMPORT(INPUTS("a.asc"));
        assert_int_equal(latest.result.missing_count, 3 * SIDE + 1);
        assert_near(map_height(9, 9), 1400 + smooth(9, 9), 0.01);
        IMPORT(INPUTS("a.asc"), .resolution = {9, 9});
        assert_true(latest.result.heights.low >= 1500 && latest.result.heights.high < 1600);
    }
    double (*const real[])(int, int) = {trench, coast};
    for (size_t i = 0; i < COUNT(real); i++) {
        write_ascii_grid("a.asc", SIDE, SIDE, 500000, 4000000, 10, real[i]);
        IMPORT(INPUTS("a.asc"));
        assert_heights(SIDE, SIDE, real[i], 0);
    }
}

TEST(the_levels_of_a_painted_heightmap_are_all_heights) {
    static const uint16_t levels[] = {0, 0, 20000, 65535};
    assert_int_equal(karst_png_save("a.png", &(karst_image){2, 2, 1, KARST_PIXEL_U16, levels}, NULL, NULL), KARST_OK);
    IMPORT(INPUTS("a.png"), .height_scale = 1);
    assert_near(map_height(1, 1), 65535, 0);
}

TEST(what_alpha_hides_is_missing) {
    IMPORT(INPUTS(CASE("alf.tif")));
    assert_true(latest.result.heights.low == 100 && latest.result.heights.high == 429);
    write_ramp();
    static const char *const variants[][2] = {{"a.tif", "Byte"}, {"b.tif", "UInt16"}, {"c.tif", "Int32"}};
    for (size_t i = 0; i < COUNT(variants); i++) {
        warp("ramp.asc", variants[i][0], text_of("-dstalpha -dstnodata None -ot %s", variants[i][1]));
        IMPORT(INPUTS(variants[i][0]));
        assert_int_equal(latest.result.missing_count, 1);
        assert_heights(SIDE, SIDE, smooth, 0.01);
    }
    static const uint8_t cut_out[] = {10, 255, 20, 255, 30, 255, 0, 0};
    assert_int_equal(karst_png_save("a.png", &(karst_image){2, 2, 2, KARST_PIXEL_U8, cut_out}, NULL, NULL), KARST_OK);
    IMPORT(INPUTS("a.png"), .height_scale = 1);
    assert_true(latest.result.missing_count == 1 && latest.result.heights.low == 10);
}

static void write_pfm(const char *path, int channels, bool is_big) {
    FILE *file = fopen(path, "wb");
    fprintf(file, "P%c\n%d %d\n%s\n", channels == 3 ? 'F' : 'f', SIDE, 20, is_big ? "1.0" : "-1.000000");
    for (int i = 0; i < SIDE * 20 * channels; i++) {
        const float value = (float)smooth(i / channels % SIDE, 19 - i / channels / SIDE); // From the bottom row.
        for (int byte = 0; byte < 4; byte++) {
            fputc(((const uint8_t *)&value)[is_big ? 3 - byte : byte], file);
        }
    }
    fclose(file);
}

TEST(a_pfm_starts_with_its_bottom_row) {
    for (int i = 0; i < 4; i++) {
        write_pfm("a.pfm", i % 2 ? 3 : 1, i / 2);
        IMPORT(INPUTS("a.pfm"));
        assert_heights(SIDE, 20, smooth, 0);
    }
    assert_int_equal(truncate("a.pfm", 7000), 0);
    REFUSE("truncated", INPUTS("a.pfm"));
}

TEST(floats_from_0_to_1_are_scaled_in_every_format) {
    write_ascii_grid("a.asc", SIDE, SIDE, 0, 0, 1, smooth);
    translate("a.asc", "unit.r32", "-of ENVI -ot Float32 -scale 0 200 0 1");
    translate("a.asc", "unit.tif", "-ot Float32 -scale 0 200 0 1 -co PROFILE=BASELINE");
    remove("unit.tif.aux.xml");
    IMPORT(INPUTS("unit.tif"));
    const karst_range heights = latest.result.heights;
    IMPORT(INPUTS("unit.r32"));
    assert_memory_equal(&latest.result.heights, &heights, sizeof heights);
    assert_true(heights.high - heights.low > 5);
}

TEST(an_oblong_raw_file_is_not_taken_for_a_square) {
    static const int sizes[][2] = {{128, 32}, {32, 128}, {64, 64}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        write_ascii_grid("a.asc", sizes[i][0], sizes[i][1], 0, 0, 1, smooth);
        translate("a.asc", "a.r16", "-of ENVI -ot UInt16");
        if (sizes[i][0] != sizes[i][1]) {
            REFUSE(text_of("give --raw-size %dx%d,", sizes[i][0], sizes[i][1]), INPUTS("a.r16"));
        }
    }
    IMPORT(INPUTS("a.r16"), .height_scale = 1);
    assert_heights(64, 64, smooth, 0);
}

static void pack(const char *from, const char *to) {
    size_t size;
    const char *data = read_file(from, &size);
    VSILFILE *file = VSIFOpenL(to, "wb");
    require(file && VSIFWriteL(data, 1, size, file) == size && VSIFCloseL(file) == 0, "cannot write %s", to);
}

TEST(archives_are_read_without_unpacking) {
    write_ascii_grid("a.asc", SIDE, 20, 500000, 4000000, 10, smooth);
    translate("a.asc", "a.tif", "");
    translate("a.asc", "a.xyz", "");
    translate("a.asc", "a.png", "-ot UInt16");
    remove("a.png.aux.xml");
    write_pfm("a.pfm", 1, false);
    write_text("README.txt", "Terms of use");
    static const char *const names[] = {"a.asc", "a.tif", "a.xyz", "a.png", "a.pfm"};
    for (size_t i = 0; i < COUNT(names); i++) {
        pack(names[i], text_of("/vsigzip/%s.gz", names[i]));
        pack("README.txt", text_of("/vsizip/%zu.zip/README.txt", i));
        pack(names[i], text_of("/vsizip/%zu.zip/data/%s", i, names[i]));
        pack(names[i], text_of("/vsizip/all.zip/%s", names[i]));
    }
    for (size_t i = 0; i < 3 * COUNT(names); i++) {
        const char *name = names[i / 3];
        const char *ways[] = {text_of("%s.gz", name), text_of("%zu.zip", i / 3), text_of("all.zip/%s", name)};
        IMPORT(INPUTS(ways[i % 3]), .height_scale = 1);
        assert_heights(SIDE, 20, smooth, 0);
    }
    REFUSE("name it, as in all.zip/a.asc", INPUTS("all.zip"));
    REFUSE("holds no such file", INPUTS("all.zip/b.asc"));
    assert_int_equal(truncate("a.xyz.gz", 900), 0);
    REFUSE("truncated", INPUTS("a.xyz.gz"));

    static uint8_t tile[1201 * 1201 * 2] = {2, 88}; // 600, big-endian.
    write_file("N38E051.hgt", tile, sizeof tile);
    pack("N38E051.hgt", "/vsizip/N38E051.SRTMGL1.hgt.zip/N38E051.hgt");
    pack("N38E051.hgt", "/vsigzip/N38E051.hgt.gz");
    for (int i = 0; i < 2; i++) {
        IMPORT(INPUTS(i ? "N38E051.hgt.gz" : "N38E051.SRTMGL1.hgt.zip"));
        assert_true(latest.info->samples_x == 1201 && map_height(0, 0) == 600 && map_height(1, 0) == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(a_png_from_gdal_keeps_its_scale_offset_and_voids),
        import_test(a_world_file_may_be_in_upper_case),
        import_test(rows_from_the_south_are_cropped_from_the_north),
        import_test(what_gdal_cannot_open_has_its_cause_named),
        import_test(a_truncated_envi_file_is_not_read_as_zeros),
        import_test(a_palette_is_looked_through),
        import_test(the_wrong_encoding_names_the_other),
        import_test(terragen_has_its_hill_in_the_north_and_no_voids),
        import_test(leveller_has_north_in_its_first_row),
        import_test(values_far_from_all_others_are_missing_data),
        import_test(the_levels_of_a_painted_heightmap_are_all_heights),
        import_test(what_alpha_hides_is_missing),
        import_test(a_pfm_starts_with_its_bottom_row),
        import_test(floats_from_0_to_1_are_scaled_in_every_format),
        import_test(an_oblong_raw_file_is_not_taken_for_a_square),
        import_test(archives_are_read_without_unpacking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
