// Unpacks the instances of the tiles in view, and lists each one under its levels of detail, or draws a tiny one at once.

struct PlantPacked {
    place: u32,
    height: f32,
    traits: u32,
}

// One tile, or one instance that was placed by hand: then `origin` is where it stands, and `first` is its traits.
struct PlantJob { // C: plant_job
    origin: vec3f,
    first: u32,
    count: u32,
    seed: u32,
    scale: f32, // 0 for a tile. Below 0 for an instance that does not stand on the ground.
    height: f32,
}

// PlantLists, while they are being filled.
struct PlantGrowingLists {
    head: array<atomic<u32>, 24>,
    listed: array<PlantListed>,
}

@group(2) @binding(3) var<storage> plant_instances: array<PlantPacked>;
@group(2) @binding(4) var<storage> plant_jobs: array<PlantJob>;
@group(2) @binding(5) var<storage, read_write> plant_lists: PlantGrowingLists;

fn plant_hash(value: u32) -> u32 {
    var bits = (value ^ (value >> 16u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return bits ^ (bits >> 15u);
}

// `gap` is from the eye to the nearest that the instance may come.
fn plant_list(level: u32, listed: PlantListed, shown: vec2f, gap: f32, scale: f32) {
    let first = plant_batch.firsts[level];
    let end = plant_batch.firsts[level + 1u];
    // Two tests, since wgpu evaluates both sides of an "or".
    if shown.y <= shown.x {
        return;
    }
    if atomicAdd(&plant_lists.head[PLANT_TOTAL_WORD + level], 1u) >= end - first {
        return;
    }
    var index: u32;
    if gap > scale * plant_batch.splat_starts[level] {
        index = end - 1u - atomicAdd(&plant_lists.head[PLANT_SPLAT_WORD + level], 1u);
    } else {
        // Meshes count instances. Impostors count vertices, as GPUs are slow with so small an instance.
        let step = select(6u, 1u, level < 2u);
        index = first + atomicAdd(&plant_lists.head[5u * level + u32(level < 2u)], step) / step;
    }
    plant_lists.listed[index] = listed;
    plant_lists.listed[index].fade = pack2x16unorm(shown);
}

// Turns a mesh into the card that faces the eye, with the nearest of the views that were drawn of it.
fn plant_impostor(mesh: PlantListed, scale: f32, to_eye: vec3f, chance: vec4f) -> PlantListed {
    let axis = normalize(mesh.up);
    let axes = mat3x3f(mesh.right / scale, axis, cross(mesh.right / scale, axis));
    let view = plant_choose_view(axes, to_eye, chance.z);
    let right = view.right;
    let up = view.up;

    let span = plant_batch.bounds.spans[view.row].xy * scale;
    let lean = plant_lean(unpack2x16float(mesh.detail), plant_batch.bounds.middle, plant_batch.wind_height, view.elevation);
    var card = mesh;
    card.origin += mesh.up * plant_batch.bounds.middle + up * 0.5 * (span.x + span.y) + lean - to_eye * plant_batch.sink * scale;
    card.right = right * plant_batch.bounds.half_width * scale;
    card.up = up * 0.5 * (span.y - span.x) * mix(length(mesh.up) / scale, 1.0, sin(view.elevation)) + lean;
    card.fade = pack2x16unorm(vec2f(0.0, 1.0));
    let to_sun = plant_batch.to_sun * mat3x3f(right, up, view.toward);
    card.detail = pack4x8snorm(vec4f(to_sun, 0.0)) | (view.column << 24u) | (view.row << 27u);
    return card;
}

// Whether all of a sphere is behind what has been drawn so far.
fn plant_is_hidden(middle: vec3f, radius: f32) -> bool {
    let clip = karst_clip_position(middle);
    let nearest = clip.w - radius;
    if plant_batch.occluded == 0u || nearest <= karst_frame.near_distance {
        return false;
    }
    let rows = transpose(karst_frame.view_projection);
    let reach = radius * vec2f(length(rows[0].xyz), length(rows[1].xyz));
    let centre = clip.xy * vec2f(1.0, -1.0);
    let low = min((centre - reach) / nearest, (centre - reach) / (clip.w + radius));
    let high = max((centre + reach) / nearest, (centre + reach) / (clip.w + radius));
    let first = vec2i(saturate(0.5 * low + 0.5) * karst_frame.size) / PLANT_SQUARE;
    let last = vec2i(saturate(0.5 * high + 0.5) * (karst_frame.size - 0.01)) / PLANT_SQUARE;
    let depth = karst_frame.near_distance / nearest;
    for (var y = first.y / PLANT_SQUARE; y <= last.y / PLANT_SQUARE; y++) {
        for (var x = first.x / PLANT_SQUARE; x <= last.x / PLANT_SQUARE; x++) {
            let corner = PLANT_SQUARE * vec2i(x, y);
            if textureLoad(plant_occluders, plant_block_texel(vec2i(x, y)), 0).r > depth {
                continue;
            }
            if !plant_squares_hide(max(corner, first), min(corner + PLANT_SQUARE - 1, last), depth) {
                return false;
            }
        }
    }
    return true;
}

// How far to lower an upright instance for its foot to meet the ground all round, as karst_foot_sink() finds it.
fn plant_sink(position: vec3f, height: f32, scale: f32) -> f32 {
    let reach = scale * plant_batch.foot_reach;
    let distance = length(position);
    if distance >= 2000.0 * reach { // Any gap is under a pixel.
        return 0.0;
    }
    let level = u32(karst_level_at(distance, karst_terrain.height_reach));
    var lowest = height;
    for (var bearing = 0.0; bearing < 1.9 * KARST_PI; bearing += 0.25 * KARST_PI) {
        let point = position + reach * vec3f(sin(bearing), 0.0, cos(bearing));
        lowest = min(lowest, karst_height(karst_field_point(point).xz, level));
    }
    return clamp((height - lowest) * plant_batch.height_scale - scale * plant_batch.foot_depth, 0.0, scale * plant_batch.foot_deepest);
}

struct PlantSighting {
    mesh: PlantListed,
    middle: vec3f,
    shown: f32, // 0 when it was culled.
    chance: vec4f,
    passed: vec2f, // How far each mesh has faded into the next level.
    scale: f32,
    distance: f32,
    gap: f32, // From the eye to its bounding sphere.
}

// One lane's instance, if it is in sight and has a part in the full mesh, or else in the later levels.
fn plant_sight(index: u32, lane: u32, full: bool) -> PlantSighting {
    if index >= plant_batch.job_count || lane >= plant_jobs[index].count {
        return PlantSighting();
    }
    let job = plant_jobs[index];
    var packed = PlantPacked(0u, job.height, job.first);
    var ground = job.origin;
    var scale = abs(job.scale);
    if job.scale == 0.0 {
        packed = plant_instances[job.first + lane];
        let along = (vec2f(f32(packed.place & 0xffffu), f32(packed.place >> 16u)) - 2048.0) / 32768.0;
        ground += along.x * plant_batch.east + along.y * plant_batch.north + vec3f(0.0, packed.height * plant_batch.height_scale, 0.0);
        scale = mix(plant_batch.scales.x, plant_batch.scales.y, f32((packed.traits >> 16u) & 255u) / 255.0);
    }
    let position = ground - vec3f(0.0, select(plant_sink(ground, packed.height, scale), 0.0, job.scale < 0.0), 0.0);
    let middle = position + vec3f(0.0, scale * plant_batch.bounds.middle, 0.0);
    let distance = select(length(middle), plant_batch.fixed_distance, plant_batch.fixed_distance > 0.0);
    let passed = saturate((distance / plant_batch.ends.xy - 1.0) / (PLANT_FADE - 1.0));
    if passed.x == f32(full) {
        return PlantSighting();
    }
    let radius = scale * (plant_batch.bounds.radius + f32(plant_batch.aligned) * abs(plant_batch.bounds.middle)) + plant_batch.sway;
    var clearance = 0.0;
    for (var side = 0; side < 6; side++) {
        clearance = min(clearance, dot(plant_batch.planes[side], vec4f(middle, 1.0)));
    }
    let chance = unpack4x8unorm(plant_hash(packed.traits ^ plant_hash(job.seed)));
    // Seen from afar, a few patches of grass hide as much ground as many, so they start to drop out sooner.
    let haste = select(1.0, mix(1.6, 1.0, chance.w), plant_batch.grows_upright != 0u);
    var shown = plant_presence(haste * length(middle) / plant_batch.draw_distance, chance.w);
    if clearance < -radius || shown <= 0.0 {
        return PlantSighting();
    }
    if plant_is_hidden(middle, radius) {
        return PlantSighting();
    }

    var up = vec3f(0.0, 1.0, 0.0);
    if plant_batch.aligned != 0u && job.scale >= 0.0 {
        up = karst_normal(karst_field_point(position).xz, length(position));
    }
    let yaw = f32(packed.traits & 0xffffu) * 2.0 * KARST_PI / 65536.0;
    let right = normalize(cross(up, karst_turn(vec3f(sin(yaw), 0.0, cos(yaw)))));
    let place = position.xz + karst_frame.eye.xz;
    let broad = karst_noise(place / (60.0 + 90.0 * plant_batch.bounds.radius), 0.0);
    var stature = scale;
    if plant_batch.grows_upright != 0u {
        // A meadow has rank patches and cropped ones. They only ever shrink it, so the bounds hold.
        stature *= shown * clamp(0.8 + 0.1 * (broad.z + broad.w), 0.45, 1.0);
        shown = 1.0;
    }
    let tint = plant_variation(chance.xy, broad.wz, plant_batch.variation, plant_batch.bounds.translucency);
    let mesh = PlantListed(position, plant_pack_tint(tint, plant_shape(packed.traits >> 24u, plant_batch.shape_count)),
                           right * scale, 0u, up * stature,
                           pack2x16float(plant_gust(position.xz + karst_frame.wave_origin, plant_wind())));
    return PlantSighting(mesh, middle, shown, chance, passed, scale, distance, length(middle) - radius);
}

// The full meshes are drawn before the rest is culled, since among trees they hide most of it.
@compute @workgroup_size(256)
fn plant_cull_near(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                   @builtin(local_invocation_index) lane: u32) {
    let index = group.y * groups.x + group.x;
    if index == 0u && lane == 0u {
        atomicStore(&plant_lists.head[0], plant_batch.drawn_index_count);
    }
    let seen = plant_sight(index, lane, true);
    plant_list(0u, seen.mesh, vec2f(seen.passed.x, seen.shown), seen.gap, seen.scale);
}

@compute @workgroup_size(256)
fn plant_cull_far(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
                  @builtin(local_invocation_index) lane: u32) {
    let index = group.y * groups.x + group.x;
    if index == 0u && lane == 0u {
        atomicStore(&plant_lists.head[5], plant_batch.index_counts.y);
        atomicStore(&plant_lists.head[7], plant_batch.index_counts.x);
        atomicStore(&plant_lists.head[11], 1u);
    }
    let seen = plant_sight(index, lane, false);
    plant_list(1u, seen.mesh, vec2f(seen.passed.y, min(seen.passed.x, seen.shown)), seen.gap, seen.scale);
    if seen.passed.y > 0.0 {
        let to_eye = select(-normalize(seen.middle), plant_batch.to_light, plant_batch.fixed_distance > 0.0);
        let card = plant_impostor(seen.mesh, seen.scale, to_eye, seen.chance);
        if seen.distance <= plant_batch.ends.z {
            plant_list(2u, card, vec2f(0.0, min(seen.passed.y, seen.shown)), seen.gap, seen.scale);
        } else if seen.chance.z <= seen.shown {
            plant_splat_impostor(card, select(1, 2, KARST_SAMPLES > 1), 0, 1);
        }
    }
}

var<workgroup> plant_distances: array<f32, 256>;

// Puts the hardware's full meshes in order from near to far, so that the depth test spares the shading of hidden leaves.
@compute @workgroup_size(256)
fn plant_sort_near(@builtin(local_invocation_index) lane: u32) {
    let count = min(atomicLoad(&plant_lists.head[1]), 256u);
    let listed = plant_lists.listed[select(0u, lane, lane < count)];
    let distance = dot(listed.origin, listed.origin);
    plant_distances[lane] = distance;
    storageBarrier();
    workgroupBarrier();
    if lane < count {
        var rank = 0u;
        for (var other = 0u; other < count; other++) {
            rank += u32(plant_distances[other] < plant_distances[lane] || (plant_distances[other] == plant_distances[lane] && other < lane));
        }
        plant_lists.listed[rank] = listed;
    }
}
