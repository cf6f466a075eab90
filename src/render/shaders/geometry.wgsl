// Entry points that draw the ground's shape.

struct KarstGroundVertex {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) position: vec3f,
}

@vertex
fn karst_shape_vertex(@builtin(vertex_index) vertex: u32,
                      @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    return karst_clip_position(karst_patch_vertex(vertex, instance));
}

@vertex
fn karst_ground_vertex(@builtin(vertex_index) vertex: u32,
                       @builtin(instance_index) instance: u32) -> KarstGroundVertex {
    let position = karst_relief_vertex(vertex, instance);
    return KarstGroundVertex(karst_clip_position(position), position);
}

@fragment
fn karst_cut_holes(vertex: KarstGroundVertex) -> @location(0) vec4f {
    if karst_is_hole(vertex.position) {
        discard;
    }
    return vec4f(0.0);
}

@vertex
fn karst_edge_vertex(@builtin(vertex_index) vertex: u32,
                     @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    return karst_clip_position(karst_wall_vertex(vertex, instance));
}

// Alpha 0 hands the sample to the shade pass.
@fragment
fn karst_leave_unlit() -> @location(0) vec4f {
    return vec4f(0.0);
}
