import type {Plugin} from 'vite';
import type {Report} from './karst.js';

export const MANIFEST_ID = '\0virtual:ignifx/manifest';

export const PAGE_ERRORS_ID = 'virtual:ignifx/page-errors';
export const PAGE_ERROR_EVENT = 'karst:page-error';

/** Runs in each page under `vite dev`. A save withdraws the error, as the page then tries again or loads again. */
const PAGE_ERRORS_SOURCE = `let isStanding = false;
function tell(message) {
    isStanding = message !== '';
    import.meta.hot?.send('${PAGE_ERROR_EVENT}', message);
}
const tellOf = (thrown) => thrown?.name === 'KarstError' && tell(thrown.message);
addEventListener('error', ({error}) => tellOf(error));
addEventListener('unhandledrejection', ({reason}) => tellOf(reason));
import.meta.hot?.on('ignifx:asset-changed', () => isStanding && tell(''));
`;

/** The apps are kept in `hot.data`, so that each new instance of the module finds those of the first. */
function scriptsSource(pattern: string): string {
    return `const modules = import.meta.glob(${JSON.stringify(pattern)}, {eager: true});

export const scripts = Object.keys(modules)
    .sort()
    .flatMap((path) => Object.values(modules[path]))
    .filter((value) => typeof value === 'function' && typeof value.typeId === 'string');

export function acceptHotReload(app) {
    import.meta.hot?.data.apps.add(app);
    return () => void import.meta.hot?.data.apps.delete(app);
}

if (import.meta.hot) {
    const apps = (import.meta.hot.data.apps ??= new Set());
    import.meta.hot.accept((next) => {
        for (const app of next ? apps : []) {
            app.hotReload.apply([{types: next.scripts}]);
        }
    });
}
`;
}

/** Parsed and not a literal, in which a key `__proto__` would mean something else. */
function manifestSource({manifest}: Report): string {
    return `export const manifest = /* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(manifest))});\n`;
}

export function virtualSource(id: string, report: () => Report): string | undefined {
    if (id === '\0virtual:ignifx/scripts') {
        return scriptsSource(report().options.scripts);
    }
    if (id === `\0${PAGE_ERRORS_ID}`) {
        return PAGE_ERRORS_SOURCE;
    }
    return id === MANIFEST_ID ? manifestSource(report()) : undefined;
}

export const resolveVirtualId = {
    filter: {id: /^virtual:ignifx\/(?:manifest|scripts|page-errors)$/},
    handler: (id: string) => `\0${id}`,
} satisfies Plugin['resolveId'];
