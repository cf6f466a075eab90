// @ignifx surface
// @ignifx uniform a: f32 = 1
// @ignifx texture t normal
fn surface(in: SurfaceInput, s: ptr<function, Surface>) { let b = surfaceUniforms.a; }
