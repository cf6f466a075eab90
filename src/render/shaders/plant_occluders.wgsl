// Finds the farthest depth in each small square of the picture, and in each block of them, for plant_is_hidden().

@group(2) @binding(0) var plant_new_occluders: texture_storage_2d<r32float, write>;
@group(2) @binding(1) var<storage> plant_splats_so_far: array<u32>;
@group(2) @binding(2) var plant_depths_so_far: KarstSamples;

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
                var depth = textureLoad(plant_depths_so_far, vec2u(x, y), i).r;
                let word = plant_splat_index(vec2u(x, y)) + u32(i);
                if word < arrayLength(&plant_splats_so_far) && plant_splats_so_far[word] != 0u {
                    // A little farther, for the rounding of its distance.
                    depth = max(depth, 0.999 * karst_frame.near_distance / plant_splat_distance(plant_splats_so_far[word]));
                }
                farthest = min(farthest, depth);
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
