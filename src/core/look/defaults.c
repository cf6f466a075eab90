#include "core/base/desc.h"
#include "karst/environment.h"
#include "karst/material.h"

KARST_DEFINE_DEFAULT(karst_layer_desc, .tiling = 8, .color = {1, 1, 1})
KARST_DEFINE_DEFAULT(karst_material_desc, .roughness = 0.9)
KARST_DEFINE_DEFAULT(karst_environment_desc, .sun_azimuth = 235, .sun_elevation = 32)
