/**
 * Chunk meshes, for any engine. They are written on request into the caller's buffers, and never kept.
 *
 * At level L a chunk takes every 2^L-th sample. Its vertices are the grid, row by row from the south, and then four
 * skirts (south, north, west, east) that hide the cracks between levels. A partial chunk's last row and column lie on
 * the terrain's edge. These calls allocate nothing, and are safe from any thread. lod.h chooses the levels.
 *
 * Cells that caves replace are left open, for the blocks of caves.h. A chunk with or beside any has level 0's mesh at
 * every level.
 */
#ifndef KARST_CHUNKS_H
#define KARST_CHUNKS_H

#include "karst/terrain.h"

typedef struct karst_chunk {
    int32_t x, z; /**< From the south-west corner. */
    uint32_t level;
} karst_chunk;

typedef struct karst_chunk_size {
    uint32_t vertex_count, index_count;
} karst_chunk_size;

/** Zero when there is no such chunk or level. Chunk (0, 0) at level 0 is the largest. */
KARST_API karst_chunk_size karst_chunk_mesh_size(const karst_terrain *terrain, karst_chunk chunk);

/** Where a chunk's mesh goes. An array that is NULL is skipped. */
typedef struct karst_chunk_buffers {
    uint32_t struct_size;
    uint32_t conventions; /**< KARST_RIGHT_HANDED and KARST_CLOCKWISE apply. */
    karst_chunk_size capacity;
    float *positions;     /**< Three a vertex, in local space less `origin`. */
    float *normals;       /**< Three a vertex, from full resolution at every level. */
    float *uvs;           /**< Two a vertex, from 0 at the terrain's south-west corner to 1 at its north-east. */
    uint32_t *indices;    /**< A triangle list. A quad that covers a hole, and its skirt, get triangles of no area. */
    size_t vertex_stride; /**< Floats from one vertex to the next when they are interleaved; 0 when packed. */
    karst_vec3 origin;    /**< Set it near the chunk to keep a large terrain's floats precise. Default 0. */
    bool seal_skirts;     /**< Skirts hang lower where `skirt_depth` would leave a crack. Default false. */
} karst_chunk_buffers;
KARST_DECLARE_DEFAULT(karst_chunk_buffers)

KARST_API karst_status karst_chunk_mesh_write(const karst_terrain *terrain, karst_chunk chunk,
                                              const karst_chunk_buffers *buffers, karst_error *error);

/**
 * The local box around a chunk at any level, with its skirts and caves, rounded to floats. Zero for no chunk. Sealed
 * skirts leave it only under the ground.
 */
KARST_API karst_box karst_chunk_bounds(const karst_terrain *terrain, int32_t x, int32_t z);

#endif
