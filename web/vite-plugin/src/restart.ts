// The settings are a `define`, which only a restart changes. Broken ones must leave the running game alone.
import {readFileSync} from 'node:fs';
import {resolve} from 'node:path';
import type {ViteDevServer} from 'vite';
import {messageOf} from './error.js';
import type {Overlay} from './overlay.js';
import {loadSettings, type SettingsSource} from './settings.js';

function contentsOf(files: readonly string[]): string {
    const read = (file: string) => {
        try {
            return readFileSync(file, 'base64');
        } catch {
            return 'missing';
        }
    };
    return files.map(read).join();
}

/** Returns a function that deals with every edit made so far, for those who cannot wait for Vite's watcher. */
export function restartOnSettings(
    server: ViteDevServer,
    source: SettingsSource,
    files: readonly string[],
    overlay: Overlay,
): () => Promise<void> {
    const {watcher} = server; // A restart gives the server another.
    let contents = contentsOf(files);
    let broken = false;
    let queue = Promise.resolve();

    async function review(evenIfSame: boolean): Promise<void> {
        const now = contentsOf(files);
        const edited = now !== contents;
        if (server.watcher !== watcher || !(edited || evenIfSame)) {
            return;
        }
        contents = now;
        try {
            await loadSettings(source);
            broken = false;
            await server.restart();
        } catch (thrown) {
            broken = true;
            overlay.show('settings', messageOf(thrown), edited);
        }
    }

    watcher.add(files.filter((file) => !file.startsWith(source.root)));
    watcher.on('all', (_event, file) => {
        // What a broken config imports is not known, so then any file might mend it.
        if (files.includes(resolve(file)) || (broken && !file.includes('.timestamp-'))) {
            queue = queue.then(() => review(broken));
        }
    });
    return () => (queue = queue.then(() => review(false)));
}
