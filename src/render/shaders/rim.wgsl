// The wall under the terrain's edge, where holes and caves cut it, and the caps that hang from the outline of
// caves/rim.h.

// The instance that draws the caps, in place of a patch's wall.
const KARST_CAP_INSTANCE = 1u << 30u;
// Added to the side of an edge that lies against a chunk that is not drawn. Its cap is never cut.
const KARST_SEAM_FLAG = 4u;

struct KarstRimVertex {
    @builtin(position) clip: vec4f,
    // For each sample, or the cut would not meet the cave's own smoothed edge.
    @location(0) @interpolate(perspective, sample) position: vec3f,
    @location(1) @interpolate(flat) side: u32,
    @location(2) @interpolate(flat) is_cap: u32,
}

fn karst_rim_word(edge: u32) -> u32 {
    return karst_frame.caves.rim_word + 6u * edge;
}

// How far along its cell an edge starts, and its height there; then the same for its end.
fn karst_rim_ends(edge: u32) -> vec4f {
    let word = karst_rim_word(edge);
    return vec4f(karst_pool_float(word + 2u), karst_pool_float(word + 3u), karst_pool_float(word + 4u),
                 karst_pool_float(word + 5u));
}

fn karst_rim_faces_up(ends: vec4f, side: u32) -> bool {
    return (ends.z > ends.x) == (side < 2u);
}

// Floors less roofs, among the edges below a position and among those above it.
fn karst_rim_floors(position: vec3f, side: u32) -> vec2i {
    let point = karst_field_point(position);
    let origin = karst_terrain.origin[side & 1u];
    let along = clamp(point.xz[side & 1u], f32(-origin), f32(karst_terrain.cells[side & 1u] - origin) - 1e-3);
    let cell = (side << 24u) + u32(i32(floor(along)) + origin);
    var edge = 0u;
    for (var end = karst_frame.caves.rim_count; edge < end;) {
        let middle = (edge + end) / 2u;
        if karst_cave_pool[karst_rim_word(middle)] < cell {
            edge = middle + 1u;
        } else {
            end = middle;
        }
    }
    // Rock is a little thicker than it should be, so that rounding opens no crack.
    let margin = 0.05 * length(position) * karst_pixel_angle() / karst_terrain.metres.y;
    let within = fract(along);
    var floors = vec2i(0);
    for (; edge < karst_frame.caves.rim_count && karst_cave_pool[karst_rim_word(edge)] == cell; edge++) {
        let ends = karst_rim_ends(edge);
        if (ends.x <= within) != (ends.z <= within) {
            let facing = select(-1, 1, karst_rim_faces_up(ends, side));
            let height = mix(ends.y, ends.w, (within - ends.x) / (ends.z - ends.x)) + f32(facing) * margin;
            floors += select(vec2i(0, facing), vec2i(facing, 0), height < point.y);
        }
    }
    return floors;
}

// Two triangles for each edge, down to the wall's foot. At the terrain's edge, those of a roof have no area.
fn karst_cap_vertex(vertex: u32) -> KarstRimVertex {
    let cell = karst_cave_pool[karst_rim_word(vertex / 6u)];
    let side = cell >> 24u;
    let ends = karst_rim_ends(vertex / 6u);
    let corner = 1u << select(0u, vertex % 6u, side >= KARST_SEAM_FLAG || karst_rim_faces_up(ends, side));
    let top = select(ends.xy, ends.zw, (corner & 0x16u) != 0u);
    // Whole samples, and heights without their lowest bit, make a cap meet the ground's own vertices exactly.
    let height = select(karst_terrain.wall_foot, bitcast<f32>(bitcast<u32>(top.y) & ~3u), (corner & 0x34u) != 0u);
    let axis = select(vec2i(1, 0), vec2i(0, 1), (side & 1u) != 0u);
    let line = i32(karst_cave_pool[karst_rim_word(vertex / 6u) + 1u]);
    let start = axis * (i32(cell & 0xffffffu) + i32(top.x)) + axis.yx * line;
    let step = vec2f(axis) * fract(top.x) * karst_terrain.metres.xz;
    let position = karst_sample_position(start, height) + karst_turn(vec3f(step.x, 0.0, step.y));
    return KarstRimVertex(karst_clip_position(position), position, side, 1u);
}

@vertex
fn karst_cut_edge_vertex(@builtin(vertex_index) vertex: u32,
                         @builtin(instance_index) instance: u32) -> KarstRimVertex {
    if KARST_CAVES && instance == KARST_CAP_INSTANCE {
        return karst_cap_vertex(vertex);
    }
    let position = karst_wall_vertex(vertex, instance);
    return KarstRimVertex(karst_clip_position(position), position, karst_patches[instance].wall_side, 0u);
}

// The ground is not in the outline, so the wall counts from its foot, and a cap from the sky.
@fragment
fn karst_cut_edge(vertex: KarstRimVertex) -> @location(0) vec4f {
    var is_air = karst_is_hole(vertex.position);
    if KARST_CAVES && vertex.side < KARST_SEAM_FLAG {
        let floors = karst_rim_floors(vertex.position, vertex.side);
        is_air |= select((floors.x > 0), (floors.y <= 0), vertex.is_cap != 0u);
    }
    if is_air {
        discard;
    }
    return vec4f(0.0);
}
