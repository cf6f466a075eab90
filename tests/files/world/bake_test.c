/** A baked world against the same document built whole, and bakes against each other. */
#include "files/support/worlds.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/** Tiles meet at x = -44 and 212, and at z = 106. Everything here crosses one of those lines. */
#define LAND(hill, ...)                                                                                                \
    "{\"format\": \"karst.terrain\", \"size\": {\"width\": 600, \"depth\": 300, \"height\": 90},"                      \
    "\"resolution\": [601, 301], \"noise\": {\"type\": \"gradient\", \"octaves\": 4, \"base\": -30},"                  \
    "\"layers\": [{\"name\": \"grass\"}, {\"name\": \"rock\"}, {\"name\": \"road\"}],"                                 \
    "\"splatRules\": [{\"layer\": \"grass\", \"slope\": [null, 15]}, {\"layer\": \"rock\", \"slope\": [15, null]}],"   \
    "\"brushes\": [{\"mode\": \"raise\", \"position\": [100, " #hill ", -50], \"innerRadius\": 9}" __VA_ARGS__ "]}"

static void assert_bakes_faithfully(const char *text) {
    karst_terrain *whole = load_terrain(text);
    write_text("test.terrain.json", text);
    BAKE("world");
    karst_world *world = open_world("world", 64 * MIB);
    load_everything(world);
    assert_same_ground(karst_world_get_terrain(world), whole);
    assert_int_equal(world_host.warning_count, 0);
    karst_world_close(world);
    assert_int_equal(world_host.live, 0);
    karst_terrain_destroy(whole);
}

static void write_speckles(const char *path, uint32_t width, uint32_t height, uint32_t channels, uint64_t seed) {
    write_text(path, "");
    uint8_t *pixels = malloc((size_t)width * height * channels);
    for (size_t i = 0; i < (size_t)width * height * channels; i++) {
        pixels[i] = (uint8_t)(random_bits(&seed) % 140);
    }
    karst_error error;
    assert_ok(karst_png_save(path, &(karst_image){width, height, channels, KARST_PIXEL_U8, pixels}, NULL, &error),
              &error);
    free(pixels);
}

TEST(noise_brushes_caves_and_volumes_are_as_in_memory) {
    const char *text = KARST_TERRAIN(
        "size" : {"width" : 1200, "depth" : 450, "height" : 90}, "resolution" : [ 601, 301 ],
        "noise" : {"type" : "gradient", "octaves" : 5, "base" : -40},
        "layers" : [ {"name" : "grass"}, {"name" : "rock"}, {"name" : "road"} ],
        "splatRules" : [ {"layer" : "grass", "curvature" : [ null, 1 ], "noise" : 1}, {"layer" : "rock", "slope" : [ 15, null ]} ],
        "brushes" : [
            {"mode" : "set", "path" : [ [ -500, 0, -200 ], [ -88, 0, 159 ], [ 590, 0, 100 ] ], "innerRadius" : 5,
             "follow" : {"maxGrade" : 0.05}, "paint" : {"layer" : "road"}},
            {"mode" : "smooth", "position" : [ -88, 0, 159 ], "innerRadius" : 40, "blur" : 20},
            {"mode" : "displace", "position" : [ -130, 0, 159 ], "innerRadius" : 9, "noise" : {"strength" : 9}, "priority" : -1},
            {"mode" : "smooth", "position" : [ -110, 0, 150 ], "innerRadius" : 20},
            {"mode" : "hole", "position" : [ 424, 0, 159 ], "innerRadius" : 9},
            {"mode" : "set", "position" : [ -88, 10, 0 ], "innerRadius" : 30},
            {"mode" : "carve", "path" : [ [ -110, 10, 0 ], [ -70, 2, 9 ] ], "innerRadius" : 6},
            {"mode" : "fill", "position" : [ 600, 30, 225 ], "innerRadius" : 8},
            {"mode" : "carve", "position" : [ 0, 75, 0 ], "innerRadius" : 5, "tags" : ["isle"]}
        ],
        "volumes" : [ {"position" : [ 0, 80, 0 ], "size" : 30, "resolution" : 16, "fillHeight" : 10, "tags" : ["isle"]} ]);
    assert_bakes_faithfully(text);
    karst_world *world = open_world("world", 64 * MIB);
    const karst_terrain_info *info = karst_terrain_get_info(karst_world_get_terrain(world));
    assert_true(info->cave_triangle_count > 1000 && info->hole_count > 50);
    assert_int_equal(karst_world_get_info(world)->level_count, 3);
    karst_world_close(world);
}

