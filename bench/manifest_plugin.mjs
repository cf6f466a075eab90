// One cold `check` or `build` by the Vite plugin, in a new process: node manifest_plugin.mjs UNUSED PROJECT COMMAND.
// Prints its seconds, and how many of the hashes in the project's digests.txt it found.
import {readFileSync} from 'node:fs';
import {run} from '../web/vite-plugin/dist/karst.js';

const [root = '', command = ''] = process.argv.slice(3);
const start = performance.now();
const {manifest} = await run({root, options: {hashLength: 64, config: false}}, ...command.split(' '));
const seconds = (performance.now() - start) / 1000;

const expected = new Set(readFileSync(`${root}/digests.txt`, 'utf8').split('\n'));
console.log(seconds, manifest.entries.filter(({address, hash}) => expected.has(`${hash} *./${address}`)).length);
