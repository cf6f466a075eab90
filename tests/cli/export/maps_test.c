// Heightmaps, images, their tiles, the export for ignifx, and what is refused.
#include "cli/support/valley.h"

#include <sys/stat.h>

/** The worst difference between a terrain, raised by `offset`, and the valley at the terrain's samples. */
static double difference_from_valley(const char *path, double offset) {
    karst_terrain *valley = load_terrain(VALLEY);
    karst_terrain *copy = load_terrain(path);
    const karst_terrain_info *info = karst_terrain_get_info(copy);
    assert_near(info->width, VALLEY_WIDTH, 1e-9);
    assert_near(info->depth, VALLEY_DEPTH, 1e-9);
    double worst = 0;
    for (int32_t z = 0; z < info->samples_z; z++) {
        for (int32_t x = 0; x < info->samples_x; x++) {
            const karst_vec3 p = karst_sample_to_world(copy, x, z);
            worst = fmax(worst, fabs(p.y + offset - karst_height_at(valley, p.x, p.z)));
        }
    }
    karst_terrain_destroy(copy);
    karst_terrain_destroy(valley);
    return worst;
}

TEST(heightmaps_come_back_within_their_step) {
    write_valley("");
    const char *const paths[] = {"h.r32", "h.exr", "h.r16", "H.PNG", "h.raw"};
    for (size_t i = 0; i < 2 * COUNT(paths); i++) {
        const char *path = paths[i / 2];
        const run_result result = assert_succeeds(export_valley(path, "--first-row", i % 2 ? "south" : "north"));
        const double step = i < 4 ? 0 : (reported(result, "Heights", 3) - reported(result, "Heights", 1)) / 65535;
        assert_true(step < 25.0 / 65535);
        assert_near(difference_from_valley(text_of("%s.terrain.json", path), 0), 0, step * 0.51);
    }
    assert_succeeds(export_valley("north.r32"));
    assert_near(((const float *)read_file("north.r32", NULL))[2], valley_height(2, VALLEY_ROWS - 1), 0);
    assert_succeeds(export_valley("fine.r32", "--resolution", "70x81"));
    assert_near(difference_from_valley("fine.r32.terrain.json", 0), 0, 1e-5);
}

#define import_back(...)                                                                                               \
    assert_succeeds(run_karst("import", "terrain", "-o", BACK, "--force", "--no-textures", __VA_ARGS__))
#define BACK "back/back.terrain.json"

TEST(export_then_import_loses_nothing_but_the_step) {
    write_valley("");
    assert_succeeds(export_valley("h.tif"));
    import_back("h.tif");
    assert_near(difference_from_valley(BACK, 0), 0, 0);
    const char *const paths[] = {"h.r32", "h.exr", "h.r16", "h.png", "h.raw"};
    double low = 0, step = 0;
    for (size_t i = 0; i < 2 * COUNT(paths); i++) {
        const run_result result =
            assert_succeeds(export_valley(paths[i / 2], "--first-row", i % 2 ? "south" : "north"));
        low = i < 4 ? 0 : reported(result, "Heights", 1);
        step = i < 4 ? 0 : (reported(result, "Heights", 3) - low) / 65535;
        import_back(paths[i / 2]);
        assert_near(difference_from_valley(BACK, 0), 0, 0.51 * step);
    }
    assert_succeeds(export_valley("t.r32", "--tiles", "2"));
    import_back("t_x0_z0.r32", "t_x1_z0.r32", "t_x0_z1.r32", "t_x1_z1.r32");
    assert_near(difference_from_valley(BACK, 0), 0, 0);
    assert_succeeds(export_valley("t.png", "--tiles", "1x2"));
    import_back("t_x0_z0.png", "t_x0_z1.png");
    assert_near(difference_from_valley(BACK, 0), 0, 0.51 * step);
    // The printed numbers give the same, with the sidecar and without it.
    for (int i = 0; i < 2; i++) {
        import_back("h.raw", "--spacing", "2", "--raw-size", "49x33", "--first-row", "south", "--height-scale",
                    text_of("%.17g", step), "--height-offset", text_of("%.17g", low));
        assert_near(difference_from_valley(BACK, 0), 0, 0.51 * step);
        remove("h.raw.terrain.json");
    }
}

