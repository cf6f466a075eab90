/*
 * Valleys are cut on a coarse grid, and each finer grid adds the streams of its own size. The grids are fixed in
 * metres, so a finer resolution only adds levels, and the large forms stay.
 */
#include "core/erosion/simulate.h"

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/erosion/kernels.h"
#include "core/erosion/packed.h"
#include "core/erosion/resample.h"
#include "core/erosion/steps.h"

#include <string.h>

enum { MOST_LEVELS = 16, MOST_CELLS = 4096, STEPS_A_ROUND = 10, RISE_SQUARE = 16 };

/**
 * What happens at one rank when each amount is a half; the last serves all finer ranks too. The figures make the alps
 * preset as rough at each size as the Pyrenees are.
 */
typedef struct stage {
    int rounds;
    float valleys;           /**< How much of the work counts as `hydraulic`, the rest being `gullies`. */
    float incision, retreat; /**< As in `wear_rates`. */
    float rivers;            /**< The `power` of `river_plan`; 0 where large rivers are no longer cut. */
    float deposition;        /**< As in `wear_rates`. */
    float meander;           /**< As in `upsampling`. */
    float bumps, crags, crests, patches, districts; /**< As in `bedrock`. */
    int uplift_blur;                                /**< Passes; 0 for no uplift. */
} stage;

static const stage STAGES[] = {
    {3, 1.00F, 0.30F, 0.000F, 0.80F, 0.00F, 0.00F, 0.15F, 0.00F, 0.00F, 0.60F, 0.30F, 3},
    {3, 1.00F, 0.08F, 0.020F, 1.00F, 0.04F, 1.30F, 0.15F, 0.00F, 0.10F, 0.60F, 0.50F, 8},
    {2, 0.70F, 0.05F, 0.055F, 1.20F, 0.08F, 1.10F, 0.25F, 0.10F, 0.30F, 0.60F, 0.50F, 12},
    {2, 0.30F, 0.05F, 0.065F, 1.20F, 0.12F, 1.00F, 0.25F, 0.25F, 0.40F, 0.60F, 0.70F, 12},
    {2, 0.00F, 0.06F, 0.055F, 1.20F, 0.24F, 0.90F, 0.22F, 0.30F, 0.40F, 0.60F, 0.80F, 0},
    {2, 0.00F, 0.10F, 0.040F, 0.00F, 0.50F, 0.70F, 0.20F, 0.35F, 0.35F, 0.50F, 0.80F, 0},
    {1, 0.00F, 0.20F, 0.040F, 0.00F, 0.50F, 0.30F, 0.18F, 0.35F, 0.25F, 0.50F, 0.80F, 0},
    {1, 0.00F, 0.10F, 0.020F, 0.00F, 0.50F, 0.00F, 0.10F, 0.30F, 0.10F, 0.40F, 0.80F, 0},
};

typedef struct simulation {
    const karst_erosion_desc *erosion;
    const karst_host *host;
    karst_workers workers;
    double scale;          /**< Metres between main valleys. */
    float base, low, high; /**< Metres: the base level, and the source's extremes. */
    float steepness;       /**< Relief over scale. Slopes are measured against it, so hills erode as mountains do. */
    erosion_level levels[MOST_LEVELS];
    int level_count;
    double work, work_done; /**< In samples times steps. */
} simulation;

static const stage *stage_of(const erosion_level *level) {
    return &STAGES[min_int(level->rank, (int32_t)(sizeof STAGES / sizeof *STAGES) - 1)];
}

static float water_amount(const simulation *run, const erosion_level *level) {
    return (float)(2 * mix(run->erosion->gullies, run->erosion->hydraulic, stage_of(level)->valleys));
}

