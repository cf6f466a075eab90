/**
 * Makes libraries of functions for other engines' shaders out of the renderer's WGSL, and has naga translate them. The
 * build runs it, and so does a page whose document has a surface file.
 *
 * A library holds only what its exported functions reach. Its uniforms become one array of integer vectors, which every
 * engine can set, and each texture gets a sampler of its own.
 */

/** @typedef {'vertex' | 'fragment'} Stage */
/** @typedef {'wgsl' | 'glsl330' | 'glsl300es' | 'hlsl' | 'msl'} Language */
/** @typedef {Pick<typeof import('naga-wasm'), 'translate'>} Naga */
/** @typedef {Map<string, string>} Declarations The text of each declaration at module scope, by its name. */
/**
 * @typedef {object} Library
 * @property {string[]} files Of src/render/shaders or of this folder. A later declaration replaces an earlier one.
 * @property {string[]} uniforms The uniform variables, in the order in which they lie in the array.
 * @property {string} array The name of that array.
 * @property {Record<Stage, string[]>} exports
 */

/** @type {Record<string, Library>} */
export const LIBRARIES = {
    ground: {
        files: [
            'frame',
            'terrain',
            'voxels',
            'layer_weights',
            'triplanar',
            'layers',
            'material',
            'relief',
            'library',
            'hooks',
            'pools',
            'ground_library',
        ],
        uniforms: ['karst_view', 'karst_settings', 'karst_terrain', 'surfaceUniforms'],
        array: 'karst_uniforms',
        exports: {
            vertex: ['karst_place_ground_vertex', 'karst_place_wall_vertex', 'karst_place_cave_vertex'],
            fragment: ['karst_ground_surface', 'karst_cave_surface', 'karst_ground_is_hole', 'karst_composite'],
        },
    },
    plants: {
        files: ['frame', 'plant_model', 'plant', 'plant_library'],
        uniforms: ['karst_plants'],
        array: 'karst_plant_uniforms',
        exports: {
            vertex: ['karst_place_plant_vertex', 'karst_place_impostor_vertex'],
            fragment: ['karst_plant_surface', 'karst_impostor_surface', 'karst_plant_light'],
        },
    },
    water: {
        files: ['frame', 'terrain', 'sky', 'air', 'water_samples', 'waves', 'pools', 'water_library'],
        uniforms: ['karst_frame', 'karst_terrain'],
        array: 'karst_water_uniforms',
        exports: {vertex: ['karst_place_water_vertex'], fragment: ['karst_water_surface']},
    },
    sky: {
        files: ['frame', 'sky', 'clouds', 'sky_library'],
        uniforms: ['karst_frame'],
        array: 'karst_sky_uniforms',
        exports: {vertex: ['karst_place_sky_vertex'], fragment: ['karst_sky_cover']},
    },
};

