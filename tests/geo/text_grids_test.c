/** Heights as text: tables of points, and the ASCII grids of ESRI and GRASS. */
#include "geo/support/importing.h"

static void assert_is_sample_grid(double width, double depth) {
    assert_true(latest.info->samples_x == 9 && latest.info->samples_z == 7);
    assert_near(latest.info->width, width, 0.5);
    assert_near(latest.info->depth, depth, 0.5);
    assert_true(map_height(0, 6) == 410 && map_height(2, 1) == 468.08F && map_height(8, 0) == 432.51F);
}

TEST(the_header_says_which_column_is_which) {
    static const char *const in_degrees[] = {CASE("control.csv"), CASE("latlon.csv"), CASE("latlon_north_first.csv")};
    for (size_t i = 0; i < COUNT(in_degrees); i++) {
        IMPORT(INPUTS(in_degrees[i]));
        assert_is_sample_grid(614, 667);
    }
    IMPORT(INPUTS(CASE("id_third.csv")));
    assert_is_sample_grid(16, 12);
}

TEST(tables_are_read_as_programs_save_them) {
    static const char *const in_metres[] = {CASE("blocks.xyz"), CASE("quoted.csv"), CASE("sep.csv"), CASE("title.csv")};
    for (size_t i = 0; i < COUNT(in_metres); i++) {
        IMPORT(INPUTS(in_metres[i]));
        assert_is_sample_grid(16, 12);
    }
    IMPORT(INPUTS(CASE("arcsec.xyz")));
    assert_is_sample_grid(8 * 21.32, 6 * 30.88); // An arc second at latitude 46.5.
    static const char *const texts[] = {
        "x;y;z\r\n0;10;1\r\n10;10;2\r\n0;0;3\r\n10;0;4,5\r\n",
        "0, 10, 1.0\r10, 10, 2\r0, 0, 3\r10, 0, 4.5",
        "0, 10, 1\n10, 10, 2\n0, 0, 3\n10, 0, 4.5\n",
        "0,0\t10,0\t1,0\n10,0\t10,0\t2,0\n0,0\t0,0\t3,0\n10,0\t0,0\t4,5\n\n",
        "0,0 10,0 1,0\n10,0 10,0 2,0\n0,0 0,0 3,0\n10,0 0,0 4,5\n",
        "name,X,Y,Z,note\na,0,10,1,road\nb,10,10,2,by the road\nc,0,0,3,n/a\nd,10,0,4.5,\n",
        "\xEF\xBB\xBFnorthing,easting,height\n10,0,1\n10,10,2\n0,0,3\n0,10,4.5\n,,\n",
        "Survey of 12 May 2024\n\n# Y (m) X (m) Z (m)\n10 0 1\n10 10 2\n0 0 3\n0 10 4.5\n",
        "\"\",\"x\",\"y\",\"layer\"\n\"1\",0,10,1\n\"2\",10,10,2\n\"3\",0,0,3\n\"4\",10,0,4.5\n",
        "POINT_X,POINT_Y,z_error,z_cm\n0,10,9,100\n10,10,9,200\n0,0,9,300\n10,0,9,450\n",
        "z,y,x\nmm,m,m\n1000,10,0\n2000,10,10\n3000,0,0\n4500,0,10\n",
        "x,y,depth\n0,10,-1\n10,10,-2\n0,0,-3\n10,0,-4.5\n10,0,-4.5\n",
        "0 10 1 255 0 0\n10 10 2 255 0 0\n0 0 3 255 0 0\n10 0 4.5 255 0 0\n",
        "x, y, z\n0, 10, 1\n10, 10, 2\n0, 0, 3\n10, 0, 4.5\n",
        "a,b,c\n0,10,1\n10,10,2\n0,0,3\n10,0,4.5\n",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        write_text("a.csv", texts[i]);
        IMPORT(INPUTS("a.csv"));
        assert_true(map_height(1, 1) == 4.5 && map_height(1, 0) == 2 && latest.info->width == 10);
    }
    write_text("a.txt", "x,y,z\n0,10,\n10,10,2\n20,10,NA\n0,0,3\n10,0,n/a\n20,0,5\n");
    IMPORT(INPUTS("a.txt"));
    assert_true(latest.result.missing_count == 3 && latest.result.heights.low == 2 && map_height(2, 1) == 5);
}

static double slope(int column, int row) {
    return 300 + 7 * column - 3 * row;
}

TEST(points_come_in_any_order_and_rounded) {
    uint64_t seed = 3;
    for (int round = 0; round < 20; round++) {
        const int width = random_int(&seed, 2, 400), height = random_int(&seed, 2, 9), count = width * height;
        const double step = random_between(&seed, 0.0001, 0.01), west = random_between(&seed, -170, 170);
        FILE *file = fopen("a.xyz", "w");
        for (int i = 0; i < count; i++) {
            const int at = (int)(i * 104729LL % count); // A prime above the count visits each point once.
            const int column = at % width, row = at / width;
            fprintf(file, "%.6f %.6f %g\n", west + column * step, 40 - row * step, slope(column, row));
        }
        fclose(file);
        IMPORT(INPUTS("a.xyz"));
        assert_heights(width, height, slope, 0);
        assert_near(karst_document_get_info(latest.document)->georeference->east, west + (width - 1) * step, 1e-6);
    }
}

