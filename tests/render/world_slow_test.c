// Streamed terrains as they are drawn, judged by rays and by the same ground held whole.
#include "core/base/vec3.h"
#include "render/support/endless.h"
#include "render/support/materials.h"
#include "render/support/worlds.h"
#include "support/scratch.h"

#include <malloc.h>
#include <stdatomic.h>

#define HILLS "\"noise\": {\"type\": \"gradient\", \"seed\": 4, \"octaves\": 5, \"frequency\": 0.01}"
#define ONE_OCTAVE "\"noise\": {\"type\": \"gradient\", \"octaves\": 1}"
#define TWO_LAYERS "\"layers\": [{\"name\": \"moss\"}, {\"name\": \"clay\"}]"

static void load_for(karst_world *world, karst_camera camera) {
    karst_error error;
    focus_on(world, karst_camera_focus(&camera, karst_world_get_terrain(world), SHOT_HEIGHT));
    assert_ok(karst_world_wait(world, &error), &error);
}

static void close_world(karst_world *world) {
    stage_terrain(make_level_terrain());
    karst_world_close(world);
}

static int count_sky(const shot *picture) {
    int count = 0;
    for (int i = 0; i < SHOT_PIXELS; i++) {
        count += isinf(picture->depth[i / SHOT_WIDTH][i % SHOT_WIDTH]) != 0;
    }
    return count;
}

static const char CAVE_WORLD[] =
    "\"size\": {\"width\": 1100, \"depth\": 600, \"height\": 40}, \"resolution\": [1101, 601], " HILLS ", " TWO_LAYERS
    ", \"splatRules\": [{\"layer\": \"clay\", \"slope\": [20, null]}],"
    "\"brushes\": [{\"mode\": \"set\", \"position\": [-38, 30, -44], \"innerRadius\": 20, \"outerRadius\": 20},"
    "  {\"mode\": \"carve\", \"position\": [-38, 26, -44], \"halfSize\": [9, 0], \"innerRadius\": 7}],"
    "\"scatter\": [{\"name\": \"pines\", \"mesh\": \"pine\", \"density\": 0.002, \"drawDistance\": 200}]";

/** Over the cave, where four tiles meet. */
static karst_camera over_cave(void) {
    return look_from((karst_vec3){-45, 70, -70}, (karst_vec3){-38, 26, -44});
}

TEST(no_sky_shows_through_the_ground_while_tiles_come_and_go) {
    karst_world *world = bake_world(CAVE_WORLD, 6 << 20);
    stage_terrain(karst_world_get_terrain(world));
    stage.frame.view = KARST_VIEW_LOD;
    stage.frame.pixel_error = 0.3;
    uint64_t triangles[2] = {UINT64_MAX, 0};
    const karst_vec3 stops[] = {over_cave().eye, {500, 50, 280}, over_cave().eye};
    for (size_t stop = 0; stop < COUNT(stops); stop++) {
        focus_on(world, (karst_focus){stops[stop], 100});
        for (int settled = 0; settled < 12;) {
            stage.frame.time += 0.06;
            assert_int_equal(count_sky(take_shot(over_cave())), 0);
            const uint64_t drawn = karst_renderer_get_stats(stage.renderer)->triangles;
            triangles[0] = drawn < triangles[0] ? drawn : triangles[0];
            triangles[1] = drawn > triangles[1] ? drawn : triangles[1];
            settled += deliver_tiles(world, 1) == 0;
        }
        assert_int_equal(karst_world_has_point(world, -38, -44), stop != 1);
    }
    assert_true(triangles[1] > 3 * triangles[0]);
    const shot *picture = take_shot(over_cave());
    assert_near(picture->depth[SHOT_HEIGHT / 2][SHOT_WIDTH / 2], 57, 3); // The cave's floor; the ground is at 47.
    close_world(world);
}

static void stage_with_scatter(karst_terrain *terrain, const karst_document *document) {
    karst_error error;
    stage_white_layers(terrain);
    set_color(&layers[0], 0.1, 0.5, 0.1);
    set_color(&layers[1], 0.6, 0.2, 0.1);
    assert_ok(try_material(&error), &error);
    assert_ok(karst_renderer_set_scatter(stage.renderer, karst_document_get_info(document)->scatter, &error), &error);
    stage.environment.sun_elevation = 15;
    stage.frame.pixel_error = 0.05;
}

