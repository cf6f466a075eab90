import {serveTasks, type WorkerTask} from './job.js';
import {openResultStore} from './result_store.js';

const serve = serveTasks((reply, transfer = []) => {
    self.postMessage(reply, {transfer});
}, openResultStore);
self.onmessage = ({data}: MessageEvent<WorkerTask>) => {
    serve(data).catch(reportError);
};
