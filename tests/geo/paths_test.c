/** Roads and rivers from a map's lines. Expected places are worked out by hand from the georeference. */
#include "geo/support/importing.h"
#include "karst/karst.h"

#include <gdal_utils.h>
#include <string.h>

#define DOCUMENT "land.terrain.json"
/** 200 m square in UTM zone 31, around the point where the meridian of 3 degrees east meets the equator. */
#define HEAD                                                                                                           \
    "{\n  // The land.\n  \"format\": \"karst.terrain\", \"formatVersion\": 2, \"name\": \"\\\"brushes\\\": [\",\n"    \
    "  \"size\": { \"width\": 200, \"depth\": 200, \"height\": 50 }, \"resolution\": 101, \"heightmap\": { "           \
    "\"source\": \"tilt.r32\" },\n"                                                                                    \
    "  \"layers\": [{ \"name\": \"grass\" }, { \"name\": \"gravel\" }],\n"                                             \
    "  \"georeference\": { \"crs\": \"EPSG:32631\", \"west\": 499900, \"east\": 500100, \"south\": -100, \"north\": "  \
    "100 }"
#define FEATURE(fields, type, points)                                                                                  \
    "{\"type\":\"Feature\",\"properties\":{" fields "},\"geometry\":{\"type\":\"" type "\",\"coordinates\":" points "}}"
#define MAP(features) "{\"type\":\"FeatureCollection\",\"features\":[" features "]}"

/* A thousandth of a degree there is 111.275 m east and 110.530 m north, by UTM's scale of 0.9996 on WGS 84. */
#define ROAD FEATURE("\"highway\":\"track\",\"width\":\"9 m\"", "LineString", "[[3,0],[3.0005,0],[3.0005,0.0005]]")
#define LOOP FEATURE("\"highway\":\"path\"", "LineString", "[[3,-0.0005],[2.998,-0.0005],[2.998,-0.0002],[3,-0.0002]]")
#define UPSTREAM FEATURE("\"waterway\":\"stream\"", "MultiLineString", "[[[2.9995,0.0007],[3.0005,0.0007]]]")
#define FENCE FEATURE("", "LineString", "[[3,0.0001],[3.0001,0.0001]]")

/** The ground climbs to the east. */
static void write_document(const char *tail) {
    static float heights[101 * 101];
    for (size_t i = 0; i < COUNT(heights); i++) {
        heights[i] = (float)(i % 101) / 2;
    }
    write_file("tilt.r32", heights, sizeof heights);
    write_text(DOCUMENT, text_of("%s%s", HEAD, tail));
}

static karst_import_paths_result import_paths(const char *input, const char *where) {
    const karst_import_paths_desc desc = {sizeof desc, .input = input, .document = DOCUMENT, .where = where};
    karst_import_paths_result result = karst_import_paths_result_default();
    karst_error error;
    assert_ok(karst_import_paths(&desc, &result, &error), &error);
    return result;
}

static void refuse(const char *input, const char *where, const char *part) {
    const karst_import_paths_desc desc = {sizeof desc, .input = input, .document = DOCUMENT, .where = where};
    const char *before = read_file(DOCUMENT, NULL);
    karst_error error;
    assert_int_not_equal(karst_import_paths(&desc, NULL, &error), KARST_OK);
    require(strstr(error.message, part), "no \"%s\" in: %s", part, error.message);
    assert_string_equal(read_file(DOCUMENT, NULL), before);
}

static void assert_document_has(const char *part) {
    require(strstr(read_file(DOCUMENT, NULL), part), "no %s in %s", part, read_file(DOCUMENT, NULL));
}

TEST(lines_become_roads_and_rivers_where_the_map_has_them_and_only_once) {
    write_document("\n}\n");
    write_text("map.geojson", MAP(ROAD "," LOOP "," UPSTREAM "," FENCE "," FEATURE("", "Point", "[3,0]")));
    const karst_import_paths_result first = import_paths("map.geojson", NULL);
    assert_true(first.road_count == 3 && first.river_count == 1 && first.known_count == 0 && first.other_count == 1);
    assert_document_has(HEAD ",\n  \"brushes\": [\n    { \"mode\": \"set\", \"innerRadius\": 4.5,");
    assert_document_has("\"path\": [[0, 0], [55.6, 0], [55.6, 55.3]] },\n");
    assert_document_has("[[0, -55.3], [-100, -55.3]]");
    assert_document_has("[[-100, -22.1], [0, -22.1]]");
    assert_document_has("[[55.6, 77.4], [-55.6, 77.4]] }\n  ]\n}\n");

    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_load(DOCUMENT, NULL, &terrain, &error), &error);
    karst_water water;
    assert_true(karst_water_at(terrain, 0, 77.4, &water) && water.flow.x < 0);
    assert_int_equal(karst_layer_at(terrain, 30, 0), 1);
    karst_terrain_destroy(terrain);

    const char *once = read_file(DOCUMENT, NULL);
    assert_int_equal(import_paths("map.geojson", NULL).known_count, 4);
    assert_string_equal(read_file(DOCUMENT, NULL), once);
}

