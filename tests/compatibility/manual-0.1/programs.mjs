// The programs of the 0.1 manual with the changelog's upgrade steps applied, and the project that they run in.
import assert from 'node:assert/strict';
import {join} from 'node:path';
import {KARST, read, run, write} from '../../docs/support/manual.mjs';

export const FOLDER = 'tests/compatibility/manual-0.1';

/** The only edits that the programs get. The changelog must show both sides of each. */
const STEPS = [{from: 'karst_world_to_local(terrain, hit.point)', to: 'hit.point'}];

function upgrade(code) {
    const changelog = read('CHANGELOG.md');
    return STEPS.reduce((text, {from, to}) => {
        assert.ok(changelog.includes(`\`${from}\``) && changelog.includes(`\`${to}\``), `no step for ${from}`);
        return text.replaceAll(from, to);
    }, code);
}

/** Each program in a language, by its name. */
export function programsIn(language) {
    const blocks = read(`${FOLDER}/programs.md`).matchAll(/^## (\S+)\n\n```(\w+)\n([^]*?)^```$/gm);
    return new Map(
        [...blocks].filter((block) => block[2] === language).map(([, name, , code]) => [name, upgrade(code)]),
    );
}

/** Gentle hills, 128 m square, as a user of 0.1 would have written them. */
const HILLS = {
    format: 'karst.terrain',
    formatVersion: 1,
    size: {width: 128, depth: 128, height: 40},
    resolution: 129,
    noise: {seed: 5, frequency: 0.01, octaves: 3},
    layers: [{name: 'grass', color: [0.1, 0.8, 0.1]}],
};

/** Writes the files that the programs name. `world` is where the bake goes. */
export function writeProject(folder, world) {
    const scatter = [{name: 'pines', mesh: 'pine', density: 0.02}];
    write(join(folder, 'hills.terrain.json'), JSON.stringify({...HILLS, scatter}));
    write(join(folder, 'assets/terrain/island.terrain.json'), JSON.stringify(HILLS));
    run(KARST, ['bake', 'assets/terrain/island.terrain.json', '-o', world], folder);
}