TEST(what_is_unclear_in_a_table_is_named) {
    static const char *const table[][2] = {
        {"x,y,z\r\n0,10,1\r\n10,10,2\r\n0,0,3\r\n10,0,ca. 4\r\n", "the Z of line 5 is 'ca. 4'"},
        {"x,y,z\n#DIV/0!,10,1\n10,10,2\n0,0,3\n10,0,4\n", "the X of line 2 is '#DIV/0!'"},
        {"x,y,z\nn/a,10,1\n10,10,2\n0,0,3\n10,0,4\n", "the X of line 2 is 'n/a'"},
        {"x,y,z\n0,10,1\n10,10,2\n0,0,3\n10,0,\"1,007.5\"\n", "the Z of line 5 is '1,007.5'"},
        {"x,y,z\n0,10,1\n10,10,2\n0,0,3\n10,0,\"1,007\"\n", "line 5 could mark thousands or decimals"},
        {"x,y,z\n0,10,1\n10,10,2\n0,0,3\n10,0,1,007.5\n", "line 5 has 4 values, and not 3"},
        {"x;y;z\n0;10;1,5\n10;10;2\n0;0;3\n10;0;1.007,5\n", "the Z of line 5 is '1.007,5'"},
        {"x;y;z\n0;10;1,5\n10;10;2\n0;0;3\n10;0;1 007,5\n", "the Z of line 5 is '1 007,5'"},
        {"x;y;z\n0;10;1,5\n10;10;2\n0;0;3\n10;0;1.007\n", "but line 2 has ',' for decimals"},
        {"x,y,z\n0,10\n10,10,2\n0,0,3\n10,0,4\n", "line 2 has no Z"},
        {"x,y,z\n", "it has no points"},
        {"x,y,wet,dry\n0,10,1,1\n10,10,2,2\n0,0,3,3\n10,0,4,4\n", "has no column for Z"},
        {"x,y,z,elevation\n0,10,1,1\n10,10,2,2\n0,0,3,3\n10,0,4,4\n", "both 'z' and 'elevation' could be Z"},
        {"x,y,z (cubits)\n0,10,1\n10,10,2\n0,0,3\n10,0,4\n", "its values are in 'cubits'"},
        {"1,0,10,1\n2,10,10,2\n3,0,0,3\n4,10,0,4\n", "its points form no rows and columns"},
        {"0 10 1\n10 10 2\n0 0 3\n10 0 4\n0 0 5\n", "line 5 gives the height 5 to a point that already has 3"},
        {"0 0 1\n2 0 2\n4 0 3\n6 0 4\n8 0 5\n0 2 1\n3 2 2\n", "the X of line 7 is 3, off the grid of step 2"},
        {"0 0 0\n5000 10 1\n5001 10 2\n5002 10 2\n5000 11 3\n5001 11 4\n", "remove those that lie far off"},
    };
    for (size_t i = 0; i < COUNT(table); i++) {
        write_text("a.csv", table[i][0]);
        REFUSE(table[i][1], INPUTS("a.csv"));
    }
}

static double void_in_the_north(int column, int row) {
    return row < 3 ? NAN : slope(column, row);
}

TEST(an_ascii_grid_may_start_with_missing_values) {
    IMPORT(INPUTS(CASE("nan.asc")));
    assert_is_sample_grid(16, 12);
    assert_int_equal(latest.result.missing_count, 2);
    write_ascii_grid("a.asc", 600, 5, 0, 0, 10, void_in_the_north);
    write_text("marked.asc", text_of("\xEF\xBB\xBF%s", read_file("a.asc", NULL)));
    IMPORT(INPUTS("marked.asc"));
    assert_true(latest.result.missing_count == 1800 && map_height(599, 3) == slope(599, 3));
    write_text("grass.txt", "north: 20\nsouth: 0\neast: 30\nwest: 0\nrows: 2\ncols: 3\n* 2 3\n4 5 6\n");
    IMPORT(INPUTS("grass.txt"));
    assert_true(latest.result.missing_count == 1 && latest.result.heights.low == 2 && latest.info->width == 20);
}

TEST(an_ascii_grid_keeps_the_system_beside_it) {
    write_ascii_grid("a.asc", 4, 3, 6000000, 2000000, 10, slope);
    translate("a.asc", "feet.asc", "-a_srs EPSG:2227");
    IMPORT(INPUTS("feet.asc"));
    assert_near(latest.info->width, 30 * 1200.0 / 3937, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(the_header_says_which_column_is_which),       import_test(tables_are_read_as_programs_save_them),
        import_test(points_come_in_any_order_and_rounded),        import_test(what_is_unclear_in_a_table_is_named),
        import_test(an_ascii_grid_may_start_with_missing_values), import_test(an_ascii_grid_keeps_the_system_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
