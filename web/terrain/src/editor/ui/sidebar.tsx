/** The list of the document's items with the selected one's keys, and the panels for all its other keys. */
import {useSignal} from '@preact/signals';
import {ArrowDown, ArrowUp, Trash2} from 'lucide-preact';
import type {JSX} from 'preact';
import type {Editor} from '../editor.js';
import {areEqual, listAt, valueAt} from '../text/json.js';
import {swapWithNext} from '../text/rewrite.js';
import type {Schema} from '../text/schema.js';
import {ANCHOR_KEY, coordinatesOf, pointOf, type Item} from '../tools/items.js';
import {IconButton} from './buttons.js';
import {Fields, Fold, help} from './form.js';
import {isGroup, isGroupList} from './schema.js';

const ROWS_AT_ONCE = 200;
/** These say what the file is, or have the list to themselves. */
const NOT_SETTINGS = ['$schema', 'format', 'formatVersion', 'brushes'];

function placeOf({kind, value}: Item): string {
    const {x, z} = pointOf(value.path ? coordinatesOf(valueAt(value, ['path', 0])) : listAt(value, ANCHOR_KEY[kind]));
    return `${Math.round(x)}, ${Math.round(z)}`;
}

function Row({editor, item}: {editor: Editor; item: Item}): JSX.Element {
    const select = () => {
        editor.takeTool('select');
        editor.selection.value = {path: item.path};
    };
    return (
        <li>
            <button
                data-kind={item.kind}
                aria-current={areEqual(item.path, editor.selection.value?.path)}
                onClick={select}
                onDblClick={() => {
                    editor.frame();
                }}
            >
                <span>{item.label}</span>
                <small>{placeOf(item)}</small>
            </button>
        </li>
    );
}

function Inspector({editor, item, schema}: {editor: Editor; item: Item; schema: Schema}): JSX.Element {
    const [list, index] = [item.path.slice(0, -1), Number(item.path.at(-1))];
    const own = item.path.reduce<Schema | undefined>(
        (at, step) => (typeof step === 'number' ? at?.items : at?.properties?.[step]),
        schema,
    );
    const reorder = (by: number) => {
        const session = editor.session.value;
        session?.changeText('Reorder', swapWithNext(session.text.value, list, Math.min(index, index + by)));
        editor.selection.value = {path: [...list, index + by]};
    };
    // A brush has many keys, so those that it does not use are folded away.
    const isMain = (key: string) => key !== 'path' && (item.kind !== 'brush' || item.value[key] !== undefined);
    const fields = (shows: (key: string) => boolean) => (
        <Fields editor={editor} schema={own ?? {}} path={item.path} shows={shows} />
    );
    return (
        <section class="inspector" aria-label="Selected item">
            <header>
                <h2>{item.label}</h2>
                {item.kind === 'brush' && (
                    <IconButton
                        icon={ArrowUp}
                        label="Apply earlier"
                        disabled={index === 0}
                        onClick={reorder.bind(null, -1)}
                    />
                )}
                {item.kind === 'brush' && (
                    <IconButton
                        icon={ArrowDown}
                        label="Apply later"
                        disabled={index + 1 === listAt(editor.document.value, ...list).length}
                        onClick={reorder.bind(null, 1)}
                    />
                )}
                <IconButton
                    icon={Trash2}
                    label="Delete"
                    onClick={() => {
                        editor.deleteSelected();
                    }}
                />
            </header>
            {fields(isMain)}
            {item.kind === 'brush' && <Fold title="More keys">{fields((key) => !isMain(key))}</Fold>}
        </section>
    );
}

function Items({editor, schema}: {editor: Editor; schema: Schema}): JSX.Element {
    const shown = useSignal(ROWS_AT_ONCE);
    const [items, selected] = [editor.items.value, editor.selected.value];
    return (
        <>
            <ol class="items" aria-label="Brushes in order, and then lakes and trees">
                {items.slice(0, shown.value).map((item) => (
                    <Row editor={editor} item={item} />
                ))}
                {items.length > shown.value && (
                    <li>
                        <button onClick={() => (shown.value *= 2)}>Show more of {items.length}</button>
                    </li>
                )}
            </ol>
            {items.length === 0 && (
                <p class="empty">
                    Roads, lakes and all else that you place are listed here. Take a tool on the left, and click the
                    ground.
                </p>
            )}
            {selected && <Inspector key={selected.kind} editor={editor} item={selected} schema={schema} />}
        </>
    );
}

function Settings({editor, schema}: {editor: Editor; schema: Schema}): JSX.Element {
    const fields = (folds: boolean) => (
        <Fields
            editor={editor}
            schema={schema}
            path={[]}
            shows={(key, member) => !NOT_SETTINGS.includes(key) && (isGroup(member) || isGroupList(member)) === folds}
        />
    );
    return (
        <>
            <Fold title="Terrain">{fields(false)}</Fold>
            {fields(true)}
        </>
    );
}

export function Sidebar({editor}: {editor: Editor}): JSX.Element {
    const tab = useSignal('Items');
    const schema = editor.project.schema.value;
    const Panel = tab.value === 'Items' ? Items : Settings;
    return (
        <aside>
            <nav aria-label="Panels">
                {['Items', 'Settings'].map((name) => (
                    <button aria-pressed={name === tab.value} onClick={() => (tab.value = name)}>
                        {name}
                    </button>
                ))}
            </nav>
            <div class="panel">{schema && editor.document.value && <Panel editor={editor} schema={schema} />}</div>
            <p class="help" aria-live="polite">
                {help}
            </p>
        </aside>
    );
}
