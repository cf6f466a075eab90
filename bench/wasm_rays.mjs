// Casts the rays of wasm_bench.c through karst-terrain and through three-mesh-bvh, and prints its FIGURES.
import {readFileSync} from 'node:fs';
import {createHit, loadTerrain} from '../web/terrain/dist/index.js';
import {race} from './support/race.mjs';

const ROUNDS = 7;
const SINGLE_RAYS = 30000;
const RAY_NUMBERS = 7;

const [modules, scenePath, samplesText] = process.argv.slice(2);
const three = await import(`${modules}/three/build/three.module.js`);
const {MeshBVH, CENTER, SAH} = await import(`${modules}/three-mesh-bvh/src/index.js`);

const samples = Number(samplesText);
const {buffer} = new Uint8Array(readFileSync(scenePath));
const count = (buffer.byteLength - 4 * samples ** 2) / (8 * (RAY_NUMBERS + 1));
const rays = new Float64Array(buffer, 0, RAY_NUMBERS * count);
const native = new Float64Array(buffer, rays.byteLength, count).map((distance) => (distance < 0 ? Infinity : distance));
const heights = new Float32Array(buffer, rays.byteLength + native.byteLength);

const size = {width: samples - 1, depth: samples - 1};
const document = {format: 'karst.terrain', size, resolution: samples, heightmap: {source: 'ground.r32'}};
const terrain = await loadTerrain(document, {files: {'ground.r32': heights}, worker: false});

/** `cast` takes a three.js Ray and the greatest distance, and returns a hit or null. */
function oneAtATime(cast) {
    const ray = new three.Ray();
    const distances = new Float64Array(SINGLE_RAYS);
    const run = () => {
        for (let i = 0, at = 0; i < SINGLE_RAYS; i++, at += RAY_NUMBERS) {
            ray.origin.fromArray(rays, at);
            ray.direction.fromArray(rays, at + 3).normalize();
            distances[i] = cast(ray, rays[at + 6])?.distance ?? Infinity;
        }
    };
    return {distances, run};
}

function peerWith(strategy) {
    const {positions, indices, origin} = terrain.colliderMesh();
    const geometry = new three.BufferGeometry()
        .setAttribute('position', new three.BufferAttribute(positions, 3))
        .setIndex(new three.BufferAttribute(indices, 1))
        .translate(origin.x, origin.y, origin.z);
    const tree = new MeshBVH(geometry, {strategy});
    return oneAtATime((ray, far) => tree.raycastFirst(ray, three.DoubleSide, 0, far));
}

const hit = createHit();
const batch = {distances: new Float64Array(count), run: () => terrain.raycastBatch(rays, batch)};
const singly = oneAtATime((ray, far) => terrain.raycast(ray.origin, ray.direction, far, hit));
const peers = [CENTER, SAH].map(peerWith);
race([batch, singly, ...peers], ROUNDS);

const [peer] = peers.sort((a, b) => a.seconds - b.seconds);
const unlikeNative = batch.distances.filter((distance, i) => distance !== native[i]).length;
const isNear = (a, b) => a === b || Math.abs(a - b) < 0.01;
const unlikePeer = singly.distances.filter((distance, i) => !isNear(distance, peer.distances[i])).length;
const secondsEach = [batch, singly, peer].map(({seconds, distances}) => seconds / distances.length);
console.log(...secondsEach, unlikeNative, unlikePeer, SINGLE_RAYS);
