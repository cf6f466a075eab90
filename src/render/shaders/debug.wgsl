// The layer, LOD and wireframe views.

const VIEW_LAYERS = 1u;
const VIEW_LOD = 2u;

struct DebugVertex {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) position: vec3f,
    @location(1) grid: vec2f,
    @location(2) @interpolate(flat) instance: u32,
}

@vertex
fn debug_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> DebugVertex {
    let position = karst_patch_vertex(vertex, instance);
    return DebugVertex(karst_clip_position(position), position, vec2f(karst_vertex_grid(karst_patches[instance], vertex)), instance);
}

// Red, green and blue, and then hues a golden angle apart. web/terrain/build.js reads them for the editor's legend.
const PALETTE = array(
    vec3f(0.80, 0.06, 0.06), vec3f(0.06, 0.80, 0.06), vec3f(0.06, 0.06, 0.80), vec3f(0.80, 0.63, 0.06),
    vec3f(0.06, 0.57, 0.80), vec3f(0.80, 0.06, 0.28), vec3f(0.11, 0.80, 0.06), vec3f(0.06, 0.06, 0.80),
    vec3f(0.80, 0.14, 0.06), vec3f(0.06, 0.80, 0.35), vec3f(0.68, 0.06, 0.80), vec3f(0.52, 0.80, 0.06),
    vec3f(0.06, 0.24, 0.80), vec3f(0.80, 0.06, 0.09), vec3f(0.06, 0.80, 0.07), vec3f(0.17, 0.06, 0.80),
    vec3f(0.80, 0.39, 0.06), vec3f(0.06, 0.80, 0.74), vec3f(0.80, 0.06, 0.47), vec3f(0.21, 0.80, 0.06),
    vec3f(0.06, 0.08, 0.80), vec3f(0.80, 0.07, 0.06), vec3f(0.06, 0.80, 0.19), vec3f(0.43, 0.06, 0.80),
    vec3f(0.80, 0.80, 0.06), vec3f(0.06, 0.43, 0.80), vec3f(0.80, 0.06, 0.19), vec3f(0.07, 0.80, 0.06),
    vec3f(0.08, 0.06, 0.80), vec3f(0.80, 0.22, 0.06), vec3f(0.06, 0.80, 0.48), vec3f(0.80, 0.06, 0.73),
);

fn palette(index: u32) -> vec3f {
    return PALETTE[index % 32u];
}

fn layer_colors(place: vec2f, distance: f32) -> vec3f {
    let blend = karst_blend(place, u32(karst_level_at(distance, karst_terrain.blend_reach)));
    var color = vec3f(0.0);
    var rest = 1.0;
    for (var corner = 0; corner < 4; corner++) {
        let weights = unpack4x8unorm(blend.weights[corner]) * blend.shares[corner];
        for (var slot = 0u; slot < 4u; slot++) {
            color += weights[slot] * palette((blend.layers[corner] >> (8u * slot)) & 255u);
            rest -= weights[slot];
        }
    }
    return color + max(rest, 0.0) * palette(karst_terrain.fallback_layer);
}

// 1 on the lines at whole values, which are a pixel wide.
fn lines(values: vec3f) -> vec3f {
    return 1.0 - saturate(abs(fract(values + 0.5) - 0.5) / max(fwidth(values), vec3f(1e-6)));
}

@fragment
fn debug_fragment(vertex: DebugVertex) -> @location(0) vec4f {
    let grid = vec3f(vertex.grid, vertex.grid.x + vertex.grid.y);
    let edges = lines(grid);
    let borders = lines(grid / f32(KARST_PATCH_CELLS));
    if karst_is_hole(vertex.position) {
        discard;
    }
    let place = karst_field_point(vertex.position).xz;
    let distance = length(vertex.position);
    let shown = karst_patches[vertex.instance];
    var color = vec3f(0.7 - 0.65 * max(max(edges.x, edges.y), edges.z));
    if karst_frame.view == VIEW_LAYERS {
        color = layer_colors(place, distance);
    } else if karst_frame.view == VIEW_LOD {
        color = mix(palette(u32(shown.level + 1)), palette(u32(shown.level)), shown.morph);
        color *= 1.0 - 0.7 * max(borders.x, borders.y);
    }
    let relief = 0.6 + 0.4 * dot(karst_normal(place, distance), vec3f(-0.6, 0.7, -0.39));
    return vec4f(color * relief * relief, 1.0);
}

@vertex
fn debug_cave_vertex(@builtin(vertex_index) vertex: u32) -> KarstVoxelVertex {
    return karst_voxel_vertex(vertex);
}

// The wireframe shows the lattice that the vertices of caves lie on.
@fragment
fn debug_cave_fragment(vertex: KarstVoxelVertex) -> @location(0) vec4f {
    karst_enter_cave(vertex);
    let field = karst_field_point(vertex.position);
    let voxel = min(karst_terrain.metres.x, karst_terrain.metres.z) / karst_terrain.metres.y;
    let edges = lines(vec3f(field.x, field.y / voxel - 0.5, field.z));
    let distance = length(vertex.position);
    var color = vec3f(0.6, 0.65, 0.8) * (1.0 - 0.9 * max(max(edges.x, edges.y), edges.z));
    if karst_frame.view == VIEW_LAYERS {
        color = layer_colors(field.xz, distance) * saturate(1.0 - dot(vertex.weights + vertex.more_weights, vec4f(1.0)));
        for (var slot = 0u; slot < 8u; slot++) {
            color += karst_cave.weights[slot >> 2u][slot & 3u] * palette((vertex.layers[slot >> 2u] >> (8u * (slot & 3u))) & 255u);
        }
    } else if karst_frame.view == VIEW_LOD {
        color = vec3f(0.7);
    }
    let relief = 0.6 + 0.4 * dot(karst_surface_normal(field.xz, distance), vec3f(-0.6, 0.7, -0.39));
    return vec4f(color * relief * relief, 1.0);
}
