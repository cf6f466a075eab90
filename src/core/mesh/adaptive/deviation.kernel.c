#include "core/mesh/adaptive/deviation.h"

#include "core/base/maths.h"

// Columns are in 32.32 fixed point. The slack is more than a side's rounding adds up to, and less than its nearest
// miss of a sample.
#define FIXED_ONE 4294967296.0
#define FIXED_SLACK 65536

typedef struct sloping_side {
    int64_t x, step;
} sloping_side;

static sloping_side side_between(plot_point south, plot_point north) {
    const double step = (north.x - south.x) * FIXED_ONE / max_int(north.z - south.z, 1);
    return (sloping_side){(int64_t)south.x << 32, (int64_t)step};
}

static void order_northwards(plot_point *a, plot_point *b) {
    const plot_point south = a->z <= b->z ? *a : *b;
    *b = a->z <= b->z ? *b : *a;
    *a = south;
}

/** Each lane's worst so far. An error is kept as its bits, which sort as it does. */
typedef struct lane_records {
    int32_t errors[PLOT_LANES];
    int32_t places[PLOT_LANES]; /**< 65536 times the row, plus the column. */
} lane_records;

typedef union float_bits {
    float value;
    int32_t bits;
} float_bits;

KARST_ALWAYS_INLINE void compare_row(lane_records *restrict records, const float *restrict heights, int32_t count,
                                     float start, float slope, int32_t place) {
    for (int32_t first = 0; first < count; first += PLOT_LANES) {
        KARST_LANE_LOOP
        for (int32_t lane = 0; lane < PLOT_LANES; lane++) {
            const int32_t i = first + lane;
            const float_bits difference = {heights[first + lane] - start - slope * (float)i};
            const int32_t error = difference.bits & (i < count ? INT32_MAX : 0);
            const int32_t worse = -(error > records->errors[lane]);
            records->places[lane] = (records->places[lane] & ~worse) | ((place + i) & worse);
            records->errors[lane] = max_int(error, records->errors[lane]);
        }
    }
}

static worst_sample worst_of_lanes(const lane_records *records, int32_t effort) {
    int32_t error = 0;
    int32_t place = 0;
    KARST_LANE_LOOP
    for (int32_t lane = 0; lane < PLOT_LANES; lane++) {
        error = max_int(error, records->errors[lane]);
    }
    KARST_LANE_LOOP
    for (int32_t lane = 0; lane < PLOT_LANES; lane++) {
        place = max_int(place, records->places[lane] & -(records->errors[lane] == error));
    }
    return (worst_sample){
        (float_bits){.bits = error}.value, {(int16_t)(place & 0xFFFF), (int16_t)(place >> 16)}, effort};
}

worst_sample KARST_KERNEL(karst_worst_sample)(const karst_plot *plot, const plot_point corners[3]) {
    plot_point south = corners[0];
    plot_point middle = corners[1];
    plot_point north = corners[2];
    order_northwards(&south, &middle);
    order_northwards(&middle, &north);
    order_northwards(&south, &middle);

    const double base = plot_height(plot, south);
    const double to_middle = plot_height(plot, middle) - base;
    const double to_north = plot_height(plot, north) - base;
    const double inverse_area = 1.0 / twice_area(south, middle, north);
    const double slope_x = (to_middle * (north.z - south.z) - to_north * (middle.z - south.z)) * inverse_area;
    const double slope_z = (to_north * (middle.x - south.x) - to_middle * (north.x - south.x)) * inverse_area;

    const sloping_side longest = side_between(south, north);
    const sloping_side lower = side_between(south, middle);
    const sloping_side upper = side_between(middle, north);
    lane_records records = {{0}, {0}};
    int32_t effort = 0;
    const int32_t last_row = min_int(north.z, plot->depth - 1);
    for (int32_t z = max_int(south.z, 1); z <= last_row; z++) {
        const int64_t one = longest.x + longest.step * (z - south.z);
        const int64_t other = upper.x + (z < middle.z ? lower.step : upper.step) * (z - middle.z);
        const int32_t west = max_int((int32_t)(((one < other ? one : other) + UINT32_MAX - FIXED_SLACK) >> 32), 1);
        const int32_t east = min_int((int32_t)(((one < other ? other : one) + FIXED_SLACK) >> 32), plot->width - 1);
        const double start = base + slope_x * (west - south.x) + slope_z * (z - south.z);
        compare_row(&records, plot->heights + z * plot->stride + west, east - west + 1, (float)start, (float)slope_x,
                    z << 16 | west);
        effort += 1 + (east - west + 1) / PLOT_LANES;
    }
    return worst_of_lanes(&records, effort);
}
