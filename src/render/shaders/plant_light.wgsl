// Lights the scatter in each pixel once, and lays it over the shaded ground by the share of samples that it has.

@group(2) @binding(0) var plant_leaves: KarstUintSamples;
@group(2) @binding(1) var plant_behind: texture_2d<f32>;
@group(2) @binding(2) var<storage, read_write> plant_drawn_splats: array<u32>;
@group(2) @binding(3) var plant_depths: KarstSamples;
@group(2) @binding(4) var plant_picture: texture_storage_2d<rgba16float, write>;
@group(2) @binding(5) var plant_distances: texture_storage_2d<r32float, write>;
@group(2) @binding(6) var plant_waters: texture_2d<u32>;

// Metres across a pixel from which the images of bark and stone are sharp enough alone.
const PLANT_GRAIN_PIXEL = 0.012;

struct PlantSample {
    surface: vec4f, // Alpha is 0 where there is none.
    ahead: f32,
    normal: vec3f, // Zero unless it is a solid.
    grain: f32, // 1 for built-in bark and stone.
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
            return PlantSample(plant_splat_surface(splat), plant_splat_distance(splat), vec3f(0.0), 0.0);
        }
    }
    let packed = textureLoad(plant_leaves, pixel, index);
    return PlantSample(unpack4x8unorm(packed.x | (packed.y << 16u)), ahead, plant_sample_normal(packed), f32(packed.w >> 15u));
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

// Four unrelated numbers from -1 to 1 for a cell of a lattice that repeats after 256.
fn plant_cell_chance(cell: vec3f, salt: u32) -> vec4f {
    var bits = dot(vec3u(vec3i(cell) & vec3i(255)), vec3u(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu)) + salt;
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 12u)) * 0x297A2D39u;
    return unpack4x8snorm(bits ^ (bits >> 15u));
}

// The flake that a place lies in, as a Voronoi cell: its tilt, and in W its shade, which is darker along some cracks.
fn plant_flake(place: vec3f, pixel_width: f32) -> vec4f {
    var nearest = vec2f(9.0); // The distances to the two nearest points.
    var found = vec3f(0.0);
    for (var i = 0u; i < 8u; i++) {
        let cell = floor(place) + vec3f((vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
        let distance = length(cell + 0.4 * plant_cell_chance(cell, 0u).xyz - place);
        found = select(found, cell, distance < nearest.x);
        nearest = vec2f(min(nearest.x, distance), min(nearest.y, max(nearest.x, distance)));
    }
    let flake = plant_cell_chance(found, 1u);
    let inside = smoothstep(0.0, 0.02 + 1.5 * pixel_width, nearest.y - nearest.x);
    let crack = 2.5 * saturate(2.0 * abs(flake.x) - 1.0) * saturate(1.0 - 10.0 * pixel_width);
    return mix(vec4f(0.0, 0.0, 0.0, -crack), flake, inside) * (1.0 - smoothstep(0.1, 0.3, pixel_width));
}

// Flakes of three sizes, for bark and stone: a tilt for the normal, and in W stops of shade.
fn plant_grain(position: vec3f) -> vec4f {
    let pixel_width = length(position) * karst_pixel_angle();
    // All of it repeats after 64 m, which fits the wrapping of the eye's place.
    var place = position + 64.0 * fract(vec3f(karst_frame.wave_origin.x, karst_frame.eye.y, karst_frame.wave_origin.y) / 64.0);
    // Noise makes the flakes' edges ragged, and their faces gritty.
    let broad = karst_noise((place.xz + place.yy) / 4.0, pixel_width / 4.0).w;
    let fine = vec2f(karst_noise(2.0 * (place.xz + place.yy), 2.0 * pixel_width).w,
                     karst_noise(2.0 * (place.zx + vec2f(place.y, -place.y)), 2.0 * pixel_width).w);
    let warp = broad * vec3f(0.012, 0.008, -0.01) + 0.0022 * vec3f(fine, fine.x - fine.y);
    var sum = 0.5 * vec4f(fine.x, fine.y, -fine.x, fine.x + fine.y);
    for (var scale = 8.0; scale <= 128.0 && scale * pixel_width < 0.3; scale *= 4.0) {
        let flake = plant_flake(scale * (place + warp), scale * pixel_width);
        sum += 0.8 * flake;
        place += 0.01 * flake.xyz;
    }
    // Light in the shade comes from all sides, so what faces up is lightened to show its form there too.
    return vec4f(0.2 * sum.xyz, 0.09 * sum.w + 0.11 * sum.y) * (1.0 - smoothstep(0.003, PLANT_GRAIN_PIXEL, pixel_width));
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
    var grain = 0.0;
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
                grain += sample.grain;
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
        var surface = KarstSurface(solid.rgb / solids, normal, 1.0, 0.0, mix(0.3, 1.0, openness), vec3f(0.0));
        if grain > 0.0 && ahead * karst_pixel_angle() < PLANT_GRAIN_PIXEL {
            let roughened = plant_grain(position) * grain / solids;
            surface.normal = normalize(normal + roughened.xyz);
            surface.albedo *= exp2(roughened.w);
        }
        let shaded = KarstLightShares(shares.sun * mix(0.3, 1.0, openness), shares.sky, shares.daylight);
        radiance += karst_light_with(position, surface, shaded) * solids / count;
    }
    let light = karst_seen_from_eye(radiance, position);
    textureStore(plant_picture, id.xy, karst_cover_pixel(behind, light, count / f32(KARST_SAMPLES)));
    textureStore(plant_distances, id.xy, vec4f(ahead));
}
