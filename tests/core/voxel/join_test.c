// Over seeded random brush sets: the mesh is closed and faces the air, and queries agree with brute force over it.
#include "core/base/vec3.h"
#include "core/support/hollows.h"

static karst_vec3 local_to_grid(const ground *land, karst_vec3 local) {
    return (karst_vec3){local.x / land->spacing_x + (land->samples_x - 1) / 2.0, local.y,
                        local.z / land->spacing_z + (land->samples_z - 1) / 2.0};
}

static bool is_open_cell(const ground *land, double x, double z) {
    return x < 0 || z < 0 || x >= land->samples_x - 1 || z >= land->samples_z - 1 ||
           (land->holes && land->holes[(int)z * (land->samples_x - 1) + (int)x]);
}

static void require_rim(const void *user, karst_vec3 middle) {
    const karst_vec3 at = local_to_grid(user, middle);
    bool beside_opening = false;
    for (int i = 0; i < 4; i++) {
        beside_opening |= is_open_cell(user, at.x + (i & 1 ? 1e-4 : -1e-4), at.z + (i & 2 ? 1e-4 : -1e-4));
    }
    require(beside_opening, "an edge is open at sample (%g, %g), height %g", at.x, at.z, at.y);
}

static karst_mesh *full_mesh(const ground *land) {
    karst_mesh *mesh = NULL;
    must(karst_collider_mesh(land->terrain, NULL, &mesh, &error));
    return mesh;
}

TEST(meshes_are_open_only_at_the_rim_and_around_holes) {
    uint64_t triangles = 0;
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        ground land = random_caves(&seed);
        triangles += karst_terrain_get_info(land.terrain)->cave_triangle_count;
        karst_mesh *mesh = NULL;
        karst_adaptive_desc desc = karst_adaptive_desc_default();
        desc.max_error = random_between(&seed, 0, 3);
        if (round % 2) {
            must(karst_adaptive_mesh(land.terrain, &desc, &mesh, &error));
        } else {
            mesh = full_mesh(&land);
        }
        assert_true(find_open_edges(mesh, require_rim, &land) > 0);
        karst_mesh_destroy(mesh);
        ground_release(&land);
    }
    assert_true(triangles > 100000);
}

static karst_vec3 to_local(const ground *land, karst_vec3 world) {
    return karst_point_to_local(land->terrain, world);
}

/** Going down, floors and roofs take turns, starting and ending with a floor. */
static void check_column(const ground *land, const karst_mesh *mesh, karst_vec3 world) {
    karst_vec3 from = to_local(land, world);
    from.y = 1e4;
    bool in_rock = false;
    for (mesh_hit hit; (hit = cast_at_mesh(mesh, from, (karst_vec3){0, -1, 0})).t < INFINITY; in_rock = !in_rock) {
        if (hit.from_edge < 1e-3 || hit.t < 0.02) {
            return; // The mesh's floats could put it on another triangle.
        }
        assert_true(hit.from_front == !in_rock);
        const karst_vec3 surface = karst_point_to_world(land->terrain, (karst_vec3){from.x, from.y - hit.t, from.z});
        const karst_vec3 between =
            karst_point_to_world(land->terrain, (karst_vec3){from.x, from.y - hit.t / 2, from.z});
        const double tolerance = 2e-3 * land->transform.scale.y;
        assert_true(karst_solid_at(land->terrain, between) == in_rock);
        if (!in_rock) {
            assert_near(karst_floor_at(land->terrain, between), surface.y, tolerance);
        }
        if (from.y == 1e4) {
            assert_near(karst_height_at(land->terrain, world.x, world.z), surface.y, tolerance);
            const karst_vec2 place = {world.x, world.z};
            const karst_range range = karst_height_range(land->terrain, place, place);
            assert_true(range.low - tolerance <= surface.y && surface.y <= range.high + tolerance);
        }
        from.y -= hit.t + 1e-7;
    }
    assert_true(in_rock != karst_hole_at(land->terrain, world.x, world.z));
}

TEST(surfaces_face_the_air_and_columns_agree_with_them) {
    for (uint64_t round = 0; round < 25; round++) {
        uint64_t seed = 100 + round;
        ground land = random_caves(&seed);
        karst_mesh *mesh = full_mesh(&land);
        for (int i = 0; i < 60; i++) {
            check_column(&land, mesh, ground_random_point(&land, &seed, 0, 0, 0));
        }
        karst_mesh_destroy(mesh);
        ground_release(&land);
    }
}

static bool is_beside_opening(const ground *land, karst_vec3 world) {
    const karst_vec3 at = ground_to_grid(land, world);
    return is_open_cell(land, at.x - 1e-5, at.z - 1e-5) || is_open_cell(land, at.x + 1e-5, at.z + 1e-5) ||
           is_open_cell(land, at.x - 1e-5, at.z + 1e-5) || is_open_cell(land, at.x + 1e-5, at.z - 1e-5) ||
           at.y < ground_lowest(land) + 1e-4;
}

