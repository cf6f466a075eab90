// The manifest, and the files that Vite would not find.
import {createReadStream} from 'node:fs';
import type {IncomingMessage, ServerResponse} from 'node:http';
import {posix} from 'node:path';
import {unescape} from 'node:querystring';
import {pipeline} from 'node:stream';
import type {Connect, ResolvedConfig} from 'vite';
import type {Report, ReportedAsset} from './karst.js';
import {liesInPrivate, withoutQuery} from './privacy.js';

/** Vite does not decode these characters, and takes a name with no extension for a module. */
const DEFEATS_VITE = /[#?%\\]|(?:^|\/)[^./]+$/;
const ASKS_FOR_MODULE = /[?&](?:import|url|raw|inline)(?:&|$)/;

function pathOf(url = ''): string {
    return unescape(withoutQuery(url));
}

function notFound(response: ServerResponse): void {
    response
        .writeHead(404, {'Content-Type': 'text/plain', 'Cache-Control': 'no-store'})
        .end('There is no such asset.\n');
}

function sendFile(request: IncomingMessage, response: ServerResponse, asset: ReportedAsset): void {
    const tag = `"${asset.sha256}"`;
    const stream = createReadStream(asset.filePath);
    stream.once('error', () => {
        if (!response.headersSent) {
            notFound(response);
        }
    });
    stream.once('open', () => {
        const known = request.headers['if-none-match'] === tag;
        response.writeHead(known ? 304 : 200, {'Content-Type': asset.contentType, ETag: tag});
        if (known) {
            stream.destroy();
            response.end();
        } else {
            pipeline(stream, response, () => undefined); // A client that left needs no answer.
        }
    });
}

export function serveOwnFiles(config: ResolvedConfig, current: () => Report): Connect.NextHandleFunction {
    const base = unescape(config.base);
    return (request, response, next) => {
        const {options, manifest, assets} = current();
        const url = request.originalUrl ?? '';
        const path = pathOf(url);
        const isManifest = path === posix.join(base, options.manifestFileName);
        const publicPath = posix.join(base, options.publicPath);
        const assetPath = posix.join(unescape(manifest.root), '/');
        const asset = assets.find(({extension, address}) =>
            extension
                ? path === publicPath + address
                : path === assetPath + address && DEFEATS_VITE.test(address) && !ASKS_FOR_MODULE.test(url),
        );
        if ((request.method !== 'GET' && request.method !== 'HEAD') || !(isManifest || asset)) {
            next();
            return;
        }
        for (const [name, value] of Object.entries({'Cache-Control': 'no-cache', ...config.server.headers})) {
            response.setHeader(name, value ?? '');
        }
        if (!asset) {
            response.writeHead(200, {'Content-Type': 'application/json'}).end(`${JSON.stringify(manifest, null, 2)}\n`);
        } else if (liesInPrivate(asset.filePath, config.root)) {
            notFound(response); // It has become a link since it was scanned.
        } else {
            sendFile(request, response, asset);
        }
    };
}

/** Runs after Vite's own, so that a loader gets a 404 for a missing asset, and not index.html. */
export function refuseMissingAssets(config: ResolvedConfig, current: () => Report): Connect.NextHandleFunction {
    return (request, response, next) => {
        const path = pathOf(request.originalUrl);
        const assetPath = posix.join(unescape(current().manifest.root), '/');
        if (assetPath !== unescape(config.base) && path.startsWith(assetPath) && !path.endsWith('.html')) {
            notFound(response);
        } else {
            next();
        }
    };
}
