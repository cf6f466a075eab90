/** The plugins with which Babylon Lite's own PBR material calls one of Karst's shader libraries. */
import type {MaterialPlugin, PbrMaterialProps, PluginSamplerDecl, PluginVaryingDecl} from '@babylonjs/lite';
import type {ShaderLibrary} from '../../shading/libraries.js';
import type {Program, ValueType} from '../programs.js';
import type {KarstTexture} from './textures.js';

/** A program, and the WGSL that declares what it takes for granted. */
export interface PartShader {
    program: Program;
    /** Declares the program's attributes, from Lite's. */
    attributes: string;
    /** For a program with a `lightShare`: the unit vector toward the sun, or 0. */
    toSun?: string;
}

export interface ShaderInputs {
    library: ShaderLibrary;
    /** The library's array of uniforms, with any more that the part reads after them. */
    uniformsName: string;
    uniforms: Int32Array;
    /** Only those that a shader names are bound. */
    textures: readonly KarstTexture[];
}

const [FIRST_PLUGIN, LAST_PLUGIN] = ['karst', 'karstVertexLibrary'];

/** Stand-ins for the reads of the two kinds of texture that a KarstTexture keeps in another form. */
const TEXTURE_READS = /* wgsl */ `
fn karst_load_floats(table: texture_2d<u32>, at: vec2u, level: i32) -> vec4f {
    return bitcast<vec4f>(textureLoad(table, at, level));
}

fn karst_sample_volume(slices: texture_2d_array<f32>, reader: sampler, at: vec3f, level: f32) -> vec4f {
    let count = textureNumLayers(slices);
    let depth = (fract(at.z) + 1.0) * f32(count) - 0.5;
    return mix(textureSampleLevel(slices, reader, at.xy, u32(depth) % count, level),
               textureSampleLevel(slices, reader, at.xy, (u32(depth) + 1u) % count, level), fract(depth));
}`;

const NORMAL_TO_SCENE = /* wgsl */ `
N = normalize(mat3x3f(cross(mesh.world[1].xyz, mesh.world[2].xyz), cross(mesh.world[2].xyz, mesh.world[0].xyz),
                      cross(mesh.world[0].xyz, mesh.world[1].xyz)) * karst_normal);
N_geom = N;`;

/** A plugin cannot change how Lite weighs a light, so a leaf's normal turns until its cosine to the sun is its share. */
const turnToSun = (lightShare: string, toSun: string) => /* wgsl */ `
let karst_to_light = ${toSun};
let karst_ray = input.karstPosition;
let karst_share = saturate(${lightShare});
let karst_aside = normalize(karst_normal - karst_to_light * dot(karst_normal, karst_to_light) + vec3f(0, 1e-4, 0));
karst_normal = karst_to_light * karst_share + karst_aside * sqrt(1.0 - karst_share * karst_share) + 1e-3 * karst_normal;`;

/** A plugin's varyings are all floats. Two words, which a triangle's corners share, go as their four halves. */
function carry(name: string, type: ValueType, value: string) {
    const isWords = type === 'uvec2';
    const halves = `vec4u(round(input.${name}))`;
    return {
        varying: {name, type: isWords ? 'vec4f' : type === 'float' ? 'f32' : `${type}f`} as PluginVaryingDecl,
        write: `out.${name} = ${isWords ? `vec4f(vec4u(${value} & vec2u(0xFFFFu), ${value} >> vec2u(16u)))` : value};`,
        read: `let ${name} = ${isWords ? `${halves}.xy | (${halves}.zw << vec2u(16u))` : `input.${name}`};`,
    };
}

/** Lite keeps the first part for shadow maps too, so the surface is found there only if it says what to discard. */
function fragmentCode({program, toSun = 'vec3f()'}: PartShader, reads: string[]) {
    const line = (start: string, value: string | undefined, end = ';') => (value ? `${start} ${value}${end}` : '');
    const surface = line('let karst_surface =', program.surface?.[1]);
    const cutsBySurface = program.cut?.includes('karst_surface');
    return {
        CUSTOM_FRAGMENT_UPDATE_ALPHA: [
            ...reads,
            'let karst_pixel = input.clipPos.xy;',
            cutsBySurface ? surface : '',
            line('if', program.cut, ' { discard; }'),
        ].join('\n'),
        CUSTOM_FRAGMENT_UPDATE_DIFFUSE: [
            cutsBySurface ? '' : surface,
            line('baseColor *=', program.albedo),
            line('roughness *=', program.roughness),
            line('metallic *=', program.metallic),
            line('occlusion *=', program.occlusion),
            line('emissive +=', program.emissive),
            // Lite shows highlights even on what is wholly clear.
            line('alpha *=', program.opacity, '; if alpha < 0.01 { discard; }'),
            `var karst_normal = ${program.normal ?? 'cross(dpdx(input.karstPosition), dpdy(input.karstPosition))'};`,
            program.lightShare ? turnToSun(program.lightShare, toSun) : '',
            // Under a mirrored node the cross products turn a normal over, as only one from derivatives needs.
            program.normal ? 'karst_normal *= sign(determinant(mesh.world));' : '',
            NORMAL_TO_SCENE,
        ].join('\n'),
        CUSTOM_FRAGMENT_BEFORE_FINALCOLORCOMPOSITION: [
            // A turned normal would glare against the sun.
            program.lightShare ? 'color = max(color - directSpecular, vec3f(0));' : '',
            line('let karst_lit = color; color =', program.composite),
        ].join('\n'),
    };
}

