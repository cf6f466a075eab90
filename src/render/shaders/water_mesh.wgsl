// Rasterises lakes and rivers against the depth of the ground. It only notes what is there; water.wgsl shades it.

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

@group(1) @binding(0) var<storage> water_vertices: array<WaterVertex>;

struct WaterCorner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) flow: vec2f,
    @location(1) @interpolate(perspective, centroid) ahead: f32,
    @location(2) @interpolate(perspective, centroid) slope: f32,
    @location(3) @interpolate(perspective, centroid) least_depth: f32,
}

@vertex
fn water_vertex(@builtin(vertex_index) index: u32) -> WaterCorner {
    let vertex = water_vertices[index];
    let position = vec3f(vertex.position[0], vertex.position[1], vertex.position[2]) + karst_frame.water_origin;
    var clip = karst_clip_position(position);
    let pixel_width = length(position) * karst_pixel_angle();
    // A distant river lies on the ground, or is morphing to. It wins the depth test by two pixels' worth of height, and
    // counts as deeper than it is, so that it still reads as a line of water.
    let on_ground = select(0.0, max(vertex.draped, smoothstep(0.04, 0.2, pixel_width)), vertex.kind == WATER_RIVER);
    clip.z *= 1.0 + on_ground * min(2.0 * karst_pixel_angle() / max(abs(normalize(position).y), 0.06), 0.1);
    return WaterCorner(clip, vertex.flow, clip.w, vertex.slope, on_ground * vertex.depth * (1.0 + 1.5 * sqrt(pixel_width)));
}

@fragment
fn water_fragment(corner: WaterCorner) -> @location(0) vec4u {
    return karst_pack_water(KarstWaterSample(max(corner.ahead, 1e-6), corner.flow, corner.slope, corner.least_depth));
}
