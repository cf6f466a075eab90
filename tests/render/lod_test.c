/** The choice of patches, against a mesh that is built from them here. No GPU is used. */
#include "core/base/vec3.h"
#include "karst/draw.h"
#include "render/support/stage.h"
#include "render/support/worlds.h"
#include "support/scratch.h"

enum { PATCH_CELLS = KARST_PATCH_CELLS, MOST_SIDE = 700 };

typedef struct lod_scene {
    karst_terrain *terrain;
    const karst_terrain_info *info;
    karst_draw_list *list;
    karst_vec3 eye;
    double focal_pixels, pixel_error, vertex_spacing, time;
    const karst_patch *patches;
    size_t count;
} lod_scene;

static lod_scene chosen;
static float heights[MOST_SIDE * MOST_SIDE], drawn_heights[MOST_SIDE * MOST_SIDE];

static karst_status ignore_size(void *user, karst_draw_pool pool, uint32_t rows, karst_error *error) {
    (void)user, (void)pool, (void)rows, (void)error;
    return KARST_OK;
}

static void ignore_upload(void *user, const karst_upload *upload) {
    (void)user, (void)upload;
}

static void open_list(karst_terrain *terrain) {
    chosen = (lod_scene){.terrain = terrain, .info = karst_terrain_get_info(terrain)};
    karst_draw_list_desc desc = karst_draw_list_desc_default();
    desc.resize = ignore_size;
    desc.write = ignore_upload;
    assert_int_equal(karst_draw_list_create(terrain, &desc, &chosen.list, NULL), KARST_OK);
}

static void open_terrain(karst_terrain *terrain) {
    open_list(terrain);
    const karst_region all = {0, 0, chosen.info->samples_x, chosen.info->samples_z};
    karst_read_heights(terrain, all, 1, heights);
}

static void close_terrain(void) {
    karst_draw_list_destroy(chosen.list);
    karst_terrain_destroy(chosen.terrain);
}

static void choose(karst_vec3 eye, double pixel_error) {
    const karst_camera camera = look_from(eye, vec3_add(eye, (karst_vec3){0, 0, 1}));
    karst_draw_view view = karst_draw_view_default();
    view.eye = eye;
    karst_camera_matrix(&camera, 1, true, view.matrix);
    view.picture_height = 200;
    view.pixel_error = pixel_error;
    view.frustum_culling = view.horizon_culling = false;
    view.vertex_spacing = chosen.vertex_spacing;
    view.time = chosen.time;
    chosen.eye = eye;
    chosen.focal_pixels = 100 / tan(25 * M_PI / 180);
    chosen.pixel_error = pixel_error;
    assert_int_equal(karst_draw_list_update(chosen.list, &view, NULL), KARST_OK);
    const karst_patch_batch *ground = &karst_draw_list_get_frame(chosen.list)->patches[KARST_PATCHES_GROUND];
    chosen.patches = ground->patches;
    chosen.count = ground->count;
}

/** Sample indices and a height, which between the samples is that of their triangles. */
static karst_vec3 grid_point(const karst_patch *patch, int column, int row) {
    const int side = chosen.info->samples_x;
    const double x = fmin(patch->x + ldexp(column, patch->level), side - 1);
    const double z = fmin(patch->z + ldexp(row, patch->level), chosen.info->samples_z - 1);
    const float *corner = &heights[(int)z * side + (int)x];
    const double u = x - floor(x), v = z - floor(z);
    return (karst_vec3){x,
                        u + v <= 1 ? (1 - u - v) * corner[0] + u * corner[1] + v * corner[side]
                                   : (u + v - 1) * corner[side + 1] + (1 - v) * corner[1] + (1 - u) * corner[side],
                        z};
}

static karst_vec3 vertex(const karst_patch *patch, int column, int row) {
    const int side = column == 0 ? 3 : column == PATCH_CELLS ? 1 : row == 0 ? 0 : row == PATCH_CELLS ? 2 : -1;
    const karst_vec3 parent = grid_point(patch, column & ~1, (row + 1) & ~1);
    return vec3_along(parent, vec3_subtract(grid_point(patch, column, row), parent),
                      side < 0 ? patch->morph : patch->side_morphs[side]);
}

typedef struct mesh_survey {
    double area, worst_pixels;
    uint64_t inner_edges; /**< A sum of hashes, in which an edge and its reverse cancel. */
} mesh_survey;

