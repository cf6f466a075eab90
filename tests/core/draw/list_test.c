/** The draw list as a host sees it: its pools are kept as textures here, and rays say what must be listed. */
#include "core/base/vec3.h"
#include "core/support/ground.h"
#include "core/support/hollows.h"
#include "core/support/shaping.h"
#include "karst/karst.h"
#include "support/testing.h"
#include "support/watched_host.h"

enum { PAGE_STRIDE = 131 };

static struct {
    uint32_t *pools[KARST_POOL_COUNT], rows[KARST_POOL_COUNT];
    size_t words_written;
    karst_draw_list *list;
    const karst_draw_frame *frame;
    karst_vec3 axes[3]; /**< Of the camera: right, up and forward. */
    karst_draw_view view;
} host;

static karst_status resize(void *user, karst_draw_pool pool, uint32_t rows, karst_error *error) {
    (void)user, (void)error;
    assert_true(rows == 0 || host.rows[pool] == 0);
    free(host.pools[pool]);
    host.pools[pool] = rows > 0 ? calloc(rows, 4 * KARST_POOL_WIDTH) : NULL;
    host.rows[pool] = rows;
    return KARST_OK;
}

static void write_rectangle(void *user, const karst_upload *upload) {
    (void)user;
    assert_true(upload->x + upload->width <= KARST_POOL_WIDTH && upload->y + upload->height <= host.rows[upload->pool]);
    assert_int_equal(upload->first, upload->y * KARST_POOL_WIDTH + upload->x);
    assert_int_equal(upload->count, upload->width * upload->height);
    for (size_t row = 0; row < upload->height; row++) {
        memcpy(host.pools[upload->pool] + (upload->y + row) * KARST_POOL_WIDTH + upload->x,
               upload->words + row * upload->width, 4 * (size_t)upload->width);
    }
    host.words_written += upload->count;
}

static karst_draw_list_desc list_desc(void) {
    karst_draw_list_desc desc = karst_draw_list_desc_default();
    desc.resize = resize;
    desc.write = write_rectangle;
    return desc;
}

static void open_list(const karst_terrain *terrain) {
    const karst_draw_list_desc desc = list_desc();
    must(karst_draw_list_create(terrain, &desc, &host.list, &error));
    host.frame = karst_draw_list_get_frame(host.list);
    host.view = karst_draw_view_default();
}

static void close_list(void) {
    karst_draw_list_destroy(host.list);
    for (int pool = 0; pool < KARST_POOL_COUNT; pool++) {
        free(host.pools[pool]);
    }
    memset(&host, 0, sizeof host);
}

/** With 90 degrees of view each way. Positions are Karst's, and are mirrored here for a right-handed view. */
static void look(karst_vec3 eye, karst_vec3 forward) {
    host.axes[2] = vec3_normalize(forward);
    host.axes[0] = vec3_normalize(vec3_cross((karst_vec3){0, 1, 0}, forward));
    host.axes[1] = vec3_cross(host.axes[2], host.axes[0]);
    const double mirror = host.view.conventions & KARST_RIGHT_HANDED ? -1 : 1;
    host.view.eye = (karst_vec3){eye.x, eye.y, mirror * eye.z};
    for (int row = 0; row < 4; row++) {
        const karst_vec3 axis = host.axes[min_int(row, 2)];
        host.view.matrix[row] = (float)axis.x;
        host.view.matrix[4 + row] = (float)axis.y;
        host.view.matrix[8 + row] = (float)(mirror * axis.z);
    }
    must(karst_draw_list_update(host.list, &host.view, &error));
}

static karst_vec3 random_heading(uint64_t *seed) {
    const double turn = random_between(seed, 0, 2 * M_PI);
    return (karst_vec3){sin(turn), random_between(seed, -0.4, 0.2), cos(turn)};
}

