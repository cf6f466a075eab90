#include "world/pictures.h"

#include "karst/files.h"
#include "karst/query.h"
#include "karst/render.h"
#include "support/harness.h"

#include <math.h>
#include <stdio.h>

enum { FLIGHT_SECONDS = 20, FRAME_RATE = 60 };

typedef struct showing {
    karst_world *world;
    karst_renderer *renderer;
    karst_target target;
    karst_frame_desc frame;
    double x;
} showing;

/** Returns the seconds before the GPU took over. With `waits`, for all the tiles in view. */
static double draw(showing *show, bool waits) {
    karst_error error;
    const double start = bench_now();
    const karst_terrain *terrain = karst_world_get_terrain(show->world);
    karst_camera camera = karst_camera_default();
    camera.eye = (karst_vec3){show->x, karst_height_at(terrain, show->x, 0) + 50, 0};
    camera.target = (karst_vec3){show->x + 1000, camera.eye.y - 150, 0};
    const karst_focus focus = karst_camera_focus(&camera, terrain, show->target.height);
    bench_require_ok(karst_world_set_focus(show->world, &focus, 1, &error), &error);
    bench_require_ok((waits ? karst_world_wait : karst_world_update)(show->world, &error), &error);
    bench_require_ok(karst_renderer_draw(show->renderer, &camera, &show->target, &show->frame, &error), &error);
    const double submitted = bench_now();
    bench_require_ok(karst_renderer_wait(show->renderer, &error), &error);
    return submitted - start;
}

/** Each frame is a 60th of a second further on, however long it took. */
static void fly(showing *show, double speed) {
    const double start = bench_now();
    double longest = 0, total = 0;
    int frames = 0;
    for (; frames < FLIGHT_SECONDS * FRAME_RATE && bench_now() - start < FLIGHT_SECONDS; frames++) {
        show->x += speed / FRAME_RATE;
        show->frame.time += 1.0 / FRAME_RATE;
        const double seconds = draw(show, false);
        longest = fmax(longest, seconds);
        total += seconds;
    }
    printf("  over %d frames in flight, updating and drawing took the main thread %.2f ms on average, and at most %.2f "
           "ms\n",
           frames, 1e3 * total / frames, 1e3 * longest);
}

void bench_draw_world(const char *folder, double speed) {
    karst_error error;
    karst_document *document = NULL;
    showing show = {.target = karst_target_default(), .frame = karst_frame_desc_default()};
    const double start = bench_now();
    bench_require_ok(karst_world_load(folder, NULL, &show.world, &error), &error);
    bench_require_ok(karst_world_load_document(show.world, folder, NULL, &document, &error), &error);
    bench_require_ok(karst_renderer_create(NULL, &show.renderer, &error), &error);
    const karst_terrain *terrain = karst_world_get_terrain(show.world);
    bench_require_ok(karst_renderer_set_document(show.renderer, terrain, document, &error), &error);
    const karst_gpu_info *gpu = karst_renderer_get_gpu(show.renderer);
    show.target.width = gpu->software ? 640 : 1920;
    show.target.height = gpu->software ? 360 : 1080;
    show.x = -karst_terrain_get_info(terrain)->width / 4;
    draw(&show, false);
    const double first = bench_now();
    draw(&show, true);
    printf("  at %ux%u on %s: the first picture after %.2f s, and one with all its tiles after %.2f s\n",
           show.target.width, show.target.height, gpu->name, first - start, bench_now() - start);
    show.frame.page_budget = 8;
    fly(&show, speed);
    printf("  the ground took %.0f MiB of GPU memory\n",
           (double)karst_renderer_get_stats(show.renderer)->terrain_bytes / (1 << 20));
    karst_renderer_destroy(show.renderer);
    karst_document_destroy(document);
    karst_world_close(show.world);
}
