/** Which chunks a camera sees, and at what level. */
#ifndef KARST_LOD_H
#define KARST_LOD_H

#include "karst/chunks.h"

/**
 * Level L starts at lod_distance * bias * 2^(L - 1). A chunk leaves its current level only 10% past that, so that it
 * does not flicker. A bias of 0 or less acts as 1.
 */
KARST_API uint32_t karst_lod_choose(const karst_chunking *chunking, double distance, double bias, uint32_t current);

/** The levels of every chunk for one camera. For one thread at a time; it must not outlive its terrain. */
typedef struct karst_chunk_view karst_chunk_view;

typedef struct karst_chunk_camera {
    uint32_t struct_size;
    /** KARST_CLIP_MINUS_ONE_TO_ONE, and KARST_RIGHT_HANDED when the two fields below have Z negated. */
    uint32_t conventions;
    karst_vec3 eye; /**< In world space. */
    /** Projection times view: 16 floats, column by column. NULL, the default, turns frustum culling off. */
    const float *view_projection;
    double lod_bias; /**< Above 1 keeps detail further out; default 1. */
} karst_chunk_camera;
KARST_DECLARE_DEFAULT(karst_chunk_camera)

/** Later versions may append fields. */
typedef struct karst_chunk_list {
    uint32_t chunk_count; /**< In the whole terrain. */
    uint32_t visible_chunks;
    uint32_t draw_calls;        /**< One for each visible chunk. */
    const karst_chunk *visible; /**< Row by row from the south. */
} karst_chunk_list;

/** Every chunk starts visible, at level 0. */
KARST_API karst_status karst_chunk_view_create(const karst_terrain *terrain, karst_chunk_view **view,
                                               karst_error *error);

/** NULL is allowed. */
KARST_API void karst_chunk_view_destroy(karst_chunk_view *view);

/** Call it each frame. It follows edits and the transform by itself, and allocates nothing. */
KARST_API karst_status karst_chunk_view_update(karst_chunk_view *view, const karst_chunk_camera *camera,
                                               karst_error *error);

/** Lives as long as the view, and stays current. */
KARST_API const karst_chunk_list *karst_chunk_view_get_list(const karst_chunk_view *view);

/** The level of a chunk, visible or not; 0 when there is no such chunk. */
KARST_API uint32_t karst_chunk_view_level(const karst_chunk_view *view, int32_t x, int32_t z);

#endif