TEST(a_raw_heightmap_with_painted_maps_and_sculpting_is_as_in_memory) {
    static uint16_t levels[270][513];
    uint64_t seed = 1;
    for (size_t i = 0; i < 270 * 513; i++) {
        levels[i / 513][i % 513] = (uint16_t)(i / 513 * 100 + random_bits(&seed) % 300);
    }
    write_file("land.r16", levels, sizeof levels);
    write_speckles("holes.png", 40, 30, 1, 2);
    for (int i = 0; i < 3; i++) {
        write_speckles(text_of("paint%d.png", i), 100, 520, 4, 3 + i);
    }
    const char *text = KARST_TERRAIN("resolution"
                                     : [ 513, 270 ], "heightmap"
                                     : {"source" : "land.r16", "flipRows" : true, "offset" : -7}, "surface"
                                     : "bilinear", "holes"
                                     : "holes.png", "layers"
                                     :
                                     [
                                         {"name" : "a"}, {"name" : "b"}, {"name" : "c"}, {"name" : "d"}, {"name" : "e"},
                                         {"name" : "f"}, {"name" : "g"}, {"name" : "h"}, {"name" : "i"}
                                     ],
                                     "splat"
                                     : {"control" : [ "paint0.png", "paint1.png", "paint2.png" ]}, "brushes"
                                     : [ {
                                         "mode" : "paint",
                                         "position" : [ 0, 0, 0 ],
                                         "innerRadius" : 30,
                                         "paint" : {"layer" : "i", "strength" : 0.7}
                                     } ]);
    karst_terrain *sculpted = load_terrain(text);
    karst_error error;
    const karst_region corner = {255, 255, 2, 2}, texels = {50, 255, 2, 2};
    assert_ok(karst_terrain_set_heights(sculpted, corner, (float[]){1, 2, 3, 4}, &error), &error);
    assert_ok(karst_terrain_set_weights(sculpted, 2, texels, (uint8_t[]){9, 99, 199, 255}, &error), &error);
    assert_ok(karst_terrain_set_holes(sculpted, corner, (uint8_t[]){1, 0, 0, 1}, &error), &error);
    assert_ok(karst_terrain_commit(sculpted, &error), &error);
    write_text("test.terrain.json", text);
    assert_ok(karst_sculpt_save(sculpted, "test.terrain.sculpt", NULL, &error), &error);
    BAKE("world");
    karst_world *world = open_world("world", 64 * MIB);
    load_everything(world);
    assert_same_ground(karst_world_get_terrain(world), sculpted);
    karst_world_close(world);
    karst_terrain_destroy(sculpted);
}

TEST(steps_that_need_the_whole_field_bake_while_it_fits) {
    assert_bakes_faithfully(JSON({"resolution" : 513}));
    assert_bakes_faithfully(KARST_TERRAIN("resolution"
                                          : [ 270, 40 ], "erosion"
                                          : {}, "layers"
                                          : [ {"name" : "dry"}, {"name" : "wet"} ], "splatRules"
                                          : [ {"layer" : "wet", "flow" : [ 0.3, null ]} ]));
    assert_bakes_faithfully(KARST_TERRAIN("resolution" : 2));
}

static void assert_bake_refused(const char *text, const char *part) {
    write_text("test.terrain.json", text);
    karst_error error;
    char formatted[KARST_ERROR_TEXT_SIZE];
    assert_int_not_equal(try_bake((karst_bake_desc){.folder = "world"}, NULL, &error), KARST_OK);
    assert_contains(karst_error_format(&error, formatted, sizeof formatted), part);
    assert_false(file_exists("world/" KARST_WORLD_INDEX));
}

TEST(what_cannot_be_baked_is_refused_with_the_reason) {
    assert_bake_refused(KARST_TERRAIN("resolution" : 1048578), "the limit is 1048577 samples a side");
    float heights[3][300] = {[2][280] = NAN};
    write_file("land.r32", heights, sizeof heights);
    assert_bake_refused(KARST_TERRAIN("resolution"
                                      : [ 300, 4 ], "heightmap"
                                      : {"source" : "land.r32"}),
                        "it would fit \"resolution\": 30");
    assert_bake_refused(KARST_TERRAIN("resolution"
                                      : [ 300, 3 ], "heightmap"
                                      : {"source" : "land.r32"}),
                        "/heightmap/source: land.r32: the height in column 280 of row 2 is NaN");
    assert_bake_refused(KARST_TERRAIN("heightmap" : {"source" : "lost.r32"}), "lost.r32: cannot read it");
}

