// Meshes a square of float heights with delatin. Prints its best seconds, its triangles and its largest error.
import {readFileSync} from 'node:fs';

const [module, heightsPath, maxError] = process.argv.slice(2);
const {default: Delatin} = await import(module);
const heights = new Float32Array(new Uint8Array(readFileSync(heightsPath)).buffer);
const side = Math.sqrt(heights.length);
let best = Infinity,
    mesh;
for (let round = 0; round < 3; round++) {
    const start = performance.now();
    mesh = new Delatin(heights, side, side);
    mesh.run(Number(maxError));
    best = Math.min(best, (performance.now() - start) / 1000);
}
console.log(best, mesh.triangles.length / 3, mesh.getMaxError());