static void measure_relief(simulation *run, karst_grid grid, const float *source) {
    float low = source[0];
    float high = source[0];
    for (size_t i = 0; i < (size_t)grid.samples_x * (size_t)grid.samples_z; i++) {
        low = min_float(low, source[i]);
        high = max_float(high, source[i]);
    }
    run->low = low;
    run->high = high;
    const double side = max_double(grid.width, grid.depth);
    run->scale = clamp_double(run->erosion->scale > 0 ? run->erosion->scale : side / 4, side / MOST_CELLS, side);
    run->base = run->erosion->base_level > -INFINITY ? (float)run->erosion->base_level : low;
    run->steepness = (float)clamp_double((high - run->base) / run->scale, 1e-4, 1);
}

/** The cells along one side. Near the terrain's own count, it takes that, to spare one resampling. */
static int32_t cells_along(double metres, double cell, int32_t samples) {
    const int32_t finest = min_int(samples - 1, MOST_CELLS);
    const double cells = max_double(floor(metres / cell + 0.5), 2);
    return cells * 1.3 > finest ? finest : (int32_t)cells;
}

static bool build_pyramid(simulation *run, karst_grid grid, const float *source) {
    for (bool finest = false; !finest && run->level_count < MOST_LEVELS;) {
        const double cell = ldexp(run->scale / 4, -run->level_count);
        const int32_t cells_x = cells_along(grid.width, cell, grid.samples_x);
        const int32_t cells_z = cells_along(grid.depth, cell, grid.samples_z);
        erosion_level *level = &run->levels[run->level_count++];
        if (!karst_level_open(level, cells_x + 1, cells_z + 1, grid.width, grid.depth, run->host)) {
            return false;
        }
        level->rank = run->level_count - 1;
        level->grain_x = (float)(grid.width / cells_x / cell);
        level->grain_z = (float)(grid.depth / cells_z / cell);
        run->work += (double)level_plane_size(level) * stage_of(level)->rounds * STEPS_A_ROUND;
        finest =
            cells_x == min_int(grid.samples_x - 1, MOST_CELLS) && cells_z == min_int(grid.samples_z - 1, MOST_CELLS);
    }
    float_rows finer = {source, grid.samples_x, grid.samples_z, grid.samples_x};
    for (int rank = run->level_count - 1; rank >= 0; rank--) {
        erosion_level *level = &run->levels[rank];
        karst_level_shrink(level, finer, &run->workers);
        finer = (float_rows){level->source + level_index(level, 0, 0), level->columns, level->rows, level->stride};
    }
    return true;
}

static void roughen(simulation *run, erosion_level *level, float bumps, float crags) {
    const stage *plan = stage_of(level);
    const bedrock rock = {.level = level,
                          .seed = run->erosion->seed * 1024,
                          .base = run->base,
                          .shore = 0.003F * (run->high - run->base),
                          .bumps = plan->bumps * bumps,
                          .crags = plan->crags * crags,
                          .crests = plan->crests * crags,
                          .patches = plan->patches,
                          .districts = plan->districts};
    karst_level_extend(level, level->height);
    karst_each_row(&run->workers, level->columns, level->rows, KARST_PICK_KERNEL(run->host, karst_roughen_row), &rock);
    level_take_next(level);
}

