// The instances of a draw list, for another engine's shaders. docs/drawing.md says how to call these.
// translate.mjs joins this to the renderer's own files. Positions are in Karst's world axes, in metres from the eye.

struct KarstPlants { // C: karst_instance_uniforms in include/karst/draw.h
    origin: vec3f, // The frame's, less the eye.
    draw_distance: f32, // Metres by which the instances have faded out.
    wind: vec3f, // Strength, swings a second, and height.
    color_variation: f32,
    middle: f32,
    half_width: f32,
    translucency: f32,
    grows_upright: f32,
    spans: array<vec4f, 5>,
    vertex_count: u32, // Of one shape.
}

var<uniform> karst_plants: KarstPlants;
// The prototype's vertices, as they lie in memory: four texels each, in rows of 512 vertices.
var plant_vertex_table: texture_2d<u32>;

struct KarstPlantVertex {
    position: vec3f,
    tint: vec4f, // A factor for the image's sRGB colour, and the share of the instance that has not dissolved.
    normal: vec3f, // Of a mesh.
    place: vec3f, // Where the images have it. Then a mesh's openness to the sky, or an impostor's layer.
    image: vec2u, // Of a mesh: its layer and sampler. Do not interpolate it.
    right: vec3f, // Of an impostor: the axes of the normals in the atlas.
    up: vec3f,
    translucency: f32,
}

struct KarstPlantSurface {
    albedo: vec3f, // Linear.
    normal: vec3f,
    occlusion: f32, // Of the sky, by the rest of the model; 1 is none.
    is_cut: bool, // The host must discard the pixel.
}

struct KarstStandingPlant {
    origin: vec3f,
    axes: mat3x3f, // Of unit length.
    chance: vec4f,
    tint: vec3f,
    presence: f32,
    wind: PlantWind,
    gust: vec2f,
}

// From the two halves of a karst_drawn_instance.
fn karst_stand_plant(first: vec4f, second: vec4f, time: f32) -> KarstStandingPlant {
    karst_load_uniforms();
    let origin = first.xyz + karst_plants.origin;
    let up = vec3f(second.x, sqrt(1.0 - dot(second.xy, second.xy)), second.y);
    let right = normalize(cross(up, vec3f(sin(second.z), 0.0, cos(second.z))));
    let chance = fract(fract(second.w) * vec4f(7.0, 61.0, 509.0, 1021.0));
    let tint = plant_variation(chance.xy, vec2f(0.0), karst_plants.color_variation, karst_plants.translucency);
    let wind = PlantWind(karst_plants.wind.x, 20.0 * KARST_PI * fract(0.1 * karst_plants.wind.y * time), karst_plants.wind.z);
    return KarstStandingPlant(origin, mat3x3f(right, up, cross(right, up)), chance, tint,
                              plant_presence(length(origin) / karst_plants.draw_distance, chance.w), wind,
                              plant_gust(first.xz, wind));
}

// From the vertex's index and the two halves of a karst_drawn_instance. `time` is in seconds.
fn karst_place_plant_vertex(index: u32, first: vec4f, second: vec4f, time: f32) -> KarstPlantVertex {
    let plant = karst_stand_plant(first, second, time);
    let listed = u32(second.w) * karst_plants.vertex_count + index;
    let texel = vec2u(4u * (listed & 511u), listed >> 9u);
    let place = bitcast<vec3f>(textureLoad(plant_vertex_table, texel, 0).xyz);
    let normal = bitcast<vec4f>(textureLoad(plant_vertex_table, texel + vec2u(1u, 0u), 0));
    let color = bitcast<vec4f>(textureLoad(plant_vertex_table, texel + vec2u(2u, 0u), 0));
    let mapping = textureLoad(plant_vertex_table, texel + vec2u(3u, 0u), 0);
    let sinks = karst_plants.grows_upright != 0.0;
    let growth = select(plant.axes[1], plant_upright(plant.axes[1]) * plant.presence, sinks);
    let bend = plant_bend(place, color.w * normal.w, plant.gust, plant.wind);
    var vertex: KarstPlantVertex;
    vertex.position = plant.origin + mat3x3f(plant.axes[0], growth, plant.axes[2]) * place * first.w + bend;
    let tint = select(plant.tint.ggg, plant.tint, color.w >= karst_plants.translucency);
    vertex.tint = vec4f(color.rgb * tint, select(plant.presence, 1.0, sinks));
    vertex.normal = plant.axes * normal.xyz;
    vertex.place = vec3f(bitcast<vec2f>(mapping.xy), normal.w);
    vertex.image = mapping.zw;
    vertex.translucency = color.w;
    return vertex;
}