/** Makes WGSL read its uniforms and textures where Lite has them. */
function adapt(wgsl: string, {uniformsName, textures}: ShaderInputs): string {
    let code = wgsl.replace(new RegExp(`(?<![.\\w])${uniformsName}\\[\\d+\\]`, 'g'), 'bitcast<vec4i>(material.$&)');
    for (const {name, format, dimension} of textures.map(({source}) => source)) {
        if (format === 'rgba32float') {
            code = code.replaceAll(`textureLoad(${name},`, `karst_load_floats(${name},`);
        } else if (dimension === '3d') {
            code = code.replaceAll(`textureSampleLevel(${name},`, `karst_sample_volume(${name},`);
        }
    }
    // A surface file may take derivatives under a branch, as it may in Karst's renderer.
    return code.replace(/^fn /gm, '@diagnostic(off, derivative_uniformity) fn ');
}

/**
 * A plugin has no place for functions of the vertex stage, and cannot change the attributes that Lite goes on to read.
 * So the first plugin opens a block that hides those, and the last ends Lite's `main` early, to add the library after it.
 */
function createPlugins(shader: PartShader, inputs: ShaderInputs): MaterialPlugin[] {
    const {library, uniformsName, uniforms} = inputs;
    const {program} = shader;
    const varyings = {...program.varyings, karstPosition: ['vec3', program.position] as const};
    const carried = Object.entries(varyings).map(([name, [type, value]]) => carry(name, type, value));
    const vertex = {
        CUSTOM_VERTEX_MAIN_BEGIN: adapt(
            `${shader.attributes}
            let karst_vertex = ${program.vertex[1]};
            ${carried.map(({write}) => write).join('\n')}
            {
                let position = out.karstPosition;
                let normal = vec3f(0, 1, 0);
                let world0 = vec4f(1, 0, 0, 0);
                let world1 = vec4f(0, 1, 0, 0);
                let world2 = vec4f(0, 0, 1, 0);
                let world3 = vec4f(0, 0, 0, 1);`,
            inputs,
        ),
    };
    const ending = {
        CUSTOM_VERTEX_MAIN_END: `return out; } } ${adapt(library.vertex.code, inputs)} ${TEXTURE_READS}
            fn karst_rest_of_main() -> VertexOutput { var out: VertexOutput;`,
    };
    const fragment = {
        CUSTOM_FRAGMENT_DEFINITIONS: adapt(library.fragment.code, inputs) + TEXTURE_READS,
        ...fragmentCode(
            shader,
            carried.map(({read}) => read),
        ),
    };
    const sources = {
        vertex: shader.attributes + library.vertex.bindings.join(),
        fragment: library.fragment.bindings.join(),
    };
    const stagesOf = ({source}: KarstTexture) =>
        (['vertex', 'fragment'] as const).filter((stage) => sources[stage].includes(source.name)).join('-');
    const used = inputs.textures.filter(stagesOf);
    // Lite's types list only plain textures for a plugin, but its shader composer binds integers and arrays too.
    const samplers = used.map((each) => {
        const {name} = each.source;
        return {texture: name, sampler: `${name}_sampler`, textureType: each.type, visibility: stagesOf(each)};
    }) as PluginSamplerDecl[];
    const visibility = 'vertex-fragment';
    const wordsOf = new WeakMap<Float32Array, Int32Array>();
    const main: MaterialPlugin = {
        name: FIRST_PLUGIN,
        priority: 0,
        getCustomCode: (stage) => (stage === 'vertex' ? vertex : fragment),
        getVaryings: () => carried.map(({varying}) => varying),
        getUniforms: () => ({ubo: [{name: uniformsName, type: `array<vec4<u32>,${uniforms.length / 4}>`, visibility}]}),
        getSamplers: () => samplers,
        bindTextures: (out) => out.push(...used),
        getActiveTextures: (out) => out.push(...used.map(({texture}) => texture)),
        writeUbo(data, offsets) {
            const words = wordsOf.get(data) ?? new Int32Array(data.buffer, data.byteOffset, data.length);
            wordsOf.set(data, words);
            words.set(uniforms, (offsets.get(uniformsName) ?? 0) / 4);
        },
    };
    const last: MaterialPlugin = {
        name: LAST_PLUGIN,
        priority: Number.MAX_SAFE_INTEGER,
        getCustomCode: (stage) => (stage === 'vertex' ? ending : null),
    };
    return [main, last];
}

/** Gives a material Karst's plugins, in place of any that it had. Its own factors multiply what they give. */
export function setPartShader(material: PbrMaterialProps, shader: PartShader, inputs: ShaderInputs): void {
    const hosts = material.plugins?.filter(({name}) => name !== FIRST_PLUGIN && name !== LAST_PLUGIN) ?? [];
    material.plugins = [...createPlugins(shader, inputs), ...hosts];
}
