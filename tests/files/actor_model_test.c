/** Reading glTF for actors, and playing its animations. Expected values are worked out from glTF's specification. */
#include "core/model/skeleton.h"
#include "karst/files.h"
#include "support/scratch.h"
#include "support/watched_host.h"

static karst_error error;

static const struct {
    float strip[4][3];
    float times[2];
    float turns[2][4];
    float cubic[2][3][3];
    int16_t normals[4][4];
    uint16_t sparse_place[2];
    float sparse_value[3];
} DATA = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
          {1, 3},
          {{0, 0, 0, 1}, {0, -0.8660254F, 0, -0.5F}}, // 120 degrees about Y, written the long way round.
          {{{0}, {0, 0, 0}, {3, 0, 0}}, {{0}, {8, 0, 0}, {0}}},
          {{0, 0, 32767}, {0, 0, 32767}, {0, 0, 32767}, {0, -32768, 0}},
          {3},
          {2, 2, 0}};

static const char TEXT[] =
    "{'asset':{'version':'2.0'},'scenes':[{'nodes':[1,2,3]}],"
    "'nodes':[{'name':'arm','mesh':0,'matrix':[0,0,-2,0, 0,2,0,0, 2,0,0,0, 5,6,7,1]},{'name':'body','children':[0]},"
    "{'name':'UCX_body','mesh':0},{'name':'mirrored','mesh':0,'scale':[-1,1,1]},{'name':'outside','mesh':0}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':4},'mode':5,'material':0}]}],"
    "'materials':[{'pbrMetallicRoughness':{'roughnessFactor':0.25},'emissiveFactor':[1,0.5,0],'doubleSided':true,"
    "'alphaMode':'MASK','extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}}],"
    "'animations':[{'name':'wave','samplers':[{'input':1,'output':2},{'input':1,'output':3,'interpolation':'"
    "CUBICSPLINE'}],"
    "'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}},{'sampler':1,'target':{'node':1,'path':'"
    "translation'}}]}],"
    "'buffers':[{'uri':'my%20data.bin','byteLength':208}],"
    "'bufferViews':[{'buffer':0,'byteLength':208},{'buffer':0,'byteOffset':160,'byteLength':32,'byteStride':8}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3','sparse':{'count':1,"
    "'indices':{'bufferView':0,'byteOffset':192,'componentType':5123},'values':{'bufferView':0,'byteOffset':196}}},"
    "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':2,'type':'SCALAR'},"
    "{'bufferView':0,'byteOffset':56,'componentType':5126,'count':2,'type':'VEC4'},"
    "{'bufferView':0,'byteOffset':88,'componentType':5126,'count':6,'type':'VEC3'},"
    "{'bufferView':1,'componentType':5122,'normalized':true,'count':4,'type':'VEC3'}]}";

