/** The things of a document that have a place: brushes, lakes and plants that were placed by hand. */
import type {Terrain} from '../../terrain/terrain.js';
import {vec3, type Vec3} from '../../types.js';
import {plus, turned, type ItemShape} from '../scene/geometry.js';
import {
    areEqual,
    isList,
    isObject,
    listAt,
    numberOr,
    valueAt,
    type Json,
    type JsonRecord,
    type Path,
} from '../text/json.js';

export interface Item {
    readonly kind: 'brush' | 'lake' | 'plant';
    readonly path: Path;
    readonly value: JsonRecord;
    readonly label: string;
}

export const ANCHOR_KEY = {brush: 'position', lake: 'at', plant: 'position'} as const;
const DEFAULT_BAND = 5;
const MODE_LABELS: Readonly<Record<string, readonly [string, string]>> = {
    set: ['Plateau', 'Road'],
    raise: ['Hill', 'Ridge'],
    lower: ['Hollow', 'Trench'],
    carve: ['Cave', 'Tunnel'],
    fill: ['Rock', 'Arch'],
};

export const textOf = (value: Json | undefined, fallback = ''): string =>
    typeof value === 'string' ? value : fallback;
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Whether a lake fills this brush from its very centre, as the lake tool makes them. */
export function isBedOf(brush: JsonRecord, lake: Json): boolean {
    const {x, z} = pointOf(listAt(brush, 'position'));
    return brush.mode === 'lower' && !brush.path && areEqual(valueAt(lake, ['at']), [x, z]);
}

/** After the tool that would have made it. */
function labelOfBrush(document: JsonRecord | undefined, brush: JsonRecord): string {
    const [mode, layer] = [textOf(brush.mode, 'raise'), textOf(valueAt(brush, ['paint', 'layer']))];
    if (mode.startsWith('paint')) {
        return layer.endsWith(' wood') ? capitalised(layer) : `Paint ${layer}`;
    }
    if (listAt(document, 'water', 'lakes').some((lake) => isBedOf(brush, lake))) {
        return 'Lake bed';
    }
    return brush.water ? 'River' : (MODE_LABELS[mode]?.[brush.path ? 1 : 0] ?? capitalised(mode));
}

/** Brushes come first, in the order in which they apply. */
export function itemsOf(document: JsonRecord | undefined): Item[] {
    const list = (kind: Item['kind'], path: Path, label: (value: JsonRecord) => string) =>
        listAt(document, ...path).flatMap((value, i) =>
            isObject(value) ? [{kind, path: [...path, i], value, label: label(value)}] : [],
        );
    const priorityOf = ({value}: Item) => numberOr(value.priority, 0);
    return [
        ...list('brush', ['brushes'], labelOfBrush.bind(null, document)).sort((a, b) => priorityOf(a) - priorityOf(b)),
        ...list('lake', ['water', 'lakes'], () => 'Lake'),
        ...listAt(document, 'scatter').flatMap((entry, i) =>
            list('plant', ['scatter', i, 'place'], () => capitalised(textOf(valueAt(entry, ['mesh']), 'plant'))),
        ),
    ];
}

/** An item after a change of the document: one with the same keys, or a new one in its place in a list as long as before. */
export function findAgain(item: Item, before: readonly Item[], after: readonly Item[]): Item | undefined {
    const ofItsKind = (items: readonly Item[]) => items.filter(({kind}) => kind === item.kind);
    const [old, now] = [ofItsKind(before), ofItsKind(after)];
    const inPlace = now.find(({path}) => areEqual(path, item.path));
    const isChanged = old.length === now.length && !old.some(({value}) => areEqual(value, inPlace?.value));
    return [inPlace, ...now].find((other) => areEqual(other?.value, item.value)) ?? (isChanged ? inPlace : undefined);
}

/** Of a path's point, which may be an object. */
export function coordinatesOf(point: Json | undefined): readonly Json[] {
    return isList(point) ? point : listAt(point, 'position');
}

/** [x, z] has a height of NaN. */
export function pointOf(coordinates: readonly Json[]): Vec3 {
    const [x = 0, second = 0, third] = coordinates.map((value) => numberOr(value, 0));
    return third === undefined ? vec3(x, coordinates.length === 2 ? NaN : 0, second) : vec3(x, second, third);
}

export function onGround(terrain: Terrain, {x, y, z}: Vec3): Vec3 {
    return vec3(x, Number.isNaN(y) ? terrain.heightAt(x, z) : y, z);
}

function halfSizeOf(brush: JsonRecord): Vec3 {
    return pointOf(listAt(brush, 'halfSize'));
}

export function shapeOf({kind, value}: Item, terrain: Terrain): ItemShape {
    const anchor = pointOf(listAt(value, ANCHOR_KEY[kind]));
    const liesOnGround =
        Boolean(value.follow) || ['paint', 'displace', 'smooth', 'hole', 'stamp'].includes(textOf(value.mode));
    const place = (point: Vec3) => onGround(terrain, liesOnGround ? {...point, y: NaN} : point);
    const points = listAt(value, 'path').map((point) => place(plus(pointOf(coordinatesOf(point)), anchor)));
    const middle = [points[(points.length - 1) >> 1], points[((points.length - 1) >> 1) + 1]];
    const half = halfSizeOf(value);
    const brushRadius = numberOr(value.innerRadius, 0) + (points.length > 0 ? half.z : half.x);
    return {
        centre: middle[0] && middle[1] ? place(plus(plus(vec3(), middle[0], 0.5), middle[1], 0.5)) : place(anchor),
        points,
        radius: {
            brush: brushRadius || numberOr(value.outerRadius, DEFAULT_BAND),
            plant: 3 * numberOr(value.scale, 1),
            lake: 0,
        }[kind],
        rotation: numberOr(value[kind === 'plant' ? 'yaw' : 'rotation'], 0),
        hasHeight:
            !liesOnGround &&
            !Number.isNaN(points.length > 0 ? pointOf(coordinatesOf(listAt(value, 'path')[0])).y : anchor.y),
    };
}

/** A closed line around a brush without a path: its inner outline, or with `isOuter` the end of its band. */
export function outlineOf({value}: Item, {centre, rotation}: ItemShape, isOuter: boolean): Vec3[] {
    const half = halfSizeOf(value);
    const radius = numberOr(value.innerRadius, 0) + (isOuter ? numberOr(value.outerRadius, DEFAULT_BAND) : 0);
    const stepsInCorner = 10;
    return Array.from({length: 4 * stepsInCorner + 1}, (_, i) => {
        const quarter = Math.floor(i / stepsInCorner) % 4;
        const corner = vec3(quarter < 2 ? half.x : -half.x, 0, quarter % 3 === 0 ? half.z : -half.z);
        const rim = turned(vec3(0, 0, radius), 90 * (quarter + (i % stepsInCorner) / (stepsInCorner - 1)));
        return plus(centre, turned(plus(corner, rim), rotation));
    });
}
