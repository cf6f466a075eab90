#include "core/detail/survey.h"

/*
 * Each pass runs over the window as one long row, less the rows that it would read past. Samples near the window's
 * sides then mix two rows, and are never used.
 */
typedef struct span {
    ptrdiff_t first, end, pitch;
} span;

static span span_within(karst_region window, ptrdiff_t margin) {
    const ptrdiff_t pitch = window.width;
    return (span){margin * (pitch + 1), pitch * window.depth - margin * (pitch + 1), pitch};
}

/** The first and second differences between the neighbours that are `step` away. */
static void measure_along(span all, ptrdiff_t step, const float *heights, float *restrict rise, float *restrict bend) {
    for (ptrdiff_t i = all.first; i < all.end; i++) {
        rise[i] = (heights[i + step] - heights[i - step]) / 2;
        bend[i] = (heights[i + step] - heights[i]) - (heights[i] - heights[i - step]);
    }
}

/** `mean` and `split` come in as the bends along X and Z. */
static void measure_bends(span all, const float *heights, float *restrict mean, float *restrict split,
                          float *restrict twist) {
    for (ptrdiff_t i = all.first; i < all.end; i++) {
        const float *north = heights + i + all.pitch, *south = heights + i - all.pitch;
        const float along_x = mean[i], along_z = split[i];
        mean[i] = (along_x + along_z) / 2;
        split[i] = (along_x - along_z) / 2;
        twist[i] = ((north[1] - north[-1]) - (south[1] - south[-1])) / 4;
    }
}

/**
 * `grain` is the root of a fourth difference, which is 0 on any smooth hill, however curved. Taking the root keeps one
 * crease from counting as much roughness. `steepness` runs from 38 degrees, where scree rests, to 50.
 */
static void measure_grain(span all, const karst_detail *detail, const float *heights, const float *bends,
                          float *restrict grain, float *restrict steepness) {
    const ptrdiff_t pitch = all.pitch;
    const float per_x = (float)((detail->source.samples_x - 1) / detail->source.width);
    const float per_z = (float)((detail->source.samples_z - 1) / detail->source.depth);
    for (ptrdiff_t i = all.first; i < all.end; i++) {
        const float *at = heights + i, *bend = bends + i;
        grain[i] = sqrtf(fabsf(bend[-1] + bend[1] + bend[-pitch] + bend[pitch] - 4 * *bend));
        // On a crest the slope is that of its sides.
        const float x = per_x * max_float(fabsf(at[1] - at[-1]) / 2, *at - min_float(at[-1], at[1]));
        const float z = per_z * max_float(fabsf(at[pitch] - at[-pitch]) / 2, *at - min_float(at[-pitch], at[pitch]));
        steepness[i] = clamp_float((sqrtf(x * x + z * z) - 0.78F) / 0.41F, 0, 1);
    }
}

KARST_ALWAYS_INLINE float cell_relief(const float *at, ptrdiff_t x, ptrdiff_t z) {
    return fabsf(at[x] - *at) + fabsf(at[z] - *at) + fabsf(at[x + z] - *at);
}

/** It looks two cells out, as a single cell is level also where it straddles a crest or a stream. */
KARST_ALWAYS_INLINE float quarter_relief(const float *at, ptrdiff_t x, ptrdiff_t z) {
    return max_float(cell_relief(at, x, z), cell_relief(at, 2 * x, 2 * z) / 2);
}

KARST_ALWAYS_INLINE float if_above(const float *at, const float *steepness, ptrdiff_t side) {
    const float there = steepness[side];
    return at[side] > *at ? there : 0;
}

static void measure_ground(span all, const karst_detail *detail, const detail_survey *survey, float *restrict roughness,
                           float *restrict rock, float *restrict leeway) {
    const ptrdiff_t pitch = all.pitch;
    const float spacing = (float)grid_widest_spacing(detail->source), per_metre = 1 / spacing;
    const float rills = 0.15F * clamp_float(2 - spacing / 30, 0, 1);
    const float greatest_leeway = detail_greatest_leeway(detail);
    const float *heights = survey->fields[FIELD_SAMPLE], *grains = survey->scratch[0], *steepness = survey->scratch[1];
    for (ptrdiff_t i = all.first; i < all.end; i++) {
        const float *at = heights + i, *grain = grains + i, *steep = steepness + i;
        // The most level of the four quarters around it counts, so that the foot of a slope is part of the floor.
        const float relief = min_float(min_float(quarter_relief(at, 1, pitch), quarter_relief(at, -1, pitch)),
                                       min_float(quarter_relief(at, 1, -pitch), quarter_relief(at, -1, -pitch)));
        const float sides = grain[-1] + grain[1] + grain[-pitch] + grain[pitch];
        const float corners = grain[-pitch - 1] + grain[-pitch + 1] + grain[pitch - 1] + grain[pitch + 1];
        const float mean_grain = (4 * *grain + 2 * sides + corners) / 16;
        // Water cuts small gullies in any steep slope, even one that the source has smooth.
        const float x = (at[1] - at[-1]) / 2, z = (at[pitch] - at[-pitch]) / 2, rise = sqrtf(x * x + z * z);
        const float least = rills * rise * clamp_float(2 * rise * per_metre - 0.4F, 0, 1);
        // Land that is rough for its slope stays rough down to smaller scales.
        const float grain_metres = mean_grain * mean_grain;
        const float gain = min_float(0.165F + 0.04F * grain_metres / (rise + 1e-12F), 0.31F);
        const float depth = clamp_float(gain * grain_metres, least, min_float(1.5F * relief, 0.35F * spacing));
        // Scree lies under rock, and buries what is rough.
        const float rock_above = max_float(max_float(if_above(at, steep, -1), if_above(at, steep, 1)),
                                           max_float(if_above(at, steep, -pitch), if_above(at, steep, pitch)));
        roughness[i] = depth * (1 - 0.7F * max_float(rock_above - *steep, 0));
        rock[i] = *steep * clamp_float(relief * per_metre - 0.6F, 0, 1);
        leeway[i] = min_float(1.5F * relief, greatest_leeway);
    }
}

void KARST_KERNEL(karst_detail_survey)(const karst_detail *detail, const detail_survey *survey) {
    float *const *fields = survey->fields;
    const float *heights = fields[FIELD_SAMPLE];
    const span inner = span_within(survey->window, 1);
    measure_along(inner, 1, heights, fields[FIELD_RISE_X], fields[FIELD_BEND_MEAN]);
    measure_along(inner, inner.pitch, heights, fields[FIELD_RISE_Z], fields[FIELD_BEND_SPLIT]);
    measure_bends(inner, heights, fields[FIELD_BEND_MEAN], fields[FIELD_BEND_SPLIT], fields[FIELD_TWIST]);
    measure_grain(span_within(survey->window, 2), detail, heights, fields[FIELD_BEND_MEAN], survey->scratch[0],
                  survey->scratch[1]);
    measure_ground(span_within(survey->window, SURVEY_MARGIN), detail, survey, fields[FIELD_ROUGHNESS],
                   fields[FIELD_ROCK], fields[FIELD_LEEWAY]);
}
