// Exports for Unity, Unreal and Godot, read back by the rules in each engine's manual or source.
#include "cli/support/valley.h"

TEST(the_numbers_for_unity_rebuild_the_ground) {
    write_valley("");
    const run_result result = assert_succeeds(export_valley("u.raw", "--for", "unity"));
    size_t size;
    const uint16_t *levels = (const uint16_t *)read_file("u.raw", &size);
    assert_int_equal(size, 2 * 65 * 65);
    assert_near(reported(result, "Resolution", 0), 65, 0);
    assert_near(reported(result, "Terrain Size", 2), VALLEY_DEPTH, 0);
    for (int32_t i = 0; i < 4; i++) {
        const double level = levels[(i < 2 ? 0 : 64 * 65) + i % 2 * 64] / 65535.0;
        assert_near(reported(result, "Transform Position", 1) + level * reported(result, "Terrain Size", 1),
                    valley_height(i % 2 * 48, i / 2 * 32), 2e-4);
    }
    assert_near(pixel_at(load_image("u_splat0.png"), 3, 3, 1), 255, 0);
}

TEST(the_numbers_for_unreal_rebuild_the_ground) {
    write_valley("\"holes\": \"holes.png\",");
    const run_result result = assert_succeeds(export_valley("u.png", "--for", "unreal"));
    const karst_image *image = load_image("u.png");
    assert_int_equal(image->width, 127);
    assert_near(reported(result, "Scale", 1) * 126, VALLEY_DEPTH * 100, 1e-3);
    for (int32_t i = 0; i < 4; i++) {
        const double units = pixel_at(image, i % 2 * 126, i / 2 * 126, 0) / 128 - 256;
        assert_near((reported(result, "Location", 2) + units * reported(result, "Scale", 2)) / 100,
                    valley_height(i % 2 * 48, 32 - i / 2 * 32), 2e-4);
    }
    assert_near(pixel_at(load_image("u_layer1.png"), 3, 3, 0), 255, 0);
    assert_near(pixel_at(load_image("u_holes.png"), 125, 125, 0), 255, 0);
}

TEST(unity_has_splat_texels_on_the_edges_and_black_holes) {
    write_valley("\"holes\": \"holes.png\",");
    const karst_image ramp = {2, 1, 3, KARST_PIXEL_U8, (uint8_t[]){255, 0, 0, 0, 255, 0}};
    assert_ok(karst_png_save("source/control.png", &ramp, NULL, NULL), NULL);
    assert_succeeds(export_valley("u.raw", "--for", "unity", "--resolution", "33"));
    // Its shaders sample at (uv * (size - 1) + 0.5) / size. The ramp runs between the quarters of the width.
    const karst_image *image = load_image("u_splat0.png");
    assert_int_equal(image->width, 32);
    for (uint32_t x = 0; x < 32; x++) {
        assert_near(pixel_at(image, x, 9, 1), 255 * fmin(fmax(2 * (x / 31.0 - 0.25), 0), 1), 1);
    }
    image = load_image("u_holes.png");
    assert_int_equal(image->width, 32);
    assert_true(pixel_at(image, 31, 31, 0) == 0 && pixel_at(image, 31, 0, 0) == 255 &&
                pixel_at(image, 0, 31, 0) == 255);
}

TEST(tiles_for_an_engine_are_placed_side_by_side) {
    write_valley("");
    const char *unity = assert_succeeds(export_valley("u.raw", "--for", "unity", "--tiles", "2")).output;
    const run_result east = {.output = strstr(unity, "u_x1_z0.raw")};
    assert_true(reported(east, "Transform Position", 0) == 0 && reported(east, "Transform Position", 2) == -32);
    assert_true(reported(east, "Terrain Size", 0) == 48 && reported(east, "Terrain Size", 2) == 32);
    const double level = *(const uint16_t *)read_file("u_x1_z0.raw", NULL) / 65535.0;
    assert_near(reported(east, "Transform Position", 1) + level * reported(east, "Terrain Size", 1),
                valley_height(24, 0), 2e-4);
    const char *unreal = assert_succeeds(export_valley("u.png", "--for", "unreal", "--tiles", "2")).output;
    const run_result south = {.output = strstr(unreal, "u_x1_z0.png")};
    assert_true(reported(south, "Location", 0) == 2400 && reported(south, "Location", 1) == 1600);
}

TEST(unreal_takes_every_size_that_its_components_make) {
    write_text("a.terrain.json", "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": [94, 63]}");
    // Samples each way, quads a section, sections a side, and components each way.
    const int sizes[][6] = {{1017, 1017, 127, 2, 4, 4}, {1009, 505, 63, 2, 8, 4},   {64, 64, 63, 1, 1, 1},
                            {256, 511, 255, 1, 1, 2},   {8129, 255, 127, 2, 32, 1}, {8, 15, 7, 1, 1, 2},
                            {94, 63, 31, 1, 3, 2}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        const int *size = sizes[i];
        const bool is_own = i + 1 == COUNT(sizes);
        const run_result result =
            assert_succeeds(run_karst("export", "a.terrain.json", "-o", "u.r16", "--for", "unreal",
                                      is_own ? NULL : "--resolution", text_of("%dx%d", size[0], size[1])));
        size_t bytes;
        read_file("u.r16", &bytes);
        assert_int_equal(bytes, 2 * size[0] * size[1]);
        assert_near(reported(result, "Section Size", 0), size[2], 0);
        assert_near(reported(result, "Sections Per Component", 0), size[3], 0);
        assert_near(reported(result, "Number of Components", 0), size[4], 0);
        assert_near(reported(result, "Number of Components", 1), size[5], 0);
    }
    const char *const refused[][2] = {{"1010", "try 1017"}, {"1009x500", "try 1009x505"}, {"16321", "try 8161"}};
    for (size_t i = 0; i < COUNT(refused); i++) {
        assert_fails_with(
            run_karst("export", "a.terrain.json", "-o", "u.r16", "--for", "unreal", "--resolution", refused[i][0]),
            refused[i][1]);
    }
}

