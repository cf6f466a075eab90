// What C headers declare, from Clang's own syntax tree. Sizes, offsets and constants are worked out by Clang too.
import {spawnSync} from 'node:child_process';

/**
 * @typedef {{kind: 'void'}
 *     | {kind: 'scalar', name: string}
 *     | {kind: 'pointer', target: string, isConst: boolean}
 *     | {kind: 'array', item: Type, length: number}
 *     | {kind: 'struct', name: string}} Type A scalar has the name of its type in src/wasm/marshal.ts.
 * @typedef {{name: string, type: string}} Variable A parameter or a field, with its type as C spells it.
 * @typedef {{module: string, result: string, parameters: Variable[]}} Signature
 * @typedef {{kind: string, name?: string, type?: {qualType: string}, value?: string, inner?: Node[]}} Node
 */

/** C's own types on wasm32. */
const SCALARS = new Map(
    Object.entries({
        bool: ['bool', '_Bool'],
        i8: ['char', 'signed char'],
        u8: ['unsigned char'],
        i16: ['short'],
        u16: ['unsigned short'],
        i32: ['int', 'long'],
        u32: ['unsigned int', 'unsigned long'],
        i64: ['long long'],
        u64: ['unsigned long long'],
        f32: ['float'],
        f64: ['double'],
    }).flatMap(([name, spellings]) => spellings.map((spelling) => [spelling, name])),
);

/** @type {(node: Node, kind: string) => Node[]} */
const childrenOf = ({inner = []}, kind) => inner.filter((child) => child.kind === kind);

/** @type {(node: Node) => Variable} */
const variableOf = ({name = '', type}) => ({name, type: type?.qualType ?? ''});

/**
 * The members of an anonymous union count as those of the struct around it, as they do in C.
 * @type {(record: Node) => Variable[]}
 */
const fieldsOf = ({inner = []}) =>
    inner.flatMap((node, i) =>
        node.kind !== 'FieldDecl' ? [] : node.name ? variableOf(node) : fieldsOf(inner[i - 1]),
    );

export class Headers {
    /** @type {Map<string, Signature>} */
    functions = new Map();
    /** @type {Map<string, Variable[]>} */
    structs = new Map();
    /** @type {Map<string, string[]>} The names of each one's constants. */
    enums = new Map();
    /** @type {Map<string, string>} */
    #typedefs = new Map();
    /** @type {string[]} */
    #clang;
    /** @type {string} */
    #source;

    /**
     * @param {string[]} clang The command, with its flags.
     * @param {string[]} modules Each has a header of its name. A function belongs to the last that declares it.
     */
    constructor(clang, modules) {
        this.#clang = clang;
        this.#source = modules.map((name) => `extern int module_${name};\n#include "${name}.h"\n`).join('');
        let module = '';
        for (const node of this.#dump('').inner ?? []) {
            const {name, type} = variableOf(node);
            if (node.kind === 'VarDecl' && name.startsWith('module_')) {
                module = name.slice('module_'.length);
            } else if (node.kind === 'TypedefDecl') {
                this.#typedefs.set(name, type);
            } else if (node.kind === 'RecordDecl' && node.inner) {
                this.structs.set(name, fieldsOf(node));
            } else if (node.kind === 'EnumDecl') {
                this.enums.set(
                    name,
                    childrenOf(node, 'EnumConstantDecl').map((constant) => variableOf(constant).name),
                );
            } else if (node.kind === 'FunctionDecl') {
                const parameters = childrenOf(node, 'ParmVarDecl').map(variableOf);
                const first = this.functions.get(name) ?? {result: type.slice(0, type.indexOf('(')), parameters};
                this.functions.set(name, {...first, module});
            }
        }
    }

    /**
     * @param {string} spelling
     * @returns {Type}
     */
    resolve(spelling) {
        if (spelling.includes('(*')) {
            return {kind: 'pointer', target: 'void', isConst: false};
        }
        const [, item, length, rest] = /^(.*?)\[(\d+)\](.*)$/.exec(spelling) ?? [];
        if (item) {
            return {kind: 'array', item: this.resolve(item + rest), length: Number(length)};
        }
        const [, target] = /^(.*)\*\s*(const|restrict)?\s*$/.exec(spelling) ?? [];
        if (target) {
            return {kind: 'pointer', target: target.trim(), isConst: /^const [^*]*$|const$/.test(target)};
        }
        const name = spelling.replace(/\bconst\b/, '').trim();
        const scalar = name.startsWith('enum ') ? 'i32' : SCALARS.get(name);
        const aliased = this.#typedefs.get(name);
        if (scalar) {
            return {kind: 'scalar', name: scalar};
        }
        if (name.startsWith('struct ')) {
            return {kind: 'struct', name: name.slice('struct '.length)};
        }
        if (!aliased && name !== 'void') {
            throw new Error(`the bindings have no way to pass "${spelling}"`);
        }
        return aliased ? this.resolve(aliased) : {kind: 'void'};
    }

    /**
     * @param {string[]} expressions Constant, and whole numbers.
     * @returns {number[]}
     */
    evaluate(expressions) {
        const constants = expressions.map((expression, i) => `value_${i} = ${expression}`);
        const dump = this.#dump(`enum evaluated : long long {${constants.join(',\n')}};`, 'evaluated');
        /** @type {(node: Node) => string | undefined} */
        const valueOf = ({value, inner}) => value ?? (inner && valueOf(inner[0]));
        return childrenOf(dump, 'EnumConstantDecl').map((constant) => Number(valueOf(constant)));
    }

    /**
     * @param {string} more C to follow the headers.
     * @param {string} [only] The one declaration that is wanted.
     * @returns {Node}
     */
    #dump(more, only) {
        const [command, ...flags] = this.#clang;
        flags.push('-fsyntax-only', '-Wno-unused-command-line-argument', '-Xclang', '-ast-dump=json', '-xc', '-');
        flags.push(...(only ? ['-Xclang', `-ast-dump-filter=${only}`] : []));
        const input = this.#source + more;
        const options = {input, maxBuffer: Infinity, stdio: ['pipe', 'pipe', 'inherit']};
        const {status, stdout} = spawnSync(command, flags, options);
        if (status !== 0) {
            throw new Error('Clang refused the headers, or TypeScript names something that they do not declare');
        }
        return JSON.parse(stdout.toString());
    }
}