// For the four vertices of a triangle strip. It faces along `to_viewer`, as for a shadow map, or the eye if that is 0.
fn karst_place_impostor_vertex(index: u32, first: vec4f, second: vec4f, to_viewer: vec3f, time: f32) -> KarstPlantVertex {
    let plant = karst_stand_plant(first, second, time);
    let middle = plant.origin + plant.axes[1] * karst_plants.middle * first.w;
    let for_eye = all(to_viewer == vec3f(0.0));
    let view = plant_choose_view(plant.axes, normalize(select(to_viewer, -middle, for_eye)), plant.chance.z);
    let corner = 2.0 * vec2f(vec2u(index, index >> 1u) & vec2u(1u)) - 1.0;
    let span = karst_plants.spans[view.row];
    let lean = plant_lean(plant.gust, karst_plants.middle, plant.wind.height, view.elevation) * (1.0 + corner.y);
    // It casts from behind its middle, or it would shade half of itself.
    let behind = select(0.3 * karst_plants.half_width, 0.0, for_eye) * view.toward;
    let across = view.right * karst_plants.half_width * corner.x + view.up * mix(span.x, span.y, 0.5 + 0.5 * corner.y);
    return KarstPlantVertex(middle + (across - behind) * first.w + lean, vec4f(plant.tint, plant.presence), view.toward,
                            vec3f(plant_impostor_uv(vec2f(f32(view.column), f32(view.row)), corner), 2.0 * floor(second.w)),
                            vec2u(0u), view.right, view.up, karst_plants.translucency);
}

fn karst_plant_texel(texel: vec4f, tint: vec4f, normal: vec3f, openness: f32, pixel: vec2f) -> KarstPlantSurface {
    return KarstPlantSurface(pow(saturate(texel.rgb * tint.rgb), vec3f(2.2)), normalize(normal), openness,
                             texel.a < 0.5 || tint.a <= plant_dither(pixel));
}

// `pixel` is the fragment's place in the picture. The rest is the vertex's.
fn karst_plant_surface(tint: vec4f, normal: vec3f, place: vec3f, image: vec2u, pixel: vec2f) -> KarstPlantSurface {
    let footprint = fwidth(place.xy);
    let uv = plant_image_uv(place.xy, image.y, max(footprint.x, footprint.y));
    return karst_plant_texel(textureSampleBias(plant_images, plant_sampler, uv, image.x, -0.75), tint, normal, place.z, pixel);
}

fn karst_impostor_surface(tint: vec4f, place: vec3f, right: vec3f, up: vec3f, pixel: vec2f) -> KarstPlantSurface {
    let layer = u32(place.z + 0.5);
    let form = textureSampleBias(plant_impostors, plant_sampler, place.xy, layer + 1u, -0.5);
    let normal = mat3x3f(right, up, cross(right, up)) * (2.0 * form.xyz - 1.0);
    return karst_plant_texel(textureSampleBias(plant_impostors, plant_sampler, place.xy, layer, -0.5), tint, normal, form.a, pixel);
}

// The shares of the sky's light and of the sun's that Karst's renderer gives such a surface, for a host's own lighting.
fn karst_plant_light(surface: KarstPlantSurface, translucency: f32, position: vec3f, to_sun: vec3f) -> vec2f {
    return plant_light_shares(dot(surface.normal, to_sun), surface.normal.y, surface.occlusion, translucency,
                              saturate(dot(normalize(position), to_sun)));
}
