#include "karst/files.h"
#include "render/passes/renderer.h"
#include "render/support/stage.h"
#include "support/scratch.h"

static karst_error error;

static double level_ground(double x, double z) {
    (void)x, (void)z;
    return 0;
}

/** An upright white square, 8 m a side and facing Z, of leaves whose alpha is `image`'s. */
typedef struct panel {
    karst_model_vertex vertices[4];
    uint32_t indices[6];
    karst_model_part part;
    karst_model model;
} panel;

static const karst_model *make_panel(panel *self, karst_image image) {
    *self = (panel){
        .indices = {0, 1, 2, 1, 3, 2},
        .part = {.vertex_count = 4, .index_count = 6, .color = {1, 1, 1}, .alpha_cutoff = 0.5F, .image = image}};
    for (int i = 0; i < 4; i++) {
        const float right = i % 2 ? 1 : 0;
        const float top = i >= 2 ? 1 : 0;
        self->vertices[i] =
            (karst_model_vertex){{8 * right - 4, 8 * top, 0}, {0, 0, -1}, {right, 1 - top}, {255, 255, 255}, 255};
    }
    self->model = (karst_model){sizeof(karst_model), 4, 6, 1, self->vertices, self->indices, &self->part};
    return &self->model;
}

static karst_scatter_desc describe(const karst_scatter_entry *entry) {
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = entry;
    desc.entry_count = 1;
    return desc;
}

static karst_scatter_entry sparse_entry(const karst_model *model) {
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.model = model;
    entry.density = 1.0 / (128 * 128);
    entry.spacing = 100;
    entry.scale = (karst_range){1, 1};
    entry.random_yaw = false;
    entry.wind.strength = 0;
    return entry;
}

/** Stages level ground with the entry on it, and returns the foot of the instance that is nearest the middle. */
static karst_vec3 plant(const karst_scatter_entry *entry) {
    stage_terrain(make_shaped_terrain(level_ground));
    const karst_scatter_desc desc = describe(entry);
    assert_ok(karst_renderer_set_scatter(stage.renderer, &desc, &error), &error);
    karst_scatter *scatter;
    assert_ok(karst_scatter_create(stage.terrain, &desc, &scatter, &error), &error);
    karst_instance found[16];
    const uint64_t count = karst_scatter_query(scatter, 0, (karst_vec2){-100, -100}, (karst_vec2){100, 100}, found, 16);
    karst_scatter_destroy(scatter);
    require(count > 0, "nothing stands near the middle");
    return found[0].position;
}

static karst_vec3 beside(karst_vec3 foot, double east, double up, double north) {
    return (karst_vec3){foot.x + east, foot.y + up, foot.z + north};
}

/** From the south, with a picture that is `span` metres tall at the instance. */
static karst_camera look_at(karst_vec3 foot, double distance, double span) {
    karst_camera camera = look_from(beside(foot, 0, 4, -distance), beside(foot, 0, 4, 0));
    camera.field_of_view = 2 * atan(span / 2 / distance) * 180 / M_PI;
    return camera;
}

/** Square metres of the upper half of the picture that show something about as far away as the instance. */
static double area_shown(karst_vec3 foot, double distance, double span) {
    const shot *picture = take_shot(look_at(foot, distance, span));
    int count = 0;
    for (int i = 0; i < SHOT_PIXELS / 2; i++) {
        count += fabs(picture->depth[i / SHOT_WIDTH][i % SHOT_WIDTH] - distance) < 6;
    }
    return count * pow(span / SHOT_HEIGHT, 2);
}

TEST(a_mesh_and_its_impostor_stand_where_the_query_says) {
    panel solid;
    const karst_scatter_entry entry = sparse_entry(make_panel(&solid, (karst_image){0}));
    const karst_vec3 foot = plant(&entry);
    static const double BIASES[] = {100, 0.01};
    for (size_t i = 0; i < COUNT(BIASES); i++) {
        stage.frame.lod_bias = BIASES[i];
        assert_near(area_shown(foot, 30, 16), 32, 2.5);
        assert_near(take_shot(look_at(foot, 30, 16))->depth[SHOT_HEIGHT / 2][SHOT_WIDTH / 2], 30, 0.05);
    }
    assert_true(karst_renderer_get_stats(stage.renderer)->instances > 0);

    // The same again, far from the origin.
    const karst_transform moved = {{1e6, 300, -2e6}, {1, 1, 1}, 0};
    assert_ok(karst_terrain_set_transform(stage.terrain, &moved, &error), &error);
    assert_near(area_shown(beside(foot, 1e6, 300, -2e6), 30, 16), 32, 2.5);
}

