// Put after the plain sample, these take the place of the library's reads. The GPU finds the gradients, as it does for
// ezEngine's sample. That is faster, though wrong where a slot changes to a layer of another scale.

fn read(textures: texture_2d_array<f32>, filtering: sampler, point: KarstGroundPoint, axis: u32, scale: f32,
        slice: u32) -> vec4f {
    let uv = karst_world_position(point.position) * karst_projection_axes(axis, point.normal) * scale;
    return textureSample(textures, filtering, uv, slice);
}

fn karst_triplanar_color(textures: texture_2d_array<f32>, filtering: sampler, point: KarstGroundPoint, weights: vec3f,
                         scale: f32, slices: vec2u) -> vec4f {
    return weights.x * read(textures, filtering, point, 0u, scale, slices.y)
         + weights.y * read(textures, filtering, point, 1u, scale, slices.x)
         + weights.z * read(textures, filtering, point, 2u, scale, slices.y);
}

fn karst_triplanar_normal(textures: texture_2d_array<f32>, filtering: sampler, point: KarstGroundPoint, weights: vec3f,
                          scale: f32, slices: vec2u) -> vec3f {
    let x = read(textures, filtering, point, 0u, scale, slices.y).xy;
    let y = read(textures, filtering, point, 1u, scale, slices.x).xy;
    let z = read(textures, filtering, point, 2u, scale, slices.y).xy;
    let tilts = mat3x3f(karst_texel_tilt(x, karst_projection_axes(0u, point.normal)),
                        karst_texel_tilt(y, karst_projection_axes(1u, point.normal)),
                        karst_texel_tilt(z, karst_projection_axes(2u, point.normal)));
    return karst_tilt_normal(point.normal, tilts * weights);
}
