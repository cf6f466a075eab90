// Rays and sweeps among objects, against brute force over the colliders that a physics engine gets.
#include "core/base/vec3.h"
#include "core/support/hollows.h"
#include "support/watched_host.h"

enum { PINES, ROCKS, LOGS, CRATES, GATES, GRASS, ENTRY_COUNT };

/** Boxes, as a model and as its collision mesh. */
typedef struct boxes {
    karst_model model;
    karst_model_part part;
    karst_model_vertex vertices[3 * 8];
    uint32_t indices[3 * 36];
    float collision[3 * 36 * 3];
} boxes;

static void make_boxes(boxes *made, const karst_box *list, uint32_t count, bool as_collision) {
    static const uint32_t FACES[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    *made = (boxes){.model = karst_model_default(), .part = {.vertex_count = 8 * count, .index_count = 36 * count}};
    for (uint32_t i = 0; i < 8 * count; i++) {
        const karst_box box = list[i / 8];
        store_vec3(
            made->vertices[i].position,
            (karst_vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z});
    }
    for (size_t i = 0; i < 36 * (size_t)count; i++) {
        made->indices[i] = FACES[i % 36] + 8 * (uint32_t)(i / 36);
        memcpy(made->collision + 3 * i, made->vertices[made->indices[i]].position, 3 * sizeof(float));
    }
    made->model =
        (karst_model){sizeof made->model, 8 * count, 36 * count, 1, made->vertices, made->indices, &made->part};
    made->model.collision_positions = made->collision;
    made->model.collision_triangle_count = as_collision ? 12 * count : 0;
}

static const karst_box CRATE = {{-1, 0, -0.5}, {1, 1.5, 0.75}};
static const karst_box GATE[] = {
    {{-2, 0, -0.2}, {-1, 3, 0.2}}, {{1, 0, -0.2}, {2, 3, 0.2}}, {{-2, 3, -0.2}, {2, 4, 0.2}}};

static karst_scatter_desc wood(double density) {
    static boxes crate, gate;
    static karst_scatter_entry entries[ENTRY_COUNT];
    static const char *const MESHES[ENTRY_COUNT] = {"pine", "rock", "log", "crate.glb", "gate.glb", "grass"};
    make_boxes(&crate, &CRATE, 1, false);
    make_boxes(&gate, GATE, 3, true);
    for (uint32_t i = 0; i < ENTRY_COUNT; i++) {
        entries[i] = karst_scatter_entry_default();
        karst_scatter_entry_use_mesh(&entries[i], MESHES[i]);
        entries[i].seed = i + 1;
        entries[i].density = i == PINES ? 4 * density : density;
        entries[i].slope.high = 70;
        entries[i].scale = (karst_range){0.5, 1.5};
        entries[i].footprint = karst_scatter_default_footprint(MESHES[i]);
    }
    entries[PINES].spacing = 1;
    entries[CRATES].model = &crate.model;
    entries[CRATES].align_to_normal = true;
    entries[GATES].model = &gate.model;
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entry_count = ENTRY_COUNT;
    desc.entries = entries;
    return desc;
}

/* Slow answers. Each collider becomes convex pieces in the world, and distances to those are found by search. */

typedef struct piece {
    karst_object object;
    karst_vec3 corners[3]; /**< A triangle, or a capsule's axis with its end twice. */
    double radius;
} piece;

static karst_vec3 posed(const ground *land, const karst_object_collider *collider, karst_vec3 v) {
    const double x = collider->rotation[0], y = collider->rotation[1], z = collider->rotation[2],
                 w = collider->rotation[3];
    const karst_vec3 turned = {(1 - 2 * (y * y + z * z)) * v.x + 2 * (x * y - z * w) * v.y + 2 * (x * z + y * w) * v.z,
                               2 * (x * y + z * w) * v.x + (1 - 2 * (x * x + z * z)) * v.y + 2 * (y * z - x * w) * v.z,
                               2 * (x * z - y * w) * v.x + 2 * (y * z + x * w) * v.y + (1 - 2 * (x * x + y * y)) * v.z};
    const karst_vec3 at = vec3_along(collider->position, turned, collider->scale), scale = land->transform.scale;
    return karst_point_to_world(land->terrain, (karst_vec3){at.x / scale.x, at.y / scale.y, -at.z / scale.z});
}

enum { MOST_COLLIDERS = 2000, MOST_PIECES = 60000 };
static piece pieces[MOST_PIECES];

/** In a right-handed space, so that mirroring is checked too. */
static size_t list_pieces(const ground *land, const karst_objects *objects) {
    static karst_object_collider colliders[MOST_COLLIDERS];
    karst_collider_desc desc = karst_collider_desc_default();
    desc.conventions = KARST_RIGHT_HANDED;
    size_t count, piece_count = 0;
    must(karst_objects_colliders(objects, &desc, colliders, MOST_COLLIDERS, &count, &error));
    require(count <= MOST_COLLIDERS, "%zu colliders", count);
    for (const karst_object_collider *each = colliders; each < colliders + count; each++) {
        const karst_object_shape *shape = karst_objects_get_shape(objects, each->object.entry, desc.conventions);
        for (size_t i = 0; i < (shape->kind == KARST_SHAPE_CAPSULE ? 1 : shape->triangle_count); i++) {
            piece *made = &pieces[piece_count++];
            *made = (piece){each->object, .radius = shape->radius * each->scale};
            for (size_t k = 0; k < 3; k++) {
                const float *at = shape->positions
                                      ? shape->positions + 3 * (size_t)shape->indices[3 * i + k]
                                      : (float[]){0, (float)(k ? shape->half_height : -shape->half_height), 0};
                made->corners[k] = posed(land, each, (karst_vec3){at[0], at[1], at[2]});
            }
        }
    }
    require(piece_count > 0, "there are no colliders");
    return piece_count;
}

static double distance_to_segment(karst_vec3 point, karst_vec3 from, karst_vec3 to) {
    const karst_vec3 span = vec3_subtract(to, from);
    const double share = vec3_dot(vec3_subtract(point, from), span) / fmax(vec3_dot(span, span), 1e-300);
    return vec3_length(vec3_subtract(point, vec3_along(from, span, fmin(fmax(share, 0), 1))));
}

static double gap_to(const piece *part, karst_vec3 point) {
    const karst_vec3 *c = part->corners;
    const karst_vec3 normal = vec3_cross(vec3_subtract(c[1], c[0]), vec3_subtract(c[2], c[0]));
    double nearest = INFINITY;
    bool is_over = part->radius == 0;
    for (int i = 0; i < 3; i++) {
        nearest = fmin(nearest, distance_to_segment(point, c[i], c[(i + 1) % 3]));
        is_over &= vec3_dot(vec3_cross(vec3_subtract(c[(i + 1) % 3], c[i]), vec3_subtract(point, c[i])), normal) >= 0;
    }
    return is_over ? fabs(vec3_dot(vec3_subtract(point, c[0]), normal)) / vec3_length(normal) : nearest - part->radius;
}

/** The gap is convex along the capsule's axis. */
static double capsule_gap(const piece *part, karst_vec3 centre, const karst_capsule *capsule) {
    double low = -1, high = 1;
    while (vec3_length(capsule->half_axis) * (high - low) > 1e-4) {
        const double first = mix(low, high, 0.49), second = mix(low, high, 0.51);
        const bool is_lower = gap_to(part, vec3_along(centre, capsule->half_axis, first)) <
                              gap_to(part, vec3_along(centre, capsule->half_axis, second));
        *(is_lower ? &high : &low) = is_lower ? second : first;
    }
    return gap_to(part, vec3_along(centre, capsule->half_axis, low)) - capsule->radius;
}

/** The least gap to a piece over the first `length` of a path. That is convex too. */
static double least_gap(const piece *part, const karst_ray *path, const karst_capsule *capsule, double length) {
    const double around = vec3_length(vec3_subtract(part->corners[1], part->corners[0])) + part->radius +
                          capsule->radius + vec3_length(vec3_subtract(part->corners[2], part->corners[0])) +
                          vec3_length(capsule->half_axis);
    const karst_vec3 end = vec3_along(path->origin, path->direction, length);
    if (distance_to_segment(part->corners[0], path->origin, end) > around + 0.01) {
        return INFINITY;
    }
    double low = 0, high = length;
    while (high - low > (capsule->radius > 0 ? 1e-3 : 1e-6)) {
        const double first = mix(low, high, 0.49), second = mix(low, high, 0.51);
        const bool is_sooner = capsule_gap(part, vec3_along(path->origin, path->direction, first), capsule) <
                               capsule_gap(part, vec3_along(path->origin, path->direction, second), capsule);
        *(is_sooner ? &high : &low) = is_sooner ? second : first;
    }
    return capsule_gap(part, vec3_along(path->origin, path->direction, low), capsule);
}

/** Nothing is entered or crossed before the hit, and what it names is touched there. Returns its entry. */
static uint32_t check_path(const ground *land, const karst_objects *objects, size_t piece_count, const karst_ray *path,
                           const karst_capsule *capsule) {
    const bool is_ray = capsule->radius == 0;
    karst_hit hit, bare;
    karst_object object;
    is_ray ? karst_objects_raycast(objects, path, &hit, &object)
           : karst_objects_sweep(objects, path, capsule, &hit, &object);
    is_ray ? karst_raycast(land->terrain, path, &bare) : karst_sweep_capsule(land->terrain, path, capsule, &bare);
    assert_true(object.entry != KARST_NO_ENTRY ? !bare.hit || hit.distance <= bare.distance
                                               : hit.hit == bare.hit && hit.distance == bare.distance);
    if (is_ray) {
        const karst_vec3 end = vec3_along(path->origin, path->direction, path->max_distance);
        assert_int_equal(karst_objects_line_of_sight(objects, path->origin, end), !hit.hit);
    }
    const double free_length = hit.hit ? hit.distance - 2e-3 : path->max_distance;
    const karst_vec3 centre = vec3_along(path->origin, path->direction, hit.distance);
    double touch = INFINITY, point_gap = INFINITY;
    for (const piece *part = pieces; !hit.inside && part < pieces + piece_count; part++) {
        // A ray has crossed a triangle when its gap has come down to 0.
        assert_true(free_length < 0 ||
                    least_gap(part, path, capsule, free_length) > (is_ray && part->radius == 0 ? 2e-6 : -1e-4));
        if (part->object.entry == object.entry && part->object.id == object.id) {
            touch = fmin(touch, capsule_gap(part, centre, capsule));
            point_gap = fmin(point_gap, fabs(gap_to(part, hit.point)));
        }
    }
    if (object.entry != KARST_NO_ENTRY && !hit.inside) {
        assert_near(touch, 0, 1e-4);
        assert_near(point_gap, 0, 1e-4);
        assert_near(vec3_length(hit.normal), 1, 1e-5);
        assert_true(vec3_dot(hit.normal, path->direction) < 0);
    }
    return hit.inside ? KARST_NO_ENTRY : object.entry;
}

static karst_vec3 random_direction(uint64_t *seed, double steepest) {
    return vec3_normalize((karst_vec3){random_between(seed, -1, 1), random_between(seed, -steepest, steepest),
                                       random_between(seed, -1, 1)});
}

static void change_something(ground *land, uint64_t *seed, const karst_objects *objects) {
    const karst_scatter *scatter = karst_objects_get_scatter(objects);
    karst_instance found[8];
    const karst_vec3 at = ground_random_point(land, seed, 0, 0, 3);
    const uint64_t count =
        karst_scatter_query(scatter, PINES, (karst_vec2){at.x, at.z}, (karst_vec2){at.x + 20, at.z + 20}, found, 8);
    for (size_t i = 0; i < count && i < COUNT(found); i++) {
        must(karst_scatter_remove(scatter, land->terrain, NULL, PINES, found[i].id, &error));
    }
    karst_instance_desc desc = karst_instance_desc_default();
    desc.position = at;
    desc.on_ground = random_int(seed, 0, 1);
    desc.yaw = random_between(seed, -400, 400);
    desc.scale = random_between(seed, 0.2, 9);
    must(karst_scatter_place(scatter, land->terrain, NULL, (uint32_t)random_int(seed, PINES, GATES), &desc, NULL,
                             &error));
    apply_dab(land->terrain, dab_at(KARST_TOOL_RAISE, desc.position.z, desc.position.x, 9, 2));
}

TEST(rays_and_sweeps_agree_with_brute_force_before_and_after_an_update) {
    uint64_t seed = 3;
    int hits[ENTRY_COUNT] = {0};
    for (int round = 0; round < 6; round++) {
        ground land = ground_make(&seed, round % 2 ? GROUND_FLAT : GROUND_HILLS, 41, 49);
        ground_vary(&land, &seed);
        ground_build(&land, NULL);
        const karst_scatter_desc desc = wood(16 / (40 * 48 * land.spacing_x * land.spacing_z));
        karst_objects *objects;
        must(karst_objects_create(land.terrain, &desc, &objects, &error));
        for (int stage = 0; stage < 4; stage++) {
            if (stage == 1) {
                change_something(&land, &seed, objects);
            } else if (stage == 2) {
                must(karst_objects_update(objects, &error));
            } else if (stage == 3) {
                land.transform.yaw += 50;
                land.transform.scale.x *= round % 4 < 2 ? 1 : 1.3;
                must(karst_terrain_set_transform(land.terrain, &land.transform, &error));
            }
            const size_t piece_count = list_pieces(&land, objects);
            for (int i = 0; i < 60; i++) {
                // Most are aimed near something, and some run along an axis of the grid.
                size_t aim = random_bits(&seed) % piece_count;
                for (int tries = 0; tries < 300 && pieces[aim].object.entry != (uint32_t)i / 12; tries++) {
                    aim = random_bits(&seed) % piece_count;
                }
                const karst_vec3 middle =
                    vec3_mix(pieces[aim].corners[0], pieces[aim].corners[2], random_between(&seed, 0, 1));
                const karst_vec3 target = vec3_along(middle, random_direction(&seed, 1), random_between(&seed, 0, 1));
                const karst_vec3 direction =
                    i % 10 == 0 ? (karst_vec3){0, -(i % 20 == 0), i % 20 != 0} : random_direction(&seed, 0.4);
                const double lead = random_between(&seed, 0, i % 2 ? 8 : 90);
                const karst_ray path = {vec3_along(target, direction, -lead), direction,
                                        lead + random_between(&seed, 0, i % 9 == 2 ? 5000 : 30)};
                const karst_capsule shape = {vec3_scale(random_direction(&seed, 3), i % 12 == 1 ? 0.7 : 0),
                                             i % 3 == 1 ? random_between(&seed, 0.05, 1.5) : 0};
                const uint32_t entry = check_path(&land, objects, piece_count, &path, &shape);
                hits[entry == KARST_NO_ENTRY ? GRASS : entry]++;
                assert_int_not_equal(entry, GRASS);
            }
        }
        karst_objects_destroy(objects);
        ground_release(&land);
    }
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        require(hits[entry] > 8, "only %d hits on entry %d", hits[entry], entry);
    }
}

