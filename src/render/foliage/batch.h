/** One entry in one view. The CPU picks its tiles; the GPU culls their instances, and lists them by level of detail. */
#ifndef KARST_RENDER_FOLIAGE_BATCH_H
#define KARST_RENDER_FOLIAGE_BATCH_H

#include "render/foliage/canopy.h"
#include "render/foliage/figure.h"
#include "render/foliage/tiles.h"

enum {
    PLANT_LEVELS = MESH_LEVELS + 1, /**< The last is the impostor. */
    EYE_VIEW = CANOPY_MAPS,         /**< The views before it are the canopy's maps. */
    PLANT_VIEWS,
    LIST_HEAD_BYTES = 64, /**< The arguments of the three draws, at the front of PlantLists in plant.wgsl. */
    DRAW_ARGUMENT_BYTES = 20
};

/** Positions are in world axes, from the eye. */
typedef struct plant_view {
    uint32_t index;
    karst_vec3 eye, to_sun;
    float matrix[16];
    bool culling;
    double focal_pixels, lod_bias; /**< For the eye. */
    double speck_pixels;           /**< The radius below which it is drawn by the culling pass; 0 for none. */
    karst_vec3 to_light;           /**< For a map. */
    double texel;
    double time;
} plant_view;

typedef struct plant_batch {
    WGPUBuffer uniforms, jobs;
    uint32_t job_count, instance_count;
    bool lists[PLANT_LEVELS]; /**< Whether a level may have anything to draw. */
} plant_batch;

/** An entry that is drawn. */
typedef struct karst_stand {
    const karst_scatter_info *info;
    karst_figure figure;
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
    const figure_shape *shape = &stand->figure.shape;
    return stand->info->entry->scale.high *
               (shape->radius + stand->figure.foot.deepest + (shape->middle < 0 ? -shape->middle : shape->middle)) +
           stand->figure.sway;
}

#endif
