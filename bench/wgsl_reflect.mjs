// Parses a file with wgsl_reflect, without its reflection. Prints its best seconds, and the functions that it found.
import {readFileSync} from 'node:fs';

const [module, path, rounds] = process.argv.slice(2);
const {WgslParser} = await import(module);
const text = readFileSync(path, 'utf8');
let best = Infinity,
    tree;
for (let round = 0; round < Number(rounds); round++) {
    const start = performance.now();
    tree = new WgslParser().parse(text);
    best = Math.min(best, (performance.now() - start) / 1000);
}
console.log(best, tree.filter((node) => node.astNodeType === 'function').length);
