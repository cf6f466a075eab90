/**
 * The draw list says what to draw for a camera, and what to upload first. It serves any renderer that has textures,
 * uniforms and instanced draws, such as OpenGL 3.3 or WebGL2, and Karst's own renderer uses it too. It follows edits
 * and a world's tiles, and uploads only what changed. docs/drawing.md shows it at work.
 *
 * The ground is drawn as patches, which are instances of one small grid. Their heights and layer weights lie in pages,
 * within pools that the host keeps on the GPU. Karst's shaders give positions in metres from the eye, along the
 * left-handed axes of world space, so a right-handed host negates their Z.
 *
 * This header is experimental (see base.h). One thread at a time may use a list, and not during a commit of its
 * terrain.
 */
#if !defined(KARST_DRAW_H) && !defined(KARST_STABLE_ONLY)
#define KARST_DRAW_H

#include "karst/prototype.h"
#include "karst/water.h"
#include "karst/world.h"

#define KARST_PATCH_CELLS 32  /**< Along a patch's side. */
#define KARST_POOL_WIDTH 2048 /**< Words in a row, when a pool is held as a texture. */

typedef struct karst_draw_list karst_draw_list;

/** Arrays of 32-bit words that the host keeps on the GPU. Shaders read all but the index buffers by word. */
typedef enum karst_draw_pool {
    KARST_POOL_PATCH_INDICES = 0, /**< An index buffer for patches, which never changes. They have no vertex buffer. */
    KARST_POOL_CAVE_INDICES = 1,  /**< An index buffer for caves. Each index is a vertex of the pool below. */
    KARST_POOL_CAVE_VERTICES = 2,
    KARST_POOL_HEIGHTS = 3, /**< Pages of heights and holes, after their page table. */
    KARST_POOL_BLENDS = 4,  /**< Pages of layer weights, after their page table. */
    KARST_POOL_COUNT = 5    /**< Later versions may add pools, which a host can ignore. */
} karst_draw_pool;

/** Words to copy into a pool. They are valid only during the callback. */
typedef struct karst_upload {
    karst_draw_pool pool;
    uint32_t first, count;        /**< In words, for a host that holds the pool as a buffer. */
    uint32_t x, y, width, height; /**< The same words as a rectangle, for one that holds it as a texture. */
    const uint32_t *words;
} karst_upload;

/** Makes a pool of this many rows of KARST_POOL_WIDTH words, or frees it for 0 rows. `error` may be NULL. */
typedef karst_status karst_pool_resize(void *user, karst_draw_pool pool, uint32_t rows, karst_error *error);
/** Copies words into a pool. */
typedef void karst_pool_write(void *user, const karst_upload *upload);

typedef struct karst_draw_list_desc {
    uint32_t struct_size;
    karst_pool_resize *resize;
    karst_pool_write *write;
    void *user; /**< The first argument of both callbacks. */
    /**
     * The most rows of each pool, up to 16384; a row is 8 KiB. A terrain takes only what it can use. When a pool is
     * full, far ground is coarser and far caves are closed. Defaults: 4096 for pages, and 2048 for each pool of caves.
     */
    uint32_t height_rows, blend_rows, cave_rows;
    /**
     * The pools of caves start small and grow, so `resize` must keep their words. By default each pool is made once.
     */
    bool growing;
    bool water; /**< Whether to list lakes and rivers; default true. */
    const karst_host *host;
} karst_draw_list_desc;
KARST_DECLARE_DEFAULT(karst_draw_list_desc)

/** The terrain is borrowed, and may be a world's. The pools of caves are made later, when the terrain has some. */
KARST_EXPERIMENTAL karst_status karst_draw_list_create(const karst_terrain *terrain, const karst_draw_list_desc *desc,
                                                       karst_draw_list **list, karst_error *error);

/** It calls none of the callbacks, so the host frees its pools itself. NULL is allowed. */
KARST_EXPERIMENTAL void karst_draw_list_destroy(karst_draw_list *list);

/**
 * Lists the instances of this scatter too, in place of any earlier one, or with NULL lists none. `prototypes` has one
 * for each entry, which is NULL for an entry that is not drawn. The scatter and each prototype are borrowed. It is best
 * to make the scatter `on_demand`.
 */
KARST_EXPERIMENTAL karst_status karst_draw_list_set_scatter(karst_draw_list *list, const karst_scatter *scatter,
                                                            const karst_prototype *const *prototypes,
                                                            karst_error *error);

