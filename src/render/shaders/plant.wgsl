// What the passes that draw scatter share. Colours stay in sRGB until they are lit.

const PLANT_FADE = 1.15;
const PLANT_IMPOSTOR_VIEWS = vec2f(8.0, 5.0);
const PLANT_NEAREST_SPECK = 64.0;
const PLANT_SPECK_STEPS = 1490.0; // Of depth, each time that it doubles.
const PLANT_SQUARE = 8; // Pixels along a square of the occluders, and squares along a block.

struct PlantShape {
    middle: f32,
    radius: f32,
    half_width: f32,
    translucency: f32,
    spans: array<vec4f, 5>,
}

struct PlantFoot {
    reach: f32,
    depth: f32,
    deepest: f32,
}

// One entry in one view.
struct PlantBatch {
    matrix: mat4x4f,
    planes: array<vec4f, 6>,
    shape: PlantShape,
    east: vec3f, // The sides of a tile.
    height_scale: f32,
    north: vec3f,
    draw_distance: f32,
    to_light: vec3f,
    sink: f32, // Impostors cast from behind their middle, or each would shade half of itself.
    to_sun: vec3f,
    variation: f32,
    ends: vec3f, // Of each level of detail.
    fixed_distance: f32, // Above 0 in a canopy map, where it picks the level for all.
    firsts: vec4u, // Where each level's list starts, and where the last ends.
    scales: vec2f,
    wind_strength: f32,
    wind_phase: f32,
    wind_height: f32,
    aligned: u32,
    job_count: u32,
    occluded: u32,
    index_counts: vec2u,
    sway: f32, // The farthest that wind moves a vertex.
    padding: f32,
    foot: PlantFoot,
}

// An instance that passed the culling. For an impostor, its middle and half its sides.
struct PlantListed {
    origin: vec3f,
    tint: u32,
    right: vec3f,
    fade: u32, // The part of the range from 0 to 1 that it shows, of the samples' thresholds.
    up: vec3f,
    detail: u32, // A mesh's wind. An impostor's way to the sun along its own axes, and its view.
}

struct PlantVertex {
    position: vec3f,
    level: u32,
    normal: vec3f,
    openness: f32,
    color: vec3f,
    translucency: f32,
    uv: vec2f,
    layer: u32,
    sampling: u32,
}

@group(2) @binding(0) var<uniform> plant_batch: PlantBatch;
@group(2) @binding(1) var plant_impostors: texture_2d_array<f32>;
@group(2) @binding(2) var plant_sampler: sampler;

// The occluders have a texel for each square, and under those one for each block.
fn plant_block_texel(block: vec2i) -> vec2i {
    return block + vec2i(0, PLANT_SQUARE * i32(ceil(karst_frame.size.y / (PLANT_SQUARE * PLANT_SQUARE))));
}

// What the lighting pass needs of a surface: a factor for its sRGB colour that stands for the sky it sees, and how
// much more of the sun it takes than of the sky, coded from above 0 to 1. Leaves pass light around and through them.
fn plant_response(facing_sun: f32, facing_up: f32, openness: f32, translucency: f32, backlight: f32) -> vec2f {
    let wrapped = saturate(0.52 * facing_sun + 0.2);
    let through = (0.07 + 0.8 * backlight * backlight * backlight) * (1.0 - wrapped);
    let sun = mix(saturate(facing_sun), wrapped + through, translucency) * (0.3 + 0.7 * openness);
    let sky = mix(0.22, 1.0, openness) * (0.75 + 0.25 * mix(facing_up, 0.5 + 0.5 * facing_up, translucency));
    return vec2f(sqrt(sky), clamp(0.5 * sqrt(sun / sky), 0.004, 1.0));
}

// An impostor's texel, as the lighting pass takes it. `to_sun` is along the impostor's axes.
fn plant_impostor_surface(color: vec3f, form: vec4f, to_sun: vec3f, elevation: vec2f) -> vec4f {
    let normal = 2.0 * form.xyz - 1.0;
    let response = plant_response(dot(normal, to_sun), dot(normal.yz, elevation), form.a,
                                  plant_batch.shape.translucency, saturate(-to_sun.z));
    return vec4f(color * response.x, response.y);
}

// Which view of the atlas an impostor shows, as its column and row.
fn plant_impostor_view(listed: PlantListed) -> vec2f {
    return vec2f(f32((listed.detail >> 24u) & 7u), f32(listed.detail >> 27u));
}

// The cosine and sine of the angle that a row of views looks down by.
fn plant_elevation(row: f32) -> vec2f {
    let angle = row * 0.5 * KARST_PI / (PLANT_IMPOSTOR_VIEWS.y - 1.0);
    return vec2f(cos(angle), sin(angle));
}

// `corner` runs from -1 to 1 along the impostor's sides.
fn plant_impostor_uv(view: vec2f, corner: vec2f) -> vec2f {
    return (view + 0.5 + vec2f(0.5, -0.5) * corner) / PLANT_IMPOSTOR_VIEWS;
}
