/** Chooses which chunks (see chunks.h) a camera sees, and at what level of detail. */
#ifndef KARST_LOD_H
#define KARST_LOD_H

#include "karst/chunks.h"

/**
 * Returns the level for a chunk at `distance` metres that now has the level `current`. Level L starts at lod_distance *
 * bias * 2^(L - 1). A chunk leaves its level only 10% past that, so that it does not flicker. A bias of 0 or less acts
 * as 1.
 */
KARST_API uint32_t karst_lod_choose(const karst_chunking *chunking, double distance, double bias, uint32_t current);

/**
 * Keeps the level of every chunk for one camera. One thread at a time may use it, and it must not outlive its terrain.
 */
typedef struct karst_chunk_view karst_chunk_view;

typedef struct karst_chunk_camera {
    uint32_t struct_size;
    /** KARST_CLIP_MINUS_ONE_TO_ONE applies, and KARST_RIGHT_HANDED when the next two fields have north at -Z. */
    uint32_t conventions;
    karst_vec3 eye; /**< In world space. */
    /** Projection times view: 16 floats, column by column. NULL, the default, turns frustum culling off. */
    const float *view_projection;
    double lod_bias; /**< Above 1 keeps detail further out; default 1. */
} karst_chunk_camera;
KARST_DECLARE_DEFAULT(karst_chunk_camera)

/** What the last update chose. Later versions may append fields. */
typedef struct karst_chunk_list {
    uint32_t chunk_count;       /**< In the whole terrain. */
    uint32_t visible_chunks;    /**< The length of `visible`. */
    uint32_t draw_calls;        /**< One for each visible chunk. */
    const karst_chunk *visible; /**< The chunks to draw, with their levels, row by row from the south. */
} karst_chunk_list;

/** Every chunk starts visible, at level 0. */
KARST_API karst_status karst_chunk_view_create(const karst_terrain *terrain, karst_chunk_view **view,
                                               karst_error *error);

/** NULL is allowed. */
KARST_API void karst_chunk_view_destroy(karst_chunk_view *view);

/** Call it each frame. It follows edits and the transform by itself, and allocates nothing. */
KARST_API karst_status karst_chunk_view_update(karst_chunk_view *view, const karst_chunk_camera *camera,
                                               karst_error *error);

/** The result lives as long as the view, and stays current. */
KARST_API const karst_chunk_list *karst_chunk_view_get_list(const karst_chunk_view *view);

/** Returns the level of a chunk, visible or not, or 0 when there is no such chunk. */
KARST_API uint32_t karst_chunk_view_level(const karst_chunk_view *view, int32_t x, int32_t z);

#endif
