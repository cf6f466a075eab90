// The generator of the bindings, on a header whose layout was worked out from WebAssembly's C ABI.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {homedir} from 'node:os';
import {join} from 'node:path';
import {test} from 'node:test';
import {fileURLToPath, pathToFileURL} from 'node:url';
import typescript from 'typescript';
import {writeFiles} from './support/fixtures.js';

const GENERATE = fileURLToPath(new URL('../wasm/tools/generate.js', import.meta.url));
const CLANG = join(process.env.KARST_DEPS ?? join(homedir(), '.cache/karst'), 'emscripten/bin/clang');

const HEADERS = {
    'main.h': `#include <stddef.h>
        #define KARST_MOST (3u << 30)
        typedef enum karst_kind { KARST_KIND_SEA = 4, KARST_KIND_SALT_LAKE } karst_kind;
        typedef struct karst_pair { short low, high; } karst_pair;
        typedef struct karst_thing {
            _Bool is_wet;
            unsigned long long id;
            char name[5];
            karst_pair pairs[2];
            union { float level; const char *label; };
            karst_kind kind;
        } karst_thing;
        karst_pair karst_used(const karst_thing *thing, const char *text);
        void karst_unused(void);`,
    'extra.h': 'void karst_extra(long double wide);\nvoid karst_other(void);',
};

function generate(source) {
    const folder = writeFiles({...HEADERS, 'src/user.ts': source});
    const output = join(folder, 'src/bindings.ts');
    const clang = [CLANG, '--target=wasm32', `-I${folder}`];
    const run = spawnSync(process.execPath, [GENERATE, join(folder, 'src'), output, folder, 'main extra', ...clang]);
    return {folder, status: run.status, errors: String(run.stderr)};
}

test('what TypeScript names gets its layout, its value and its export', async () => {
    const {folder, errors} = generate('c.karst_used; c.karst_kind; c.KARST_MOST; core.karst_other;');
    assert.equal(errors, '');
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    assert.deepEqual([read('main.calls'), read('extra.calls')], ['karst_used\n', 'karst_other\n']);

    const script = typescript
        .transpile(read('src/bindings.ts'), {module: 'esnext', target: 'esnext'})
        .replace('./marshal.js', new URL('../dist/wasm/marshal.js', import.meta.url).href);
    const c = await import(pathToFileURL(join(writeFiles({'bindings.mjs': script}), 'bindings.mjs')));
    assert.deepEqual([c.KARST_MOST, c.karst_kind], [3 * 2 ** 30, {sea: 4, saltLake: 5}]);
    assert.equal(c.karst_thing.size, 40);
    assert.deepEqual(c.karst_thing.at, {isWet: 0, id: 8, name: 16, pairs: 22, level: 32, label: 32, kind: 36});
});

test('a name that no header declares, or a type that cannot cross, stops the build', () => {
    for (const [source, cause] of [
        ['c.karst_usde', /undeclared identifier 'karst_usde'/],
        ['c.karst_extra', /no way to pass "long double"/],
    ]) {
        const {status, errors} = generate(source);
        assert.notEqual(status, 0);
        assert.match(errors, cause);
    }
});
