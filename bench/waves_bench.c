/** What lakes and rivers add to a frame: the same mountains are drawn dry, and then with water in every hollow. */
#include "frame/scene.h"
#include "karst/water.h"
#include "support/harness.h"

#include <math.h>

/** On the surface, over the deepest water. */
static karst_vec3 find_lake(const karst_terrain *terrain) {
    karst_vec3 found = {0};
    double deepest = 0;
    for (int z = -3000; z <= 3000; z += 50) {
        for (int x = -3000; x <= 3000; x += 50) {
            karst_water water;
            if (karst_water_at(terrain, x, z, &water) && water.depth > deepest) {
                deepest = water.depth;
                found = (karst_vec3){x, water.level, z};
            }
        }
    }
    bench_require(deepest > 0, "the mountains have no lake");
    return found;
}

/** Mean milliseconds of CPU a frame, while the camera moves on at 30 m/s. */
static double time_flight(frame_scene *scene, karst_camera camera) {
    const int frames = scene->reduced ? 2 : 120;
    karst_frame_desc frame = karst_frame_desc_default();
    double seconds = 0;
    for (int i = 1; i <= frames; i++) {
        frame.time = i / 60.0;
        camera.eye.z += 0.5;
        camera.target.z += 0.5;
        const double start = bench_now();
        MUST(karst_renderer_draw(scene->renderer, &camera, &scene->target, &frame, &error));
        seconds += bench_now() - start;
        MUST(karst_renderer_wait(scene->renderer, &error));
    }
    return 1e3 * seconds / frames;
}

static void report(frame_scene *scene) {
    karst_water_desc water = karst_water_desc_default();
    water.basin_area = 20000;
    water.river_catchment = 200000;
    scene->water = &water;
    scene_build(scene, 8);
    const karst_vec3 lake = find_lake(scene->terrain);
    karst_camera boat = karst_camera_default();
    boat.eye = (karst_vec3){lake.x, lake.y + 1.8, lake.z};
    boat.target = (karst_vec3){lake.x, lake.y - 8, lake.z + 100};

    double gpu[2][SCENE_VIEWS], cpu[2][SCENE_VIEWS];
    for (int dry = 0; dry < 2; dry++) {
        if (dry) {
            scene->water = NULL;
            scene_build(scene, 8);
        }
        scene->cameras[0] = boat;
        for (int view = 0; view < SCENE_VIEWS; view++) {
            gpu[dry][view] = scene_time(scene, view, karst_frame_desc_default(), false).total;
            cpu[dry][view] = time_flight(scene, scene->cameras[view]);
        }
    }
    for (int view = 0; view < SCENE_VIEWS; view++) {
        bench_figure(view == 0 ? "frame-water" : "frame-water-air", fmax(gpu[0][view] - gpu[1][view], 0), "ms",
                     scene->reduced ? BENCH_NO_AIM : 1, "of GPU over %.2f ms dry, from %s; in motion %.2f ms of CPU",
                     gpu[1][view], SCENE_VIEW_NAMES[view], cpu[0][view] - cpu[1][view]);
    }
}

int main(void) {
    static frame_scene scene;
    if (scene_open(&scene)) {
        report(&scene);
    }
    scene_close(&scene);
    return 0;
}
