// Draws the ground's shape from the vertices that relief_mesh.wgsl has placed.

@group(3) @binding(0) var<storage> relief_positions: array<array<f32, 3>>;

@vertex
fn placed_relief_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> KarstGroundVertex {
    let grid = karst_vertex_grid(karst_patches[instance], vertex);
    let placed = relief_positions[instance * KARST_PATCH_VERTICES + u32(grid.y * (KARST_PATCH_CELLS + 1) + grid.x)];
    let position = vec3f(placed[0], placed[1], placed[2]);
    return KarstGroundVertex(karst_clip_position(position), position);
}
