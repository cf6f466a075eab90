// Lays the transparent step over the picture, and maps its tones.

@group(1) @binding(0) var opaque_layer: texture_2d<f32>;
@group(1) @binding(1) var transparent_layer: texture_2d<f32>;
@group(1) @binding(2) var mapped_picture: texture_storage_2d<rgba16float, write>;

// Like film: a toe for contrast, a long shoulder, and colours that keep some of their hue until they are very bright.
fn tone_map(light: vec3f) -> vec3f {
    let mixed = mix(light, vec3f(karst_luminance(light)), 0.06);
    let peak = max(max(mixed.r, mixed.g), max(mixed.b, 1e-6));
    let raised = vec4f(mixed, peak) * sqrt(vec4f(mixed, peak) + 0.08);
    let curved = min(1.03 * raised / (raised + 0.375), vec4f(1.0));
    return mix(curved.rgb, mixed * curved.a / peak, 0.25 / (1.0 + 0.004 * peak * peak));
}

@compute @workgroup_size(8, 8)
fn map_tones(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(mapped_picture)) {
        return;
    }
    var color = textureLoad(opaque_layer, id.xy, 0);
    if karst_frame.has_transparent != 0u {
        let over = clamp(textureLoad(transparent_layer, id.xy, 0), vec4f(0.0), vec4f(6e4, 6e4, 6e4, 1.0));
        color = min(over + (1.0 - over.a) * color, vec4f(6e4));
    }
    if karst_frame.tone_map != 0u {
        let cover = select(1.0, color.a, color.a > 0.0);
        color = vec4f(cover * tone_map(color.rgb / cover), color.a);
    }
    textureStore(mapped_picture, id.xy, color);
}
