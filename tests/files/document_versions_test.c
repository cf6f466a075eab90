/** What version 2 of `karst.terrain` changes, and what reading version 1 keeps. */
#include "files/support/documents.h"
#include "files/support/worlds.h"

static const char *document_of(int version, const char *members) {
    return text_of("{\"format\": \"karst.terrain\", \"formatVersion\": %d, \"resolution\": 9,"
                   " \"size\": {\"width\": 8, \"depth\": 8, \"height\": 10},"
                   " \"layers\": [{\"name\": \"a\"}, {\"name\": \"b\"}],\n%s}",
                   version, members);
}

/** Files of 9 x 9 samples whose first four rows are full, and the rest empty. "green.png" paints the second layer. */
static void write_files(void) {
    uint16_t levels[81];
    uint8_t colors[81][3] = {{0}};
    for (int i = 0; i < 81; i++) {
        levels[i] = i < 36 ? 65535 : 0;
        colors[i][i < 36] = 255;
    }
    write_file("top.r16", levels, sizeof levels);
    assert_int_equal(karst_png_save("top.png", &(karst_image){9, 9, 1, KARST_PIXEL_U16, levels}, NULL, NULL), KARST_OK);
    assert_int_equal(karst_png_save("green.png", &(karst_image){9, 9, 3, KARST_PIXEL_U8, colors}, NULL, NULL),
                     KARST_OK);
}

typedef double measurement(const karst_document_info *document, const karst_terrain *terrain, double z);

static double height(const karst_document_info *document, const karst_terrain *terrain, double z) {
    (void)document;
    return karst_height_at(terrain, 0, z);
}

static double hole(const karst_document_info *document, const karst_terrain *terrain, double z) {
    (void)document;
    return karst_hole_at(terrain, 0.5, z);
}

static double weight(const karst_document_info *document, const karst_terrain *terrain, double z) {
    (void)document;
    float weights[2];
    karst_weights_at(terrain, 0, z, weights);
    return weights[1];
}

static double instances(const karst_document_info *document, const karst_terrain *terrain, double z) {
    karst_scatter *scatter;
    assert_int_equal(karst_scatter_create(terrain, document->scatter, &scatter, NULL), KARST_OK);
    const uint64_t count = karst_scatter_query(scatter, 0, (karst_vec2){-4, z - 1}, (karst_vec2){4, z + 1}, NULL, 0);
    karst_scatter_destroy(scatter);
    return (double)count;
}

static double color_map(const karst_document_info *document, const karst_terrain *terrain, double z) {
    (void)terrain;
    return document->material->color_map->flip_rows == (z > 0);
}

// clang-format off
#define FLAT "\"brushes\": [{\"mode\": \"set\", \"innerRadius\": 9}"
#define STAMP FLAT ", {\"mode\": \"stamp\", \"halfSize\": [4, 4], \"stamp\": %s}]"

/** Every key that names a file with rows. */
static const struct {
    const char *members, *file, *pointer;
    bool takes_plain_path;
    measurement *measure;
} USES[] = {
    {"\"heightmap\": %s", "top.r16", "/heightmap", false, height},
    {"\"heightmap\": %s", "top.png", "/heightmap", false, height},
    {"\"holes\": %s", "top.png", "/holes", true, hole},
    {"\"splat\": {\"control\": [%s]}", "green.png", "/splat/control/0", true, weight},
    {"\"splatRules\": [{\"layer\": \"a\"}, {\"layer\": \"b\", \"mask\": %s}]", "top.png", "/splatRules/1/mask", true, weight},
    {STAMP, "top.r16", "/brushes/1/stamp", false, height},
    {STAMP, "top.png", "/brushes/1/stamp", false, height},
    {"\"material\": {\"colorMap\": %s}", "top.png", "/material/colorMap", false, color_map},
    {FLAT "], \"scatter\": [{\"density\": 2, \"densityMap\": %s}]", "top.png", "/scatter/0/densityMap", true, instances},
};
// clang-format on

