// Meshes are read back by Assimp, which turns each into a plain OBJ, and are judged by Khronos's validator.
#include "cli/support/valley.h"
#include "core/base/vec3.h"

#define validate_gltf(...)                                                                                             \
    assert_succeeds(                                                                                                   \
        run_program(ARGUMENTS("node", (KARST_SOURCE_DIR "/tests/cli/support/validate_gltf.mjs"), __VA_ARGS__), ""))

enum { MOST = 4000 };

typedef struct exported_vertex {
    karst_vec3 position, uv, normal; /**< With Z turned back to north. */
} exported_vertex;

typedef struct exported_model {
    size_t count;
    exported_vertex triangles[MOST][3];
    const char *materials[MOST];
} exported_model;

static karst_vec3 read_vector(char *text) {
    karst_vec3 vector;
    vector.x = strtod(text, &text);
    vector.y = strtod(text, &text);
    vector.z = -strtod(text, &text);
    return vector;
}

/** Good until the next call. */
static const exported_model *load_model(const char *path) {
    assert_succeeds(run_program(ARGUMENTS("assimp", "export", path, "assimp.obj"), ""));
    static exported_model loaded;
    static karst_vec3 lists[3][MOST];
    size_t sizes[3] = {0, 0, 0};
    const char *material = "";
    loaded.count = 0;
    for (char *line = strtok(read_file("assimp.obj", NULL), "\n"); line; line = strtok(NULL, "\n")) {
        if (line[0] == 'v') {
            const size_t list = line[1] == ' ' ? 0 : line[1] == 't' ? 1 : 2;
            require(sizes[list] < MOST, "too many vertices");
            lists[list][sizes[list]++] = read_vector(line + 2);
        } else if (strncmp(line, "usemtl ", 7) == 0) {
            material = line + 7;
        } else if (line[0] == 'f') {
            require(loaded.count < MOST, "too many triangles");
            for (exported_vertex *c = loaded.triangles[loaded.count]; c < loaded.triangles[loaded.count] + 3; c++) {
                c->position = lists[0][strtol(line + 1, &line, 10) - 1];
                c->uv = lists[1][strtol(line + 1, &line, 10) - 1];
                c->normal = lists[2][strtol(line + 1, &line, 10) - 1];
            }
            loaded.materials[loaded.count++] = material;
        }
    }
    return &loaded;
}

static karst_vec3 blend(karst_vec3 a, karst_vec3 b, karst_vec3 c, double u, double v) {
    const double w = 1 - u - v;
    return (karst_vec3){a.x * u + b.x * v + c.x * w, a.y * u + b.y * v + c.y * w, a.z * u + b.z * v + c.z * w};
}

static karst_vec3 point_on(const exported_vertex t[3], double u, double v) {
    return blend(t[0].position, t[1].position, t[2].position, u, v);
}

