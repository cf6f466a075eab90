// Finds the farthest depth in each small square of the picture, and in each block of them, for plant_is_hidden().

@group(2) @binding(0) var plant_new_occluders: texture_storage_2d<r32float, write>;

var<workgroup> plant_block_depths: array<f32, PLANT_SQUARE * PLANT_SQUARE>;

@compute @workgroup_size(PLANT_SQUARE, PLANT_SQUARE)
fn plant_find_occluders(@builtin(global_invocation_id) square: vec3u, @builtin(workgroup_id) block: vec3u,
                        @builtin(local_invocation_index) lane: u32) {
    let first = square.xy * PLANT_SQUARE;
    let end = min(first + PLANT_SQUARE, vec2u(karst_frame.size));
    var farthest = 1.0;
    for (var y = first.y; y < end.y && farthest > 0.0; y++) {
        for (var x = first.x; x < end.x; x++) {
            for (var i = 0; i < KARST_SAMPLES; i++) {
                farthest = min(farthest, textureLoad(depth_samples, vec2u(x, y), i).r);
            }
        }
    }
    textureStore(plant_new_occluders, square.xy, vec4f(farthest));
    plant_block_depths[lane] = farthest;
    workgroupBarrier();
    if lane == 0u {
        for (var i = 1; i < PLANT_SQUARE * PLANT_SQUARE; i++) {
            farthest = min(farthest, plant_block_depths[i]);
        }
        textureStore(plant_new_occluders, plant_block_texel(vec2i(block.xy)), vec4f(farthest));
    }
}
