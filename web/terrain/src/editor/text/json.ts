/** A document as plain values, which are never changed in place. */
import {getNodeValue, parseTree, type Node, type ParseError} from 'jsonc-parser';

export type Json = null | boolean | number | string | readonly Json[] | JsonRecord;
export interface JsonRecord {
    readonly [key: string]: Json | undefined;
}
export type Path = readonly (string | number)[];

export function isList(value: Json | undefined): value is readonly Json[] {
    return Array.isArray(value);
}

export function isObject(value: Json | undefined): value is JsonRecord {
    return typeof value === 'object' && value !== null && !isList(value);
}

export function membersOf(object: JsonRecord): [string, Json][] {
    return Object.entries(object).filter((member): member is [string, Json] => member[1] !== undefined);
}

/** The order of keys does not count. */
export function areEqual(a: Json | undefined, b: Json | undefined): boolean {
    if (isList(a) && isList(b)) {
        return a === b || (a.length === b.length && a.every((item, i) => areEqual(item, b[i])));
    }
    if (isObject(a) && isObject(b)) {
        return a === b || [...Object.keys(a), ...Object.keys(b)].every((key) => areEqual(a[key], b[key]));
    }
    return a === b;
}

export function valueAt(value: Json | undefined, path: Path): Json | undefined {
    return path.reduce<Json | undefined>(
        (within, step) => (isList(within) ? within[Number(step)] : isObject(within) ? within[step] : undefined),
        value,
    );
}

/** Empty unless there is a list. */
export function listAt(value: Json | undefined, ...path: Path): readonly Json[] {
    const list = valueAt(value, path);
    return isList(list) ? list : [];
}

export function numberOr(value: Json | undefined, fallback: number): number {
    return typeof value === 'number' ? value : fallback;
}

function replaced(within: Json | undefined, [step, ...rest]: Path, value: Json | undefined): Json | undefined {
    if (step === undefined) {
        return value;
    }
    const inner = replaced(valueAt(within, [step]), rest, value);
    return typeof step === 'number'
        ? listAt(within).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]))
        : {...(isObject(within) ? within : {}), [step]: inner};
}

/** A copy with a value set, or with `undefined` removed. Objects and lists on the way are made as needed. */
export function withValue(object: JsonRecord, path: Path, value: Json | undefined): JsonRecord {
    return replaced(object, path, value) as JsonRecord;
}

function parse(text: string): {root: Node | undefined; errors: ParseError[]} {
    const errors: ParseError[] = [];
    return {root: parseTree(text.replace(/^\uFEFF/, ' '), errors, {allowTrailingComma: true}), errors};
}

/** Undefined unless the text is one object, in JSON with comments. */
export function parseSyntax(text: string): Node | undefined {
    const {root, errors} = parse(text);
    return errors.length === 0 && root?.type === 'object' ? root : undefined;
}

/** Of the first one, from 1; 0 when there is none. */
export function lineOfSyntaxError(text: string): number {
    const [first] = parse(text).errors;
    return first ? text.slice(0, first.offset).split('\n').length : 0;
}

export function parseDocument(text: string): JsonRecord | undefined {
    const root = parseSyntax(text);
    return root && (getNodeValue(root) as JsonRecord);
}