TEST(an_exr_holds_metres) {
    write_valley("");
    assert_succeeds(export_valley("h.exr"));
    const karst_image *image = load_image("h.exr");
    assert_int_equal(image->type, KARST_PIXEL_F32);
    assert_int_equal(image->width * image->height, VALLEY_COLUMNS * VALLEY_ROWS);
    for (int32_t i = 0; i < VALLEY_COLUMNS * VALLEY_ROWS; i++) {
        assert_near(((const float *)image->pixels)[i * image->channels],
                    valley_height(i % VALLEY_COLUMNS, VALLEY_ROWS - 1 - i / VALLEY_COLUMNS), 0);
    }
}

TEST(a_geotiff_puts_each_sample_in_its_place) {
    write_valley("\"georeference\": {\"crs\": \"EPSG:32612\", \"west\": 500000, \"south\": 4000000,"
                 "\"east\": 500096, \"north\": 4000064},");
    assert_succeeds(export_valley("out/h.tif"));
    assert_int_equal(count_entries("out"), 1);
    assert_contains(assert_succeeds(run_program(ARGUMENTS("gdalinfo", "out/h.tif"), "")).output, "UTM zone 12N");
    assert_succeeds(run_program(ARGUMENTS("gdal_translate", "-of", "XYZ", "out/h.tif", "h.xyz"), ""));
    char *next = read_file("h.xyz", NULL);
    for (int32_t i = 0; i < VALLEY_COLUMNS * VALLEY_ROWS; i++) {
        const int32_t column = i % VALLEY_COLUMNS, row = VALLEY_ROWS - 1 - i / VALLEY_COLUMNS;
        assert_near(strtod(next, &next), 500000 + 2 * column, 0);
        assert_near(strtod(next, &next), 4000000 + 2 * row, 0);
        assert_near(strtod(next, &next), valley_height(column, row), 1e-12);
    }
}

TEST(sixteen_bit_heights_keep_their_levels_or_take_a_given_range) {
    const uint16_t levels[4] = {7, 65535, 12345, 300};
    write_file("in.r16", levels, sizeof levels);
    write_text("in.terrain.json", "{\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 2,"
                                  "\"size\": {\"height\": 77.7}, \"heightmap\": {\"source\": \"in.r16\"}}");
    assert_succeeds(run_karst("export", "in.terrain.json", "-o", "out.r16", "--first-row", "south"));
    assert_memory_equal(read_file("out.r16", NULL), levels, sizeof levels);
    const run_result clipped = run_karst("export", "in.terrain.json", "-o", "out.png", "--height-range", "-10,10");
    assert_contains(assert_succeeds(clipped).errors, "clipped");
    assert_near(pixel_at(load_image("out.png"), 0, 1, 0), (10 + 7 * 77.7 / 65535) / 20 * 65535, 0.5);
    assert_near(pixel_at(load_image("out.png"), 1, 1, 0), 65535, 0);
}

TEST(images_of_a_plane_hold_its_normal_slope_and_shade) {
    write_file("in.r32", (float[]){0, 3, 4, 7}, 4 * sizeof(float)); // Its normal is (-3, 12, -4) / 13.
    write_text("in.terrain.json", "{\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 2,"
                                  "\"size\": {\"width\": 12, \"depth\": 12}, \"heightmap\": {\"source\": \"in.r32\"}}");
    const struct {
        const char *map;
        uint32_t channel;
        double value;
    } cases[] = {{"normal", 0, 127.5 * 10 / 13},
                 {"normal", 1, 127.5 * 9 / 13},
                 {"normal", 2, 127.5 * 25 / 13},
                 {"slope", 0, atan2(5, 12) / M_PI_2 * 65535},
                 {"hillshade", 0, 255 * (3 * 0.5 - 4 * 0.5 + 12 * M_SQRT1_2) / 13}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_succeeds(run_karst("export", "in.terrain.json", "-o", "out.png", "--map", cases[i].map));
        assert_near(pixel_at(load_image("out.png"), 1, 0, cases[i].channel), cases[i].value, 0.5);
    }
}

