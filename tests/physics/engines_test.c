// Rays in each engine agree with Karst's. web/terrain/test/physics.test.js does the same for Rapier.
#include "core/base/quaternion.h"
#include "core/support/hollows.h"
#include "physics/support/engines.h"

enum { RAYS = 400 };

/** Jolt keeps heights to 8 bits of a block's range, and PhysX to 16 bits of the whole. */
static const struct {
    karst_physics_engine engine;
    ray_caster *cast;
    double tolerance;
} engines[] = {{KARST_PHYSICS_BULLET, cast_in_bullet, 1e-3},
               {KARST_PHYSICS_JOLT, cast_in_jolt, 0.03},
               {KARST_PHYSICS_GODOT, cast_as_godot, 1e-3},
               {KARST_PHYSICS_PHYSX, cast_as_physx, 1e-3}};

static void cast_all(ray_caster *cast, const karst_collider *collider, const karst_ray *rays, double *distances) {
    for (int i = 0; i < RAYS; i++) {
        distances[i] = INFINITY;
    }
    cast(collider, rays, RAYS, distances);
}

/** Steep rays from the sky, less those that meet the wall of a hole, which no collider has. Returns how many miss. */
static int make_rays(const ground *land, uint64_t *seed, karst_ray *rays, double *distances) {
    int misses = 0;
    for (int i = 0; i < RAYS;) {
        const karst_vec3 direction =
            vec3_normalize((karst_vec3){random_between(seed, -0.1, 0.1), -1, random_between(seed, -0.1, 0.1)});
        rays[i] = (karst_ray){vec3_along(ground_random_point(land, seed, 0.5, 0, 0), direction, -80), direction, 200};
        karst_hit hit;
        distances[i] = karst_raycast(land->terrain, &rays[i], &hit) ? hit.distance : INFINITY;
        misses += !hit.hit;
        i += !hit.inside;
    }
    return misses;
}

/** Returns the number of Karst's triangles that Bullet was given as a mesh. */
static uint32_t check_engines(const ground *land, karst_collider_desc desc, karst_ray *rays, const double *expected) {
    uint32_t triangles = 0;
    for (size_t i = 0; i < 2 * COUNT(engines); i++) {
        desc.conventions = i % 2 ? KARST_RIGHT_HANDED : 0;
        karst_collider *collider;
        must(karst_collider_create(land->terrain, engines[i / 2].engine, &desc, &collider, &error));
        double found[RAYS];
        cast_all(engines[i / 2].cast, collider, rays, found);
        for (int ray = 0; ray < RAYS; ray++) {
            require(found[ray] == expected[ray] || fabs(found[ray] - expected[ray]) < engines[i / 2].tolerance,
                    "engine %zu, conventions %u, stride %d, ray to %g, %g: %g, not %g", i / 2, desc.conventions,
                    desc.stride, rays[ray].origin.x + 80 * rays[ray].direction.x,
                    rays[ray].origin.z + 80 * rays[ray].direction.z, found[ray], expected[ray]);
            rays[ray].origin.z *= -1;
            rays[ray].direction.z *= -1;
        }
        triangles = i == 0 && collider->mesh ? collider->mesh->triangle_count : triangles;
        karst_collider_destroy(collider);
    }
    return triangles;
}

/** Bumpy enough that the wrong diagonal is off by decimetres. */
static ground make_ground(uint64_t *seed, int samples_x, int samples_z, double spacing_x, int holes) {
    ground land = ground_make(seed, GROUND_FLAT, samples_x, samples_z);
    land.spacing_x = spacing_x;
    land.spacing_z = 3;
    for (int i = 0; i < samples_x * samples_z; i++) {
        land.heights[i] = (float)(random_between(seed, -1, 1) + 0.05 * (i % samples_x) + 0.1 * i / samples_x - 7);
    }
    for (int i = 0; i < holes; i++) {
        land.holes[random_int(seed, 0, (samples_x - 1) * (samples_z - 1) - 1)] = 255;
    }
    ground_build(&land, NULL);
    return land;
}

TEST(rays_agree_on_oblong_ground_with_holes) {
    const int sizes[][3] = {{2, 2, 0}, {2, 5, 1}, {7, 4, 4}, {12, 19, 30}, {70, 4, 2}, {41, 36, 1}, {23, 66, 3}};
    uint64_t seed = 16;
    for (size_t i = 0; i < 2 * COUNT(sizes); i++) {
        ground land = make_ground(&seed, sizes[i / 2][0], sizes[i / 2][1], i % 2 ? 3 : 4.5, sizes[i / 2][2]);
        karst_ray rays[RAYS];
        double expected[RAYS];
        const int misses = make_rays(&land, &seed, rays, expected);
        assert_true(misses > 0 && misses < RAYS * 0.9);
        const uint32_t triangles = check_engines(&land, karst_collider_desc_default(), rays, expected);
        assert_true(triangles <= (uint32_t)sizes[i / 2][2] * 2 * 16 * 18);
        ground_release(&land);
    }
}

