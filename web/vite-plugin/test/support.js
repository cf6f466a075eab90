// Projects in temporary folders, and Vite run on them. Every server listens on 127.0.0.1, and ends with its test.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import * as fs from 'node:fs';
import {get} from 'node:http';
import {tmpdir} from 'node:os';
import {dirname, join, relative} from 'node:path';
import {text} from 'node:stream/consumers';
import {fileURLToPath} from 'node:url';
import * as vite from 'vite';
import {ignifx} from 'vite-plugin-karst';

/** The start of the SHA-256 of "abc", from FIPS 180-4. */
export const HASH_OF_ABC = 'ba7816bf';
export const GOOD_SHADER = '// @ignifx post\nfn mainFragment(in: PostInput) -> vec4f { return vec4f(1); }\n';
export const PACKAGE = fileURLToPath(new URL('..', import.meta.url));

class Link {
    constructor(target) {
        this.target = target;
    }
}

export const linkTo = (target) => new Link(target);

/** Each value is a text, bytes, a link, null to remove the file, or anything else to be written as JSON. */
export function write(root, files) {
    for (const [name, value] of Object.entries(files)) {
        const path = join(root, name);
        fs.mkdirSync(dirname(path), {recursive: true});
        if (value === null) {
            fs.rmSync(path, {recursive: true});
        } else if (value instanceof Link) {
            fs.symlinkSync(value.target, path);
        } else {
            // By rename, so that no watcher can see half a file.
            const hidden = join(dirname(path), '.saving');
            fs.writeFileSync(
                hidden,
                typeof value === 'string' || Buffer.isBuffer(value) ? value : JSON.stringify(value),
            );
            fs.renameSync(hidden, path);
        }
    }
}

const folders = [];
process.on('exit', () => folders.forEach((folder) => fs.rmSync(folder, {recursive: true, force: true})));

export function emptyFolder() {
    folders.push(fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'karst-test-'))));
    return folders.at(-1);
}

export function makeProject(files, place = 'game') {
    const root = join(emptyFolder(), place);
    write(root, {
        'package.json': {type: 'module'},
        'node_modules/vite-plugin-karst': linkTo(PACKAGE),
        'index.html': '<!doctype html><script type="module" src="/main.js"></script>',
        'main.js': '',
        ...files,
    });
    return root;
}

export function extension(name, files, more = {}) {
    const paths = Object.keys(files).map((file) => `./${file}`);
    return Object.fromEntries(
        Object.entries({'package.json': {name, ignifx: {assets: {public: paths}}, ...more}, ...files}).map(
            ([file, value]) => [`node_modules/${name}/${file}`, value],
        ),
    );
}

export const read = (...parts) => fs.readFileSync(join(...parts), 'utf8');

export function filesUnder(folder) {
    return fs
        .readdirSync(folder, {recursive: true, withFileTypes: true})
        .filter((entry) => !entry.isDirectory())
        .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
        .sort();
}

function configure(root, options, config) {
    const log = [];
    const note = (message) => void log.push(message);
    const customLogger = {...vite.createLogger('silent'), warn: note, warnOnce: note, error: note};
    const plugin = ignifx(options);
    const address = {host: '127.0.0.1', port: 0};
    const own = {root, configFile: false, customLogger, logLevel: 'silent', server: address, preview: address};
    return {plugin, log, inline: vite.mergeConfig({...own, plugins: [plugin]}, config ?? {})};
}

/** Sends the path exactly as it is, which fetch() would not. */
async function request(server, path, headers = {}) {
    const {port} = server.httpServer.address();
    const [response] = await once(get({host: '127.0.0.1', port, path, headers, agent: false}), 'response');
    return {status: response.statusCode, headers: response.headers, body: await text(response)};
}

export async function develop(context, root, options, config) {
    const {plugin, log, inline} = configure(root, options, config);
    const server = await vite.createServer(vite.mergeConfig(inline, {optimizeDeps: {noDiscovery: true}}));
    context.after(() => server.close());
    await server.listen();
    return {
        server,
        log,
        get: (path, headers) => request(server, path, headers),
        url: () => server.resolvedUrls.local[0],
        async change(files) {
            write(root, files);
            await plugin.api.whenIdle();
        },
    };
}

export async function build(root, options, config) {
    const {log, inline} = configure(root, options, config);
    return {log, result: await vite.build(inline), dist: join(root, 'dist')};
}

export async function preview(context, root, config) {
    const server = await vite.preview(configure(root, {}, config).inline);
    context.after(() => server.close());
    return {get: (path) => request(server, path), url: () => server.resolvedUrls.local[0]};
}

/** The bundler wraps what a plugin throws, and keeps its message. */
export function assertFails(promise, ...parts) {
    return assert.rejects(promise, ({message}) => {
        parts.forEach((part) => assert.ok(message.includes(part), `"${part}" is not in: ${message}`));
        return true;
    });
}
