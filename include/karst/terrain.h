/**
 * The terrain: a grid of heights, with layer weights and holes.
 *
 * Functions that take a `const karst_terrain *` may run on any number of threads at once. Those that take a
 * `karst_terrain *` must not overlap with anything else on that terrain, unless they say otherwise.
 */
#ifndef KARST_TERRAIN_H
#define KARST_TERRAIN_H

#include "karst/detail.h"
#include "karst/erosion.h"
#include "karst/host.h"
#include "karst/noise.h"
#include "karst/rules.h"

#define KARST_MAX_SAMPLES 16385 /**< Along each side; stream a larger terrain (see world.h). */
#define KARST_MAX_LAYERS 255
#define KARST_MAX_RULES 1024
#define KARST_MAX_METRES 1e9 /**< No height or size may be larger in magnitude. */

typedef struct karst_terrain karst_terrain;

/** The shape of the ground between samples. */
typedef enum karst_surface {
    /** What is drawn: two triangles a cell, the diagonal from its south-east to its north-west corner. */
    KARST_SURFACE_TRIANGLES = 0,
    KARST_SURFACE_BILINEAR = 1
} karst_surface;

/** How the ground is cut into chunk meshes (see chunks.h). */
typedef struct karst_chunking {
    uint32_t size;       /**< Cells a side, a multiple of 2^(lod_levels - 1), up to 16384; default 64. */
    uint32_t lod_levels; /**< 1 to 8; default 4. */
    double lod_distance; /**< Metres at which level 1 starts; each further level doubles it. Default 96. */
    double skirt_depth;  /**< Metres, from 0; default 2. */
} karst_chunking;

/**
 * Supplies a terrain's heights a region at a time, in metres, row by row from the south with no gaps. Sample i of a
 * `level` must be exactly the terrain's sample i * 2^level, or its last sample if that lies past the edge. It may be
 * called from any thread, by several at once. On failure it fills in `error`.
 */
typedef karst_status karst_height_reader(void *user, karst_region samples, int32_t level, float *heights,
                                         karst_error *error);

/** How to build a terrain. Whatever it points to is copied. */
typedef struct karst_terrain_desc {
    uint32_t struct_size;
    uint32_t samples_x, samples_z; /**< From 2 to KARST_MAX_SAMPLES, or more for a world; default 513. */
    karst_surface surface;         /**< What queries answer. */
    double width, depth;           /**< Metres between the outer samples; default 512. */
    const float *heights;          /**< Metres, row by row from the south edge. */
    const karst_noise_desc *noise; /**< Used when `heights` is NULL. With neither, the ground is level at 0. */
    const karst_image *holes;      /**< Stretched over the cells: a hole where its first channel is above half. */

    uint32_t layer_count;           /**< 1 to 255; default 1. */
    uint32_t fallback_layer;        /**< Takes whatever weight no other layer has; default 0. */
    const char *const *layer_names; /**< `layer_count` different names, or NULL for "ground", "layer1", ... */
    uint32_t rule_count;
    uint32_t control_map_count; /**< 0, or one for every four layers. Not together with rules. */
    const karst_rule_desc *rules;
    /** Painted weights, all of one size: layer n is channel n % 4 of map n / 4. Missing alpha paints nothing. */
    const karst_image *control_maps;

    karst_chunking chunking;
    /** As ignifx: gradients are halved on the border, and a slope band fades at 0 and 90 too. */
    bool ignifx_edges;
    const karst_host *host;
    const karst_erosion_desc *erosion; /**< Applied to the heights or the noise; NULL for none. */

    uint32_t brush_count, tag_count;
    const struct karst_brush_desc *brushes; /**< See brush.h. */
    const char *const *tags;                /**< A brush that has tags acts only if one of them is here. */
    const void *sculpt;                     /**< The bytes of a sculpt file (see sculpt.h), or NULL. */
    size_t sculpt_size;
    bool quiet; /**< No warnings of these brushes and this sculpting; a document gives its own, with lines. */

    uint32_t volume_count;
    const struct karst_volume_desc *volumes; /**< See volume.h. */

    karst_height_reader *read_heights; /**< Used when `heights` is NULL, in place of `noise`. */
    void *heights_user;                /**< The reader's first argument. It is not copied. */
    /**
     * A number that changes whenever the reader's heights do, such as a hash of a file's name, size and time, or 0 for
     * none. With it, erosion is found in the host's cache without reading every height.
     */
    uint64_t heights_stamp;

    /** Makes the grid finer than `samples_x` and `samples_z`, which stay those of the heights. NULL for none. */
    const karst_detail_desc *detail;

    const struct karst_water_desc *water; /**< Lakes and rivers (see water.h), or NULL. */
    double sea_level; /**< Local metres. Lower ground is under the sea. The default, -INFINITY, is no sea. */
} karst_terrain_desc;
KARST_DECLARE_DEFAULT(karst_terrain_desc)

