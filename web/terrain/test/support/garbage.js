// Prints the bytes that each query leaves on the heap, once the engine has compiled its caller.
import {createHit, loadTerrain} from 'karst-terrain';

const CALLS = 20000;
const terrain = await loadTerrain({resolution: 65, noise: {}}, {worker: false});
const [origin, direction, normal] = [0, 1, 2].map(() => ({x: 0.5, y: 0.5, z: 0.5}));
const [points, rays, sums] = [16, 14, 8].map((length) => new Float64Array(length).fill(0.5));
const [hit, results] = [createHit(), {distances: sums}];
const ball = {radius: 0.5};
const kept = [];

const queries = {
    control: (i) => void (kept[0] = terrain.normalAt(i / 7, 0.5)),
    heightAt: (i) => void (sums[0] += terrain.heightAt(i / 7, 0.5)),
    slopeAt: (i) => void (sums[0] += terrain.slopeAt(i / 7, 0.5)),
    normalAt: (i) => void terrain.normalAt(i / 7, 0.5, normal),
    weightsAt: (i) => void terrain.weightsAt(i / 7, 0.5, sums),
    floorAt: () => void (sums[0] += terrain.floorAt(origin)),
    raycast: () => void terrain.raycast(origin, direction, 500.5, hit),
    heightAtBatch: () => void terrain.heightAtBatch(points, sums),
    raycastBatch: () => void terrain.raycastBatch(rays, results),
    sweepBatch: () => void terrain.sweepBatch(ball, rays, results),
};
Object.assign(origin, {y: 200.5});
Object.assign(direction, {y: -1.5});

function bytesEachCall(query) {
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    for (let i = 0; i < CALLS; i++) {
        query(i);
    }
    return (process.memoryUsage().heapUsed - before) / CALLS;
}

const least = (query) => Math.min(...[1, 2, 3, 4].map(() => bytesEachCall(query)));
console.log(JSON.stringify(Object.fromEntries(Object.entries(queries).map(([name, query]) => [name, least(query)]))));
