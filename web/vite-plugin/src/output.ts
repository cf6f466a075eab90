// The steps of `vite build` that involve assets.
import {createHash} from 'node:crypto';
import {readFile, rm} from 'node:fs/promises';
import {basename, dirname, join} from 'node:path';
import type {ResolvedBuildOptions, Rolldown} from 'vite';
import {failure, throwErrorAmong} from './error.js';
import {inTemporaryFolder, run, type Project, type Report, type ReportedAsset} from './karst.js';
import {liesInPrivate, refusePrivateFile} from './privacy.js';

function extensionFileWith(source: string | Uint8Array, {assets}: Report): ReportedAsset | undefined {
    const size = Buffer.byteLength(source);
    const alike = assets.filter(({extension, bytes}) => extension && bytes === size);
    const digest = alike.length > 0 && createHash('sha256').update(source).digest('hex');
    return alike.find(({sha256}) => sha256 === digest);
}

/** Gives the bundler's copy of an extension's file the published name, so that it writes each reference itself. */
export function nameDuplicates(options: Rolldown.OutputOptions, report: () => Report): Rolldown.OutputOptions {
    const usual = options.assetFileNames ?? 'assets/[name]-[hash][extname]';
    return {
        ...options,
        assetFileNames: (asset) =>
            extensionFileWith(asset.source, report())?.output ?? (typeof usual === 'string' ? usual : usual(asset)),
    };
}

/** Keeps a private file from being inlined, so that it shows in the bundle. Vite would swallow an error here. */
export function guardInlining(
    limit: ResolvedBuildOptions['assetsInlineLimit'] | undefined,
    root: string,
): ResolvedBuildOptions['assetsInlineLimit'] {
    return (file, content) => {
        if (liesInPrivate(file, root)) {
            return false;
        }
        return typeof limit === 'function'
            ? limit(file, content)
            : limit === undefined
              ? undefined
              : content.length < limit;
    };
}

export function refusePrivateAssets(bundle: Rolldown.OutputBundle, root: string): void {
    for (const file of Object.values(bundle)) {
        for (const source of file.type === 'asset' ? file.originalFileNames : []) {
            refusePrivateFile(source, root);
        }
    }
}

function outputsOf({assets, options}: Report): string[] {
    return [...assets.flatMap(({output}) => output ?? []), options.manifestFileName];
}

/** Leaves Karst's names to Karst: a duplicate is dropped, and anything else under one of them is an error. */
export function makeRoom(bundle: Rolldown.OutputBundle, report: Report): void {
    for (const name of outputsOf(report).filter((output) => Object.hasOwn(bundle, output))) {
        const file = bundle[name];
        if (file?.type !== 'asset' || extensionFileWith(file.source, report)?.output !== name) {
            throw failure(
                'IGX-0552',
                name,
                'is written by both the bundler and the asset pipeline; rename one of them',
            );
        }
        Reflect.deleteProperty(bundle, name);
    }
}

/** Karst copies the files itself, as streams. They must be those of the manifest that the bundle already holds. */
export async function writeAssets(project: Project, checked: Report, folder: string): Promise<void> {
    const built = await run(project, 'build', `--out=${folder}`);
    throwErrorAmong(built.problems);
    // Whether older files stay is for Vite's `emptyOutDir` to say, so Karst's record of what it may remove goes.
    const manifest = join(folder, built.options.manifestFileName);
    await rm(join(dirname(manifest), `.${basename(manifest)}.built`), {force: true});
    if (JSON.stringify(built.manifest) !== JSON.stringify(checked.manifest)) {
        throw failure('KST-0504', checked.manifest.root, 'changed during the build; build again');
    }
}

/** For `build.write: false`, whose result is all in memory. */
export function emitAssets(context: Rolldown.PluginContext, project: Project, checked: Report): Promise<void> {
    return inTemporaryFolder(async (folder) => {
        await writeAssets(project, checked, folder);
        for (const fileName of outputsOf(checked)) {
            context.emitFile({type: 'asset', fileName, source: await readFile(join(folder, fileName))});
        }
    });
}
