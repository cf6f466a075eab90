// What the passes that draw scatter share. Colours stay in sRGB until they are lit.

const PLANT_FADE = 1.15; // KARST_LOD_FADE.
const PLANT_LEAF_CARD = 32u; // Added to a vertex's `sampling`.
const PLANT_IMPOSTOR_VIEWS = vec2f(8.0, 5.0);

// Pixels along a square of the occluders, and squares along a block.
const PLANT_SQUARE = 8; // C: OCCLUDER_SQUARE

// The compute rasteriser's depth: the nearest that it can store, and its steps each time that distance doubles.
const PLANT_NEAREST_SPLAT = 0.25;
const PLANT_SPLAT_STEPS = 900.0;

// The words at the head of the lists. Each level's draw has five; then come each level's count of all that is listed,
// and its count for the compute rasteriser.
const PLANT_TOTAL_WORD = 16u;
const PLANT_SPLAT_WORD = 20u;

struct PlantBounds { // C: plant_bounds_uniforms
    middle: f32,
    radius: f32,
    half_width: f32,
    translucency: f32,
    spans: array<vec4f, 5>,
}

// One entry in one view.
struct PlantBatch { // C: plant_batch_uniforms
    matrix: mat4x4f,
    planes: array<vec4f, 6>,
    bounds: PlantBounds,
    east: vec3f, // The sides of a tile.
    height_scale: f32,
    north: vec3f,
    draw_distance: f32,
    to_light: vec3f,
    sink: f32, // Impostors cast from behind their middle, or each would shade half of itself.
    to_sun: vec3f,
    variation: f32,
    ends: vec3f, // Of each level of detail. Past the last, the culling pass draws impostors itself.
    fixed_distance: f32, // Above 0 in a canopy map, where it picks the level for all.
    splat_starts: vec3f, // For each level, from how far the compute rasteriser draws an instance at a scale of 1.
    sway: f32, // The farthest that wind moves a vertex.
    ground_color: vec3f,
    grows_upright: u32,
    firsts: vec4u, // Where each level's list starts, and where the last ends.
    scales: vec2f,
    index_counts: vec2u,
    shape_count: u32,
    vertex_count: u32, // Of one shape.
    aligned: u32,
    job_count: u32,
    wind_strength: f32,
    wind_phase: f32,
    wind_height: f32,
    occluded: u32,
    drawn_index_count: u32, // Of the full mesh, for the hardware. Fewer than all leaves the rest to be splatted.
    entry: u32,
    is_built_in: u32, // Its leaves are then pictures of twigs, which may fade, and its solids are bark or stone.
    focal_pixels: f32, // What a metre covers of the picture, a metre ahead.
    foot_reach: f32, // These three are the prototype's `foot`.
    foot_depth: f32,
    foot_deepest: f32,
}

// An instance that passed the culling. For an impostor, its middle and half its sides.
struct PlantListed { // C: plant_listed
    origin: vec3f,
    tint: u32, // Half of the factor for its colour, and its shape in the top byte.
    right: vec3f,
    fade: u32, // The part of the range from 0 to 1 that it shows, of the samples' thresholds.
    up: vec3f,
    detail: u32, // A mesh's gust. An impostor's way to the sun along its own axes, and its view.
}

// Each level's list is filled from its front for the hardware rasteriser, and from its back for the compute one.
struct PlantLists {
    head: array<u32, 24>,
    listed: array<PlantListed>,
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

// A vertex of an instance, with its surface as plant_response() codes it.
struct PlantPoint {
    clip: vec4f,
    surface: vec4f,
    solid: vec4f, // For what lets no light through: its sRGB colour and its openness. Otherwise alpha is -1.
    normal: vec3f,
}

// Each pass binds those of these that it uses.
@group(2) @binding(0) var<uniform> plant_batch: PlantBatch;
@group(2) @binding(1) var plant_impostors: texture_2d_array<f32>;
@group(2) @binding(2) var plant_sampler: sampler;
@group(2) @binding(3) var<storage> plant_vertices: array<PlantVertex>;
@group(2) @binding(4) var<storage> plant_filled: PlantLists;
@group(2) @binding(5) var plant_images: texture_2d_array<f32>;
@group(2) @binding(6) var<storage, read_write> plant_splats: array<atomic<u32>>;
@group(2) @binding(7) var plant_occluders: texture_2d<f32>;

// The occluders have a texel for each square, and under those one for each block.
fn plant_block_texel(block: vec2i) -> vec2i {
    return block + vec2i(0, PLANT_SQUARE * i32(ceil(karst_frame.size.y / (PLANT_SQUARE * PLANT_SQUARE))));
}

// Whether all that has been drawn in a rectangle of squares is nearer than a depth.
fn plant_squares_hide(first: vec2i, last: vec2i, depth: f32) -> bool {
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            if textureLoad(plant_occluders, vec2i(x, y), 0).r <= depth {
                return false;
            }
        }
    }
    return true;
}

