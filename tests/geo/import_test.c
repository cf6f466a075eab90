#include "geo/support/importing.h"
#include "support/watched_host.h"

#include <arpa/inet.h>
#include <gdal.h>
#include <poll.h>
#include <unistd.h>

enum { WIDTH = 40, HEIGHT = 24 };

/** Every corner differs, and some of it is below the sea. */
static double plane(int column, int row) {
    return 2.25 * column - 5 * row + 20;
}

static void write_plane(void) {
    write_ascii_grid("plane.asc", WIDTH, HEIGHT, 500000, 4000000, 10, plane);
    translate("plane.asc", "plane.tif", "-a_srs EPSG:32612");
}

static void assert_is_plane(double scale, double tolerance) {
    assert_true(latest.info->samples_x == WIDTH && latest.info->samples_z == HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_near(map_height(i % WIDTH, i / WIDTH), scale * plane(i % WIDTH, i / WIDTH), tolerance);
    }
}

TEST(a_grid_in_metres_is_untouched_in_every_layout) {
    write_plane();
    IMPORT(INPUTS("plane.tif"));
    assert_near(karst_height_at(latest.terrain, -195, 115), 20, 0);
    const karst_georeference *place = karst_document_get_info(latest.document)->georeference;
    assert_true(place->west == 500005 && place->east == 500395 && place->south == 4000005 && place->north == 4000235);
    assert_string_equal(place->crs, "EPSG:32612");
    static const char *const variants[][2] = {
        {"a.tif", "-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co COMPRESS=DEFLATE -co PREDICTOR=3"},
        {"b.tif", "-co ENDIANNESS=BIG"},
        {"c.TIF", "-co BIGTIFF=YES -co COMPRESS=LZW -ot Float64"},
        {"d.tif", "-ot Int16 -scale 0 1 -400 -396 -a_scale 0.25 -a_offset 100"},
        {"e.xyz", ""},
        {"f.vrt", "-of VRT"},
        {"g.raw", "-of ENVI"},
        {"h h.asc", ""},
    };
    for (size_t i = 0; i < COUNT(variants); i++) {
        translate("plane.tif", variants[i][0], variants[i][1]);
        IMPORT(INPUTS(variants[i][0]));
        assert_is_plane(1, 0);
        assert_true(latest.info->width == 390 && latest.info->depth == 230);
        assert_string_equal(latest.warnings, "");
    }
}

TEST(rows_from_the_south_are_turned_round) {
    write_plane();
    translate("plane.tif", "south.tif", "-a_ullr 500000 4000000 500400 4000240");
    IMPORT(INPUTS("south.tif"));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_near(map_height(i % WIDTH, HEIGHT - 1 - i / WIDTH), plane(i % WIDTH, i / WIDTH), 0);
    }
}

TEST(feet_become_metres) {
    write_plane();
    const double survey_foot = 1200.0 / 3937;
    translate("plane.tif", "state.tif", "-a_srs EPSG:2227");
    IMPORT(INPUTS("state.tif"));
    assert_is_plane(survey_foot, 1e-5);
    assert_near(latest.info->width, 390 * survey_foot, 1e-6);
    assert_contains(latest.notes, "taken as feet");
    IMPORT(INPUTS("state.tif"), .height_scale = 1);
    assert_is_plane(1, 0);
    translate("plane.tif", "compound.tif", "-a_srs EPSG:26912+6360");
    IMPORT(INPUTS("compound.tif"));
    assert_is_plane(survey_foot, 1e-5);
    assert_near(latest.info->width, 390, 0);
    GDALDatasetH file = GDALOpen("plane.tif", GA_Update);
    GDALSetRasterUnitType(GDALGetRasterBand(file, 1), "ft");
    GDALClose(file);
    IMPORT(INPUTS("plane.tif"));
    assert_is_plane(0.3048, 1e-5);
}

/** At latitude 60, a degree of WGS 84 is 55,800 m from west to east, and 111,412 m from south to north. */
TEST(degrees_and_web_mercator_get_their_ground_size) {
    write_ascii_grid("degrees.asc", WIDTH, HEIGHT, 10, 60 - 0.012, 0.001, plane);
    IMPORT(INPUTS("degrees.asc"));
    assert_contains(latest.notes, "taken as degrees");
    assert_near(latest.info->spacing_x, 55.800, 0.001);
    assert_near(latest.info->spacing_z, 111.412, 0.001);
    assert_is_plane(1, 0);
    IMPORT(INPUTS("degrees.asc"), .spacing = 3);
    assert_near(latest.info->spacing_z, 3, 0);

    const double degree = 111319.49; // Of Web Mercator, at the equator.
    write_ascii_grid("web.asc", WIDTH, HEIGHT, 0, 8399737.89 - 1200, 100, plane);
    translate("web.asc", "web.tif", "-a_srs EPSG:3857");
    IMPORT(INPUTS("web.tif"));
    assert_near(latest.info->spacing_x, 100 * 55800 / degree, 0.001);
    assert_near(latest.info->spacing_z, 100 * 111412 / degree / 2, 0.001);
}