/** A camera, and how finely to draw for it. */
typedef struct karst_draw_view {
    uint32_t struct_size;
    uint32_t conventions; /**< KARST_RIGHT_HANDED when `eye`, `matrix` and `to_sun` have north at -Z. */
    karst_vec3 eye;       /**< In world space. */
    /**
     * From positions relative to `eye` to clip space, column by column. It may have any depth range, or be
     * orthographic.
     */
    float matrix[16];
    double far_distance;     /**< Metres ahead; default INFINITY. */
    uint32_t picture_height; /**< Pixels; default 1080. */
    double pixel_error;      /**< How far on screen the mesh may stray from the ground; default 2. */
    /** Seconds. While it advances, new tiles and caves come in over a few frames; otherwise they all come at once. */
    double time;
    bool frustum_culling; /**< Default true. */
    bool horizon_culling; /**< Leaves out what nearer ground hides; default true. */
    /** Within this many metres, what is out of sight is still listed for the host's shadow maps. Default 0. */
    double shadow_distance;
    /** Optional: the direction of the sun, to leave out casters whose shadows fall away from the view. */
    karst_vec3 to_sun;
    double displacement;   /**< The most metres by which the vertex shader moves the ground. */
    double vertex_spacing; /**< Above 0, vertices near the eye come down to this many metres apart, for displacement. */
    uint32_t page_budget;  /**< The most pages of layer weights to upload at once; 0, the default, is no limit. */
    /**
     * The most triangles in sight; default 1,500,000, and 0 is no limit. The ground grows coarser once it takes half of
     * them, and scatter fits into the rest by changing level sooner.
     */
    uint32_t triangle_limit;
    uint64_t hidden_entries; /**< A bit for each scatter entry to leave out, which then costs nothing. */
} karst_draw_view;
KARST_DECLARE_DEFAULT(karst_draw_view)

/** One instance of a grid of 32 by 32 cells: KarstPatch in the shaders, or three attributes of four words. */
typedef struct karst_patch {
    float side_morphs[4]; /**< Replace `morph` along the south, east, north and west sides. */
    int32_t x, z;         /**< The sample at its south-west corner. */
    int32_t level;        /**< Its vertices are 2^level samples apart. It is below 0 only for `vertex_spacing`. */
    float morph;          /**< 0 is the shape of the next coarser level, and 1 its own. */
    uint32_t first_word;  /**< Where the pool of heights holds that corner. */
    uint32_t wall_side;   /**< For a wall, the side of the terrain that it is under. */
    uint32_t padding[2];
} karst_patch;

typedef enum karst_patch_kind {
    KARST_PATCHES_GROUND = 0,
    KARST_PATCHES_CUT = 1,   /**< Ground in which caves replace some cells. It takes the same shaders. */
    KARST_PATCHES_WALLS = 2, /**< Under the terrain's edge. */
    KARST_PATCH_KINDS = 3
} karst_patch_kind;

/** One instanced draw call, with 32-bit indices from KARST_POOL_PATCH_INDICES. */
typedef struct karst_patch_batch {
    const karst_patch *patches;
    uint32_t count;        /**< How many patches are in sight. They come first, from near to far. */
    uint32_t shadow_count; /**< How many to draw into a shadow map: those, and then the ones that only cast shadows. */
    uint32_t first_index, index_count;
} karst_patch_batch;

/** One draw call, with 32-bit indices from KARST_POOL_CAVE_INDICES. */
typedef struct karst_cave_draw {
    uint32_t first_index, index_count;
} karst_cave_draw;

/** Two attributes of four floats. */
typedef struct karst_drawn_instance {
    /** Relative to the frame's `origin`. On a slope it is sunk, so that the foot meets the ground. */
    float position[3];
    float scale;
    float up[2];   /**< X and Z of its unit up axis; both 0 when it is upright. */
    float yaw;     /**< Radians, clockwise from above. karst_instance_axes() shows how it turns. */
    float variant; /**< The whole part is its shape, and the fraction a random number of its own. */
} karst_drawn_instance;

/** Written from KarstPlants in plant_library.wgsl. It is one entry's `karst_plant_uniforms`: copy it whole. */
typedef struct karst_instance_uniforms {
    float origin[3];
    float draw_distance;
    float wind[3];
    float color_variation;
    float middle;
    float half_width;
    float translucency;
    float grows_upright;
    float spans[5][4];
    uint32_t vertex_count;
    uint32_t padding_132[3];
} karst_instance_uniforms;

