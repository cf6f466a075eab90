/** Against the values that ignifx's own terrain code gives for four documents. */
#include "karst/files.h"
#include "support/digest.h"
#include "support/testing.h"

typedef struct reference {
    karst_json *values;
    karst_terrain *terrain;
    const karst_terrain_info *info;
    /** The sample that ignifx drops a step in terraced noise, and Karst does not; x is -9 when there is none. */
    int pit_x, pit_z;
} reference;

static const karst_json *member(const karst_json *object, const char *key) {
    const karst_json *value = karst_json_member(object, key);
    require(value != NULL, "the reference has no \"%s\"", key);
    return value;
}

static double number(const karst_json *object, const char *key) {
    return member(object, key)->number;
}

static karst_vec3 vector(const karst_json *object, const char *key) {
    const karst_json *items = member(object, key)->items;
    return (karst_vec3){items[0].number, items[1].number, items[2].number};
}

#define FOR_EACH(item, list)                                                                                           \
    for (const karst_json *(item) = (list)->items; (item) < (list)->items + (list)->count; (item)++)

static reference load(const char *name) {
    char relative[64];
    snprintf(relative, sizeof relative, "reference/%s.json", name);
    const char *path = test_data(relative);
    reference loaded = {.pit_x = -9};
    karst_bytes text;
    karst_error error;
    assert_ok(karst_file_read(path, 1 << 20, NULL, &text, &error), &error);
    assert_ok(karst_json_parse((const char *)text.data, text.size, NULL, &loaded.values, &error), &error);
    karst_bytes_release(&text, NULL);

    karst_document_source source = karst_document_source_default();
    source.root = member(loaded.values, "document");
    karst_document *document;
    assert_ok(karst_document_read(&source, &document, &error), &error);
    assert_ok(karst_document_build(document, &loaded.terrain, &error), &error);
    karst_document_destroy(document);
    loaded.info = karst_terrain_get_info(loaded.terrain);

    const karst_json *heights = member(loaded.values, "heights");
    const karst_json *lowest = heights->items[heights->count - 1].items;
    if (lowest[2].number < -0.01) {
        loaded.pit_x = (int)lowest[0].number;
        loaded.pit_z = (int)lowest[1].number;
    }
    return loaded;
}

static bool holds_pit(const reference *ref, double x, double z, double side) {
    return ref->pit_x >= x && ref->pit_x <= x + side && ref->pit_z >= z && ref->pit_z <= z + side;
}

static void check_samples(const reference *ref) {
    FOR_EACH(entry, member(ref->values, "heights")) {
        const karst_region sample = {(int)entry->items[0].number, (int)entry->items[1].number, 1, 1};
        float height;
        karst_read_heights(ref->terrain, sample, 1, &height);
        assert_near(height, holds_pit(ref, sample.x, sample.z, 0) ? 0 : (float)entry->items[2].number, 0);
    }
    FOR_EACH(entry, member(ref->values, "splat")) {
        const karst_region texel = {(int)entry->items[0].number, (int)entry->items[1].number, 1, 1};
        uint8_t bytes[8];
        karst_read_control(ref->terrain, texel, 1, 0, bytes);
        karst_read_control(ref->terrain, texel, 1, 1, bytes + 4);
        for (uint32_t layer = 0; layer < ref->info->layer_count; layer++) {
            assert_int_equal(bytes[layer], (int)entry->items[2].items[layer].number);
        }
    }
    if (ref->pit_x < 0) {
        assert_int_equal(digest_heights(ref->terrain), (uint32_t)number(ref->values, "heightsHash"));
        const karst_json *hashes = member(ref->values, "controlHashes");
        for (uint32_t map = 0; map < hashes->count; map++) {
            assert_int_equal(digest_control(ref->terrain, map), (uint32_t)hashes->items[map].number);
        }
    }
}

static void check_queries(const reference *ref) {
    FOR_EACH(query, member(ref->values, "queries")) {
        const double x = number(query, "x");
        const double z = number(query, "z");
        assert_near(karst_height_at(ref->terrain, x, z), number(query, "height"), 1e-9);
        assert_near(karst_normal_at(ref->terrain, x, z).x, vector(query, "normal").x, 1e-9);
        assert_near(karst_normal_at(ref->terrain, x, z).y, vector(query, "normal").y, 1e-9);
        assert_near(karst_normal_at(ref->terrain, x, z).z, vector(query, "normal").z, 1e-9);
        assert_near(karst_slope_at(ref->terrain, x, z), number(query, "slope"), 1e-6);
    }
}

