#include "core/base/desc.h"
#include "karst/environment.h"
#include "karst/material.h"

KARST_DEFINE_DEFAULT(karst_layer_desc, .tiling = 8, .color = {1, 1, 1}, .roughness = -1, .normal_strength = 1,
                     .variation = 1, .hide_tiling = true)
KARST_DEFINE_DEFAULT(karst_color_map_desc, .strength = 1)
KARST_DEFINE_DEFAULT(karst_material_desc, .roughness = 0.9, .height_blend = 0.6, .variation = 1, .variation_scale = 300,
                     .texture_mebibytes = 512)
KARST_DEFINE_DEFAULT(karst_environment_desc, .sea_color = {0.03, 0.2, 0.3}, .sea_clarity = 12, .sea_waves = 1,
                     .sun_azimuth = 235, .sun_elevation = 26, .sun_intensity = 1, .sun_size = 1.5, .sky_intensity = 1,
                     .clouds = 0.35, .haze = 1, .fog_thickness = 50)
