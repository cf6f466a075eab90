// The built-in material: karst_material() blends the layers at a point, then adds variation and the colour map.

const KARST_COLOR_MAP_MULTIPLY = 1u;
const KARST_COLOR_MAP_REPLACE = 2u;

struct KarstNoiseOctave { // C: karst_noise_octave in src/core/material/variation.h
    to_volume: mat3x3f,
    anchor: vec3f,
    metres: f32, // Across a blotch of the noise.
}

struct KarstMaterial { // C: karst_material_uniforms in src/core/material/tables.h
    noise: array<KarstNoiseOctave, 8>,
    metallic: f32,
    height_blend: f32,
    has_variation: u32,
    color_map_mode: u32,
    color_map_strength: f32,
    color_map_start: f32,
    color_map_fade: f32, // A metre.
    largest_repeat: f32, // Metres, of the layers with images.
    relief_reach: f32, // The largest karst_relief_reach() of any layer.
}

@group(2) @binding(0) var<uniform> karst_settings: KarstMaterial;
@group(2) @binding(4) var karst_color_map: texture_2d<f32>;
@group(2) @binding(5) var karst_variation_noise: texture_3d<f32>;
@group(2) @binding(7) var karst_color_map_sampler: sampler;
@group(2) @binding(8) var karst_variation_sampler: sampler;

// Unrelated noises with a deviation of about 1, less the octaves too small to see.
struct KarstVariationNoise {
    shade: f32,
    hue: f32,
    edge_noise: vec2f,
}

// How many times 2.5 pixels go into a metre. A blotch smaller than that would flicker.
fn karst_noise_resolution(point: KarstGroundPoint) -> f32 {
    return 0.4 * inverseSqrt(sqrt(dot(point.along_x, point.along_x)) * sqrt(dot(point.along_y, point.along_y)));
}

fn karst_noise_octave(octave: KarstNoiseOctave, position: vec3f, resolution: f32) -> vec4f {
    let place = octave.to_volume * position + octave.anchor;
    let share = 4.5 * saturate(octave.metres * resolution - 1.0);
    return share * (textureSampleLevel(karst_variation_noise, karst_variation_sampler, place, 0.0) - 0.5);
}

// Without a loop, the reads wait together.
fn karst_variation_at(point: KarstGroundPoint) -> KarstVariationNoise {
    let resolution = karst_noise_resolution(point);
    var sum = vec4f(0.0);
    if karst_settings.has_variation != 0u {
        if karst_settings.noise[3].metres * resolution > 1.0 {
            sum = karst_noise_octave(karst_settings.noise[3], point.position, resolution);
        }
        if karst_settings.noise[4].metres * resolution > 1.0 {
            sum += 0.7 * karst_noise_octave(karst_settings.noise[4], point.position, resolution);
        }
        sum += karst_noise_octave(karst_settings.noise[0], point.position, resolution) * vec4f(1.0, 1.0, 0.3, 0.3)
             + karst_noise_octave(karst_settings.noise[1], point.position, resolution)
             + karst_noise_octave(karst_settings.noise[2], point.position, resolution);
    }
    return KarstVariationNoise(sum.x, sum.y, sum.zw);
}

// The finest octaves, which stand in for the images of a plain layer.
fn karst_grain_at(point: KarstGroundPoint) -> vec4f {
    let resolution = karst_noise_resolution(point);
    return (karst_noise_octave(karst_settings.noise[3], point.position, resolution)
          + karst_noise_octave(karst_settings.noise[4], point.position, resolution)
          + karst_noise_octave(karst_settings.noise[5], point.position, resolution)).wzyx;
}

// Lighter and darker, and for plants drier and lusher. The brightest ground, such as snow, varies least.
fn karst_vary(ground: ptr<function, KarstLayerSample>, variation: vec3f, noise: KarstVariationNoise,
              point: KarstGroundPoint) {
    var shade = 0.16 * variation.x * noise.shade;
    if variation.y > 0.0 {
        let grain = variation.y * karst_grain_at(point);
        shade += 0.1 * grain.w;
        (*ground).tilt += 0.07 * grain.xyz;
    }
    // Noise in a volume is stretched on no face, however relief has turned it, and is sharp where images are enlarged.
    let resolution = karst_noise_resolution(point);
    if variation.z > 0.0 && karst_settings.noise[6].metres * resolution > 1.0 {
        let grit = variation.z * (karst_noise_octave(karst_settings.noise[6], point.position, resolution)
                                + karst_noise_octave(karst_settings.noise[7], point.position, resolution));
        shade += 0.22 * grit.w;
        (*ground).tilt += 0.2 * grit.xyz;
    }
    let mean = (*ground).mean;
    let brightest = max(max(mean.r, mean.g), max(mean.b, 1e-4));
    let hue = variation.x * noise.hue * mix(vec3f(0.015, 0.0, -0.03), vec3f(0.11, 0.0, -0.02), karst_greenness(mean));
    let factor = exp2(shade * (1.0 - 0.75 * saturate(brightest)) + hue);
    (*ground).albedo *= factor;
    (*ground).mean *= factor;
}