TEST(painted_maps_come_back_as_they_were) {
    write_valley("\"holes\": \"holes.png\",");
    const char *const maps[] = {"control", "holes"};
    for (size_t i = 0; i < COUNT(maps); i++) {
        assert_succeeds(export_valley("out.png", "--map", maps[i], "--first-row", "south"));
        size_t size;
        const char *original = read_file(text_of("source/%s.png", maps[i]), &size);
        assert_memory_equal(read_file("out.png", NULL), original, size);
    }
}

TEST(a_colour_map_is_baked_in) {
    write_valley("\"material\": {\"colorMap\": {\"source\": \"level.png\", \"mode\": \"multiply\"}},");
    assert_succeeds(export_valley("out.png", "--map", "color"));
    const double linear = pow((200 / 255.0 + 0.055) / 1.055, 2.4) * pow((128 / 255.0 + 0.055) / 1.055, 2.4);
    assert_near(pixel_at(load_image("out.png"), 2, 2, 0), 255 * (1.055 * pow(linear, 1 / 2.4) - 0.055), 0.6);
}

TEST(ignifx_gets_a_strict_document_of_its_own_format) {
    write_valley("");
    const run_result result = assert_succeeds(export_valley("out/v.terrain.json", "--for", "ignifx"));
    const run_result info = assert_succeeds(run_karst("info", "out/v.terrain.json"));
    assert_string_equal(info.errors, "");
    assert_contains(info.output, "ignifx.terrain");
    assert_near(reported(result, "Resolution", 0), 65, 0);
    assert_near(difference_from_valley("out/v.terrain.json", reported(result, "Entity position", 1)), 0, 2e-4);
    karst_terrain *copy = load_terrain("out/v.terrain.json");
    assert_string_equal(karst_layer_name(copy, karst_layer_at(copy, -20, 20)), "wet grass");
    karst_terrain_destroy(copy);
    assert_int_equal(load_image("out/v_albedo1.png")->height, 2);
    assert_int_equal(load_image("out/v_normal1.png")->width, 2);
    assert_int_equal(load_image("out/v_control0.png")->height, 64);
}

TEST(ignifx_keeps_the_eight_layers_that_matter) {
    char *layers = "";
    for (int32_t i = 0; i < 11; i++) {
        layers = text_of("%s{\"name\": \"l%d\"},", layers, i);
    }
    write_text("in.terrain.json",
               text_of("{\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 6,"
                       "\"layers\": [%s], \"splatRules\": [{\"layer\": \"l10\"}, {\"layer\": \"l3\"}]}",
                       layers));
    assert_contains(assert_succeeds(run_karst("export", "in.terrain.json", "-o", "out", "--for", "ignifx")).errors,
                    "l9");
    karst_terrain *copy = load_terrain("out/in.terrain.json");
    float weights[8];
    assert_int_equal(karst_terrain_get_info(copy)->layer_count, 8);
    karst_weights_at(copy, 0, 0, weights);
    assert_near(weights[karst_layer_find(copy, "l10")], 0.5, 0.01);
    assert_near(weights[3] + weights[7], 1, 1e-6);
    karst_terrain_destroy(copy);

    assert_succeeds(run_karst("export", "in.terrain.json", "-o", "c.png", "--map", "control"));
    assert_near(pixel_at(load_image("c_2.png"), 1, 1, 2), 127.5, 0.5);
}

