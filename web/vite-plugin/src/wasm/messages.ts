// What passes between the thread that starts the program (program.ts) and those that run it (worker.ts).

export type Task =
    | {readonly kind: 'command'; readonly parameters: readonly string[]}
    | {readonly kind: 'watch'; readonly optionsFile: string}
    | {readonly kind: 'help'; readonly stackTop: number; readonly storage: number};

export interface WorkerData {
    readonly task: Task;
    readonly module: WebAssembly.Module;
    readonly memory: WebAssembly.Memory;
    /** Indexed by SIGNAL. */
    readonly signals: Int32Array;
    readonly threadCount: number;
    /** What relative paths count from. */
    readonly folder: string;
    readonly errorsGoToTerminal: boolean;
}

/** `interrupted` is 0 or 1. `answer` is PENDING while a Worker waits for a count of bytes, or an errno negated. */
export const SIGNAL = {interrupted: 0, answer: 1} as const;
export const PENDING = -(2 ** 31);

/** As karst_dev_upload. */
export interface Upload {
    readonly address: string;
    readonly expectedTag: string;
    readonly bytes: Uint8Array;
    readonly keepsBackup: boolean;
}

/** An HTTP status, and the reason for any failure. */
export interface Written {
    readonly status: number;
    readonly message: string;
}

export type Message =
    | ({readonly kind: 'written'} & Written)
    | {readonly kind: 'write'; readonly stream: number; readonly bytes: Uint8Array}
    | {readonly kind: 'read'; readonly into: Uint8Array}
    | {readonly kind: 'start'; readonly task: Task}
    | {readonly kind: 'event'; readonly name: string; readonly data: string; readonly settled: boolean}
    | {readonly kind: 'exit'; readonly status: number};
