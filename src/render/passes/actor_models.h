/** The actors' models on the GPU. They belong to the renderer, and outlast its scenes. */
#ifndef KARST_RENDER_PASSES_ACTOR_MODELS_H
#define KARST_RENDER_PASSES_ACTOR_MODELS_H

#include "core/model/skeleton.h"
#include "render/gpu/resources.h"

typedef struct karst_gpu_part {
    uint32_t first_index, index_count;
    karst_alpha_mode alpha_mode;
    bool double_sided;
    WGPUBuffer uniforms;
    WGPUBindGroup group; /**< GROUP_ACTOR_PART. */
} karst_gpu_part;

/** A bone, and a sphere in its node's space around the vertices that it moves. */
typedef struct karst_bounded_bone {
    uint32_t node;
    karst_affine inverse_bind;
    float centre[3], radius; /**< The radius is below 0 when it moves none. */
} karst_bounded_bone;

typedef struct karst_gpu_model {
    uint32_t id;
    uint32_t part_count, node_count, bone_count, texture_count;
    bool has_blended;
    karst_arena arena; /**< Holds the arrays below. */
    karst_gpu_part *parts;
    karst_texture *textures;
    karst_actor_node *nodes; /**< Without their names. */
    uint16_t *order;
    karst_joint *rest_pose;
    karst_bounded_bone *bones;
    WGPUBuffer vertices, indices;
} karst_gpu_model;

/** Start from all zero. */
typedef struct karst_gpu_models {
    karst_gpu_model *items; /**< By rising id. */
    size_t count, capacity;
    uint32_t last_id;
} karst_gpu_models;

WGPUBindGroupLayout karst_actor_part_layout(karst_gpu *gpu);

/** NULL for an id that was never given out, or has been removed. */
karst_gpu_model *karst_gpu_models_find(const karst_gpu_models *models, uint32_t id);

void karst_gpu_models_destroy(karst_gpu_models *models, karst_gpu *gpu);

#endif
