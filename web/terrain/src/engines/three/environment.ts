/** The document's sun, sky and fog, as three.js's own light, background, environment and fog. */
import {
    Color,
    DataTexture,
    DataUtils,
    DirectionalLight,
    EquirectangularReflectionMapping,
    FogExp2,
    HalfFloatType,
    LinearFilter,
    LOD,
    Matrix4,
    Quaternion,
    RepeatWrapping,
    RGBAFormat,
    Vector3,
    type Camera,
    type Scene,
} from 'three';
import {vec3} from '../../types.js';
import {isOfEnvironment, loadSky, SKY_FILL, type Daylight, type Sky} from '../sky.js';
import type {Clouds} from './clouds.js';
import type {ThreeTerrain} from './terrain.js';

export interface ThreeEnvironmentOptions {
    /** Each true by default. Without `sky`, the scene keeps its own background and environment. */
    sun?: boolean;
    sky?: boolean;
    fog?: boolean;
    /** The clouds and the sun's disc, which cost more to draw than the rest of the sky. By default as `sky`. */
    clouds?: boolean;
    /** How far shadows reach from an eye near the ground; default 200. They reach further from higher up. */
    shadowDistance?: number;
}

/** FogExp2 thickens with the square of distance. With this factor it hides half where even fog would. */
const FOG_FIT = 1 / Math.sqrt(Math.LN2);
const MOST_HALF_FLOAT = 65504;

const position = new Vector3();
const eye = vec3();

/** three.js has +X in the middle, which is east, and its first row at the bottom. */
function panoramaTexture({width, height, texels}: Daylight['panorama']): DataTexture {
    const halves = new Uint16Array(texels.length);
    for (let i = 0; i < halves.length; i++) {
        const [row, column] = [Math.floor(i / (4 * width)), (i + width) % (4 * width)];
        halves[i] = DataUtils.toHalfFloat(
            Math.min(texels[4 * width * (height - 1 - row) + column] as number, MOST_HALF_FLOAT),
        );
    }
    return Object.assign(new DataTexture(halves, width, height, RGBAFormat, HalfFloatType), {
        mapping: EquirectangularReflectionMapping,
        magFilter: LinearFilter,
        minFilter: LinearFilter,
        wrapS: RepeatWrapping,
        needsUpdate: true,
    });
}

/** As for any LOD, three.js calls update() for each camera, which the fog and the shadows' reach follow. */
export class ThreeEnvironment extends LOD {
    /** Its one shadow map follows the camera. */
    readonly sun = new DirectionalLight();
    readonly fog = new FogExp2(0);
    shadowDistance: number;
    readonly #sky: Sky;
    readonly #hasSky: boolean;
    readonly #clouds: Clouds | undefined;
    readonly #before: Pick<Scene, 'background' | 'environment' | 'environmentIntensity' | 'fog'>;
    readonly #toSun = new Vector3();
    /** From the axes of the shadow map to the scene's, and back. */
    readonly #turn = new Quaternion();
    readonly #turnBack = new Quaternion();
    readonly #airColor = new Color();
    readonly #waterColor = new Color();
    readonly #life = new AbortController();
    #panorama: DataTexture | undefined;
    /** What the last update() went by. The terrain's `info` is a new object after each change. */
    readonly #last = {camera: new Matrix4(), lens: new Matrix4(), node: new Matrix4(), shadowDistance: 0, info: {}};

