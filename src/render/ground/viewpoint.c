#include "render/ground/viewpoint.h"

#include "core/base/vec3.h"

karst_vec3 karst_to_terrain_axes(const karst_terrain *terrain, karst_vec3 direction) {
    const double yaw = karst_terrain_get_info(terrain)->transform.yaw;
    const double sine = karst_sin_degrees(yaw);
    const double cosine = karst_cos_degrees(yaw);
    return (karst_vec3){cosine * direction.x - sine * direction.z, direction.y,
                        sine * direction.x + cosine * direction.z};
}

karst_viewpoint karst_viewpoint_make(const karst_terrain *terrain, const karst_lens *lens, uint32_t picture_height,
                                     bool culling) {
    const karst_terrain_info *info = karst_terrain_get_info(terrain);
    const karst_vec2 sample = karst_world_to_sample(terrain, lens->eye.x, lens->eye.z);
    karst_viewpoint viewpoint = {
        .eye = {sample.x, karst_world_to_local(terrain, lens->eye).y, sample.z},
        .metres = vec3_multiply(info->transform.scale, (karst_vec3){info->spacing_x, 1, info->spacing_z}),
        .far_distance = lens->far_distance,
        .focal_pixels = picture_height / (2 * lens->half_height),
        .culling = culling};
    const karst_vec3 corners[4] = {karst_lens_ray(lens, 0, 0), karst_lens_ray(lens, 0, 1), karst_lens_ray(lens, 1, 1),
                                   karst_lens_ray(lens, 1, 0)};
    for (int side = 0; side < 5; side++) {
        const karst_vec3 normal =
            side < 4 ? vec3_cross(corners[side], corners[(side + 1) % 4]) : vec3_scale(lens->forward, -1);
        viewpoint.inward[side] = vec3_multiply(karst_to_terrain_axes(terrain, normal), viewpoint.metres);
    }
    return viewpoint;
}

double karst_viewpoint_distance(const karst_viewpoint *viewpoint, karst_box box) {
    const karst_vec3 nearest = vec3_min(vec3_max(viewpoint->eye, box.min), box.max);
    return vec3_length(vec3_multiply(vec3_subtract(nearest, viewpoint->eye), viewpoint->metres));
}

bool karst_viewpoint_sees(const karst_viewpoint *viewpoint, karst_box box) {
    const karst_vec3 metres = viewpoint->metres;
    const karst_vec3 margin = {viewpoint->margin / metres.x, viewpoint->margin / metres.y,
                               viewpoint->margin / metres.z};
    box = (karst_box){vec3_subtract(box.min, margin), vec3_add(box.max, margin)};
    for (int side = 0; side < 5 && viewpoint->culling && isfinite(viewpoint->margin); side++) {
        const karst_vec3 normal = viewpoint->inward[side];
        const karst_vec3 innermost = {normal.x > 0 ? box.max.x : box.min.x, normal.y > 0 ? box.max.y : box.min.y,
                                      normal.z > 0 ? box.max.z : box.min.z};
        if (vec3_dot(vec3_subtract(innermost, viewpoint->eye), normal) < (side < 4 ? 0 : -viewpoint->far_distance)) {
            return false;
        }
    }
    return true;
}
