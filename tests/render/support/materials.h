/** Materials for the stage, and small images to make them from. */
#ifndef KARST_TESTS_RENDER_SUPPORT_MATERIALS_H
#define KARST_TESTS_RENDER_SUPPORT_MATERIALS_H

#include "render/support/stage.h"

/** What material_shot() shows. Tests change these freely. */
extern karst_material_desc material;
extern karst_layer_desc layers[KARST_MAX_LAYERS];

/** Stages the terrain, with white layers that have no variation and repeat as they are. */
void stage_white_layers(karst_terrain *terrain);

karst_status try_material(karst_error *error);

/** Sets the material, and takes a shot. */
const shot *material_shot(karst_camera camera);

/** Straight down on the origin from this height, with north up. */
karst_camera from_above(double metres);

/** A square RGB image, which is good until sixteen more have been made. `u` and `v` are from 0 to 1. */
const karst_image *make_image(uint32_t side, karst_vec3 (*color)(double u, double v));
const karst_image *solid_image(uint8_t red, uint8_t green, uint8_t blue);

void set_color(karst_layer_desc *layer, double red, double green, double blue);

/** Level ground of 256 m, whose layers have these weights on a grid of `side` by `side` texels. */
karst_terrain *make_painted_terrain(uint32_t layer_count, uint32_t fallback, uint32_t side,
                                    uint8_t (*weight)(uint32_t layer, uint32_t x, uint32_t z));
karst_terrain *make_level_terrain(void);

/** The standard deviation of lightness. */
double contrast(const shot *picture);

#endif
