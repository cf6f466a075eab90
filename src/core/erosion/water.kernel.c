/*
 * Stream-power erosion with deposition (Davy and Lague, 2009). Water goes to every lower neighbour (Holmgren, 1994),
 * one sample a step (Schott and others, 2023), so a step needs no order among samples.
 */
#include "core/erosion/kernels.h"

/** The neighbours' geometry by value, where the compiler can see that no store changes it. */
typedef struct stencil {
    ptrdiff_t stride;
    float per_x, per_z, per_diagonal;
} stencil;

static stencil stencil_of(const erosion_level *level) {
    return (stencil){level->stride, level->per_distance[0], level->per_distance[2], level->per_distance[4]};
}

/** The fourth powers of a plane's eight slopes have the same sum whichever way it faces, so no axis is favoured. */
KARST_ALWAYS_INLINE float downhill_weight(float slope) {
    // The bounds keep the power clear of subnormal numbers and of overflow.
    const float bounded = slope > 1e-6F ? min_float(slope, 100) : 0;
    return (bounded * bounded) * (bounded * bounded);
}

typedef struct surroundings {
    float weight;   /**< Of all the ways down. */
    float excess;   /**< Slope beyond the talus: above 0 from higher neighbours, below 0 towards lower ones. */
    float steepest; /**< Below 0 in a pit. */
} surroundings;

KARST_ALWAYS_INLINE void look_both_ways(surroundings *around, const float *here, ptrdiff_t offset, float per_distance,
                                        float talus) {
    const float ahead = (*here - here[offset]) * per_distance;
    const float behind = (*here - here[-offset]) * per_distance;
    around->weight += downhill_weight(ahead) + downhill_weight(behind);
    around->steepest = max_float(around->steepest, max_float(ahead, behind));
    around->excess += (clamp_float(ahead, -talus, talus) - ahead) + (clamp_float(behind, -talus, talus) - behind);
}

static void wear(wear_rates now, const float *restrict height, const float *restrict area, const float *restrict load,
                 const float *restrict softness, float *restrict next, float *restrict sediment,
                 float *restrict area_share, float *restrict load_share) {
    const stencil to = stencil_of(now.level);
    const int32_t count = now.level->columns;
    const float cell = now.level->cell;
    const float per_cell = 1 / cell;
    for (int32_t i = 0; i < count; i++) {
        surroundings around = {1e-25F, 0, -100};
        look_both_ways(&around, height + i, 1, to.per_x, now.talus);
        look_both_ways(&around, height + i, to.stride, to.per_z, now.talus);
        look_both_ways(&around, height + i, to.stride + 1, to.per_diagonal, now.talus);
        look_both_ways(&around, height + i, to.stride - 1, to.per_diagonal, now.talus);
        const float slope = sqrtf(sqrtf(around.weight * (1 / 1.5F)));
        const float discharge = sqrtf(area[i]);
        const float per_discharge = 1 / discharge;
        const float stream = (discharge - 1) / (discharge + 5);
        const float rate = now.retreat * (0.5F + 0.5F * softness[i]) + now.incision * stream * softness[i];
        const float above_base = (height[i] - now.base) * per_cell;
        const float cut = min_float(min_float(rate, 0.7F) * max_float(slope - now.grade * per_discharge, 0),
                                    max_float(0.2F * above_base, 0));
        const float settling = now.deposition * load[i] * per_discharge * per_discharge / (1 + 25 * slope * slope);
        // A pit keeps its load until it spills.
        const float dropped =
            max_float(settling, around.steepest > 0 ? 0 : min_float(load[i], 1e-3F - around.steepest));
        const float change = (dropped - cut + now.crumbling * around.excess) * cell;
        next[i] = height[i] + change;
        sediment[i] =
            max_float(sediment[i] + change + 0.6F * cut * cell * (dropped / (dropped + 0.5F * cut + 1e-9F)), 0);
        // Rivers push a little way into the sea, and build their deltas there.
        const float share = above_base > -0.1F ? 1 / around.weight : 0;
        const float carried = load[i] + cut - dropped;
        area_share[i] = area[i] * share;
        load_share[i] = carried > 1e-9F ? carried * share : 0;
    }
}

void KARST_KERNEL(karst_wear_row)(const void *job, int32_t row) {
    const wear_rates *now = job;
    const erosion_level *level = now->level;
    const int32_t at = level_index(level, 0, row);
    wear(*now, level->height + at, level->area + at, level->load + at, level->softness + at, level->next + at,
         level->sediment + at, level->area_share + at, level->load_share + at);
}

typedef struct inflow {
    const float *height, *area_share, *load_share;
    float area, load;
} inflow;

KARST_ALWAYS_INLINE void receive_both_ways(inflow *in, ptrdiff_t offset, float per_distance) {
    const float ahead = downhill_weight((in->height[offset] - *in->height) * per_distance);
    const float behind = downhill_weight((in->height[-offset] - *in->height) * per_distance);
    in->area += ahead * in->area_share[offset] + behind * in->area_share[-offset];
    in->load += ahead * in->load_share[offset] + behind * in->load_share[-offset];
}

static void gather(stencil from, int32_t count, const float *restrict height, const float *restrict area_share,
                   const float *restrict load_share, float *restrict area, float *restrict load) {
    for (int32_t i = 0; i < count; i++) {
        inflow in = {height + i, area_share + i, load_share + i, 1, 0};
        receive_both_ways(&in, 1, from.per_x);
        receive_both_ways(&in, from.stride, from.per_z);
        receive_both_ways(&in, from.stride + 1, from.per_diagonal);
        receive_both_ways(&in, from.stride - 1, from.per_diagonal);
        area[i] = in.area;
        load[i] = in.load;
    }
}

void KARST_KERNEL(karst_gather_row)(const void *job, int32_t row) {
    const erosion_level *level = ((const wear_rates *)job)->level;
    const int32_t at = level_index(level, 0, row);
    gather(stencil_of(level), level->columns, level->height + at, level->area_share + at, level->load_share + at,
           level->area + at, level->load + at);
}
