/** Real files, against what GDAL and OpenImageIO measured in them. */
#include "geo/support/importing.h"

#include <glob.h>
#include <jansson.h>

static double number_of(const json_t *facts, const char *key) {
    return json_number_value(json_object_get(facts, key));
}

static void check_against(const json_t *facts) {
    const int32_t width = (int32_t)number_of(facts, "w"), height = (int32_t)number_of(facts, "h");
    assert_true(latest.info->samples_x == width && latest.info->samples_z == height);
    assert_near(latest.info->heights.low, number_of(facts, json_object_get(facts, "validmin") ? "validmin" : "min"), 0);
    assert_near(latest.info->heights.high, number_of(facts, "max"), 0);
    assert_int_equal(latest.result.missing_count, number_of(facts, "nodata_count") + number_of(facts, "n32768"));
    const int32_t probes[][2] = {
        {0, 0}, {width - 1, 0}, {0, height - 1}, {width - 1, height - 1}, {width / 2, height / 2}};
    for (size_t i = 0; i < COUNT(probes); i++) {
        const double expected = json_number_value(json_array_get(json_object_get(facts, "probes"), i));
        if (expected > -9999) {
            assert_near(map_height(probes[i][0], probes[i][1]), expected, 0);
        }
    }
}

TEST(every_elevation_file_has_its_measured_values) {
    json_t *measured = json_load_file(test_data("elevation/measured.json"), 0, NULL);
    assert_true(json_object_size(measured) >= 13);
    for (void *entry = json_object_iter(measured); entry; entry = json_object_iter_next(measured, entry)) {
        const char *name = json_object_iter_key(entry), *path = text_of("%s/%s", test_data("elevation"), name);
        const json_t *facts = json_object_iter_value(entry);
        IMPORT(INPUTS(path), .height_scale = json_object_get(facts, "gt") ? 0 : 1,
               .encoding = strstr(name, "terrarium") ? KARST_ENCODING_TERRARIUM : KARST_ENCODING_PLAIN);
        check_against(facts);
    }
    json_decref(measured);
}

/** GDAL reads the values as stored. For an interlaced file it reads the plain twin, as version 3.6 swaps bytes. */
TEST(every_png_of_the_suite_has_its_stored_values) {
    glob_t found;
    assert_int_equal(glob(text_of("%s/*.png", test_data("pngsuite")), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *twin = text_of("%s", found.gl_pathv[i]), *interlaced = strstr(twin, "/basi");
        if (interlaced) {
            interlaced[4] = 'n';
        }
        translate(twin, "stored.bin", "-of ENVI -b 1 -ot Float32");
        const float *stored = (const float *)read_file("stored.bin", NULL);
        IMPORT(INPUTS(found.gl_pathv[i]), .height_scale = 1);
        for (int at = 0; at < 32 * 32; at++) {
            assert_near(map_height(at % 32, at / 32), stored[at], 0);
        }
    }
    globfree(&found);
}

TEST(photographs_and_unnamed_encodings_are_refused) {
    const char *photograph = text_of("%s", test_data("textures/polyhaven/snow_albedo.jpg"));
    const char *tile = text_of("%s", test_data("elevation/grand_canyon_terrarium.png"));
    translate(photograph, "snow.png", "-outsize 300 300 -r average");
    REFUSE("photograph", INPUTS(photograph));
    REFUSE("photograph", INPUTS("snow.png"));
    REFUSE("--encoding terrarium", INPUTS(tile));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(every_elevation_file_has_its_measured_values),
        import_test(every_png_of_the_suite_has_its_stored_values),
        import_test(photographs_and_unnamed_encodings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
