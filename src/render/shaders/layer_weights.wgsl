// Which layers cover a point of the ground. Weights are read for each pixel, so the mesh's detail never changes them.

const KARST_MOST_BLENDED_LAYERS = 25; // Four texels of four layers, the fallback, and a cave's eight.

// Walks every layer that the four texels around a point keep, so no edge shows where they keep different ones:
//     var each = karst_layers_at(position);
//     while karst_next_layer(&each) { ... each.layer, each.weight ... }
struct KarstLayerIterator {
    layer: u32,
    weight: f32,
    dominance: f32, // At least the largest weight, and at most four times it.
    unread: KarstBlend,
    unread_fallback: f32,
    unread_cave: mat2x4f,
}

fn karst_sum_bytes(words: vec4u) -> vec4f {
    let pairs = (words & vec4u(0x00FF00FFu)) + ((words >> vec4u(8u)) & vec4u(0x00FF00FFu));
    return vec4f((pairs * 0x00010001u) >> vec4u(16u));
}

fn karst_layers_at(place: vec2f, distance: f32) -> KarstLayerIterator {
    let blend = karst_blend(place, u32(karst_level_at(distance, karst_terrain.blend_reach)));
    let left = max(255.0 - karst_sum_bytes(blend.weights), vec4f(0.0));
    let strongest = max(vec4f(blend.weights & vec4u(255u)), left);
    var each = KarstLayerIterator(0u, 0.0, dot(strongest, blend.shares) / 255.0, blend, dot(left, blend.shares) / 255.0,
                           karst_cave.weights);
    if karst_cave.is_cave {
        let most = max(karst_cave.weights[0], karst_cave.weights[1]);
        let uncovered = saturate(1.001 * (1.0 - dot(karst_cave.weights[0] + karst_cave.weights[1], vec4f(1.0))) - 0.001);
        each.dominance = max(each.dominance * uncovered, max(max(most.x, most.y), max(most.z, most.w)));
        each.unread.shares *= uncovered;
        each.unread.weights *= u32(uncovered > 0.0);
        each.unread_fallback *= uncovered;
    }
    return each;
}

// Adds a cave's weight to the layer that the ground gave, or once it gives none, goes on to the cave's own.
fn karst_add_cave_layer(each: ptr<function, KarstLayerIterator>, from_ground: bool) -> bool {
    let low = (vec4u(karst_cave.layers.x) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    let high = (vec4u(karst_cave.layers.y) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    let unread = (*each).unread_cave;
    let waiting = max(select(vec4u(0u), low, unread[0] > vec4f(0.0)), select(vec4u(0u), high, unread[1] > vec4f(0.0)));
    let layer = select(max(max(waiting.x, waiting.y), max(waiting.z, waiting.w)), (*each).layer, from_ground);
    let taken = mat2x4f(select(vec4f(0.0), unread[0], low == vec4u(layer)), select(vec4f(0.0), unread[1], high == vec4u(layer)));
    let weight = dot(taken[0] + taken[1], vec4f(1.0));
    (*each).layer = layer;
    (*each).weight += weight;
    (*each).unread_cave = unread - taken;
    return from_ground || weight > 0.0;
}

// wgpu 27 runs both sides of `&&` and `||`, so neither can guard a call that changes the iterator.
fn karst_next_layer(each: ptr<function, KarstLayerIterator>) -> bool {
    let blend = (*each).unread;
    if all(blend.weights == vec4u(0u)) && (*each).unread_fallback <= 0.0 {
        (*each).weight = 0.0;
        if karst_cave.is_cave {
            return karst_add_cave_layer(each, false);
        }
        return false;
    }
    var first = vec2u(blend.layers.w, blend.weights.w);
    first = select(first, vec2u(blend.layers.z, blend.weights.z), blend.weights.z != 0u);
    first = select(first, vec2u(blend.layers.y, blend.weights.y), blend.weights.y != 0u);
    first = select(first, vec2u(blend.layers.x, blend.weights.x), blend.weights.x != 0u);
    let empty_slots = vec3u((vec3u(first.y) & vec3u(0xFFu, 0xFFFFu, 0xFFFFFFu)) == vec3u(0u));
    let named = (first.x >> (8u * (empty_slots.x + empty_slots.y + empty_slots.z))) & 255u;
    let layer = select(karst_terrain.fallback_layer, named, first.y != 0u);
    // All sixteen slots at once: 255 in each byte that names another layer.
    let difference = blend.layers ^ vec4u(layer * 0x01010101u);
    let high_bits = (((difference & vec4u(0x7F7F7F7Fu)) + 0x7F7F7F7Fu) | difference) & vec4u(0x80808080u);
    let others = (high_bits >> vec4u(7u)) * 255u;
    let fallback = select(0.0, (*each).unread_fallback, layer == karst_terrain.fallback_layer);
    (*each).layer = layer;
    // A texel names a layer once, so this sum of its bytes cannot carry.
    let bytes = ((blend.weights & ~others) * 0x01010101u) >> vec4u(24u);
    (*each).weight = dot(vec4f(bytes), blend.shares) / 255.0 + fallback;
    (*each).unread.weights &= others;
    (*each).unread_fallback -= fallback;
    if karst_cave.is_cave {
        karst_add_cave_layer(each, true);
    }
    return true;
}
