#include "cli/support/run.h"
#include "core/base/vec3.h"
#include "karst/files.h"

#include <jansson.h>

#define VALIDATOR (KARST_SOURCE_DIR "/tests/cli/support/validate_gltf.mjs")

static karst_error error;

static void write_document(const char *path, const char *entries) {
    write_text(path,
               text_of("{\"format\": \"karst.terrain\", \"size\": {\"width\": 120, \"depth\": 80, \"height\": 12},\n"
                       "\"resolution\": 33, \"noise\": {\"frequency\": 0.03}, \"layers\": [{\"name\": \"turf\"}],\n"
                       "\"environment\": {\"sea\": {\"level\": 5}},\n\"scatter\": [%s]}",
                       entries));
}

static json_t *parse_lines(const char *text) {
    json_t *lines = json_array();
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        assert_int_equal(json_array_append_new(lines, json_loadb(text, (size_t)(end - text), 0, NULL)), 0);
    }
    return lines;
}

static double number_in(const json_t *line, const char *key, size_t index) {
    const json_t *value = json_object_get(line, key);
    value = json_is_array(value) ? json_array_get(value, index) : value;
    require(json_is_number(value), "%s is no number", key);
    return json_number_value(value);
}

TEST(every_line_stands_on_dry_ground) {
    write_document("a.terrain.json",
                   "{\"name\": \"a \\\"pine\\\"\", \"mesh\": \"pine\", \"density\": 0.05, \"scale\": [2, 3]},"
                   "{\"mesh\": \"grass\", \"density\": 0.05, \"layers\": [\"turf\"]}");
    karst_terrain *terrain;
    assert_ok(karst_terrain_load("a.terrain.json", NULL, &terrain, &error), &error);
    json_t *lines = parse_lines(assert_succeeds(run_karst("scatter", "a.terrain.json")).output);
    size_t pines = 0, western = 0;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        const double x = number_in(line, "position", 0);
        const double y = number_in(line, "position", 1);
        assert_true(y >= 5 && y == karst_height_at(terrain, x, number_in(line, "position", 2)));
        const bool is_pine = strcmp(json_string_value(json_object_get(line, "name")), "a \"pine\"") == 0;
        assert_near(number_in(line, "scale", 0), is_pine ? 2.5 : 1, is_pine ? 0.5 : 0.2001);
        assert_true(i == 0 || x != number_in(json_array_get(lines, 0), "position", 0));
        pines += is_pine;
        western += !is_pine && x < 0;
    }
    assert_in_range(pines, 100, 450);
    assert_string_equal(assert_succeeds(run_karst("scatter", "a.terrain.json", "--name", "grass", "--count", "--bounds",
                                                  "-99,-99,0,99"))
                            .output,
                        text_of("{\"name\":\"grass\",\"count\":%zu}\n", western));
    assert_true(western > 20);
    assert_contains(assert_succeeds(run_karst("info", "a.terrain.json", "--json")).output,
                    "\"scatter\":[\"a \\\"pine\\\"\",\"grass\"]");
    json_decref(lines);
    karst_terrain_destroy(terrain);
}

TEST(bad_entries_say_where_and_why) {
    static const char *const CASES[][2] = {
        {"{\"mesh\": \"pine\", \"layers\": [\"turf\", \"truf\"]}", "IGX-1611"},
        {"{\"mesh\": \"pin\"}", "did you mean \"pine\""},
        {"{\"mesh\": \"trees/gone.glb\"}", "a.terrain.json:4 /scatter/0/mesh: trees/gone.glb"},
        {"{\"mesh\": \"text.glb\"}", "text.glb: it is not binary glTF"},
        {"{\"mesh\": \"pine\", \"lodMesh\": \"cut.glb\"}", "cut.glb: it is cut short"},
        {"{\"mesh\": \"hollow.glb\"}", "hollow.glb: the model is damaged"},
        {"{\"mesh\": \"webp.glb\"}", "webp.glb: it needs EXT_texture_webp"},
        {"{\"mesh\": \"pine\", \"density\": 10000}", "would give 96000000 instances"},
        {"{\"mesh\": \"grass\", \"density\": 10000}", "would give 96000000 instances"},
        {"{\"mesh\": \"pine\", \"density\": -1}", "/scatter/0/density"},
        {"{\"mesh\": \"pine\", \"maxInstances\": 5}", "a.terrain.json:4 /scatter/0/maxInstances"}};
    write_file("webp.glb", "glTF\2\0\0\0\100\0\0\0\54\0\0\0JSON{\"extensionsRequired\": [\"EXT_texture_webp\"]}", 64);
    write_text("text.glb", "not a model at all");
    write_file("cut.glb", "glTF\2\0\0\0\0\1\0\0", 12);
    write_file("hollow.glb", "glTF\2\0\0\0\30\0\0\0\4\0\0\0JSON{\"a ", 24);
    for (size_t i = 0; i < COUNT(CASES); i++) {
        write_document("a.terrain.json", CASES[i][0]);
        assert_string_equal(assert_fails_with(run_karst("scatter", "a.terrain.json"), CASES[i][1]).output, "");
    }
    write_document("a.terrain.json", "{\"mesh\": \"pine\"}");
    assert_fails_with(run_karst("scatter", "a.terrain.json", "--name", "palms"), "no entry is called \"palms\"");
}