TEST(tiles_make_one_mosaic) {
    write_plane();
    translate("plane.tif", "south-east.tif", "-srcwin 19 10 21 14");
    translate("plane.tif", "north.tif", "-srcwin 0 0 40 10");
    translate("plane.tif", "south-west.tif", "-srcwin 0 10 20 14");
    IMPORT(INPUTS("south-east.tif", "north.tif", "south-west.tif"));
    assert_is_plane(1, 0);
    assert_true(karst_document_get_info(latest.document)->georeference->west == 500005);
    IMPORT(INPUTS("south-east.tif", "north.tif"), .holes = true);
    assert_int_equal(latest.result.missing_count, 19 * 14);

    warp("plane.tif", "other.tif", "-t_srs EPSG:4326 -r bilinear -tr 0.00003 0.00003");
    IMPORT(INPUTS("north.tif", "other.tif"), .bounds = {500020, 4000020, 500380, 4000220});
    assert_true(latest.info->samples_x == 36 && latest.info->samples_z == 20);
    for (int i = 0; i < 36 * 20; i++) {
        assert_near(map_height(i % 36, i / 36), plane(i % 36 + 2, i / 36 + 2), 0.01);
    }
    REFUSE("plane.asc: a mosaic needs", INPUTS("north.tif", "plane.asc"));
    translate("plane.tif", "far.tif", "-a_ullr 700000 4000240 700400 4000000");
    REFUSE("the limit is 16385 a side for files that lie so far apart", INPUTS("north.tif", "far.tif"));
}

static double stripes(int column, int row) {
    return column % 2 * 100 + row;
}

TEST(crops_and_resamplings_keep_the_ground_in_place) {
    write_plane();
    IMPORT(INPUTS("plane.tif"), .crop = {3, 4, 10, 5});
    assert_true(latest.info->width == 90 && map_height(0, 0) == plane(3, 4) && map_height(9, 4) == plane(12, 8));
    assert_true(karst_document_get_info(latest.document)->georeference->north == 4000195);
    REFUSE("reaches past the input's 40x24", INPUTS("plane.tif"), .crop = {31, 0, 10, 5});
    REFUSE("whose own are 500005,4000005,500395,4000235", INPUTS("plane.tif"), .bounds = {1, 2, 3, 4});
    uint64_t seed = 5;
    for (int round = 0; round < 20; round++) {
        const int32_t width = random_int(&seed, 2, 90), height = random_int(&seed, 2, 60);
        IMPORT(INPUTS("plane.tif"), .resolution = {width, height});
        assert_true(latest.info->samples_x == width && latest.info->width == 390 && latest.info->depth == 230);
        assert_near(map_height(width - 1, height - 1), plane(WIDTH - 1, HEIGHT - 1), 0);
        for (int i = 0; i < width * height; i++) {
            const int column = i % width, row = i / width;
            // A tent over few samples is off centre by up to a tenth of one.
            assert_near(map_height(column, row), 20 + 2.25 * 39 * column / (width - 1) - 5.0 * 23 * row / (height - 1),
                        0.7);
        }
    }
    write_ascii_grid("stripes.asc", 41, 2, 0, 0, 1, stripes);
    IMPORT(INPUTS("stripes.asc"), .resolution = {11, 2});
    assert_near(map_height(5, 0), 50, 1e-4);
}

static double plane_with_voids(int column, int row) {
    return column >= 8 && column < 28 && row >= 5 && row < 17 ? -1234
           : column == 35 && row == 3                         ? -9999
                                                              : plane(column, row);
}

