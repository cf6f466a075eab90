/** What each tool adds to a document. The results are ordinary brushes and entries, which the inspector can change. */
import type {Terrain} from '../../terrain/terrain.js';
import {vec3, type Vec3} from '../../types.js';
import * as c from '../../wasm/bindings.js';
import {distanceOnMap, plus, turned} from '../scene/geometry.js';
import {listAt, valueAt, withValue, type Json, type JsonRecord, type Path} from '../text/json.js';
import {textOf} from './items.js';
import {rounded} from './transforms.js';

/** What the user has chosen, and where. */
export interface Order {
    readonly document: JsonRecord;
    readonly terrain: Terrain;
    /** The clicks, on the ground. */
    readonly points: readonly [Vec3, ...Vec3[]];
    /** Metres from the centre, or from the middle of a path. */
    readonly radius: number;
    /** The layer, image or model, for the tools that take one. */
    readonly choice: string;
}

/** The new document, and the place in it of the thing to select. */
export interface Made {
    readonly document: JsonRecord;
    readonly path: Path;
}

export type Recipe = (order: Order) => Made;

const STEEPEST_TUNNEL = 0.2;
const onMap = ({x, z}: Vec3): Json => [rounded(x), rounded(z)];
const inSpace = ({x, y, z}: Vec3): Json => [rounded(x), rounded(y), rounded(z)];

function append(document: JsonRecord, list: Path, value: JsonRecord): Made {
    const path = [...list, listAt(document, ...list).length];
    return {document: withValue(document, path, value), path};
}

function pathBrush({document}: Order, keys: c.karst_brush_keys, points: readonly Vec3[]): Made {
    return append(document, ['brushes'], {...(JSON.parse(`{${keys.json}}`) as JsonRecord), path: points.map(onMap)});
}

/** A road's and a river's keys are those that `karst import paths` writes. */
export const road: Recipe = (order) => {
    const {runtime, document} = order.terrain.loaded;
    const info = runtime.core.karst_document_get_info(document);
    return pathBrush(order, c.karst_road_keys(runtime, info, order.radius), order.points);
};

/** It runs from its higher end, whichever way it was drawn. */
export const river: Recipe = (order) => {
    const {terrain, points, radius} = order;
    const path = (points.at(-1) ?? points[0]).y > points[0].y ? points.toReversed() : points;
    return pathBrush(order, c.karst_river_keys(terrain.loaded.runtime, radius), path);
};

/** It joins its first click and its last if one could walk that, and is otherwise a level mine from the lower. */
export const tunnel: Recipe = ({document, points, radius}) => {
    const [first, last] = [points[0], points.at(-1) ?? points[0]];
    let length = 0;
    const lengths = points.map((point, i) => (length += distanceOnMap(point, points[i - 1] ?? point)));
    const isWalkable = Math.abs(last.y - first.y) < STEEPEST_TUNNEL * length;
    const floorAt = (along = 0) =>
        isWalkable ? first.y + ((last.y - first.y) * along) / length : Math.min(first.y, last.y);
    const path = points.map((point, i) => inSpace({...point, y: floorAt(lengths[i]) + 0.8 * radius}));
    return append(document, ['brushes'], {mode: 'carve', innerRadius: radius, blend: rounded(radius / 3), path});
};

export const plateau: Recipe = ({document, points: [at], radius}) => {
    const sizes = {halfSize: [rounded(0.6 * radius), rounded(0.4 * radius)], innerRadius: rounded(0.4 * radius)};
    return append(document, ['brushes'], {
        mode: 'set',
        position: inSpace(at),
        ...sizes,
        outerRadius: radius,
        clearScatter: true,
    });
};

/** It digs a bed below the lowest ground around, so that it holds water wherever it is put. */
export const lake: Recipe = ({document, terrain, points: [at], radius}) => {
    const rim = Array.from({length: 16}, (_, i) => plus(at, turned(vec3(0, 0, 1.5 * radius), i * 22.5)));
    const floor = Math.min(at.y, ...rim.map(({x, z}) => terrain.heightAt(x, z))) - 2 - radius / 10;
    const sizes = {innerRadius: rounded(0.6 * radius), outerRadius: rounded(0.9 * radius)};
    const bed = append(document, ['brushes'], {
        mode: 'lower',
        position: inSpace({...at, y: floor}),
        ...sizes,
        noise: {edge: 0.4, wavelength: radius},
    });
    return {
        ...bed,
        document: append(bed.document, ['water', 'lakes'], {at: onMap(at), spared: document.erosion && false}).document,
    };
};

export const stamp: Recipe = ({document, points: [at], radius, choice}) => {
    const sizes = {halfSize: [radius, radius], outerRadius: rounded(radius / 3)};
    const image = {source: choice, height: /\.(r32|exr)$/i.test(choice) ? undefined : rounded(radius / 2)};
    return append(document, ['brushes'], {mode: 'stamp', position: inSpace({...at, y: 0}), ...sizes, stamp: image});
};

/** A patch of a layer of its own, on which one entry grows. Painting that layer by hand makes the wood larger. */
export const wood: Recipe = ({document, terrain, points: [at], radius, choice}) => {
    const layer = `${choice} wood`;
    let next = document;
    if (!listAt(next, 'layers').some((known) => valueAt(known, ['name']) === layer)) {
        const layers = next.layers ? listAt(next, 'layers') : terrain.info.layers.map((name) => ({name}));
        next = {...next, layers: [...layers, {name: layer, color: [0.27, 0.3, 0.16]}]};
        next = append(next, ['scatter'], {
            name: layer,
            mesh: choice,
            density: 0.03,
            spacing: 3.5,
            scale: [0.6, 1.2],
            layers: [layer],
            slope: [0, 45],
        }).document;
    }
    const sizes = {innerRadius: rounded(0.8 * radius), outerRadius: rounded(0.4 * radius)};
    return append(next, ['brushes'], {
        mode: 'paint',
        position: inSpace({...at, y: 0}),
        ...sizes,
        paint: {layer},
        noise: {edge: 1, wavelength: radius},
    });
};

export const plant: Recipe = ({document, points: [at], choice}) => {
    const entries = listAt(document, 'scatter');
    const index = entries.findIndex((entry) => textOf(valueAt(entry, ['mesh'])) === choice);
    const next =
        index < 0
            ? append(document, ['scatter'], {name: `placed ${choice}`, mesh: choice, density: 0}).document
            : document;
    return append(next, ['scatter', index < 0 ? entries.length : index, 'place'], {position: onMap(at)});
};

/** It needs no other file. */
export const NEW_DOCUMENT = `{
  "format": "karst.terrain",
  "formatVersion": 2,
  "size": { "width": 1024, "depth": 1024, "height": 200 },
  "resolution": 257,
  "noise": { "type": "gradient", "seed": 1, "octaves": 6, "frequency": 0.0016 },
  "erosion": { "scale": 256 },
  "detail": { "spacing": 1 },
  "layers": [
    { "name": "grass", "color": [0.36, 0.45, 0.2] },
    { "name": "rock", "color": [0.47, 0.45, 0.42], "triplanar": true },
    { "name": "gravel", "color": [0.62, 0.56, 0.45] }
  ],
  "splatRules": [
    { "layer": "grass", "slope": [null, 40], "noise": 2 },
    { "layer": "rock", "slope": [40, null], "noise": 2 }
  ],
  "scatter": [
    { "name": "grass", "mesh": "grass", "density": 4, "layers": ["grass"] }
  ]
}
`;
