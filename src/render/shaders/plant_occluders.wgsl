// Finds the farthest depth in each small square of the picture, and in each block of them, for plant_is_hidden().
// The first time in a frame, it also marks each sample with the ground: see plant_ground_mark().

@group(2) @binding(0) var plant_new_occluders: texture_storage_2d<r32float, write>;
@group(2) @binding(1) var<storage, read_write> plant_splats_so_far: array<u32>;
@group(2) @binding(2) var plant_depths_so_far: KarstSamples;

const PLANT_BLOCK = u32(PLANT_SQUARE * PLANT_SQUARE);
const PLANT_BLOCK_THREADS = 256u;

// Depths are not negative, so their bits are in their order. They are inverted, since this memory starts as zeros.
var<workgroup> plant_square_depths: array<atomic<u32>, PLANT_BLOCK>;
var<workgroup> plant_block_depth: atomic<u32>;

fn plant_farthest_in_pixel(pixel: vec2u) -> f32 {
    var farthest = 1.0;
    for (var i = 0; i < KARST_SAMPLES; i++) {
        var depth = textureLoad(plant_depths_so_far, pixel, i).r;
        let word = plant_splat_index(pixel) + u32(i);
        if word < arrayLength(&plant_splats_so_far) {
            let splat = plant_splats_so_far[word];
            if splat == 0u {
                plant_splats_so_far[word] = plant_ground_mark(depth);
            } else if plant_is_splat(splat) {
                // A little farther, for the rounding of its distance.
                depth = max(depth, 0.999 * karst_frame.near_distance / plant_splat_distance(splat));
            }
        }
        farthest = min(farthest, depth);
    }
    return farthest;
}

@compute @workgroup_size(PLANT_BLOCK_THREADS)
fn plant_find_occluders(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    for (var i = lane; i < PLANT_BLOCK * PLANT_BLOCK; i += PLANT_BLOCK_THREADS) {
        let within = vec2u(i % PLANT_BLOCK, i / PLANT_BLOCK);
        let pixel = min(block.xy * PLANT_BLOCK + within, vec2u(karst_frame.size) - 1u);
        let square = within / u32(PLANT_SQUARE);
        atomicMax(&plant_square_depths[square.y * u32(PLANT_SQUARE) + square.x], ~bitcast<u32>(plant_farthest_in_pixel(pixel)));
    }
    workgroupBarrier();
    if lane < PLANT_BLOCK {
        let inverted = atomicLoad(&plant_square_depths[lane]);
        let square = block.xy * u32(PLANT_SQUARE) + vec2u(lane % u32(PLANT_SQUARE), lane / u32(PLANT_SQUARE));
        textureStore(plant_new_occluders, square, vec4f(bitcast<f32>(~inverted)));
        atomicMax(&plant_block_depth, inverted);
    }
    workgroupBarrier();
    if lane == 0u {
        textureStore(plant_new_occluders, plant_block_texel(vec2i(block.xy)), vec4f(bitcast<f32>(~atomicLoad(&plant_block_depth))));
    }
}
