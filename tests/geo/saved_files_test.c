/** Inputs as other programs and people leave them. */
#include "geo/support/importing.h"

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
    write_ramp();
    write_text("marked.asc", text_of("\xEF\xBB\xBF%s", read_file("ramp.asc", NULL)));
    REFUSE("byte-order mark", INPUTS("marked.asc"));
    write_text("tile.zip", "PK\3\4 and so on");
    REFUSE("unpack it first", INPUTS("tile.zip"));
    write_text("N44W072 (1).hgt", "\1\2\3\4");
    REFUSE("lost its name", INPUTS("N44W072 (1).hgt"));
}

TEST(points_in_the_wrong_order_are_not_called_truncated) {
    write_text("sorted.xyz", "0 20 1\n10 20 2\n0 10 3\n10 10 4\n0 0 5\n10 0 6\n");
    IMPORT(INPUTS("sorted.xyz"));
    assert_near(map_height(1, 2), 6, 0);
    write_text("mixed.xyz", "0 10 3\n10 10 4\n0 20 1\n10 20 2\n0 0 5\n10 0 6\n");
    REFUSE("mixed.xyz: its points are not sorted", INPUTS("mixed.xyz"));
}

TEST(points_are_read_with_any_separators_and_further_columns) {
    static const char *const texts[] = {
        "x;y;z\r\n0;10;1\r\n10;10;2\r\n0;0;3\r\n10;0;4,5\r\n",
        "0, 10, 1.0\r10, 10, 2\r0, 0, 3\r10, 0, 4.5",
        "0,0\t10,0\t1,0\n10,0\t10,0\t2,0\n0,0\t0,0\t3,0\n10,0\t0,0\t4,5\n\n",
        "name,X,Y,Z,note\na,0,10,1,road\nb,10,10,2,by the road\nc,0,0,3,n/a\nd,10,0,4.5,\n",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        write_text("a.csv", texts[i]);
        IMPORT(INPUTS("a.csv"));
        assert_near(map_height(1, 1), 4.5, 0);
    }
}

TEST(a_point_that_is_no_plain_number_is_not_read_as_another) {
    static const char *const table[][2] = {
        {"x,y,z\r\n0,10,1\r\n10,10,2\r\n0,0,3\r\n10,0,n/a\r\n", "the Z of line 5 is 'n/a'"},
        {"x,y,z\n0,10,1\n10,10,2\n0,0,3\n10,0,\"1,007.5\"\n", "the Z of line 5 is '\"1'"},
        {"x;y;z\n0;10;1,5\n10;10;2\n0;0;3\n10;0;1.007,5\n", "the Z of line 5 is '1.007,5'"},
        {"x;y;z\n0;10;1,5\n10;10;2\n0;0;3\n10;0;1 007,5\n", "the Z of line 5 is '1 007,5'"},
        {"0, 10, 1\n10, 10, 2\n0, 0, 3\n10, 0, 4.5\n", "the Z of line 4 is '4.5', but line 1"},
        {"Survey of May\nx,y,z\n0,10,1\n10,10,2\n0,0,3\n10,0,4\n", "the X of line 2 is 'x'"},
        {"x,y,z\n0,10,\n10,10,2\n0,0,3\n10,0,4\n", "line 2 has no Z"},
    };
    for (size_t i = 0; i < COUNT(table); i++) {
        write_text("a.csv", table[i][0]);
        REFUSE(table[i][1], INPUTS("a.csv"));
    }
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
    IMPORT(INPUTS("a.png"), .encoding = KARST_ENCODING_TERRAIN_RGB);
    assert_contains(latest.warnings, "try --encoding terrarium");
    IMPORT(INPUTS("a.png"), .encoding = KARST_ENCODING_TERRARIUM);
    assert_string_equal(latest.warnings, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(a_png_from_gdal_keeps_its_scale_offset_and_voids),
        import_test(a_world_file_may_be_in_upper_case),
        import_test(rows_from_the_south_are_cropped_from_the_north),
        import_test(what_gdal_cannot_open_has_its_cause_named),
        import_test(points_in_the_wrong_order_are_not_called_truncated),
        import_test(points_are_read_with_any_separators_and_further_columns),
        import_test(a_point_that_is_no_plain_number_is_not_read_as_another),
        import_test(a_truncated_envi_file_is_not_read_as_zeros),
        import_test(a_palette_is_looked_through),
        import_test(the_wrong_encoding_names_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
