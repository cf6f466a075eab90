/** Times the passes of a frame with timestamp queries, and never waits for them. */
#ifndef KARST_RENDER_GPU_TIMER_H
#define KARST_RENDER_GPU_TIMER_H

#include "render/gpu/device.h"

/** Start from all zero. */
typedef struct karst_timer {
    WGPUQuerySet queries;
    WGPUBuffer resolved, readable;
    karst_mapping mapping;
    bool running;       /**< For the frame being encoded. */
    karst_pass current; /**< The last that was begun, if `passes` is not 0. */
    uint32_t passes;    /**< A bit for each pass of the timed frame. */
} karst_timer;

/** Times this frame if that is wanted and possible, and the one before has been collected. */
karst_status karst_timer_start(karst_timer *timer, karst_gpu *gpu, bool wanted, karst_error *error);

/** Counts what follows toward a pass, and ends the one before. Once ended, a pass is not begun again in that frame. */
void karst_timer_begin(karst_timer *timer, WGPUCommandEncoder encoder, karst_pass pass);

/** Submits the frame, as karst_gpu_submit() does, and asks for its times. */
karst_status karst_timer_submit(karst_timer *timer, karst_gpu *gpu, WGPUCommandEncoder encoder, karst_error *error);

/** Writes a time for each pass, if they have arrived. */
void karst_timer_collect(karst_timer *timer, const karst_gpu *gpu, double *milliseconds);

void karst_timer_destroy(karst_timer *timer, karst_gpu *gpu);

#endif