TEST(every_map_comes_back_unmirrored_in_a_version_2_document) {
    write_valley("\"holes\": \"holes.png\",");
    const char *const maps[] = {"control", "holes", "color"};
    for (size_t i = 0; i < COUNT(maps); i++) {
        assert_succeeds(export_valley(text_of("%s.png", maps[i]), "--map", maps[i]));
    }
    const char *const heights[] = {"h.r32", "h.exr", "h.r16", "h.png"};
    for (size_t i = 0; i < COUNT(heights); i++) {
        assert_succeeds(export_valley(heights[i], "--height-range", "-20,20"));
        write_text("back.terrain.json",
                   text_of("{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": [49, 33],"
                           "\"size\": {\"width\": 96, \"depth\": 64, \"height\": 40}, \"holes\": \"holes.png\","
                           "\"heightmap\": {\"source\": \"%s\", \"offset\": %d},"
                           "\"splat\": {\"control\": [\"control.png\"]},"
                           "\"material\": {\"colorMap\": {\"source\": \"color.png\", \"mode\": \"multiply\"}},"
                           "\"layers\": [{\"name\": \"a\"}, {\"name\": \"b\"}, {\"name\": \"c\"}]}",
                           heights[i], i < 2 ? 0 : -20));
        assert_near(difference_from_valley("back.terrain.json", 0), 0, 40.0 / 65535);
    }
    karst_terrain *back = load_terrain("back.terrain.json");
    assert_true(karst_layer_at(back, -20, 20) == 1 && karst_layer_at(back, -20, -20) == 0);
    assert_true(karst_hole_at(back, 45, -29) && !karst_hole_at(back, 45, 29));
    karst_terrain_destroy(back);
    assert_succeeds(run_karst("export", "back.terrain.json", "-o", "again.png", "--map", "color"));
    assert_near(pixel_at(load_image("again.png"), 2, 2, 0), 200, 1);
    assert_near(pixel_at(load_image("again.png"), 2, 29, 0), 0, 1);
}

TEST(regions_share_one_range_so_that_their_edges_are_equal) {
    write_valley("");
    const char *const ways[][2] = {{"--map", "height"}, {"--for", "unreal"}};
    for (size_t i = 0; i < COUNT(ways); i++) {
        // The west dips below 0, and the east alone would fit between 0 and the document's height.
        assert_succeeds(export_valley("w.png", ways[i][0], ways[i][1], "--bounds", "-48,0,0,32"));
        assert_succeeds(export_valley("e.png", ways[i][0], ways[i][1], "--bounds", "0,0,48,32"));
        const karst_image *image = load_image("w.png");
        double edge[127] = {0};
        for (uint32_t row = 0; row < image->height; row++) {
            edge[row] = pixel_at(image, image->width - 1, row, 0);
        }
        assert_true(edge[0] != edge[image->height - 1]);
        image = load_image("e.png");
        for (uint32_t row = 0; row < image->height; row++) {
            assert_near(pixel_at(image, 0, row, 0), edge[row], 0);
        }
    }
}

TEST(the_textures_of_a_region_lie_as_on_the_whole) {
    write_valley("");
    const karst_image stripes = {2, 1, 1, KARST_PIXEL_U8, (uint8_t[]){0, 255}};
    assert_ok(karst_png_save("source/red.png", &stripes, NULL, NULL), NULL);
    assert_succeeds(export_valley("all.png", "--map", "color", "--resolution", "96x64"));
    assert_succeeds(export_valley("part.png", "--map", "color", "--resolution", "30x16", "--bounds", "-48,16,-18,32"));
    for (uint32_t x = 0; x < 30; x += 7) {
        const double whole = pixel_at(load_image("all.png"), x, 5, 0);
        assert_near(pixel_at(load_image("part.png"), x, 5, 0), whole, 1);
    }
}

