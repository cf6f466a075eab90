/** The keyboard. Its shortcuts work wherever the focus is, except while text is typed. */
import {vec3} from '../../types.js';
import type {Editor} from '../editor.js';
import {bearingOf, plus} from '../scene/geometry.js';
import {PILOT_KEYS} from '../scene/pilot.js';
import {shapeOf} from '../tools/items.js';
import {TOOLS, type ToolName} from '../tools/tools.js';
import {moved, nudge, resized, withPointMoved, withTurn} from '../tools/transforms.js';

const SIZE_STEP = 1.15;
const TURN_STEP = 15;
const LONG_NUDGE = 10;
const MIDDLE = {u: 0.5, v: 0.5};
/** To the right, ahead and up. */
const NUDGES: Readonly<Record<string, readonly [number, number, number]>> = {
    ArrowLeft: [-1, 0, 0],
    ArrowRight: [1, 0, 0],
    ArrowUp: [0, 1, 0],
    ArrowDown: [0, -1, 0],
    PageUp: [0, 0, 1],
    PageDown: [0, 0, -1],
};

export const KEY_HELP = [
    ['Right drag, or arrows', 'Look around'],
    ['W A S D, Q E', 'Fly; sink and rise. Shift hurries'],
    ['Wheel; middle drag', 'Zoom; pan. While you move or look, the wheel sets the speed'],
    ['G', 'Walk, or fly again'],
    ['F', 'Show the selected item, or all the terrain'],
    ['Space', 'Use the tool at the middle of the picture'],
    ['Enter; Backspace', 'Finish a path; take its last point back'],
    ['Arrows, Page Up and Down', 'Move the selected item by 1 m, or with Shift by 10'],
    ['[ and ]', 'Resize the tool, or the selected item'],
    ['- and =', "Change the tool's strength"],
    [', and .', 'Turn the selected item'],
    ['N', "Select the next of a path's points"],
    ['Delete', 'Delete the selected item or point'],
    ['Escape', 'Drop what you are doing, and go back to the picture'],
    ['Ctrl+Z; Ctrl+Y', 'Undo; redo'],
] as const;

function nudgeSelected(editor: Editor, [right, ahead, up]: readonly [number, number, number], metres: number): void {
    const bearing = bearingOf(editor.viewport.projection.value?.ahead ?? vec3());
    const by = plus(vec3(), {...nudge(right, ahead, bearing), y: up}, metres);
    const point = editor.selection.value?.point;
    editor.changeSelected('Move', (document, item) =>
        point === undefined ? moved(document, item, by) : withPointMoved(document, item, point, by),
    );
}

function commandsOf(editor: Editor): Readonly<Record<string, () => unknown>> {
    const {isWalking} = editor.viewport.pilot;
    const {radius, strength} = editor.settings.value;
    const resize = (factor: number) => {
        editor.adjust({radius: radius * factor});
        editor.changeSelected('Resize', (document, item) => resized(document, item, factor));
    };
    const turn = (degrees: number) => {
        editor.changeSelected('Turn', (document, item, {terrain}) =>
            withTurn(document, item, shapeOf(item, terrain).centre, degrees),
        );
    };
    const nextPoint = () => {
        const [selection, path] = [editor.selection.value, editor.selected.value?.value.path];
        const point = (selection?.point ?? -1) + 1;
        editor.selection.value = selection && {
            ...selection,
            point: Array.isArray(path) && point < path.length ? point : undefined,
        };
    };
    const escape = () => {
        const isIdle = editor.points.value.length === 0 && editor.toolName.value === 'select';
        editor.takeTool(editor.points.value.length > 0 ? editor.toolName.value : 'select');
        editor.selection.value = isIdle ? undefined : editor.selection.value;
    };
    const erase =
        editor.points.value.length > 0
            ? editor.drawPath.bind(editor, editor.points.value.slice(0, -1))
            : editor.deleteSelected.bind(editor);
    const tools = (Object.keys(TOOLS) as ToolName[]).map((name) => {
        const {key} = TOOLS[name];
        const take = () => {
            editor.takeTool(name);
            focusPicture();
            editor.aim ??= MIDDLE; // With no pointer on the picture, the ring shows where Space will act.
        };
        return [`${/\d/.test(key) ? 'Digit' : 'Key'}${key}`, take] as const;
    });
    return {
        ...Object.fromEntries(tools),
        KeyG: () => (isWalking.value = !isWalking.value),
        KeyF: editor.frame.bind(editor),
        KeyN: nextPoint,
        BracketLeft: resize.bind(null, 1 / SIZE_STEP),
        BracketRight: resize.bind(null, SIZE_STEP),
        Minus: editor.adjust.bind(editor, {strength: Math.max(strength / 1.25, 0.02)}),
        Equal: editor.adjust.bind(editor, {strength: Math.min(strength * 1.25, 1)}),
        Comma: turn.bind(null, -TURN_STEP),
        Period: turn.bind(null, TURN_STEP),
        Delete: erase,
        Backspace: erase,
        Escape: escape,
    };
}

/** False when the key means nothing here. Arrows, Space and Enter are left to any control that has the focus. */
function obey(editor: Editor, event: KeyboardEvent, isOnPicture: boolean): boolean {
    const {code, key, shiftKey, repeat} = event;
    if (event.ctrlKey || event.metaKey || event.altKey) {
        const direction = {z: shiftKey ? 'redo' : 'undo', y: 'redo'}[key.toLowerCase()] as 'undo' | 'redo' | undefined;
        if (direction && !event.altKey) {
            editor.step(direction);
        }
        return direction !== undefined;
    }
    const [way, command] = [NUDGES[code], commandsOf(editor)[code]];
    const isOnItem = isOnPicture || (event.target as Element).closest('.items') !== null;
    if (way && isOnItem && editor.selected.value) {
        nudgeSelected(editor, way, shiftKey ? LONG_NUDGE : 1);
    } else if (PILOT_KEYS.test(code) && (isOnPicture || !way)) {
        editor.viewport.pilot.held.add(code);
    } else if (isOnPicture && (code === 'Space' || (code === 'Enter' && editor.tool.value.kind === 'place'))) {
        editor.aim = MIDDLE;
        editor[repeat || editor.tool.value.kind === 'sculpt' ? 'press' : 'click']();
    } else if (code === 'Enter' && !(event.target as Element).matches('button, select')) {
        editor.finishPath();
    } else {
        command?.();
        return command !== undefined;
    }
    return true;
}

/** There Space, Enter and the arrows work. */
export function focusPicture(): void {
    document.querySelector<HTMLElement>('.surface')?.focus();
}

export function listenToKeys(editor: Editor): void {
    const {held} = editor.viewport.pilot;
    addEventListener('keydown', (event) => {
        const target = event.target as Element;
        const isTyping = target.matches('input:not([type=range], [type=checkbox], [type=color]), dialog *');
        if (!isTyping && obey(editor, event, target.matches('body, .surface'))) {
            event.preventDefault();
        }
        if (event.code === 'Escape' && !target.closest('dialog')) {
            focusPicture();
        }
    });
    addEventListener('keyup', ({code}) => {
        held.delete(code);
        if (code === 'Space') {
            editor.release();
        }
    });
    addEventListener('blur', () => {
        held.clear();
        editor.release();
    });
}