static karst_status run_time_steps(simulation *run, erosion_level *level, int steps, karst_error *error) {
    const karst_erosion_desc *erosion = run->erosion;
    const stage *plan = stage_of(level);
    const float water = water_amount(run, level);
    const wear_rates now = {
        .level = level,
        .incision = plan->incision * water,
        .retreat = plan->retreat * min_float(water, 1),
        .grade = 0.12F * run->steepness,
        .deposition = (float)(plan->deposition * 2 * erosion->deposition),
        .crumbling = (float)(0.14 * erosion->thermal), // Any more would overshoot.
        .talus = (float)(karst_sin_degrees(erosion->talus) / karst_cos_degrees(erosion->talus)),
        .base = run->base,
    };
    // At first the edges draw rivers down towards a base level that lies below all the ground.
    const float pull = level->rank == 0 && run->base < run->low ? (run->low - run->base) / (float)run->scale : 0;
    const float drop = min_float(pull, 0.4F * run->steepness) * level->cell * min_float(water, 1);
    karst_level_limit_change(level);
    for (int step = 0; step < steps; step++) {
        karst_level_open_edges(level, drop, run->base);
        karst_each_row(&run->workers, level->columns, level->rows, KARST_PICK_KERNEL(run->host, karst_wear_row), &now);
        karst_each_row(&run->workers, level->columns, level->rows, KARST_PICK_KERNEL(run->host, karst_gather_row),
                       &now);
        level_take_next(level);
        run->work_done += (double)level_plane_size(level);
        KARST_TRY(karst_progress(run->host, "erosion", 0.9 * min_double(run->work_done / run->work, 1), error));
    }
    return KARST_OK;
}

/** One binomial pass along X or Z. */
static void blur_along(const erosion_level *level, int32_t offset, float *plane, float *blurred) {
    karst_level_extend(level, plane);
    for (int32_t z = 0; z < level->rows; z++) {
        for (int32_t i = level_index(level, 0, z); i < level_index(level, level->columns, z); i++) {
            blurred[i] = 0.5F * plane[i] + 0.25F * (plane[i - offset] + plane[i + offset]);
        }
    }
}

/** Gives the ridges back part of what their district has lost since `before`, so that the land is not just lowered. */
static void uplift(const simulation *run, erosion_level *level, const float *before) {
    float *lost = level->next;
    float *scratch = level->area_share;
    for (size_t i = 0; i < level_plane_size(level); i++) {
        lost[i] = before[i] - level->height[i];
    }
    for (int pass = 0; pass < stage_of(level)->uplift_blur; pass++) {
        blur_along(level, 1, lost, scratch);
        blur_along(level, level->stride, scratch, lost);
    }
    for (size_t i = 0; i < level_plane_size(level); i++) {
        const float inland = clamp_float(4 * (level->height[i] - run->base) / level->cell, 0, 1);
        const float rise = max_float(min_float(0.6F * lost[i], 0.5F * (run->high - level->height[i])), 0);
        level->height[i] += rise * inland / (1 + 0.01F * level->area[i] * level->area[i]);
    }
    memset(scratch, 0, level_plane_size(level) * sizeof *scratch);
}

static karst_status cut_valleys(simulation *run, erosion_level *level, const float *before, karst_error *error) {
    const float cells_a_valley = (float)run->scale / level->cell;
    const river_plan rivers = {
        .base = run->base,
        .filling = max_float(0.05F * (float)(level->rank - 1), 0),
        .power = stage_of(level)->rivers * 2 * (float)run->erosion->hydraulic,
        .grade = 0.13F * run->steepness,
        .area = max_float(0.144F * cells_a_valley * cells_a_valley, 1),
    };
    for (int round = 0; round < stage_of(level)->rounds; round++) {
        if (!karst_cut_rivers(level, rivers, run->host)) {
            return KARST_FAIL_MEMORY(error);
        }
        KARST_TRY(run_time_steps(run, level, STEPS_A_ROUND / 2, error));
        if (stage_of(level)->uplift_blur > 0) {
            uplift(run, level, before);
        }
        KARST_TRY(run_time_steps(run, level, STEPS_A_ROUND / 2, error));
    }
    return KARST_OK;
}

static void start_level(simulation *run, erosion_level *level) {
    if (level->rank == 0) {
        for (size_t i = 0; i < level_plane_size(level); i++) {
            level->height[i] = level->source[i];
            level->area[i] = 1;
        }
        return;
    }
    erosion_level *coarse = level - 1;
    const upsampling how = {run->erosion->seed * 1024,
                            stage_of(level)->meander * min_float(8 * water_amount(run, level), 1),
                            0.15F * run->steepness * coarse->cell};
    karst_level_refine(level, coarse, how, &run->workers);
    karst_level_close(coarse, run->host);
}