TEST(precision_bounds_the_error_and_saves_room) {
    karst_terrain *whole = load_terrain(LAND(70));
    write_text("test.terrain.json", LAND(70));
    const karst_bake_result exact = BAKE("world");
    const karst_bake_result rounded = BAKE("world", .precision = 0.02);
    assert_true(rounded.bytes < exact.bytes * 2 / 3);
    karst_world *world = open_world("world", 64 * MIB);
    load_everything(world);
    static float heights[2][301 * 601];
    karst_read_heights(whole, (karst_region){0, 0, 601, 301}, 1, heights[0]);
    karst_read_heights(karst_world_get_terrain(world), (karst_region){0, 0, 601, 301}, 1, heights[1]);
    double worst = 0;
    for (size_t i = 0; i < COUNT(heights[0]); i++) {
        worst = fmax(worst, fabs((double)heights[0][i] - heights[1][i]));
    }
    const double stated = karst_world_get_info(world)->precision;
    assert_true(worst > 0.01 && worst <= stated && stated <= 0.02);
    karst_world_close(world);
    karst_terrain_destroy(whole);
}

TEST(shards_threads_and_mending_give_the_same_bytes) {
    write_text("test.terrain.json", LAND(70));
    assert_int_equal(BAKE("single").baked_count, 2 * (6 + 2 + 1));
    karst_host plain = karst_host_default();
    plain.thread_count = 1;
    plain.baseline_kernels = true;
    uint64_t baked = 0;
    for (uint32_t shard = 7; shard > 0; shard--) {
        baked += BAKE("shared", .shard = shard, .shard_count = 7, .host = &plain).baked_count;
    }
    assert_int_equal(baked, 2 * 6);
    assert_false(file_exists("shared/" KARST_WORLD_INDEX));
    assert_int_equal(BAKE("shared").kept_count, 2 * 6);
    assert_same_folders("single", "shared");

    assert_int_equal(truncate(only_file("shared/heights/0/0/1-*"), 100), 0);
    assert_int_equal(unlink(only_file("shared/weights/1/0/0-*")), 0);
    write_text("shared/heights/0/0/.karst-1-2.tmp", "left by a kill");
    assert_int_equal(BAKE("shared").baked_count, 2);
    assert_same_folders("single", "shared");
}

TEST(a_change_redoes_only_its_tiles_and_spares_other_files) {
    write_text("test.terrain.json", LAND(70));
    BAKE("world");
    const char *const strangers[] = {"notes.txt", "heights/0/0/readme", "files/0123456789abcdef.png",
                                     "heights/old/1.tile"};
    for (size_t i = 0; i < COUNT(strangers); i++) {
        write_text(text_of("world/%s", strangers[i]), "mine");
        write_text(text_of("fresh/%s", strangers[i]), "mine");
    }
    write_text("test.terrain.json", LAND(80));
    const karst_bake_result moved = BAKE("world");
    assert_int_equal(moved.baked_count, 2 * 3);
    assert_int_equal(moved.removed_count, 2 * 3);
    write_text("test.terrain.json",
               LAND(80, ", {\"mode\": \"paint\", \"position\": [280, 0, 140], \"paint\": {\"layer\": \"road\"}}"));
    assert_int_equal(BAKE("world").baked_count, 3);
    BAKE("fresh");
    assert_same_folders("world", "fresh");
    for (size_t i = 0; i < COUNT(strangers); i++) {
        assert_true(file_exists(text_of("world/%s", strangers[i])));
    }
}

TEST(a_changed_sample_of_a_heightmap_redoes_only_its_tiles) {
    static float heights[3][800];
    write_file("land.r32", heights, sizeof heights);
    write_text("test.terrain.json", KARST_TERRAIN("resolution" : [ 800, 3 ], "heightmap" : {"source" : "land.r32"}));
    assert_int_equal(BAKE("world").baked_count, 4 + 2 + 1);
    heights[1][255] = 1e-30F;
    write_file("land.r32", heights, sizeof heights);
    assert_int_equal(BAKE("world").baked_count, 2 + 1 + 1);
}

static bool note_early_parents(void *user, const char *step, double fraction) {
    *(bool *)user |= strcmp(step, "baking tiles") == 0 && fraction < 1 && access("world/heights/1", F_OK) == 0;
    return true;
}

