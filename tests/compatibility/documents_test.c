/** Files as each release wrote and read them. Never change one, or a number here: add a file for what is new. */
#include "compatibility/support/land.h"
#include "core/base/bytes.h"
#include "support/digest.h"

#include <jansson.h>

#define FROZEN KARST_SOURCE_DIR "/tests/compatibility/version1/"

static const frozen_land DOCUMENTS[] = {
    {"noise", 0x8DF09480, 0x61BC16C4, 0x5801E651},    {"painted", 0xB05B285C, 0, 0},
    {"defaults", 0x0118E762, 0x1DF309EC, 0x1DCCEB56}, {"ignifx", 0xCE8AE617, 0, 0},
    {"../version2/painted", 0xB05B285C, 0, 0},        {"../version2/defaults", 0xE069E917, 0, 0x1F7ED208},
    {"../version2/keys", 0x48E5B62B, 0, 0x701F2194},  {"../version2/detail", 0xC0A66727, 0, 0},
    {"../version2/water", 0x42A515B6, 0, 0x72095B40}, {"../version2/objects", 0xF6F3E4A4, 0, 0xDE0ED4A4},
};

static const char *path_of(const frozen_land *land) {
    return text_of(FROZEN "%s.terrain.json", land->name);
}

TEST(each_document_gives_the_same_land) {
    bool is_kept = true;
    // The first has digs, which the next test is for.
    for (size_t i = 1; i < COUNT(DOCUMENTS); i++) {
        is_kept &= land_is_kept(path_of(&DOCUMENTS[i]), true, &DOCUMENTS[i]);
    }
    assert_true(is_kept);
}

