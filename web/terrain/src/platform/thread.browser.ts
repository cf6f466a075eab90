import type {Job, Reply} from '../load/job.js';

/** Returns a function that stops the thread. */
export function startThread(job: Job, onReply: (reply: Reply) => void, onError: (thrown: unknown) => void): () => void {
    // The package's build makes this one file, so a bundler has only to copy it.
    const script = new URL('./worker.browser.js', import.meta.url);
    // A Worker must start from the page's own origin, but may import from another, such as a CDN.
    const starter = new Blob([`import ${JSON.stringify(script.href)};`], {type: 'text/javascript'});
    const url = script.origin === location.origin ? script.href : URL.createObjectURL(starter);
    const worker = new Worker(url, {type: 'module'});
    worker.onmessage = ({data}: MessageEvent<Reply>) => {
        onReply(data);
    };
    worker.onerror = (event) => {
        if (event.message) {
            onError(event.message);
        } else {
            onReply({kind: 'unstarted'});
        }
    };
    worker.postMessage(job);
    return () => {
        worker.terminate();
        URL.revokeObjectURL(url);
    };
}
