/**
 * The exposure that each camera has adapted to. A host does not say which camera it draws, so a frame carries on from
 * the recent view that is most like its own.
 */
#ifndef KARST_RENDER_FRAME_EXPOSURE_H
#define KARST_RENDER_FRAME_EXPOSURE_H

#include "render/frame/camera.h"
#include "render/gpu/resources.h"

enum { MOST_EXPOSURES = 8 };

typedef struct karst_exposure {
    WGPUBuffer stops;        /**< See tone_map.wgsl. NULL until a camera has it. */
    karst_vec3 eye, forward; /**< Of that camera's last frame. */
    double time;
} karst_exposure;

/** Start from all zero. */
typedef struct karst_exposures {
    karst_exposure recent[MOST_EXPOSURES]; /**< The latest first. */
} karst_exposures;

/** Puts this camera's exposure first. `share` is how much of the way to the right one it goes in this frame. */
karst_status karst_exposures_follow(karst_exposures *exposures, karst_gpu *gpu, const karst_lens *lens, double time,
                                    float *share, karst_error *error);

/** Leaves them all zero. */
void karst_exposures_destroy(karst_exposures *exposures, karst_gpu *gpu);

#endif
