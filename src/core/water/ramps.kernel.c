#include "core/water/ramps.h"

void KARST_KERNEL(karst_read_ramps)(const karst_ramps *ramps, const karst_lattice *lattice,
                                    const karst_sample_group *restrict group, float *restrict shares) {
    const size_t count = (size_t)divide_up(group->count, GROUP_LANES) * GROUP_LANES;
    const float step_x = (float)lattice->step.x, step_z = (float)lattice->step.z, per_band = (float)(1 / ramps->band);
    memset(shares, 0, count * sizeof *shares);
    for (const karst_road_station *station = ramps->stations; station < ramps->stations + ramps->count; station++) {
        if (!station_reaches(ramps, station, group->area)) {
            continue;
        }
        const karst_grid_anchor x = anchor_at(station->at.x - lattice->first.x, lattice->step.x);
        const karst_grid_anchor z = anchor_at(station->at.z - lattice->first.z, lattice->step.z);
        const float share = (float)smooth_step(2 - 2 * station->to_water / FORD_RAMP), radius = (float)station->radius;
        for (size_t i = 0; i < count; i++) {
            const float east = anchor_offset(x, group->x[i], step_x), north = anchor_offset(z, group->z[i], step_z);
            const float fade = smooth_step_float(1 + (radius - sqrtf(east * east + north * north)) * per_band);
            shares[i] = max_float(shares[i], share * fade);
        }
    }
}
