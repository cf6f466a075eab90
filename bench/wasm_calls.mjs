// Times scatter, chunk meshes and sweeps through karst-terrain, and prints the figures of wasm_bench.c.
import assert from 'node:assert/strict';
import {createHit, loadTerrain} from '../web/terrain/dist/index.js';
import {race} from './support/race.mjs';

const [ROUNDS, CHUNKS, STEPS_A_SIDE] = [15, 16, 100];
const PERSON = {radius: 0.3, halfAxis: {x: 0, y: 0.6, z: 0}};

const terrain = await loadTerrain(
    {
        format: 'karst.terrain',
        formatVersion: 2,
        resolution: 1025,
        size: {width: 1024, depth: 1024, height: 120},
        noise: {type: 'gradient', seed: 5, octaves: 7, frequency: 0.003},
        layers: [{name: 'grass'}, {name: 'rock'}],
        splatRules: [
            {layer: 'grass', slope: [null, 35]},
            {layer: 'rock', slope: [35, null]},
        ],
        scatter: [{mesh: 'pine', density: 0.017, layers: ['grass'], height: [35, 90], slope: [0, 30], clumping: 0.5}],
    },
    {worker: false},
);

const steps = Array.from({length: STEPS_A_SIDE ** 2}, (_, i) => {
    const [x, z] = [i % STEPS_A_SIDE, Math.floor(i / STEPS_A_SIDE)].map((index) => 9.37 * index - 460);
    return {origin: {x, y: terrain.heightAt(x, z) + 1.1, z}, direction: {x: Math.sin(i), y: -0.8, z: Math.cos(i)}};
});
const paths = Float64Array.from(
    steps.flatMap(({origin, direction}) => [...Object.values(origin), ...Object.values(direction), 0.25]),
);
const [singly, together] = [0, 1].map(() => new Float64Array(steps.length));
const [trees, mesh, hit] = [terrain.scatter(), terrain.chunkMesh(0, 0), createHit()];

const entrants = [
    () => terrain.scatter({}, trees),
    () => {
        for (let x = 0; x < CHUNKS; x++) {
            terrain.chunkMesh(x, 3, 0, {}, mesh);
        }
    },
    () => {
        steps.forEach(({origin, direction}, i) => {
            singly[i] = terrain.sweep(PERSON, origin, direction, 0.25, hit)?.distance ?? Infinity;
        });
    },
    () => terrain.sweepBatch(PERSON, paths, {distances: together}),
].map((run) => ({run}));
race(entrants, ROUNDS);

assert.deepEqual(together, singly);
assert.deepEqual(trees, terrain.scatter());
assert.deepEqual(mesh.positions, terrain.chunkMesh(CHUNKS - 1, 3).positions);
const [scatter, chunks, single, batch] = entrants.map(({seconds}) => seconds);
console.log(scatter, trees.count, chunks / CHUNKS, single / steps.length, batch / steps.length);
