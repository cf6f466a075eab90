// Running the karst command, which does all the work on assets. docs/pipeline.md describes its report.
import {mkdtemp, rm, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {failure, messageOf, throwErrorAmong, type Problem, type VitePluginError} from './error.js';
import type {AssetManifest, JsonObject, PluginOptions} from './types.js';
import type {Task} from './wasm/messages.js';
import {Program, type Surroundings} from './wasm/program.js';

export interface ReportedAsset {
    readonly address: string;
    readonly filePath: string;
    readonly bytes: number;
    readonly hash: string;
    readonly sha256: string;
    readonly type: string;
    readonly contentType: string;
    /** Its path in the output folder; null when it is not published. */
    readonly output: string | null;
    readonly extension: boolean;
    readonly publish: boolean;
    readonly groups: readonly string[];
    readonly meta: JsonObject | null;
    readonly editor: JsonObject | null;
}

export interface Report {
    readonly problems: readonly Problem[];
    readonly options: Readonly<Record<'assetRoot' | 'publicPath' | 'manifestFileName' | 'scripts', string>>;
    readonly settings: JsonObject;
    readonly assets: readonly ReportedAsset[];
    readonly manifest: AssetManifest;
}

export interface Project {
    readonly root: string;
    readonly options: Omit<PluginOptions, 'config'> & {readonly base?: string; readonly config: object | false};
}

export interface Running {
    /** Resolves when it has ended, with the error to throw if that was too early. */
    readonly ended: Promise<VitePluginError>;
    readonly program: Program;
    /** What it has printed so far. */
    output(): string;
}

function explainEnd(said: string): VitePluginError {
    const [, message, code] = /^(?:error: )?(.*) \(([A-Z]{3}-\d{4})\)$/.exec(said) ?? [];
    return message && code
        ? failure(code, '', message)
        : failure('KST-0509', '', `the asset pipeline stopped: ${said}`);
}

export function start(folder: string, task: Task, hear: Surroundings['hear'] = () => undefined): Running {
    const output: Uint8Array[] = [];
    const errors: Uint8Array[] = [];
    const write = (stream: number, bytes: Uint8Array): void => void (stream === 1 ? output : errors).push(bytes);
    const program = new Program(task, {folder, write, hear});
    return {
        ended: program.ended.then(() => Buffer.concat(errors).toString().trim(), messageOf).then(explainEnd),
        program,
        output: () => Buffer.concat(output).toString(),
    };
}

export async function inTemporaryFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = await mkdtemp(join(tmpdir(), 'karst-vite-'));
    try {
        return await use(folder);
    } finally {
        await rm(folder, {recursive: true, force: true});
    }
}

/** The file is that of the command's `--options`. */
export function withOptionsFile<Result>(project: Project, use: (file: string) => Promise<Result>): Promise<Result> {
    return inTemporaryFolder(async (folder) => {
        const file = join(folder, 'options.json');
        const {hashLength} = project.options;
        // JSON would turn NaN into null, which asks for the default.
        const digits = typeof hashLength === 'number' && !Number.isFinite(hashLength) ? 0 : hashLength;
        await writeFile(file, JSON.stringify({...project.options, hashLength: digits, allowMissingAssetRoot: true}));
        return use(file);
    });
}

/** Runs `check` or `build`. Throws for bad options; other problems are in the report. */
export function run(project: Project, ...command: string[]): Promise<Report> {
    return withOptionsFile(project, async (file) => {
        const running = start(project.root, {kind: 'command', parameters: [...command, '--report', '--options', file]});
        const early = await running.ended;
        const output = running.output().trimEnd();
        if (!output.endsWith('}')) {
            throw early;
        }
        const report = JSON.parse(output) as Report;
        if (!Object.hasOwn(report, 'options')) {
            throwErrorAmong(report.problems);
        }
        return report;
    });
}
