/** Scatter meshes as modelling tools export them: in several files, with several levels, and with their own samplers.
 */
#include "cli/support/run.h"
#include "karst/files.h"

#include <unistd.h>

static karst_error error;

#define ONE_NODE "{\"mesh\": 0}"
#define PLAIN_TEXTURE "{\"index\": 0}"

/**
 * "assets/trees/tree.gltf", with its buffer beside it and its image in a folder beside its own. The mesh is one upright
 * triangle, 2 m wide and 4 m tall. Each set of coordinates is the same at all corners: U is 0.75, and then 0.25.
 */
static void write_tree(const char *nodes, const char *roots, const char *reference, const char *sampler,
                       const char *image) {
    static const float NUMBERS[] = {-1,    0, 0,     1, 0,     0, 0,     4, 0,     0.75F, 0,
                                    0.75F, 0, 0.75F, 0, 0.25F, 0, 0.25F, 0, 0.25F, 0};
    write_file("assets/trees/tree data.bin", NUMBERS, sizeof NUMBERS);
    write_text("assets/maps/keep", "");
    const karst_image palette = {2, 1, 3, KARST_PIXEL_U8, (uint8_t[]){0, 200, 0, 200, 0, 0}};
    assert_ok(karst_png_save("assets/maps/colors.png", &palette, NULL, &error), &error);
    write_text(
        "assets/trees/tree.gltf",
        text_of("{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [%s]}], \"nodes\": [%s],"
                "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1, \"TEXCOORD_1\": "
                "2}, \"material\": 1}]}],"
                "\"materials\": [{}, {\"pbrMetallicRoughness\": {\"baseColorTexture\": %s}}],"
                "\"textures\": [{\"source\": 0, \"sampler\": 0}], \"samplers\": [%s], \"images\": [{\"uri\": \"%s\"}],"
                "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
                "{\"bufferView\": 1, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"},"
                "{\"bufferView\": 1, \"byteOffset\": 24, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"}],"
                "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}, {\"buffer\": 0, \"byteOffset\": 36, "
                "\"byteLength\": 48}],"
                "\"buffers\": [{\"uri\": \"tree%%20data.bin\", \"byteLength\": 84}]}",
                roots, nodes, reference, sampler, image));
    write_text("assets/a.terrain.json",
               "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": 17, \"size\": {\"width\": 16, "
               "\"depth\": 16, "
               "\"height\": 0.01}, \"scatter\": [{\"mesh\": \"trees/tree.gltf\", \"density\": 0.05}]}");
}

static void write_plain_tree(const char *image) {
    write_tree(ONE_NODE, "0", PLAIN_TEXTURE, "{}", image);
}

static karst_model *load_tree(void) {
    karst_model *model;
    assert_ok(karst_model_load("assets/trees/tree.gltf", NULL, &model, &error), &error);
    return model;
}

static void assert_has_the_palette(karst_document *document) {
    const karst_model *model = karst_document_get_info(document)->scatter->entries[0].model;
    assert_int_equal(model->index_count, 3);
    assert_true(model->vertices[model->indices[2]].position[1] == 4);
    assert_memory_equal(model->parts[0].image.pixels, ((uint8_t[]){0, 200, 0, 255, 200, 0, 0, 255}), 8);
    karst_document_destroy(document);
}

static void count_dependency(void *user, const char *path) {
    *(int *)user += strcmp(path, "assets/maps/colors.png") == 0 || strcmp(path, "assets/trees/tree data.bin") == 0;
}

TEST(a_model_keeps_its_files_beside_it_also_when_baked) {
    write_plain_tree("../maps/colors.png");
    int dependencies = 0;
    karst_load_options options = karst_load_options_default();
    options.user = &dependencies;
    options.depends_on = count_dependency;
    karst_document *document;
    assert_ok(karst_document_load("assets/a.terrain.json", &options, &document, &error), &error);
    assert_has_the_palette(document);
    assert_int_equal(dependencies, 2);

    assert_succeeds(run_karst("bake", "assets/a.terrain.json", "-o", "world"));
    assert_int_equal(rename("assets", "gone"), 0);
    karst_world *world;
    assert_ok(karst_world_load("world", NULL, &world, &error), &error);
    assert_ok(karst_world_load_document(world, "world", NULL, &document, &error), &error);
    assert_has_the_palette(document);
    karst_world_close(world);
}

TEST(a_file_that_is_missing_private_or_elsewhere_is_named) {
    static const char *const CASES[][2] = {{"gone.png", "it names assets/trees/gone.png: cannot read it"},
                                           {"../.ignifx/colors.png", "IGX-0556"},
                                           {"link.png", "IGX-0556"},
                                           {"/maps/colors.png", "no relative path"},
                                           {"%2Fmaps/colors.png", "no relative path"}};
    write_plain_tree("");
    write_text("assets/.ignifx/keep", "");
    assert_int_equal(link("assets/maps/colors.png", "assets/.ignifx/colors.png"), 0);
    assert_int_equal(symlink("../.ignifx/colors.png", "assets/trees/link.png"), 0);
    for (size_t i = 0; i < COUNT(CASES); i++) {
        write_plain_tree(CASES[i][0]);
        assert_fails_with(run_karst("export", "assets/a.terrain.json", "-o", "a.glb"), CASES[i][1]);
        assert_fails_with(run_karst("bake", "assets/a.terrain.json", "-o", "world"), CASES[i][1]);
    }
    write_plain_tree("../maps/colors.png");
    write_text("assets/trees/tree data.bin", "short");
    assert_fails_with(run_karst("export", "assets/a.terrain.json", "-o", "a.glb"), "buffer 0 is missing or cut short");
}