TEST(every_command_holds_to_max_instances) {
    write_document("a.terrain.json", "{\"mesh\": \"rock\", \"density\": 0.002}");
    const char *listed = assert_succeeds(run_karst("scatter", "a.terrain.json", "--count")).output;
    const long count = strtol(strrchr(listed, ':') + 1, NULL, 10);
    static const char ENTRY[] = "{\"mesh\": \"rock\", \"density\": 0.002, \"maxInstances\": %ld}";
    write_document("a.terrain.json", text_of(ENTRY, count));
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "a.glb", "--texture-size", "0"));
    write_document("a.terrain.json", text_of(ENTRY, count - 1));
    const char *refusal = text_of(":4 /scatter/0/maxInstances: is %ld, but the density gives %ld ", count - 1, count);
    assert_fails_with(run_karst("export", "a.terrain.json", "-o", "b.glb", "--texture-size", "0"), refusal);
    assert_fails_with(run_karst("render", "a.terrain.json", "-o", "b.png", "--size", "8x8"), refusal);
}

typedef struct glb_file {
    json_t *json;
    const char *binary;
} glb_file;

static glb_file read_glb(const char *path) {
    const char *bytes = read_file(path, NULL);
    uint32_t length;
    memcpy(&length, bytes + 12, sizeof length);
    return (glb_file){json_loadb(bytes + 20, length, 0, NULL), bytes + 28 + length};
}

static const json_t *item_of(glb_file file, const char *list, double index) {
    return json_array_get(json_object_get(file.json, list), (size_t)index);
}

/** An attribute of the instances of a node. */
static const float *column_of(glb_file file, int node, const char *name, size_t *count) {
    const json_t *extension =
        json_object_get(json_object_get(item_of(file, "nodes", node), "extensions"), "EXT_mesh_gpu_instancing");
    const json_t *accessor = item_of(file, "accessors", number_in(json_object_get(extension, "attributes"), name, 0));
    *count = (size_t)number_in(accessor, "count", 0);
    const json_t *view = item_of(file, "bufferViews", number_in(accessor, "bufferView", 0));
    return (const float *)(const void *)(file.binary + (size_t)number_in(view, "byteOffset", 0));
}

TEST(a_glb_holds_the_listed_instances_and_is_valid) {
    write_document("a.terrain.json", "{\"mesh\": \"rock\", \"density\": 0.03}, {\"mesh\": \"bush\", \"density\": 0.01},"
                                     "{\"mesh\": \"grass\", \"density\": 0}");
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "a.glb", "--texture-size", "0", "--gpu-instancing"));
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "nodes.glb", "--texture-size", "0"));
    assert_succeeds(run_program(ARGUMENTS("node", VALIDATOR, "a.glb", "nodes.glb"), ""));
    json_t *lines = parse_lines(assert_succeeds(run_karst("scatter", "a.terrain.json", "--name", "rock")).output);
    const glb_file file = read_glb("a.glb");
    size_t count;
    const float *translations = column_of(file, 1, "TRANSLATION", &count);
    const float *rotations = column_of(file, 1, "ROTATION", &count);
    const float *scales = column_of(file, 1, "SCALE", &count);
    assert_true(count > 50);
    assert_int_equal(count, json_array_size(lines));
    const glb_file plain = read_glb("nodes.glb");
    assert_true(json_object_get(file.json, "extensionsRequired") && !json_object_get(plain.json, "extensionsRequired"));
    assert_int_equal(json_array_size(json_object_get(item_of(plain, "nodes", 1), "children")), count);
    for (size_t i = 0; i < count; i++) {
        const json_t *node = item_of(plain, "nodes", number_in(item_of(plain, "nodes", 1), "children", i));
        assert_string_equal(
            json_string_value(json_object_get(item_of(plain, "meshes", number_in(node, "mesh", 0)), "name")), "rock");
        for (size_t axis = 0; axis < 4; axis++) {
            assert_near(number_in(node, "translation", axis % 3), translations[3 * i + axis % 3], 1e-6);
            assert_near(number_in(node, "rotation", axis), rotations[4 * i + axis], 1e-6);
            assert_near(number_in(node, "scale", axis % 3), scales[3 * i + axis % 3], 1e-6);
        }
        const json_t *line = json_array_get(lines, i);
        const double x = rotations[4 * i], y = rotations[4 * i + 1], z = rotations[4 * i + 2], w = rotations[4 * i + 3];
        const double up[3] = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
        for (size_t axis = 0; axis < 3; axis++) {
            const double mirror = axis == 2 ? -1 : 1;
            assert_near(translations[3 * i + axis], mirror * number_in(line, "position", axis), 1e-4);
            assert_near(up[axis], mirror * number_in(line, "up", axis), 1e-5);
            assert_near(scales[3 * i + axis], number_in(line, "scale", 0), 1e-6);
        }
        // The model's right side is square to its heading, and to the right of it.
        const double yaw = number_in(line, "yaw", 0) * M_PI / 180;
        const double east = 1 - 2 * (y * y + z * z), north = -2 * (x * z - y * w);
        assert_near(east * sin(yaw) + north * cos(yaw), 0, 1e-5);
        assert_true(east * cos(yaw) - north * sin(yaw) > 0.5);
    }
    json_decref(file.json);
    json_decref(plain.json);
    json_decref(lines);

    write_document("a.terrain.json", "{\"mesh\": \"rock\", \"density\": 0.03}");
    assert_contains(
        assert_succeeds(run_karst("export", "a.terrain.json", "-o", "t.glb", "--texture-size", "0", "--tiles", "3"))
            .output,
        text_of("Instances: %zu\n", count));
    assert_succeeds(
        run_karst("export", "a.terrain.json", "-o", "bare.glb", "--texture-size", "0", "--scatter", "none"));
    assert_null(strstr(read_file("bare.glb", NULL) + 20, "rock"));
}

