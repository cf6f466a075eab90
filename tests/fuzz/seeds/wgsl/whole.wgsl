// @ignifx shader
// @karst include terrain
// @ignifx attributes position, normal,uv2
// @ignifx uniform depth:f32=-12.5e-1 tooltip("a \"deep\" (one)") step(.5) range(5, -1)
// @ignifx uniform tint: vec3<f32> = color(0.1, 1., +2)
// @ignifx uniform odd: vec4<f32> = (0x1f, , 0b11, 1E2) color
// @ignifx uniform turn: mat4x4<f32>
// @ignifx texture mask default black array srgb
// @ignifx storage points: array<vec4<f32>, 4>
// @ignifx define FAST = true
// @ignifx transmissive cull none blend additive transmissive instancing matrices-colors
// @ignifx displace 2.5
@vertex fn mainVertex(input: VertexInputs) -> FragmentInputs { }
@fragment fn mainFragment(input: FragmentInputs) -> @location(0) vec4f { return materialUniforms.odd; }
