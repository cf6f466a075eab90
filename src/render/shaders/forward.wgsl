// Lights the ground as it is rasterised. The shade pass still adds water and air, and maps the tones.
// A fragment that covers no sample runs only for its neighbours' derivatives. The material takes none, so those return.

fn karst_forward_color(position: vec3f, covered: u32, only_far: bool) -> vec4f {
    if covered == 0u {
        return vec4f(0.0);
    }
    if karst_is_hole(position) {
        discard;
    }
    let point = karst_ground_point(position);
    return vec4f(karst_light_ground(point, karst_blend_layers(point, only_far)), 1.0);
}

@fragment
fn karst_ground_fragment(vertex: KarstGroundVertex, @builtin(sample_mask) covered: u32) -> @location(0) vec4f {
    return karst_forward_color(vertex.position, covered, false);
}

@fragment
fn karst_far_ground_fragment(vertex: KarstGroundVertex, @builtin(sample_mask) covered: u32) -> @location(0) vec4f {
    return karst_forward_color(vertex.position, covered, true);
}

@vertex
fn karst_cave_vertex(@builtin(vertex_index) vertex: u32) -> KarstVoxelVertex {
    return karst_relief_voxel_vertex(vertex);
}

@fragment
fn karst_cave_fragment(vertex: KarstVoxelVertex, @builtin(sample_mask) covered: u32) -> @location(0) vec4f {
    if covered == 0u {
        return vec4f(0.0);
    }
    let point = karst_voxel_point(vertex);
    return vec4f(karst_light_ground(point, karst_material(point)), 1.0);
}
