// The built-in material around the hooks of a `// @ignifx surface` file. custom/source.c supplies those it lacks.

struct DisplaceInput {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
    world: mat4x4f,
}

struct SurfaceInput {
    uv: vec2f,
    worldPosition: vec3f,
    geometricNormal: vec3f,
    viewDirection: vec3f,
    color: vec4f,
}

struct Surface {
    baseColor: vec3f,
    alpha: f32,
    emissive: vec3f,
    normal: vec3f,
    roughness: f32,
    metallic: f32,
}

struct KarstHookedVertex {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) position: vec3f,
    @location(1) offset: vec3f,
}

@vertex
fn karst_hooked_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> KarstHookedVertex {
    let position = karst_patch_vertex(vertex, instance);
    let offset = karst_displace_hook(DisplaceInput(karst_world_position(position), karst_ground_point(position).normal,
                                                   karst_terrain_uv(position), vec4f(1.0), karst_translation(vec3f(0.0))));
    return KarstHookedVertex(karst_clip_position(position + offset), position, offset);
}

@fragment
fn karst_hooked_fragment(vertex: KarstHookedVertex) -> @location(0) vec4f {
    var point = karst_ground_point(vertex.position);
    let plain = karst_material(point);
    point.position += vertex.offset;
    let input = SurfaceInput(karst_terrain_uv(vertex.position), karst_world_position(point.position), point.normal,
                             -normalize(point.position), vec4f(1.0));
    var hooked = Surface(plain.albedo, 1.0, plain.emissive, plain.normal, plain.roughness, plain.metallic);
    karst_surface_hook(input, &hooked);
    let lit = karst_light_ground(point, KarstSurface(hooked.baseColor, normalize(hooked.normal), hooked.roughness,
                                                     saturate(hooked.metallic), plain.occlusion, hooked.emissive));
    let color = karst_composite_hook(input, lit);
    // Last, so that the hooks' derivatives hold up to a hole's edge.
    if karst_is_hole(vertex.position) {
        discard;
    }
    return vec4f(color, 1.0);
}
