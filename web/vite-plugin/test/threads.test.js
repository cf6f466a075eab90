// The mutex of wasm/threads.c, made to wait again and again. Node 20 deadlocked there when it used WebAssembly's own wait.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {setTimeout} from 'node:timers/promises';
import {Worker} from 'node:worker_threads';

const [UNLOCKED, LOCKED, AWAITED] = [0, 1, 2];
const MUTEX = 4096; // At the far end of the stack, which nothing here reaches.

const LOCK_IN_A_WORKER = `
    const {module, memory} = require('node:worker_threads').workerData;
    const node_wait = (address, expected) => Atomics.wait(new Int32Array(memory.buffer), address / 4, expected);
    const imports = new Proxy({memory, node_wait}, {get: (own, name) => own[name] ?? (() => 0)});
    new WebAssembly.Instance(module, new Proxy({}, {get: () => imports})).exports.__wrap_pthread_mutex_lock(${MUTEX});`;

test('a thread that is woken while the mutex is still held waits on it again', async (context) => {
    const module = new WebAssembly.Module(readFileSync(new URL('../dist/wasm/karst.wasm', import.meta.url)));
    const memory = new WebAssembly.Memory({initial: 512, maximum: 65536, shared: true});
    const state = new Int32Array(memory.buffer, MUTEX, 1).fill(LOCKED);
    const worker = new Worker(LOCK_IN_A_WORKER, {eval: true, workerData: {module, memory}});
    context.after(() => worker.terminate());
    const ended = once(worker, 'exit');
    let isRunning = true;
    worker.on('exit', () => (isRunning = false));

    async function wakeTheWaiter() {
        for (let tries = 0; isRunning && tries < 6000; tries++) {
            if (Atomics.notify(state, 0) === 1) {
                return;
            }
            await setTimeout(10);
        }
        assert.fail(isRunning ? 'the thread waits somewhere else' : 'the thread went past a mutex that is held');
    }

    for (let round = 0; round < 5; round++) {
        await wakeTheWaiter();
    }
    assert.equal(Atomics.exchange(state, 0, UNLOCKED), AWAITED);
    Atomics.notify(state, 0);
    assert.deepEqual(await ended, [0]);
    assert.equal(state[0], AWAITED);
});
