/** Babylon Lite's own PBR material, with a plugin that splats the layers. */
import {
    createPbrMaterial,
    createSolidTexture2D,
    createTexture2DArrayFromPixels,
    createTexture2DFromPixels,
    updateTexture2DFromPixels,
    type EngineContext,
    type MaterialPlugin,
    type PbrMaterialProps,
    type PluginSamplerDecl,
    type Texture2D,
} from '@babylonjs/lite';
import type {Region} from '../../types.js';
import type {Look} from '../look.js';
import {paced} from '../pacing.js';
import {SPLAT_CALL, splatDefinitions} from './splat_shader.js';

const MOST_TEXELS = 8192;
// Lite's types list only plain textures for a plugin, but its shader composer binds arrays too.
const ARRAY = 'texture_2d_array<f32>' as NonNullable<PluginSamplerDecl['textureType']>;

async function makeArray(engine: EngineContext, look: Look, kind: 'albedo' | 'normal', largest: number) {
    const sides = look.layers.map((layer) => layer[`${kind}Side`]);
    const side = Math.max(Math.min(Math.max(...sides), largest), 1);
    const layers = sides.flatMap((own, layer) => (own > 0 ? [layer] : []));
    const count = Math.max(layers.length, 1);
    const pixels = new Uint8Array(4 * side * side * count);
    await paced(layers.length, (slice) => {
        pixels.set(look.layerImage(layers[slice] ?? 0, kind, side), 4 * side * side * slice);
    });
    const options = {srgb: kind === 'albedo', addressModeU: 'repeat', addressModeV: 'repeat'} as const;
    return {texture: createTexture2DArrayFromPixels(engine, pixels, side, side, count, options), layers};
}

/** The weights of all layers, as one texture. */
export class ControlTexture {
    readonly texture: Texture2D;
    readonly #mapCount: number;
    /** Every so many texels are taken, where all would not fit. */
    readonly #step: number;

    constructor(
        private readonly engine: EngineContext,
        private readonly look: Look,
    ) {
        const {texelsX, texelsZ, layers} = look.terrain.info;
        this.#mapCount = Math.ceil(layers.length / 4);
        const step = Math.ceil(Math.max(texelsX / MOST_TEXELS, texelsZ / Math.floor(MOST_TEXELS / this.#mapCount)));
        this.#step = step;
        const [width, height] = [Math.ceil(texelsX / step), Math.ceil(texelsZ / step) * this.#mapCount];
        this.texture = createTexture2DFromPixels(engine, null, width, height, {
            minFilter: 'linear',
            magFilter: 'linear',
        });
        this.update({x: 0, z: 0, width: texelsX, depth: texelsZ});
    }

    update(texels: Region): void {
        const step = this.#step;
        const [x, z] = [Math.floor(texels.x / step), Math.floor(texels.z / step)];
        const width = Math.ceil((texels.x + texels.width) / step) - x;
        const depth = Math.ceil((texels.z + texels.depth) / step) - z;
        const aligned = {x: x * step, z: z * step, width: width * step, depth: depth * step};
        for (let map = 0; map < this.#mapCount && texels.width > 0; map++) {
            const row = z + (map * this.texture.height) / this.#mapCount;
            updateTexture2DFromPixels(
                this.engine,
                this.texture,
                this.look.controlMap(map, aligned, step),
                x,
                row,
                width,
                depth,
            );
        }
    }
}

export interface SplatMaterial {
    readonly material: PbrMaterialProps;
    readonly control: ControlTexture;
    readonly textures: readonly Texture2D[];
}

export async function createSplatMaterial(
    engine: EngineContext,
    look: Look,
    textureSize: number,
): Promise<SplatMaterial> {
    const albedo = await makeArray(engine, look, 'albedo', textureSize);
    const normal = await makeArray(engine, look, 'normal', textureSize);
    const control = new ControlTexture(engine, look);
    const textures = [control.texture, albedo.texture, normal.texture];
    const layers = look.layers.map((layer, i) => ({
        ...layer,
        albedoSlice: albedo.layers.indexOf(i),
        normalSlice: normal.layers.indexOf(i),
    }));
    const code = {
        CUSTOM_FRAGMENT_DEFINITIONS: splatDefinitions(layers, look.terrain.info.fallbackLayer),
        CUSTOM_FRAGMENT_UPDATE_DIFFUSE: SPLAT_CALL,
    };
    const plugin: MaterialPlugin = {
        name: 'karstSplat',
        getCustomCode: (stage) => (stage === 'fragment' ? code : null),
        getSamplers: () => [
            {texture: 'karstControl', sampler: 'karstControlSampler'},
            {texture: 'karstAlbedo', sampler: 'karstAlbedoSampler', textureType: ARRAY},
            {texture: 'karstNormal', sampler: 'karstNormalSampler', textureType: ARRAY},
        ],
        bindTextures: (out) => out.push(...textures.map((texture) => ({texture}))),
        getActiveTextures: (out) => out.push(...textures),
    };
    const white = createSolidTexture2D(engine, 1, 1, 1);
    const material = createPbrMaterial({
        baseColorTexture: white,
        ormTexture: white,
        metallicFactor: look.metallic,
        roughnessFactor: 1,
        plugins: [plugin],
    });
    return {material, control, textures};
}
