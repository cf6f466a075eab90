/**
 * Creating a terrain, which is a grid of heights with layer weights and holes, and placing it in world space.
 * karst_terrain_load() in files.h makes one from a document instead.
 *
 * Functions that take a `const karst_terrain *` may run on any number of threads at once. Those that take a
 * `karst_terrain *` must not overlap with any other call on that terrain, unless they say otherwise.
 */
#ifndef KARST_TERRAIN_H
#define KARST_TERRAIN_H

#include "karst/detail.h"
#include "karst/erosion.h"
#include "karst/host.h"
#include "karst/noise.h"
#include "karst/rules.h"

/** Along each side of a terrain that is held whole. Stream a larger one (see world.h). */
#define KARST_MAX_SAMPLES 16385
#define KARST_MAX_LAYERS 255
#define KARST_MAX_RULES 1024
#define KARST_MAX_METRES 1e9 /**< No height or size may be larger in magnitude. */

typedef struct karst_terrain karst_terrain;

/** The shape of the ground between samples. */
typedef enum karst_surface {
    /** Exactly what is drawn: each cell is two triangles, split from its south-east to its north-west corner. */
    KARST_SURFACE_TRIANGLES = 0,
    KARST_SURFACE_BILINEAR = 1 /**< Heights are interpolated bilinearly between a cell's four corners. */
} karst_surface;

/** How the ground is cut into chunk meshes (see chunks.h). */
typedef struct karst_chunking {
    uint32_t size;       /**< Cells along a chunk's side: a multiple of 2^(lod_levels - 1), up to 16384; default 64. */
    uint32_t lod_levels; /**< How many levels of detail there are, from 1 to 8; default 4. */
    double lod_distance; /**< Metres at which level 1 starts; each further level doubles it. Default 96. */
    double skirt_depth;  /**< The least metres that a chunk's skirt hangs down, from 0; default 2. */
} karst_chunking;

/**
 * Supplies a terrain's heights one region at a time, in metres, as packed rows from the south. Sample i of a `level`
 * must be exactly the terrain's sample i * 2^level, or its last sample if that lies past the edge. Several threads may
 * call it at once. On failure it fills in `error`.
 */
typedef karst_status karst_height_reader(void *user, karst_region samples, int32_t level, float *heights,
                                         karst_error *error);

/** How to build a terrain, in local space. Whatever it points to is copied. */
typedef struct karst_terrain_desc {
    uint32_t struct_size;
    /** From 2 to KARST_MAX_SAMPLES, or to KARST_MAX_WORLD_SAMPLES when streamed; default 513. */
    uint32_t samples_x, samples_z;
    karst_surface surface;         /**< The shape that queries answer for; by default the triangles. */
    double width, depth;           /**< Metres between the outer samples; default 512. */
    const float *heights;          /**< One for each sample, in metres, row by row from the south edge. */
    const karst_noise_desc *noise; /**< Used when `heights` is NULL. With neither, the ground is level at 0. */
    const karst_image *holes; /**< Stretched over the cells. There is a hole where its first channel is above half. */

    uint32_t layer_count;           /**< From 1 to KARST_MAX_LAYERS; default 1. */
    uint32_t fallback_layer;        /**< The layer that takes whatever weight no other has; default 0. */
    const char *const *layer_names; /**< `layer_count` different names, or NULL for "ground", "layer1", ... */
    uint32_t rule_count;            /**< Up to KARST_MAX_RULES. */
    uint32_t control_map_count;     /**< 0, or one for every four layers. A terrain has either these or rules. */
    const karst_rule_desc *rules;   /**< They decide where each layer lies (see rules.h). */
    /** Painted weights, all of one size: layer n is channel n % 4 of map n / 4. Missing alpha paints nothing. */
    const karst_image *control_maps;

    karst_chunking chunking;
    /**
     * Copies two habits of ignifx: gradients are halved on the terrain's border, and a rule's slope band fades at 0 and
     * 90 degrees too.
     */
    bool ignifx_edges;
    const karst_host *host;            /**< The terrain keeps a copy, for all that it does later. */
    const karst_erosion_desc *erosion; /**< Applied to the heights or the noise; NULL for none. */

    uint32_t brush_count, tag_count;
    const struct karst_brush_desc *brushes; /**< They shape the ground after erosion and detail (see brush.h). */
    const char *const *tags;                /**< A brush that has tags acts only if one of them is here. */
    const void *sculpt;                     /**< The bytes of a sculpt file (see sculpt.h), or NULL. */
    size_t sculpt_size;

    uint32_t volume_count;
    const struct karst_volume_desc *volumes; /**< Free-standing bodies of rock (see volume.h). */

    karst_height_reader *read_heights; /**< Used when `heights` is NULL, in place of `noise`. */
    void *heights_user;                /**< The reader's first argument. What it points to is not copied. */
    /**
     * A number that changes whenever the reader's heights do, such as a hash of a file's name, size and time, or 0 for
     * none. With it, Karst finds the erosion in the host's cache without reading every height.
     */
    uint64_t heights_stamp;

    /**
     * Makes the terrain's grid finer than `samples_x` and `samples_z`, which still describe the source. NULL for none.
     */
    const karst_detail_desc *detail;

    const struct karst_water_desc *water; /**< Lakes and rivers (see water.h), or NULL. */
    /**
     * The height below which the ground is under the sea, for queries, rules and scatter. The default, -INFINITY, is no
     * sea. A renderer draws the sea of its karst_environment_desc; a document sets both.
     */
    double sea_level;
} karst_terrain_desc;
KARST_DECLARE_DEFAULT(karst_terrain_desc)

