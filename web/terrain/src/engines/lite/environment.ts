/** A document's sun, sky and fog, as Babylon Lite's own. */
import {
    addToScene,
    createBox,
    createCsmDirectionalShadowGenerator,
    createDirectionalLight,
    createPbrMaterial,
    loadHdrEnvironment,
    markMaterialUboDirty,
    onSceneDispose,
    rebuildScenePbrPipelines,
    rebuildSceneRenderables,
    removeFromScene,
    setFog,
    setPbrSkybox,
    setShadowTaskCasterMeshes,
    type DirectionalLight,
    type FogConfig,
    type Mesh,
    type PbrMaterialProps,
    type SceneContext,
} from '@babylonjs/lite';
import {loadShaderLibrary} from '../../shading/libraries.js';
import {CLOUD_PROGRAM, CloudInputs} from '../clouds.js';
import {isOfEnvironment, loadSky, SKY_FILL, type Daylight} from '../sky.js';
import {everyFrame} from './frames.js';
import {setPartShader} from './material.js';
import type {LiteTerrain} from './terrain.js';
import {KarstTexture} from './textures.js';

export interface LiteEnvironmentOptions {
    /** The sky's image light, and the sky itself behind all else; default true. */
    sky?: boolean;
    /** The clouds and the sun's disc in that sky, which cost more to draw than the rest of it; default true. */
    clouds?: boolean;
    /** Haze, fog and the murk under water; default true. */
    fog?: boolean;
    /** Pixels along each of three cascades, which reach the terrain's `shadowDistance`. Default 2048; 0 is no shadows. */
    shadowMapSize?: number;
}

export interface LiteEnvironment {
    sun: DirectionalLight;
    /** The box that shows the sky. */
    sky: Mesh | undefined;
    /** Those of your meshes that cast the sun's shadow. The terrain's do so too, while it lasts. */
    setShadowCasters(meshes: readonly Mesh[]): void;
    /** Degrees, by default the document's. It draws the sky again, and the scene keeps each image until it is disposed of. */
    setSun(azimuth?: number, elevation?: number): Promise<void>;
    /** Takes the sun and the sky out, and gives the scene back its own fog and image light. */
    dispose(): Promise<void>;
}

/** Lite has a call to set a scene's image light, but none to take it away. */
type LitScene = SceneContext & {_envTextures?: unknown};

/** Lite raises the colour and the factor of fog to this power. */
const GAMMA = 2.2;

/** A Radiance file, which is the one form in which Lite takes light as an image. */
function encodeRadiance({width, height, texels}: Daylight['panorama']): Blob {
    const bytes = new Uint8Array(texels.length);
    for (let i = 0; i < texels.length; i += 4) {
        const color = texels.subarray(i, i + 3).map((value) => value * SKY_FILL);
        const exponent = Math.floor(Math.log2(Math.max(...color, 1e-30))) + 1;
        bytes.set([...color.map((value) => value * 2 ** (8 - exponent)), 128 + exponent], i);
    }
    return new Blob([`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`, bytes]);
}

/** The sky's own material lays them over its image. They hold still once the terrain has gone. */
async function addClouds(
    material: PbrMaterialProps,
    field: LiteTerrain,
    inputs: CloudInputs,
    life: AbortSignal,
): Promise<void> {
    const {scene} = field;
    const noise = new KarstTexture(scene.surface.engine, inputs.noise);
    const program = {...CLOUD_PROGRAM, composite: 'mix(karst_lit, karst_surface.xyz, karst_surface.w)'};
    const library = await loadShaderLibrary('sky', 'wgsl');
    setPartShader(
        material,
        {program, attributes: 'let karst_first = position;'},
        {library, uniformsName: 'karst_sky_uniforms', uniforms: inputs.words, textures: [noise]},
    );
    life.addEventListener('abort', noise.dispose.bind(noise));
    everyFrame(scene, AbortSignal.any([life, field.life]), () => {
        inputs.update();
        markMaterialUboDirty(material);
    });
}

/** The materials of a scene that is registered hold the last image, so they are built again. Returns the new one. */
async function setImageLight(scene: LitScene, {panorama}: Daylight): Promise<unknown> {
    const imageProcessing = {...scene.imageProcessing}; // Lite's loader changes it.
    const url = URL.createObjectURL(encodeRadiance(panorama));
    try {
        await loadHdrEnvironment(scene, url, {faceSize: panorama.height / 2, skipSkybox: true, skipGround: true});
    } finally {
        URL.revokeObjectURL(url);
        Object.assign(scene.imageProcessing, imageProcessing);
    }
    const image = scene._envTextures;
    await rebuildScenePbrPipelines(scene);
    return image;
}

