// What a host's shaders and Karst's own actors return from a fragment, in the opaque and the transparent step.

// From the axes of the host's camera to Karst's, for a position or a direction.
fn karst_from_host(v: vec3f) -> vec3f {
    return vec3f(v.xy, v.z * karst_frame.handedness);
}

// A plain matt surface of a linear colour. Set its other members as you need.
fn karst_matt_surface(albedo: vec3f, normal: vec3f) -> KarstSurface {
    return KarstSurface(albedo, normalize(normal), 1.0, 0.0, 1.0, vec3f(0.0));
}

// The factor for light of the host's own making, such as a surface's `emissive`.
fn karst_exposure() -> f32 {
    return karst_frame.sky.exposure;
}

// Haze, fog and water are added later, as for the ground.
fn karst_opaque(position: vec3f, surface: KarstSurface) -> vec4f {
    return vec4f(karst_lit(position, surface), 1.0);
}

// Premultiplied, with the haze and fog before it.
fn karst_transparent(position: vec3f, surface: KarstSurface, alpha: f32) -> vec4f {
    return saturate(alpha) * vec4f(karst_seen_from_eye(karst_lit(position, surface), position), 1.0);
}

// Light that is only added, such as a flame's, less what haze and fog take of it.
fn karst_glow(position: vec3f, radiance: vec3f) -> vec4f {
    let emitted = radiance * karst_exposure();
    return vec4f(karst_seen_from_eye(emitted, position) - karst_seen_from_eye(vec3f(0.0), position), 0.0);
}
