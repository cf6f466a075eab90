// Keeping .ignifx/, where the editor holds its secrets, out of the paths that only Vite sees.
import {existsSync, readdirSync, realpathSync, rmSync, statSync} from 'node:fs';
import {dirname, isAbsolute, join, relative, resolve, sep} from 'node:path';
import {unescape} from 'node:querystring';
import type {Connect, ResolvedConfig} from 'vite';
import {failure, type VitePluginError} from './error.js';

const MOST_DECODINGS = 8;

export function isWithin(path: string, folder: string): boolean {
    const way = relative(folder, path);
    return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** In any case, encoding and compatibility form, and as Windows would read it. The same rule as Karst's own. */
export function spellsPrivate(path: string): boolean {
    for (let round = 0; unescape(path) !== path; round++, path = unescape(path)) {
        if (round === MOST_DECODINGS) {
            return true;
        }
    }
    return path
        .normalize('NFKC')
        .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
        .split(/[/\\?#]/)
        .some((part) => /^(?:\.ignifx|ignifx~\d+)[. ]*(?::|$)/i.test(part));
}

function realPath(path: string): string | undefined {
    try {
        return realpathSync.native(path);
    } catch {
        return undefined;
    }
}

/** Only the part below what it shares with the project counts, as a project may itself live in such a folder. */
export function liesInPrivate(path: string, root: string): boolean {
    const real = realPath(path);
    if (!real) {
        return false;
    }
    const project = realPath(root) ?? root;
    const folder = realPath(join(root, '.ignifx')); // It may be a link, to a folder of any name.
    return (!!folder && isWithin(real, folder) && !isWithin(project, folder)) || spellsPrivate(relative(project, real));
}

export function withoutQuery(url: string): string {
    return url.replace(/[?#].*/s, '');
}

/** For a module's id, or the path of a file that would be bundled. */
export function refusePrivateFile(id: string, root: string): void {
    const path = resolve(root, withoutQuery(id));
    if (liesInPrivate(path, root) || liesInPrivate(resolve(root, id), root)) {
        throw failure('IGX-0556', relative(root, path), "lies in .ignifx/, the editor's private folder; do not use it");
    }
}

/** Every file that Vite might answer a path with, when it serves `folders`. */
function filesBehind(path: string, config: ResolvedConfig, folders: readonly string[]): string[] {
    const base = unescape(config.base);
    const inBase = path.startsWith(base) ? path.slice(base.length - 1) : path;
    const aliased = config.resolve.alias.map(({find, replacement}) => inBase.replace(find, replacement));
    return [...new Set([inBase, inBase.replace(/^\/@(?:fs|id)\//, '/'), ...aliased])]
        .flatMap((name) => [resolve(name), ...folders.map((folder) => join(folder, name))])
        .flatMap((file) => [file, `${file}.html`, join(file, 'index.html')]);
}

export function refusePrivateRequests(config: ResolvedConfig, folders: string[]): Connect.NextHandleFunction {
    return (request, response, next) => {
        const path = withoutQuery(request.url ?? '');
        // Vite's file server reads a URL as a browser would, and its module server as it stands.
        const parsed = URL.canParse(path, 'http://localhost') ? new URL(path, 'http://localhost').pathname : path;
        const readings = [path, parsed].flatMap((url) => [
            url,
            unescape(url),
            unescape(url.replace(/%(2[346bcf]|3[abdf]|40)/gi, '%25$1')),
        ]);
        const files = [...new Set(readings)].flatMap((reading) => filesBehind(reading, config, folders));
        if (spellsPrivate(path) || files.some((file) => existsSync(file) && liesInPrivate(file, config.root))) {
            response.writeHead(404, {'Cache-Control': 'no-store'}).end();
        } else {
            next();
        }
    };
}

/** The private entries under a folder, through links too. Nothing inside one is listed. */
function findPrivate(folder: string, root: string, above: readonly string[] = []): string[] {
    const real = realPath(folder);
    if (!real || above.includes(real) || !statSync(real).isDirectory()) {
        return [];
    }
    return readdirSync(folder, {withFileTypes: true}).flatMap((entry) => {
        const path = join(folder, entry.name);
        if (spellsPrivate(entry.name) || (!entry.isFile() && liesInPrivate(path, root))) {
            return [path];
        }
        return entry.isFile() ? [] : findPrivate(path, root, [...above, real]);
    });
}

function leak(paths: readonly string[], root: string, outcome: string): VitePluginError {
    const names = paths.map((path) => relative(root, path)).join(', ');
    return failure('IGX-0556', names, `would publish .ignifx/, the editor's private folder; ${outcome}`);
}

/** Never the original, which an output folder that overlaps the project or links into it might hold. */
function removeCopy(copy: string, root: string): void {
    const folder = realPath(dirname(copy));
    if (folder && !isWithin(realPath(root) ?? root, folder) && !liesInPrivate(folder, root)) {
        rmSync(copy, {recursive: true, force: true});
    }
}

/** For when Vite has copied the public folder, and written nothing else yet. */
export function checkPublicCopies(publicFolder: string, output: string, root: string): void {
    const isPrivate = publicFolder && liesInPrivate(publicFolder, root);
    const sources = isPrivate
        ? readdirSync(publicFolder).map((name) => join(publicFolder, name))
        : publicFolder
          ? findPrivate(publicFolder, root)
          : [];
    if (sources.length > 0) {
        for (const source of realPath(publicFolder) === realPath(output) ? [] : sources) {
            removeCopy(join(output, relative(publicFolder, source)), root);
        }
        throw leak(sources, root, 'the copies were removed');
    }
    const older = findPrivate(output, root);
    if (older.length > 0) {
        throw leak(older, root, 'this build did not write it, so remove it or choose another outDir');
    }
}

/** For when everything is written. What is found now came during the build. */
export function checkOutput(output: string, root: string): void {
    const copies = findPrivate(output, root);
    for (const copy of copies) {
        rmSync(copy, {recursive: true, force: true});
    }
    if (copies.length > 0) {
        throw leak(copies, root, 'the copies were removed');
    }
}
