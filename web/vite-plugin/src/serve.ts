// The manifest, and the files that Vite would not find.
import {open, stat} from 'node:fs/promises';
import type {IncomingMessage, ServerResponse} from 'node:http';
import {posix} from 'node:path';
import {unescape} from 'node:querystring';
import {pipeline} from 'node:stream';
import {
    isCSSRequest,
    isFileLoadingAllowed,
    normalizePath,
    type Connect,
    type ResolvedConfig,
    type ViteDevServer,
} from 'vite';
import type {Report, ReportedAsset} from './karst.js';
import {liesInPrivate, withoutQuery} from './privacy.js';

/** Vite does not decode these characters, and takes a name with no extension for a module. */
const DEFEATS_VITE = /[#?%\\]|(?:^|\/)[^./]+$/;
/** It compiles or unpacks these, as it does style sheets. */
const CHANGED_BY_VITE = /\.(?:[cm]?[jt]sx?|html|gz|br)$/;
const ASKS_FOR_MODULE = /[?&](?:import|url|raw|inline)(?:&|$)/;

function pathOf(url = ''): string {
    return unescape(withoutQuery(url));
}

function notFound(response: ServerResponse): void {
    response
        .writeHead(404, {'Content-Type': 'text/plain', 'Cache-Control': 'no-store'})
        .end('There is no such asset.\n');
}

async function sendFile(request: IncomingMessage, response: ServerResponse, asset: ReportedAsset): Promise<void> {
    // Not from the report's hash: an extension's files are not watched.
    const {size, mtimeMs} = await stat(asset.filePath);
    const tag = `W/"${size}-${mtimeMs}"`;
    if (request.headers['if-none-match'] === tag) {
        response.writeHead(304, {ETag: tag}).end();
        return;
    }
    const stream = (await open(asset.filePath)).createReadStream();
    response.writeHead(200, {'Content-Type': asset.contentType, ETag: tag});
    pipeline(stream, response, () => undefined); // A client that left needs no answer.
}

/** Whether Vite would fail to give this request the file's own bytes, which a build gives. */
function needsOwnAnswer({address}: ReportedAsset, request: Connect.IncomingMessage): boolean {
    const isFetched = request.headers['sec-fetch-dest'] === 'empty';
    return (
        !ASKS_FOR_MODULE.test(request.originalUrl ?? '') &&
        (DEFEATS_VITE.test(address) || (isFetched && (CHANGED_BY_VITE.test(address) || isCSSRequest(address))))
    );
}

export function serveOwnFiles(server: ViteDevServer, current: () => Report): Connect.NextHandleFunction {
    const {config} = server.environments.client;
    const base = unescape(config.base);
    return (request, response, next) => {
        const {options, manifest, assets} = current();
        const path = pathOf(request.originalUrl);
        const isManifest = path === posix.join(base, options.manifestFileName);
        const publicPath = posix.join(base, options.publicPath);
        const assetPath = posix.join(unescape(manifest.root), '/');
        const asset = assets.find((asset) =>
            asset.extension
                ? path === publicPath + asset.address
                : path === assetPath + asset.address &&
                  needsOwnAnswer(asset, request) &&
                  isFileLoadingAllowed(config, normalizePath(asset.filePath)),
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
            sendFile(request, response, asset).catch(() => {
                notFound(response);
            });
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
