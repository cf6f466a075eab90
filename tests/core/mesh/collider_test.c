#include "core/support/ground.h"
#include "support/watched_host.h"

/** 12 x 10 samples, 2 m apart along X, with layer 1 on the northern half and a hole in cell (6, 2). */
static ground make_ground(const karst_host *host, karst_status *status) {
    uint64_t seed = 81;
    ground land = ground_make(&seed, GROUND_ROUGH, 12, 10);
    land.spacing_x = 2;
    land.holes[2 * 11 + 6] = 255;
    const karst_image holes = {11, 9, 1, KARST_PIXEL_U8, land.holes};
    const karst_image control = {1, 2, 3, KARST_PIXEL_U8, (uint8_t[]){255, 0, 0, 0, 255, 0}};
    karst_terrain_desc desc = ground_desc(&land);
    desc.holes = &holes;
    desc.layer_count = 2;
    desc.control_map_count = 1;
    desc.control_maps = &control;
    desc.host = host;
    *status = karst_terrain_create(&desc, &land.terrain, NULL);
    return land;
}

TEST(a_heightfield_takes_every_nth_sample_in_either_row_order) {
    karst_status status;
    ground land = make_ground(NULL, &status);
    const uint32_t conventions[] = {0, KARST_RIGHT_HANDED, KARST_RIGHT_HANDED | KARST_NORTH_ROW_FIRST};
    for (size_t choice = 0; choice < COUNT(conventions); choice++) {
        const bool north_first = choice > 0;
        karst_collider_desc desc = karst_collider_desc_default();
        desc.samples = (karst_region){3, 1, 9, 8};
        desc.stride = 2;
        desc.conventions = conventions[choice];
        karst_heightfield *field;
        assert_ok(karst_collider_heightfield(land.terrain, &desc, &field, NULL), NULL);
        assert_true(field->samples_x == 5 && field->samples_z == 5 && field->spacing_x == 4 && field->spacing_z == 2);
        assert_near(field->center.x, 3, 0);
        assert_near(field->center.z, north_first ? -0.5 : 0.5, 0);
        assert_int_equal(field->splits_from_first_sample, north_first);
        double lowest = INFINITY;
        for (int i = 0; i < 25; i++) {
            assert_near(field->heights[i],
                        ground_sample(&land, 3 + i % 5 * 2, north_first ? 9 - i / 5 * 2 : 1 + i / 5 * 2), 0);
            lowest = fmin(lowest, field->heights[i]);
        }
        assert_near(field->range.low, lowest, 0);
        for (int i = 0; i < 16; i++) {
            const int row = north_first ? 3 - i / 4 : i / 4;
            assert_int_equal(field->holes[i], row == 0 && i % 4 == 1 ? 255 : 0);
            assert_int_equal(field->layers[i], row >= 2);
        }
        karst_heightfield_destroy(field);
    }
    ground_release(&land);
}

TEST(a_mesh_is_the_queried_surface_less_its_holes) {
    karst_status status;
    ground land = make_ground(NULL, &status);
    karst_collider_desc desc = karst_collider_desc_default();
    desc.samples = (karst_region){4, 0, 6, 10};
    karst_mesh *mesh;
    assert_ok(karst_collider_mesh(land.terrain, &desc, &mesh, NULL), NULL);
    assert_int_equal(mesh->triangle_count, 2 * (5 * 9 - 1));
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        karst_vec3 centre = mesh->origin;
        for (uint32_t corner = 0; corner < 3; corner++) {
            const float *position = mesh->positions + 3 * mesh->indices[3 * i + corner];
            centre =
                (karst_vec3){centre.x + position[0] / 3.0, centre.y + position[1] / 3.0, centre.z + position[2] / 3.0};
        }
        const karst_vec3 grid = ground_to_grid(&land, centre);
        assert_near(centre.y, ground_height(&land, KARST_SURFACE_TRIANGLES, grid.x, grid.z), 1e-9);
        assert_false(land.holes[(int)grid.z * 11 + (int)grid.x]);
        assert_int_equal(mesh->layers[i], centre.z > 0);
    }
    karst_mesh_destroy(mesh);

    karst_error error;
    desc.samples.width = 1;
    assert_int_equal(karst_collider_mesh(land.terrain, &desc, &mesh, &error), KARST_INVALID);
    assert_string_equal(error.code, "IGX-1610");
    ground_release(&land);
}

TEST(an_engine_gets_the_layer_of_each_cell_in_its_own_order) {
    karst_status status;
    ground land = make_ground(NULL, &status);
    karst_collider_desc desc = karst_collider_desc_default();
    desc.samples = (karst_region){0, 1, 5, 7};
    desc.stride = 2; // Three rows of cells, and only the northern is in layer 1.
    karst_collider *collider;
    assert_ok(karst_collider_create(land.terrain, KARST_PHYSICS_BULLET, &desc, &collider, NULL), NULL);
    assert_true(collider->field_count == 1 && collider->mesh == NULL);
    assert_memory_equal(collider->fields[0]->layers, "\0\0\0\0\1\1", 6);
    karst_collider_destroy(collider);
    assert_ok(karst_collider_create(land.terrain, KARST_PHYSICS_PHYSX, &desc, &collider, NULL), NULL);
    assert_memory_equal(collider->fields[0]->layers, "\0\0\1\0\0\1", 6);
    assert_memory_equal(collider->fields[0]->physx_samples[2].materials, "\1\1", 2);
    karst_collider_destroy(collider);
    assert_int_equal(karst_collider_create(land.terrain, 5, &desc, &collider, NULL), KARST_INVALID);
    ground_release(&land);
}

static karst_status make_each(const karst_host *host, void *user) {
    (void)user;
    karst_status status;
    ground land = make_ground(host, &status);
    karst_mesh *mesh = NULL;
    karst_heightfield *field = NULL;
    status = status == KARST_OK ? karst_collider_mesh(land.terrain, NULL, &mesh, NULL) : status;
    status = status == KARST_OK ? karst_collider_heightfield(land.terrain, NULL, &field, NULL) : status;
    karst_collider *collider = NULL;
    status =
        status == KARST_OK ? karst_collider_create(land.terrain, KARST_PHYSICS_JOLT, NULL, &collider, NULL) : status;
    ground_release(&land);
    karst_mesh_destroy(mesh);
    karst_heightfield_destroy(field);
    karst_collider_destroy(collider);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(make_each, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_heightfield_takes_every_nth_sample_in_either_row_order),
                                       cmocka_unit_test(a_mesh_is_the_queried_surface_less_its_holes),
                                       cmocka_unit_test(an_engine_gets_the_layer_of_each_cell_in_its_own_order),
                                       cmocka_unit_test(running_out_of_memory_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