/* One of each on a plain, where the answers follow from the models. */

typedef struct yard {
    watched_host watch;
    karst_terrain *terrain;
    karst_objects *objects;
} yard;

static uint64_t put(yard *place, uint32_t entry, double x, double z, double yaw) {
    karst_instance_desc desc = karst_instance_desc_default();
    desc.position = (karst_vec3){x, 0, z};
    desc.yaw = yaw;
    uint64_t id;
    must(karst_scatter_place(karst_objects_get_scatter(place->objects), place->terrain, NULL, entry, &desc, &id,
                             &error));
    must(karst_terrain_commit(place->terrain, &error));
    must(karst_objects_update(place->objects, &error));
    return id;
}

static void open_yard(yard *place, karst_scatter_desc desc) {
    watch_host(&place->watch);
    karst_terrain_desc plain = plain_desc();
    plain.host = desc.host = &place->watch.host;
    place->terrain = terrain_from(&plain);
    must(karst_objects_create(place->terrain, &desc, &place->objects, &error));
}

static void close_yard(yard *place) {
    karst_objects_destroy(place->objects);
    karst_terrain_destroy(place->terrain);
}

/** Northwards from z = -30, to where it hits. */
static double hit_z(const yard *place, double x, double y) {
    karst_hit hit;
    return karst_objects_raycast(place->objects, &(karst_ray){{x, y, -30}, {0, 0, 5}, INFINITY}, &hit, NULL)
               ? hit.point.z
               : 99;
}

