/** Moving one brush against building afresh, and how the cost of a brush grows with their number. */
#include "karst/karst.h"
#include "support/harness.h"
#include "support/workload.h"

#include <stdlib.h>

enum { SAMPLES = 4097, FEW = 1000, MANY = 10000, MOVES = 100, LAYERS = 4 };

typedef struct brush_scene {
    karst_terrain_desc desc;
    const karst_brush_desc *brushes;
    uint32_t brush_count;
    karst_terrain *terrain;
    uint64_t seed;
} brush_scene;

static karst_vec3 random_place(uint64_t *seed) {
    karst_vec3 place;
    place.x = bench_random(seed, -2000, 2000);
    place.y = bench_random(seed, 100, 200);
    place.z = bench_random(seed, -2000, 2000);
    return place;
}

/** Each is 50 m across, and paints. One in four has noise. */
static karst_brush_desc *make_brushes(void) {
    karst_brush_desc *brushes = bench_allocate(MANY, sizeof *brushes);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < MANY; i++) {
        brushes[i] = karst_brush_desc_default();
        brushes[i].mode = (karst_brush_mode)(i % 3);
        brushes[i].position = random_place(&seed);
        brushes[i].rotation = bench_random(&seed, 0, 90);
        brushes[i].half_size = (karst_vec2){10, 10};
        brushes[i].inner_radius = 5;
        brushes[i].outer_radius = 10;
        brushes[i].noise.strength = i % 4 == 0 ? 2 : 0;
        brushes[i].paint.layer = i % LAYERS;
        brushes[i].paint.strength = 1;
    }
    return brushes;
}

static void forget(void *user) {
    brush_scene *current = user;
    karst_terrain_destroy(current->terrain);
    current->terrain = NULL;
}

static void build(void *user) {
    brush_scene *current = user;
    current->terrain = bench_create(&current->desc);
}

static void build_bare(void *user) {
    forget(user);
    build(user);
}

static void move_brushes(void *user) {
    brush_scene *current = user;
    karst_error error;
    for (karst_brush_id id = 1; id <= MOVES; id++) {
        bench_require_ok(karst_terrain_move_brush(current->terrain, id, random_place(&current->seed), &error), &error);
        bench_require_ok(karst_terrain_commit(current->terrain, &error), &error);
    }
}

static void add_brushes(void *user) {
    brush_scene *current = user;
    karst_error error;
    for (uint32_t i = 0; i < current->brush_count; i++) {
        bench_require_ok(karst_terrain_add_brush(current->terrain, &current->brushes[i], NULL, &error), &error);
    }
    bench_require_ok(karst_terrain_commit(current->terrain, &error), &error);
}

static void time_move(karst_terrain_desc desc, karst_brush_desc *brushes) {
    desc.brushes = brushes;
    desc.brush_count = FEW;
    brush_scene live = {.desc = desc, .terrain = bench_create(&desc), .seed = 2};
    brush_scene fresh = {.desc = desc};
    bench_entrant entrants[] = {{.run = move_brushes, .user = &live},
                                {.run = build, .user = &fresh, .prepare = forget}};
    bench_race(entrants, 2, 3);
    for (uint32_t i = 0; i < MOVES; i++) {
        brushes[i].position = karst_terrain_get_brush(live.terrain, i + 1)->position;
    }
    build_bare(&fresh);
    const double start = bench_now();
    const uint64_t hash = karst_terrain_hash(live.terrain);
    const double hashing = bench_now() - start;
    bench_require(hash == karst_terrain_hash(fresh.terrain), "moved brushes differ from a full rebuild");
    const double move = entrants[0].seconds / MOVES;
    bench_figure("brush-move", move * 1e3, "ms", entrants[1].seconds * 1e3 / 100,
                 "a full rebuild takes %.0f ms, and the state hash %.0f ms", entrants[1].seconds * 1e3, hashing * 1e3);
    forget(&live);
    forget(&fresh);
}

static void time_scaling(karst_terrain_desc desc, const karst_brush_desc *brushes) {
    brush_scene few = {.desc = desc, .brushes = brushes, .brush_count = FEW};
    brush_scene many = {.desc = desc, .brushes = brushes, .brush_count = MANY};
    bench_entrant entrants[] = {{.run = add_brushes, .user = &few, .prepare = build_bare},
                                {.run = add_brushes, .user = &many, .prepare = build_bare}};
    bench_race(entrants, 2, 3);
    const double each_of_few = entrants[0].seconds / FEW;
    const double each_of_many = entrants[1].seconds / MANY;
    bench_growth("brush-scaling", each_of_many / each_of_few, 1.25, "1,000 brushes",
                 "%.0f us a brush with 10,000 against %.0f us", each_of_many * 1e6, each_of_few * 1e6);
    forget(&few);
    forget(&many);
}

int main(void) {
    karst_terrain_desc desc = bench_workload_desc(SAMPLES);
    // The rebuild starts from heights in memory, and is not charged for noise.
    karst_terrain *source = bench_create(&desc);
    float *heights = bench_heights(source);
    karst_terrain_destroy(source);
    desc.heights = heights;

    karst_rule_desc rules[LAYERS];
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        rules[layer] = karst_rule_desc_default();
        rules[layer].layer = layer;
        rules[layer].slope = (karst_band){layer * 15.0, layer * 15.0 + 20, -1};
    }
    desc.layer_count = desc.rule_count = LAYERS;
    desc.rules = rules;

    karst_brush_desc *brushes = make_brushes();
    time_move(desc, brushes);
    time_scaling(desc, brushes);
    free(brushes);
    free(heights);
    return 0;
}
