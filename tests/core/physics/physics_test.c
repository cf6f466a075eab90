// What an engine holds after following the changes, against shapes that are made afresh. tests/physics casts rays at
// them.
#include "core/base/vec3.h"
#include "core/support/hollows.h"
#include "support/watched_host.h"

enum { MOST_SHAPES = 4000 };

/** Keeps what it is told, as a physics engine would. A shape's `user` is its place here. */
typedef struct engine {
    karst_physics_shape *shapes[MOST_SHAPES];
    karst_physics_shape told[MOST_SHAPES];
    size_t count;
} engine;

static void inform(engine *held, const karst_physics_changes *changes) {
    for (uint32_t i = 0; i < changes->removed_count; i++) {
        const size_t place = changes->removed[i]->user;
        require(place < held->count && held->shapes[place] == changes->removed[i], "it removes an unknown shape");
        held->shapes[place] = held->shapes[--held->count];
        held->told[place] = held->told[held->count];
        held->shapes[place]->user = place;
    }
    for (uint32_t i = 0; i < changes->added_count; i++) {
        require(held->count < MOST_SHAPES, "too many shapes");
        held->shapes[held->count] = changes->added[i];
        held->told[held->count] = *changes->added[i];
        changes->added[i]->user = held->count++;
    }
    for (uint32_t i = 0; i < changes->moved_count; i++) {
        assert_ptr_equal(held->shapes[changes->moved[i]->user], changes->moved[i]);
        held->told[changes->moved[i]->user] = *changes->moved[i];
    }
}

static karst_physics_changes follow(karst_physics *physics, engine *held, karst_focus focus) {
    const karst_physics_changes *changes;
    must(karst_physics_update(physics, &focus, 1, &changes, &error));
    inform(held, changes);
    return *changes;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return a && b ? memcmp(a, b, size) == 0 : a == b;
}

static bool same_shape(const karst_physics_shape *a, const karst_physics_shape *b) {
    double alike = 0;
    for (int i = 0; i < 4; i++) {
        alike += a->rotation[i] * b->rotation[i];
    }
    if (a->kind != b->kind || vec3_length(vec3_subtract(a->position, b->position)) > 1e-5 || fabs(alike) < 1 - 1e-6 ||
        a->object.id != b->object.id || a->radius != b->radius || a->vertex_count != b->vertex_count ||
        a->triangle_count != b->triangle_count) {
        return false;
    }
    const karst_collider_field *one = a->field, *other = b->field;
    return one ? one->samples_x == other->samples_x && one->samples_z == other->samples_z &&
                     same_bytes(one->heights, other->heights, 4 * (size_t)(one->samples_x * one->samples_z)) &&
                     same_bytes(one->layers, other->layers, (size_t)(one->samples_x - 1) * (size_t)(one->samples_z - 1))
               : same_bytes(a->positions, b->positions, 12 * (size_t)a->vertex_count) &&
                     same_bytes(a->indices, b->indices, 12 * (size_t)a->triangle_count) &&
                     same_bytes(a->layers, b->layers, a->triangle_count);
}

static void assert_among(const engine *some, const engine *all) {
    for (size_t i = 0; i < some->count; i++) {
        size_t twins = 0;
        for (size_t k = 0; k < all->count; k++) {
            twins += same_shape(&some->told[i], &all->told[k]);
        }
        require(twins == 1, "a shape of kind %d at %g, %g has %zu twins", some->told[i].kind, some->told[i].position.x,
                some->told[i].position.z, twins);
    }
}

/** It has all that a new one has for the focus, and nothing that a new one lacks a square or two further out. */
static void assert_fresh(const karst_terrain *terrain, const karst_physics_desc *desc, const engine *held,
                         karst_focus focus) {
    static engine fresh;
    fresh.count = 0;
    karst_physics *physics;
    must(karst_physics_create(terrain, desc, &physics, &error));
    follow(physics, &fresh, focus);
    assert_true(fresh.count > 0);
    assert_among(&fresh, held);
    focus.radius += 25;
    follow(physics, &fresh, focus);
    assert_among(held, &fresh);
    karst_physics_destroy(physics);
}

static karst_physics_desc wooded(karst_terrain *terrain, karst_objects **objects) {
    karst_scatter_entry entries[] = {karst_scatter_entry_default(), karst_scatter_entry_default()};
    for (uint32_t i = 0; i < COUNT(entries); i++) {
        karst_scatter_entry_use_mesh(&entries[i], i ? "rock" : "pine");
        entries[i].seed = i + 1;
        entries[i].density = 0.01;
        entries[i].slope.high = 60;
        entries[i].footprint = 3;
    }
    karst_scatter_desc scatter = karst_scatter_desc_default();
    scatter.entries = entries;
    scatter.entry_count = COUNT(entries);
    must(karst_objects_create(terrain, &scatter, objects, &error));
    karst_physics_desc desc = karst_physics_desc_default();
    desc.objects = *objects;
    desc.square_size = 16;
    return desc;
}