async function addSky(field: LiteTerrain, clouds: CloudInputs | undefined, life: AbortSignal): Promise<Mesh> {
    const {scene} = field;
    // The box stays around the eye, where fog does not reach it, and takes the farthest depth.
    const code = {
        CUSTOM_VERTEX_MAIN_END: /* wgsl */ `
            out.worldPos = scene.vEyePosition.xyz + position;
            out.clipPos = scene.viewProjection * vec4f(position, 0.0) * vec4f(1.0, 1.0, 0.0, 1.0);`,
    };
    const plugins = [{name: 'karstSky', getCustomCode: (stage: string) => (stage === 'vertex' ? code : null)}];
    const material = createPbrMaterial({
        name: 'sky',
        roughnessFactor: 0,
        environmentIntensity: 1 / SKY_FILL,
        doubleSided: true,
        plugins,
    });
    setPbrSkybox(material);
    if (clouds) {
        await addClouds(material, field, clouds, life);
    }
    const box = Object.assign(createBox(scene.surface.engine), {material, pickable: false, renderOrder: 120});
    addToScene(scene, box);
    return box;
}

/** Lights the scene as the terrain's document says. Await it before registering the scene. */
export async function addEnvironment(
    scene: SceneContext,
    field: LiteTerrain,
    {sky = true, clouds = true, fog = true, shadowMapSize = 2048}: LiteEnvironmentOptions = {},
): Promise<LiteEnvironment> {
    const air = await loadSky(field.terrain);
    const before = {fog: scene.fog, image: (scene as LitScene)._envTextures};
    const life = new AbortController();
    const {signal} = life;
    const following = AbortSignal.any([signal, field.life]);
    signal.addEventListener('abort', onSceneDispose(scene, life.abort.bind(life)));
    const sun = createDirectionalLight([0, -1, 0], 1);
    const cloudInputs = new CloudInputs(field.driver);
    const fogColors = {air: [0, 0, 0] as FogConfig['color'], water: [0, 0, 0] as FogConfig['color']};
    let lastImage: Promise<unknown> = Promise.resolve();
    const setSun = async (azimuth?: number, elevation?: number): Promise<void> => {
        const daylight = air.daylight(azimuth, elevation);
        const encode = (linear: number[]) => linear.map((value) => value ** (1 / GAMMA)) as FogConfig['color'];
        sun.direction.set(-daylight.toSun.x, -daylight.toSun.y, -daylight.toSun.z);
        sun.diffuse = daylight.sunlight;
        cloudInputs.setDaylight(daylight);
        Object.assign(fogColors, {air: encode(daylight.horizon), water: encode(daylight.underWater)});
        if (sky && !signal.aborted) {
            // One at a time, so that the last one stays.
            const load = () => setImageLight(scene, daylight);
            await (lastImage = lastImage.then(load, load));
        }
    };
    await setSun();
    const stopListening = field.terrain.onLookChange((pointers) => pointers.some(isOfEnvironment) && setSun());
    following.addEventListener('abort', stopListening);
    if (shadowMapSize > 0) {
        sun.shadowGenerator = createCsmDirectionalShadowGenerator(scene.surface.engine, sun, {
            ...{mapSize: shadowMapSize, numCascades: 3, lambda: 0.8, stabilizeCascades: true, worldSpaceBias: 0.3},
            shadowMaxZ: field.shadowDistance,
            // Otherwise the edge of the last map would be smeared over all that lies beyond it.
            frustumEdgeFalloff: 0.1,
            // Lite cannot see the wind move the trees.
            forceRefreshEveryFrame: true,
        });
    }
    let casters: readonly Mesh[] = [];
    const setShadowCasters = (meshes: readonly Mesh[]) => {
        casters = meshes;
        if (sun.shadowGenerator) {
            setShadowTaskCasterMeshes(sun.shadowGenerator, [...(field.life.aborted ? [] : field.meshes), ...meshes]);
        }
    };
    setShadowCasters([]);
    field.life.addEventListener(
        'abort',
        () => {
            setShadowCasters(casters);
        },
        {signal},
    );
    addToScene(scene, sun);
    const box = sky ? await addSky(field, clouds ? cloudInputs : undefined, signal) : undefined;
    let config: FogConfig = {mode: 1, density: 0, start: 0, end: 0, color: fogColors.air};
    if (fog) {
        setFog(scene, config);
        everyFrame(scene, following, () => {
            const {eye} = field.driver.list.view;
            const isSubmerged = field.terrain.underWater(eye);
            const color = isSubmerged ? fogColors.water : fogColors.air;
            const density =
                (isSubmerged ? air.waterExtinction : air.extinctionAt(eye)) / (GAMMA * field.space.levelScale);
            // While the camera holds still, Lite reads the fog again only if it is a new object.
            if (scene.fog === config && (color !== config.color || density !== config.density)) {
                setFog(scene, (config = {...config, color, density}));
            }
        });
    }
    await rebuildSceneRenderables(scene); // A scene that is registered already takes in a new light only so.
    const dispose = async (): Promise<void> => {
        if (signal.aborted) {
            return;
        }
        removeFromScene(scene, sun);
        if (box) {
            removeFromScene(scene, box);
        }
        scene.fog = scene.fog === config ? before.fog : scene.fog;
        life.abort();
        const image = await lastImage.catch(() => undefined);
        if (image && (scene as LitScene)._envTextures === image) {
            (scene as LitScene)._envTextures = before.image;
        }
        await rebuildSceneRenderables(scene);
    };
    return {sun, sky: box, setShadowCasters, setSun, dispose};
}
