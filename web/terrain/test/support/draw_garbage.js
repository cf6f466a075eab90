// Prints the bytes that a draw list's update leaves on the heap, once the engine has compiled it.
import {loadTerrain} from 'karst-terrain';
import {createDrawList} from 'karst-terrain/draw';

const terrain = await loadTerrain({resolution: 65, noise: {}}, {worker: false});
const list = await createDrawList(terrain, {resize() {}, write() {}});
Object.assign(list.view.eye, {y: 200.5});
list.view.matrix.set([1, 0, 0, 0, 0, 0, -1, -1, 0, 1]);

function bytesEachCall(calls, turn) {
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    for (let i = 0; i < calls; i++) {
        list.view.time += 0.016;
        list.view.matrix[1] = turn * (i % 2);
        list.update();
    }
    return (process.memoryUsage().heapUsed - before) / calls;
}

const still = Math.min(...[1, 2, 3, 4].map(() => bytesEachCall(20000, 0)));
console.log(JSON.stringify({still, turning: bytesEachCall(100, 0.1)}));
