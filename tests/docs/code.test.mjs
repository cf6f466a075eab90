// The manual's C, GLSL and TypeScript compile. docs/contributing.md says how a fragment is completed.
import {copyFileSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {examplesIn, filesIn, read, ROOT, run, scratch, write} from './support/manual.mjs';

const CONTEXT = join(ROOT, 'tests/docs/support/context');

test('each example in C compiles', (t) => {
    const headers = filesIn('include/karst').map((path) => `#include "${join(ROOT, path)}"\n`);
    const folder = scratch(t);
    const sources = examplesIn('c').map(({path, line, code, name}) => {
        const placed = `#line ${line} "${path}"\n${code}`;
        const fragment = `${headers.join('')}#include "${CONTEXT}.h"\nvoid example(void) {\n${placed}}\n`;
        return write(join(folder, `${name}.c`), code.includes('int main(') ? placed : fragment);
    });
    const [, wgpu] = /^KARST_WGPU_INCLUDE:PATH=(.*)$/m.exec(read('build/CMakeCache.txt'));
    const flags = '-std=c11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Wno-unused -Iinclude'.split(' ');
    run('cc', [...flags, '-isystem', wgpu, ...sources]);
});

test('each example in GLSL compiles', (t) => {
    const folder = scratch(t);
    const light = 'vec3 my_light(vec3 albedo, vec3 normal, float roughness) { return albedo; }';
    for (const {code, name} of examplesIn('glsl')) {
        const text = code.replace(
            /^\/\/ \.\.\.the text of (\S+)\.\.\.$/m,
            (_, file) => `${read(`build/share/karst/shaders/${file}`)}\n${light}`,
        );
        run('glslangValidator', [
            write(join(folder, `${name}.${code.includes('gl_Position') ? 'vert' : 'frag'}`), text),
        ]);
    }
});

test('each example in TypeScript compiles against the built packages', (t) => {
    const folder = scratch(t);
    for (const {code, name} of examplesIn('ts')) {
        write(join(folder, `${name}.mts`), code);
    }
    copyFileSync(`${CONTEXT}.d.ts`, join(folder, 'context.d.ts'));
    copyFileSync(join(ROOT, 'web/example/tsconfig.json'), join(folder, 'tsconfig.json'));
    symlinkSync(join(ROOT, 'web/node_modules'), join(folder, 'node_modules'));
    run('node_modules/.bin/tsc', [], folder);
});