TEST(godot_gets_square_cells) {
    write_valley("");
    const run_result result = assert_succeeds(export_valley("g/", "--for", "godot", "--resolution", "97"));
    assert_near(reported(result, "Terrain3D vertex spacing", 0), 1, 0);
    const char *const maps[] = {"g/valley.exr", "g/valley_control.exr", "g/valley_color.png"};
    for (size_t i = 0; i < COUNT(maps); i++) {
        const karst_image *image = load_image(maps[i]);
        assert_true(image->width == 97 && image->height == 65);
    }
    const karst_image *color = load_image("g/valley_color.png");
    assert_true(pixel_at(color, 0, 0, 0) == 200 && pixel_at(color, 96, 0, 2) == 255 &&
                pixel_at(color, 0, 64, 1) == 102);
    assert_near(pixel_at(color, 5, 5, 3), 128, 0);
}

TEST(a_heightmapshape3d_has_karsts_triangles) {
    write_valley("\"holes\": \"holes.png\",");
    const run_result result = assert_succeeds(export_valley("g.exr", "--for", "godot"));
    const float *data = (const float *)read_file("g_collision.r32", NULL);
    const int width = (int)reported(result, "map_width", 0), depth = (int)reported(result, "map_depth", 0);
    const double scale = reported(result, "CollisionShape3D scale", 0);
    const double turn = reported(result, "CollisionShape3D rotation", 1) * M_PI / 180;
    karst_terrain *valley = load_terrain(VALLEY);
    int open = 0;
    for (int cell = 0; cell < (width - 1) * (depth - 1); cell++) {
        // The middle of a cell is on Godot's diagonal, from (x + 1, z) to (x, z + 1).
        const int x = cell % (width - 1), z = cell / (width - 1);
        const double height = scale * (data[z * width + x + 1] + data[(z + 1) * width + x]) / 2;
        const double u = scale * (x + 1 - width / 2.0), v = scale * (z + 1 - depth / 2.0);
        const double east = u * cos(turn) + v * sin(turn), north = u * sin(turn) - v * cos(turn);
        if (isnan(height)) {
            assert_true(karst_hole_at(valley, east, north));
            open++;
        } else {
            assert_near(height, karst_height_at(valley, east, north), 1e-5);
        }
    }
    assert_int_equal(open, 16);
    karst_terrain_destroy(valley);
}

static uint32_t control_at(uint32_t x, uint32_t y) {
    const karst_image *image = load_image("g_control.exr");
    uint32_t bits;
    memcpy(&bits, (const float *)image->pixels + (size_t)(y * image->width + x) * image->channels, sizeof bits);
    return bits;
}

TEST(terrain3d_gets_its_own_control_bits) {
    write_valley("\"holes\": \"holes.png\", \"brushes\": [{\"mode\": \"hole\", \"position\": [-39, 0, -25], "
                 "\"innerRadius\": 0.5}],");
    assert_succeeds(export_valley("g.exr", "--for", "godot"));
    // Base << 27 | overlay << 22 | blend << 14 | hole << 2.
    assert_int_equal(control_at(3, 3), 1U << 27 | 1U << 22);
    assert_int_equal(control_at(3, 20), 0);
    assert_int_equal(control_at(24, 3), 1U << 27 | 2U << 22 | 128U << 14);
    assert_int_equal(control_at(45, 29), 2U << 27 | 2U << 22 | 4);
    assert_int_equal(control_at(44, 28), 2U << 27 | 2U << 22);
    assert_int_equal(control_at(4, 28), 4); // A hole of one cell stays open.
}

TEST(terrain3d_gets_a_position_on_its_regions) {
    // Samples, metres, and then the region size, the import position and where the centre lands.
    const double cases[][5] = {
        {513, 1024, 256, -512, 0}, {129, 128, 64, -64, 0}, {301, 390, 256, -332, -137.8}, {513, 25600, 256, 0, 12800}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_text("a.terrain.json", text_of("{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": %g,"
                                             "\"size\": {\"width\": %g, \"depth\": %g}}",
                                             cases[i][0], cases[i][1], cases[i][1]));
        const run_result result =
            assert_succeeds(run_karst("export", "a.terrain.json", "-o", "g.r16", "--for", "godot"));
        assert_near(reported(result, "Terrain3D region size", 0), cases[i][2], 0);
        assert_near(reported(result, "Terrain3D import position", 1), cases[i][3], 0);
        assert_near(reported(result, "Terrain3D then has the centre at", 1), cases[i][4], 1e-6);
        assert_near(reported(result, "Terrain3D R16 size", 1), cases[i][0], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_numbers_for_unity_rebuild_the_ground),
        scratch_test(the_numbers_for_unreal_rebuild_the_ground),
        scratch_test(unity_has_splat_texels_on_the_edges_and_black_holes),
        scratch_test(tiles_for_an_engine_are_placed_side_by_side),
        scratch_test(unreal_takes_every_size_that_its_components_make),
        scratch_test(godot_gets_square_cells),
        scratch_test(a_heightmapshape3d_has_karsts_triangles),
        scratch_test(terrain3d_gets_its_own_control_bits),
        scratch_test(terrain3d_gets_a_position_on_its_regions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