TEST(colliders_stand_where_their_models_do) {
    yard place;
    open_yard(&place, wood(0));
    const uint64_t pine = put(&place, PINES, -20, 0, 0);
    put(&place, CRATES, -10, 0, 90);
    put(&place, GATES, 0, 0, 0);
    put(&place, LOGS, 10, 0, 90);
    put(&place, ROCKS, 20, 0, 0);
    put(&place, GRASS, 25, 0, 0);
    const long allocations = place.watch.allocations;
    assert_near(hit_z(&place, -20, 2), -0.25, 1e-9);
    assert_near(hit_z(&place, -20.3, 2), 99, 0);
    // A quarter turn clockwise puts the model's +Z in the east.
    assert_near(hit_z(&place, -10 + 0.7, 1), -1, 1e-6);
    assert_near(hit_z(&place, -10 - 0.7, 1), 99, 0);
    assert_near(hit_z(&place, 0, 2), 99, 0);
    assert_near(hit_z(&place, 0, 3.5), -0.2, 1e-6);
    assert_near(hit_z(&place, 10, 0.15), -2.2, 1e-6);
    assert_near(hit_z(&place, 20, 0.2), -0.7, 0.1);
    assert_near(hit_z(&place, 25, 0.2), 99, 0);
    const karst_ray rays[] = {{{-20, 1, 0.1}, {0, 0, 1}, 9},
                              {{-10, 1, 0}, {0, 1, 0}, 9},
                              {{0, 1, 9}, {0, -1, 0}, 9},
                              {{NAN, 0, 0}, {1, 0, 0}, 9}};
    karst_hit hits[COUNT(rays)];
    karst_object found[COUNT(rays)];
    assert_int_equal(karst_objects_raycast_batch(place.objects, rays, COUNT(rays), hits, found), 3);
    assert_true(hits[0].inside && found[0].id == pine && found[0].entry == PINES && hits[1].inside &&
                found[1].entry == CRATES);
    assert_true(!hits[2].inside && found[2].entry == KARST_NO_ENTRY && found[3].entry == KARST_NO_ENTRY);
    assert_int_equal(place.watch.allocations, allocations);

    size_t counts[2];
    karst_collider_desc half = karst_collider_desc_default();
    for (int i = 0; i < 2; i++) {
        half.samples = (karst_region){32 * i, 0, 33, 65};
        must(karst_objects_colliders(place.objects, &half, NULL, 0, &counts[i], &error));
    }
    assert_true(counts[0] == 2 && counts[1] == 3);
    close_yard(&place);
}

