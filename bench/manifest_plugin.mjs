// One cold scan by the Vite plugin, in a new process: node manifest_plugin.mjs UNUSED PROJECT DIGESTS.
// Prints its seconds, and how many of the hashes in the file DIGESTS it found.
import {readFileSync} from 'node:fs';
import {run} from '../web/vite-plugin/dist/karst.js';

const [root = '', digests = ''] = process.argv.slice(3);
const start = performance.now();
const {manifest} = await run({root, options: {hashLength: 64, config: false}}, 'check');
const seconds = (performance.now() - start) / 1000;

const expected = new Set(readFileSync(digests, 'utf8').split('\n'));
console.log(seconds, manifest.entries.filter(({address, hash}) => expected.has(`${hash} *./${address}`)).length);
