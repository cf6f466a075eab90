import {serveTasks, type Task} from '../load/job.js';
import {openResultStore} from './result_store.js';

const serve = serveTasks((reply, transfer = []) => {
    self.postMessage(reply, {transfer});
}, openResultStore);
self.onmessage = ({data}: MessageEvent<Task>) => {
    serve(data).catch(reportError);
};
