#include "core/base/maths.h"
#include "support/testing.h"
#include "support/watched_host.h"

typedef enum ground_kind { HILLS, ROUGH, SPIKES, CLIFFS, PLANE, CHECKERS, RIDGES, GROUND_KINDS } ground_kind;

static float height_of(ground_kind kind, int32_t x, int32_t z, uint64_t *seed) {
    switch (kind) {
    case HILLS:
        return (float)(6 * sin(x * 0.11) * cos(z * 0.07) + sin(x * 0.5 + z * 0.31) - 3);
    case ROUGH:
        return (float)random_between(seed, -1, 1);
    case SPIKES:
        return random_int(seed, 0, 60) == 0 ? (float)random_between(seed, -9, 9) : 0;
    case CLIFFS:
        return (float)(4 * floor(3 * sin(x * 0.09) + 2 * cos(z * 0.13)));
    case PLANE:
        return 0.25F * (float)x - 0.5F * (float)z;
    case CHECKERS:
        return (float)((x + z) % 2 * 3);
    default:
        return (float)(z % 5 == 0 ? 0 : (z % 5) * x * 0.2); // Straight rows that fan out: hard on the plots' sides.
    }
}

/** Samples are 1 m apart. One cell in `hole_odds` starts a hole. */
static karst_terrain *make_ground(ground_kind kind, int32_t width, int32_t depth, karst_surface surface,
                                  int32_t hole_odds, uint64_t *seed) {
    float *heights = malloc(sizeof *heights * (width + 1) * (depth + 1));
    uint8_t *holes = calloc(width, depth);
    require(heights && holes, "out of memory");
    for (int32_t i = 0; i < (width + 1) * (depth + 1); i++) {
        heights[i] = height_of(kind, i % (width + 1), i / (width + 1), seed);
    }
    for (int32_t i = 0; i < width * depth && hole_odds > 0; i++) {
        const int32_t side = random_int(seed, 1, hole_odds) == 1 ? random_int(seed, 1, 7) : 0;
        for (int32_t k = 0; k < side * side; k++) {
            holes[(i + k % side + k / side * width) % (width * depth)] = 255;
        }
    }
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = width + 1;
    desc.samples_z = depth + 1;
    desc.width = width;
    desc.depth = depth;
    desc.heights = heights;
    desc.holes = &(karst_image){width, depth, 1, KARST_PIXEL_U8, holes};
    desc.surface = surface;
    karst_terrain *terrain;
    karst_error error;
    assert_ok(karst_terrain_create(&desc, &terrain, &error), &error);
    free(heights);
    free(holes);
    return terrain;
}

static karst_mesh *make_mesh(const karst_terrain *terrain, const karst_adaptive_desc *desc, bool occluder) {
    karst_mesh *mesh;
    karst_error error;
    assert_ok((occluder ? karst_occluder_mesh : karst_adaptive_mesh)(terrain, desc, &mesh, &error), &error);
    return mesh;
}

static karst_vec3 corner_of(const karst_mesh *mesh, size_t triangle, size_t corner) {
    const float *position = mesh->positions + 3 * (size_t)mesh->indices[3 * triangle + corner % 3];
    return (karst_vec3){position[0], position[1], position[2]};
}

static double signed_area(karst_vec3 a, karst_vec3 b, karst_vec3 c) {
    return ((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)) / 2;
}

/** Half the gap between the diagonals of the cell around a point. */
static double twist_error(const karst_terrain *terrain, double x, double z) {
    const karst_vec2 sample = karst_point_to_sample(terrain, x, z);
    float h[4];
    karst_read_heights(terrain, (karst_region){(int32_t)sample.x, (int32_t)sample.z, 2, 2}, 1, h);
    return fabs((double)h[0] + h[3] - h[1] - h[2]) / 4;
}

typedef struct limits {
    const karst_terrain *terrain;
    double below, above;
    bool allow_twist;
} limits;

static void check_point(const limits *allowed, double x, double y, double z) {
    const double excess = y - karst_height_at(allowed->terrain, x, z);
    if (excess > allowed->above || -excess > allowed->below) {
        require(allowed->allow_twist && fabs(excess) <= twist_error(allowed->terrain, x, z) + 1e-5,
                "the mesh is %g m above the ground at (%g, %g); %g to %g is allowed", excess, x, z, -allowed->below,
                allowed->above);
    }
}