/** Twice the area along the normal that a right-handed reader finds, with Z turned back. */
static karst_vec3 face_of(const exported_vertex t[3]) {
    const karst_vec3 p = t[0].position;
    const karst_vec3 a = {t[2].position.x - p.x, t[2].position.y - p.y, t[2].position.z - p.z};
    const karst_vec3 b = {t[1].position.x - p.x, t[1].position.y - p.y, t[1].position.z - p.z};
    return (karst_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/** Checks that it faces up and keeps between two heights over the valley, and returns its area on the map. */
static double check_model(const exported_model *m, double lowest, double highest) {
    karst_terrain *terrain = load_terrain(VALLEY);
    double area = 0;
    for (size_t i = 0; i < m->count; i++) {
        const exported_vertex *t = m->triangles[i];
        assert_true(face_of(t).y > 0);
        area += face_of(t).y / 2;
        assert_near(t[0].normal.z, karst_normal_at(terrain, t[0].position.x, t[0].position.z).z, 1e-4);
        for (int32_t u = 0; u <= 6; u++) {
            for (int32_t v = 0; u + v <= 6; v++) {
                const karst_vec3 p = point_on(t, u / 6.0, v / 6.0);
                assert_near(p.y - karst_height_at(terrain, p.x, p.z), (lowest + highest) / 2, (highest - lowest) / 2);
            }
        }
    }
    karst_terrain_destroy(terrain);
    return area;
}

TEST(caves_wear_their_layer_and_the_ground_its_texture) {
    write_text("pit.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 17, \"size\": {\"width\": 16, \"depth\": 16},"
               "\"layers\": [{\"name\": \"rock\"}], \"brushes\": [{\"mode\": \"set\", \"innerRadius\": 99},"
               "{\"mode\": \"carve\", \"position\": [0, -3, 0], \"innerRadius\": 4}]}");
    assert_succeeds(run_karst("export", "pit.terrain.json", "-o", "pit.glb"));
    validate_gltf("pit.glb");
    const exported_model *m = load_model("pit.glb");
    int deep = 0;
    for (size_t t = 0; t < m->count; t++) {
        const double height = point_on(m->triangles[t], 1.0 / 3, 1.0 / 3).y;
        deep += height < -1;
        if (height < -1 || height == 0) {
            assert_string_equal(m->materials[t], height < -1 ? "rock" : "pit");
        }
    }
    assert_true(deep > 100);
}

TEST(a_region_keeps_the_volumes_over_it) {
    write_text("isle.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 513, \"size\": {\"width\": 512, \"depth\": 512},"
               "\"layers\": [{\"name\": \"rock\"}], \"brushes\": [{\"mode\": \"set\", \"innerRadius\": 999}],"
               "\"volumes\": [{\"position\": [104, 30, -62], \"size\": 8, \"resolution\": 8, \"fillHeight\": 4}]}");
    assert_succeeds(run_karst("bake", "isle.terrain.json", "-o", "world"));
    const char *const sources[] = {"isle.terrain.json", "world"};
    for (size_t i = 0; i < COUNT(sources); i++) {
        const run_result result = run_karst("export", sources[i], "-o", "part.glb", "--bounds", "80,-80,120,-40");
        assert_string_equal(assert_succeeds(result).errors, "");
        validate_gltf("part.glb");
        const exported_model *m = load_model("part.glb");
        double ground = 0;
        int aloft = 0;
        for (size_t t = 0; t < m->count; t++) {
            const exported_vertex *c = m->triangles[t];
            if (c->position.y > 20) {
                assert_true(fabs(c->position.x - 4) < 4.01 && fabs(c->position.z + 2) < 4.01);
                assert_string_equal(m->materials[t], "rock");
                aloft++;
            } else {
                assert_near(c->uv.x, c->position.x / 40 + 0.5, 1e-5);
                assert_near(c->uv.y, c->position.z / 40 + 0.5, 1e-5);
                ground += face_of(c).y / 2;
            }
        }
        assert_true(aloft >= 12);
        assert_near(ground, 40 * 40, 1e-3);
    }
}

TEST(a_cave_repeats_its_layers_image_without_stretching_it) {
    write_valley("");
    write_text("pit.terrain.json",
               "{\"format\": \"karst.terrain\", \"resolution\": 17, \"size\": {\"width\": 16, \"depth\": 16},"
               "\"layers\": [{\"name\": \"rock\", \"albedo\": \"source/red.png\", \"tiling\": 2}], \"brushes\": ["
               "{\"mode\": \"set\", \"innerRadius\": 99},"
               "{\"mode\": \"carve\", \"position\": [0, -3, 0], \"innerRadius\": 4}]}");
    const karst_image *oblong = load_image("source/red.png");
    const double image_area = 2 * 2.0 * oblong->height / oblong->width; // It is 2 m wide, and keeps its shape.
    const char *const paths[] = {"pit.glb", "pit.obj"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        assert_succeeds(run_karst("export", "pit.terrain.json", "-o", paths[i]));
        const exported_model *m = load_model(paths[i]);
        double metres = 0;
        for (size_t t = 0; t < m->count; t++) {
            const exported_vertex *c = m->triangles[t];
            if (strcmp(m->materials[t], "rock") != 0) {
                assert_near(c[0].uv.x, c[0].position.x / 16 + 0.5, 1e-5);
                continue;
            }
            const double area = vec3_length(vec3_cross(vec3_subtract(c[1].position, c[0].position),
                                                       vec3_subtract(c[2].position, c[0].position))) /
                                2;
            const double repeats =
                vec3_length(vec3_cross(vec3_subtract(c[1].uv, c[0].uv), vec3_subtract(c[2].uv, c[0].uv))) / 2;
            // No plane is tilted further from its nearest axis than a cube's corner.
            assert_true(image_area * repeats > area / sqrt(3) - 1e-4 && image_area * repeats < area + 1e-4);
            metres += area;
        }
        assert_near(metres, 2 * M_PI * 4 * 6.5, 12); // The sphere, from half a cell under the ground.
    }
    validate_gltf("pit.glb");
    assert_contains(read_file("pit.mtl", NULL), "map_Kd pit_cave1.png\n");
    assert_true(load_image("pit_cave1.png")->width > 1);
}

TEST(both_formats_follow_the_ground_and_are_not_mirrored) {
    write_valley("\"holes\": \"holes.png\",");
    const char *const paths[] = {"new/földer/my valley.GLB", "new/földer/my valley.obj"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        const run_result result = assert_succeeds(export_valley(paths[i], "--max-error", "0.3"));
        const exported_model *m = load_model(paths[i]);
        assert_near(reported(result, "Triangles", 0), (double)m->count, 0);
        assert_true(m->count < 48 * 32 / 2);
        assert_near(check_model(m, -0.3, 0.3), VALLEY_WIDTH * VALLEY_DEPTH - 8 * 8, 1e-3);
        for (size_t t = 0; t < m->count; t++) {
            assert_near(m->triangles[t][0].uv.x, m->triangles[t][0].position.x / VALLEY_WIDTH + 0.5, 1e-5);
            assert_near(m->triangles[t][0].uv.y, m->triangles[t][0].position.z / VALLEY_DEPTH + 0.5, 1e-5);
        }
    }
    validate_gltf(paths[0]);
    assert_contains(read_file("new/földer/my_valley.mtl", NULL), "map_Kd my_valley_color.png\n");

    const karst_image *color = load_image("new/földer/my_valley_color.png");
    assert_near(pixel_at(color, 5, 5, 0), 200, 0);
    assert_near(pixel_at(color, 5, color->height - 5, 1), 102, 0);
    assert_near(pixel_at(color, color->width - 5, 5, 2), 255, 0);
}

TEST(the_normal_map_gives_a_coarse_mesh_the_normals_of_the_ground) {
    write_valley("");
    assert_succeeds(export_valley("coarse.obj", "--max-error", "4", "--texture-size", "384"));
    const exported_model *m = load_model("coarse.obj");
    const karst_image *map = load_image("coarse_normal.png");
    karst_terrain *terrain = load_terrain(VALLEY);
    double worst_without = 0;
    for (size_t i = 0; i < m->count; i++) {
        const exported_vertex *t = m->triangles[i];
        const karst_vec3 p = point_on(t, 0.3, 0.3), uv = blend(t[0].uv, t[1].uv, t[2].uv, 0.3, 0.3);
        karst_vec3 n = blend(t[0].normal, t[1].normal, t[2].normal, 0.3, 0.3);
        const double length = sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
        n = (karst_vec3){n.x / length, n.y / length, n.z / length};
        // As any reader builds the frame: along U within the surface, and along V square to both.
        const karst_vec3 east = {n.y / hypot(n.x, n.y), -n.x / hypot(n.x, n.y), 0};
        const karst_vec3 north = {east.y * n.z, -east.x * n.z, east.x * n.y - east.y * n.x};
        double texel[3];
        for (uint32_t c = 0; c < 3; c++) {
            texel[c] =
                pixel_at(map, (uint32_t)(uv.x * map->width), (uint32_t)((1 - uv.y) * map->height), c) / 127.5 - 1;
        }
        const karst_vec3 ground = karst_normal_at(terrain, p.x, p.z);
        assert_near(east.x * texel[0] + north.x * texel[1] + n.x * texel[2], ground.x, 0.03);
        assert_near(east.z * texel[0] + north.z * texel[1] + n.z * texel[2], ground.z, 0.03);
        worst_without = fmax(worst_without, fmin(fabs(n.x - ground.x), fabs(n.z - ground.z)));
    }
    assert_true(worst_without > 0.08);
    karst_terrain_destroy(terrain);
}

TEST(tiles_cover_the_ground_and_meet) {
    write_valley("");
    assert_succeeds(export_valley("tiles/t.glb", "--tiles", "2x3"));
    assert_int_equal(count_entries("tiles"), 6);
    validate_gltf("tiles/t_x0_z0.glb", "tiles/t_x1_z2.glb");
    double area = 0;
    uint64_t on_seam[2] = {0, 0};
    for (int32_t i = 0; i < 6; i++) {
        const exported_model *m = load_model(text_of("tiles/t_x%d_z%d.glb", i % 2, i / 2));
        area += check_model(m, -0.2, 0.2);
        for (size_t c = 0; c < 3 * m->count; c++) {
            const exported_vertex *at = &m->triangles[c / 3][c % 3];
            assert_near(at->uv.x, at->position.x / 48 + 1 - i % 2, 1e-5);
            on_seam[i % 2] |= (uint64_t)(at->position.x == 0) << lround(at->position.z / 2 + 16);
        }
    }
    assert_near(area, VALLEY_WIDTH * VALLEY_DEPTH, 1e-3);
    assert_true(on_seam[0] != 0 && on_seam[0] == on_seam[1]);
}

TEST(a_collider_has_the_layer_of_each_triangle) {
    write_valley("");
    const char *const paths[] = {"collider.glb", "collider.obj"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        assert_succeeds(export_valley(paths[i], "--mesh", "collider"));
        const exported_model *m = load_model(paths[i]);
        assert_near(check_model(m, -0.2, 0.2), VALLEY_WIDTH * VALLEY_DEPTH, 1e-3);
        for (size_t t = 0; t < m->count; t++) {
            const karst_vec3 p = point_on(m->triangles[t], 1 / 3.0, 1 / 3.0);
            if (fabs(p.x) > 1 && fabs(p.z) > 1) {
                assert_contains(m->materials[t], p.x > 0 ? "ice" : p.z > 0 ? "grass" : "mud");
            }
        }
    }
    assert_false(file_exists("collider_color.png"));
    validate_gltf("collider.glb");
}

TEST(an_occluder_stays_under_and_a_walkable_mesh_is_gentle) {
    write_valley("");
    assert_succeeds(export_valley("under.glb", "--mesh", "occluder", "--max-error", "1"));
    assert_near(check_model(load_model("under.glb"), -1, 0), VALLEY_WIDTH * VALLEY_DEPTH, 1e-3);

    assert_succeeds(export_valley("walk.glb", "--mesh", "walkable", "--max-slope", "20"));
    const exported_model *m = load_model("walk.glb");
    assert_near(check_model(m, -0.2, 0.2) / (VALLEY_WIDTH * VALLEY_DEPTH), 0.5, 0.25);
    for (size_t t = 0; t < m->count; t++) {
        const karst_vec3 face = face_of(m->triangles[t]);
        assert_true(atan2(hypot(face.x, face.z), face.y) * 180 / M_PI <= 20.001);
    }
    validate_gltf("under.glb", "walk.glb");
    assert_fails_with(export_valley("none.glb", "--mesh", "walkable", "--max-slope", "0"), "level enough");
    assert_false(file_exists("none.glb"));
}

TEST(a_twisted_bilinear_cell_is_followed_within_the_error) {
    write_file("in.r32", (float[]){0, 0, 0, 3}, 4 * sizeof(float));
    write_text("in.terrain.json", "{\"format\": \"karst.terrain\", \"formatVersion\": 1, \"resolution\": 2,"
                                  "\"surface\": \"bilinear\", \"heightmap\": {\"source\": \"in.r32\"}}");
    const char *const errors[] = {"0.8", "0.2", "0.02"};
    for (size_t i = 0; i < COUNT(errors); i++) {
        assert_succeeds(run_karst("export", "in.terrain.json", "-o", "a.glb", "--max-error", errors[i]));
        const exported_model *mesh = load_model("a.glb");
        assert_true(i == 2 || mesh->count == 2 + 2 * i);
        for (size_t t = 0; t < 3 * mesh->count; t++) {
            const karst_vec3 p = point_on(mesh->triangles[t / 3], t % 3 == 0 ? 0 : 0.5, t % 3 == 1 ? 0 : 0.5);
            assert_near(p.y, 3 * (p.x / 512 + 0.5) * (p.z / 512 + 0.5), strtod(errors[i], NULL));
        }
    }
    validate_gltf("a.glb");
}

TEST(names_stay_text) {
    write_valley("\"name\": \"a\\nf 1 1 1\\n\\\"é\",");
    const run_result result = assert_succeeds(export_valley("named.obj", "--texture-size", "8"));
    assert_near((double)load_model("named.obj")->count, reported(result, "Triangles", 0), 0);
    assert_succeeds(export_valley("named.glb", "--texture-size", "0"));
    validate_gltf("named.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(both_formats_follow_the_ground_and_are_not_mirrored),
        scratch_test(caves_wear_their_layer_and_the_ground_its_texture),
        scratch_test(a_region_keeps_the_volumes_over_it),
        scratch_test(a_cave_repeats_its_layers_image_without_stretching_it),
        scratch_test(the_normal_map_gives_a_coarse_mesh_the_normals_of_the_ground),
        scratch_test(tiles_cover_the_ground_and_meet),
        scratch_test(a_collider_has_the_layer_of_each_triangle),
        scratch_test(an_occluder_stays_under_and_a_walkable_mesh_is_gentle),
        scratch_test(a_twisted_bilinear_cell_is_followed_within_the_error),
        scratch_test(names_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
