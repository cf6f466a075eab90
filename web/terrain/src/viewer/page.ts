/** The elements of viewer/index.html. Whatever comes from the project goes in as text. */
import type {Hit} from '../terrain/queries.js';
import type {Terrain} from '../terrain/terrain.js';

function find<T extends Element>(selector: string, type: new () => T): T {
    const element = document.querySelector(selector);
    if (!(element instanceof type)) {
        throw new Error(`the page lacks ${selector}`);
    }
    return element;
}

export const page = {
    canvas: find('canvas', HTMLCanvasElement),
    terrains: find('#terrains', HTMLSelectElement),
    views: find('#views', HTMLSelectElement),
    walk: find('#walk', HTMLInputElement),
    status: find('#status', HTMLElement),
    progress: find('progress', HTMLProgressElement),
    query: find('#query', HTMLElement),
    errors: find('#errors', HTMLElement),
};

const errors = {page: '', project: ''};

/** This page's own error, and the dev server's about the whole project. Empty text clears one. */
export function showError(origin: keyof typeof errors, text: string): void {
    errors[origin] = text;
    const code = /\(\w+-\d+\)$/.exec(errors.page)?.[0];
    const isToldTwice = code !== undefined && errors.project.includes(code);
    page.errors.textContent = [isToldTwice ? '' : errors.page, errors.project].filter(Boolean).join('\n\n');
    page.errors.hidden = !page.errors.textContent;
}

export function showProgress(step: string, fraction?: number): void {
    page.status.textContent = step;
    page.progress.hidden = fraction === undefined;
    page.progress.value = fraction ?? 0;
}

export function showQuery(terrain: Terrain, hit: Hit | null): void {
    page.query.hidden = !hit;
    if (hit) {
        const {x, y, z} = hit.point;
        const weights = terrain.surfaceWeightsAt(hit.point);
        const layers = terrain.info.layers
            .map((name, i) => ({name, percent: Math.round(100 * (weights[i] ?? 0))}))
            .filter(({percent}) => percent > 0)
            .sort((a, b) => b.percent - a.percent);
        page.query.textContent = [
            `at       ${x.toFixed(2)}, ${z.toFixed(2)}`,
            `height   ${y.toFixed(2)} m`,
            `slope    ${((Math.acos(hit.normal.y) * 180) / Math.PI).toFixed(1)}°`,
            `distance ${hit.distance.toFixed(1)} m`,
            `layers   ${layers.map(({name, percent}) => `${name} ${percent}%`).join(', ')}`,
        ].join('\n');
    }
}
