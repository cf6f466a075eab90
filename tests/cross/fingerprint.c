/** Prints a hash of each kind of result. scripts/run-cross compares them between platforms. */
#include "karst/karst.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROBES = 2000 };

static karst_error error;
static uint64_t hash;
static size_t value_count;

static void must(karst_status status) {
    if (status != KARST_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void add_bits(uint64_t bits) {
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U + 1;
    hash ^= hash >> 32;
    value_count++;
}

static void add(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    add_bits(bits);
}

static void add_vector(karst_vec3 vector) {
    add(vector.x);
    add(vector.y);
    add(vector.z);
}

static void add_hit(const karst_hit *hit) {
    if (hit->hit) {
        add_bits(hit->inside);
        add(hit->distance);
        add_vector(hit->point);
        add_vector(hit->normal);
    }
}

static void add_floats(const float *values, size_t count) {
    for (size_t i = 0; values && i < count; i++) {
        add(values[i]);
    }
}

static void report(const char *subject) {
    if (value_count == 0) {
        fprintf(stderr, "%s gave nothing to hash\n", subject);
        exit(EXIT_FAILURE);
    }
    printf("%-10s %016" PRIx64 "\n", subject, hash);
    hash = value_count = 0;
}

/** From -1 to 1. It keeps no state, since compilers differ in the order in which they evaluate arguments. */
static double spread(int index, int axis) {
    return (uint32_t)((uint64_t)(index + 1) * (uint64_t)(axis * 2 + 7) * 0x9E3779B97F4A7C15U >> 32) / 2147483648.0 - 1;
}

static karst_vec3 above_ground(const karst_terrain *terrain, int index, double metres) {
    const double x = 140 * spread(index, 0), z = 90 * spread(index, 1);
    return (karst_vec3){x, karst_height_at(terrain, x, z) + metres, z};
}

static karst_terrain *make_ground(karst_noise_type type, bool eroded) {
    karst_noise_desc noise = karst_noise_desc_default();
    noise.type = type;
    noise.height = 40;
    if (type == KARST_NOISE_GRADIENT) {
        noise.warp = 20;
        noise.island.radius = 300;
        noise.canyons = (karst_canyons){10, 40, 200};
        noise.dunes.height = 2;
    }
    karst_erosion_desc erosion = karst_erosion_desc_default();
    erosion.strata = 15;
    karst_rule_desc rules[2] = {karst_rule_desc_default(), karst_rule_desc_default()};
    rules[0].layer = 1;
    rules[0].slope = (karst_band){25, INFINITY, 5};
    rules[0].noise = 0.5;
    rules[1].layer = 2;
    rules[1].aspect = (karst_band){40, 170, 20};
    rules[1].curvature = (karst_band){0, INFINITY, 0.1};
    karst_terrain_desc desc = karst_terrain_desc_default();
    desc.samples_x = 301;
    desc.samples_z = 193;
    desc.width = 310;
    desc.depth = 200;
    desc.surface = eroded ? KARST_SURFACE_TRIANGLES : KARST_SURFACE_BILINEAR;
    desc.noise = &noise;
    desc.erosion = eroded ? &erosion : NULL;
    desc.layer_count = 3;
    desc.rules = rules;
    desc.rule_count = 2;
    karst_terrain *terrain;
    must(karst_terrain_create(&desc, &terrain, &error));
    add_bits(karst_terrain_hash(terrain));
    return terrain;
}

/** Adds a box and a path of each mode. */
static void add_brushes(karst_terrain *terrain, int first_mode, int last_mode) {
    for (int i = 2 * first_mode; i <= 2 * last_mode + 1; i++) {
        karst_brush_desc brush = karst_brush_desc_default();
        brush.mode = (karst_brush_mode)(i / 2);
        brush.position = above_ground(terrain, i, 1);
        brush.inner_radius = 4;
        brush.outer_radius = 6;
        brush.noise.strength = 1;
        brush.paint.layer = 2;
        brush.paint.strength = 0.7;
        karst_path_point points[3];
        if (i % 2) {
            for (int k = 0; k < 3; k++) {
                const karst_vec3 at = {brush.position.x + 9 * k, brush.position.y - k, brush.position.z + 3 * k * k};
                points[k] = (karst_path_point){at, 1 + 0.2 * k, 4.0 * k};
            }
            brush.position = (karst_vec3){0, 0, 0};
            brush.points = points;
            brush.point_count = 3;
        } else {
            brush.half_size = (karst_vec2){5, 3};
            brush.rotation = 180 * spread(i, 2);
        }
        must(karst_terrain_add_brush(terrain, &brush, NULL, &error));
    }
    must(karst_terrain_commit(terrain, &error));
    add_bits(karst_terrain_hash(terrain));
}

static void add_queries(const karst_terrain *terrain) {
    for (int i = 0; i < PROBES; i++) {
        const karst_vec3 at = above_ground(terrain, i, 0);
        float weights[3];
        karst_weights_at(terrain, at.x, at.z, weights);
        add(at.y);
        add(karst_slope_at(terrain, at.x, at.z));
        add_vector(karst_normal_at(terrain, at.x, at.z));
        add_floats(weights, 3);
    }
}

static void add_casts(const karst_terrain *terrain, bool swept) {
    for (int i = 0; i < (swept ? PROBES / 10 : PROBES); i++) {
        const karst_ray ray = {above_ground(terrain, i, 5), {spread(i, 2), spread(i, 3) - 0.6, spread(i, 4)}, 200};
        const karst_capsule capsule = {{0.1, 0.8, 0}, 0.4};
        karst_hit hit;
        if (swept) {
            karst_sweep_capsule(terrain, &ray, &capsule, &hit);
        } else {
            karst_raycast(terrain, &ray, &hit);
        }
        add_hit(&hit);
    }
}

static void add_mesh(karst_mesh *mesh) {
    add_floats(mesh->positions, (size_t)3 * mesh->vertex_count);
    add_floats(mesh->normals, (size_t)3 * mesh->vertex_count);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        add_bits(mesh->indices[i]);
    }
    karst_mesh_destroy(mesh);
}

static bool add_instance(void *user, const karst_instance *instance) {
    (void)user;
    add_bits(instance->id);
    add_vector(instance->position);
    add_vector(instance->up);
    add(instance->yaw);
    add(instance->scale);
    return true;
}

static void add_scatter(const karst_terrain *terrain) {
    karst_scatter_entry entry = karst_scatter_entry_default();
    entry.name = "pines";
    entry.density = 0.03;
    entry.slope = (karst_range){0, 35};
    entry.clumping = 0.5;
    entry.spacing = 2;
    entry.align_to_normal = true;
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = &entry;
    desc.entry_count = 1;
    karst_scatter *scatter;
    must(karst_scatter_create(terrain, &desc, &scatter, &error));
    karst_scatter_visit(scatter, 0, (karst_vec2){-200, -200}, (karst_vec2){200, 200}, add_instance, NULL);
    karst_scatter_destroy(scatter);
}

static void add_models(void) {
    for (uint32_t i = 0; karst_model_name(i); i++) {
        karst_model *model;
        must(karst_model_generate(karst_model_name(i), 0, NULL, &model, &error));
        for (uint32_t k = 0; k < model->vertex_count; k++) {
            add_floats(model->vertices[k].position, 3);
            add_floats(model->vertices[k].normal, 3);
        }
        karst_model_release(model, NULL);
    }
}

int main(void) {
    karst_terrain *bilinear = make_ground(KARST_NOISE_VALUE, false);
    report("noise");
    karst_terrain *terrain = make_ground(KARST_NOISE_GRADIENT, true);
    report("erosion");
    add_brushes(terrain, KARST_BRUSH_RAISE, KARST_BRUSH_HOLE);
    report("brushes");
    add_brushes(terrain, KARST_BRUSH_CARVE, KARST_BRUSH_PAINT3D);
    karst_mesh *mesh;
    const karst_collider_desc collider = karst_collider_desc_default();
    must(karst_cave_mesh(terrain, &collider, &mesh, &error));
    add_mesh(mesh);
    report("caves");
    karst_adaptive_desc adaptive = karst_adaptive_desc_default();
    adaptive.max_error = 0.5;
    must(karst_adaptive_mesh(terrain, &adaptive, &mesh, &error));
    add_mesh(mesh);
    adaptive.max_error = 0.01;
    adaptive.cells = (karst_region){0, 0, 64, 64};
    must(karst_adaptive_mesh(bilinear, &adaptive, &mesh, &error));
    add_mesh(mesh);
    report("meshes");
    add_scatter(terrain);
    report("scatter");
    add_models();
    report("models");

    must(karst_terrain_set_transform(terrain, &(karst_transform){{3, -2, 1}, {1.1, 1.3, 1.1}, 17}, &error));
    add_queries(bilinear);
    add_queries(terrain);
    report("queries");
    add_casts(bilinear, false);
    add_casts(terrain, false);
    report("rays");
    add_casts(bilinear, true);
    add_casts(terrain, true);
    report("sweeps");
    karst_terrain_destroy(bilinear);
    karst_terrain_destroy(terrain);
    return EXIT_SUCCESS;
}
