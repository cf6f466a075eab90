// Pages that use the built package, bundled as a user's would be.
import {fileURLToPath} from 'node:url';
import {build} from 'vite';
import {writeFiles} from './fixtures.js';

export const inPackage = (path) => JSON.stringify(fileURLToPath(new URL(`../../dist/${path}`, import.meta.url)));

/** Builds a page with a small canvas and this script, and returns the folder that it is in. */
export async function buildPage(script, {base = './', outDir = writeFiles({})} = {}) {
    const root = writeFiles({
        'index.html':
            '<body style="margin:0"><canvas style="width:96px;height:64px"></canvas><script type="module" src="main.js"></script>',
        'main.js': script,
    });
    await build({root, base, configFile: false, logLevel: 'error', build: {outDir, emptyOutDir: false}});
    return outDir;
}
