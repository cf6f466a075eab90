/**
 * The outline that caves leave on the wall under the terrain's edge. From it rim.wgsl opens the wall for a mouth, and
 * closes rock that stands above it.
 */
#ifndef KARST_RENDER_CAVES_RIM_H
#define KARST_RENDER_CAVES_RIM_H

#include "karst/caves.h"
#include "render/caves/pool.h"

/** A side of a triangle, in the triangle's own order. */
typedef struct karst_rim_edge {
    uint32_t cell; /**< The side (south, east, north, west) times 2^24, plus the cell's X or Z along it. */
    struct {
        float along, y; /**< 0 to 1 within the cell; local metres. */
    } ends[2];
} karst_rim_edge;

typedef struct karst_rim {
    karst_rim_edge *edges; /**< By `cell`. */
    size_t count, capacity;
    uint32_t first_word;
} karst_rim;

/** Within some cells. False when memory runs out. */
bool karst_rim_trace(karst_rim *rim, const karst_terrain *terrain, karst_region window, const karst_host *host);

void karst_rim_place(karst_rim *rim, karst_cave_pool *pool);
void karst_rim_write(const karst_rim *rim, const karst_cave_pool *pool);

/** With the walls' pipeline set. */
void karst_rim_draw(const karst_rim *rim, WGPURenderPassEncoder pass, karst_render_stats *stats);

#endif