TEST(felling_and_placing_show_at_once) {
    panel solid;
    karst_scatter_entry entry = sparse_entry(make_panel(&solid, (karst_image){0}));
    for (int grows = 1; grows >= 0; grows--) {
        const karst_vec3 foot = grows ? plant(&entry) : (karst_vec3){40, 0, 40};
        entry.density *= grows;
        const karst_scatter_desc desc = describe(&entry);
        assert_ok(karst_renderer_set_scatter(stage.renderer, &desc, &error), &error);
        karst_scatter *scatter;
        assert_ok(karst_scatter_create(stage.terrain, &desc, &scatter, &error), &error);
        assert_near(area_shown(foot, 30, 16), 32 * grows, 2.5);
        karst_instance found;
        if (karst_scatter_query(scatter, 0, (karst_vec2){foot.x, foot.z}, (karst_vec2){foot.x + 1, foot.z + 1}, &found,
                                1)) {
            assert_ok(karst_scatter_remove(scatter, stage.terrain, NULL, 0, found.id, &error), &error);
        }
        // Half the size, and 5 m up in the air.
        karst_instance_desc small = karst_instance_desc_default();
        small.position = beside(foot, 0, 5, 0);
        small.on_ground = false;
        small.scale = 0.5;
        assert_ok(karst_scatter_place(scatter, stage.terrain, NULL, 0, &small, NULL, &error), &error);
        assert_ok(karst_terrain_commit(stage.terrain, &error), &error);
        assert_near(area_shown(foot, 30, 16), 16, 2);
        karst_scatter_destroy(scatter);
    }
}

TEST(tiny_impostors_cover_what_their_size_says) {
    panel solid;
    karst_scatter_entry entry = sparse_entry(make_panel(&solid, (karst_image){0}));
    const karst_vec3 foot = plant(&entry);
    // Two pixels a side, against the sky. The depth of the ground is left out by looking level.
    karst_camera camera = look_at(foot, 400, 256);
    camera.eye.y = camera.target.y = 0.01;
    const shot *picture = take_shot(camera);
    int count = 0;
    for (int y = 0; y < SHOT_HEIGHT / 2; y++) {
        for (int x = SHOT_WIDTH / 2 - 3; x < SHOT_WIDTH / 2 + 3; x++) {
            count += fabs(picture->depth[y][x] - 400.0) < 1;
        }
    }
    assert_int_equal(count, 4);
}

TEST(fine_leaves_keep_their_cover_in_the_distance) {
    enum { SIDE = 256 };
    static uint8_t texels[SIDE * SIDE][4];
    uint64_t seed = 1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        memcpy(texels[i], (uint8_t[4]){255, 255, 255, random_between(&seed, 0, 1) < 0.3 ? 255 : 0}, 4);
    }
    panel leaves;
    const karst_scatter_entry entry =
        sparse_entry(make_panel(&leaves, (karst_image){SIDE, SIDE, 4, KARST_PIXEL_U8, texels}));
    const karst_vec3 foot = plant(&entry);
    // Plain mip levels have an alpha of 0.3 all over, and would show nothing.
    stage.frame.lod_bias = 100;
    assert_near(area_shown(foot, 30, 10) / 32, 0.3, 0.12);
    stage.frame.lod_bias = 0.01;
    assert_near(area_shown(foot, 30, 16) / 32, 0.3, 0.12);
}

