// Which layers cover a point of the ground. Weights are read for each pixel, so the mesh's detail never changes them.

// Walks every layer that the four texels around a point keep, so no edge shows where they keep different ones:
//     var paint = karst_paint_at(position);
//     while karst_next_layer(&paint) { ... paint.layer, paint.weight ... }
struct KarstPaint {
    layer: u32,
    weight: f32,
    dominance: f32, // At least the largest weight, and at most four times it.
    unread: KarstBlend,
    unread_fallback: f32,
}

fn karst_sum_bytes(words: vec4u) -> vec4f {
    let pairs = (words & vec4u(0x00FF00FFu)) + ((words >> vec4u(8u)) & vec4u(0x00FF00FFu));
    return vec4f((pairs * 0x00010001u) >> vec4u(16u));
}

fn karst_paint_at(place: vec2f, distance: f32) -> KarstPaint {
    let blend = karst_blend(place, u32(karst_level_at(distance, karst_terrain.blend_reach)));
    let left = max(255.0 - karst_sum_bytes(blend.weights), vec4f(0.0));
    let strongest = max(vec4f(blend.weights & vec4u(255u)), left);
    return KarstPaint(0u, 0.0, dot(strongest, blend.shares) / 255.0, blend, dot(left, blend.shares) / 255.0);
}

fn karst_next_layer(paint: ptr<function, KarstPaint>) -> bool {
    let blend = (*paint).unread;
    if all(blend.weights == vec4u(0u)) && (*paint).unread_fallback <= 0.0 {
        return false;
    }
    var first = vec2u(blend.layers.w, blend.weights.w);
    first = select(first, vec2u(blend.layers.z, blend.weights.z), blend.weights.z != 0u);
    first = select(first, vec2u(blend.layers.y, blend.weights.y), blend.weights.y != 0u);
    first = select(first, vec2u(blend.layers.x, blend.weights.x), blend.weights.x != 0u);
    let named = (first.x >> (firstTrailingBit(first.y) & 24u)) & 255u;
    let layer = select(karst_terrain.fallback_layer, named, first.y != 0u);
    // All sixteen slots at once: 255 in each byte that names another layer.
    let difference = blend.layers ^ vec4u(layer * 0x01010101u);
    let high_bits = (((difference & vec4u(0x7F7F7F7Fu)) + 0x7F7F7F7Fu) | difference) & vec4u(0x80808080u);
    let others = (high_bits >> vec4u(7u)) * 255u;
    let fallback = select(0.0, (*paint).unread_fallback, layer == karst_terrain.fallback_layer);
    (*paint).layer = layer;
    (*paint).weight = dot(karst_sum_bytes(blend.weights & ~others), blend.shares) / 255.0 + fallback;
    (*paint).unread.weights &= others;
    (*paint).unread_fallback -= fallback;
    return true;
}
