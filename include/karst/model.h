/**
 * The meshes that scatter stands on the ground. They are built in, or read from glTF by karst_model_load() in files.h.
 * Any thread may make these calls.
 */
#ifndef KARST_MODEL_H
#define KARST_MODEL_H

#include "karst/host.h"
#include "karst/image.h"

#define KARST_MAX_MODEL_TRIANGLES 1000000
#define KARST_MAX_MODEL_PARTS 64
#define KARST_BUILT_IN_SHAPES 4 /**< Each built-in model comes in this many shapes. Any other model has one. */

typedef struct karst_model_vertex {
    float position[3]; /**< Metres from the point that stands on the ground, with +Y up and +Z ahead. */
    float normal[3];   /**< Of unit length. On leaves it may be bent, to show the shape of the crown. */
    float uv[2];       /**< V runs down the image. */
    uint8_t color[3];  /**< Linear; multiplies the part's colour. */
    uint8_t openness;  /**< How much of the sky it sees past the rest of the model; 255 is all. */
} karst_model_vertex;

/** A run of triangles, and their material. Both sides are drawn. */
typedef struct karst_model_part {
    uint32_t first_vertex, vertex_count; /**< The part's own vertices, which no other part uses. */
    uint32_t first_index, index_count;   /**< Indices count from `first_vertex`. */
    uint32_t level;                      /**< 0, or 1 in the simpler copy that is drawn farther away. */
    float color[3];                      /**< Linear; multiplies the image. */
    float alpha_cutoff;                  /**< Texels with less alpha are not drawn; 0 is opaque. */
    float translucency;                  /**< 0 for bark and stone, and 1 for leaves. */
    karst_image image;                   /**< 8-bit sRGB with alpha, or all zero. Parts may share its pixels. */
} karst_model_part;

/** What an image shows past its edges. */
typedef enum karst_wrap { KARST_WRAP_REPEAT = 0, KARST_WRAP_CLAMP = 1, KARST_WRAP_MIRROR = 2 } karst_wrap;

/** How a part reads its image. All zero repeats it, and blends its pixels. */
typedef struct karst_model_sampler {
    karst_wrap wrap_u, wrap_v;
    bool nearest; /**< Pixels stay sharp squares, as a palette needs. */
} karst_model_sampler;

/** Plain data, which a host may also fill from its own assets. */
typedef struct karst_model {
    uint32_t struct_size;
    uint32_t vertex_count, index_count, part_count;
    karst_model_vertex *vertices;
    uint32_t *indices;
    karst_model_part *parts;
    karst_model_sampler *samplers; /**< One for each part, or NULL for all zero. */
    /** Its collision mesh, which is never drawn: three corners of three numbers for each triangle. It may have none. */
    float *collision_positions;
    uint32_t collision_triangle_count;
} karst_model;
KARST_DECLARE_DEFAULT(karst_model)

/**
 * Lists the built-in models: "grass", "pine", "broadleaf", "bush", "rock", "birch", "snag", "log", "fern", "flowers"
 * and "stones". It returns NULL past the last.
 */
KARST_API const char *karst_model_name(uint32_t index);

/** Returns whether that is the name of a built-in model. `name` may be NULL. */
KARST_API bool karst_model_is_built_in(const char *name);

/**
 * Makes one shape of a built-in model, and paints its images. `shape` is below KARST_BUILT_IN_SHAPES. The shapes differ
 * only in their vertices, and have the same parts, indices and images. An unknown name or shape is KST-0803.
 */
KARST_API karst_status karst_model_generate(const char *name, uint32_t shape, const karst_host *host,
                                            karst_model **model, karst_error *error);

/** Returns which of so many shapes an instance has, from the `id` of its karst_instance. */
KARST_API uint32_t karst_model_shape_of(uint64_t id, uint32_t shape_count);

/** The same from the `slot` of its karst_packed_instance. */
KARST_API uint32_t karst_model_shape_of_slot(uint8_t slot, uint32_t shape_count);

/** Refuses a model whose counts, indices or numbers would be unsafe to draw, with KST-0803. */
KARST_API karst_status karst_model_check(const karst_model *model, karst_error *error);

/** Frees a model that Karst made, with the same host. NULL is allowed. */
KARST_API void karst_model_release(karst_model *model, const karst_host *host);

#endif