TEST(tiles_are_pieces_of_the_whole_picture) {
    write_valley("\"holes\": \"holes.png\",");
    const char *const maps[] = {"control", "holes", "normal", "height"};
    const uint32_t columns[] = {0, 9, 19, 28, 38, 48}, rows[] = {32, 16, 0};
    for (size_t i = 0; i < COUNT(maps); i++) {
        assert_succeeds(export_valley("all.png", "--map", maps[i]));
        assert_succeeds(export_valley("t.png", "--map", maps[i], "--tiles", "5x2"));
        karst_image whole;
        assert_ok(karst_image_load("all.png", KARST_MAX_SAMPLES, NULL, &whole, NULL), NULL);
        for (uint32_t x = 0, z = 0; z < 2; x = (x + 1) % 5, z += x == 0) {
            const karst_image *tile = load_image(text_of("t_x%u_z%u.png", x, z));
            assert_int_equal(tile->width, columns[x + 1] - columns[x] + (i >= 2));
            assert_int_equal(tile->height, 16 + (i >= 2));
            for (uint32_t pixel = 0; pixel < tile->width * tile->height; pixel++) {
                const uint32_t u = pixel % tile->width, v = pixel / tile->width;
                assert_near(pixel_at(tile, u, v, 0), pixel_at(&whole, columns[x] + u, rows[z + 1] + v, 0), 0);
            }
        }
        karst_image_release(&whole, NULL);
    }
    karst_terrain *tile = load_terrain("t_x1_z1.png.terrain.json");
    assert_near(karst_height_at(tile, -10, -16), valley_height(9, 16), 1e-3);
    assert_near(karst_height_at(tile, 10, 16), valley_height(19, 32), 1e-3);
    karst_terrain_destroy(tile);
}

TEST(fewer_tiles_leave_none_of_the_old_ones) {
    write_valley("");
    assert_succeeds(export_valley("out/t.r16", "--tiles", "3"));
    const char *const others[] = {"out/t_x2_z2.r32", "out/u_x2_z2.r16", "out/t_x02_z2.r16", "out/t_x2_z2.r16.notes"};
    for (size_t i = 0; i < COUNT(others); i++) {
        write_text(others[i], "not of this export");
    }
    assert_contains(assert_succeeds(export_valley("out/t.r16", "--tiles", "2")).output, "Removed: out/t_x2_z0.r16");
    assert_int_equal(count_entries("out"), 4 * 2 + COUNT(others));
    for (size_t i = 0; i < COUNT(others); i++) {
        assert_true(file_exists(others[i]));
    }
}

TEST(geotiff_tiles_lie_side_by_side) {
    const char *const places[] = {"", "\"georeference\": {\"crs\": \"EPSG:32612\", \"west\": 500000,"
                                      "\"south\": 4000000, \"east\": 500096, \"north\": 4000064},"};
    for (size_t i = 0; i < COUNT(places); i++) {
        write_valley(places[i]);
        assert_succeeds(export_valley("t.tif", "--tiles", "2"));
        const run_result found = run_program(ARGUMENTS("gdallocationinfo", "-valonly", "-geoloc", "t_x1_z0.tif",
                                                       i ? "500060" : "12", i ? "4000010" : "-22"),
                                             "");
        assert_near(strtod(assert_succeeds(found).output, NULL), valley_height(30, 5), 1e-6);
    }
}

TEST(what_a_format_cannot_hold_is_named_once) {
    write_valley("\"brushes\": [{\"mode\": \"carve\", \"position\": [36, 0, 0], \"innerRadius\": 6}],"
                 "\"scatter\": [{\"mesh\": \"rock\", \"density\": 0.01}],");
    const char *const ways[][3] = {{"h.r32", "--tiles", "2"}, {"h.tif", "--bounds", "20,-9,48,9"},
                                   {"a", "--for", "unity"},   {"b", "--for", "unreal"},
                                   {"c", "--for", "godot"},   {"d", "--for", "ignifx"}};
    for (size_t i = 0; i < COUNT(ways); i++) {
        const char *errors = assert_succeeds(export_valley(ways[i][0], ways[i][1], ways[i][2])).errors;
        assert_contains(errors, "carved");
        assert_null(strstr(strstr(errors, "carved") + 1, "carved"));
    }
    assert_string_equal(assert_succeeds(export_valley("h.r32", "--bounds", "-48,-9,-30,9")).errors, "");
    assert_contains(assert_succeeds(export_valley("v.obj", "--texture-size", "0")).errors, "scatter is left out");
}