static bool lists_patch_over(karst_vec2 sample) {
    for (int kind = KARST_PATCHES_GROUND; kind <= KARST_PATCHES_CUT; kind++) {
        const karst_patch_batch *batch = &host.frame->patches[kind];
        for (const karst_patch *patch = batch->patches; patch < batch->patches + batch->count; patch++) {
            const double half = ldexp(KARST_PATCH_CELLS / 2.0, patch->level);
            if (fmax(fabs(sample.x - patch->x - half), fabs(sample.z - patch->z - half)) <= half + 1e-6) {
                return true;
            }
        }
    }
    return false;
}

static float as_float(uint32_t word) {
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

/** Whether some vertex of the caves that are drawn lies within two cells and two metres of a place. */
static bool lists_cave_near(karst_vec3 grid) {
    const uint32_t *words = host.pools[KARST_POOL_CAVE_VERTICES];
    for (const karst_cave_draw *draw = host.frame->caves; draw < host.frame->caves + host.frame->cave_count; draw++) {
        for (uint32_t i = draw->first_index; i < draw->first_index + draw->index_count; i++) {
            const uint32_t *vertex = words + 8 * (size_t)host.pools[KARST_POOL_CAVE_INDICES][i];
            const uint32_t *corner = words + vertex[7];
            if (fabs((int32_t)corner[0] + (double)as_float(vertex[0]) - grid.x) < 2 &&
                fabs((int32_t)corner[1] + (double)as_float(vertex[2]) - grid.z) < 2 &&
                fabs(as_float(vertex[1]) - grid.y) < 2) {
                return true;
            }
        }
    }
    return false;
}

/** Ridges about 60 m apart, with some roughness on them. */
static ground make_ridges(uint64_t *seed, int side) {
    ground land = ground_make(seed, GROUND_FLAT, side, side);
    for (int i = 0; i < side * side; i++) {
        const int x = i % side, z = i / side;
        land.heights[i] = (float)(14 * sin(x * 0.1 + 2 * sin(z * 0.03)) * cos(z * 0.07) + random_between(seed, 0, 0.3));
    }
    return land;
}

TEST(all_that_rays_meet_is_listed_and_ridges_hide_some_of_the_rest) {
    uint64_t seed = 1;
    double culled = 0, unculled = 0;
    int cave_hits = 0;
    for (int round = 0; round < 4; round++) {
        ground land = make_ridges(&seed, 400);
        if (round == 3) {
            land.transform = (karst_transform){.position = {9e4, 50, -300}, .scale = {1.5, 0.7, 0.8}, .yaw = 37};
        }
        for (int i = 0; round == 1 && i < 399 * 399; i++) {
            land.holes[i] = i % 399 % 130 < 25 && i / 399 % 170 < 25;
        }
        ground_build(&land, NULL);
        // Tunnels through the ridges, which the eye looks along.
        for (int z = -120; round == 2 && z <= 120; z += 120) {
            karst_brush_desc tunnel = ball_at(KARST_BRUSH_CARVE, -100, 3, z, 5);
            tunnel.half_size.x = 70;
            apply_brush(land.terrain, tunnel);
        }
        open_list(land.terrain);
        host.view.pixel_error = 0.01;
        host.view.triangle_limit = 0;
        for (int camera = 0; camera < 20; camera++) {
            host.view.conventions = camera % 2 ? KARST_RIGHT_HANDED : 0;
            const bool in_line = round == 2 && camera < 12;
            const karst_vec3 eye = in_line ? (karst_vec3){-190 + 12 * camera, 3, camera % 3 * 120 - 120}
                                           : ground_random_point(&land, &seed, 20, 0.2, 3);
            const karst_vec3 forward = in_line ? (karst_vec3){1, 0, 0} : random_heading(&seed);
            host.view.horizon_culling = false;
            look(eye, forward);
            unculled += host.frame->patches[KARST_PATCHES_GROUND].count;
            host.view.horizon_culling = true;
            look(eye, forward);
            culled += host.frame->patches[KARST_PATCHES_GROUND].count;
            for (int i = 0; i < 1500; i++) {
                // Half of them keep near the middle of the picture, where the skyline is.
                const double spread = i % 2 ? 1 : 0.15;
                const karst_vec3 across =
                    vec3_along(host.axes[2], host.axes[0], random_between(&seed, -spread, spread));
                const karst_ray ray = {eye, vec3_along(across, host.axes[1], random_between(&seed, -spread, spread)),
                                       1e4};
                karst_hit hit;
                if (karst_raycast(land.terrain, &ray, &hit) && !hit.inside) {
                    const karst_vec3 grid = ground_to_grid(&land, hit.point);
                    const bool on_heightfield =
                        fabs(grid.y - ground_height(&land, land.surface, grid.x, grid.z)) < 1e-3;
                    const bool listed = on_heightfield && lists_patch_over((karst_vec2){grid.x, grid.z});
                    cave_hits += !on_heightfield && i % 16 == 0;
                    require(listed || (!on_heightfield && i % 16 != 0) || lists_cave_near(grid),
                            "round %d, camera %d: (%g, %g, %g)", round, camera, grid.x, grid.y, grid.z);
                }
            }
        }
        close_list();
        ground_release(&land);
    }
    assert_true(cave_hits > 100);
    require(culled < 0.8 * unculled, "%g patches of %g", culled, unculled);
}

static void assert_pools_hold(const karst_terrain *terrain) {
    enum { SIDE = KARST_PATCH_CELLS + 1 };
    for (int kind = KARST_PATCHES_GROUND; kind <= KARST_PATCHES_CUT; kind++) {
        const karst_patch_batch *batch = &host.frame->patches[kind];
        for (const karst_patch *patch = batch->patches; patch < batch->patches + batch->count; patch++) {
            const karst_region region = {patch->x, patch->z, SIDE << patch->level, SIDE << patch->level};
            float heights[SIDE * SIDE];
            uint8_t holes[SIDE * SIDE], replaced[SIDE * SIDE] = {0};
            karst_read_heights(terrain, region, 1 << patch->level, heights);
            karst_read_holes(terrain, region, 1 << patch->level, holes);
            const karst_region cells = {patch->x, patch->z, KARST_PATCH_CELLS << patch->level,
                                        KARST_PATCH_CELLS << patch->level};
            assert_int_equal(karst_read_cave_mask(terrain, cells, NULL) > 0, kind == KARST_PATCHES_CUT);
            if (patch->level == 0) {
                karst_read_cave_mask(terrain, region, replaced);
            }
            for (uint32_t i = 0; i < SIDE * SIDE; i++) {
                const uint32_t word =
                    host.pools[KARST_POOL_HEIGHTS][patch->first_word + i / SIDE * PAGE_STRIDE + i % SIDE];
                assert_near(as_float(word), heights[i], 1e-4);
                assert_int_equal(word & 3, (holes[i] != 0) + 2 * (replaced[i] != 0));
            }
        }
    }
}

TEST(the_pools_follow_edits_and_get_only_what_changed) {
    uint64_t seed = 2;
    ground land = make_ridges(&seed, 600);
    ground_build(&land, NULL);
    open_list(land.terrain);
    const karst_vec3 eye = {0, 330, -20}, down = {0, -1, 0.05};
    look(eye, down);
    const size_t everything = host.words_written;
    for (int i = 0; i < 12; i++) {
        const uint32_t version = host.frame->version;
        host.words_written = 0;
        host.view.time += 0.02;
        look(eye, down);
        assert_int_equal(host.frame->version, version);
        assert_int_equal(host.words_written, 0);

        const int x = random_int(&seed, -200, 200), z = random_int(&seed, -200, 200);
        karst_dab_desc dab = dab_at(i % 2 ? KARST_TOOL_DIG : KARST_TOOL_RAISE, x, z, 3, 1);
        dab.position.y = karst_height_at(land.terrain, x, z);
        must(karst_terrain_set_holes(land.terrain, (karst_region){x + 310, z + 300, 1, 1}, (uint8_t[]){1}, &error));
        apply_dab(land.terrain, dab);
        look(eye, down);
        assert_in_range(host.words_written, 1, everything / 15);
        assert_pools_hold(land.terrain);
    }
    assert_true(host.frame->cave_count > 0 && host.frame->patches[KARST_PATCHES_CUT].count > 0);
    close_list();
    ground_release(&land);
}

static const karst_drawn_instance *find_drawn(karst_vec3 position, bool with_casters, uint32_t *level) {
    const karst_drawn_instance *found = NULL;
    const karst_vec3 at = vec3_subtract(position, host.frame->origin);
    for (uint32_t i = 0; i < host.frame->instance_batch_count; i++) {
        const karst_instance_batch *batch = &host.frame->instances[i];
        for (uint32_t k = 0; k < (with_casters ? batch->shadow_count : batch->count); k++) {
            if (fabs(batch->instances[k].position[0] - at.x) + fabs(batch->instances[k].position[2] - at.z) < 2e-3) {
                assert_null(found);
                found = &batch->instances[k];
                *level = batch->level;
            }
        }
    }
    return found;
}

static struct {
    ground land;
    karst_model model;
    karst_scatter *scatter;
    karst_prototype *prototype;
    karst_instance all[2000];
    size_t count;
} wood;

/** Of pyramids 6 m tall and 2 m across, far from the world's origin. */
static void open_wood(uint64_t *seed) {
    static karst_model_vertex vertices[5] = {{.position = {1, 0, 0}, .normal = {1, 0, 0}},
                                             {.position = {0, 0, 1}, .normal = {0, 0, 1}},
                                             {.position = {-1, 0, 0}, .normal = {-1, 0, 0}},
                                             {.position = {0, 0, -1}, .normal = {0, 0, -1}},
                                             {.position = {0, 6, 0}, .normal = {0, 1, 0}}};
    static uint32_t indices[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4};
    static karst_model_part part = {.vertex_count = 5, .index_count = 12, .color = {1, 1, 1}};
    wood.model = (karst_model){sizeof wood.model, 5, 12, 1, vertices, indices, &part, NULL};
    wood.land = make_ridges(seed, 300);
    wood.land.transform = (karst_transform){.position = {3e6, 10, -2e6}, .scale = {1, 1, 1}, .yaw = 20};
    ground_build(&wood.land, NULL);
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.name = "pyramids";
    entry.model = &wood.model;
    entry.density = 0.015;
    entry.lod_distance = 60;
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = &entry;
    desc.entry_count = 1;
    must(karst_scatter_create(wood.land.terrain, &desc, &wood.scatter, &error));
    must(karst_prototype_create(&entry, NULL, &wood.prototype, &error));
    wood.count = karst_scatter_query(wood.scatter, 0, (karst_vec2){-INFINITY, -INFINITY},
                                     (karst_vec2){INFINITY, INFINITY}, wood.all, COUNT(wood.all));
    assert_in_range(wood.count, 300, COUNT(wood.all));
    open_list(wood.land.terrain);
    must(karst_draw_list_set_scatter(host.list, wood.scatter, (const karst_prototype *[]){wood.prototype}, &error));
}

static void close_wood(void) {
    close_list();
    karst_prototype_destroy(wood.prototype);
    karst_scatter_destroy(wood.scatter);
    ground_release(&wood.land);
}

static bool is_seen(karst_vec3 eye, karst_vec3 point) {
    const karst_vec3 offset = vec3_subtract(point, eye);
    const double off_centre = fmax(fabs(vec3_dot(offset, host.axes[0])), fabs(vec3_dot(offset, host.axes[1])));
    return off_centre < vec3_dot(offset, host.axes[2]) &&
           !karst_raycast(wood.land.terrain, &(karst_ray){eye, offset, vec3_length(offset)}, NULL);
}

static void assert_stands_as(const karst_drawn_instance *drawn, const karst_instance *instance) {
    assert_near(drawn->scale, instance->scale, 1e-6);
    assert_near(remainder(drawn->yaw * 180 / M_PI - instance->yaw, 360), 0, 1e-3);
    double lowest = instance->position.y;
    for (int i = 0; i < 32; i++) {
        lowest =
            fmin(lowest, karst_height_at(wood.land.terrain, instance->position.x + drawn->scale * sin(i * M_PI / 16),
                                         instance->position.z + drawn->scale * cos(i * M_PI / 16)));
    }
    // The ground is rough by 0.3 m between the points at which the foot reads it.
    assert_near(drawn->position[1] + host.frame->origin.y, lowest, 0.3);
}

TEST(instances_in_sight_are_listed_once_at_their_level_and_near_ones_cast_shadows) {
    uint64_t seed = 3;
    open_wood(&seed);
    host.view.shadow_distance = 40;
    int seen[2] = {0};
    for (int camera = 0; camera < 8; camera++) {
        const karst_vec3 eye = ground_random_point(&wood.land, &seed, 0, 1, 30);
        look(eye, random_heading(&seed));
        for (const karst_instance *instance = wood.all; instance < wood.all + wood.count; instance++) {
            const double distance = vec3_length(vec3_subtract(instance->position, eye));
            uint32_t level = 0;
            assert_true(distance > 35 || find_drawn(instance->position, true, &level));
            if (is_seen(eye, vec3_add(instance->position, (karst_vec3){0, 4 * instance->scale, 0}))) {
                const karst_drawn_instance *drawn = find_drawn(instance->position, false, &level);
                assert_non_null(drawn);
                assert_stands_as(drawn, instance);
                assert_true(level == 0 ? distance < 60 * KARST_LOD_FADE + 2 : distance > 58);
                seen[level > 0]++;
            }
        }
    }
    assert_true(seen[0] > 30 && seen[1] > 30);

    // An edit moves them, and only then does a batch need uploading.
    const karst_instance *moved = &wood.all[wood.count / 2];
    const karst_vec3 above = vec3_add(moved->position, (karst_vec3){0, 30, 0}), down = {0, -1, 0.1};
    look(above, down);
    const uint32_t version = host.frame->instances[0].version;
    host.view.pixel_error = 1;
    look(above, down);
    assert_int_equal(host.frame->instances[0].version, version);
    uint32_t level;
    const float before = find_drawn(moved->position, false, &level)->position[1];
    apply_dab(wood.land.terrain, dab_at(KARST_TOOL_RAISE, moved->position.x, moved->position.z, 60, 1));
    look(above, down);
    assert_true(host.frame->instances[0].version != version);
    assert_near(find_drawn(moved->position, false, &level)->position[1] - before,
                karst_height_at(wood.land.terrain, moved->position.x, moved->position.z) - moved->position.y, 0.05);

    // A felled one is gone, and one that is placed by hand is there.
    karst_instance_desc desc = karst_instance_desc_default();
    desc.position = vec3_add(moved->position, (karst_vec3){1, 5, 0});
    desc.on_ground = false;
    desc.scale = 3;
    must(karst_scatter_remove(wood.scatter, wood.land.terrain, NULL, 0, moved->id, &error));
    must(karst_scatter_place(wood.scatter, wood.land.terrain, NULL, 0, &desc, NULL, &error));
    must(karst_terrain_commit(wood.land.terrain, &error));
    look(above, down);
    assert_null(find_drawn(moved->position, false, &level));
    const karst_drawn_instance *placed = find_drawn(desc.position, false, &level);
    assert_true(placed && placed->scale == 3);
    close_wood();
}

/** Of the wood's three batches, in turn. */
static uint32_t copy_listed(karst_drawn_instance listed[COUNT(wood.all)]) {
    uint32_t count = 0;
    for (const karst_instance_batch *batch = host.frame->instances; batch < host.frame->instances + 3; batch++) {
        for (uint32_t i = 0; i < batch->count; i++) {
            listed[count++] = batch->instances[i];
        }
    }
    return count;
}

TEST(after_small_edits_the_instances_are_those_of_a_new_list_and_a_hidden_entry_has_none) {
    static karst_drawn_instance before[COUNT(wood.all)], followed[COUNT(wood.all)], fresh[COUNT(wood.all)];
    uint64_t seed = 11;
    open_wood(&seed);
    karst_terrain *terrain = wood.land.terrain;
    const karst_vec3 eye = karst_point_to_world(terrain, (karst_vec3){0, 900, 0}), down = {0, -1, 0.01};
    look(eye, down);
    for (size_t round = 0; round < 6; round++) {
        copy_listed(before);
        for (size_t i = 0; i <= round % 3; i++) {
            karst_dab_desc dab = karst_dab_desc_default();
            dab.tool = round % 2 ? KARST_TOOL_DIG : KARST_TOOL_RAISE;
            dab.position = wood.all[40 * round + i].position;
            dab.radius = 6;
            must(karst_terrain_dab(terrain, &dab, &error));
        }
        must(karst_terrain_commit(terrain, &error));
        look(eye, down);
        const uint32_t count = copy_listed(followed);
        must(karst_draw_list_set_scatter(host.list, wood.scatter, (const karst_prototype *[]){wood.prototype}, &error));
        look(eye, down);
        assert_int_equal(copy_listed(fresh), count);
        assert_memory_equal(followed, fresh, count * sizeof *fresh);
        assert_memory_not_equal(followed, before, count * sizeof *fresh);
    }
    host.view.hidden_entries = 1;
    look(eye, down);
    assert_int_equal(copy_listed(fresh), 0);
    close_wood();
}

TEST(the_triangle_limit_holds_in_every_frame_and_detail_comes_back) {
    uint64_t seed = 4;
    open_wood(&seed);
    const karst_vec3 eye = ground_to_world(&wood.land, (karst_vec3){5, 90, 5});
    const karst_vec3 forward = vec3_subtract(ground_to_world(&wood.land, (karst_vec3){100, 0, 100}), eye);
    look(eye, forward);
    const uint64_t unlimited = host.frame->triangles;
    for (uint32_t limit = (uint32_t)unlimited; limit > unlimited / 3; limit -= 5000) {
        host.view.time += 0.02;
        host.view.triangle_limit = limit;
        look(eye, forward);
        assert_in_range(host.frame->triangles, limit / 4, limit);
        assert_true(host.frame->pixel_error > host.view.pixel_error);
    }
    host.view.triangle_limit = 0;
    for (int i = 0; i < 250; i++) {
        const double before = host.frame->pixel_error;
        host.view.time += 0.02;
        look(eye, forward);
        assert_true(host.frame->pixel_error > 0.95 * before);
    }
    assert_int_equal(host.frame->triangles, unlimited);
    close_wood();
}

/** Of the listed water's plan, where its level is above the ground. */
static double wet_area(const karst_terrain *terrain, double level) {
    const karst_water_batch *water = &host.frame->water;
    double area = 0;
    for (uint32_t i = 0; i < water->index_count; i += 3) {
        karst_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            const float *at = water->vertices[water->indices[i + k]].position;
            corners[k] = vec3_add(host.frame->origin, (karst_vec3){at[0], at[1], at[2]});
            assert_near(corners[k].y, level, 1e-3);
        }
        const karst_vec3 a = vec3_subtract(corners[1], corners[0]), b = vec3_subtract(corners[2], corners[0]);
        uint64_t seed = i;
        for (int k = 0; k < 200; k++) {
            const double u = random_between(&seed, 0, 1), v = random_between(&seed, 0, 1);
            const karst_vec3 point =
                vec3_along(vec3_along(corners[0], a, u + v > 1 ? 1 - u : u), b, u + v > 1 ? 1 - v : v);
            area += (karst_height_at(terrain, point.x, point.z) < level) * vec3_length(vec3_cross(a, b)) / 2 / 200;
        }
    }
    return area;
}