/** @type {(wgsl: string) => [string, string][]} Leaves out comments, directives, and attributes but a member's. */
function splitDeclarations(wgsl) {
    const text = wgsl.replace(/[ \t]*\/\/.*/g, '');
    /** @type {[string, string][]} */
    const found = [];
    let depth = 0;
    let start = 0;
    for (const {0: mark, index} of text.matchAll(/[{};]/g)) {
        depth += Number(mark === '{') - Number(mark === '}');
        if (depth === 0) {
            const match = /\b(?:(?:fn|struct|const|alias|override|var)\s+|var\s*<[^>]*>\s*)([^\s(:={]+)[^]*/.exec(
                text.slice(start, index + 1),
            );
            if (match?.[1]) {
                found.push([match[1], match[0]]);
            }
            start = index + 1;
        }
    }
    return found;
}

/** @type {(declarations: Declarations, roots: string[]) => Declarations} Each comes after all that it uses. */
function reach(declarations, roots) {
    /** @type {Declarations} */
    const reached = new Map();
    const seen = new Set();
    /** @type {(name: string) => void} */
    const visit = (name) => {
        const text = declarations.get(name);
        if (text && !seen.has(name)) {
            seen.add(name);
            text.match(/(?<![.\p{XID_Continue}])\p{XID_Continue}+/gu)?.forEach(visit);
            reached.set(name, text);
        }
    };
    roots.forEach(visit);
    return reached;
}

/** @type {(text: string) => string[]} The types in a list of `name: type`. */
const typesIn = (text) =>
    [...text.matchAll(/:\s*((?:[^,<]|<(?:[^<>]|<[^>]*>)*>)+)/g)].map((match) => match[1]?.trim() ?? '');

/** @type {(words: number, multiple: number) => number} */
const roundUp = (words, multiple) => Math.ceil(words / multiple) * multiple;

/**
 * An expression that reads a type from the array, where WGSL would put it in a uniform buffer at or after the word
 * `from`, and the word that follows it.
 * @type {(declarations: Declarations, array: string, type: string, from: number) => {value: string, end: number}}
 */
function readUniform(declarations, array, type, from) {
    const [, size = '1', letter = ''] = /^(?:vec(\d))?<?([fiu])(?:32>?)?$/.exec(type) ?? [];
    if (letter) {
        const count = Number(size);
        const at = roundUp(from, count === 3 ? 4 : count);
        const words = `${array}[${at >> 2}].${'xyzw'.slice(at % 4, (at % 4) + count)}`;
        return {value: letter === 'i' ? words : `bitcast<${type}>(${words})`, end: at + count};
    }
    const [, columns, rows] = /^mat(\d)x([34])/.exec(type) ?? [];
    const [, element = `vec${rows}f`, length = columns] = /^array<(.*),\s*(\d+)>$/.exec(type) ?? [];
    const parts = length ? Array(Number(length)).fill(element) : typesIn(declarations.get(type)?.slice(0, -1) ?? '');
    let end = roundUp(from, 4);
    const values = parts.map((part) => {
        const read = readUniform(declarations, array, part, end);
        end = read.end;
        return read.value;
    });
    return {value: `${type}(${values.join(', ')})`, end: roundUp(end, 4)};
}

/** @type {(declarations: Declarations, library: Library) => void} Adds karst_load_uniforms(), which fills them. */
function packUniforms(declarations, {uniforms, array}) {
    let words = 0;
    let loads = '';
    for (const name of uniforms.filter((each) => declarations.has(each))) {
        const [type = ''] = typesIn(declarations.get(name)?.slice(0, -1) ?? '');
        const {value, end} = readUniform(declarations, array, type, words);
        declarations.set(name, `var<private> ${name}: ${type};`);
        loads += `    ${name} = ${value};\n`;
        words = end;
    }
    declarations.set(array, `var<uniform> ${array}: array<vec4i, ${words / 4}>;`);
    declarations.set('karst_load_uniforms', `fn karst_load_uniforms() {\n${loads}}`);
}

/** @type {(declarations: Declarations) => void} Where a call names a texture and then a sampler, it gets its own. */
function pairSamplers(declarations) {
    /** @type {(name: string, kind: string) => boolean} */
    const is = (name, kind) => new RegExp(`^var [^:]*:\\s*${kind}`).test(declarations.get(name) ?? '');
    for (const [name, text] of [...declarations]) {
        const paired = text.replace(/([^\s(,]+)\s*,\s*(\w+_sampler)\b/g, (both, texture, sampler) => {
            if (!is(texture, 'texture') || !is(sampler, 'sampler')) {
                return both;
            }
            declarations.set(`${texture}_sampler`, `var ${texture}_sampler: sampler;`);
            return `${texture}, ${texture}_sampler`;
        });
        declarations.set(name, paired);
    }
}

/** @type {(text: string) => boolean} */
const isBinding = (text) => /^var(<uniform>| )/.test(text);

/** @type {(declarations: Declarations, names: string[], stage: Stage) => string} naga keeps what this calls. */
function entryPoint(declarations, names, stage) {
    const calls = names.map((name) => {
        const parameters = typesIn(/\(([^)]*)\)/.exec(declarations.get(name) ?? '')?.[1] ?? '');
        return `_ = ${name}(${parameters.map((type) => `${type}()`).join(', ')});`;
    });
    const output = stage === 'vertex' ? '@builtin(position)' : '@location(0)';
    return `@${stage} fn karst_entry() -> ${output} vec4f { ${calls.join(' ')} return vec4f(); }`;
}

/** naga writes select() on vectors as mix(), which these versions of GLSL have only for floats. */
const GLSL_MIX = [2, 3, 4]
    .flatMap((size) => {
        const vec = `vec${size}`;
        const choices = [...'xyzw'.slice(0, size)].map((part) => `t.${part} ? b.${part} : a.${part}`).join(', ');
        return [
            ...['float', vec].map(
                (share) => `${vec} karst_mix(${vec} a, ${vec} b, ${share} t) { return mix(a, b, t); }`,
            ),
            ...['', 'i', 'u', 'b']
                .map((letter) => letter + vec)
                .map((type) => `${type} karst_mix(${type} a, ${type} b, b${vec} t) { return ${type}(${choices}); }`),
        ];
    })
    .concat('float karst_mix(float a, float b, float t) { return mix(a, b, t); }\n')
    .join('\n');

/** @type {(hlsl: string) => string} Counts each kind of register from 0, as Direct3D 11 has only 16 for samplers. */
function packRegisters(hlsl) {
    /** @type {Record<string, number>} */
    const last = {};
    return hlsl.replace(
        /register\(([bst])\d+\)/g,
        (_, kind) => `register(${kind}${(last[kind] = (last[kind] ?? -1) + 1)})`,
    );
}

/**
 * naga writes a whole program, and names each binding by its number. These make it a library again. In HLSL it
 * clears an array by casting 0, which glslang cannot read.
 * @type {Record<string, (code: string, bindings: string[]) => string>}
 */
const TIDY = {
    glsl: (code, bindings) =>
        code
            .slice(0, code.lastIndexOf('void main()'))
            .replace(/^(#version|layout\(location).*\n/gm, '')
            .replace(/\bmix\(/g, 'karst_mix(')
            .replace(/^(?=struct )/m, GLSL_MIX)
            .replace(/^layout\(std140\) uniform \w+ \{ (.*;) \};/gm, 'uniform $1')
            .replace(/_group_0_binding_(\d+)_[vf]s/g, (_, index) => bindings[Number(index)] ?? ''),
    hlsl: (code) =>
        packRegisters(
            code
                .replace(/^\S+ karst_entry\([^]*/m, '')
                .replace(
                    /^( +u?int \w+\[(\d+)\]) = \(u?int\[\d+\]\)0;/gm,
                    (_, name, size) => `${name} = {${Array(Number(size)).fill(0).join(', ')}};`,
                )
                .replace(/^.*naga(Comparison)?SamplerHeap\[2048\].*\n|^.*SamplerIndexArray :.*\n/gm, '')
                .replace(/^static const (SamplerState \w+) = .*\[(\d+)\]\];/gm, '$1 : register(s$2);'),
        ),
    msl: (code) => code.replace(/^struct karst_entry[^]*/m, ''),
};

/**
 * One stage of a library. In WGSL it lacks its bindings, which are listed beside it for the host to declare.
 * @param {Naga | undefined} naga Not needed for WGSL.
 * @param {Library} library
 * @param {string[]} texts Those of the library's files, and then a surface file's from karst_shading_get_info().
 * @param {Stage} stage
 * @param {Language} language
 * @returns {{code: string, bindings: string[]}} Each binding is a WGSL declaration without attributes.
 */
export function translateLibrary(naga, library, texts, stage, language) {
    const all = new Map(texts.flatMap(splitDeclarations));
    packUniforms(all, library);
    pairSamplers(all);
    const used = reach(all, library.exports[stage]);
    const bound = [...used].filter(([, text]) => isBinding(text));
    const bindings = bound.map(([, text]) => text);
    const wgsl = [...used.values()]
        .filter((text) => !isBinding(text))
        .join('\n\n')
        .replace(/@(builtin|location|interpolate)\s*\([^)]*\)\s*/g, '');
    if (language === 'wgsl' || !naga) {
        return {code: `${wgsl}\n`, bindings};
    }
    const source = [
        'diagnostic(off, derivative_uniformity);',
        ...bindings.map((text, i) => `@group(0) @binding(${i}) ${text}`),
        wgsl,
        entryPoint(used, library.exports[stage], stage),
    ].join('\n');
    const version = language === 'glsl330' ? '330' : '300 es';
    const to = language === 'hlsl' || language === 'msl' ? language : 'glsl';
    const options = to === 'glsl' ? {version, stage, entryPoint: 'karst_entry'} : {};
    const code = naga.translate(/** @type {any} */ ({from: 'wgsl', source, to, options}));
    const names = bound.map(([name]) => name);
    return {code: `${TIDY[to]?.(code, names).trim()}\n`, bindings};
}
