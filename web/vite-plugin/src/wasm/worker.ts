// One thread of the program. The C beside this is in ../../wasm/, where node.h declares what the two share.
import {watch, type FSWatcher} from 'node:fs';
import {setImmediate} from 'node:timers/promises';
import {parentPort, receiveMessageOnPort, workerData, type MessagePort} from 'node:worker_threads';
import {consoleImports, wasiImports} from './console.js';
import {diskImports, locate, ON_WINDOWS} from './disk.js';
import {attempt, ERRNO} from './errno.js';
import {hashImports} from './hashing.js';
import {Memory} from './memory.js';
import type {Message, Upload, WorkerData} from './messages.js';

/** The watcher says itself when a burst of changes is over, which is within half a second of the last. */
const POLL_MILLISECONDS = 4;
const POLLS_AFTER_A_CHANGE = 200;

interface Exports {
    readonly __indirect_function_table: WebAssembly.Table;
    readonly __stack_pointer: WebAssembly.Global;
    readonly __tls_base: WebAssembly.Global;
    readonly karst_node_is_on_windows: WebAssembly.Global;
    __wasm_call_ctors(): void;
    __wasm_init_tls(storage: number): void;
    __main_argc_argv(count: number, parameters: number): number;
    fflush(stream: number): number;
    malloc(size: number): number;
    free(address: number): void;
    node_help(): void;
    node_notice(watch: number, name: number, cameOrWent: boolean): void;
    node_dev_open(optionsFile: number): number;
    node_dev_update(settle: boolean): number;
    node_dev_write(address: number, expectedTag: number, data: number, size: number, keepsBackup: boolean): void;
}

// A Worker starts before it is known what it will do. The flag is raised when that has been sent.
Atomics.wait(workerData as Int32Array, 0, 0);
const data = receiveMessageOnPort(parentPort as MessagePort)?.message as WorkerData;
const memory = new Memory(data.memory);
const watches = new Map<number, FSWatcher>();
let pollsLeft = 0;
let settling = false;

function send(message: Message): void {
    parentPort?.postMessage(message);
}

/** With a zero after them. */
function copyIn(bytes: Buffer): number {
    const address = c.malloc(bytes.length + 1);
    if (!address) {
        throw new Error('out of memory');
    }
    const place = memory.bytes(address, bytes.length + 1);
    place[bytes.copy(place)] = 0;
    return address;
}

function withCopy<Result>(bytes: Buffer, use: (address: number) => Result): Result {
    const address = copyIn(bytes);
    const result = use(address);
    c.free(address);
    return result;
}

function visit(callback: number, user: number, name: Buffer, isFile: boolean): boolean {
    const call = c.__indirect_function_table.get(callback) as (user: number, name: number, isFile: boolean) => number;
    return withCopy(name, (address) => call(user, address, isFile) !== 0);
}

function update(settle: boolean): void {
    settling = settle;
    if (!c.node_dev_update(settle)) {
        send({kind: 'exit', status: 1});
    }
}

function write({address, expectedTag, bytes, keepsBackup}: Upload): void {
    const copies = [
        copyIn(Buffer.from(address)),
        copyIn(Buffer.from(expectedTag)),
        copyIn(Buffer.from(bytes)),
    ] as const;
    c.node_dev_write(...copies, bytes.length, keepsBackup);
    for (const copy of copies) {
        c.free(copy);
    }
}

function poll(): void {
    update(false);
    if (--pollsLeft > 0) {
        setTimeout(poll, POLL_MILLISECONDS);
    }
}

function notice(handle: number, event: string, name: Buffer | null): void {
    withCopy(name ?? Buffer.of(), (address) => {
        c.node_notice(handle, name ? address : 0, event === 'rename');
    });
    if (pollsLeft === 0) {
        setTimeout(poll, POLL_MILLISECONDS);
    }
    pollsLeft = POLLS_AFTER_A_CHANGE;
}

function stop(): never {
    throw new Error('the C library aborted');
}

const env = {
    ...diskImports(memory, data.folder, visit),
    ...hashImports(memory),
    ...consoleImports(data),
    memory: data.memory,
    emscripten_resize_heap: (size: number): boolean => memory.growTo(size),
    emscripten_date_now: (): number => Date.now(),
    emscripten_get_now: (): number => performance.now(),
    _tzset_js: (): void => undefined,
    _abort_js: stop,
    exit: stop,
    node_core_count: (): number => data.threadCount,
    node_start_helper(stackTop: number, storage: number): void {
        send({kind: 'start', task: {kind: 'help', stackTop, storage}});
    },
    node_wait: (address: number, expected: number): unknown => Atomics.wait(memory.integer(address), 0, expected),
    node_wake: (address: number, count: number): unknown => Atomics.notify(memory.integer(address), 0, count),
    node_watch: (handle: number, folder: number): number =>
        attempt(() => {
            const watcher = watch(locate(memory.string(folder), data.folder), 'buffer', (event, name) => {
                notice(handle, event, name);
            });
            watches.set(handle, watcher);
            watcher.on('error', () => {
                notice(handle, 'rename', null);
            });
        }),
    node_unwatch(handle: number): void {
        watches.get(handle)?.close();
        watches.delete(handle);
    },
    node_written(status: number, message: number): void {
        send({kind: 'written', status, message: memory.string(message).toString()});
    },
    node_hear(_user: number, name: number, json: number): void {
        send({
            kind: 'event',
            name: memory.string(name).toString(),
            data: memory.string(json).toString(),
            settled: settling,
        });
    },
};
// The libraries refer to more of the system than Karst ever has them use, and libtiff to its codecs' encoders.
const refused = WebAssembly.Module.imports(data.module)
    .filter(({name}) => /^(__syscall_|ZSTD_|lzma_|WebP)/.test(name))
    .map(({name}) => [name, (): number => -ERRNO.ENOSYS] as const);
const c = new WebAssembly.Instance(data.module, {
    env: {...Object.fromEntries(refused), ...env},
    wasi_snapshot_preview1: wasiImports(memory, data, send),
}).exports as unknown as Exports;

const {task} = data;
if (task.kind === 'help') {
    c.__stack_pointer.value = task.stackTop;
    c.__wasm_init_tls(task.storage);
    c.node_help();
} else {
    memory.bytes(c.karst_node_is_on_windows.value as number, 1).fill(Number(ON_WINDOWS));
    c.__wasm_init_tls(c.__tls_base.value as number); // Or C++ could catch no exception on this thread.
    c.__wasm_call_ctors();
}

if (task.kind === 'command') {
    const addresses = ['karst', ...task.parameters].map((text) => copyIn(Buffer.from(text)));
    const status = c.__main_argc_argv(addresses.length, copyIn(Buffer.from(Int32Array.of(...addresses, 0).buffer)));
    c.fflush(0);
    send({kind: 'exit', status});
} else if (task.kind === 'watch' && !c.node_dev_open(copyIn(Buffer.from(task.optionsFile)))) {
    send({kind: 'exit', status: 1});
} else if (task.kind === 'watch') {
    parentPort?.on('message', (request: 'settle' | Upload) => {
        if (request !== 'settle') {
            write(request);
            return;
        }
        // After a whole turn of the loop, the system has told of every earlier change.
        void setImmediate()
            .then(() => setImmediate())
            .then(() => {
                update(true);
            });
    });
}
