#include "karst/prototype.h"
#include "support/testing.h"
#include "support/watched_host.h"

static karst_error error;

static double cover_of(const karst_image *image) {
    const uint8_t *pixels = image->pixels;
    double covered = 0;
    for (uint32_t i = 0; i < image->width * image->height; i++) {
        covered += pixels[4 * i + 3] >= 128;
    }
    return covered / image->width / image->height;
}

TEST(each_built_in_has_its_documented_height_and_a_simpler_copy_of_its_shape) {
    static const double HEIGHTS[] = {0.5, 17, 14, 2, 0.9, 13, 8, 0.6, 0.45, 0.43, 0.105};
    assert_null(karst_model_name(COUNT(HEIGHTS)));
    for (uint32_t i = 0; i < COUNT(HEIGHTS); i++) {
        karst_model *model;
        assert_ok(karst_model_generate(karst_model_name(i), 0, NULL, &model, &error), &error);
        assert_ok(karst_model_check(model, &error), &error);
        double tops[2] = {0}, lowest = INFINITY;
        uint32_t indices[2] = {0};
        for (const karst_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
            indices[part->level] += part->index_count;
            if (part->image.pixels) {
                assert_near(cover_of(&part->image), part->alpha_cutoff > 0 ? 0.4 : 1,
                            part->alpha_cutoff > 0 ? 0.25 : 0);
            }
            for (uint32_t j = 0; j < part->vertex_count; j++) {
                const karst_model_vertex *vertex = &model->vertices[part->first_vertex + j];
                tops[part->level] = fmax(tops[part->level], vertex->position[1]);
                lowest = fmin(lowest, vertex->position[1]);
                assert_near(hypotf(hypotf(vertex->normal[0], vertex->normal[1]), vertex->normal[2]), 1, 1e-5);
            }
        }
        require(fabs(tops[0] / HEIGHTS[i] - 1) <= 0.05, "%s is %g m tall", karst_model_name(i), tops[0]);
        assert_near(tops[1] / tops[0], 1, 0.1);
        assert_true(lowest < 0); // So that it does not float on a slope.
        assert_in_range(indices[1], 3, indices[0] / 2);

        model->indices[0] = model->parts[0].vertex_count;
        assert_int_equal(karst_model_check(model, &error), KARST_INVALID);
        karst_model_release(model, NULL);
    }
}

static karst_prototype *prototype_of(const char *mesh) {
    karst_scatter_entry entry = karst_scatter_entry_default();
    karst_scatter_entry_use_mesh(&entry, mesh);
    karst_prototype *prototype;
    assert_ok(karst_prototype_create(&entry, NULL, &prototype, &error), &error);
    return prototype;
}

TEST(shapes_differ_only_in_their_vertices_and_a_prototype_holds_each) {
    karst_prototype *prototype = prototype_of("grass");
    assert_int_equal(prototype->shape_count, KARST_BUILT_IN_SHAPES);
    karst_model *first;
    assert_ok(karst_model_generate("grass", 0, NULL, &first, &error), &error);
    for (uint32_t shape = 0; shape < KARST_BUILT_IN_SHAPES; shape++) {
        karst_model *model;
        assert_ok(karst_model_generate("grass", shape, NULL, &model, &error), &error);
        assert_int_equal(model->vertex_count, prototype->vertex_count);
        assert_memory_equal(model->indices, first->indices, first->index_count * sizeof(uint32_t));
        assert_int_equal(model->vertices[0].position[0] != first->vertices[0].position[0], shape > 0);
        for (uint32_t i = 0; i < model->vertex_count; i++) {
            assert_memory_equal(prototype->vertices[shape * model->vertex_count + i].position,
                                model->vertices[i].position, sizeof(float[3]));
        }
        karst_model_release(model, NULL);
    }
    karst_model_release(first, NULL);
    karst_prototype_destroy(prototype);
    assert_int_equal(karst_model_generate("grass", KARST_BUILT_IN_SHAPES, NULL, &first, &error), KARST_INVALID);
}

TEST(each_shape_is_about_as_common_and_follows_the_plot_in_its_tile) {
    int counts[KARST_BUILT_IN_SHAPES] = {0};
    for (uint64_t row = 32; row < 48; row++) {
        for (uint64_t column = 0xFFFFFFF0; column <= 0xFFFFFFFF; column++) {
            const uint32_t shape = karst_model_shape_of(row << 32 | column, KARST_BUILT_IN_SHAPES);
            assert_int_equal(
                shape, karst_model_shape_of_slot((uint8_t)(16 * (row % 16) + column % 16), KARST_BUILT_IN_SHAPES));
            assert_int_equal(karst_model_shape_of(row << 32 | column, 1), 0);
            counts[shape]++;
        }
    }
    for (int shape = 0; shape < KARST_BUILT_IN_SHAPES; shape++) {
        assert_in_range(counts[shape], 48, 80);
    }
}

