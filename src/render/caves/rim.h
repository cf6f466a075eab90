/**
 * The outline that caves leave where the drawing of them stops, from which rim.wgsl hangs caps.
 *
 * At the terrain's edge, the outline opens the wall for a cave's mouth, and caps close the rock that stands above the
 * wall. At a seam with a chunk that is not resident, caps seal the pits and tunnels that lead into it, so that the eye
 * never sees under its heightfield.
 */
#ifndef KARST_RENDER_CAVES_RIM_H
#define KARST_RENDER_CAVES_RIM_H

#include "karst/render.h"
#include "render/caves/chunk.h"

/** The room for the outline in the storage heap. If it has more edges, those of the farthest chunks are left out. */
enum { RIM_EDGE_WORDS = 6, MOST_RIM_EDGES = 1 << 17, RIM_WORDS = RIM_EDGE_WORDS * MOST_RIM_EDGES };

typedef struct karst_rim {
    uint32_t first_word, count;
    bool neighbours_changed; /**< A chunk has come or gone since the last update, so seams may have moved. */
    bool needs_upload;
} karst_rim;

/** Traces the resident chunks whose outline may differ, and uploads it if any has one. False when memory runs out. */
bool karst_rim_update(karst_rim *rim, const karst_cave_chunks *chunks, karst_heap *storage,
                      const karst_terrain *terrain);
void karst_rim_evict(karst_rim *rim, karst_cave_chunk *chunk, const karst_host *host);

/** The walls' pipeline must be set. */
void karst_rim_draw(const karst_rim *rim, WGPURenderPassEncoder pass, karst_render_stats *stats);

#endif