TEST(voids_are_filled_smoothly_or_left_as_holes) {
    write_ascii_grid("voids.asc", WIDTH, HEIGHT, 0, 0, 10, plane_with_voids);
    IMPORT(INPUTS("voids.asc"));
    assert_int_equal(latest.result.missing_count, 241);
    assert_contains(latest.warnings, "does not declare");
    assert_is_plane(1, 0.1);
    assert_int_equal(latest.info->hole_count, 0);
    IMPORT(INPUTS("voids.asc"), .holes = true);
    assert_int_equal(latest.info->hole_count, 21 * 13 + 4);
    assert_true(karst_hole_at(latest.terrain, 156, 86) && !karst_hole_at(latest.terrain, 156, -86));
}

static void save_png(const char *path, karst_image image) {
    karst_error error;
    write_text(path, "");
    assert_ok(karst_png_save(path, &image, NULL, &error), &error);
}

TEST(steps_are_smoothed_within_half_a_step) {
    static uint8_t levels[32][128];
    for (int i = 0; i < 32 * 128; i++) {
        const int row = i / 128;
        levels[row][i % 128] = (uint8_t)lround(i % 128 * 0.08 + row * 0.03);
    }
    save_png("steps.png", (karst_image){128, 32, 1, KARST_PIXEL_U8, levels});
    IMPORT(INPUTS("steps.png"), .height_scale = 2);
    assert_contains(latest.warnings, "--smooth-steps removes them (IGX-1603)");
    IMPORT(INPUTS("steps.png"), .height_scale = 2, .smooth_steps = true);
    for (int row = 0; row < 32; row++) {
        for (int column = 1; column < 128; column++) {
            assert_near(map_height(column, row), 2 * levels[row][column], 1.00001);
            assert_near(map_height(column, row) - map_height(column - 1, row), 0.16, 0.12);
        }
    }
}

TEST(map_tiles_are_decoded_and_placed_by_name) {
    const uint8_t west[] = {1, 134, 160, 1, 134, 170, 1, 134, 60, 1, 135, 160};
    const uint8_t east[] = {128, 5, 64, 127, 255, 128, 128, 1, 0, 128, 0, 0};
    save_png("tiles/12/2047/2047.png", (karst_image){2, 2, 3, KARST_PIXEL_U8, west});
    save_png("tiles/12-2048-2047@2x.png", (karst_image){2, 2, 3, KARST_PIXEL_U8, west});
    IMPORT(INPUTS("tiles/12/2047/2047.png", "tiles/12-2048-2047@2x.png"), .encoding = KARST_ENCODING_TERRAIN_RGB);
    assert_true(map_height(0, 0) == 0 && map_height(3, 0) == 1 && map_height(2, 1) == -10 && map_height(1, 1) == 25.6F);
    assert_near(latest.info->spacing_x, 40075016.7 / 4096 / 2, 0.01);
    save_png("tile.png", (karst_image){2, 2, 3, KARST_PIXEL_U8, east});
    IMPORT(INPUTS("tile.png"), .encoding = KARST_ENCODING_TERRARIUM, .spacing = 30);
    assert_true(map_height(0, 0) == 5.25 && map_height(1, 0) == -0.5 && latest.info->width == 30);
    assert_string_equal(latest.warnings, "");
    write_text("tile.pgw", "7\n0\n0\n-7\n1000\n2000\n");
    IMPORT(INPUTS("tile.png"), .encoding = KARST_ENCODING_TERRARIUM);
    assert_true(latest.info->width == 7 && karst_document_get_info(latest.document)->georeference->north == 2000);
}

static void write_raw(const char *path, int width, size_t sample_size, bool is_big) {
    static uint8_t bytes[WIDTH * WIDTH * 4];
    for (int i = 0; i < width * HEIGHT; i++) {
        const union {
            float metres;
            uint32_t bits;
        } sample = {(float)plane(i % width, i / width)};
        const uint32_t bits = sample_size == 4 ? sample.bits : (uint32_t)(sample.metres * 4 * 19 + 20000);
        for (size_t byte = 0; byte < sample_size; byte++) {
            bytes[i * sample_size + (is_big ? sample_size - 1 - byte : byte)] = (uint8_t)(bits >> 8 * byte);
        }
    }
    write_file(path, bytes, width * HEIGHT * sample_size);
}