TEST(a_texture_picks_its_coordinates_and_its_sampler) {
    static const struct {
        const char *reference;
        float u;
    } CASES[] = {
        {PLAIN_TEXTURE, 0.75F},
        {"{\"index\": 0, \"texCoord\": 1}", 0.25F},
        {"{\"index\": 0, \"extensions\": {\"KHR_texture_transform\": {\"texCoord\": 1, \"scale\": [2, 1]}}}", 0.5F}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        write_tree(ONE_NODE, "0", CASES[i].reference, "{\"wrapS\": 33071, \"wrapT\": 33648, \"magFilter\": 9728}",
                   "../maps/colors.png");
        karst_model *model = load_tree();
        assert_true(model->vertices[0].uv[0] == CASES[i].u);
        const karst_model_sampler sampler = model->samplers[0];
        assert_true(sampler.wrap_u == KARST_WRAP_CLAMP && sampler.wrap_v == KARST_WRAP_MIRROR && sampler.nearest);
        karst_model_release(model, NULL);
    }
    assert_succeeds(run_karst("export", "assets/a.terrain.json", "-o", "a.glb", "--texture-size", "8"));
    assert_contains(read_file("a.glb", NULL) + 20, "\"wrapS\":33071,\"wrapT\":33648,\"magFilter\":9728");
}

/** A node's scale tells it from the others. */
#define NODE(name, scale) "{\"name\": \"" name "\", \"mesh\": 0, \"scale\": [1, " #scale ", 1]}"

static void assert_levels(const char *nodes, const char *roots, const float heights[2], const uint32_t triangles[2]) {
    write_tree(nodes, roots, PLAIN_TEXTURE, "{}", "../maps/colors.png");
    karst_model *model = load_tree();
    float tops[2] = {0};
    uint32_t counts[2] = {0};
    for (const karst_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        counts[part->level] += part->index_count / 3;
        assert_ptr_equal(part->image.pixels, model->parts[0].image.pixels);
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            tops[part->level] = fmaxf(tops[part->level], model->vertices[part->first_vertex + i].position[1]);
        }
    }
    assert_memory_equal(tops, heights, sizeof tops);
    assert_memory_equal(counts, triangles, sizeof counts);
    karst_model_release(model, NULL);
}

TEST(levels_and_colliders_are_told_by_their_names) {
    assert_levels(NODE("Tree_LOD2", 3) "," NODE("Tree_LOD0", 1) "," NODE("Tree_LOD1", 2) "," NODE("Tree-colonly", 9),
                  "0, 1, 2, 3", (float[]){4, 8}, (uint32_t[]){1, 1});
    assert_levels(NODE("oak.lod1.001", 2) "," NODE("OakLOD3", 3) "," NODE("nest", 1) "," NODE("UCX_Oak_00", 9),
                  "0, 1, 2, 3", (float[]){8, 12}, (uint32_t[]){2, 2});
    assert_levels("{\"name\": \"LOD0\", \"children\": [2]}, {\"name\": \"LOD1\", \"children\": [3]}," NODE(
                      "a", 1) "," NODE("b", 2),
                  "0, 1", (float[]){4, 8}, (uint32_t[]){1, 1});
    assert_levels(NODE("Clod1", 1) "," NODE("Trunk-col", 2) "," NODE("Lodgepole", 3) "," NODE("Box-convcolonly.002", 9),
                  "0, 1, 2, 3", (float[]){12, 0}, (uint32_t[]){3, 0});
}

TEST(an_exported_tree_meets_a_slope_all_round) {
    write_plain_tree("../maps/colors.png");
    float heights[17 * 17];
    for (int i = 0; i < 17 * 17; i++) {
        heights[i] = 0.5F * (float)(i % 17 - 8);
    }
    write_file("assets/slope.r32", heights, sizeof heights);
    write_text(
        "assets/a.terrain.json",
        "{\"format\": \"karst.terrain\", \"resolution\": 17, \"size\": {\"width\": 16, \"depth\": 16}, \"heightmap\": "
        "{\"source\": \"slope.r32\"}, \"scatter\": [{\"mesh\": \"trees/tree.gltf\", \"density\": 0.05, \"scale\": [1, "
        "1]}]}");
    assert_succeeds(run_karst("export", "assets/a.terrain.json", "-o", "a.glb", "--texture-size", "0"));
    karst_model *model;
    assert_ok(karst_model_load("a.glb", NULL, &model, &error), &error);
    int feet = 0;
    for (const karst_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; part->image.pixels && i < part->vertex_count; i++) {
            const float *at = model->vertices[part->first_vertex + i].position;
            const double above_ground = at[1] - 0.5 * at[0];
            if (above_ground < 2 && fabsf(at[0]) < 6) { // Not a tip, nor by the terrain's edge.
                assert_near(above_ground, -0.55, 0.55);
                feet++;
            }
        }
    }
    assert_true(feet > 8);
    karst_model_release(model, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_model_keeps_its_files_beside_it_also_when_baked),
                                       scratch_test(a_file_that_is_missing_private_or_elsewhere_is_named),
                                       scratch_test(a_texture_picks_its_coordinates_and_its_sampler),
                                       scratch_test(levels_and_colliders_are_told_by_their_names),
                                       scratch_test(an_exported_tree_meets_a_slope_all_round)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
