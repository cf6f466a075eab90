// Draws the maps of caves/shadows.h. The instance is the map. A map is a mirror image, so it keeps the far sides.

@vertex
fn cave_shadow_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) map: u32) -> @builtin(position) vec4f {
    let clip = vec4f(karst_voxel_position(vertex), 1.0) * karst_frame.caves.maps[map].rows;
    // What is nearer the sun than the map reaches still casts a shadow.
    return vec4f(clip.xy, min(clip.z, 1.0), 1.0);
}
