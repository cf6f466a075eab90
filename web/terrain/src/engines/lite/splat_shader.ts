/** The WGSL that blends the layers inside Babylon Lite's PBR shader, before its lights. */
import type {ChunkSurface} from '../chunk_caves.js';
import type {LayerLook} from '../look.js';

/** A layer, and its places in the two arrays of images; -1 where it has none. */
export interface PlacedLayer extends LayerLook {
    albedoSlice: number;
    normalSlice: number;
}

function describe(layer: PlacedLayer): string {
    const {tint, tiling, roughness, normalStrength, albedoSlice, normalSlice, triplanar} = layer;
    const numbers = [1 / tiling, roughness, normalStrength].map((value) => value.toExponential());
    return `KarstLayer(vec3f(${tint.join()}), ${numbers.join()}, ${albedoSlice}, ${normalSlice}, ${String(triplanar)})`;
}

/** Where a surface is bare, U is -1 less its layer. */
export function splatUvs({uvs, indices, bare}: ChunkSurface): Float32Array {
    for (const {layer, start, count} of bare) {
        for (const vertex of indices.subarray(start, start + count)) {
            uvs[2 * vertex] = -1 - layer;
        }
    }
    return uvs;
}

/** The control maps, four layers each, lie one above the other in `karstControl`. */
export function splatDefinitions(layers: readonly PlacedLayer[], fallback: number): string {
    return /* wgsl */ `
struct KarstLayer { tint: vec3f, repeats: f32, roughness: f32, strength: f32, albedo: i32, normal: i32, triplanar: bool }
struct KarstPlace { position: vec3f, dx: vec3f, dy: vec3f, normal: vec3f, bare: bool }
struct KarstSurface { color: vec3f, bump: vec3f, roughness: f32 }

const karstLayers = array(${layers.map(describe).join()});

// A layer as projected along one axis. "right" and "down" are where its image's axes point in the world.
fn karstProject(layer: KarstLayer, at: KarstPlace, right: vec3f, down: vec3f, share: f32, sum: ptr<function, KarstSurface>) {
    let onImage = mat2x3f(right, down) * layer.repeats;
    let uv = at.position * onImage;
    let dx = at.dx * onImage;
    let dy = at.dy * onImage;
    var color = layer.tint;
    if (layer.albedo >= 0) {
        color *= textureSampleGrad(karstAlbedo, karstAlbedoSampler, uv, layer.albedo, dx, dy).rgb;
    }
    if (layer.normal >= 0) {
        let normal = 2.0 * textureSampleGrad(karstNormal, karstNormalSampler, uv, layer.normal, dx, dy).xyz - 1.0;
        (*sum).bump += (right * normal.x - down * normal.y) * (share * layer.strength / max(normal.z, 0.1));
    }
    (*sum).color += color * share;
    (*sum).roughness += layer.roughness * share;
}

fn karstAddLayer(index: u32, at: KarstPlace, share: f32, sum: ptr<function, KarstSurface>) {
    let layer = karstLayers[index];
    let triplanar = layer.triplanar || at.bare;
    let squared = at.normal * at.normal;
    let facing = select(vec3f(0, 1, 0), squared * squared / dot(squared, squared), triplanar);
    karstProject(layer, at, vec3f(1, 0, 0), vec3f(0, 0, 1), share * facing.y, sum);
    if (triplanar) {
        karstProject(layer, at, vec3f(0, 0, 1), vec3f(0, -1, 0), share * facing.x, sum);
        karstProject(layer, at, vec3f(1, 0, 0), vec3f(0, -1, 0), share * facing.z, sum);
    }
}

fn karstSplat(uv: vec2f, at: KarstPlace) -> KarstSurface {
    const maps = ${Math.ceil(layers.length / 4)}u;
    let halfTexel = 0.5 * f32(maps) / f32(textureDimensions(karstControl).y);
    let v = clamp(uv.y, halfTexel, 1.0 - halfTexel);
    var sum: KarstSurface;
    if (at.bare) {
        karstAddLayer(u32(-0.5 - uv.x), at, 1.0, &sum);
        return sum;
    }
    var total = 0.0;
    for (var map = 0u; map < maps; map++) {
        let weights = textureSampleLevel(karstControl, karstControlSampler, vec2f(uv.x, (f32(map) + v) / f32(maps)), 0.0);
        for (var i = 0u; i < min(4u, ${layers.length}u - 4u * map); i++) {
            if (weights[i] > 0.0) {
                karstAddLayer(4u * map + i, at, weights[i], &sum);
                total += weights[i];
            }
        }
    }
    if (total < 0.99) {
        karstAddLayer(${fallback}u, at, 1.0 - total, &sum);
        total = 1.0;
    }
    return KarstSurface(sum.color / total, sum.bump / total, sum.roughness / total);
}
`;
}

export const SPLAT_CALL = /* wgsl */ `
let karstAt = KarstPlace(input.worldPos, dpdx(input.worldPos), dpdy(input.worldPos), N, input.uv.x < -0.5);
let karst = karstSplat(input.uv, karstAt);
baseColor *= karst.color;
roughness *= karst.roughness;
N = normalize(N + karst.bump - N * dot(N, karst.bump));
`;
