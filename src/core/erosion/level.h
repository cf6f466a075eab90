/** One grid of the pyramid that erosion works through, from coarse to fine. */
#ifndef KARST_CORE_EROSION_LEVEL_H
#define KARST_CORE_EROSION_LEVEL_H

#include "core/base/maths.h"
#include "core/base/workers.h"

enum { NEIGHBOURS = 8 };

/** Every plane has a border one sample wide, so that each sample has eight neighbours. */
typedef struct erosion_level {
    int32_t columns, rows, stride;
    int32_t rank;                   /**< 0 for the coarsest. */
    float cell;                     /**< Metres between samples, the shorter way. */
    float grain_x, grain_z;         /**< A sample's size in cells of its rank, which no resolution changes. */
    int32_t offsets[NEIGHBOURS];    /**< To each neighbour's index. */
    float per_distance[NEIGHBOURS]; /**< One over the metres to each. */

    float *source;   /**< The ground before erosion. */
    float *height;   /**< Metres. */
    float *area;     /**< How many samples drain through each. */
    float *load;     /**< The rock that their water carries, as a depth in cells over one sample. */
    float *sediment; /**< Metres of loose cover. */
    float
        *allowed_change; /**< Metres that each may differ from the source, and below 0 in a lake. NULL without lakes. */
    /* Only while the level is being worked on. */
    float *next;                    /**< The heights being written, or scratch. */
    float *softness;                /**< Around 1. */
    float *area_share, *load_share; /**< What leaves a sample for each unit of downhill weight. */
} erosion_level;

static inline int32_t level_index(const erosion_level *level, int32_t x, int32_t z) {
    return (z + 1) * level->stride + x + 1;
}
static inline size_t level_plane_size(const erosion_level *level) {
    return (size_t)level->stride * (size_t)(level->rows + 2);
}
/** Water leaves over the edge, into a lake, and into the sea below `base`. */
static inline bool level_is_outlet(const erosion_level *level, int32_t x, int32_t z, float base) {
    return x == 0 || z == 0 || x == level->columns - 1 || z == level->rows - 1 ||
           level->height[level_index(level, x, z)] < base ||
           (level->allowed_change && level->allowed_change[level_index(level, x, z)] < 0);
}
static inline void level_take_next(erosion_level *level) {
    float *written = level->next;
    level->next = level->height;
    level->height = written;
}

/** Sets the geometry, and allocates `source`. */
bool karst_level_open(erosion_level *level, int32_t columns, int32_t rows, double width, double depth,
                      const karst_host *host);
/** Allocates the other planes, zeroed. */
bool karst_level_start_work(erosion_level *level, const karst_host *host);
void karst_level_end_work(erosion_level *level, const karst_host *host);
void karst_level_close(erosion_level *level, const karst_host *host);

/** Extrapolates a plane's slopes into its border. */
void karst_level_extend(const erosion_level *level, float *plane);

/** Sets the border of the heights so that water runs off the edge, `drop` metres more steeply, down to `base`. */
void karst_level_open_edges(erosion_level *level, float drop, float base);

typedef void karst_row_work(const void *job, int32_t row);

/** Runs `work` on each row, in parallel where the grid is large enough to repay it. */
void karst_each_row(karst_workers *workers, int32_t columns, int32_t rows, karst_row_work *work, const void *job);

#endif
