// Works out the relief of every patch's vertices ahead of the geometry pass, since some GPUs run compute shaders many
// times faster than vertex shaders. relief_shape.wgsl draws them.

@group(3) @binding(0) var<storage, read_write> relief_positions: array<array<f32, 3>>;

// A row of workgroups for each patch.
@compute @workgroup_size(64)
fn place_relief(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x < KARST_PATCH_VERTICES {
        let position = karst_relief_vertex(thread.x, thread.y);
        relief_positions[thread.y * KARST_PATCH_VERTICES + thread.x] = array(position.x, position.y, position.z);
    }
}
