/** Moving, turning, resizing and deleting an item. Each gives a new document, with numbers as a person would round them. */
import {vec3, type Vec3} from '../../types.js';
import {minus, plus, turned} from '../scene/geometry.js';
import {isList, listAt, numberOr, withValue, type Json, type JsonRecord} from '../text/json.js';
import {ANCHOR_KEY, coordinatesOf, isBedOf, itemsOf, pointOf, type Item} from './items.js';

export const rounded = (metres: number): number => Math.round(metres * 10) / 10 || 0;

/** A point without a height stays so. What has not moved keeps its digits. */
function mapCoordinates(coordinates: readonly Json[], map: (point: Vec3) => Vec3): Json {
    const old = pointOf(coordinates);
    const next = map(old);
    return (coordinates.length === 2 ? (['x', 'z'] as const) : (['x', 'y', 'z'] as const)).map((axis) =>
        next[axis] === old[axis] ? old[axis] : rounded(next[axis]),
    );
}

function mapPath(brush: JsonRecord, map: (point: Vec3, index: number) => Vec3): JsonRecord {
    const path = listAt(brush, 'path').map((point, i) => {
        const position = mapCoordinates(coordinatesOf(point), (old) => map(old, i));
        return isList(point) ? position : {...(point as JsonRecord), position};
    });
    return {...brush, path};
}

/** Those that move with this item. */
function lakesIn(document: JsonRecord, {kind, value}: Item): Item[] {
    const isHollow = kind === 'brush' && value.mode === 'lower';
    return (isHollow ? itemsOf(document) : []).filter((item) => item.kind === 'lake' && isBedOf(value, item.value));
}

export function moved(document: JsonRecord, item: Item, by: Vec3): JsonRecord {
    const {kind, value, path} = item;
    const key = ANCHOR_KEY[kind];
    const shift = (point: Vec3) => plus(point, by);
    const next = value.path ? mapPath(value, shift) : {...value, [key]: mapCoordinates(listAt(value, key), shift)};
    return lakesIn(document, item).reduce((all, lake) => moved(all, lake, by), withValue(document, path, next));
}

export function withPointMoved(document: JsonRecord, {value, path}: Item, index: number, by: Vec3): JsonRecord {
    return withValue(
        document,
        path,
        mapPath(value, (point, i) => (i === index ? plus(point, by) : point)),
    );
}

/** Half way to the next point. */
export function withPointAdded(document: JsonRecord, {value, path}: Item, index: number): JsonRecord {
    const points = listAt(value, 'path');
    const next = pointOf(coordinatesOf(points[index + 1]));
    const middle = mapCoordinates(coordinatesOf(points[index]), (point) =>
        plus(point, minus({...next, y: Number.isNaN(next.y) ? point.y : next.y}, point), 0.5),
    );
    return withValue(document, [...path, 'path'], points.toSpliced(index + 1, 0, middle));
}

/** Clockwise from above. A path turns about `centre`. */
export function withTurn(document: JsonRecord, {kind, value, path}: Item, centre: Vec3, degrees: number): JsonRecord {
    if (value.path) {
        const pivot = {...minus(centre, pointOf(listAt(value, 'position'))), y: 0};
        return withValue(
            document,
            path,
            mapPath(value, (point) => plus(pivot, turned(minus(point, pivot), degrees))),
        );
    }
    const key = kind === 'plant' ? 'yaw' : 'rotation';
    const angle = Math.round(numberOr(value[key], 0) + degrees);
    return kind === 'lake'
        ? document
        : withValue(document, [...path, key], angle - 360 * Math.round(angle / 360) || undefined);
}

/** A path grows wider, and keeps its length. */
export function resized(document: JsonRecord, {kind, value, path}: Item, factor: number): JsonRecord {
    const scale = (size: Json | undefined): Json | undefined =>
        isList(size)
            ? size.map((part) => scale(part) ?? 0)
            : typeof size === 'number' && size > 0
              ? Math.max(rounded(size * factor), 0.1)
              : size;
    const sizes = {
        brush: {
            halfSize: value.halfSize,
            innerRadius: value.innerRadius,
            outerRadius: value.outerRadius ?? (value.innerRadius ? undefined : 5),
        },
        plant: {scale: value.scale ?? 1},
        lake: {},
    }[kind];
    const changed = Object.entries(sizes).map(([key, size]) => [key, scale(size)] as const);
    return withValue(document, path, {...value, ...Object.fromEntries(changed)});
}

export function without(document: JsonRecord, item: Item): JsonRecord {
    return [...lakesIn(document, item).reverse(), item].reduce(
        (all, {path}) => withValue(all, path, undefined),
        document,
    );
}

/** Along the map's axis that is nearest to a way in the picture, so that arrow keys change one number. */
export function nudge(right: number, ahead: number, bearing: number): Vec3 {
    const {x, z} = turned(vec3(right, 0, ahead), 90 * Math.round(bearing / 90));
    return vec3(Math.round(x), 0, Math.round(z));
}
