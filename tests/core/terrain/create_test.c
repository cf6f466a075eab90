#include "core/support/ground.h"
#include "support/digest.h"
#include "support/watched_host.h"

TEST(value_noise_gives_the_check_value_of_its_specification) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.seed = 7;
    noise.octaves = 4;
    noise.frequency = 0.05;
    noise.height = 1;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 33;
    desc.width = desc.depth = 64;
    desc.noise = &noise;
    karst_terrain *terrain;
    assert_ok(karst_terrain_create(&desc, &terrain, NULL), NULL);
    assert_int_equal(digest_heights(terrain), 264694883);
    karst_terrain_destroy(terrain);
}

TEST(terraced_noise_has_no_pit) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.terraces = 5;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 33;
    desc.noise = &noise;
    for (noise.seed = 0; noise.seed < 20; noise.seed++) {
        karst_terrain *terrain;
        assert_ok(karst_terrain_create(&desc, &terrain, NULL), NULL);
        assert_near(karst_terrain_get_info(terrain)->heights.low, 0, 0);
        assert_near(karst_terrain_get_info(terrain)->heights.high, 80, 0);
        karst_terrain_destroy(terrain);
    }
}

/** Ridged noise under rules of every kind. */
static karst_status build_everything(const karst_host *host, uint32_t layers, uint32_t *digest) {
    const karst_image image = {2, 1, 1, KARST_PIXEL_U8, (uint8_t[]){90, 255}};
    karst_noise_desc noise = karst_noise_desc_default();
    noise.ridged = true;
    karst_rule_desc rules[10];
    for (uint32_t i = 0; i < COUNT(rules); i++) {
        rules[i] = karst_rule_desc_default();
        rules[i].layer = i % layers;
        rules[i].height.low = i * 5;
        rules[i].slope.high = 70 - i * 5;
        rules[i].noise = i % 2;
    }
    rules[0].aspect = (karst_band){300, 100, -1};
    rules[1].curvature.low = 0;
    rules[2].mask = &image;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = 300;
    desc.samples_z = 260;
    desc.noise = &noise;
    desc.holes = &image;
    desc.layer_count = layers;
    desc.rule_count = COUNT(rules);
    desc.rules = rules;
    desc.host = host;
    karst_terrain *terrain;
    const karst_status status = karst_terrain_create(&desc, &terrain, NULL);
    *digest = terrain ? digest_terrain(terrain) : 0;
    karst_terrain_destroy(terrain);
    return status;
}

TEST(bits_are_the_same_for_any_thread_count_and_kernel) {
    for (uint32_t layers = 3; layers <= 9; layers += 3) {
        uint32_t digests[3];
        for (uint32_t i = 0; i < 3; i++) {
            karst_host host = karst_host_default();
            host.thread_count = 1 + 2 * i;
            host.baseline_kernels = i == 1;
            assert_ok(build_everything(&host, layers, &digests[i]), NULL);
            assert_int_equal(digests[i], digests[0]);
        }
    }
}

static karst_status attempt_everything(const karst_host *host, void *user) {
    return build_everything(host, 5, user);
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(attempt_everything, &(uint32_t){0});
}

static void assert_refused(karst_terrain_desc desc, const char *code, const char *pointer, const char *words) {
    watched_host watched;
    watch_host(&watched);
    desc.host = &watched.host;
    karst_terrain *terrain;
    karst_error error;
    assert_int_not_equal(karst_terrain_create(&desc, &terrain, &error), KARST_OK);
    assert_null(terrain);
    assert_int_equal(watched.live, 0);
    assert_string_equal(error.code, code);
    assert_string_equal(error.pointer, pointer);
    assert_contains(error.message, words);
}

#define REFUSE(change, code, pointer, words)                                                                           \
    do {                                                                                                               \
        karst_terrain_desc desc = karst_terrain_desc_default();                                                        \
        desc.samples_x = desc.samples_z = 2;                                                                           \
        (void)(change);                                                                                                \
        assert_refused(desc, code, pointer, words);                                                                    \
    } while (0)

