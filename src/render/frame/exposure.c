#include "render/frame/exposure.h"

#include "core/base/error.h"
#include "core/base/vec3.h"

#include <math.h>
#include <string.h>

#define ADAPTATION_SECONDS 0.6

/** From one frame to its next, a camera moves at most so many metres, or turns by so many radians. More is a cut. */
#define LONGEST_MOVE 30.0
#define WIDEST_TURN 0.7

/** Below 1 when the frame may be the next of that camera. While time stands still, only the very same view is. */
static double gap_from(const karst_exposure *last, const karst_lens *lens, double time) {
    const double gap = vec3_length(vec3_subtract(lens->eye, last->eye)) / LONGEST_MOVE +
                       vec3_length(vec3_subtract(lens->forward, last->forward)) / WIDEST_TURN;
    return last->stops && (time > last->time || gap == 0) ? gap : INFINITY;
}

karst_status karst_exposures_follow(karst_exposures *exposures, karst_gpu *gpu, const karst_lens *lens, double time,
                                    float *share, karst_error *error) {
    karst_exposure *recent = exposures->recent;
    size_t chosen = MOST_EXPOSURES - 1;
    double least_gap = 1;
    for (size_t i = 0; i < MOST_EXPOSURES; i++) {
        const double gap = gap_from(&recent[i], lens, time);
        if (gap < least_gap) {
            least_gap = gap;
            chosen = i;
        }
    }
    const double elapsed = time - recent[chosen].time;
    *share = least_gap < 1 && elapsed > 0 ? (float)-expm1(-elapsed / ADAPTATION_SECONDS) : 1;
    WGPUBuffer stops = recent[chosen].stops;
    if (!stops) {
        KARST_TRY(karst_buffer_create(gpu, sizeof(float), WGPUBufferUsage_Storage, &stops, error));
    }
    memmove(recent + 1, recent, chosen * sizeof *recent);
    recent[0] = (karst_exposure){stops, lens->eye, lens->forward, time};
    return KARST_OK;
}

void karst_exposures_destroy(karst_exposures *exposures, karst_gpu *gpu) {
    for (size_t i = 0; i < MOST_EXPOSURES; i++) {
        karst_buffer_destroy(gpu, &exposures->recent[i].stops);
    }
    *exposures = (karst_exposures){0};
}
