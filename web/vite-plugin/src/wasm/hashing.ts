// src/pipeline/base/sha256.h, on Node's OpenSSL. A hash stays on the thread that started it.
import {createHash, type Hash} from 'node:crypto';
import type {Memory} from './memory.js';

const SHA256_BYTES = 32;

export function hashImports(memory: Memory): WebAssembly.ModuleImports {
    const hashes = new Map<number, Hash>();
    let count = 0;
    return {
        karst_sha256_start(): number {
            hashes.set(++count, createHash('sha256'));
            return count;
        },
        karst_sha256_add: (hash: number, address: number, size: number): boolean =>
            !!hashes.get(hash)?.update(memory.bytes(address, size)),
        karst_sha256_finish(hash: number, sum: number): boolean {
            // As text, because a Buffer's own memory takes longer to allocate than a small file does to hash.
            const digest = hashes.get(hash)?.digest('binary') ?? '';
            memory.whole(sum, SHA256_BYTES).write(digest, sum >>> 0, SHA256_BYTES, 'binary');
            return hashes.delete(hash);
        },
    };
}