TEST(a_lake_is_listed_once_over_all_of_its_bed) {
    uint64_t seed = 6;
    ground land = ground_make(&seed, GROUND_FLAT, 129, 129);
    for (int i = 0; i < 129 * 129; i++) {
        const int x = i % 129 - 64, z = i / 129 - 64;
        land.heights[i] = (float)(hypot(x, z) / 4);
    }
    land.transform = (karst_transform){.position = {9000, 100, 0}, .scale = {2, 1, 1}, .yaw = 30};
    karst_lake_desc lake = karst_lake_desc_default();
    lake.level = 10;
    karst_water_desc water = karst_water_desc_default();
    water.lakes = &lake;
    water.lake_count = 1;
    karst_terrain_desc desc = ground_desc(&land);
    desc.water = &water;
    ground_build(&land, &desc);
    open_list(land.terrain);
    const karst_vec3 eye = {9000, 400, 0}, down = {0, -1, 0.01};
    look(eye, down);
    // The cone is wet out to 40 m, and is stretched to twice its width.
    assert_near(wet_area(land.terrain, 110), 2 * M_PI * 40 * 40, 200);
    const uint32_t version = host.frame->water.version;
    look(eye, (karst_vec3){0, -1, 0.02});
    assert_int_equal(host.frame->water.version, version);
    look(eye, (karst_vec3){0, 1, 0.02});
    assert_int_equal(host.frame->water.index_count, 0);
    close_list();
    ground_release(&land);
}

