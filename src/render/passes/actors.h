/**
 * One frame's actors: posed, culled for the eye and for each shadow map, and batched by model.
 *
 * They go to the GPU as rows of 16 bytes. A palette has three rows for each bone of a model. An actor has three for its
 * matrix, and one for its tint and the first row of its palette. Last comes a word for each instance of each batch,
 * which is the first row of its actor.
 */
#ifndef KARST_RENDER_PASSES_ACTORS_H
#define KARST_RENDER_PASSES_ACTORS_H

#include "render/frame/frame.h"
#include "render/passes/actor_models.h"

/** The views before these are the shadow maps. */
enum { ACTOR_VIEW_OPAQUE = ACTOR_MAPS, ACTOR_VIEW_BLENDED, ACTOR_VIEWS };

typedef struct karst_actor_batch {
    const karst_gpu_model *model;
    uint32_t first_instance, instance_count;
} karst_actor_batch;

/** Start from all zero. The arrays keep their memory from frame to frame. */
typedef struct karst_frame_actors {
    uint32_t *words;
    struct karst_seen_actor *seen;
    karst_actor_batch *batches;
    karst_affine *matrices; /**< Of the nodes of the model that is being posed. */
    size_t word_count, word_capacity, seen_count, seen_capacity, batch_count, batch_capacity, matrix_capacity;
    size_t view_ends[ACTOR_VIEWS]; /**< Of each view's batches, which follow those of the view before. */
    WGPUBuffer buffer;
} karst_frame_actors;

/** Reads the frame's actors. Its uniforms must have the shadow maps already. */
karst_status karst_frame_actors_prepare(karst_frame_actors *self, const karst_frame *frame, karst_error *error);

static inline bool view_has_actors(const karst_frame_actors *actors, uint32_t view) {
    return actors->view_ends[view] > (view > 0 ? actors->view_ends[view - 1] : 0);
}

/** `variant` has the pass's formats and sample count. */
karst_status karst_frame_actors_draw(const karst_frame_actors *self, karst_frame *frame, WGPURenderPassEncoder pass,
                                     uint32_t view, karst_variant variant, karst_error *error);

void karst_frame_actors_destroy(karst_frame_actors *self, karst_gpu *gpu);

#endif
