// Documents, temporary folders, the native command and a file server, for the tests to share.
import {execFileSync, spawnSync} from 'node:child_process';
import {mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {tmpdir} from 'node:os';
import {dirname, extname, join} from 'node:path';
import {after} from 'node:test';
import {fileURLToPath} from 'node:url';

export const KARST = fileURLToPath(new URL('../../../../build/bin/karst', import.meta.url));

const folders = [];
after(() => folders.forEach((folder) => rmSync(folder, {recursive: true, force: true})));

/** Writes each file, an object as JSON, and returns the folder. */
export function writeFiles(files, folder = folders[folders.push(mkdtempSync(join(tmpdir(), 'karst-web-'))) - 1]) {
    for (const [name, contents] of Object.entries(files)) {
        const isRaw = typeof contents === 'string' || ArrayBuffer.isView(contents);
        mkdirSync(dirname(join(folder, name)), {recursive: true});
        writeFileSync(join(folder, name), isRaw ? contents : JSON.stringify(contents, null, 2));
    }
    return folder;
}

/** Runs the native command, with no cache between it and its work. */
export function karst(words, input = '') {
    const env = {...process.env, KARST_CACHE: writeFiles({})};
    return spawnSync(KARST, words, {input, env, encoding: 'utf8', maxBuffer: 1 << 28});
}

/** Runs one of the programs in tests/web, and returns what it printed. */
export function native(name, words) {
    return execFileSync(join(KARST, `../../tests/web_${name}`), words.map(String), {encoding: 'utf8'}).trim();
}

export function jsonLines(text) {
    return text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
}

export function seededRandom(seed) {
    return (low, high) => {
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        return low + (seed / 2 ** 32) * (high - low);
    };
}

/** 64 m square, with a sample each metre. */
export function documentWith(keys) {
    return {
        format: 'karst.terrain',
        formatVersion: 1,
        size: {width: 64, depth: 64, height: 20},
        resolution: 65,
        ...keys,
    };
}

/** The plane y = 10 + x / 4 + z / 8. */
export const RAMP = {
    document: documentWith({
        heightmap: {source: 'ramp.r32'},
        chunks: {size: 16, lodLevels: 3, lodDistance: 20},
        layers: [{name: 'grass'}, {name: 'rock'}],
    }),
    heights: new Float32Array(65 * 65).map((_, i) => 10 + ((i % 65) - 32) / 4 + (Math.floor(i / 65) - 32) / 8),
};

const MEDIA_TYPES = {'.css': 'text/css', '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm'};

/** Serves a folder on 127.0.0.1 under `base`, until the tests end. `fallback` answers for a missing file. */
export async function serve(folder, {base = '/', headers = {}, fallback} = {}) {
    const requests = [];
    const server = createServer((request, response) => {
        const path = decodeURIComponent(new URL(request.url, 'http://127.0.0.1').pathname);
        requests.push(path);
        try {
            const body = readFileSync(join(folder, path.startsWith(base) ? path.slice(base.length) : ''));
            response.writeHead(200, {
                'content-type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
                ...headers,
            });
            response.end(body);
        } catch {
            response.writeHead(fallback ? 200 : 404, {'content-type': 'text/html'}).end(fallback);
        }
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    server.unref().on('connection', (socket) => socket.unref());
    return {url: `http://127.0.0.1:${server.address().port}${base}`, requests};
}
