#include "render/caves/rim.h"

#include "core/base/host.h"
#include "karst/maps.h"

#include <stdlib.h>
#include <string.h>

/** As in rim.wgsl. */
enum { SIDE_SHIFT = 24, SEAM_FLAG = 4, CAP_INSTANCE = 1 << 30 };

/** A side of a triangle, in the triangle's own order. */
typedef struct karst_rim_edge {
    /** The side of its chunk, plus SEAM_FLAG unless that is the terrain's edge, times 2^24; plus the cell along it. */
    uint32_t key;
    int32_t line; /**< The side's Z or X, in cells. */
    struct {
        float along, y; /**< 0 to 1 within the cell; local metres. */
    } ends[2];
} karst_rim_edge;

_Static_assert(sizeof(karst_rim_edge) == sizeof(uint32_t) * RIM_EDGE_WORDS, "as in rim.wgsl");

/** For one side of one chunk. */
typedef struct side_trace {
    karst_cave_chunk *chunk;
    const karst_host *host;
    int side;
    bool is_seam, out_of_memory;
    int32_t line, first_cell;
    float cell_metres;
    float ground[CAVE_CHUNK_CELLS + 1];
    uint8_t masked[CAVE_CHUNK_CELLS];
    bool sealed[CAVE_CHUNK_CELLS]; /**< A cap hangs from the ground there already. */
} side_trace;

static void add_edge(side_trace *trace, karst_rim_edge edge) {
    karst_cave_chunk *chunk = trace->chunk;
    if (karst_reserve(trace->host, &chunk->attachment->edges, &chunk->attachment->edge_capacity,
                      chunk->attachment->edge_count + 1, sizeof edge)) {
        chunk->attachment->edges[chunk->attachment->edge_count++] = edge;
    } else {
        trace->out_of_memory = true;
    }
}

/** A cap that hangs from a floor faces out of the chunk, and one that hangs from a roof faces into it. */
static void add_seam_caps(side_trace *trace, karst_rim_edge edge, int32_t cell) {
    const bool floors_run_forward = trace->side < 2;
    const bool is_floor = (edge.ends[1].along > edge.ends[0].along) == floors_run_forward;
    karst_rim_edge raised = edge, surface = edge;
    bool is_above = false, is_below = false;
    for (int end = 0; end < 2; end++) {
        const float ground = (float)mix(trace->ground[cell], trace->ground[cell + 1], edge.ends[end].along);
        is_above |= edge.ends[end].y > ground + 0.01F * trace->cell_metres;
        is_below |= edge.ends[end].y < ground - 0.01F * trace->cell_metres;
        // It reaches a little into the rock, so that rounding opens no crack along the roof.
        raised.ends[end].y = min_float(edge.ends[end].y + 0.25F * trace->cell_metres, ground);
        const int32_t corner = floors_run_forward ? 1 - end : end;
        surface.ends[end].along = (float)corner;
        surface.ends[end].y = trace->ground[cell + corner];
    }
    if (is_above && is_floor) {
        add_edge(trace, edge);
    }
    if (is_below && trace->masked[cell] && !trace->sealed[cell]) {
        trace->sealed[cell] = true;
        add_edge(trace, surface);
    } else if (is_below && !trace->masked[cell] && !is_floor) {
        add_edge(trace, raised);
    }
}

static void trace_block(void *user, const karst_cave_block *block) {
    side_trace *trace = user;
    const bool along_x = trace->side % 2 == 0;
    const float line = (float)(trace->line - (along_x ? block->z : block->x) * KARST_CAVE_BLOCK_SIZE);
    const int32_t first_cell = (along_x ? block->x : block->z) * KARST_CAVE_BLOCK_SIZE;
    const int32_t side_key = (trace->side + (trace->is_seam ? SEAM_FLAG : 0)) << SIDE_SHIFT;
    for (size_t i = 0; i < 3 * (size_t)block->triangle_count; i++) {
        const karst_cave_vertex *a = &block->vertices[block->indices[i]];
        const karst_cave_vertex *b = &block->vertices[block->indices[i % 3 == 2 ? i - 2 : i + 1]];
        const float from = along_x ? a->x : a->z, to = along_x ? b->x : b->z;
        if ((along_x ? a->z : a->x) != line || (along_x ? b->z : b->x) != line || from == to) {
            continue;
        }
        const int32_t cell = (int32_t)min_float(from, to);
        const karst_rim_edge edge = {(uint32_t)(side_key + first_cell + cell),
                                     trace->line,
                                     {{from - (float)cell, a->y}, {to - (float)cell, b->y}}};
        if (trace->is_seam) {
            add_seam_caps(trace, edge, first_cell + cell - trace->first_cell);
        } else {
            add_edge(trace, edge);
        }
    }
}