/** Returns whether it met a cave's roof or wall from within. */
static bool check_ray(const ground *land, const karst_mesh *mesh, const karst_ray *ray) {
    const karst_vec3 unit = vec3_normalize(ray->direction);
    const karst_vec3 origin = to_local(land, ray->origin);
    const karst_vec3 heading = vec3_subtract(to_local(land, vec3_add(ray->origin, unit)), origin);
    const mesh_hit expected = cast_at_mesh(mesh, origin, heading);
    karst_hit hit, batched;
    karst_raycast(land->terrain, ray, &hit);
    karst_raycast_batch(land->terrain, ray, 1, &batched);
    assert_true(batched.hit == hit.hit && batched.distance == hit.distance);
    if (expected.t < INFINITY && expected.from_edge < 1e-3) {
        return false;
    }
    if (hit.inside) {
        // The mesh has no walls at the rim or in holes, and no underside.
        assert_true(hit.distance <= expected.t + 1e-2);
        assert_true(hit.distance == 0 || is_beside_opening(land, hit.point));
        const mesh_hit over = cast_at_mesh(mesh, origin, (karst_vec3){0, 1, 0});
        assert_true(hit.distance > 0 || (over.t < INFINITY && !over.from_front));
        return false;
    }
    if (expected.t < INFINITY && !expected.from_front && origin.y + heading.y * expected.t < ground_lowest(land)) {
        return false; // Under the lowest sample there is rock only around caves.
    }
    require(hit.hit == (expected.t < INFINITY), "the ray hits at %g, and the mesh at %g", hit.distance, expected.t);
    if (hit.hit) {
        assert_true(expected.from_front);
        assert_near(hit.distance, expected.t, 1e-3 * (1 + expected.t));
        assert_near(vec3_length(hit.normal), 1, 1e-9);
        assert_true(
            karst_line_of_sight(land->terrain, ray->origin, vec3_along(ray->origin, unit, hit.distance * 0.99)));
        assert_false(karst_line_of_sight(land->terrain, ray->origin, vec3_along(hit.point, unit, 1e-3)));
        karst_hit swept;
        assert_true(karst_sweep_sphere(land->terrain, ray, 1e-3, &swept));
        assert_true(swept.distance <= hit.distance);
        assert_true(swept.inside || !karst_line_of_sight(land->terrain, vec3_along(swept.point, swept.normal, 1e-4),
                                                         vec3_along(swept.point, swept.normal, -1e-4)));
    }
    return hit.hit && hit.normal.y < 0;
}

TEST(rays_agree_with_brute_force) {
    int roofs = 0;
    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = 200 + round;
        ground land = random_caves(&seed);
        karst_mesh *mesh = full_mesh(&land);
        for (int i = 0; i < 150; i++) {
            const karst_vec3 from = ground_random_point(&land, &seed, 5, -5 * land.spacing_x, 8 * land.spacing_x);
            const karst_vec3 to = ground_random_point(&land, &seed, 0, -8 * land.spacing_x, 4 * land.spacing_x);
            roofs += check_ray(&land, mesh, &(karst_ray){from, vec3_subtract(to, from), INFINITY});
        }
        karst_mesh_destroy(mesh);
        ground_release(&land);
    }
    assert_true(roofs > 30);
}

static void assert_same_mesh(const ground *edited, const ground *fresh) {
    karst_mesh *a = full_mesh(edited);
    karst_mesh *b = full_mesh(fresh);
    assert_int_equal(a->vertex_count, b->vertex_count);
    assert_int_equal(a->triangle_count, b->triangle_count);
    assert_memory_equal(a->positions, b->positions, 3 * sizeof(float) * a->vertex_count);
    assert_memory_equal(a->normals, b->normals, 3 * sizeof(float) * a->vertex_count);
    assert_memory_equal(a->indices, b->indices, 3 * sizeof(uint32_t) * a->triangle_count);
    assert_int_equal(karst_terrain_hash(edited->terrain), karst_terrain_hash(fresh->terrain));
    karst_mesh_destroy(a);
    karst_mesh_destroy(b);
}

static void edit_at_random(uint64_t *seed, ground *land) {
    karst_path_point points[RANDOM_PATH_POINTS];
    karst_brush_desc brush = random_3d_brush(seed, land, points);
    const karst_brush_id id = (karst_brush_id)random_int(seed, 1, 6);
    const karst_region one = {random_int(seed, 0, land->samples_x - 2), random_int(seed, 0, land->samples_z - 2), 1, 1};
    const int choice = random_int(seed, 0, 5);
    if (choice == 0) {
        must(karst_terrain_set_heights(land->terrain, one, &(float){(float)random_between(seed, -20, 20)}, &error));
    } else if (choice == 1) {
        must(karst_terrain_set_holes(land->terrain, one, &(uint8_t){1}, &error));
    } else if (choice == 2 && karst_terrain_get_brush(land->terrain, id)) {
        must(karst_terrain_remove_brush(land->terrain, id, &error));
    } else {
        must(karst_terrain_set_brush(land->terrain, id, &brush, &error));
    }
    must(karst_terrain_commit(land->terrain, &error));
}

TEST(edits_give_the_bits_of_a_fresh_build_on_other_kernels_and_threads) {
    for (uint64_t round = 0; round < 15; round++) {
        uint64_t seed = 300 + round;
        ground land = random_caves(&seed);
        for (int i = 0; i < 10; i++) {
            edit_at_random(&seed, &land);
        }
        karst_host host = karst_host_default();
        host.baseline_kernels = true;
        host.thread_count = 3;
        ground fresh = land;
        fresh.terrain = NULL;
        karst_terrain_desc desc = ground_desc(&land);
        desc.host = &host;
        ground_build(&fresh, &desc);
        size_t size;
        uint8_t *bytes = encoded(karst_terrain_encode_state, land.terrain, &size);
        must(karst_terrain_decode_edits(fresh.terrain, bytes, size, &error));
        must(karst_terrain_commit(fresh.terrain, &error));
        assert_same_mesh(&land, &fresh);
        free(bytes);
        karst_terrain_destroy(fresh.terrain);
        ground_release(&land);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_are_open_only_at_the_rim_and_around_holes),
        cmocka_unit_test(surfaces_face_the_air_and_columns_agree_with_them),
        cmocka_unit_test(rays_agree_with_brute_force),
        cmocka_unit_test(edits_give_the_bits_of_a_fresh_build_on_other_kernels_and_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
