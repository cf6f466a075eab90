// Lights the scatter in each pixel once, and lays it over the shaded ground by the share of samples that it has.

@group(2) @binding(0) var plant_leaves: KarstUintSamples;
@group(2) @binding(1) var plant_behind: texture_2d<f32>;
@group(2) @binding(2) var<storage, read_write> plant_drawn_splats: array<u32>;
@group(2) @binding(3) var plant_depths: KarstSamples;
@group(2) @binding(4) var plant_picture: texture_storage_2d<rgba16float, write>;
@group(2) @binding(5) var plant_distances: texture_storage_2d<r32float, write>;
@group(2) @binding(6) var plant_waters: texture_2d<u32>;

struct PlantSample {
    surface: vec4f, // Alpha is 0 where there is none.
    ahead: f32,
    normal: vec3f, // Zero unless it is a solid.
}

// The nearer of what the two rasterisers drew. It clears the splat for the next frame.
fn plant_take_sample(pixel: vec2u, index: i32) -> PlantSample {
    let depth = textureLoad(plant_depths, pixel, index).r;
    let ahead = karst_frame.near_distance / max(depth, 1e-20);
    let word = plant_splat_index(pixel) + u32(index);
    if word < arrayLength(&plant_drawn_splats) {
        let splat = plant_drawn_splats[word];
        plant_drawn_splats[word] = 0u;
        if !plant_is_splat(splat) {
            if ((splat ^ plant_ground_mark(depth)) & 0x3ffffu) == 0u {
                return PlantSample();
            }
        } else if 0.999 * plant_splat_distance(splat) < ahead { // Within its rounding, it may be the ground that is nearer.
            return PlantSample(plant_splat_surface(splat), plant_splat_distance(splat), vec3f(0.0));
        }
    }
    let packed = textureLoad(plant_leaves, pixel, index);
    return PlantSample(unpack4x8unorm(packed.x | (packed.y << 16u)), ahead, plant_sample_normal(packed));
}

fn plant_is_past_water(pixel: vec2u, index: i32, ahead: f32) -> bool {
    let to_water = karst_water_sample(plant_waters, pixel, 1u << u32(index)).ahead;
    return to_water > 0.0 && to_water < ahead;
}

fn plant_radiance(position: vec3f, under_sky: vec3f, under_sun: vec3f, shares: KarstLightShares) -> vec3f {
    let up = vec3f(0.0, 1.0, 0.0);
    let glow = karst_leaf_glow(shares.sun);
    let ambient = (karst_ambient(up, KARST_LAND_ALBEDO, shares.sun, shares.sky) + glow) * shares.daylight;
    let lamps = karst_lamplight(position, KarstSurface(under_sky, up, 1.0, 0.0, 1.0, vec3f(0.0)), 1.0, shares.daylight);
    return (under_sun * shares.sun * karst_frame.sky.sunlight + under_sky * ambient) / KARST_PI + lamps;
}

@compute @workgroup_size(8, 8)
fn plant_light(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(plant_behind)) {
        return;
    }
    let ray = karst_pixel_ray(vec2f(id.xy) + 0.5);
    let to_sea = karst_sea_distance(ray);
    var under_sky = vec3f(0.0);
    var under_sun = vec3f(0.0);
    var solid = vec4f(0.0); // Albedo and openness.
    var normal = vec3f(0.0);
    var solids = 0.0;
    var count = 0.0;
    var ahead = 1e30;
    for (var i = 0; i < KARST_SAMPLES; i++) {
        let sample = plant_take_sample(id.xy, i);
        let is_solid = any(sample.normal != vec3f(0.0));
        if (is_solid || sample.surface.a > 0.0) && sample.ahead < to_sea && !plant_is_past_water(id.xy, i, sample.ahead) {
            let coded = sample.surface.rgb;
            let albedo = coded * (coded * (coded * 0.305306 + 0.682171) + 0.012523); // The sRGB curve, nearly.
            if is_solid {
                solid += vec4f(albedo, sample.surface.a);
                normal += sample.normal;
                solids += 1.0;
            } else {
                under_sky += albedo;
                under_sun += albedo * 4.0 * sample.surface.a * sample.surface.a;
            }
            count += 1.0;
            ahead = min(ahead, sample.ahead);
        }
    }
    let behind = textureLoad(plant_behind, id.xy, 0);
    if count == 0.0 {
        textureStore(plant_picture, id.xy, behind);
        return;
    }
    let position = ray * ahead;
    normal *= inverseSqrt(max(dot(normal, normal), 1e-9)) * select(1.0, -1.0, dot(normal, position) > 0.5 * length(position) * solids);
    let shares = karst_light_shares(position, normal, select(0.7, KARST_SOLID_DIMMING, solids == count));
    var radiance = vec3f(0.0);
    if solids < count {
        radiance = plant_radiance(position, under_sky / count, under_sun / count, shares);
    }
    if solids > 0.0 {
        // Trunks, rocks and buildings are lit just as a game's own things are.
        let openness = solid.a / solids;
        let surface = KarstSurface(solid.rgb / solids, normal, 1.0, 0.0, mix(0.3, 1.0, openness), vec3f(0.0));
        let shaded = KarstLightShares(shares.sun * mix(0.3, 1.0, openness), shares.sky, shares.daylight);
        radiance += karst_light_with(position, surface, shaded) * solids / count;
    }
    let light = karst_seen_from_eye(radiance, position);
    textureStore(plant_picture, id.xy, karst_cover_pixel(behind, light, count / f32(KARST_SAMPLES)));
    textureStore(plant_distances, id.xy, vec4f(ahead));
}
