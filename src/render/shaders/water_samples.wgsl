// What water_mesh.wgsl leaves in each sample that looks at a lake or a river, and where rays meet the sea.

const KARST_FASTEST_FLOW = 8.0; // Metres a second.

struct KarstWaterSample {
    ahead: f32, // Metres along the camera's axis; 0 where there is no water.
    flow: vec2f,
    slope: f32, // Of the surface, which falls along the flow.
    least_depth: f32, // Of a river whose bed is too small for the ground's mesh to have it.
}

// 24 bits of distance, 8 of slope, twice 12 of flow, and 8 of depth.
fn karst_pack_water(water: KarstWaterSample) -> vec4u {
    let ahead = bitcast<u32>(water.ahead) >> 7u;
    let flow = vec2u(round(2047.0 * clamp(water.flow / KARST_FASTEST_FLOW, vec2f(-1.0), vec2f(1.0))) + 2047.0);
    let roots = vec2u(round(255.0 * sqrt(saturate(vec2f(water.slope / 4.0, water.least_depth / 16.0)))));
    return vec4u(ahead >> 8u, ((ahead & 255u) << 8u) | roots.x, (flow.x << 4u) | (roots.y >> 4u), (flow.y << 4u) | (roots.y & 15u));
}

fn karst_unpack_water(words: vec4u) -> KarstWaterSample {
    let roots = vec2f(vec2u(words.y & 255u, ((words.z & 15u) << 4u) | (words.w & 15u))) / 255.0;
    return KarstWaterSample(bitcast<f32>((words.x << 15u) | ((words.y >> 8u) << 7u)),
                            (vec2f(words.zw >> vec2u(4u)) - 2047.0) * (KARST_FASTEST_FLOW / 2047.0),
                            4.0 * roots.x * roots.x, 16.0 * roots.y * roots.y);
}

fn karst_water_sample(samples: KarstUintSamples, pixel: vec2u, index: i32) -> KarstWaterSample {
    if karst_frame.has_inland_water == 0u {
        return KarstWaterSample();
    }
    let words = textureLoad(samples, pixel, index);
    if words.x == 0u {
        return KarstWaterSample();
    }
    return karst_unpack_water(words);
}

fn karst_water_normal(water: KarstWaterSample) -> vec3f {
    let lean = water.flow * (water.slope / max(length(water.flow), 0.05));
    return normalize(vec3f(lean.x, 1.0, lean.y));
}

// Metres ahead to the sea's surface along a pixel's ray, or 1e12.
fn karst_sea_distance(ray: vec3f) -> f32 {
    let height = karst_frame.sky.sea_height;
    return select(1e12, height / ray.y, karst_frame.sky.has_sea != 0.0 && height * ray.y > 0.0);
}
