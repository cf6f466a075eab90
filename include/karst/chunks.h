/**
 * Chunk meshes: the ground as a grid of plain meshes, for any engine. They are written on request into the caller's
 * buffers, and never kept. lod.h chooses their levels, and draw.h is the faster way for a renderer that can take it.
 *
 * At level L a chunk takes every 2^L-th sample. Its vertices are the grid, row by row from the south, and then four
 * skirts (south, north, west, east), which hang down from its edges to hide the cracks between levels. The last row and
 * column of a partial chunk lie on the terrain's edge. These calls allocate nothing, and are safe from any thread.
 *
 * Cells that caves replace are left open, for the blocks of caves.h. A chunk that has such cells, or is beside them,
 * has the mesh of level 0 at every level.
 */
#ifndef KARST_CHUNKS_H
#define KARST_CHUNKS_H

#include "karst/terrain.h"

typedef struct karst_chunk {
    int32_t x, z;   /**< In chunks, from the terrain's south-west corner. */
    uint32_t level; /**< 0 is full detail. */
} karst_chunk;

typedef struct karst_chunk_size {
    uint32_t vertex_count, index_count;
} karst_chunk_size;

/** Returns the room that a mesh needs, or zero for no such chunk or level. Chunk (0, 0) at level 0 is the largest. */
KARST_API karst_chunk_size karst_chunk_mesh_size(const karst_terrain *terrain, karst_chunk chunk);

/** Where a chunk's mesh goes. An array that is NULL is skipped. */
typedef struct karst_chunk_buffers {
    uint32_t struct_size;
    uint32_t conventions;      /**< KARST_RIGHT_HANDED and KARST_CLOCKWISE apply. */
    karst_chunk_size capacity; /**< The vertices and indices that the arrays have room for. */
    float *positions;          /**< Three numbers for each vertex, in local space, relative to `origin`. */
    float *normals;            /**< Three for each vertex. They come from full resolution at every level. */
    float *uvs;           /**< Two for each vertex, from 0 at the terrain's south-west corner to 1 at its north-east. */
    uint32_t *indices;    /**< A triangle list. A quad that covers a hole, and its skirt, get triangles of no area. */
    size_t vertex_stride; /**< Floats from one vertex to the next when they are interleaved; 0 when packed. */
    karst_vec3 origin;    /**< Set it near the chunk to keep a large terrain's floats precise. Default 0. */
    /**
     * Default true: a skirt hangs lower wherever `skirt_depth` would leave a crack. With false, every skirt has exactly
     * that depth, as in ignifx.
     */
    bool seal_skirts;
} karst_chunk_buffers;
KARST_DECLARE_DEFAULT(karst_chunk_buffers)

/** Fails when there is no such chunk, or when the buffers are too small. */
KARST_API karst_status karst_chunk_mesh_write(const karst_terrain *terrain, karst_chunk chunk,
                                              const karst_chunk_buffers *buffers, karst_error *error);

/**
 * Returns the local box around a chunk at any level, with its skirts and caves, rounded to floats. A sealed skirt may
 * reach below it, but only under the ground. The box is zero when there is no such chunk.
 */
KARST_API karst_box karst_chunk_bounds(const karst_terrain *terrain, int32_t x, int32_t z);

#endif
