/** What the `water` shader library needs besides a draw list's frame: a mesh for the sea, and its uniforms. */
import type {Environment} from '../draw/document.js';
import type {DrawList} from '../draw/draw_list.js';
import type {WaterBatch} from '../draw/frame.js';
import * as c from '../wasm/bindings.js';

const [RINGS, SPOKES] = [12, 12];
const VERTEX_NUMBERS = c.karst_water_vertex.size / 4;
/** The waves repeat over this many metres. */
const WAVE_PERIOD = 8192;
/** KarstFrame in water_library.wgsl. The ground's uniforms follow it. */
const OWN_WORDS = 16;

/** A disc of radius 1, which the shader keeps under the eye. Each ring is a third of the next, to keep depth exact. */
export function createSeaMesh(): WaterBatch {
    const vertices = new Float32Array((RINGS + 1) * SPOKES * VERTEX_NUMBERS);
    const indices: number[] = [];
    for (let i = 0; i < (RINGS + 1) * SPOKES; i++) {
        const [ring, spoke] = [Math.floor(i / SPOKES), i % SPOKES];
        const [radius, angle] = [ring > 0 ? 3 ** (ring - RINGS) : 0, (2 * Math.PI * spoke) / SPOKES];
        vertices.set([radius * Math.sin(angle), 0, radius * Math.cos(angle)], i * VERTEX_NUMBERS);
        const next = ring * SPOKES + ((spoke + 1) % SPOKES);
        if (ring < RINGS) {
            indices.push(i, next + SPOKES, i + SPOKES, i, next, next + SPOKES);
        }
    }
    const counts = {vertexCount: (RINGS + 1) * SPOKES, indexCount: indices.length};
    return {
        vertices,
        indices: new Uint32Array(indices),
        ...counts,
        version: 1,
        previousVersion: 0,
        changes: new Uint32Array(),
        changeCount: 0,
    };
}

export const toLinear = (srgb: number): number => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

export class WaterUniforms {
    /** For `karst_water_uniforms`. */
    readonly words = new Int32Array(OWN_WORDS + c.karst_terrain_uniforms.size / 4);
    readonly #floats = new Float32Array(this.words.buffer);
    #seaLevel = 0;

    setSea({sea}: Environment): void {
        this.#seaLevel = sea?.level ?? 0;
        this.#floats.set(sea ? [...sea.color.map(toLinear), sea.clarity, 1, 0, sea.waves] : [0, 0, 0, 1], 8);
    }

    update({terrain, view, frame}: DrawList): void {
        const floats = this.#floats;
        const {position, scale} = terrain.transform;
        floats.set(frame.originOffset);
        floats[3] = view.time;
        floats[4] = view.eye.x % WAVE_PERIOD;
        floats[5] = view.eye.z % WAVE_PERIOD;
        floats[6] = 1 / frame.focalPixels;
        floats[13] = position.y + scale.y * this.#seaLevel - view.eye.y;
        floats[15] = Math.min(2 * view.farDistance, 1e6);
        this.words.set(frame.uniforms, OWN_WORDS);
    }
}