static karst_status erode_level(simulation *run, erosion_level *level, karst_error *error) {
    const stage *plan = stage_of(level);
    if (!karst_level_start_work(level, run->host)) {
        return KARST_FAIL_MEMORY(error);
    }
    start_level(run, level);
    roughen(run, level, min_float(2 * water_amount(run, level), 1), 0);
    if (plan->rivers * run->erosion->hydraulic > 0) {
        float *before = karst_duplicate(run->host, level->height, level_plane_size(level), sizeof *before);
        const karst_status status = before ? cut_valleys(run, level, before, error) : KARST_FAIL_MEMORY(error);
        karst_release(run->host, before);
        KARST_TRY(status);
    } else {
        KARST_TRY(run_time_steps(run, level, plan->rounds * STEPS_A_ROUND, error));
    }
    if (level->rank == run->level_count - 1 && run->erosion->strata > 0) {
        karst_expose_strata(level, run->erosion->strata, run->base, run->erosion->seed, &run->workers);
    }
    if (plan->crags * run->erosion->crags > 0) {
        roughen(run, level, 0, (float)(2 * run->erosion->crags));
    }
    karst_level_limit_change(level);
    karst_level_end_work(level, run->host);
    return KARST_OK;
}

typedef struct map_job {
    const erosion_level *level;
    float scale;
    karst_eroded *result;
} map_job;

static void write_map_row(const void *given, int32_t row) {
    const map_job *job = given;
    const erosion_level *level = job->level;
    const eroded_summary *summary = &job->result->summary;
    const float step_x = (float)(level->columns - 1) / (float)(summary->map_columns - 1);
    const float step_z = (float)(level->rows - 1) / (float)(summary->map_rows - 1);
    uint8_t *flow = (uint8_t *)job->result->parts[ERODED_FLOW] + (size_t)row * (size_t)summary->map_columns;
    uint8_t *sediment = (uint8_t *)job->result->parts[ERODED_SEDIMENT] + (size_t)row * (size_t)summary->map_columns;
    for (int32_t x = 0; x < summary->map_columns; x++) {
        const level_place at = level_locate(level, (float)x * step_x, (float)row * step_z);
        // Area for each metre of contour changes less with the resolution than area does.
        const float catchment = max_float(level_bilinear(level, level->area, at) - 1, 0) * level->cell;
        const float cover = level_bilinear(level, level->sediment, at);
        flow[x] = (uint8_t)(255 * sqrtf(sqrtf(min_float(catchment / (16 * job->scale), 1))) + 0.5F);
        sediment[x] = (uint8_t)(255 * cover / (cover + job->scale / 500) + 0.5F);
    }
}

static float highest_sample(const erosion_level *level) {
    float highest = -INFINITY;
    for (int32_t z = 0; z < level->rows; z++) {
        for (int32_t i = level_index(level, 0, z); i < level_index(level, level->columns, z); i++) {
            highest = max_float(level->height[i], highest);
        }
    }
    return highest;
}

/** The most that the interpolated change can be in any cell of the square whose corner is the cell (x, z). */
static double greatest_rise_in(const erosion_level *level, int32_t x, int32_t z) {
    float low = INFINITY;
    float high = -INFINITY;
    float size = 0;
    const int32_t last_x = min_int(x + RISE_SQUARE + 1, level->columns);
    for (int32_t row = z - 1; row <= min_int(z + RISE_SQUARE + 1, level->rows); row++) {
        for (int32_t i = level_index(level, x - 1, row); i <= level_index(level, last_x, row); i++) {
            low = min_float(level->height[i] - level->source[i], low);
            high = max_float(level->height[i] - level->source[i], high);
            size = max_float(fabsf(level->height[i]) + fabsf(level->source[i]), size);
        }
    }
    // The negative weights of a bicubic spline add up to 9/32 at most. The last term allows for rounding.
    return high + 9.0 / 32 * (high - low) + 1e-4 * size;
}

