// Files that Vite inlines without loading them as modules: those of `@import`, `url()` and `new URL()`.
import {readFile} from 'node:fs/promises';
import {dirname, join, resolve} from 'node:path';
import {unescape} from 'node:querystring';
import {isCSSRequest} from 'vite';
import {refusePrivateFile, withoutQuery} from './privacy.js';

export const MAY_REFER = /@(?:import|use|forward)\b|\burl\(/i;
const REFERENCE = /(?:@(?:import|use|forward)\s*(?:url\(\s*)?|\burl\(\s*)(?:["'`]([^"'`\n]*)|([^\s)]+))/gi;

/** Follows style sheets into those they import. */
export async function refusePrivateReferences(
    code: string,
    file: string,
    root: string,
    seen = new Set<string>(),
): Promise<void> {
    for (const [, quoted, bare] of code.matchAll(REFERENCE)) {
        const name = unescape(withoutQuery(quoted ?? bare ?? ''));
        const path = name.startsWith('/') ? join(root, name) : resolve(dirname(file), name);
        refusePrivateFile(path, root);
        if (isCSSRequest(path) && !seen.has(path)) {
            seen.add(path);
            // One that cannot be read is Vite's to resolve, or to report.
            await refusePrivateReferences(await readFile(path, 'utf8').catch(() => ''), path, root, seen);
        }
    }
}
