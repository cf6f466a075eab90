#include "core/erosion/courses.h"

#include "core/base/host.h"

enum { NO_WAY = NEIGHBOURS, GATHERED = 255 };

typedef struct junction {
    uint32_t upstream; /**< Samples that have drained into this one so far. */
    uint8_t way;       /**< The neighbour that it drains to. */
    uint8_t waiting;   /**< Neighbours that have yet to drain into it. */
} junction;

typedef struct network {
    const erosion_level *level;
    float base, least;
    junction *junctions;
} network;

static void find_ways(const void *job, int32_t row) {
    const network *rivers = job;
    const erosion_level *level = rivers->level;
    for (int32_t x = 0; x < level->columns; x++) {
        const int32_t i = level_index(level, x, row);
        const bool is_outlet = level_is_outlet(level, x, row, rivers->base);
        int way = NO_WAY;
        float steepest = 0;
        for (int k = 0; k < NEIGHBOURS; k++) {
            const float slope = (level->height[i] - level->height[i + level->offsets[k]]) * level->per_distance[k];
            way = slope > steepest ? k : way;
            steepest = max_float(slope, steepest);
        }
        rivers->junctions[i].way = (uint8_t)(is_outlet ? NO_WAY : way);
    }
}

/** A river is the wider, the more it drains. */
static void lay_bed(const erosion_level *level, int32_t i, float area) {
    const float radius = 1.6F + sqrtf(area) / 400;
    const int32_t column = i % level->stride - 1;
    const int32_t row = i / level->stride - 1;
    const int32_t reach = (int32_t)radius;
    for (int32_t z = max_int(row - reach, 0); z <= min_int(row + reach, level->rows - 1); z++) {
        for (int32_t x = max_int(column - reach, 0); x <= min_int(column + reach, level->columns - 1); x++) {
            const float out = (float)((x - column) * (x - column) + (z - row) * (z - row)) / (radius * radius);
            const float bank = max_float(1 - out, 0) * max_float(1 - out, 0);
            float *here = level->area + level_index(level, x, z);
            *here = max_float(*here, area / radius * bank * bank);
        }
    }
}

/** Carries water down from a spring for as long as no other branch is still to come. */
static void run_down(const network *rivers, int32_t i) {
    for (junction *here = rivers->junctions + i; here->waiting == 0; here = rivers->junctions + i) {
        here->waiting = GATHERED;
        if ((float)here->upstream >= rivers->least) {
            lay_bed(rivers->level, i, (float)here->upstream);
        }
        if (here->way == NO_WAY) {
            return;
        }
        i += rivers->level->offsets[here->way];
        rivers->junctions[i].upstream += here->upstream + 1;
        rivers->junctions[i].waiting--;
    }
}

bool karst_trace_courses(erosion_level *level, float base, float least, karst_workers *workers) {
    const network rivers = {level, base, least,
                            karst_allocate_zeroed(workers->host, level_plane_size(level), sizeof(junction))};
    if (!rivers.junctions) {
        return false;
    }
    karst_each_row(workers, level->columns, level->rows, find_ways, &rivers);
    for (int32_t z = 0; z < level->rows; z++) {
        for (int32_t i = level_index(level, 0, z); i < level_index(level, level->columns, z); i++) {
            if (rivers.junctions[i].way != NO_WAY) {
                rivers.junctions[i + level->offsets[rivers.junctions[i].way]].waiting++;
            }
        }
    }
    for (int32_t z = 0; z < level->rows; z++) {
        for (int32_t x = 0; x < level->columns; x++) {
            run_down(&rivers, level_index(level, x, z));
        }
    }
    karst_release(workers->host, rivers.junctions);
    return true;
}
