/** From text to a karst_json (include/karst/json.h), through JSON.parse. */
import {CODE, KarstError, messageOf} from '../error.js';
import * as c from './bindings.js';
import type {Address} from './marshal.js';
import type {Runtime} from './runtime.js';

const {size: VALUE_SIZE, at: FIELD} = c.karst_json;
const TYPE = c.karst_json_type;
const encoder = new TextEncoder();

function refuse(reason: string, line = 0): KarstError {
    return new KarstError(CODE.document, `not valid JSON: ${reason}`, {line});
}

function parse(bytes: Uint8Array): unknown {
    let text: string;
    try {
        text = new TextDecoder('utf-8', {fatal: true}).decode(bytes);
    } catch {
        throw refuse('it is not UTF-8; save the file as UTF-8');
    }
    try {
        return JSON.parse(text);
    } catch (thrown) {
        const message = messageOf(thrown);
        const position = /position (\d+)/.exec(message)?.[1];
        const line = position ? text.slice(0, Number(position)).split('\n').length : 0;
        const advice = /^\s*</.test(text) ? '; this looks like an HTML page, so check the address' : '';
        throw refuse(message.replace(/\s+/g, ' ') + advice, line);
    }
}

/** The tree takes one allocation, which is returned: its values, then its strings. */
export function parseJson(runtime: Runtime, bytes: Uint8Array): Address {
    const textSize = bytes.length; // Growing the memory empties this view.
    const values: [key: string | undefined, value: unknown][] = [[undefined, parse(bytes)]];
    const counts: number[] = [];
    // Breadth first, which puts the items of each array or object side by side.
    for (const [key, value] of values) {
        if (value === Infinity || value === -Infinity) {
            throw refuse('a number is too large');
        }
        if (key?.includes('\0') || (typeof value === 'string' && value.includes('\0'))) {
            throw refuse('\\u0000 is not allowed');
        }
        const before = values.length;
        for (const [name, item] of Object.entries(typeof value === 'object' && value ? value : {})) {
            values.push([Array.isArray(value) ? undefined : name, item]);
        }
        counts.push(values.length - before);
    }

    // A string is never longer than it was in the text, where its quotes leave room for a terminator.
    const root = runtime.allocate(values.length * VALUE_SIZE + textSize);
    const {view, bytes: memory} = runtime;
    let nextItem = root + VALUE_SIZE;
    let nextString = root + values.length * VALUE_SIZE;
    const putString = (field: Address, text: string) => {
        view.setUint32(field, nextString, true);
        nextString += encoder.encodeInto(`${text}\0`, memory.subarray(nextString)).written;
    };
    memory.fill(0, root, nextString);
    values.forEach(([key, value], index) => {
        const at = root + index * VALUE_SIZE;
        const count = counts[index] ?? 0;
        if (key !== undefined) {
            putString(at + FIELD.key, key);
        }
        if (typeof value === 'boolean') {
            view.setUint32(at + FIELD.type, TYPE.boolean, true);
            view.setUint8(at + FIELD.boolean, Number(value));
        } else if (typeof value === 'number') {
            view.setUint32(at + FIELD.type, TYPE.number, true);
            view.setFloat64(at + FIELD.number, value, true);
        } else if (typeof value === 'string') {
            view.setUint32(at + FIELD.type, TYPE.string, true);
            putString(at + FIELD.string, value);
        } else if (value !== null) {
            view.setUint32(at + FIELD.type, Array.isArray(value) ? TYPE.array : TYPE.object, true);
            view.setUint32(at + FIELD.count, count, true);
            view.setUint32(at + FIELD.items, nextItem, true);
            nextItem += count * VALUE_SIZE;
        }
    });
    return root;
}
