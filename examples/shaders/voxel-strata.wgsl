// A whole shader that draws caves too: their rock lies in coloured beds, which fade out where they join the ground.
//
// @ignifx shader
// @karst include terrain
// @ignifx uniform bedColor: vec3<f32> = color(0.95, 0.55, 0.3) tooltip("Tints every other bed")
// @ignifx uniform bedMetres: f32 = 1.5 range(0.1, 20)

@vertex
fn mainVertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> KarstVertex {
    return karst_terrain_vertex(vertex, instance);
}

@fragment
fn mainFragment(@location(0) position: vec3f) -> @location(0) vec4f {
    if karst_is_hole(position) {
        discard;
    }
    let point = karst_ground_point(position);
    return vec4f(karst_light_ground(point, karst_material(point)), 1.0);
}

@vertex
fn mainVoxelVertex(@builtin(vertex_index) vertex: u32) -> KarstVoxelVertex {
    return karst_voxel_vertex(vertex);
}

@fragment
fn mainVoxelFragment(vertex: KarstVoxelVertex) -> @location(0) vec4f {
    let point = karst_voxel_point(vertex);
    var surface = karst_material(point);
    let beds = karst_world_position(point.position).y / shaderUniforms.bedMetres;
    let tinted = smoothstep(-0.4, 0.4, sin(3.14159 * beds)) * (1.0 - vertex.on_ground);
    surface.albedo *= mix(vec3f(1.0), shaderUniforms.bedColor, tinted);
    return vec4f(karst_light_ground(point, surface), 1.0);
}
