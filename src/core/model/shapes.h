/** The shapes of a scatter entry's model, with the entry's material on them. */
#ifndef KARST_CORE_MODEL_SHAPES_H
#define KARST_CORE_MODEL_SHAPES_H

#include "karst/prototype.h"

/** How a model is best drawn; see karst_prototype. */
typedef struct karst_model_style {
    double lod_pixels[KARST_MESH_LEVELS];
    bool grows_upright, takes_ground_color;
} karst_model_style;

/** For a tree, and for any model of a user's. */
#define DEFAULT_LOD_PIXELS 170, 50

typedef struct karst_model_shapes {
    uint32_t count;
    karst_model *model; /**< Shape 0, with the parts, indices and images that all share. */
    karst_model_vertex *vertices[KARST_BUILT_IN_SHAPES]; /**< Of each shape after the first. */
    karst_model_style style;
} karst_model_shapes;

/** The shapes of a built-in model. With `for_image`, its leaves are cards that can show any image. */
karst_status karst_model_shapes_grow(karst_model_shapes *shapes, const char *name, bool for_image,
                                     const karst_host *host, karst_error *error);

/** A checked copy of one of an entry's models, or with NULL its built-in one. Release them even after a failure. */
karst_status karst_model_shapes_create(karst_model_shapes *shapes, const karst_scatter_entry *entry,
                                       const karst_model *model, const karst_host *host, karst_error *error);
void karst_model_shapes_release(karst_model_shapes *shapes, const karst_host *host);

/** A view of one shape, which lives as long as they do. */
static inline karst_model model_shape(const karst_model_shapes *shapes, uint32_t shape) {
    karst_model view = *shapes->model;
    view.vertices = shape > 0 ? shapes->vertices[shape] : view.vertices;
    return view;
}

#endif