TEST(a_model_gets_a_trunk_or_a_hull_unless_its_entry_says_otherwise) {
    static const karst_box TREE[] = {{{0.3, 0, -0.2}, {0.7, 4, 0.2}}, {{-2, 3, -2}, {2, 8, 2}}};
    boxes tree;
    make_boxes(&tree, TREE, 2, false);
    karst_scatter_desc desc = wood(0);
    karst_scatter_entry *entries = (karst_scatter_entry *)desc.entries;
    entries[PINES].model = entries[ROCKS].model = &tree.model;
    entries[ROCKS].collider = KARST_COLLIDER_MESH;
    entries[LOGS].collider = KARST_COLLIDER_NONE;
    entries[GATES].collider = KARST_COLLIDER_HULL;
    yard place;
    open_yard(&place, desc);
    put(&place, PINES, 0, 0, 180);
    assert_near(hit_z(&place, -0.5, 1), -0.2, 1e-6);
    assert_near(hit_z(&place, 1, 5), 99, 0);
    assert_int_equal(karst_objects_get_shape(place.objects, ROCKS, 0)->triangle_count, 24);
    assert_null(karst_objects_get_shape(place.objects, LOGS, 0));
    assert_int_equal(karst_objects_get_shape(place.objects, GATES, 0)->vertex_count, 8);
    assert_int_equal(karst_objects_get_shape(place.objects, GATES, 0)->triangle_count, 12);
    entries[GATES].model = NULL;
    karst_objects *refused;
    karst_error error;
    assert_int_equal(karst_objects_create(place.terrain, &desc, &refused, &error), KARST_INVALID);
    assert_string_equal(error.pointer, "/scatter/4");
    close_yard(&place);
}

