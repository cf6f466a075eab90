/** The game's own drawing: shaded balls, in Karst's picture and behind its hills. */
#ifndef STONES_BALLS_H
#define STONES_BALLS_H

#include <karst/render.h>

enum { MOST_BALLS = 64 };

typedef struct ball {
    karst_vec3 center;
    double radius;
    float color[3]; /**< sRGB. */
} ball;

typedef struct ball_painter {
    WGPUDevice device;
    WGPURenderPipeline pipeline;
    WGPUBuffer uniforms;
    WGPUBindGroup bindings;
} ball_painter;

ball_painter ball_painter_create(const karst_gpu_info *gpu, WGPUTextureFormat depth_format);
void ball_painter_destroy(ball_painter *self);

/** After karst_renderer_draw(), with the same camera and target. `sun` points at the sun. */
void paint_balls(const ball_painter *self, const karst_camera *camera, const karst_target *target, karst_vec3 sun,
                 const ball *balls, uint32_t count);

#endif