TEST(a_shadow_has_the_shape_of_the_leaves) {
    uint8_t east_half[16][4] = {{0}};
    for (int i = 8; i < 16; i++) {
        memset(east_half[i], 255, 4);
    }
    panel half;
    karst_scatter_entry entry = sparse_entry(make_panel(&half, (karst_image){16, 1, 4, KARST_PIXEL_U8, east_half}));
    for (int casts = 1; casts >= 0; casts--) {
        entry.cast_shadows = casts;
        const karst_vec3 foot = plant(&entry);
        stage.environment.sun_azimuth = 180;
        stage.environment.sun_elevation = 45;
        const shot *picture = take_shot(look_from(beside(foot, 0, 16, 6), beside(foot, 0, 0, 6)));
        const double open = lightness_at(picture, beside(foot, 2, 0, 10));
        assert_near(lightness_at(picture, beside(foot, -2, 0, 5)), open, 3);
        const double darkening = open - lightness_at(picture, beside(foot, 2, 0, 7));
        assert_true(casts ? darkening > 15 : fabs(darkening) < 3);
    }
}

TEST(wind_moves_it_and_fog_hides_it) {
    panel solid;
    karst_scatter_entry entry = sparse_entry(make_panel(&solid, (karst_image){0}));
    entry.wind = (karst_wind){2, 0.25, 8};
    entry.tint[1] = entry.tint[2] = 0;
    const karst_vec3 foot = plant(&entry);
    stage.frame.lod_bias = 100;
    const shot *first = take_shot(look_at(foot, 30, 16));
    assert_true(largest_difference(first, take_shot(look_at(foot, 30, 16))) == 0);
    stage.frame.time = 1.3;
    assert_true(largest_difference(first, take_shot(look_at(foot, 30, 16))) > 30);
    assert_true(perceived(color_at(first, beside(foot, 0, 4, 0))).y > 30);
    stage.environment.fog_visibility = 10;
    assert_true(perceived(color_at(take_shot(look_at(foot, 30, 16)), beside(foot, 0, 4, 0))).y < 8);
}

TEST(it_follows_edits_and_ends_at_its_draw_distance) {
    panel solid;
    karst_scatter_entry entry = sparse_entry(make_panel(&solid, (karst_image){0}));
    entry.draw_distance = 60;
    const karst_vec3 foot = plant(&entry);
    assert_near(area_shown(foot, 20, 16), 32, 2.5);
    assert_true(area_shown(foot, 61, 16) == 0);
    const karst_vec2 cell = karst_point_to_sample(stage.terrain, foot.x, foot.z);
    assert_ok(karst_terrain_set_holes(stage.terrain, (karst_region){(int32_t)cell.x, (int32_t)cell.z, 1, 1},
                                      &(uint8_t){1}, &error),
              &error);
    assert_ok(karst_terrain_commit(stage.terrain, &error), &error);
    assert_true(area_shown(foot, 20, 16) == 0);
}

TEST(grass_around_a_walking_eye_is_what_a_new_eye_sees) {
    karst_scatter_entry grass = karst_scatter_entry_default();
    karst_scatter_entry_use_mesh(&grass, "grass");
    grass.density = 2;
    grass.draw_distance = 12;
    plant(&grass);
    const shot *walked = NULL;
    for (int step = 0; step < 12; step++) {
        const karst_vec3 eye = {17.0 * step - 100, 2, 100 - 13.0 * step};
        walked = take_shot(look_from(eye, beside(eye, 0, -1, 2)));
    }
    const karst_scatter_desc desc = describe(&grass);
    assert_ok(karst_renderer_set_scatter(stage.renderer, &desc, &error), &error);
    assert_true(mean_difference(walked, take_shot(walked->camera)) < 0.01);

    // A failure keeps the old scatter, and NULL removes it.
    grass.mesh = "palm";
    assert_int_equal(karst_renderer_set_scatter(stage.renderer, &desc, &error), KARST_INVALID);
    assert_true(mean_difference(walked, take_shot(walked->camera)) < 0.01);
    assert_ok(karst_renderer_set_scatter(stage.renderer, NULL, &error), &error);
    assert_true(mean_difference(walked, take_shot(walked->camera)) > 5);
}

