// Lights the ground as it is rasterised. The shade pass still adds sea and air, and maps the tones.

fn karst_forward_color(position: vec3f, only_far: bool) -> vec4f {
    let point = karst_ground_point(position);
    return vec4f(karst_light_ground(point, karst_blend_layers(point, only_far)), 1.0);
}

@fragment
fn karst_ground_fragment(vertex: KarstGroundVertex) -> @location(0) vec4f {
    if karst_is_hole(vertex.position) {
        discard;
    }
    return karst_forward_color(vertex.position, false);
}

@fragment
fn karst_far_ground_fragment(vertex: KarstGroundVertex) -> @location(0) vec4f {
    if karst_is_hole(vertex.position) {
        discard;
    }
    return karst_forward_color(vertex.position, true);
}

@vertex
fn karst_cave_vertex(@builtin(vertex_index) vertex: u32) -> KarstVoxelVertex {
    return karst_voxel_vertex(vertex);
}

@fragment
fn karst_cave_fragment(vertex: KarstVoxelVertex) -> @location(0) vec4f {
    let point = karst_voxel_point(vertex);
    return vec4f(karst_light_ground(point, karst_material(point)), 1.0);
}
