/** Coordinate systems, units, and the ways in which tiles join. */
#include "geo/support/importing.h"

#include <gdal.h>
#include <sys/resource.h>

enum { WIDTH = 21, HEIGHT = 13 };

static double bowl(int column, int row) {
    return 100 + 3 * column + row * row;
}

static double sunken(int column, int row) {
    return -bowl(column, row);
}

static double from_the_east(int column, int row) {
    return bowl(WIDTH - 1 - column, row);
}

static double from_the_east_by_columns(int column, int row) {
    return bowl(row, HEIGHT - 1 - column);
}

static void write_bowl(const char *path, const char *options) {
    write_ascii_grid("bowl.asc", WIDTH, HEIGHT, 500000, 4000000, 10, bowl);
    translate("bowl.asc", path, options);
}

static const karst_georeference *place(void) {
    return karst_document_get_info(latest.document)->georeference;
}

TEST(a_local_system_counts_with_its_unit) {
    write_bowl("a.tif", "-a_ullr 0 0.13 0.21 0 -a_srs \"LOCAL_CS[\\\"Site\\\",UNIT[\\\"foot\\\",0.3048]]\"");
    IMPORT(INPUTS("a.tif"));
    assert_near(latest.info->width, 0.2 * 0.3048, 1e-9);
    assert_near(map_height(0, 0), 30.48, 1e-5);
}

TEST(without_a_system_the_slopes_tell_degrees_from_metres) {
    write_ascii_grid("coarse.asc", WIDTH, HEIGHT, 10, -1.625, 0.25, bowl);
    IMPORT(INPUTS("coarse.asc"), .height_scale = 10);
    assert_near(latest.info->width, 5 * 111319.5, 1);
    write_ascii_grid("scan.asc", WIDTH, HEIGHT, 10, 10, 0.02, bowl);
    IMPORT(INPUTS("scan.asc"), .height_scale = 0.001);
    assert_near(latest.info->width, 0.4, 1e-9);
    assert_null(place()->crs);
}

TEST(a_mosaic_crosses_the_180th_meridian) {
    for (int order = 0; order < 2; order++) {
        IMPORT(INPUTS(order ? CASE("am2.tif") : CASE("am1.tif"), order ? CASE("am1.tif") : CASE("am2.tif")));
        assert_true(latest.info->samples_x == 80 && latest.info->samples_z == 30 && latest.result.missing_count == 0);
        assert_near(latest.info->width, 0.79 * 106954, 20); // A degree at latitude 16.15.
    }
    IMPORT(INPUTS(CASE("am2.tif"), CASE("am1.tif")), .bounds = {179.9, -17, -179.8, -16});
    assert_int_equal(latest.info->samples_x, 30);
    write_bowl("far.tif", "-a_srs EPSG:4269 -a_ullr -180 -16 -179.6 -16.3");
    IMPORT(INPUTS(CASE("am1.tif"), "far.tif"));
    assert_true(latest.info->samples_x == 80 && latest.result.missing_count == 0);
}

TEST(axes_may_point_down_west_or_south) {
    IMPORT(INPUTS(CASE("depth.tif")));
    assert_true(latest.result.heights.low == -429 && latest.result.heights.high == -100);
    write_bowl("deep.tif", "-a_srs EPSG:32612+5715");
    IMPORT(INPUTS("deep.tif"), .height_scale = 1);
    assert_heights(WIDTH, HEIGHT, sunken, 0);

    translate("deep.tif", "deep.bag", "-of BAG -ot Float32 -scale 0 1 0 -1");
    IMPORT(INPUTS("deep.bag"));
    assert_heights(WIDTH, HEIGHT, sunken, 0);

    // Columns run west and rows run south.
    write_bowl("lo.tif", "-a_srs EPSG:2053 -a_ullr 50000 2800000 50210 2800130");
    IMPORT(INPUTS("lo.tif"));
    assert_heights(WIDTH, HEIGHT, from_the_east, 0);
    assert_true(place()->west == -50205 && place()->north == -2800005);
    // In Krovak's projection the first coordinate runs south, and the second west.
    write_bowl("krovak.tif", "-a_srs EPSG:5513 -a_ullr 1100000 700000 1100210 700130");
    IMPORT(INPUTS("krovak.tif"));
    assert_heights(HEIGHT, WIDTH, from_the_east_by_columns, 0);
}

TEST(every_projection_gets_its_size_on_the_ground) {
    IMPORT(INPUTS(CASE("ease.tif")));
    assert_near(latest.info->width, 2250, 15);
    assert_near(latest.info->depth, 5000, 15);
    // This polar projection is true at latitude 71, so its scale at the pole is (1 + sin 71) / 2.
    write_bowl("pole.tif", "-a_srs EPSG:3031 -a_ullr 1000 1130 1210 1000");
    IMPORT(INPUTS("pole.tif"));
    assert_near(latest.info->width, 200 / 0.97276, 0.05);
}

static double cone(int column, int row) {
    return 1000 - hypot(column - 30, row - 30);
}

