// three.js shows the albedo and the normal that it would light, through hooks such as a user would write.
import {createThreeTerrain} from 'karst-terrain/three';
import {PerspectiveCamera, Scene, WebGLRenderer} from 'three';
import * as tsl from 'three/tsl';
import {WebGPURenderer} from 'three/webgpu';

export function createRenderer(canvas, variant) {
    return variant === 'WebGLRenderer'
        ? new WebGLRenderer({canvas})
        : new WebGPURenderer({canvas, forceWebGL: variant === 'fallback'}).init();
}

export function aim(camera, {eye, target}) {
    camera.position.set(eye.x, eye.y, -eye.z);
    camera.lookAt(target.x, target.y, -target.z);
    return camera;
}

export async function open(canvas, load, variant) {
    const showsNormals = tsl.uniform(0);
    const onMaterial = (material) => {
        const normal = tsl.normalWorld.mul(tsl.vec3(0.5, 0.5, -0.5)).add(0.5);
        material.outputNode = tsl.vec4(tsl.mix(tsl.diffuseColor.rgb, normal, showsNormals), 1);
        material.onBeforeCompile = (shader) => {
            shader.uniforms.showsNormals = showsNormals;
            shader.fragmentShader = `uniform float showsNormals;\n${shader.fragmentShader}`.replace(
                '#include <opaque_fragment>',
                `vec3 facing = (vec4(normal, 0) * viewMatrix).xyz * vec3(0.5, 0.5, -0.5) + 0.5;
                gl_FragColor = vec4(mix(diffuseColor.rgb, facing, showsNormals), 1);`,
            );
        };
    };
    const renderer = await createRenderer(canvas, variant);
    const field = await createThreeTerrain(await load('plain'), {renderer, onMaterial});
    field.settings.time = 0;
    const scene = new Scene().add(field);
    return (camera, show) => {
        showsNormals.value = Number(show === 'normals');
        renderer.render(scene, aim(new PerspectiveCamera(camera.fieldOfView, canvas.width / canvas.height), camera));
    };
}