/** By Cauchy's formula, a convex body's mean shadow is a quarter of its surface. */
TEST(a_rocks_impostors_cover_a_quarter_of_its_surface_and_face_the_eye) {
    karst_prototype *rock = prototype_of("rock");
    const karst_image_array *atlas = &rock->impostors;
    const uint32_t side = atlas->width / KARST_IMPOSTOR_COLUMNS;
    // The share of all directions that each row of views, 22.5 degrees apart, is nearest to.
    static const double SHARES[KARST_IMPOSTOR_ROWS] = {0.195, 0.361, 0.276, 0.149, 0.019};
    const size_t texels = (size_t)atlas->width * atlas->height;
    double shadow = 0, facing = 0;
    for (size_t i = 0; i < texels; i++) {
        const size_t row = i / atlas->width / side;
        const double area = 2.0 * rock->bounds.half_width * (rock->bounds.spans[row][1] - rock->bounds.spans[row][0]) /
                            side / side * SHARES[row] / KARST_IMPOSTOR_COLUMNS * (atlas->levels[0][4 * i + 3] >= 128);
        shadow += area;
        facing += area * (atlas->levels[0][4 * (texels + i) + 2] / 127.5 - 1);
    }
    const double surface = pow(rock->triangle_sizes[0], 2) * rock->index_counts[0] / 3;
    assert_near(4 * shadow / surface, 1, 0.08);
    assert_near(facing / shadow, 2.0 / 3, 0.08); // The mean cosine over a sphere's disc.
    karst_prototype_destroy(rock);
}

TEST(grass_that_is_given_an_image_shows_it_on_wide_cards) {
    karst_scatter_entry entry = karst_scatter_entry_default();
    karst_scatter_entry_use_mesh(&entry, "grass");
    static uint8_t texels[128][4];
    memset(texels, 255, sizeof texels / 2);
    entry.albedo = &(karst_image){128, 1, 4, KARST_PIXEL_U8, texels};
    karst_prototype *tuft;
    assert_ok(karst_prototype_create(&entry, NULL, &tuft, &error), &error);
    assert_true(tuft->triangle_sizes[0] > 0.2 && tuft->ground_color[1] == 0);
    assert_near(cover_of(&(karst_image){128, 128, 4, KARST_PIXEL_U8, tuft->images.levels[0]}), 0.5, 0.01);
    karst_prototype_destroy(tuft);
}

static karst_status prepare_triangle(const karst_host *host, void *user) {
    (void)user;
    karst_model_vertex vertices[3] = {{.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
    karst_model_part part = {.vertex_count = 3, .index_count = 3};
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.model = entry.lod_model =
        &(karst_model){sizeof(karst_model), 3, 3, 1, vertices, (uint32_t[]){0, 1, 2}, &part, NULL};
    karst_prototype *prototype;
    const karst_status status = karst_prototype_create(&entry, host, &prototype, NULL);
    karst_prototype_destroy(prototype);
    return status;
}

static karst_status generate_grass(const karst_host *host, void *user) {
    (void)user;
    karst_model *model;
    const karst_status status = karst_model_generate("grass", 0, host, &model, NULL);
    karst_model_release(model, host);
    return status;
}

TEST(an_unknown_name_and_exhausted_memory_are_errors) {
    karst_model *model;
    assert_int_equal(karst_model_generate("palm", 0, NULL, &model, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-0803");
    refuse_each_allocation(generate_grass, NULL);
    refuse_each_allocation(prepare_triangle, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_built_in_has_its_documented_height_and_a_simpler_copy_of_its_shape),
        cmocka_unit_test(shapes_differ_only_in_their_vertices_and_a_prototype_holds_each),
        cmocka_unit_test(each_shape_is_about_as_common_and_follows_the_plot_in_its_tile),
        cmocka_unit_test(a_rocks_impostors_cover_a_quarter_of_its_surface_and_face_the_eye),
        cmocka_unit_test(grass_that_is_given_an_image_shows_it_on_wide_cards),
        cmocka_unit_test(an_unknown_name_and_exhausted_memory_are_errors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
