/**
 * The calls that read a terrain, at random places on each scene of calls/scenes.h. It prints the nanoseconds of each on
 * each, and gives as a row its growth on the scene that slows it most. An argument keeps to the calls that contain it.
 */
#include "calls/scenes.h"
#include "core/base/vec3.h"
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLACES = 20000, ROUNDS = 25, SIDE = 64 };

/** What the calls are given, and room for what any of them writes. */
typedef struct inputs {
    call_scene scene;
    const karst_terrain *terrain;
    karst_vec2 places[PLACES], opposites[PLACES]; /**< The second are up to 30 m on. */
    karst_vec3 eyes[PLACES], targets[PLACES];     /**< 1.7 m above the ground, and up to 300 m apart. */
    karst_ray picks[PLACES], wheels[PLACES], steps[PLACES], drops[PLACES];
    karst_capsule people[PLACES];
    karst_region squares[PLACES]; /**< Of SIDE samples. */
    karst_hit hits[PLACES];
    void *room;
} inputs;

static karst_vec3 above(const karst_terrain *terrain, double x, double z, double metres) {
    return (karst_vec3){x, karst_height_at(terrain, x, z) + metres, z};
}

static void draw_inputs(inputs *in) {
    const karst_terrain *terrain = in->terrain = in->scene.terrain;
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const double half = info->width * 0.45;
    uint64_t seed = 19;
    for (size_t i = 0; i < PLACES; i++) {
        const karst_vec3 local = {bench_random(&seed, -half, half), 0, bench_random(&seed, -half, half)};
        const karst_vec3 at = karst_point_to_world(terrain, local);
        const double heading = bench_random(&seed, 0, 2 * KARST_PI);
        const karst_vec3 down = {sin(heading), bench_random(&seed, -1.7, -0.2), cos(heading)};
        const double away = bench_random(&seed, 1, fmin(300, half));
        in->places[i] = (karst_vec2){at.x, at.z};
        in->opposites[i] = (karst_vec2){at.x + bench_random(&seed, 1, 30), at.z + bench_random(&seed, 1, 30)};
        in->eyes[i] = above(terrain, at.x, at.z, 1.7);
        in->targets[i] = above(terrain, at.x + down.x * away, at.z + down.z * away, 1.7);
        in->picks[i] = (karst_ray){above(terrain, at.x, at.z, bench_random(&seed, 20, half / 2)), down, 4 * half};
        in->wheels[i] = (karst_ray){above(terrain, at.x, at.z, 0.6), {down.x / 8, -1, down.z / 8}, 1};
        in->steps[i] = (karst_ray){above(terrain, at.x, at.z, 1.1), down, 0.25};
        in->drops[i] = (karst_ray){above(terrain, at.x, at.z, 20), down, 100};
        in->people[i] = (karst_capsule){{0, 0.6, 0}, 0.3};
        in->squares[i] = (karst_region){(int32_t)bench_random(&seed, 0, info->samples_x - SIDE),
                                        (int32_t)bench_random(&seed, 0, info->samples_z - SIDE), SIDE, SIDE};
    }
}

static void write_chunk(const inputs *in, karst_region square) {
    const int32_t size = (int32_t)karst_terrain_get_info(in->terrain)->chunking.size;
    const karst_chunk chunk = {square.x / size, square.z / size, 0};
    karst_chunk_buffers buffers = karst_chunk_buffers_default();
    buffers.capacity = karst_chunk_mesh_size(in->terrain, chunk);
    buffers.positions = in->room;
    buffers.normals = buffers.positions + 3 * (size_t)buffers.capacity.vertex_count;
    buffers.uvs = buffers.normals + 3 * (size_t)buffers.capacity.vertex_count;
    buffers.indices = (uint32_t *)(buffers.uvs + 2 * (size_t)buffers.capacity.vertex_count);
    MUST(karst_chunk_mesh_write(in->terrain, chunk, &buffers, &error));
}

