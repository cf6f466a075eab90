// A small terrain with all that the material does, and the cameras from which each host must show it as Karst does.
import {encode} from 'fast-png';

export const SIZE = {width: 96, height: 64};

/** In Karst's own axes. Ground fills each picture. */
export const VIEWS = {
    near: {eye: [-30, 13, -41], target: [-29, 10, -39]},
    far: {eye: [5, 125, -35], target: [5, 10, -5]},
    cliff: {eye: [-9, 20, 12], target: [4, 17, 17]},
    cave: {eye: [14, 14, 40], target: [22, 13, 42]},
};

function png(texel) {
    const wave = (i) => Math.sin((i * Math.PI) / 16);
    const texels = Array.from({length: 32 * 32}, (_, i) => texel(wave(i % 32), wave(2 * (i >> 5)), wave(i + (i >> 5))));
    return encode({width: 32, height: 32, channels: 3, data: new Uint8Array(texels.flat())});
}

const IMAGES = {
    'grass.png': png((a, b) => [70 + 40 * a, 150 + 70 * b, 50]),
    'rock.png': png((a, b, c) => [170 + 60 * c, 110 + 40 * a, 120 + 50 * b]),
    'bumps.png': png((a, b) => [128 + 60 * a, 128 + 60 * b, 225]),
    'heights.png': png((a, b) => Array(3).fill(128 + 120 * a * b)),
};

const MAPS = {normal: 'bumps.png', height: 'heights.png'};

const DOCUMENT = {
    format: 'karst.terrain',
    formatVersion: 2,
    size: {width: 256, depth: 256, height: 20},
    resolution: 257,
    noise: {frequency: 0.02, octaves: 3},
    environment: {haze: 0},
    layers: [
        {name: 'grass', tiling: 3, albedo: 'grass.png', ...MAPS},
        {name: 'rock', tiling: 8, albedo: 'rock.png', triplanar: true, ...MAPS},
        {name: 'clay', color: [0.3, 0.4, 0.9]},
    ],
    splatRules: [
        {layer: 'grass', slope: [0, 25]},
        {layer: 'rock', slope: [25, 90]},
    ],
    brushes: [
        {mode: 'set', position: [-30, 10, -40], innerRadius: 8, outerRadius: 10},
        {mode: 'paint', position: [-27, 0, -38], innerRadius: 0.5, outerRadius: 2, paint: {layer: 'clay'}},
        {mode: 'set', position: [36, 34, 30], halfSize: [28, 40], outerRadius: 8},
        {mode: 'carve', position: [18, 14, 40], innerRadius: 7, paint: {layer: 'rock'}},
    ],
};

/** Karst's renderer is asked for albedo and normals through a surface file. */
const SURFACE = `// @ignifx surface
// @ignifx uniform showsNormals: f32 = 0
var<private> shown: vec3f;
fn surface(input: SurfaceInput, ground: ptr<function, Surface>) {
    shown = mix((*ground).baseColor, 0.5 + 0.5 * (*ground).normal, surfaceUniforms.showsNormals);
}
fn composite(input: SurfaceInput, lit: vec3f) -> vec3f { return shown; }`;

/** Ground with a red post, a lake and a sea, for what is not ground. */
const SHORE = {
    ...DOCUMENT,
    size: {width: 64, depth: 64, height: 0.01},
    resolution: 65,
    layers: [{name: 'grass', color: [0.1, 0.8, 0.1], variation: 0}],
    splatRules: [],
    environment: {sea: {level: -1, color: [0, 0, 1], clarity: 0.5, waves: 0}},
    brushes: [{mode: 'set', position: [24, -8, 0], halfSize: [10, 40], outerRadius: 2}],
    scatter: [
        {
            name: 'rocks',
            mesh: 'rock',
            density: 0,
            material: {tint: [1, 0, 0]},
            place: [{position: [-16, 12], scale: 7}],
        },
    ],
};

export const FILES = {
    ...IMAGES,
    'show.surface.wgsl': SURFACE,
    'plain.terrain.json': DOCUMENT,
    'shown.terrain.json': {...DOCUMENT, material: {shader: 'show.surface.wgsl'}},
    'shore.terrain.json': SHORE,
    // The same picture, but only if the surface file runs.
    'swap.surface.wgsl':
        '// @ignifx surface\nfn composite(input: SurfaceInput, lit: vec3f) -> vec3f { return lit.grb; }',
    'swapped.terrain.json': {
        ...SHORE,
        layers: [{name: 'clay', color: [0.8, 0.1, 0.1], variation: 0}],
        material: {shader: 'swap.surface.wgsl'},
    },
};
