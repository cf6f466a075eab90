#include "cli/support/run.h"
#include "karst/files.h"

static void write_document(void) {
    write_text("hill.terrain.json", "{\"format\": \"karst.terrain\", \"resolution\": 65, \"noise\": {},\n"
                                    " \"layers\": [{\"name\": \"clay\", \"color\": [0.8, 0.2, 0.1]}]}");
}

static karst_image load(const char *path) {
    karst_image image;
    karst_error error;
    assert_ok(karst_image_load(path, 100, NULL, &image, &error), &error);
    return image;
}

static const uint8_t *pixel(const karst_image *image, uint32_t x, uint32_t y) {
    return (const uint8_t *)image->pixels + image->channels * (y * image->width + x);
}

TEST(render_frames_the_terrain_under_the_sky) {
    write_document();
    const run_result result =
        assert_succeeds(run_karst("render", "hill.terrain.json", "-o", "a.png", "--size", "67x40"));
    assert_string_equal(result.errors, "");
    karst_image image = load("a.png");
    assert_true(image.width == 67 && image.height == 40 && image.channels == 3 && image.type == KARST_PIXEL_U8);
    assert_true(pixel(&image, 33, 20)[0] > pixel(&image, 33, 20)[2] + 20);
    assert_true(pixel(&image, 33, 0)[2] > pixel(&image, 33, 0)[0]);
    karst_image_release(&image, NULL);
}

TEST(render_obeys_the_camera_and_warns_of_one_underground) {
    write_document();
    const run_result result = assert_succeeds(run_karst("render", "hill.terrain.json", "-o", "a.png", "--size", "16x16",
                                                        "--eye", "0,-5,0", "--target", "0,100,0"));
    assert_contains(result.errors, "under the ground");
    karst_image image = load("a.png");
    assert_true(pixel(&image, 8, 8)[2] > pixel(&image, 8, 8)[0] + 20);
    karst_image_release(&image, NULL);
    const run_result beside = assert_succeeds(
        run_karst("render", "hill.terrain.json", "-o", "a.png", "--size", "16x16", "--eye", "9000,-5,0"));
    assert_string_equal(beside.errors, "");
}

TEST(render_draws_a_damaged_world_and_says_what_it_lacks) {
    write_text("land.terrain.json", "{\"format\": \"karst.terrain\", \"resolution\": [1025, 257], \"noise\": {},"
                                    " \"size\": {\"width\": 1024, \"depth\": 256},"
                                    " \"layers\": [{\"name\": \"clay\", \"color\": [0.8, 0.2, 0.1]}]}");
    assert_succeeds(run_karst("bake", "land.terrain.json", "-o", "world"));
    assert_succeeds(run_program(ARGUMENTS("sh", "-c", "rm world/heights/1/0/0-*"), ""));
    const run_result result = assert_succeeds(run_karst("render", "world", "-o", "a.png", "--size", "16x16", "--eye",
                                                        "-9,150,-20", "--target", "-9,0,0", "--budget", "1.5"));
    assert_contains(result.errors, "world/heights/1/0/0-");
    assert_contains(result.errors, "a larger --budget");
    karst_image image = load("a.png");
    assert_true(pixel(&image, 8, 8)[0] > pixel(&image, 8, 8)[2] + 20);
    karst_image_release(&image, NULL);
}

TEST(render_streams_a_vast_document_and_shows_its_saved_game) {
    write_text("land.terrain.json", "{\"format\": \"karst.terrain\", \"resolution\": [32769, 65],"
                                    " \"size\": {\"width\": 32768, \"depth\": 64}, \"layers\": ["
                                    "{\"name\": \"slate\", \"color\": [0.1, 0.2, 0.8]},"
                                    " {\"name\": \"clay\", \"color\": [0.8, 0.2, 0.1]}]}");
    assert_succeeds(
        run_karst_with_input("{\"dab\":{\"tool\":\"paint\",\"position\":[0,0,0],\"softness\":0,\"layer\":1}}", "query",
                             "land.terrain.json", "--save", "game.save"));
    assert_succeeds(run_karst("render", "land.terrain.json", "--save", "game.save", "-o", "a.png", "--size", "16x16",
                              "--eye", "0,100,-1", "--target", "0,0,0", "--fov", "30"));
    karst_image image = load("a.png");
    assert_true(pixel(&image, 8, 8)[0] > pixel(&image, 8, 8)[2] + 20);
    assert_true(pixel(&image, 1, 8)[2] > pixel(&image, 1, 8)[0] + 20);
    karst_image_release(&image, NULL);
}

