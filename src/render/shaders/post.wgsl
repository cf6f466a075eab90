// Runs the mainFragment of a `// @ignifx post` file over the frame.

struct PostInput {
    uv: vec2f,
    position: vec2f,
}

@group(1) @binding(0) var inputTexture: texture_2d<f32>;
@group(1) @binding(1) var inputTextureSampler: sampler;

@vertex
fn karst_post_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn karst_post_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let color = karst_effect_hook(PostInput(pixel.xy / shaderUniforms.screenSize, pixel.xy));
    return clamp(color, vec4f(0.0), vec4f(6e4, 6e4, 6e4, 1.0));
}
