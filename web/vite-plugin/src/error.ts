/** As `karst check --json` gives it. `line` is 0, and `file` and `pointer` are empty, where they do not apply. */
export interface Problem {
    readonly code: string;
    readonly severity: 'error' | 'warning';
    readonly file: string;
    readonly line: number;
    readonly pointer: string;
    readonly message: string;
}

export class VitePluginError extends Error {
    override readonly name = 'VitePluginError';

    constructor(
        /** That of the first problem: `IGX-nnnn` where ignifx defines one, otherwise `KST-nnnn`. */
        readonly code: string,
        message: string,
        readonly problems: readonly Problem[] = [],
    ) {
        super(message);
    }
}

export function describe({file, line, pointer, message, code}: Problem): string {
    const place = [file && line ? `${file}:${line}` : file, pointer].filter(Boolean).join(' ');
    return [place, `${message} (${code})`].filter(Boolean).join(': ');
}

/** An error that the plugin found itself. */
export function failure(code: string, file: string, message: string): VitePluginError {
    const problem: Problem = {code, severity: 'error', file, line: 0, pointer: '', message};
    return new VitePluginError(code, describe(problem), [problem]);
}

/** One error that lists them all, unless there are only warnings. */
export function errorAmong(problems: readonly Problem[]): VitePluginError | undefined {
    const errors = problems.filter(({severity}) => severity === 'error');
    const lines = errors.map(describe);
    const heading = lines.length > 1 ? [`${lines.length} problems:`] : [];
    return errors[0] && new VitePluginError(errors[0].code, [...heading, ...lines].join('\n  '), errors);
}

export function throwErrorAmong(problems: readonly Problem[]): void {
    const error = errorAmong(problems);
    if (error) {
        throw error;
    }
}

export function warningsAmong(problems: readonly Problem[]): string[] {
    return problems.filter(({severity}) => severity === 'warning').map(describe);
}

export function messageOf(thrown: unknown): string {
    return thrown instanceof Error ? thrown.message : String(thrown);
}
