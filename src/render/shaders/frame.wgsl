// The camera and the settings of a frame. Every `position` is in world axes and metres, with the eye at the origin.
// The build writes the structs and constants that are marked with a name for C into render/wgsl_layouts.h.

const KARST_PI = 3.14159265;

alias KarstRegion = vec4i; // Its first element in `xy`, and its size in `zw`.

// All light is already exposed, so that about 1 is white.
struct KarstSky { // C: karst_sky_uniforms
    harmonics: array<vec4f, 9>,
    sun_direction: vec3f, // Toward it.
    sun_spread: f32, // Its radius in radians, for shadows.
    sunlight: vec3f, // Irradiance on a surface that faces it.
    bearing: f32, // Of the dome's first column, in turns.
    horizon: vec3f, // The mean radiance just above it.
    clouds: f32,
    sea_color: vec3f,
    sea_clarity: f32,
    has_sea: f32,
    sea_height: f32, // Heights are above the eye.
    sea_waves: f32,
    mip_levels: f32,
    haze: f32,
    haze_height: f32,
    haze_thickness: f32,
    extent: f32, // Metres across the terrain.
    fog_density: f32,
    fog_height: f32,
    fog_thickness: f32,
    physical: f32,
}

// The shadows and the sky's occlusion over one window of the ground.
struct KarstLightMap { // C: karst_light_map
    cells: KarstRegion, // Of its level, from the terrain's corner.
    occluded: KarstRegion, // The texels of its occlusion that this frame redoes.
    level: u32,
    occlusion_level: u32,
    swept: u32, // Whether this frame redoes its shadows.
}

// How the shadow maps are laid out: along lines that run away from the sun.
struct KarstSweep { // C: karst_sweep
    to_sun: vec3f, // In field space, for a level world metre.
    shear: f32,
    swapped: u32,
    flipped: u32,
    drops: vec2f, // Of the umbra and the penumbra, a sample.
    first: i32, // The finest map in use.
    count: i32,
    shadow_rows: i32, // Of each map, in the textures.
    occlusion_rows: i32,
    maps: array<KarstLightMap, 6>,
}

// One of the maps of what scatter hides of the sun and the sky.
struct KarstCanopyMap { // C: karst_canopy_uniforms
    rows: mat3x4f, // From positions to its clip space.
    reach: f32, // It serves up to this distance from the eye; 0 when it is not in use.
    texel: f32,
    depth: f32,
}

struct KarstCaves { // C: karst_cave_uniforms
    maps: array<KarstCanopyMap, 3>, // Of their shadows.
    squares: KarstRegion, // Around the squares of gaps that are on the GPU.
    table_word: u32,
    rim_word: u32,
    rim_count: u32,
}

struct KarstFrame { // C: karst_frame_uniforms
    view_projection: mat4x4f, // Reversed depth, with no far end.
    corner_ray: vec3f,
    near_distance: f32,
    ray_right: vec3f, // What a pixel adds to a ray.
    time: f32,
    ray_down: vec3f,
    view: u32,
    eye: vec3f, // In world space, and so only as exact as a float.
    cursor_radius: f32,
    cursor: vec3f,
    receive_shadows: u32,
    size: vec2f,
    target_depth: vec2f,
    draws_sky: u32,
    tone_map: u32,
    encode_srgb: u32,
    quantum: f32, // The target's step between colours, for dithering.
    far_depth: f32,
    text_scale: f32,
    wave_origin: vec2f, // The eye, wrapped at 8192 m.
    lamp_reach: f32,
    sky: KarstSky,
    sweep: KarstSweep,
    canopy: array<KarstCanopyMap, 5>,
    caves: KarstCaves,
}

@group(0) @binding(0) var<uniform> karst_frame: KarstFrame;

// The step through a point of the picture that goes one metre ahead.
fn karst_pixel_ray(pixel: vec2f) -> vec3f {
    return karst_frame.corner_ray + pixel.x * karst_frame.ray_right + pixel.y * karst_frame.ray_down;
}

// Radians across a pixel.
fn karst_pixel_angle() -> f32 {
    return length(karst_frame.ray_down);
}

fn karst_clip_position(position: vec3f) -> vec4f {
    return karst_frame.view_projection * vec4f(position, 1.0);
}

fn karst_luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}
