/** How C's values cross to and from TypeScript. The generated bindings.ts is made of these parts. */
import type {Runtime} from './runtime.js';

/** Of a byte in a module's memory; 0 is NULL. */
export type Address = number;

/** A C type, which is read as a `Read` and written from a `Given`. */
export interface CType<Read, Given = Read> {
    readonly size: number;
    read(runtime: Runtime, at: Address): Read;
    write(runtime: Runtime, at: Address, value: Given): void;
}

export interface Struct<Read, Given> extends CType<Read, Given> {
    /** The offset of each field, for code that cannot afford an object. */
    readonly at: Readonly<Record<keyof Read, number>>;
}

type AnyType = CType<unknown, unknown>;

const encoder = new TextEncoder();

/** Each type has a function of its own to read with, which an engine can inline. */
function scalar<T>(
    size: number,
    read: CType<T>['read'],
    set: (this: DataView, at: Address, value: T, littleEndian: boolean) => void,
): CType<T> {
    return {
        size,
        read,
        write({view}, at, value) {
            set.call(view, at, value, true);
        },
    };
}

/* eslint-disable @typescript-eslint/unbound-method -- scalar() calls each with a view. */
const {prototype: VIEW} = DataView;
export const i8 = /* @__PURE__ */ scalar(1, ({view}, at) => view.getInt8(at), VIEW.setInt8);
export const u8 = /* @__PURE__ */ scalar(1, ({view}, at) => view.getUint8(at), VIEW.setUint8);
export const i16 = /* @__PURE__ */ scalar(2, ({view}, at) => view.getInt16(at, true), VIEW.setInt16);
export const u16 = /* @__PURE__ */ scalar(2, ({view}, at) => view.getUint16(at, true), VIEW.setUint16);
export const i32 = /* @__PURE__ */ scalar(4, ({view}, at) => view.getInt32(at, true), VIEW.setInt32);
export const u32 = /* @__PURE__ */ scalar(4, ({view}, at) => view.getUint32(at, true), VIEW.setUint32);
export const i64 = /* @__PURE__ */ scalar(8, ({view}, at) => view.getBigInt64(at, true), VIEW.setBigInt64);
export const u64 = /* @__PURE__ */ scalar(8, ({view}, at) => view.getBigUint64(at, true), VIEW.setBigUint64);
export const f32 = /* @__PURE__ */ scalar(4, ({view}, at) => view.getFloat32(at, true), VIEW.setFloat32);
export const f64 = /* @__PURE__ */ scalar(8, ({view}, at) => view.getFloat64(at, true), VIEW.setFloat64);
/* eslint-enable @typescript-eslint/unbound-method */

export const bool: CType<boolean> = {
    size: 1,
    read: ({view}, at) => view.getUint8(at) !== 0,
    write({view}, at, value) {
        view.setUint8(at, value ? 1 : 0);
    },
};

/** Text and arrays are copied in for the length of the call. Anything else crosses as it is. */
function lend(runtime: Runtime, value: unknown): unknown {
    const data = typeof value === 'string' ? encoder.encode(`${value}\0`) : value;
    return ArrayBuffer.isView(data) ? runtime.temporary(data) : data;
}

export const pointer: CType<Address, Address | string | ArrayBufferView> = {
    size: 4,
    read: ({view}, at) => view.getUint32(at, true),
    write(runtime, at, value) {
        const address = lend(runtime, value) as Address;
        runtime.view.setUint32(at, address, true);
    },
};

/** Text in a `char` array, cut to fit. */
export function chars(size: number): CType<string> {
    return {
        size,
        read: (runtime, at) => runtime.text(at),
        write({bytes}, at, text) {
            bytes[at + encoder.encodeInto(text, bytes.subarray(at, at + size - 1)).written] = 0;
        },
    };
}

/** Items past `length` are dropped. */
export function array<Read, Given>(item: CType<Read, Given>, length: number): CType<Read[], ArrayLike<Given>> {
    return {
        size: item.size * length,
        read: (runtime, at) => Array.from({length}, (_, i) => item.read(runtime, at + i * item.size)),
        write(runtime, at, items) {
            for (let i = 0; i < Math.min(items.length, length); i++) {
                item.write(runtime, at + i * item.size, items[i] as Given);
            }
        },
    };
}

