import {parentPort, workerData} from 'node:worker_threads';
import {runJob, type Job} from '../load/job.js';

await runJob(workerData as Job, (reply, transfer) => parentPort?.postMessage(reply, transfer));
