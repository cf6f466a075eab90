/**
 * The smallest edit that makes a text mean another value. Comments, order and layout stay. jsonc-parser's own `modify`
 * is not used, as it either formats all the lines that it touches or writes without spaces.
 */
import {applyEdits, findNodeAtLocation, getNodeValue, type Edit, type Node} from 'jsonc-parser';
import {areEqual, isList, isObject, membersOf, parseSyntax, type Json, type JsonRecord, type Path} from './json.js';
import {layoutOf, LINE_WIDTH, print, printOnOneLine, type Entry} from './print.js';

/** From the end of an item that is the last on its line: its comma and its comments. */
const REST_OF_LINE = /[ \t]*,?(?:[ \t]|\/\*.*?\*\/)*(?:\/\/.*)?(?=[\r\n])/y;

const endOf = ({offset, length}: Node): number => offset + length;
const splice = (start: number, end: number, content = ''): Edit => ({offset: start, length: end - start, content});

function matchEnd(pattern: RegExp, text: string, start: number): number | undefined {
    pattern.lastIndex = start;
    return pattern.test(text) ? pattern.lastIndex : undefined;
}

function lineStart(text: string, offset: number): number {
    return Math.max(text.lastIndexOf('\n', offset - 1), text.lastIndexOf('\r', offset - 1)) + 1;
}

function indentAt(text: string, offset: number): string {
    return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
}

/** The offset of the comma after an item, if it has one. */
function commaAfter(text: string, item: Node): number | undefined {
    const limit = item.parent?.children?.[item.parent.children.indexOf(item) + 1]?.offset ?? endOf(item.parent ?? item);
    const gap = text
        .slice(endOf(item), limit)
        .replace(/\/\*[^]*?\*\/|\/\/.*/g, (comment) => ' '.repeat(comment.length));
    return gap.includes(',') ? endOf(item) + gap.indexOf(',') : undefined;
}

function insertFirst(text: string, container: Node, entry: Entry): Edit {
    const layout = layoutOf(text);
    const [first] = container.children ?? [];
    const {offset} = first ?? container;
    const indent = indentAt(text, offset);
    const column = offset - lineStart(text, offset);
    if (first) {
        const gap = column === indent.length ? layout.lineBreak + indent : ' ';
        return splice(offset, offset, `${print(entry, layout, indent, column)},${gap}`);
    }
    if (text.slice(offset + 1, endOf(container) - 1).trim()) {
        return splice(offset + 1, offset + 1, ` ${printOnOneLine(entry)}`); // Before the comments that it holds.
    }
    const value = entry.key === undefined ? [entry.value] : {[entry.key]: entry.value};
    return splice(offset, endOf(container), print({value}, layout, indent, column));
}

function insertAfter(text: string, container: Node, item: Node, entry: Entry): Edit[] {
    const layout = layoutOf(text);
    const end = endOf(item);
    const comma = commaAfter(text, item);
    const lineEnd = matchEnd(REST_OF_LINE, text, end);
    const sharesFirstLine = lineStart(text, item.offset) === lineStart(text, container.offset);
    const indent = indentAt(text, item.offset) + (sharesFirstLine ? layout.indentStep : '');
    const ownLine = layout.lineBreak + indent + print(entry, layout, indent);
    if (lineEnd !== undefined && (comma ?? 0) < lineEnd) {
        return comma === undefined
            ? [splice(end, lineEnd, `,${text.slice(end, lineEnd)}${ownLine}`)]
            : [splice(lineEnd, lineEnd, `${ownLine},`)];
    }
    const inline = ` ${printOnOneLine(entry)}`;
    const lineLength = end - lineStart(text, end) + (/^.*/.exec(text.slice(end))?.[0].length ?? 0);
    return [splice(end, end, `,${lineLength + inline.length < LINE_WIDTH ? inline : ownLine}`)];
}

function insert(text: string, container: Node, index: number, entry: Entry): Edit[] {
    const previous = container.children?.[index - 1];
    return previous ? insertAfter(text, container, previous, entry) : [insertFirst(text, container, entry)];
}