/** Under the triangles, down to a height of 0. It does not depend on their order. */
static double mesh_volume(const karst_water_batch *water) {
    double volume = 0;
    for (uint32_t i = 0; i < water->index_count; i += 3) {
        const float *a = water->vertices[water->indices[i]].position;
        const float *b = water->vertices[water->indices[i + 1]].position;
        const float *c = water->vertices[water->indices[i + 2]].position;
        volume += fabsf((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) * (a[1] + b[1] + c[1]) / 6;
    }
    return volume;
}

TEST(a_host_that_uploads_only_the_changes_of_water_has_the_mesh_of_a_new_list) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.type = KARST_NOISE_GRADIENT;
    noise.height = 120;
    karst_water_desc water = karst_water_desc_default();
    water.basin_area = 500;
    water.river_catchment = 8000;
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = desc.samples_z = 513;
    desc.width = desc.depth = 1024;
    desc.noise = &noise;
    desc.water = &water;
    karst_terrain *terrain;
    assert_int_equal(karst_terrain_create(&desc, &terrain, NULL), KARST_OK);
    open_list(terrain);
    enum { ROOM = 1 << 20, FRAMES = 90 };
    karst_water_vertex *vertices = calloc(ROOM, sizeof *vertices);
    uint32_t *indices = calloc(ROOM, sizeof *indices), version = 0;
    uint64_t uploaded = 0, listed = 0;
    karst_vec3 eye, forward;
    for (int i = 0; i < FRAMES; i++) {
        eye = (karst_vec3){-300 + 3 * i, 160, -200};
        forward = (karst_vec3){sin(0.01 * i), -0.4, cos(0.01 * i)};
        look(eye, forward);
        const karst_water_batch *batch = &host.frame->water;
        assert_in_range(batch->index_count, 3, ROOM);
        const bool is_partial = version != 0 && version == batch->previous_version;
        for (uint32_t k = 0; version != batch->version && k < (is_partial ? batch->change_count : 1); k++) {
            const karst_water_range range =
                is_partial ? batch->changes[k] : (karst_water_range){0, batch->vertex_count, 0, batch->index_count};
            memcpy(vertices + range.first_vertex, batch->vertices + range.first_vertex,
                   range.vertex_count * sizeof *vertices);
            memcpy(indices + range.first_index, batch->indices + range.first_index,
                   range.index_count * sizeof *indices);
            uploaded += range.vertex_count;
        }
        version = batch->version;
        listed += batch->vertex_count;
        assert_memory_equal(vertices, batch->vertices, batch->vertex_count * sizeof *vertices);
        assert_memory_equal(indices, batch->indices, batch->index_count * sizeof *indices);
    }
    assert_true(uploaded < listed / 2);
    const double kept = mesh_volume(&host.frame->water);
    close_list();
    open_list(terrain);
    look(eye, forward);
    assert_near(kept, mesh_volume(&host.frame->water), 1e-6 * kept);
    close_list();
    free(vertices);
    free(indices);
    karst_terrain_destroy(terrain);
}

