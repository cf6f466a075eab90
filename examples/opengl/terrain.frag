#version 330 core

uniform sampler2D heights, normals, holes, layers, weights, looks;
uniform sampler2DArray albedos;
uniform vec2 size;
uniform int fallback;
in vec3 place;
out vec4 color;

const vec3 SUN = normalize(vec3(-0.7, 0.55, -0.35));

vec2 map_uv(vec2 xz) {
    return xz / size + 0.5;
}

// Heights and normals lie on the samples, so their outer texels are centred on the terrain's edges.
vec4 read_samples(sampler2D map, vec2 xz) {
    vec2 samples = vec2(textureSize(map, 0));
    return textureLod(map, (map_uv(xz) * (samples - 1.0) + 0.5) / samples, 0.0);
}

vec3 layer_color(int layer, vec2 along_x, vec2 along_y) {
    vec4 look = texelFetch(looks, ivec2(layer, 0), 0);
    vec3 albedo = textureGrad(albedos, vec3(place.xz / look.w, layer), along_x / look.w, along_y / look.w).rgb;
    return albedo * pow(look.rgb, vec3(2.2));
}

// Layer numbers cannot be filtered, so the four texels around are each coloured, and then blended.
vec3 ground_color(vec2 along_x, vec2 along_y) {
    ivec2 texels = textureSize(layers, 0);
    vec2 at = map_uv(place.xz) * vec2(texels) - 0.5;
    vec3 sum = vec3(0.0);
    float rest = 1.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner % 2, corner / 2);
        vec2 nearness = 1.0 - abs(side - fract(at));
        ivec2 texel = clamp(ivec2(floor(at) + side), ivec2(0), texels - 1);
        ivec4 numbers = ivec4(texelFetch(layers, texel, 0) * 255.0 + 0.5);
        vec4 shares = texelFetch(weights, texel, 0) * nearness.x * nearness.y;
        for (int slot = 0; slot < 4 && shares[slot] > 0.0; slot++) {
            sum += shares[slot] * layer_color(numbers[slot], along_x, along_y);
            rest -= shares[slot];
        }
    }
    return sum + max(rest, 0.0) * layer_color(fallback, along_x, along_y);
}

// Steps towards the sun over the height map, which has every detail whatever the level of the mesh.
float sunlight() {
    vec3 start = vec3(place.x, read_samples(heights, place.xz).r, place.z);
    float light = 1.0;
    for (float reach = 2.0 * size.x / float(textureSize(heights, 0).x); reach < 0.5 * size.x; reach *= 1.2) {
        vec3 probe = start + SUN * reach;
        light = min(light, 0.5 + 8.0 * (probe.y - read_samples(heights, probe.xz).r) / reach);
    }
    return max(light, 0.0);
}

void main() {
    vec2 along_x = dFdx(place.xz), along_y = dFdy(place.xz);
    if (textureLod(holes, map_uv(place.xz), 0.0).r > 0.5) {
        discard;
    }
    vec3 normal = normalize(read_samples(normals, place.xz).xyz);
    vec3 light = vec3(1.5, 1.4, 1.2) * max(dot(normal, SUN), 0.0) * sunlight() + vec3(0.25, 0.3, 0.4) * normal.y;
    color = vec4(pow(ground_color(along_x, along_y) * light, vec3(1.0 / 2.2)), 1.0);
}
