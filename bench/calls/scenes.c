#include "calls/scenes.h"

#include "karst/files.h"
#include "support/harness.h"
#include "support/workload.h"

#include <math.h>
#include <stdio.h>

#define DOCUMENT KARST_BINARY_DIR "/bench/calls.terrain.json"

enum { TUNNELS = 40 };

const char *const SCENE_NAMES[SCENE_KINDS] = {"plain",    "small", "large",    "turned",
                                              "bilinear", "caves", "streamed", "coarse"};

static void write_document(scene_kind kind) {
    const int cells = kind == SCENE_SMALL ? 128 : kind == SCENE_LARGE ? 4096 : 1024;
    FILE *file = fopen(DOCUMENT, "w");
    bench_require(file != NULL, "cannot write " DOCUMENT);
    fprintf(file,
            "{\"format\": \"karst.terrain\", \"formatVersion\": 2, \"resolution\": %d, \"surface\": \"%s\","
            "\"size\": {\"width\": %d, \"depth\": %d, \"height\": 120},"
            "\"noise\": {\"type\": \"gradient\", \"seed\": 5, \"octaves\": 7, \"frequency\": 0.003},"
            "\"water\": {\"basins\": {\"minArea\": 5000}, \"rivers\": {\"catchment\": 20000}},"
            "\"environment\": {\"sea\": {\"level\": 30}},"
            "\"layers\": [{\"name\": \"grass\"}, {\"name\": \"rock\"}, {\"name\": \"snow\"}, {\"name\": \"sand\"}],"
            "\"splatRules\": [{\"layer\": \"grass\", \"slope\": [null, 35], \"height\": [35, 90]},"
            "{\"layer\": \"rock\", \"slope\": [35, null]}, {\"layer\": \"snow\", \"height\": [90, null]},"
            "{\"layer\": \"sand\", \"height\": [null, 35]}],"
            "\"scatter\": [{\"name\": \"pines\", \"mesh\": \"pine\", \"density\": 0.03, \"layers\": [\"grass\"],"
            "\"slope\": [0, 30], \"onDemand\": true}]}\n",
            cells + 1, kind == SCENE_BILINEAR ? "bilinear" : "triangles", cells, cells);
    bench_require(fclose(file) == 0, "cannot write " DOCUMENT);
}

static void dig_tunnels(karst_terrain *terrain) {
    uint64_t seed = 40;
    for (int i = 0; i < TUNNELS; i++) {
        const double x = bench_random(&seed, -400, 400);
        const double z = bench_random(&seed, -400, 400);
        const double heading = bench_random(&seed, 0, 2 * M_PI);
        const karst_vec2 end = {x + 100 * sin(heading), z + 100 * cos(heading)};
        const karst_path_point points[2] = {{.position = {x, karst_height_at(terrain, x, z), z}},
                                            {.position = {end.x, karst_height_at(terrain, end.x, end.z) - 20, end.z}}};
        karst_brush_desc brush = karst_brush_desc_default();
        brush.mode = KARST_BRUSH_CARVE;
        brush.points = points;
        brush.point_count = 2;
        brush.inner_radius = 4;
        MUST(karst_terrain_add_brush(terrain, &brush, NULL, &error));
    }
    MUST(karst_terrain_commit(terrain, &error));
}

call_scene scene_open(scene_kind kind) {
    write_document(kind);
    karst_load_options options = karst_load_options_default();
    options.host = bench_one_thread();
    call_scene made = {0};
    if (kind == SCENE_STREAMED || kind == SCENE_COARSE) {
        karst_world_desc desc = karst_world_desc_default();
        desc.host = options.host;
        MUST(karst_world_load_with_document(DOCUMENT, &desc, &options, &made.world, &made.document, &error));
        made.terrain = karst_world_get_terrain(made.world);
    } else {
        MUST(karst_document_load(DOCUMENT, &options, &made.document, &error));
        MUST(karst_document_build(made.document, &made.terrain, &error));
    }
    remove(DOCUMENT);
    if (kind == SCENE_STREAMED) {
        MUST(karst_world_wait_for_area(made.world, (karst_vec2){-512, -512}, (karst_vec2){512, 512}, &error));
    } else if (kind == SCENE_TURNED) {
        MUST(karst_terrain_set_transform(made.terrain, &(karst_transform){{70, 5, -20}, {1.1, 1.1, 1.1}, 30}, &error));
    } else if (kind == SCENE_CAVES) {
        dig_tunnels(made.terrain);
    }
    MUST(karst_scatter_create(made.terrain, karst_document_get_info(made.document)->scatter, &made.scatter, &error));
    return made;
}

void scene_close(const call_scene *opened) {
    karst_scatter_destroy(opened->scatter);
    karst_terrain_destroy(opened->world ? NULL : opened->terrain);
    karst_world_close(opened->world);
    karst_document_destroy(opened->document);
}
