// Who may write through the dev server: only the editor that it serves, on this machine. The C decides which files.
import {randomUUID} from 'node:crypto';
import type {IncomingMessage} from 'node:http';
import {unescape} from 'node:querystring';
import {buffer} from 'node:stream/consumers';
import type {Connect} from 'vite';
import {messageOf} from './error.js';
import {withoutQuery} from './privacy.js';
import {findTop} from './viewer.js';
import type {Upload, Written} from './wasm/messages.js';

const MOST_BYTES = 512 << 20;
const UPLOADS = 'files/';
const LOOPBACK = /^(::1|(::ffff:)?127\.[\d.]+)$/;
/** A site whose own name was made to lead here has another name than these. */
const LOCAL_ORIGIN = /^https?:\/\/(127\.0\.0\.1|\[::1\]|([a-z\d-]+\.)*localhost)(:\d+)?$/;

/** With `vite --host` others can reach the server, and a program that is no browser can claim any origin. */
function isFromOwnPage({headers, socket}: IncomingMessage): boolean {
    const {origin = '', host = headers[':authority']} = headers;
    return LOOPBACK.test(socket.remoteAddress ?? '') && LOCAL_ORIGIN.test(origin) && origin.split('//')[1] === host;
}

export function serveWrites(base: string, upload: (file: Upload) => Promise<Written>): Connect.NextHandleFunction {
    const token = randomUUID();
    async function answer(request: IncomingMessage, name: string): Promise<Written> {
        const {'karst-token': shown, 'content-length': length, 'if-match': expectedTag = ''} = request.headers;
        if (!isFromOwnPage(request) || (name !== 'token' && shown !== token)) {
            return {status: 401, message: 'Only the page that this server serves on localhost may write.\n'};
        }
        if (name === 'token') {
            return {status: 200, message: token};
        }
        if (!(Number(length) <= MOST_BYTES)) {
            return {status: length ? 413 : 411, message: 'Say how long the file is, up to 512 MiB.\n'};
        }
        const address = unescape(name.slice(UPLOADS.length)).replaceAll('\0', '%00');
        return upload({
            address,
            expectedTag,
            bytes: await buffer(request),
            keepsBackup: 'karst-backup' in request.headers,
        });
    }
    return (request, response, next) => {
        const path = withoutQuery(request.originalUrl ?? '');
        const top = findTop(path, base);
        const name = top ? path.slice(top.length) : '';
        if (request.method === 'POST' ? name !== 'token' : request.method !== 'PUT' || !name.startsWith(UPLOADS)) {
            next();
            return;
        }
        void answer(request, name)
            .catch((thrown: unknown) => ({status: 500, message: messageOf(thrown)}))
            .then(({status, message}) => {
                response.writeHead(status, {'Content-Type': 'text/plain', 'Cache-Control': 'no-store'}).end(message);
            });
    };
}
