// Which of Vite's hooks does what.
import {existsSync} from 'node:fs';
import {dirname, resolve} from 'node:path';
import type {Environment, Plugin, ResolvedConfig, Rolldown, UserConfig} from 'vite';
import {startDevelopment, type Development} from './development.js';
import {failure, throwErrorAmong, warningsAmong} from './error.js';
import {run, type Project, type Report} from './karst.js';
import {emitAssets, guardInlining, makeRoom, nameDuplicates, refusePrivateAssets, writeAssets} from './output.js';
import {
    checkOutput,
    checkPublicCopies,
    isWithin,
    refusePrivateFile,
    refusePrivateRequests,
    spellsPrivate,
} from './privacy.js';
import {MAY_REFER, refusePrivateReferences} from './references.js';
import {refuseMissingAssets, serveOwnFiles} from './serve.js';
import {loadSettings, type Settings, type SettingsSource} from './settings.js';
import type {PluginOptions} from './types.js';
import {PAGE_ERRORS_ID, resolveVirtualId, virtualSource} from './virtual-modules.js';
import {serveWrites} from './writes.js';

/** A list given for `server.fs.deny` replaces these, which Vite does not export. */
const DENIED_BY_VITE = ['.env', '.env.*', '*.{crt,pem,key,p12,pfx,cer,der}', '.npmrc', '.yarnrc.yml', '**/.git/**'];

export interface PluginApi {
    /** Resolves once the dev server has dealt with every change made before the call. */
    whenIdle(): Promise<void>;
}

/** What the hooks share. Each is set by a hook that Vite runs before those that read it. */
interface State {
    source: SettingsSource;
    settings: Settings | undefined;
    project: Project;
    checked: Report;
    /** Two while a server restarts, as the new one starts before the old one stops. */
    readonly servers: Map<ResolvedConfig, Development>;
}

type Hooks = Omit<Plugin, 'name' | 'api'>;

function denyPrivate(config: UserConfig, root: string): string[] {
    // The second pattern would match every file of a project that itself lives under such a folder.
    const own = ['.ignifx', spellsPrivate(root) ? '**/.ignifx/**/.ignifx/**' : '**/.ignifx/**'];
    return [...DENIED_BY_VITE, ...own].filter((pattern) => !config.server?.fs?.deny?.includes(pattern));
}

function moduleHooks(state: State): Hooks {
    return {
        resolveId: resolveVirtualId,
        load: {
            order: 'pre',
            handler(id) {
                if (!id.startsWith('\0')) {
                    refusePrivateFile(id, state.source.root);
                }
                const server = state.servers.get(this.environment.getTopLevelConfig());
                return virtualSource(id, server?.report ?? (() => state.checked));
            },
        },
        transform: {
            order: 'pre',
            filter: {code: MAY_REFER},
            handler(code, id) {
                return refusePrivateReferences(code, id, this.environment.getTopLevelConfig());
            },
        },
    };
}

function configHooks(state: State, options: PluginOptions): Hooks {
    const inWorkers: Plugin = {
        name: 'ignifx:worker',
        ...moduleHooks(state),
        outputOptions: (output) => nameDuplicates(output, () => state.checked),
        generateBundle(_options, bundle) {
            refusePrivateAssets(bundle, state.source.root);
        },
    };
    return {
        config: {
            order: 'post',
            async handler(config, environment) {
                const root = resolve(config.root ?? '');
                state.source = {root, options, environment};
                state.settings = environment.isPreview ? undefined : await loadSettings(state.source);
                return {
                    define: {'import.meta.env.IGNIFX_CONFIG': JSON.stringify(state.settings?.value ?? {})},
                    server: {fs: {deny: denyPrivate(config, root)}},
                    build: {assetsInlineLimit: guardInlining(config.build?.assetsInlineLimit, root)},
                    worker: {plugins: () => [inWorkers]},
                };
            },
        },
        configResolved({root, base, logger}) {
            state.project = {root, options: {...options, base, config: false, settingsFile: false}};
            for (const warning of state.settings?.warnings ?? []) {
                logger.warnOnce(warning);
            }
        },
    };
}