/** `more` follows "source", or is NULL for a plain path. */
static const char *use_of(size_t use, int version, const char *file, const char *more) {
    const char *value = more ? text_of("{\"source\": \"%s\"%s}", file, more) : text_of("\"%s\"", file);
    const char *members = USES[use].members, *gap = strstr(members, "%s");
    return document_of(version, text_of("%.*s%s%s", (int)(gap - members), members, value, gap + 2));
}

static void expect_first_row(size_t use, int version, const char *more, bool is_north) {
    const char *text = use_of(use, version, USES[use].file, more);
    karst_document *document = load_document(text);
    const karst_document_info *info = karst_document_get_info(document);
    karst_terrain *terrain;
    assert_int_equal(karst_document_build(document, &terrain, NULL), KARST_OK);
    assert_int_equal(info->format_version, version);
    const double first = USES[use].measure(info, terrain, is_north ? 2.5 : -2.5);
    const double last = USES[use].measure(info, terrain, is_north ? -2.5 : 2.5);
    require(first > 0.4 && last < 0.001, "%g in the first rows and %g in the last of %s", first, last, text);
    assert_string_equal(karst_document_get_file(document, 0)->pointer,
                        text_of("%s%s", USES[use].pointer, more ? "/source" : ""));
    karst_terrain_destroy(terrain);
    karst_document_destroy(document);
}

TEST(files_start_in_the_north_from_version_2) {
    write_files();
    for (size_t use = 0; use < COUNT(USES); use++) {
        for (int version = 1; version <= 2; version++) {
            expect_first_row(use, version, "", version == 2);
            expect_first_row(use, version, ", \"firstRow\": \"north\"", true);
            expect_first_row(use, version, ", \"firstRow\": \"south\"", false);
            if (USES[use].takes_plain_path) {
                expect_first_row(use, version, NULL, version == 2);
            }
        }
        expect_first_row(use, 1, ", \"flipRows\": true", true);
        expect_first_row(use, 1, ", \"flipRows\": false", false);
    }
}

TEST(errors_point_at_what_the_user_wrote) {
    for (size_t use = 0; use < COUNT(USES); use++) {
        const char *at = text_of("test.terrain.json:2 %s", USES[use].pointer);
        assert_refused(use_of(use, 1, "no.png", ""), text_of("%s/source: no.png: cannot read", at));
        if (USES[use].takes_plain_path) {
            assert_refused(use_of(use, 1, "no.png", NULL), text_of("%s: no.png: cannot read", at));
        }
        assert_refused(use_of(use, 1, "a.png", ", \"flipRows\": 1"), text_of("%s/flipRows: must be true or false", at));
        assert_refused(use_of(use, 1, "a.png", ", \"flipRows\": true, \"firstRow\": \"south\""),
                       text_of("%s/flipRows: cannot be used together", at));
        assert_refused(use_of(use, 2, "a.png", ", \"flipRows\": true"),
                       text_of("%s/flipRows: is a key of \"formatVersion\": 1; \"firstRow\"", at));
        assert_refused(use_of(use, 2, "a.png", ", \"firstRow\": \"top\""), text_of("%s/firstRow: ", at));
    }
    assert_refused(document_of(3, "\"name\": \"a\""), "/formatVersion: must be 1 or 2");
    assert_refused("{\"formatVersion\": 2}", "version 2 needs \"format\": \"karst.terrain\"");
}

static void read_seeds(int version, const char *entries, uint32_t *seeds) {
    karst_document *document = load_document(document_of(version, text_of("\"scatter\": [%s]", entries)));
    const karst_scatter_desc *scatter = karst_document_get_info(document)->scatter;
    for (uint32_t i = 0; i < scatter->entry_count; i++) {
        seeds[i] = scatter->entries[i].seed;
    }
    karst_document_destroy(document);
}

