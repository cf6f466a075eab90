import type {Job, Reply} from '../load/job.js';

/** Returns a function that stops the thread. */
export function startThread(job: Job, onReply: (reply: Reply) => void, onError: (thrown: unknown) => void): () => void {
    const worker = new Worker(new URL('./worker.browser.js', import.meta.url), {type: 'module'});
    worker.onmessage = ({data}: MessageEvent<Reply>) => {
        onReply(data);
    };
    worker.onerror = (event) => {
        onError(event.message || 'its script did not load');
    };
    worker.postMessage(job);
    return () => {
        worker.terminate();
    };
}