static bool trace_side(karst_cave_chunk *chunk, int side, const karst_terrain *terrain, const karst_host *host) {
    const karst_region strip = side_of(cave_chunk_cells(terrain, chunk), side);
    const bool along_x = side % 2 == 0;
    const karst_region samples = {strip.x + (side == 1), strip.z + (side == 2), strip.width + along_x,
                                  strip.depth + !along_x};
    side_trace trace = {.chunk = chunk,
                        .host = host,
                        .side = side,
                        .is_seam = !regions_meet(strip, side_of(all_cells(terrain), side)),
                        .line = along_x ? samples.z : samples.x,
                        .first_cell = along_x ? strip.x : strip.z,
                        .cell_metres = (float)karst_terrain_get_info(terrain)->spacing_x};
    karst_read_heights(terrain, samples, 1, trace.ground);
    karst_read_cave_mask(terrain, strip, trace.masked);
    karst_cave_blocks(terrain, strip, trace_block, &trace);
    return !trace.out_of_memory;
}

/** A bit for each side that has no resident chunk beyond it. */
static uint32_t find_open_sides(const karst_cave_chunks *chunks, const karst_cave_chunk *chunk) {
    uint32_t sides = 0;
    for (int side = 0; side < 4; side++) {
        const karst_cave_chunk *next =
            karst_sparse_grid_find(&chunks->index, chunk->x + SIDE_STEPS[side][0], chunk->z + SIDE_STEPS[side][1]);
        sides |= next && next->resident ? 0 : 1U << side;
    }
    return sides;
}

static int compare_keys(const void *first, const void *second) {
    const karst_rim_edge *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

/** The edges are sorted, for the shader's binary search. */
static bool upload(karst_rim *rim, const karst_cave_chunks *chunks, karst_heap *storage) {
    size_t chunk_count = 0, count = 0;
    while (chunk_count < chunks->resident_count &&
           count + chunks->resident[chunk_count]->attachment->edge_count <= MOST_RIM_EDGES) {
        count += chunks->resident[chunk_count++]->attachment->edge_count;
    }
    karst_rim_edge *edges = karst_allocate(&storage->pools->host, count, sizeof *edges);
    if (!edges) {
        return false;
    }
    rim->count = 0;
    for (size_t i = 0; i < chunk_count; i++) {
        for (size_t k = 0; k < chunks->resident[i]->attachment->edge_count; k++) {
            edges[rim->count++] = chunks->resident[i]->attachment->edges[k];
        }
    }
    qsort(edges, count, sizeof *edges, compare_keys);
    karst_heap_write(storage, rim->first_word, edges, RIM_EDGE_WORDS * count);
    karst_release(&storage->pools->host, edges);
    rim->needs_upload = false;
    return true;
}

static bool trace_chunk(karst_rim *rim, karst_cave_chunk *chunk, uint32_t sides, const karst_terrain *terrain,
                        const karst_host *host) {
    karst_rim_edge *old_edges = chunk->attachment->edges;
    const size_t old_count = chunk->attachment->edge_count;
    chunk->attachment->edges = NULL;
    chunk->attachment->edge_count = chunk->attachment->edge_capacity = 0;
    chunk->attachment->traced_sides = sides;
    chunk->attachment->edges_stale = false;
    bool done = true;
    for (int side = 0; side < 4 && done; side++) {
        done = !(sides >> side & 1) || trace_side(chunk, side, terrain, host);
    }
    rim->needs_upload |= chunk->attachment->edge_count != old_count ||
                         (old_count > 0 && memcmp((const char *)old_edges, chunk->attachment->edges,
                                                  old_count * sizeof *old_edges) != 0);
    karst_release(host, old_edges);
    return done;
}

bool karst_rim_update(karst_rim *rim, const karst_cave_chunks *chunks, karst_heap *storage,
                      const karst_terrain *terrain) {
    for (size_t i = 0; i < chunks->resident_count; i++) {
        karst_cave_chunk *chunk = chunks->resident[i];
        const uint32_t sides =
            rim->neighbours_changed ? find_open_sides(chunks, chunk) : chunk->attachment->traced_sides;
        if ((chunk->attachment->edges_stale || sides != chunk->attachment->traced_sides) &&
            !trace_chunk(rim, chunk, sides, terrain, &storage->pools->host)) {
            return false;
        }
    }
    rim->neighbours_changed = false;
    return !rim->needs_upload || upload(rim, chunks, storage);
}

void karst_rim_evict(karst_rim *rim, karst_cave_chunk *chunk, const karst_host *host) {
    rim->neighbours_changed = true;
    rim->needs_upload |= chunk->attachment->edge_count > 0;
    karst_release(host, chunk->attachment->edges);
    chunk->attachment->edges = NULL;
    chunk->attachment->edge_count = chunk->attachment->edge_capacity = 0;
}

void karst_rim_draw(const karst_rim *rim, WGPURenderPassEncoder pass, karst_render_stats *stats) {
    if (rim->count > 0) {
        wgpuRenderPassEncoderDraw(pass, 6 * rim->count, 1, 0, CAP_INSTANCE);
        stats->draw_calls++;
    }
}