TEST(by_default_leaves_sway_a_little_and_stone_not_at_all) {
    panel solid;
    karst_scatter_entry entry = sparse_entry(make_panel(&solid, (karst_image){0}));
    entry.wind = karst_scatter_entry_default().wind;
    for (int leafy = 0; leafy < 2; leafy++) {
        solid.part.translucency = (float)leafy;
        const karst_vec3 foot = plant(&entry);
        const shot *first = take_shot(look_at(foot, 30, 10));
        stage.frame.time = 1.3;
        const shot *later = take_shot(first->camera);
        assert_int_equal(largest_difference(first, later) > 10, leafy);
        assert_near(area_shown(foot, 30, 16), 32, 2.5);
    }
}

static double ridges(double x, double z) {
    return 14 * sin(z / 19 + x / 45) + 5 * sin(x / 13);
}

TEST(culling_drops_nothing_that_shows) {
    panel solid;
    karst_scatter_entry entry = sparse_entry(make_panel(&solid, (karst_image){0}));
    entry.density = 0.002;
    entry.spacing = 0;
    entry.slope.high = 90;
    entry.random_yaw = true;
    entry.lod_distance = 40;
    entry.wind = (karst_wind){1, 1, 6};
    stage_terrain(make_shaped_terrain(ridges));
    const karst_scatter_desc desc = describe(&entry);
    assert_ok(karst_renderer_set_scatter(stage.renderer, &desc, &error), &error);
    uint64_t seed = 1;
    for (int i = 0; i < 6; i++) {
        const double x = random_between(&seed, -90, 90), z = random_between(&seed, -90, 90);
        const karst_camera camera = look_from((karst_vec3){x, ridges(x, z) + 2 + 4 * i, z}, (karst_vec3){0, 12, 0});
        stage.frame.frustum_culling = true;
        const shot *culled = take_shot(camera);
        stage.frame.frustum_culling = false;
        assert_memory_equal(culled->depth, take_shot(camera)->depth, sizeof culled->depth);
    }
}

static karst_status show_document(const char *text) {
    karst_document *document;
    assert_ok(karst_document_load_text("a.terrain.json", text, strlen(text), NULL, &document, &error), &error);
    const karst_status status = karst_renderer_set_document(stage.renderer, stage.terrain, document, &error);
    karst_document_destroy(document);
    return status;
}

TEST(a_document_is_shown_whole_or_not_at_all) {
    stage_terrain(make_shaped_terrain(level_ground));
    const shot *bare = take_shot(look_from((karst_vec3){0, 10, -10}, (karst_vec3){0, 0, 0}));
    assert_int_equal(
        show_document("{\"format\": \"karst.terrain\", \"layers\": [{\"name\": \"a\", \"color\": [1, 0, 0]}],\n"
                      "\"scatter\": [{\"mesh\": \"rock\", \"density\": 0.05, \"maxInstances\": 1}]}"),
        KARST_OVER_LIMIT);
    assert_int_equal(error.line, 2);
    assert_true(mean_difference(bare, take_shot(bare->camera)) < 0.01);
    assert_ok(show_document("{\"format\": \"karst.terrain\", \"scatter\": [{\"mesh\": \"rock\", \"density\": 0.05}]}"),
              &error);
    take_shot(bare->camera);
    assert_true(karst_renderer_get_stats(stage.renderer)->instances > 0);

    karst_target target = karst_target_default();
    assert_int_equal(karst_renderer_acquire(stage.renderer, &target, &error), KARST_INVALID);
    assert_contains(error.message, "has no window");
}

/** Green on the left, and red on the right. */
static const uint8_t PALETTE[] = {0, 200, 0, 255, 200, 0, 0, 255};

TEST(a_part_reads_its_image_as_its_sampler_says) {
    static const struct {
        float u;
        karst_model_sampler sampler;
        bool is_green;
    } CASES[] = {{0.25F, {0}, true},
                 {-0.25F, {0}, false},
                 {-0.25F, {.wrap_u = KARST_WRAP_CLAMP}, true},
                 {1.25F, {.wrap_u = KARST_WRAP_CLAMP}, false},
                 {1.75F, {.wrap_u = KARST_WRAP_MIRROR}, true},
                 {0.49F, {.nearest = true}, true}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        panel painted;
        karst_model_sampler sampler = CASES[i].sampler;
        karst_scatter_entry entry = sparse_entry(make_panel(&painted, (karst_image){2, 1, 4, KARST_PIXEL_U8, PALETTE}));
        painted.model.samplers = &sampler;
        for (int corner = 0; corner < 4; corner++) {
            painted.vertices[corner].uv[0] = CASES[i].u;
        }
        const karst_vec3 foot = plant(&entry);
        for (int as_impostor = 0; as_impostor < 2; as_impostor++) {
            stage.frame.lod_bias = as_impostor ? 0.01 : 100;
            const uint8_t *color = take_shot(look_at(foot, 30, 16))->rgba[SHOT_HEIGHT / 2][SHOT_WIDTH / 2];
            require(color[CASES[i].is_green] > 3 * color[!CASES[i].is_green], "case %zu gave %d, %d", i, color[0],
                    color[1]);
        }
    }
}

