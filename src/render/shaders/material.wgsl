// The built-in material: karst_material() blends the layers at a point, then adds variation and the colour map.

const KARST_COLOR_MAP_MULTIPLY = 1u;
const KARST_COLOR_MAP_REPLACE = 2u;

struct KarstPatchOctave {
    to_volume: mat3x3f,
    anchor: vec3f,
    metres: f32, // Across a patch.
}

struct KarstMaterial {
    patches: array<KarstPatchOctave, 4>,
    metallic: f32,
    height_blend: f32,
    varies: u32,
    color_map_mode: u32,
    color_map_strength: f32,
    color_map_start: f32,
    color_map_fade: f32, // A metre.
    software: u32,
}

@group(2) @binding(0) var<uniform> karst_settings: KarstMaterial;
@group(2) @binding(4) var karst_color_map: texture_2d<f32>;
@group(2) @binding(5) var karst_patch_volume: texture_3d<f32>;
@group(2) @binding(7) var karst_color_map_sampler: sampler;
@group(2) @binding(8) var karst_patch_sampler: sampler;

// Four unrelated noises with a deviation of about 1, less the octaves too small to see. The last two are finer.
fn karst_patch_noise(point: KarstGroundPoint) -> vec4f {
    let pixel = sqrt(length(point.along_x) * length(point.along_y));
    var sum = vec4f(0.0);
    for (var i = 0; i < 4; i++) {
        let octave = karst_settings.patches[i];
        let share = saturate(octave.metres / (3.0 * pixel) - 1.0);
        if share > 0.0 {
            let place = octave.to_volume * point.position + octave.anchor;
            let read = textureSampleLevel(karst_patch_volume, karst_patch_sampler, place, 0.0) - 0.5;
            sum += share * read * select(vec4f(1.0), vec4f(1.0, 1.0, 0.3, 0.3), i == 0);
        }
    }
    return 4.5 * sum;
}

// Lighter and darker, and for plants drier and lusher. The brightest ground, such as snow, varies least.
fn karst_vary(mean: vec3f, noise: vec4f, amount: f32) -> vec3f {
    let brightest = max(max(mean.r, mean.g), max(mean.b, 1e-4));
    let green = saturate(2.0 * (mean.g - 0.5 * (mean.r + mean.b)) / brightest);
    let shade = 0.16 * noise.x * (1.0 - 0.75 * saturate(brightest));
    let hue = noise.y * mix(vec3f(0.015, 0.0, -0.03), vec3f(0.13, 0.0, -0.02), green);
    return exp2(amount * (shade + hue));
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
fn karst_weight_by_height(weight: f32, height: f32) -> f32 {
    let blend = karst_settings.height_blend;
    return exp2((log2(weight) + 7.0 * blend * (height - 0.5)) * (1.0 + 4.0 * blend));
}

fn karst_material(point: KarstGroundPoint) -> KarstSurface {
    var noise = vec4f(0.0);
    if karst_settings.varies != 0u {
        noise = karst_patch_noise(point);
    }
    var paint = karst_paint_at(point.place, length(point.position));
    var sum = KarstLayerSample();
    var total = 0.0;
    while karst_next_layer(&paint) {
        // What could never win is not read. Taking as much off every weight leaves no edge where a layer drops out.
        let painted = paint.weight - 0.05 * karst_settings.height_blend;
        if painted > 0.0 {
            var layer = karst_sample_layer(paint.layer, point);
            let variation = karst_layers[paint.layer].variation;
            let varied = karst_vary(layer.mean, noise, variation);
            layer.albedo *= varied;
            layer.mean *= varied;
            // Each layer rises and falls in its own way, which frays the edges that a coarse grid would leave round.
            let turn = 2.4 * f32(paint.layer);
            let fraying = 0.1 * min(variation, 1.0) * dot(noise.zw, vec2f(cos(turn), sin(turn)));
            let weight = karst_weight_by_height(painted, layer.height + fraying);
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
