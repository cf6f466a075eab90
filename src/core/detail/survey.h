/** Measures the source at each of its samples: its slope and bend, how rough it is, and where it is bare rock. */
#ifndef KARST_CORE_DETAIL_SURVEY_H
#define KARST_CORE_DETAIL_SURVEY_H

#include "core/detail/kernels.h"

enum { SURVEY_MARGIN = 3 }; /**< A sample's measures come from the heights up to so many samples away. */

/** Packed rows over one window of the source's grid, which may reach past its edges. */
typedef struct detail_survey {
    karst_region window;
    float *fields[FIELD_COUNT];
    float *scratch[2];
} detail_survey;

/** Given FIELD_SAMPLE, it fills the other fields but FIELD_REMAINDER, from SURVEY_MARGIN within the window's edges. */
typedef void karst_detail_survey_fn(const karst_detail *detail, const detail_survey *survey);
KARST_DECLARE_KERNEL(karst_detail_survey);

#endif