TEST(a_world_that_has_streamed_in_looks_as_its_document_does) {
    karst_world *world = bake_world(CAVE_WORLD, 0);
    karst_error error;
    karst_document *document;
    karst_terrain *whole;
    assert_ok(karst_document_load(WORLD_DOCUMENT, NULL, &document, &error), &error);
    assert_ok(karst_document_build(document, &whole, &error), &error);
    stage_with_scatter(whole, document);
    const shot expected = *take_shot(over_cave());
    const uint64_t instances = karst_renderer_get_stats(stage.renderer)->instances;
    assert_true(instances > 0);

    stage_with_scatter(karst_world_get_terrain(world), document);
    assert_true(mean_difference(take_shot(over_cave()), &expected) > 3);
    focus_on(world, (karst_focus){over_cave().eye, 2000});
    while (deliver_tiles(world, 10) > 0) {
        stage.frame.time += 0.05;
        take_shot(over_cave());
    }
    stage.frame.time = 0;
    const double difference = mean_difference(take_shot(over_cave()), &expected);
    require(difference < 0.1, "they differ by %g", difference);
    assert_int_equal(karst_renderer_get_stats(stage.renderer)->instances, instances);
    karst_document_destroy(document);
    close_world(world);
}

static int count_other_depths(const shot *a, const shot *b) {
    int count = 0;
    for (int i = 0; i < SHOT_PIXELS; i++) {
        count += fabsf(a->depth[i / SHOT_WIDTH][i % SHOT_WIDTH] - b->depth[i / SHOT_WIDTH][i % SHOT_WIDTH]) > 0.01F;
    }
    return count;
}

static void dab_both(karst_terrain *const terrains[2], karst_tool tool, karst_vec3 position, double radius) {
    karst_dab_desc dab = karst_dab_desc_default();
    dab.tool = tool;
    dab.position = position;
    dab.radius = radius;
    dab.strength = tool == KARST_TOOL_RAISE ? 25 : 1;
    dab.layer = 1;
    karst_error error;
    for (int i = 0; i < 2; i++) {
        assert_ok(karst_terrain_dab(terrains[i], &dab, &error), &error);
        assert_ok(karst_terrain_commit(terrains[i], &error), &error);
    }
}

TEST(a_document_that_is_edited_as_it_streams_stays_closed_and_looks_as_if_held_whole) {
    static const karst_tool TOOLS[] = {KARST_TOOL_RAISE, KARST_TOOL_DIG, KARST_TOOL_PAINT, KARST_TOOL_BUILD};
    write_text(WORLD_DOCUMENT, "{\"format\": \"karst.terrain\", \"resolution\": [1101, 601], " HILLS ", " TWO_LAYERS
                               ", \"size\": {\"width\": 1100, \"depth\": 600, \"height\": 40}}");
    karst_error error;
    karst_world_desc desc = karst_world_desc_default();
    desc.thread_count = 0;
    karst_world *world;
    karst_document *document;
    assert_ok(karst_world_load(WORLD_DOCUMENT, &desc, &world, &error), &error);
    karst_terrain *terrains[2] = {karst_world_get_terrain(world)};
    assert_ok(karst_document_load(WORLD_DOCUMENT, NULL, &document, &error), &error);
    assert_ok(karst_document_build(document, &terrains[1], &error), &error);
    const karst_camera camera = look_from((karst_vec3){-40, 230, -60}, (karst_vec3){-38, 26, -44});
    stage_with_scatter(terrains[0], document);
    uint64_t seed = 9;
    for (int step = 0; step < 32; step++) {
        // Each step builds one tile, so edits land on ground of every level, in memory or not.
        focus_on(world, (karst_focus){camera.eye, 2000});
        const double x = random_between(&seed, -110, 30), z = random_between(&seed, -100, 10);
        dab_both(terrains, TOOLS[step % 4], (karst_vec3){x, karst_height_at(terrains[1], x, z), z},
                 step % 2 ? random_between(&seed, 3, 9) : random_between(&seed, 15, 40));
        stage.frame.time += 0.05;
        assert_int_equal(count_sky(take_shot(camera)), 0);
    }
    assert_ok(karst_world_wait(world, &error), &error);
    // Colours are compared from near by, because coarse tiles that were never baked only estimate their weights.
    const karst_camera close = look_from((karst_vec3){-40, 85, -60}, camera.target);
    const shot from_afar = *take_shot(camera), from_near = *take_shot(close);
    const double time = stage.frame.time;
    stage_with_scatter(terrains[1], document);
    stage.frame.time = time;
    assert_int_equal(count_other_depths(take_shot(camera), &from_afar), 0);
    const double difference = mean_difference(take_shot(close), &from_near);
    require(difference < 0.1, "they differ by %g", difference);
    karst_document_destroy(document);
    close_world(world);
}

