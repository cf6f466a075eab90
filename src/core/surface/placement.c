#include "core/base/error.h"
#include "core/base/vec3.h"
#include "core/surface/cell.h"
#include "core/surface/terrain.h"

karst_placement karst_placement_of(const karst_terrain_info *info) {
    const karst_transform *transform = &info->transform;
    karst_placement placement = {
        .position = transform->position,
        .cosine = karst_cos_degrees(transform->yaw),
        .sine = karst_sin_degrees(transform->yaw),
        .half_width = info->width / 2 * transform->scale.x,
        .half_depth = info->depth / 2 * transform->scale.z,
        .cell_width = info->spacing_x * transform->scale.x,
        .cell_depth = info->spacing_z * transform->scale.z,
        .scale_y = transform->scale.y,
        .water_scale = {transform->scale.y, transform->scale.y, transform->scale.x, transform->scale.z},
        .water_offset = {transform->position.y, transform->position.y, 0, 0}};
    placement.pairs.position = (karst_vec2){placement.position.x, placement.position.z};
    placement.pairs.cosine = (karst_vec2){placement.cosine, placement.cosine};
    placement.pairs.sine = (karst_vec2){-placement.sine, placement.sine};
    placement.pairs.half_size = (karst_vec2){placement.half_width, placement.half_depth};
    placement.pairs.cell_size = (karst_vec2){placement.cell_width, placement.cell_depth};
    placement.pairs.half_scale_y = (karst_vec2){placement.scale_y / 2, placement.scale_y / 2};
    placement.pairs.inland = (karst_vec2){placement.half_width - 1.5 * placement.cell_width,
                                          placement.half_depth - 1.5 * placement.cell_depth};
    placement.pairs.per_cell = (karst_vec2){1 / placement.cell_width, 1 / placement.cell_depth};
    placement.is_turned = placement.cosine != 1 || placement.sine != 0;
    int exponent;
    placement.has_exact_inverse =
        frexp(placement.cell_width, &exponent) == 0.5 && frexp(placement.cell_depth, &exponent) == 0.5;
    return placement;
}

static bool is_usable_scale(double scale) {
    return scale >= 1e-6 && scale <= 1e6;
}

karst_status karst_terrain_set_transform(karst_terrain *terrain, const karst_transform *transform, karst_error *error) {
    if (!terrain || !transform) {
        return KARST_FAIL_ARGUMENT(error, "karst_terrain_set_transform needs a terrain and a transform");
    }
    if (!vec3_is_finite(transform->position) || !isfinite(transform->yaw)) {
        return KARST_FAIL_ARGUMENT(error, "the transform's position and yaw must be finite");
    }
    const karst_vec3 scale = transform->scale;
    if (!is_usable_scale(scale.x) || !is_usable_scale(scale.y) || !is_usable_scale(scale.z)) {
        return KARST_FAIL_ARGUMENT(error,
                                   "the scale is (%g, %g, %g); each must be from 1e-6 to 1e6, and 1 keeps the size",
                                   scale.x, scale.y, scale.z);
    }
    terrain->info.transform = *transform;
    terrain->placement = karst_placement_of(&terrain->info);
    return KARST_OK;
}

karst_vec3 karst_point_to_world(const karst_terrain *terrain, karst_vec3 local) {
    const karst_vec3 scale = terrain->info.transform.scale;
    const karst_vec2 turned = placement_turn(&terrain->placement, local.x * scale.x, local.z * scale.z);
    return vec3_add((karst_vec3){turned.x, local.y * scale.y, turned.z}, terrain->placement.position);
}

karst_vec3 karst_point_to_local(const karst_terrain *terrain, karst_vec3 world) {
    const karst_vec3 scale = terrain->info.transform.scale;
    const karst_vec3 offset = vec3_subtract(world, terrain->placement.position);
    const karst_vec2 unturned = placement_unturn(&terrain->placement, offset.x, offset.z);
    return (karst_vec3){unturned.x / scale.x, offset.y / scale.y, unturned.z / scale.z};
}

karst_vec2 karst_point_to_sample(const karst_terrain *terrain, double x, double z) {
    return placement_to_grid(&terrain->placement, x, z);
}

karst_vec3 karst_sample_to_world(const karst_terrain *terrain, double sample_x, double sample_z) {
    const karst_vec2 world = placement_to_world(&terrain->placement, sample_x, sample_z);
    const double height = field_height(&terrain->field, terrain->info.surface, (karst_vec2){sample_x, sample_z});
    return (karst_vec3){world.x, placement_world_height(&terrain->placement, height), world.z};
}