TEST(other_formats_and_systems_give_the_same_brushes) {
    write_text("map.geojson", MAP(ROAD "," UPSTREAM));
    write_document("\n}\n");
    import_paths("map.geojson", NULL);
    const char *expected = read_file(DOCUMENT, NULL);
    GDALDatasetH source = GDALOpenEx("map.geojson", GDAL_OF_VECTOR, NULL, NULL, NULL);
    static const char *const outputs[][2] = {
        {"a.gpkg", "EPSG:3857"}, {"b.shp", "EPSG:32731"}, {"c.shp.zip", "EPSG:4326"}, {"d.gml", "EPSG:4326"}};
    for (size_t i = 0; i < COUNT(outputs); i++) {
        GDALVectorTranslateOptions *options = GDALVectorTranslateOptionsNew(
            (char *[]){"-t_srs", (char *)outputs[i][1], "-nlt", "MULTILINESTRING", NULL}, NULL);
        GDALClose(GDALVectorTranslate(outputs[i][0], NULL, 1, &source, options, NULL));
        GDALVectorTranslateOptionsFree(options);
        write_document("\n}\n");
        import_paths(outputs[i][0], NULL);
        assert_string_equal(read_file(DOCUMENT, NULL), expected);
    }
    GDALClose(source);
}

TEST(the_rest_of_the_text_stays) {
    static const char *const tails[][3] = {
        {",\n  \"brushes\": [], \"tags\": [] }", ",\n  \"brushes\": [\n    { ", "]] }\n  ], \"tags\": [] }"},
        {",\n  \"brushes\": [\n    {}, // ] Last.\n  ]\n}", "    {}, // ] Last.\n    { ", "]] }\n  ]\n}"},
        {" // }\n}", " }, // }\n  \"brushes\": [\n    { ", "]] }\n  ]\n}"}};
    write_text("map.geojson", MAP(ROAD "," LOOP));
    for (size_t i = 0; i < COUNT(tails); i++) {
        write_document(tails[i][0]);
        assert_int_equal(import_paths("map.geojson", "highway = 'track'").road_count, 1);
        assert_document_has(HEAD);
        assert_document_has(tails[i][1]);
        assert_document_has(tails[i][2]);
    }
}

TEST(bad_input_is_named_and_changes_nothing) {
    write_document("\n}\n");
    write_text("map.geojson", MAP(ROAD));
    write_text("swapped.geojson", MAP(FEATURE("", "LineString", "[[0,3],[0,3.0005]]")));
    write_text("areas.geojson", MAP(FEATURE("", "Polygon", "[[[3,0],[3.0005,0],[3,0.0005],[3,0]]]")));
    write_file("cut.geojson", MAP(ROAD "," LOOP), sizeof MAP(ROAD) + 40);
    write_text("a.vrt", "<OGRVRTDataSource><OGRVRTLayer "
                        "name=\"map\"><SrcDataSource>map.geojson</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>");
    refuse("none.geojson", NULL, "no such file");
    refuse("tilt.r32", NULL, "no vector format");
    refuse("cut.geojson", NULL, "damaged");
    refuse("a.vrt", NULL, "ogr2ogr");
    refuse("swapped.geojson", NULL, "east before north");
    refuse("areas.geojson", NULL, "no lines");
    refuse("map.geojson", "colour = 1", "--where");
    write_text(DOCUMENT, "{\"format\": \"karst.terrain\", \"formatVersion\": 2}");
    refuse("map.geojson", NULL, "georeference");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(lines_become_roads_and_rivers_where_the_map_has_them_and_only_once),
        scratch_test(other_formats_and_systems_give_the_same_brushes),
        scratch_test(the_rest_of_the_text_stays),
        scratch_test(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
