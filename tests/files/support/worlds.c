#include "files/support/worlds.h"

#include "core/base/vec3.h"
#include "support/digest.h"

#include <dirent.h>
#include <glob.h>

watched_host world_host;

karst_status try_bake(karst_bake_desc desc, karst_bake_result *result, karst_error *error) {
    desc.struct_size = sizeof desc;
    desc.document = desc.document ? desc.document : "test.terrain.json";
    return karst_bake(&desc, result, error);
}

karst_bake_result bake_checked(karst_bake_desc desc) {
    karst_bake_result result = karst_bake_result_default();
    karst_error error;
    assert_ok(try_bake(desc, &result, &error), &error);
    return result;
}

karst_world *open_world(const char *folder, size_t budget) {
    watch_host(&world_host);
    karst_world_desc desc = karst_world_desc_default();
    desc.budget = budget;
    desc.thread_count = 0;
    desc.host = &world_host.host;
    karst_world *world = NULL;
    karst_error error;
    assert_ok(karst_world_load(folder, &desc, &world, &error), &error);
    return world;
}

void load_everything(karst_world *world) {
    karst_error error;
    assert_ok(karst_world_wait_for_area(world, (karst_vec2){-1e9, -1e9}, (karst_vec2){1e9, 1e9}, &error), &error);
}

bool answers_agree(const karst_terrain *a, const karst_terrain *b, double x, double z) {
    float weights[2][KARST_MAX_LAYERS];
    karst_weights_at(a, x, z, weights[0]);
    karst_weights_at(b, x, z, weights[1]);
    const karst_vec3 under = {x, karst_height_at(b, x, z) - 3, z};
    return karst_height_at(a, x, z) == karst_height_at(b, x, z) &&
           vec3_equal(karst_normal_at(a, x, z), karst_normal_at(b, x, z)) &&
           karst_hole_at(a, x, z) == karst_hole_at(b, x, z) && karst_floor_at(a, under) == karst_floor_at(b, under) &&
           memcmp(weights[0], weights[1], karst_terrain_get_info(b)->layer_count * sizeof(float)) == 0;
}

bool hits_agree(const karst_hit *a, const karst_hit *b) {
    return a->hit == b->hit && a->inside == b->inside && a->distance == b->distance && vec3_equal(a->point, b->point) &&
           vec3_equal(a->normal, b->normal);
}

karst_ray random_ray(uint64_t *seed, const karst_terrain *terrain) {
    const karst_box box = karst_terrain_bounds(terrain);
    karst_ray ray = {.max_distance = INFINITY};
    ray.origin.x = random_between(seed, box.min.x - 20, box.max.x + 20);
    ray.origin.z = random_between(seed, box.min.z - 20, box.max.z + 20);
    ray.origin.y = random_between(seed, box.min.y - 5, box.max.y + 20);
    ray.direction.x = random_between(seed, box.min.x, box.max.x) - ray.origin.x;
    ray.direction.y = random_between(seed, box.min.y, box.max.y) - ray.origin.y;
    ray.direction.z = random_between(seed, box.min.z, box.max.z) - ray.origin.z;
    return ray;
}

static void digest_block(void *user, const karst_cave_block *block) {
    uint32_t *sum = user;
    *sum = *sum * 31 + (uint32_t)(block->x * 7 + block->level * 11 + block->z * 13) +
           digest_words(block->vertices, block->vertex_count * sizeof *block->vertices / 4) +
           digest_words(block->indices, 3 * (size_t)block->triangle_count);
}

static uint32_t digest_caves(const karst_terrain *terrain) {
    uint32_t sum = 0;
    karst_cave_blocks(terrain, (karst_region){0, 0, INT32_MAX, INT32_MAX}, digest_block, &sum);
    karst_volume_blocks(terrain, digest_block, &sum);
    return sum;
}

void assert_same_ground(const karst_terrain *actual, const karst_terrain *expected) {
    const karst_terrain_info *info = karst_terrain_get_info(actual), *whole = karst_terrain_get_info(expected);
    assert_true(info->heights.low == whole->heights.low && info->heights.high == whole->heights.high);
    assert_int_equal(info->hole_count, whole->hole_count);
    assert_int_equal(info->cave_triangle_count, whole->cave_triangle_count);
    assert_int_equal(digest_heights(actual), digest_heights(expected));
    assert_int_equal(digest_terrain(actual), digest_terrain(expected));
    assert_int_equal(digest_caves(actual), digest_caves(expected));
    uint64_t seed = 5;
    for (int i = 0; i < 1500; i++) {
        // A third of them on a border between tiles, or within a cell of one.
        const double column = i % 3
                                  ? random_between(&seed, -9, whole->samples_x + 9)
                                  : 256 * random_int(&seed, 0, whole->samples_x / 256) + random_int(&seed, -4, 4) / 4.0;
        const karst_vec3 at = karst_sample_to_world(expected, column, random_between(&seed, -9, whole->samples_z + 9));
        require(answers_agree(actual, expected, at.x, at.z), "they differ at %.17g, %.17g", at.x, at.z);
        const karst_ray ray = random_ray(&seed, expected);
        karst_hit hits[2];
        karst_raycast(actual, &ray, &hits[0]);
        karst_raycast(expected, &ray, &hits[1]);
        require(hits_agree(&hits[0], &hits[1]), "ray %d differs", i);
        if (i % 10 == 0) {
            karst_sweep_sphere(actual, &ray, 1.5, &hits[0]);
            karst_sweep_sphere(expected, &ray, 1.5, &hits[1]);
            require(hits_agree(&hits[0], &hits[1]), "sweep %d differs", i);
        }
        assert_int_equal(karst_line_of_sight(actual, ray.origin, at), karst_line_of_sight(expected, ray.origin, at));
        const karst_vec2 corner = {at.x, at.z}, opposite = {ray.origin.x, ray.origin.z};
        const karst_range ranges[] = {karst_height_range(actual, corner, opposite),
                                      karst_height_range(expected, corner, opposite)};
        assert_true(ranges[0].low == ranges[1].low && ranges[0].high == ranges[1].high);
    }
}

void assert_same_folders(const char *one, const char *other) {
    DIR *listing = opendir(one);
    if (!listing) {
        size_t size, other_size;
        const char *bytes = read_file(one, &size), *other_bytes = read_file(other, &other_size);
        require(size == other_size && memcmp(bytes, other_bytes, size) == 0, "%s and %s differ", one, other);
        return;
    }
    require(count_entries(one) == count_entries(other), "%s and %s hold different names", one, other);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            assert_same_folders(text_of("%s/%s", one, entry->d_name), text_of("%s/%s", other, entry->d_name));
        }
    }
    closedir(listing);
}

const char *only_file(const char *pattern) {
    glob_t found;
    require(glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc == 1, "%s is not one file", pattern);
    const char *path = text_of("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}
