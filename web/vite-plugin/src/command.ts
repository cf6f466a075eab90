#!/usr/bin/env node
// `npx karst`: the karst command, on this process's arguments and streams.
import {promisify} from 'node:util';
import {ERRNO} from './wasm/errno.js';
import {Program} from './wasm/program.js';

let input: AsyncIterator<Buffer, undefined> | undefined;
let unread: Buffer = Buffer.of();
const interruption = new Promise<undefined>((settle) => {
    // A second one finds no listener, and so ends the process at once.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
        process.once(signal, () => {
            program.interrupt();
            settle(undefined);
        });
    }
});

async function read(into: Uint8Array): Promise<number> {
    input ??= process.stdin[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
    if (unread.length === 0) {
        const next = await Promise.race([input.next(), interruption]);
        if (!next?.value) {
            return next ? 0 : -ERRNO.EINTR;
        }
        unread = next.value;
    }
    const count = unread.copy(into);
    unread = unread.subarray(count);
    return count;
}

function write(number: number, bytes: Uint8Array): Promise<void> {
    const stream = number === 1 ? process.stdout : process.stderr;
    return promisify<Uint8Array>(stream.write.bind(stream))(bytes);
}

// As for any command, a reader that has left, such as `head`, ends it without a word. C reports other failures.
for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', ({code}: NodeJS.ErrnoException) => code === 'EPIPE' && process.exit(1));
}

const program = new Program(
    {kind: 'command', parameters: process.argv.slice(2)},
    {folder: process.cwd(), errorsGoToTerminal: process.stderr.isTTY, read, write},
);
process.exit(await program.ended);
