// Snow over any material. It settles on whatever faces up, bumps included, and thins out toward the snow line.
//
// @ignifx surface
// @ignifx uniform snowLine: f32 = 40 tooltip("World height at which half the level ground is white")
// @ignifx uniform snowFade: f32 = 15 range(0.1, 1000) tooltip("Metres to either side over which it thins out")
// @ignifx uniform steepest: f32 = 42 range(0, 90) tooltip("Degrees of slope at which it slides off")
// @ignifx uniform snowColor: vec3<f32> = color(0.93, 0.95, 0.98)

fn surface(input: SurfaceInput, ground: ptr<function, Surface>) {
    let depth = clamp((input.worldPosition.y - surfaceUniforms.snowLine) / surfaceUniforms.snowFade, -2.0, 1.0);
    let slope = degrees(acos(saturate(normalize(input.geometricNormal + (*ground).normal).y)));
    // The deeper the snow, the steeper the faces that hold it.
    let holds = surfaceUniforms.steepest * (0.4 + 0.6 * depth);
    let cover = 1.0 - smoothstep(holds - 3.0, holds + 3.0, slope);
    (*ground).baseColor = mix((*ground).baseColor, surfaceUniforms.snowColor, cover);
    (*ground).normal = mix((*ground).normal, input.geometricNormal, 0.75 * cover);
    (*ground).roughness = mix((*ground).roughness, 0.65, cover);
}
