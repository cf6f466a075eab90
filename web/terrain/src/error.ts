/** Where in a file something is wrong. */
export interface Place {
    /** A path or a URL; empty when there is none. */
    readonly file: string;
    /** From 1; 0 when there is none. */
    readonly line: number;
    /** A JSON pointer (RFC 6901), or empty. */
    readonly pointer: string;
}

/** An error or a warning as plain data, which can cross to and from a Worker. */
export interface Problem extends Place {
    /** `IGX-nnnn` where ignifx defines one, otherwise `KST-nnnn`. */
    readonly code: string;
    /** What is wrong and what to do. */
    readonly reason: string;
}

/** Its message reads `file:line /pointer: reason (CODE)`, as on the command line. */
export class KarstError extends Error implements Problem {
    override readonly name = 'KarstError';
    readonly file: string;
    readonly line: number;
    readonly pointer: string;

    constructor(
        readonly code: string,
        readonly reason: string,
        {file = '', line = 0, pointer = ''}: Partial<Place> = {},
    ) {
        const place = [file && line ? `${file}:${line}` : file, pointer].filter(Boolean).join(' ');
        super(`${place && `${place}: `}${reason} (${code})`);
        this.file = file;
        this.line = line;
        this.pointer = pointer;
    }
}

/** The codes that this package gives by itself. docs/errors.md lists them with those of the C library. */
export const CODE = {
    argument: 'KST-0001',
    memory: 'KST-0002',
    limit: 'KST-0003',
    read: 'KST-0201',
    write: 'KST-0202',
    noGpu: 'KST-0301',
    shader: 'KST-0603',
    model: 'KST-0803',
    disposed: 'KST-1101',
    start: 'KST-1102',
    manifest: 'KST-1103',
    unsupported: 'KST-1104',
    worldIndex: 'KST-1201',
    worldBudget: 'KST-1204',
    saveInUse: 'KST-1302',
    document: 'IGX-1601',
    image: 'IGX-1606',
    notLoaded: 'IGX-1609',
    region: 'IGX-1610',
    layer: 'IGX-1611',
} as const;

export function messageOf(thrown: unknown): string {
    return thrown instanceof Error ? thrown.message : String(thrown);
}

export function toProblem({code, reason, file, line, pointer}: Problem): Problem {
    return {code, reason, file, line, pointer};
}

export function fromProblem(problem: Problem): KarstError {
    return new KarstError(problem.code, problem.reason, problem);
}
