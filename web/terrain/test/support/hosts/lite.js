// Babylon Lite shows the albedo and the normal that it would light, through a plugin such as a user would write.
import {createEngine, createFreeCamera, createSceneContext, registerScene, renderFrame} from '@babylonjs/lite';
import {addTerrain} from 'karst-terrain/lite';

export async function createScene(canvas) {
    Object.assign(canvas.style, {width: `${canvas.width}px`, height: `${canvas.height}px`});
    const engine = await createEngine(canvas, {msaaSamples: 1});
    return {engine, scene: createSceneContext(engine)};
}

export function aim(scene, {eye, target, fieldOfView}) {
    scene.camera = Object.assign(createFreeCamera(eye, target), {fov: (fieldOfView * Math.PI) / 180, nearPlane: 0.1});
}

export async function open(canvas, load) {
    let showsNormals = 0;
    const code = {
        CUSTOM_FRAGMENT_BEFORE_FRAGCOLOR: `
            let shown = mix(baseColor, 0.5 + 0.5 * N, material.showsNormals);
            color = select(1.055 * pow(shown, vec3f(1 / 2.4)) - 0.055, 12.92 * shown, shown < vec3f(0.0031308));`,
    };
    const plugin = {
        name: 'show',
        getCustomCode: (stage) => (stage === 'fragment' ? code : null),
        getUniforms: () => ({ubo: [{name: 'showsNormals', type: 'f32'}]}),
        writeUbo: (data, offsets) => (data[offsets.get('showsNormals') / 4] = showsNormals),
    };
    const {engine, scene} = await createScene(canvas);
    const field = await addTerrain(scene, await load('plain'), {onMaterial: ({plugins}) => plugins.push(plugin)});
    field.settings.time = 0;
    await registerScene(scene);
    return (camera, show) => {
        showsNormals = Number(show === 'normals');
        aim(scene, camera);
        renderFrame(engine, 0);
    };
}