TEST(deleting_or_moving_an_entry_changes_no_other_seed) {
    const char *entries =
        "{\"mesh\": \"pine\"}, {\"name\": \"oaks\"}, {\"mesh\": \"rock\"}, {\"mesh\": \"rock\"}, {\"seed\": 9}";
    uint32_t all[5] = {0}, fewer[3] = {0};
    read_seeds(1, entries, all);
    assert_memory_equal(all, ((uint32_t[]){1, 2, 3, 4, 9}), sizeof all);
    read_seeds(2, entries, all);
    read_seeds(2, "{\"mesh\": \"rock\"}, {\"mesh\": \"rock\"}, {\"name\": \"oaks\", \"mesh\": \"bush\"}", fewer);
    assert_memory_equal(fewer, ((uint32_t[]){all[2], all[3], all[1]}), sizeof fewer);
    assert_int_equal(all[4], 9);
    for (int i = 0; i < 25; i++) {
        assert_true((all[i / 5] == all[i % 5]) == (i / 5 == i % 5));
    }
}

TEST(baking_keeps_the_seed_of_an_entry_named_after_its_mesh_file) {
    size_t size;
    const char *mesh = read_file(KARST_SOURCE_DIR "/tests/compatibility/version1/sail.glb", &size);
    write_file("sail.glb", mesh, size);
    const char *text = document_of(2, "\"scatter\": [{\"mesh\": \"sail.glb\"}]");
    write_text("test.terrain.json", text);
    BAKE("world");
    karst_document *source = load_document(text), *baked;
    karst_world *world = open_world("world/", (size_t)64 << 20);
    karst_error error;
    assert_ok(karst_world_load_document(world, "world/" KARST_WORLD_INDEX, NULL, &baked, &error), &error);
    assert_int_equal(karst_document_get_info(baked)->scatter->entries->seed,
                     karst_document_get_info(source)->scatter->entries->seed);
    karst_document_destroy(source);
    karst_document_destroy(baked);
    karst_world_close(world);
}

static karst_follow_ground followed(int version, const char *follow) {
    karst_document *document = load_document(
        document_of(version, text_of("\"brushes\": [{\"path\": [[0, 0], [3, 0]], \"follow\": {%s}}]", follow)));
    const karst_follow_ground ground = karst_document_get_info(document)->terrain->brushes->follow_ground;
    karst_document_destroy(document);
    return ground;
}

TEST(paths_follow_earlier_brushes_from_version_2) {
    assert_int_equal(followed(1, ""), KARST_FOLLOW_BASE);
    assert_int_equal(followed(2, ""), KARST_FOLLOW_BRUSHED);
    assert_int_equal(followed(1, "\"ground\": \"brushed\""), KARST_FOLLOW_BRUSHED);
    assert_int_equal(followed(2, "\"ground\": \"base\""), KARST_FOLLOW_BASE);
}

TEST(a_repeated_key_is_refused_from_version_2_and_named_before) {
    const char *twice = "\"brushes\": [{\"innerRadius\": 1}, {\"innerRadius\": 1,\n\"innerRadius\": 2}]";
    assert_refused(document_of(2, twice), ":3: this object has \"innerRadius\" twice");
    karst_document_destroy(load_document(document_of(1, twice)));
    assert_contains(warning_text(0), ":3: this object has \"innerRadius\" twice");
    const char *lookalikes = "\"name\": \"name\", \"tags\": [\"{\\\"a\\\": 1, \\\"a\\\": 1}\"]";
    karst_document_destroy(load_document(document_of(2, lookalikes)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(files_start_in_the_north_from_version_2),
        scratch_test(errors_point_at_what_the_user_wrote),
        scratch_test(deleting_or_moving_an_entry_changes_no_other_seed),
        scratch_test(baking_keeps_the_seed_of_an_entry_named_after_its_mesh_file),
        scratch_test(paths_follow_earlier_brushes_from_version_2),
        scratch_test(a_repeated_key_is_refused_from_version_2_and_named_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
