/** What erosion leaves on its own grid, and how a terrain of any size reads its heights and maps from that. */
#ifndef KARST_CORE_EROSION_ERODED_H
#define KARST_CORE_EROSION_ERODED_H

#include "karst/noise.h"

typedef enum eroded_part {
    ERODED_AFTER,  /**< The heights of the finest grid with its border, as packed.h stores them. */
    ERODED_BEFORE, /**< The same before erosion. Only where eroded_adds_change(). */
    ERODED_FLOW,   /**< A byte for each sample of the maps' grid. */
    ERODED_SEDIMENT,
    ERODED_PARTS
} eroded_part;

/** Holds no pointer and no padding, so that it can be cached as it is. */
typedef struct eroded_summary {
    int32_t columns, rows;         /**< Of the finest grid, without its border. */
    int32_t map_columns, map_rows; /**< Of the maps: those of the heights that went in, up to 4097. */
    uint64_t sizes[ERODED_PARTS];  /**< Bytes. */
    /** The highest sample that came out or, where eroded_adds_change(), the highest that went in. */
    double highest;
    double rise; /**< Where eroded_adds_change(), no sample rises by more metres than this. Otherwise 0. */
} eroded_summary;

typedef struct karst_eroded {
    karst_grid terrain;
    eroded_summary summary;
    void *parts[ERODED_PARTS]; /**< Each is NULL when there is none, or it is not wanted. */
} karst_eroded;

/** A terrain that is finer than the finest grid takes that grid's change on top of its own detail. */
static inline bool eroded_adds_change(const karst_eroded *eroded) {
    return eroded->summary.columns != eroded->terrain.samples_x || eroded->summary.rows != eroded->terrain.samples_z;
}

/**
 * Writes a region of one of the terrain's levels (see noise/grid.h). Where eroded_adds_change(), `heights` must hold
 * that region before erosion. Any thread may call it.
 */
void karst_eroded_read(const karst_eroded *eroded, int32_t level, karst_region samples, float *heights);

/** The same for the map ERODED_FLOW or ERODED_SEDIMENT, on any grid over the terrain. */
void karst_eroded_read_map(const karst_eroded *eroded, eroded_part map, karst_grid terrain, int32_t level,
                           karst_region samples, uint8_t *bytes);

/** Whether what a cache gave can be read, and gives heights within the limit. Either map may be absent. */
bool karst_eroded_is_sound(const karst_eroded *eroded);

void karst_eroded_release(karst_eroded *eroded, eroded_part part, const karst_host *host);

#endif
