/** The renderer's calls, for src/render/renderer.ts. */
#include "bridge.h"
#include "render/renderer.h"

#include <string.h>

/** As TypeScript writes them: all doubles. */
typedef struct web_camera {
    karst_vec3 eye, target, up;
    double field_of_view, near_distance, far_distance;
} web_camera;

typedef struct web_frame {
    web_camera camera;
    double view, pixel_error, lod_bias, time, frustum_culling, receive_shadows, antialias;
    karst_vec3 cursor;
    double cursor_radius, lamp_reach;
} web_frame;

static karst_camera read_camera(const web_camera *given) {
    karst_camera camera = karst_camera_default();
    camera.eye = given->eye;
    camera.target = given->target;
    camera.up = given->up;
    camera.field_of_view = given->field_of_view;
    camera.near_distance = given->near_distance;
    camera.far_distance = given->far_distance;
    return camera;
}

/** Reports the renderer. */
karst_status web_renderer_create(WGPUDevice device, const karst_terrain *terrain, const karst_document *document,
                                 karst_error *error) {
    karst_renderer_desc desc = karst_renderer_desc_default();
    desc.device = device;
    karst_renderer *renderer;
    KARST_TRY(karst_renderer_create(&desc, &renderer, error));
    const karst_document_info *info = karst_document_get_info(document);
    karst_status status = karst_renderer_set_scene(renderer, terrain, info->material, info->environment, error);
    if (status == KARST_OK) {
        status = karst_renderer_set_scatter(renderer, info->scatter, error);
    }
    if (status != KARST_OK) {
        karst_document_locate(document, error);
        karst_renderer_destroy(renderer);
        return status;
    }
    REPORT(ADDRESS(renderer));
    return KARST_OK;
}

/** Fails with whatever the device has refused since the last call. */
karst_status web_renderer_check(karst_renderer *renderer, karst_error *error) {
    karst_gpu_watch(renderer->gpu);
    return karst_gpu_check(renderer->gpu, KARST_OK, error);
}

/** Reports the frame's figures. */
karst_status web_renderer_draw(karst_renderer *renderer, const web_frame *frame, WGPUTextureView color, bool is_bgra,
                               uint32_t width, uint32_t height, karst_error *error) {
    const karst_camera camera = read_camera(&frame->camera);
    karst_target target = karst_target_default();
    target.width = width;
    target.height = height;
    target.color = color;
    target.color_format = is_bgra ? WGPUTextureFormat_BGRA8Unorm : WGPUTextureFormat_RGBA8Unorm;
    karst_frame_desc desc = karst_frame_desc_default();
    desc.view = (karst_view)frame->view;
    desc.pixel_error = frame->pixel_error;
    desc.lod_bias = frame->lod_bias;
    desc.time = frame->time;
    desc.frustum_culling = frame->frustum_culling != 0;
    desc.receive_shadows = frame->receive_shadows != 0;
    desc.antialias = frame->antialias != 0;
    desc.cursor = frame->cursor;
    desc.cursor_radius = frame->cursor_radius;
    desc.lamp_reach = frame->lamp_reach;
    KARST_TRY(karst_renderer_draw(renderer, &camera, &target, &desc, error));
    const karst_render_stats *stats = karst_renderer_get_stats(renderer);
    REPORT(stats->patch_count, stats->visible_patches, stats->draw_calls, (double)stats->triangles,
           (double)stats->instances);
    return KARST_OK;
}

karst_status web_renderer_set_uniform(karst_renderer *renderer, const char *name, const double *numbers, uint32_t count,
                                      karst_error *error) {
    karst_uniform_value value = {.name = name, .count = count};
    memcpy(value.numbers, numbers, count < 16 ? count * sizeof *numbers : sizeof value.numbers);
    return karst_renderer_set_uniform(renderer, &value, error);
}

/** Reports the eye and the target that show the whole terrain. */
void web_camera_frame(const web_camera *given, const karst_terrain *terrain, const karst_document *document,
                      double aspect) {
    karst_camera camera = read_camera(given);
    karst_camera_frame(&camera, terrain, karst_document_get_info(document)->environment, aspect);
    REPORT(XYZ(camera.eye), XYZ(camera.target));
}

/** Reports the metres of full detail that a world needs around the eye. */
void web_camera_focus(const web_camera *given, const karst_terrain *terrain, uint32_t picture_height) {
    const karst_camera camera = read_camera(given);
    REPORT(karst_camera_focus(&camera, terrain, picture_height).radius);
}

/** Reports the direction through a point of the picture. */
void web_camera_direction(const web_camera *given, double aspect, double u, double v) {
    const karst_camera camera = read_camera(given);
    const karst_vec3 direction = karst_camera_direction(&camera, aspect, u, v);
    REPORT(XYZ(direction));
}
