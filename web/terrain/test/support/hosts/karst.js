// The reference: Karst's own renderer.
import {createRenderer} from 'karst-terrain/render';

export async function open(canvas, load) {
    const renderer = await createRenderer(canvas, await load('shown'));
    Object.assign(renderer, {toneMap: false, antialias: false, receiveShadows: false, pixelRatio: 0});
    return (camera, show) => {
        Object.assign(renderer.camera, camera);
        renderer.setUniform('showsNormals', Number(show === 'normals'));
        renderer.draw(0);
    };
}