TEST(raw_files_are_square_and_little_endian_unless_told) {
    write_raw("a.RAW", HEIGHT, 2, false);
    IMPORT(INPUTS("a.RAW"), .height_scale = 0.5, .spacing = 2);
    assert_true(latest.info->width == 46 && map_height(0, 0) == 10760 && map_height(0, 1) == 10570);
    IMPORT(INPUTS("a.RAW"));
    assert_contains(latest.notes, "--height-scale changes that");
    assert_in_range(karst_slope_at(latest.terrain, 0, 0), 5, 35);
    write_raw("a.r16", HEIGHT, 2, true);
    REFUSE("give --byte-order big", INPUTS("a.r16"));
    IMPORT(INPUTS("a.r16"), .height_scale = 1, .byte_order = KARST_BIG_ENDIAN);
    assert_near(map_height(0, 0), 21520, 0);
    IMPORT(INPUTS("a.r16"), .byte_order = KARST_LITTLE_ENDIAN);

    write_raw("a.r32", WIDTH, 4, false);
    REFUSE("it needs --raw-size WxH", INPUTS("a.r32"));
    REFUSE("--raw-size is wrong", INPUTS("a.r32"), .raw_size = {WIDTH, 2 * HEIGHT});
    IMPORT(INPUTS("a.r32"), .raw_size = {WIDTH, HEIGHT});
    assert_is_plane(1, 0);
    write_raw("a.raw", HEIGHT, 4, true);
    REFUSE("--raw-size 24x24 for floats", INPUTS("a.raw"));
    REFUSE("give --byte-order big", INPUTS("a.raw"), .raw_size = {HEIGHT, HEIGHT});
}

static double void_only(int column, int row) {
    return column + row ? -1234 : -32768;
}

TEST(bad_input_names_its_cause_and_leaves_nothing) {
    write_plane();
    translate("plane.tif", "packed.tif", "-co COMPRESS=LZW");
    translate("plane.tif", "plane.png", "-ot UInt16 -scale");
    static const char *const whole[] = {"plane.tif", "packed.tif", "plane.asc", "plane.png"};
    for (size_t i = 0; i < COUNT(whole); i++) {
        size_t size;
        const char *data = read_file(whole[i], &size), *cut = text_of("cut-%s", whole[i]);
        for (size_t eighths = 1; eighths < 8; eighths += 3) {
            write_file(cut, data, size * eighths / 8);
            REFUSE("truncated", INPUTS(cut));
        }
    }
    write_text("N44W072.hgt", "short");
    REFUSE("truncated", INPUTS("N44W072.hgt"));
    const char *header = "NCOLS 3\r\nNROWS 2\r\nXLLCENTER 0\r\nYLLCENTER 0\r\nCELLSIZE 2\r\n";
    write_text("words.asc", text_of("%s10 nan 30\r\n40 50 60\r\n", header));
    IMPORT(INPUTS("words.asc"));
    assert_int_equal(latest.result.missing_count, 1);
    write_text("words.asc", text_of("%s10 20 30\r\n4O 50 60\r\n", header));
    REFUSE("a value of line 7 is '4O'", INPUTS("words.asc"));
    write_text("words.asc", text_of("%s10 20 30 35\r\n40 50 60 65\r\n", header));
    REFUSE("8 values, but its header says 3 x 2", INPUTS("words.asc"));
    write_text("words.asc", text_of("%s10,20,30\r\n40,50,60\r\n", header));
    REFUSE("line 6 is '10,20,30', which is no plain number", INPUTS("words.asc"));
    write_text("empty.tif", "");
    REFUSE("the file is empty", INPUTS("empty.tif"));
    REFUSE("none.tif: cannot read it", INPUTS("none.tif"));
    write_ascii_grid("void.asc", 3, 3, 0, 0, 1, void_only);
    REFUSE("no valid sample", INPUTS("void.asc"));
    translate("plane.tif", "flat.tif", "-scale 0 1 7 7");
    REFUSE("flat, with every height 7", INPUTS("flat.tif"));
    REFUSE("too few", INPUTS("plane.tif"), .crop = {0, 0, 1, 9});
    REFUSE("the limit is 1e9", INPUTS("plane.tif"), .height_scale = 1e20);
    REFUSE("--encoding is for 8-bit colour", INPUTS("plane.tif"), .encoding = KARST_ENCODING_TERRARIUM);

    static uint8_t grain[32 * 32 * 3];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof grain; i++) {
        grain[i] = (uint8_t)(60 + i % 3 * 40 + random_bits(&seed) % 9);
    }
    save_png("photo.png", (karst_image){32, 32, 3, KARST_PIXEL_U8, grain});
    translate("photo.png", "photo.tif", "");
    REFUSE("such as a photograph", INPUTS("photo.png"));
    REFUSE("such as a photograph", INPUTS("photo.tif"));
    IMPORT(INPUTS("photo.tif"), .encoding = KARST_ENCODING_RED, .height_scale = 1);
    assert_near(map_height(1, 0), grain[3], 0);
}

