// The vertices of caves and volumes, from the pool of core/draw/cave_blocks.h.

@group(0) @binding(9) var<storage> karst_cave_pool: array<u32>;

fn karst_cave_word(index: u32) -> u32 {
    return karst_cave_pool[index];
}

// Ready to return from a vertex function.
struct KarstVoxelVertex {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) position: vec3f, // From the eye.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    // The weights of the eight `layers`. The ground's own layers have what they leave of 1.
    @location(2) @interpolate(perspective, centroid) weights: vec4f,
    @location(3) @interpolate(perspective, centroid) more_weights: vec4f,
    @location(4) @interpolate(flat) layers: vec2u, // Eight bits each, the first lowest.
    @location(5) @interpolate(perspective, centroid) on_ground: f32, // 1 where it is still the heightfield's surface.
}

// The cave surface that is being shaded. All zero on the heightfield, where it costs nothing.
struct KarstCaveSurface {
    weights: mat2x4f,
    layers: vec2u,
    normal: vec3f,
    off_ground: f32,
    is_cave: bool,
}

var<private> karst_cave: KarstCaveSurface;

fn karst_voxel_position(vertex: u32) -> vec3f {
    let word = 8u * vertex;
    let header = karst_cave_word(word + 7u);
    let corner = bitcast<vec2i>(vec2u(karst_cave_word(header), karst_cave_word(header + 1u)));
    let place = bitcast<vec2f>(vec2u(karst_cave_word(word), karst_cave_word(word + 2u)));
    let whole = floor(place);
    let height = bitcast<f32>(karst_cave_word(word + 1u) & ~3u);
    return karst_point_position(corner + vec2i(whole), place - whole, height);
}

// From the built-in vertex_index.
fn karst_voxel_vertex(vertex: u32) -> KarstVoxelVertex {
    let word = 8u * vertex;
    let header = karst_cave_word(word + 7u);
    let position = karst_voxel_position(vertex);
    let facing = vec4f(unpack2x16snorm(karst_cave_word(word + 3u)), unpack2x16snorm(karst_cave_word(word + 4u)));
    return KarstVoxelVertex(karst_clip_position(position), position,
                            karst_turn(normalize(facing.xyz / karst_terrain.metres)),
                            unpack4x8unorm(karst_cave_word(word + 5u)), unpack4x8unorm(karst_cave_word(word + 6u)),
                            vec2u(karst_cave_word(header + 2u), karst_cave_word(header + 3u)), facing.w);
}

// From here on, the functions of points, layers, holes and light answer for this pixel of a cave.
fn karst_enter_cave(vertex: KarstVoxelVertex) {
    karst_cave = KarstCaveSurface(mat2x4f(saturate(vertex.weights), saturate(vertex.more_weights)), vertex.layers,
                             vertex.normal, saturate(1.0 - vertex.on_ground), true);
}

// The normal of the ground at a place, or of the cave that has been entered.
fn karst_surface_normal(place: vec2f, distance: f32) -> vec3f {
    if karst_cave.off_ground >= 1.0 {
        return normalize(karst_cave.normal + vec3f(0.0, 1e-6, 0.0));
    }
    let normal = karst_normal(place, distance);
    return select(normal, normalize(mix(normal, karst_cave.normal, karst_cave.off_ground)), karst_cave.is_cave);
}
