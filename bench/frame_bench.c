/** The time of a whole frame, pass by pass, and the GPU memory that a sample takes. */
#include "frame/scene.h"
#include "support/harness.h"

#include <math.h>
#include <stdio.h>

static void print_frame(frame_scene *scene, int view, const char *what, karst_frame_desc frame, bool moving_sun) {
    const frame_times times = scene_time(scene, view, frame, moving_sun);
    printf("  %-11s %-16s", SCENE_VIEW_NAMES[view], what);
    for (int pass = 0; karst_pass_name((karst_pass)pass); pass++) {
        printf(" %9.2f", times.passes[pass]);
    }
    printf(" %9.2f %9.2f %10llu\n", times.total, times.submit,
           (unsigned long long)karst_renderer_get_stats(scene->renderer)->triangles);
}

static void report_passes(frame_scene *scene) {
    printf("  %-28s", "Milliseconds from");
    for (int pass = 0; karst_pass_name((karst_pass)pass); pass++) {
        printf(" %9s", karst_pass_name((karst_pass)pass));
    }
    printf(" %9s %9s %10s\n", "frame", "CPU", "triangles");
    karst_frame_desc aliased = karst_frame_desc_default();
    aliased.antialias = false;
    karst_frame_desc forward = karst_frame_desc_default();
    forward.forward = true;
    for (int view = 0; view < SCENE_VIEWS; view++) {
        print_frame(scene, view, "", karst_frame_desc_default(), false);
        print_frame(scene, view, "moving sun", karst_frame_desc_default(), true);
        if (!scene->reduced) {
            print_frame(scene, view, "no antialiasing", aliased, false);
            print_frame(scene, view, "forward", forward, false);
        }
    }
}

/** Pages are read as they come into view, so a turn costs CPU time that a still camera does not. */
static void report_turn(frame_scene *scene) {
    const int frames = scene->reduced ? 4 : 120;
    karst_camera camera = scene->cameras[0];
    karst_frame_desc paced = karst_frame_desc_default();
    paced.page_budget = 4;
    double longest = 0;
    karst_error error;
    for (int frame = -1; frame < frames; frame++) {
        const double bearing = 2 * M_PI * frame / frames;
        camera.target = (karst_vec3){camera.eye.x + sin(bearing), camera.eye.y - 0.15, camera.eye.z + cos(bearing)};
        const double start = bench_now();
        bench_require_ok(
            karst_renderer_draw(scene->renderer, &camera, &scene->target, frame < 0 ? NULL : &paced, &error), &error);
        longest = frame < 0 ? 0 : fmax(longest, bench_now() - start);
        bench_require_ok(karst_renderer_wait(scene->renderer, &error), &error);
    }
    printf("  A first turn in %d frames, with a page budget of 4, takes at most %.1f ms of CPU a frame\n", frames,
           1e3 * longest);
}

static void report_memory(const frame_scene *scene) {
    const karst_terrain_info *info = karst_terrain_get_info(scene->terrain);
    const karst_render_stats *stats = karst_renderer_get_stats(scene->renderer);
    printf("  %d x %d samples take %.1f GPU bytes each; with textures and frame buffers, %.0f MB in all\n",
           info->samples_x, info->samples_z, (double)stats->terrain_bytes / info->samples_x / info->samples_z,
           (double)stats->total_bytes / 1e6);
}

int main(void) {
    static frame_scene scene;
    if (scene_open(&scene)) {
        scene_build(&scene, 8);
        report_turn(&scene);
        report_passes(&scene);
        report_memory(&scene);
    }
    scene_close(&scene);
    return 0;
}