TEST(a_round_hill_stays_round_in_a_projection_that_shears) {
    write_ascii_grid("cone.asc", 61, 61, 500000 - 305, 5000000, 10, cone);
    translate("cone.asc", "cone.tif", "-a_srs EPSG:32612");
    warp("cone.tif", "sheared.tif", "-t_srs \"+proj=sinu +datum=WGS84\" -r bilinear -tr 5 5 -dstnodata -1234");
    IMPORT(INPUTS("sheared.tif"));
    for (int step = 0; step < 8; step++) {
        const double angle = step * M_PI / 4;
        assert_near(karst_height_at(latest.terrain, 200 * cos(angle), 200 * sin(angle)), 980, 1);
    }
}

TEST(a_unit_that_is_not_understood_is_named) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"Meters", 1}, {"m a.s.l.", 1}, {"centimetres", 0.01}, {"US survey feet", 1200.0 / 3937}, {"furlong"}};
    for (size_t i = 0; i < COUNT(units); i++) {
        write_bowl("a.tif", "-a_srs EPSG:32612");
        GDALDatasetH file = GDALOpen("a.tif", GA_Update);
        GDALSetRasterUnitType(GDALGetRasterBand(file, 1), units[i].name);
        GDALClose(file);
        if (units[i].metres > 0) {
            IMPORT(INPUTS("a.tif"));
            assert_near(map_height(0, 0), 100 * units[i].metres, 1e-5);
        }
    }
    REFUSE("its values are in 'furlong'", INPUTS("a.tif"));
    IMPORT(INPUTS("a.tif"), .height_scale = 201);
    assert_near(map_height(0, 0), 20100, 0);
}

static double tile_ramp(int column, int row) {
    (void)row;
    return 1000 + 10 * column;
}

TEST(the_border_of_a_map_tile_is_left_out) {
    IMPORT(INPUTS(CASE("11-385-803.png"), CASE("11-386-803.png")), .encoding = KARST_ENCODING_TERRARIUM);
    assert_heights(512, 256, tile_ramp, 0);
    REFUSE("give --encoding terrarium", INPUTS(CASE("11-385-803.png")));
}

/** Cuts the bowl into `across` by `down` tiles, and imports them. */
static void import_tiles(const char *ending, int across, int down, bool share_edges, bool starts_south) {
    const int width = (WIDTH - share_edges) / across, height = (HEIGHT - share_edges) / down;
    const bool is_raw = strcmp(ending, "r16") == 0;
    const char *names[WIDTH * HEIGHT];
    write_bowl("bowl.tif", "");
    for (int i = 0; i < across * down; i++) {
        const int x = i % across, y = i / across;
        names[i] = text_of("Land 1x_X%02d_y%d.%s", x, starts_south ? down - 1 - y : y, ending);
        translate("bowl.tif", names[i],
                  text_of("-ot UInt16 -a_nodata none %s -srcwin %d %d %d %d",
                          is_raw             ? "-of ENVI"
                          : ending[0] == 't' ? "-co PROFILE=BASELINE"
                                             : "",
                          x * width, y * height, width + share_edges, height + share_edges));
        remove(text_of("%s.aux.xml", names[i]));
    }
    IMPORT(.inputs = names, .input_count = across * down, .height_scale = 1, .byte_order = KARST_LITTLE_ENDIAN,
           .raw_size = {width + share_edges, height + share_edges});
    assert_heights(across * width + share_edges, down * height + share_edges, bowl, 0);
}

TEST(tiles_without_a_place_join_by_their_names) {
    static const char *const endings[] = {"png", "r16", "tif"};
    for (int i = 0; i < 12; i++) {
        import_tiles(endings[i / 4], 4, 2, i % 2, i / 2 % 2);
    }
    REFUSE("the same x and y", INPUTS("Land 1x_X00_y0.png", "Land 1x_X00_y0.tif"));
}

TEST(a_mosaic_may_have_more_files_than_can_be_open) {
    struct rlimit given;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &given), 0);
    enum { TILES = 150, TILE_ROWS = 2 };
    const char *names[TILES];
    write_ascii_grid("strip.asc", 2, TILES * TILE_ROWS, 0, 0, 10, bowl);
    translate("strip.asc", "strip.tif", "");
    for (int i = 0; i < TILES; i++) {
        names[i] = text_of("%d.tif", i);
        translate("strip.tif", names[i], text_of("-srcwin 0 %d 2 %d", i * TILE_ROWS, TILE_ROWS));
    }
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){100, given.rlim_max}), 0);
    IMPORT(.inputs = names, .input_count = TILES);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &given), 0);
    assert_heights(2, TILES * TILE_ROWS, bowl, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(a_local_system_counts_with_its_unit),
        import_test(without_a_system_the_slopes_tell_degrees_from_metres),
        import_test(a_mosaic_crosses_the_180th_meridian),
        import_test(axes_may_point_down_west_or_south),
        import_test(every_projection_gets_its_size_on_the_ground),
        import_test(a_round_hill_stays_round_in_a_projection_that_shears),
        import_test(a_unit_that_is_not_understood_is_named),
        import_test(the_border_of_a_map_tile_is_left_out),
        import_test(tiles_without_a_place_join_by_their_names),
        import_test(a_mosaic_may_have_more_files_than_can_be_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