/** Returns the grid that the terrain of a valid description will have, after `detail`. */
KARST_API karst_grid karst_terrain_desc_grid(const karst_terrain_desc *desc);

/**
 * Builds the whole terrain in memory, on the host's threads. On failure nothing stays allocated, and the error's
 * `pointer` names the value at fault as a document would.
 */
KARST_API karst_status karst_terrain_create(const karst_terrain_desc *desc, karst_terrain **terrain,
                                            karst_error *error);

/** NULL is allowed. It does nothing to a world's terrain, which karst_world_close() destroys. */
KARST_API void karst_terrain_destroy(karst_terrain *terrain);

/** Takes local space to world space: it scales, then turns, and then moves. */
typedef struct karst_transform {
    karst_vec3 position;
    karst_vec3 scale; /**< Each from 1e-6 to 1e6. A new terrain has 1. */
    double yaw;       /**< Degrees about Y, clockwise from above: 90 turns local north to world east. */
} karst_transform;

/** Takes effect at once, with no commit, and rebuilds nothing. */
KARST_API karst_status karst_terrain_set_transform(karst_terrain *terrain, const karst_transform *transform,
                                                   karst_error *error);

/** Facts about a terrain, in local space. Later versions may append fields. */
typedef struct karst_terrain_info {
    int32_t samples_x, samples_z; /**< After `detail`. */
    double width, depth;          /**< Metres between the outer samples. */
    double spacing_x, spacing_z;  /**< Metres between samples. */
    karst_range heights;          /**< The lowest and the highest sample. */
    karst_surface surface;
    /**
     * The size of the grid of layer weights, which covers the terrain: one texel a cell, or a painted map's own size.
     */
    int32_t texels_x, texels_z;
    uint32_t layer_count, fallback_layer;
    karst_chunking chunking;
    int32_t chunks_x, chunks_z; /**< How many chunks there are. Those on the north and east edges may be partial. */
    karst_transform transform;
    uint64_t hole_count;          /**< How many cells are holes. */
    uint64_t revision;            /**< Starts at 1, and grows with each change (see edit.h). */
    uint64_t cave_triangle_count; /**< Of caves and volumes (see caves.h). */
    bool read_only;               /**< It came from karst_terrain_extract(), and takes no edits. */
    /**
     * It belongs to a world (see world.h), so `heights` and the counts of holes and cave triangles grow more exact as
     * tiles arrive. Without a bake, those counts cover only the full-detail tiles in memory.
     */
    bool streamed;
} karst_terrain_info;

/** The result lives as long as the terrain, and stays current. */
KARST_API const karst_terrain_info *karst_terrain_get_info(const karst_terrain *terrain);

/** Returns the bytes that the terrain has allocated. */
KARST_API size_t karst_terrain_memory(const karst_terrain *terrain);

/** Returns the layer's name, which lives as long as the terrain, or NULL when there is no such layer. */
KARST_API const char *karst_layer_name(const karst_terrain *terrain, uint32_t layer);

/** Returns the index of the layer with this name, or -1. */
KARST_API int32_t karst_layer_find(const karst_terrain *terrain, const char *name);

/** These two convert a point between local space and world space, as for a brush at a ray's hit. */
KARST_API karst_vec3 karst_point_to_world(const karst_terrain *terrain, karst_vec3 local);
KARST_API karst_vec3 karst_point_to_local(const karst_terrain *terrain, karst_vec3 world);

/** Converts a place in world space to fractional sample indices. Past the terrain's edge they are not clamped. */
KARST_API karst_vec2 karst_point_to_sample(const karst_terrain *terrain, double x, double z);

/** Returns the point of the ground at fractional sample indices, in world space. */
KARST_API karst_vec3 karst_sample_to_world(const karst_terrain *terrain, double sample_x, double sample_z);

#endif
