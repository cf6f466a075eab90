// What only a program that links the library can meet. tests/cli/export checks the files themselves.
#include "files/export/job.h"
#include "support/scratch.h"
#include "support/watched_host.h"

#include <sys/resource.h>

typedef struct attempt {
    karst_terrain *terrain;
    karst_export_desc desc;
} attempt;

static const uint8_t texture_pixels[4] = {10, 90, 170, 250};
static const karst_image texture = {2, 2, 1, KARST_PIXEL_U8, texture_pixels};

static attempt start(const char *path, karst_engine engine) {
    static karst_layer_desc layers[2];
    static karst_material_desc material;
    const karst_noise_desc noise = karst_noise_desc_default();
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 9;
    desc.noise = &noise;
    desc.layer_count = 2;
    layers[0] = layers[1] = karst_layer_desc_default();
    layers[0].albedo = layers[0].normal = &texture;
    layers[0].tiling = 2000;
    material = karst_material_desc_default();
    material.layer_count = 2;
    material.layers = layers;

    attempt made = {.desc = karst_export_desc_default()};
    made.desc.path = path;
    made.desc.engine = engine;
    made.desc.material = &material;
    made.desc.texture_size = 12;
    karst_error error;
    assert_ok(karst_terrain_create(&desc, &made.terrain, &error), &error);
    return made;
}

static karst_status export_with_host(const karst_host *host, void *user) {
    attempt *a = user;
    a->desc.host = host;
    const int before = count_entries(".");
    const karst_status status = karst_export(a->terrain, &a->desc, NULL);
    assert_true(status == KARST_OK || count_entries(".") == before);
    return status;
}

TEST(running_out_of_memory_leaves_nothing_behind) {
    const char *const paths[] = {"a.glb", "b.obj", "c.png", "d.terrain.json"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        attempt a = start(paths[i], i == 3 ? KARST_ENGINE_IGNIFX : KARST_ENGINE_NONE);
        refuse_each_allocation(export_with_host, &a);
        assert_true(file_exists(paths[i]));
        karst_terrain_destroy(a.terrain);
    }
}

static bool count_down(void *user, const char *step, double fraction) {
    (void)step;
    (void)fraction;
    return (*(int *)user)-- > 0;
}

TEST(cancelling_at_any_moment_leaves_nothing_behind) {
    attempt a = start("t.obj", KARST_ENGINE_NONE);
    a.desc.tiles_x = 2;
    karst_host host = karst_host_default();
    host.thread_count = 1;
    host.progress = count_down;
    int allowed = 0;
    for (karst_status status = KARST_CANCELLED; status != KARST_OK; allowed++) {
        int left = allowed;
        host.user = &left;
        status = export_with_host(&host, &a);
        assert_true(status == KARST_OK || status == KARST_CANCELLED);
    }
    assert_true(allowed > 4);
    assert_int_equal(count_entries("."), 8);
    karst_terrain_destroy(a.terrain);
}

TEST(more_tiles_than_a_process_may_hold_open) {
    karst_terrain *terrain;
    karst_terrain_desc ground = karst_terrain_desc_default();
    ground.samples_x = ground.samples_z = 41;
    karst_export_desc desc = karst_export_desc_default();
    desc.path = "t.glb";
    desc.content = KARST_EXPORT_COLLIDER;
    desc.tiles_x = 40;
    desc.tiles_z = 30;
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){256, 256}), 0);
    karst_error error;
    assert_ok(karst_terrain_create(&ground, &terrain, &error), &error);
    assert_ok(karst_export(terrain, &desc, &error), &error);
    assert_int_equal(count_entries("."), 1200);
    karst_terrain_destroy(terrain);
}

TEST(the_transform_changes_nothing) {
    attempt a = start("before.png", KARST_ENGINE_NONE);
    a.desc.content = KARST_EXPORT_NORMAL;
    karst_error error;
    assert_ok(karst_export(a.terrain, &a.desc, &error), &error);
    const karst_transform moved = {{100, -20, 7}, {2, 0.5, 3}, 35};
    assert_ok(karst_terrain_set_transform(a.terrain, &moved, &error), &error);
    a.desc.path = "after.png";
    assert_ok(karst_export(a.terrain, &a.desc, &error), &error);
    size_t size;
    const char *before = read_file("before.png", &size);
    assert_memory_equal(read_file("after.png", NULL), before, size);
    karst_terrain_destroy(a.terrain);
}

TEST(decimals_agree_with_printf) {
    assert_string_equal(DECIMAL(-1e-9), "0");
    assert_string_equal(DECIMAL(1200), "1200");
    assert_string_equal(DECIMAL(-0.0500004), "-0.05");
    uint64_t seed = 1;
    for (int32_t i = 0; i < 2000; i++) {
        const double value = random_between(&seed, -1, 1) * pow(10, random_int(&seed, -7, 5));
        assert_near(strtod(DECIMAL(value), NULL), strtod(text_of("%.6f", value), NULL), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(running_out_of_memory_leaves_nothing_behind),
        scratch_test(cancelling_at_any_moment_leaves_nothing_behind),
        scratch_test(more_tiles_than_a_process_may_hold_open),
        scratch_test(the_transform_changes_nothing),
        scratch_test(decimals_agree_with_printf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
