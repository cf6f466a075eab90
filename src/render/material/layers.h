/** The layers on the GPU: two texture arrays, and a table that says how each layer uses them. */
#ifndef KARST_RENDER_MATERIAL_LAYERS_H
#define KARST_RENDER_MATERIAL_LAYERS_H

#include "render/gpu/resources.h"

/** A texture shows at this many scales, each this much larger than the last. As in layers.wgsl. */
enum { LAYER_OCTAVES = 5, LAYER_OCTAVE_RATIO = 7 };

typedef struct karst_layers {
    uint32_t count;
    bool has_heights;      /**< Some layer has an albedo or a height map. */
    double largest_repeat; /**< Metres, of the layers with images. */
    struct layer_record *records;
    double *tilings;
    WGPUBuffer table;
    karst_texture colors, details;
} karst_layers;

/** `material` is from karst_read_material(). Destroy them even after a failure. */
karst_status karst_layers_create(karst_layers *layers, karst_gpu *gpu, const karst_material_desc *material,
                                 karst_error *error);
void karst_layers_destroy(karst_layers *layers, karst_gpu *gpu);

/** Shaders know positions only from the eye. This tells them where in each texture the eye is. */
void karst_layers_anchor(karst_layers *layers, karst_gpu *gpu, karst_vec3 eye);

#endif