static void check_rays(const reference *ref) {
    FOR_EACH(entry, member(ref->values, "rays")) {
        const char *kind = member(entry, "kind")->string;
        const karst_ray ray = {vector(entry, "origin"), vector(entry, "direction"), number(entry, "maxDistance")};
        const bool expected = member(entry, "hit")->boolean;
        karst_hit hit;
        karst_raycast(ref->terrain, &ray, &hit);
        if (strcmp(kind, "overshoot") == 0) {
            assert_false(hit.hit);
        } else if (strcmp(kind, "skipped") == 0) {
            assert_true(hit.hit && (!expected || hit.distance < number(entry, "distance")));
        } else if (strcmp(kind, "from-below") == 0 && ref->pit_x >= 0) {
            assert_true(hit.inside && hit.point.y == 0);
        } else {
            assert_int_equal(hit.hit, expected);
            assert_near(hit.distance, expected ? number(entry, "distance") : 0,
                        fmin(ref->info->spacing_x, ref->info->spacing_z) / 512);
            assert_int_equal(hit.inside, strstr("side-entry underground from-below", kind) != NULL);
        }
    }
}

static void check_chunks(const reference *ref) {
    static float positions[3 * 4485];
    static uint32_t indices[26112];
    FOR_EACH(entry, member(ref->values, "chunks")) {
        const karst_chunk chunk = {(int)number(entry, "cx"), (int)number(entry, "cz"), (uint32_t)number(entry, "lod")};
        const karst_chunk_size size = karst_chunk_mesh_size(ref->terrain, chunk);
        assert_int_equal(size.vertex_count, (uint32_t)number(entry, "vertexCount"));
        assert_int_equal(size.index_count, (uint32_t)number(entry, "indexCount"));
        karst_chunk_buffers buffers = karst_chunk_buffers_default();
        buffers.capacity = (karst_chunk_size){COUNT(positions) / 3, COUNT(indices)};
        buffers.seal_skirts = false; // ignifx hangs every skirt by the same depth.
        buffers.positions = positions;
        buffers.indices = indices;
        assert_ok(karst_chunk_mesh_write(ref->terrain, chunk, &buffers, NULL), NULL);
        assert_int_equal(digest_words(indices, size.index_count), (uint32_t)number(entry, "indicesHash"));
        const double side = ref->info->chunking.size;
        if (holds_pit(ref, chunk.x * side, chunk.z * side, side)) {
            continue;
        }
        assert_int_equal(digest_words(positions, 3 * size.vertex_count), (uint32_t)number(entry, "positionsHash"));
        const karst_box box = karst_chunk_bounds(ref->terrain, chunk.x, chunk.z);
        const double bounds[6] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
        for (int i = 0; i < 6; i++) {
            assert_near(bounds[i], (float)member(entry, "bounds")->items[i].number, 0);
        }
    }
    FOR_EACH(entry, member(ref->values, "lod")) {
        const karst_json *row = entry->items;
        assert_int_equal(karst_lod_choose(&ref->info->chunking, row[0].number, row[1].number, (uint32_t)row[2].number),
                         (uint32_t)row[3].number);
    }
}

static void agrees_with_ignifx(void **state) {
    const reference ref = load(*state);
    check_samples(&ref);
    check_queries(&ref);
    check_rays(&ref);
    check_chunks(&ref);
    karst_terrain_destroy(ref.terrain);
    karst_json_release(ref.values, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {{"plain_agrees_with_ignifx", agrees_with_ignifx, NULL, NULL, "plain"},
                                       {"ridged_agrees_with_ignifx", agrees_with_ignifx, NULL, NULL, "ridged"},
                                       {"nonsquare_agrees_with_ignifx", agrees_with_ignifx, NULL, NULL, "nonsquare"},
                                       {"terraced_agrees_with_ignifx", agrees_with_ignifx, NULL, NULL, "terraced"}};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
