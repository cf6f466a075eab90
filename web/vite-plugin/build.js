// After tsc: puts the WebAssembly and the viewer into dist/, and bundles the Worker.
import {copyFileSync, cpSync} from 'node:fs';
import {build} from 'vite';

copyFileSync('../../build/node/karst.wasm', 'dist/wasm/karst.wasm');
cpSync('../terrain/dist/site', 'dist/site', {recursive: true});

// As CommonJS a Worker starts much sooner: `import` loads every lazy part of Node's modules, and the loader of modules.
await build({
    configFile: false,
    logLevel: 'warn',
    build: {
        lib: {entry: 'dist/wasm/worker.js', formats: ['cjs'], fileName: 'wasm/worker'},
        emptyOutDir: false,
        minify: false,
        rolldownOptions: {external: /^node:/},
    },
});
