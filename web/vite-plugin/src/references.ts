// Files that Vite inlines without loading them as modules: those of `@import`, `url()` and `new URL()`.
import {readFile} from 'node:fs/promises';
import {dirname, join, resolve} from 'node:path';
import {unescape} from 'node:querystring';
import {isCSSRequest, type ResolvedConfig} from 'vite';
import {refusePrivateFile, withoutQuery} from './privacy.js';

export const MAY_REFER = /@(?:import|use|forward)\b|\burl\(/i;
const REFERENCE = /(?:@(?:import|use|forward)\s*(?:url\(\s*)?|\burl\(\s*)(?:["'`]([^"'`\n]*)|([^\s)]+))/gi;

function filesNamed(name: string, from: string, {root, resolve: {alias}}: ResolvedConfig): string[] {
    const names = new Set([name, ...alias.map(({find, replacement}) => name.replace(find, replacement))]);
    return [...names].flatMap((path) => [
        resolve(dirname(from), path),
        ...(path.startsWith('/') ? [join(root, path)] : []),
    ]);
}

/** Follows style sheets into those they import. */
export async function refusePrivateReferences(
    code: string,
    file: string,
    config: ResolvedConfig,
    seen = new Set<string>(),
): Promise<void> {
    for (const [, quoted, bare] of code.matchAll(REFERENCE)) {
        for (const path of filesNamed(unescape(withoutQuery(quoted ?? bare ?? '')), file, config)) {
            refusePrivateFile(path, config.root);
            if (isCSSRequest(path) && !seen.has(path)) {
                seen.add(path);
                // One that cannot be read is Vite's to resolve, or to report.
                await refusePrivateReferences(await readFile(path, 'utf8').catch(() => ''), path, config, seen);
            }
        }
    }
}
