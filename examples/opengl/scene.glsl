// Every shader of the example. It follows one of Karst's libraries, with its stage and its kind defined.
// Karst places the vertices and says what each surface is like. The light is the host's own.

uniform mat4 to_clip, to_shadow;
uniform vec3 to_sun;
uniform float time;

#ifdef VERTEX
#define BETWEEN out
#else
#define BETWEEN in
#endif
BETWEEN vec3 position, ground, normal, right, up, place;
BETWEEN vec4 weights, more_weights, tint, spot, current;
BETWEEN float on_ground, translucency;
flat BETWEEN uvec2 layers;

#ifdef VERTEX

#if defined(GROUND) || defined(WALLS)
layout(location = 0) in ivec4 patch_words[3];
#elif defined(PLANTS) || defined(IMPOSTORS)
layout(location = 0) in vec4 instance[2];
#elif defined(WATER)
layout(location = 0) in vec4 water[3]; // A karst_water_vertex. The last two overlap.
#endif

void main() {
    uint index = uint(gl_VertexID);
#if defined(GROUND)
    KarstPlacedVertex vertex = karst_place_ground_vertex(index, patch_words[0], patch_words[1], patch_words[2]);
    position = vertex.position, ground = vertex.ground;
#elif defined(CAVES)
    KarstPlacedVertex vertex = karst_place_cave_vertex(index);
    position = vertex.position, ground = vertex.ground, normal = vertex.normal, on_ground = vertex.on_ground;
    weights = vertex.weights, more_weights = vertex.more_weights, layers = vertex.layers;
#elif defined(WALLS)
    position = karst_place_wall_vertex(index, patch_words[0], patch_words[1], patch_words[2]);
#elif defined(PLANTS)
    KarstPlantVertex vertex = karst_place_plant_vertex(index, instance[0], instance[1], time);
    position = vertex.position, tint = vertex.tint, place = vertex.place, normal = vertex.normal, layers = vertex.image;
    translucency = vertex.translucency;
#elif defined(IMPOSTORS)
    KarstPlantVertex vertex = karst_place_impostor_vertex(index, instance[0], instance[1], to_sun * FOR_SHADOWS, time);
    position = vertex.position, tint = vertex.tint, place = vertex.place, right = vertex.right, up = vertex.up;
    translucency = vertex.translucency;
#elif defined(WATER)
    KarstWaterVertex vertex = karst_place_water_vertex(water[0], water[1], water[2].zw);
    position = vertex.position, spot = vertex.place, current = vertex.current;
#endif
    gl_Position = to_clip * vec4(position, 1);
}

#else

uniform sampler2DShadow shadow_map;
out vec4 color;

const vec3 SKY = vec3(0.32, 0.6, 1), SUN = vec3(2.4, 2.2, 1.9);

// `shares` are of the sky's light and of the sun's. `facing` moves the point off its surface, which would shade itself.
vec4 light(vec3 albedo, vec2 shares, vec3 facing, float alpha) {
    float texel = 2 / (length(vec3(to_shadow[0].x, to_shadow[1].x, to_shadow[2].x)) * textureSize(shadow_map, 0).x);
    vec3 mapped = (to_shadow * vec4(position + (2 * facing + to_sun) * texel, 1)).xyz;
    float sunny = max(abs(mapped.x), abs(mapped.y)) < 1 ? texture(shadow_map, 0.5 * mapped + 0.5) : 1.0;
    vec3 lit = albedo * (shares.x * mix(SKY, vec3(0.6), 0.6) + shares.y * sunny * SUN);
    return vec4(pow(lit / (1 + 0.3 * lit), vec3(1 / 2.2)), alpha);
}

vec4 light_solid(vec3 albedo, vec3 facing, float occlusion, float alpha) {
    return light(albedo, vec2(occlusion * (0.7 + 0.3 * facing.y), max(dot(facing, to_sun), 0)), facing, alpha);
}

void main() {
#if FOR_SHADOWS && defined(GROUND)
    if (karst_ground_is_hole(ground)) discard;
#elif FOR_SHADOWS && !defined(PLANTS) && !defined(IMPOSTORS)
    // Depth is all that it needs.
#elif defined(GROUND)
    KarstSurface surface = karst_ground_surface(ground);
    if (karst_ground_is_hole(ground)) discard;
    color = light_solid(surface.albedo, surface.normal, surface.occlusion, 1);
#elif defined(CAVES)
    KarstSurface surface = karst_cave_surface(ground, normal, on_ground, weights, more_weights, layers);
    color = light_solid(surface.albedo, surface.normal, surface.occlusion, 1);
#elif defined(WALLS)
    color = vec4(0.2, 0.17, 0.15, 1);
#elif defined(PLANTS) || defined(IMPOSTORS)
#ifdef PLANTS
    KarstPlantSurface surface = karst_plant_surface(tint, normal, place, layers, gl_FragCoord.xy);
#else
    KarstPlantSurface surface = karst_impostor_surface(tint, place, right, up, gl_FragCoord.xy);
#endif
    if (surface.is_cut) discard;
    color = light(surface.albedo, karst_plant_light(surface, translucency, position, to_sun), to_sun, 1);
#else
    KarstWaterSurface surface = karst_water_surface(spot, current);
    float mirror = 0.02 + 0.6 * pow(1 - abs(dot(normalize(position), surface.normal)), 5.0);
    color = light_solid(mix(surface.albedo, 0.6 * SKY, mirror), surface.normal, 1, surface.opacity);
#endif
}

#endif