static karst_status draw_wood(const karst_host *memory, void *user) {
    (void)user;
    karst_draw_list_desc desc = list_desc();
    desc.host = memory;
    desc.cave_rows = 256;
    memset(host.rows, 0, sizeof host.rows);
    karst_draw_list *list;
    karst_status status = karst_draw_list_create(wood.land.terrain, &desc, &list, NULL);
    if (status == KARST_OK) {
        status = karst_draw_list_set_scatter(list, wood.scatter, (const karst_prototype *[]){wood.prototype}, NULL);
    }
    status = status == KARST_OK ? karst_draw_list_update(list, &host.view, NULL) : status;
    karst_draw_list_destroy(list);
    return status;
}

TEST(it_fails_cleanly_when_memory_runs_out) {
    uint64_t seed = 5;
    open_wood(&seed);
    const karst_vec3 eye = ground_to_world(&wood.land, (karst_vec3){20, 30, 20});
    apply_brush(wood.land.terrain, ball_at(KARST_BRUSH_FILL, -130, 5, -130, 2));
    look(eye, (karst_vec3){0, -1, 0.1});
    refuse_each_allocation(draw_wood, NULL);
    close_wood();
}

TEST(bad_descriptions_and_views_are_refused_and_leave_nothing_to_draw) {
    const karst_terrain_desc plain = plain_desc();
    karst_terrain *terrain = terrain_from(&plain);
    karst_draw_list_desc desc = list_desc();
    karst_error error;
    desc.blend_rows = 1;
    assert_int_equal(karst_draw_list_create(terrain, &desc, &host.list, &error), KARST_INVALID);
    assert_contains(error.message, "from 256 to 16384 rows");
    assert_int_equal(karst_draw_list_create(terrain, NULL, &host.list, &error), KARST_INVALID);
    open_list(terrain);
    look((karst_vec3){0, 5, 0}, (karst_vec3){0, -1, 1});
    karst_draw_view views[] = {host.view, host.view, host.view, karst_draw_view_default()};
    views[0].eye.x = NAN;
    views[1].matrix[5] = INFINITY;
    views[2].pixel_error = 0;
    for (size_t i = 0; i < COUNT(views); i++) {
        assert_true(host.frame->patches[KARST_PATCHES_GROUND].count > 0);
        assert_int_equal(karst_draw_list_update(host.list, &views[i], &error), KARST_INVALID);
        assert_int_equal(host.frame->patches[KARST_PATCHES_GROUND].count, 0);
        assert_ok(karst_draw_list_update(host.list, &host.view, &error), &error);
    }
    close_list();
    karst_terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_rays_meet_is_listed_and_ridges_hide_some_of_the_rest),
        cmocka_unit_test(the_pools_follow_edits_and_get_only_what_changed),
        cmocka_unit_test(instances_in_sight_are_listed_once_at_their_level_and_near_ones_cast_shadows),
        cmocka_unit_test(after_small_edits_the_instances_are_those_of_a_new_list_and_a_hidden_entry_has_none),
        cmocka_unit_test(the_triangle_limit_holds_in_every_frame_and_detail_comes_back),
        cmocka_unit_test(a_lake_is_listed_once_over_all_of_its_bed),
        cmocka_unit_test(a_host_that_uploads_only_the_changes_of_water_has_the_mesh_of_a_new_list),
        cmocka_unit_test(it_fails_cleanly_when_memory_runs_out),
        cmocka_unit_test(bad_descriptions_and_views_are_refused_and_leave_nothing_to_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
