// Writes the TypeScript for each C function, struct, enum and constant that the package's sources name, as in
// `c.karst_terrain_dab`, and for each module the list of what it must export.
// Usage: generate.js SOURCES BINDINGS FOLDER_FOR_LISTS 'MODULE…' CLANG FLAG…
import {readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {Headers} from './headers.js';

/** @import {Signature, Type, Variable} from './headers.js' */
/** @typedef {{code: string, read: string, given: string}} Binding A CType, and the types that it reads and writes. */

const [sources, output, listFolder, moduleNames, ...clang] = process.argv.slice(2);
const modules = moduleNames.split(' ');
const headers = new Headers(clang, modules);
const PURE = '/* @__PURE__ */';

/** @type {Map<string, string>} Each name's TypeScript, after that of all that it uses. */
const declarations = new Map();
/** @type {string[]} The members of `Exports`. */
const members = [];
/** @type {Set<string>} */
const exported = new Set();
/** @type {string[]} C expressions, whose values are filled in at the end. */
const expressions = [];

/** @type {(expression: string) => string} */
const valueOf = (expression) => `<<${expressions.push(expression) - 1}>>`;

/** @type {(name: string) => string} */
const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @type {(type: Type) => string} How a value crosses a call, where a struct is passed by its address. */
function rawType(type) {
    const scalar = type.kind === 'scalar' && (/^[iu]64$/.test(type.name) ? 'bigint' : 'number');
    return type.kind === 'void' ? 'void' : scalar || 'Address';
}

/** @type {(type: Type) => Binding} */
function bindingOf(type) {
    if (type.kind === 'struct') {
        declare(type.name);
        return {code: type.name, read: type.name, given: `${type.name}_given`};
    }
    if (type.kind === 'array' && type.item.kind === 'scalar' && type.item.name === 'i8') {
        return {code: `${PURE} m.chars(${type.length})`, read: 'string', given: 'string'};
    }
    if (type.kind === 'array') {
        const {code, read, given} = bindingOf(type.item);
        return {code: `${PURE} m.array(${code}, ${type.length})`, read: `${read}[]`, given: `ArrayLike<${given}>`};
    }
    if (type.kind === 'pointer') {
        const data = type.target === 'const char' ? ' | string' : type.isConst ? ' | ArrayBufferView' : '';
        return {code: 'm.pointer', read: 'Address', given: `Address${data}`};
    }
    const name = type.kind === 'scalar' ? type.name : type.kind;
    const read = name === 'bool' ? 'boolean' : rawType(type);
    return {code: `m.${name}`, read, given: read};
}

/** @type {(type: Type) => Type | undefined} The struct that a pointer to const points to, unless it is opaque. */
function structBehind(type) {
    const target = type.kind === 'pointer' && type.isConst ? headers.resolve(type.target) : undefined;
    return target?.kind === 'struct' && headers.structs.has(target.name) ? target : undefined;
}

/** @type {(name: string, fields: Variable[]) => string} */
function writeStruct(name, fields) {
    const init = headers.functions.has(`${name}_init`) ? `${name}_init` : undefined;
    const [read, given, layout, reader] = [[], [], [], []];
    for (const field of fields.filter((each) => !init || each.name !== 'struct_size')) {
        const type = headers.resolve(field.type);
        const [key, binding] = [camelCase(field.name), bindingOf(type)];
        read.push(`${key}: ${binding.read};`);
        const optional = type.kind === 'struct' ? '' : ' | undefined';
        given.push(init ? `readonly ${key}?: ${binding.given}${optional};` : `readonly ${key}: ${binding.given};`);
        const offset = valueOf(`offsetof(${name}, ${field.name})`);
        layout.push(`['${key}', ${offset}, ${binding.code}],`);
        reader.push(`${key}: ${binding.code}.read(runtime, at + ${offset}),`);
    }
    if (init) {
        exported.add(init);
    }
    /** @type {(lines: string[]) => string} */
    const block = (lines) => `{\n${lines.map((line) => `    ${line}\n`).join('')}}`;
    const parts = [
        valueOf(`sizeof(${name})`),
        `[${block(layout).slice(1, -1)}]`,
        init ? `'${init}'` : `(runtime, at) => (${block(reader)})`,
    ];
    return `export interface ${name} ${block(read)}
export interface ${name}_given ${block(given)}
export const ${name} = ${PURE} m.struct<${name}, ${name}_given>(${parts.join(', ')});`;
}

/** @type {(name: string, constants: string[]) => string} Its keys lack the words that all the constants start with. */
function writeEnum(name, constants) {
    const words = constants.map((constant) => constant.split('_'));
    const shared = words[0].findIndex((word, i) => words.some((other) => other[i] !== word || other.length === i + 1));
    const entries = words.map((each, i) => `'${camelCase(each.slice(shared).join('_'))}': ${valueOf(constants[i])}`);
    return `export const ${name} = {${entries.join(', ')}} as const;`;
}

/** @type {(type: Type) => Type} WebAssembly's C ABI passes a struct of one scalar as that scalar. */
function checked(type) {
    const fields = type.kind === 'struct' ? headers.structs.get(type.name) : undefined;
    if (fields?.length === 1 && headers.resolve(fields[0].type).kind !== 'array') {
        throw new Error('the bindings cannot pass a struct of one field by value');
    }
    return type;
}

/** @type {(name: string, signature: Signature) => string} */
function writeFunction(name, {result, parameters}) {
    const resultType = checked(headers.resolve(result));
    const types = parameters.map(({type}) => checked(headers.resolve(type)));
    exported.add(name);
    const list = parameters.map((parameter, i) => `${camelCase(parameter.name)}: ${rawType(types[i])}`);
    const [first, last] = resultType.kind === 'struct' ? [['result: Address'], 'void'] : [[], rawType(resultType)];
    members.push(`    readonly ${name}: (${[...first, ...list].join(', ')}) => ${last};`);

    const inputs = [...parameters];
    const pointed = structBehind(resultType);
    let [returns, returned] = ['m.returnsRaw', rawType(resultType)];
    if (result.trim() === 'karst_status' && inputs.at(-1)?.type === 'karst_error *') {
        inputs.pop();
        const creates = inputs.at(-1)?.type.endsWith('**') && inputs.pop();
        [returns, returned] = creates ? ['m.returnsCreated', 'Address'] : ['m.returnsStatus', 'void'];
    } else if (pointed || resultType.kind === 'struct') {
        const {code, read} = bindingOf(pointed ?? resultType);
        [returns, returned] = [`${PURE} m.${pointed ? 'returnsPointed' : 'returnsStruct'}(${code})`, read];
    } else if (result.trim() === 'const char *') {
        [returns, returned] = ['m.returnsText', 'string'];
    } else if (bindingOf(resultType).read === 'boolean') {
        [returns, returned] = ['m.returnsFlag', 'boolean'];
    } else if (resultType.kind === 'scalar' && resultType.name.startsWith('u')) {
        returns = 'm.returnsUnsigned';
    }

    const passed = inputs.map((parameter, i) => {
        const struct = types[i].kind === 'struct' ? types[i] : structBehind(types[i]);
        const {code, given} = bindingOf(struct ?? types[i]);
        const others = struct && types[i].kind === 'pointer' ? ` | readonly ${given}[] | Address` : '';
        return {code: struct ? code : 'null', label: `${camelCase(parameter.name)}: ${given}${others}`};
    });
    const [labels, codes] = [passed.map(({label}) => label).join(', '), passed.map(({code}) => code).join(', ')];
    return `export const ${name}: (runtime: Runtime${labels && `, ${labels}`}) => ${returned} =
    ${PURE} m.bind('${name}', [${codes}], ${returns});`;
}

/** @type {(name: string) => void} */
function declare(name) {
    if (declarations.has(name)) {
        return;
    }
    const [signature, fields, constants] = [headers.functions, headers.structs, headers.enums].map((all) =>
        all.get(name),
    );
    if (signature) {
        declarations.set(name, writeFunction(name, signature));
    } else if (fields) {
        declarations.set(name, writeStruct(name, fields));
    } else if (constants) {
        declarations.set(name, writeEnum(name, constants));
    } else {
        declarations.set(name, `export const ${name} = ${valueOf(name)};`); // Clang refuses a name that it lacks.
    }
}

const named = readdirSync(sources, {recursive: true, encoding: 'utf8'})
    .map((path) => join(sources, path))
    .filter((path) => path.endsWith('.ts') && path !== output)
    .flatMap((path) => readFileSync(path, 'utf8').match(/(?<=\.)((karst|web|KARST|WEB)_|WGPU)\w+/g) ?? []);
named.sort().forEach((name) => declare(name.replace(/_given$/, '')));

const values = headers.evaluate(expressions);
const text = `// Generated from the C headers by wasm/tools/generate.js. Do not edit it.
import * as m from './marshal.js';
import type {Address} from './marshal.js';
import type {Runtime} from './runtime.js';

/** The functions as they are: a struct is passed by its address, and returned through a first parameter. */
export interface Exports {
${members.join('\n')}
}

${[...declarations.values()].join('\n\n')}
`;
writeFileSync(
    output,
    text.replace(/<<(\d+)>>/g, (_, index) => String(values[index])),
);
for (const module of modules) {
    const names = [...exported].filter((name) => headers.functions.get(name)?.module === module);
    writeFileSync(join(listFolder, `${module}.calls`), names.map((name) => `${name}\n`).join(''));
}
