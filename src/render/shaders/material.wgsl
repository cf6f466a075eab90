// The built-in material: karst_material() blends the layers at a point, then adds variation and the colour map.

const KARST_COLOR_MAP_MULTIPLY = 1u;
const KARST_COLOR_MAP_REPLACE = 2u;

struct KarstPatchOctave {
    to_volume: mat3x3f,
    anchor: vec3f,
    metres: f32, // Across a patch.
}

struct KarstMaterial {
    patches: array<KarstPatchOctave, 6>,
    metallic: f32,
    height_blend: f32,
    patch_count: u32,
    color_map_mode: u32,
    color_map_strength: f32,
    color_map_start: f32,
    color_map_fade: f32, // A metre.
}

@group(2) @binding(0) var<uniform> karst_settings: KarstMaterial;
@group(2) @binding(4) var karst_color_map: texture_2d<f32>;
@group(2) @binding(5) var karst_patch_volume: texture_3d<f32>;
@group(2) @binding(7) var karst_color_map_sampler: sampler;
@group(2) @binding(8) var karst_patch_sampler: sampler;

// Unrelated noises with a deviation of about 1, less the octaves too small to see.
struct KarstPatchNoise {
    shade: f32,
    hue: f32,
    fraying: vec2f,
    grain: vec4f, // The finest, for layers of plain colour.
}

fn karst_patch_octave(octave: KarstPatchOctave, position: vec3f, pixel: f32) -> vec4f {
    let place = octave.to_volume * position + octave.anchor;
    let share = 4.5 * saturate(octave.metres / (2.5 * pixel) - 1.0);
    return share * (textureSampleLevel(karst_patch_volume, karst_patch_sampler, place, 0.0) - 0.5);
}

// Without a loop, the reads wait together.
fn karst_patch_noise(point: KarstGroundPoint) -> KarstPatchNoise {
    let pixel = sqrt(length(point.along_x) * length(point.along_y));
    var broad = vec4f(0.0);
    var fine = vec4f(0.0);
    if karst_settings.patch_count > 0u {
        fine = karst_patch_octave(karst_settings.patches[3], point.position, pixel);
        broad = karst_patch_octave(karst_settings.patches[0], point.position, pixel) * vec4f(1.0, 1.0, 0.3, 0.3)
              + karst_patch_octave(karst_settings.patches[1], point.position, pixel)
              + karst_patch_octave(karst_settings.patches[2], point.position, pixel) + fine;
    }
    if karst_settings.patch_count > 4u {
        fine += karst_patch_octave(karst_settings.patches[4], point.position, pixel)
              + karst_patch_octave(karst_settings.patches[5], point.position, pixel);
    }
    return KarstPatchNoise(broad.x, broad.y, broad.zw, fine.wzyx);
}

// Lighter and darker, and for plants drier and lusher. The brightest ground, such as snow, varies least.
fn karst_vary(ground: ptr<function, KarstLayerSample>, layer: u32, noise: KarstPatchNoise) {
    let amount = karst_layers[layer].variation;
    let mean = (*ground).mean;
    let brightest = max(max(mean.r, mean.g), max(mean.b, 1e-4));
    let green = saturate(2.0 * (mean.g - 0.5 * (mean.r + mean.b)) / brightest);
    let grain = noise.grain * f32(karst_layers[layer].faces[0].flags == 0u);
    let shade = (0.16 * noise.shade + 0.1 * grain.w) * (1.0 - 0.75 * saturate(brightest));
    let hue = noise.hue * mix(vec3f(0.015, 0.0, -0.03), vec3f(0.13, 0.0, -0.02), green);
    let factor = exp2(amount * (shade + hue));
    (*ground).albedo *= factor;
    (*ground).mean *= factor;
    (*ground).tilt += 0.07 * amount * grain.xyz;
    // Each layer rises and falls in its own way, which frays the edges that a coarse grid would leave round.
    let turn = 2.4 * f32(layer);
    (*ground).height += 0.1 * min(amount, 1.0) * dot(noise.fraying, vec2f(cos(turn), sin(turn)));
}

fn karst_apply_color_map(ground: ptr<function, KarstLayerSample>, point: KarstGroundPoint) {
    let reached = saturate((length(point.position) - karst_settings.color_map_start) * karst_settings.color_map_fade);
    let strength = karst_settings.color_map_strength * smoothstep(0.0, 1.0, reached);
    if strength > 0.0 {
        let cells = vec2f(karst_terrain.cells);
        let texel = textureSampleGrad(karst_color_map, karst_color_map_sampler, point.place / cells,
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

// A layer's weight once its height has had its say. With a height blend of 0 it is the painted weight.
fn karst_weight_by_height(weight: f32, height: f32, blend: f32) -> f32 {
    return exp2((log2(weight) + 7.0 * blend * (height - 0.5)) * (1.0 + 6.0 * blend));
}

fn karst_material(point: KarstGroundPoint) -> KarstSurface {
    let noise = karst_patch_noise(point);
    let distance = length(point.position);
    // Once texels of weight are as small as pixels, sharp edges between layers would only flicker.
    let blend = karst_settings.height_blend * mix(0.15, 1.0, smoothstep(0.4, 2.5, karst_terrain.blend_reach / distance));
    var paint = karst_paint_at(point.place, distance);
    var sum = KarstLayerSample();
    var total = 0.0;
    while karst_next_layer(&paint) {
        // What could never win is not read. Taking as much off every weight leaves no edge where a layer drops out.
        let painted = paint.weight - 0.24 * blend * paint.dominance;
        if painted > 0.0 {
            var layer = karst_sample_layer(paint.layer, point);
            karst_vary(&layer, paint.layer, noise);
            let weight = karst_weight_by_height(painted, layer.height, blend);
            karst_add_sample(&sum, layer, weight);
            total += weight;
        }
    }
    var ground = KarstLayerSample();
    karst_add_sample(&ground, sum, 1.0 / max(total, 1e-30));
    karst_apply_color_map(&ground, point);
    return KarstSurface(min(ground.albedo, vec3f(1.0)), karst_tilt_normal(point.normal, ground.tilt), ground.roughness,
                        karst_settings.metallic, 1.0, vec3f(0.0));
}
