#include "core/erosion/resample.h"

#include "core/noise/simplex.h"

/** The finer samples under one coarse sample, along one axis. */
typedef struct tent {
    int32_t first, last;
    double middle, per_radius;
} tent;

static tent tent_at(int32_t index, int32_t count, int32_t finer_count) {
    const double ratio = (double)(finer_count - 1) / (count - 1);
    const double middle = index * ratio;
    // On the edge it narrows to one sample, since a lopsided mean would bend a slope.
    const double radius = index == 0 || index == count - 1 ? 0.5 : ratio;
    return (tent){max_int((int32_t)floor(middle - radius) + 1, 0),
                  min_int((int32_t)ceil(middle + radius) - 1, finer_count - 1), middle, 1 / radius};
}

static double tent_weight(tent over, int32_t index) {
    return 1 - fabs(index - over.middle) * over.per_radius;
}

typedef struct shrink_job {
    const erosion_level *level;
    float_rows finer;
} shrink_job;

static void shrink_row(const void *job, int32_t row) {
    const erosion_level *level = ((const shrink_job *)job)->level;
    const float_rows finer = ((const shrink_job *)job)->finer;
    float *shrunk = level->source + level_index(level, 0, row);
    if (finer.columns == level->columns && finer.rows == level->rows) {
        memcpy(shrunk, finer.first + (size_t)row * (size_t)finer.stride, (size_t)finer.columns * sizeof *shrunk);
        return;
    }
    const tent along_z = tent_at(row, level->rows, finer.rows);
    for (int32_t column = 0; column < level->columns; column++) {
        const tent along_x = tent_at(column, level->columns, finer.columns);
        double sum = 0;
        double total = 0;
        for (int32_t z = along_z.first; z <= along_z.last; z++) {
            for (int32_t x = along_x.first; x <= along_x.last; x++) {
                const double weight = tent_weight(along_x, x) * tent_weight(along_z, z);
                sum += weight * finer.first[(size_t)z * (size_t)finer.stride + (size_t)x];
                total += weight;
            }
        }
        shrunk[column] = (float)(sum / total);
    }
}

void karst_level_shrink(erosion_level *level, float_rows finer, karst_workers *workers) {
    const shrink_job job = {level, finer};
    karst_each_row(workers, level->columns, level->rows, shrink_row, &job);
    karst_level_extend(level, level->source);
}

/** Interpolation dams a river that runs across a cell's corners, and notches such a ridge. This is the cure. */
static float diagonal_correction(const erosion_level *level, level_place at) {
    const float *height = level->height + at.index;
    const float *area = level->area + at.index;
    const int32_t up = level->stride;
    const float twist = (height[0] - height[1]) + (height[up + 1] - height[up]);
    const float river = twist < 0 ? min_float(area[0], area[up + 1]) : min_float(area[1], area[up]);
    const float ridge = twist < 0 ? max_float(area[1], area[up]) : max_float(area[0], area[up + 1]);
    const float lift = 0.7F / (ridge * ridge) - river * river / (river * river + 16);
    return lift * fabsf(twist) * 4 * at.east * (1 - at.east) * at.north * (1 - at.north);
}

/** How far erosion has moved the ground here, up or down. Where one gives way to the other they do not cancel. */
static float change_around(const erosion_level *level, level_place at) {
    float changes[4];
    for (int k = 0; k < 4; k++) {
        const int32_t i = at.index + k % 2 + k / 2 * level->stride;
        changes[k] = fabsf(level->height[i] - level->source[i]);
    }
    return level_blend(changes, changes + 2, at);
}

typedef struct refine_job {
    const erosion_level *fine, *coarse;
    refinement how;
} refine_job;

/** Leaves a row's sideways push in `next` and `softness`, which are not yet in use. */
static void plan_meander(const erosion_level *fine, refinement how, int32_t row, float *restrict east,
                         float *restrict north) {
    const uint32_t seed = how.seed + 16 * (uint32_t)fine->rank + 8;
    const double grain_x = fine->grain_x;
    const double z = (double)row * fine->grain_z;
    const int32_t count = fine->columns;
    for (int32_t i = 0; i < count; i++) {
        const double x = i * grain_x;
        east[i] = how.meander * simplex_noise(0.07 * x + 0.05 * z, 0.07 * z - 0.05 * x, seed);
        north[i] = how.meander * simplex_noise(0.07 * x - 0.05 * z, 0.07 * z + 0.05 * x, seed + 1);
    }
}

static void refine_row(const void *job, int32_t row) {
    const erosion_level *fine = ((const refine_job *)job)->fine;
    const erosion_level *coarse = ((const refine_job *)job)->coarse;
    const refinement how = ((const refine_job *)job)->how;
    const int32_t start = level_index(fine, 0, row);
    float *east = fine->next + start;
    float *north = fine->softness + start;
    if (how.meander > 0) {
        plan_meander(fine, how, row, east, north);
    }
    const float step_x = (float)(coarse->columns - 1) / (float)(fine->columns - 1);
    const float z = (float)row * (float)(coarse->rows - 1) / (float)(fine->rows - 1);
    const float finer = coarse->cell / fine->cell;
    for (int32_t column = 0; column < fine->columns; column++) {
        const int32_t i = start + column;
        const float x = (float)column * step_x;
        const level_place under = level_locate(coarse, x, z);
        const float source = level_bicubic(coarse, coarse->source, under);
        const float change = change_around(coarse, under) / how.worn;
        const float worn = 1 - 1 / (1 + change * change);
        const level_place at = level_locate(coarse, x + worn * east[column], z + worn * north[column]);
        const float eroded = level_bicubic(coarse, coarse->height, at) + worn * diagonal_correction(coarse, at);
        fine->height[i] = fine->source[i] + (eroded - source) - 0.95F * worn * (fine->source[i] - source);
        fine->area[i] = max_float(level_bilinear(coarse, coarse->area, at) * finer, 1);
        fine->load[i] = level_bilinear(coarse, coarse->load, at) * finer;
        fine->sediment[i] = level_bilinear(coarse, coarse->sediment, at);
    }
}

void karst_level_refine(erosion_level *fine, const erosion_level *coarse, refinement how, karst_workers *workers) {
    const refine_job job = {fine, coarse, how};
    karst_level_extend(coarse, coarse->height);
    karst_each_row(workers, fine->columns, fine->rows, refine_row, &job);
}
