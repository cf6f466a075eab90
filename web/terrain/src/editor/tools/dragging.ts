/** A handle of the selected item, while it is dragged. */
import {vec3, type Vec3} from '../../types.js';
import {bearingOf, clamp, distanceOnMap, minus, type ItemShape, type Projection, type Spot} from '../scene/geometry.js';
import type {JsonRecord} from '../text/json.js';
import type {Item} from './items.js';
import {moved, resized, withPointMoved, withTurn} from './transforms.js';

export const HANDLE_LABELS = {
    move: 'Move',
    point: 'Move point',
    lift: 'Raise or sink',
    turn: 'Turn',
    size: 'Resize',
} as const;

export interface Handle {
    readonly kind: keyof typeof HANDLE_LABELS;
    /** Of a path's point. */
    readonly index?: number | undefined;
    /** It moves in a plane through here. Following the ground would chase the very ground that it changes. */
    readonly at: Vec3;
}

export interface Drag {
    readonly handle: Handle;
    readonly item: Item;
    readonly shape: ItemShape;
    readonly document: JsonRecord;
    readonly start: Spot;
}

/** The document with the handle dragged to a spot, or undefined where that spot means no place. */
export function draggedTo(
    {handle, item, shape, document, start}: Drag,
    spot: Spot,
    view: Projection,
): JsonRecord | undefined {
    const normal = handle.kind === 'lift' ? {...view.ahead, y: 0} : vec3(0, 1, 0);
    const [from, to] = [start, spot].map((place) => view.onPlane(place, handle.at, normal));
    if (!from || !to) {
        return undefined;
    }
    const {centre} = shape;
    if (handle.kind === 'turn') {
        return withTurn(document, item, centre, bearingOf(minus(to, centre)) - bearingOf(minus(from, centre)));
    }
    if (handle.kind === 'size') {
        return resized(document, item, clamp(distanceOnMap(to, centre) / distanceOnMap(from, centre), 0.1, 10));
    }
    const by = handle.kind === 'lift' ? vec3(0, to.y - from.y, 0) : {...minus(to, from), y: 0};
    return handle.index === undefined ? moved(document, item, by) : withPointMoved(document, item, handle.index, by);
}
