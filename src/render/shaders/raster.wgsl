// Rasterising a triangle in a compute shader. It is set up in homogeneous coordinates (Olano and Greer, 1997), so it
// needs no clipping. Hardware shades pixels four at a time and sets up few triangles a cycle, so small ones are its
// worst case.

// Pixels by which a triangle is widened, so that rounding leaves no crack between neighbours.
const RASTER_OVERLAP = 0.003;

// Where WebGPU's standard pattern has the samples of a pixel: X in the first column, and Y in the second.
fn raster_sample_places() -> mat2x4f {
    return mat2x4f(select(vec4f(0.375, 0.875, 0.125, 0.625), vec4f(0.5), KARST_SAMPLES == 1),
                   select(vec4f(0.125, 0.375, 0.625, 0.875), vec4f(0.5), KARST_SAMPLES == 1));
}

// Pixels times the distance ahead, and that distance.
fn raster_corner(clip: vec4f) -> vec3f {
    return vec3f(0.5 * (clip.w + clip.xy * vec2f(1.0, -1.0)) * karst_frame.size, clip.w);
}

// The least corner, and the greatest one negated, of as much of an edge as lies beyond the near plane.
fn raster_edge_bounds(start: vec3f, end: vec3f, near: f32) -> vec4f {
    if max(start.z, end.z) < near {
        return vec4f(1e9);
    }
    let crossing = mix(start.xy, end.xy, saturate((near - start.z) / (end.z - start.z + 1e-20))) / near;
    let first = select(start.xy / start.z, crossing, start.z < near);
    let last = select(end.xy / end.z, crossing, end.z < near);
    return vec4f(min(first, last), -max(first, last));
}

struct RasterOutline {
    low: vec2f, // The first and the last pixel.
    high: vec2f,
    corners: mat3x3f, // As raster_corner() gives them, but from `low`, so that a small triangle keeps its precision.
    distances: vec3f, // Of the vertices, ahead of the eye.
    area: f32, // Square pixels.
}

fn raster_outline(a: vec4f, b: vec4f, c: vec4f, near: f32) -> RasterOutline {
    let corners = mat3x3f(raster_corner(a), raster_corner(b), raster_corner(c));
    let bounds = min(raster_edge_bounds(corners[0], corners[1], near),
                     min(raster_edge_bounds(corners[1], corners[2], near), raster_edge_bounds(corners[2], corners[0], near)));
    let low = max(floor(bounds.xy), vec2f(0.0));
    let moved = mat3x3f(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(-low, 1.0)) * corners;
    return RasterOutline(low, min(floor(-bounds.zw), karst_frame.size - 1.0), moved, vec3f(a.w, b.w, c.w),
                         0.5 * abs(determinant(moved) / (a.w * b.w * c.w)));
}

fn raster_is_empty(outline: RasterOutline) -> bool {
    return any(outline.high < outline.low) || !(outline.area > 1e-4);
}

// From pixels right and down of the outline's `low`, and 1, to each vertex's share divided by the distance ahead.
fn raster_to_weights(outline: RasterOutline) -> mat3x3f {
    let m = outline.corners;
    return transpose(mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / determinant(m));
}

// Each vertex's share of a point. A pixel's middle may lie outside a thin triangle, so it is moved onto it.
fn raster_shares(weights: vec3f) -> vec3f {
    let inside = max(weights, vec3f(0.0));
    return inside * (1.0 / (inside.x + inside.y + inside.z + 1e-20));
}

// What a triangle covers of one row.
struct RasterSpan {
    enters: vec4f, // Each sample is covered in the columns from this one,
    leaves: vec4f, // up to this one.
    first: f32, // The same for any sample. Without any, `first` is past `last`.
    last: f32,
}

// Each sample enters the triangle where the last of the three weights rises past 0, and leaves it where the first falls
// below. Only the pixels between two `columns` count.
fn raster_span(to_weights: mat3x3f, low: vec2f, row: f32, columns: vec2f) -> RasterSpan {
    let places = raster_sample_places();
    let along_x = to_weights[0];
    let along_y = to_weights[1];
    let at_row = to_weights[2] + along_y * (row - low.y) + RASTER_OVERLAP * (abs(along_x) + abs(along_y));
    var enters = vec4f(columns.x);
    var leaves = vec4f(columns.y);
    for (var i = 0; i < 3; i++) {
        let rise = select(along_x[i], 1e-15, abs(along_x[i]) < 1e-15);
        let crossing = low.x - places[0] - (at_row[i] + along_y[i] * places[1]) / rise;
        enters = select(enters, max(enters, crossing), rise > 0.0);
        leaves = select(min(leaves, crossing), leaves, rise > 0.0);
    }
    let is_crossed = ceil(enters) <= leaves;
    let firsts = select(vec4f(1e6), ceil(enters), is_crossed);
    let lasts = select(vec4f(-1.0), leaves, is_crossed);
    return RasterSpan(enters, leaves, min(min(firsts.x, firsts.y), min(firsts.z, firsts.w)),
                      max(max(lasts.x, lasts.y), max(lasts.z, lasts.w)));
}

// A bit for each sample that a span covers in a column.
fn raster_mask(span: RasterSpan, column: f32) -> u32 {
    let covered = vec4u((span.enters <= vec4f(column)) & (vec4f(column) <= span.leaves));
    return dot(covered, vec4u(1u, 2u, 4u, 8u)) & ((1u << u32(KARST_SAMPLES)) - 1u);
}
