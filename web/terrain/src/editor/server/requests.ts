/** The editor's requests to the dev server, which src/pipeline/dev/editor.c lists. */
import type {Manifest} from '../../load/source.js';

export type Bytes = Uint8Array<ArrayBuffer>;

export class ServerAway extends Error {
    constructor() {
        super('The dev server has stopped. Your changes stay in this page, and are saved when it is back.');
    }
}

async function ask(url: string, options: RequestInit = {}, ...alsoFine: number[]): Promise<Response> {
    const response = await fetch(url, {cache: 'no-cache', ...options}).catch(() => {
        throw new ServerAway();
    });
    if (!response.ok && !alsoFine.includes(response.status)) {
        throw new Error((await response.text()).trim() || `The server answered ${response.status}.`);
    }
    return response;
}

export async function fetchManifest(): Promise<Manifest> {
    return (await (await ask('../manifest')).json()) as Manifest;
}

export async function fetchSchema(): Promise<unknown> {
    return (await ask('../schema')).json();
}

/** Undefined when there is none. */
export async function readAsset(manifest: Manifest, address: string): Promise<Bytes | undefined> {
    const entry = manifest.entries.find((known) => known.address === address);
    const response = entry && (await ask(entry.url, {}, 404));
    return response?.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

async function tagOf(bytes: Bytes): Promise<string> {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
    return `"${Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')}"`;
}

/** False, with nothing written, unless the file still holds `known`, or is still absent when that is undefined. */
export async function writeAsset(
    address: string,
    bytes: Bytes,
    known: Bytes | undefined,
    keepsBackup = false,
): Promise<boolean> {
    const headers = {
        'Karst-Token': await (await ask('../token', {method: 'POST'})).text(), // A server that starts again has a new one.
        ...(known && {'If-Match': await tagOf(known)}),
        ...(keepsBackup && {'Karst-Backup': 'yes'}),
    };
    const url = `../files/${address.split('/').map(encodeURIComponent).join('/')}`;
    return (await ask(url, {method: 'PUT', headers, body: bytes}, 412)).ok;
}