static double greatest_rise(const erosion_level *level) {
    double rise = -INFINITY;
    for (int32_t z = 0; z < level->rows - 1; z += RISE_SQUARE) {
        for (int32_t x = 0; x < level->columns - 1; x += RISE_SQUARE) {
            rise = max_double(rise, greatest_rise_in(level, x, z));
        }
    }
    return rise;
}

static bool pack_plane(simulation *run, const erosion_level *level, const float *plane, karst_eroded *result,
                       eroded_part part) {
    result->parts[part] =
        karst_pack_floats(plane, level->stride, level->rows + 2, &result->summary.sizes[part], &run->workers);
    return result->parts[part] != NULL;
}

static bool write_result(simulation *run, erosion_level *finest, karst_grid grid, karst_eroded *result) {
    eroded_summary *summary = &result->summary;
    summary->columns = finest->columns;
    summary->rows = finest->rows;
    summary->map_columns = min_int(grid.samples_x, MOST_CELLS + 1);
    summary->map_rows = min_int(grid.samples_z, MOST_CELLS + 1);
    for (int part = ERODED_FLOW; part <= ERODED_SEDIMENT; part++) {
        summary->sizes[part] = (uint64_t)summary->map_columns * (uint64_t)summary->map_rows;
        result->parts[part] = karst_allocate(run->host, (size_t)summary->sizes[part], 1);
        if (!result->parts[part]) {
            return false;
        }
    }
    const map_job job = {finest, (float)run->scale, result};
    karst_each_row(&run->workers, summary->map_columns, summary->map_rows, write_map_row, &job);

    karst_level_extend(finest, finest->height);
    const bool adds_change = eroded_adds_change(result);
    summary->highest = adds_change ? run->high : highest_sample(finest);
    summary->rise = adds_change ? greatest_rise(finest) : 0;
    return pack_plane(run, finest, finest->height, result, ERODED_AFTER) &&
           (!adds_change || pack_plane(run, finest, finest->source, result, ERODED_BEFORE));
}

static karst_status simulate(simulation *run, karst_grid grid, const float *source, const float *lake_distances,
                             karst_eroded *result, karst_error *error) {
    measure_relief(run, grid, source);
    if (!build_pyramid(run, grid, source)) {
        return KARST_FAIL_MEMORY(error);
    }
    for (int rank = 0; rank < run->level_count; rank++) {
        if (lake_distances && !karst_level_protect_lakes(&run->levels[rank], grid, lake_distances, run->host)) {
            return KARST_FAIL_MEMORY(error);
        }
        KARST_TRY(erode_level(run, &run->levels[rank], error));
    }
    erosion_level *finest = &run->levels[run->level_count - 1];
    const float cells_a_valley = (float)run->scale / finest->cell;
    if (run->erosion->hydraulic > 0 &&
        !(karst_fill_hollows(finest, run->base, run->host) &&
          karst_trace_courses(finest, run->base, 0.04F * cells_a_valley * cells_a_valley, &run->workers))) {
        return KARST_FAIL_MEMORY(error);
    }
    if (!write_result(run, finest, grid, result)) {
        return KARST_FAIL_MEMORY(error);
    }
    return karst_progress(run->host, "erosion", 1, error);
}

karst_status karst_simulate_erosion(const karst_erosion_desc *erosion, karst_grid grid, const float *source,
                                    const float *lake_distances, karst_eroded *result, const karst_host *host,
                                    karst_error *error) {
    simulation run = {.erosion = erosion, .host = host, .workers = {.host = host}};
    const karst_status status = simulate(&run, grid, source, lake_distances, result, error);
    for (int rank = 0; rank < run.level_count; rank++) {
        karst_level_close(&run.levels[rank], host);
    }
    karst_workers_stop(&run.workers);
    return status;
}
