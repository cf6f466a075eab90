/** What look.wasm exports: a document's material for other engines. Pixels are RGBA, and rows run from the south. */
#ifndef KARST_WEB_LOOK_H
#define KARST_WEB_LOOK_H

#include "karst/document.h"

typedef struct web_look web_look;

karst_status web_look_create(const karst_terrain *terrain, const karst_document *document, const karst_host *host,
                             web_look **look, karst_error *error);
void web_look_destroy(web_look *look);

typedef struct web_layer_look {
    double tiling;
    bool triplanar;
    double tint[3]; /**< Linear. */
    double roughness, normal_strength;
    uint32_t albedo_side, normal_side; /**< Pixels along the longer side of each image; 0 without one. */
} web_layer_look;

web_layer_look web_look_layer(const web_look *look, uint32_t index);

/** A layer's albedo or its normal map, which it must have, scaled to `side` pixels. */
karst_status web_look_layer_image(web_look *look, uint32_t index, bool normal, uint32_t side, uint8_t *rgba,
                                  karst_error *error);

/** The blended colour of some cells. `scale`, the pixels along a cell, stays as first given. */
karst_status web_look_bake(web_look *look, karst_region cells, uint32_t scale, uint8_t *rgba, karst_error *error);

#endif