static uint64_t hash_point(karst_vec3 point) {
    uint64_t seed = (uint64_t)llround(point.x * 4096) << 32 ^ (uint64_t)llround(point.z * 4096);
    return random_bits(&seed) ^ (uint64_t)llround(point.y * 4096);
}

static bool on_rim(karst_vec3 a, karst_vec3 b) {
    return (a.x == b.x && (a.x == 0 || a.x == chosen.info->samples_x - 1)) ||
           (a.z == b.z && (a.z == 0 || a.z == chosen.info->samples_z - 1));
}

static double twice_area(karst_vec3 a, karst_vec3 b, karst_vec3 c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

static void survey_triangle(mesh_survey *survey, const karst_vec3 corners[3]) {
    for (int i = 0; i < 3; i++) {
        const uint64_t from = hash_point(corners[i]);
        const uint64_t to = hash_point(corners[(i + 1) % 3]);
        survey->inner_edges += on_rim(corners[i], corners[(i + 1) % 3]) ? 0 : from * to * (from - to);
    }
    const double whole = twice_area(corners[0], corners[1], corners[2]);
    survey->area += fabs(whole) / 2;
    const karst_vec3 low = vec3_min(corners[0], vec3_min(corners[1], corners[2]));
    const karst_vec3 high = vec3_max(corners[0], vec3_max(corners[1], corners[2]));
    for (int z = (int)ceil(low.z); z <= high.z && whole > 1e-9; z++) {
        for (int x = (int)ceil(low.x); x <= high.x; x++) {
            const karst_vec3 sample = {x, heights[z * chosen.info->samples_x + x], z};
            const double first = twice_area(sample, corners[1], corners[2]) / whole;
            const double second = twice_area(corners[0], sample, corners[2]) / whole;
            if (first >= 0 && second >= 0 && first + second <= 1) {
                const double drawn = first * corners[0].y + second * corners[1].y + (1 - first - second) * corners[2].y;
                drawn_heights[z * chosen.info->samples_x + x] = (float)drawn;
                const karst_vec3 world = {x * chosen.info->spacing_x - chosen.info->width / 2, sample.y,
                                          z * chosen.info->spacing_z - chosen.info->depth / 2};
                const double distance = vec3_length(vec3_subtract(world, chosen.eye));
                survey->worst_pixels =
                    max_double(survey->worst_pixels, fabs(drawn - sample.y) * chosen.focal_pixels / distance);
            }
        }
    }
}

static mesh_survey survey_mesh(void) {
    mesh_survey survey = {0};
    for (const karst_patch *patch = chosen.patches; patch < chosen.patches + chosen.count; patch++) {
        for (int row = 0; row < PATCH_CELLS; row++) {
            for (int column = 0; column < PATCH_CELLS; column++) {
                const karst_vec3 east = vertex(patch, column + 1, row);
                const karst_vec3 north = vertex(patch, column, row + 1);
                survey_triangle(&survey, (karst_vec3[]){vertex(patch, column, row), east, north});
                survey_triangle(&survey, (karst_vec3[]){east, vertex(patch, column + 1, row + 1), north});
            }
        }
    }
    return survey;
}

TEST(the_mesh_is_closed_unfolded_and_within_its_pixel_error) {
    uint64_t seed = 1;
    double closest = 0;
    for (uint32_t round = 0; round < 10; round++) {
        open_terrain(make_rough_terrain((uint32_t)random_int(&seed, 130, MOST_SIDE),
                                        (uint32_t)random_int(&seed, 2, 500), round));
        for (int view = 0; view < 4; view++) {
            const karst_vec3 eye = {random_between(&seed, -400, 400), random_between(&seed, 45, 200),
                                    random_between(&seed, -400, 400)};
            choose(eye, random_between(&seed, 1, 8));
            const mesh_survey survey = survey_mesh();
            assert_int_equal(survey.inner_edges, 0);
            assert_near(survey.area, (chosen.info->samples_x - 1.0) * (chosen.info->samples_z - 1.0), 1e-3);
            require(survey.worst_pixels <= chosen.pixel_error, "%g pixels, for %g", survey.worst_pixels,
                    chosen.pixel_error);
            closest = fmax(closest, survey.worst_pixels / chosen.pixel_error);
        }
        close_terrain();
    }
    assert_true(closest > 0.3); // The bound is not met by drawing everything.
}

TEST(a_vertex_spacing_divides_the_cells_near_the_eye_and_keeps_the_mesh_closed) {
    uint64_t seed = 3;
    open_terrain(make_rough_terrain(201, 171, 1));
    for (int level = -1; level >= -5; level--) {
        const double x = random_between(&seed, -100, 100), z = random_between(&seed, -80, 80);
        chosen.vertex_spacing = ldexp(fmax(chosen.info->spacing_x, chosen.info->spacing_z), level);
        choose((karst_vec3){x, karst_height_at(chosen.terrain, x, z) + 0.5, z}, 2);
        assert_int_equal(chosen.patches[0].level, level);
        const mesh_survey survey = survey_mesh();
        assert_int_equal(survey.inner_edges, 0);
        assert_near(survey.area, 200 * 170, 1e-3);
    }
    close_terrain();
}

TEST(detail_goes_only_where_the_ground_is_rough) {
    karst_terrain_desc desc = karst_terrain_desc_default();
    karst_terrain *terrain;
    assert_int_equal(karst_terrain_create(&desc, &terrain, NULL), KARST_OK);
    open_terrain(terrain);
    choose((karst_vec3){0, 2, 0}, 0.01);
    assert_int_equal(chosen.count, 16);

    // One spike, on a corner that four nodes share.
    const karst_region spike = {129, 128, 1, 1};
    heights[128 * 513 + 129] = 30;
    assert_int_equal(karst_terrain_set_heights(terrain, spike, (float[]){30}, NULL), KARST_OK);
    assert_int_equal(karst_terrain_commit(terrain, NULL), KARST_OK);
    choose((karst_vec3){0, 2, 0}, 1);
    assert_in_range(chosen.count, 17, 40);
    const mesh_survey survey = survey_mesh();
    assert_int_equal(survey.inner_edges, 0);
    assert_true(survey.worst_pixels <= 1);
    close_terrain();
}

/** Streams a world in, a tile a frame. Returns the most that the drawn ground moves between two frames. */
static double stream_in(double clock_step) {
    static float before[MOST_SIDE * MOST_SIDE];
    karst_world *world =
        bake_world("\"size\": {\"width\": 600, \"depth\": 270, \"height\": 40}, \"resolution\": [601, 271],"
                   "\"noise\": {\"type\": \"gradient\", \"octaves\": 6, \"frequency\": 0.02}",
                   0);
    karst_terrain *whole;
    assert_int_equal(karst_terrain_load(WORLD_DOCUMENT, NULL, &whole, NULL), KARST_OK);
    open_terrain(whole);
    close_terrain();
    open_list(karst_world_get_terrain(world));
    const karst_vec3 eye = {-50, 60, 110};
    focus_on(world, (karst_focus){eye, 1000});
    double most = 0;
    mesh_survey survey = {0};
    for (int frame = 0; frame < 9 + 2 / clock_step; frame++) {
        chosen.time += 0.15 * clock_step; // A split takes 0.15 s.
        choose(eye, 1);
        survey = survey_mesh();
        assert_int_equal(survey.inner_edges, 0);
        assert_near(survey.area, 600 * 270, 1e-3);
        for (size_t i = 0; frame > 0 && i < (size_t)601 * 271; i++) {
            most = fmax(most, fabs((double)drawn_heights[i] - before[i]));
        }
        memcpy(before, drawn_heights, sizeof before);
        deliver_tiles(world, 1);
    }
    require(survey.worst_pixels <= 1, "%g pixels", survey.worst_pixels);
    karst_draw_list_destroy(chosen.list);
    karst_world_close(world);
    return most;
}

TEST(a_world_stays_closed_and_slides_into_shape_as_tiles_arrive) {
    const double sudden = stream_in(1);
    const double gradual = stream_in(0.125);
    require(gradual < 0.4 * sudden, "it moves by %g m in a frame, against %g m all at once", gradual, sudden);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mesh_is_closed_unfolded_and_within_its_pixel_error),
        cmocka_unit_test(a_vertex_spacing_divides_the_cells_near_the_eye_and_keeps_the_mesh_closed),
        cmocka_unit_test(detail_goes_only_where_the_ground_is_rough),
        scratch_test(a_world_stays_closed_and_slides_into_shape_as_tiles_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
