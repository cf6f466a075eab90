/**
 * The models of a game's own things, such as houses, carts and people, with PBR materials, a skeleton and animations.
 * karst_actor_model_load() in files.h reads one from glTF, and render.h draws copies of it, which are called actors.
 * docs/actors.md shows them at work.
 *
 * A model and its poses keep glTF's own axes and numbering of nodes. The renderer mirrors Z, so that a model faces
 * south at a yaw of 0, as scatter does.
 *
 * This header is experimental (see base.h). Any number of threads may read and animate one model at once.
 */
#if !defined(KARST_ACTOR_H) && !defined(KARST_STABLE_ONLY)
#define KARST_ACTOR_H

#include "karst/model.h"

#define KARST_MAX_ACTOR_NODES 4096
#define KARST_MAX_ACTOR_PARTS 256
#define KARST_MAX_ACTOR_VERTICES 1500000

/** Where a node is within its parent. A pose is an array of one for each node. */
typedef struct karst_joint {
    float translation[3];
    float rotation[4]; /**< A quaternion: X, Y, Z, W. */
    float scale[3];
} karst_joint;

typedef struct karst_actor_node {
    const char *name; /**< May be empty, but not NULL. */
    int32_t parent;   /**< -1 for none. */
} karst_actor_node;

/** What vertices follow: a joint of a skin, or the node of a rigid mesh. */
typedef struct karst_bone {
    uint32_t node;
    float inverse_bind[3][4]; /**< Rows of the matrix from a vertex's position to the node's own space. */
} karst_bone;

typedef struct karst_actor_vertex {
    float position[3];
    float normal[3];   /**< All zero takes the triangle's own. */
    float uv[2][2];    /**< Two sets of texture coordinates. */
    float color[4];    /**< Linear, with alpha; multiplies the base colour. */
    uint16_t bones[4]; /**< Indices in the model's `bones`. */
    float weights[4];  /**< How much it follows each of those bones, in proportion. */
} karst_actor_vertex;

typedef enum karst_actor_map {
    KARST_ACTOR_MAP_BASE_COLOR = 0,         /**< sRGB, with alpha. */
    KARST_ACTOR_MAP_METALLIC_ROUGHNESS = 1, /**< Roughness in green, and metal in blue. */
    KARST_ACTOR_MAP_NORMAL = 2,             /**< Green points up the image. */
    KARST_ACTOR_MAP_OCCLUSION = 3,          /**< In red. */
    KARST_ACTOR_MAP_EMISSIVE = 4            /**< sRGB. */
} karst_actor_map;
#define KARST_ACTOR_MAP_COUNT 5

typedef struct karst_actor_texture {
    const karst_image *image; /**< NULL for none. Textures may share one. */
    karst_model_sampler sampler;
    uint32_t uv_set;
    float transform[2][3]; /**< Rows of the matrix from a vertex's U, V and 1 to the image's. */
} karst_actor_texture;

typedef enum karst_alpha_mode {
    KARST_ALPHA_OPAQUE = 0,
    KARST_ALPHA_MASK = 1, /**< Cut away where alpha is below the cutoff. */
    KARST_ALPHA_BLEND = 2 /**< Seen through. It casts no shadow. */
} karst_alpha_mode;

/** A run of triangles, and their material as glTF defines it. Colours are linear. */
typedef struct karst_actor_part {
    uint32_t first_index, index_count;
    float base_color[4], emissive[3];
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    karst_alpha_mode alpha_mode;
    bool double_sided;
    karst_actor_texture textures[KARST_ACTOR_MAP_COUNT];
} karst_actor_part;

/** The keys of one property of one node. Times are seconds, and never fall. */
typedef struct karst_animation_channel {
    uint32_t node;
    uint32_t offset; /**< Which property: its offset in karst_joint, in bytes. */
    bool stepped;    /**< It jumps from key to key, with no interpolation. */
    bool cubic;      /**< Each key has three values: its tangent in, itself, and its tangent out. */
    uint32_t key_count;
    const float *times, *values;
} karst_animation_channel;

typedef struct karst_animation {
    const char *name;
    double duration; /**< In seconds. */
    uint32_t channel_count;
    const karst_animation_channel *channels;
} karst_animation;

/** Plain data, which a host may also fill from its own assets. It needs a node and a bone at least. */
typedef struct karst_actor_model {
    uint32_t struct_size;
    uint32_t vertex_count, index_count, part_count, node_count, bone_count, animation_count;
    const karst_actor_vertex *vertices;
    const uint32_t *indices; /**< Three a triangle, counter-clockwise. */
    const karst_actor_part *parts;
    const karst_actor_node *nodes;
    const karst_joint *rest_pose;
    const karst_bone *bones;
    const karst_animation *animations;
} karst_actor_model;
KARST_DECLARE_DEFAULT(karst_actor_model)

/** Each returns the index of the first with that name, or -1. */
KARST_EXPERIMENTAL int32_t karst_actor_model_find_node(const karst_actor_model *model, const char *name);
KARST_EXPERIMENTAL int32_t karst_actor_model_find_animation(const karst_actor_model *model, const char *name);

/**
 * Blends an animation into a pose, which starts as a copy of `rest_pose`. A `weight` of 1 replaces what the animation
 * moves, and less mixes it with what is there, for cross-fades. With `loop` the time wraps round, and otherwise it
 * stops at the ends. An index that the model lacks, such as -1, changes nothing.
 */
KARST_EXPERIMENTAL void karst_actor_model_animate(const karst_actor_model *model, int32_t animation, double seconds,
                                                  bool loop, double weight, karst_joint *pose);

/** Only for a model that Karst has read. NULL is allowed. */
KARST_EXPERIMENTAL void karst_actor_model_destroy(karst_actor_model *model);

#endif
