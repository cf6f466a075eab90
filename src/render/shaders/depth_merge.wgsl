// Before the transparent step, gives the depth buffer what only compute shaders drew: small plants, and water.
// Pixels that it knows already are left alone, so their edges stay anti-aliased.

@group(1) @binding(0) var depth_samples: KarstSamples;
@group(1) @binding(1) var distances: texture_2d<f32>;
@group(1) @binding(2) var missing_depths: texture_storage_2d<r32float, write>;

@compute @workgroup_size(8, 8)
fn find_missing_depths(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(missing_depths)) {
        return;
    }
    var nearest = 0.0;
    for (var i = 0; i < KARST_SAMPLES; i++) {
        nearest = max(nearest, textureLoad(depth_samples, id.xy, i).r);
    }
    let ahead = textureLoad(distances, id.xy, 0).r;
    let depth = karst_frame.near_distance / max(ahead, karst_frame.near_distance);
    textureStore(missing_depths, id.xy, vec4f(select(0.0, depth, ahead > 0.0 && depth > 1.002 * nearest)));
}

@group(1) @binding(0) var found_depths: texture_2d<f32>;

@vertex
fn merge_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return karst_screen_corner(vertex);
}

@fragment
fn merge_depth(@builtin(position) pixel: vec4f) -> @builtin(frag_depth) f32 {
    return textureLoad(found_depths, vec2u(pixel.xy), 0).r;
}
