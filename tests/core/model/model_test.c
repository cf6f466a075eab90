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
    static const double HEIGHTS[] = {0.5, 17, 14, 2, 0.9};
    assert_null(karst_model_name(COUNT(HEIGHTS)));
    for (uint32_t i = 0; i < COUNT(HEIGHTS); i++) {
        karst_model *model;
        assert_ok(karst_model_generate(karst_model_name(i), NULL, &model, &error), &error);
        assert_ok(karst_model_check(model, &error), &error);
        double tops[2] = {0}, lowest = INFINITY;
        uint32_t indices[2] = {0};
        for (const karst_model_part *part = model->parts; part < model->parts + model->part_count; part++) {
            indices[part->level] += part->index_count;
            assert_near(cover_of(&part->image), part->alpha_cutoff > 0 ? 0.4 : 1, part->alpha_cutoff > 0 ? 0.25 : 0);
            for (uint32_t j = 0; j < part->vertex_count; j++) {
                const karst_model_vertex *vertex = &model->vertices[part->first_vertex + j];
                tops[part->level] = fmax(tops[part->level], vertex->position[1]);
                lowest = fmin(lowest, vertex->position[1]);
                assert_near(hypotf(hypotf(vertex->normal[0], vertex->normal[1]), vertex->normal[2]), 1, 1e-5);
            }
        }
        assert_near(tops[0] / HEIGHTS[i], 1, 0.05);
        assert_near(tops[1] / tops[0], 1, 0.1);
        assert_true(lowest < 0); // So that it does not float on a slope.
        assert_in_range(indices[1], 3, indices[0] / 2);

        model->indices[0] = model->parts[0].vertex_count;
        assert_int_equal(karst_model_check(model, &error), KARST_INVALID);
        karst_model_release(model, NULL);
    }
}

static karst_status generate_grass(const karst_host *host, void *user) {
    (void)user;
    karst_model *model;
    const karst_status status = karst_model_generate("grass", host, &model, NULL);
    karst_model_release(model, host);
    return status;
}

TEST(an_unknown_name_and_exhausted_memory_are_errors) {
    karst_model *model;
    assert_int_equal(karst_model_generate("palm", NULL, &model, &error), KARST_INVALID);
    assert_string_equal(error.code, "KST-0803");
    refuse_each_allocation(generate_grass, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_built_in_has_its_documented_height_and_a_simpler_copy_of_its_shape),
        cmocka_unit_test(an_unknown_name_and_exhausted_memory_are_errors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
