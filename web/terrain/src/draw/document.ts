/** What a document says of its surroundings and its scatter, as plain data. */
import type {Terrain} from '../terrain/terrain.js';
import * as c from '../wasm/bindings.js';

type Color = readonly number[];

/** The document's `environment`, with its defaults filled in: see docs/materials.md. Levels are local heights. */
export interface Environment {
    readonly sun: {azimuth: number; elevation: number; intensity: number; size: number};
    readonly sky: {rotation: number; intensity: number; clouds: number};
    readonly haze: number;
    readonly fog: {visibility: number; level: number; thickness: number};
    /** Its colour is sRGB. */
    readonly sea: {level: number; color: Color; clarity: number; waves: number} | undefined;
    readonly exposure: number;
}

/** @experimental */
export function readEnvironment(terrain: Terrain): Environment {
    const {runtime, document} = terrain.loaded;
    const given = c.karst_environment_desc.read(runtime, c.karst_document_get_info(runtime, document).environment);
    const sea = {level: given.seaLevel, color: given.seaColor, clarity: given.seaClarity, waves: given.seaWaves};
    return {
        sun: {
            azimuth: given.sunAzimuth,
            elevation: given.sunElevation,
            intensity: given.sunIntensity,
            size: given.sunSize,
        },
        sky: {rotation: given.skyRotation, intensity: given.skyIntensity, clouds: given.clouds},
        haze: given.haze,
        fog: {visibility: given.fogVisibility, level: given.fogLevel, thickness: given.fogThickness},
        sea: given.sea ? sea : undefined,
        exposure: given.exposure,
    };
}

const ENTRY_KEYS = [
    ...['density', 'slope', 'height', 'clumping', 'spacing', 'scale', 'randomYaw', 'alignToNormal', 'footprint'],
    ...['drawDistance', 'lodDistance', 'tint', 'colorVariation', 'wind', 'castShadows'],
] as const;

/** One of the document's `scatter`, with its defaults filled in: see docs/scatter.md. */
export interface ScatterEntry extends Pick<c.karst_scatter_entry, (typeof ENTRY_KEYS)[number]> {
    readonly name: string;
    /** A built-in model's name, or a file's. */
    readonly mesh: string;
    /** Grass and its like, as against trees, bushes and rocks. */
    readonly isGroundCover: boolean;
}

/**
 * In the order of `terrain.scatterNames`.
 * @experimental
 */
export function readScatterEntries(terrain: Terrain): ScatterEntry[] {
    const {runtime, document} = terrain.loaded;
    const {entries} = c.karst_scatter_desc.read(runtime, c.karst_document_get_info(runtime, document).scatter);
    return terrain.scatterNames.map((name, i) => {
        const address = entries + i * c.karst_scatter_entry.size;
        const entry = c.karst_scatter_entry.read(runtime, address);
        return {
            ...Object.fromEntries(ENTRY_KEYS.map((key) => [key, entry[key]])),
            name,
            mesh: runtime.text(entry.mesh),
            isGroundCover: c.karst_is_ground_cover(runtime, address),
        } as ScatterEntry;
    });
}
