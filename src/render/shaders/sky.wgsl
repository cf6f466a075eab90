// The sky: its picture and its light.

@group(0) @binding(1) var karst_dome: texture_2d<f32>;
@group(0) @binding(2) var karst_noise_texture: texture_2d<f32>;
@group(0) @binding(5) var karst_dome_sampler: sampler;
@group(0) @binding(7) var karst_tiling_sampler: sampler;

// Four patterns, each with a mean of 0 and a standard deviation of 1: the slopes of waves, broad clouds and fine ones.
// `uv` and the width of a pixel are in tiles.
fn karst_noise(uv: vec2f, pixel_width: f32) -> vec4f {
    let level = log2(max(pixel_width * 256.0, 1.0));
    return (textureSampleLevel(karst_noise_texture, karst_tiling_sampler, uv, level) - 0.5) * 7.0;
}

fn karst_sky_uv(direction: vec3f) -> vec2f {
    let root = sign(direction.y) * sqrt(asin(min(abs(direction.y), 1.0)) * 2.0 / KARST_PI);
    return vec2f(atan2(direction.x, direction.z + 1e-9) / (2.0 * KARST_PI) - karst_frame.sky.bearing, 0.5 - 0.5 * root);
}

// Without sun or clouds. A `blur` of 1 is about as wide as a matt surface sees.
fn karst_sky_radiance(direction: vec3f, blur: f32) -> vec3f {
    let level = max(karst_frame.sky.mip_levels - 1.0 + log2(max(blur, 1e-6)), 0.0);
    return textureSampleLevel(karst_dome, karst_dome_sampler, karst_sky_uv(direction), level).rgb;
}

// From the sky above the horizon, on an open surface.
fn karst_sky_irradiance(n: vec3f) -> vec3f {
    let terms = karst_frame.sky.harmonics;
    let sum = terms[0] + terms[1] * n.x + terms[2] * n.y + terms[3] * n.z + terms[4] * n.x * n.y + terms[5] * n.y * n.z
        + terms[6] * n.z * n.x + terms[7] * (3.0 * n.y * n.y - 1.0) + terms[8] * (n.x * n.x - n.z * n.z);
    return max(sum.rgb, vec3f(0.0));
}

// From sun and sky, on open level ground.
fn karst_daylight() -> vec3f {
    let sunlight = karst_frame.sky.sunlight * max(karst_frame.sky.sun_direction.y, 0.0);
    return sunlight + karst_sky_irradiance(vec3f(0.0, 1.0, 0.0));
}

// Henyey and Greenstein's.
fn karst_phase(cosine: f32, asymmetry: f32) -> f32 {
    let spread = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
    return (1.0 - asymmetry * asymmetry) / (4.0 * KARST_PI * spread * sqrt(spread));
}
