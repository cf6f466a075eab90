import {serveTasks, type Task} from '../load/job.js';

const serve = serveTasks((reply, transfer = []) => {
    self.postMessage(reply, {transfer});
});
self.onmessage = ({data}: MessageEvent<Task>) => {
    serve(data).catch(reportError);
};
