// One run of the dev server, from its start to its end or its restart.
import {normalizePath, type ViteDevServer} from 'vite';
import {errorAmong, warningsAmong} from './error.js';
import type {Project, Report} from './karst.js';
import {Overlay} from './overlay.js';
import {isWithin} from './privacy.js';
import {restartOnSettings} from './restart.js';
import type {SettingsSource} from './settings.js';
import type {AssetChange} from './types.js';
import {Viewer} from './viewer.js';
import {MANIFEST_ID} from './virtual-modules.js';
import type {Upload, Written} from './wasm/messages.js';
import {Watcher} from './watcher.js';

export interface Development {
    readonly report: () => Report;
    readonly viewer: Viewer;
    readonly upload: (file: Upload) => Promise<Written>;
    whenIdle(): Promise<void>;
    stop(): Promise<void>;
}

function announce(server: ViteDevServer, changes: readonly AssetChange[]): void {
    for (const {moduleGraph} of changes.length > 0 ? Object.values(server.environments) : []) {
        const module = moduleGraph.getModuleById(MANIFEST_ID);
        if (module) {
            moduleGraph.invalidateModule(module);
        }
    }
    for (const data of changes) {
        server.ws.send({type: 'custom', event: 'ignifx:asset-changed', data});
    }
}

export async function startDevelopment(
    server: ViteDevServer,
    project: Project,
    source: SettingsSource,
    settingsFiles: readonly string[],
): Promise<Development> {
    const {config} = server;
    const overlay = new Overlay(server);
    const viewer = new Viewer();
    let report!: Report; // The watcher starts with one.
    let warnings = new Set<string>();
    const watcher = await Watcher.start(project, {
        onReport(next, changes) {
            report = next;
            announce(server, changes);
            viewer.announce(report, changes);
            const known = warnings;
            warnings = new Set(warningsAmong(next.problems));
            for (const warning of [...warnings].filter((text) => !known.has(text))) {
                config.logger.warn(warning, {timestamp: true});
            }
            overlay.show('assets', errorAmong(next.problems)?.message ?? '', changes.length > 0);
        },
        onDeath({message}) {
            overlay.show('assets', `Assets are no longer watched; restart the server.\n  ${message}`);
        },
    });
    if (!isWithin(report.options.assetRoot, config.root)) {
        config.server.fs.allow.push(normalizePath(report.options.assetRoot));
    }
    const reviewSettings = restartOnSettings(server, source, settingsFiles, overlay);
    return {
        report: () => report,
        viewer,
        upload: (file) => watcher.upload(file),
        async whenIdle() {
            await watcher.settle();
            await reviewSettings();
        },
        stop() {
            viewer.close();
            return watcher.stop();
        },
    };
}
