// Lights the scatter in each pixel once, and lays it over the shaded ground by the share of samples that it has.

@group(2) @binding(0) var plant_leaves: KarstSamples;
@group(2) @binding(1) var plant_behind: texture_2d<f32>;
@group(2) @binding(2) var<storage, read_write> plant_drawn_splats: array<u32>;

// The sunlight that comes back off the ground and other leaves.
const PLANT_GLOW = vec3f(0.17, 0.165, 0.11);

struct PlantSample {
    surface: vec4f, // Alpha is 0 where there is none.
    ahead: f32,
}

// The nearer of what the two rasterisers drew. It clears the splat for the next frame.
fn plant_take_sample(pixel: vec2u, index: i32) -> PlantSample {
    let ahead = karst_frame.near_distance / max(textureLoad(depth_samples, pixel, index).r, 1e-20);
    let word = plant_splat_index(pixel) + u32(index);
    if word < arrayLength(&plant_drawn_splats) && plant_drawn_splats[word] != 0u {
        let splat = plant_drawn_splats[word];
        plant_drawn_splats[word] = 0u;
        if plant_splat_distance(splat) < ahead {
            return PlantSample(plant_splat_surface(splat), plant_splat_distance(splat));
        }
    }
    return PlantSample(textureLoad(plant_leaves, pixel, index), ahead);
}

fn plant_radiance(position: vec3f, under_sky: vec3f, under_sun: vec3f) -> vec3f {
    let past_terrain = karst_sun_visibility(position);
    let sun = past_terrain * karst_sun_through_canopy(position, 0.7);
    let open = karst_sky_visibility(karst_field_point(position).xz) * karst_sky_through_canopy(position);
    let sky = karst_sky_irradiance(vec3f(0.0, 1.0, 0.0));
    let sunlit = karst_frame.sky.sunlight * max(karst_frame.sky.sun_direction.y, 0.0) * mix(0.6, 1.0, past_terrain);
    // An eye among the trees opens up to their shade.
    let adapted = mix(1.7, 1.0, smoothstep(10.0, 200.0, length(position)));
    let ambient = (sky * open + sunlit * PLANT_GLOW) * mix(adapted, 1.0, sun) * karst_daylight_at(position, vec3f(0.0));
    return (under_sun * sun * karst_frame.sky.sunlight + under_sky * ambient) / KARST_PI;
}

@compute @workgroup_size(8, 8)
fn plant_light(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(plant_behind)) {
        return;
    }
    let ray = karst_pixel_ray(vec2f(id.xy) + 0.5);
    let has_sea = karst_frame.sky.has_sea != 0.0;
    let to_sea = select(1e30, karst_frame.sky.sea_height / ray.y, has_sea && karst_frame.sky.sea_height * ray.y > 0.0);
    var under_sky = vec3f(0.0);
    var under_sun = vec3f(0.0);
    var count = 0.0;
    var ahead = 1e30;
    for (var i = 0; i < KARST_SAMPLES; i++) {
        let sample = plant_take_sample(id.xy, i);
        if sample.surface.a > 0.0 && sample.ahead < to_sea {
            let coded = sample.surface.rgb;
            let albedo = coded * (coded * (coded * 0.305306 + 0.682171) + 0.012523); // The sRGB curve, nearly.
            under_sky += albedo;
            under_sun += albedo * 4.0 * sample.surface.a * sample.surface.a;
            count += 1.0;
            ahead = min(ahead, sample.ahead);
        }
    }
    if count == 0.0 {
        return;
    }
    let position = ray * ahead;
    let light = karst_through_air(plant_radiance(position, under_sky / count, under_sun / count), position);
    let mapped = select(light, tone_map(light), karst_frame.tone_map != 0u);
    textureStore(finished, id.xy, mix(textureLoad(plant_behind, id.xy, 0), vec4f(mapped, 1.0), count / f32(KARST_SAMPLES)));
    textureStore(distances, id.xy, vec4f(ahead));
}