TEST(it_keeps_up_with_any_edit_focus_and_transform) {
    uint64_t seed = 3;
    for (int kind = 0; kind < 2; kind++) {
        const karst_terrain_desc hills = hills_desc(kind);
        karst_terrain *terrain = terrain_from(&hills);
        karst_objects *objects;
        karst_physics_desc desc = wooded(terrain, &objects);
        desc.engine = kind ? KARST_PHYSICS_JOLT : KARST_PHYSICS_RAPIER;
        desc.conventions = kind ? KARST_RIGHT_HANDED : 0;
        karst_physics *physics;
        must(karst_physics_create(terrain, &desc, &physics, &error));
        static engine held;
        held.count = 0;
        karst_focus focus = {{0, 0, 0}, 40};
        for (int step = 0; step < 24; step++) {
            assert_int_equal(queue_random_edit(&seed, terrain), KARST_OK);
            must(karst_terrain_commit(terrain, &error));
            if (step % 6 == 3) {
                const karst_vec3 at = vec3_add(focus.position, (karst_vec3){9, 0, -14});
                apply_brush(terrain, ball_at(KARST_BRUSH_CARVE, at.x, karst_height_at(terrain, at.x, at.z), at.z, 4));
            } else if (step % 6 == 5) {
                const karst_transform moved = {{step, 2, -5}, {step > 12 ? 1.5 : 1, 1, 1}, 25 * step};
                must(karst_terrain_set_transform(terrain, &moved, &error));
            }
            focus.position.x += random_between(&seed, -6, 6);
            focus.position.z += random_between(&seed, -6, 6);
            follow(physics, &held, focus);
            assert_fresh(terrain, &desc, &held, focus);
        }
        const karst_physics_changes *changes;
        must(karst_physics_update(physics, NULL, 0, &changes, &error));
        inform(&held, changes);
        assert_int_equal(held.count, 0);
        karst_physics_destroy(physics);
        karst_objects_destroy(objects);
        karst_terrain_destroy(terrain);
    }
}

static void assert_counts(karst_physics_changes changes, size_t removed, size_t added, size_t moved) {
    require(changes.removed_count == removed && changes.added_count == added && changes.moved_count == moved,
            "%u removed, %u added and %u moved, not %zu, %zu and %zu", changes.removed_count, changes.added_count,
            changes.moved_count, removed, added, moved);
}