TEST(grass_that_would_be_too_many_nodes_needs_asking_for) {
    write_document("a.terrain.json", "{\"mesh\": \"grass\", \"density\": 11}");
    assert_contains(assert_succeeds(run_karst("export", "a.terrain.json", "-o", "a.glb", "--texture-size", "0")).output,
                    "Left out for its size");
    assert_contains(
        assert_succeeds(run_karst("export", "a.terrain.json", "-o", "a.glb", "--texture-size", "0", "--gpu-instancing"))
            .output,
        "Instances: ");
}

/** A triangle under a node that moves it, with a red, cut-out material. */
static void write_triangle(const char *path) {
    static const float NUMBERS[] = {0, 0, 0, 1, 0, 0, 0, 2, 1, /* UV */ 0, 1, 1, 1, 0, 0.25F};
    karst_bytes png;
    assert_ok(
        karst_png_encode(&(karst_image){2, 1, 3, KARST_PIXEL_U8, (uint8_t[]){1, 2, 3, 4, 5, 6}}, NULL, &png, &error),
        &error);
    const uint32_t binary_size = (uint32_t)(sizeof NUMBERS + png.size + 3) / 4 * 4;
    const char *json = text_of(
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0,"
        "\"translation\":[0,3,0]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"material\":0}]}],"
        "\"materials\":[{\"alphaMode\":\"MASK\",\"alphaCutoff\":0.25,\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,"
        "0.5,0,1],"
        "\"baseColorTexture\":{\"index\":0,\"extensions\":{\"KHR_texture_transform\":{\"offset\":[0.25,0.125],"
        "\"scale\":[3,2],\"rotation\":0.5}}}}}],"
        "\"extensionsUsed\":[\"KHR_texture_transform\"],\"extensionsRequired\":[\"KHR_texture_transform\"],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"bufferView\":1,"
        "\"mimeType\":\"image/png\"}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":60},{\"buffer\":0,\"byteOffset\":60,\"byteLength\":%zu}],"
        "\"buffers\":[{\"byteLength\":%u}]}   ",
        png.size, binary_size);
    const uint32_t json_size = (uint32_t)strlen(json) / 4 * 4;
    char bytes[2048] = {0};
    memcpy(bytes, (uint32_t[]){0x46546C67, 2, 28 + json_size + binary_size, json_size, 0x4E4F534A}, 20);
    snprintf(bytes + 20, json_size + 1, "%s", json);
    memcpy(bytes + 20 + json_size, (uint32_t[]){binary_size, 0x004E4942}, 8);
    memcpy(bytes + 28 + json_size, NUMBERS, sizeof NUMBERS);
    memcpy(bytes + 28 + json_size + sizeof NUMBERS, png.data, png.size);
    write_file(path, bytes, 28 + json_size + binary_size);
    karst_bytes_release(&png, NULL);
}