TEST(mistakes_are_named_and_write_nothing) {
    write_valley("");
    assert_fails_with(export_valley("out.fbx"), "KST-0450");
    assert_fails_with(export_valley("out.terrain.json"), "--for ignifx");
    assert_fails_with(export_valley("out.png", "--mesh", "collider"), "cannot hold a mesh");
    assert_fails_with(export_valley("out.r16", "--map", "slope"), "use .png");
    assert_fails_with(export_valley("out", "--for", "godot", "--tiles", "2"), "by itself");
    assert_fails_with(export_valley("out", "--for", "unity", "--tiles", "5"), "divides the 48 x 32");
    assert_fails_with(export_valley("out.png", "--tiles", "33"), "48 x 32 cells");
    assert_fails_with(export_valley("out.glb", "--tiles", "33"), "48 x 32 cells");
    assert_fails_with(export_valley("out.glb", "--max-error", "-1"), "max-error");
    assert_fails_with(export_valley("out.glb", "--max-slope", "10"), "walkable");
    assert_fails_with(export_valley("out.glb", "--for", "unity"), ".raw");
    assert_fails_with(export_valley("out.raw", "--for", "unity", "--resolution", "100"), "try 129");
    assert_fails_with(export_valley("out.r16", "--height-range", "5,1"), "lower to a higher");
    assert_fails_with(run_karst("export", "missing.terrain.json", "-o", "out.glb"), "missing.terrain.json");
    assert_int_equal(count_entries("."), 1);
}

TEST(a_failure_leaves_the_old_files_whole) {
    write_valley("");
    const int sources = count_entries("source");
    assert_fails_with(export_valley("source/../source/valley.r32"), "KST-0453");
    assert_fails_with(export_valley("source", "--for", "ignifx"), "KST-0453");
    assert_int_equal(count_entries("source"), sources);

    write_text("out/v.obj", "old");
    assert_int_equal(mkdir("out/v.mtl", 0777), 0);
    assert_fails_with(export_valley("out/v.obj"), "v.mtl");
    assert_string_equal(read_file("out/v.obj", NULL), "old");
    assert_int_equal(count_entries("out"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(heightmaps_come_back_within_their_step),
        scratch_test(export_then_import_loses_nothing_but_the_step),
        scratch_test(an_exr_holds_metres),
        scratch_test(a_geotiff_puts_each_sample_in_its_place),
        scratch_test(sixteen_bit_heights_keep_their_levels_or_take_a_given_range),
        scratch_test(images_of_a_plane_hold_its_normal_slope_and_shade),
        scratch_test(painted_maps_come_back_as_they_were),
        scratch_test(a_colour_map_is_baked_in),
        scratch_test(ignifx_gets_a_strict_document_of_its_own_format),
        scratch_test(ignifx_keeps_the_eight_layers_that_matter),
        scratch_test(every_map_comes_back_unmirrored_in_a_version_2_document),
        scratch_test(regions_share_one_range_so_that_their_edges_are_equal),
        scratch_test(the_textures_of_a_region_lie_as_on_the_whole),
        scratch_test(tiles_are_pieces_of_the_whole_picture),
        scratch_test(fewer_tiles_leave_none_of_the_old_ones),
        scratch_test(geotiff_tiles_lie_side_by_side),
        scratch_test(what_a_format_cannot_hold_is_named_once),
        scratch_test(mistakes_are_named_and_write_nothing),
        scratch_test(a_failure_leaves_the_old_files_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
