import assert from 'node:assert/strict';
import {join} from 'node:path';
import {test} from 'node:test';
import {resolveConfig} from 'vite';
import {ignifx} from 'vite-plugin-karst';
import {assertFails, build, develop, filesUnder, linkTo, makeProject, preview, read, write} from './support.js';

const SECRET = 'the-token';
const PRIVATE = {
    '.ignifx/mcp.json': {token: SECRET},
    '.ignifx/page.html': SECRET,
    '.ignifx/big.txt': SECRET.repeat(999),
};
const SPELLINGS = [
    '.ignifx',
    '.IGNIFX',
    '%2eignifx',
    '%252Eignifx',
    '.ignifx.',
    '.ignifx%20',
    '.ignifx::$DATA',
    'IGNIFX~1',
    '%EF%BC%8Eignifx',
    'a%5C.ignifx',
    '.ig%E2%80%8Cnifx',
];
const QUERIES = ['', '?raw', '?url', '?import', '?import&raw', '?inline'];

async function assertRefused(server, path) {
    const {status, body, headers} = await server.get(path);
    assert.deepEqual([status, body, headers['cache-control']], [404, '', 'no-store'], path);
}

function assertNoSecretIn(folder) {
    assert.deepEqual(
        filesUnder(folder).filter((file) => read(folder, file).includes(SECRET)),
        [],
    );
}

test("server.fs.deny gains .ignifx, and keeps the user's patterns and Vite's", async () => {
    const config = {root: makeProject({}), configFile: false};
    const usual = (await resolveConfig(config, 'serve')).server.fs.deny;
    const {deny} = (await resolveConfig({...config, server: {fs: {deny: ['*.own']}}, plugins: [ignifx()]}, 'serve'))
        .server.fs;
    assert.deepEqual([...deny].sort(), [...usual, '*.own', '.ignifx', '**/.ignifx/**'].sort());
});

test('the dev server refuses every spelling, form and link', async (context) => {
    const root = makeProject({
        ...PRIVATE,
        'src/link': linkTo('../.ignifx'),
        'src/a%23b': linkTo('../.ignifx'),
        'public/open': linkTo('../.ignifx'),
        'assets/token.json': linkTo('../.ignifx/mcp.json'),
        'about.html': linkTo('.ignifx/page.html'),
        'not.ignifx/a.txt': 'fine',
    });
    for (const base of ['/', '/game/']) {
        const dev = await develop(context, root, {}, {base, resolve: {alias: {'/short': join(root, 'src/link')}}});
        assert.match(dev.log.join(), /assets\/token\.json: .*IGX-0556/);
        const folders = [...SPELLINGS, 'src/link', 'src/%6cink', 'none/../src/link', 'src/a%23b', 'open', 'short'];
        const paths = folders.map((folder) => `${folder}/mcp.json`);
        paths.push(
            ...['@fs', '@id'].flatMap((form) => [
                `${form}${root}/.ignifx/mcp.json`,
                `${form}${root}/src/link/mcp.json`,
            ]),
        );
        for (const path of [...paths, 'assets/token.json', 'about', 'about.html']) {
            for (const query of QUERIES) {
                await assertRefused(dev, base + path + query);
            }
        }
        assert.equal((await dev.get(`${base}not.ignifx/a.txt?from=/.ignifx/`)).body, 'fine');
        assert.equal((await dev.get(`${base}%/%00`)).body.includes(SECRET), false);
        await assertFails(dev.server.ssrLoadModule('/src/link/mcp.json?raw'), 'IGX-0556');
    }
});

test('Karst takes the same spellings for private', async () => {
    const root = makeProject({});
    for (const publicPath of SPELLINGS) {
        await assertFails(build(root, {publicPath}), "editor's private folder");
    }
});

test('the preview server refuses them too', async (context) => {
    const root = makeProject({...PRIVATE, 'assets/a.txt': 'abc'});
    await build(root, {}, {base: '/game/'});
    write(root, {'dist/.ignifx/mcp.json': SECRET, 'dist/link': linkTo('../.ignifx')});
    const server = await preview(context, root, {base: '/game/'});
    for (const folder of [...SPELLINGS, 'link']) {
        await assertRefused(server, `/game/${folder}/mcp.json`);
    }
    assert.equal((await server.get('/game/assets/a.ba7816bf.txt')).body, 'abc');
});

test('nothing private is bundled', async () => {
    const uses = [
        "import a from './.ignifx/mcp.json'; console.log(a);",
        "import a from './link/mcp.json?raw'; console.log(a);",
        "import a from './link/big.txt?url'; console.log(a);",
        "console.log(new URL('./link/mcp.json', import.meta.url));",
        "console.log(new URL('./link/big.txt', import.meta.url));",
        "console.log(new URL('./link/mcp.json?inline', import.meta.url));",
        "console.log(new URL('short/mcp.json', import.meta.url));",
        "import './aliased.css';",
        "import './style.css';",
        "import './imports.css';",
        "new Worker(new URL('./worker.js', import.meta.url), {type: 'module'});",
    ];
    for (const use of uses) {
        const root = makeProject({
            ...PRIVATE,
            '.ignifx/own.css': `a { content: "${SECRET}" }`,
            link: linkTo('.ignifx'),
            'style.css': 'a { background: url(./link/mcp.json) }',
            'imports.css': '@import "./deep/imports.css";',
            'deep/imports.css': '@import url("../link/own.css");',
            'aliased.css': '@import "short/own.css";',
            'worker.js': uses[0],
            'main.js': use,
        });
        const config = {resolve: {alias: {short: join(root, 'link')}}};
        await assertFails(build(root, {}, config), 'IGX-0556').catch((error) =>
            assert.fail(`${use}: ${error.message}`),
        );
    }
});

test('copies in the output are removed, and fail the build', async () => {
    const leaks = [
        {'public/deep/.ignifx/mcp.json': SECRET},
        {'public/token.json': linkTo('../.ignifx/mcp.json')},
        {'public/folder': linkTo('../.ignifx')},
        {'public/folder': linkTo('../other'), 'other/token.json': linkTo('../.ignifx/mcp.json')},
        {public: linkTo('.ignifx')},
    ];
    for (const leak of leaks) {
        const root = makeProject({...PRIVATE, ...leak});
        await assertFails(build(root), 'IGX-0556');
        assertNoSecretIn(join(root, 'dist'));
        assert.match(read(root, '.ignifx/mcp.json'), /token/);
    }
    const root = makeProject(PRIVATE);
    const copier = {name: 'copier', writeBundle: () => write(root, {'dist/a/.ignifx/mcp.json': SECRET})};
    await assertFails(build(root, {}, {plugins: [copier]}), 'IGX-0556');
    assertNoSecretIn(join(root, 'dist'));
});

test('the private folder itself is never removed', async () => {
    const root = makeProject({...PRIVATE, 'public/.ignifx/a': ''});
    await assertFails(build(root, {}, {build: {outDir: '.', emptyOutDir: false}}), 'IGX-0556');
    write(root, {public: null});
    await assertFails(build(root, {}, {build: {outDir: '..', emptyOutDir: false}}), 'IGX-0556');
    assert.match(read(root, '.ignifx/mcp.json'), /token/);
});

test('a project may itself live under a .ignifx folder', async (context) => {
    const root = makeProject({...PRIVATE, 'assets/a.txt': 'abc', 'main.js': 'console.log(1);'}, '.ignifx/game');
    await build(root);
    const dev = await develop(context, root);
    assert.equal((await dev.get('/assets/a.txt')).body, 'abc');
    await assertRefused(dev, '/.ignifx/mcp.json');
});
