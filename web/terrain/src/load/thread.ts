import type {WorkerTask} from './job.js';

/** A Worker, in a browser or in Node. */
export interface Thread {
    send(task: WorkerTask): void;
    /** Only in Node, where an idle Worker would otherwise stop the program from ending. */
    keepProcessAlive?(isBusy: boolean): void;
    stop(): void;
}
