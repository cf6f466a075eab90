/** What the `sky` shader library needs, to draw clouds and the sun's disc over an engine's own background. */
import type {ShadingTexture} from '../shading/shading.js';
import type {DrawDriver} from './driver.js';
import type {Program} from './programs.js';
import type {Daylight} from './sky.js';

/** Its one attribute is a point of any mesh around the eye. */
export const CLOUD_PROGRAM = {
    library: 'sky',
    attributes: {karst_first: 'vec3'},
    vertex: ['vec3', 'karst_place_sky_vertex(karst_first)'],
    position: 'karst_vertex',
    vertexNormal: 'karst_vertex',
    varyings: {karst_toward: ['vec3', 'karst_vertex']},
    surface: ['vec4', 'karst_sky_cover(karst_toward)'],
} as const satisfies Program;

export class CloudInputs {
    /** For `karst_sky_uniforms`, which is KarstFrame in sky_library.wgsl. */
    readonly words = new Int32Array(20);
    readonly noise: ShadingTexture;
    readonly #floats = new Float32Array(this.words.buffer);

    constructor(private readonly driver: DrawDriver) {
        this.noise = driver.shading.textures.find(({name}) => name === 'karst_noise_texture') as ShadingTexture;
    }

    /** A sky image has its own clouds and sun. */
    setDaylight({toSun, sunlight, horizon, overhead, clouds}: Daylight): void {
        const sun = clouds === undefined ? [0, -1, 0, 0] : [toSun.x, toSun.y, toSun.z, clouds];
        this.#floats.set([...sun, ...sunlight, 0, ...horizon, 0, ...overhead], 4);
    }

    /** After the driver's update. */
    update(): void {
        const {view, frame} = this.driver.list;
        this.#floats[0] = view.time;
        this.#floats[1] = 1 / frame.focalPixels;
    }
}