static double eastward_slope(double x, double z) {
    (void)z;
    return 0.5 * x;
}

TEST(on_a_slope_the_foot_meets_the_ground_all_round) {
    panel solid;
    karst_scatter_entry entry = sparse_entry(make_panel(&solid, (karst_image){0}));
    karst_vec3 foot = plant(&entry);
    foot.y = eastward_slope(foot.x, foot.z);
    stage_terrain(make_shaped_terrain(eastward_slope));
    const karst_scatter_desc desc = describe(&entry);
    assert_ok(karst_renderer_set_scatter(stage.renderer, &desc, &error), &error);
    stage.frame.lod_bias = 100;
    // The panel's west end is 2 m above the ground, so it comes down by that much, and hardly more.
    static const double POINTS[][3] = {{-3.7, -1.4, true}, {0, 5.5, true}, {0, 6.3, false}};
    for (size_t i = 0; i < COUNT(POINTS); i++) {
        const karst_vec3 point = beside(foot, POINTS[i][0], POINTS[i][1], 0);
        karst_camera camera = look_from(beside(point, 0, 0, -20), point);
        camera.field_of_view = 5;
        assert_int_equal(fabsf(take_shot(camera)->depth[SHOT_HEIGHT / 2][SHOT_WIDTH / 2] - 20) < 0.1F,
                         POINTS[i][2] != 0);
    }
}

/** A picture of an entry on level ground, with these limits on the compute rasteriser. */
static const shot *shot_with_limits(karst_camera camera, splat_limits limits) {
    karst_foliage_resources *resources = &stage.renderer->foliage_resources;
    const splat_limits own = resources->splat_limits;
    resources->splat_limits = limits;
    resources->fitted.width = 0; // So that it makes a queue.
    const shot *picture = take_shot(camera);
    resources->splat_limits = own;
    return picture;
}

/** The mean difference of a channel between squares of 8 pixels, in which dithering evens out. */
static double blurred_difference(const shot *first, const shot *second) {
    enum { SIDE = 8, COLUMNS = SHOT_WIDTH / SIDE, ROWS = SHOT_HEIGHT / SIDE };
    double total = 0;
    for (int square = 0; square < 3 * COLUMNS * ROWS; square++) {
        int sum = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = square / 3 % COLUMNS * SIDE + i % SIDE, y = square / 3 / COLUMNS * SIDE + i / SIDE;
            sum += first->rgba[y][x][square % 3] - second->rgba[y][x][square % 3];
        }
        total += fabs(sum);
    }
    return total / (3 * COLUMNS * ROWS * SIDE * SIDE);
}

