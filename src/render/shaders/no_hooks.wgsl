// What the shade pass calls in place of hooks.wgsl, when the material has no surface file.

fn karst_shade_ground(point: KarstGroundPoint) -> vec3f {
    return karst_light_ground(point, karst_material(point));
}
