/**
 * The ground before brushes: given heights, a reader's, noise or level ground, and erosion and detail over any of them.
 * It answers for any rectangle at any level, on terrains of up to 1,048,577 samples a side.
 *
 * Sample i of a level is sample min(i << level, last) of the terrain, with the very same bits.
 */
#ifndef KARST_CORE_SOURCE_SOURCE_H
#define KARST_CORE_SOURCE_SOURCE_H

#include "karst/terrain.h"

typedef struct karst_source karst_source;

typedef struct karst_source_options {
    bool flow, sediment; /**< Keep these maps of erosion's. */
    /** The description's `heights` last until the source closes or drops its heights, so they need no copy. */
    bool borrows;
    /** Every sample will be read once, at level 0, right away. A field that opening must compute is kept for that. */
    bool is_held_whole;
} karst_source_options;

/**
 * Erodes and measures what it must, with the host's progress, cancelling and cache. `desc` has been read with
 * KARST_READ_DESC and has passed karst_terrain_check(). `host` outlives the source. Close the source even on failure.
 * Where opening has to look at the heights, it already refuses those that karst_source_read() would.
 */
karst_status karst_source_open(const karst_terrain_desc *desc, karst_source_options options, const karst_host *host,
                               karst_source **source, karst_error *error);

/** NULL is allowed. */
void karst_source_close(karst_source *source);

/**
 * Writes `samples`, which lie within the level's grid, in metres, row by row with no gaps. It refuses heights that are
 * NaN or too large. Any thread may call it; it reports no progress, and only detail allocates.
 */
karst_status karst_source_read(const karst_source *source, int32_t level, karst_region samples, float *heights,
                               karst_error *error);

/** The same for erosion's maps. Each may be NULL, and must be unless the options asked for it. */
void karst_source_read_maps(const karst_source *source, int32_t level, karst_region samples, uint8_t *flow,
                            uint8_t *sediment);

/** Frees all that only karst_source_read() needs, and forgets borrowed heights and the reader. */
void karst_source_drop_heights(karst_source *source);

/**
 * True, with a hash of the heights and maps, when that is known without reading them all: for noise, level
 * ground and anything eroded or given detail. It is the same for any options, on every machine. Past KARST_MAX_SAMPLES
 * a side, it sees of given heights only the coarser level that fed erosion.
 */
bool karst_source_hash(const karst_source *source, uint64_t *hash);

/** A height that no sample exceeds, or INFINITY. Not for a source that is held whole. */
double karst_source_ceiling(const karst_source *source);

/** Bytes that the source holds. */
size_t karst_source_memory(const karst_source *source);

#endif
