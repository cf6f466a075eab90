#include "core/tile/check.h"
#include "core/base/error.h"
#include "core/base/pixels.h"
#include "core/detail/settings.h"
#include "core/drainage/watershed.h"
#include "core/erosion/erode.h"
#include "core/voxel/body/body.h"

#include <string.h>

#define SMALLEST_SIZE 1e-6

static karst_status check_size(double metres, const char *pointer, karst_error *error) {
    if (!(metres >= SMALLEST_SIZE && metres <= KARST_MAX_METRES)) {
        return KARST_FAIL_VALUE(error, pointer, "IGX-1601", "the size is %.10g; it must be from %.10g to %.10g metres",
                                metres, SMALLEST_SIZE, KARST_MAX_METRES);
    }
    return KARST_OK;
}

static karst_status check_grid(const karst_terrain_desc *desc, uint32_t max_samples, karst_error *error) {
    KARST_TRY(check_size(desc->width, "/size/width", error));
    KARST_TRY(check_size(desc->depth, "/size/depth", error));
    if (desc->samples_x < 2 || desc->samples_z < 2) {
        return KARST_FAIL_VALUE(error, "/resolution", "IGX-1602", "%u x %u samples is too few; each side needs 2",
                                desc->samples_x, desc->samples_z);
    }
    if (desc->samples_x > max_samples || desc->samples_z > max_samples) {
        const karst_status status = KARST_FAIL_LIMIT(error, "%u x %u samples is past the limit of %u a side",
                                                     desc->samples_x, desc->samples_z, max_samples);
        karst_error_set_pointer(error, "/resolution");
        return status;
    }
    if (desc->erosion) {
        const karst_grid grid = {(int32_t)desc->samples_x, (int32_t)desc->samples_z, desc->width, desc->depth};
        KARST_TRY(karst_erosion_check_spacing(grid, error));
    }
    KARST_TRY(karst_detail_check(desc, max_samples, error));
    if (desc->surface != KARST_SURFACE_TRIANGLES && desc->surface != KARST_SURFACE_BILINEAR) {
        return KARST_FAIL_VALUE(error, "/surface", "IGX-1601", "the surface must be triangles or bilinear");
    }
    if (desc->holes && !karst_image_is_usable(desc->holes)) {
        return KARST_FAIL_VALUE(error, "/holes", "IGX-1606", "the image of holes has no pixels");
    }
    return KARST_OK;
}

static karst_status check_chunking(const karst_chunking *chunking, karst_error *error) {
    if (chunking->size < 1 || chunking->size >= KARST_MAX_SAMPLES) {
        return KARST_FAIL_VALUE(error, "/chunks/size", "IGX-1601", "a chunk must be from 1 to %d cells a side, not %u",
                                KARST_MAX_SAMPLES - 1, chunking->size);
    }
    if (chunking->lod_levels < 1 || chunking->lod_levels > 8) {
        return KARST_FAIL_VALUE(error, "/chunks/lodLevels", "IGX-1601", "there must be from 1 to 8 levels, not %u",
                                chunking->lod_levels);
    }
    if (!(chunking->lod_distance > 0 && isfinite(chunking->lod_distance))) {
        return KARST_FAIL_VALUE(error, "/chunks/lodDistance", "IGX-1601", "the distance must be finite and above 0");
    }
    if (!(chunking->skirt_depth >= 0 && chunking->skirt_depth <= KARST_MAX_METRES)) {
        return KARST_FAIL_VALUE(error, "/chunks/skirtDepth", "IGX-1601", "the depth must be from 0 to %.10g metres",
                                KARST_MAX_METRES);
    }
    const uint32_t coarsest_stride = 1U << (chunking->lod_levels - 1);
    if (chunking->size % coarsest_stride != 0) {
        return KARST_FAIL_VALUE(error, "/chunks/size", "IGX-1602",
                                "%u levels need a chunk size that is a multiple of %u, not %u; change the size or use "
                                "fewer levels",
                                chunking->lod_levels, coarsest_stride, chunking->size);
    }
    return KARST_OK;
}

static karst_status check_layer_name(const char *const *names, uint32_t layer, karst_error *error) {
    if (!names[layer] || !names[layer][0]) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1601", "a layer needs a name");
    }
    for (uint32_t earlier = 0; earlier < layer; earlier++) {
        if (strcmp(names[earlier], names[layer]) == 0) {
            return KARST_FAIL(error, KARST_INVALID, "IGX-1601", "two layers are named \"%s\"; rename one",
                              names[layer]);
        }
    }
    return KARST_OK;
}

