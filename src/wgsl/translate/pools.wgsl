// The draw list's pools as textures, in place of the renderer's storage buffers.

var karst_height_pool: texture_2d<u32>;
var karst_blend_pool: texture_2d<u32>;
var karst_cave_pool: texture_2d<u32>;

// A pool is KARST_POOL_WIDTH words wide.
fn karst_pool_texel(word: u32) -> vec2u {
    return vec2u(word & 2047u, word >> 11u);
}

fn karst_height_word(word: u32) -> u32 {
    return textureLoad(karst_height_pool, karst_pool_texel(word), 0).x;
}

fn karst_blend_word(word: u32) -> u32 {
    return textureLoad(karst_blend_pool, karst_pool_texel(word), 0).x;
}

fn karst_cave_word(word: u32) -> u32 {
    return textureLoad(karst_cave_pool, karst_pool_texel(word), 0).x;
}