TEST(the_compute_rasteriser_draws_what_the_hardware_does) {
    enum { SIDE = 128 };
    static uint8_t texels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        memcpy(texels[i], (uint8_t[4]){(uint8_t)(60 + x), (uint8_t)(60 + y), 60, (x / 32 + y / 32) % 3 ? 255 : 0}, 4);
    }
    panel leaves;
    karst_scatter_entry entry = sparse_entry(make_panel(&leaves, (karst_image){SIDE, SIDE, 4, KARST_PIXEL_U8, texels}));
    leaves.part.translucency = 1;
    entry.density = 0.002;
    entry.spacing = 0;
    entry.random_yaw = true;
    entry.cast_shadows = false;
    entry.draw_distance = 150;
    entry.lod_distance = 60;
    const karst_vec3 foot = plant(&entry);
    const splat_limits all = {.triangle = 1000, .impostor = 1000, .solid_distance = 8};
    uint64_t seed = 1;
    for (int i = 0; i < 6; i++) {
        // The first eyes are so near a panel that it passes behind them.
        const double turn = random_between(&seed, 0, 2 * M_PI), away = 0.8 + 2.0 * i * i;
        const karst_camera camera =
            look_from(beside(foot, away * sin(turn), 3, away * cos(turn)), beside(foot, 1, 3, 1));
        const shot *drawn = shot_with_limits(camera, (splat_limits){0});
        const shot *splatted = shot_with_limits(camera, i == 5 ? (splat_limits){.triangle = 1000} : all);
        int moved = 0, on_panels = 0;
        for (int y = 0; y < SHOT_HEIGHT; y++) {
            for (int x = 0; x < SHOT_WIDTH; x++) {
                moved += fabsf(drawn->depth[y][x] - splatted->depth[y][x]) > 0.05F * drawn->depth[y][x];
                on_panels += y < SHOT_HEIGHT / 2 - 2 && drawn->depth[y][x] > 0 && drawn->depth[y][x] < 150;
            }
        }
        const double difference = blurred_difference(drawn, splatted);
        require(on_panels > 100 && moved < on_panels / 8 && difference > 0 && difference < 1,
                "eye %d: %d pixels show panels, %d moved, and colours differ by %g", i, on_panels, moved, difference);
    }
}

TEST(grass_takes_the_colour_of_turf_and_keeps_its_own_on_snow) {
    static const char *const GROUNDS[] = {"0.25, 0.45, 0.2", "0.5, 0.5, 0.2", "0.9, 0.9, 0.95"};
    double yellowness[COUNT(GROUNDS)];
    stage_terrain(make_shaped_terrain(level_ground));
    for (size_t i = 0; i < COUNT(GROUNDS); i++) {
        assert_ok(
            show_document(text_of("{\"format\": \"karst.terrain\", \"layers\": [{\"name\": \"a\", \"color\": [%s]}],"
                                  "\"scatter\": [{\"mesh\": \"grass\", \"density\": 6, \"drawDistance\": 6}]}",
                                  GROUNDS[i])),
            &error);
        // From among the blades, so that they hide the ground.
        const shot *picture = take_shot(look_from((karst_vec3){0, 0.3, 0}, (karst_vec3){0, 0.2, 1}));
        int red = 0, green = 0;
        for (int x = 0; x < SHOT_WIDTH; x++) {
            red += picture->rgba[SHOT_HEIGHT / 2][x][0];
            green += picture->rgba[SHOT_HEIGHT / 2][x][1];
        }
        yellowness[i] = (double)red / green;
    }
    require(yellowness[0] < yellowness[2] - 0.1 && yellowness[2] < yellowness[1] - 0.05,
            "red over green is %g, %g and %g", yellowness[0], yellowness[1], yellowness[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_mesh_and_its_impostor_stand_where_the_query_says),
                                       cmocka_unit_test(a_part_reads_its_image_as_its_sampler_says),
                                       cmocka_unit_test(on_a_slope_the_foot_meets_the_ground_all_round),
                                       cmocka_unit_test(felling_and_placing_show_at_once),
                                       cmocka_unit_test(tiny_impostors_cover_what_their_size_says),
                                       cmocka_unit_test(fine_leaves_keep_their_cover_in_the_distance),
                                       cmocka_unit_test(a_shadow_has_the_shape_of_the_leaves),
                                       cmocka_unit_test(wind_moves_it_and_fog_hides_it),
                                       cmocka_unit_test(by_default_leaves_sway_a_little_and_stone_not_at_all),
                                       cmocka_unit_test(culling_drops_nothing_that_shows),
                                       cmocka_unit_test(the_compute_rasteriser_draws_what_the_hardware_does),
                                       cmocka_unit_test(grass_takes_the_colour_of_turf_and_keeps_its_own_on_snow),
                                       cmocka_unit_test(a_document_is_shown_whole_or_not_at_all),
                                       cmocka_unit_test(it_follows_edits_and_ends_at_its_draw_distance),
                                       cmocka_unit_test(grass_around_a_walking_eye_is_what_a_new_eye_sees)};
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