static karst_status check_layers(const karst_terrain_desc *desc, karst_error *error) {
    if (desc->layer_count < 1 || desc->layer_count > KARST_MAX_LAYERS) {
        return KARST_FAIL_VALUE(error, "/layers", "IGX-1605", "there must be from 1 to %d layers, not %u",
                                KARST_MAX_LAYERS, desc->layer_count);
    }
    for (uint32_t layer = 0; desc->layer_names && layer < desc->layer_count; layer++) {
        if (check_layer_name(desc->layer_names, layer, error) != KARST_OK) {
            karst_error_set_pointer(error, "/layers/%u/name", layer);
            return KARST_INVALID;
        }
    }
    if (desc->fallback_layer >= desc->layer_count) {
        return KARST_FAIL_VALUE(error, "/material/fallback", "IGX-1611", "there is no layer %u; the last is %u",
                                desc->fallback_layer, desc->layer_count - 1);
    }
    return KARST_OK;
}

static karst_status check_control_map(const karst_image *map, const karst_image *first, karst_error *error) {
    if (!karst_image_is_usable(map)) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1606", "the control map has no pixels");
    }
    if (map->width > KARST_MAX_SAMPLES || map->height > KARST_MAX_SAMPLES) {
        return KARST_FAIL_LIMIT(error, "the control map is %u x %u, past the limit of %d a side", map->width,
                                map->height, KARST_MAX_SAMPLES);
    }
    if (map->width != first->width || map->height != first->height) {
        return KARST_FAIL(error, KARST_INVALID, "IGX-1606",
                          "this control map is %u x %u but the first is %u x %u; make them the same size", map->width,
                          map->height, first->width, first->height);
    }
    return KARST_OK;
}

static karst_status check_control_maps(const karst_terrain_desc *desc, karst_error *error) {
    const uint32_t needed = (desc->layer_count + 3) / 4;
    if (desc->control_map_count != needed || !desc->control_maps) {
        return KARST_FAIL_VALUE(error, "/splat/control", "IGX-1601",
                                "%u layers need %u control maps, one for every four", desc->layer_count, needed);
    }
    if (desc->rule_count > 0) {
        return KARST_FAIL_VALUE(error, "/splat", "IGX-1601", "give control maps or splat rules, not both");
    }
    for (uint32_t map = 0; map < needed; map++) {
        const karst_status status = check_control_map(&desc->control_maps[map], desc->control_maps, error);
        if (status != KARST_OK) {
            karst_error_set_pointer(error, "/splat/control/%u", map);
            return status;
        }
    }
    return KARST_OK;
}

karst_status karst_terrain_check(const karst_terrain_desc *desc, uint32_t max_samples, karst_error *error) {
    KARST_TRY(check_grid(desc, max_samples, error));
    KARST_TRY(check_chunking(&desc->chunking, error));
    KARST_TRY(check_layers(desc, error));
    if (desc->sea_level != -INFINITY && !(fabs(desc->sea_level) <= KARST_MAX_METRES)) {
        return KARST_FAIL_VALUE(error, "/environment/sea/level", "IGX-1601",
                                "the sea's level must be within 1e9 m of 0");
    }
    karst_water_desc water;
    KARST_TRY(desc->water ? karst_water_read(&water, desc->water, desc->width, desc->depth, error) : KARST_OK);
    KARST_TRY(karst_volumes_check(desc, error));
    return desc->control_map_count > 0 ? check_control_maps(desc, error) : KARST_OK;
}

karst_terrain_info karst_terrain_describe(const karst_terrain_desc *desc) {
    const karst_grid grid = karst_terrain_desc_grid(desc);
    const int32_t cells_x = grid.samples_x - 1;
    const int32_t cells_z = grid.samples_z - 1;
    const bool painted = desc->control_map_count > 0;
    return (karst_terrain_info){.samples_x = cells_x + 1,
                                .samples_z = cells_z + 1,
                                .width = desc->width,
                                .depth = desc->depth,
                                .spacing_x = desc->width / cells_x,
                                .spacing_z = desc->depth / cells_z,
                                .surface = desc->surface,
                                .texels_x = painted ? (int32_t)desc->control_maps->width : cells_x,
                                .texels_z = painted ? (int32_t)desc->control_maps->height : cells_z,
                                .layer_count = desc->layer_count,
                                .fallback_layer = desc->fallback_layer,
                                .chunking = desc->chunking,
                                .chunks_x = divide_up(cells_x, (int32_t)desc->chunking.size),
                                .chunks_z = divide_up(cells_z, (int32_t)desc->chunking.size),
                                .transform = {.scale = {1, 1, 1}},
                                .revision = 1};
}
