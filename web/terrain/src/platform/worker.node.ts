import {parentPort} from 'node:worker_threads';
import {serveTasks, type Task} from '../load/job.js';

const serve = serveTasks((reply, transfer) => parentPort?.postMessage(reply, transfer));
parentPort?.on('message', (task: Task) => void serve(task));
