/** The one test that heights from outside must pass. */
#ifndef KARST_CORE_BASE_HEIGHTS_H
#define KARST_CORE_BASE_HEIGHTS_H

#include "karst/terrain.h"

/** Refuses the first height that is NaN or past KARST_MAX_METRES, naming its sample. `heights` holds the region
 * `samples`, row by row. */
karst_status karst_heights_check(const float *heights, karst_region samples, karst_error *error);

#endif
