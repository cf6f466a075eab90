// The C programs of the 0.1 manual build against today's library, and print what they printed with that release.
import assert from 'node:assert/strict';
import {dirname, join} from 'node:path';
import {test} from 'node:test';
import {KARST, read, ROOT, run, scratch, write} from '../../docs/support/manual.mjs';
import {FOLDER, programsIn, writeProject} from './programs.mjs';

/** It turns the ground red once the uniform has the value that the manual sets. */
const SNOW_SHADER = `// @ignifx surface
// @ignifx uniform snowLine: f32 = 1000
fn surface(input: SurfaceInput, ground: ptr<function, Surface>) {
    if (surfaceUniforms.snowLine == 60.0) { (*ground).baseColor = vec3f(1.0, 0.0, 0.0); }
}
`;

test('the C programs of the 0.1 manual give the answers of 0.1', (t) => {
    const folder = scratch(t);
    writeProject(folder, 'continent');
    run(KARST, ['build', '-o', 'dist'], folder);
    write(join(folder, 'snow.surface.wgsl'), SNOW_SHADER);
    const layers = [{name: 'grass', color: [0.1, 0.8, 0.1]}];
    const snowy = {
        format: 'karst.terrain',
        formatVersion: 1,
        layers,
        material: {shader: 'snow.surface.wgsl'},
        environment: {sky: {clouds: 0}},
    };
    write(join(folder, 'snowy.terrain.json'), JSON.stringify(snowy));

    const driver = read(`${FOLDER}/driver.c.in`);
    write(join(folder, 'driver.c'), driver);
    for (const [name, code] of programsIn('c')) {
        assert.ok(name === 'readme-1' || driver.includes(`#include "${name}.c"`), `nothing runs ${name}`);
        write(join(folder, `${name}.c`), code);
    }

    const setting = (name) => new RegExp(`^${name}:\\w+=(.*)$`, 'm').exec(read('build/CMakeCache.txt'))[1];
    const flags = [
        ...'-std=c11 -Wall -Wextra -Wpedantic -Werror -Wno-unused -lkarst -lwgpu_native -lm'.split(' '),
        ...['-I', join(ROOT, 'include'), '-isystem', setting('KARST_WGPU_INCLUDE')],
        ...[join(ROOT, 'build/lib'), dirname(setting('KARST_WGPU_LIBRARY'))].flatMap((path) => [
            `-L${path}`,
            `-Wl,-rpath,${path}`,
        ]),
    ];
    const printed = ['readme-1', 'driver'].map((name) => {
        run('cc', [`${name}.c`, '-o', name, ...flags], folder);
        return run(`./${name}`, ['hills.terrain.json'], folder);
    });
    assert.equal(printed.join(''), read(`${FOLDER}/printed.txt`));
});