    /** @internal */
    constructor(
        readonly scene: Scene,
        readonly field: ThreeTerrain,
        sky: Sky,
        clouds: Clouds | undefined,
        {sun = true, sky: hasSky = true, fog = true, shadowDistance = 200}: ThreeEnvironmentOptions,
    ) {
        super();
        const {background, environment, environmentIntensity} = scene;
        this.#before = {background, environment, environmentIntensity, fog: scene.fog};
        this.#sky = sky;
        this.#hasSky = hasSky;
        this.#clouds = clouds;
        if (clouds) {
            this.add(clouds);
        }
        this.name = 'environment';
        this.shadowDistance = shadowDistance;
        this.sun.castShadow = true;
        this.sun.shadow.mapSize.set(4096, 4096);
        this.setSun();
        if (sun) {
            this.add((field.sun = this.sun), this.sun.target);
        }
        scene.fog = fog ? this.fog : scene.fog;
        scene.add(this);
        field.terrain.life.addEventListener('abort', this.dispose.bind(this), {signal: this.#life.signal});
        const stopListening = field.terrain.onLookChange((pointers) => {
            if (pointers.some(isOfEnvironment)) {
                this.setSun();
            }
        });
        this.#life.signal.addEventListener('abort', stopListening);
    }

    /** Degrees, by default the document's. It draws the sky again, which is too slow for every frame. */
    setSun(azimuth?: number, elevation?: number): void {
        const daylight = this.#sky.daylight(azimuth, elevation);
        const {toSun, sunlight, horizon, underWater, panorama} = daylight;
        this.#clouds?.inputs.setDaylight(daylight);
        const intensity = Math.max(...sunlight);
        this.sun.position.copy(this.sun.target.position).add(this.#toSun.set(toSun.x, toSun.y, -toSun.z));
        this.#turn.setFromRotationMatrix(new Matrix4().lookAt(this.#toSun, new Vector3(), this.sun.shadow.camera.up));
        this.#turnBack.copy(this.#turn).invert();
        this.sun.color.fromArray(sunlight).multiplyScalar(intensity > 0 ? 1 / intensity : 0);
        this.sun.intensity = intensity;
        this.#last.info = {};
        this.#airColor.fromArray(horizon);
        this.#waterColor.fromArray(underWater);
        if (this.#hasSky) {
            this.#panorama?.dispose();
            this.scene.background = this.scene.environment = this.#panorama = panoramaTexture(panorama);
            this.scene.environmentIntensity = SKY_FILL;
        }
    }

    override update(camera: Camera): void {
        const {terrain, space, matrixWorld} = this.field;
        const last = this.#last;
        const isStill =
            last.camera.equals(camera.matrixWorld) &&
            last.lens.equals(camera.projectionMatrix) &&
            last.node.equals(matrixWorld);
        if (isStill && last.info === terrain.info && last.shadowDistance === this.shadowDistance) {
            return;
        }
        last.camera.copy(camera.matrixWorld);
        last.lens.copy(camera.projectionMatrix);
        last.node.copy(matrixWorld);
        last.info = terrain.info;
        last.shadowDistance = this.shadowDistance;
        space.toTerrain(position.setFromMatrixPosition(camera.matrixWorld), eye);
        const isSubmerged = terrain.underWater(eye);
        this.#clouds?.follow(camera, isSubmerged);
        const extinction = isSubmerged ? this.#sky.waterExtinction : this.#sky.extinctionAt(eye);
        this.fog.color.copy(isSubmerged ? this.#waterColor : this.#airColor);
        this.fog.density = (FOG_FIT * extinction) / space.levelScale;
        if (this.field.sun === this.sun) {
            // In steps, as each change moves the shadows' texels.
            const clearance = Math.max(eye.y - terrain.heightAt(eye.x, eye.z), 0) * space.heightScale;
            const reach = this.shadowDistance * 2 ** Math.floor(Math.log2(1 + (12 * clearance) / this.shadowDistance));
            this.#aimShadows(camera, reach);
        }
    }

    /** Gives the scene back what it had. */
    override dispose(): void {
        const {scene, field} = this;
        const {background, environment, environmentIntensity, fog} = this.#before;
        this.#life.abort();
        Object.assign(
            scene,
            scene.background === this.#panorama && {background},
            scene.environment === this.#panorama && {environment, environmentIntensity},
            scene.fog === this.fog && {fog},
        );
        field.sun = field.sun === this.sun ? undefined : field.sun;
        this.removeFromParent();
        this.#panorama?.dispose();
        this.#clouds?.dispose();
        this.sun.dispose();
        super.dispose();
    }

    /** The map moves by whole texels, so that the edges of shadows hold still. */
    #aimShadows(camera: Camera, reach: number): void {
        const {shadow, target} = this.sun;
        const radius = 0.6 * reach;
        const texel = (2 * radius) / shadow.mapSize.x;
        const centre = target.position
            .setFromMatrixColumn(camera.matrixWorld, 2)
            .setLength(radius - reach)
            .add(position);
        centre
            .applyQuaternion(this.#turnBack)
            .divideScalar(texel)
            .round()
            .multiplyScalar(texel)
            .applyQuaternion(this.#turn);
        // The light stands far back, so that distant hills cast into the map.
        this.sun.position.copy(centre).addScaledVector(this.#toSun, 4 * reach);
        this.updateMatrixWorld();
        this.field.shadowDistance = reach;
        if (shadow.camera.top !== radius) {
            Object.assign(shadow.camera, {left: -radius, right: radius, bottom: -radius, top: radius, far: 5 * reach});
            shadow.camera.updateProjectionMatrix();
            shadow.normalBias = 1.5 * texel;
        }
    }
}

/** Shadows also need the renderer's `shadowMap.enabled`. */
export async function addEnvironment(
    scene: Scene,
    field: ThreeTerrain,
    options: ThreeEnvironmentOptions = {},
): Promise<ThreeEnvironment> {
    const {sky: hasSky = true, clouds: hasClouds = hasSky} = options;
    const sky = await loadSky(field.terrain);
    return new ThreeEnvironment(scene, field, sky, hasClouds ? await field.createClouds() : undefined, options);
}
