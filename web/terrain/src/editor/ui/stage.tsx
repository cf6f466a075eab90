/** The picture, and what the mouse does on it. */
import type {JSX} from 'preact';
import {useRef} from 'preact/hooks';
import type {Editor} from '../editor.js';
import {clamp, type Projection, type Spot} from '../scene/geometry.js';
import {pan, zoom} from '../scene/navigation.js';
import type {Scene} from '../scene/scene.js';
import {Overlay} from './overlay.js';
import {Legend, Probe, Progress} from './readouts.js';
import {ToolSettings} from './toolbar.js';

const DEGREES_A_PIXEL = 0.23;
const CLICK_PIXELS = 4;
/** What one notch of a wheel usually reports. A trackpad sends many small steps. */
const NOTCH_PIXELS = 100;
const NOTCH_FACTOR = 1.2;

interface Press {
    readonly action: 'look' | 'pan' | 'tool';
    readonly button: number;
    travel: number;
}

export function Stage({editor}: {editor: Editor}): JSX.Element {
    const {canvas, pilot} = editor.viewport;
    const press = useRef<Press | undefined>(undefined);
    const hold = (holder: HTMLElement | null) => {
        if (!canvas.isConnected) {
            holder?.append(canvas);
        }
    };
    const aim = ({clientX, clientY}: MouseEvent) => {
        const {left, top, width, height} = canvas.getBoundingClientRect();
        editor.aim = {u: (clientX - left) / width, v: (clientY - top) / height};
    };
    const navigate = (move: (scene: Scene, view: Projection, spot: Spot, ...by: number[]) => void, ...by: number[]) => {
        const [scene, view] = [editor.scene.value, editor.viewport.projection.value];
        if (scene && view && editor.aim) {
            move(scene, view, editor.aim, ...by);
        }
    };
    // Before any handle hears the press, so that a number which was being typed is in the document that it grabs.
    const onPointerDownCapture = (event: PointerEvent) => {
        (event.currentTarget as HTMLElement).focus({focusVisible: false});
        aim(event);
    };
    const onPointerDown = (event: PointerEvent) => {
        const {button, pointerId, defaultPrevented: isOnHandle} = event;
        const uses = button === 0 && (isOnHandle || editor.tool.value.kind === 'sculpt');
        const surface = event.currentTarget as HTMLElement;
        press.current ??= {action: uses ? 'tool' : button === 1 ? 'pan' : 'look', button, travel: 0};
        surface.setPointerCapture(pointerId);
        if (uses) {
            editor.press();
        }
    };
    const onPointerMove = (event: PointerEvent) => {
        const {movementX, movementY} = event;
        const now = press.current;
        const isDragging = now && (now.travel += Math.hypot(movementX, movementY)) >= CLICK_PIXELS;
        if (!now || isDragging) {
            aim(event);
        }
        if (isDragging && now.action === 'look') {
            pilot.turn(movementX * DEGREES_A_PIXEL, movementY * DEGREES_A_PIXEL);
        } else if (isDragging && now.action === 'pan') {
            navigate(pan, movementX / canvas.clientHeight, movementY / canvas.clientHeight);
        }
    };
    const onPointerUp = ({type}: PointerEvent) => {
        const ended = press.current;
        press.current = undefined;
        editor.release();
        if (type === 'pointerup' && ended?.action === 'look' && ended.button === 0 && ended.travel < CLICK_PIXELS) {
            editor.click();
        }
    };
    const onWheel = (event: WheelEvent) => {
        event.preventDefault();
        const notches = clamp(
            event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? NOTCH_PIXELS : 3),
            -2,
            2,
        );
        if (press.current?.action === 'look' || pilot.held.size > 0 || pilot.isWalking.value) {
            pilot.scaleSpeed(NOTCH_FACTOR ** -notches);
        } else {
            aim(event);
            navigate(zoom, NOTCH_FACTOR ** notches);
        }
    };
    return (
        <main>
            <div
                class="surface"
                role="application"
                aria-label="The terrain"
                tabIndex={0}
                data-tool={editor.tool.value.kind}
                data-shown={editor.scene.value !== undefined}
                onPointerLeave={() => (editor.aim = undefined)}
                onContextMenu={(event) => {
                    event.preventDefault();
                }}
                onPointerCancel={onPointerUp}
                {...{onPointerDownCapture, onPointerDown, onPointerMove, onPointerUp, onWheel}}
            >
                <div ref={hold} />
                <Overlay editor={editor} />
            </div>
            <ToolSettings editor={editor} />
            <Probe editor={editor} />
            <Legend editor={editor} />
            <Progress editor={editor} />
        </main>
    );
}
