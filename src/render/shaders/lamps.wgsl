// Point and spot lights. passes/lamps.c sorts them into slices of the view along each of its three axes, so a position
// visits only those that reach all three of its slices.

fn karst_lamp_slices(position: vec3f) -> vec3u {
    let clip = karst_clip_position(position);
    let ahead = max(clip.w, 1e-6);
    let across = (0.5 + 0.5 * clip.xy / ahead) * f32(KARST_LAMP_SLICES);
    let slices = clamp(vec3f(across, KARST_LAMP_SLICES_AN_OCTAVE * log2(ahead)), vec3f(0.0), vec3f(f32(KARST_LAMP_SLICES - 1u)));
    return vec3u(slices) + vec3u(0u, 1u, 2u) * KARST_LAMP_SLICES;
}

// Lamps cast no shadows. But rock must lie between one in a dark cave and the open air above it, and the other way round.
fn karst_lamp_past_rock(lamp: vec3f, position: vec3f, daylight: f32) -> f32 {
    let is_suspect = (daylight > 0.9 && lamp.y < position.y) || (daylight < 0.1 && lamp.y > position.y + 1.0);
    if !KARST_CAVES || !is_suspect {
        return 1.0;
    }
    return 1.0 - smoothstep(0.9, 0.98, abs(karst_daylight_at(lamp, vec3f(0.0)) - daylight));
}

// The radiance that lamps bring back from a surface. With a `translucency` of 1 it takes them from every side, as leaves do.
fn karst_lamplight(position: vec3f, surface: KarstSurface, translucency: f32, daylight: f32) -> vec3f {
    var sum = vec3f(0.0);
    if karst_frame.lamp_count == 0u {
        return sum;
    }
    let to_eye = -normalize(position);
    let rows = karst_lamp_slices(position) * (KARST_MOST_LAMPS / 128u);
    for (var word = 0u; 32u * word < karst_frame.lamp_count; word++) {
        let at = rows + (word >> 2u);
        var bits = (karst_frame.lamp_masks[at.x] & karst_frame.lamp_masks[at.y] & karst_frame.lamp_masks[at.z])[word & 3u];
        for (; bits != 0u; bits &= bits - 1u) {
            let lamp = karst_frame.lamps[32u * word + firstTrailingBit(bits)];
            let offset = lamp.position - position;
            let squared = max(dot(offset, offset), 1e-8);
            let to_lamp = offset * inverseSqrt(squared);
            // The inverse square, brought smoothly to 0 at the range (Karis, "Real Shading in Unreal Engine 4", 2013).
            let reach = squared / (lamp.range * lamp.range);
            let fade = saturate(1.0 - reach * reach) * saturate(lamp.cone_offset - dot(lamp.cone_axis, to_lamp));
            if fade > 0.0 {
                let reflected = mix(karst_reflected(surface, to_eye, to_lamp), 0.5 * surface.albedo / KARST_PI, translucency);
                sum += lamp.intensity * reflected * fade * fade / (squared + lamp.radius * lamp.radius)
                    * karst_lamp_past_rock(lamp.position, position, daylight);
            }
        }
    }
    return sum;
}