function remove(text: string, container: Node, item: Node): Edit[] {
    const items = container.children ?? [];
    const [previous, next] = [items[items.indexOf(item) - 1], items[items.indexOf(item) + 1]];
    const before = text.slice(previous ? endOf(previous) : container.offset + 1, item.offset);
    const after = text.slice(endOf(item), next?.offset ?? endOf(container) - 1);
    const isBare = (gap: string) => !gap.includes('/');
    const breaks = (gap: string) => /[\r\n]/.test(gap);
    if (next && isBare(after) && (!previous || breaks(before) || !breaks(after))) {
        return [splice(item.offset, next.offset)];
    }
    if (isBare(before) && (previous || (isBare(after) && !next))) {
        return [previous ? splice(endOf(previous), endOf(item)) : splice(container.offset + 1, endOf(container) - 1)];
    }
    // Comments lie beside it, and they stay.
    const comma = commaAfter(text, item) ?? (previous && commaAfter(text, previous));
    const end = comma === endOf(item) ? comma + 1 : endOf(item);
    const start = lineStart(text, item.offset);
    const lineEnd = text.slice(start, item.offset).trim() ? undefined : matchEnd(/[ \t]*(\r\n|\r|\n)/y, text, end);
    const removal = lineEnd === undefined ? splice(item.offset, end) : splice(start, lineEnd);
    return comma === undefined || comma === endOf(item) ? [removal] : [removal, splice(comma, comma + 1)];
}

function editObject(text: string, node: Node, wanted: JsonRecord): Edit[] {
    const properties = node.children ?? [];
    const keys = properties.map(({children}) => String(children?.[0]?.value));
    const gone = properties.find((_, i) => wanted[keys[i] ?? ''] === undefined);
    const [key, value] = membersOf(wanted).find(([name]) => !keys.includes(name)) ?? [];
    if (key !== undefined && value !== undefined) {
        return insert(text, node, properties.length, {key, value});
    }
    return gone
        ? remove(text, node, gone)
        : properties.flatMap(({children}, i) => edit(text, children?.[1], wanted[keys[i] ?? '']));
}

function editList(text: string, node: Node, wanted: readonly Json[]): Edit[] {
    const items = node.children ?? [];
    if (items.length === wanted.length) {
        return items.flatMap((item, i) => edit(text, item, wanted[i]));
    }
    let same = 0;
    while (same < items.length && areEqual(getNodeValue(items[same] as Node) as Json, wanted[same])) {
        same++;
    }
    const index = Math.min(same, items.length - 1);
    return items.length > wanted.length
        ? remove(text, node, items[index] as Node)
        : insert(text, node, same, {value: wanted[same] ?? null});
}

/** At most one item comes or goes in each object or list, so that no two edits meet. */
function edit(text: string, node: Node | undefined, wanted: Json = null): Edit[] {
    if (node?.type === 'object' && isObject(wanted)) {
        return editObject(text, node, wanted);
    }
    if (node?.type === 'array' && isList(wanted)) {
        return editList(text, node, wanted);
    }
    if (!node || (!node.children && node.value === wanted)) {
        return [];
    }
    const column = node.offset - lineStart(text, node.offset);
    return [
        splice(node.offset, endOf(node), print({value: wanted}, layoutOf(text), indentAt(text, node.offset), column)),
    ];
}

/** The text must parse. */
export function rewrite(text: string, wanted: JsonRecord): string {
    const edits = edit(text, parseSyntax(text), wanted);
    return edits.length === 0 ? text : rewrite(applyEdits(text, edits), wanted);
}

/** Swaps an item of a list with the next. The lines of comments right above each go with it. */
export function swapWithNext(text: string, list: Path, index: number): string {
    const root = parseSyntax(text);
    const pair = (root && findNodeAtLocation(root, [...list]))?.children?.slice(index, index + 2) ?? [];
    const ownsItsLines = pair.every(({offset}) => !text.slice(lineStart(text, offset), offset).trim());
    const [first, second] = pair.map((item) => {
        const comments = /(?<=[\r\n][ \t]*)(?:\/\/.*(?:\r\n|\r|\n)[ \t]*)*$/.exec(text.slice(0, item.offset));
        const start = ownsItsLines ? (comments?.index ?? item.offset) : item.offset;
        return splice(start, endOf(item), text.slice(start, endOf(item)));
    });
    return first && second
        ? applyEdits(text, [
              {...first, content: second.content},
              {...second, content: first.content},
          ])
        : text;
}
