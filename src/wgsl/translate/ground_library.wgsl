// Karst's ground for another engine's shaders. docs/drawing.md says how to call it.
// translate.mjs joins this to the renderer's own files, and a declaration here replaces one of the same name there.

// From karst_shading_view in karst/shading.h.
struct KarstHostView { // C: host_view_uniforms in src/wgsl/generate/shading.c
    eye: vec3f,
    pixel_angle: f32,
    light_direction: vec3f,
    light_color: vec3f,
    ambient_color: vec3f,
    size: vec2f,
    view: mat4x4f,
    projection: mat4x4f,
}

var<uniform> karst_view: KarstHostView;
var karst_layer_table: texture_2d<f32>;
var karst_tiling_sampler: sampler;
var<private> karst_pixel_steps: mat2x3f;

const KARST_SOFTWARE = false;
const KARST_RELIEF = true;

fn karst_layer_row(layer: u32, row: u32) -> vec4f {
    return textureLoad(karst_layer_table, vec2u(row, layer), 0);
}

fn karst_pixel_angle() -> f32 {
    return karst_view.pixel_angle;
}

fn karst_world_position(position: vec3f) -> vec3f {
    return karst_view.eye + position;
}

fn karst_clip_position(position: vec3f) -> vec4f {
    return karst_view.projection * (karst_view.view * vec4f(karst_world_position(position), 1.0));
}

fn karst_ground_point(position: vec3f) -> KarstGroundPoint {
    let place = karst_field_point(position).xz;
    return KarstGroundPoint(position, place, karst_surface_normal(place, length(position)), karst_pixel_steps[0],
                            karst_pixel_steps[1]);
}

fn karst_system() -> KarstSystem {
    let to_clip = karst_view.projection * karst_view.view;
    return KarstSystem(karst_translation(vec3f(0.0)), karst_view.view, karst_view.projection, to_clip, karst_view.view,
                       to_clip, karst_view.eye, karst_view.size, 0.5, karst_view.light_direction,
                       karst_view.light_color, karst_view.ambient_color);
}

// The text of a surface file replaces these four.
fn karst_material_hook(point: KarstGroundPoint) -> KarstSurface { return karst_material(point); }
fn karst_displace_hook(input: DisplaceInput) -> vec3f { return vec3f(0.0); }
fn karst_surface_hook(input: SurfaceInput, ground: ptr<function, Surface>) {}
fn karst_composite_hook(input: SurfaceInput, lit: vec3f) -> vec3f { return lit; }

// In Karst's world axes. Both positions are in metres from the eye.
struct KarstPlacedVertex {
    position: vec3f, // Where to draw it.
    ground: vec3f, // The same before relief and `displace` moved it. The fragment stage needs this one.
    normal: vec3f,
    // Of a cave, for karst_cave_surface().
    on_ground: f32,
    weights: vec4f,
    more_weights: vec4f,
    layers: vec2u,
}

fn karst_place_vertex(ground: vec3f, relief: vec3f) -> KarstPlacedVertex {
    let normal = karst_ground_point(ground).normal;
    return KarstPlacedVertex(ground + relief + karst_hooked_offset(ground, normal), ground, normal,
                             1.0 - karst_cave.off_ground, karst_cave.weights[0], karst_cave.weights[1],
                             karst_cave.layers);
}

fn karst_read_patch(first: vec4i, second: vec4i, third: vec4i) -> KarstPatch {
    return KarstPatch(bitcast<vec4f>(first), second.xy, second.z, bitcast<f32>(second.w), u32(third.x), u32(third.y));
}

// From the vertex's index, and the twelve words of its karst_patch.
fn karst_place_ground_vertex(index: u32, first: vec4i, second: vec4i, third: vec4i) -> KarstPlacedVertex {
    karst_load_uniforms();
    let ground = karst_patch_position(karst_read_patch(first, second, third), index);
    return karst_place_vertex(ground, karst_relief_offset(ground));
}

fn karst_place_wall_vertex(index: u32, first: vec4i, second: vec4i, third: vec4i) -> vec3f {
    karst_load_uniforms();
    return karst_wall_position(karst_read_patch(first, second, third), index);
}

fn karst_place_cave_vertex(index: u32) -> KarstPlacedVertex {
    karst_load_uniforms();
    let vertex = karst_voxel_vertex(index);
    let relief = karst_cave_relief_offset(vertex);
    karst_enter_cave(vertex);
    return karst_place_vertex(vertex.position, relief);
}

fn karst_host_surface(ground: vec3f) -> KarstSurface {
    karst_pixel_steps = mat2x3f(dpdx(ground), dpdy(ground));
    let point = karst_ground_point(ground);
    return karst_hooked_surface(point, karst_surface_input(point, ground, karst_hooked_offset(ground, point.normal)));
}

fn karst_ground_surface(ground: vec3f) -> KarstSurface {
    karst_load_uniforms();
    return karst_host_surface(ground);
}

fn karst_cave_surface(ground: vec3f, normal: vec3f, on_ground: f32, weights: vec4f, more_weights: vec4f,
                      layers: vec2u) -> KarstSurface {
    karst_load_uniforms();
    karst_enter_cave(KarstVoxelVertex(vec4f(0.0), ground, normal, weights, more_weights, layers, on_ground));
    return karst_host_surface(ground);
}

fn karst_ground_is_hole(ground: vec3f) -> bool {
    karst_load_uniforms();
    return karst_is_hole(ground);
}

// A surface file's `composite`, over the host's light. Call it after one of the two functions that give a surface.
fn karst_composite(ground: vec3f, lit: vec3f) -> vec3f {
    let point = karst_ground_point(ground);
    return karst_composite_hook(karst_surface_input(point, ground, karst_hooked_offset(ground, point.normal)), lit);
}
