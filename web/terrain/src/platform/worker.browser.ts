import {runJob, type Job} from '../load/job.js';

self.onmessage = ({data}: MessageEvent<Job>) => {
    runJob(data, (reply, transfer = []) => {
        self.postMessage(reply, {transfer});
    }).catch(reportError);
};