static karst_vec3 walk_north(const yard *place, double x, double z) {
    karst_character walker = karst_character_default();
    walker.position = (karst_vec3){x, 0, z};
    for (int i = 0; i < 120; i++) {
        walker.velocity.z = 3;
        must(karst_character_step(&walker, place->terrain, place->objects, 1.0 / 60, &error));
    }
    return walker.position;
}

TEST(a_character_slides_round_a_trunk_stops_at_a_crate_and_passes_a_gate_and_a_log) {
    yard place;
    open_yard(&place, wood(0));
    put(&place, PINES, -20, 0, 0);
    put(&place, CRATES, -10, 0, 0);
    put(&place, GATES, 0, 0, 0);
    karst_instance_desc thin = karst_instance_desc_default();
    thin.position.x = 10;
    thin.scale = 0.8;
    must(karst_scatter_place(karst_objects_get_scatter(place.objects), place.terrain, NULL, LOGS, &thin, NULL, &error));
    put(&place, ROCKS, 20, 0, 0);
    assert_near(walk_north(&place, -20, -3).z, -0.55, 0.01);
    assert_near(walk_north(&place, -19.8, -3).x, -20 + 0.55, 0.02);
    assert_true(walk_north(&place, -19.8, -3).z > 2);
    assert_near(walk_north(&place, -10, -3).z, -0.8, 0.01);
    assert_near(walk_north(&place, 0, -3).z, 3, 0.01);
    assert_near(walk_north(&place, 10, -3).z, 3, 0.2);
    // One that starts in an object comes out of it.
    for (int x = -20; x <= 20; x += 10) {
        karst_character walker = karst_character_default();
        walker.position.x = x;
        must(karst_character_step(&walker, place.terrain, place.objects, 0.01, &error));
        const karst_ray here = {vec3_add(walker.position, (karst_vec3){0, 0.9, 0}), {0, 1, 0}, 0};
        assert_false(karst_objects_sweep(place.objects, &here, &(karst_capsule){{0, 0.6, 0}, 0.299}, NULL, NULL));
        assert_true(walker.position.y >= 0 && vec3_length(vec3_subtract(walker.position, (karst_vec3){x, 0, 0})) < 2);
    }
    close_yard(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_sweeps_agree_with_brute_force_before_and_after_an_update),
        cmocka_unit_test(colliders_stand_where_their_models_do),
        cmocka_unit_test(a_model_gets_a_trunk_or_a_hull_unless_its_entry_says_otherwise),
        cmocka_unit_test(a_character_slides_round_a_trunk_stops_at_a_crate_and_passes_a_gate_and_a_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
