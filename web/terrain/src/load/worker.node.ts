import {parentPort} from 'node:worker_threads';
import {serveTasks, type WorkerTask} from './job.js';

const serve = serveTasks((reply, transfer) => parentPort?.postMessage(reply, transfer));
parentPort?.on('message', (task: WorkerTask) => void serve(task));
