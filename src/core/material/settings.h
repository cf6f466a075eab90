/** Reading the host's description of a material. An error's pointer names the value as a document would. */
#ifndef KARST_CORE_MATERIAL_SETTINGS_H
#define KARST_CORE_MATERIAL_SETTINGS_H

#include "karst/error.h"
#include "karst/material.h"

/** Each fills in the defaults, and checks the numbers. A material with no layers gets plain grey ones. */
karst_status karst_read_material(karst_material_desc *material, const karst_material_desc *given, uint32_t layer_count,
                                 karst_error *error);
karst_status karst_read_layer(karst_layer_desc *layer, const karst_material_desc *material, uint32_t index,
                              karst_error *error);
karst_status karst_read_color_map(karst_color_map_desc *map, const karst_material_desc *material, karst_error *error);

#endif
