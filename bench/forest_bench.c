/** The time of a frame with a million trees and all the ground cover. */
#include "frame/scene.h"
#include "karst/query.h"
#include "support/harness.h"

#include <stdio.h>

enum { PINES, BROADLEAVES, GRASS, FLOWERS, FERNS, STONES, ENTRIES };

static double count_trees(const frame_scene *scene, const karst_scatter_desc *desc) {
    karst_scatter *scatter;
    karst_error error;
    bench_require_ok(karst_scatter_create(scene->terrain, desc, &scatter, &error), &error);
    const uint64_t count =
        karst_scatter_get_info(scatter, PINES)->count + karst_scatter_get_info(scatter, BROADLEAVES)->count;
    karst_scatter_destroy(scatter);
    return (double)count;
}

/** Returns the number of trees. */
static double plant_forest(frame_scene *scene, double wanted) {
    static const char *const MESHES[ENTRIES] = {"pine", "broadleaf", "grass", "flowers", "fern", "stones"};
    static const double DENSITIES[ENTRIES] = {0.007, 0.003, 4, 0.2, 0.1, 0.03};
    karst_scatter_entry entries[ENTRIES];
    for (uint32_t i = 0; i < ENTRIES; i++) {
        entries[i] = karst_scatter_entry_default();
        karst_scatter_entry_use_mesh(&entries[i], MESHES[i]);
        entries[i].seed = i + 1;
        entries[i].density = DENSITIES[i];
        entries[i].slope.high = i >= GRASS ? 90 : 50;
        entries[i].clumping = 0.5;
    }
    karst_scatter_desc desc = karst_scatter_desc_default();
    desc.entries = entries;
    desc.entry_count = ENTRIES;
    const double shortfall = 1.005 * wanted / count_trees(scene, &desc);
    entries[PINES].density *= shortfall;
    entries[BROADLEAVES].density *= shortfall;
    karst_error error;
    bench_require_ok(karst_renderer_set_scatter(scene->renderer, &desc, &error), &error);
    return count_trees(scene, &desc);
}

/** Times a walker low on the slopes, who looks level into the wood, so that leaves fill the picture. */
static double time_in_the_wood(frame_scene *scene) {
    karst_vec3 eye = {0, 0, -3000};
    while (karst_slope_at(scene->terrain, eye.x, eye.z) > 8 && eye.x < 4000) {
        eye.x += 8;
    }
    eye.y = karst_height_at(scene->terrain, eye.x, eye.z) + 1.8;
    const karst_camera lookout = scene->cameras[0];
    scene->cameras[0].eye = eye;
    scene->cameras[0].target = (karst_vec3){eye.x, eye.y, 0};
    const double time = scene_time(scene, 0, karst_frame_desc_default(), false).total;
    scene->cameras[0] = lookout;
    return time;
}

static void report(frame_scene *scene) {
    const karst_frame_desc frame = karst_frame_desc_default();
    double bare[SCENE_VIEWS];
    for (int view = 0; view < SCENE_VIEWS; view++) {
        bare[view] = scene_time(scene, view, frame, false).total;
    }
    const double bare_floor = time_in_the_wood(scene);
    const double trees = plant_forest(scene, scene->reduced ? 5e4 : 1e6);
    double totals[SCENE_VIEWS];
    for (int view = 0; view < SCENE_VIEWS; view++) {
        const frame_times wooded = scene_time(scene, view, frame, false);
        const uint64_t instances = karst_renderer_get_stats(scene->renderer)->instances;
        const double canopy = scene_time(scene, view, frame, true).passes[KARST_PASS_CANOPY];
        printf("  From %s: %.2f ms bare, %.2f ms with %llu instances in view, %.2f ms of CPU; %.2f ms more when the "
               "sun moves\n",
               SCENE_VIEW_NAMES[view], bare[view], wooded.total, (unsigned long long)instances, wooded.submit, canopy);
        totals[view] = wooded.total;
    }
    const char *const note = scene->reduced ? ", reduced for a software device" : "";
    bench_figure("frame-forest", totals[0], "ms", scene->reduced ? BENCH_NO_AIM : 8,
                 "from eye height, with %.0f trees and ground cover%s", trees, note);
    bench_figure("frame-forest-inside", time_in_the_wood(scene), "ms", scene->reduced ? BENCH_NO_AIM : 12,
                 "inside the wood, which takes %.2f ms bare%s", bare_floor, note);
}

int main(void) {
    static frame_scene scene;
    if (scene_open(&scene)) {
        scene_build(&scene, 8);
        report(&scene);
    }
    scene_close(&scene);
    return 0;
}
