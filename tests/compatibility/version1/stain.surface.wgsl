// @ignifx surface
// @ignifx uniform stainColor: vec3<f32> = color(1, 1, 1)
// @ignifx texture stainMap

fn composite(input: SurfaceInput, lit: vec3f) -> vec3f {
    return lit;
}
