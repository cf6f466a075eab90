// Rasterises lakes and rivers against the depth of the ground. It only notes what is there; water.wgsl shades it.
// Small triangles are drawn by a lane each, and the others in bands of rows. Water needs no order of its own, as one
// surface's bed hides any that is behind it, so where triangles overlap the highest number wins.

// karst_water_vertex in karst/water.h.
struct WaterVertex {
    position: array<f32, 3>,
    coarser_height: f32,
    flow: vec2f,
    slope: f32,
    depth: f32,
    draped: f32,
    kind: f32,
}

const WATER_RIVER = 3.0;
const WATER_LANES = 256u; // C: WATER_LANES
const WATER_BAND_ROWS = 8u; // C: WATER_BAND_ROWS
const WATER_SMALL_TRIANGLE = vec3f(96.0, 24.0, 64.0); // Its width, height and area, in pixels.

struct WaterQueue {
    count: atomic<u32>,
    triangles: array<vec2u>, // Each large one's number, and its first band with its last above 16 bits.
}

@group(1) @binding(0) var<storage> water_vertices: array<WaterVertex>;
@group(1) @binding(1) var<storage> water_indices: array<u32>;
@group(1) @binding(2) var water_ground_depths: KarstSamples;
@group(1) @binding(3) var<storage, read_write> water_queue: WaterQueue;
// For each pixel, a triangle's number above four bits for the samples that any covers. water_resolve() clears it.
@group(1) @binding(4) var<storage, read_write> water_coverage: array<atomic<u32>>;
@group(1) @binding(5) var water_found: texture_storage_2d<rgba32uint, write>;

struct WaterCorner {
    clip: vec4f,
    traits: vec4f, // The flow, the slope and the least depth of a KarstWaterSample.
}

fn water_corner(index: u32) -> WaterCorner {
    let vertex = water_vertices[water_indices[index]];
    let position = vec3f(vertex.position[0], vertex.position[1], vertex.position[2]) + karst_frame.water_origin;
    var clip = karst_clip_position(position);
    let pixel_width = length(position) * karst_pixel_angle();
    // A distant river lies on the ground, or is morphing to. It wins the depth test by two pixels' worth of height, and
    // counts as deeper than it is, so that it still reads as a line of water.
    let on_ground = select(0.0, max(vertex.draped, smoothstep(0.04, 0.2, pixel_width)), vertex.kind == WATER_RIVER);
    clip.z *= 1.0 + on_ground * min(2.0 * karst_pixel_angle() / max(abs(normalize(position).y), 0.06), 0.1);
    return WaterCorner(clip, vec4f(vertex.flow, vertex.slope, on_ground * vertex.depth * (1.0 + 1.5 * sqrt(pixel_width))));
}

struct WaterTriangle {
    number: u32,
    outline: RasterOutline,
    to_weights: mat3x3f,
    depths: vec3f, // Of its vertices, in clip space.
    traits: mat3x4f,
}

fn water_triangle(number: u32) -> WaterTriangle {
    let a = water_corner(3u * number);
    let b = water_corner(3u * number + 1u);
    let c = water_corner(3u * number + 2u);
    let outline = raster_outline(a.clip, b.clip, c.clip, karst_frame.near_distance);
    return WaterTriangle(number, outline, raster_to_weights(outline), vec3f(a.clip.z, b.clip.z, c.clip.z),
                         mat3x4f(a.traits, b.traits, c.traits));
}

// Draws every `stride`th pixel of a row of a triangle, after skipping some.
fn water_draw_row(triangle: WaterTriangle, row: f32, skipped: f32, stride: f32) {
    let outline = triangle.outline;
    let span = raster_span(triangle.to_weights, outline.low, row, vec2f(outline.low.x, outline.high.x));
    let places = raster_sample_places();
    for (var x = span.first + skipped; x <= span.last; x += stride) {
        let pixel = vec2f(x, row);
        var shown = 0u;
        for (var i = 0; i < KARST_SAMPLES; i++) {
            let shares = raster_shares(triangle.to_weights * vec3f(pixel - outline.low + vec2f(places[0][i], places[1][i]), 1.0));
            let depth = dot(shares, triangle.depths) / dot(shares, outline.distances);
            shown |= u32(depth <= 1.0 && depth > textureLoad(water_ground_depths, vec2u(pixel), i).r) << u32(i);
        }
        shown &= raster_mask(span, x);
        if shown != 0u {
            let index = u32(row) * u32(karst_frame.size.x) + u32(x);
            let before = atomicMax(&water_coverage[index], (triangle.number << 4u) | shown);
            // The lesser of the two words is gone, so its samples are added to the one that stays.
            if before != 0u {
                atomicOr(&water_coverage[index], (before & 15u) | shown);
            }
        }
    }
}

@compute @workgroup_size(WATER_LANES)
fn water_draw_small(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var number = id.x; number < karst_frame.water_triangles; number += groups.x * WATER_LANES) {
        let triangle = water_triangle(number);
        let outline = triangle.outline;
        let extent = outline.high - outline.low + 1.0;
        if raster_is_empty(outline) {
            continue;
        }
        if any(vec3f(extent, outline.area) > WATER_SMALL_TRIANGLE) {
            let bands = vec2u(vec2f(outline.low.y, outline.high.y)) / WATER_BAND_ROWS;
            water_queue.triangles[atomicAdd(&water_queue.count, 1u)] = vec2u(number, bands.x | (bands.y << 16u));
            continue;
        }
        for (var row = outline.low.y; row <= outline.high.y; row += 1.0) {
            water_draw_row(triangle, row, 0.0, 1.0);
        }
    }
}

// The workgroups of a row of the dispatch share out the queue, for one band.
@compute @workgroup_size(8, WATER_BAND_ROWS)
fn water_draw_large(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u,
                    @builtin(num_workgroups) groups: vec3u) {
    let count = atomicLoad(&water_queue.count);
    for (var i = group.x; i < count; i += groups.x) {
        let queued = water_queue.triangles[i];
        if group.y >= (queued.y & 0xffffu) && group.y <= queued.y >> 16u {
            let triangle = water_triangle(queued.x);
            if f32(id.y) >= triangle.outline.low.y && f32(id.y) <= triangle.outline.high.y {
                water_draw_row(triangle, f32(id.y), f32(id.x % 8u), 8.0);
            }
        }
    }
}

@compute @workgroup_size(8, 8)
fn water_resolve(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(water_found)) {
        return;
    }
    let word = atomicExchange(&water_coverage[id.y * u32(karst_frame.size.x) + id.x], 0u);
    var found = vec4u(0u);
    if word != 0u {
        let triangle = water_triangle(word >> 4u);
        let weights = triangle.to_weights * vec3f(vec2f(id.xy) + 0.5 - triangle.outline.low, 1.0);
        let shares = raster_shares(weights);
        let traits = triangle.traits * shares;
        // Where the pixel's middle is beside the triangle, the triangle's plane is followed a little way.
        let nearest = max(dot(shares, triangle.outline.distances), karst_frame.near_distance);
        let ahead = 1.0 / clamp(weights.x + weights.y + weights.z, 0.98 / nearest, 1.02 / nearest);
        found = karst_pack_water(KarstWaterSample(ahead, traits.xy, traits.z, traits.w), word & 15u);
    }
    textureStore(water_found, id.xy, found);
}
