/** The fast loops under the brushes, against the plain sums that define them. */
#include "core/base/host.h"
#include "core/brush/blur.h"
#include "core/brush/shape.h"
#include "support/testing.h"

enum { SIDE = 32, HELD_SIDE = 170 };

static float plain_blur(karst_blur blur, const float *heights, karst_region held, int32_t x, int32_t z) {
    double sum = 0;
    for (int32_t i = -blur.x; i <= blur.x; i++) {
        double column = 0;
        for (int32_t k = -blur.z; k <= blur.z; k++) {
            column += (double)(blur.z + 1 - abs(k)) *
                      heights[region_index(held, clamp_int(x + i, held.x, held.x + held.width - 1),
                                           clamp_int(z + k, held.z, held.z + held.depth - 1))];
        }
        sum += (blur.x + 1 - abs(i)) * column;
    }
    return (float)(sum / pow((blur.x + 1) * (blur.z + 1), 2));
}

TEST(a_blur_has_the_bits_of_the_plain_sum) {
    static float heights[HELD_SIDE * HELD_SIDE];
    uint64_t seed = 1;
    for (int round = 0; round < 120; round++) {
        const karst_region held = {5, 9, random_int(&seed, 1, HELD_SIDE), random_int(&seed, 1, HELD_SIDE)};
        for (size_t i = 0; i < region_area(held); i++) {
            // Running sums would be left with the rounding of these spikes long after passing them.
            const bool is_spike = round % 3 == 0 && i < (size_t)held.width;
            heights[i] = (float)(is_spike ? 1e9 : random_int(&seed, -1, 2) * random_between(&seed, 1e-3, 2e-2));
        }
        const int32_t most = round % 2 ? 9 : KARST_MAX_BLUR_SAMPLES;
        const karst_blur blur = {random_int(&seed, 0, most), random_int(&seed, 0, most)};
        const karst_region part =
            region_intersect(held, (karst_region){5 + random_int(&seed, 0, held.width - 1),
                                                  9 + (round % 3 ? random_int(&seed, 0, held.depth - 1) : 0),
                                                  random_int(&seed, 1, SIDE), SIDE});
        float blurred[SIDE * SIDE];
        karst_blur_part(blur, heights, held, part, blurred);
        for (int32_t i = 0; i < (int32_t)region_area(part); i += 7) {
            const float expected = plain_blur(blur, heights, held, part.x + i % part.width, part.z + i / part.width);
            assert_memory_equal(&blurred[i], &expected, sizeof expected);
        }
    }
}

/** For a path that is closed and of one width. */
static double plain_edge(const karst_path *path, karst_vec2 point) {
    double nearest = INFINITY;
    for (int32_t i = 0; i < path->segment_count; i++) {
        const karst_vec2 a = path->nodes[i].at, b = path->nodes[i + 1].at;
        const double dx = b.x - a.x, dz = b.z - a.z;
        const double t = fmin(fmax(((point.x - a.x) * dx + (point.z - a.z) * dz) / (dx * dx + dz * dz), 0), 1);
        nearest = fmin(nearest, hypot(point.x - a.x - t * dx, point.z - a.z - t * dz));
    }
    return nearest - path->nodes[0].half_width;
}

static karst_shape make_shape(const karst_brush_desc *desc, karst_host *host, bool is_baseline) {
    karst_shape shape;
    karst_error error;
    assert_ok(karst_host_read(host, NULL, &error), &error);
    host->baseline_kernels = is_baseline;
    assert_ok(karst_shape_make(&shape, desc, 4, host, &error), &error);
    return shape;
}

TEST(a_block_reads_as_its_points_do_alone_and_edges_need_no_heights) {
    const karst_lattice lattice = {.grid = {0, 0, 100, 100}, .first = {-75, -60}, .step = {1.5, 1.25}};
    uint64_t seed = 2;
    int in_band = 0;
    for (int round = 0; round < 60; round++) {
        karst_path_point points[5] = {0};
        for (size_t i = 0; i < COUNT(points); i++) {
            points[i].position.x = random_between(&seed, -60, 60);
            points[i].position.y = random_between(&seed, 0, 40);
            points[i].position.z = random_between(&seed, -60, 60);
            points[i].width = round % 2 ? random_between(&seed, 1, 20) : 6;
            points[i].bank = random_between(&seed, -10, 10);
        }
        karst_brush_desc desc = karst_brush_desc_default();
        desc.points = points;
        desc.point_count = COUNT(points);
        desc.closed = round % 2 == 0;
        desc.curve = round % 3 ? desc.curve : KARST_CURVE_STRAIGHT;
        desc.outer_radius = random_between(&seed, 0, 40);
        desc.noise.edge = round % 5 ? 0 : 0.3;
        karst_host host;
        karst_shape plain = make_shape(&desc, &host, true);
        karst_shape shape = make_shape(&desc, &host, false);
        const karst_region block = {random_int(&seed, 0, 68), random_int(&seed, 0, 68), random_int(&seed, 1, SIDE),
                                    random_int(&seed, 1, SIDE)};
        const double band = random_between(&seed, 0, desc.outer_radius);
        karst_reading full[SIDE * SIDE], edges[SIDE * SIDE];
        const bool has_full = karst_shape_read(&shape, &lattice, block, full);
        const bool has_edges = karst_shape_read_edges(&shape, &lattice, block, band, edges);
        for (int32_t i = 0; i < (int32_t)region_area(block); i++) {
            const karst_region one = {block.x + i % block.width, block.z + i / block.width, 1, 1};
            karst_reading alone;
            if (!karst_shape_read(&plain, &lattice, one, &alone)) {
                alone = (karst_reading){INFINITY, 0};
            }
            assert_true(has_full ? full[i].edge == alone.edge && full[i].height == alone.height : isinf(alone.edge));
            const double edge = has_edges ? edges[i].edge : INFINITY;
            const bool matters = alone.edge <= band + desc.noise.edge * desc.outer_radius;
            assert_true(matters ? edge == alone.edge : edge >= alone.edge);
            in_band += matters;
            if (desc.closed) {
                const double expected = plain_edge(&shape.path, lattice_point(&lattice, one.x, one.z));
                assert_near(fmin(alone.edge, desc.outer_radius), fmin(expected, desc.outer_radius), 1e-9);
            }
        }
        karst_path_release(&plain.path, &host);
        karst_path_release(&shape.path, &host);
    }
    assert_true(in_band > 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blur_has_the_bits_of_the_plain_sum),
        cmocka_unit_test(a_block_reads_as_its_points_do_alone_and_edges_need_no_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
