// Gives listed grass the colour of the ground that it stands on. The ground's material has group 2 here.

// As storage, since the frame, the ground and the material take all the uniform buffers that a pipeline may have.
@group(3) @binding(0) var<storage> plant_ground_batch: PlantBatch;
@group(3) @binding(1) var<storage, read_write> plant_ground_lists: PlantLists;

// A factor for the sRGB colour of grass, from plant_variation()'s and the albedo at its root. Blades take the colour of
// ground that looks like plants, and keep their own on sand, rock or snow. Afar they vary less, and so melt into it.
fn plant_ground_tint(varied: vec3f, albedo: vec3f, remoteness: f32) -> vec3f {
    let ground = pow(albedo, vec3f(1.0 / 2.2));
    let matching = plant_ground_batch.ground_color;
    let is_turf = karst_greenness(albedo) * (1.0 - smoothstep(0.6, 0.72, ground.g));
    let afar = smoothstep(0.1, 0.7, remoteness);
    // Dark ground is mostly shadow, which near blades cast for themselves.
    let lifted = ground / matching * mix(max(0.95 * matching.g / max(ground.g, 0.02), 1.0), 1.0, afar);
    return mix(vec3f(1.0), varied, mix(0.6, 0.25, afar)) * mix(vec3f(1.0), lifted, is_turf * mix(0.8, 1.0, afar));
}

// A dispatch of one row of workgroups is for the full meshes. One of two has a row for each of the later levels.
@compute @workgroup_size(PLANT_LANES)
fn plant_take_ground_color(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let level = groups.y - 1u + thread.y;
    let splat_count = plant_ground_lists.head[PLANT_SPLAT_WORD + level];
    let first = plant_ground_batch.firsts[level];
    let end = plant_ground_batch.firsts[level + 1u];
    for (var i = thread.x; i < min(plant_ground_lists.head[PLANT_TOTAL_WORD + level], end - first); i += groups.x * PLANT_LANES) {
        let index = select(first + i - splat_count, end - 1u - i, i < splat_count);
        let listed = plant_ground_lists.listed[index];
        // Read as if a pixel were a metre wide, which leaves out the texture's grain.
        var point = karst_ground_point(listed.origin);
        point.along_x = vec3f(1.0, 0.0, 0.0);
        point.along_y = vec3f(0.0, 0.0, 1.0);
        let remoteness = length(listed.origin) / min(plant_ground_batch.draw_distance, 100.0);
        let tint = plant_ground_tint(plant_unpack_tint(listed.tint), karst_material(point).albedo, remoteness);
        plant_ground_lists.listed[index].tint = plant_pack_tint(tint, listed.tint >> 24u);
    }
}
