// The page of hosts.test.js. A host is a file of this folder, with `open(canvas, load, variant)`. That resolves to
// `draw(camera, 'albedo' | 'normals')`, which draws in sRGB. A normal is shown in Karst's axes, as 0.5 + 0.5 * normal.
import {loadTerrain} from 'karst-terrain';

const HOSTS = import.meta.glob(['./*.js', '!./page.js', '!./scene.js', '!./compare.js', '!./saved.js']);

const load = (name, options) => loadTerrain(`${name}.terrain.json`, {manifest: false, worker: false, ...options});
const toVector = ([x, y, z]) => ({x, y, z});

function createCanvas(size) {
    const canvas = Object.assign(document.createElement('canvas'), size);
    const copy = new OffscreenCanvas(size.width, size.height).getContext('2d', {willReadFrequently: true});
    const read = () => {
        copy.clearRect(0, 0, size.width, size.height);
        copy.drawImage(canvas, 0, 0);
        return [...copy.getImageData(0, 0, size.width, size.height).data];
    };
    return {canvas: document.body.appendChild(canvas), read};
}

/** RGBA, by the name of a view and of what it shows. */
export const takePictures = async ({host, variant, size, views}) => {
    const {canvas, read} = createCanvas(size);
    const draw = await (await HOSTS[`./${host}.js`]()).open(canvas, load, variant);
    const pictures = {};
    for (const [name, {eye, target}] of Object.entries(views)) {
        for (const show of ['albedo', 'normals']) {
            await draw({eye: toVector(eye), target: toVector(target), fieldOfView: 50}, show);
            pictures[`${name} ${show}`] = read();
        }
    }
    return pictures;
};

/** Runs a file's `play(canvas, read, load, variant)`, and gives what that returns. */
export const play = async ({host, variant, size}) => {
    const {canvas, read} = createCanvas(size);
    return (await HOSTS[`./${host}.js`]()).play(canvas, read, load, variant);
};
