// What water_mesh.wgsl leaves in each pixel that looks at a lake or a river, and where rays meet the sea.

const KARST_ANY_SAMPLE = 15u;

struct KarstWaterSample {
    ahead: f32, // Metres along the camera's axis; 0 where there is no water.
    flow: vec2f, // Metres a second.
    slope: f32, // Of the surface, which falls along the flow.
    least_depth: f32, // Of a river whose bed is too small for the ground's mesh to have it.
}

// `mask` has a bit for each sample that the water covers.
fn karst_pack_water(water: KarstWaterSample, mask: u32) -> vec4u {
    return vec4u(bitcast<u32>(water.ahead), pack2x16float(water.flow), pack2x16float(vec2f(water.slope, max(water.least_depth, 0.0))), mask);
}

// The water in a pixel, if it covers any of the samples in `mask`.
fn karst_water_sample(pixels: texture_2d<u32>, pixel: vec2u, mask: u32) -> KarstWaterSample {
    if karst_frame.water_triangles == 0u {
        return KarstWaterSample();
    }
    let words = textureLoad(pixels, pixel, 0);
    if (words.w & mask) == 0u {
        return KarstWaterSample();
    }
    let rest = unpack2x16float(words.z);
    return KarstWaterSample(bitcast<f32>(words.x), unpack2x16float(words.y), rest.x, rest.y);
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
