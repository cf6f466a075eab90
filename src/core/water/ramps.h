/** Which stretches of a road go down to a ford. */
#ifndef KARST_CORE_WATER_RAMPS_H
#define KARST_CORE_WATER_RAMPS_H

#include "core/brush/stage.h"
#include "core/water/network.h"

typedef struct karst_ramp_reader {
    const karst_water_network *network;
    const karst_lattice *lattice;
    const uint32_t *segments; /**< Of the rivers within karst_ramp_margin(). */
    size_t segment_count;
    float *ramp; /**< Packed rows over a part. Reading raises them towards 1, which is where a road meets water. */
} karst_ramp_reader;

/**
 * Follows a road both ways from wherever it or its embankment meets water. One that only passes near a river, such as
 * the next leg of a hairpin, has no ramp. False when none is near the part.
 */
bool karst_read_ramps(const karst_ramp_reader *work, const karst_brush *road, karst_region part);

/** Metres from the window, beyond a ramp's length, within which a river can matter to one of the plan's roads. */
double karst_ramp_margin(const karst_brush_plan *plan);

#endif
