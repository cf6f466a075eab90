/** The viewer that `karst dev` serves at /@karst/viewer/. */
import {messageOf} from '../error.js';
import {STREAM_IT} from '../load/job.js';
import type {Manifest} from '../load/source.js';
import {createRenderer, VIEWS, type Renderer} from '../render/renderer.js';
import {Terrain} from '../terrain/terrain.js';
import {page, showError, showProgress, showQuery} from './page.js';
import {Pilot} from './pilot.js';

const CACHED_RESULTS = 2;
const LAMP_METRES = 30;
const BURST_MILLISECONDS = 20;

const cache = new Map<string, Uint8Array>();
let shown: {address: string; terrain: Terrain; renderer: Renderer} | undefined;
let loading: Terrain | undefined;
let reloadTimer: ReturnType<typeof setTimeout> | undefined;

const pilot = new Pilot(page.canvas, (u, v) => {
    if (shown) {
        const hit = shown.renderer.pick(u, v);
        shown.renderer.cursor = hit && {center: hit.point, radius: hit.distance / 60};
        showQuery(shown.terrain, hit);
    }
});

/** Fills the list, and returns the address in the URL's fragment, or else the first. */
function chooseTerrain(manifest: Manifest): string {
    const addresses = manifest.entries.map(({address}) => address).filter((name) => /\.terrain\.json$/i.test(name));
    const wanted = new URLSearchParams(location.hash.slice(1)).get('terrain');
    const chosen = addresses.find((address) => address === wanted) ?? addresses[0];
    page.terrains.replaceChildren(
        ...addresses.map((address) => new Option(address, address, false, address === chosen)),
    );
    if (!chosen) {
        throw new Error('The project has no .terrain.json among its assets; `karst new DIR` makes one.');
    }
    return chosen;
}

function show(address: string, terrain: Terrain, renderer: Renderer): void {
    shown?.terrain.dispose();
    shown = {address, terrain, renderer};
    page.query.hidden = true;
    renderer.start(
        (seconds) => {
            pilot.walking = page.walk.checked;
            pilot.move(renderer.camera, terrain, seconds);
            const {eye} = renderer.camera;
            renderer.lampReach = eye.y < terrain.heightAt(eye.x, eye.z) ? LAMP_METRES : 0;
            renderer.view = VIEWS[page.views.selectedIndex] ?? 'shaded';
            if (!loading) {
                const {x, y, z} = eye;
                showProgress(
                    `${[x, y, z].map((metres) => metres.toFixed(1)).join(', ')} · ${renderer.triangles} triangles`,
                );
            }
        },
        (thrown) => {
            showError('page', messageOf(thrown));
        },
    );
}

/** Until the new terrain is ready, and if it fails, the old one stays on show. */
async function reload(): Promise<void> {
    loading?.dispose();
    const terrain = (loading = new Terrain());
    try {
        const manifest = (await (await fetch('../manifest')).json()) as Manifest;
        const address = chooseTerrain(manifest);
        const options = {manifest, cache, onProgress: showProgress};
        await terrain.load(address, options).catch((thrown: unknown) => {
            if (!messageOf(thrown).includes(STREAM_IT)) {
                throw thrown;
            }
            return terrain.load(address, {...options, stream: true});
        });
        [...cache.keys()].slice(0, -CACHED_RESULTS).forEach((key) => cache.delete(key));
        showProgress('preparing to draw', 1);
        const camera = shown?.address === address ? shown.renderer.camera : undefined;
        show(address, terrain, await createRenderer(page.canvas, terrain, {notice: false, camera}));
        showError('page', '');
    } catch (thrown) {
        terrain.dispose();
        if (loading === terrain) {
            showError('page', messageOf(thrown));
            showProgress('');
        }
    } finally {
        loading = loading === terrain ? undefined : loading;
    }
}

function reloadSoon(): void {
    clearTimeout(reloadTimer);
    reloadTimer = setTimeout(() => void reload(), BURST_MILLISECONDS);
}

const events = new EventSource('../events');
// Opening covers the first load, and whatever changed while the server was away.
events.addEventListener('open', () => {
    showError('project', '');
    reloadSoon();
});
events.addEventListener('ignifx:asset-changed', reloadSoon);
events.addEventListener('karst:errors-cleared', () => {
    showError('project', '');
});
events.addEventListener('error', (event) => {
    const {data} = event as Partial<MessageEvent<string>>;
    showError('project', data ? (JSON.parse(data) as {message: string}).message : 'Waiting for `karst dev`…');
});

window.addEventListener('hashchange', reloadSoon);
page.terrains.addEventListener('change', () => {
    location.hash = new URLSearchParams({terrain: page.terrains.value}).toString();
});
document.addEventListener('change', () => {
    page.canvas.focus();
});
page.canvas.addEventListener('keydown', ({code, ctrlKey, metaKey}) => {
    if (code === 'KeyG' && !ctrlKey && !metaKey) {
        page.walk.checked = !page.walk.checked;
    } else if (code === 'KeyF' && !ctrlKey && !metaKey) {
        page.walk.checked = false;
        shown?.renderer.frameTerrain();
    }
});
page.views.append(...VIEWS.map((view) => new Option(view)));
page.canvas.focus();
