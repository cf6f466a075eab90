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
    exposure: f32, // The factor of the environment's own stops, for light that does not come from the sky.
}

// The shadows and the sky's occlusion over one window of the ground.
struct KarstLightMap { // C: karst_light_map
    cells: KarstRegion, // Of its level, from the terrain's corner.
    occluded: KarstRegion, // The texels of its occlusion that this frame redoes.
    level: u32,
    occlusion_level: u32,
    swept: u32, // Whether this frame redoes its shadows.
    shadow_word: u32, // Where each starts in the buffer of light maps.
    occlusion_word: u32,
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

const KARST_ACTOR_MAPS = 3; // C: ACTOR_MAPS
const KARST_MOST_LAMPS = 512u; // C: MOST_LAMPS
const KARST_LAMP_SLICES = 32u; // C: LAMP_SLICES
const KARST_LAMP_SLICES_AN_OCTAVE = 3.0; // C: LAMP_SLICES_AN_OCTAVE

// A point or spot light.
struct KarstLamp { // C: karst_lamp_uniforms
    position: vec3f,
    range: f32,
    intensity: vec3f,
    radius: f32,
    cone_axis: vec3f, // Scaled so that with the offset, it goes from 0 at the cone's edge to 1 where that is whole.
    cone_offset: f32,
}

struct KarstFrame { // C: karst_frame_uniforms
    // Mesa 22's software driver compiles shaders again whenever the first word changes, so one that seldom does is first.
    draws_sky: u32,
    tone_map: u32,
    encode_srgb: u32,
    quantum: f32, // The target's step between colours, for dithering.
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
    far_depth: f32,
    text_scale: f32,
    wave_origin: vec2f, // The eye, wrapped at 8192 m.
    has_lit: u32, // Some samples were lit as they were rasterised.
    has_transparent: u32,
    handedness: f32, // What turns the host's Z into Karst's.
    lamp_count: u32,
    water_origin: vec3f, // Of the mesh of lakes and rivers.
    water_triangles: u32, // Of that mesh; 0 when it is not drawn.
    bank_corner: vec2i, // The first sample of the map of water levels around the eye.
    bank_step: f32, // Samples between its texels; 0 when it has no water.
    eye_depth: f32, // Metres of water over the eye, or 0.
    adaptation: f32, // The share of the way to its right exposure that the eye goes in this frame; below 0 for no adapting.
    sky: KarstSky,
    sweep: KarstSweep,
    canopy: array<KarstCanopyMap, 5>,
    caves: KarstCaves,
    actor_maps: array<KarstCanopyMap, KARST_ACTOR_MAPS>, // Of the shadows of the host's things.
    // Only as much of these last two is uploaded as `lamp_count` needs.
    lamp_masks: array<vec4u, 384>, // For each slice of each of three axes, a bit for each lamp.
    lamps: array<KarstLamp, KARST_MOST_LAMPS>,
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

// A corner of one triangle that covers the whole picture.
fn karst_screen_corner(vertex: u32) -> vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn karst_luminance(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// 1 for a linear albedo that looks like plants, and 0 for that of soil, sand, rock or snow.
fn karst_greenness(albedo: vec3f) -> f32 {
    let others = 1.0 - smoothstep(vec2f(1.05, 0.42), vec2f(1.55, 0.7), albedo.rb / (albedo.g + 1e-4));
    return others.x * others.y;
}

// Gives a share of a pixel to another colour. The brighter counts for less, as it would after tone mapping, so that
// edges against the sky stay smooth. `under` and the result are premultiplied.
fn karst_cover_pixel(under: vec4f, over: vec3f, share: f32) -> vec4f {
    let color = under.rgb / max(under.a, 1e-6);
    let covers = vec2f((1.0 - share) * under.a, share);
    let weights = covers / (1.0 + f32(karst_frame.tone_map) * vec2f(karst_luminance(color), karst_luminance(over)));
    return (covers.x + covers.y) * vec4f((color * weights.x + over * weights.y) / max(weights.x + weights.y, 1e-12), 1.0);
}

fn karst_add_cursor(color: vec3f, position: vec3f) -> vec3f {
    if karst_frame.cursor_radius <= 0.0 {
        return color;
    }
    let width = max(1.5 * length(position) * karst_pixel_angle(), 0.012 * karst_frame.cursor_radius);
    let from_centre = length(position.xz - karst_frame.cursor.xz);
    let from_line = min(abs(from_centre - karst_frame.cursor_radius), 0.5 * from_centre);
    return mix(color, vec3f(2.0, 1.1, 0.1), 1.0 - smoothstep(0.5 * width, 1.2 * width, from_line));
}