static karst_vec3 stripes(double u, double v) {
    return (karst_vec3){u < 0.5 ? 0.9 : 0.1, v < 0.5 ? 0.9 : 0.1, 0.5};
}

/** A painted knoll with a pit, and 24 km to its west a ridge that shades it from a low sun. */
static const char *landmark_at(double x) {
    return text_of("{\"mode\": \"set\", \"position\": [%.0f, 30, 0], \"innerRadius\": 10, \"outerRadius\": 90,"
                   "  \"paint\": {\"layer\": \"clay\", \"outerRadius\": 40}},"
                   "{\"mode\": \"carve\", \"position\": [%.0f, 0, 140], \"innerRadius\": 50},"
                   "{\"mode\": \"set\", \"position\": [%.0f, 2000, 0], \"innerRadius\": 600, \"outerRadius\": 600}",
                   x, x, x - 24000);
}

TEST(the_same_ground_looks_the_same_500_km_out) {
    static const double PLACES[] = {0, 491520};
    karst_world *world = bake_world(
        text_of(
            "\"size\": {\"width\": 1048576, \"depth\": 512, \"height\": 1e-6}, \"resolution\": [65537, 33], " ONE_OCTAVE
            ", " TWO_LAYERS ", \"brushes\": [%s, %s]",
            landmark_at(PLACES[0]), landmark_at(PLACES[1])),
        0);
    stage_white_layers(karst_world_get_terrain(world));
    layers[1].albedo = make_image(8, stripes);
    layers[1].tiling = 0.25;
    set_color(&layers[0], 0.1, 0.5, 0.1);
    karst_error error;
    assert_ok(try_material(&error), &error);
    stage.environment.sun_azimuth = 270;
    static shot first[3];
    for (size_t place = 0; place < COUNT(PLACES); place++) {
        const double x = PLACES[place];
        // A float there is 3 cm from the next, which the close view would show as five pixels.
        const karst_camera wide = look_from((karst_vec3){x + 150.013, 120, 250}, (karst_vec3){x, 0, 60});
        const karst_camera close = look_from((karst_vec3){x + 0.013, 30.4, 0}, (karst_vec3){x + 0.113, 30, 0.1});
        focus_on(world, karst_camera_focus(&wide, stage.terrain, SHOT_HEIGHT));
        while (karst_world_get_info(world)->missing_count > 0) {
            deliver_tiles(world, 64);
        }
        for (size_t view = 0; view < COUNT(first); view++) {
            stage.environment.sun_elevation = view == 2 ? 3 : 12;
            const shot *picture = take_shot(view == 1 ? close : wide);
            first[view] = place == 0 ? *picture : first[view];
            const double difference = mean_difference(picture, &first[view]);
            require(difference < 0.3, "view %zu differs by %g at %g", view, difference, x);
        }
        // The ridge is beyond the finest light map.
        const karst_vec3 flank = {x - 60, karst_height_at(stage.terrain, x - 60, 0), 0};
        const karst_camera west = look_from((karst_vec3){x - 200, 100, 0}, flank);
        const double shaded = lightness_at(take_shot(west), flank);
        stage.frame.receive_shadows = false;
        assert_true(lightness_at(take_shot(west), flank) > shaded + 5);
        stage.frame.receive_shadows = true;
    }
    assert_true(contrast(&first[1]) > 10);
    close_world(world);
}

static atomic_size_t renderer_bytes;

static void *allocate_counted(void *user, size_t size) {
    (void)user;
    void *memory = malloc(size);
    renderer_bytes += malloc_usable_size(memory);
    return memory;
}

static void release_counted(void *user, void *memory) {
    (void)user;
    renderer_bytes -= malloc_usable_size(memory);
    free(memory);
}

