import {useSignal} from '@preact/signals';
import type {ComponentChildren, JSX} from 'preact';
import {messageOf} from '../../error.js';
import type {Project} from '../project/project.js';
import type {Session} from '../project/session.js';
import {NEW_DOCUMENT} from '../tools/recipes.js';
import {KEY_HELP} from './keys.js';

interface Closable {
    readonly onClose: () => void;
}

function Dialog({title, onClose, children}: Closable & {title: string; children: ComponentChildren}): JSX.Element {
    const open = (dialog: HTMLDialogElement | null) => {
        queueMicrotask(() => {
            if (dialog?.isConnected && !dialog.open) {
                dialog.showModal();
            }
        });
    };
    return (
        <dialog ref={open} aria-label={title} onClose={onClose}>
            <h2>{title}</h2>
            {children}
        </dialog>
    );
}

export function NewTerrainDialog({project, onClose}: Closable & {project: Project}): JSX.Element {
    const failure = useSignal('');
    const create = (event: SubmitEvent) => {
        event.preventDefault();
        const name = new FormData(event.target as HTMLFormElement).get('name') as string;
        project
            .create(name.trim(), NEW_DOCUMENT)
            .then(onClose, (thrown: unknown) => (failure.value = messageOf(thrown)));
    };
    return (
        <Dialog title="New terrain" onClose={onClose}>
            <form onSubmit={create}>
                <p>A square kilometre of hills, as a file among the project's assets.</p>
                <label>
                    <input name="name" aria-label="Name" defaultValue="valley" required autofocus /> .terrain.json
                </label>
                <p role="alert">{failure}</p>
                <div class="actions">
                    <button type="button" onClick={onClose}>
                        Cancel
                    </button>
                    <button class="primary">Create</button>
                </div>
            </form>
        </Dialog>
    );
}

export function KeysDialog({onClose}: Closable): JSX.Element {
    return (
        <Dialog title="Keys" onClose={onClose}>
            <dl>{KEY_HELP.map(([keys, meaning]) => [<dt>{keys}</dt>, <dd>{meaning}</dd>])}</dl>
            <div class="actions">
                <button onClick={onClose}>Close</button>
            </div>
        </Dialog>
    );
}

/** Closing it leaves the file as it is, which an undo can still change. */
export function ConflictDialog({session}: {session: Session}): JSX.Element {
    const takeTheirs = session.resolveConflict.bind(session, 'theirs');
    return (
        <Dialog title="Changed in two places" onClose={takeTheirs}>
            <p>
                Another program has changed the same lines of {session.address} as you have here. All other changes of
                both are kept.
            </p>
            <div class="actions">
                <button onClick={takeTheirs}>Keep the file's lines</button>
                <button onClick={session.resolveConflict.bind(session, 'mine')}>Keep my lines</button>
            </div>
        </Dialog>
    );
}
