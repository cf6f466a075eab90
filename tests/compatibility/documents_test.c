/** Files as each release wrote and read them. Never change one, or a number here: add a file for what is new. */
#include "compatibility/support/land.h"

#include <jansson.h>

#define FROZEN KARST_SOURCE_DIR "/tests/compatibility/version1/"

static const frozen_land DOCUMENTS[] = {
    {"noise", 0x8DF09480, 0x61BC16C4, 0x5801E651},    {"painted", 0xB05B285C, 0, 0},
    {"defaults", 0x0118E762, 0x1DF309EC, 0x1DCCEB56}, {"ignifx", 0xCE8AE617, 0, 0},
    {"../version2/painted", 0xB05B285C, 0, 0},        {"../version2/defaults", 0xE069E917, 0, 0x1F7ED208},
    {"../version2/keys", 0x48E5B62B, 0, 0x701F2194},
};

static const char *path_of(const frozen_land *land) {
    return text_of(FROZEN "%s.terrain.json", land->name);
}

TEST(each_document_gives_the_same_land) {
    bool is_kept = true;
    for (size_t i = 0; i < COUNT(DOCUMENTS); i++) {
        is_kept &= land_is_kept(path_of(&DOCUMENTS[i]), true, &DOCUMENTS[i]);
    }
    assert_true(is_kept);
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
TEST(stored_edits_give_the_same_ground_and_hash) {
    static const char *const FILES[] = {FROZEN "queued.edits", FROZEN "state.edits"};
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
        assert_int_equal(karst_terrain_hash(terrain), 0x367724DDA5337837U);
        karst_terrain_destroy(terrain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(each_document_gives_the_same_land),
                                       scratch_test(the_documents_have_every_key),
                                       scratch_test(stored_edits_give_the_same_ground_and_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