function serverHooks(state: State): Hooks {
    return {
        configureServer: {
            order: 'pre',
            async handler(server) {
                const {config, middlewares} = server;
                const development = await startDevelopment(
                    server,
                    state.project,
                    state.source,
                    state.settings?.files ?? [],
                );
                state.servers.set(config, development);
                middlewares.use(refusePrivateRequests(config, [config.root, config.publicDir].filter(Boolean)));
                middlewares.use(development.viewer.serve(config.base, development.report));
                middlewares.use(serveWrites(config.base, development.upload));
                middlewares.use(serveOwnFiles(server, development.report));
                return () => middlewares.use(refuseMissingAssets(config, development.report));
            },
        },
        transformIndexHtml(_html, {server}) {
            const src = `${server?.config.base ?? ''}@id/__x00__${PAGE_ERRORS_ID}`;
            return server ? [{tag: 'script', attrs: {type: 'module', src}}] : [];
        },
        configurePreviewServer: {
            order: 'pre',
            handler({config, middlewares}) {
                middlewares.use(refusePrivateRequests(config, [resolve(config.root, config.build.outDir)]));
            },
        },
        async buildEnd() {
            const config = this.environment.getTopLevelConfig();
            const development = state.servers.get(config);
            state.servers.delete(config);
            await development?.stop();
        },
    };
}

function folderOf({dir, file}: Rolldown.NormalizedOutputOptions, {config}: Environment): string {
    return resolve(config.root, dir ?? (file ? dirname(file) : config.build.outDir));
}

function buildHooks(state: State): Hooks {
    return {
        // Before Vite empties the output folder, so that a failed check leaves the previous build.
        async buildStart() {
            const {config, mode} = this.environment;
            if (mode !== 'build') {
                return;
            }
            const {problems, options} = (state.checked = await run(state.project, 'check'));
            for (const warning of warningsAmong(problems)) {
                config.logger.warn(warning);
            }
            if (existsSync(options.assetRoot) && this.meta.watchMode) {
                this.addWatchFile(options.assetRoot);
            }
            throwErrorAmong(problems);
            if (isWithin(resolve(config.root, config.build.outDir), options.assetRoot)) {
                throw failure('KST-0505', config.build.outDir, 'lies inside the asset root; choose another outDir');
            }
        },
        outputOptions: (options) => nameDuplicates(options, () => state.checked),
        renderStart: {
            order: 'post',
            handler(options) {
                const {build, publicDir, root} = this.environment.config;
                if (build.write) {
                    checkPublicCopies(build.copyPublicDir ? publicDir : '', folderOf(options, this.environment), root);
                }
            },
        },
        generateBundle: {
            order: 'post',
            async handler(_options, bundle) {
                const {build, root} = this.environment.config;
                refusePrivateAssets(bundle, root);
                makeRoom(bundle, state.checked);
                if (build.emitAssets && !build.write) {
                    await emitAssets(this, state.project, state.checked);
                }
            },
        },
        writeBundle: {
            order: 'post',
            async handler(options) {
                const folder = folderOf(options, this.environment);
                checkOutput(folder, state.project.root);
                if (this.environment.config.build.emitAssets) {
                    await writeAssets(state.project, state.checked, folder);
                }
            },
        },
    };
}

export function ignifx(options: PluginOptions = {}): Plugin<PluginApi> & {api: PluginApi} {
    const state = {servers: new Map()} as State;
    return {
        name: 'ignifx',
        api: {
            async whenIdle() {
                await Promise.all([...state.servers.values()].map((server) => server.whenIdle()));
            },
        },
        ...configHooks(state, options),
        ...moduleHooks(state),
        ...serverHooks(state),
        ...buildHooks(state),
    };
}
