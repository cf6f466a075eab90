import {Worker} from 'node:worker_threads';
import type {Reply} from './job.js';
import type {Thread} from './thread.js';

export function startThread(onReply: (reply: Reply) => void, onError: (thrown: unknown) => void): Thread {
    const worker = new Worker(new URL('./worker.node.js', import.meta.url), {execArgv: []});
    worker.on('message', onReply).on('error', onError);
    return {
        send: worker.postMessage.bind(worker),
        keepProcessAlive(isBusy) {
            worker[isBusy ? 'ref' : 'unref']();
        },
        stop: () => void worker.terminate(),
    };
}
