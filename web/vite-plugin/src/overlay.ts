// Errors that stand until they are mended: in the terminal, and in the overlay of every page, also one opened later.
import {stripVTControlCharacters} from 'node:util';
import type {ErrorPayload, ViteDevServer, WebSocketClient} from 'vite';
import {PAGE_ERROR_EVENT} from './virtual-modules.js';

type Subject = 'settings' | 'assets';

const LONGEST_PAGE_ERROR = 4000;

function errorPayload(message: string): ErrorPayload {
    return {type: 'error', err: {message, stack: '', plugin: 'ignifx'}};
}

export class Overlay {
    readonly #server: ViteDevServer;
    readonly #messages: Record<Subject, string> = {settings: '', assets: ''};

    constructor(server: ViteDevServer) {
        this.#server = server;
        server.ws.on('connection', (socket) => {
            const payload = this.#payload();
            if (payload) {
                socket.send(JSON.stringify(payload));
            }
        });
        server.ws.on(PAGE_ERROR_EVENT, this.#showToPage.bind(this));
    }

    /** What a page met by itself shows in that page alone. An error of the project comes first, as it is the cause. */
    #showToPage(told: unknown, page: WebSocketClient): void {
        if (typeof told !== 'string' || this.#payload()) {
            return;
        }
        const message = stripVTControlCharacters(told.slice(0, LONGEST_PAGE_ERROR)).replace(/[^\P{Cc}\n]/gu, ' ');
        page.send({type: 'update', updates: []});
        if (message) {
            this.#server.config.logger.error(message, {timestamp: true});
            page.send(errorPayload(message));
        }
    }

    /** An empty message withdraws the error. The same one is shown again only when `repeat` says so. */
    show(subject: Subject, message: string, repeat = false): void {
        if (message === this.#messages[subject] && !(message && repeat)) {
            return;
        }
        const {config, ws} = this.#server;
        const before = this.#payload();
        this.#messages[subject] = message;
        if (message) {
            config.logger.error(message, {timestamp: true});
        }
        // With no page, Vite would keep an error for the next one, even if it is mended by then.
        if (ws.clients.size === 0) {
            return;
        }
        // An update closes the overlay, but a page's first one would reload it instead. So one goes ahead of the error.
        const payload = this.#payload();
        if (!before || !payload) {
            ws.send({type: 'update', updates: []});
        }
        if (payload) {
            ws.send(payload);
        }
    }

    #payload(): ErrorPayload | undefined {
        const message = Object.values(this.#messages).filter(Boolean).join('\n');
        return message ? errorPayload(message) : undefined;
    }
}