/**
 * A description names its `init` function, whose defaults stand for the keys that are absent or undefined. It is seldom
 * read. Any other struct has a reader of its own, which is quicker.
 */
export function struct<Read, Given>(
    size: number,
    // Not an object: one with the keys x, y and z would make V8 box the numbers of every vector.
    layout: [key: keyof Read & string, offset: number, type: AnyType][],
    initOrReader: string | CType<Read>['read'],
): Struct<Read, Given> {
    const fields = layout.map(([key, offset, type]) => ({key, offset, type}));
    const readFields = (runtime: Runtime, at: Address) =>
        Object.fromEntries(fields.map(({key, offset, type}) => [key, type.read(runtime, at + offset)])) as Read;
    const [init, read] = typeof initOrReader === 'string' ? [initOrReader, readFields] : ['', initOrReader];
    return {
        size,
        at: Object.fromEntries(fields.map(({key, offset}) => [key, offset])) as Record<keyof Read, number>,
        read,
        write(runtime, at, given) {
            const values = given as Record<string, unknown>;
            if (init) {
                runtime.function(init)(at, size);
            }
            for (const {key, offset, type} of fields) {
                // A vector that is given as undefined is a mistake, which must not pass for the origin.
                if (!init || values[key] !== undefined || ('at' in type && key in values)) {
                    type.write(runtime, at + offset, values[key]);
                }
            }
        },
    };
}

export type CFunction = (...values: unknown[]) => unknown;

/** Makes a call, with whatever parameters its result needs, and gives that result. */
type Returns<T> = (runtime: Runtime, call: CFunction, values: unknown[]) => T;

export const returnsRaw: Returns<never> = (_, call, values) => call(...values) as never;

export const returnsFlag: Returns<boolean> = (_, call, values) => call(...values) !== 0;

export const returnsUnsigned: Returns<never> = (_, call, values) => {
    const result = call(...values) as number | bigint;
    return (typeof result === 'bigint' ? BigInt.asUintN(64, result) : result >>> 0) as never;
};

/** NULL is empty. */
export const returnsText: Returns<string> = (runtime, call, values) => runtime.text(call(...values) as Address);

/** For a karst_status and a last `karst_error *`: a failure is thrown. */
export const returnsStatus: Returns<void> = (runtime, call, values) => {
    runtime.check(call(...values, runtime.error) as number);
};

/** The same, with a `T **` before the error. */
export const returnsCreated: Returns<Address> = (runtime, call, values) => {
    const created = runtime.temporary(pointer.size);
    returnsStatus(runtime, call, [...values, created]);
    return pointer.read(runtime, created);
};

export function returnsStruct<T>(type: CType<T, never>): Returns<T> {
    return (runtime, call, values) => {
        const result = runtime.temporary(type.size);
        call(result, ...values);
        return type.read(runtime, result);
    };
}

/** A copy of what the result points to. Where that may be NULL, call `runtime.core` instead. */
export function returnsPointed<T>(type: CType<T, never>): Returns<T> {
    return (runtime, call, values) => type.read(runtime, call(...values) as Address);
}

/** One struct, an array of them, or the address of either. */
function lendStructs(runtime: Runtime, type: AnyType, value: unknown): Address {
    if (typeof value === 'number') {
        return value;
    }
    const items = Array.isArray(value) ? value : [value];
    const address = runtime.temporary(type.size * items.length);
    items.forEach((item, i) => {
        type.write(runtime, address + i * type.size, item);
    });
    return address;
}

/** `structs` has the type of each parameter that is a struct, or points to one. */
export function bind<T>(name: string, structs: (AnyType | null)[], returns: Returns<T>) {
    return (runtime: Runtime, ...given: unknown[]): T =>
        runtime.withTemporaries(() => {
            const values = structs.map((type, i) =>
                type ? lendStructs(runtime, type, given[i]) : lend(runtime, given[i]),
            );
            return returns(runtime, runtime.function(name), values);
        });
}
