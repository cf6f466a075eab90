/** Panels that are made from the document's schema, so that a new key needs no code here. */
import {signal, useSignal, type Signal} from '@preact/signals';
import {ChevronRight, Plus, RotateCcw, Trash2} from 'lucide-preact';
import type {ComponentChildren, JSX} from 'preact';
import {useId} from 'preact/hooks';
import type {Editor} from '../editor.js';
import {relativeAddress} from '../server/addresses.js';
import {isObject, listAt, membersOf, valueAt, type Json, type Path} from '../text/json.js';
import type {Schema} from '../text/schema.js';
import {textOf} from '../tools/items.js';
import {IconButton} from './buttons.js';
import {Control} from './controls.js';
import {allows, isGroup, isGroupList, starterFor, titleOf} from './schema.js';

/** A longer list is for the picture and the text editor. */
const MOST_ROWS = 100;

/** The description of the key that has the pointer or the focus. */
export const help = signal('Point at a setting to read what it does.');

interface FieldProps {
    readonly editor: Editor;
    readonly schema: Schema;
    readonly path: Path;
}

const keyOf = (path: Path): string => String(path.findLast((step) => typeof step === 'string'));

function set({editor, path}: FieldProps, value: Json | undefined): void {
    const verb = value === undefined ? 'Remove' : 'Set';
    editor.set(`${verb} ${titleOf(keyOf(path)).toLowerCase()}`, path, value);
}

function explain(schema: Schema): Record<'onPointerEnter' | 'onFocusIn', () => void> {
    const show = () => void (help.value = schema.description ?? '');
    return {onPointerEnter: show, onFocusIn: show};
}

function problemAt({editor, path}: FieldProps): boolean {
    const pointer = path.map((step) => `/${step}`).join('');
    return editor.project.problems.value.some(
        (problem) => problem.severity === 'error' && `${problem.pointer ?? ''}/`.startsWith(`${pointer}/`),
    );
}

function suggest({editor, schema, path}: FieldProps): readonly string[] {
    if (/^(layers?|fallback)$/.test(keyOf(path))) {
        return editor.scene.value?.terrain.info.layers ?? [];
    }
    const assets = allows(schema, 'string') && keyOf(path) !== 'name' ? (editor.project.addresses.value ?? []) : [];
    const files = assets.filter((address) => !/\.(json|sculpt)$/i.test(address)).slice(0, MOST_ROWS);
    return [...(schema.examples ?? []), ...files.map(relativeAddress.bind(null, editor.session.value?.address ?? ''))];
}

function Field(props: FieldProps): JSX.Element {
    const {editor, schema, path} = props;
    const id = useId();
    const label = titleOf(keyOf(path));
    const value = valueAt(editor.document.value, path);
    return (
        <div
            class="field"
            data-set={value !== undefined}
            data-wrong={problemAt(props)}
            title={schema.description}
            {...explain(schema)}
        >
            <label for={id}>{label}</label>
            <div class="control">
                <Control
                    {...{id, label, schema, value}}
                    suggestions={suggest(props)}
                    onChange={set.bind(null, props)}
                />
            </div>
            {value !== undefined && (
                <IconButton
                    icon={RotateCcw}
                    label={`Reset ${label.toLowerCase()}`}
                    onClick={set.bind(null, props, undefined)}
                />
            )}
        </div>
    );
}

interface FoldProps {
    readonly title: string;
    readonly schema?: Schema;
    readonly isSet?: boolean;
    readonly isWrong?: boolean;
    readonly actions?: ComponentChildren;
    /** For a parent that opens it too. */
    readonly opened?: Signal<boolean>;
    readonly children: ComponentChildren;
}

/** Its contents are made only while it is open. */
export function Fold(props: FoldProps): JSX.Element {
    const own = useSignal(false);
    const {title, schema = {}, isSet = true, isWrong = false, opened: isOpen = own, actions, children} = props;
    return (
        <section class="fold" aria-label={title} data-set={isSet} data-wrong={isWrong}>
            <header {...explain(schema)}>
                <button aria-expanded={isOpen.value} onClick={() => (isOpen.value = !isOpen.value)}>
                    <ChevronRight size={14} />
                    <span>{title}</span>
                </button>
                {actions}
            </header>
            {isOpen.value && <div class="inside">{children}</div>}
        </section>
    );
}

/** What has just been added opens, as its keys are the next thing to set. */
function Group(props: FieldProps & {title?: string; isNew?: boolean}): JSX.Element {
    const {editor, schema, path, title = titleOf(keyOf(path)), isNew = false} = props;
    const opened = useSignal(isNew);
    const isSet = valueAt(editor.document.value, path) !== undefined;
    const add = () => {
        opened.value = true;
        set(props, starterFor(schema, editor.document.value ?? {}, keyOf(path)));
    };
    const action = isSet ? (
        <IconButton icon={Trash2} label={`Remove ${title.toLowerCase()}`} onClick={set.bind(null, props, undefined)} />
    ) : (
        <IconButton icon={Plus} label={`Add ${title.toLowerCase()}`} onClick={add} />
    );
    return (
        <Fold {...{title, schema, isSet, opened}} isWrong={problemAt(props)} actions={action}>
            <Fields {...props} />
        </Fold>
    );
}

function GroupList(props: FieldProps): JSX.Element {
    const {editor, schema, path} = props;
    const entries = listAt(editor.document.value, ...path);
    const items = schema.items ?? {};
    const title = titleOf(keyOf(path));
    const added = useSignal(-1);
    const add = () => {
        added.value = entries.length;
        set({...props, path: [...path, entries.length]}, starterFor(items, editor.document.value ?? {}, keyOf(path)));
    };
    const nameOf = (entry: Json, i: number) =>
        (isObject(entry) &&
            textOf(entry.name ?? membersOf(entry).find(([, value]) => typeof value === 'string')?.[1])) ||
        `Number ${i + 1}`;
    return (
        <Fold
            title={title}
            schema={schema}
            isSet={entries.length > 0}
            isWrong={problemAt(props)}
            actions={<span class="count">{entries.length || ''}</span>}
        >
            {entries.slice(0, MOST_ROWS).map((entry, i) => (
                <Group
                    editor={editor}
                    schema={items}
                    path={[...path, i]}
                    title={nameOf(entry, i)}
                    isNew={i === added.value}
                />
            ))}
            <button class="add" onClick={add}>
                <Plus size={14} /> Add to {title.toLowerCase()}
            </button>
        </Fold>
    );
}

/** The members of an object that `shows` lets through: its plain values, and then its groups. */
export function Fields({
    editor,
    schema,
    path,
    shows = () => true,
}: FieldProps & {shows?: (key: string, member: Schema) => boolean}): JSX.Element {
    const members = Object.entries(schema.properties ?? {}).filter(
        ([key, member]) =>
            shows(key, member) && (!member.deprecated || valueAt(editor.document.value, [...path, key]) !== undefined),
    );
    const rows = members.map(([key, member]) => {
        const Row = isGroup(member) ? Group : isGroupList(member) ? GroupList : Field;
        return <Row key={key} editor={editor} schema={member} path={[...path, key]} />;
    });
    return <>{[...rows.filter(({type}) => type === Field), ...rows.filter(({type}) => type !== Field)]}</>;
}
