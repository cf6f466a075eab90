/** A wave of rays that have been clipped, with an array for each number. */
#ifndef KARST_CORE_QUERY_CAST_WAVE_H
#define KARST_CORE_QUERY_CAST_WAVE_H

#include "core/query/cast_walk.h"

/** As cull_segment. */
typedef struct wave_segments {
    float x[CAST_WAVE], y[CAST_WAVE], z[CAST_WAVE];
    float delta_x[CAST_WAVE], fall[CAST_WAVE], delta_z[CAST_WAVE];
    float inverse_x[CAST_WAVE], inverse_fall[CAST_WAVE], inverse_z[CAST_WAVE];
    float drift[CAST_WAVE], margin[CAST_WAVE];
    int32_t flips[CAST_WAVE];
} wave_segments;

typedef struct clipped_wave {
    const karst_terrain *terrain;
    const karst_grid_rays *rays;
    karst_grid_hit *hits;
    struct {
        double inverse_x[CAST_WAVE], inverse_z[CAST_WAVE], start[CAST_WAVE], end[CAST_WAVE];
    } clipped;
    wave_segments segments;
    struct {
        int32_t first_x[CAST_WAVE], first_z[CAST_WAVE], last_x[CAST_WAVE], last_z[CAST_WAVE];
    } cells;
} clipped_wave;

KARST_ALWAYS_INLINE clipped_ray wave_ray(const clipped_wave *wave, size_t i) {
    const karst_grid_rays *rays = wave->rays;
    return (clipped_ray){{rays->origin_x[i], rays->origin_y[i], rays->origin_z[i]},
                         {rays->direction_x[i], rays->direction_y[i], rays->direction_z[i]},
                         {wave->clipped.inverse_x[i], wave->clipped.inverse_z[i]},
                         wave->clipped.start[i],
                         wave->clipped.end[i]};
}

KARST_ALWAYS_INLINE cull_segment wave_segment(const clipped_wave *wave, size_t i) {
    return (cull_segment){wave->segments.x[i],         wave->segments.y[i],
                          wave->segments.z[i],         wave->segments.delta_x[i],
                          wave->segments.fall[i],      wave->segments.delta_z[i],
                          wave->segments.inverse_x[i], wave->segments.inverse_fall[i],
                          wave->segments.inverse_z[i], wave->segments.drift[i],
                          wave->segments.margin[i],    (uint32_t)wave->segments.flips[i]};
}

KARST_ALWAYS_INLINE cell_box wave_cells(const clipped_wave *wave, size_t i) {
    return (cell_box){wave->cells.first_x[i], wave->cells.first_z[i], wave->cells.last_x[i], wave->cells.last_z[i]};
}

#endif