/** The file's text, with the first `from` replaced. */
static char *text_with(const char *from, const char *to) {
    const char *at = strstr(TEXT, from);
    require(at, "the text has no %s", from);
    char *text = text_of("%.*s%s%s", (int)(at - TEXT), TEXT, to, at + strlen(from));
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

static karst_status load_text(const char *text, const karst_host *host, karst_actor_model **model) {
    write_file("my data.bin", &DATA, sizeof DATA);
    write_text("a.gltf", text);
    return karst_actor_model_load("a.gltf", host, model, &error);
}

static karst_actor_model *load(void) {
    karst_actor_model *model;
    assert_ok(load_text(text_with("", ""), NULL, &model), &error);
    return model;
}

TEST(a_file_gives_its_drawn_meshes_materials_and_nodes) {
    karst_actor_model *model = load();
    // The arm and the mirrored strip, whose triangles are wound the other way.
    static const uint32_t INDICES[] = {0, 1, 2, 1, 3, 2, 6, 5, 4, 6, 7, 5};
    assert_int_equal(model->index_count, COUNT(INDICES));
    assert_memory_equal(model->indices, INDICES, sizeof INDICES);
    assert_true(model->vertices[3].position[0] == 2 && model->vertices[3].normal[1] == -1 &&
                model->vertices[0].normal[2] == 1);
    assert_int_equal(model->part_count, 1);
    const karst_actor_part *part = model->parts;
    assert_true(part->roughness == 0.25 && part->metallic == 1 && part->emissive[1] == 2 && part->double_sided);
    assert_true(part->alpha_mode == KARST_ALPHA_MASK && part->alpha_cutoff == 0.5);

    assert_int_equal(karst_actor_model_find_node(model, "body"), model->nodes[0].parent);
    const karst_affine matrix = karst_joint_matrix(&model->rest_pose[model->bones[model->vertices[0].bones[0]].node]);
    static const float ROWS[3][4] = {{0, 0, 2, 5}, {0, 2, 0, 6}, {-2, 0, 0, 7}};
    for (int i = 0; i < 12; i++) {
        assert_near(matrix.rows[i / 4][i % 4], ROWS[i / 4][i % 4], 1e-6);
    }
    karst_actor_model_destroy(model);
}

static karst_joint body_at(const karst_actor_model *model, double seconds, bool loop, double weight) {
    karst_joint pose[5];
    memcpy(pose, model->rest_pose, sizeof pose);
    karst_actor_model_animate(model, karst_actor_model_find_animation(model, "wave"), seconds, loop, weight, pose);
    return pose[1];
}

static double degrees_of(karst_joint joint) {
    return 2 * atan(joint.rotation[1] / (double)joint.rotation[3]) * 180 / M_PI;
}

TEST(animations_interpolate_loop_and_blend) {
    karst_actor_model *model = load();
    assert_true(model->animations[0].duration == 3);
    assert_near(degrees_of(body_at(model, 1.5, false, 1)), 30, 1e-3);
    assert_near(degrees_of(body_at(model, 0, false, 1)), 0, 1e-3);
    assert_near(degrees_of(body_at(model, 9, false, 1)), 120, 1e-3);
    assert_near(degrees_of(body_at(model, -4.5, true, 1)), 30, 1e-3);
    assert_near(degrees_of(body_at(model, 3, false, 0.25)), 30, 1e-3);
    // Hermite's spline halfway: the mean of the ends, and an eighth of the span times the difference of the tangents.
    assert_near(body_at(model, 2, false, 1).translation[0], 4 + 2.0 / 8 * 3, 1e-6);
    karst_actor_model_destroy(model);
}

TEST(a_buffer_may_be_written_out_in_the_text) {
    // Three vertices of bytes: (0, 0, 0), (1, 0, 0) and (0, 2, 255).
    static const char INLINE[] =
        "{\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"buffers\":[{\"uri\":\"data:application/octet-stream;base64,AAAAAQAAAAL/AA==\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":10}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"count\":3,\"type\":\"VEC3\"}]}";
    karst_actor_model *model;
    assert_ok(karst_actor_model_decode(INLINE, strlen(INLINE), NULL, &model, &error), &error);
    assert_true(model->vertices[1].position[0] == 1 && model->vertices[2].position[2] == 255);
    karst_actor_model_destroy(model);
}

TEST(a_damaged_file_is_refused_with_its_fault) {
    static const char *const CASES[][3] = {
        {"'children':[0]", "'children':[0,1]", "own ancestor"},
        {"'byteLength':208},{'buffer'", "'byteLength':209},{'buffer'", "cut short"},
        {"'count':4,'type':'VEC3'}", "'count':5,'type':'VEC3'}", "past its view"},
        {"'count':6", "'count':5", "keys"},
        {"'count':4,'type':'VEC3','s", "'count':4e9,'type':'VEC3','s", "limit"},
        {"my%20data", "/etc/data", "relative"},
        {"'asset'", "'extensionsRequired':['KHR_draco_mesh_compression'],'asset'", "uncompressed"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        karst_actor_model *model;
        assert_int_not_equal(load_text(text_with(CASES[i][0], CASES[i][1]), NULL, &model), KARST_OK);
        assert_null(model);
        assert_contains(error.message, CASES[i][2]);
    }
}

TEST(any_change_of_digits_is_refused_or_safe_to_play) {
    uint64_t seed = 1;
    int accepted = 0;
    for (int round = 0; round < 400; round++) {
        char *text = text_with("", "");
        for (int changed = 0; changed < 2;) {
            char *at = text + random_int(&seed, 0, sizeof TEXT - 2);
            if (*at >= '0' && *at <= '9') {
                *at = (char)random_int(&seed, '0', '9');
                changed++;
            }
        }
        karst_actor_model *model;
        if (load_text(text, NULL, &model) == KARST_OK) {
            assert_true(isfinite(body_at(model, 2, true, 0.5).translation[0]));
            karst_actor_model_destroy(model);
            accepted++;
        }
    }
    assert_in_range(accepted, 20, 380);
}

static karst_status load_with(const karst_host *host, void *text) {
    karst_actor_model *model;
    const karst_status status = load_text(text, host, &model);
    karst_actor_model_destroy(model);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(load_with, text_with("", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_gives_its_drawn_meshes_materials_and_nodes),
        scratch_test(animations_interpolate_loop_and_blend),
        scratch_test(a_buffer_may_be_written_out_in_the_text),
        scratch_test(a_damaged_file_is_refused_with_its_fault),
        scratch_test(any_change_of_digits_is_refused_or_safe_to_play),
        scratch_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