fn karst_apply_color_map(ground: ptr<function, KarstLayerSample>, point: KarstGroundPoint) {
    if karst_settings.color_map_strength <= 0.0 {
        return;
    }
    let reached = saturate((length(point.position) - karst_settings.color_map_start) * karst_settings.color_map_fade);
    let strength = karst_settings.color_map_strength * smoothstep(0.0, 1.0, reached) * (1.0 - karst_cave.off_ground);
    if strength > 0.0 {
        let cells = vec2f(karst_terrain.cells);
        let texel = textureSampleGrad(karst_color_map, karst_color_map_sampler, karst_from_corner(point.place) / cells,
                                      karst_field_direction(point.along_x).xz / cells,
                                      karst_field_direction(point.along_y).xz / cells);
        let mode = karst_settings.color_map_mode;
        var grain = ((*ground).albedo + 1e-3) / ((*ground).mean + 1e-3);
        grain = select(grain, (*ground).albedo, mode == KARST_COLOR_MAP_MULTIPLY);
        grain = select(grain, vec3f(1.0), mode == KARST_COLOR_MAP_REPLACE);
        (*ground).albedo = mix((*ground).albedo, texel.rgb * grain, strength * texel.a);
        (*ground).tilt *= 1.0 - select(0.0, strength * texel.a, mode == KARST_COLOR_MAP_REPLACE);
    }
}

// What decides the layers' weights at a point, beside the stored ones.
struct KarstHeightBlend {
    strength: f32, // At 0 a weight is the stored one.
    threshold: f32, // Taken off every weight, so that what could never win is not read, and leaves no edge as it drops out.
    edge_noise: vec2f,
    contrast: f32, // The power that weights are raised to.
}

fn karst_height_blend_at(each: KarstLayerIterator, noise: KarstVariationNoise, distance: f32) -> KarstHeightBlend {
    // Once texels of weight are as small as pixels, sharp edges between layers would only flicker.
    let sharpness = mix(0.5, 1.0, smoothstep(0.4, 2.5, karst_terrain.blend_reach / distance));
    let strength = karst_settings.height_blend * sharpness;
    // Underfoot an edge is kept to a few pixels, or a stone would fade into the snow around it.
    let contrast = 1.0 + strength * mix(14.0, 6.0, smoothstep(0.004, 0.05, distance * karst_pixel_angle()));
    return KarstHeightBlend(strength, 0.24 * strength * each.dominance, noise.edge_noise, contrast);
}

fn karst_weight_by_height(blending: KarstHeightBlend, each: KarstLayerIterator, height: f32) -> f32 {
    // Each layer rises and falls in its own way, which roughens the edges that a coarse grid would leave round.
    let rise = dot(blending.edge_noise, karst_layer(each.layer).edge_noise);
    let lead = log2(each.weight - blending.threshold) + 7.0 * blending.strength * (height + rise - 0.5);
    return exp2(clamp(lead * blending.contrast, -99.0, 99.0));
}

// Layers added up by weight.
struct KarstLayerSum {
    ground: KarstLayerSample,
    variation: vec3f, // The strengths of blotches, of grain and of grit.
    weight: f32,
}

fn karst_add_layer(sum: ptr<function, KarstLayerSum>, layer: u32, added: KarstLayerSample, weight: f32) {
    var ground = (*sum).ground;
    karst_add_sample(&ground, added, weight);
    let settings = karst_layer(layer);
    let is_rock = settings.relief > 0.0 && (settings.flags & KARST_LAYER_TRIPLANAR) != 0u;
    let grit = min(settings.variation, 1.0) * select(min(2.5 * settings.relief, 0.5), 1.0, is_rock);
    let variation = vec3f(settings.variation, settings.grain, grit);
    *sum = KarstLayerSum(ground, (*sum).variation + weight * variation, (*sum).weight + weight);
}

// Reaches 1 where cells of the terrain cover under 4 pixels and repeats under 60, so that images are only grain.
// karst_material_far_distance() in material.c must agree.
fn karst_far_share(distance: f32) -> f32 {
    let cells_small = 0.375 * max(karst_terrain.blend_reach, karst_terrain.height_reach);
    let repeats_small = karst_settings.largest_repeat / (60.0 * karst_pixel_angle());
    return saturate(2.0 * distance / max(cells_small, repeats_small) - 1.0);
}

