/** One entry in one view. Core picks its tiles; the GPU culls their instances, and lists them by level of detail. */
#ifndef KARST_RENDER_FOLIAGE_BATCH_H
#define KARST_RENDER_FOLIAGE_BATCH_H

#include "core/draw/tile_choice.h"
#include "render/foliage/canopy.h"
#include "render/foliage/gpu_prototype.h"
#include "render/foliage/tiles.h"

#include <math.h>

enum {
    PLANT_LEVELS = KARST_MESH_LEVELS + 1, /**< The last is the impostor. */
    EYE_VIEW = CANOPY_MAPS,               /**< The views before it are the canopy's maps. */
    PLANT_VIEWS,
    LIST_HEAD_BYTES = 96, /**< The arguments of the three draws, and the counts: see PlantLists in plant.wgsl. */
    DRAW_ARGUMENT_BYTES = 20
};

/** Sizes on screen, in pixels, up to which the compute rasteriser draws things. 0 leaves them to the hardware. */
typedef struct splat_limits {
    double triangle;      /**< The square root of a mesh's mean triangle. */
    double impostor;      /**< Its radius. */
    double tiny_impostor; /**< The same, for one that a single thread of the culling pass draws. */
    /** If above 0, it draws all leaves whatever their size, and solid parts from this many metres at a scale of 1. */
    double solid_distance;
} splat_limits;

/** A card for games has a strong rasteriser, which compute shaders beat only on very small things. */
#define GAME_GPU_SPLAT_LIMITS ((splat_limits){.triangle = 12, .impostor = 12, .tiny_impostor = 3})
/** A data centre's card rasterises on a few of its processors, and computes on all of them. */
#define COMPUTE_GPU_SPLAT_LIMITS                                                                                       \
    ((splat_limits){.triangle = 200, .impostor = 20, .tiny_impostor = 3, .solid_distance = 8})
#define SOFTWARE_SPLAT_LIMITS ((splat_limits){.tiny_impostor = 2})

/** Positions are in world axes, from the eye. */
typedef struct plant_view {
    uint32_t index;
    karst_vec3 eye, to_sun;
    float matrix[16];
    bool culling;
    const karst_viewpoint *viewpoint; /**< The same camera, for choosing tiles. */
    const karst_horizon *horizon;     /**< For the eye: the draw list's. */
    double focal_pixels, lod_bias;    /**< For the eye. */
    splat_limits splat_limits;
    karst_vec3 to_light; /**< For a map. */
    double texel;
    double time;
} plant_view;

typedef struct plant_batch {
    WGPUBuffer uniforms, jobs;
    uint32_t job_count, instance_count;
    bool has_draws[PLANT_LEVELS]; /**< Whether a level may have anything for the hardware to draw. */
    bool needs_sorting; /**< The hardware draws leaves of the full mesh, which are best drawn from near to far. */
    uint32_t most_splatted[PLANT_LEVELS]; /**< The most instances that it may have for the compute rasteriser. */
} plant_batch;

/** An entry that is drawn. */
typedef struct karst_stand {
    uint32_t index; /**< Of its entry. */
    const karst_scatter_info *info;
    karst_gpu_prototype prototype;
    karst_tile_pool pool;
    plant_batch batches[PLANT_VIEWS];
    WGPUBuffer lists; /**< Each view fills and draws them in turn. */
    struct plant_job *jobs;
    size_t job_capacity;
} karst_stand;

/** Fills the stand's batch for a view, and makes room in its lists. */
karst_status karst_batch_prepare(karst_stand *stand, karst_gpu *gpu, const plant_view *view, karst_error *error);

/** How far an instance can reach from where it stands. */
static inline double stand_reach(const karst_stand *stand) {
    return prototype_reach(&stand->prototype.info, window_largest_scale(&stand->pool.window));
}

static inline bool takes_ground_color(const karst_stand *stand) {
    return stand->prototype.info.ground_color[1] > 0;
}

#endif
