// Relief: the layers' height maps move the vertices near the eye.
//
// The offset depends on the position alone, so meshes that share a vertex stay joined. Each projection of a layer moves
// the ground along its own axis, which leaves the place in that projection as it was: the texture stays on its bumps.

const KARST_PATCH_VERTICES = 1089u; // C: PATCH_VERTICES

// About the pixels between the vertices that the draw list gives. Anything finer in a height map is filtered out, or it would swim.
const KARST_RELIEF_PIXELS = 12.0;
// The most metres of relief on ground that is gentle enough to walk on, so that feet neither float nor sink.
const KARST_WALKABLE_RELIEF = 0.16;

// The size of a pixel, in metres, by which a layer's relief has faded out: it is too shallow or too fine to show.
fn karst_relief_reach(layer: KarstLayer) -> f32 {
    return min(layer.relief / 2.0, 1.0 / (60.0 * layer.scale));
}

// How far one copy of a height map stands above its mean, in its own units.
fn karst_read_relief(layer: u32, face: KarstFace, octave: u32, axes: mat2x3f, position: vec3f, spacing: f32) -> f32 {
    let anchor = karst_layer_octave(layer, octave);
    let width = spacing * anchor.w;
    let footprint = KarstFootprint(mat2x2f(width, 0.0, 0.0, width), vec2f(0.0), 1.0);
    let shuffled = (karst_layer(layer).flags & KARST_LAYER_HIDES_TILING) != 0u;
    let uv = (anchor.xyz + position * anchor.w) * axes;
    // Three copies meet at a point in each triangle, where their different heights would pinch the ground.
    let cell = karst_hex_cell(uv);
    let freedom = select(1.0, smoothstep(0.0, 0.3, cell.most - cell.least), shuffled);
    return freedom * (karst_read_face(face, shuffled, uv, footprint, 0.0).color.a - face.mean.color.a);
}

// One layer's offset, and its height for blending.
fn karst_layer_relief(index: u32, weight: f32, point: KarstGroundPoint, sides: vec3f, pixel: f32) -> vec4f {
    let layer = karst_layer(index);
    let fade = 1.0 - smoothstep(0.5, 1.0, pixel / max(karst_relief_reach(layer), 1e-20));
    if fade <= 0.0 {
        return vec4f(0.0, 0.0, 0.0, karst_layer_mean(index, sides.y).a);
    }
    // Deep relief also eases off where its layer gives way to another, or their edge would be a step.
    let steepness = (1.0 - smoothstep(0.7, 0.87, point.normal.y)) * smoothstep(0.45, 0.95, weight);
    let depth = fade * mix(min(layer.relief, KARST_WALKABLE_RELIEF), layer.relief, steepness);
    let shares = karst_layer_sides(index, sides);
    let octaves = karst_octaves_at(index, length(point.position));
    let grain = select(0.0, 1.2 * octaves.color_shares.x / KARST_OCTAVE_RATIO, octaves.first == 0u);
    // A step in the height map is spread over about its own height, or the texture would be stretched down its face.
    let spacing = max(KARST_RELIEF_PIXELS * pixel, 0.25 * depth);
    var sum = vec4f(0.0);
    for (var axis = 0u; axis < 3u; axis++) {
        let along = vec3f(vec3u(axis) == vec3u(0u, 1u, 2u));
        let share = dot(shares, along);
        if share > 0.0 {
            let face = karst_layer_face(index, karst_face_of(axis, point));
            let axes = karst_projection_axes(axis, point.normal);
            var height = karst_read_relief(index, face, 1u, axes, point.position, spacing);
            if grain > 0.0 {
                height += grain * karst_read_relief(index, face, 0u, axes, point.position, KARST_RELIEF_PIXELS * pixel);
            }
            sum += share * vec4f(along * sign(point.normal) * (depth * height), face.mean.color.a + height);
        }
    }
    return sum;
}

// For a vertex of the ground. It fades toward the terrain's edge, where the walls stay as they are.
fn karst_relief_offset(position: vec3f) -> vec3f {
    let distance = length(position);
    let pixel = max(distance * karst_pixel_angle(), 1e-6);
    if !KARST_RELIEF || pixel >= karst_settings.relief_reach {
        return vec3f(0.0);
    }
    let place = karst_field_point(position).xz;
    let step = KARST_RELIEF_PIXELS * pixel * vec3f(1.0, 0.0, 0.0);
    let normal = karst_surface_normal(place, distance);
    let point = KarstGroundPoint(position, place, karst_projection_normal(place, normal, distance), step, step);
    let sides = karst_triplanar_weights(point.normal);
    var each = karst_layers_at(place, distance);
    var blending = karst_height_blend_at(each, karst_variation_at(point), distance);
    blending.contrast = 1.0 + 3.0 * blending.strength; // A sharp edge between two reliefs would be a step.
    var sum = vec4f(0.0);
    while karst_next_layer(&each) {
        if each.weight > blending.threshold {
            let relief = karst_layer_relief(each.layer, each.weight, point, sides, pixel);
            sum += karst_weight_by_height(blending, each, relief.w) * vec4f(relief.xyz, 1.0);
        }
    }
    let offset = sum.xyz / max(sum.w, 1e-30) * saturate(0.25 * karst_edge_distance(place) - 0.01);
    // The ground is shaded by the normal of the place that it is moved to. Across a sharp crest, that would choose a
    // projection that the face is edge on to, and streak.
    let moved = karst_triplanar_weights(karst_surface_normal(karst_field_point(position + offset).xz, distance));
    return offset * mix(0.3, 1.0, dot(min(karst_triplanar_weights(normal), moved), vec3f(1.0)));
}

// For a vertex of a cave. At the join its own layers count for nothing, so that it moves as the ground does.
fn karst_cave_relief_offset(vertex: KarstVoxelVertex) -> vec3f {
    var faded = vertex;
    faded.weights *= saturate(4.0 * (1.0 - vertex.on_ground));
    faded.more_weights *= saturate(4.0 * (1.0 - vertex.on_ground));
    karst_enter_cave(faded);
    return karst_relief_offset(vertex.position);
}

// From the built-in indices of the renderer's own draw calls.
fn karst_relief_vertex(vertex: u32, instance: u32) -> vec3f {
    let position = karst_patch_vertex(vertex, instance);
    return position + karst_relief_offset(position);
}

// A cave is drawn with its relief, but is lit where its shadow maps have it.
fn karst_relief_voxel_vertex(index: u32) -> KarstVoxelVertex {
    var vertex = karst_voxel_vertex(index);
    vertex.clip = karst_clip_position(vertex.position + karst_cave_relief_offset(vertex));
    return vertex;
}