TEST(parents_that_are_baked_before_the_last_leaves_are_the_same) {
    // 523 rows of two tiles, so a batch of parents is ready before the end.
    write_text("test.terrain.json", KARST_TERRAIN("size"
                                                  : {"width" : 257, "depth" : 133800}, "resolution"
                                                  : [ 258, 133801 ], "noise"
                                                  : {"type" : "gradient", "octaves" : 1}));
    bool were_early = false;
    karst_host host = karst_host_default();
    host.user = &were_early;
    host.progress = note_early_parents;
    karst_error error;
    assert_ok(try_bake((karst_bake_desc){.folder = "world", .host = &host}, NULL, &error), &error);
    assert_true(were_early);
    // With every child there from the start, a second bake would find any parent that had missed one.
    assert_int_equal(BAKE("world").baked_count, 0);
}

static bool cancel_at_coarser_levels(void *user, const char *step, double fraction) {
    (void)user, (void)fraction;
    return strcmp(step, "baking coarser levels") != 0;
}

TEST(a_full_disk_or_a_stop_leaves_the_earlier_world_whole) {
    karst_terrain *earlier = load_terrain(LAND(70));
    write_text("test.terrain.json", LAND(70));
    BAKE("world");
    write_text("test.terrain.json", LAND(80));

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, usual.rlim_max});
    karst_error error;
    const karst_status status = try_bake((karst_bake_desc){.folder = "world"}, NULL, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, KARST_IO_FAILED);
    assert_contains(error.file, ".tile");
    karst_host stopping = karst_host_default();
    stopping.progress = cancel_at_coarser_levels;
    assert_int_equal(try_bake((karst_bake_desc){.folder = "world", .host = &stopping}, NULL, &error), KARST_CANCELLED);

    karst_world *world = open_world("world", 64 * MIB);
    load_everything(world);
    assert_same_ground(karst_world_get_terrain(world), earlier);
    karst_world_close(world);
    karst_terrain_destroy(earlier);
    assert_int_equal(BAKE("world").baked_count, 2);
    BAKE("fresh");
    assert_same_folders("world", "fresh");
}

TEST(a_world_carries_its_own_files_and_its_scatter) {
    write_speckles("art/grass.png", 8, 8, 3, 1);
    write_speckles("art/density.png", 8, 8, 1, 2);
    const char *text = KARST_TERRAIN(
        "resolution"
        : [ 300, 40 ], "noise"
        : {"type" : "gradient"}, "environment"
        : {"sea" : {"level" : 3}}, "layers"
        : [ {"name" : "grass", "albedo" : "art/grass.png"} ], "brushes"
        :
        [ {"mode" : "set", "path" : [ [ -200, 40, 0 ], [ 200, 40, 90 ] ], "innerRadius" : 30, "clearScatter" : true} ],
        "scatter"
        : [ {"mesh" : "pine", "density" : 0.02, "densityMap" : {"source" : "art/density.png", "flipRows" : true}} ]);
    write_text("test.terrain.json", text);
    karst_document *documents[2] = {load_document(text)};
    karst_terrain *whole = load_terrain(text);
    BAKE("world");
    assert_true(rename("art", "gone") == 0 && rename("world", "moved") == 0);
    karst_world *world = open_world("moved/", 64 * MIB);
    karst_error error;
    assert_ok(karst_world_load_document(world, "moved/" KARST_WORLD_INDEX, NULL, &documents[1], &error), &error);
    const karst_document_info *about = karst_document_get_info(documents[1]);
    assert_string_equal(about->name, "test");
    assert_true(about->environment->sea_level == 3 && about->material->layers->albedo->width == 8);
    load_everything(world);
    static karst_instance instances[2][4000];
    uint64_t counts[2];
    for (int i = 0; i < 2; i++) {
        karst_scatter *scatter = NULL;
        assert_ok(karst_scatter_create(i ? karst_world_get_terrain(world) : whole,
                                       karst_document_get_info(documents[i])->scatter, &scatter, &error),
                  &error);
        counts[i] =
            karst_scatter_query(scatter, 0, (karst_vec2){-999, -999}, (karst_vec2){999, 999}, instances[i], 4000);
        karst_scatter_destroy(scatter);
        karst_document_destroy(documents[i]);
    }
    assert_in_range(counts[0], 500, 4000);
    assert_int_equal(counts[1], counts[0]);
    for (size_t i = 0; i < counts[0]; i++) {
        assert_true(instances[0][i].id == instances[1][i].id &&
                    instances[0][i].position.y == instances[1][i].position.y);
    }
    karst_world_close(world);
    karst_terrain_destroy(whole);
}

