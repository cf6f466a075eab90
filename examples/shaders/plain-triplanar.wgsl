// A whole shader, and a plain one: four layers and the fallback, each projected three ways from three maps.
// That is 45 texture reads a pixel, whatever the ground needs. Start here to write a material of your own.
//
// @ignifx shader
// @karst include terrain
// @ignifx uniform roughnessBias: f32 = 0 range(-1, 1) tooltip("Added to every layer's roughness")
// @ignifx uniform metallic: f32 = 0 range(0, 1)

// In a surface file this function alone is enough, and runs once a pixel.
fn mainMaterial(point: KarstGroundPoint) -> KarstSurface {
    let sides = karst_triplanar_weights(point.normal);
    // The vertex has weights too, but these do not change with the mesh's level of detail.
    let blend = karst_layer_weights(point.position);

    var albedo = vec3f(0.0);
    var normal = vec3f(0.0);
    var roughness = shaderUniforms.roughnessBias;
    for (var slot = 0u; slot < 5u; slot++) {
        let layer = karst_layer_info(karst_slot_layer(blend, slot));
        let weight = karst_slot_weight(blend, slot);
        let color = karst_triplanar_color(karst_layer_colors, karst_layer_sampler, point, sides, layer.scale,
                                          layer.color_slices);
        let bumps = karst_triplanar_normal(karst_layer_details, karst_layer_sampler, point, sides, layer.scale,
                                           layer.detail_slices);
        let detail = karst_triplanar_color(karst_layer_details, karst_tiling_sampler, point, sides, layer.scale,
                                           layer.detail_slices);
        albedo += weight * layer.tint * color.rgb;
        normal += weight * bumps;
        roughness += weight * mix(layer.roughness.y, layer.roughness.x, sides.y) * detail.b;
    }
    return KarstSurface(albedo, normalize(normal), roughness, shaderUniforms.metallic, 1.0, vec3f(0.0));
}

@vertex
fn mainVertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> KarstVertex {
    return karst_terrain_vertex(vertex, instance);
}

@fragment
fn mainFragment(@location(0) position: vec3f) -> @location(0) vec4f {
    if karst_is_hole(position) {
        discard;
    }
    let point = karst_ground_point(position);
    return vec4f(karst_light_ground(point, mainMaterial(point)), 1.0);
}