TEST(a_bad_description_is_refused_with_its_pointer) {
    const float heights[] = {0, 1, NAN, 3};
    const char *const twins[] = {"a", "a"};
    const karst_image maps[2] = {{1, 1, 1, KARST_PIXEL_U8, "x"}, {2, 1, 1, KARST_PIXEL_U8, "xy"}};
    karst_noise_desc noise = karst_noise_desc_default();
    karst_rule_desc rule = karst_rule_desc_default();
    REFUSE(desc.samples_z = 1, "IGX-1602", "/resolution", "too few");
    REFUSE(desc.samples_x = 16386, "KST-0003", "/resolution", "16385");
    REFUSE(desc.depth = NAN, "IGX-1601", "/size/depth", "size");
    REFUSE(desc.heights = heights, "KST-0010", "/heightmap/source", "sample (0, 1)");
    REFUSE(desc.layer_count = 256, "IGX-1605", "/layers", "255");
    REFUSE((desc.layer_count = 2, desc.layer_names = twins), "IGX-1601", "/layers/1/name", "rename");
    REFUSE(desc.fallback_layer = 1, "IGX-1611", "/material/fallback", "no layer 1");
    REFUSE(desc.chunking.size = 12, "IGX-1602", "/chunks/size", "multiple of 8");
    REFUSE((desc.layer_count = 5, desc.control_map_count = 2, desc.control_maps = maps), "IGX-1606", "/splat/control/1",
           "same size");
    REFUSE((noise.lacunarity = 1e200, desc.noise = &noise), "IGX-1601", "/noise/lacunarity", "overflows");
    REFUSE((rule.slope.low = 50, rule.slope.high = 9, desc.rule_count = 1, desc.rules = &rule), "IGX-1601",
           "/splatRules/0/slope", "swap");
    REFUSE((rule.layer = 1, desc.rule_count = 1, desc.rules = &rule), "IGX-1611", "/splatRules/0/layer", "layer");
    REFUSE(desc.struct_size = 0, "KST-0001", "", "karst_terrain_desc_default()");
}

TEST(a_caller_built_against_a_shorter_description_gets_the_defaults) {
    const size_t size = offsetof(karst_terrain_desc, layer_count);
    karst_terrain_desc *old = malloc(sizeof *old);
    memset(old, 0xFF, sizeof *old);
    karst_terrain_desc_init(old, size);
    assert_int_equal(old->layer_count, UINT32_MAX);
    karst_terrain *terrain;
    assert_ok(karst_terrain_create(old, &terrain, NULL), NULL);
    assert_int_equal(karst_layer_find(terrain, "ground"), 0);
    assert_int_equal(karst_layer_find(terrain, "Ground"), -1);
    assert_null(karst_layer_name(terrain, 1));
    assert_int_equal(karst_terrain_get_info(terrain)->chunks_x, 8);
    karst_terrain_destroy(terrain);
    free(old);
}

TEST(an_error_reads_as_one_line) {
    char text[KARST_ERROR_TEXT_SIZE];
    karst_error error = {.line = 3, .code = "IGX-1601", .message = "too small", .file = "a.json", .pointer = "/size"};
    assert_string_equal(karst_error_format(&error, text, sizeof text), "a.json:3 /size: too small (IGX-1601)");
    error = (karst_error){.code = "KST-0001", .message = "caf\xC3\xA9"};
    assert_string_equal(karst_error_format(&error, text, sizeof text), "caf\xC3\xA9 (KST-0001)");
    assert_null(strchr(karst_error_format(&error, text, 5), 0xC3));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(value_noise_gives_the_check_value_of_its_specification),
                                       cmocka_unit_test(terraced_noise_has_no_pit),
                                       cmocka_unit_test(bits_are_the_same_for_any_thread_count_and_kernel),
                                       cmocka_unit_test(running_out_of_memory_leaks_nothing),
                                       cmocka_unit_test(a_bad_description_is_refused_with_its_pointer),
                                       cmocka_unit_test(a_caller_built_against_a_shorter_description_gets_the_defaults),
                                       cmocka_unit_test(an_error_reads_as_one_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
