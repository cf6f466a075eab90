#include "core/base/vec3.h"
#include "core/support/ground.h"

enum { MOST_VERTICES = 17 * 17 + 4 * 17, MOST_INDICES = 6 * 16 * 16 + 24 * 16 };

/** Interleaved: position, normal, uv. */
typedef struct written {
    karst_chunk_size size;
    float vertices[MOST_VERTICES][8];
    uint32_t indices[MOST_INDICES];
} written;

static ground make_odd_ground(void) {
    uint64_t seed = 71;
    ground land = ground_make(&seed, GROUND_HILLS, 44, 18);
    land.spacing_x = 2;
    land.holes[5 * 43 + 20] = 255;
    karst_terrain_desc desc = ground_desc(&land);
    desc.chunking = (karst_chunking){16, 3, 20, 1.5};
    ground_build(&land, &desc);
    return land;
}

static void write_with(const ground *land, karst_chunk chunk, karst_chunk_buffers buffers, written *mesh) {
    buffers.capacity = mesh->size = karst_chunk_mesh_size(land->terrain, chunk);
    buffers.positions = mesh->vertices[0];
    buffers.normals = mesh->vertices[0] + 3;
    buffers.uvs = mesh->vertices[0] + 6;
    buffers.vertex_stride = 8;
    buffers.indices = mesh->indices;
    karst_error error;
    assert_ok(karst_chunk_mesh_write(land->terrain, chunk, &buffers, &error), &error);
}

static void write_chunk(const ground *land, karst_chunk chunk, uint32_t conventions, written *mesh) {
    karst_chunk_buffers buffers = karst_chunk_buffers_default();
    buffers.conventions = conventions;
    write_with(land, chunk, buffers, mesh);
}

static karst_vec3 position_of(const written *mesh, uint32_t corner) {
    require(mesh->indices[corner] < mesh->size.vertex_count, "index %u is out of range", corner);
    const float *vertex = mesh->vertices[mesh->indices[corner]];
    return (karst_vec3){vertex[0], vertex[1], vertex[2]};
}

static karst_vec3 doubled_area(const written *mesh, uint32_t first) {
    return vec3_cross(vec3_subtract(position_of(mesh, first + 1), position_of(mesh, first)),
                      vec3_subtract(position_of(mesh, first + 2), position_of(mesh, first)));
}

/** Returns the ground that it covers. Cross products point away from the visible side: down, or into the chunk. */
static double check_chunk(const ground *land, karst_chunk chunk) {
    static written mesh;
    write_chunk(land, chunk, 0, &mesh);
    const karst_box box = karst_chunk_bounds(land->terrain, chunk.x, chunk.z);
    for (uint32_t i = 0; i < mesh.size.vertex_count; i++) {
        const float *vertex = mesh.vertices[i];
        const karst_vec3 grid = ground_to_grid(land, (karst_vec3){vertex[0], vertex[1], vertex[2]});
        const double drop = ground_sample(land, (int)grid.x, (int)grid.z) - grid.y;
        assert_true(drop == 0 || fabs(drop - 1.5) < 1e-5);
        assert_near(vertex[3], karst_normal_at(land->terrain, vertex[0], vertex[2]).x, 1e-6);
        assert_near(vertex[7], grid.z / 17, 1e-6);
        assert_true(vertex[0] >= box.min.x && vertex[0] <= box.max.x && vertex[1] >= box.min.y &&
                    vertex[1] <= box.max.y);
    }
    double covered = 0;
    for (uint32_t i = 0; i < mesh.size.index_count; i += 3) {
        const karst_vec3 area = doubled_area(&mesh, i);
        const karst_vec3 inwards = vec3_subtract(vec3_scale(vec3_add(box.min, box.max), 0.5), position_of(&mesh, i));
        assert_true(area.y < 0 || (area.y == 0 && vec3_dot(area, inwards) >= 0));
        covered -= area.y / 2;
    }
    return covered;
}

TEST(partial_chunks_cover_an_odd_terrain_but_for_its_hole) {
    ground land = make_odd_ground();
    for (uint32_t level = 0; level < 3; level++) {
        double covered = 0;
        for (int i = 0; i < 3 * 2; i++) {
            covered += check_chunk(&land, (karst_chunk){i % 3, i / 3, level});
        }
        assert_near(covered, 2 * (43 * 17 - (1 << (2 * level))), 1e-9);
    }
    assert_int_equal(karst_chunk_mesh_size(land.terrain, (karst_chunk){0, 0, 0}).index_count, MOST_INDICES);
    assert_int_equal(karst_chunk_mesh_size(land.terrain, (karst_chunk){2, 1, 2}).vertex_count, 4 * 2 + 2 * (4 + 2));
    ground_release(&land);
}

