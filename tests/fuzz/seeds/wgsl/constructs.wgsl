enable f16, clip_distances,; requires pointer_composite_access; diagnostic(off, a.b,);
alias Row = array<vec4<f32>, 4,>; ; const_assert 1 < 2;
struct Light { @align(16) @size(32,) at: vec3f, @location(0) @interpolate(flat, either) id: u32, }
@id(7) override gain: f32 = 1.5; override bias: f32;
@group(0) @binding(1) var<storage, read_write> lights: array<Light>;
var<private> größe: ptr<function,array<vec2<i32>,(8>>1)>>= 0;
const numbers = array(0, 12i, 7u, 0x1Fu, 0f, 1h, .5, 5., 01.5, 1e-3f, 0X.8p+2h, 0x1p4, 0x1.f);
@must_use @const fn pick(@builtin(position) a: f32, b: f32,) -> @invariant @location(0) f32 @diagnostic(off, x) {
  /* outer /* inner */ still outer */ const_assert(true);
  var x; var<function> y: i32 = -1; let p = &y; *p += 1; (*p)--; _ = lights[0].at.xy[1]; *&y <<= 2u;
  if a < b { } else if (a > b) || !true { discard; } else @diagnostic(off, x) { ; }
  switch y { case 1, 2, : { break; } case 3, default { } }
  switch (y) { default: { } }
  loop { if x { continue; } continuing { y++; break if y >= 4; } }
  for (var i = 0; i < 4; i++) { } for (;;) { } for (other(); ; other<f32>()) { }
  @diagnostic(off, x) while x & y & ~1 { { } }
  y >>= 1; y = a--b; y = (a ^ b ^ 1) | 2; y = a << 1 != b * -2 % 3 && a <= b && x;
  return bitcast<f32>(y) + vec2<f32>(1).x;
}
