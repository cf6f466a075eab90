// Karst's own renderer. It draws when something changes: a click digs, and a saved asset loads again.
import {loadTerrain} from 'karst-terrain';
import {createRenderer, type Renderer} from 'karst-terrain/render';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
let renderer: Renderer | undefined;
let loading = new AbortController();

async function show(): Promise<void> {
    loading.abort();
    const {signal} = (loading = new AbortController());
    const terrain = await loadTerrain('terrain/island.terrain.json', {signal});
    output.value = `${terrain.heightAt(0, 0).toFixed(2)} m at the origin`;
    const next = await createRenderer(canvas, terrain, {camera: renderer?.camera});
    if (signal.aborted) {
        terrain.dispose();
        return;
    }
    renderer?.terrain.dispose();
    renderer = next;
    renderer.draw();
    output.value += `, ${renderer.visibleChunks} chunks in ${renderer.drawCalls} draw calls`;
}

canvas.addEventListener('click', ({offsetX, offsetY}) => {
    const hit = renderer?.pick(offsetX / canvas.clientWidth, offsetY / canvas.clientHeight);
    if (renderer && hit) {
        renderer.terrain.dab({tool: 'dig', position: hit.point, radius: 16});
        renderer.terrain.commit();
        renderer.draw();
    }
});
window.addEventListener('resize', () => renderer?.draw());
import.meta.hot?.on('ignifx:asset-changed', () => void show().catch(console.warn));
await show();
