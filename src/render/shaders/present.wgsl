// Copies the finished picture and its depth to the target, under any text.

const TEXT_COLUMNS = 128u; // C: TEXT_COLUMNS
const TEXT_ROWS = 24u; // C: TEXT_ROWS

// Each word holds four bytes.
struct Text { // C: karst_text_buffer
    glyphs: array<u32, 192>, // Eight bytes each, from the space on: a byte a row, its bit 4 the leftmost dot.
    letters: array<u32, 768>, // Row by row: ASCII, or 0 past the end of a line.
}

@group(1) @binding(0) var finished: texture_2d<f32>;
@group(1) @binding(1) var distances: texture_2d<f32>;
@group(1) @binding(2) var<storage> text: Text;

const TEXT_SIZE = vec2u(TEXT_COLUMNS, TEXT_ROWS);
const LETTER_SIZE = vec2u(6u, 11u);

@vertex
fn present_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return karst_screen_corner(vertex);
}

fn byte_of(word: u32, index: u32) -> u32 {
    return (word >> (8u * (index & 3u))) & 255u;
}

fn add_text(color: vec4f, pixel: vec2f) -> vec4f {
    let dot = vec2u(pixel / karst_frame.text_scale);
    let cell = dot / LETTER_SIZE;
    let index = cell.y * TEXT_SIZE.x + cell.x;
    if any(cell >= TEXT_SIZE) {
        return color;
    }
    let letter = byte_of(text.letters[index / 4u], index);
    if letter == 0u {
        return color;
    }
    let within = dot % LETTER_SIZE - vec2u(0u, 2u);
    let row = (letter - 32u) * 8u + (within.y & 7u);
    let inked = within.y < 8u && (byte_of(text.glyphs[row / 4u], row) & (16u >> within.x)) != 0u;
    return select(0.15 * color + vec4f(0.0, 0.0, 0.0, 0.85), vec4f(1.0), inked);
}

fn target_color(pixel: vec2f) -> vec4f {
    var color = textureLoad(finished, vec2u(pixel), 0);
    if karst_frame.text_scale > 0.0 {
        color = add_text(color, pixel);
    }
    // Jimenez's interleaved gradient noise, against bands in the sky.
    let dither = (fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5) * karst_frame.quantum;
    if karst_frame.encode_srgb == 0u {
        return vec4f(color.rgb + 2.0 * sqrt(color.rgb) * dither, color.a);
    }
    let linear = color.rgb / max(color.a, 1e-6);
    let encoded = select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308));
    return vec4f((encoded + dither) * color.a, color.a);
}

@fragment
fn present_color(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return target_color(pixel.xy);
}

struct ColorAndDepth {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn present_with_depth(@builtin(position) pixel: vec4f) -> ColorAndDepth {
    let ahead = textureLoad(distances, vec2u(pixel.xy), 0).r;
    let depth = saturate(karst_frame.target_depth.x + karst_frame.target_depth.y / ahead);
    return ColorAndDepth(target_color(pixel.xy), select(karst_frame.far_depth, depth, ahead > 0.0));
}