TEST(without_a_driver_render_says_what_to_install) {
    write_document();
    write_text("a.png", "the old picture");
#define NO_DRIVER "env", "VK_DRIVER_FILES=none.json", "VK_ICD_FILENAMES=none.json", KARST_PROGRAM
    assert_fails_with(run_program(ARGUMENTS(NO_DRIVER, "render", "hill.terrain.json", "-o", "a.png"), ""),
                      "mesa-vulkan-drivers");
    assert_string_equal(read_file("a.png", NULL), "the old picture");
    assert_succeeds(run_program(ARGUMENTS(NO_DRIVER, "info", "hill.terrain.json"), ""));
}

TEST(render_and_schema_never_replace_a_terrains_own_files) {
    const karst_image heights = {2, 2, 1, KARST_PIXEL_U16, (const uint16_t[]){1, 2, 3, 4}};
    assert_int_equal(karst_png_save("hill.png", &heights, NULL, NULL), KARST_OK);
    const char *text = "{\"format\": \"karst.terrain\", \"resolution\": 2, \"heightmap\": {\"source\": \"hill.png\"}}";
    write_text("hill.terrain.json", text);
    assert_fails_with(run_karst("render", "hill.terrain.json", "-o", "./hill.png", "--size", "8x8"), "KST-0453");
    assert_fails_with(run_karst("schema", "-o", "hill.terrain.json"), "the name of a terrain");
    assert_string_equal(read_file("hill.terrain.json", NULL), text);
    assert_succeeds(run_karst("info", "hill.terrain.json"));
}

TEST(render_refuses_bad_arguments) {
    write_document();
    assert_fails_with(run_karst("render", "hill.terrain.json", "-o", "a.png", "--size", "9000x10"), "8192");
    assert_fails_with(
        run_karst("render", "hill.terrain.json", "-o", "a.png", "--eye", "1,200,3", "--target", "1,200,3"),
        "different");
    assert_fails_with(run_karst("render", "hill.terrain.json", "-o", "a.jpg"), ".png");
    assert_fails_with(run_karst("render", "missing.terrain.json", "-o", "a.png"), "missing.terrain.json");
    assert_false(file_exists("a.png"));
}

TEST(a_sun_that_a_panorama_overrides_is_named) {
    const karst_image grey = {2, 1, 1, KARST_PIXEL_U8, (uint8_t[]){128, 128}};
    assert_ok(karst_png_save("sky.png", &grey, NULL, NULL), NULL);
    write_text("a.terrain.json", "{\"format\": \"karst.terrain\", \"resolution\": 33,"
                                 " \"environment\": {\"sky\": {\"image\": \"sky.png\"}}}");
    const run_result result = run_karst("render", "a.terrain.json", "-o", "a.png", "--size", "16x16", "--sun", "90,5");
    assert_contains(assert_succeeds(result).errors, "--sun does nothing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(render_frames_the_terrain_under_the_sky),
        scratch_test(a_sun_that_a_panorama_overrides_is_named),
        scratch_test(render_obeys_the_camera_and_warns_of_one_underground),
        scratch_test(render_draws_a_damaged_world_and_says_what_it_lacks),
        scratch_test(render_streams_a_vast_document_and_shows_its_saved_game),
        scratch_test(without_a_driver_render_says_what_to_install),
        scratch_test(render_and_schema_never_replace_a_terrains_own_files),
        scratch_test(render_refuses_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