fn plant_wind() -> PlantWind {
    return PlantWind(plant_batch.wind_strength, plant_batch.wind_phase, plant_batch.wind_height);
}

fn plant_pack_tint(tint: vec3f, shape: u32) -> u32 {
    return pack4x8unorm(vec4f(0.5 * tint, 0.0)) | (shape << 24u);
}

fn plant_unpack_tint(packed: u32) -> vec3f {
    return 2.0 * unpack4x8unorm(packed).rgb;
}

// What the lighting pass needs of a surface: a factor for its sRGB colour that stands for the sky it sees, and how
// much more of the sun it takes than of the sky, coded from above 0 to 1.
fn plant_response(facing_sun: f32, facing_up: f32, openness: f32, translucency: f32, backlight: f32) -> vec2f {
    let shares = plant_light_shares(facing_sun, facing_up, openness, translucency, backlight);
    return vec2f(sqrt(shares.x), clamp(0.5 * sqrt(shares.y / shares.x), 0.004, 1.0));
}

fn plant_vertex_of(listed: PlantListed, index: u32) -> PlantVertex {
    var vertex = plant_vertices[(listed.tint >> 24u) * plant_batch.vertex_count + index];
    let has_cards = plant_batch.is_built_in != 0u && plant_batch.grows_upright == 0u;
    vertex.sampling |= PLANT_LEAF_CARD * u32(has_cards && vertex.level == 0u && vertex.translucency > 0.0);
    return vertex;
}

// How a card of leaves is seen, from how its place in the image changes to the next pixels. X is its presence: a card
// that is edge on would show as a streak, and one that is several pictures tall as a blur, so both thin out. Y is the
// pixels that a texel covers, or 1 if that is more.
fn plant_card_view(sampling: u32, along_x: vec2f, along_y: vec2f) -> vec2f {
    let area = abs(along_x.x * along_y.y - along_x.y * along_y.x);
    let squareness = area / (dot(along_x, along_x) + dot(along_y, along_y) + 1e-20);
    let presence = smoothstep(0.04, 0.26, squareness) * smoothstep(0.2, 0.4, sqrt(area) * plant_batch.focal_pixels);
    let enlargement = max(inverseSqrt(area + 1e-20) / f32(textureDimensions(plant_images).x), 1.0);
    return select(vec2f(1.0), vec2f(presence, enlargement), sampling >= PLANT_LEAF_CARD);
}

// Enlarged leaves keep a sharp edge. A card thins out leaf by leaf, from the darkest, so that none is seen through.
fn plant_card_alpha(texel: vec4f, view: vec2f) -> f32 {
    let needed = clamp(2.1 - 3.8 * texel.g, 0.1, 0.9);
    return saturate(0.5 + (texel.a - 0.5) * view.y) * saturate(0.5 + 5.0 * (view.x - needed));
}

fn plant_place_vertex(listed: PlantListed, vertex: PlantVertex) -> PlantPoint {
    let right = normalize(listed.right);
    let up = normalize(listed.up);
    let growth = select(listed.up, plant_upright(listed.up), plant_batch.grows_upright != 0u);
    let bend = plant_bend(vertex.position, vertex.translucency * vertex.openness, unpack2x16float(listed.detail), plant_wind());
    let position = listed.origin + mat3x3f(listed.right, growth, cross(listed.right, up)) * vertex.position + bend;

    let normal = mat3x3f(right, up, cross(right, up)) * vertex.normal;
    let backlight = saturate(dot(normalize(position), plant_batch.to_sun));
    let response = plant_response(dot(normal, plant_batch.to_sun), normal.y, vertex.openness, vertex.translucency, backlight);
    let tint = plant_unpack_tint(listed.tint);
    let color = vertex.color * select(tint.ggg, tint, vertex.translucency >= plant_batch.bounds.translucency);
    return PlantPoint(plant_batch.matrix * vec4f(position, 1.0), vec4f(color * response.x, response.y),
                      vec4f(color, select(-1.0, vertex.openness, vertex.translucency == 0.0)), normal);
}

