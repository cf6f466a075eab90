// Lights the ground as it is rasterised. The shade pass still adds sea and air, and maps the tones.

@fragment
fn karst_ground_fragment(vertex: KarstGroundVertex) -> @location(0) vec4f {
    if karst_is_hole(vertex.position) {
        discard;
    }
    let point = karst_ground_point(vertex.position);
    return vec4f(karst_light_ground(point, karst_material(point)), 1.0);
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