/** Every sample and cell centre, and each edge at eighths of the way between the grid lines of all three directions. */
static void check_heights(const karst_mesh *mesh, const limits *allowed) {
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const karst_vec3 a = corner_of(mesh, t, 0), b = corner_of(mesh, t, 1), c = corner_of(mesh, t, 2);
        const karst_vec2 low = {fmin(a.x, fmin(b.x, c.x)), fmin(a.z, fmin(b.z, c.z))};
        const int32_t columns = (int32_t)(2 * (fmax(a.x, fmax(b.x, c.x)) - low.x)) + 1;
        const int32_t rows = (int32_t)(2 * (fmax(a.z, fmax(b.z, c.z)) - low.z)) + 1;
        for (int32_t i = 0; i < columns * rows; i++) {
            const int32_t row = i / columns;
            const karst_vec3 p = {low.x + 0.5 * (i % columns), 0, low.z + 0.5 * row};
            const double u = signed_area(p, b, c), v = signed_area(a, p, c), w = signed_area(a, b, p);
            if (u >= 0 && v >= 0 && w >= 0) {
                check_point(allowed, p.x, (u * a.y + v * b.y + w * c.y) / (u + v + w), p.z);
                require(u * v * w == 0 || !karst_hole_at(allowed->terrain, p.x, p.z), "a hole is covered");
            }
        }
        for (size_t i = 0; i < 9; i++) {
            const karst_vec3 from = corner_of(mesh, t, i / 3), to = corner_of(mesh, t, i / 3 + 1);
            const double crossings[3] = {to.x - from.x, to.z - from.z, to.x - from.x + to.z - from.z};
            const int32_t steps = (int32_t)ceil(fabs(crossings[i % 3])) * 8;
            for (int32_t step = 1; step < steps; step++) {
                const double s = (double)step / steps;
                check_point(allowed, from.x + s * (to.x - from.x), from.y + s * (to.y - from.y),
                            from.z + s * (to.z - from.z));
            }
        }
    }
}

/** The triangles face up, cover the ground once, and have open edges only at holes and at the region's sides. */
static void check_cover(const karst_terrain *terrain, const karst_mesh *mesh, karst_region cells) {
    const size_t count = 3 * (size_t)mesh->triangle_count;
    uint64_t *edges = malloc(sizeof *edges * (count + 1));
    require(edges, "out of memory");
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        const double own = signed_area(corner_of(mesh, i / 3, 0), corner_of(mesh, i / 3, 1), corner_of(mesh, i / 3, 2));
        assert_true(own > 0);
        area += i % 3 == 0 ? own : 0;
        edges[i] = (uint64_t)mesh->indices[i] << 32 | mesh->indices[i / 3 * 3 + (i + 1) % 3];
    }
    for (int32_t i = 0; i < cells.width * cells.depth; i++) {
        uint8_t hole;
        karst_read_holes(terrain, (karst_region){cells.x + i % cells.width, cells.z + i / cells.width, 1, 1}, 1, &hole);
        area -= hole == 0;
    }
    assert_near(area, 0, 1e-9); // Vertices inside cells round the sum.
    qsort(edges, count, sizeof *edges, compare_u64);
    for (size_t i = 0; i < count; i++) {
        assert_true(i == 0 || edges[i] != edges[i - 1]);
        const uint64_t twin = edges[i] << 32 | edges[i] >> 32;
        if (!bsearch(&twin, edges, count, sizeof *edges, compare_u64)) {
            const float *from = mesh->positions + 3 * (edges[i] >> 32), *to = mesh->positions + 3 * (twin >> 32);
            const double x = (from[0] + to[0]) / 2 + (to[2] - from[2]) * 1e-4;
            const double z = (from[2] + to[2]) / 2 - (to[0] - from[0]) * 1e-4;
            const karst_vec2 s = karst_point_to_sample(terrain, x, z);
            assert_true(s.x < cells.x || s.z < cells.z || s.x > cells.x + cells.width || s.z > cells.z + cells.depth ||
                        karst_hole_at(terrain, x, z));
        }
    }
    free(edges);
}

