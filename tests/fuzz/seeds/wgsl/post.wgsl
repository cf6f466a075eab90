// Darkens the corners of the finished frame.
//
// @ignifx post
// @ignifx uniform vignette: f32 = 0.6 range(0, 1)

fn mainFragment(input: PostInput) -> vec4f {
    let color = textureSample(inputTexture, inputTextureSampler, input.uv);
    let darkness = smoothstep(0.3, 0.75, distance(input.uv, vec2f(0.5)));
    return vec4f(color.rgb * (1.0 - shaderUniforms.vignette * darkness), color.a);
}
