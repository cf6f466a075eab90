/** The page's frame. Whatever comes from the project goes into it as text, as Preact puts it. */
import {useSignal} from '@preact/signals';
import {
    CircleAlert,
    FilePlus,
    Footprints,
    Keyboard,
    MountainSnow,
    Redo2,
    Scan,
    TriangleAlert,
    Undo2,
} from 'lucide-preact';
import type {JSX} from 'preact';
import {VIEWS} from '../../render/renderer.js';
import type {Editor} from '../editor.js';
import {MOST_SPEED} from '../scene/pilot.js';
import {capitalised} from '../tools/items.js';
import {IconButton} from './buttons.js';
import {ConflictDialog, KeysDialog, NewTerrainDialog} from './dialogs.js';
import {Sidebar} from './sidebar.js';
import {Stage} from './stage.js';
import {Slider, Toolbar} from './toolbar.js';

type DialogName = 'new' | 'keys';

function takeFocus(element: HTMLElement | null): void {
    queueMicrotask(() => element?.focus()); // Once it is in the page.
}

function SaveState({editor}: {editor: Editor}): JSX.Element | null {
    const session = editor.session.value;
    const isBusy =
        session?.progress.value !== undefined ||
        editor.project.problems.value.every(({severity}) => severity !== 'error');
    const state = session?.isSaved.value ? 'Saved' : isBusy ? 'Saving…' : 'Not saved';
    return session ? (
        <span class="save-state" role="status" data-state={state}>
            {state}
        </span>
    ) : null;
}

function Header({editor, onDialog}: {editor: Editor; onDialog: (name: DialogName) => void}): JSX.Element {
    const {project, viewport} = editor;
    const session = editor.session.value;
    const [done, undone] = [session?.steps.done.value.at(-1), session?.steps.undone.value.at(-1)];
    const terrains = [...new Set([...project.terrains.value, ...(session ? [session.address] : [])])];
    const {isWalking} = viewport.pilot;
    return (
        <header class="top">
            <h1>
                <MountainSnow size={18} /> Karst
            </h1>
            <select
                aria-label="Terrain"
                hidden={terrains.length === 0}
                value={session?.address}
                onChange={({currentTarget}) => {
                    project.open(currentTarget.value);
                    currentTarget.value = project.session.value?.address ?? '';
                }}
            >
                {terrains.map((address) => (
                    <option value={address}>{address}</option>
                ))}
            </select>
            <IconButton icon={FilePlus} label="New terrain" onClick={onDialog.bind(null, 'new')} />
            <IconButton
                icon={Undo2}
                label={`Undo ${done?.label.toLowerCase() ?? ''}`}
                disabled={!done}
                onClick={editor.step.bind(editor, 'undo')}
            />
            <IconButton
                icon={Redo2}
                label={`Redo ${undone?.label.toLowerCase() ?? ''}`}
                disabled={!undone}
                onClick={editor.step.bind(editor, 'redo')}
            />
            <SaveState editor={editor} />
            <select
                class="views"
                aria-label="View"
                value={viewport.view.value}
                onChange={({currentTarget}) => (viewport.view.value = VIEWS[currentTarget.selectedIndex] ?? 'shaded')}
            >
                {VIEWS.map((view) => (
                    <option value={view}>{view === 'lod' ? 'Levels of detail' : capitalised(view)}</option>
                ))}
            </select>
            <button
                aria-pressed={isWalking.value}
                aria-keyshortcuts="G"
                onClick={() => (isWalking.value = !isWalking.value)}
            >
                <Footprints size={15} /> Walk
            </button>
            <IconButton icon={Scan} label="Frame (F)" onClick={editor.frame.bind(editor)} />
            <IconButton icon={Keyboard} label="Keys" onClick={onDialog.bind(null, 'keys')} />
        </header>
    );
}

function Problems({editor}: {editor: Editor}): JSX.Element {
    return (
        <ul class="problems" aria-label="Problems" aria-live="assertive">
            {editor.project.problems.value.map(({severity, text}) => (
                <li class={severity}>
                    {severity === 'error' ? <CircleAlert size={14} /> : <TriangleAlert size={14} />}
                    {text}
                </li>
            ))}
        </ul>
    );
}

function Footer({editor}: {editor: Editor}): JSX.Element {
    const {pilot, projection} = editor.viewport;
    const eye = editor.scene.value && projection.value?.eye;
    const hint =
        editor.selected.value && editor.toolName.value === 'select'
            ? 'Drag the handles to move, turn and resize it. Delete removes it.'
            : editor.tool.value.hint;
    return (
        <footer>
            <span class="hint">
                <span>{hint}</span>
                <em>
                    Right drag looks, W A S D flies,{' '}
                    {editor.toolName.value === 'select' ? 'the wheel zooms' : 'Space clicks the middle'}.
                </em>
            </span>
            <output aria-label="Eye" aria-live="off">
                {eye && [eye.x, eye.y, eye.z].map((metres) => metres.toFixed(1)).join(', ')}
            </output>
            <Slider
                label="Speed"
                range={[1 / MOST_SPEED, MOST_SPEED]}
                value={pilot.speed.value}
                readout={`×${pilot.speed.value.toFixed(2)}`}
                onInput={(speed) => (pilot.speed.value = speed)}
            />
        </footer>
    );
}

export function App({editor}: {editor: Editor}): JSX.Element {
    const {project} = editor;
    const dialog = useSignal<DialogName | undefined>(undefined);
    const close = () => (dialog.value = undefined);
    const session = editor.session.value;
    return (
        <>
            <Header editor={editor} onDialog={(name) => (dialog.value = name)} />
            <Toolbar editor={editor} />
            <Stage editor={editor} />
            {!session && project.addresses.value && (
                <div class="welcome">
                    <MountainSnow size={44} />
                    <p>This project has no terrain yet.</p>
                    <button class="primary" ref={takeFocus} onClick={() => (dialog.value = 'new')}>
                        Make a terrain
                    </button>
                </div>
            )}
            <Problems editor={editor} />
            <Sidebar editor={editor} />
            <Footer editor={editor} />
            {dialog.value === 'new' && <NewTerrainDialog project={project} onClose={close} />}
            {dialog.value === 'keys' && <KeysDialog onClose={close} />}
            {session?.conflictBase.value !== undefined && <ConflictDialog session={session} />}
        </>
    );
}