static void make_collider(const inputs *in, karst_region square, bool as_mesh) {
    karst_collider_desc desc = karst_collider_desc_default();
    desc.samples = square;
    karst_collider *collider = NULL;
    karst_mesh *mesh = NULL;
    MUST(as_mesh ? karst_collider_mesh(in->terrain, &desc, &mesh, &error)
                 : karst_collider_create(in->terrain, KARST_PHYSICS_JOLT, &desc, &collider, &error));
    karst_collider_destroy(collider);
    karst_mesh_destroy(mesh);
}

static void make_adaptive_mesh(const inputs *in, karst_region square) {
    karst_adaptive_desc desc = karst_adaptive_desc_default();
    desc.cells = (karst_region){square.x, square.z, SIDE - 1, SIDE - 1};
    karst_mesh *mesh;
    MUST(karst_adaptive_mesh(in->terrain, &desc, &mesh, &error));
    karst_mesh_destroy(mesh);
}

static void make_water_mesh(const inputs *in, karst_region square) {
    karst_water_mesh_desc desc = karst_water_mesh_desc_default();
    desc.cells = square;
    karst_water_mesh *mesh;
    MUST(karst_water_mesh_create(in->terrain, &desc, &mesh, &error));
    karst_water_mesh_destroy(mesh);
}

/* Each has a name, the number of inputs that it takes in a round, and either a call for input `i` or one for them all.
 */
#define X_Z in->places[i].x, in->places[i].z
#define CALLS(EACH, ALL)                                                                                               \
    EACH(height, PLACES, karst_height_at(in->terrain, X_Z))                                                            \
    ALL(heights, PLACES, karst_height_at_batch(in->terrain, in->places, count, in->room))                              \
    EACH(normal, PLACES, karst_normal_at(in->terrain, X_Z))                                                            \
    ALL(normals, PLACES, karst_normal_at_batch(in->terrain, in->places, count, in->room))                              \
    EACH(slope, PLACES, karst_slope_at(in->terrain, X_Z))                                                              \
    ALL(slopes, PLACES, karst_slope_at_batch(in->terrain, in->places, count, in->room))                                \
    EACH(hole, PLACES, karst_hole_at(in->terrain, X_Z))                                                                \
    EACH(weights, PLACES, karst_weights_at(in->terrain, X_Z, in->room))                                                \
    EACH(layer, PLACES, karst_layer_at(in->terrain, X_Z))                                                              \
    ALL(layers, PLACES, karst_layer_at_batch(in->terrain, in->places, count, in->room))                                \
    EACH(floor, PLACES, karst_floor_at(in->terrain, in->eyes[i]))                                                      \
    EACH(solid, PLACES, karst_solid_at(in->terrain, in->eyes[i]))                                                      \
    EACH(surface_weights, PLACES, karst_surface_weights_at(in->terrain, in->eyes[i], in->room))                        \
    EACH(water, PLACES, karst_water_at(in->terrain, X_Z, in->room))                                                    \
    EACH(under_water, PLACES, karst_under_water(in->terrain, in->eyes[i]))                                             \
    EACH(range, 2000, karst_height_range(in->terrain, in->places[i], in->opposites[i]))                                \
    EACH(wheel, PLACES, karst_raycast(in->terrain, &in->wheels[i], in->hits))                                          \
    EACH(pick, 5000, karst_raycast(in->terrain, &in->picks[i], in->hits))                                              \
    ALL(picks, 5000, karst_raycast_batch(in->terrain, in->picks, count, in->hits))                                     \
    EACH(sight, 5000, karst_line_of_sight(in->terrain, in->eyes[i], in->targets[i]))                                   \
    ALL(sights, 5000, karst_line_of_sight_batch(in->terrain, in->eyes, in->targets, count, in->room))                  \
    EACH(water_ray, 2000, karst_raycast_water(in->terrain, &in->picks[i], in->hits, in->room))                         \
    EACH(step, 5000, karst_sweep_capsule(in->terrain, &in->steps[i], in->people, in->hits))                            \
    EACH(long_sweep, 1000, karst_sweep_sphere(in->terrain, &in->drops[i], 0.5, in->hits))                              \
    EACH(scatter, 500, karst_scatter_query(in->scene.scatter, 0, in->places[i], in->opposites[i], in->room, 1000))     \
    EACH(sample_range, 500, karst_sample_range(in->terrain, in->squares[i]))                                           \
    EACH(read_heights, 50, karst_read_heights(in->terrain, in->squares[i], 1, in->room))                               \
    EACH(read_normals, 20, karst_read_normals(in->terrain, in->squares[i], 1, in->room))                               \
    EACH(read_holes, 50, karst_read_holes(in->terrain, in->squares[i], 1, in->room))                                   \
    EACH(read_blend, 20, karst_read_blend(in->terrain, in->squares[i], 1, in->room, (uint8_t *)in->hits))              \
    EACH(read_control, 20, karst_read_control(in->terrain, in->squares[i], 1, 0, in->room))                            \
    EACH(read_water, 20, karst_read_water(in->terrain, in->squares[i], 1, in->room))                                   \
    EACH(hash_region, 20, karst_terrain_hash_region(in->terrain, in->squares[i]))                                      \
    EACH(chunk_mesh, 20, write_chunk(in, in->squares[i]))                                                              \
    EACH(collider, 20, make_collider(in, in->squares[i], false))                                                       \
    EACH(collider_mesh, 20, make_collider(in, in->squares[i], true))                                                   \
    EACH(adaptive_mesh, 20, make_adaptive_mesh(in, in->squares[i]))                                                    \
    EACH(water_mesh, 20, make_water_mesh(in, in->squares[i]))