TEST(a_region_at_any_stride_is_the_surface_of_its_mesh_and_no_more) {
    uint64_t seed = 17;
    ground land = make_ground(&seed, 30, 23, 3, 3);
    for (int32_t stride = 1; stride < 20; stride += stride / 2 + 1) {
        karst_collider_desc desc = karst_collider_desc_default();
        desc.samples = (karst_region){3, 2, 24, 16};
        desc.stride = stride;
        desc.conventions = KARST_CLOCKWISE;
        karst_mesh *mesh;
        must(karst_collider_mesh(land.terrain, &desc, &mesh, &error));
        karst_ray rays[RAYS];
        double expected[RAYS];
        make_rays(&land, &seed, rays, expected);
        cast_all(cast_as_physx, &(karst_collider){.mesh = mesh}, rays, expected);
        check_engines(&land, desc, rays, expected);
        karst_mesh_destroy(mesh);
    }
    ground_release(&land);
}

TEST(caves_come_with_the_ground) {
    uint64_t seed = 18;
    ground land = make_ground(&seed, 40, 27, 3, 0);
    apply_brush(land.terrain, ball_at(KARST_BRUSH_CARVE, 12, -6, -5, 14));
    assert_true(karst_height_at(land.terrain, 12, -5) < -15);
    karst_ray rays[RAYS];
    double expected[RAYS];
    make_rays(&land, &seed, rays, expected);
    check_engines(&land, karst_collider_desc_default(), rays, expected);
    ground_release(&land);
}

/** Casts at the shape in its own space, and checks that its bounds hold each hit. */
static void cast_at_shape(ray_caster *cast, const karst_physics_shape *shape, const karst_ray *rays, double *nearest) {
    const karst_quaternion turn = {{shape->rotation[0], shape->rotation[1], shape->rotation[2]}, shape->rotation[3]};
    karst_ray own[RAYS];
    for (int i = 0; i < RAYS; i++) {
        own[i] = (karst_ray){quaternion_unturn(turn, vec3_subtract(rays[i].origin, shape->position)),
                             quaternion_unturn(turn, rays[i].direction), rays[i].max_distance};
    }
    karst_collider_field field = shape->field ? *shape->field : (karst_collider_field){0};
    field.position = (karst_vec3){0, 0, 0};
    memcpy(field.rotation, (double[]){0, 0, 0, 1}, sizeof field.rotation);
    const karst_mesh mesh = {shape->vertex_count, shape->triangle_count, .positions = (float *)shape->positions,
                             .indices = (uint32_t *)shape->indices};
    const karst_collider collider = {shape->field != NULL, (const karst_collider_field *[]){&field},
                                     shape->field ? NULL : &mesh};
    double found[RAYS];
    cast_all(cast, &collider, own, found);
    for (int i = 0; i < RAYS; i++) {
        const karst_vec3 hit = vec3_along(rays[i].origin, rays[i].direction, found[i]);
        const karst_vec3 within = vec3_max(shape->bounds.min, vec3_min(hit, shape->bounds.max));
        assert_true(found[i] == INFINITY || vec3_length(vec3_subtract(hit, within)) < 0.03);
        nearest[i] = fmin(nearest[i], found[i]);
    }
}

TEST(shapes_that_follow_are_the_ground_under_any_transform) {
    uint64_t seed = 19;
    ground land = make_ground(&seed, 30, 21, 3, 2);
    apply_brush(land.terrain, ball_at(KARST_BRUSH_CARVE, 12, -6, -5, 9));
    for (size_t i = 0; i < 2 * COUNT(engines); i++) {
        const double mirror = i % 2 ? -1 : 1;
        land.transform = (karst_transform){{40, -9, 25}, {1.25, 0.75, i % 2 ? 1.25 : 2}, 35 + 40.0 * (double)i};
        must(karst_terrain_set_transform(land.terrain, &land.transform, &error));
        karst_ray rays[RAYS];
        double expected[RAYS], found[RAYS];
        assert_true(make_rays(&land, &seed, rays, expected) < RAYS / 2);
        for (int ray = 0; ray < RAYS; ray++) {
            rays[ray].origin.z *= mirror;
            rays[ray].direction.z *= mirror;
            found[ray] = INFINITY;
        }
        karst_physics_desc desc = karst_physics_desc_default();
        desc.engine = engines[i / 2].engine;
        desc.conventions = i % 2 ? KARST_RIGHT_HANDED : 0;
        desc.square_size = 16;
        karst_physics *physics;
        const karst_physics_changes *changes;
        must(karst_physics_create(land.terrain, &desc, &physics, &error));
        must(karst_physics_update(physics, &(karst_focus){{40, 0, 25 * mirror}, 100}, 1, &changes, &error));
        for (uint32_t k = 0; k < changes->added_count; k++) {
            cast_at_shape(engines[i / 2].cast, changes->added[k], rays, found);
        }
        for (int ray = 0; ray < RAYS; ray++) {
            require(found[ray] == expected[ray] || fabs(found[ray] - expected[ray]) < engines[i / 2].tolerance,
                    "case %zu, ray %d: %g, not %g", i, ray, found[ray], expected[ray]);
        }
        karst_physics_destroy(physics);
    }
    ground_release(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rays_agree_on_oblong_ground_with_holes),
                                       cmocka_unit_test(a_region_at_any_stride_is_the_surface_of_its_mesh_and_no_more),
                                       cmocka_unit_test(caves_come_with_the_ground),
                                       cmocka_unit_test(shapes_that_follow_are_the_ground_under_any_transform)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