TEST(conventions_mirror_z_and_turn_the_winding) {
    ground land = make_odd_ground();
    static written own;
    static written other;
    write_chunk(&land, (karst_chunk){0, 0, 1}, 0, &own);
    write_chunk(&land, (karst_chunk){0, 0, 1}, KARST_RIGHT_HANDED, &other);
    assert_near(other.vertices[9][2], -own.vertices[9][2], 0);
    assert_near(other.vertices[9][5], -own.vertices[9][5], 0);
    assert_true(doubled_area(&other, 0).y > 0);
    write_chunk(&land, (karst_chunk){0, 0, 1}, KARST_CLOCKWISE, &other);
    for (uint32_t i = 0; i < own.size.index_count; i += 3) {
        assert_near(vec3_length(vec3_add(doubled_area(&own, i), doubled_area(&other, i))), 0, 1e-9);
    }
    ground_release(&land);
}

/** The heights of the bottom and the top of a chunk's skirt, at a sample on its edge. */
static karst_range skirt_at(const ground *land, karst_chunk chunk, bool seal, int x, int z) {
    static written mesh;
    karst_chunk_buffers buffers = karst_chunk_buffers_default();
    buffers.seal_skirts &= seal; // They are sealed by default.
    write_with(land, chunk, buffers, &mesh);
    const karst_vec3 place = ground_to_world(land, (karst_vec3){x, 0, z});
    for (uint32_t i = 0; i < mesh.size.index_count; i += 6) {
        const karst_vec3 a = position_of(&mesh, i);
        const karst_vec3 b = position_of(&mesh, i + 3);
        const double length = hypot(b.x - a.x, b.z - a.z);
        const double share = hypot(place.x - a.x, place.z - a.z) / length;
        if (doubled_area(&mesh, i).y == 0 && share + hypot(place.x - b.x, place.z - b.z) / length < 1 + 1e-9) {
            const double under_a = fmin(position_of(&mesh, i + 1).y, position_of(&mesh, i + 2).y);
            const double under_b = fmin(position_of(&mesh, i + 4).y, position_of(&mesh, i + 5).y);
            return (karst_range){under_a + share * (under_b - under_a), a.y + share * (b.y - a.y)};
        }
    }
    return (karst_range){INFINITY, -INFINITY};
}

/** Between the last chunk, a partial one, and those west and south of it, at every pair of levels. */
static double widest_crack(const ground *land, bool seal) {
    double widest = 0;
    for (uint32_t pair = 0; pair < 3 * 3 * 2; pair++) {
        const int west = pair % 2 != 0;
        for (int along = 17; along < (west ? land->samples_z : land->samples_x); along++) {
            const int x = west ? 16 : along;
            const int z = west ? along : 16;
            const karst_range own = skirt_at(land, (karst_chunk){1, 1, pair / 2 % 3}, seal, x, z);
            const karst_range other = skirt_at(land, (karst_chunk){!west, west, pair / 6}, seal, x, z);
            widest = fmax(widest, fmax(own.low - other.high, other.low - own.high));
        }
    }
    return widest;
}

TEST(sealed_skirts_leave_no_crack_between_any_two_levels) {
    for (uint64_t round = 0, seed = 5; round < 3; round++) {
        ground land = ground_make(&seed, GROUND_ROUGH, 30, 27);
        karst_terrain_desc desc = ground_desc(&land);
        desc.chunking = (karst_chunking){16, 3, 20, 0.01};
        ground_build(&land, &desc);
        assert_true(widest_crack(&land, false) > 0.1);
        assert_true(widest_crack(&land, true) < 1e-4);
        ground_release(&land);
    }
}

TEST(a_missing_chunk_or_a_small_buffer_is_refused) {
    ground land = make_odd_ground();
    uint32_t indices[6];
    karst_chunk_buffers buffers = karst_chunk_buffers_default();
    buffers.indices = indices;
    buffers.capacity.index_count = 6;
    karst_error error;
    assert_int_equal(karst_chunk_mesh_write(land.terrain, (karst_chunk){0, 0, 0}, &buffers, &error), KARST_INVALID);
    assert_contains(error.message, "1920 indices");
    assert_int_equal(karst_chunk_mesh_write(land.terrain, (karst_chunk){3, 0, 0}, &buffers, &error), KARST_INVALID);
    assert_int_equal(karst_chunk_mesh_size(land.terrain, (karst_chunk){0, 0, 3}).vertex_count, 0);
    ground_release(&land);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(partial_chunks_cover_an_odd_terrain_but_for_its_hole),
                                       cmocka_unit_test(conventions_mirror_z_and_turn_the_winding),
                                       cmocka_unit_test(sealed_skirts_leave_no_crack_between_any_two_levels),
                                       cmocka_unit_test(a_missing_chunk_or_a_small_buffer_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
