#include "core/erosion/resample.h"

#include "core/noise/simplex.h"

enum { RUN = 128 };

/** The finer samples under one coarse sample, along one axis. */
typedef struct sample_tent {
    int32_t first, last;
    double middle, per_radius;
} sample_tent;

static sample_tent tent_at(int32_t index, int32_t count, int32_t finer_count) {
    const double ratio = (double)(finer_count - 1) / (count - 1);
    const double middle = index * ratio;
    // On the edge it narrows to one sample, since a lopsided mean would bend a slope.
    const double radius = index == 0 || index == count - 1 ? 0.5 : ratio;
    return (sample_tent){max_int((int32_t)floor(middle - radius) + 1, 0),
                         min_int((int32_t)ceil(middle + radius) - 1, finer_count - 1), middle, 1 / radius};
}

static double tent_weight(sample_tent over, int32_t index) {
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
    const sample_tent along_z = tent_at(row, level->rows, finer.rows);
    for (int32_t column = 0; column < level->columns; column++) {
        const sample_tent along_x = tent_at(column, level->columns, finer.columns);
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

/** Interpolation dams a river that runs across a cell's corners, and notches such a ridge. This term corrects both. */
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
    upsampling how;
} refine_job;

/** Part of one fine row. It goes through several short loops, whose samples a processor can overlap. */
typedef struct run {
    int32_t start, count;
    float x[RUN], z[RUN]; /**< In the coarse level's samples. */
    float worn[RUN];      /**< 0 where erosion has left the ground alone, and near 1 where it has remade it. */
} run;

/** Starts each height as its source's detail, which is what the coarse level lacks, less the share worn away. */
static void keep_detail(const refine_job *job, run *samples) {
    const erosion_level coarse = *job->coarse;
    const float *source = job->fine->source + samples->start;
    float *height = job->fine->height + samples->start;
    float detail[RUN];
    for (int32_t i = 0; i < samples->count; i++) {
        const level_place under = level_locate(&coarse, samples->x[i], samples->z[i]);
        detail[i] = source[i] - level_bicubic(&coarse, coarse.source, under);
        samples->worn[i] = change_around(&coarse, under);
    }
    for (int32_t i = 0; i < samples->count; i++) {
        const float change = samples->worn[i] / job->how.worn;
        samples->worn[i] = 1 - 1 / (1 + change * change);
        height[i] = detail[i] * (1 - 0.95F * samples->worn[i]);
    }
}

static void meander(const refine_job *job, int32_t column, int32_t row, run *restrict samples) {
    const uint32_t seed = job->how.seed + 16 * (uint32_t)job->fine->rank + 8;
    const double grain_x = job->fine->grain_x;
    const double z = (double)row * job->fine->grain_z;
    for (int32_t i = 0; i < samples->count; i++) {
        const double x = (column + i) * grain_x;
        const float reach = job->how.meander * samples->worn[i];
        samples->x[i] += reach * simplex_noise(0.07 * x + 0.05 * z, 0.07 * z - 0.05 * x, seed);
        samples->z[i] += reach * simplex_noise(0.07 * x - 0.05 * z, 0.07 * z + 0.05 * x, seed + 1);
    }
}

static void inherit(const refine_job *job, const run *samples) {
    const erosion_level coarse = *job->coarse;
    const erosion_level fine = *job->fine;
    const float finer = coarse.cell / fine.cell;
    level_place places[RUN];
    for (int32_t i = 0; i < samples->count; i++) {
        places[i] = level_locate(&coarse, samples->x[i], samples->z[i]);
    }
    for (int32_t i = 0; i < samples->count; i++) {
        fine.height[samples->start + i] += level_bicubic(&coarse, coarse.height, places[i]) +
                                           samples->worn[i] * diagonal_correction(&coarse, places[i]);
    }
    for (int32_t i = 0; i < samples->count; i++) {
        fine.area[samples->start + i] = max_float(level_bilinear(&coarse, coarse.area, places[i]) * finer, 1);
        fine.load[samples->start + i] = level_bilinear(&coarse, coarse.load, places[i]) * finer;
        fine.sediment[samples->start + i] = level_bilinear(&coarse, coarse.sediment, places[i]);
    }
}

static void refine_row(const void *given, int32_t row) {
    const refine_job *job = given;
    const float step_x = (float)(job->coarse->columns - 1) / (float)(job->fine->columns - 1);
    const float step_z = (float)(job->coarse->rows - 1) / (float)(job->fine->rows - 1);
    for (int32_t column = 0; column < job->fine->columns; column += RUN) {
        run samples;
        samples.start = level_index(job->fine, column, row);
        samples.count = min_int(RUN, job->fine->columns - column);
        for (int32_t i = 0; i < RUN; i++) {
            samples.x[i] = (float)(column + i) * step_x;
            samples.z[i] = (float)row * step_z;
        }
        keep_detail(job, &samples);
        if (job->how.meander > 0) {
            meander(job, column, row, &samples);
        }
        inherit(job, &samples);
    }
}

void karst_level_refine(erosion_level *fine, const erosion_level *coarse, upsampling how, karst_workers *workers) {
    const refine_job job = {fine, coarse, how};
    karst_level_extend(coarse, coarse->height);
    karst_each_row(workers, fine->columns, fine->rows, refine_row, &job);
}
