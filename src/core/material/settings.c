#include "core/material/settings.h"

#include "core/base/desc.h"
#include "core/base/error.h"
#include "core/material/texture_sets.h"
#include "karst/terrain.h"

#include <float.h>
#include <stdio.h>

typedef struct setting {
    const char *key;
    double value, low, high;
} setting;

/** `low` of DBL_MIN stands for "above 0". */
static karst_status check_settings(const char *parent, const setting *settings, size_t count, karst_error *error) {
    for (const setting *each = settings; each < settings + count; each++) {
        if (!(each->value >= each->low && each->value <= each->high)) {
            const karst_status status =
                each->low == DBL_MIN
                    ? KARST_FAIL_ARGUMENT(error, "must be a number above 0, not %g", each->value)
                    : KARST_FAIL_ARGUMENT(error, "must be from %g to %g, not %g", each->low, each->high, each->value);
            karst_error_set_pointer(error, "%s/%s", parent, each->key);
            return status;
        }
    }
    return KARST_OK;
}

karst_status karst_read_material(karst_material_desc *material, const karst_material_desc *given, uint32_t layer_count,
                                 karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_material_desc, material, given, error));
    if (material->layers && material->layer_count != layer_count) {
        return KARST_FAIL_ARGUMENT(error, "the material has %u layers and the terrain %u; give one for each",
                                   (unsigned)material->layer_count, (unsigned)layer_count);
    }
    material->layer_count = layer_count;
    const setting settings[] = {{"roughness", material->roughness, 0, 1},
                                {"metallic", material->metallic, 0, 1},
                                {"heightBlend", material->height_blend, 0, 1},
                                {"variation", material->variation, 0, 4},
                                {"variationScale", material->variation_scale, DBL_MIN, DBL_MAX},
                                {"textureMebibytes", material->texture_mebibytes, DBL_MIN, DBL_MAX}};
    return check_settings("/material", settings, sizeof settings / sizeof *settings, error);
}

karst_status karst_read_layer(karst_layer_desc *layer, const karst_material_desc *material, uint32_t index,
                              karst_error *error) {
    KARST_TRY(KARST_READ_DESC_AT(karst_layer_desc, layer, material->layers, index, error));
    if (!material->layers) {
        layer->color[0] = layer->color[1] = layer->color[2] = 0.5;
    }
    char parent[32];
    snprintf(parent, sizeof parent, "/layers/%u", (unsigned)index);
    const setting settings[] = {{"tiling", layer->tiling, DBL_MIN, DBL_MAX},
                                {"color", layer->color[0] + layer->color[1] + layer->color[2], -DBL_MAX, DBL_MAX},
                                {"roughness", layer->roughness < 0 ? 0 : layer->roughness, 0, 1},
                                {"normalStrength", layer->normal_strength, 0, 10},
                                {"variation", layer->variation, 0, 4},
                                {"relief", layer->relief, 0, 4}};
    return check_settings(parent, settings, sizeof settings / sizeof *settings, error);
}

karst_status karst_read_color_map(karst_color_map_desc *map, const karst_material_desc *material, karst_error *error) {
    KARST_TRY(KARST_READ_DESC(karst_color_map_desc, map, material->color_map, error));
    KARST_TRY(karst_take_image(&map->image, error));
    const setting settings[] = {{"mode", map->mode, KARST_COLOR_MAP_TINT, KARST_COLOR_MAP_REPLACE},
                                {"strength", map->strength, 0, 1},
                                {"distance/0", map->distance.low, 0, KARST_MAX_METRES},
                                {"distance/1", map->distance.high, map->distance.low, KARST_MAX_METRES}};
    return check_settings("/material/colorMap", settings, sizeof settings / sizeof *settings, error);
}
