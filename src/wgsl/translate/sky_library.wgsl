// The clouds and the sun's disc, to blend over another engine's clear sky. docs/drawing.md says how to call these.
// translate.mjs joins this to the renderer's own files, and a declaration here replaces one of the same name there.

// Light is linear, and exposed so that about 1 is white.
struct KarstSky {
    sun_direction: vec3f,
    clouds: f32, // The environment's share of the sky.
    sunlight: vec3f, // Irradiance on a surface that faces the sun.
    horizon: vec3f, // The radiance of the clear sky just above it.
    overhead: vec3f, // Irradiance from the sky on level ground.
}

// All of `karst_sky_uniforms`.
struct KarstFrame {
    time: f32,
    pixel_angle: f32, // 1 over the frame's `focal_pixels`.
    sky: KarstSky,
}

fn karst_pixel_angle() -> f32 {
    return karst_frame.pixel_angle;
}

fn karst_sky_irradiance(normal: vec3f) -> vec3f {
    return karst_frame.sky.overhead;
}

// For any mesh around the eye, in Karst's world axes. It should be drawn behind all else.
fn karst_place_sky_vertex(corner: vec3f) -> vec3f {
    return normalize(corner);
}

// A colour, and its opacity. `toward` need not have unit length.
fn karst_sky_cover(toward: vec3f) -> vec4f {
    karst_load_uniforms();
    let sky = karst_frame.sky;
    let direction = normalize(toward);
    // The host's own sky is not known, so distant clouds fade to the colour of the horizon.
    let clouded = karst_march_clouds(sky.horizon, direction);
    let from_sun = length(direction - sky.sun_direction);
    let disc = clouded.a * saturate(karst_sun_glare(from_sun)) * f32(direction.y > 0.0);
    let opacity = 1.0 - clouded.a + disc;
    let color = (clouded.rgb - clouded.a * sky.horizon + disc * sky.sunlight) / max(opacity, 1e-4);
    return vec4f(color, opacity * smoothstep(0.0, 0.06, direction.y + disc));
}
