import {Worker} from 'node:worker_threads';
import type {Job, Reply} from '../load/job.js';

/** Returns a function that stops the thread. */
export function startThread(job: Job, onReply: (reply: Reply) => void, onError: (thrown: unknown) => void): () => void {
    const worker = new Worker(new URL('./worker.node.js', import.meta.url), {workerData: job, execArgv: []});
    worker.on('message', onReply).on('error', onError);
    return () => void worker.terminate();
}
