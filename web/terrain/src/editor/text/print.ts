/** New values, laid out as people write them in the presets: on one line where they fit, and filled lines where not. */
import {isList, isObject, membersOf, type Json} from './json.js';

export const LINE_WIDTH = 120;

/** The habits of one text. */
export interface TextLayout {
    readonly lineBreak: string;
    readonly indentStep: string;
}

export function layoutOf(text: string): TextLayout {
    return {lineBreak: /\r\n|\r|\n/.exec(text)?.[0] ?? '\n', indentStep: /^([ \t]+)"/m.exec(text)?.[1] ?? '  '};
}

/** A value, with its key when it is a member of an object. */
export interface Entry {
    readonly key?: string;
    readonly value: Json;
}

function entriesOf(value: Json): Entry[] {
    if (isObject(value)) {
        return membersOf(value).map(([key, member]) => ({key, value: member}));
    }
    return isList(value) ? value.map((item) => ({value: item})) : [];
}

function labelOf({key}: Entry): string {
    return key === undefined ? '' : `${JSON.stringify(key)}: `;
}

export function printOnOneLine(entry: Entry): string {
    const inside = entriesOf(entry.value).map(printOnOneLine).join(', ');
    const value = !inside ? JSON.stringify(entry.value) : isList(entry.value) ? `[${inside}]` : `{ ${inside} }`;
    return labelOf(entry) + value;
}

/** It starts at `column` of a line that has this `indent`. A list of objects at the top has a line for each. */
export function print(entry: Entry, layout: TextLayout, indent: string, column = indent.length): string {
    const line = printOnOneLine(entry);
    const entries = entriesOf(entry.value);
    const inner = indent + layout.indentStep;
    const newLine = layout.lineBreak + inner;
    const fits = column + line.length < LINE_WIDTH;
    if (isList(entry.value) && isObject(entry.value[0]) && (!fits || indent === layout.indentStep)) {
        const items = entries.map((item) => newLine + print(item, layout, inner));
        return `${labelOf(entry)}[${items.join(',')}${layout.lineBreak}${indent}]`;
    }
    if (fits || entries.length === 0) {
        return line;
    }
    let text = labelOf(entry) + (isList(entry.value) ? '[' : '{ ');
    let end = column + text.length;
    for (const [i, item] of entries.entries()) {
        const wraps = i > 0 && end + printOnOneLine(item).length + 5 > LINE_WIDTH;
        const piece = wraps
            ? `,${newLine}${print(item, layout, inner)}`
            : (i > 0 ? ', ' : '') + print(item, layout, inner, end);
        const lastBreak = piece.lastIndexOf(layout.lineBreak);
        end = lastBreak < 0 ? end + piece.length : piece.length - lastBreak - layout.lineBreak.length;
        text += piece;
    }
    return text + (isList(entry.value) ? ']' : ' }');
}
