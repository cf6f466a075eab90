// The viewer of `karst dev`, at /@karst/, with the manifest and the events that it asks for.
import {readdirSync, readFileSync} from 'node:fs';
import type {ServerResponse} from 'node:http';
import {extname} from 'node:path';
import type {Connect} from 'vite';
import {errorAmong} from './error.js';
import {start, type Report} from './karst.js';
import {withoutQuery} from './privacy.js';
import type {AssetChange} from './types.js';

const SITE = new URL('site/', import.meta.url);
const POLICY = "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; frame-ancestors 'self'";
const MEDIA_TYPES: Readonly<Record<string, string>> = {
    '.html': 'text/html; charset=utf-8',
    '.css': 'text/css; charset=utf-8',
    '.js': 'text/javascript; charset=utf-8',
    '.wasm': 'application/wasm',
};

function event(name: string, data: object): string {
    return `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
}

function errorEvent({problems}: Report): string {
    const error = errorAmong(problems);
    return error ? event('error', {message: error.message, problems: error.problems}) : '';
}

function sendFile(response: ServerResponse, name: string): void {
    const type = MEDIA_TYPES[extname(name)];
    if (type && readdirSync(SITE).includes(name)) {
        response.writeHead(200, {'Content-Type': type, 'Content-Security-Policy': POLICY});
        response.end(readFileSync(new URL(name, SITE)));
    } else {
        response.writeHead(404, {'Content-Type': 'text/plain'}).end('The viewer has no such file.\n');
    }
}

/** The viewer's URLs are both under Vite's base and at the top. Gives the start that a path has. */
export function findTop(path: string, base: string): string | undefined {
    return [`${base}@karst/`, '/@karst/'].find((top) => `${path}/`.startsWith(top));
}

async function printSchema(): Promise<string> {
    const running = start(process.cwd(), {kind: 'command', parameters: ['schema']});
    await running.ended;
    return running.output();
}

export class Viewer {
    readonly #listeners = new Set<ServerResponse>();
    #standingError = '';
    #schema: Promise<string> | undefined;

    announce(report: Report, changes: readonly AssetChange[]): void {
        const before = this.#standingError;
        this.#standingError = errorEvent(report);
        const events = changes.map((change) => event('ignifx:asset-changed', change));
        if (this.#standingError !== before) {
            events.push(this.#standingError || event('karst:errors-cleared', {}));
        }
        for (const listener of events.length > 0 ? this.#listeners : []) {
            listener.write(events.join(''));
        }
    }

    serve(base: string, current: () => Report): Connect.NextHandleFunction {
        return (request, response, next) => {
            const path = withoutQuery(request.originalUrl ?? '');
            const top = findTop(path, base);
            if (!top || (request.method !== 'GET' && request.method !== 'HEAD')) {
                next();
                return;
            }
            const name = path.slice(top.length);
            response.setHeader('Cache-Control', 'no-cache');
            if (name === '' || name === 'viewer') {
                response.writeHead(302, {Location: `${top}viewer/`}).end();
            } else if (name === 'manifest') {
                response.writeHead(200, {'Content-Type': 'application/json'}).end(JSON.stringify(current().manifest));
            } else if (name === 'schema') {
                void (this.#schema ??= printSchema()).then((schema) => {
                    response.writeHead(200, {'Content-Type': 'application/json'}).end(schema);
                });
            } else if (name === 'events') {
                response.writeHead(200, {'Content-Type': 'text/event-stream'}).write(`:\n\n${this.#standingError}`);
                this.#listeners.add(response.on('close', () => this.#listeners.delete(response)));
            } else {
                sendFile(response, name.startsWith('viewer/') ? name.slice('viewer/'.length) || 'index.html' : '');
            }
        };
    }

    /** A page then connects again, to the server that follows. */
    close(): void {
        for (const listener of this.#listeners) {
            listener.end();
        }
        this.#listeners.clear();
    }
}
