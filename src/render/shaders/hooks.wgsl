// The built-in material around the hooks of a `// @ignifx surface` file. wgsl/generate/source.c supplies those it lacks.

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
    alongX: vec3f,
    alongY: vec3f,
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
    @location(1) centre: vec3f, // Of the pixel, even where that is off the triangle, so its derivatives are true.
    @location(2) offset: vec3f,
}

fn karst_hooked_offset(position: vec3f, normal: vec3f) -> vec3f {
    return karst_displace_hook(DisplaceInput(karst_world_position(position), normal, karst_terrain_uv(position),
                                             vec4f(1.0), karst_translation(vec3f(0.0))));
}

@vertex
fn karst_hooked_vertex(@builtin(vertex_index) vertex: u32,
                       @builtin(instance_index) instance: u32) -> KarstHookedVertex {
    let ground = karst_patch_vertex(vertex, instance);
    let position = ground + karst_relief_offset(ground);
    let offset = karst_hooked_offset(ground, karst_ground_point(ground).normal);
    return KarstHookedVertex(karst_clip_position(position + offset), position, position, offset);
}

// `point` is where the ground was before `displace` moved it by `offset`.
fn karst_surface_input(point: KarstGroundPoint, centre: vec3f, offset: vec3f) -> SurfaceInput {
    return SurfaceInput(karst_terrain_uv(centre), karst_world_position(centre + offset), point.normal,
                        -normalize(point.position + offset), vec4f(1.0), point.along_x, point.along_y);
}

fn karst_hooked_surface(point: KarstGroundPoint, input: SurfaceInput) -> KarstSurface {
    let plain = karst_material_hook(point);
    var hooked = Surface(plain.albedo, 1.0, plain.emissive, plain.normal, plain.roughness, plain.metallic);
    karst_surface_hook(input, &hooked);
    return KarstSurface(hooked.baseColor, normalize(hooked.normal), hooked.roughness, saturate(hooked.metallic),
                        plain.occlusion, hooked.emissive);
}

fn karst_shade_displaced(undisplaced: KarstGroundPoint, centre: vec3f, offset: vec3f) -> vec3f {
    let input = karst_surface_input(undisplaced, centre, offset);
    var point = undisplaced;
    point.position += offset;
    return karst_composite_hook(input, karst_light_ground(point, karst_hooked_surface(undisplaced, input)));
}

// The shade pass calls this, for a file that needs nothing of the vertex and fragment stages.
fn karst_shade_ground(point: KarstGroundPoint) -> vec3f {
    return karst_shade_displaced(point, point.position, vec3f(0.0));
}

@fragment
fn karst_hooked_fragment(vertex: KarstHookedVertex) -> @location(0) vec4f {
    let color = karst_shade_displaced(karst_ground_point(vertex.position), vertex.centre, vertex.offset);
    // Last, so that the hooks' derivatives hold up to a hole's edge.
    if karst_is_hole(vertex.position) {
        discard;
    }
    return vec4f(color, 1.0);
}

// A cave is moved as the ground is, so that the two stay joined, but is lit where it was.
@vertex
fn karst_hooked_cave_vertex(@builtin(vertex_index) index: u32) -> KarstVoxelVertex {
    var vertex = karst_voxel_vertex(index);
    let relief = karst_cave_relief_offset(vertex);
    let offset = karst_hooked_offset(vertex.position, karst_voxel_point(vertex).normal);
    vertex.clip = karst_clip_position(vertex.position + relief + offset);
    return vertex;
}

@fragment
fn karst_hooked_cave_fragment(vertex: KarstVoxelVertex) -> @location(0) vec4f {
    return vec4f(karst_shade_ground(karst_voxel_point(vertex)), 1.0);
}