static void check_random_cases(bool occluder, uint64_t seed, int32_t cases) {
    for (int32_t i = 0; i < cases; i++) {
        const bool thin = i % 5 == 0;
        const int32_t width = random_int(&seed, 1, thin && i % 2 ? 3 : 48);
        const int32_t depth = random_int(&seed, 1, thin && !(i % 2) ? 3 : 48);
        const karst_surface surface = (karst_surface)random_int(&seed, 0, 1);
        karst_terrain *terrain =
            make_ground((ground_kind)(i % GROUND_KINDS), width, depth, surface, i % 3 == 0 ? 150 : 0, &seed);
        karst_adaptive_desc desc = karst_adaptive_desc_default();
        desc.max_error = i % 11 == 0 ? 0 : pow(10, random_between(&seed, -1.5, 0.7));
        desc.cells.x = i % 4 == 0 ? random_int(&seed, 0, width - 1) : 0;
        desc.cells.z = i % 4 == 0 ? random_int(&seed, 0, depth - 1) : 0;
        desc.cells.width = i % 4 == 0 ? random_int(&seed, 1, width - desc.cells.x) : width;
        desc.cells.depth = i % 4 == 0 ? random_int(&seed, 1, depth - desc.cells.z) : depth;
        karst_mesh *mesh = make_mesh(terrain, &desc, occluder);
        const double bound = desc.max_error + 5e-5;
        const bool bilinear = surface == KARST_SURFACE_BILINEAR;
        check_heights(mesh, occluder ? &(limits){terrain, bilinear ? bound + 15 : bound, 0, false}
                                     : &(limits){terrain, bound, bound, bilinear && desc.max_error == 0});
        check_cover(terrain, mesh, desc.cells);
        karst_mesh_destroy(mesh);
        karst_terrain_destroy(terrain);
    }
}

TEST(every_point_is_within_the_bound) {
    check_random_cases(false, 1, 700);
}

TEST(too_fine_a_mesh_of_twisted_cells_is_refused) {
    uint64_t seed = 9;
    karst_terrain *terrain = make_ground(CHECKERS, 40, 40, KARST_SURFACE_BILINEAR, 0, &seed);
    karst_adaptive_desc desc = karst_adaptive_desc_default();
    desc.max_error = 1e-4;
    karst_mesh *mesh;
    assert_int_equal(karst_adaptive_mesh(terrain, &desc, &mesh, NULL), KARST_OVER_LIMIT);
    karst_terrain_destroy(terrain);
}

TEST(an_occluder_never_rises_above_the_ground) {
    check_random_cases(true, 2, 300);
}

TEST(plots_are_welded_and_threads_change_nothing) {
    uint64_t seed = 3;
    karst_terrain *terrain = make_ground(HILLS, 600, 530, KARST_SURFACE_TRIANGLES, 4000, &seed);
    karst_host host = karst_host_default();
    karst_adaptive_desc desc = karst_adaptive_desc_default();
    desc.max_error = 1.5;
    desc.host = &host;
    host.thread_count = 3;
    karst_mesh *mesh = make_mesh(terrain, &desc, false);
    check_heights(mesh, &(limits){terrain, 1.5, 1.5, false});
    check_cover(terrain, mesh, (karst_region){0, 0, 600, 530});
    assert_true(mesh->triangle_count < 600 * 530 / 10);

    host.thread_count = 1;
    host.baseline_kernels = true;
    karst_mesh *again = make_mesh(terrain, &desc, false);
    assert_int_equal(again->triangle_count, mesh->triangle_count);
    assert_memory_equal(again->indices, mesh->indices, 3 * sizeof(uint32_t) * mesh->triangle_count);
    assert_memory_equal(again->positions, mesh->positions, 3 * sizeof(float) * mesh->vertex_count);
    karst_mesh_destroy(again);
    karst_mesh_destroy(mesh);
    karst_terrain_destroy(terrain);
}

/** The heights of a mesh's vertices on the line where one axis is 0, by their place along the other; NaN for none. */
static void heights_on_line(const karst_mesh *mesh, int32_t axis, float heights[41]) {
    memset(heights, 0xFF, 41 * sizeof *heights);
    for (const float *p = mesh->positions; p < mesh->positions + 3 * (size_t)mesh->vertex_count; p += 3) {
        if (p[axis] == 0) {
            heights[(int32_t)p[2 - axis] + 20] = p[1];
        }
    }
}

TEST(tiles_have_the_same_vertices_on_the_side_that_they_share) {
    uint64_t seed = 4;
    for (int32_t i = 0; i < 8 * GROUND_KINDS; i++) {
        karst_terrain *terrain = make_ground((ground_kind)(i / 8), 40, 40, (karst_surface)(i % 2), 0, &seed);
        const bool side_by_side = i / 2 % 2;
        float heights[2][41];
        for (int32_t half = 0; half < 2; half++) {
            karst_adaptive_desc desc = karst_adaptive_desc_default();
            desc.cells = side_by_side ? (karst_region){20 * half, 0, 20, 40} : (karst_region){0, 20 * half, 40, 20};
            karst_mesh *mesh = make_mesh(terrain, &desc, i / 4 % 2);
            heights_on_line(mesh, side_by_side ? 0 : 2, heights[half]);
            karst_mesh_destroy(mesh);
        }
        assert_false(isnan(heights[0][0]) || isnan(heights[0][40]));
        assert_memory_equal(heights[0], heights[1], sizeof heights[0]);
        karst_terrain_destroy(terrain);
    }
}