// All parts share one sampler, which repeats and blends. Any other kind is had by moving the point that it reads.
// `footprint` is the width of a pixel in the image.
fn plant_image_uv(given: vec2f, sampling: u32, footprint: f32) -> vec2f {
    if sampling % PLANT_LEAF_CARD == 0u {
        return given;
    }
    let side = f32(textureDimensions(plant_images).x);
    let wrap = (vec2u(sampling) >> vec2u(0u, 2u)) & vec2u(3u);
    let folded = select(given, 1.0 - abs(2.0 * fract(0.5 * given) - 1.0), wrap == vec2u(2u));
    // Far enough from the edge that no mip level blends in the opposite one.
    let margin = vec2f(clamp(0.5 * footprint, 0.5 / side, 0.5));
    let uv = select(clamp(folded, margin, 1.0 - margin), given, wrap == vec2u(0u));
    return select(uv, (floor(uv * side) + 0.5) / side, (sampling & 16u) != 0u);
}

// From 0 to 1, and spread evenly over any few pixels (Jimenez, 2014).
fn plant_dither(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// The samples that a leaf's edge covers, less those that a fading level leaves to the next.
fn plant_mask(dither: f32, alpha: f32, fade: u32) -> u32 {
    let count = f32(KARST_SAMPLES);
    let ends = vec2u(count * unpack2x16unorm(fade) + 0.999 * dither);
    let covered = (1u << u32(count * saturate(2.2 * alpha - 0.6) + 0.5)) - 1u;
    let turned = (covered | (covered << u32(KARST_SAMPLES))) >> (u32(64.0 * dither) % u32(KARST_SAMPLES));
    return turned & ((1u << ends.y) - (1u << ends.x));
}

// An impostor's texel, as the lighting pass takes it. `to_sun` is along the impostor's axes.
fn plant_impostor_surface(color: vec3f, form: vec4f, to_sun: vec3f, elevation: vec2f) -> vec4f {
    let normal = 2.0 * form.xyz - 1.0;
    let response = plant_response(dot(normal, to_sun), dot(normal.yz, elevation), form.a,
                                  plant_batch.bounds.translucency, saturate(-to_sun.z));
    return vec4f(color * response.x, response.y);
}

// The view of the atlas that is nearest to a direction, and the axes of a card that faces that way.
struct PlantView {
    column: u32,
    row: u32,
    elevation: f32,
    right: vec3f,
    up: vec3f,
    toward: vec3f,
}

// `axes` are the instance's, of unit length. `chance`, from 0 to 1, spreads the change of rows over a forest.
fn plant_choose_view(axes: mat3x3f, to_eye: vec3f, chance: f32) -> PlantView {
    let seen_from = to_eye * axes;
    let bearing = atan2(seen_from.x, seen_from.z + 1e-6);
    let elevation = asin(saturate(seen_from.y));
    let column = u32(i32(round(bearing * PLANT_IMPOSTOR_VIEWS.x / (2.0 * KARST_PI))) & 7);
    let row = u32(elevation * (PLANT_IMPOSTOR_VIEWS.y - 1.0) / (0.5 * KARST_PI) + 0.35 + 0.3 * chance);
    let right = axes * vec3f(cos(bearing), 0.0, -sin(bearing));
    let toward = axes * vec3f(sin(bearing) * cos(elevation), sin(elevation), cos(bearing) * cos(elevation));
    return PlantView(column, row, elevation, right, cross(toward, right), toward);
}

// How far the wind moves the middle of an impostor. Its top moves twice as far.
fn plant_lean(gust: vec2f, middle: f32, wind_height: f32, elevation: f32) -> vec3f {
    let eased = min(2.0 * middle / wind_height, 4.0);
    return vec3f(gust.x, 0.0, gust.y) * 0.35 * eased * eased * cos(elevation);
}

// Which view of the atlas an impostor shows, as its column and row.
fn plant_impostor_view(listed: PlantListed) -> vec2f {
    return vec2f(f32((listed.detail >> 24u) & 7u), f32(listed.detail >> 27u));
}

// The layer of its colours. Its normals are in the next.
fn plant_impostor_layer(tint: u32) -> u32 {
    return 2u * (tint >> 24u);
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

// A sample of the hardware rasteriser: the bytes of its surface in X and Y. If W is above 0 it is a solid, whose
// surface is its colour and openness, and whose normal is in Z and W.
fn plant_pack_sample(surface: vec4f, normal: vec3f, is_solid: bool) -> vec4u {
    let bytes = pack4x8unorm(surface);
    let steps = vec3u(511.5 + 511.0 * normal);
    let facing = select(0u, (1u << 30u) | (steps.z << 20u) | (steps.y << 10u) | steps.x, is_solid);
    return vec4u(bytes & 65535u, bytes >> 16u, facing & 65535u, facing >> 16u);
}

// Zero unless it is a solid.
fn plant_sample_normal(packed: vec4u) -> vec3f {
    let steps = (vec3u(packed.z | (packed.w << 16u)) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
    return select(vec3f(0.0), vec3f(steps) / 511.0 - 1.0, packed.w > 0u);
}