/** The grid that a valid description's terrain will have, after `detail`. */
KARST_API karst_grid karst_terrain_desc_grid(const karst_terrain_desc *desc);

/** On failure nothing stays allocated. The error's pointer names the value as a document would. */
KARST_API karst_status karst_terrain_create(const karst_terrain_desc *desc, karst_terrain **terrain,
                                            karst_error *error);

/** NULL is allowed. A world's terrain is left for karst_world_close(). */
KARST_API void karst_terrain_destroy(karst_terrain *terrain);

/** Local to world space: scale, then turn, then move. */
typedef struct karst_transform {
    karst_vec3 position;
    karst_vec3 scale; /**< Each from 1e-6 to 1e6; at first 1. */
    double yaw;       /**< Degrees about Y, clockwise from above: 90 turns local north to world east. */
} karst_transform;

KARST_API karst_status karst_terrain_set_transform(karst_terrain *terrain, const karst_transform *transform,
                                                   karst_error *error);

/** Facts about a terrain, in local space. Later versions may append fields. */
typedef struct karst_terrain_info {
    int32_t samples_x, samples_z;
    double width, depth;
    double spacing_x, spacing_z; /**< Metres between samples. */
    karst_range heights;         /**< The lowest and the highest sample. */
    karst_surface surface;
    /** The weight grid, whose texels tile the terrain: one a cell, or a painted map's own size. */
    int32_t texels_x, texels_z;
    uint32_t layer_count, fallback_layer;
    karst_chunking chunking;
    int32_t chunks_x, chunks_z; /**< Those on the north and east edges may be partial. */
    karst_transform transform;
    uint64_t hole_count;          /**< In cells. */
    uint64_t revision;            /**< Starts at 1, and grows with each change (see edit.h). */
    uint64_t cave_triangle_count; /**< Of caves and volumes (see caves.h). */
    bool read_only;               /**< It is from karst_terrain_extract(), and takes no edits. */
    /** It belongs to a world (see world.h). `heights` and the two counts then grow more exact as tiles arrive.
     * Without a bake, the counts are of the full-detail tiles in memory. */
    bool streamed;
} karst_terrain_info;

/** Lives as long as the terrain, and stays current. */
KARST_API const karst_terrain_info *karst_terrain_get_info(const karst_terrain *terrain);

/** Bytes that the terrain has allocated. */
KARST_API size_t karst_terrain_memory(const karst_terrain *terrain);

/** NULL when there is no such layer. */
KARST_API const char *karst_layer_name(const karst_terrain *terrain, uint32_t layer);

/** The layer's index, or -1. */
KARST_API int32_t karst_layer_find(const karst_terrain *terrain, const char *name);

KARST_API karst_vec3 karst_local_to_world(const karst_terrain *terrain, karst_vec3 local);
KARST_API karst_vec3 karst_world_to_local(const karst_terrain *terrain, karst_vec3 world);

/** Fractional sample indices, not clamped. */
KARST_API karst_vec2 karst_world_to_sample(const karst_terrain *terrain, double x, double z);

/** The point of the ground at fractional sample indices. */
KARST_API karst_vec3 karst_sample_to_world(const karst_terrain *terrain, double sample_x, double sample_z);

#endif
