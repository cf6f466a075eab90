// Drags the editor's own plateau and road over the island, and prints the figures of editor_bench.c.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {loadEditorLibrary} from '../web/terrain/dist/editor/scene/scene.js';
import {parseDocument} from '../web/terrain/dist/editor/text/json.js';
import {itemsOf} from '../web/terrain/dist/editor/tools/items.js';
import {TOOLS} from '../web/terrain/dist/editor/tools/tools.js';
import {moved, withPointMoved} from '../web/terrain/dist/editor/tools/transforms.js';
import {loadTerrain} from '../web/terrain/dist/index.js';

const STEPS = 40;
const ISLAND = new URL('../src/files/preset/island.terrain.json', import.meta.url);

let document = parseDocument(readFileSync(ISLAND, 'utf8'));
const terrain = await loadTerrain(document, {stream: true, worker: false});
await loadEditorLibrary(terrain);
const onGround = (x, z) => ({x, y: terrain.heightAt(x, z), z});
terrain.world.setFocus({position: onGround(300, -300), radius: 500});
await terrain.world.wait();

/** Milliseconds of processor time for a step of the mouse, with full detail in memory all around. */
function timeDrag(tool, points, step) {
    document = tool.recipe({document, terrain, points, radius: tool.radius}).document;
    const id = document.brushes.length;
    let start;
    for (let i = -1; i < STEPS; i++) {
        start = i === 0 ? process.cpuUsage() : start;
        const before = terrain.hash();
        document = step(document, itemsOf(document)[id - 1], {x: 2, y: 0, z: 1});
        terrain.setBrush(id, document.brushes[id - 1]);
        terrain.commit();
        terrain.world.update();
        assert.notEqual(terrain.hash(), before);
    }
    const {user, system} = process.cpuUsage(start);
    return (user + system) / 1000 / STEPS;
}

const plateau = timeDrag(TOOLS.plateau, [onGround(250, -350)], moved);
const road = [onGround(150, -150), onGround(250, -200), onGround(330, -160), onGround(450, -220)];
const point = timeDrag(TOOLS.road, road, (all, item, by) => withPointMoved(all, item, 1, by));
console.log(plateau, point);
terrain.dispose();