static bool cancel_writing(void *user, const char *step, double fraction) {
    (void)user;
    return strcmp(step, "writing") != 0 || fraction < 1;
}

TEST(nothing_is_replaced_by_accident) {
    write_plane();
    IMPORT(INPUTS("plane.tif"), .output = "new/a \"b\".terrain.json", .textures = true);
    assert_non_null(karst_document_get_info(latest.document)->material->layers[0].albedo->pixels);
    IMPORT(INPUTS("plane.tif"));
    const char *before = read_file("out.terrain.json", NULL);
    REFUSE("give --force", INPUTS("plane.tif"), .output = "out.terrain.json");
    REFUSE("replace its own input", INPUTS("./out.heights.r32"));
    REFUSE("name it as in", INPUTS("plane.asc"), .output = "plane.tif", .force = true);
    karst_host host = karst_host_default();
    host.progress = cancel_writing;
    REFUSE("(KST-0004)", INPUTS("plane.tif"), .crop = {0, 0, 5, 5}, .host = &host);
    assert_string_equal(read_file("out.terrain.json", NULL), before);
    size_t size;
    read_file("out.heights.r32", &size);
    assert_int_equal(size, WIDTH * HEIGHT * 4);
}

static karst_status import_voids(const karst_host *host, void *user) {
    (void)user;
    const karst_import_desc desc = {sizeof desc,
                                    INPUTS("voids.asc", "voids.asc"),
                                    .output = "a.json",
                                    .holes = true,
                                    .resolution = {30, 30},
                                    .smooth_steps = true,
                                    .force = true,
                                    .host = host};
    return karst_import_terrain(&desc, NULL, NULL);
}

TEST(running_out_of_memory_leaks_nothing) {
    write_ascii_grid("voids.asc", WIDTH, HEIGHT, 0, 0, 10, plane_with_voids);
    refuse_each_allocation(import_voids, NULL);
}

/** Every address names the test's own listener, which must hear nothing. */
TEST(no_input_reaches_the_network) {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    require(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 16) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0,
            "cannot listen");
    setenv("no_proxy", "*", 1);
    alarm(60); // A request would wait for ever.
    const char *url = text_of("http://127.0.0.1:%d/a.tif", ntohs(address.sin_port));
    REFUSE("local files only", INPUTS(url));
    static const char *const wrappers[][2] = {{"", ""},
                                              {"/vsicurl/", ""},
                                              {"/vsicurl_streaming/", ""},
                                              {"/vsicurl?url=", ""},
                                              {"/vsigzip//vsicurl/", ""},
                                              {"WMS:", ""},
                                              {"NETCDF:\"", "\":z"}};
    for (size_t i = 0; i < COUNT(wrappers); i++) {
        write_text("a.vrt",
                   text_of("<VRTDataset rasterXSize=\"4\" rasterYSize=\"4\"><VRTRasterBand dataType=\"Float32\">"
                           "<SimpleSource><SourceFilename>%s%s%s</SourceFilename></SimpleSource>"
                           "</VRTRasterBand></VRTDataset>",
                           wrappers[i][0], url, wrappers[i][1]));
        REFUSE("(KST-0402)", INPUTS("a.vrt"));
    }
    write_text("a.xml", text_of("<WCS_GDAL><ServiceURL>%s</ServiceURL><CoverageName>a</CoverageName></WCS_GDAL>", url));
    REFUSE("(KST-0402)", INPUTS("a.xml"));
    alarm(0);
    assert_int_equal(poll(&(struct pollfd){.fd = listener, .events = POLLIN}, 1, 0), 0);
    close(listener);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(a_grid_in_metres_is_untouched_in_every_layout),
        import_test(rows_from_the_south_are_turned_round),
        import_test(feet_become_metres),
        import_test(degrees_and_web_mercator_get_their_ground_size),
        import_test(tiles_make_one_mosaic),
        import_test(crops_and_resamplings_keep_the_ground_in_place),
        import_test(voids_are_filled_smoothly_or_left_as_holes),
        import_test(steps_are_smoothed_within_half_a_step),
        import_test(map_tiles_are_decoded_and_placed_by_name),
        import_test(raw_files_are_square_and_little_endian_unless_told),
        import_test(bad_input_names_its_cause_and_leaves_nothing),
        import_test(nothing_is_replaced_by_accident),
        import_test(running_out_of_memory_leaks_nothing),
        import_test(no_input_reaches_the_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
