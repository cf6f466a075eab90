// Vite builds the current folder into by-vite/, and then watches it. check-plugin runs this with Windows Node.
import assert from 'node:assert/strict';
import {mkdirSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {setTimeout} from 'node:timers/promises';
import {build, createServer} from 'vite';
import {karst} from 'vite-plugin-karst';

// Rolldown's WebAssembly knows no drive letters, so it neither reads the entry nor writes the result.
const entry = {name: 'entry', resolveId: (id) => (id === 'entry' ? '\0entry' : null), load: () => 'export {};'};
const {output} = await build({
    configFile: false,
    plugins: [karst(), entry],
    build: {write: false, minify: false, rolldownOptions: {input: 'entry'}},
});
for (const {fileName, source} of output.filter(({type}) => type === 'asset')) {
    mkdirSync(dirname(join('by-vite', fileName)), {recursive: true});
    writeFileSync(join('by-vite', fileName), source);
}

const server = await createServer({
    configFile: false,
    plugins: [karst()],
    optimizeDeps: {noDiscovery: true},
    server: {middlewareMode: true, ws: false, watch: null},
});
const heard = new Promise((settle) => (server.ws.send = settle));
writeFileSync('assets/terrain/Höhe.txt', 'abc');
const change = {address: 'terrain/Höhe.txt', kind: 'added', url: '/assets/terrain/Höhe.txt'};
assert.deepEqual((await Promise.race([heard, setTimeout(60_000, {})])).data, change);
await server.close();
process.exit(0);