#define DEFINE_ALL(name, total, statement)                                                                             \
    static void call_##name(void *user) {                                                                              \
        inputs *in = user;                                                                                             \
        const size_t count = total;                                                                                    \
        statement;                                                                                                     \
    }
#define DEFINE_EACH(name, total, expression)                                                                           \
    DEFINE_ALL(name, total, for (size_t i = 0; i < count; i++)(void)(expression))
CALLS(DEFINE_EACH, DEFINE_ALL)

#define LIST(name, total, expression) {#name, call_##name, total},
static const struct {
    const char *name;
    void (*run)(void *user);
    double count;
} TABLE[] = {CALLS(LIST, LIST)};

enum { CALL_COUNT = sizeof TABLE / sizeof *TABLE };

int main(int count, char **arguments) {
    inputs *in = bench_allocate(SCENE_KINDS, sizeof *in);
    void *room = bench_allocate(PLACES, sizeof(karst_hit));
    printf("  %-16s", "nanoseconds");
    for (scene_kind kind = 0; kind < SCENE_KINDS; kind++) {
        in[kind].scene = scene_open(kind);
        in[kind].room = room;
        draw_inputs(&in[kind]);
        printf(" %9s", SCENE_NAMES[kind]);
    }
    bench_entrant entrants[CALL_COUNT][SCENE_KINDS] = {0};
    for (size_t call = 0; call < CALL_COUNT; call++) {
        if (count < 2 || strstr(TABLE[call].name, arguments[1])) {
            printf("\n  %-16s", TABLE[call].name);
            for (scene_kind kind = 0; kind < SCENE_KINDS; kind++) {
                entrants[call][kind] = (bench_entrant){.run = TABLE[call].run, .user = &in[kind]};
                bench_race_on_thread(&entrants[call][kind], 1, ROUNDS);
                printf(" %9.0f", entrants[call][kind].seconds * 1e9 / TABLE[call].count);
            }
        }
    }
    printf("\n");
    for (size_t call = 0; count < 2 && call < CALL_COUNT; call++) {
        scene_kind worst = SCENE_TURNED;
        for (scene_kind kind = SCENE_TURNED; kind <= SCENE_STREAMED; kind++) {
            worst = entrants[call][kind].seconds > entrants[call][worst].seconds ? kind : worst;
        }
        char name[48];
        snprintf(name, sizeof name, "call-%s", TABLE[call].name);
        bench_growth(name, entrants[call][worst].seconds / entrants[call][SCENE_PLAIN].seconds, BENCH_NO_AIM,
                     "the plain scene", "%s", SCENE_NAMES[worst]);
    }
    for (scene_kind kind = 0; kind < SCENE_KINDS; kind++) {
        scene_close(&in[kind].scene);
    }
    free(room);
    free(in);
    return 0;
}
