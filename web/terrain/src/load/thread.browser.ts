import type {Reply} from './job.js';
import type {Thread} from './thread.js';

export function startThread(onReply: (reply: Reply) => void, onError: (thrown: unknown) => void): Thread {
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
    return {
        send: worker.postMessage.bind(worker),
        stop() {
            worker.terminate();
            URL.revokeObjectURL(url);
        },
    };
}