/** The farthest that a vertex of one mesh lies from the nearest of the other. */
static double farthest_vertex(const karst_mesh *from, const karst_mesh *to) {
    double farthest = 0;
    for (const float *a = from->positions; a < from->positions + (size_t)3 * from->vertex_count; a += 3) {
        double nearest = INFINITY;
        for (const float *b = to->positions; b < to->positions + (size_t)3 * to->vertex_count; b += 3) {
            nearest = fmin(nearest, (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
                                        (a[2] - b[2]) * (a[2] - b[2]));
        }
        farthest = fmax(farthest, sqrt(nearest));
    }
    return farthest;
}

/** Karst 0.1 made each dig a brush. Built that way the land has its frozen numbers, and the voxels must lie close to
 * it. */
TEST(stored_digs_keep_their_surface_within_an_eighth_of_a_voxel) {
    enum { DIG_COUNT = 2, DIG_BYTES = 33, HEADER_BYTES = 12, CHECKSUM_BYTES = 4 };
    const frozen_land *land = &DOCUMENTS[0];
    karst_error error;
    karst_document *document;
    assert_ok(karst_document_load(path_of(land), NULL, &document, &error), &error);
    const karst_document_info *info = karst_document_get_info(document);
    karst_terrain *terrains[2];
    assert_ok(karst_document_build(document, &terrains[0], &error), &error);
    assert_int_equal(digest_terrain(terrains[0]), land->ground);

    karst_terrain_desc desc = *info->terrain;
    const uint8_t *body = (const uint8_t *)desc.sculpt + HEADER_BYTES;
    const size_t undug_size = desc.sculpt_size - HEADER_BYTES - CHECKSUM_BYTES - (size_t)DIG_COUNT * DIG_BYTES;
    static uint8_t undug[1 << 12];
    karst_writer writer = karst_writer_open(&(karst_envelope){"KARSTSCU", 1}, undug, sizeof undug);
    karst_put_bytes(&writer, body, undug_size);
    karst_brush_desc brushes[64];
    memcpy(brushes, desc.brushes, desc.brush_count * sizeof *brushes);
    for (size_t i = 0; i < DIG_COUNT; i++) {
        const uint8_t *record = body + undug_size + i * DIG_BYTES;
        karst_brush_desc *ball = &brushes[desc.brush_count++];
        *ball = karst_brush_desc_default();
        ball->mode = record[0] == 3 ? KARST_BRUSH_CARVE : KARST_BRUSH_FILL;
        memcpy(&ball->position, record + 1, sizeof ball->position);
        memcpy(&ball->inner_radius, record + 1 + sizeof ball->position, sizeof ball->inner_radius);
        ball->blend = ball->inner_radius / 4;
        ball->priority = INT32_MAX;
    }
    desc.brushes = brushes;
    desc.sculpt = undug;
    desc.sculpt_size = karst_writer_close(&writer);
    assert_ok(karst_terrain_create(&desc, &terrains[1], &error), &error);
    assert_int_equal(digest_caves(terrains[1]), land->caves);
    assert_int_equal(digest_scatter(terrains[1], *info->scatter), land->scatter);

    karst_mesh *meshes[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(karst_cave_mesh(terrains[i], NULL, &meshes[i], &error), &error);
    }
    const double voxel = karst_terrain_get_info(terrains[0])->spacing_x;
    assert_near(farthest_vertex(meshes[0], meshes[1]), 0, voxel / 8);
    assert_near(farthest_vertex(meshes[1], meshes[0]), 0, voxel / 8);
    for (int i = 0; i < 2; i++) {
        karst_mesh_destroy(meshes[i]);
        karst_terrain_destroy(terrains[i]);
    }
    karst_document_destroy(document);
}

/** Adds the path of each key in `value` to the set. */
static void list_keys(json_t *value, const char *path, json_t *keys) {
    const char *key;
    size_t index;
    json_t *member;
    json_array_foreach(value, index, member) {
        list_keys(member, path, keys);
    }
    json_object_foreach(value, key, member) {
        json_object_set_new(keys, text_of("%s/%s", path, key), json_true());
        list_keys(member, text_of("%s/%s", path, key), keys);
    }
}

/** Returns how many keys the schema has. */
static int require_keys(json_t *schema, const char *path, const json_t *keys) {
    int count = schema ? require_keys(json_object_get(schema, "items"), path, keys) : 0;
    const char *key;
    json_t *member;
    json_object_foreach(json_object_get(schema, "properties"), key, member) {
        const char *inner = text_of("%s/%s", path, key);
        require(json_object_get(keys, inner), "no frozen document has %s; add a document that does", inner);
        count += 1 + require_keys(member, inner, keys);
    }
    return count;
}

TEST(the_documents_have_every_key) {
    json_t *keys = json_object();
    for (size_t i = 0; i < COUNT(DOCUMENTS); i++) {
        size_t size;
        char *text = read_file(path_of(&DOCUMENTS[i]), &size);
        karst_json_blank(text, size);
        json_t *document = json_loads(text, 0, NULL);
        list_keys(document, "", keys);
        json_decref(document);
    }
    static char text[1 << 18];
    karst_document_schema(text, sizeof text);
    json_t *schema = json_loads(text, 0, NULL);
    assert_true(require_keys(schema, "", keys) > 200);
    json_decref(schema);
    json_decref(keys);
}

/** One file has edits of each kind, and the other the state that they led to. */
TEST(stored_edits_give_the_same_ground) {
    static const char *const FILES[] = {FROZEN "queued.edits", FROZEN "state.edits"};
    uint32_t caves[COUNT(FILES)];
    for (size_t i = 0; i < COUNT(FILES); i++) {
        karst_terrain *terrain;
        karst_error error;
        assert_ok(karst_terrain_load(FROZEN "noise.terrain.json", NULL, &terrain, &error), &error);
        size_t size;
        const char *bytes = read_file(FILES[i], &size);
        assert_ok(karst_terrain_decode_edits(terrain, bytes, size, &error), &error);
        assert_ok(karst_terrain_commit(terrain, &error), &error);
        float weights[5];
        karst_weights_at(terrain, -43.5, -37.5, weights);
        assert_near(weights[4], 1, 0);
        assert_true(karst_hole_at(terrain, -33.5, -37.5));
        assert_int_equal(digest_terrain(terrain), 0xC477D6EF);
        caves[i] = digest_caves(terrain);
        karst_terrain_destroy(terrain);
    }
    // The state has the sculpt file's digs as brushes, as Karst 0.1 had them.
    assert_int_equal(caves[1], 0xF06B1767);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(each_document_gives_the_same_land),
                                       scratch_test(stored_digs_keep_their_surface_within_an_eighth_of_a_voxel),
                                       scratch_test(the_documents_have_every_key),
                                       scratch_test(stored_edits_give_the_same_ground)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
