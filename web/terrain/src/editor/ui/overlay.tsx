/** The markers, outlines and handles that lie over the picture. */
import type {JSX} from 'preact';
import type {Terrain} from '../../terrain/terrain.js';
import {vec3, type Vec3} from '../../types.js';
import type {Editor} from '../editor.js';
import {bearingOf, lengthOf, minus, plus, turned, type Projection} from '../scene/geometry.js';
import {HANDLE_LABELS, type Handle} from '../tools/dragging.js';
import {onGround, outlineOf, shapeOf, type Item} from '../tools/items.js';
import {withPointAdded} from '../tools/transforms.js';

/** With more items than this, only the selected one is drawn. */
const MOST_MARKERS = 500;
/** Handles stay at least this share of their distance away from the centre, so that they never cover each other. */
const HANDLE_GAP = 0.055;

interface Sight {
    readonly editor: Editor;
    readonly terrain: Terrain;
    readonly view: Projection;
}

function pixelsOf({editor, view}: Sight, point: Vec3): [number, number] | undefined {
    const {clientWidth, clientHeight} = editor.viewport.canvas;
    const spot = view.spotOf(point);
    return spot && [spot.u * clientWidth, spot.v * clientHeight];
}

function Line({sight, points, kind}: {sight: Sight; points: readonly Vec3[]; kind: string}): JSX.Element {
    const pixels = points.map(pixelsOf.bind(null, sight));
    return (
        <path
            class={kind}
            d={pixels.map((at, i) => (at ? `${pixels[i - 1] ? 'L' : 'M'}${at.join(' ')}` : '')).join('')}
        />
    );
}

interface KnobProps {
    readonly sight: Sight;
    readonly at: Vec3;
    readonly kind: string;
    readonly title: string;
    readonly onPress?: () => void;
}

const GLYPHS: Readonly<Record<string, string>> = {
    move: 'M-1.7-3.8 0-5.5 1.7-3.8M-1.7 3.8 0 5.5 1.7 3.8M-3.8-1.7-5.5 0-3.8 1.7M3.8-1.7 5.5 0 3.8 1.7M0 0h0',
    add: 'M-2.5 0H2.5M0-2.5V2.5',
    lift: 'M0-4V4M-2.5-1.5 0-4 2.5-1.5M-2.5 1.5 0 4 2.5 1.5',
    size: 'M-4 0H4M-1.5-2.5-4 0-1.5 2.5M1.5-2.5 4 0 1.5 2.5',
    turn: 'M3.5 1A3.6 3.6 0 1 1 2.5-2.7M3-4.5V-2H.5',
};

/** The stage hears the press too, and then follows the pointer. */
function Knob({sight, at, kind, title, onPress}: KnobProps): JSX.Element | null {
    const pixels = pixelsOf(sight, at);
    const press = (event: PointerEvent) => {
        if (onPress && event.button === 0) {
            event.preventDefault();
            onPress();
        }
    };
    return pixels ? (
        <g class={`knob ${kind}`} transform={`translate(${pixels.join(' ')})`} onPointerDown={press}>
            <title>{title}</title>
            <circle />
            <path d={GLYPHS[kind]} />
        </g>
    ) : null;
}

function Selected({sight, item}: {sight: Sight; item: Item}): JSX.Element {
    const {editor, terrain, view} = sight;
    const shape = shapeOf(item, terrain);
    const {centre, points, radius, rotation, hasHeight} = shape;
    const gap = HANDLE_GAP * lengthOf(minus(centre, view.eye));
    const chosen = editor.selection.value?.point;
    const isPath = points.length > 0;
    const along = isPath
        ? bearingOf(minus(points[points.length >> 1] ?? centre, points[(points.length >> 1) - 1] ?? centre))
        : rotation;
    const beside = (side: number) => plus(centre, turned(vec3(side * Math.max(radius, gap), 0, 0), along));
    const knob = (kind: Handle['kind'], at: Vec3, index?: number, look: string = kind) => (
        <Knob
            sight={sight}
            at={at}
            kind={look}
            title={HANDLE_LABELS[kind]}
            onPress={() => {
                editor.grab(item.path, {kind, at, index});
            }}
        />
    );
    const outline = (isOuter: boolean) =>
        outlineOf(item, shape, isOuter).map((point) =>
            isOuter || !hasHeight ? onGround(terrain, {...point, y: NaN}) : point,
        );
    const lifted = (chosen === undefined ? undefined : points[chosen]) ?? centre;
    const addPoint = (i: number) => {
        editor.changeSelected('Add a point to', (document) => withPointAdded(document, item, i));
    };
    return (
        <>
            {isPath && (
                <Line
                    sight={sight}
                    points={item.value.closed ? [...points, ...points.slice(0, 1)] : points}
                    kind="inner"
                />
            )}
            {!isPath &&
                item.kind === 'brush' &&
                [true, false].map((isOuter) => (
                    <Line sight={sight} points={outline(isOuter)} kind={isOuter ? 'outer' : 'inner'} />
                ))}
            {points.slice(1, MOST_MARKERS).map((point, i) => (
                <Knob
                    sight={sight}
                    at={plus(point, minus(points[i] ?? point, point), 0.3)}
                    kind="add"
                    title="Add a point"
                    onPress={addPoint.bind(null, i)}
                />
            ))}
            {points
                .slice(0, MOST_MARKERS)
                .map((point, i) => knob('point', point, i, i === chosen ? 'point chosen' : 'point'))}
            {radius > 0 && [knob('size', beside(1)), knob('turn', beside(-1))]}
            {hasHeight && knob('lift', plus(lifted, vec3(0, gap, 0)), chosen)}
            {knob('move', centre)}
        </>
    );
}

export function Overlay({editor}: {editor: Editor}): JSX.Element | null {
    const [terrain, view, selected] = [
        editor.scene.value?.terrain,
        editor.viewport.projection.value,
        editor.selected.value,
    ];
    if (!terrain || !view) {
        return null;
    }
    const sight = {editor, terrain, view};
    const selects = editor.tool.value.kind === 'select' && !editor.viewport.pilot.isWalking.value;
    const others =
        selects && editor.items.value.length <= MOST_MARKERS
            ? editor.items.value.filter((item) => item !== selected)
            : [];
    const marker = (item: Item) => {
        const at = shapeOf(item, terrain).centre;
        return (
            <Knob
                sight={sight}
                at={at}
                kind={`marker ${item.kind}`}
                title={item.label}
                onPress={() => {
                    editor.grab(item.path, {kind: 'move', at});
                }}
            />
        );
    };
    return (
        <svg class="overlay" aria-hidden data-selects={selects} data-revision={editor.viewport.revision.value}>
            {others.toReversed().map(marker)}
            {selects && selected && <Selected sight={sight} item={selected} />}
            <Line sight={sight} points={editor.points.value} kind="inner" />
            {editor.points.value.map((point) => (
                <Knob sight={sight} at={point} kind="point" title="" />
            ))}
        </svg>
    );
}