TEST(a_users_glb_is_read_as_it_was_made) {
    write_triangle("my trees/Bouleau é.GLB");
    write_document("a.terrain.json", "{\"mesh\": \"my trees\\\\Bouleau é.GLB\", \"density\": 0.01}");
    karst_document *document;
    assert_ok(karst_document_load("a.terrain.json", NULL, &document, &error), &error);
    const karst_model *model = karst_document_get_info(document)->scatter->entries[0].model;
    assert_int_equal(model->index_count, 3);
    const karst_model_vertex *tip = &model->vertices[model->indices[2]];
    assert_true(tip->position[0] == 0 && tip->position[1] == 5 && tip->position[2] == -1);
    // (0, 0.25) and (1, 1), scaled, turned and then moved, as KHR_texture_transform says.
    assert_near(tip->uv[0], 0.25 + 0.5 * sin(0.5), 1e-6);
    assert_near(tip->uv[1], 0.125 + 0.5 * cos(0.5), 1e-6);
    assert_near(model->vertices[model->indices[1]].uv[0], 0.25 + 3 * cos(0.5) + 2 * sin(0.5), 1e-6);
    assert_near(model->vertices[model->indices[1]].uv[1], 0.125 - 3 * sin(0.5) + 2 * cos(0.5), 1e-6);
    const karst_model_part *part = model->parts;
    assert_true(part->color[1] == 0.5F && part->alpha_cutoff == 0.25F && part->image.width == 2);
    assert_memory_equal(part->image.pixels, ((uint8_t[]){1, 2, 3, 255, 4, 5, 6, 255}), 8);
    karst_document_destroy(document);
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "a.glb", "--texture-size", "0"));
    assert_succeeds(run_program(ARGUMENTS("node", VALIDATOR, "a.glb"), ""));
}

TEST(an_albedo_replaces_the_image_and_cuts_it_out) {
    const karst_image leaf = {2, 1, 4, KARST_PIXEL_U8, (uint8_t[]){9, 8, 7, 255, 6, 5, 4, 0}};
    assert_ok(karst_png_save("leaf.png", &leaf, NULL, &error), &error);
    write_document("a.terrain.json",
                   "{\"mesh\": \"rock\", \"density\": 0.01, \"material\": {\"albedo\": \"leaf.png\"}}");
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "a.glb", "--texture-size", "0"));
    karst_model *model;
    assert_ok(karst_model_load("a.glb", NULL, &model, &error), &error);
    const karst_model_part *rock = &model->parts[model->part_count - 1];
    assert_true(rock->alpha_cutoff == 0.5F && rock->image.width == 2);
    assert_memory_equal(rock->image.pixels, leaf.pixels, 8);
    karst_model_release(model, NULL);
}

/** Blender's Cycles draws leaves black when their two sides lie in one plane. */
TEST(the_back_of_each_leaf_lies_behind_its_front) {
    write_text("a.terrain.json", "{\"format\": \"karst.terrain\", \"resolution\": 2, \"scatter\": [{\"mesh\": "
                                 "\"broadleaf\", \"density\": 0, \"place\": [{\"position\": [0, 0]}]}]}");
    assert_succeeds(run_karst("export", "a.terrain.json", "-o", "a.glb", "--texture-size", "0"));
    karst_actor_model *model;
    karst_error error;
    assert_ok(karst_actor_model_load("a.glb", NULL, &model, &error), &error);
    const karst_actor_part *leaves = model->parts;
    while (leaves->alpha_mode != KARST_ALPHA_MASK) {
        assert_true(++leaves < model->parts + model->part_count);
    }
    const uint32_t half = leaves->index_count / 2;
    uint32_t apart = 0;
    for (uint32_t i = leaves->first_index; i < leaves->first_index + half; i += 3) {
        karst_vec3 points[4]; // The front's corners, and the back's first.
        for (uint32_t k = 0; k < 4; k++) {
            const float *position = model->vertices[model->indices[i + (k < 3 ? k : half)]].position;
            points[k] = (karst_vec3){position[0], position[1], position[2]};
        }
        const karst_vec3 face = vec3_cross(vec3_subtract(points[1], points[0]), vec3_subtract(points[2], points[0]));
        const double gap = vec3_dot(vec3_normalize(face), vec3_subtract(points[0], points[3]));
        apart += gap > 0.001 && gap < 0.005;
    }
    assert_true(half > 300 && apart > 0.95 * half / 3);
    karst_actor_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_line_stands_on_dry_ground),
                                       scratch_test(bad_entries_say_where_and_why),
                                       scratch_test(every_command_holds_to_max_instances),
                                       scratch_test(a_glb_holds_the_listed_instances_and_is_valid),
                                       scratch_test(the_back_of_each_leaf_lies_behind_its_front),
                                       scratch_test(grass_that_would_be_too_many_nodes_needs_asking_for),
                                       scratch_test(a_users_glb_is_read_as_it_was_made),
                                       scratch_test(an_albedo_replaces_the_image_and_cuts_it_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