static karst_status bake_and_load(const karst_host *host, void *user) {
    const char *folder = text_of("world%d", ++*(int *)user);
    karst_status status = try_bake((karst_bake_desc){.folder = folder, .precision = 1, .host = host}, NULL, NULL);
    karst_world_desc desc = karst_world_desc_default();
    desc.host = host;
    desc.thread_count = 0;
    karst_world *world = NULL;
    status = status == KARST_OK ? karst_world_load(folder, &desc, &world, NULL) : status;
    karst_terrain *piece = NULL;
    karst_region cells = {250, 0, 9, 2};
    status =
        status == KARST_OK ? karst_terrain_extract(karst_world_get_terrain(world), &cells, true, &piece, NULL) : status;
    karst_terrain_destroy(piece);
    karst_world_close(world);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    write_text("test.terrain.json",
               KARST_TERRAIN("size"
                             : {"width" : 259, "depth" : 2, "height" : 1}, "resolution"
                             : [ 260, 3 ], "noise"
                             : {"type" : "gradient"}, "brushes"
                             :
                             [ {"mode" : "carve", "position" : [ 123, 0, 0 ], "innerRadius" : 1, "outerRadius" : 0} ]));
    int attempt = 0;
    refuse_each_allocation(bake_and_load, &attempt);
}

static void paint(karst_terrain *terrain, uint32_t layer, double radius, double strength) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = KARST_TOOL_PAINT;
    dab.layer = layer;
    dab.radius = radius;
    dab.softness = 0;
    dab.strength = strength;
    karst_error error;
    assert_ok(karst_terrain_dab(terrain, &dab, &error), &error);
    assert_ok(karst_terrain_commit(terrain, &error), &error);
}

TEST(an_edit_does_not_lay_the_baked_paint_of_a_coarse_tile_twice) {
    const char *text =
        KARST_TERRAIN("size"
                      : {"width" : 600, "depth" : 600, "height" : 1}, "resolution" : 601, "layers"
                      : [ {"name" : "grass"}, {"name" : "road"}, {"name" : "moss"}, {"name" : "ash"} ], "brushes"
                      : [ {"mode" : "paint", "innerRadius" : 100, "paint" : {"layer" : "road", "strength" : 0.5}} ]);
    karst_terrain *whole = load_terrain(text);
    paint(whole, 2, 100, 0.5);
    karst_error error;
    assert_ok(karst_sculpt_save(whole, "test.terrain.sculpt", NULL, &error), &error);
    karst_terrain_destroy(whole);
    write_text("test.terrain.json", text);
    BAKE("world");
    karst_world *world = open_world("world", 64 * MIB);
    karst_terrain *terrain = karst_world_get_terrain(world);
    paint(terrain, 3, 40, 1);

    float weights[4];
    assert_false(karst_world_has_point(world, 0, 0));
    karst_weights_at(terrain, 0, 0, weights);
    assert_near(weights[3], 1, 0.01);
    karst_weights_at(terrain, 35, 35, weights); // Beside the dab, but within the rectangle that was built again.
    assert_near(weights[2], 0.5, 0.01);
    assert_near(weights[1], 0.25, 0.01);
    karst_world_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(noise_brushes_caves_and_volumes_are_as_in_memory),
        scratch_test(a_raw_heightmap_with_painted_maps_and_sculpting_is_as_in_memory),
        scratch_test(steps_that_need_the_whole_field_bake_while_it_fits),
        scratch_test(what_cannot_be_baked_is_refused_with_the_reason),
        scratch_test(precision_bounds_the_error_and_saves_room),
        scratch_test(shards_threads_and_mending_give_the_same_bytes),
        scratch_test(a_change_redoes_only_its_tiles_and_spares_other_files),
        scratch_test(a_changed_sample_of_a_heightmap_redoes_only_its_tiles),
        scratch_test(parents_that_are_baked_before_the_last_leaves_are_the_same),
        scratch_test(a_full_disk_or_a_stop_leaves_the_earlier_world_whole),
        scratch_test(a_world_carries_its_own_files_and_its_scatter),
        scratch_test(running_out_of_memory_leaks_nothing),
        scratch_test(an_edit_does_not_lay_the_baked_paint_of_a_coarse_tile_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