/** One instanced draw call of a prototype: one of its meshes, or its impostors. Neither has a vertex buffer. */
typedef struct karst_instance_batch {
    uint32_t entry;
    uint32_t level;                    /**< KARST_MESH_LEVELS for impostors, each of which is one quad. */
    uint32_t first_index, index_count; /**< Of the prototype, for a mesh. */
    const karst_drawn_instance *instances;
    uint32_t count; /**< How many instances are in sight. They come first, roughly from near to far. */
    /**
     * How many to draw into a shadow map: those, and then the ones that only cast shadows. It is 0 for an entry that
     * casts none.
     */
    uint32_t shadow_count;
    uint32_t version; /**< Grows when `instances` must be uploaded again. */
    const karst_instance_uniforms *uniforms;
} karst_instance_batch;

/** Some of the vertices and some of the indices of a karst_water_batch. Either count may be 0. */
typedef struct karst_water_range {
    uint32_t first_vertex, vertex_count, first_index, index_count;
} karst_water_range;

/** One draw call of the lakes and rivers in sight. The sea is left to the host, as a plane. */
typedef struct karst_water_batch {
    const karst_water_vertex *vertices; /**< They are morphed already, and relative to the frame's `origin`. */
    const uint32_t *indices; /**< Triangles that have gone out of sight may stay for a while, with every index 0. */
    uint32_t vertex_count, index_count;
    uint32_t version; /**< Changes when the mesh does. */
    /** A host that has the mesh of this version need upload only `changes`. It is 0 when all has changed. */
    uint32_t previous_version;
    const karst_water_range *changes;
    uint32_t change_count;
} karst_water_batch;

/** Written from KarstTerrain in terrain.wgsl, which explains it. Copy it whole. */
typedef struct karst_terrain_uniforms {
    float metres[3];
    float eye_height;
    int32_t eye_sample[2];
    float eye_fraction[2];
    int32_t cells[2];
    int32_t texels[2];
    float turn[2];
    float heights[2];
    uint32_t height_top;
    uint32_t blend_top;
    uint32_t light_level;
    uint32_t fallback_layer;
    float height_reach;
    float blend_reach;
    float wall_foot;
    float hole_share;
    int32_t origin[2];
    int32_t texel_origin[2];
    float texel_offset[2];
    float scenery;
    uint32_t padding_124[1];
} karst_terrain_uniforms;

/** What to draw. Later versions may append fields. */
typedef struct karst_draw_frame {
    uint32_t version; /**< Grows with each update that chose anew. While it stays, so do the other fields. */
    karst_terrain_uniforms uniforms;
    const karst_patch_batch *patches; /**< One for each karst_patch_kind. Their patches lie in one array, in order. */
    const karst_cave_draw *caves;
    uint32_t cave_count, cave_shadow_count; /**< As the counts of a karst_patch_batch. */
    const karst_instance_batch *instances;  /**< The same batches in every frame, many of them empty. */
    uint32_t instance_batch_count;
    karst_water_batch water;
    /** What instances and water are relative to, in left-handed world space. It follows the eye in long steps. */
    karst_vec3 origin;
    float origin_offset[3]; /**< `origin` minus the eye. */
    double focal_pixels;    /**< The pixels that one metre covers at a distance of one metre. */
    karst_focus focus;      /**< What a world must hold to look its best, for karst_world_set_focus(). */
    double pixel_error;     /**< The error that was kept to. It is above the one asked for only when a limit was met. */
    uint64_t triangles;     /**< The triangles in sight, of every kind. */
    uint32_t pages_uploaded; /**< The pages that the last update uploaded. */
} karst_draw_frame;

/**
 * Catches up with the terrain, chooses what to draw, and uploads what that needs through the host's callbacks. It costs
 * next to nothing while neither the view, apart from its time, nor the terrain has changed. After a failure there is
 * nothing to draw until the next success.
 */
KARST_EXPERIMENTAL karst_status karst_draw_list_update(karst_draw_list *list, const karst_draw_view *view,
                                                       karst_error *error);

/** The result lives as long as the list, and stays current. What it points to is valid until the next update. */
KARST_EXPERIMENTAL const karst_draw_frame *karst_draw_list_get_frame(const karst_draw_list *list);

#endif