TEST(only_what_changed_is_reported) {
    watched_host watched;
    watch_host(&watched);
    karst_terrain_desc plain = plain_desc();
    plain.host = &watched.host;
    karst_terrain *terrain = terrain_from(&plain);
    karst_objects *objects;
    const karst_physics_desc desc = wooded(terrain, &objects);
    const karst_scatter *scatter = karst_objects_get_scatter(objects);
    karst_physics *physics;
    must(karst_physics_create(terrain, &desc, &physics, &error));
    static engine held;
    const karst_focus all = {{0, 0, 0}, INFINITY};
    static karst_instance trees[100];
    const size_t tree_count =
        karst_scatter_query(scatter, KARST_ALL_ENTRIES, (karst_vec2){-40, -40}, (karst_vec2){40, 40}, trees, 100);
    assert_counts(follow(physics, &held, all), 0, 16 + tree_count, 0);
    const long allocations = watched.allocations;
    assert_counts(follow(physics, &held, all), 0, 0, 0);
    assert_int_equal(watched.allocations, allocations);

    must(karst_scatter_remove(scatter, terrain, NULL, trees[0].entry, trees[0].id, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_false(karst_physics_covers(physics, trees[0].position.x, trees[0].position.z));
    assert_true(karst_physics_covers(physics, trees[0].position.x > 0 ? -31 : 31, 0));
    const karst_physics_changes felled = follow(physics, &held, all);
    assert_counts(felled, 1, 0, 0);
    assert_int_equal(felled.removed[0]->object.id, trees[0].id);

    // A sample on the corner of four squares is in all of them, and one inside a square in that alone.
    for (int32_t at = 16; at <= 24; at += 8) {
        must(karst_terrain_set_heights(terrain, (karst_region){at, at, 1, 1}, (float[]){0.1F}, &error));
        must(karst_terrain_commit(terrain, &error));
        const karst_physics_changes changes = follow(physics, &held, all);
        assert_counts(changes, at == 16 ? 4 : 1, at == 16 ? 4 : 1, changes.moved_count);
        assert_in_range(changes.moved_count, 0, 1);
    }

    must(karst_terrain_set_transform(terrain, &(karst_transform){{1000, 5, 0}, {1, 1, 1}, 33}, &error));
    assert_false(karst_physics_covers(physics, 1000, 0));
    assert_counts(follow(physics, &held, all), 0, 0, held.count);
    must(karst_scatter_restore(scatter, terrain, NULL, trees[0].entry, trees[0].id, &error));
    must(karst_terrain_commit(terrain, &error));
    assert_counts(follow(physics, &held, all), 0, 1, 0);

    // A focus that wavers makes nothing twice.
    for (int step = 0; step < 8; step++) {
        const karst_physics_changes changes = follow(physics, &held, (karst_focus){{997 + 6 * (step % 2), 0, 0}, 10});
        assert_true(step < 2 || changes.added_count + changes.removed_count == 0);
    }
    assert_true(karst_physics_covers(physics, 1010, 0));
    const karst_vec3 corner = karst_sample_to_world(terrain, 1, 1);
    assert_false(karst_physics_covers(physics, corner.x, corner.z));
    karst_physics_destroy(physics);
    karst_objects_destroy(objects);
    karst_terrain_destroy(terrain);
}

TEST(a_world_has_coarse_shapes_until_its_tiles_come_and_refuses_too_much) {
    karst_terrain_desc hills = hills_desc(0);
    hills.samples_x = hills.samples_z = 16385;
    hills.width = hills.depth = 16384;
    hills.holes = NULL;
    karst_world_desc streamed = karst_world_desc_default();
    streamed.terrain = &hills;
    karst_world *world;
    must(karst_world_open(&streamed, &world, &error));
    karst_terrain *terrain = karst_world_get_terrain(world);
    karst_objects *objects;
    const karst_physics_desc desc = wooded(terrain, &objects);
    karst_physics *physics;
    must(karst_physics_create(terrain, &desc, &physics, &error));
    static engine held;
    const karst_focus focus = {{1130, -1e4, 3200}, 30};
    assert_true(follow(physics, &held, focus).added_count > 0);
    assert_false(karst_physics_covers(physics, 1130, 3200));

    must(karst_world_wait_for_area(world, (karst_vec2){1130, 3200}, (karst_vec2){1130, 3200}, &error));
    assert_false(karst_physics_covers(physics, 1130, 3200));
    const karst_focus refused[] = {{{0, 0, 0}, 5000}, {{NAN, 0, 0}, 1}, {{0, 0, 0}, -1}};
    for (size_t i = 0; i < COUNT(refused); i++) {
        const karst_physics_changes *changes;
        assert_int_equal(karst_physics_update(physics, &refused[i], 1, &changes, NULL),
                         i ? KARST_INVALID : KARST_OVER_LIMIT);
    }
    follow(physics, &held, focus);
    assert_true(karst_physics_covers(physics, 1130, 3200));
    assert_fresh(terrain, &desc, &held, focus);
    karst_physics_destroy(physics);
    karst_objects_destroy(objects);
    karst_world_close(world);
}

TEST(an_update_that_runs_out_of_memory_loses_nothing) {
    watched_host watched;
    watch_host(&watched);
    karst_terrain_desc plain = plain_desc();
    plain.host = &watched.host;
    karst_terrain *terrain = terrain_from(&plain);
    apply_brush(terrain, ball_at(KARST_BRUSH_CARVE, -20, 0, 8, 2));
    karst_objects *objects;
    const karst_physics_desc desc = wooded(terrain, &objects);
    const long live = watched.live;
    const karst_focus focuses[] = {{{24, 0, 8}, 1}, {{-24, 0, 8}, 1}, {{8, 0, -24}, 1}};
    karst_status status = KARST_OUT_OF_MEMORY;
    for (long refused = 1; status != KARST_OK; refused++) {
        karst_physics *physics;
        must(karst_physics_create(terrain, &desc, &physics, &error));
        static engine held;
        held.count = 0;
        follow(physics, &held, focuses[0]);
        watched.refuse = watched.allocations + refused;
        const karst_physics_changes *changes;
        status = karst_physics_update(physics, &focuses[1], 1, &changes, NULL);
        watched.refuse = 0;
        assert_true(status == KARST_OUT_OF_MEMORY || (status == KARST_OK && refused > 10));
        inform(&held, changes);
        follow(physics, &held, focuses[refused % 3]);
        assert_fresh(terrain, &desc, &held, focuses[refused % 3]);
        karst_physics_destroy(physics);
        assert_int_equal(watched.live, live);
    }
    karst_objects_destroy(objects);
    karst_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_up_with_any_edit_focus_and_transform),
        cmocka_unit_test(only_what_changed_is_reported),
        cmocka_unit_test(a_world_has_coarse_shapes_until_its_tiles_come_and_refuses_too_much),
        cmocka_unit_test(an_update_that_runs_out_of_memory_loses_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
