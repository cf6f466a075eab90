/** Setting the terrain's grids of heights, weights and holes, by their places in an engine's scene. */
import {CODE, KarstError} from '../error.js';
import type {Terrain} from '../terrain/terrain.js';
import {vec3, type Layer, type Region} from '../types.js';
import type {SceneSpace} from './space.js';

export interface ScenePlace {
    readonly x: number;
    readonly z: number;
}

/** In the scene, with its sides included. Without a corner it has no end that way. */
export interface Rectangle {
    min?: ScenePlace;
    max?: ScenePlace;
}

/** It is asked for each point of the grid within the rectangle. Where it gives undefined, that point is left alone. */
export type ValueAt<T> = (x: number, z: number) => T | undefined;

/** Each queues edits for the next commit. As the node may be turned, they take a function and not an array. */
export interface SceneGrids {
    /** The scene's Y, at each sample. */
    setHeights(rectangle: Rectangle, heightAt: ValueAt<number>): void;
    /** From 0 to 255, at the middle of each texel. The other layers share what is left. */
    setWeights(layer: Layer, rectangle: Rectangle, weightAt: ValueAt<number>): void;
    /** Whether it is open, at the middle of each cell. */
    setHoles(rectangle: Rectangle, isOpenAt: ValueAt<boolean>): void;
}

const MOST_POINTS = 2 ** 26;
const FAR = 1e12;

/** The samples of the cells that a rectangle touches, or of the nearest cell. */
export function samplesAround(terrain: Terrain, space: SceneSpace, {min, max}: Rectangle): Region {
    const within = (metres: number) => Math.min(Math.max(metres, -FAR), FAR);
    const corners = [min?.x ?? -FAR, max?.x ?? FAR].flatMap((x) =>
        [min?.z ?? -FAR, max?.z ?? FAR].map((z) => {
            const point = space.upright().toTerrain(vec3(within(x), 0, within(z)));
            return terrain.worldToSample(point.x, point.z);
        }),
    );
    if (corners.some(({x}) => Number.isNaN(x))) {
        throw new KarstError(CODE.argument, "a rectangle's corners must be numbers");
    }
    const span = (axis: 'x' | 'z', samples: number): [number, number] => {
        const ends = corners.map((corner) => corner[axis]);
        const first = Math.min(Math.max(Math.floor(Math.min(...ends)), 0), samples - 2);
        return [first, Math.min(Math.max(Math.ceil(Math.max(...ends)), first + 1), samples - 1) + 1 - first];
    };
    const [[x, width], [z, depth]] = [span('x', terrain.info.samplesX), span('z', terrain.info.samplesZ)];
    return {x, z, width, depth};
}

/** A grid of `columns` by `rows` points, which are samples, or else the middles of squares that fill the terrain. */
interface Grid {
    columns: number;
    rows: number;
    isOfSamples: boolean;
}

export function sceneGrids(terrain: Terrain, space: SceneSpace): SceneGrids {
    /** Asks for every value first, so that nothing is queued if that throws. */
    const setGrid = (
        {columns, rows, isOfSamples}: Grid,
        rectangle: Rectangle,
        valueAt: ValueAt<number | boolean>,
        queue: (region: Region, values: Float64Array) => void,
    ): void => {
        const {samplesX, samplesZ} = terrain.info;
        const [stepX, stepZ, offset] = isOfSamples ? [1, 1, 0] : [(samplesX - 1) / columns, (samplesZ - 1) / rows, 0.5];
        const around = samplesAround(terrain, space, rectangle);
        const [x, z] = [Math.floor(around.x / stepX), Math.floor(around.z / stepZ)];
        const width = Math.min(Math.ceil((around.x + around.width) / stepX), columns) - x;
        const depth = Math.min(Math.ceil((around.z + around.depth) / stepZ), rows) - z;
        if (width * depth > MOST_POINTS) {
            throw new KarstError(CODE.limit, `the rectangle has over ${MOST_POINTS} points; set it in parts`);
        }
        const {min = {x: -FAR, z: -FAR}, max = {x: FAR, z: FAR}} = rectangle;
        const values = new Float64Array(width * depth);
        const runs: Region[] = [];
        const point = vec3();
        for (let i = 0; i < values.length; i++) {
            const [column, row] = [x + (i % width), z + Math.floor(i / width)];
            space.toScene(terrain.sampleToWorld((column + offset) * stepX, (row + offset) * stepZ, point), point);
            const isInside = point.x >= min.x && point.x <= max.x && point.z >= min.z && point.z <= max.z;
            const value = isInside ? valueAt(point.x, point.z) : undefined;
            const last = runs.at(-1);
            if (value === undefined) {
                continue;
            } else if (Number.isNaN((values[i] = Number(value)))) {
                throw new KarstError(CODE.argument, `the value at ${point.x}, ${point.z} is not a number`);
            } else if (last?.z === row && last.x + last.width === column) {
                last.width++;
            } else {
                runs.push({x: column, z: row, width: 1, depth: 1});
            }
        }
        for (const run of runs) {
            const first = (run.z - z) * width + run.x - x;
            queue(run, values.subarray(first, first + run.width));
        }
    };
    return {
        setHeights(rectangle, heightAt) {
            const {samplesX: columns, samplesZ: rows} = terrain.info;
            const {position, scale} = terrain.transform;
            const [zero, metre] = [space.upright().heightToScene(position.y), space.heightScale * scale.y];
            setGrid({columns, rows, isOfSamples: true}, rectangle, heightAt, (samples, heights) => {
                terrain.setHeights(
                    samples,
                    heights.map((y) => (y - zero) / metre),
                );
            });
        },
        setWeights(layer, rectangle, weightAt) {
            const {texelsX: columns, texelsZ: rows} = terrain.info;
            const queue = terrain.setWeights.bind(terrain, terrain.layerIndex(layer));
            setGrid({columns, rows, isOfSamples: false}, rectangle, weightAt, queue);
        },
        setHoles(rectangle, isOpenAt) {
            const [columns, rows] = [terrain.info.samplesX - 1, terrain.info.samplesZ - 1];
            setGrid({columns, rows, isOfSamples: false}, rectangle, isOpenAt, terrain.setHoles.bind(terrain));
        },
    };
}