static int open_counting_stage(void **state) {
    (void)state;
    karst_host host = karst_host_default();
    host.allocate = allocate_counted;
    host.release = release_counted;
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.host = &host;
    karst_error error;
    assert_ok(karst_renderer_create(&desc, &stage.renderer, &error), &error);
    return 0;
}

TEST(the_largest_world_looks_and_costs_as_a_smaller_one_does) {
    // The second is the north-east corner of 1,048,577 samples a side, where a float counts in sixteenths of a cell.
    static const struct {
        int32_t top_level;
        double place;
    } VISITS[] = {{7, 0}, {12, 520192}};
    static shot first[2];
    double first_bytes[2] = {0};
    for (size_t visit = 0; visit < COUNT(VISITS); visit++) {
        karst_world *world = open_endless_world(VISITS[visit].top_level);
        stage_white_layers(karst_world_get_terrain(world));
        set_color(&layers[0], 0.1, 0.5, 0.1);
        stage.environment.haze = 0;
        const double x = VISITS[visit].place + 0.03;
        const karst_camera views[] = {look_from((karst_vec3){x, 1, x}, (karst_vec3){x + 0.3, 0, x + 0.3}),
                                      look_from((karst_vec3){x, 40, x}, (karst_vec3){x + 20, 0, x + 20})};
        load_for(world, views[0]);
        for (size_t view = 0; view < COUNT(views); view++) {
            const shot *picture = material_shot(views[view]);
            first[view] = visit == 0 ? *picture : first[view];
            const double difference = mean_difference(picture, &first[view]);
            require(difference < 0.1, "view %zu differs by %g", view, difference);
            assert_true(contrast(picture) > 5);
        }
        const double bytes[2] = {(double)renderer_bytes,
                                 (double)karst_renderer_get_stats(stage.renderer)->terrain_bytes};
        if (visit == 0) {
            memcpy(first_bytes, bytes, sizeof bytes);
        }
        // It has 1,024 times the samples, which costs a few more levels of the table, and more light maps.
        require(bytes[0] < first_bytes[0] + 3e6, "%g bytes, from %g", bytes[0], first_bytes[0]);
        require(bytes[1] < fmin(first_bytes[1] + 20e6, 310e6), "%g bytes on the GPU, from %g", bytes[1],
                first_bytes[1]);
        close_world(world);
    }
}

static void scatter_rocks(void) {
    karst_scatter_entry rocks = karst_scatter_entry_default();
    karst_scatter_entry_use_mesh(&rocks, "rock");
    rocks.density = 0.05;
    rocks.cast_shadows = false;
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = &rocks;
    desc.entry_count = 1;
    karst_error error;
    assert_ok(karst_renderer_set_scatter(stage.renderer, &desc, &error), &error);
}

TEST(scatter_needs_no_draw_distance_and_settles_first_near_the_eye) {
    karst_world *world = open_endless_world(12);
    stage_white_layers(karst_world_get_terrain(world));
    scatter_rocks(); // There are 55,000 million.
    close_world(world);

    world = open_endless_world(2);
    stage_white_layers(karst_world_get_terrain(world));
    scatter_rocks();
    // The coarsest level cuts across this hill, so the rocks that were placed on it must rise.
    const karst_camera camera = look_from((karst_vec3){18, 30, 10}, (karst_vec3){18, 0, 16});
    take_shot(camera);
    load_for(world, camera);
    stage.frame.time += 1;
    const shot *next = take_shot(camera);
    assert_int_equal(count_other_depths(next, take_shot(camera)), 0);
    karst_error error;
    assert_ok(karst_renderer_set_scatter(stage.renderer, NULL, &error), &error);
    assert_true(count_other_depths(next, take_shot(camera)) > 50);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(no_sky_shows_through_the_ground_while_tiles_come_and_go),
        scratch_test(a_world_that_has_streamed_in_looks_as_its_document_does),
        scratch_test(a_document_that_is_edited_as_it_streams_stays_closed_and_looks_as_if_held_whole),
        scratch_test(the_same_ground_looks_the_same_500_km_out),
        cmocka_unit_test(the_largest_world_looks_and_costs_as_a_smaller_one_does),
        cmocka_unit_test(scatter_needs_no_draw_distance_and_settles_first_near_the_eye),
    };
    return cmocka_run_group_tests(tests, open_counting_stage, close_stage);
}