// Reads every layer that can show. Listing them first frees the iterator's registers, and keeps neighbouring pixels in step.
fn karst_near_layers(point: KarstGroundPoint, start: KarstLayerIterator, blending: KarstHeightBlend,
                     far_share: f32) -> KarstLayerSum {
    let up = karst_triplanar_weights(point.normal).y;
    let sides = karst_projection_shares(point.normal, mix(KARST_PROJECTION_OVERLAP, 0.9995, smoothstep(0.7, 1.0, far_share)));
    var each = start;
    var listed: array<u32, KARST_MOST_BLENDED_LAYERS>; // Each weight, rounded up, with its layer in the lowest byte.
    var count = 0u;
    var weight_left = 1.0;
    while karst_next_layer(&each) {
        if each.weight > blending.threshold {
            listed[count] = ((bitcast<u32>(each.weight) + 256u) & ~255u) | each.layer;
            count++;
        }
        weight_left -= each.weight;
        if weight_left <= blending.threshold {
            break;
        }
    }
    var sum = KarstLayerSum();
    while count > 0u {
        count--;
        each.layer = listed[count] & 255u;
        each.weight = bitcast<f32>(listed[count]);
        let read = karst_project_layer(each.layer, point, sides, far_share);
        let height = mix(read.height, karst_layer_mean(each.layer, up).a, far_share);
        karst_add_layer(&sum, each.layer, read, karst_weight_by_height(blending, each, height));
    }
    return sum;
}

// Far ground is where most layers and projections meet in a pixel. There the layers' mean colours are blended, and the
// strongest alone is read, from one side, for its grain.
fn karst_far_layers(point: KarstGroundPoint, start: KarstLayerIterator, blending: KarstHeightBlend) -> KarstLayerSum {
    let up = karst_triplanar_weights(point.normal).y;
    var each = start;
    var sum = KarstLayerSum();
    var strongest = 0u;
    var most = -1.0;
    var weight_left = 1.0;
    while karst_next_layer(&each) {
        if each.weight > blending.threshold {
            let mean = karst_layer_mean(each.layer, up);
            let weight = karst_weight_by_height(blending, each, mean.a);
            let roughness = karst_layer(each.layer).mean_roughness;
            let plain = KarstLayerSample(mean.rgb, mean.a, vec3f(0.0), roughness, mean.rgb, 1.0);
            karst_add_layer(&sum, each.layer, plain, weight);
            strongest = select(strongest, each.layer, weight > most);
            most = max(most, weight);
        }
        weight_left -= each.weight;
        if weight_left <= blending.threshold {
            break;
        }
    }
    let sides = karst_layer_sides(strongest, abs(point.normal));
    let axis = select(select(2u, 0u, sides.x > sides.z), 1u, sides.y >= max(sides.x, sides.z));
    let read = karst_sample_side(strongest, axis, point, karst_octaves_at(strongest, length(point.position)), 1.0);
    sum.ground.albedo = sum.ground.mean + sum.weight * (read.albedo - read.mean);
    sum.ground.roughness += sum.weight * (read.roughness - karst_layer(strongest).mean_roughness);
    sum.ground.tilt = sum.weight * read.tilt;
    sum.ground.occlusion = sum.weight * read.occlusion;
    return sum;
}

// A shader that is `only_far` drops the code for near ground, which slows it even where it does not run.
fn karst_blend_layers(point: KarstGroundPoint, only_far: bool) -> KarstSurface {
    let noise = karst_variation_at(point);
    let distance = length(point.position);
    let far_share = karst_far_share(distance);
    let each = karst_layers_at(point.place, distance);
    let blending = karst_height_blend_at(each, noise, distance);

    // Far projections do not overlap, so the line where they meet is made ragged instead.
    var projected = point;
    projected.normal = karst_projection_normal(point.place, point.normal, distance)
        + 0.04 * far_share * vec3f(noise.edge_noise.x, 0.0, noise.edge_noise.y);
    var sum: KarstLayerSum;
    if only_far || far_share >= 1.0 {
        sum = karst_far_layers(projected, each, blending);
    } else {
        sum = karst_near_layers(projected, each, blending, far_share);
    }
    let share = 1.0 / max(sum.weight, 1e-30);
    var ground = KarstLayerSample();
    karst_add_sample(&ground, sum.ground, share);
    let grit = select(share * sum.variation.z * (1.0 - far_share), 0.0, only_far);
    karst_vary(&ground, vec3f(share * sum.variation.xy, grit), noise, point);
    karst_apply_color_map(&ground, point);
    return KarstSurface(saturate(ground.albedo), karst_tilt_normal(point.normal, ground.tilt),
                        saturate(ground.roughness), karst_settings.metallic, ground.occlusion, vec3f(0.0));
}

fn karst_material(point: KarstGroundPoint) -> KarstSurface {
    return karst_blend_layers(point, false);
}
