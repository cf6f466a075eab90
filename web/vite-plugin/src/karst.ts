// Running the karst command, which does all the work on assets. docs/pipeline.md describes its report.
import {spawn} from 'node:child_process';
import {existsSync} from 'node:fs';
import {mkdtemp, rm, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {createInterface} from 'node:readline';
import {fileURLToPath} from 'node:url';
import {failure, throwErrorAmong, type Problem, type VitePluginError} from './error.js';
import type {AssetManifest, JsonObject, PluginOptions} from './types.js';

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
    sendLine(): void;
    endInput(): void;
}

function findProgram(): string {
    const named = process.env['KARST_BINARY_PATH'];
    const bundled = fileURLToPath(new URL(`bin/${process.platform}-${process.arch}/karst`, import.meta.url));
    return named ? resolve(named) : existsSync(bundled) ? bundled : 'karst';
}

function explainEnd(program: string, said: string): VitePluginError {
    const [, message, code] = /^(?:error: )?(.*) \((IGX-\d{4})\)$/.exec(said) ?? [];
    return message && code
        ? failure(code, '', message)
        : failure('KST-0509', program, `did not run (${said}); build Karst here, and name it in KARST_BINARY_PATH`);
}

export function start(root: string, parameters: readonly string[], onLine: (line: string) => void): Running {
    const program = findProgram();
    const child = spawn(program, parameters, {cwd: root});
    let said = '';
    child.on('error', (error) => (said += error.message));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (said += text));
    child.stdin.on('error', () => undefined); // It has ended, as `ended` will tell.
    createInterface({input: child.stdout}).on('line', onLine);
    return {
        ended: new Promise((settle) => {
            child.on('close', (status, signal) => {
                settle(explainEnd(program, said.trim() || `it ended with ${String(signal ?? status)}`));
            });
        }),
        sendLine: () => child.stdin.write('\n'),
        endInput: () => child.stdin.end(),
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

/** Schemas are too long for a command line, so the options go through a file. */
export function withOptionFlags<Result>(project: Project, use: (flags: string[]) => Promise<Result>): Promise<Result> {
    return inTemporaryFolder(async (folder) => {
        const file = join(folder, 'options.json');
        const {hashLength} = project.options;
        // JSON would turn NaN into null, which asks for the default.
        const digits = typeof hashLength === 'number' && !Number.isFinite(hashLength) ? 0 : hashLength;
        await writeFile(file, JSON.stringify({...project.options, hashLength: digits, allowMissingAssetRoot: true}));
        return use(['--options', file]);
    });
}

/** Runs `check` or `build`. Throws for bad options; other problems are in the report. */
export function run(project: Project, ...command: string[]): Promise<Report> {
    return withOptionFlags(project, async (flags) => {
        let output = '';
        const early = await start(project.root, [...command, '--report', ...flags], (line) => (output += line)).ended;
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
