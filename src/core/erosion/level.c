#include "core/erosion/level.h"

#include "core/base/host.h"

enum { SAMPLES_A_TASK = 40000 };

static bool allocate_plane(const erosion_level *level, float **plane, const karst_host *host) {
    *plane = karst_allocate_zeroed(host, level_plane_size(level), sizeof **plane);
    return *plane != NULL;
}

static void release_plane(float **plane, const karst_host *host) {
    karst_release(host, *plane);
    *plane = NULL;
}

bool karst_level_open(erosion_level *level, int32_t columns, int32_t rows, double width, double depth,
                      const karst_host *host) {
    static const int32_t steps[NEIGHBOURS][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}};
    const double spacing_x = width / (columns - 1);
    const double spacing_z = depth / (rows - 1);
    *level = (erosion_level){
        .columns = columns, .rows = rows, .stride = columns + 2, .cell = (float)min_double(spacing_x, spacing_z)};
    for (int k = 0; k < NEIGHBOURS; k++) {
        const double east = steps[k][0] * spacing_x;
        const double north = steps[k][1] * spacing_z;
        level->offsets[k] = steps[k][1] * level->stride + steps[k][0];
        level->per_distance[k] = (float)(1 / sqrt(east * east + north * north));
    }
    return allocate_plane(level, &level->source, host);
}

bool karst_level_start_work(erosion_level *level, const karst_host *host) {
    return allocate_plane(level, &level->height, host) && allocate_plane(level, &level->area, host) &&
           allocate_plane(level, &level->load, host) && allocate_plane(level, &level->sediment, host) &&
           allocate_plane(level, &level->next, host) && allocate_plane(level, &level->softness, host) &&
           allocate_plane(level, &level->area_share, host) && allocate_plane(level, &level->load_share, host);
}

void karst_level_end_work(erosion_level *level, const karst_host *host) {
    release_plane(&level->next, host);
    release_plane(&level->softness, host);
    release_plane(&level->area_share, host);
    release_plane(&level->load_share, host);
}

void karst_level_close(erosion_level *level, const karst_host *host) {
    karst_level_end_work(level, host);
    release_plane(&level->source, host);
    release_plane(&level->height, host);
    release_plane(&level->area, host);
    release_plane(&level->load, host);
    release_plane(&level->sediment, host);
    release_plane(&level->allowed_change, host);
}

/** How much of a slope goes on past the edge, and how low it may lead. */
typedef struct border_rule {
    float falling, rising, drop, base;
} border_rule;

static void continue_past(float *edge, int32_t outward, border_rule rule) {
    const float rise = *edge - edge[-outward];
    const float beyond = *edge - rule.drop + rise * (rise < 0 ? rule.falling : rule.rising);
    edge[outward] = max_float(beyond, min_float(*edge, rule.base));
}

static void fill_border(const erosion_level *level, float *plane, border_rule rule) {
    for (int32_t z = 0; z < level->rows; z++) {
        continue_past(plane + level_index(level, 0, z), -1, rule);
        continue_past(plane + level_index(level, level->columns - 1, z), 1, rule);
    }
    for (int32_t x = -1; x <= level->columns; x++) {
        continue_past(plane + level_index(level, x, 0), -level->stride, rule);
        continue_past(plane + level_index(level, x, level->rows - 1), level->stride, rule);
    }
}

void karst_level_extend(const erosion_level *level, float *plane) {
    fill_border(level, plane, (border_rule){1, 1, 0, -INFINITY});
}

void karst_level_open_edges(erosion_level *level, float drop, float base) {
    // The whole of a slope would feed back on itself, and the edge would sink or climb without end.
    fill_border(level, level->height, (border_rule){0.7F, 0.5F, drop, base});
}

typedef struct row_job {
    karst_row_work *work;
    const void *job;
    int32_t rows, rows_a_task;
} row_job;

static bool run_rows(void *job, uint32_t index) {
    const row_job *rows = job;
    const int32_t first = (int32_t)index * rows->rows_a_task;
    for (int32_t row = first; row < min_int(first + rows->rows_a_task, rows->rows); row++) {
        rows->work(rows->job, row);
    }
    return true;
}

void karst_each_row(karst_workers *workers, int32_t columns, int32_t rows, karst_row_work *work, const void *job) {
    row_job tasks = {work, job, rows, divide_up(SAMPLES_A_TASK, columns)};
    // Nothing here allocates or reports, so nothing can fail.
    (void)karst_workers_run(workers, NULL, run_rows, &tasks, (uint32_t)divide_up(rows, tasks.rows_a_task), NULL);
}
