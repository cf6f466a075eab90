// src/cli/console.h, and the calls of WASI that the C library makes. Standard streams belong to the starting thread.
import {closeSync, writeSync} from 'node:fs';
import {attempt, counted, ERRNO} from './errno.js';
import type {Memory} from './memory.js';
import {PENDING, SIGNAL, type Message, type WorkerData} from './messages.js';

const LAST_STANDARD_STREAM = 2;

export function consoleImports({signals, errorsGoToTerminal}: WorkerData): WebAssembly.ModuleImports {
    return {
        cli_interrupted: (): number => Atomics.load(signals, SIGNAL.interrupted),
        cli_errors_go_to_terminal: (): boolean => errorsGoToTerminal,
        cli_seconds: (): number => performance.now() / 1000,
        karst_sleep: (milliseconds: number): unknown => Atomics.wait(signals, SIGNAL.interrupted, 0, milliseconds),
    };
}

export function wasiImports(
    memory: Memory,
    {signals}: WorkerData,
    send: (message: Message) => void,
): WebAssembly.ModuleImports {
    function ask(message: Message): number {
        Atomics.store(signals, SIGNAL.answer, PENDING);
        send(message);
        Atomics.wait(signals, SIGNAL.answer, PENDING);
        return Atomics.load(signals, SIGNAL.answer);
    }

    function vectors(address: number, count: number): Buffer[] {
        const list = memory.bytes(address, count * 8);
        return Array.from({length: count}, (_, i) =>
            memory.bytes(list.readUInt32LE(i * 8), list.readUInt32LE(i * 8 + 4)),
        );
    }

    /** Stores a count, or turns a negative one into an errno. */
    function give(count: number, address: number): number {
        memory.bytes(address, 4).writeUInt32LE(Math.max(count, 0));
        return Math.max(-count, 0);
    }

    return {
        fd_write: (stream: number, list: number, count: number, written: number): number =>
            give(ask({kind: 'write', stream, bytes: new Uint8Array(Buffer.concat(vectors(list, count)))}), written),
        fd_read(_stream: number, list: number, count: number, read: number): number {
            const into = vectors(list, count).find(({length}) => length > 0);
            return give(into ? ask({kind: 'read', into}) : 0, read);
        },
        fd_pwrite(file: number, list: number, count: number, offset: bigint, written: number): number {
            const bytes = Buffer.concat(vectors(list, count));
            return give(
                counted(() => writeSync(file, bytes, 0, bytes.length, Number(offset))),
                written,
            );
        },
        fd_close: (file: number): number =>
            attempt(() => {
                if (file > LAST_STANDARD_STREAM) {
                    closeSync(file);
                }
            }),
        clock_time_get(_clock: number, _precision: bigint, time: number): number {
            memory.bytes(time, 8).writeBigUInt64LE(BigInt(Date.now()) * 1_000_000n);
            return 0;
        },
        environ_sizes_get: (count: number, size: number): number => give(0, count) || give(0, size),
        environ_get: (): number => 0,
        fd_seek: (): number => ERRNO.ENOSYS,
        fd_pread: (): number => ERRNO.ENOSYS,
    };
}