TEST(a_plane_is_two_triangles_under_every_convention) {
    uint64_t seed = 5;
    karst_terrain *terrain = make_ground(PLANE, 300, 200, KARST_SURFACE_TRIANGLES, 0, &seed);
    for (uint32_t conventions = 0; conventions < 4; conventions++) {
        karst_adaptive_desc desc = karst_adaptive_desc_default();
        desc.max_error = 0;
        desc.conventions = conventions;
        desc.origin = (karst_vec3){10, 20, 30};
        karst_mesh *mesh = make_mesh(terrain, &desc, false);
        assert_int_equal(mesh->triangle_count, 2);
        const double north = conventions & KARST_RIGHT_HANDED ? -1 : 1;
        const karst_vec3 a = corner_of(mesh, 0, 0);
        assert_near(a.y + 20, 0.25 * (a.x + 10 + 150) - 0.5 * (north * (a.z + 30) + 100), 0);
        assert_near(signed_area(a, corner_of(mesh, 0, 1), corner_of(mesh, 0, 2)),
                    30000 * north * (conventions & KARST_CLOCKWISE ? -1 : 1), 0);
        karst_mesh_destroy(mesh);
    }
    karst_terrain_destroy(terrain);
}

TEST(steep_triangles_can_be_left_out) {
    uint64_t seed = 6;
    karst_terrain *terrain = make_ground(PLANE, 30, 20, KARST_SURFACE_TRIANGLES, 0, &seed);
    karst_adaptive_desc desc = karst_adaptive_desc_default();
    for (uint32_t walkable = 0; walkable < 2; walkable++) {
        desc.max_slope = atan(hypot(0.25, 0.5)) * 180 / M_PI + (walkable ? 0.01 : -0.01);
        karst_mesh *mesh = make_mesh(terrain, &desc, false);
        assert_int_equal(mesh->triangle_count, 2 * walkable);
        assert_int_equal(mesh->vertex_count, 4 * walkable);
        karst_mesh_destroy(mesh);
    }
    karst_terrain_destroy(terrain);
}

TEST(bad_requests_are_refused) {
    uint64_t seed = 7;
    karst_terrain *terrain = make_ground(HILLS, 8, 8, KARST_SURFACE_TRIANGLES, 0, &seed);
    karst_adaptive_desc descs[6];
    for (size_t i = 0; i < COUNT(descs); i++) {
        descs[i] = karst_adaptive_desc_default();
    }
    descs[0].cells = (karst_region){4, 4, 5, 1};
    descs[1].cells = (karst_region){1, 1, INT32_MAX, 0};
    descs[2].max_error = NAN;
    descs[3].max_error = -1;
    descs[4].max_slope = 91;
    descs[5].origin.y = INFINITY;
    for (size_t i = 0; i < COUNT(descs); i++) {
        karst_mesh *mesh;
        karst_error error;
        assert_int_equal(karst_adaptive_mesh(terrain, &descs[i], &mesh, &error), KARST_INVALID);
        assert_string_equal(error.code, i < 2 ? "IGX-1610" : "KST-0001");
        assert_null(mesh);
    }
    karst_terrain_destroy(terrain);
}

static karst_status mesh_with_host(const karst_host *host, void *terrain) {
    karst_adaptive_desc desc = karst_adaptive_desc_default();
    desc.host = host;
    karst_mesh *mesh;
    const karst_status status = karst_occluder_mesh(terrain, &desc, &mesh, NULL);
    karst_mesh_destroy(mesh);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    uint64_t seed = 8;
    karst_terrain *terrain = make_ground(HILLS, 520, 6, KARST_SURFACE_BILINEAR, 200, &seed);
    refuse_each_allocation(mesh_with_host, terrain);
    karst_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_point_is_within_the_bound),
        cmocka_unit_test(too_fine_a_mesh_of_twisted_cells_is_refused),
        cmocka_unit_test(an_occluder_never_rises_above_the_ground),
        cmocka_unit_test(plots_are_welded_and_threads_change_nothing),
        cmocka_unit_test(tiles_have_the_same_vertices_on_the_side_that_they_share),
        cmocka_unit_test(a_plane_is_two_triangles_under_every_convention),
        cmocka_unit_test(steep_triangles_can_be_left_out),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
