/** An entry's models on the GPU: two levels of mesh, their images, and the impostors that stand in from afar. */
#ifndef KARST_RENDER_FOLIAGE_FIGURE_H
#define KARST_RENDER_FOLIAGE_FIGURE_H

#include "core/model/foot.h"
#include "render/gpu/resources.h"

enum {
    MESH_LEVELS = 2,
    IMPOSTOR_SIDE = 128,
    IMPOSTOR_COLUMNS = 8, /**< Views around the model. */
    IMPOSTOR_ROWS = 5     /**< Views from level to straight down. */
};

/** PlantVertex in plant.wgsl. */
typedef struct figure_vertex {
    float position[3];
    uint32_t level;
    float normal[3], openness;
    float color[3], translucency; /**< The colour is raised to 1 / 2.2, to multiply sRGB texels. */
    float uv[2];
    uint32_t layer;
    uint32_t sampler; /**< Two bits for each karst_wrap, U first, and then one for nearest. */
} figure_vertex;

/** PlantShape in plant.wgsl. Lengths are metres at a scale of 1. */
typedef struct figure_shape {
    float middle, radius; /**< Of a sphere around it, on its axis. */
    float half_width, translucency;
    float spans[IMPOSTOR_ROWS][4]; /**< For each row of views, its lower and upper edge from the middle. */
} figure_shape;

/** The figure as it is put together, before it is uploaded. */
typedef struct figure_draft {
    figure_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_counts[MESH_LEVELS];
    uint8_t *texels; /**< Square layers of RGBA, cut out where alpha is below half. */
    uint32_t side, layer_count;
} figure_draft;

typedef struct karst_figure {
    WGPUBuffer vertices, indices;
    uint32_t index_counts[MESH_LEVELS];
    karst_texture images;
    karst_texture impostors; /**< A layer of colour and alpha, and one of normals and openness. */
    figure_shape shape;
    karst_model_foot foot;
    karst_wind wind; /**< With its defaults settled. */
    double sway;     /**< The farthest that it moves a vertex. */
} karst_figure;

/** For an entry that has a model or names a built-in one. Destroy it even after a failure. */
karst_status karst_figure_create(karst_figure *figure, karst_gpu *gpu, const karst_scatter_entry *entry,
                                 karst_error *error);
void karst_figure_destroy(karst_figure *figure, karst_gpu *gpu);

/** Measures the draft, and draws and uploads its impostors. */
karst_status karst_impostors_create(karst_figure *figure, karst_gpu *gpu, const figure_draft *draft,
                                    karst_error *error);

/**
 * Uploads every mip level of a layer, with alpha scaled so that each level covers as much as the first (Castaño,
 * 2010). `companion`, if not NULL, becomes the next layer, filtered by the same alpha. Both are overwritten.
 */
karst_status karst_upload_cutout(karst_gpu *gpu, const karst_texture *texture, uint32_t layer, uint8_t *texels,
                                 uint8_t *companion, karst_error *error);

#endif
