/** The document's sun, sky and air, as Karst's renderer has them, in forms that any engine takes. */
import {readEnvironment, type Environment} from '../draw/document.js';
import {compile} from '../platform/fetching.js';
import {fetchDrawnFiles} from '../render/files.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Vec3} from '../types.js';
import * as c from '../wasm/bindings.js';
import {loadLibrary} from '../wasm/library.js';
import {toLinear} from './water.js';

/** All light is linear, and exposed so that about 1 is white. */
export interface Daylight {
    /** In Karst's left-handed axes. A sky image brings its own sun. */
    readonly toSun: Vec3;
    /** Irradiance on a surface that faces the sun. */
    readonly sunlight: [number, number, number];
    /** The mean radiance just above the horizon, which suits fog. */
    readonly horizon: [number, number, number];
    /** The same for an eye under water. */
    readonly underWater: [number, number, number];
    /** Irradiance from the sky on level ground. */
    readonly overhead: [number, number, number];
    /** The share of the sky that they cover. It is undefined under a sky image, which has its own. */
    readonly clouds: number | undefined;
    /** Equirectangular RGBA without sun or clouds, from the top row down. North is in the middle, and east to its right. */
    readonly panorama: {width: number; height: number; texels: Float32Array};
}

/** What a metre of clear air takes of green light, over a terrain of this width. As in the renderer's air.wgsl. */
const [HAZE, HAZE_EXTENT] = [4e-5, 14000];

/** Of lakes and rivers, for a document without a sea. */
const FRESH_WATER = {color: [0.08, 0.19, 0.2], clarity: 6};

/** A factor for the panorama's light. Karst's renderer gives shade a fill light besides the sky's, as an eye adapts. */
export const SKY_FILL = 1.5;

/** For one of the JSON pointers that onLookChange() gives. */
export const isOfEnvironment = (pointer: string): boolean => pointer.startsWith('/environment');

export class Sky {
    /** As of the last daylight(). */
    environment: Environment;

    /** @internal */
    constructor(readonly terrain: Terrain) {
        this.environment = readEnvironment(terrain);
    }

    /** By default under the document's sun. It takes some tens of milliseconds. */
    daylight(azimuth?: number, elevation?: number): Daylight {
        const {sun} = (this.environment = readEnvironment(this.terrain));
        const {runtime, document} = this.terrain.loaded;
        const {environment} = c.karst_document_get_info(runtime, document);
        c.web_sky_draw(runtime, environment, azimuth ?? sun.azimuth, elevation ?? sun.elevation, runtime.scratch);
        const {width, height, sunlight, horizon, overhead, ...sky} = c.web_sky.read(runtime, runtime.scratch);
        const texels = new Float32Array(runtime.copyOut(sky.texels, 16 * width * height));
        runtime.core.free(sky.texels);
        const [bearing, rise] = [(sky.sunAzimuth * Math.PI) / 180, (sky.sunElevation * Math.PI) / 180];
        const [red = 0, green = 0, blue = 0] = (this.environment.sea ?? FRESH_WATER).color.map(toLinear);
        const glow = 3 * horizon.y;
        return {
            toSun: vec3(Math.sin(bearing) * Math.cos(rise), Math.sin(rise), Math.cos(bearing) * Math.cos(rise)),
            sunlight: [sunlight.x, sunlight.y, sunlight.z],
            horizon: [horizon.x, horizon.y, horizon.z],
            underWater: [glow * red, glow * green, glow * blue],
            overhead: [overhead.x, overhead.y, overhead.z],
            clouds: sky.isPhysical ? this.environment.sky.clouds : undefined,
            panorama: {width, height, texels},
        };
    }

    /** The share of light that a metre of water takes. */
    get waterExtinction(): number {
        return 1 / (this.environment.sea ?? FRESH_WATER).clarity;
    }

    /** The share of light that a metre of haze and fog takes, around an eye in the terrain's space. */
    extinctionAt(eye: Readonly<Vec3>): number {
        const {haze, fog} = this.environment;
        const {info, transform} = this.terrain;
        const {position, scale} = transform;
        const extent = Math.max(info.width * scale.x, info.depth * scale.z);
        const height = (eye.y - position.y) / scale.y;
        const [east, north] = [eye.x - position.x, eye.z - position.z];
        // Haze thins as the eye draws back, so that the whole terrain can be seen from afar.
        const away = Math.max(
            Math.sqrt(east * east + north * north) - extent / 2,
            (height - info.heights.high) * scale.y,
            0,
        );
        const ofHaze =
            (HAZE * haze * (Math.min(extent, 4 * HAZE_EXTENT) / HAZE_EXTENT) ** -0.42) / (1 + (5 * away) / extent);
        // Visibility is where 5% of the contrast is left.
        const ofFog = fog.visibility > 0 ? 3 / fog.visibility : 0;
        return ofHaze + ofFog * Math.exp(-Math.max(height - fog.level, 0) / fog.thickness);
    }
}

/** Fetches the code, and the document's sky image. */
export async function loadSky(terrain: Terrain): Promise<Sky> {
    const {runtime} = terrain.loaded;
    await Promise.all([
        compile(new URL('../wasm/sky.wasm', import.meta.url)).then((module) => loadLibrary(runtime, module)),
        fetchDrawnFiles(terrain),
    ]);
    return new Sky(terrain);
}
