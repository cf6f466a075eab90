#include "core/material/texture_sets.h"

#include "core/base/error.h"
#include "core/base/pixels.h"
#include "karst/document.h"

static karst_status find_or_add(karst_texture_sets *sets, int kind, karst_map_pair set, uint32_t *index,
                                karst_error *error) {
    for (*index = 0; *index < sets->counts[kind]; ++*index) {
        const karst_map_pair *other = &sets->sets[kind][*index];
        if (other->green_down == set.green_down && karst_images_equal(other->image, set.image) &&
            karst_images_equal(other->scalar, set.scalar)) {
            return KARST_OK;
        }
    }
    if (*index == KARST_MAX_TEXTURE_SETS) {
        return KARST_FAIL_LIMIT(error, "the layers use more than the limit of %d different %s; let some share images",
                                KARST_MAX_TEXTURE_SETS,
                                kind == COLOR_SETS ? "albedos (each with its height map)"
                                                   : "normal maps (each with its roughness map)");
    }
    sets->sets[kind][sets->counts[kind]++] = set;
    return KARST_OK;
}

static karst_status add_layer(karst_texture_sets *sets, const karst_layer_desc *layer, karst_layer_sets *used,
                              karst_error *error) {
    const karst_image *maps[8] = {layer->albedo,        layer->height_map,        layer->normal,
                                  layer->roughness_map, layer->wall_albedo,       layer->wall_height_map,
                                  layer->wall_normal,   layer->wall_roughness_map};
    used->has_wall = false;
    for (size_t i = 0; i < 8; i++) {
        KARST_TRY(karst_take_image(&maps[i], error));
        used->has_wall |= i >= 4 && maps[i];
    }
    for (size_t face = 0; face < 2; face++) {
        const karst_image **own = face == 1 && used->has_wall ? maps + 4 : maps;
        const karst_map_pair colors = {own[0], own[1], false};
        const karst_map_pair details = {own[2], own[3], own[2] && layer->green_down};
        KARST_TRY(find_or_add(sets, COLOR_SETS, colors, &used->indices[face][COLOR_SETS], error));
        KARST_TRY(find_or_add(sets, DETAIL_SETS, details, &used->indices[face][DETAIL_SETS], error));
    }
    return KARST_OK;
}

karst_status karst_texture_sets_add(karst_texture_sets *sets, const karst_layer_desc *layer, uint32_t index,
                                    karst_layer_sets *used, karst_error *error) {
    const karst_status status = add_layer(sets, layer, used, error);
    if (status != KARST_OK) {
        karst_error_set_pointer(error, "/layers/%u", (unsigned)index);
    }
    return status;
}

karst_status karst_take_image(const karst_image **image, karst_error *error) {
    const karst_image *given = *image;
    if (!given || !given->pixels) {
        *image = NULL;
        return KARST_OK;
    }
    if (!karst_image_is_usable(given)) {
        return KARST_FAIL_ARGUMENT(error, "an image needs a size, 1 to 4 channels and a known type of pixel");
    }
    if (given->width > KARST_MAX_TEXTURE_SIDE || given->height > KARST_MAX_TEXTURE_SIDE) {
        return KARST_FAIL_LIMIT(error, "an image is %ux%u, and the limit is %d pixels a side; scale it down",
                                (unsigned)given->width, (unsigned)given->height, KARST_MAX_TEXTURE_SIDE);
    }
    return KARST_OK;
}
