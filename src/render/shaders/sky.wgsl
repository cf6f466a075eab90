// The sky: its picture, its clouds and its light.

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

// One thin layer, too far off to move with the eye. `angle` is the width of the ray, in radians.
fn karst_add_clouds(clear: vec3f, direction: vec3f, angle: f32) -> vec3f {
    if karst_frame.sky.clouds <= 0.0 || direction.y <= 0.0 {
        return clear;
    }
    let reach = 0.11 / (direction.y + 0.07);
    let width = angle * reach * inverseSqrt(direction.y + 0.07);
    let uv = direction.xz * reach + vec2f(0.31 + karst_frame.time / 1800.0, 0.57);
    let broad = karst_noise(uv, width);
    let fine = karst_noise(uv * 3.1 + 0.012 * broad.zw, width * 3.1);
    let depth = 0.85 * broad.z + 0.22 * broad.w + 0.3 * fine.w + mix(-2.2, 3.0, karst_frame.sky.clouds);
    let sunward = karst_noise(uv + 0.012 * karst_frame.sky.sun_direction.xz, width).z - broad.z;
    let thick = max(depth, 0.0);
    let lit = exp(-0.25 * thick) * (0.85 - 0.35 * clamp(2.0 * sunward, -1.0, 1.0));
    let scattered = 0.27 + 0.4 * karst_phase(dot(direction, karst_frame.sky.sun_direction), 0.6);
    let color = karst_frame.sky.sunlight * lit * scattered + 0.2 * karst_sky_irradiance(vec3f(0.0, 1.0, 0.0))
        + 0.2 * karst_frame.sky.horizon;
    return mix(clear, color, (1.0 - exp(-1.1 * thick * thick)) * smoothstep(0.0, 0.16, direction.y));
}

// All that a ray sees which meets nothing.
fn karst_sky_color(direction: vec3f) -> vec3f {
    let from_sun = length(direction - karst_frame.sky.sun_direction);
    let disc = 1.0 - smoothstep(0.0047, 0.0047 + 1.5 * karst_pixel_angle(), from_sun);
    let glare = 60.0 * disc + 0.7 * exp(-70.0 * from_sun);
    let clear = karst_sky_radiance(direction, 0.0) + karst_frame.sky.physical * glare * karst_frame.sky.sunlight;
    return karst_add_clouds(clear, direction, karst_pixel_angle());
}
